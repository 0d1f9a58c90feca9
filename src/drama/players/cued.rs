//! Models that weigh cues: the goal-directed player, a fitted one, and a mixture that works out who is playing.

use super::cues::{CueReader, Leanings, SEEN};
use super::{Odds, PlayerKind, PlayerModel, Sighting, apply_hints};
use crate::drama::{PointId, Progress, Story};

/// The chance that any kind of player does something out of character, so that one oddity rules no kind out.
const WHIM: f64 = 0.02;

/// One or more kinds of player, each with its [`Leanings`]. With several, each plot point that the player finds
/// shifts belief towards the kinds that predicted it, by Bayes' rule.
#[derive(Clone, Debug)]
pub struct Cued {
    name: String,
    kinds: Vec<Kind>,
    reader: CueReader,
    scratch: Odds,
}

#[derive(Clone, Debug)]
struct Kind {
    name: String,
    leanings: Leanings,
    prior: f64,
    belief: f64,
    /// Its odds when this turn began.
    forecast: Odds,
}

impl Cued {
    /// One kind of player.
    pub fn single(story: &Story, name: impl Into<String>, leanings: Leanings) -> Self {
        let name = name.into();
        Self::mixture(story, name.clone(), [(name, leanings, 1.0)])
    }

    /// Several kinds, each with its name, its leanings and how common it is.
    pub fn mixture(
        story: &Story,
        name: impl Into<String>,
        kinds: impl IntoIterator<Item = (String, Leanings, f64)>,
    ) -> Self {
        let kinds = kinds.into_iter().map(|(name, leanings, prior)| Kind {
            name,
            leanings,
            prior,
            belief: prior,
            forecast: Odds::new(),
        });
        Self { name: name.into(), kinds: kinds.collect(), reader: CueReader::new(story), scratch: Odds::new() }
    }

    pub(super) fn adaptive(story: &Story) -> Self {
        let kinds = [
            (PlayerKind::WorldKnowledge, Leanings::WORLD_KNOWLEDGE, 0.4),
            (PlayerKind::GoalDirected, Leanings::GOAL_DIRECTED, 0.4),
            (PlayerKind::Manhattan, Leanings::MANHATTAN, 0.1),
            (PlayerKind::Uniform, Leanings::UNIFORM, 0.1),
        ];
        Self::mixture(
            story,
            PlayerKind::Adaptive.to_string(),
            kinds.map(|(kind, leanings, prior)| (kind.to_string(), leanings, prior)),
        )
    }
}

impl PlayerModel for Cued {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        self.reader.measure(story, progress);
        self.scratch.clear();
        self.scratch.reserve(story.points().len());
        self.scratch.extend_from_slice(odds);
        odds.iter_mut().for_each(|(_, weight)| *weight = 0.0);
        for kind in &self.kinds {
            kind.leanings.weigh(&self.reader.cues, &mut self.scratch);
            let share = kind.belief / self.scratch.iter().map(|(_, weight)| weight).sum::<f64>();
            odds.iter_mut().zip(&self.scratch).for_each(|((_, weight), (_, own))| *weight += share * own);
        }
    }

    fn learns(&self) -> bool {
        self.kinds.len() > 1 || self.kinds.iter().any(|kind| kind.leanings.0[SEEN] != 0.0)
    }

    fn observe(&mut self, story: &Story, before: &Progress, sighting: Sighting) {
        let begins_turn = self.reader.note(before, sighting);
        if self.kinds.len() < 2 {
            return;
        }
        if begins_turn {
            self.reader.measure(story, before);
            for kind in &mut self.kinds {
                kind.forecast.clone_from(&self.reader.open);
                kind.leanings.weigh(&self.reader.cues, &mut kind.forecast);
                apply_hints(story, before, &mut kind.forecast);
            }
        }
        // What the manager caused, or the game moved, says nothing about the player.
        let Sighting::Reached(point) = sighting else { return };
        let index = self.kinds[0].forecast.iter().position(|&(open, _)| open == point);
        if let Some(index) =
            index.filter(|_| before.cause() != Some(point) && before.room_of(story, point) == story.point(point).room)
        {
            for kind in &mut self.kinds {
                kind.belief *= (1.0 - WHIM) * kind.forecast[index].1 + WHIM / kind.forecast.len() as f64;
            }
            let total: f64 = self.kinds.iter().map(|kind| kind.belief).sum();
            // The floor lets belief follow a player who changes their ways.
            self.kinds.iter_mut().for_each(|kind| kind.belief = (kind.belief / total).max(1e-4));
        }
    }

    fn forget(&mut self) {
        self.reader.forget();
        self.kinds.iter_mut().for_each(|kind| kind.belief = kind.prior);
    }

    fn beliefs(&self) -> Vec<(String, f64)> {
        let total: f64 = self.kinds.iter().map(|kind| kind.belief).sum();
        self.kinds.iter().map(|kind| (kind.name.clone(), kind.belief / total)).collect()
    }
}
