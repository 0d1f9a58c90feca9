//! GrailGM's choice of plot points, which looks back and never ahead.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::{Strategy, StrategyKind, Turn, Verdict, least};
use crate::budget::Meter;
use crate::drama::{Event, Move, PointId, Story};
use crate::ids::Id;

/// How many plot points GrailGM keeps active.
pub const ACTIVE_POINTS: usize = 3;

/// An author's preferences among plot points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heuristics {
    /// For points that lie deep in the story.
    pub cohesion: f64,
    /// Against a storyline that was heard lately, at the start and at the end.
    pub mixing: (f64, f64),
    /// In favour of one.
    pub concentration: (f64, f64),
}

impl Default for Heuristics {
    fn default() -> Self {
        Self { cohesion: 0.1, mixing: (0.6, 0.3), concentration: (0.3, 0.6) }
    }
}

impl Heuristics {
    /// `depth` is from [`Self::depths`], `lately` from [`Self::recency`], and `progress` is the share of the story told.
    pub fn score(&self, depth: u32, lately: f64, progress: f64) -> f64 {
        let [mixing, concentration] =
            [self.mixing, self.concentration].map(|(start, end)| start + (end - start) * progress);
        (self.cohesion * f64::from(depth) + (concentration - mixing) * lately)
            / (self.cohesion + mixing + concentration).max(f64::MIN_POSITIVE)
    }

    /// Counts the matches in a history, oldest first: the latest as 1, the one before as a half, and so on.
    pub fn recency(matches: impl IntoIterator<Item = bool>) -> f64 {
        matches.into_iter().fold(0.0, |sum, is_match| sum / 2.0 + f64::from(is_match))
    }

    /// For each point, how many others it requires, directly or not.
    pub fn depths(story: &Story) -> Vec<u32> {
        let depth = |point: PointId| {
            let (mut required, mut waiting) = (FixedBitSet::with_capacity(story.points().len()), vec![point]);
            while let Some(next) = waiting.pop() {
                waiting.extend(
                    story
                        .point(next)
                        .prerequisites()
                        .filter(|&(other, wanted)| wanted && !required.put(other.index()))
                        .map(|(other, _)| other),
                );
            }
            required.count_ones(..) as u32
        };
        story.points().ids().map(depth).collect()
    }
}

/// Ranks the points by [`Heuristics`], with thoughts as storylines, and makes the move that best steers the player to
/// one of the first three. Like GrailGM, it forces nothing unless it must.
#[derive(Clone, Debug)]
pub struct Reactive {
    depths: Arc<[u32]>,
}

impl Reactive {
    /// With the usual weights.
    pub fn new(story: &Story) -> Self {
        Self { depths: Heuristics::depths(story).into() }
    }
}

impl Strategy for Reactive {
    fn name(&self) -> String {
        StrategyKind::Reactive.to_string()
    }

    fn think(&mut self, turn: &mut Turn, _: &mut Meter) -> Verdict {
        let Turn { story, progress, events, .. } = *turn;
        let past = events.iter().filter_map(|event| {
            if let Event::Happened(point) = *event { Some(story.point(point).thought) } else { None }
        });
        let score = |point: PointId| {
            let lately = Heuristics::recency(
                past.clone().map(|thought| thought.is_some() && thought == story.point(point).thought),
            );
            Heuristics::default().score(
                self.depths[point.index()],
                lately,
                f64::from(progress.turns()) / story.points().len() as f64,
            )
        };
        let candidates = story.points().ids().filter(|&point| progress.is_open(point) || progress.is_denied(point));
        let mut active: Vec<_> = candidates.map(|point| (score(point), point)).collect();
        active.sort_by(|one, other| other.0.total_cmp(&one.0));
        active.truncate(ACTIVE_POINTS);
        let legal = turn.legal_moves();
        let miss = |choice: Move| {
            let (after, odds) = turn.after(choice);
            let elsewhere = odds
                .iter()
                .filter(|(point, _)| active.iter().all(|(_, chosen)| chosen != point))
                .map(|(_, chance)| chance);
            (choice, if after.cause().is_some() { 2.0 } else { elsewhere.sum() })
        };
        Verdict::settled(least(legal.into_iter().map(miss)))
    }
}
