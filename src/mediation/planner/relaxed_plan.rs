//! The FF heuristic: the length of a plan that ignores deletes, whose first steps are also the ones to try first.

use super::relaxation::{Exploration, Relaxation, UNREACHED};
use crate::ids::Id;
use crate::mediation::task::{ActionId, State};

#[derive(Default)]
pub(super) struct RelaxedPlan {
    exploration: Exploration,
    stack: Vec<u32>,
    /// For each action, the latest estimate whose plan used it.
    used_in: Vec<u64>,
    estimates: u64,
}

impl RelaxedPlan {
    /// `None` if not even a relaxed plan exists.
    pub fn estimate(&mut self, graph: &Relaxation, action_count: usize, state: &State) -> Option<u32> {
        if self.exploration.run::<true>(graph, &graph.tallies, state) == UNREACHED {
            return None;
        }
        self.used_in.resize(action_count, 0);
        self.estimates += 1;
        let mut length = 0;
        self.stack.push(graph.goal);
        while let Some(node) = self.stack.pop() {
            let reason = std::mem::replace(&mut self.exploration.reasons[node as usize], UNREACHED);
            let Some(step) = graph.steps.get(reason as usize) else { continue };
            self.stack.extend_from_slice(&step.needs);
            if let Some(action) = step.action {
                length +=
                    u32::from(std::mem::replace(&mut self.used_in[action.index()], self.estimates) != self.estimates);
            }
        }
        Some(length)
    }

    #[inline]
    pub fn uses(&self, action: ActionId) -> bool {
        self.used_in[action.index()] == self.estimates
    }
}
