//! Trades score for replay variety.
//!
//! Targeted trajectory distributions mix moves so that stories come out in wanted proportions. Here the wanted
//! proportions are not written by hand: each turn's mix has the least expected loss, less a reward for how hard the
//! next plot point is to foresee. Variety is then bought where it is cheapest.

use super::tree::Tree;
use crate::drama::{Move, Story};
use crate::ids::Id;
use crate::random::{Random, draw};

/// Rounds of the Blahut-Arimoto iteration.
const ROUNDS: usize = 12;

pub(super) struct Mixer {
    mix: Vec<(Move, f64)>,
    /// By point: its chance under the mix.
    chances: Vec<f32>,
}

impl Mixer {
    pub fn new(story: &Story) -> Self {
        Self { mix: Vec::with_capacity(story.actions().len() + 1), chances: vec![0.0; story.points().len()] }
    }

    pub fn choose(&mut self, tree: &Tree, temperature: f32, random: &mut Random) -> Move {
        let candidates = tree.root();
        let least = candidates.iter().map(|candidate| candidate.loss).fold(f32::INFINITY, f32::min);
        self.mix.clear();
        self.mix.extend(candidates.iter().map(|candidate| (candidate.choice, 1.0 / candidates.len() as f64)));
        for _ in 0..ROUNDS {
            self.chances.fill(1e-9);
            for (candidate, &(_, share)) in candidates.iter().zip(&self.mix) {
                tree.outcomes(candidate)
                    .iter()
                    .for_each(|outcome| self.chances[outcome.point.index()] += share as f32 * outcome.chance);
            }
            for (candidate, (_, share)) in candidates.iter().zip(&mut self.mix) {
                let surprise: f32 = tree
                    .outcomes(candidate)
                    .iter()
                    .map(|outcome| -outcome.chance * libm::logf(self.chances[outcome.point.index()]))
                    .sum();
                *share *= libm::exp(f64::from(surprise - (candidate.loss - least) / temperature));
            }
            let total: f64 = self.mix.iter().map(|(_, share)| share).sum();
            self.mix.iter_mut().for_each(|(_, share)| *share /= total);
        }
        draw(&self.mix, random).unwrap_or(Move::Pass)
    }
}
