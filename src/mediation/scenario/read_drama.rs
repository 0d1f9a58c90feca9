//! The `drama` of `mediation.ron`: plot points as conditions on facts, and the manager's actions as changes to them.

use super::Drama;
use super::read_operators::Operators;
use crate::content::{Diagnostic, Document, Node, Sources};
use crate::drama::Story;
use crate::ids::{Id, Names};
use crate::mediation::pddl::Formula;

const REPAIRS: [&str; 3] = ["operator_revision", "event_revision", "failure_mode"];
/// A revision has an alibi, and a failure mode has none.
const USUAL_MANIPULATION: [f64; 3] = [0.25, 0.25, 1.0];

pub(super) fn read_drama(
    node: Node,
    document: &Document,
    sources: &dyn Sources,
    operators: &mut Operators,
    of_story: &mut Vec<Diagnostic>,
) -> Option<Drama> {
    let record = node.record("Drama", &["story", "plot_points", "actions", "manipulation"])?;
    let story = Story::load(document.beside(&record.require("story")?.text()?), sources);
    let story = story.map_err(|faults| of_story.extend(faults.0)).ok()?;

    let list = record.require("plot_points")?;
    for (point, condition) in story.points().names().zip(by_name(list.list(), story.points())) {
        if condition.is_none() {
            list.error(format_args!("the plot point {point:?} has no condition here, so it could never happen"));
        }
        let condition = condition.and_then(|node| operators.reader.quoted_condition(node));
        operators.reader.model.watched.push(condition.unwrap_or(Formula::TRUE));
    }
    let effects = story.actions().names().zip(by_name(record.list("actions"), story.actions()));
    effects.for_each(|(name, effect)| effect.into_iter().for_each(|effect| operators.add_direction(name, effect)));

    let costs = record.get("manipulation").and_then(|node| node.record("Manipulation", &REPAIRS));
    let cost = |repair: usize| costs.as_ref()?.get(REPAIRS[repair])?.fraction();
    let manipulation = std::array::from_fn(|repair| cost(repair).unwrap_or(USUAL_MANIPULATION[repair]));
    Some(Drama { story: story.into(), manipulation })
}

/// The second half of each pair, in the place of the name that is its first.
fn by_name<'a, I: Id>(pairs: Vec<Node<'a>>, names: &Names<I>) -> Vec<Option<Node<'a>>> {
    let mut values = vec![None; names.len()];
    for (name, value) in pairs.into_iter().filter_map(Node::pair) {
        if name.reference(names).is_some_and(|id| values[id.index()].replace(value).is_some()) {
            name.error(format_args!("this {} is listed twice", names.kind()));
        }
    }
    values
}
