//! A domain and a problem before grounding.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use crate::ids::{Names, dense_id};

dense_id!(
    /// A character, a place or a thing.
    ObjectId
);
dense_id!(
    /// A predicate. The same name with another number of arguments is another predicate.
    PredicateId
);
dense_id!(
    /// An action of the domain before its parameters are bound, or one that `mediation.ron` adds.
    OperatorId
);
dense_id!(TypeId);

/// Who may use an operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The player and the characters.
    Ordinary,
    /// The mediator, in place of the given operator.
    FailureMode(OperatorId),
    /// The drama manager.
    Direction,
}

#[derive(Clone, Copy)]
pub(crate) enum Term {
    Object(ObjectId),
    /// By its place among the variables in scope.
    Variable(usize),
}

#[derive(Clone)]
pub(crate) struct Atom {
    pub predicate: PredicateId,
    pub terms: SmallVec<[Term; 3]>,
}

/// Negation stands only on atoms and equalities, as their flag.
pub(crate) enum Formula {
    Atom(Atom, bool),
    Equal(Term, Term, bool),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Quantified { is_universal: bool, variable: usize, kind: TypeId, body: Box<Formula> },
}

/// Changes, with all the `forall`s and `when`s that stand around them.
#[derive(Clone, Default)]
pub(crate) struct Effect {
    /// These follow the operator's parameters.
    pub variables: Vec<TypeId>,
    /// Places in [`Model::whens`].
    pub whens: Vec<usize>,
    pub changes: Vec<(Atom, bool)>,
}

pub(crate) struct When {
    pub operator: OperatorId,
    pub condition: Formula,
    /// The condition as written, by which an author names it.
    pub text: String,
}

#[derive(Clone)]
pub(crate) struct Operator {
    pub name: String,
    pub role: Role,
    pub parameters: Vec<(String, TypeId)>,
    pub precondition: Rc<Formula>,
    pub effects: Vec<Effect>,
    /// Within the domain file.
    pub place: Range<usize>,
}

/// Changes that need no action: a derived predicate's definition, or an update that follows every action.
pub(crate) struct Axiom {
    pub variables: Vec<TypeId>,
    pub condition: Formula,
    pub changes: Vec<(Atom, bool)>,
    /// The order in which definitions are worked out. An update has none.
    pub layer: Option<usize>,
    pub place: Range<usize>,
}

pub(crate) struct Model {
    pub name: String,
    pub types: Names<TypeId>,
    /// A type, and one that it belongs to.
    pub subtypes: Vec<(TypeId, TypeId)>,
    pub objects: Names<ObjectId>,
    /// An object that was never declared has no type, so no variable ranges over it.
    pub object_types: Vec<(ObjectId, TypeId)>,
    /// Each one's name and number of arguments.
    pub predicates: Vec<(String, usize)>,
    pub operators: Vec<Operator>,
    pub whens: Vec<When>,
    /// The `when`s that can be removed, in the order of their rule ids.
    pub dynamic: Vec<usize>,
    pub axioms: Vec<Axiom>,
    pub initial: Vec<Atom>,
    pub goal: Formula,
    /// Further conditions to ground, for plot points.
    pub watched: Vec<Formula>,
}

impl Formula {
    pub const TRUE: Self = Self::All(Vec::new());

    /// The parts that must all hold.
    pub fn conjuncts<'a>(&'a self, found: &mut Vec<&'a Self>) {
        match self {
            Self::All(parts) => parts.iter().for_each(|part| part.conjuncts(found)),
            other => found.push(other),
        }
    }

    pub fn each_atom(&self, visit: &mut impl FnMut(&Atom, bool)) {
        match self {
            Self::Atom(atom, wanted) => visit(atom, *wanted),
            Self::Equal(..) => {}
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_atom(visit)),
            Self::Quantified { body, .. } => body.each_atom(visit),
        }
    }

    /// One bit for each variable that must be bound from outside.
    pub fn free_variables(&self) -> u64 {
        match self {
            Self::Atom(atom, _) => Term::variables(&atom.terms),
            Self::Equal(left, right, _) => Term::variables(&[*left, *right]),
            Self::All(parts) | Self::Any(parts) => parts.iter().fold(0, |all, part| all | part.free_variables()),
            Self::Quantified { variable, body, .. } => body.free_variables() & !(1 << variable),
        }
    }
}

impl Term {
    /// One bit for each variable among `terms`.
    pub fn variables(terms: &[Self]) -> u64 {
        terms.iter().fold(0, |all, term| if let Self::Variable(variable) = term { all | 1 << variable } else { all })
    }
}

impl Model {
    /// Whatever actions change.
    pub fn changes(&self) -> impl Iterator<Item = &(Atom, bool)> {
        self.operators.iter().flat_map(|operator| &operator.effects).flat_map(|effect| &effect.changes)
    }
}
