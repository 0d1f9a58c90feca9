//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::bundle::sources_for;
use crate::drama::players::{PlayerKind, PlayerModel};
use crate::drama::strategies::{Strategy, StrategyKind};
use crate::{Budget, Manager, Story};

#[derive(Args)]
pub(super) struct StoryOptions {
    /// The story file; bundled ones, such as domains/empath.ron, work from any folder
    #[arg(value_name = "STORY")]
    pub path: PathBuf,
    /// The player model that the manager assumes, in place of the story's own
    #[arg(long, value_name = "MODEL")]
    pub player: Option<PlayerKind>,
    /// Change a feature's weight, as in manipulation=0
    #[arg(long = "weight", value_name = "FEATURE=WEIGHT", value_parser = parse_weight)]
    weights: Vec<(String, f64)>,
}

fn parse_weight(text: &str) -> Result<(String, f64), &'static str> {
    let weight = text.split_once('=').and_then(|(name, weight)| Some((name.to_owned(), weight.parse().ok()?)));
    weight.ok_or("expected a feature and a number, as in manipulation=0.5")
}

impl StoryOptions {
    pub fn load(&self) -> Result<Story> {
        let mut story = Story::load(&self.path, sources_for(&self.path))?;
        self.weights.iter().try_for_each(|(feature, weight)| story.set_weight(feature, *weight))?;
        Ok(story)
    }

    pub fn player(&self, story: &Story) -> Box<dyn PlayerModel> {
        self.player.as_ref().unwrap_or(story.player()).model(story)
    }

    /// The model to solve the story for. One that learns cannot be solved for, so unless the user insists on it,
    /// the default model stands in.
    pub fn solvable_player(&self, story: &Story) -> Box<dyn PlayerModel> {
        let player = self.player(story);
        if self.player.is_some() || !player.learns() {
            return player;
        }
        let stand_in = PlayerKind::default().model(story);
        eprintln!(
            "note: the {} player model learns from the whole history, so the story is solved for {} instead",
            player.name(),
            stand_in.name()
        );
        stand_in
    }

    /// The strategy, with the player model that it assumes.
    pub fn strategy(&self, story: &Story, kind: StrategyKind) -> Result<(Box<dyn PlayerModel>, Box<dyn Strategy>)> {
        let player = if kind == StrategyKind::Optimal { self.solvable_player(story) } else { self.player(story) };
        let strategy = kind.prepare(story, &*player)?;
        Ok((player, strategy))
    }
}

#[derive(Args)]
pub(super) struct ThinkingOptions {
    /// Microseconds for each decision
    #[arg(long, value_name = "N")]
    budget_us: Option<u64>,
    /// Positions examined for each decision; unlike a time, it replays exactly
    #[arg(long, value_name = "N", conflicts_with = "budget_us")]
    budget_work: Option<u64>,
    /// The seed of every lot that is drawn
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

impl ThinkingOptions {
    pub fn budget(&self) -> Option<Budget> {
        self.budget_us.map(Budget::micros).or(self.budget_work.map(Budget::Work))
    }

    pub fn manager(&self, options: &StoryOptions, story: Arc<Story>, kind: StrategyKind) -> Result<Manager> {
        let (player, strategy) = options.strategy(&story, kind)?;
        let mut manager = Manager::with(story, player, strategy)?;
        self.budget().into_iter().for_each(|budget| manager.set_budget(budget));
        manager.restart(self.seed);
        Ok(manager)
    }
}
