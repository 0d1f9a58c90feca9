//! The FF heuristic: the length of a plan that ignores deletes, whose first steps are also the ones to try first.

use smallvec::SmallVec;

use super::exploration::{Exploration, UNREACHED};
use super::relaxation::Relaxation;
use crate::ids::Id;
use crate::mediation::task::{ActionId, State, Task};

/// Choosing among ready actions takes time that grows with the square of their number.
const MOST_COMPARED: usize = 16;

#[derive(Default)]
pub(super) struct RelaxedPlan {
    exploration: Exploration,
    stack: Vec<u32>,
    /// For each action, the latest estimate whose plan used it.
    used_in: Vec<u64>,
    estimates: u64,
    /// The latest plan's actions, each with the cost of what it gives.
    actions: Vec<(u32, ActionId)>,
}

impl RelaxedPlan {
    /// `None` if not even a relaxed plan exists.
    pub fn estimate(&mut self, graph: &Relaxation, action_count: usize, state: &State) -> Option<u32> {
        if self.exploration.run::<true>(graph, &graph.tallies, state) == UNREACHED {
            return None;
        }
        self.used_in.resize(action_count, 0);
        self.estimates += 1;
        self.actions.clear();
        let mut length = 0;
        self.stack.push(graph.goal);
        while let Some(node) = self.stack.pop() {
            let reason = std::mem::replace(&mut self.exploration.reasons[node as usize], UNREACHED);
            let Some(step) = graph.steps.get(reason as usize) else { continue };
            self.stack.extend_from_slice(&step.needs);
            let Some(action) = step.action else { continue };
            let is_new = std::mem::replace(&mut self.used_in[action.index()], self.estimates) != self.estimates;
            self.actions.extend(is_new.then_some((self.exploration.costs[node as usize], action)));
            // An action that serves through several conditional effects may have to be taken for each.
            length += u32::from(std::mem::replace(&mut self.exploration.tallies[reason as usize].unmet, 1) == 0);
        }
        Some(length)
    }

    #[inline]
    pub fn uses(&self, action: ActionId) -> bool {
        self.used_in[action.index()] == self.estimates
    }

    /// Takes the plan's actions for real, as far as they go. Often that is most of the way to the goal.
    pub fn carry_out(&mut self, task: &Task, start: &State, run: &mut Vec<ActionId>) {
        self.actions.sort_unstable();
        let (mut state, mut next, mut ready) = (start.clone(), start.clone(), SmallVec::<[ActionId; 16]>::new());
        while !task.is_goal(&state) {
            ready.clear();
            let allowed = self.actions.iter().map(|&(_, action)| action).filter(|&action| task.allows(&state, action));
            ready.extend(allowed.take(MOST_COMPARED));
            // Whatever can be done in a place comes before leaving it.
            let spoiled = |&&action: &&ActionId| {
                task.apply(&state, action, &mut next);
                ready.iter().filter(|&&other| other != action && !task.allows(&next, other)).count()
            };
            let Some(&action) = ready.iter().min_by_key(spoiled) else { return };
            state = task.after(&state, action);
            self.actions.retain(|&(_, other)| other != action);
            run.push(action);
        }
    }
}
