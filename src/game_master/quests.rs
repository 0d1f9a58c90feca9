//! Choosing, giving and closing quests.

use super::game::{FINISHER, GIVER, Party};
use super::plot::shared;
use super::{GameError, GameMaster, Occurrence, Quest, QuestId, What};
use crate::drama::strategies::Heuristics;
use crate::ids::Id;
use crate::rules::{Cast, Condition, Kinds, ObjectId, Weight};

/// A quest as it would be given now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Proposal {
    /// The quest.
    pub quest: QuestId,
    /// The number of the goal that is asked.
    pub goal: usize,
    /// The player, the giver, the finisher, and then the quest's own roles.
    pub cast: Cast,
    /// By mixing, concentration and the giver's volition.
    pub score: f64,
}

/// A quest that the player has taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Undertaking {
    /// The quest.
    pub quest: QuestId,
    /// The number of the goal that was asked.
    pub goal: usize,
    /// As in the [`Proposal`].
    pub cast: Cast,
    /// The number of the completion that came about, with its cast.
    pub outcome: Option<(usize, Cast)>,
    /// Whether the finisher has heard of it.
    pub is_finished: bool,
    /// A bit for each completion that has held ever since the quest was taken.
    pub(super) met_from_the_start: u64,
}

impl Undertaking {
    /// Who gave it, and who will hear how it went.
    pub fn parties(&self) -> [ObjectId; 2] {
        parties(&self.cast)
    }
}

impl Proposal {
    /// Who gives it, and who will hear how it went.
    pub fn parties(&self) -> [ObjectId; 2] {
        parties(&self.cast)
    }
}

fn parties(cast: &Cast) -> [ObjectId; 2] {
    [GIVER, FINISHER].map(|role| cast.get(role).unwrap_or(ObjectId::new(0)))
}

/// The number of the first of the most specific conditions.
pub(super) fn most_specific<'a>(conditions: impl Iterator<Item = (usize, &'a Condition)>) -> Option<usize> {
    conditions.min_by_key(|(_, when)| std::cmp::Reverse(when.specificity())).map(|(number, _)| number)
}

impl GameMaster {
    /// Every quest that was taken and not given up, in order.
    pub fn quests(&self) -> &[Undertaking] {
        &self.state.quests
    }

    /// Those that are not finished.
    pub fn running(&self) -> impl Iterator<Item = &Undertaking> {
        self.state.quests.iter().filter(|quest| !quest.is_finished)
    }

    /// The quest that awaits the player's answer.
    pub fn offer(&self) -> Option<&Proposal> {
        self.state.offer.as_ref()
    }

    /// The best quests, which their givers will offer when the player speaks to them. None, if enough are running.
    pub fn proposals(&self) -> Vec<Proposal> {
        let (state, situation) = (&self.state, &self.social.situation);
        if self.running().count() >= self.questing.at_once {
            return Vec::new();
        }
        let is_new = |&id: &QuestId| {
            state.quests.iter().all(|taken| taken.quest != id)
                && state.refused.iter().all(|&(refused, until)| refused != id || until <= situation.moves_made())
        };
        let ranked = |proposal: Proposal| {
            let active = state.active.iter().map(|&(point, _)| &self.point(point).mentions);
            (
                proposal,
                (
                    shared(&self.game.quest(proposal.quest).mentions, active),
                    situation.lot(1 << 40 | proposal.quest.index() as u64),
                ),
            )
        };
        let mut ranking: Vec<_> =
            self.game.quests().ids().filter(is_new).filter_map(|id| self.propose(id)).map(ranked).collect();
        ranking.sort_by(|one, other| other.0.score.total_cmp(&one.0.score).then(other.1.cmp(&one.1)));
        ranking.into_iter().take(self.questing.offered).map(|(proposal, _)| proposal).collect()
    }

    /// Accepts or refuses the quest on offer.
    pub fn answer(&mut self, accepts: bool) -> Result<(), GameError> {
        let Proposal { quest, goal, cast, .. } = self.state.offer.take().ok_or(GameError::NoOffer)?;
        if accepts {
            let met_from_the_start = self.met(self.game.quest(quest), &cast);
            self.state.quests.push(Undertaking {
                quest,
                goal,
                cast,
                outcome: None,
                is_finished: false,
                met_from_the_start,
            });
        } else {
            self.put_off(quest);
        }
        Ok(())
    }

    /// Gives up a running quest. It may be offered again later.
    pub fn abandon(&mut self, quest: QuestId) -> Result<(), GameError> {
        self.check_ready()?;
        let place = self.state.quests.iter().position(|taken| taken.quest == quest && !taken.is_finished);
        self.state
            .quests
            .remove(place.ok_or_else(|| GameError::NotRunning(self.game.quests().name(quest).to_owned()))?);
        self.put_off(quest);
        Ok(())
    }

    fn put_off(&mut self, quest: QuestId) {
        self.state.refused.retain(|&(refused, _)| refused != quest);
        self.state.refused.push((quest, self.social.situation.moves_made() + self.questing.refusal));
    }

