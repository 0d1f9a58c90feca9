//! Trains a value for a story, checks it against simpler ways of managing, and sets its variety.

use std::sync::Arc;

use super::Lookahead;
use super::layout::Layout;
use super::policy::{Check, Method, Policy};
use super::train::Trainer;
use crate::budget::Budget;
use crate::drama::players::PlayerModel;
use crate::drama::strategies::Optimal;
use crate::drama::{Manager, SimulatedPlayer, Story};
use crate::statistics::Summary;

/// Each check plays about this many turns, in at least so many runs.
const CHECK_TURNS: usize = 20_000;
const FEWEST_CHECK_RUNS: usize = 16;
const CHECK_LANES: usize = 8;
/// The temperature is found by halving this range, on a logarithmic scale.
const TEMPERATURES: (f32, f32) = (0.005, 20.0);
const HALVINGS: usize = 9;

/// How much a [`Preparation`] trains. The same effort always gives the same policy, at any thread count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effort {
    /// A multiple of the usual training, which grows with the story up to about a minute on two cores.
    pub scale: f64,
    /// The seed of the training playthroughs.
    pub seed: u64,
}

impl Default for Effort {
    fn default() -> Self {
        Self { scale: 1.0, seed: 0 }
    }
}

/// A preparation under way. A game can advance it a little at a time while a simpler strategy serves.
pub struct Preparation {
    story: Arc<Story>,
    player: Box<dyn PlayerModel>,
    layout: Arc<Layout>,
    trainer: Trainer,
    effort: Effort,
    work_wanted: f64,
}

impl Preparation {
    /// Begins to prepare `story` for `player`.
    pub fn new(story: Arc<Story>, player: &dyn PlayerModel, effort: Effort) -> Self {
        let layout = Arc::new(Layout::of(&story));
        let trainer = Trainer::new(&story, &layout, player);
        let work_wanted = effort.scale * Trainer::usual_work(&story);
        Self { story, player: dyn_clone::clone_box(player), layout, trainer, effort, work_wanted }
    }

    /// How much of the training is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        (self.trainer.work as f64 / self.work_wanted).min(1.0)
    }

    /// Trains on a few more playthroughs. False once the training is done.
    pub fn advance(&mut self) -> bool {
        let done = self.share_done();
        if done < 1.0 {
            self.trainer.play_batch(&self.story, &self.layout, self.effort.seed, done as f32);
        }
        done < 1.0
    }

    /// Does what training is left, and checks the result by simulation. If the learned value has not beaten the
    /// simpler methods, the best of those is shipped in its place.
    pub fn finish(self) -> Policy {
        self.finish_with(&mut |_| {})
    }

    /// Like [`Self::finish`], telling `on_progress` the share done as it goes.
    pub fn finish_with(mut self, on_progress: &mut dyn FnMut(f64)) -> Policy {
        while self.advance() {
            on_progress(self.share_done());
        }
        let mut policy = Policy {
            story: self.story.name().to_owned(),
            fingerprint: self.story.fingerprint(),
            player: self.player.name(),
            variety: self.story.variety(),
            method: Method::Pass,
            temperature: 0.0,
            episodes: self.trainer.episodes,
            check: Check::default(),
            weights: Policy::in_steps(&self.trainer.weights),
        };
        let methods = [Method::Pass, Method::OneTurn, Method::Learned];
        let scores = methods.map(|method| self.simulate(&Policy { method, ..policy.clone() }));
        // Acting must beat doing nothing beyond doubt; between two that do, the higher mean wins.
        let [unmanaged, one_turn, learned] = scores.each_ref().map(|scores| Summary::of(scores).mean);
        let helps = |index: usize| Summary::of_gain(&scores[index], &scores[0]).ci95[0] > 0.0;
        let (method, shipped) = match (helps(1), helps(2)) {
            (false, false) => (Method::Pass, unmanaged),
            (one_turn_helps, true) if !one_turn_helps || learned >= one_turn => (Method::Learned, learned),
            _ => (Method::OneTurn, one_turn),
        };
        policy.method = method;
        policy.check = Check { runs: scores[0].len() as u32, unmanaged, one_turn, learned, shipped };
        if policy.variety > 0.0 && method != Method::Pass {
            self.add_variety(&mut policy);
        }
        policy
    }

    /// Finds the highest temperature that keeps the stated share of the best gain known.
    fn add_variety(&self, policy: &mut Policy) {
        let Check { unmanaged, shipped, .. } = policy.check;
        let exact = Optimal::solve(&self.story, &*self.player);
        let (least, best) = exact.map_or((unmanaged, shipped), |exact| (exact.unmanaged(), exact.optimal()));
        let wanted = best - policy.variety * (best - least);
        let ((mut cool, mut warm), mut trial) = (TEMPERATURES, policy.clone());
        for _ in 0..HALVINGS {
            trial.temperature = (cool * warm).sqrt();
            let mean = Summary::of(&self.simulate(&trial)).mean;
            if mean >= wanted {
                (cool, policy.temperature, policy.check.shipped) = (trial.temperature, trial.temperature, mean);
            } else {
                warm = trial.temperature;
            }
        }
    }

    fn simulate(&self, policy: &Policy) -> Vec<f64> {
        let strategy = Box::new(Lookahead::assemble(self.layout.clone(), policy));
        let mut manager =
            Manager::with(self.story.clone(), self.player.clone(), strategy).expect("the policy is for this story");
        manager.set_budget(Budget::Work(1));
        let turns = CHECK_TURNS as f64 * self.effort.scale.clamp(0.2, 1.0);
        let runs_each = (turns as usize / self.story.points().len()).max(FEWEST_CHECK_RUNS).div_ceil(CHECK_LANES);
        let mut lanes = vec![Vec::new(); CHECK_LANES];
        crate::threads::for_each(&mut lanes, |lane, scores| {
            let (mut manager, mut player) = (manager.clone(), SimulatedPlayer::new(self.player.clone()));
            // The complement of the seed, so that these are not the training playthroughs.
            let runs = (lane * runs_each..(lane + 1) * runs_each)
                .map(|run| player.play(&mut manager, !self.effort.seed, run as u64));
            scores.extend(runs);
        });
        lanes.concat()
    }
}
