//! Simulated players of each style, under the three conditions of the PaSSAGE study.
//!
//! The stories are balanced as in that study: each one that was chosen for an adaptive player is dealt, by lot, to one
//! player in each fixed condition. So no condition gains from having better stories, only from who gets which.

mod player;
mod run;
mod summary;

use std::sync::Arc;

use player::Player;
use rand::RngExt;
use rand::seq::SliceRandom;
use rayon::prelude::*;
pub use run::Roles;
use run::Run;
pub use summary::{ConditionResult, PassedOver, PlayerResult, PlaytestResult};

use crate::encounters::{Adventure, Casting, ChoiceId, Narrator, Setup, StyleId};
use crate::ids::Id;
use crate::random::stream;

/// The names of the conditions, in the order that results follow.
pub const CONDITIONS: [&str; 3] = ["adaptive", "fixed", "fixed, default casting"];

/// The most players in one experiment, over all styles. Each takes about a kilobyte.
pub const MAX_PLAYERS: usize = 1_000_000;

/// An experiment.
#[derive(Clone, Copy, Debug)]
pub struct Playtest {
    /// Players of each style, who each play once in each condition. It is held within 1 and [`MAX_PLAYERS`] in all.
    pub runs: usize,
    /// The seed of every lot.
    pub seed: u64,
    /// How much players' choices follow their style: an option's odds are e to the power of this times its likeness to
    /// the player. At 0 they choose blindly. It is held within 0 to 100.
    pub sharpness: f64,
}

impl Playtest {
    /// With players who mostly follow their style.
    pub fn new(runs: usize, seed: u64) -> Self {
        Self { runs, seed, sharpness: 4.0 }
    }

    /// The result does not depend on the number of threads. `on_run` is called after each playthrough.
    pub fn run(&self, adventure: &Arc<Adventure>, on_run: impl Fn() + Sync) -> PlaytestResult {
        let styles = adventure.styles().len();
        let runs = self.runs.clamp(1, MAX_PLAYERS / styles);
        let play = |casting, stories: &[Vec<ChoiceId>]| -> Vec<Run> {
            let one = |person: usize| {
                let mut random = stream(self.seed, person as u64);
                let setup = Setup { seed: random.random(), casting, fixed_story: stories.get(person).cloned() };
                let player = Player::new(StyleId::new(person / runs), styles, self.sharpness.clamp(0.0, 100.0), random);
                let run = Run::play(Narrator::new(adventure.clone(), setup), player);
                on_run();
                run
            };
            (0..styles * runs).into_par_iter().map(one).collect()
        };
        let adaptive = play(Casting::Consistent, &[]);
        let mut donors = Vec::from_iter(&adaptive);
        donors.shuffle(&mut stream(self.seed, u64::MAX));
        let stories: Vec<Vec<_>> = donors.iter().map(|run| run.story().collect()).collect();
        let [fixed, control] = [Casting::Consistent, Casting::Default].map(|casting| play(casting, &stories));
        PlaytestResult::of(&Self { runs, ..*self }, adventure, [&adaptive, &fixed, &control], &donors)
    }
}
