//! Encounters after PaSSAGE: chosen for this player's style, and cast with characters who remember the player.
//!
//! An [`Adventure`] is the content, a [`Journey`] the state, and [`Narrator`] the manager.
//!
//! ```
#![doc = include_str!("../../examples/encounters.rs")]
//! ```

mod adventure;
mod affinity;
mod chats;
mod deeds;
mod fit;
mod journey;
mod narrator;
mod read;
mod save;
mod selection;
mod speech;
mod styles;

pub use adventure::{
    ActionId, Adventure, Casting, Choice, ChoiceId, Deed, Demands, Phase, PhaseId, Role, Scene, SceneId, SceneKind,
};
pub use affinity::{Feeling, updated_affinity};
pub use fit::StyleFit;
pub use journey::{Episode, Journey, OpenScene, Setup};
pub use narrator::{Narrator, NarratorError, Step};
pub use read::{MAX_CHOICES, MAX_SCENES};
pub use save::Save;
pub use selection::{Candidate, Decision, Hindrance};
pub use speech::{Cue, Purpose};
pub use styles::{MAX_AMOUNT, MAX_STYLES, StyleId, Weights};
