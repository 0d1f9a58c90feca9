//! The model as clauses that only ever add: where the body can be true, so can what the clause changes.

use std::ops::Range;

use super::{TooLarge, Universe};
use crate::ids::Id;
use crate::mediation::pddl::{Atom, Effect, Formula, Model, PredicateId, Term, TypeId};

#[derive(Clone, Copy)]
pub(super) enum Source<'m> {
    Operator(usize),
    /// With the place of its operator's clause.
    Effect(usize, &'m Effect),
    Axiom(usize),
}

/// Its bindings are kept as the atoms of a relation of its own, numbered after the predicates.
pub(super) struct Clause<'m> {
    pub source: Source<'m>,
    pub variables: Vec<TypeId>,
    /// The atoms that must be true, each with a bit for each of its variables.
    pub body: Vec<(Atom, u64)>,
    /// The rest of the condition, likewise. It can only be tried against what never changes.
    pub filters: Vec<(&'m Formula, u64)>,
    pub changes: Vec<&'m (Atom, bool)>,
    pub place: Range<usize>,
}

impl<'m> Clause<'m> {
    fn new(
        source: Source<'m>,
        variables: Vec<TypeId>,
        conditions: impl IntoIterator<Item = &'m Formula>,
        changes: impl IntoIterator<Item = &'m (Atom, bool)>,
        place: &Range<usize>,
    ) -> Self {
        let (mut parts, mut body, mut filters) = (Vec::new(), Vec::new(), Vec::new());
        conditions.into_iter().for_each(|condition| condition.conjuncts(&mut parts));
        for part in parts {
            match part {
                Formula::Atom(atom, true) => body.push((atom.clone(), part.free_variables())),
                _ => filters.push((part, part.free_variables())),
            }
        }
        Self { source, variables, body, filters, changes: changes.into_iter().collect(), place: place.clone() }
    }
}

pub(super) fn clauses<'m>(model: &'m Model, universe: &Universe) -> Result<Vec<Clause<'m>>, TooLarge> {
    let mut clauses = Vec::new();
    for (index, operator) in model.operators.iter().enumerate() {
        let parameters: Vec<_> = operator.parameters.iter().map(|&(_, kind)| kind).collect();
        let (plain, conditional): (Vec<_>, Vec<_>) =
            operator.effects.iter().partition(|effect| effect.variables.is_empty() && effect.whens.is_empty());
        let (owner, changes) = (clauses.len(), plain.into_iter().flat_map(|effect| &effect.changes));
        let precondition = [&*operator.precondition];
        clauses.push(Clause::new(Source::Operator(index), parameters.clone(), precondition, changes, &operator.place));

        let predicate = PredicateId::new(model.predicates.len() + owner);
        let is_taken = Atom { predicate, terms: (0..parameters.len()).map(Term::Variable).collect() };
        for effect in conditional {
            let (source, variables) = (Source::Effect(owner, effect), [&parameters[..], &effect.variables].concat());
            let conditions = effect.whens.iter().map(|&when| &model.whens[when].condition);
            let mut clause = Clause::new(source, variables, conditions, &effect.changes, &operator.place);
            clause.body.push((is_taken.clone(), Term::variables(&is_taken.terms)));
            // A `when` is copied for each one within it.
            let size = clause.body.len() + clause.filters.len();
            universe.keep_literals(size).map_err(|limit| (limit, Some(operator.place.clone())))?;
            clauses.push(clause);
        }
    }
    clauses.extend(model.axioms.iter().enumerate().map(|(index, axiom)| {
        Clause::new(Source::Axiom(index), axiom.variables.clone(), [&axiom.condition], &axiom.changes, &axiom.place)
    }));
    Ok(clauses)
}
