//! The stages of a topic, and the rules of each.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How far a topic has come. It only ever moves down this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Nobody has brought it up.
    Hidden,
    /// The scene is being set.
    Orientation,
    /// Its issues are coming out.
    Complication,
    /// It goes deeper with every line, or passes on.
    Climax,
    /// It can only grow shallower.
    Denouement,
    /// The next line heard ends it.
    Coda,
    /// It is closed for good.
    Ended,
}

impl Stage {
    /// Whether the topic can be spoken of.
    #[inline]
    pub fn is_open(self) -> bool {
        !matches!(self, Self::Hidden | Self::Ended)
    }

    /// Whether a line written for the stage `line`, or for none, can be picked in this one.
    #[inline]
    pub fn admits(self, line: Option<Self>) -> bool {
        let Some(line) = line else { return self.is_open() };
        let (first, last) = match self {
            Self::Hidden | Self::Ended => return false,
            Self::Orientation => (Self::Orientation, Self::Complication),
            Self::Complication => (Self::Orientation, Self::Denouement),
            Self::Climax => (Self::Complication, Self::Denouement),
            Self::Denouement => return matches!(line, Self::Complication | Self::Denouement | Self::Coda),
            Self::Coda => (Self::Coda, Self::Coda),
        };
        (first..=last).contains(&line)
    }

    /// The stage once a line of this topic has been heard.
    pub(super) fn after(self, line: Option<Self>, goes_deeper: bool) -> Self {
        let least = if self == Self::Climax && !goes_deeper { Self::Denouement } else { self };
        // A listener who has missed some of the talk catches up at once.
        least.max(line.unwrap_or(self))
    }

    /// As much of a change of depth as this stage allows at once.
    pub(super) fn limit(self, step: f64) -> f64 {
        let (fall, rise) = match self {
            Self::Hidden | Self::Ended => (0.0, 0.0),
            Self::Orientation | Self::Coda => (-5.0, 5.0),
            Self::Complication => (-3.0, 3.0),
            Self::Climax => (0.0, 1.0),
            Self::Denouement => (-3.0, 0.0),
        };
        step.clamp(fall, rise)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}
