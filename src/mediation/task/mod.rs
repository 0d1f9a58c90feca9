//! A ground planning task, and the one transition function that the planner, the mediator and the audit all step.

mod names;
mod state;
mod successors;

use std::path::Path;

pub use names::ActionError;
pub(crate) use names::{GroundAtom, Signature, Vocabulary};
use smallvec::SmallVec;
pub(crate) use state::Condition;
pub use state::{FactId, Literal, State};
pub(crate) use successors::Successors;

use super::pddl::{self, ObjectId, OperatorId, Role};
use crate::content::{Diagnostics, Document, Sources};
use crate::ids::{Id, dense_id};

dense_id!(
    /// An operator with its parameters bound.
    ActionId
);
dense_id!(
    /// A conditional effect that the author marked as dynamic.
    RuleId
);

impl RuleId {
    /// A rule being in force is a fact like any other, so that revising one needs no new grounding.
    pub(crate) fn in_force(self) -> Literal {
        Literal::of(FactId::new(self.index()), true)
    }
}

/// Updates that still undo each other after this many rounds are left as they stand.
const MAX_UPDATE_ROUNDS: usize = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    pub condition: Condition,
    pub changes: SmallVec<[Literal; 4]>,
    /// Whether it was written with a `when`, even one whose condition turned out always to hold.
    pub is_conditional: bool,
}

#[derive(Debug)]
pub(crate) struct Action {
    pub operator: OperatorId,
    pub arguments: SmallVec<[ObjectId; 4]>,
    pub precondition: Condition,
    pub effects: SmallVec<[Effect; 1]>,
}

/// A domain and a problem, grounded once.
#[derive(Debug)]
pub struct Task {
    pub(crate) vocabulary: Vocabulary,
    /// In order of operator, then of arguments.
    pub(crate) actions: Vec<Action>,
    /// The definitions of derived facts, layer by layer.
    pub(crate) definitions: Vec<Vec<Effect>>,
    pub(crate) derived: State,
    /// Changes that follow every action.
    pub(crate) updates: Vec<Effect>,
    /// Before definitions and updates, with every rule in force.
    pub(crate) initial: State,
    pub(crate) goal: Condition,
    pub(crate) watched: Vec<Condition>,
    pub(crate) rule_count: usize,
}

impl Task {
    /// Reads and grounds a domain and a problem, and gives the warnings.
    pub fn load(
        domain: impl AsRef<Path>,
        problem: impl AsRef<Path>,
        sources: &dyn Sources,
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        let (domain, problem) = (Document::open(domain.as_ref(), sources)?, Document::open(problem.as_ref(), sources)?);
        let task = pddl::read(&domain, Some(&problem)).and_then(|reader| super::ground::ground(reader.model, &domain));
        domain.finish(task, problem.take_diagnostics())
    }

    /// The state at the start.
    pub fn start(&self) -> State {
        self.start_without(&[])
    }

    /// The state at the start, in a world that never had these rules.
    pub fn start_without(&self, rules: &[RuleId]) -> State {
        let mut state = self.initial.clone();
        rules.iter().for_each(|rule| _ = state.set(rule.in_force().negated()));
        self.settle(&mut state);
        state
    }

    /// Whether the goal holds.
    #[inline]
    pub fn is_goal(&self, state: &State) -> bool {
        self.goal.holds(state)
    }

    /// How many facts can change.
    pub fn fact_count(&self) -> usize {
        self.vocabulary.fact_atoms.len() + self.rule_count
    }

    /// Every action of the domain that could ever be taken, whether or not it serves the goal.
    pub fn actions(&self) -> impl Iterator<Item = ActionId> {
        (0..self.actions.len()).map(ActionId::new).filter(|&action| self.role(action) == Role::Ordinary)
    }

    #[inline]
    pub(crate) fn action(&self, action: ActionId) -> &Action {
        &self.actions[action.index()]
    }

    /// Who may use the action.
    pub fn role(&self, action: ActionId) -> Role {
        self.vocabulary.operators[self.action(action).operator.index()].role
    }

    /// The objects that its parameters stand for.
    pub fn arguments(&self, action: ActionId) -> &[ObjectId] {
        &self.action(action).arguments
    }

    /// Whether the action's precondition holds.
    #[inline]
    pub fn allows(&self, state: &State, action: ActionId) -> bool {
        self.action(action).precondition.holds(state)
    }

    /// The state after an action. Its precondition is not checked.
    pub fn after(&self, before: &State, action: ActionId) -> State {
        let mut after = before.clone();
        self.apply(before, action, &mut after);
        after
    }

    /// Like [`Self::after`], into a state that is used again.
    #[inline]
    pub(crate) fn apply(&self, before: &State, action: ActionId, after: &mut State) {
        after.clone_from(before);
        // Deletes come first, so that an action which both deletes and adds a fact leaves it true.
        for value in [false, true] {
            for effect in self.fired(before, action) {
                effect
                    .changes
                    .iter()
                    .filter(|change| change.value() == value)
                    .for_each(|&change| _ = after.set(change));
            }
        }
        if !(self.definitions.is_empty() && self.updates.is_empty()) {
            self.settle(after);
        }
    }

    #[inline]
    pub(crate) fn fired(&self, before: &State, action: ActionId) -> impl Iterator<Item = &Effect> {
        self.action(action).effects.iter().filter(move |effect| effect.condition.holds(before))
    }

    /// The dynamic rules that fire if the action is taken now, each once.
    pub fn rules_fired(&self, before: &State, action: ActionId) -> Vec<RuleId> {
        let guards = self.fired(before, action).flat_map(|effect| &effect.condition.literals);
        let mut rules: Vec<_> = guards.filter_map(|guard| self.rule_of(guard.fact())).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    pub(crate) fn rule_of(&self, fact: FactId) -> Option<RuleId> {
        (fact.index() < self.rule_count).then(|| RuleId::new(fact.index()))
    }

    /// How many of `steps` it takes to reach the goal from `state`, if they do reach it.
    pub fn steps_to_goal(&self, state: &State, steps: impl IntoIterator<Item = ActionId>) -> Option<usize> {
        let (mut state, mut next, mut steps, mut taken) = (state.clone(), state.clone(), steps.into_iter(), 0);
        while !self.is_goal(&state) {
            self.apply(&state, steps.next().filter(|&step| self.allows(&state, step))?, &mut next);
            std::mem::swap(&mut state, &mut next);
            taken += 1;
        }
        Some(taken)
    }

    fn settle(&self, state: &mut State) {
        let sweep = |effects: &[Effect], state: &mut State| {
            let mut has_changed = false;
            for effect in effects {
                if effect.changes.iter().any(|&change| !state.holds(change)) && effect.condition.holds(state) {
                    effect.changes.iter().for_each(|&change| has_changed |= state.set(change));
                }
            }
            has_changed
        };
        for round in 0.. {
            state.combine(&self.derived, |facts, derived| facts & !derived);
            self.definitions.iter().for_each(|layer| while sweep(layer, state) {});
            if round == MAX_UPDATE_ROUNDS || !sweep(&self.updates, state) {
                break;
            }
        }
    }
}
