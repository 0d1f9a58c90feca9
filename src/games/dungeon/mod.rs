//! A real-time, top-down dungeon in which any story with a map can be played.
//!
//! A [`Dungeon`] is the content, and a [`Game`] is one playthrough of it. A person and a [`Bot`] both look at a
//! [`View`] and answer with an [`Input`] each tick. The game reaches its manager only through the public interface.

mod arrival;
mod availability;
mod bots;
mod combat;
mod content;
mod floor;
mod game;
mod guide;
mod hints;
mod layouts;
mod log;
mod plot;
mod read;
mod refine;
mod rooms;
mod view;
mod words;

pub use arrival::Arrival;
pub use bots::{Bot, BotKind};
pub use combat::{Creature, Missile, Species};
pub use content::{Dungeon, Part, Refinement, Role};
pub use floor::{Direction, Flame, Floor, Ground, HEIGHT, Tile, WIDTH};
pub use game::{FULL_HEALTH, Game, Hero, Input, Outcome, Pickup, TICK};
pub use guide::Guide;
pub use layouts::{Layout, LayoutError};
pub use log::{LOG_VERSION, Log, LogError, Replay};
pub use plot::Source;
pub use rooms::Gate;
pub use view::{Lead, Sight, View};
pub use words::Line;
