//! The task with nothing ever undone. Both heuristics start from the cost of reaching each literal in it.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::hazards::Hazards;
use crate::ids::Id;
use crate::mediation::task::{Action, ActionId, Condition, Effect, Literal, State, Task};

/// A precaution that takes more steps than this is not thought worth taking.
const PRICE_OF_HARM: u32 = 100;

pub(super) type Nodes = SmallVec<[u32; 4]>;

/// Reaches some nodes once all of some others are reached. A node is a literal, a disjunction or the goal.
pub(super) struct Step {
    pub needs: Nodes,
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
    /// What each step gives, end to end, since most of a search's time goes into reading it.
    given: Vec<u32>,
    given_ends: Vec<u32>,
    /// By node, the steps that need it.
    pub users: Vec<Nodes>,
    /// True in every state.
    pub always: u32,
    pub goal: u32,
    negations: Vec<Literal>,
    pub tallies: Vec<Tally>,
}

impl Relaxation {
    pub fn new(task: &Task, actions: impl Iterator<Item = ActionId>, wanted: &FixedBitSet, hazards: &Hazards) -> Self {
        let (always, users) = (wanted.len() as u32, vec![Nodes::new(); wanted.len() + 2]);
        let negations = wanted.ones().map(Literal::new).filter(|literal| !literal.value()).collect();
        let (steps, given, tallies) = Default::default();
        let mut graph = Self { steps, given, given_ends: vec![0], users, always, goal: always + 1, negations, tallies };
        let gives = |effect: &Effect| -> Nodes {
            effect.changes.iter().map(|change| change.index() as u32).filter(|&node| wanted[node as usize]).collect()
        };

        for action in actions {
            let Action { precondition, effects, .. } = task.action(action);
            let mut needs = graph.needs(precondition);
            for effect in effects {
                let is_fatal = hazards.is_fatal(effect);
                if is_fatal || hazards.is_harmful(effect) && !effect.condition.is_always() {
                    needs.extend(graph.precaution(&effect.condition, is_fatal));
                }
            }
            // Many effects share one node for what they all need.
            if effects.len() > 2 && needs.len() > 2 {
                let ready = graph.new_node();
                graph.add(&needs, &Condition::default(), ready.clone(), None);
                needs = ready;
            }
            for effect in effects.iter().filter(|effect| !hazards.is_fatal(effect)) {
                graph.add(&needs, &effect.condition, gives(effect), Some(action));
            }
        }
        task.definitions.iter().for_each(|layer| graph.add_negations(layer, wanted));
        for effect in task.definitions.iter().flatten().chain(&task.updates) {
            graph.add(&[], &effect.condition, gives(effect), None);
        }
        graph.add(&[], &task.goal, Nodes::from_elem(graph.goal, 1), None);
        graph
    }

    fn new_node(&mut self) -> Nodes {
        self.users.push(Nodes::new());
        Nodes::from_elem(self.users.len() as u32 - 1, 1)
    }

    fn add(&mut self, shared: &[u32], condition: &Condition, gives: Nodes, action: Option<ActionId>) {
        if gives.is_empty() {
            return;
        }
        let mut needs = self.needs(condition);
        needs.extend_from_slice(shared);
        needs.sort_unstable();
        needs.dedup();
        needs.extend(needs.is_empty().then_some(self.always));
        needs.iter().for_each(|&node| self.users[node as usize].push(self.steps.len() as u32));
        self.tallies.push(Tally { unmet: needs.len() as u32, cost: action.is_some().into() });
        self.steps.push(Step { needs, action });
        self.given.extend(gives);
        self.given_ends.push(self.given.len() as u32);
    }

    /// A node that is reached by keeping `danger` from holding. Unless that is a must, it is also reached at a price, so
    /// that it steers the estimate towards the precautions that a real plan takes and proves nothing false.
    fn precaution(&mut self, danger: &Condition, is_a_must: bool) -> Nodes {
        let node = self.new_node();
        self.add(&[], &danger.negated(), node.clone(), None);
        if !is_a_must {
            self.add(&[], &Condition::default(), node.clone(), None);
            self.tallies.last_mut().into_iter().for_each(|tally| tally.cost = PRICE_OF_HARM);
        }
        node
    }

    /// A derived fact is false when all its definitions are. Where they go in a circle, that is taken as free.
    fn add_negations(&mut self, layer: &[Effect], wanted: &FixedBitSet) {
        let mut by_fact = BTreeMap::<_, Condition>::new();
        layer.iter().for_each(|definition| _ = by_fact.entry(definition.changes[0].fact()).or_default());
        let mut is_circular = false;
        for definition in layer {
            definition.condition.each_literal(&mut |literal| is_circular |= by_fact.contains_key(&literal.fact()));
        }
        for definition in layer.iter().filter(|_| !is_circular) {
            let none_hold = by_fact.entry(definition.changes[0].fact()).or_default();
            none_hold.choices.extend(definition.condition.negated().choices);
        }
        for (fact, condition) in by_fact {
            let node = Literal::of(fact, false).index();
            self.add(&[], &condition, wanted[node].then_some(node as u32).into_iter().collect(), None);
        }
    }

    fn needs(&mut self, condition: &Condition) -> Nodes {
        let mut needs: Nodes = condition.literals.iter().map(|literal| literal.index() as u32).collect();
        for choice in &condition.choices {
            let node = self.new_node();
            choice.iter().for_each(|alternative| self.add(&[], alternative, node.clone(), None));
            needs.extend(node);
        }
        needs
    }

    #[inline]
    pub fn gives(&self, step: u32) -> &[u32] {
        let ends = &self.given_ends[step as usize..][..2];
        &self.given[ends[0] as usize..ends[1] as usize]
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
        let negations = self.negations.iter().filter(|&&literal| state.holds(literal));
        negations.for_each(|literal| visit(literal.index() as u32));
    }
}
