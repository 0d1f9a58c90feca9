//! Who speaks when.

use super::{Claim, Conversation, Millis, Offer};
use crate::conversation::{ActorId, Status, Turn, What};
use crate::ids::Id;

const LEAST_WAIT_SECONDS: f64 = 1.0;
/// How long the most civil actor lets another run on.
const PATIENCE_SECONDS: f64 = 40.0;
/// An asker leaves this many pauses for the answer.
const PAUSES_FOR_AN_ANSWER: f64 = 3.0;
/// When only the player has something fresh to say, old topics come back after this many pauses.
const PAUSES_IN_A_LULL: f64 = 4.0;
/// Actors take in a change one after another, this far apart, which spreads their thinking over frames.
const REACTION_STEP: Millis = 20;
const REACTION_STEPS: u64 = 16;

fn reaction(actor: ActorId) -> Millis {
    REACTION_STEP * (1 + actor.index() as u64 % REACTION_STEPS)
}

impl Conversation {
    /// Whether nothing more will happen until the player speaks or passes.
    pub fn awaits_player(&self) -> bool {
        self.status == Status::Running && self.time_to_next().is_none()
    }

    /// Turn by turn, lets the others go on. At any other time it does nothing.
    pub fn pass(&mut self) {
        if std::mem::take(&mut self.is_players_turn) {
            self.since = self.now();
            self.stir_afresh();
        }
    }

    /// Like [`Self::stir`], when every wait begins again.
    pub(super) fn stir_afresh(&mut self) {
        self.minds.iter_mut().for_each(|mind| mind.wakes_at = None);
        self.stir();
    }

    /// Something has changed, so everyone will think again.
    pub(in crate::conversation) fn stir(&mut self) {
        if self.status == Status::Ended {
            return;
        }
        let now = self.now();
        for (index, mind) in self.minds.iter_mut().enumerate() {
            let soon = now + reaction(ActorId::new(index));
            // An earlier time stands, or a game that changed something every frame would keep everyone silent.
            let is_free = mind.is_present && self.player.is_none_or(|player| player.index() != index);
            mind.wakes_at = is_free.then(|| mind.wakes_at.map_or(soon, |at| at.min(soon)));
        }
        self.lull_at = self.utterance.is_none().then_some(now + REACTION_STEP * (1 + REACTION_STEPS));
        self.status = Status::Running;
    }

    /// Turn by turn, holds everyone back if the floor is now the player's.
    pub(super) fn offer_turn(&mut self) {
        let Some(player) = self.player.filter(|_| self.turn_by_turn && self.utterance.is_none()) else { return };
        let is_due = self.finished.map(|line| self.scene.line(line)).is_none_or(|line| {
            let keeps = line.turn == Some(Turn::Keep);
            if line.actor == player { keeps } else { !keeps }
        });
        let is_owed = self.question.is_some_and(|(_, owing)| owing != player);
        if is_due && !is_owed && self.best_offer(player).is_some() {
            self.is_players_turn = true;
            self.tell(What::PlayersTurn);
        }
    }

    pub(super) fn wake(&mut self, actor: ActorId) {
        self.minds[actor.index()].wakes_at = None;
        let Some(patience) = self.patience(actor) else { return };
        // Those who are ready to break in at the same moment still think one after another.
        let delay = if self.utterance.is_some() { reaction(actor) } else { 0 };
        let soonest = self.since + self.paced(patience + LEAST_WAIT_SECONDS) + delay;
        if self.utterance.is_some() && soonest > self.now() {
            self.minds[actor.index()].wakes_at = Some(soonest);
            return;
        }
        let Some(offer) = self.best_offer(actor) else { return };
        let due = self.since + self.paced(patience + self.wait(actor, offer)) + delay;
        if due > self.now() {
            self.minds[actor.index()].wakes_at = Some(due);
        } else if self.give_up_question(actor) {
            // The silence may have changed what they want to say.
            self.begin(self.best_offer(actor).unwrap_or(offer).line);
        } else {
            self.begin(offer.line);
        }
    }

    /// The seconds for which `actor` lets the speaker run on, or `None` if that is to the end of the line.
    fn patience(&self, actor: ActorId) -> Option<f64> {
        let (Some(utterance), Some(speaker)) = (self.utterance, self.speaker()) else { return Some(0.0) };
        // Were a line that broke in not safe until it is heard, two angry actors could cut each other off for ever.
        if speaker == actor || self.turn_by_turn || (utterance.broke_in && !utterance.is_heard()) {
            return None;
        }
        let seconds = PATIENCE_SECONDS * self.civility(actor) * (1.0 - self.grudge(actor, speaker)).max(0.0);
        (self.since + self.paced(seconds) < utterance.ends()).then_some(seconds)
    }

    /// In seconds at the usual pace.
    fn wait(&self, actor: ActorId, offer: Offer) -> f64 {
        let rules = &self.scene.rules;
        let urge = rules.wait * offer.rank / 10.0 * (0.5 + self.civility(actor));
        if self.utterance.is_some() {
            return (2.0 * urge).max(LEAST_WAIT_SECONDS);
        }
        let latest = self.finished.map(|line| self.scene.line(line));
        let is_own = latest.is_some_and(|line| line.actor == actor);
        let turn = latest.and_then(|line| line.turn);
        let factor = match (turn, is_own) {
            (Some(Turn::Give), true) | (Some(Turn::Keep), false) => 2.0,
            (Some(Turn::Give), false) | (Some(Turn::Keep | Turn::Want), true) => 0.5,
            (Some(Turn::Want), false) | (None, _) => 1.0,
        };
        let least = match self.question {
            Some((_, owing)) if owing == actor && offer.claim <= Claim::Answer => return LEAST_WAIT_SECONDS,
            Some(_) => LEAST_WAIT_SECONDS + PAUSES_FOR_AN_ANSWER * rules.pause,
            None if factor > 1.0 || (is_own && factor == 1.0) => rules.pause,
            None => 0.0,
        };
        (urge * factor).max(least).max(LEAST_WAIT_SECONDS)
    }

    /// Everyone has had time to think. If nobody means to speak, stale topics come back; failing that, everyone casts
    /// about; and failing that, the talk has run out.
    pub(super) fn lull(&mut self) {
        self.lull_at = None;
        if self.minds.iter().any(|mind| mind.wakes_at.is_some()) {
            return;
        }
        let player_can_speak = self.player.is_some_and(|player| self.best_offer(player).is_some());
        let too_long = self.since + self.paced(PAUSES_IN_A_LULL * self.scene.rules.pause);
        if player_can_speak && self.now() < too_long {
            self.lull_at = Some(too_long);
            return;
        }
        let present = self.minds.iter_mut().filter(|mind| mind.is_present);
        if present.fold(false, |any, mind| mind.attention.reach_back(&self.scene) | any)
            || !std::mem::replace(&mut self.is_casting_about, true)
        {
            self.stir();
        } else if !player_can_speak {
            self.status = Status::TalkedOut;
            self.tell(What::TalkedOut);
        }
    }
}
