//! Conditions made from others.

use super::expression::Expression;
use super::{Cast, Condition, Facts, PredicateId};

impl Condition {
    /// Both at once. `other` must have been read over this one's roles.
    pub fn and(&self, other: &Self) -> Self {
        let parts = [&self.written.parts[..], &other.written.parts].concat();
        Self::new(parts, other.scope().clone(), self.roles | other.roles)
    }

    /// This condition with every test of `predicates` on a role taken to pass, and the set of roles that were so tested.
    pub fn ignoring(&self, predicates: &[PredicateId]) -> (Self, u8) {
        let (mut parts, mut freed) = (Vec::new(), 0);
        for part in &self.written.parts {
            part.ignoring(predicates, &mut freed).add_conjuncts(&mut parts);
        }
        (Self::new(parts, self.scope().clone(), self.roles), freed)
    }

    /// The set of roles in the parts that a whole cast fails.
    pub fn failing_roles(&self, facts: &Facts, cast: &Cast) -> u8 {
        let failing = self.written.parts.iter().zip(&self.parts).filter(|(part, _)| !part.holds(facts, cast));
        failing.fold(0, |roles, (_, part)| roles | part.roles)
    }
}

impl Expression {
    /// Every `not` is at a leaf, so a leaf that always holds can only loosen the whole.
    fn ignoring(&self, predicates: &[PredicateId], freed: &mut u8) -> Self {
        let mut each = |parts: &[Self]| parts.iter().map(|part| part.ignoring(predicates, freed)).collect();
        match self {
            Self::All(parts) => Self::All(each(parts)),
            Self::Any(parts) => Self::Any(each(parts)),
            leaf => {
                let mut roles = 0;
                leaf.each_reference(&mut |reference| {
                    if predicates.contains(&reference.predicate) {
                        reference.terms().for_each(|term| roles |= term.roles());
                    }
                });
                *freed |= roles;
                if roles == 0 { leaf.clone() } else { Self::All(Vec::new()) }
            }
        }
    }
}
