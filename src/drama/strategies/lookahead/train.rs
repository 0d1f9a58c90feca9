//! Learns the value of a story from batches of episodes.
//!
//! This is one-step temporal-difference learning, with three departures that each proved necessary on long stories:
//! an entry that lasts many turns gets one update for all of them; the error that all episodes share at a turn goes
//! to one table of its own, or it would drown everything else; and each entry's step shrinks with its own errors.

use super::episode::Episode;
use super::layout::Layout;
use crate::drama::Story;
use crate::drama::players::PlayerModel;
use crate::random::stream;

/// Episodes played with the same weights. It is fixed, so that the result is the same at any thread count.
const BATCH: usize = 8;
/// In the first batches only the shared error is learned, and quickly.
const WARM_UP_EPISODES: u64 = 64;
const SHARED_RATES: (f32, f32) = (0.8, 0.05);
const RATE: f32 = 0.04;
/// How much of an entry's past squared errors is kept at each update.
const MEMORY: f32 = 0.998;
/// The chance of exploring in a turn, at first and at last.
const EXPLORATION: (f32, f32) = (0.15, 0.045);

pub(super) struct Trainer {
    pub weights: Vec<f32>,
    pub episodes: u64,
    /// About tenths of a microsecond, but counted and not timed.
    pub work: u64,
    batch: Vec<Episode>,
    /// By entry: this batch's error, and the sum of past squared errors.
    errors: Vec<(f32, f32)>,
    touched: Vec<u32>,
    /// By the number of points to come: this batch's total error, and its count.
    shared: Vec<(f32, f32)>,
}

impl Trainer {
    pub fn new(story: &Story, layout: &Layout, player: &dyn PlayerModel) -> Self {
        Self {
            weights: vec![0.0; layout.entries],
            episodes: 0,
            work: 0,
            batch: (0..BATCH).map(|_| Episode::new(story, layout, player)).collect(),
            errors: vec![(0.0, 1.0); layout.entries],
            touched: Vec::new(),
            shared: vec![(0.0, 0.0); story.points().len() + 1],
        }
    }

    /// Longer stories need more episodes as well as longer ones, up to what a person will wait for.
    pub fn usual_work(story: &Story) -> f64 {
        (2.8e5 * libm::pow(story.points().len() as f64, 1.6)).min(5.6e8)
    }

    /// `done` is the share of the training that has gone by.
    pub fn play_batch(&mut self, story: &Story, layout: &Layout, seed: u64, done: f32) {
        let (weights, first) = (&self.weights, self.episodes);
        // Full for the first half, then falling to nothing.
        let pace = (2.0 - 2.0 * done).min(1.0);
        let exploration = EXPLORATION.1 + (EXPLORATION.0 - EXPLORATION.1) * pace;
        crate::threads::for_each(&mut self.batch, |index, episode| {
            episode.play(story, layout, weights, exploration, &mut stream(seed, first + index as u64));
        });
        self.episodes += BATCH as u64;
        self.work += self.batch.iter().map(|episode| episode.work).sum::<u64>();
        self.learn_shared_error(layout);
        if self.episodes > WARM_UP_EPISODES {
            self.gather_errors();
            self.step(layout, RATE * pace);
        }
    }

    fn learn_shared_error(&mut self, layout: &Layout) {
        self.shared.fill((0.0, 0.0));
        for turn in self.batch.iter().flat_map(|episode| &episode.turns) {
            self.shared[turn.to_come as usize].0 += turn.error;
            self.shared[turn.to_come as usize].1 += 1.0;
        }
        let rate = if self.episodes <= WARM_UP_EPISODES { SHARED_RATES.0 } else { SHARED_RATES.1 };
        let mut to_the_end = 0.0;
        for (weight, (error, count)) in
            self.weights[layout.by_points_to_come as usize..].iter_mut().zip(&mut self.shared)
        {
            *error /= count.max(1.0);
            to_the_end += *error;
            *weight += rate * to_the_end;
        }
    }

    fn gather_errors(&mut self) {
        for episode in &mut self.batch {
            // Each turn's error becomes the sum of the errors from that turn on.
            let mut from_here = 0.0;
            for turn in episode.turns.iter_mut().rev() {
                from_here += turn.error - self.shared[turn.to_come as usize].0;
                turn.error = from_here;
            }
            let from = |turn: u32| episode.turns.get(turn as usize).map_or(0.0, |turn| turn.error);
            for used in &episode.uses {
                let (error, _) = &mut self.errors[used.entry as usize];
                self.touched.extend((*error == 0.0).then_some(used.entry));
                *error += from(used.from) - from(used.until);
            }
        }
    }

    fn step(&mut self, layout: &Layout, rate: f32) {
        for entry in self.touched.drain(..).filter(|&entry| entry < layout.by_points_to_come) {
            let (error, squares) = &mut self.errors[entry as usize];
            if *error != 0.0 {
                // By past errors alone, so that a rare large one keeps its weight; but no step is longer than the rate.
                let scale = squares.max(*error * *error).sqrt();
                *squares = *squares * MEMORY + *error * *error;
                self.weights[entry as usize] += rate * std::mem::take(error) / scale;
            }
        }
    }
}
