//! The default for stories that can be solved.

use super::optimal::RESERVED_STATES;
use super::{Lookahead, MAX_STATES, Optimal, Outlook, Strategy, Turn, Verdict};
use crate::budget::{Budget, Meter};

/// The optimum, with look-ahead to fall back on when the game has left the solved states and the budget is too small
/// to solve the new one.
#[derive(Clone)]
pub(super) struct Hybrid {
    optimal: Optimal,
    lookahead: Lookahead,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Fresh,
    Solving(Verdict),
    TooLarge,
}

impl Hybrid {
    pub fn new(optimal: Optimal, lookahead: Lookahead) -> Self {
        Self { optimal, lookahead, stage: Stage::Fresh }
    }
}

impl Strategy for Hybrid {
    fn name(&self) -> String {
        self.optimal.name()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        if let Some(choice) = self.optimal.look_up(turn) {
            return Verdict::settled(choice);
        }
        if self.stage == Stage::Fresh {
            self.stage = Stage::Solving(self.lookahead.think(turn, &mut Meter::new(Budget::Work(1))));
        }
        if let Stage::Solving(so_far) = self.stage {
            // Growing the table would stall a frame.
            let room_for = if meter.is_limited() { RESERVED_STATES } else { MAX_STATES };
            match self.optimal.solve_turn(turn, meter, room_for) {
                Ok(choice) => return Verdict::settled(choice),
                Err(true) => return Verdict { settled: false, ..so_far },
                Err(false) => self.stage = Stage::TooLarge,
            }
        }
        self.lookahead.think(turn, meter)
    }

    fn forget(&mut self) {
        self.optimal.forget();
        self.lookahead.forget();
        self.stage = Stage::Fresh;
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.optimal.outlooks(turn)
    }

    fn prepared_for(&self) -> Option<u64> {
        self.optimal.prepared_for()
    }
}
