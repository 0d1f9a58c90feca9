//! The states that a search has met, and the way to each.

use super::focus::Focus;
use crate::mediation::rows::Rows;
use crate::mediation::task::{ActionId, State};

/// A search gives up when its states and queues come to about this size.
pub const MAX_SEARCH_BYTES: usize = 1 << 30;
/// For a state's place in the tables, and for one entry in a queue, with the slack of growing lists.
const BYTES_A_NODE: usize = 48;
const BYTES_AN_ENTRY: usize = 24;

/// A state's number, and the action taken there. The start has none.
pub(super) type Edge = Option<(u32, ActionId)>;

#[derive(Default)]
pub(super) struct Space {
    states: Rows<u64>,
    pub edges: Vec<Edge>,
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
        self.entries_queued = 0;
        self.state.clone_from(start);
        focus.narrow(&mut self.state);
    }

    /// Takes the state at the end of `edge` in hand. Gives its number, and whether it is new.
    #[inline]
    pub fn follow(&mut self, focus: &Focus, edge: Edge) -> (u32, bool) {
        if let Some((parent, action)) = edge {
            self.parent.load(self.states.get(parent));
            focus.task.apply(&self.parent, action, &mut self.state);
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
        let edges = std::iter::successors(self.edges[node as usize], |&(parent, _)| self.edges[parent as usize]);
        let mut path: Vec<_> = edges.map(|(_, action)| action).collect();
        path.reverse();
        path
    }
}
