//! Taking from a set of objects those that fail a part of a condition in one role.

use smallvec::{SmallVec, smallvec};

use super::condition::Probe;
use super::expression::Expression;
use super::search::members;
use super::{Cast, Condition, Facts, ObjectId, Term};
use crate::ids::Id;

/// A set of objects, which needs no allocation for up to 1,024 of them.
pub(super) type Set = SmallVec<[u64; 16]>;

impl Condition {
    /// Applies the parts whose roles are `wanted`. `cast` fills all of those but `role`. Gives the steps that it took.
    #[inline]
    pub(super) fn narrow(
        &self,
        facts: &Facts,
        cast: &Cast,
        role: usize,
        set: &mut [u64],
        wanted: impl Fn(u8) -> bool,
    ) -> u64 {
        let mut steps = 1;
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| wanted(part.roles)) {
            steps += match part.probe {
                Some(probe) => {
                    probe.narrow(facts, cast, role, set);
                    1
                }
                None => self.written.parts[index].narrow(facts, cast, role, set),
            };
        }
        steps
    }
}

impl Expression {
    fn narrow(&self, facts: &Facts, cast: &Cast, role: usize, set: &mut [u64]) -> u64 {
        let open = Term::of_role(role);
        match self {
            Self::All(parts) => return parts.iter().map(|part| part.narrow(facts, cast, role, set)).sum(),
            Self::Any(parts) => {
                let (mut passing, mut steps): (Set, _) = (smallvec![0; set.len()], 0);
                for part in parts {
                    let mut rest: Set = set.iter().zip(&passing).map(|(word, passed)| word & !passed).collect();
                    steps += part.narrow(facts, cast, role, &mut rest);
                    passing.iter_mut().zip(rest).for_each(|(word, more)| *word |= more);
                }
                set.copy_from_slice(&passing);
                return steps;
            }
            &Self::Same { terms: [one, other], is_negated } if (one == open) != (other == open) => {
                let named = Cast::of(cast.resolve(if one == open { other } else { one }));
                for (index, word) in set.iter_mut().enumerate() {
                    *word &= named.taken(1, index) ^ u64::from(is_negated).wrapping_neg();
                }
            }
            Self::Atom(atom) if let Some(probe) = Probe::of(atom) => {
                if atom.subject.terms().any(|term| term == open) {
                    probe.narrow(facts, cast, role, set);
                } else if !probe.holds(facts, cast) {
                    set.fill(0);
                }
            }
            _ => {
                let steps = set.iter().map(|word| u64::from(word.count_ones())).sum();
                for (index, word) in set.iter_mut().enumerate() {
                    let fails = |&object: &usize| !self.holds(facts, &cast.with(role, ObjectId::new(object)));
                    members(index, *word).filter(fails).for_each(|object| *word &= !(1 << (object % 64)));
                }
                return steps;
            }
        }
        1
    }
}
