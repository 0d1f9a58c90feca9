//! The part of a task that bears on its goal. A plan needs nothing else, so neither does a proof that there is none.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::hazards::Hazards;
use super::relaxation::Relaxation;
use crate::ids::Id;
use crate::mediation::task::{ActionId, Condition, Effect, Literal, State, Successors, Task};

pub(super) struct Focus {
    pub task: Arc<Task>,
    /// Those that can make a wanted literal true.
    pub actions: FixedBitSet,
    /// States that differ only in other facts are the same to a search.
    facts: State,
    pub hazards: Hazards,
    pub successors: Successors,
    pub relaxation: Relaxation,
}

#[derive(Clone, Copy)]
enum Maker<'a> {
    Action(ActionId, &'a Effect),
    Definition(&'a Effect),
    Update(&'a Effect),
}

impl Focus {
    pub fn new(task: Arc<Task>, is_usable: impl Fn(ActionId) -> bool) -> Self {
        let (actions, wanted) = wanted(&task, is_usable);
        let mut facts = State::empty(task.fact_count());
        wanted.ones().for_each(|literal| facts.insert(Literal::new(literal).fact()));
        let ids: Vec<_> = actions.ones().map(ActionId::new).collect();
        let ids = || ids.iter().copied();
        let (successors, hazards) = (Successors::new(&task, ids()), Hazards::new(&task, ids(), &wanted));
        let relaxation = Relaxation::new(&task, ids(), &wanted, &hazards);
        Self { task, actions, facts, hazards, successors, relaxation }
    }

    #[inline]
    pub fn narrow(&self, state: &mut State) {
        state.combine(&self.facts, |all, wanted| all & wanted);
    }
}

/// Works back from the goal, to the actions and the literals that could help.
fn wanted(task: &Task, is_usable: impl Fn(ActionId) -> bool) -> (FixedBitSet, FixedBitSet) {
    let mut makers = vec![Vec::new(); 2 * task.fact_count()];
    let of_actions = task.actions().filter(|&action| is_usable(action));
    let of_actions = of_actions.flat_map(|id| task.action(id).effects.iter().map(move |e| Maker::Action(id, e)));
    let of_axioms =
        task.definitions.iter().flatten().map(Maker::Definition).chain(task.updates.iter().map(Maker::Update));
    for maker in of_actions.chain(of_axioms) {
        let (Maker::Action(_, effect) | Maker::Definition(effect) | Maker::Update(effect)) = maker;
        effect.changes.iter().for_each(|change| makers[change.index()].push(maker));
    }

    let mut actions = FixedBitSet::with_capacity(task.actions.len());
    let mut wants = Wants { literals: FixedBitSet::with_capacity(makers.len()), new: Vec::new() };
    wants.add(&task.goal, true);
    // When an update fires can matter as much as whether it does, so with updates no action is left out.
    for action in task.actions().filter(|&action| !task.updates.is_empty() && is_usable(action)) {
        actions.insert(action.index());
        wants.add(&task.action(action).precondition, true);
    }
    while let Some(literal) = wants.new.pop() {
        for (is_helpful, made) in [(true, literal), (false, literal.negated())] {
            for &maker in &makers[made.index()] {
                match maker {
                    Maker::Action(action, effect) => {
                        wants.add(&effect.condition, is_helpful);
                        if is_helpful && !actions.put(action.index()) {
                            wants.add(&task.action(action).precondition, true);
                        }
                    }
                    Maker::Definition(effect) => wants.add(&effect.condition, is_helpful),
                    Maker::Update(effect) => {
                        [true, false].into_iter().for_each(|met| wants.add(&effect.condition, met))
                    }
                }
            }
        }
    }
    (actions, wants.literals)
}

struct Wants {
    literals: FixedBitSet,
    new: Vec<Literal>,
}

impl Wants {
    /// It is wanted that `condition` be met, or that it not be.
    fn add(&mut self, condition: &Condition, is_met: bool) {
        condition.each_literal(&mut |literal| {
            let literal = if is_met { literal } else { literal.negated() };
            if !self.literals.put(literal.index()) {
                self.new.push(literal);
            }
        });
    }
}
