//! A line, from its first word to its last.

use std::time::Duration;

use super::{Conversation, Millis, TalkError};
use crate::conversation::{ActorId, LineId, Status, What};
use crate::ids::Id;

/// A line takes effect at these tenths of its length, with these parts of its whole effect.
pub(super) const BEATS: [(u64, f64); 3] = [(1, 0.2), (5, 0.3), (10, 0.5)];
/// With this many beats gone, a line counts as said.
const BEATS_TO_BE_HEARD: usize = 2;
const SHORTEST_SECONDS: f64 = 0.5;
/// Two who start this close together have only collided, and one who starts this close to a line's end has only
/// been quick.
const GRACE_SECONDS: f64 = 0.5;

/// The line that is being spoken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speech {
    /// The line.
    pub line: LineId,
    /// How long it takes in all.
    pub length: Duration,
    /// The share of it that is out, from 0 to 1.
    pub spoken: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Utterance {
    pub line: LineId,
    pub began: Millis,
    pub length: Millis,
    pub beats_gone: usize,
    /// Whether it began by cutting another off.
    pub broke_in: bool,
}

impl Utterance {
    pub fn next_beat(self) -> Millis {
        self.began + self.length * BEATS[self.beats_gone].0 / 10
    }

    pub fn ends(self) -> Millis {
        self.began + self.length
    }

    pub fn is_heard(self) -> bool {
        self.beats_gone >= BEATS_TO_BE_HEARD
    }

    fn spoken(self, now: Millis) -> f64 {
        (now.saturating_sub(self.began) as f64 / self.length as f64).min(1.0)
    }
}

impl Conversation {
    /// The line that is being spoken.
    pub fn speech(&self) -> Option<Speech> {
        self.utterance.map(|utterance| Speech {
            line: utterance.line,
            length: Duration::from_millis(utterance.length),
            spoken: utterance.spoken(self.now()),
        })
    }

    /// Who is speaking.
    pub fn speaker(&self) -> Option<ActorId> {
        self.utterance.map(|utterance| self.scene.line(utterance.line).actor)
    }

    /// Has a line's actor begin it now, over whoever is speaking. It must be on offer.
    pub fn say(&mut self, line: LineId) -> Result<(), TalkError> {
        let actor = self.scene.line(line).actor;
        if self.ending().is_some() {
            return Err(TalkError::Over);
        } else if self.speaker() == Some(actor) {
            return Err(TalkError::Speaking(self.scene.actor_names.name(actor).to_owned()));
        } else if !self.is_on_offer(line) {
            return Err(TalkError::NotOnOffer(self.scene.line_names.name(line).to_owned()));
        }
        self.begin(line);
        Ok(())
    }

    /// Has the player break off. A line that is less than half out can be said again.
    pub fn stop(&mut self) -> Result<(), TalkError> {
        let player = self.speaker().filter(|&speaker| self.player == Some(speaker)).ok_or(TalkError::NotSpeaking)?;
        if self.ending().is_some() {
            return Err(TalkError::Over);
        }
        self.cut_off(player);
        self.offer_turn();
        self.stir();
        Ok(())
    }

    pub(super) fn begin(&mut self, id: LineId) {
        let (scene, now, grace) = (self.scene.clone(), self.now(), self.paced(GRACE_SECONDS));
        let (line, mut broke_in) = (scene.line(id), false);
        match self.utterance {
            Some(other) if other.is_heard() && now + grace >= other.ends() => self.take_effect(),
            Some(other) => {
                broke_in = true;
                self.cut_off(line.actor);
                if now > other.began + grace {
                    self.interrupt(line.actor, scene.line(other.line).actor);
                }
            }
            None => {}
        }
        self.meet_question(line);
        let seconds =
            line.seconds.unwrap_or_else(|| line.text.chars().count() as f64 / scene.rules.characters_a_second);
        let length = self.paced(seconds.max(SHORTEST_SECONDS));
        self.utterance = Some(Utterance { line: id, began: now, length, beats_gone: 0, broke_in });
        (self.since, self.finished, self.is_players_turn) = (now, None, false);
        self.minds[line.actor.index()].slight = None;
        self.tell(What::Began(id, Duration::from_millis(length)));
        self.stir_afresh();
    }

    pub(super) fn cut_off(&mut self, by: ActorId) {
        let Some(utterance) = self.utterance.take() else { return };
        self.since = self.now();
        self.tell(What::CutOff { line: utterance.line, by, spoken: utterance.spoken(self.since) });
    }

    pub(super) fn beat(&mut self) {
        self.take_effect();
        self.offer_turn();
        self.stir();
    }

    /// Carries out the next beat of the line in hand.
    fn take_effect(&mut self) {
        let Some(utterance) = &mut self.utterance else { return };
        let (scene, id, part) = (self.scene.clone(), utterance.line, BEATS[utterance.beats_gone].1);
        utterance.beats_gone += 1;
        let (line, beats_gone) = (scene.line(id), utterance.beats_gone);
        if beats_gone == BEATS_TO_BE_HEARD {
            self.hear(id);
        }
        for (index, mind) in self.minds.iter_mut().enumerate().filter(|(_, mind)| mind.is_present) {
            if !line.is_protest() {
                mind.attention.follow(&scene, line, part);
            }
            if index != line.actor.index() {
                mind.feel(&line.weights, scene.rules.sway * part);
            }
        }
        self.note_stage(line.topic);
        match beats_gone {
            BEATS_TO_BE_HEARD if line.is_question() => self.put_question(id),
            gone if gone == BEATS.len() => self.finish(),
            _ => {}
        }
    }

    fn hear(&mut self, id: LineId) {
        let scene = self.scene.clone();
        let line = scene.line(id);
        self.is_said.insert(id.index());
        self.said.push(id);
        self.is_casting_about &= line.is_protest();
        self.tell(What::Heard(id));
        for index in 0..self.minds.len() {
            let mind = &mut self.minds[index];
            if mind.is_present && line.is_protest() {
                line.tangents.iter().for_each(|&topic| mind.attention.mention(topic));
            } else if mind.is_present {
                mind.prompt = Some(id);
                let ended = mind.attention.hear(line);
                ended.into_iter().for_each(|topic| self.note_stage(topic));
            }
        }
        self.note_stage(line.topic);
        line.tangents.iter().for_each(|&topic| self.note_stage(topic));
        if let Some(event) = line.event {
            self.is_raised.insert(event.index());
            self.tell(What::Event(event));
        }
    }

    fn finish(&mut self) {
        let Some(utterance) = self.utterance.take() else { return };
        (self.since, self.finished) = (self.now(), Some(utterance.line));
        self.tell(What::Finished(utterance.line));
        if !utterance.broke_in {
            self.forgive(self.scene.line(utterance.line).actor);
        }
        if let Some(ending) = self.ending() {
            self.status = Status::Ended;
            self.tell(What::Ended(ending));
        }
    }
}
