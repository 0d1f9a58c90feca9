//! Questions, faux pas and tit for tat.

use super::offers::subjects;
use super::{Conversation, Mind};
use crate::conversation::scene::STRONGEST;
use crate::conversation::{ActorId, EmotionId, FauxPas, Line, LineId, What};
use crate::ids::Id;

/// A grudge of 1 is worth one interruption.
pub(super) const DEEPEST_GRUDGE: f64 = 3.0;
const GRUDGE_FOR_NO_ANSWER: f64 = 0.5;
/// For each line spoken in turn.
const FORGIVEN: f64 = 0.25;

impl Mind {
    pub(super) fn feel(&mut self, changes: &[(EmotionId, f64)], scale: f64) {
        for &(emotion, change) in changes {
            let level = &mut self.emotions[emotion.index()];
            *level = (*level + scale * change).clamp(-STRONGEST, STRONGEST);
        }
    }
}

impl Conversation {
    /// How readily an actor waits for others, from 0 to 1. Respect raises it and Anger lowers it.
    pub fn civility(&self, actor: ActorId) -> f64 {
        let rules = &self.scene.rules;
        (0.5 + (self.emotion(actor, rules.respect) - self.emotion(actor, rules.anger)) / STRONGEST).clamp(0.0, 1.0)
    }

    /// How many interruptions `holder` feels entitled to, from 0 to 3.
    pub fn grudge(&self, holder: ActorId, against: ActorId) -> f64 {
        self.mind(holder).grudges[against.index()]
    }

    /// A question goes to someone with a reply written for it, else to the latest other speaker, else to anyone.
    /// Nobody owes an answer that they do not have.
    pub(super) fn put_question(&mut self, id: LineId) {
        let (scene, line) = (&*self.scene, self.scene.line(id));
        let is_other = |actor: &ActorId| *actor != line.actor;
        let written_for = scene.index.replies[id.index()].iter().map(|&reply| scene.line(reply).actor);
        let latest = self.said.iter().rev().map(|&said| scene.line(said).actor).find(is_other);
        let mut hearers = written_for.chain(latest).chain(scene.actor_names.ids()).filter(is_other);
        self.question = hearers.find(|&actor| self.can_answer(actor, line)).map(|actor| (id, actor));
    }

    /// Settles the question in the air, now that `line` begins.
    pub(super) fn meet_question(&mut self, line: &Line) {
        let Some((id, owing)) = self.question.take_if(|_| !line.is_protest()) else { return };
        let (scene, question) = (&*self.scene, self.scene.line(id));
        if line.actor != owing {
            return;
        }
        if line.answers.contains(&id) || subjects(question).any(|topic| topic == line.topic) {
            self.minds[question.actor.index()].feel(&scene.rules.answered, 1.0);
        } else {
            self.offend(FauxPas::Evaded, owing, question.actor);
        }
    }

    /// Whether `asker` has waited in vain for an answer, which is then given up.
    pub(super) fn give_up_question(&mut self, asker: ActorId) -> bool {
        let is_in_vain = |&mut (line, _): &mut _| self.utterance.is_none() && self.scene.line(line).actor == asker;
        let Some((_, owing)) = self.question.take_if(is_in_vain) else { return false };
        self.offend(FauxPas::Ignored, owing, asker);
        true
    }

    pub(super) fn interrupt(&mut self, by: ActorId, against: ActorId) {
        // The player's grudges are their own affair: a character who has been rude still minds being cut off.
        if self.grudge(by, against) > 0.0 && self.player != Some(by) {
            self.shift_grudge(by, against, -1.0);
            self.tell(What::FauxPas { kind: FauxPas::Interrupted, by, against, provoked: true });
        } else {
            self.offend(FauxPas::Interrupted, by, against);
        }
    }

    pub(super) fn forgive(&mut self, speaker: ActorId) {
        for holder in self.scene.actor_names.ids() {
            if self.mind(holder).is_present {
                self.shift_grudge(holder, speaker, -FORGIVEN);
            }
        }
    }

    fn offend(&mut self, kind: FauxPas, by: ActorId, against: ActorId) {
        let mind = &mut self.minds[against.index()];
        mind.feel(&self.scene.rules.offence[kind as usize], 1.0);
        mind.slight = Some(kind);
        self.shift_grudge(against, by, if kind == FauxPas::Interrupted { 1.0 } else { GRUDGE_FOR_NO_ANSWER });
        self.tell(What::FauxPas { kind, by, against, provoked: false });
    }

    fn shift_grudge(&mut self, holder: ActorId, against: ActorId, change: f64) {
        let grudge = &mut self.minds[holder.index()].grudges[against.index()];
        *grudge = (*grudge + change).clamp(0.0, DEEPEST_GRUDGE);
    }
}
