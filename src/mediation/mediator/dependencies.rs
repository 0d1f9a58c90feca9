//! The causal links of a plan.

use crate::mediation::task::{ActionId, Literal, State, Task};

/// A literal that must stay true from one step of a plan to a later one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dependency {
    /// The place in the plan of the step that needs it. The goal's is the plan's length.
    pub to: usize,
    /// The place of the step that makes it true, unless it is true already.
    pub from: Option<usize>,
    /// What must stay true.
    pub literal: Literal,
}

/// A step needs its precondition, the conditions of those effects that a later step relies on, and whatever keeps its
/// other effects from doing harm. A derived fact is traced to the facts that it rests on.
pub(super) fn dependencies(task: &Task, start: &State, plan: &[ActionId]) -> Vec<Dependency> {
    let mut states = vec![start.clone()];
    plan.iter().enumerate().for_each(|(place, &step)| states.push(task.after(&states[place], step)));
    let (mut open, mut closed, mut needs) = (Vec::new(), Vec::new(), Vec::new());
    task.goal.grounds(&states[plan.len()], &mut needs);
    for place in (0..=plan.len()).rev() {
        let before = &states[place];
        if let Some(&step) = plan.get(place) {
            task.action(step).precondition.grounds(before, &mut needs);
            let is_made_here = |link: &mut Dependency| regress(task, before, step, link.literal, &mut needs);
            closed.extend(open.extract_if(.., is_made_here).map(|link| Dependency { from: Some(place), ..link }));
        }
        trace_axioms(task, before, &open, &mut needs);
        let stored =
            needs.drain(..).filter(|need| !task.derived.has(need.fact()) && task.rule_of(need.fact()).is_none());
        open.extend(stored.map(|literal| Dependency { to: place, from: None, literal }));
    }
    closed.extend(open);
    closed.sort_unstable();
    closed.dedup();
    closed
}

/// Adds what `step` needs so that `literal` holds after it, and says whether the step is what makes it hold.
fn regress(task: &Task, before: &State, step: ActionId, literal: Literal, needs: &mut Vec<Literal>) -> bool {
    let maker = task.fired(before, step).find(|effect| effect.changes.contains(&literal));
    let threats = task.action(step).effects.iter().filter(|effect| effect.changes.contains(&literal.negated()));
    // An add outlasts any delete.
    let threats = threats.filter(|_| maker.is_none() || !literal.value());
    maker.into_iter().chain(threats).for_each(|effect| effect.condition.grounds(before, needs));
    maker.is_some() || !before.holds(literal)
}

/// Adds the facts behind each of `needs`, and of the `open` links, that an axiom sets.
fn trace_axioms(task: &Task, state: &State, open: &[Dependency], needs: &mut Vec<Literal>) {
    if task.definitions.is_empty() && task.updates.is_empty() {
        return;
    }
    let (mut traced, mut found) = (State::empty(task.fact_count()), Vec::new());
    let mut due: Vec<_> = open.iter().map(|link| link.literal).chain(needs.iter().copied()).collect();
    while let Some(literal) = due.pop() {
        if !traced.set(Literal::of(literal.fact(), true)) {
            continue;
        } else if task.derived.has(literal.fact()) {
            let definitions = task.definitions.iter().flatten().filter(|it| it.changes[0].fact() == literal.fact());
            let deciding = definitions.filter(|definition| definition.condition.holds(state) == literal.value());
            deciding.for_each(|definition| definition.condition.grounds(state, &mut found));
        }
        let threats = task.updates.iter().filter(|update| update.changes.contains(&literal.negated()));
        threats.for_each(|update| update.condition.grounds(state, &mut found));
        due.extend(&found);
        needs.append(&mut found);
    }
}
