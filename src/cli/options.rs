//! Options that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::Args;

use super::bundle::sources_for;
use super::output::notices;
use crate::content::{Disk, Sources};
use crate::drama::players::{PlayerKind, PlayerModel};
use crate::drama::strategies::StrategyKind;
use crate::session::{MAX_EFFORT, OpenError, Opener, Options};
use crate::{Budget, Manager, Story};

#[derive(Args, Clone)]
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
    /// The share of the gain to give up for replay variety, from 0 to 1, in place of the story's own
    #[arg(long, value_name = "SHARE", value_parser = within(0.0, 1.0))]
    variety: Option<f64>,
    /// Also score the story by its fit to the player's style, as this adventure marks it
    #[arg(long, value_name = "ADVENTURE")]
    style_fit: Option<PathBuf>,
    /// How long look-ahead trains, as a multiple of the usual
    #[arg(long, default_value_t = 1.0, value_name = "X", value_parser = within(0.0, MAX_EFFORT))]
    pub effort: f64,
}

pub(super) fn within(low: f64, high: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        text.parse()
            .ok()
            .filter(|number| (low..=high).contains(number))
            .ok_or(format!("expected a number from {low} to {high}"))
    }
}

fn parse_weight(text: &str) -> Result<(String, f64), &'static str> {
    let weight = text.split_once('=').and_then(|(name, weight)| Some((name.to_owned(), weight.parse().ok()?)));
    weight.ok_or("expected a feature and a number, as in manipulation=0.5")
}

impl StoryOptions {
    fn options(&self) -> Options {
        let (player, weights) = (self.player.clone(), self.weights.iter().cloned().collect());
        let style_fit = self.style_fit.clone();
        Options { player, weights, style_fit, variety: self.variety, effort: self.effort, ..Options::default() }
    }

    pub fn files(&self, options: &Options) -> Files {
        Files { story: self.clone(), policy: options.policy.clone() }
    }

    pub fn open<T>(&self, options: &Options, open: impl FnOnce(&mut Opener) -> Result<T, OpenError>) -> Result<T> {
        Ok(open(&mut Opener::new(&self.path, &self.files(options), options, &mut notices())?)?)
    }

    pub fn load(&self) -> Result<Story> {
        self.open(&self.options(), |opener| opener.story())
    }

    pub fn player(&self, story: &Story) -> Box<dyn PlayerModel> {
        self.player.as_ref().unwrap_or(story.player()).model(story)
    }

    pub fn solvable_player(&self, story: &Story) -> Result<Box<dyn PlayerModel>> {
        self.open(&self.options(), |opener| Ok(opener.solvable_player(story)))
    }

    /// Beside the story; or for a bundled one, which has no folder, in the present folder.
    pub fn usual_policy_path(&self) -> PathBuf {
        let path = self.path.with_extension("policy");
        path.file_name().filter(|_| !self.path.exists()).map_or(path.clone(), PathBuf::from)
    }
}

/// A policy is always the user's own file, even for a bundled story.
pub(super) struct Files {
    story: StoryOptions,
    policy: Option<PathBuf>,
}

impl Sources for Files {
    fn read(&self, path: &Path) -> std::io::Result<Vec<u8>> {
        match &self.policy {
            Some(named) if path == named => Disk.read(path),
            None if path == self.story.path.with_extension("policy") => Disk.read(&self.story.usual_policy_path()),
            _ if self.story.style_fit.as_deref() == Some(path) => sources_for(path).read(path),
            _ => sources_for(&self.story.path).read(path),
        }
    }
}

#[derive(Args, Clone)]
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
    /// A file written by `prepare` [default: the one beside the story, if there is one]
    #[arg(long, value_name = "FILE")]
    pub policy: Option<PathBuf>,
}

impl ThinkingOptions {
    pub fn budget(&self) -> Option<Budget> {
        self.budget_us.map(Budget::micros).or(self.budget_work.map(Budget::Work))
    }

    pub fn options(&self, story: &StoryOptions, strategy: StrategyKind) -> Options {
        let Self { budget_us, budget_work, seed, policy } = self.clone();
        Options { strategy, budget_us, budget_work, seed, policy, ..story.options() }
    }

    pub fn manager(&self, options: &StoryOptions, story: Arc<Story>, kind: StrategyKind) -> Result<Manager> {
        options.open(&self.options(options, kind), |opener| opener.manager(story))
    }
}
