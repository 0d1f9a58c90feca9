//! Which lines an actor could say now, and how much they want to.

use std::cmp::Ordering;

use serde::Serialize;

use super::{Conversation, Mind};
use crate::conversation::{ActorId, EmotionId, Line, LineId, Need, Stage, TopicId};
use crate::ids::Id;
use crate::random::mix;

/// A line is on offer while its distance is below this.
pub(in crate::conversation) const REACH: f64 = 10.0;

/// Why a line is on offer. An earlier claim goes before any rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Claim {
    /// It objects to a faux pas.
    Protest,
    /// It was written to follow the line just heard.
    Reply,
    /// It is on the subject of a question that its actor has been asked.
    Answer,
    /// The director has called for it.
    Cue,
    /// It is close to where its topic stands.
    Thought,
}

/// A line that can be said now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Offer {
    /// The line.
    pub line: LineId,
    /// Why it is on offer.
    pub claim: Claim,
    /// The lower, the more its actor wants to say it.
    pub rank: f64,
}

impl Offer {
    #[inline]
    fn preference(&self, other: &Self) -> Ordering {
        self.claim
            .cmp(&other.claim)
            .then_with(|| self.rank.total_cmp(&other.rank))
            .then_with(|| self.line.cmp(&other.line))
    }
}

impl Conversation {
    /// What the player could say now, best first.
    pub fn menu(&self) -> Vec<Offer> {
        let mut menu = Vec::new();
        self.player.into_iter().for_each(|player| self.offers(player, &mut menu));
        menu
    }

    /// Fills `offers` with what `actor` could say now, best first.
    pub fn offers(&self, actor: ActorId, offers: &mut Vec<Offer>) {
        offers.clear();
        self.each_offer(actor, |offer| offers.push(offer));
        offers.sort_unstable_by(Offer::preference);
    }

    pub(super) fn best_offer(&self, actor: ActorId) -> Option<Offer> {
        let mut best: Option<Offer> = None;
        self.each_offer(actor, |offer| {
            if best.as_ref().is_none_or(|best| offer.preference(best).is_lt()) {
                best = Some(offer);
            }
        });
        best
    }

    pub(super) fn is_on_offer(&self, line: LineId) -> bool {
        let mut is_found = false;
        self.each_offer(self.scene.line(line).actor, |offer| is_found |= offer.line == line);
        is_found
    }

    /// Whether `actor` has anything to say to a question that has just been heard.
    pub(super) fn can_answer(&self, actor: ActorId, question: &Line) -> bool {
        let (whole, mut can) = (self.mind(actor).attention.whole(&self.scene), false);
        self.each_reply(actor, &mut |_| can = true);
        subjects(question).for_each(|topic| self.each_in(actor, topic, whole, Claim::Answer, &mut |_| can = true));
        can
    }

    pub(super) fn is_stale(&self, actor: ActorId, topic: TopicId) -> bool {
        self.mind(actor).attention.is_stale(&self.scene, topic) && self.steering.pull[topic.index()] <= 0.0
    }

    /// Whether nothing but its topic's state keeps a line from being said.
    pub(in crate::conversation) fn is_free(&self, id: LineId) -> bool {
        let line = self.scene.line(id);
        let holds = |need: &Need| match *need {
            Need::Event(event, wanted) => self.is_raised[event.index()] == wanted,
            Need::Said(other, wanted) => self.is_said[other.index()] == wanted,
            Need::Emotion(emotion, least, most) => (least..=most).contains(&self.emotion(line.actor, emotion)),
        };
        self.is_unspoken(id)
            && self.mind(line.actor).is_present
            && line.event.is_none_or(|event| !self.steering.denied[event.index()])
            && line.needs.iter().all(holds)
    }

    /// Whether a line is unsaid, and its topic has not left its stage behind.
    pub(in crate::conversation) fn lies_ahead(&self, id: LineId) -> bool {
        let line = self.scene.line(id);
        let stage = self.mind(line.actor).attention.stage(line.topic);
        let is_in_time = stage.admits(line.stage) || stage <= line.stage.unwrap_or(Stage::Coda);
        !self.is_said[id.index()] && (is_in_time || line.is_protest())
    }

