//! What a game master tells the game.

use super::{Ending, Proposal, QuestId};
use crate::drama::PointId;
use crate::mediation::{Happening, Response};
use crate::rules::ObjectId;
use crate::social::{EffectId, Exchange, Told};
use crate::text::{Line, MoodId};

/// One thing that took place.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// The game has begun.
    Intro,
    /// A social move.
    Move {
        /// How it turned out.
        effect: EffectId,
        /// Who made it.
        by: ObjectId,
        /// Its reasons and effect, unless the game master is silent. Its lines and changes are the occurrence's.
        exchange: Option<Box<Exchange>>,
    },
    /// A plot point was revealed in this mood. Its lines stand in the move before.
    Revealed(PointId, MoodId),
    /// A quest awaits the player's answer.
    QuestOffered(Proposal),
    /// A quest's completion with this number has come about, and its finisher has yet to hear.
    QuestSettled(QuestId, usize),
    /// The finisher has heard.
    QuestFinished(QuestId, usize),
    /// The player acted in the mediated world, and its characters went on.
    World(Box<Response>, Vec<Happening>),
    /// The game is over.
    Ended(Ending),
}

/// Something that took place, with its words.
#[derive(Clone, Debug, PartialEq)]
pub struct Occurrence {
    /// What it was.
    pub what: What,
    /// What was said.
    pub lines: Vec<Line>,
    /// The facts that changed.
    pub changes: Vec<Told>,
}

impl From<What> for Occurrence {
    fn from(what: What) -> Self {
        Self { what, lines: Vec::new(), changes: Vec::new() }
    }
}
