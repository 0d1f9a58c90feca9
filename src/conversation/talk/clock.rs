//! The passing of time.

use std::time::Duration;
use std::vec::Drain;

use super::{Conversation, Millis};
use crate::conversation::{ActorId, Happening, Status};

const NANOS_A_MILLI: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Moment {
    Beat,
    Wake(ActorId),
    Lull,
}

impl Conversation {
    /// Lets `time` pass, and gives all that has happened since the last tick. However the time is cut into ticks,
    /// the same things happen at the same moments.
    pub fn tick(&mut self, time: Duration) -> Drain<'_, Happening> {
        self.run(time, |_| {});
        self.happenings.drain(..)
    }

    /// The time since the start. It stops at the ending.
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.nanos)
    }

    /// How long nothing will change unless the game does something; `None` if that is for ever.
    pub fn time_to_next(&self) -> Option<Duration> {
        self.next_moment().map(|(at, _)| Duration::from_millis(at).saturating_sub(self.elapsed()))
    }

    pub(in crate::conversation) fn run(&mut self, time: Duration, mut after_each: impl FnMut(&mut Self)) {
        let until = self.nanos.saturating_add(time.as_nanos().try_into().unwrap_or(u64::MAX));
        while let Some((at, moment)) = self.next_moment().filter(|&(at, _)| at <= until / NANOS_A_MILLI) {
            self.nanos = self.nanos.max(at * NANOS_A_MILLI);
            match moment {
                Moment::Beat => self.beat(),
                Moment::Wake(actor) => self.wake(actor),
                Moment::Lull => self.lull(),
            }
            after_each(self);
        }
        if self.status != Status::Ended {
            self.nanos = until;
        }
    }

    fn next_moment(&self) -> Option<(Millis, Moment)> {
        if self.is_players_turn || self.status == Status::Ended {
            return None;
        }
        let minds = self.scene.actor_names.ids().zip(&self.minds);
        let wakes = minds.filter_map(|(actor, mind)| Some((mind.wakes_at?, Moment::Wake(actor))));
        let beat = self.utterance.map(|utterance| (utterance.next_beat(), Moment::Beat));
        wakes.chain(beat).chain(self.lull_at.map(|at| (at, Moment::Lull))).min()
    }

    #[inline]
    pub(super) fn now(&self) -> Millis {
        self.nanos / NANOS_A_MILLI
    }

    /// What `seconds` at the usual pace come to at this one.
    pub(super) fn paced(&self, seconds: f64) -> Millis {
        (1000.0 * seconds / self.pace).round() as Millis
    }
}
