//! Which of some actions a state allows, without looking at them all.

use super::{ActionId, Literal, State, Task};
use crate::ids::Id;

/// Each action is filed under one fact that it needs, and looked at only while that fact is true.
#[derive(Debug)]
pub(crate) struct Successors {
    by_fact: Vec<Vec<ActionId>>,
    unfiled: Vec<ActionId>,
}

impl Successors {
    pub fn new(task: &Task, actions: impl Iterator<Item = ActionId>) -> Self {
        let mut successors = Self { by_fact: vec![Vec::new(); task.fact_count()], unfiled: Vec::new() };
        for action in actions {
            let needed = task.action(action).precondition.literals.iter().filter(|literal| literal.value());
            // What is false at the start is seldom true.
            let rarity =
                |literal: &&Literal| (task.initial.holds(**literal), successors.by_fact[literal.fact().index()].len());
            match needed.min_by_key(rarity) {
                Some(literal) => successors.by_fact[literal.fact().index()].push(action),
                None => successors.unfiled.push(action),
            }
        }
        successors
    }

    /// Replaces `allowed`. Its order depends only on the task and the state.
    #[inline]
    pub fn find(&self, task: &Task, state: &State, allowed: &mut Vec<ActionId>) {
        allowed.clear();
        let mut take =
            |actions: &[ActionId]| allowed.extend(actions.iter().filter(|&&action| task.allows(state, action)));
        take(&self.unfiled);
        state.facts().for_each(|fact| take(&self.by_fact[fact.index()]));
    }
}
