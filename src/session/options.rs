//! How content is to be served.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::OpenError;
use crate::budget::{Budget, Clock, SYSTEM_CLOCK};
use crate::drama::players::PlayerKind;
use crate::drama::strategies::StrategyKind;

/// The most training that can be asked for, as a multiple of the usual.
pub const MAX_EFFORT: f64 = 1000.0;

/// The options of `storyhelm serve`, under the same names. Any may be left out.
#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object of options")]
pub struct Options {
    /// The drama manager's strategy.
    #[serde(deserialize_with = "strategy_by_name")]
    pub strategy: StrategyKind,
    /// The player model that the manager assumes, in place of the story's own.
    #[serde(deserialize_with = "player_by_name")]
    pub player: Option<PlayerKind>,
    /// Features' weights, in place of the story's own.
    pub weights: BTreeMap<String, f64>,
    /// The share of the gain to give up for replay variety, in place of the story's own.
    pub variety: Option<f64>,
    /// An adventure whose marks score the story by its fit to the player's style too.
    pub style_fit: Option<PathBuf>,
    /// How long look-ahead trains, as a multiple of the usual.
    pub effort: f64,
    /// A file from `storyhelm prepare`, if not the one beside the story.
    pub policy: Option<PathBuf>,
    /// Trains on another thread, and makes no moves until that is done. Play then does not replay.
    pub prepare_in_background: bool,
    /// Microseconds for each decision.
    pub budget_us: Option<u64>,
    /// Positions examined for each decision.
    pub budget_work: Option<u64>,
    /// The seed of the first playthrough.
    pub seed: u64,
    /// What times `budget_us`: the system's clock, where there is one.
    #[serde(skip)]
    pub clock: Option<Clock>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            strategy: StrategyKind::Default,
            player: None,
            weights: BTreeMap::new(),
            variety: None,
            style_fit: None,
            effort: 1.0,
            policy: None,
            prepare_in_background: false,
            budget_us: None,
            budget_work: None,
            seed: 0,
            clock: SYSTEM_CLOCK,
        }
    }
}

impl Options {
    /// Reads a JSON object such as `{"strategy":"random","seed":7}`.
    pub fn from_json(json: &str) -> Result<Self, OpenError> {
        serde_json::from_str(json).map_err(|error| OpenError::Options(format!("bad options: {error}")))
    }

    /// The budget for each decision, if one is set.
    pub fn budget(&self) -> Result<Option<Budget>, OpenError> {
        match (self.budget_us, self.budget_work, self.clock) {
            (None, work, _) => Ok(work.map(Budget::Work)),
            (Some(micros), None, Some(clock)) => Ok(Some(Budget::Time(Duration::from_micros(micros), clock))),
            (Some(_), None, None) => Err(OpenError::Options("budget_us needs a clock on this platform".to_owned())),
            (Some(_), Some(_), _) => Err(OpenError::Options("give budget_us or budget_work, not both".to_owned())),
        }
    }

    /// Whether the story is scored or played otherwise than its file says.
    pub fn alters_story(&self) -> bool {
        !self.weights.is_empty() || self.variety.is_some() || self.style_fit.is_some()
    }

    /// Where the policy for the content at `path` is looked for, if the strategy takes one.
    pub(super) fn policy_path(&self, path: &Path) -> Option<PathBuf> {
        let takes_policy = matches!(self.strategy, StrategyKind::Default | StrategyKind::Lookahead);
        takes_policy.then(|| self.policy.clone().unwrap_or_else(|| path.with_extension("policy")))
    }

    pub(super) fn check(&self) -> Result<(), OpenError> {
        for (name, value, most) in [("effort", self.effort, MAX_EFFORT), ("variety", self.variety.unwrap_or(0.0), 1.0)]
        {
            if !(0.0..=most).contains(&value) {
                return Err(OpenError::Options(format!("{name} is {value}, and must be from 0 to {most}")));
            }
        }
        self.budget().map(drop)
    }
}

fn strategy_by_name<'de, D: Deserializer<'de>>(name: D) -> Result<StrategyKind, D::Error> {
    String::deserialize(name)?.parse().map_err(D::Error::custom)
}

fn player_by_name<'de, D: Deserializer<'de>>(name: D) -> Result<Option<PlayerKind>, D::Error> {
    Option::<String>::deserialize(name)?.map(|name| name.parse()).transpose().map_err(D::Error::custom)
}
