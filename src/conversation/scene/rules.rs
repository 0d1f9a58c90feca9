//! The numbers that a scene's settings can change.

use std::ops::RangeInclusive;

use super::EmotionId;

/// The slowest pace and the fastest.
pub const PACES: RangeInclusive<f64> = 0.1..=10.0;
/// Emotions run from minus this to this.
pub(crate) const STRONGEST: f64 = 100.0;

pub(crate) type Stirring = Vec<(EmotionId, f64)>;

#[derive(Clone, Debug)]
pub(crate) struct Rules {
    pub pace: f64,
    pub turn_by_turn: bool,
    pub separate_depth: bool,
    pub characters_a_second: f64,
    pub wait: f64,
    pub pause: f64,
    pub decay: f64,
    pub stale_after: u32,
    pub sway: f64,
    pub whim: f64,
    pub anger: EmotionId,
    pub respect: EmotionId,
    /// By kind of faux pas.
    pub offence: [Stirring; 3],
    pub answered: Stirring,
}

impl Rules {
    pub fn usual(anger: EmotionId, respect: EmotionId) -> Self {
        Self {
            pace: 1.0,
            turn_by_turn: false,
            separate_depth: false,
            characters_a_second: 18.5,
            wait: 3.0,
            pause: 2.0,
            decay: 0.02,
            stale_after: 10,
            sway: 1.0,
            whim: 0.0,
            anger,
            respect,
            offence: [(10.0, -5.0), (2.0, -5.0), (3.0, -3.0)].map(|(up, down)| vec![(anger, up), (respect, down)]),
            answered: vec![(respect, 2.0)],
        }
    }
}
