//! Models of which plot point the player finds next.

mod cued;
pub(crate) mod cues;
mod simple;
mod world_knowledge;

use std::fmt;
use std::str::FromStr;

pub use cued::Cued;
pub use cues::{CUES, Leanings};
use dyn_clone::DynClone;
use ron::value::RawValue;
use serde::Deserialize;
pub use simple::{Manhattan, SampledWalks, Uniform};
pub use world_knowledge::WorldKnowledge;

use super::{PointId, Progress, Story};
use crate::content::Node;
use crate::ids::UnknownName;
use crate::map::RoomId;

/// Open plot points in file order, each with its weight or its probability.
pub type Odds = Vec<(PointId, f64)>;

/// Something that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sighting {
    /// Walked into a room.
    Entered(RoomId),
    /// Came upon a plot point, or had it caused.
    Reached(PointId),
}

/// A guess at what the player does next. See `examples/own_player_model.rs`.
pub trait PlayerModel: DynClone + Send + Sync + 'static {
    /// Its name in reports. A policy prepared under one name is refused under another.
    fn name(&self) -> String;

    /// Gives each open point a weight of 0 or more; each starts at 1. [`predict`] applies the hints and normalises.
    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]);

    /// Whether [`Self::observe`] changes later weights. If so, a story cannot be solved exactly under this model.
    fn learns(&self) -> bool {
        false
    }

    /// Takes note of what the player really did; `before` is the playthrough just before it. Look-ahead never calls this.
    fn observe(&mut self, _story: &Story, _before: &Progress, _sighting: Sighting) {}

    /// Drops what was observed, for a new playthrough.
    fn forget(&mut self) {}

    /// What it has come to believe about this player, as names with probabilities.
    fn beliefs(&self) -> Vec<(String, f64)> {
        Vec::new()
    }
}
dyn_clone::clone_trait_object!(PlayerModel);

/// Fills `odds` with the probability of each point that could happen next. It is left empty if none can.
#[inline]
pub fn predict(model: &mut dyn PlayerModel, story: &Story, progress: &Progress, odds: &mut Odds) {
    odds.clear();
    if progress.has_ended() {
        return;
    }
    if let Some(cause) = progress.cause() {
        return odds.push((cause, 1.0));
    }
    odds.reserve(story.points().len());
    progress.open_points().for_each(|point| odds.push((point, 1.0)));
    if odds.len() > 1 {
        model.weigh(story, progress, odds);
        apply_hints(story, progress, odds);
    }
}

/// Turns weights into probabilities.
#[inline]
pub(crate) fn apply_hints(story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
    if progress.has_hints() {
        odds.iter_mut().for_each(|(point, weight)| *weight *= progress.hint_strength(story, *point));
    }
    let mut total = 0.0;
    for (_, weight) in &mut *odds {
        // `max` also turns a NaN into 0.
        *weight = weight.max(0.0);
        total += *weight;
    }
    let (scale, even) = (1.0 / total, 1.0 / odds.len() as f64);
    if scale.is_normal() {
        odds.iter_mut().for_each(|(_, weight)| *weight *= scale);
    } else {
        odds.iter_mut().for_each(|(_, weight)| *weight = even);
    }
}

/// One of the models that come with the crate.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum PlayerKind {
    /// See [`Uniform`].
    Uniform,
    /// See [`Manhattan`].
    Manhattan,
    /// See [`WorldKnowledge`].
    #[default]
    WorldKnowledge,
    /// See [`SampledWalks`].
    SampledWalks(u32),
    /// Knows what the player has seen and learned: [`Leanings::GOAL_DIRECTED`].
    GoalDirected,
    /// Works out during play which of the other models fits this player.
    Adaptive,
    /// As `storyhelm fit` finds it.
    Fitted(Leanings),
}

const MAX_WALKS: i32 = 100_000;
/// The paper's number.
pub(crate) const USUAL_WALKS: u32 = 100;

#[derive(Deserialize)]
enum Written<'a> {
    Uniform,
    Manhattan,
    WorldKnowledge,
    GoalDirected,
    Adaptive,
    SampledWalks(#[serde(borrow)] &'a RawValue),
}

impl PlayerKind {
    /// The model, ready for `story`. Without a map, the models that need one are uniform.
    pub fn model(&self, story: &Story) -> Box<dyn PlayerModel> {
        match *self {
            Self::GoalDirected => Box::new(Cued::single(story, self.to_string(), Leanings::GOAL_DIRECTED)),
            Self::Adaptive => Box::new(Cued::adaptive(story)),
            Self::Fitted(leanings) => Box::new(Cued::single(story, leanings.to_string(), leanings)),
            _ if !story.has_map() => Box::new(Uniform),
            Self::Uniform => Box::new(Uniform),
            Self::Manhattan => Box::new(Manhattan),
            Self::WorldKnowledge => Box::new(WorldKnowledge::new(story)),
            Self::SampledWalks(walks) => Box::new(SampledWalks::new(story, walks)),
        }
    }

    pub(super) fn read(node: Node) -> Option<Self> {
        if node.struct_name().as_deref() == Some("Fitted") {
            return Leanings::read(node).map(Self::Fitted);
        }
        Some(
            match node
                .parse("WorldKnowledge, Manhattan, Uniform, SampledWalks(100), GoalDirected, Adaptive or Fitted(...)")?
            {
                Written::GoalDirected => Self::GoalDirected,
                Written::Adaptive => Self::Adaptive,
                Written::Uniform => Self::Uniform,
                Written::Manhattan => Self::Manhattan,
                Written::WorldKnowledge => Self::WorldKnowledge,
                Written::SampledWalks(walks) => Self::SampledWalks(node.part(walks).whole(1..=MAX_WALKS)? as u32),
            },
        )
    }
}

impl fmt::Display for PlayerKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Uniform => out.write_str("uniform"),
            Self::Manhattan => out.write_str("manhattan"),
            Self::WorldKnowledge => out.write_str("world-knowledge"),
            Self::SampledWalks(_) => out.write_str("sampled-walks"),
            Self::GoalDirected => out.write_str("goal-directed"),
            Self::Adaptive => out.write_str("adaptive"),
            Self::Fitted(_) => out.write_str("fitted"),
        }
    }
}

impl FromStr for PlayerKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let kinds = [
            Self::Uniform,
            Self::Manhattan,
            Self::WorldKnowledge,
            Self::SampledWalks(USUAL_WALKS),
            Self::GoalDirected,
            Self::Adaptive,
        ];
        crate::ids::choose("player model", name, &kinds)
    }
}
