//! What a conversation tells the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{ActorId, EventId, LineId, Stage, TopicId};
use crate::drama::{ActionId, PointId};

/// Something that the game may want to show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Happening {
    /// When, counted from the start of the conversation.
    pub at: Duration,
    /// What.
    pub what: What,
}

/// The kinds of [`Happening`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    /// A line has begun, and will take this long.
    Began(LineId, Duration),
    /// Half of a line is out. It counts as said, and is never offered again.
    Heard(LineId),
    /// A line was spoken to its end.
    Finished(LineId),
    /// A line was broken off.
    CutOff {
        /// The line.
        line: LineId,
        /// Who broke in; the speaker, if they stopped of their own accord.
        by: ActorId,
        /// The share of it that was out, from 0 to 1.
        spoken: f64,
    },
    /// Somebody's manners have failed.
    FauxPas {
        /// How.
        kind: FauxPas,
        /// The offender.
        by: ActorId,
        /// The offended.
        against: ActorId,
        /// Whether it pays back an earlier one, in which case no offence is taken.
        provoked: bool,
    },
    /// The event of a line that has been heard.
    Event(EventId),
    /// A topic has come further than it had in anyone's attention.
    Stage(TopicId, Stage),
    /// Turn by turn, everyone now waits for the player to speak or pass.
    PlayersTurn,
    /// Nobody has anything to say.
    TalkedOut,
    /// The line with this ending is over.
    Ended(EventId),
    /// An event was a plot point of the director's story.
    PlotPoint(PointId),
    /// The director has made a move.
    Move(ActionId),
}

/// A breach of manners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FauxPas {
    /// Speaking over somebody.
    Interrupted,
    /// Meeting a question with silence.
    Ignored,
    /// Meeting a question with another subject.
    Evaded,
}

impl FauxPas {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::Interrupted, Self::Ignored, Self::Evaded];

    /// What sheets, settings and the protocol call it.
    pub fn name(self) -> &'static str {
        ["interrupted", "ignored", "evaded"][self as usize]
    }
}

/// How a conversation stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Somebody is speaking, or could.
    Running,
    /// Nobody has anything to say, until the game draws attention to something.
    TalkedOut,
    /// An ending has been spoken.
    Ended,
}
