//! What a game can change, apart from what the player says.

use super::{Conversation, TalkError};
use crate::conversation::scene::{PACES, STRONGEST};
use crate::conversation::{ActorId, EmotionId, TopicId};
use crate::ids::Id;

impl Conversation {
    /// Sets how fast everyone speaks and tires of waiting, from the next line on. The usual pace is 1.
    pub fn set_pace(&mut self, pace: f64) -> Result<(), TalkError> {
        self.pace = Some(pace).filter(|pace| PACES.contains(pace)).ok_or(TalkError::Pace)?;
        self.stir();
        Ok(())
    }

    /// Turn by turn, nobody interrupts the player, and after each line the others wait until the player speaks or passes.
    pub fn set_turn_by_turn(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.turn_by_turn, is_on) != is_on {
            self.pass();
            self.offer_turn();
            self.stir();
        }
    }

    /// Sets whose lines the game chooses. With `None`, every actor speaks unbidden.
    pub fn set_player(&mut self, player: Option<ActorId>) {
        self.player = player;
        self.pass();
        self.stir();
    }

    /// Somebody who is not present hears nothing and says nothing.
    pub fn set_present(&mut self, actor: ActorId, is_present: bool) {
        self.minds[actor.index()].is_present = is_present;
        if !is_present {
            if self.speaker() == Some(actor) && self.ending().is_none() {
                self.cut_off(actor);
            }
            self.question.take_if(|&mut (line, owing)| owing == actor || self.scene.line(line).actor == actor);
            if self.player == Some(actor) {
                self.pass();
            }
        }
        self.stir();
    }

    /// Sets an emotion, from -100 to 100, for something that has happened outside the talk.
    pub fn set_emotion(&mut self, actor: ActorId, emotion: EmotionId, level: f64) -> Result<(), TalkError> {
        let level = Some(level).filter(|level| level.abs() <= STRONGEST).ok_or(TalkError::Emotion)?;
        self.minds[actor.index()].emotions[emotion.index()] = level;
        self.stir();
        Ok(())
    }

    /// Brings a topic to one actor's mind, or to all who are present, as a thing in the room might.
    pub fn draw_attention(&mut self, topic: TopicId, actor: Option<ActorId>) {
        for (index, mind) in self.minds.iter_mut().enumerate() {
            if actor.map_or(mind.is_present, |actor| actor.index() == index) {
                mind.attention.notice(&self.scene, topic);
            }
        }
        self.note_stage(topic);
        self.stir();
    }
}
