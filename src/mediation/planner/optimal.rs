//! A* with reopening. A state waits under its parent's bound, and is estimated only when its turn comes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Outcome;
use super::focus::Focus;
use super::landmark_cut::LandmarkCut;
use super::space::{Edge, Space};
use crate::mediation::task::State;

#[derive(Clone, Copy)]
struct Node {
    steps: u32,
    /// Never more than the steps that remain.
    bound: u32,
    is_estimated: bool,
}

#[derive(Default)]
pub(super) struct Optimal {
    space: Space,
    heuristic: LandmarkCut,
    nodes: Vec<Node>,
    /// By the least length of a plan through it, then the most steps taken.
    open: BinaryHeap<(Reverse<u32>, u32, Reverse<u32>)>,
}

impl Optimal {
    pub fn begin(&mut self, focus: &Focus, start: &State) {
        self.space.begin(focus, start, 0);
        self.space.follow(focus, Edge::Start);
        self.nodes.clear();
        self.nodes.push(Node { steps: 0, bound: 0, is_estimated: false });
        self.open.clear();
        self.queue(0);
    }

    fn queue(&mut self, index: u32) {
        let Node { steps, bound, .. } = self.nodes[index as usize];
        if bound != u32::MAX {
            self.open.push((Reverse(steps + bound), steps, Reverse(index)));
        }
    }

    pub fn step(&mut self, focus: &Focus) -> Option<Outcome> {
        let Some((Reverse(length), steps, Reverse(index))) = self.open.pop() else { return Some(Outcome::Unsolvable) };
        let node = &mut self.nodes[index as usize];
        if node.steps < steps {
            return None;
        }
        self.space.take_in_hand(index);
        if focus.task.is_goal(&self.space.state) {
            return Some(Outcome::Solved(self.space.path_to(index)));
        }
        if !std::mem::replace(&mut node.is_estimated, true) {
            node.bound =
                node.bound.max(self.heuristic.estimate(&focus.relaxation, &self.space.state).unwrap_or(u32::MAX));
        }
        let child = Node { steps: steps + 1, bound: node.bound.saturating_sub(1), is_estimated: false };
        if steps.saturating_add(node.bound) > length {
            self.queue(index);
            return None;
        }
        self.space.find_successors(focus);
        for successor in 0..self.space.successors.len() {
            let edge = Edge::Step(index, self.space.successors[successor]);
            let (next, is_new) = self.space.follow(focus, edge);
            self.nodes.extend(is_new.then_some(child));
            if is_new || self.nodes[next as usize].steps > child.steps {
                (self.nodes[next as usize].steps, self.space.edges[next as usize]) = (child.steps, edge);
                self.queue(next);
            }
        }
        self.space.is_full().then_some(Outcome::GaveUp)
    }
}
