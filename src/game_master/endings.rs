//! Choosing the ending.

use super::quests::most_specific;
use super::{EndingId, Game, GameMaster, Occurrence, What};
use crate::ids::Id;
use crate::rules::{Fact, Kinds, ObjectId, PredicateId};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    /// In a state that the author foresaw.
    Authored(EndingId),
    /// With the help of this character, who is closest to the player.
    Generated(ObjectId),
    /// With neither.
    Fallback,
}

impl Ending {
    /// The ending's id, or `generated` or `fallback`.
    pub fn name(self, game: &Game) -> &str {
        match self {
            Self::Authored(id) => game.endings().name(id),
            Self::Generated(_) => "generated",
            Self::Fallback => "fallback",
        }
    }
}

impl GameMaster {
    /// The ending that the game would have if it ended now.
    pub fn likely_ending(&self) -> Ending {
        let (endings, facts, cast) = (&self.game.endings, &self.social.situation.facts, self.player_cast());
        let matching =
            endings.authored.iter().map(|(when, _)| when).enumerate().filter(|(_, when)| when.holds(facts, &cast));
        let standing = |ally: ObjectId| {
            let ties = self.ties(ally);
            (
                ties.clone().filter(|&(_, level)| level >= endings.ally_from).count(),
                ties.map(|(_, level)| level).sum::<f64>(),
                ally,
            )
        };
        let others = facts
            .vocabulary()
            .objects_of(Kinds::CHARACTER)
            .filter(|&other| other != self.game.player && endings.generated.is_some());
        let closest = others
            .map(standing)
            .filter(|&(high, ..)| high > 0)
            .min_by(|one, other| other.0.cmp(&one.0).then(other.1.total_cmp(&one.1)));
        let authored = most_specific(matching).map(|number| Ending::Authored(EndingId::new(number)));
        authored.or(closest.map(|(.., ally)| Ending::Generated(ally))).unwrap_or(Ending::Fallback)
    }

    /// Each network, with its level from `ally` toward the player.
    fn ties(&self, ally: ObjectId) -> impl Iterator<Item = (PredicateId, f64)> + Clone {
        let (facts, vocabulary) = (&self.social.situation.facts, self.game.world.vocabulary());
        let is_network = |&id: &PredicateId| {
            vocabulary.predicate(id).range.is_some()
                && vocabulary.predicate(id).to.is_some_and(|to| to.meets(Kinds::CHARACTER))
        };
        vocabulary
            .predicates()
            .ids()
            .filter(is_network)
            .map(move |predicate| (predicate, facts.value(Fact { predicate, first: ally, second: self.game.player })))
    }

    pub(super) fn end(&mut self) -> Occurrence {
        let (ending, endings, cast) = (self.likely_ending(), &self.game.endings, self.player_cast());
        let lines = match ending {
            Ending::Authored(id) => {
                let (when, dialogue) = &endings.authored[id.index()];
                self.say(dialogue, &when.first_cast(&self.social.situation.facts, &cast).unwrap_or(cast))
            }
            Ending::Generated(ally) => {
                let is_high =
                    |network| self.ties(ally).any(|(tie, level)| tie == network && level >= endings.ally_from);
                let reasons =
                    endings.because.iter().filter(|&&(network, _)| is_high(network)).map(|(_, dialogue)| dialogue);
                reasons.chain(&endings.generated).flat_map(|dialogue| self.say(dialogue, &cast.with(1, ally))).collect()
            }
            Ending::Fallback => self.say(&endings.fallback, &cast),
        };
        self.state.ending = Some(ending);
        Occurrence { lines, ..What::Ended(ending).into() }
    }
}