    fn each_offer(&self, actor: ActorId, mut visit: impl FnMut(Offer)) {
        if self.ending().is_some() {
            return;
        }
        let (scene, mind) = (&*self.scene, self.mind(actor));
        if let Some(slight) = mind.slight {
            let protests = scene.index.protests[actor.index()].iter();
            let fitting = protests.filter(|&&line| scene.line(line).protests.contains(&slight));
            fitting.filter_map(|&line| self.called_for(line, Claim::Protest)).for_each(&mut visit);
        }
        self.each_reply(actor, &mut visit);
        let cue = self.steering.cue.filter(|&line| scene.line(line).actor == actor);
        cue.and_then(|line| self.called_for(line, Claim::Cue)).into_iter().for_each(&mut visit);

        let whole = mind.attention.whole(scene);
        let asked = self.question.filter(|&(_, owing)| owing == actor).map(|(line, _)| scene.line(line));
        for topic in mind.attention.open_topics().filter(|&topic| !self.is_stale(actor, topic)) {
            let is_asked = asked.is_some_and(|question| subjects(question).any(|subject| subject == topic));
            self.each_in(actor, topic, whole, if is_asked { Claim::Answer } else { Claim::Thought }, &mut visit);
        }
    }

    fn each_reply(&self, actor: ActorId, visit: &mut impl FnMut(Offer)) {
        let (scene, mind) = (&*self.scene, self.mind(actor));
        for &id in mind.prompt.iter().flat_map(|prompt| &scene.index.replies[prompt.index()]) {
            let line = scene.line(id);
            if line.actor == actor && mind.attention.stage(line.topic).admits(line.stage) {
                self.called_for(id, Claim::Reply).into_iter().for_each(&mut *visit);
            }
        }
    }

    #[inline]
    fn each_in(&self, actor: ActorId, topic: TopicId, whole: f64, claim: Claim, visit: &mut impl FnMut(Offer)) {
        let (candidates, mind) = (self.scene.index.candidates(actor, topic), self.mind(actor));
        let attention = &mind.attention;
        if candidates.is_empty() || !mind.is_present {
            return;
        }
        let (stage, depth) = (attention.stage(topic), attention.depth(topic));
        let stretch = 1.5 - if self.is_casting_about { 1.0 } else { attention.share(&self.scene, topic, whole) };
        // Rather than leave a question unanswered, a character reaches as far as it takes.
        let reach = if claim == Claim::Answer && self.player != Some(actor) { f64::INFINITY } else { REACH };
        for candidate in candidates.iter().take_while(|candidate| (candidate.complexity - depth) * stretch < reach) {
            let (line, distance) = (candidate.line, (candidate.complexity - depth).abs() * stretch);
            let is_free = || if candidate.is_plain { self.is_unspoken(line) } else { self.is_free(line) };
            if distance < reach && stage.admits(candidate.stage) && is_free() {
                let rank = self.rank(line, mind, topic, self.scene.index.weights(candidate), distance);
                visit(Offer { line, claim, rank });
            }
        }
    }

    /// A line that is called for has no distance.
    fn called_for(&self, id: LineId, claim: Claim) -> Option<Offer> {
        let line = self.scene.line(id);
        let rank = self.rank(id, self.mind(line.actor), line.topic, &line.weights, 0.0);
        self.is_free(id).then_some(Offer { line: id, claim, rank })
    }

    #[inline(always)]
    fn rank(&self, line: LineId, mind: &Mind, topic: TopicId, weights: &[(EmotionId, f64)], distance: f64) -> f64 {
        let feeling: f64 = weights.iter().map(|&(emotion, weight)| weight * mind.emotions[emotion.index()]).sum();
        let lot = || f64::from(mix(self.seed ^ self.scene.index.keys[line.index()]) as i32) / f64::from(i32::MAX);
        let whim = if self.scene.rules.whim > 0.0 { self.scene.rules.whim * lot() } else { 0.0 };
        2.0 * distance - feeling / 100.0 - self.steering.pull[topic.index()] + whim
    }

    #[inline]
    fn is_unspoken(&self, line: LineId) -> bool {
        !self.is_said.contains(line.index()) && self.utterance.is_none_or(|utterance| utterance.line != line)
    }
}

/// The topics in which a line counts as an answer to `question`.
pub(super) fn subjects(question: &Line) -> impl Iterator<Item = TopicId> {
    std::iter::once(question.topic).chain(question.tangents.iter().copied())
}
