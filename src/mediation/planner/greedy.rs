//! Greedy best-first search. A state is estimated only when its turn comes. Nothing is pruned but proved dead ends, so
//! the search is complete.
//!
//! Two things bring an action forward: being a step of the relaxed plan, and starting from a state with a fact that no
//! other state as near the goal has had. The second keeps the search from trying every way in which characters who do
//! not matter could stand about. From such a state, the whole relaxed plan is also tried as one stride.

use super::Outcome;
use super::buckets::Buckets;
use super::focus::Focus;
use super::relaxed_plan::RelaxedPlan;
use super::space::{Edge, Space};
use crate::mediation::task::{ActionId, State};

/// After the goal has come nearer, only the relaxed plan is followed, for this many turns for each step of the first
/// estimate, since larger problems have wider plateaus. Then all the queues take turns.
const TRUST: usize = 16;
/// In a task so large that the table of novelty would pass this, estimates far apart share a row.
const MAX_NOVELTY_WORDS: usize = 1 << 22;

#[derive(Default)]
pub(super) struct Greedy {
    space: Space,
    /// The states before this one were met by searches that found no plan.
    dead_count: usize,
    heuristic: RelaxedPlan,
    /// Actions with both signs, from a novel state, of the relaxed plan, and with neither.
    queues: [Buckets<Edge>; 4],
    /// Since the goal last came nearer.
    turn: usize,
    trusted_turns: usize,
    best: u32,
    novelty: Novelty,
    run: Vec<ActionId>,
}

impl Greedy {
    pub fn forget(&mut self) {
        self.dead_count = 0;
    }

    pub fn begin(&mut self, focus: &Focus, start: &State) {
        self.space.begin(focus, start, self.dead_count);
        self.queues.iter_mut().for_each(Buckets::clear);
        self.queues[0].push(0, Edge::Start);
        self.novelty.0.clear();
        (self.turn, self.best) = (0, u32::MAX);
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
        if self.best == u32::MAX {
            self.trusted_turns = TRUST * estimate as usize;
        }
        if estimate < self.best {
            (self.best, self.turn) = (estimate, 0);
        }
        self.space.find_successors(focus);
        let is_novel = self.novelty.note(estimate, &self.space.state);
        if is_novel {
            self.run.clear();
            self.heuristic.carry_out(&focus.task, &self.space.state, &mut self.run);
            if self.run.len() > 1 {
                self.space.entries_queued += self.run.len();
                self.queues[0].push(estimate, Edge::Run(node, self.space.runs.insert(&self.run).0));
            }
        }
        for &action in &self.space.successors {
            let queue = 2 * usize::from(!is_novel) + usize::from(!self.heuristic.uses(action));
            self.queues[queue].push(estimate, Edge::Step(node, action));
        }
        self.space.is_full().then_some(Outcome::GaveUp)
    }

    fn next_new_state(&mut self, focus: &Focus) -> Option<u32> {
        let due = if self.turn < self.trusted_turns { 2 * (self.turn % 2) } else { self.turn % 4 };
        self.turn += 1;
        loop {
            let (_, edge) = self.queues[due].pop().or_else(|| self.queues.iter_mut().find_map(Buckets::pop))?;
            if let (node, true) = self.space.follow(focus, edge) {
                return Some(node);
            }
        }
    }
}

/// For each estimate, the facts that have been true and those that have been false in a state with it.
#[derive(Default)]
struct Novelty(Vec<[u64; 2]>);

impl Novelty {
    /// Whether the state adds to them.
    fn note(&mut self, estimate: u32, state: &State) -> bool {
        let (words, mut is_novel) = (state.words(), false);
        let start = estimate as usize % (MAX_NOVELTY_WORDS / (words.len() + 1)) * words.len();
        self.0.resize(self.0.len().max(start + words.len()), [0; 2]);
        for (seen, &word) in self.0[start..].iter_mut().zip(words) {
            let joined = [seen[0] | word, seen[1] | !word];
            is_novel |= std::mem::replace(seen, joined) != joined;
        }
        is_novel
    }
}
