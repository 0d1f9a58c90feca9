//! Ludic dialogue: conversation in real time, with topics, turn taking and interruption.
//!
//! A [`Scene`] is read from a spreadsheet. A [`Conversation`] plays it, and a [`Director`] joins that to a drama
//! manager.
//!
//! ```
#![doc = include_str!("../../examples/conversation.rs")]
//! ```

mod attention;
mod director;
mod happening;
mod read;
mod scene;
mod sheet;
mod stage;
mod talk;

pub use attention::Regard;
pub use director::Director;
pub use happening::{FauxPas, Happening, Status, What};
pub(crate) use read::is_sheet;
pub use scene::{Actor, ActorId, EmotionId, EventId, Line, LineId, Need, PACES, Roster, Scene, Topic, TopicId, Turn};
pub use stage::Stage;
pub use talk::{Claim, Conversation, Offer, Save, Speech, TalkError};
