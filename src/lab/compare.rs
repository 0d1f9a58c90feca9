//! Strategies side by side on one story, with paired seeds.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::{SimulatedPlayer, Summary, Variety, percentile};
use crate::drama::features::Score;
use crate::drama::players::PlayerModel;
use crate::drama::strategies::{Optimal, StrategyKind, Unmanaged};
use crate::drama::{Event, Manager, ManagerError, Story};
use crate::ids::Id;
use crate::random::mix;

/// The most playthroughs of each strategy.
pub const MAX_RUNS: usize = 10_000_000;
/// Unless told otherwise, each strategy plays about this many turns, within the bounds below.
const USUAL_TURNS: usize = 12_000;
const USUAL_RUNS: (usize, usize) = (30, 1000);
/// The playthroughs of each strategy that are kept whole.
const SAMPLES: usize = 3;
/// The runs are dealt to the threads in about this many batches, each of which reports progress.
const BATCHES: usize = 200;

/// A comparison to be run.
pub struct Experiment {
    /// The story.
    pub story: Arc<Story>,
    /// The model that the managers assume.
    pub assumed: Box<dyn PlayerModel>,
    /// The model that plays.
    pub simulated: Box<dyn PlayerModel>,
    /// Playthroughs of each strategy, from 1 to [`MAX_RUNS`].
    pub runs: usize,
    /// Run `n` of every strategy draws the same lots from it.
    pub seed: u64,
    /// The exact solution for the simulated player, from which gain shares are worked out.
    pub solution: Option<Optimal>,
}

/// What an [`Experiment`] found. With work budgets, it is the same at any thread count.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    /// The story's name.
    pub story: String,
    /// Playthroughs of each strategy.
    pub runs: usize,
    /// The seed.
    pub seed: u64,
    /// The name of the model that the managers assumed.
    pub assumed_player: String,
    /// The name of the model that played.
    pub simulated_player: String,
    /// The exact expected score with no manager, where the story can be solved.
    pub unmanaged: Option<f64>,
    /// The exact best expected score, likewise.
    pub optimal: Option<f64>,
    /// `none` first, then the rest in the order given.
    pub strategies: Vec<StrategyResult>,
}

/// One strategy's playthroughs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StrategyResult {
    /// The name that it was entered under.
    pub name: String,
    /// What it calls itself, which tells what `default` came to.
    pub method: String,
    /// The scores' mean and interval.
    #[serde(flatten)]
    pub summary: Summary,
    /// Its gain over `none`, run by run.
    pub gain: Summary,
    /// The mean rank of its scores among those of `none`, from 0 to 100.
    pub percentile: f64,
    /// Its share of the gain that the optimum makes.
    pub gain_share: Option<f64>,
    /// The mean of each feature.
    #[serde(flatten)]
    pub features: Score,
    /// Actions in a playthrough, on average.
    pub moves: f64,
    /// Playthroughs that stopped with no ending.
    pub unfinished: usize,
    /// How different the playthroughs were.
    #[serde(flatten)]
    pub variety: Variety,
    /// Each run's score.
    #[serde(skip)]
    pub scores: Vec<f64>,
    /// Each run's feature values, one run after another.
    #[serde(skip)]
    pub feature_values: Vec<f64>,
    /// By action: its uses over all runs.
    #[serde(skip)]
    pub action_uses: Vec<u64>,
    /// By plot point: the runs in which it happened.
    #[serde(skip)]
    pub point_sightings: Vec<u64>,
    /// The first few runs, whose scores lead `scores`.
    #[serde(skip)]
    pub samples: Vec<Vec<Event>>,
}

#[derive(Default)]
struct Batch {
    scores: Vec<f64>,
    feature_values: Vec<f64>,
    orders: Vec<u64>,
    action_uses: Vec<u64>,
    point_sightings: Vec<u64>,
    samples: Vec<Vec<Event>>,
    unfinished: usize,
}

impl Experiment {
    /// `runs` playthroughs a strategy, with the story's own player model both assumed and playing.
    pub fn new(story: impl Into<Arc<Story>>, runs: usize) -> Self {
        let story = story.into();
        let player = story.player().model(&story);
        Self { story, assumed: player.clone(), simulated: player, runs, seed: 0, solution: None }
    }

    /// 1,000 playthroughs, and fewer for a long story.
    pub fn usual_runs(story: &Story) -> usize {
        (USUAL_TURNS / story.points().len()).clamp(USUAL_RUNS.0, USUAL_RUNS.1)
    }

