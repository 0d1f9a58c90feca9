//! The ways in which the player can break the story.
//!
//! The search is breadth first. The player may do anything, and a character anything that could be part of a plan and
//! leaves one, so the result does not depend on which plans the mediator happens to choose.

use std::rc::Rc;

use hashbrown::HashSet;

use super::mediator::plan_after;
use super::rows::Rows;
use super::{ActionId, MAX_SEARCH_BYTES, Mediator, Outcome, Response, RuleId, Search, State, Status};
use crate::budget::{Budget, Meter};
use crate::ids::Id;

/// With a plan of some dozens of steps.
const BYTES_A_NODE: usize = 300;

/// How far an audit looks.
#[derive(Clone, Copy, Debug)]
pub struct Bound {
    /// The longest witness, in actions.
    pub depth: usize,
    /// The most states of the world.
    pub states: usize,
    /// For all the searches for a plan together.
    pub budget: Budget,
}

impl Default for Bound {
    fn default() -> Self {
        Self { depth: usize::MAX, states: 100_000, budget: Budget::Work(1_000_000) }
    }
}

/// An action of the player's that leaves no plan.
#[derive(Clone, Debug)]
pub struct DeadEnd {
    /// A shortest way to it, which ends with the action. It is empty if the story is lost from the start.
    pub witness: Vec<ActionId>,
    /// The rules that the action fires and that the player has seen fire before.
    pub rules_seen: Vec<RuleId>,
    /// What the mediator does about it.
    pub response: Option<Response>,
}

/// The result of [`Mediator::audit`].
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// One for each action, and again for each set of its rules that the player may have seen. The shortest come first.
    pub dead_ends: Vec<DeadEnd>,
    /// Whether every state was examined and settled, so that no other action can break the story.
    pub complete: bool,
    /// Every way of up to this many actions was examined.
    pub depth: usize,
    /// How many states were examined.
    pub states: usize,
    /// In how many of them the search for a plan reached its limit.
    pub undecided: usize,
}

#[derive(Clone)]
enum Fate {
    Planned(Rc<[ActionId]>),
    Lost,
    Undecided,
}

struct Node {
    edge: Option<(usize, ActionId)>,
    depth: usize,
    fate: Fate,
    rules_seen: Vec<RuleId>,
}

struct Auditor<'a> {
    origin: &'a Mediator,
    worker: Mediator,
    meter: Meter,
    /// A state's words, and then the rules seen.
    rows: Rows<u64>,
    nodes: Vec<Node>,
    told: HashSet<(ActionId, Vec<RuleId>)>,
    audit: Audit,
}

impl Mediator {
    /// Finds the player's first fatal actions from here on. Play that goes on after a repair is not examined.
    pub fn audit(&self, bound: Bound) -> Audit {
        let (rows, nodes, told, audit) = Default::default();
        let mut auditor =
            Auditor { origin: self, worker: self.clone(), meter: Meter::new(bound.budget), rows, nodes, told, audit };
        auditor.reach(None, self.state(), self.observed_rules(), self.plan());
        if let Fate::Lost = auditor.nodes[0].fate {
            auditor.audit.dead_ends.push(DeadEnd { witness: Vec::new(), rules_seen: Vec::new(), response: None });
        }
        let (mut next, most_states) =
            (0, bound.states.min(MAX_SEARCH_BYTES / (size_of_val(self.state().words()) + BYTES_A_NODE)));
        while let Some(&Node { depth, ref fate, .. }) = auditor.nodes.get(next) {
            auditor.audit.depth = depth;
            if matches!(fate, Fate::Planned(plan) if !plan.is_empty()) {
                if depth >= bound.depth || auditor.nodes.len() >= most_states || auditor.meter.is_out() {
                    break;
                }
                auditor.expand(next);
            }
            next += 1;
        }
        let Auditor { audit, nodes, .. } = auditor;
        Audit { complete: next == nodes.len() && audit.undecided == 0, states: nodes.len(), ..audit }
    }
}