    /// A bit for each completion that holds.
    fn met(&self, quest: &Quest, cast: &Cast) -> u64 {
        let holds =
            quest.completions.iter().map(|completion| completion.when.holds(&self.social.situation.facts, cast));
        holds.enumerate().map(|(number, holds)| u64::from(holds) << number).sum()
    }

    /// The quest with the cast that its giver likes best, if it can be given.
    fn propose(&self, id: QuestId) -> Option<Proposal> {
        let (quest, situation, player) = (self.game.quest(id), &self.social.situation, self.game.player);
        let candidates = |party: Party, giver: Option<ObjectId>| {
            let fits = move |&who: &ObjectId| party.admits(who, giver, player);
            situation.facts.vocabulary().objects_of(Kinds::CHARACTER).filter(fits)
        };
        let mut best: Option<(Weight, u64, usize, Cast)> = None;
        for (giver, finisher) in candidates(quest.giver, None)
            .flat_map(|giver| candidates(quest.finisher, Some(giver)).map(move |finisher| (giver, finisher)))
        {
            quest.when.each_lot(&situation.facts, &Cast::of([player, giver, finisher]), |lot| {
                for cast in lot.casts() {
                    let askable = quest.goals.iter().enumerate().filter(|(_, goal)| {
                        goal.when.holds(&situation.facts, &cast)
                            && !quest.completions[goal.completion].when.holds(&situation.facts, &cast)
                    });
                    let goal = most_specific(askable.map(|(number, goal)| (number, &goal.when)));
                    best = best.max(goal.map(|goal| {
                        (
                            situation.volition(giver, &quest.intents, &cast),
                            situation.lot_for(id.index(), &cast),
                            goal,
                            cast,
                        )
                    }));
                }
            });
        }
        let (volition, _, goal, cast) = best?;
        let lately =
            Heuristics::recency(self.state.quests.iter().map(|taken| self.game.quest(taken.quest).kind == quest.kind));
        let (mixing, concentration, intent) = (self.questing.mixing, self.questing.concentration, self.questing.intent);
        let score = ((concentration - mixing) * lately + intent * volition.get())
            / (mixing + concentration + intent).max(f64::MIN_POSITIVE);
        Some(Proposal { quest: id, goal, cast, score: score + 0.0 })
    }

    pub(super) fn offer_quest(&mut self, giver: ObjectId, occurrences: &mut Vec<Occurrence>) -> bool {
        let Some(proposal) = self.proposals().into_iter().find(|proposal| proposal.parties()[0] == giver) else {
            return false;
        };
        let goal = &self.game.quest(proposal.quest).goals[proposal.goal];
        let cast = goal.when.first_cast(&self.social.situation.facts, &proposal.cast).unwrap_or(proposal.cast);
        occurrences.push(Occurrence { lines: self.say(&goal.dialogue, &cast), ..What::QuestOffered(proposal).into() });
        self.state.offer = Some(proposal);
        true
    }

    pub(super) fn settle_quests(&mut self, occurrences: &mut Vec<Occurrence>) {
        for index in 0..self.state.quests.len() {
            let Undertaking { quest: id, cast, outcome: None, met_from_the_start, .. } = self.state.quests[index]
            else {
                continue;
            };
            let (quest, facts) = (self.game.quest(id), &self.social.situation.facts);
            let met = self.met(quest, &cast);
            let newly_met = quest
                .completions
                .iter()
                .enumerate()
                .filter(|(number, _)| (met & !met_from_the_start) >> number & 1 != 0);
            let number = most_specific(newly_met.map(|(number, completion)| (number, &completion.when)));
            self.state.quests[index].met_from_the_start &= met;
            self.state.quests[index].outcome =
                number.and_then(|number| Some((number, quest.completions[number].when.first_cast(facts, &cast)?)));
            occurrences.extend(number.map(|number| What::QuestSettled(id, number).into()));
        }
    }

    pub(super) fn finish_quest(&mut self, finisher: ObjectId, occurrences: &mut Vec<Occurrence>) -> bool {
        let is_due =
            |taken: &&mut Undertaking| !taken.is_finished && taken.outcome.is_some() && taken.parties()[1] == finisher;
        let Some(Undertaking { quest: id, goal, outcome: Some((number, cast)), is_finished, .. }) =
            self.state.quests.iter_mut().find(is_due)
        else {
            return false;
        };
        *is_finished = true;
        let (game, id, goal, number, cast) = (self.game.clone(), *id, *goal, *number, *cast);
        let mut occurrence = Occurrence::from(What::QuestFinished(id, number));
        if let Some(scene) = game.scene(id, goal, number) {
            occurrence.lines = self.say(&scene.dialogue, &cast);
            occurrence = self.witnessed(occurrence, |master, told| {
                master.social.change(&scene.changes, &cast, scene.summary, &mut |happening| told(happening))
            });
        }
        occurrences.push(occurrence);
        self.take_stock(occurrences);
        true
    }
}
