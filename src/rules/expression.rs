//! A condition as it was written, with every `not` pushed down to the leaves.

use super::test::{Relation, Test};
use super::{Cast, Fact, ObjectId, PredicateId, Term};
use crate::ids::Id;

/// A fact that is named by roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reference {
    /// What is said.
    pub predicate: PredicateId,
    /// Of whom.
    pub first: Term,
    /// Toward whom, if it is directed.
    pub second: Option<Term>,
}

impl Reference {
    /// The fact that this is under `cast`, unless a role is open or it speaks of anyone.
    #[inline]
    pub fn fact(&self, cast: &Cast) -> Option<Fact> {
        let second = self.second.map_or(Some(ObjectId::new(0)), |term| cast.resolve(term))?;
        Some(Fact { predicate: self.predicate, first: cast.resolve(self.first)?, second })
    }

    /// The one or two terms.
    pub fn terms(&self) -> impl Iterator<Item = Term> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    fn terms_mut(&mut self) -> impl Iterator<Item = &mut Term> {
        std::iter::once(&mut self.first).chain(&mut self.second)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Atom {
    pub subject: Reference,
    pub test: Test,
    pub is_negated: bool,
    /// Where facts keep the test's answers, if they do.
    pub table: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Expression {
    Atom(Atom),
    Same {
        terms: [Term; 2],
        is_negated: bool,
    },
    Comparison(Reference, Relation, Reference),
    /// Each step must pass at a turn after the one in which the step before it was written.
    Sequence {
        steps: Vec<Vec<Atom>>,
        is_negated: bool,
    },
    All(Vec<Expression>),
    Any(Vec<Expression>),
}

impl Expression {
    pub fn negated(self) -> Self {
        match self {
            Self::Atom(atom) => Self::Atom(Atom { is_negated: !atom.is_negated, ..atom }),
            Self::Same { terms, is_negated } => Self::Same { terms, is_negated: !is_negated },
            Self::Comparison(left, relation, right) => Self::Comparison(left, relation.opposite(), right),
            Self::Sequence { steps, is_negated } => Self::Sequence { steps, is_negated: !is_negated },
            Self::All(parts) => Self::Any(parts.into_iter().map(Self::negated).collect()),
            Self::Any(parts) => Self::All(parts.into_iter().map(Self::negated).collect()),
        }
    }

    /// Adds the parts that must all hold.
    pub fn add_conjuncts(self, to: &mut Vec<Self>) {
        match self {
            Self::All(parts) => parts.into_iter().for_each(|part| part.add_conjuncts(to)),
            other => to.push(other),
        }
    }

    pub fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().for_each(|part| part.each_leaf(visit)),
            leaf => visit(leaf),
        }
    }

    pub fn each_reference(&self, visit: &mut impl FnMut(Reference)) {
        self.each_leaf(&mut |leaf| match leaf {
            Self::Atom(atom) => visit(atom.subject),
            Self::Comparison(left, _, right) => [*left, *right].into_iter().for_each(&mut *visit),
            Self::Sequence { steps, .. } => steps.iter().flatten().for_each(|atom| visit(atom.subject)),
            _ => {}
        });
    }

    /// The flag tells whether the atom is a step of a sequence.
    pub fn each_atom_mut(&mut self, visit: &mut impl FnMut(&mut Atom, bool)) {
        match self {
            Self::Atom(atom) => visit(atom, false),
            Self::Sequence { steps, .. } => steps.iter_mut().flatten().for_each(|atom| visit(atom, true)),
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().for_each(|part| part.each_atom_mut(visit)),
            Self::Same { .. } | Self::Comparison(..) => {}
        }
    }

    pub fn each_term_mut(&mut self, visit: &mut impl FnMut(&mut Term)) {
        match self {
            Self::Same { terms, .. } => terms.iter_mut().for_each(visit),
            Self::Comparison(left, _, right) => left.terms_mut().chain(right.terms_mut()).for_each(visit),
            Self::All(parts) | Self::Any(parts) => parts.iter_mut().for_each(|part| part.each_term_mut(visit)),
            _ => self.each_atom_mut(&mut |atom, _| atom.subject.terms_mut().for_each(&mut *visit)),
        }
    }
}
