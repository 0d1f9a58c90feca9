//! Greedy best-first search. A state is estimated only when its turn comes, and steps of the relaxed plan have a queue
//! of their own, which is favoured while it makes progress. Nothing is pruned but proved dead ends, so it is complete.

use super::Outcome;
use super::buckets::Buckets;
use super::focus::Focus;
use super::relaxed_plan::RelaxedPlan;
use super::space::{Edge, Space};
use crate::mediation::task::State;

/// The turns that the favoured queue gains whenever the goal comes nearer.
const BOOST: i64 = 1000;

#[derive(Default)]
pub(super) struct Greedy {
    space: Space,
    /// The states before this one were met by searches that found no plan.
    dead_count: usize,
    heuristic: RelaxedPlan,
    favoured: Buckets<Edge>,
    others: Buckets<Edge>,
    turns_owed: i64,
    best: u32,
}

impl Greedy {
    pub fn forget(&mut self) {
        self.dead_count = 0;
    }

    pub fn begin(&mut self, focus: &Focus, start: &State) {
        self.space.begin(focus, start, self.dead_count);
        self.favoured.clear();
        self.others.clear();
        self.others.push(0, None);
        (self.turns_owed, self.best) = (0, u32::MAX);
    }

    pub fn step(&mut self, focus: &Focus) -> Option<Outcome> {
        let Some(node) = self.next_new_state(focus) else {
            self.dead_count = self.space.edges.len();
            return Some(Outcome::Unsolvable);
        };
        if focus.task.is_goal(&self.space.state) {
            return Some(Outcome::Solved(self.space.path_to(node)));
        }
        let estimate = self.heuristic.estimate(&focus.relaxation, focus.task.actions.len(), &self.space.state)?;
        if estimate < self.best {
            (self.best, self.turns_owed) = (estimate, self.turns_owed + BOOST);
        }
        self.space.find_successors(focus);
        for &action in &self.space.successors {
            let queue = if self.heuristic.uses(action) { &mut self.favoured } else { &mut self.others };
            queue.push(estimate, Some((node, action)));
        }
        self.space.is_full().then_some(Outcome::GaveUp)
    }

    fn next_new_state(&mut self, focus: &Focus) -> Option<u32> {
        loop {
            let favoured = if self.turns_owed > 0 { self.favoured.pop() } else { None };
            self.turns_owed += if favoured.is_some() { -1 } else { i64::from(self.turns_owed <= 0) };
            let (_, edge) = favoured.or_else(|| self.others.pop()).or_else(|| self.favoured.pop())?;
            if let (node, true) = self.space.follow(focus, edge) {
                return Some(node);
            }
        }
    }
}
