//! What a game and the plugin say to each other.

use bevy_ecs::prelude::*;
use serde_json::{Value, json};

/// From the game. It is one type, so that the order of what happened in a frame is kept.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Tell {
    /// This plot point has happened.
    Happened(String),
    /// The player has gone to this room.
    Moved(String),
    /// The latest action could not be carried out.
    Failed,
    /// The content has been edited.
    Reload,
    /// Any request of the line protocol, for content of any kind.
    Request(Value),
}

impl Tell {
    pub(crate) fn request(&self) -> Value {
        match self {
            Self::Happened(plot_point) => json!({ "op": "happened", "plot_point": plot_point }),
            Self::Moved(room) => json!({ "op": "moved", "room": room }),
            Self::Failed => json!({ "op": "failed" }),
            Self::Reload => json!({ "op": "reload" }),
            Self::Request(request) => request.clone(),
        }
    }
}

/// The answer to one [`Tell`]. Each gets one, in order.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Reply {
    /// What was told.
    pub to: Tell,
    /// The reply of the line protocol.
    pub fields: Value,
}

impl Reply {
    /// Why it was refused, if it was.
    pub fn refusal(&self) -> Option<&str> {
        self.fields["error"].as_str().filter(|_| self.fields["ok"] == false)
    }
}

/// A drama manager's move, which is now in force.
#[derive(Message, Clone, Debug, PartialEq, Eq)]
pub struct Decided {
    /// What the game should carry out. `None` is a pass.
    pub action: Option<String>,
}
