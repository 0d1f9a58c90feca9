//! How much each character likes the player. It is kept among the facts, where conditions can test it.

use crate::ids::Id;
use crate::rules::{BuiltIn, Fact, Facts, Kinds, ObjectId, PredicateId};

/// The affinity after an increment. Both are from -1 to 1, and so is the result.
///
/// An increment covers that share of the way to 1, or to -1 if it is negative. So one of 0.5 or more leaves any
/// affinity positive, and one of -0.5 or less negative, except that exactly half of the way from the far end is 0.
pub fn updated_affinity(affinity: f64, increment: f64) -> f64 {
    let room = if increment >= 0.0 { 1.0 - affinity } else { 1.0 + affinity };
    // Rounding could overshoot by one bit.
    (affinity + increment * room).clamp(-1.0, 1.0)
}

/// A change in one character's affinity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Feeling {
    /// Who feels it.
    pub character: ObjectId,
    /// The affinity before.
    pub from: f64,
    /// The affinity now.
    pub to: f64,
}

/// What is kept about each character, in the order of [`BUILT_IN`].
#[derive(Clone, Copy)]
pub(super) enum Regard {
    Affinity,
    BestFriend,
    WorstEnemy,
    Met,
}

pub(super) const BUILT_IN: [BuiltIn; 4] = [
    BuiltIn { id: "affinity", name: "affinity", range: Some((-1.0, 1.0)) },
    BuiltIn { id: "best_friend", name: "the best friend", range: None },
    BuiltIn { id: "worst_enemy", name: "the worst enemy", range: None },
    BuiltIn { id: "met", name: "known to the player", range: None },
];

impl Regard {
    /// The tests that default casting ignores.
    pub const OF_AFFINITY: [Self; 3] = [Self::Affinity, Self::BestFriend, Self::WorstEnemy];

    pub fn predicate(self) -> PredicateId {
        PredicateId::new(self as usize)
    }

    pub fn of(self, character: ObjectId) -> Fact {
        Fact::about(self.predicate(), character)
    }
}

/// Marks the best friend and the worst enemy. Characters who tie share the title.
pub(super) fn mark_extremes(facts: &mut Facts) {
    let characters = facts.vocabulary().objects_of(Kinds::CHARACTER);
    let affinities: Vec<_> = characters.map(|id| (id, facts.value(Regard::Affinity.of(id)))).collect();
    let values = || affinities.iter().map(|&(_, affinity)| affinity);
    let (highest, lowest) = (values().fold(-1.0, f64::max), values().fold(1.0, f64::min));
    for &(character, affinity) in &affinities {
        for (title, extreme) in [(Regard::BestFriend, highest), (Regard::WorstEnemy, lowest)] {
            let (fact, holds) = (title.of(character), f64::from(affinity == extreme));
            if facts.value(fact) != holds {
                facts.set(fact, holds);
            }
        }
    }
}
