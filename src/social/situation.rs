//! The state of a social world, and how moves and time change it.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{INITIATOR, MoveId, Resolution, TriggerId, World};
use crate::ids::Id;
use crate::rules::{Cast, Changed, Facts, Kinds};

/// One of the things that follow from a move, in the order in which they happen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Happening {
    /// A trigger fired. The changes after it are its own.
    Triggered(TriggerId, Cast),
    /// A fact was written.
    Changed(Changed),
}

/// All that decides what happens next. Its size does not grow with play, so look ahead on copies of it.
#[derive(Debug)]
pub struct Situation {
    pub(super) world: Arc<World>,
    /// What is so. A game may change it freely.
    pub facts: Facts,
    /// Each character's latest moves, oldest first.
    pub(super) recent: Vec<SmallVec<[MoveId; 4]>>,
    /// For each effect, the count of moves from which it is fresh again.
    pub(super) rests_until: Vec<u64>,
    pub(super) moves_made: u64,
    pub(super) seed: u64,
}

impl Clone for Situation {
    fn clone(&self) -> Self {
        let (recent, rests_until) = (self.recent.clone(), self.rests_until.clone());
        Self { world: self.world.clone(), facts: self.facts.clone(), recent, rests_until, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.world, &source.world) {
            self.world = source.world.clone();
        }
        self.facts.clone_from(&source.facts);
        self.recent.clone_from(&source.recent);
        self.rests_until.clone_from(&source.rests_until);
        (self.moves_made, self.seed) = (source.moves_made, source.seed);
    }
}

impl Situation {
    /// Before the first move. The seed breaks ties.
    pub fn start(world: Arc<World>, seed: u64) -> Self {
        let recent = vec![SmallVec::new(); world.vocabulary().objects_of(Kinds::CHARACTER).count()];
        Self {
            facts: world.start.clone(),
            recent,
            rests_until: vec![0; world.effects.len()],
            moves_made: 0,
            seed,
            world,
        }
    }

    /// The content.
    #[inline]
    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// How many moves have been made, by anyone.
    pub fn moves_made(&self) -> u64 {
        self.moves_made
    }

    /// What breaks its ties.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Changes how ties will be broken, as a look-ahead must that should not know.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// A number that is the same until the next move, for breaking a tie over `subject`.
    #[inline]
    pub fn lot(&self, subject: u64) -> u64 {
        crate::random::mix(crate::random::mix(self.seed ^ self.moves_made.rotate_left(32)) ^ subject)
    }

    /// Like [`Self::lot`], for one casting of something with this number.
    pub fn lot_for(&self, number: usize, cast: &Cast) -> u64 {
        self.lot(
            cast.members().fold(number as u64, |subject, (_, object)| {
                subject.wrapping_mul(4099).wrapping_add(object.index() as u64)
            }),
        )
    }

    /// Carries out a move: a turn passes, its effect's changes are made, and the triggers run.
    pub fn enact(&mut self, resolution: &Resolution, told: &mut impl FnMut(Happening)) {
        let (effect, settings) = (self.world.effect(resolution.effect), &self.world.settings);
        if let Some(recent) =
            resolution.cast.get(INITIATOR).and_then(|initiator| self.recent.get_mut(initiator.index()))
        {
            recent.push(effect.of);
            recent.drain(..recent.len().saturating_sub(settings.cooldown));
        }
        self.moves_made += 1;
        self.rests_until[resolution.effect.index()] = self.moves_made + settings.effect_cooldown;
        if !settings.manual_turns {
            // First, so that a status that lasts three turns is there for the next three moves.
            self.facts.advance(1);
        }
        self.facts.apply(&effect.changes, &resolution.cast, &mut |changed| told(Happening::Changed(changed)));
        if !settings.manual_turns {
            self.run_triggers(told);
        }
    }

    /// One pass over the triggers, in file order. Each firing sees the changes of those before it.
    pub fn run_triggers(&mut self, told: &mut impl FnMut(Happening)) {
        for (id, trigger) in self.world.triggers.iter().enumerate() {
            trigger.when.each_cast_in_turn(&mut self.facts, &Cast::default(), &mut |facts, cast| {
                // One that has nothing to say and changes nothing may fire for every cast, every turn.
                let mut firing = Some(Happening::Triggered(TriggerId::new(id), *cast));
                firing.take_if(|_| trigger.summary.is_some()).into_iter().for_each(&mut *told);
                facts.apply(&trigger.changes, cast, &mut |changed| {
                    if trigger.summary.is_some() || changed.from != changed.to {
                        firing.take().into_iter().chain([Happening::Changed(changed)]).for_each(&mut *told);
                    }
                });
            });
        }
    }
}
