//! A scene's content: checked once, immutable, and shared by every conversation.

mod index;
mod line;
mod roster;
mod rules;

use std::sync::Arc;

pub(super) use index::Index;
pub use line::{Line, Need, Turn};
pub use roster::Roster;
pub(super) use roster::fold;
pub use rules::PACES;
pub(super) use rules::{Rules, STRONGEST, Stirring};

use crate::drama::Story;
use crate::ids::{Id, dense_id};

dense_id!(
    /// A line of a [`Scene`].
    LineId
);
dense_id!(
    /// A topic of a [`Scene`].
    TopicId
);
dense_id!(
    /// Somebody who has lines in a [`Scene`].
    ActorId
);
dense_id!(
    /// An emotion or conviction.
    EmotionId
);
dense_id!(
    /// A name in a sheet's Event column.
    EventId
);

/// Something to talk about.
#[derive(Clone, Debug, Default)]
pub struct Topic {
    /// The wider topic that it belongs to.
    pub parent: Option<TopicId>,
}

/// How somebody comes into the scene.
#[derive(Clone, Debug, Default)]
pub struct Actor {
    /// The emotions that do not start at 0.
    pub emotions: Vec<(EmotionId, f64)>,
    /// The topics that are on their mind alone.
    pub opening: Vec<TopicId>,
}

/// Lines, topics and actors, with the settings that they are played by.
#[derive(Debug)]
pub struct Scene {
    pub(super) name: String,
    pub(super) introduction: Option<String>,
    pub(super) line_names: Roster<LineId>,
    pub(super) lines: Vec<Line>,
    pub(super) topic_names: Roster<TopicId>,
    pub(super) topics: Vec<Topic>,
    pub(super) actor_names: Roster<ActorId>,
    pub(super) actors: Vec<Actor>,
    pub(super) emotion_names: Roster<EmotionId>,
    pub(super) event_names: Roster<EventId>,
    pub(super) player: Option<ActorId>,
    pub(super) opening: Vec<TopicId>,
    pub(super) endings: Vec<(EventId, Option<String>)>,
    pub(super) rules: Rules,
    /// With the event of each plot point.
    pub(super) drama: Option<(Arc<Story>, Vec<EventId>)>,
    pub(super) index: Index,
}

impl Scene {
    /// The title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the player should know before it begins.
    pub fn introduction(&self) -> Option<&str> {
        self.introduction.as_deref()
    }

    /// The lines' stable names, for translation and voice, and their ids.
    pub fn lines(&self) -> &Roster<LineId> {
        &self.line_names
    }

    /// One line.
    #[inline]
    pub fn line(&self, id: LineId) -> &Line {
        &self.lines[id.index()]
    }

    /// The topics' names and ids.
    pub fn topics(&self) -> &Roster<TopicId> {
        &self.topic_names
    }

    /// One topic.
    #[inline]
    pub fn topic(&self, id: TopicId) -> &Topic {
        &self.topics[id.index()]
    }

    /// The actors' names and ids.
    pub fn actors(&self) -> &Roster<ActorId> {
        &self.actor_names
    }

    /// One actor.
    pub fn actor(&self, id: ActorId) -> &Actor {
        &self.actors[id.index()]
    }

    /// The emotions' names and ids. Anger and Respect are always among them.
    pub fn emotions(&self) -> &Roster<EmotionId> {
        &self.emotion_names
    }

    /// The events' names and ids.
    pub fn events(&self) -> &Roster<EventId> {
        &self.event_names
    }

    /// The actor whose lines the game chooses.
    pub fn player(&self) -> Option<ActorId> {
        self.player
    }

    /// The events that end the scene.
    pub fn endings(&self) -> impl ExactSizeIterator<Item = EventId> {
        self.endings.iter().map(|&(event, _)| event)
    }

    /// What the settings say of an ending.
    pub fn epilogue(&self, ending: EventId) -> Option<&str> {
        self.endings.iter().find(|(event, _)| *event == ending)?.1.as_deref()
    }

    /// The story that a drama manager directs it by.
    pub fn story(&self) -> Option<&Arc<Story>> {
        self.drama.as_ref().map(|(story, _)| story)
    }
}
