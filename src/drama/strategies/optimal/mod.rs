//! The exact optimum.

mod policy_value;
mod search;

use std::sync::Arc;

use policy_value::PolicyValue;
pub(super) use search::RESERVED_STATES;
use search::{Frames, Search, Stop, Tables};

use super::{Outlook, Strategy, StrategyKind, Turn, Verdict};
use crate::budget::{Budget, Meter};
use crate::drama::players::PlayerModel;
use crate::drama::{Move, Progress, Referee, Story};
use crate::ids::Id;

/// The most states that are examined before a story is refused as too large.
pub const MAX_STATES: usize = 1_500_000;
/// The most states of the plot alone (what has happened, and where), which are quickly counted first.
pub const MAX_PLOT_STATES: usize = 40_000;
/// The search recurses once for each plot point.
const MAX_POINTS: usize = 400;

/// Why a story cannot be solved exactly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// It passes one of the limits.
    #[error("the story is too large to solve exactly: it has more than the limit of {limit} {of}")]
    TooLarge {
        /// The limit passed.
        limit: usize,
        /// What it counts.
        of: &'static str,
    },
    /// A feature needs more of the past than a state holds.
    #[error(
        "the story cannot be solved exactly: its feature {0:?} reads the whole history, so no two playthroughs share a state"
    )]
    FeatureReadsHistory(String),
    /// So does the player model.
    #[error(
        "the story cannot be solved exactly: the {0} player model learns from the whole history, so no two playthroughs share a state"
    )]
    PlayerLearns(String),
}

/// Plays the move with the highest expected score.
///
/// Every state that its own play can reach is solved beforehand, so a decision is one look-up. When the game leads it
/// elsewhere, that state is solved on the spot.
#[derive(Clone)]
pub struct Optimal {
    solution: Arc<Solution>,
    /// Emptied for each decision, so that what was asked before never changes what a budget buys.
    own: Tables,
    frames: Frames,
}

struct Solution {
    tables: Tables,
    fingerprint: u64,
    unmanaged: f64,
    optimal: f64,
}

impl Optimal {
    /// Solves `story` for `player`.
    pub fn solve(story: &Story, player: &dyn PlayerModel) -> Result<Self, SolveError> {
        if let Some(feature) = story.evaluation().reader_of_history() {
            return Err(SolveError::FeatureReadsHistory(feature.to_owned()));
        }
        if player.learns() {
            return Err(SolveError::PlayerLearns(player.name()));
        }
        if story.points().len() > MAX_POINTS {
            return Err(SolveError::TooLarge { limit: MAX_POINTS, of: "plot points" });
        }
        let (start, mut tables, mut frames) = (Progress::start(story), Tables::default(), Frames::default());
        let mut search = Search {
            story,
            referee: &mut Referee::new(story),
            player: &mut *dyn_clone::clone_box(player),
            meter: &mut Meter::new(Budget::Unlimited),
            shared: &Tables::default(),
            own: &mut tables,
            room_for: MAX_STATES,
        };
        let too_large = |stop| match stop {
            Stop::TooManyPlotStates => SolveError::TooLarge { limit: MAX_PLOT_STATES, of: "states of the plot" },
            Stop::TooManyStates | Stop::OutOfBudget => SolveError::TooLarge { limit: MAX_STATES, of: "states" },
        };
        let (_, loss) = search.solve(&start, |_| true, &mut frames).map_err(too_large)?;
        let faults = PolicyValue::new(&mut search, &mut frames, false).after(&start, Move::Pass).map_err(too_large)?;
        let unmanaged = story.evaluation().total(&faults);
        let solution = Solution { tables, fingerprint: story.fingerprint(), unmanaged, optimal: 1.0 - loss };
        Ok(Self { solution: Arc::new(solution), own: Tables::default(), frames: Frames::default() })
    }

    /// The expected score with no manager.
    pub fn unmanaged(&self) -> f64 {
        self.solution.unmanaged
    }

    /// The highest expected score that any manager can reach.
    pub fn optimal(&self) -> f64 {
        self.solution.optimal
    }

    /// The states that were examined. Bounds rule out the rest unseen.
    pub fn states(&self) -> usize {
        self.solution.tables.len()
    }

    /// The best move, if it was found beforehand and the game can carry it out.
    #[inline]
    pub(super) fn look_up(&self, turn: &Turn) -> Option<Move> {
        self.solution.tables.best_move(turn.progress.key(turn.story)).filter(|&choice| turn.is_available(choice))
    }

    /// Solves the turn on the spot, in at most `room_for` states. `Err(true)` if more thought could still do it.
    pub(super) fn solve_turn(&mut self, turn: &mut Turn, meter: &mut Meter, room_for: usize) -> Result<Move, bool> {
        self.own.reserve();
        let (progress, barred) = (turn.progress, turn.barred);
        let is_available = |choice: Move| choice.action().is_none_or(|action| !barred.contains(action.index()));
        let solved = Search::of(turn, meter, &self.solution.tables, &mut self.own, room_for).solve(
            progress,
            is_available,
            &mut self.frames,
        );
        solved.map(|(choice, _)| choice).map_err(|stop| stop == Stop::OutOfBudget)
    }
}

impl Strategy for Optimal {
    fn name(&self) -> String {
        StrategyKind::Optimal.to_string()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        match self.look_up(turn).ok_or(()).or_else(|()| self.solve_turn(turn, meter, MAX_STATES)) {
            Ok(choice) => Verdict::settled(choice),
            Err(may_yet) => Verdict { choice: Move::Pass, settled: !may_yet },
        }
    }

    fn forget(&mut self) {
        self.own.clear();
    }

    /// Each move with the whole of its future, feature by feature.
    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        let (moves, progress, mut own) = (turn.legal_moves(), turn.progress, Tables::default());
        let mut meter = Meter::new(Budget::Unlimited);
        let mut search = Search::of(turn, &mut meter, &self.solution.tables, &mut own, MAX_STATES);
        let mut value = PolicyValue::new(&mut search, &mut self.frames, true);
        let futures: Vec<_> = moves.iter().map(|&choice| value.after(progress, choice)).collect();
        let outlook = |(choice, future)| match future {
            Ok(faults) => Outlook { choice, faults, later_loss: 0.0 },
            Err(_) => turn.outlook(choice, None),
        };
        moves.into_iter().zip(futures).map(outlook).collect()
    }

    fn prepared_for(&self) -> Option<u64> {
        Some(self.solution.fingerprint)
    }
}
