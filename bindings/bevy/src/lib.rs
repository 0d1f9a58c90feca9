//! Storyhelm as a Bevy plugin. Add [`StoryhelmPlugin`], insert a [`Storyhelm`], write [`Tell`] and read [`Decided`].
//! See `examples/headless.rs`.

mod messages;
mod systems;

use std::time::Duration;

use bevy_app::{App, Plugin, PostUpdate};
use bevy_ecs::prelude::*;
pub use messages::{Decided, Reply, Tell};
pub use serde_json::{Value, json};
pub use storyhelm;
use storyhelm::budget::SYSTEM_CLOCK;
use storyhelm::{Budget, Session};

/// Answers [`Tell`] messages, and lets the manager think within the [`FrameBudget`].
pub struct StoryhelmPlugin;

/// The plugin's systems, in `PostUpdate`: what a game tells in one frame's `Update` can be answered by the next.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoryhelmSystems;

/// The playthrough. It can be inserted at any time, such as after it was opened on another thread.
#[derive(Resource)]
pub struct Storyhelm {
    /// For direct calls.
    pub session: Session,
    underway: systems::Underway,
}

impl Storyhelm {
    /// Serves content of any kind.
    pub fn new(session: Session) -> Self {
        Self { session, underway: systems::Underway::default() }
    }
}

/// What thinking may take. It stands in for the session's own budget.
#[derive(Resource, Clone, Copy, Debug)]
pub struct FrameBudget {
    /// For one frame: 1 ms, or 25 positions where there is no system clock. Only work replays exactly.
    pub each_frame: Budget,
    /// After this many frames, a drama manager makes the best move that it has found: 6.
    pub most_frames: u32,
}

impl Default for FrameBudget {
    fn default() -> Self {
        let each_frame = SYSTEM_CLOCK.map_or(Budget::Work(25), |clock| Budget::Time(Duration::from_millis(1), clock));
        Self { each_frame, most_frames: 6 }
    }
}

impl Plugin for StoryhelmPlugin {
    fn build(&self, app: &mut App) {
        let thinking = systems::think.run_if(resource_exists::<Storyhelm>);
        app.init_resource::<FrameBudget>()
            .add_message::<Tell>()
            .add_message::<Reply>()
            .add_message::<Decided>()
            .add_systems(PostUpdate, (systems::answer, thinking).chain().in_set(StoryhelmSystems));
    }
}
