//! The strategies that come with the crate, by name.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::hybrid::Hybrid;
use super::{
    Effort, Expectimax, Lookahead, Optimal, Policy, PolicyError, Preparation, RandomMoves, Reactive, SasPlus,
    SolveError, Strategy, Unmanaged,
};
use crate::budget::Budget;
use crate::drama::Story;
use crate::drama::players::PlayerModel;
use crate::ids::{UnknownName, choose};

/// Stories of up to this many plot points are solved in about a second at most.
const QUICKLY_SOLVED: usize = 12;
/// The share of the usual training that goes into a solved story's fallback.
const FALLBACK_EFFORT: f64 = 0.05;
/// The share for a story that only its player model keeps from being solved; more gains it next to nothing.
const SMALL_STORY_EFFORT: f64 = 0.15;
const USUAL_DEPTH: usize = 2;
const USUAL_COMPLETIONS: usize = 50;

/// One of the strategies that come with the crate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StrategyKind {
    /// The best that the story's size allows.
    #[default]
    Default,
    /// See [`Unmanaged`].
    None,
    /// See [`RandomMoves`].
    Random,
    /// See [`Reactive`].
    Reactive,
    /// See [`Expectimax::new`].
    Expectimax(usize),
    /// See [`Expectimax::paper`].
    Paper,
    /// See [`SasPlus`].
    SasPlus(usize),
    /// See [`Lookahead`].
    Lookahead,
    /// See [`Optimal`].
    Optimal,
}

impl StrategyKind {
    /// Expectimax at its usual depth.
    pub const EXPECTIMAX: Self = Self::Expectimax(USUAL_DEPTH);
    /// SAS+ with its usual completions.
    pub const SAS_PLUS: Self = Self::SasPlus(USUAL_COMPLETIONS);

    /// The strategy, ready for `story` and `player`. Only [`Self::Optimal`] can fail.
    /// [`Self::Default`] and [`Self::Lookahead`] may train for up to a minute.
    pub fn prepare(self, story: &Arc<Story>, player: &dyn PlayerModel) -> Result<Box<dyn Strategy>, PrepareError> {
        self.prepare_from(story, player, PolicySource::Train(Effort::default(), &mut |_| {}))
    }

    /// Like [`Self::prepare`], for a policy that was made earlier or is to be trained in another way.
    pub fn prepare_from(
        self,
        story: &Arc<Story>,
        player: &dyn PlayerModel,
        source: PolicySource,
    ) -> Result<Box<dyn Strategy>, PrepareError> {
        Ok(match self {
            Self::Default => {
                // Whoever brings a policy wants a quick start.
                let is_slow = matches!(source, PolicySource::Ready(_)) && story.points().len() > QUICKLY_SOLVED;
                let solved = (story.variety() == 0.0 && !is_slow).then(|| Optimal::solve(story, player).ok()).flatten();
                match solved {
                    Some(optimal) => Box::new(Hybrid::new(optimal, source.lookahead(story, player, FALLBACK_EFFORT)?)),
                    None if player.learns() && story.points().len() <= QUICKLY_SOLVED => {
                        Box::new(source.lookahead(story, player, SMALL_STORY_EFFORT)?)
                    }
                    None => Box::new(source.lookahead(story, player, 1.0)?),
                }
            }
            Self::Lookahead => Box::new(source.lookahead(story, player, 1.0)?),
            Self::None => Box::new(Unmanaged),
            Self::Random => Box::new(RandomMoves),
            Self::Reactive => Box::new(Reactive::new(story)),
            Self::Expectimax(depth) => Box::new(Expectimax::new(depth)),
            Self::Paper => Box::new(Expectimax::paper(story, one_second())),
            Self::SasPlus(completions) => Box::new(SasPlus::new(completions)),
            Self::Optimal => Box::new(Optimal::solve(story, player)?),
        })
    }
}

/// Where look-ahead gets its learned value from.
pub enum PolicySource<'a> {
    /// A policy that was prepared earlier.
    Ready(&'a Policy),
    /// Training now, with a function that is told the share done.
    Train(Effort, &'a mut dyn FnMut(f64)),
}

impl PolicySource<'_> {
    fn lookahead(self, story: &Arc<Story>, player: &dyn PlayerModel, scale: f64) -> Result<Lookahead, PolicyError> {
        match self {
            Self::Ready(policy) => Lookahead::new(story, player, policy),
            Self::Train(effort, on_progress) => {
                let preparation =
                    Preparation::new(story.clone(), player, Effort { scale: scale * effort.scale, ..effort });
                Lookahead::new(story, player, &preparation.finish_with(on_progress))
            }
        }
    }
}

/// Why a strategy could not be made ready.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PrepareError {
    /// The story cannot be solved exactly.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// The policy does not suit it.
    #[error(transparent)]
    Policy(#[from] PolicyError),
}

fn one_second() -> Budget {
    cfg_select! {
        // There is no system clock; this is about a second's work.
        target_family = "wasm" => Budget::Work(100_000),
        _ => Budget::micros(1_000_000),
    }
}

impl fmt::Display for StrategyKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Default => out.write_str("default"),
            Self::None => out.write_str("none"),
            Self::Random => out.write_str("random"),
            Self::Reactive => out.write_str("reactive"),
            Self::Expectimax(USUAL_DEPTH) => out.write_str("expectimax"),
            Self::Expectimax(depth) => write!(out, "expectimax:{depth}"),
            Self::Paper => out.write_str("paper"),
            Self::SasPlus(USUAL_COMPLETIONS) => out.write_str("sas+"),
            Self::SasPlus(completions) => write!(out, "sas+:{completions}"),
            Self::Lookahead => out.write_str("lookahead"),
            Self::Optimal => out.write_str("optimal"),
        }
    }
}

impl FromStr for StrategyKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let kinds = [
            Self::Default,
            Self::None,
            Self::Random,
            Self::Reactive,
            Self::EXPECTIMAX,
            Self::Paper,
            Self::SAS_PLUS,
            Self::Lookahead,
            Self::Optimal,
        ];
        let numbered = name
            .split_once(':')
            .and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok().filter(|&n| n > 0)?)));
        match numbered {
            Some(("expectimax", depth)) => Ok(Self::Expectimax(depth.into())),
            Some(("sas+" | "sas", completions)) => Ok(Self::SasPlus(completions.into())),
            _ if name == "sas" => Ok(Self::SAS_PLUS),
            _ if name.eq_ignore_ascii_case("grailgm") => Ok(Self::Reactive),
            _ => choose("strategy", name, &kinds),
        }
    }
}
