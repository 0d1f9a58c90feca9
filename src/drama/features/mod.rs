//! What makes a story good. Each feature counts faults as the story goes; its value is 1 − faults / chances.

pub(crate) mod built_in;
mod evaluation;
mod read;

pub use evaluation::{Evaluation, FeatureError, Score};

use super::{PointId, Progress, Story};

/// A plot point at the moment that it happens.
#[derive(Clone, Copy, Debug)]
pub struct Beat<'a> {
    /// The story being played.
    pub story: &'a Story,
    /// The playthrough just before the point, with the manager's move in force.
    pub before: &'a Progress,
    /// The point.
    pub point: PointId,
    /// Whether the manager caused it.
    pub caused: bool,
}

impl<'a> Beat<'a> {
    /// `point` happening next.
    #[inline]
    pub fn new(story: &'a Story, before: &'a Progress, point: PointId) -> Self {
        Self { story, before, point, caused: before.cause() == Some(point) }
    }
}

/// What a [`Feature`] needs to know of the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recall {
    /// The present [`Progress`], and the one word that [`Feature::remember`] keeps. That word joins the state's key,
    /// so the fewer values it takes, the smaller the story is to solve.
    Word,
    /// The whole order, through [`Progress::history`]. The story can then be looked ahead in, but not solved exactly.
    History,
}

/// A measure of the game's own; add it with [`Story::add_feature`]. See `examples/own_feature.rs`.
pub trait Feature: Send + Sync {
    /// Its name in scores and reports.
    fn name(&self) -> &str;

    /// The most faults that a playthrough of `story` could have.
    fn chances(&self, story: &Story) -> f64;

    /// The faults of one beat, 0 or more. `memory` starts at 0.
    fn faults(&self, beat: &Beat, memory: u64) -> f64;

    /// The memory after this beat.
    fn remember(&self, _beat: &Beat, memory: u64) -> u64 {
        memory
    }

    /// What it needs to know of the past.
    fn recall(&self) -> Recall {
        Recall::Word
    }

    /// A digest of its settings, which joins the story's fingerprint, so that a policy for other settings is refused.
    fn fingerprint(&self) -> Option<u64> {
        None
    }
}
