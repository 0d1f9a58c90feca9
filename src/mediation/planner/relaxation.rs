//! The task with nothing ever undone. Both heuristics start from the cost of reaching each literal in it.

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::buckets::Buckets;
use crate::ids::Id;
use crate::mediation::task::{ActionId, Condition, Effect, Literal, State, Task};

pub(super) const UNREACHED: u32 = u32::MAX;
/// Summed costs can double at each step, and past this they no longer guide anything.
const MAX_SUM: u32 = 1 << 13;

pub(super) type Nodes = SmallVec<[u32; 4]>;

/// Reaches some nodes once all of some others are reached. A node is a literal, a disjunction or the goal.
pub(super) struct Step {
    pub needs: Nodes,
    pub gives: Nodes,
    /// A step with no action is free.
    pub action: Option<ActionId>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub unmet: u32,
    pub cost: u32,
}

pub(super) struct Relaxation {
    pub steps: Vec<Step>,
    /// By node, the steps that need it.
    pub users: Vec<Nodes>,
    /// True in every state.
    pub always: u32,
    pub goal: u32,
    negations: Vec<Literal>,
    pub tallies: Vec<Tally>,
}

impl Relaxation {
    pub fn new(task: &Task, actions: impl Iterator<Item = ActionId>, wanted: &FixedBitSet) -> Self {
        let (always, users) = (wanted.len() as u32, vec![Nodes::new(); wanted.len() + 2]);
        let negations = wanted.ones().map(Literal::new).filter(|literal| !literal.value()).collect();
        let mut graph = Self { steps: Vec::new(), users, always, goal: always + 1, negations, tallies: Vec::new() };
        let gives = |effect: &Effect| -> Nodes {
            effect.changes.iter().map(|change| change.index() as u32).filter(|&node| wanted[node as usize]).collect()
        };
        for action in actions {
            let needs = graph.needs(task, &task.action(action).precondition);
            for effect in &task.action(action).effects {
                graph.add(task, &needs, &effect.condition, gives(effect), Some(action));
            }
        }
        for effect in task.definitions.iter().flatten().chain(&task.updates) {
            graph.add(task, &[], &effect.condition, gives(effect), None);
        }
        graph.add(task, &[], &task.goal, Nodes::from_elem(graph.goal, 1), None);
        graph
    }

    fn add(&mut self, task: &Task, shared: &[u32], condition: &Condition, gives: Nodes, action: Option<ActionId>) {
        if gives.is_empty() {
            return;
        }
        let mut needs = self.needs(task, condition);
        needs.extend_from_slice(shared);
        needs.sort_unstable();
        needs.dedup();
        needs.extend(needs.is_empty().then_some(self.always));
        needs.iter().for_each(|&node| self.users[node as usize].push(self.steps.len() as u32));
        self.tallies.push(Tally { unmet: needs.len() as u32, cost: action.is_some().into() });
        self.steps.push(Step { needs, gives, action });
    }

    fn needs(&mut self, task: &Task, condition: &Condition) -> Nodes {
        // No step makes a derived fact false, so that is taken as free.
        let literals = condition.literals.iter().filter(|literal| literal.value() || !task.derived.has(literal.fact()));
        let mut needs: Nodes = literals.map(|literal| literal.index() as u32).collect();
        for choice in &condition.choices {
            let node = self.users.len() as u32;
            self.users.push(Nodes::new());
            choice.iter().for_each(|alternative| self.add(task, &[], alternative, Nodes::from_elem(node, 1), None));
            needs.push(node);
        }
        needs
    }

    /// The steps that have the same action as this one. Only free steps can stand between them.
    pub fn steps_of_action(&self, step: u32) -> impl Iterator<Item = usize> {
        let (step, action) = (step as usize, self.steps[step as usize].action);
        let is_near = move |&index: &usize| self.steps[index].action.is_none_or(|other| Some(other) == action);
        (0..step).rev().take_while(is_near).chain((step..self.steps.len()).take_while(is_near))
    }

    #[inline]
    pub fn each_true_node(&self, state: &State, mut visit: impl FnMut(u32)) {
        visit(self.always);
        state.facts().for_each(|fact| visit(Literal::of(fact, true).index() as u32));
        self.negations
            .iter()
            .filter(|&&literal| state.holds(literal))
            .for_each(|literal| visit(literal.index() as u32));
    }
}

/// The cost of each node from one state.
#[derive(Default)]
pub(super) struct Exploration {
    pub costs: Vec<u32>,
    /// When costs are summed, the cheapest step to each node. Otherwise, the dearest need of each step.
    pub reasons: Vec<u32>,
    pub tallies: Vec<Tally>,
    queue: Buckets<u32>,
}

impl Exploration {
    /// A step costs its entry in `tallies` plus the sum of its needs, or else the dearest of them. Gives the goal's cost.
    #[inline]
    pub fn run<const SUMS: bool>(&mut self, graph: &Relaxation, tallies: &[Tally], state: &State) -> u32 {
        self.costs.clear();
        self.costs.resize(graph.users.len(), UNREACHED);
        self.reasons.resize(graph.users.len().max(graph.steps.len()), 0);
        self.tallies.clear();
        self.tallies.extend_from_slice(tallies);
        let Self { costs, reasons, tallies, queue } = self;
        queue.clear();
        graph.each_true_node(state, |node| {
            costs[node as usize] = 0;
            if SUMS {
                reasons[node as usize] = UNREACHED;
            }
            queue.push(0, node);
        });
        while let Some((cost, node)) = queue.pop() {
            if costs[node as usize] < cost {
                continue;
            } else if SUMS && node == graph.goal {
                break;
            }
            for &step in &graph.users[node as usize] {
                let tally = &mut tallies[step as usize];
                tally.unmet -= 1;
                tally.cost = tally.cost.saturating_add(if SUMS { cost } else { 0 });
                if tally.unmet > 0 {
                    continue;
                }
                let total = if SUMS { tally.cost.min(MAX_SUM) } else { tally.cost + cost };
                if !SUMS {
                    reasons[step as usize] = node;
                }
                for &given in &graph.steps[step as usize].gives {
                    if total < costs[given as usize] {
                        costs[given as usize] = total;
                        if SUMS {
                            reasons[given as usize] = step;
                        }
                        queue.push(total, given);
                    }
                }
            }
        }
        costs[graph.goal as usize]
    }
}
