//! The strategies that come with the crate, by name.

use std::fmt;
use std::str::FromStr;

use super::{Expectimax, Optimal, RandomMoves, SasPlus, SolveError, Strategy, Unmanaged};
use crate::budget::Budget;
use crate::drama::Story;
use crate::drama::players::PlayerModel;
use crate::ids::{UnknownName, choose};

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
    /// See [`Expectimax::new`].
    Expectimax(usize),
    /// See [`Expectimax::paper`].
    Paper,
    /// See [`SasPlus`].
    SasPlus(usize),
    /// See [`Optimal`].
    Optimal,
}

impl StrategyKind {
    /// Expectimax at its usual depth.
    pub const EXPECTIMAX: Self = Self::Expectimax(USUAL_DEPTH);
    /// SAS+ with its usual completions.
    pub const SAS_PLUS: Self = Self::SasPlus(USUAL_COMPLETIONS);

    /// The strategy, ready for `story` and `player`. Only [`Self::Optimal`] can fail.
    pub fn prepare(self, story: &Story, player: &dyn PlayerModel) -> Result<Box<dyn Strategy>, SolveError> {
        Ok(match self {
            Self::Default => {
                Self::Optimal.prepare(story, player).or_else(|_| Self::Expectimax(1).prepare(story, player))?
            }
            Self::None => Box::new(Unmanaged),
            Self::Random => Box::new(RandomMoves),
            Self::Expectimax(depth) => Box::new(Expectimax::new(depth)),
            Self::Paper => Box::new(Expectimax::paper(story, one_second())),
            Self::SasPlus(completions) => Box::new(SasPlus::new(completions)),
            Self::Optimal => Box::new(Optimal::solve(story, player)?),
        })
    }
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
            Self::Expectimax(USUAL_DEPTH) => out.write_str("expectimax"),
            Self::Expectimax(depth) => write!(out, "expectimax:{depth}"),
            Self::Paper => out.write_str("paper"),
            Self::SasPlus(USUAL_COMPLETIONS) => out.write_str("sas+"),
            Self::SasPlus(completions) => write!(out, "sas+:{completions}"),
            Self::Optimal => out.write_str("optimal"),
        }
    }
}

impl FromStr for StrategyKind {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let kinds =
            [Self::Default, Self::None, Self::Random, Self::EXPECTIMAX, Self::Paper, Self::SAS_PLUS, Self::Optimal];
        let numbered = name
            .split_once(':')
            .and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok().filter(|&n| n > 0)?)));
        match numbered {
            Some(("expectimax", depth)) => Ok(Self::Expectimax(depth.into())),
            Some(("sas+" | "sas", completions)) => Ok(Self::SasPlus(completions.into())),
            _ if name == "sas" => Ok(Self::SAS_PLUS),
            _ => choose("strategy", name, &kinds),
        }
    }
}