    /// Plays `none`, and then each named manager, on every core. `on_progress` is told of each batch of runs done.
    pub fn run(
        &self,
        entrants: Vec<(String, Manager)>,
        on_progress: &(dyn Fn(usize) + Sync),
    ) -> Result<Comparison, ManagerError> {
        if let Some((name, _)) =
            entrants.iter().find(|(_, manager)| manager.story().fingerprint() != self.story.fingerprint())
        {
            return Err(ManagerError::WrongStory(name.clone()));
        }
        let unmanaged = Manager::with(self.story.clone(), self.assumed.clone(), Box::new(Unmanaged))?;
        let mut results: Vec<StrategyResult> = Vec::new();
        for (name, manager) in std::iter::once((StrategyKind::None.to_string(), unmanaged)).chain(entrants) {
            let played = self.play(&manager, on_progress);
            results.push(self.summarise(name, manager.strategy().name(), played, results.first()));
        }
        Ok(Comparison {
            story: self.story.name().to_owned(),
            runs: self.run_count(),
            seed: self.seed,
            assumed_player: self.assumed.name(),
            simulated_player: self.simulated.name(),
            unmanaged: self.solution.as_ref().map(Optimal::unmanaged),
            optimal: self.solution.as_ref().map(Optimal::optimal),
            strategies: results,
        })
    }

    fn run_count(&self) -> usize {
        self.runs.clamp(1, MAX_RUNS)
    }

    fn play(&self, manager: &Manager, on_progress: &(dyn Fn(usize) + Sync)) -> Batch {
        let (runs, size) = (self.run_count(), self.run_count().div_ceil(BATCHES));
        let start = || (manager.clone(), SimulatedPlayer::new(self.simulated.clone()));
        let play_batch = |(manager, player): &mut (Manager, SimulatedPlayer), first: usize| {
            let mut batch = self.empty_batch();
            for run in first..runs.min(first + size) {
                player.play(manager, self.seed, run as u64);
                batch.add(manager, run < SAMPLES);
            }
            on_progress(batch.scores.len());
            batch
        };
        let batches: Vec<Batch> = (0..runs).into_par_iter().step_by(size).map_init(start, play_batch).collect();
        batches.into_iter().fold(self.empty_batch(), Batch::joined)
    }

    fn empty_batch(&self) -> Batch {
        Batch {
            action_uses: vec![0; self.story.actions().len()],
            point_sightings: vec![0; self.story.points().len()],
            ..Batch::default()
        }
    }

    fn summarise(
        &self,
        name: String,
        method: String,
        played: Batch,
        unmanaged: Option<&StrategyResult>,
    ) -> StrategyResult {
        let Batch { scores, feature_values, orders, action_uses, point_sightings, samples, unfinished } = played;
        let (summary, runs) = (Summary::of(&scores), scores.len() as f64);
        let baseline = unmanaged.map_or(&scores, |unmanaged| &unmanaged.scores);
        let gain = Summary::of_gain(&scores, baseline);
        let names = self.story.evaluation().weights().map(|(name, _)| name.to_owned());
        let count = names.len();
        let means = (0..count).map(|feature| feature_values.iter().skip(feature).step_by(count).sum::<f64>() / runs);
        let exact = self.solution.as_ref().filter(|exact| exact.optimal() - exact.unmanaged() > 1e-12);
        let share = |exact: &Optimal| (summary.mean - exact.unmanaged()) / (exact.optimal() - exact.unmanaged());
        StrategyResult {
            name,
            method,
            summary,
            gain,
            percentile: percentile(&scores, baseline),
            gain_share: exact.map(|exact| if unmanaged.is_some() { share(exact) } else { 0.0 }),
            features: Score { score: summary.mean, features: names.zip(means).collect() },
            moves: action_uses.iter().sum::<u64>() as f64 / runs,
            unfinished,
            variety: Variety::of(orders),
            scores,
            feature_values,
            action_uses,
            point_sightings,
            samples,
        }
    }
}

impl Batch {
    fn add(&mut self, manager: &Manager, is_sample: bool) {
        let evaluation = manager.story().evaluation();
        let faults = manager.faults();
        self.unfinished += usize::from(!manager.progress().has_ended());
        self.scores.push(evaluation.total(faults));
        self.feature_values.extend(evaluation.values(faults));
        let mut order = 0;
        for event in manager.events() {
            match *event {
                Event::Decided(Some(action)) => self.action_uses[action.index()] += 1,
                Event::Happened(point) => {
                    self.point_sightings[point.index()] += 1;
                    order = mix(order ^ point.index() as u64);
                }
                _ => {}
            }
        }
        self.orders.push(order);
        self.samples.extend(is_sample.then(|| manager.events().to_vec()));
    }

    fn joined(mut self, next: Self) -> Self {
        self.scores.extend(next.scores);
        self.feature_values.extend(next.feature_values);
        self.orders.extend(next.orders);
        self.samples.extend(next.samples);
        self.unfinished += next.unfinished;
        let counts = self
            .action_uses
            .iter_mut()
            .zip(next.action_uses)
            .chain(self.point_sightings.iter_mut().zip(next.point_sightings));
        counts.for_each(|(total, more)| *total += more);
        self
    }
}
