//! The landmark-cut heuristic, which never overestimates. All the effects of an action share its one cost.

use fixedbitset::FixedBitSet;

use super::exploration::{Exploration, UNREACHED};
use super::relaxation::{Nodes, Relaxation, Step, Tally};
use crate::mediation::task::State;

#[derive(Default)]
pub(super) struct LandmarkCut {
    exploration: Exploration,
    /// By node, the steps that give it.
    givers: Vec<Nodes>,
    /// With the costs that are not yet counted.
    tallies: Vec<Tally>,
    /// The nodes from which the goal is free.
    goal_zone: FixedBitSet,
    visited: FixedBitSet,
    stack: Vec<u32>,
}

impl LandmarkCut {
    /// `None` if not even a relaxed plan exists.
    pub fn estimate(&mut self, graph: &Relaxation, state: &State) -> Option<u32> {
        if self.givers.is_empty() {
            self.givers.resize(graph.users.len(), Nodes::new());
            for index in 0..graph.steps.len() as u32 {
                graph.gives(index).iter().for_each(|&node| self.givers[node as usize].push(index));
            }
            self.goal_zone.grow(graph.users.len());
            self.visited.grow(graph.users.len());
        }
        let unit_cost = |step: &Step| Tally { unmet: step.needs.len() as u32, cost: step.action.is_some().into() };
        self.tallies.clear();
        self.tallies.extend(graph.steps.iter().map(unit_cost));
        let mut cuts = 0;
        loop {
            match self.exploration.run::<false>(graph, &self.tallies, state) {
                UNREACHED => return None,
                0 => return Some(cuts),
                _ => cuts += 1,
            }
            self.mark_goal_zone(graph);
            self.cut(graph, state);
        }
    }

    /// The dearest need of a step, if the step was reached.
    fn dearest_need(exploration: &Exploration, step: u32) -> Option<u32> {
        (exploration.tallies[step as usize].unmet == 0).then(|| exploration.reasons[step as usize])
    }

    fn mark_goal_zone(&mut self, graph: &Relaxation) {
        self.goal_zone.clear();
        self.stack.push(graph.goal);
        while let Some(node) = self.stack.pop() {
            if !self.goal_zone.put(node as usize) {
                let free = self.givers[node as usize].iter().filter(|&&step| self.tallies[step as usize].cost == 0);
                self.stack.extend(free.filter_map(|&step| Self::dearest_need(&self.exploration, step)));
            }
        }
    }

    /// Every plan takes one of the actions that lead into the goal zone, so they are counted once and made free.
    fn cut(&mut self, graph: &Relaxation, state: &State) {
        self.visited.clear();
        graph.each_true_node(state, |node| self.stack.push(node));
        while let Some(node) = self.stack.pop() {
            for &index in &graph.users[node as usize] {
                if Self::dearest_need(&self.exploration, index) != Some(node) {
                    continue;
                }
                let gives = graph.gives(index);
                if gives.iter().any(|&given| self.goal_zone[given as usize]) {
                    graph.steps_of_action(index).for_each(|sibling| self.tallies[sibling].cost = 0);
                } else {
                    self.stack.extend(gives.iter().filter(|&&given| !self.visited.put(given as usize)));
                }
            }
        }
    }
}
