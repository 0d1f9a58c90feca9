//! A drama and experience manager. A game tells it what the player did; it looks ahead and says what the world
//! should do so that the story comes out well.
//!
//! ```
#![doc = include_str!("../examples/first_steps.rs")]
//! ```

pub mod budget;
pub mod content;
pub mod ids;
pub mod map;
pub mod random;
pub mod rules;
pub mod saves;
pub mod statistics;
pub mod text;
mod threads;

pub mod conversation;
pub mod drama;
pub mod encounters;
pub mod game_master;
pub mod mediation;
pub mod mystery;
pub mod social;

#[cfg(feature = "brainstorm")]
pub mod brainstorm;
#[cfg(feature = "games")]
pub mod games;
#[cfg(feature = "import")]
pub mod import;
#[cfg(feature = "lab")]
pub mod lab;
pub mod session;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "studio")]
pub mod studio;

pub use budget::Budget;
pub use drama::{Manager, Story};
pub use ids::Id;
pub use session::Session;
