//! The states that a search has met, and the way to each.

use super::focus::Focus;
use crate::mediation::rows::Rows;
use crate::mediation::task::{ActionId, State};

/// A search gives up when its states and queues come to about this size.
pub const MAX_SEARCH_BYTES: usize = 1 << 30;
/// For a state's place in the tables, and for one entry in a queue, with the slack of growing lists.
const BYTES_A_NODE: usize = 48;
const BYTES_AN_ENTRY: usize = 24;

/// How a state is reached, from the state with the given number.
#[derive(Clone, Copy, Default)]
pub(super) enum Edge {
    #[default]
    Start,
    Step(u32, ActionId),
    /// By one of [`Space::runs`].
    Run(u32, u32),
}

#[derive(Default)]
pub(super) struct Space {
    states: Rows<u64>,
    pub edges: Vec<Edge>,
    pub runs: Rows<ActionId>,
    /// The state in hand.
    pub state: State,
    parent: State,
    /// What the state in hand allows, after [`Self::find_successors`].
    pub successors: Vec<ActionId>,
    pub entries_queued: usize,
}

impl Space {
    /// Keeps the first `kept` states, and takes `start` in hand.
    pub fn begin(&mut self, focus: &Focus, start: &State, kept: usize) {
        self.states.truncate(kept);
        self.edges.truncate(kept);
        self.runs.truncate(0);
        self.entries_queued = 0;
        self.state.clone_from(start);
        focus.narrow(&mut self.state);
    }

    /// Takes the state at the end of `edge` in hand. Gives its number, and whether it is new.
    #[inline]
    pub fn follow(&mut self, focus: &Focus, edge: Edge) -> (u32, bool) {
        if let Some((parent, steps)) = edge.steps(&self.runs) {
            self.state.load(self.states.get(parent));
            for &step in steps {
                std::mem::swap(&mut self.parent, &mut self.state);
                focus.task.apply(&self.parent, step, &mut self.state);
            }
            focus.narrow(&mut self.state);
        }
        let (node, is_new) = self.states.insert(self.state.words());
        if is_new {
            self.edges.push(edge);
        }
        (node, is_new)
    }

    pub fn take_in_hand(&mut self, node: u32) {
        self.state.load(self.states.get(node));
    }

    #[inline]
    pub fn find_successors(&mut self, focus: &Focus) {
        focus.successors.find(&focus.task, &self.state, &mut self.successors);
        self.entries_queued += self.successors.len();
    }

    pub fn is_full(&self) -> bool {
        self.edges.len() * (size_of_val(self.state.words()) + BYTES_A_NODE) + self.entries_queued * BYTES_AN_ENTRY
            > MAX_SEARCH_BYTES
    }

    pub fn path_to(&self, node: u32) -> Vec<ActionId> {
        let steps_to = |node: u32| self.edges[node as usize].steps(&self.runs);
        let legs: Vec<_> = std::iter::successors(steps_to(node), |&(parent, _)| steps_to(parent)).collect();
        legs.into_iter().rev().flat_map(|(_, steps)| steps).copied().collect()
    }
}

impl Edge {
    #[inline]
    fn steps<'a>(&'a self, runs: &'a Rows<ActionId>) -> Option<(u32, &'a [ActionId])> {
        match self {
            Self::Start => None,
            Self::Step(parent, action) => Some((*parent, std::slice::from_ref(action))),
            Self::Run(parent, run) => Some((*parent, runs.get(*run))),
        }
    }
}
