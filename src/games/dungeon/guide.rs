//! The dungeon's own strategy, which brings a lost player back to the story.
//!
//! A player model has the player walk straight to a plot point, and the score charges the same for any walk of twice
//! the pace or more. By both, someone who has wandered for 50 doors needs no help. The guide goes on counting.

use crate::Budget;
use crate::budget::Meter;
use crate::drama::features::Evaluation;
use crate::drama::strategies::{Outlook, Strategy, Turn, Verdict};
use crate::drama::{Effect, Move};

/// Makes another strategy's moves. Where that one would stand by after a walk of twice the pace, it gives the hint
/// that saves the most walking for its cost, if any is worth it.
#[derive(Clone)]
pub struct Guide(pub Box<dyn Strategy>);

impl Strategy for Guide {
    fn name(&self) -> String {
        format!("{} with a guide", self.0.name())
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        let verdict = self.0.think(turn, meter);
        // A move before the player has done anything would be made in every game, so it belongs in the level.
        if turn.progress.turns() == 0 && turn.progress.doors_walked() == 0 {
            return Verdict::settled(Move::Pass);
        }
        let overdue = f64::from(turn.progress.doors_walked()) / turn.story.evaluation().pace().1 - 1.0;
        if verdict.choice != Move::Pass || overdue < 1.0 {
            return verdict;
        }
        let story = turn.story;
        let is_hint = |effect: &Effect| matches!(effect, Effect::Hint(..));
        let mut moves = turn.legal_moves();
        moves.retain(|choice| choice.action().is_none_or(|action| story.action(action).effects.iter().all(is_hint)));
        let losses = moves.into_iter().map(|choice| (choice, loss_with_walk(turn, choice, overdue)));
        let best = losses.min_by(|a, b| a.1.total_cmp(&b.1));
        Verdict { choice: best.map_or(Move::Pass, |(choice, _)| choice), ..verdict }
    }

    fn forget(&mut self) {
        self.0.forget();
    }

    fn usual_budget(&self) -> Budget {
        self.0.usual_budget()
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.0.outlooks(turn)
    }

    fn prepared_for(&self) -> Option<u64> {
        self.0.prepared_for()
    }

    fn policy_id(&self) -> Option<u64> {
        self.0.policy_id()
    }
}

/// This turn's loss, and that of the walk to come. A player who is `overdue` by some paces is expected to take as many
/// again, and a hint makes its plot point turn up sooner by its strength. Each pace counts as a density fault.
fn loss_with_walk(turn: &mut Turn, choice: Move, overdue: f64) -> f64 {
    let (evaluation, (after, odds)) = (turn.story.evaluation(), turn.after(choice));
    let share_left: f64 = odds.iter().map(|&(point, chance)| chance / after.hint_strength(turn.story, point)).sum();
    let this_turn = 1.0 - evaluation.total(&turn.outlook(choice, None).faults);
    this_turn + overdue * share_left * density_fault_loss(evaluation)
}

fn density_fault_loss(evaluation: &Evaluation) -> f64 {
    let faults: Vec<_> = evaluation.weights().map(|(feature, _)| f64::from(feature == "density")).collect();
    1.0 - evaluation.total(&faults)
}