impl Auditor<'_> {
    fn expand(&mut self, node: usize) {
        let (scenario, task, hands) = (self.origin.scenario(), self.origin.scenario().task(), &self.origin.hands);
        let Fate::Planned(plan) = self.nodes[node].fate.clone() else { return };
        let state = State::from_words(&self.rows.get(node as u32)[..self.origin.state().words().len()]);
        let (view, mut allowed) = (scenario.senses.view(&state), Vec::new());
        for moves in [&hands.player_moves, &hands.character_moves] {
            moves.find(task, &state, &mut allowed);
            allowed.retain(|&action| scenario.is_players(action) || hands.planner.may_use(action));
            allowed.sort_unstable();
            for &action in &allowed {
                let (after, mut fired) = (task.after(&state, action), task.rules_fired(&state, action));
                let mut rules_seen = self.nodes[node].rules_seen.clone();
                rules_seen.extend(fired.iter().filter(|_| scenario.observes(&view, action, &state, &after)));
                let child = self.reach(Some((node, action)), &after, rules_seen, &plan);
                fired.retain(|rule| self.nodes[node].rules_seen.contains(rule));
                let is_fatal = matches!(self.nodes[child].fate, Fate::Lost) && scenario.is_players(action);
                if is_fatal && self.told.insert((action, fired.clone())) {
                    self.report(node, action, fired, &plan);
                }
            }
        }
    }

    /// The node of a state, whose fate is settled if it is new.
    fn reach(
        &mut self,
        edge: Option<(usize, ActionId)>,
        state: &State,
        mut rules_seen: Vec<RuleId>,
        plan: &[ActionId],
    ) -> usize {
        rules_seen.sort_unstable();
        rules_seen.dedup();
        let rules = rules_seen.iter().map(|&rule| rule.index() as u64);
        let (node, is_new) = self.rows.insert(&state.words().iter().copied().chain(rules).collect::<Vec<_>>());
        if is_new {
            let kept = edge.and_then(|(parent, action)| self.adapt(plan, parent, action, state));
            let fate = kept.map_or_else(|| self.search(state), |plan| Fate::Planned(plan.into()));
            let depth = edge.map_or(0, |(parent, _)| self.nodes[parent].depth + 1);
            self.nodes.push(Node { edge, depth, fate, rules_seen });
        }
        node as usize
    }

    /// The parent's plan, as it is or after a step that takes `action` back. That spares most of the searches.
    fn adapt(&self, plan: &[ActionId], parent: usize, action: ActionId, state: &State) -> Option<Vec<ActionId>> {
        let (task, hands, mut allowed) = (self.origin.scenario().task(), &self.origin.hands, Vec::new());
        plan_after(task, plan, action, state).map(|(_, plan)| plan).or_else(|| {
            let moves =
                if self.origin.scenario().is_players(action) { &hands.player_moves } else { &hands.character_moves };
            moves.find(task, state, &mut allowed);
            let before = self.rows.get(parent as u32);
            let back = allowed.into_iter().find(|&step| before.starts_with(task.after(state, step).words()))?;
            Some([&[back], plan].concat())
        })
    }

    fn search(&mut self, state: &State) -> Fate {
        let hands = &mut self.worker.hands;
        hands.planner.begin_again(state, Search::Fast);
        let steps = (0..hands.limits.search).inspect(|_| self.meter.count());
        match steps.filter_map(|_| hands.planner.step()).next() {
            Some(Outcome::Solved(plan)) => Fate::Planned(plan.into()),
            Some(Outcome::Unsolvable) => Fate::Lost,
            _ => {
                self.audit.undecided += 1;
                Fate::Undecided
            }
        }
    }

    fn report(&mut self, node: usize, action: ActionId, rules_seen: Vec<RuleId>, plan: &[ActionId]) {
        let edges = std::iter::successors(self.nodes[node].edge, |&(parent, _)| self.nodes[parent].edge);
        let mut witness: Vec<_> = edges.map(|(_, step)| step).collect();
        witness.reverse();
        let mut mediator = self.origin.clone();
        witness.iter().for_each(|&step| _ = mediator.play.record(self.origin.scenario(), step, Vec::new()));
        (mediator.play.plan, mediator.play.status) = (plan.to_vec(), Status::Running);
        witness.push(action);
        self.audit.dead_ends.push(DeadEnd { witness, rules_seen, response: mediator.act(action).ok() });
    }
}
