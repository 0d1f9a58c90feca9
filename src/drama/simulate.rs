//! Playthroughs with a player model in the player's place.

use crate::drama::players::{Odds, PlayerModel, Sighting, predict};
use crate::drama::{Manager, PointId};
use crate::random::{Random, draw, stream};

/// Draws plot points from a player model, which need not be the one that the manager assumes.
#[derive(Clone)]
pub struct SimulatedPlayer {
    model: Box<dyn PlayerModel>,
    odds: Odds,
    random: Random,
}

impl SimulatedPlayer {
    /// A player who behaves as `model` says.
    pub fn new(model: Box<dyn PlayerModel>) -> Self {
        Self { model, odds: Odds::new(), random: stream(0, 0) }
    }

    /// Starts a playthrough. The same `seed` and `run` draw the same lots, whatever the manager does.
    pub fn begin(&mut self, manager: &mut Manager, seed: u64, run: u64) {
        self.model.forget();
        self.random = stream(seed, run);
        manager.restart(rand::RngExt::random(&mut self.random));
    }

    /// Finds the next plot point and reports it. `None` once nothing more can happen.
    #[inline]
    pub fn step(&mut self, manager: &mut Manager) -> Option<PointId> {
        let (story, progress) = (manager.story(), manager.progress());
        predict(&mut *self.model, story, progress, &mut self.odds);
        let point = draw(&self.odds, &mut self.random)?;
        self.model.observe(story, progress, Sighting::Reached(point));
        manager.report(point);
        Some(point)
    }

    /// Plays one whole playthrough, leaves it in `manager`, and gives its score.
    pub fn play(&mut self, manager: &mut Manager, seed: u64, run: u64) -> f64 {
        self.play_while(manager, seed, run, || true)
    }

    /// Like [`Self::play`], but leaves the playthrough unfinished once `is_wanted` says no.
    #[inline]
    pub fn play_while(&mut self, manager: &mut Manager, seed: u64, run: u64, is_wanted: impl Fn() -> bool) -> f64 {
        self.begin(manager, seed, run);
        let is_managed = manager.strategy().ever_acts();
        while !manager.progress().has_ended() && is_wanted() {
            if is_managed {
                manager.decide();
            }
            if self.step(manager).is_none() {
                manager.abandon();
                break;
            }
        }
        manager.story().evaluation().total(manager.faults())
    }
}
