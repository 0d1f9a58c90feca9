//! A story's content: checked once, immutable, and shared by every playthrough.

mod attainable;
mod checks;
mod condition;
mod dead_ends;
mod read;
mod read_actions;
mod read_points;
mod structure;

use std::path::PathBuf;

pub use condition::Condition;
pub use read::{MAX_ACTIONS, MAX_PLOT_POINTS};
use serde::Serialize;
pub(crate) use structure::Structure;

use super::features::{Evaluation, Feature, FeatureError};
use super::players::PlayerKind;
use crate::ids::{Id, Names, dense_id};
use crate::map::{DoorId, Map, RoomId};

dense_id!(
    /// A plot point of a [`Story`].
    PointId
);
dense_id!(
    /// One of the manager's actions in a [`Story`].
    ActionId
);
dense_id!(
    /// A topic or quest line.
    ThoughtId
);
dense_id!(
    /// A place as the story sees it, which may span several rooms.
    LocationId
);
dense_id!(
    /// One hint of one action.
    HintId
);

/// An event that matters to the story.
#[derive(Clone, Debug, Serialize)]
pub struct PlotPoint {
    /// Where the file puts it.
    pub room: RoomId,
    /// The place that location flow counts it in.
    pub location: LocationId,
    /// The topic or quest line it belongs to.
    pub thought: Option<ThoughtId>,
    /// What makes it possible: `requires`, `requires_any`, `when` and `excludes` together.
    pub requires: Condition,
    /// The player cannot find it before all of these; a cause can still deliver it.
    pub unlocked_by: Vec<PointId>,
    /// These should come before it.
    pub motivated_by: Vec<PointId>,
    /// These should come after it.
    pub sets_up: Vec<PointId>,
    /// The story stops here.
    pub ending: bool,
    /// Missing it is no fault.
    pub optional: bool,
    /// How tense it is, from 0 to 1.
    pub tension: Option<f64>,
    /// What happens, in the author's words.
    #[serde(skip)]
    pub text: Option<String>,
}

/// One thing that an action does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Effect {
    /// Multiplies the point's odds by the strength until it happens.
    Hint(PointId, f64, HintId),
    /// The point happens now, where the player stands.
    Cause(PointId),
    /// Hides the point until it is re-enabled.
    Deny(PointId),
    /// Lifts a denial.
    Reenable(PointId),
}

impl Effect {
    /// The plot point acted on.
    #[inline]
    pub fn point(self) -> PointId {
        let (Self::Hint(point, ..) | Self::Cause(point) | Self::Deny(point) | Self::Reenable(point)) = self;
        point
    }

    /// `hint`, `cause`, `deny` or `reenable`.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Hint(..) => "hint",
            Self::Cause(_) => "cause",
            Self::Deny(_) => "deny",
            Self::Reenable(_) => "reenable",
        }
    }
}

/// Something that the manager can ask the game to do.
#[derive(Clone, Debug, Serialize)]
pub struct Action {
    /// At least one, each on a different plot point.
    pub effects: Vec<Effect>,
    /// How obvious it is to the player, from 0 to 1.
    pub manipulation: f64,
    /// When it may be used.
    pub when: Condition,
    /// The rest that it needs after use.
    pub cooldown: Option<Cooldown>,
    /// What the player sees, in the author's words.
    #[serde(skip)]
    pub text: Option<String>,
}

/// A rest after an action.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cooldown {
    /// The turns that must go by.
    pub turns: u16,
    /// Actions with the same number rest together.
    pub group: usize,
}

/// A door that can be used only while a condition holds.
#[derive(Clone, Debug, Serialize)]
pub struct Lock {
    /// The door.
    pub door: DoorId,
    /// When it is unlocked.
    pub open_when: Condition,
}

