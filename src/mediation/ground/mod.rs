//! From operators with variables to the actions that could ever be taken.

mod clauses;
mod compile;
mod conditions;
mod reach;

use std::cell::Cell;
use std::ops::Range;

use fixedbitset::FixedBitSet;
use pathfinding::prelude::bfs_reach;

use super::pddl::{Atom, MAX_VARIABLES, Model, Term, TypeId};
use super::task::Task;
use crate::content::{Document, Severity};
use crate::ids::Id;

/// The most ground actions, conditional effects and facts, all counted together.
pub const MAX_GROUND_ITEMS: usize = 1_000_000;
/// The most bindings and literals that grounding looks at.
pub const MAX_GROUNDING_STEPS: u64 = 40_000_000;
/// The most literals in all the ground conditions and effects together.
pub const MAX_GROUND_LITERALS: u64 = 8_000_000;

/// The object that each variable in scope stands for.
type Binding = [u32; MAX_VARIABLES];
/// A relation, then objects.
type Row = smallvec::SmallVec<[u32; 8]>;

#[derive(Clone, Copy, thiserror::Error, Debug)]
enum Limit {
    #[error("{MAX_GROUND_ITEMS} ground actions, effects and facts")]
    Items,
    #[error("{MAX_GROUNDING_STEPS} steps")]
    Steps,
    #[error("{MAX_GROUND_LITERALS} ground literals")]
    Literals,
}

/// A limit was passed, over this part of the domain file or else over the problem.
type TooLarge = (Limit, Option<Range<usize>>);

/// `None` if a limit was passed, which is then raised against the domain.
pub(crate) fn ground(model: Model, domain: &Document) -> Option<Task> {
    let task = compile::compile(model).map_err(|(limit, place)| {
        let (span, what) = place.map_or((domain.text(), "the problem"), |place| (&domain.text()[place], "this"));
        let advice = "give its variables narrower types, or use fewer variables or objects";
        domain.raise(Severity::Error, span, format!("grounding {what} passes the limit of {limit}; {advice}"));
    });
    task.ok()
}

/// What every stage of grounding shares.
struct Universe {
    /// The objects of each type.
    members: Vec<FixedBitSet>,
    /// The predicates that something changes.
    changing: FixedBitSet,
    steps: Cell<u64>,
    literals: Cell<u64>,
}

impl Universe {
    fn new(model: &Model) -> Self {
        let mut declared = vec![FixedBitSet::with_capacity(model.objects.len()); model.types.len()];
        model.object_types.iter().for_each(|(object, kind)| declared[kind.index()].insert(object.index()));
        let mut parents = vec![vec![0]; declared.len()];
        model.subtypes.iter().for_each(|(kind, parent)| parents[kind.index()].push(parent.index()));
        let mut members = declared.clone();
        for (kind, objects) in declared.iter().enumerate().filter(|(_, objects)| !objects.is_clear()) {
            bfs_reach(kind, |&kind| parents[kind].iter().copied()).for_each(|kind| members[kind].union_with(objects));
        }
        let mut changing = FixedBitSet::with_capacity(model.predicates.len());
        let changes = model.changes().chain(model.axioms.iter().flat_map(|axiom| &axiom.changes));
        changing.extend(changes.map(|(atom, _)| atom.predicate.index()));
        Self { members, changing, steps: Cell::new(0), literals: Cell::new(0) }
    }

    fn members(&self, kind: TypeId) -> &FixedBitSet {
        &self.members[kind.index()]
    }

    #[inline]
    fn spend(&self, steps: usize) -> Result<(), Limit> {
        self.steps.update(|spent| spent + steps as u64);
        if self.steps.get() > MAX_GROUNDING_STEPS { Err(Limit::Steps) } else { Ok(()) }
    }

    #[inline]
    fn keep_literals(&self, count: usize) -> Result<(), Limit> {
        self.literals.update(|kept| kept + count as u64);
        if self.literals.get() > MAX_GROUND_LITERALS { Err(Limit::Literals) } else { Ok(()) }
    }
}

#[inline]
fn object(term: Term, binding: &Binding) -> u32 {
    match term {
        Term::Object(object) => object.index() as u32,
        Term::Variable(variable) => binding[variable],
    }
}

#[inline]
fn row(atom: &Atom, binding: &Binding) -> Row {
    let mut row = Row::new();
    row.push(atom.predicate.index() as u32);
    atom.terms.iter().for_each(|&term| row.push(object(term, binding)));
    row
}
