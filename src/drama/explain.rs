//! Why the manager decided as it did.

use serde::Serialize;

use super::features::Score;
use super::manager::turn_seed;
use super::strategies::{Outlook, Turn};
use super::{ActionId, Manager, Move};
use crate::budget::{Budget, Meter};
use crate::ids::Id;

/// One move that was weighed.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct WeighedMove {
    /// The action's name, or `None` for the pass.
    pub action: Option<String>,
    /// Whether the manager made this move.
    pub chosen: bool,
    /// The final score expected after it: the score of `foreseen`, less `later_loss`.
    pub value: f64,
    /// Each feature's expected value, as far ahead as the strategy tells features apart.
    #[serde(flatten)]
    pub foreseen: Score,
    /// The loss expected after that. The exact optimum has none, since it sees to the end.
    pub later_loss: f64,
}

impl Manager {
    /// Thinks within the manager's budget, and orders `actions` from best to worst, each with the score expected after
    /// it. Nothing is put in force. Those that the strategy did not look into come last, as they look one turn ahead.
    pub fn rank(&mut self, actions: &[ActionId]) -> Vec<(ActionId, f64)> {
        let mut barred = self.barred.clone();
        barred.insert_range(..);
        actions.iter().for_each(|action| barred.remove(action.index()));
        let (story, play) = (&*self.story, &mut self.play);
        let seed = turn_seed(self.seed, play.events.len());
        let mut turn = Turn {
            story,
            progress: &play.progress,
            events: &play.events,
            referee: &mut self.referee,
            player: &mut *play.player,
            seed,
            barred: &barred,
        };
        self.thinking = None;
        self.strategy.forget();
        let mut meter = Meter::new(self.budget.unwrap_or_else(|| self.strategy.usual_budget()));
        self.strategy.think(&mut turn, &mut meter);
        let weighed = self.strategy.outlooks(&mut turn);
        let mut appraise = |action: ActionId| {
            let found = weighed.iter().find(|outlook| outlook.choice == Move::Act(action));
            let Outlook { mut faults, later_loss, .. } =
                found.cloned().unwrap_or_else(|| turn.outlook(Move::Act(action), None));
            faults.iter_mut().zip(&play.faults).for_each(|(to_come, so_far)| *to_come += so_far);
            (found.is_some(), action, story.evaluation().total(&faults) - later_loss)
        };
        let mut ranking: Vec<_> = actions.iter().map(|&action| appraise(action)).collect();
        ranking.sort_by(|a, b| b.0.cmp(&a.0).then(b.2.total_cmp(&a.2)));
        ranking.into_iter().map(|(_, action, value)| (action, value)).collect()
    }

    /// The moves weighed in the latest decision: the chosen one, then the rest from best to worst.
    ///
    /// The decision is thought through again with the work that it had, so call this for a person, not every frame.
    pub fn explain(&self) -> Vec<WeighedMove> {
        let Some(decision) = self.latest else { return Vec::new() };
        let (story, mut then, mut strategy) = (&*self.story, self.play.clone(), self.strategy.clone());
        then.events.truncate(decision.events_before);
        then.replay(story);
        let mut turn = Turn {
            story,
            progress: &then.progress,
            events: &then.events,
            referee: &mut self.referee.clone(),
            player: &mut *then.player,
            seed: turn_seed(self.seed, decision.events_before),
            barred: &self.barred_at_latest,
        };
        strategy.forget();
        strategy.think(&mut turn, &mut Meter::new(Budget::Work(decision.work)));
        let mut outlooks = strategy.outlooks(&mut turn);
        if outlooks.iter().all(|outlook| outlook.choice != decision.choice) {
            outlooks.push(turn.outlook(decision.choice, None));
        }
        let describe = |Outlook { choice, mut faults, later_loss }| {
            faults.iter_mut().zip(&then.faults).for_each(|(to_come, so_far)| *to_come += so_far);
            let foreseen = story.evaluation().score(&faults);
            let action = Move::action(choice).map(|action| story.actions().name(action).to_owned());
            WeighedMove {
                action,
                chosen: choice == decision.choice,
                value: foreseen.score - later_loss,
                foreseen,
                later_loss,
            }
        };
        let mut moves: Vec<_> = outlooks.into_iter().map(describe).collect();
        moves.sort_by(|a, b| b.chosen.cmp(&a.chosen).then(b.value.total_cmp(&a.value)));
        moves
    }
}
