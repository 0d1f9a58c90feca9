//! A game master after GrailGM: it gives quests, reveals plot points and chooses an ending in a social world.
//!
//! A [`Game`] is the content, and a [`GameMaster`] one playthrough of it.

mod endings;
mod game;
mod master;
mod occurrence;
mod physical;
mod plot;
mod preview;
mod quests;
mod read;
mod read_plot;
mod read_quests;
mod save;
mod turn;

pub use endings::Ending;
pub use game::{Completion, EndingId, Game, Goal, PlaytestHints, Quest, QuestId, QuestSettings, Room};
pub use master::{GameError, GameMaster};
pub use occurrence::{Occurrence, What};
pub use plot::Selection;
pub use preview::{EndTake, GoalTake, TellingTake};
pub use quests::{Proposal, Undertaking};
pub use save::Save;
