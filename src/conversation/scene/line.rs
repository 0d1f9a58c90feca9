//! One row of a sheet.

use super::{ActorId, EmotionId, EventId, LineId, TopicId};
use crate::conversation::{FauxPas, Stage};

/// A thought, which its actor can speak once.
#[derive(Clone, Debug)]
pub struct Line {
    /// Who says it.
    pub actor: ActorId,
    /// What it is about.
    pub topic: TopicId,
    /// `None` if it suits any stage.
    pub stage: Option<Stage>,
    /// The depth at which it is at home.
    pub complexity: f64,
    /// The words.
    pub text: String,
    /// How long it takes at the usual pace, if the sheet says.
    pub seconds: Option<f64>,
    /// Who should speak next.
    pub turn: Option<Turn>,
    /// The topics that it brings up.
    pub tangents: Vec<TopicId>,
    /// What the game is told when it is heard.
    pub event: Option<EventId>,
    /// The emotions that incline its actor to it, and that it stirs in those who hear it.
    pub weights: Vec<(EmotionId, f64)>,
    /// All of these must hold for it to be on offer.
    pub needs: Vec<Need>,
    /// If there are any, it is on offer only straight after one of these lines.
    pub answers: Vec<LineId>,
    /// If there are any, it is on offer only when its actor has just suffered one of these.
    pub protests: Vec<FauxPas>,
    /// Its row in the sheet.
    pub row: usize,
}

/// What a line says of who should speak next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The speaker would like to go on, and holds nobody back.
    Want,
    /// Somebody else should speak.
    Give,
    /// The speaker will go on, and the others should wait.
    Keep,
}

/// A condition on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    /// That an event has happened (`true`), or has not.
    Event(EventId, bool),
    /// That a line has been said (`true`), or has not.
    Said(LineId, bool),
    /// That the speaker's emotion is from the first number to the second.
    Emotion(EmotionId, f64, f64),
}

impl Line {
    /// Whether it calls for an answer: it gives the turn, or ends in a question mark and says nothing of the turn.
    pub fn is_question(&self) -> bool {
        let ends_as_one = || {
            let closing = self.text.chars().rev().take_while(|c| !c.is_alphanumeric());
            closing.into_iter().any(|c| matches!(c, '?' | '？' | '؟'))
        };
        !self.is_protest() && self.turn.map_or_else(ends_as_one, |turn| turn == Turn::Give)
    }

    /// A protest is an aside: it moves no topic, and leaves questions and replies as they stand.
    #[inline]
    pub fn is_protest(&self) -> bool {
        !self.protests.is_empty()
    }
}
