//! What a game can read.

use std::sync::Arc;

use super::Conversation;
use crate::conversation::{ActorId, EmotionId, EventId, LineId, Regard, Scene, Stage, Status, TopicId};
use crate::ids::Id;

impl Conversation {
    /// The content.
    pub fn scene(&self) -> &Arc<Scene> {
        &self.scene
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The pace.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// Whether it goes turn by turn.
    pub fn is_turn_by_turn(&self) -> bool {
        self.turn_by_turn
    }

    /// The actor whose lines the game chooses.
    pub fn player(&self) -> Option<ActorId> {
        self.player
    }

    /// Whether it goes on.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The ending, from when its line has been heard.
    pub fn ending(&self) -> Option<EventId> {
        self.scene.endings().find(|event| self.is_raised[event.index()])
    }

    /// The lines that have been heard, in order.
    pub fn said(&self) -> &[LineId] {
        &self.said
    }

    /// The question that is in the air, and who owes the answer.
    pub fn question(&self) -> Option<(LineId, ActorId)> {
        self.question
    }

    /// The level of an emotion, from -100 to 100.
    pub fn emotion(&self, actor: ActorId, emotion: EmotionId) -> f64 {
        self.mind(actor).emotions[emotion.index()]
    }

    /// The furthest stage that a topic has in anyone's attention.
    pub fn stage(&self, topic: TopicId) -> Stage {
        self.furthest[topic.index()]
    }

    /// How each topic stands in an actor's attention, in the order of [`Scene::topics`].
    pub fn attention(&self, actor: ActorId) -> impl Iterator<Item = Regard> {
        let (scene, attention) = (&*self.scene, &self.mind(actor).attention);
        let whole = attention.whole(scene);
        scene.topic_names.ids().map(move |topic| Regard {
            stage: attention.stage(topic),
            focus: attention.focus(topic),
            depth: attention.depth(topic),
            share: attention.share(scene, topic, whole),
            stale: self.is_stale(actor, topic),
        })
    }
}
