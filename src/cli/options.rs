//! Options that several commands share.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;

use super::bundle::sources_for;
use super::output::share_bar;
use crate::content::{Disk, Sources, printable};
use crate::drama::players::{PlayerKind, PlayerModel};
use crate::drama::strategies::{Effort, Policy, PolicySource, Strategy, StrategyKind};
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
    /// How long look-ahead trains, as a multiple of the usual
    #[arg(long, default_value_t = 1.0, value_name = "X", value_parser = within(0.0, 1000.0))]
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
    pub fn load(&self) -> Result<Story> {
        let mut story = Story::load(&self.path, sources_for(&self.path))?;
        self.weights.iter().try_for_each(|(feature, weight)| story.set_weight(feature, *weight))?;
        self.variety.into_iter().for_each(|variety| story.set_variety(variety));
        Ok(story)
    }

    pub fn alters_story(&self) -> bool {
        !self.weights.is_empty() || self.variety.is_some()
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

    /// Beside the story; or for a bundled one, which has no folder, in the present folder.
    pub fn usual_policy_path(&self) -> PathBuf {
        let path = self.path.with_extension("policy");
        path.file_name().filter(|_| !self.path.exists()).map_or(path.clone(), PathBuf::from)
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

    pub fn manager(&self, options: &StoryOptions, story: Arc<Story>, kind: StrategyKind) -> Result<Manager> {
        let player =
            if kind == StrategyKind::Optimal { options.solvable_player(&story) } else { options.player(&story) };
        let strategy = self.strategy(options, &story, &*player, kind)?;
        let mut manager = Manager::with(story, player, strategy)?;
        self.budget().into_iter().for_each(|budget| manager.set_budget(budget));
        manager.restart(self.seed);
        Ok(manager)
    }

    pub fn strategy(
        &self,
        options: &StoryOptions,
        story: &Arc<Story>,
        player: &dyn PlayerModel,
        kind: StrategyKind,
    ) -> Result<Box<dyn Strategy>> {
        let path = self.policy.clone().or_else(|| Some(options.usual_policy_path()).filter(|path| path.exists()));
        if let Some(path) = path.filter(|_| matches!(kind, StrategyKind::Default | StrategyKind::Lookahead)) {
            let from_file = || -> Result<_> {
                let policy = Policy::from_bytes(&Disk.read(&path)?)?;
                Ok(kind.prepare_from(story, player, PolicySource::Ready(&policy))?)
            };
            match from_file().with_context(|| format!("refused {}", path.display())) {
                Err(refusal) if self.policy.is_none() => {
                    eprintln!("warning: {}. Preparing afresh for this run.", printable(&format!("{refusal:#}")))
                }
                outcome => return outcome,
            }
        }
        let effort = Effort { scale: options.effort, ..Effort::default() };
        Ok(kind.prepare_from(story, player, PolicySource::Train(effort, &mut share_bar("preparing")))?)
    }
}