/// Plot points, the manager's actions, a map and a way to score the result.
#[derive(Debug)]
pub struct Story {
    name: String,
    map: Map,
    has_map: bool,
    point_names: Names<PointId>,
    points: Vec<PlotPoint>,
    action_names: Names<ActionId>,
    actions: Vec<Action>,
    thoughts: Names<ThoughtId>,
    locations: Names<LocationId>,
    locks: Vec<Lock>,
    evaluation: Evaluation,
    player: PlayerKind,
    lost_after: Option<u32>,
    variety: f64,
    game_file: Option<PathBuf>,
    fingerprint: u64,
    pub(crate) structure: Structure,
}

impl Story {
    /// The title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The map. A story without one has a stand-in that holds the rooms which its plot points name, and no doors.
    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Whether the story names a map file.
    #[inline]
    pub fn has_map(&self) -> bool {
        self.has_map
    }

    /// The plot points' names and ids.
    pub fn points(&self) -> &Names<PointId> {
        &self.point_names
    }

    /// One plot point.
    #[inline]
    pub fn point(&self, id: PointId) -> &PlotPoint {
        &self.points[id.index()]
    }

    /// The actions' names and ids.
    pub fn actions(&self) -> &Names<ActionId> {
        &self.action_names
    }

    /// One action.
    #[inline]
    pub fn action(&self, id: ActionId) -> &Action {
        &self.actions[id.index()]
    }

    /// The thoughts' names and ids.
    pub fn thoughts(&self) -> &Names<ThoughtId> {
        &self.thoughts
    }

    /// The locations' names and ids.
    pub fn locations(&self) -> &Names<LocationId> {
        &self.locations
    }

    /// The locked doors.
    #[inline]
    pub fn locks(&self) -> &[Lock] {
        &self.locks
    }

    /// How a playthrough is scored.
    #[inline]
    pub fn evaluation(&self) -> &Evaluation {
        &self.evaluation
    }

    /// The player model that the story asks for.
    pub fn player(&self) -> &PlayerKind {
        &self.player
    }

    /// After this many doors with no plot point and no move, the manager may act again.
    pub fn lost_after(&self) -> Option<u32> {
        self.lost_after
    }

    /// The share of the gain that the default strategy gives up for variety.
    pub fn variety(&self) -> f64 {
        self.variety
    }

    /// The game's own file about this story, which the manager never reads.
    pub fn game_file(&self) -> Option<&std::path::Path> {
        self.game_file.as_deref()
    }

    /// Changes whenever the rules or the scoring do, but not with comments, layout or descriptions.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Scores the story by one more feature, of the game's own.
    pub fn add_feature(&mut self, feature: impl Feature + 'static, weight: f64) -> Result<(), FeatureError> {
        let chances = feature.chances(self);
        self.evaluation.add(std::sync::Arc::new(feature), weight, chances)?;
        self.seal();
        Ok(())
    }

    /// Changes the weight of the feature called `name`.
    pub fn set_weight(&mut self, name: &str, weight: f64) -> Result<(), FeatureError> {
        self.evaluation.set_weight(name, weight)?;
        self.seal();
        Ok(())
    }

    /// Changes the share of the gain that the default strategy gives up for variety. It is held within 0 to 1.
    pub fn set_variety(&mut self, variety: f64) {
        self.variety = if variety > 0.0 { variety.min(1.0) } else { 0.0 };
    }

    fn has_effect(&self, effect: Effect) -> bool {
        self.structure.point(effect.point()).actions.iter().any(|&action| self.action(action).effects.contains(&effect))
    }

    fn seal(&mut self) {
        let map = &self.map;
        let rooms: Vec<_> = map.rooms().ids().map(|room| (map.rooms().name(room), map.position(room))).collect();
        let names: Vec<_> = self.point_names.names().chain(self.action_names.names()).collect();
        let rules =
            (names, &self.points, &self.actions, &self.locks, rooms, map.doors(), map.start(), &self.evaluation);
        let text = serde_json::to_vec(&rules).expect("plain data always serialises");
        self.fingerprint = xxhash_rust::xxh3::xxh3_64(&text);
    }
}
