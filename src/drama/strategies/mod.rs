//! Ways to choose the manager's move.

mod catalogue;
mod expectimax;
mod hybrid;
mod lookahead;
mod optimal;
mod reactive;
mod sas;
mod simple;
mod turn;

pub use catalogue::{PolicySource, PrepareError, StrategyKind};
use dyn_clone::DynClone;
pub use expectimax::Expectimax;
pub use lookahead::{Check, Effort, Lookahead, Method, Policy, PolicyError, Preparation};
pub use optimal::{MAX_PLOT_STATES, MAX_STATES, Optimal, SolveError};
pub use reactive::{ACTIVE_POINTS, Heuristics, Reactive};
pub use sas::SasPlus;
pub use simple::{RandomMoves, Unmanaged};
pub use turn::{Outlook, Turn};

use super::Move;
use crate::budget::{Budget, Meter};

/// A move must beat an earlier one by this much, so that rounding never makes the manager act where a pass would do.
const TIE: f64 = 1e-13;

/// A strategy's answer so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The best move found. If it is not legal, the manager takes the first that is.
    pub choice: Move,
    /// Whether more thought would change nothing.
    pub settled: bool,
}

impl Verdict {
    /// A final answer.
    pub fn settled(choice: Move) -> Self {
        Self { choice, settled: true }
    }
}

/// Chooses moves. Each playthrough has its own clone, so keep prepared data in an `Arc`. See `examples/own_strategy.rs`.
pub trait Strategy: DynClone + Send + Sync + 'static {
    /// Its name in reports and saves.
    fn name(&self) -> String;

    /// Thinks until settled or until `meter` is out. Until [`Self::forget`], each call is about the same turn.
    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict;

    /// Drops any unfinished thinking, because the next question is a new one.
    fn forget(&mut self) {}

    /// Whether it ever makes a move. If not, a simulation spares itself the question.
    fn ever_acts(&self) -> bool {
        true
    }

    /// The budget for one decision where the game sets none.
    fn usual_budget(&self) -> Budget {
        Budget::Unlimited
    }

    /// The moves weighed in the turn last thought about. By default: every legal move, one turn ahead.
    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        turn.legal_moves().into_iter().map(|choice| turn.outlook(choice, None)).collect()
    }

    /// The fingerprint of the story that it was prepared for, if it was.
    fn prepared_for(&self) -> Option<u64> {
        None
    }

    /// A digest of what it learned, if two preparations for one story can differ. Saves record it.
    fn policy_id(&self) -> Option<u64> {
        None
    }
}
dyn_clone::clone_trait_object!(Strategy);

/// The first of the moves with the least loss.
fn least(losses: impl IntoIterator<Item = (Move, f64)>) -> Move {
    let keep_better = |best: (Move, f64), next: (Move, f64)| if next.1 < best.1 - TIE { next } else { best };
    losses.into_iter().fold((Move::Pass, f64::INFINITY), keep_better).0
}
