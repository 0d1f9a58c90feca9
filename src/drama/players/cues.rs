//! What may draw a player to a plot point, as numbers that a model can weigh.

use std::fmt;

use fixedbitset::FixedBitSet;

use super::{Odds, PlayerModel, Sighting, WorldKnowledge};
use crate::content::Node;
use crate::drama::features::built_in::MANHATTAN_FACTOR;
use crate::drama::{PointId, Progress, Story};
use crate::ids::Id;

/// The cues' names, in the order that [`Leanings`] and measurements follow.
///
/// | Cue | Its value for a plot point |
/// | --- | --- |
/// | `walk` | The logarithm of its world-knowledge weight |
/// | `grid` | The logarithm of its Manhattan weight |
/// | `doors` | The logarithm of 1 + the doors on the way to it |
/// | `learned` | 1 if a point that motivates it or sets it up has happened |
/// | `seen` | 1 if the player has been in its room |
/// | `same_thought` | 1 if it goes on with the current thought |
/// | `ending` | 1 if it is an ending |
pub const CUES: [&str; 7] = ["walk", "grid", "doors", "learned", "seen", "same_thought", "ending"];
pub(crate) const SEEN: usize = 4;

pub(crate) type CueValues = [f64; CUES.len()];

/// How strongly a player follows each cue. A point's weight is e to the sum of leaning × cue.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leanings(pub [f64; CUES.len()]);

impl Leanings {
    /// The same odds as [`super::Uniform`].
    pub const UNIFORM: Self = Self([0.0; CUES.len()]);
    /// The same odds as [`super::Manhattan`].
    pub const MANHATTAN: Self = Self([0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    /// The same odds as [`WorldKnowledge`].
    pub const WORLD_KNOWLEDGE: Self = Self([1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
    /// Heads for what they have heard of or seen, is less waylaid by what lies between, and leaves when they can.
    /// These figures are a designer's guess, and were not fitted.
    pub const GOAL_DIRECTED: Self = Self([0.4, 0.0, -0.5, 1.0, 1.0, 0.5, 1.0]);

    pub(crate) const LIMIT: f64 = 50.0;

    /// Turns each open point's cues into its weight. The largest weight is 1, so none overflows.
    pub(crate) fn weigh(&self, cues: &[CueValues], odds: &mut [(PointId, f64)]) {
        let mut strongest = f64::NEG_INFINITY;
        for ((_, pull), cues) in odds.iter_mut().zip(cues) {
            *pull = cues.iter().zip(self.0).map(|(cue, leaning)| cue * leaning).sum();
            strongest = strongest.max(*pull);
        }
        odds.iter_mut().for_each(|(_, pull)| *pull = libm::exp(*pull - strongest));
    }

    pub(crate) fn read(node: Node) -> Option<Self> {
        let record = node.record("Fitted", &CUES)?;
        let leaning = |node: Node| node.number_where("from -50 to 50", |leaning| leaning.abs() <= Self::LIMIT);
        Some(Self(CUES.map(|cue| record.get(cue).and_then(leaning).unwrap_or(0.0))))
    }
}

/// As a story file writes it.
impl fmt::Display for Leanings {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fields: Vec<_> = CUES.iter().zip(self.0).map(|(cue, leaning)| format!("{cue}: {leaning:?}")).collect();
        write!(out, "Fitted({})", fields.join(", "))
    }
}

/// Measures cues, and keeps what they need to know of the playthrough.
#[derive(Clone, Debug)]
pub(crate) struct CueReader {
    walk: WorldKnowledge,
    /// By point: the points that tell the player of it.
    informants: std::sync::Arc<[Vec<PointId>]>,
    seen: FixedBitSet,
    /// Whether the player has walked since the latest plot point.
    under_way: bool,
    /// The open points as last measured, and their cues.
    pub open: Odds,
    pub cues: Vec<CueValues>,
}

impl CueReader {
    pub fn new(story: &Story) -> Self {
        let mut informants: Vec<_> =
            story.points().ids().map(|point| story.point(point).motivated_by.clone()).collect();
        for point in story.points().ids() {
            story.point(point).sets_up.iter().for_each(|later| informants[later.index()].push(point));
        }
        let seen = FixedBitSet::with_capacity(story.map().rooms().len());
        Self {
            walk: WorldKnowledge::new(story),
            informants: informants.into(),
            seen,
            under_way: false,
            open: Odds::new(),
            cues: Vec::new(),
        }
    }

    pub fn measure(&mut self, story: &Story, progress: &Progress) {
        self.open.clear();
        self.cues.clear();
        self.open.reserve(story.points().len());
        self.cues.reserve(story.points().len());
        self.open.extend(progress.open_points().map(|point| (point, 1.0)));
        if story.has_map() {
            self.walk.weigh(story, progress, &mut self.open);
        }
        self.cues.extend(self.open.iter().map(|&(point, walk)| {
            let (room, content) = (progress.room_of(story, point), story.point(point));
            [
                libm::log(walk.max(1e-30)),
                -libm::log(1.0 + MANHATTAN_FACTOR * story.map().manhattan(progress.room(), room)),
                libm::log(1.0 + f64::from(progress.distance_to(story, room))),
                f64::from(self.informants[point.index()].iter().any(|&informant| progress.has_happened(informant))),
                f64::from(room == progress.room() || self.seen[room.index()]),
                f64::from(content.thought.is_some() && content.thought == progress.thought()),
                f64::from(content.ending),
            ]
        }));
    }

    /// Takes note of a sighting, and says whether it is the first of its turn. A model is judged by its odds from that
    /// moment: once the player has walked up to a point, any model would name it.
    pub fn note(&mut self, before: &Progress, sighting: Sighting) -> bool {
        self.seen.insert(before.room().index());
        !std::mem::replace(&mut self.under_way, matches!(sighting, Sighting::Entered(_)))
    }

    pub fn forget(&mut self) {
        self.seen.clear();
        self.under_way = false;
    }
}
