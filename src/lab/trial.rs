//! Any range of an experiment's playthroughs, one by one, so that the experiment can be dealt among machines.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::SimulatedPlayer;
use crate::drama::players::PlayerModel;
use crate::drama::{Event, Manager, PointId};

/// A manager and the player that it is tried on.
#[derive(Clone)]
pub struct Trial {
    /// The manager.
    pub manager: Manager,
    /// The model that plays.
    pub simulated: Box<dyn PlayerModel>,
}

/// One playthrough. It is the one that [`super::Experiment`] plays under the same seed and run.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// Its score.
    pub score: f64,
    /// Each feature's value, in the order of the story's weights.
    pub features: Vec<f64>,
    /// The actions that the manager took.
    pub moves: usize,
    /// Whether it reached an ending.
    pub ended: bool,
    /// What happened, in order.
    pub plot_points: Vec<PointId>,
}

impl Trial {
    /// Plays the runs in order, on this thread. `None` if `stop` was raised.
    pub fn play(&self, seed: u64, runs: Range<u64>, stop: &AtomicBool) -> Option<Vec<Played>> {
        let mut table = self.table();
        runs.map(|run| play(&mut table, seed, run, stop)).collect()
    }

    /// The same result, on every thread of the present pool.
    pub fn play_in_parallel(&self, seed: u64, runs: Range<u64>, stop: &AtomicBool) -> Option<Vec<Played>> {
        runs.into_par_iter().map_init(|| self.table(), |table, run| play(table, seed, run, stop)).collect()
    }

    fn table(&self) -> (Manager, SimulatedPlayer) {
        (self.manager.clone(), SimulatedPlayer::new(self.simulated.clone()))
    }
}

fn play((manager, player): &mut (Manager, SimulatedPlayer), seed: u64, run: u64, stop: &AtomicBool) -> Option<Played> {
    let is_wanted = || !stop.load(Ordering::Relaxed);
    let score = player.play_while(manager, seed, run, is_wanted);
    let point = |event: &Event| if let Event::Happened(point) = *event { Some(point) } else { None };
    is_wanted().then(|| Played {
        score,
        features: manager.story().evaluation().values(manager.faults()).collect(),
        moves: manager.events().iter().filter(|event| matches!(event, Event::Decided(Some(_)))).count(),
        ended: manager.progress().has_ended(),
        plot_points: manager.events().iter().filter_map(point).collect(),
    })
}
