//! Social simulation after CiF-RPG: characters choose, accept and reject moves by weighted rules.
//!
//! A [`World`] is the content, a [`Situation`] the state, and [`Social`] the manager that adds history and dialogue.

mod desires;
mod explain;
mod history;
mod manager;
mod menu;
mod preview;
mod read;
mod read_moves;
mod save;
mod situation;
mod volitions;
mod world;

pub use explain::{Explanation, Score};
pub use history::{Event, History};
pub use manager::{Exchange, Social, SocialError, Told};
pub use menu::{Offer, Resolution};
pub use preview::{Cue, Take};
pub(crate) use read::{WORLD_FIELDS, WorldReader};
pub use save::Save;
pub use situation::{Happening, Situation};
pub use volitions::{Row, Volition, Volitions};
pub use world::{Effect, EffectId, INITIATOR, Move, MoveId, RESPONDER, Settings, Trigger, TriggerId, World};

#[cfg(doctest)]
#[doc = include_str!("../../docs/social.md")]
struct Manual;
