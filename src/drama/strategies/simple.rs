//! Strategies that do not look ahead.

use super::{Strategy, StrategyKind, Turn, Verdict};
use crate::budget::Meter;
use crate::drama::Move;
use crate::random::{pick, stream};

/// No manager: it always passes.
#[derive(Clone, Copy, Debug)]
pub struct Unmanaged;

impl Strategy for Unmanaged {
    fn name(&self) -> String {
        StrategyKind::None.to_string()
    }

    fn think(&mut self, _: &mut Turn, _: &mut Meter) -> Verdict {
        Verdict::settled(Move::Pass)
    }

    fn ever_acts(&self) -> bool {
        false
    }
}

/// Any legal move, each as likely.
#[derive(Clone, Copy, Debug)]
pub struct RandomMoves;

impl Strategy for RandomMoves {
    fn name(&self) -> String {
        StrategyKind::Random.to_string()
    }

    fn think(&mut self, turn: &mut Turn, _: &mut Meter) -> Verdict {
        Verdict::settled(pick(&turn.legal_moves(), &mut stream(turn.seed, 0)).unwrap_or(Move::Pass))
    }
}
