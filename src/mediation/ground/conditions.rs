//! A formula under a binding, with all that is already known folded away.

use super::{Binding, Limit, Row, Universe, object, row};
use crate::mediation::pddl::Formula;
use crate::mediation::task::{Condition, FactId, Literal};

#[derive(Clone, Copy)]
pub(super) enum Truth {
    Known(bool),
    Fact(FactId),
    /// It can change, and is taken to be whatever is wanted.
    Either,
}

pub(super) struct Instantiator<'a, F> {
    pub universe: &'a Universe,
    pub truth: F,
}

impl<F: Fn(&Row) -> Truth> Instantiator<'_, F> {
    /// Adds `formula` to `condition`. False if it can never hold.
    pub fn require(&self, formula: &Formula, binding: &mut Binding, condition: &mut Condition) -> Result<bool, Limit> {
        self.universe.spend(1)?;
        match formula {
            Formula::Atom(atom, wanted) => match (self.truth)(&row(atom, binding)) {
                Truth::Known(value) => Ok(value == *wanted),
                Truth::Either => Ok(true),
                Truth::Fact(fact) => {
                    condition.literals.push(Literal::of(fact, *wanted));
                    self.universe.keep_literals(1).map(|()| true)
                }
            },
            Formula::Equal(left, right, wanted) => Ok((object(*left, binding) == object(*right, binding)) == *wanted),
            Formula::All(_) | Formula::Quantified { is_universal: true, .. } => {
                self.all_parts(formula, binding, &mut |part, binding| self.require(part, binding, condition))
            }
            Formula::Any(_) | Formula::Quantified { .. } => self.require_any(formula, binding, condition),
        }
    }

    fn require_any(&self, formula: &Formula, binding: &mut Binding, condition: &mut Condition) -> Result<bool, Limit> {
        let mut alternatives = Vec::new();
        let is_open = self.all_parts(formula, binding, &mut |part, binding| {
            let mut alternative = Condition::default();
            if !self.require(part, binding, &mut alternative)? {
                return Ok(true);
            } else if alternative.is_always() {
                return Ok(false);
            }
            alternatives.push(alternative);
            self.universe.keep_literals(1).map(|()| true)
        })?;
        match &mut alternatives[..] {
            _ if !is_open => {}
            [] => return Ok(false),
            [only] => {
                condition.literals.append(&mut only.literals);
                condition.choices.append(&mut only.choices);
            }
            _ => condition.choices.push(alternatives),
        }
        Ok(true)
    }

    /// Whether `test` passes for each part of a junction, or for a quantifier's body with each object in turn.
    fn all_parts(
        &self,
        formula: &Formula,
        binding: &mut Binding,
        test: &mut dyn FnMut(&Formula, &mut Binding) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let is_failure = |outcome: &Result<bool, Limit>| !matches!(outcome, Ok(true));
        let failure = match formula {
            Formula::All(parts) | Formula::Any(parts) => parts.iter().map(|part| test(part, binding)).find(is_failure),
            &Formula::Quantified { variable, kind, ref body, .. } => {
                // A `forall` effect within this condition's `when` has its variable in the same place.
                let outer = binding[variable];
                let mut outcomes = self.universe.members(kind).ones().map(|object| {
                    binding[variable] = object as u32;
                    test(body, binding)
                });
                let failure = outcomes.find(is_failure);
                binding[variable] = outer;
                failure
            }
            Formula::Atom(..) | Formula::Equal(..) => Some(test(formula, binding)),
        };
        failure.unwrap_or(Ok(true))
    }
}
