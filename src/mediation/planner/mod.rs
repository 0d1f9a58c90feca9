//! Forward search over a ground task. A search can stop when its budget runs out and go on in a later frame.

mod buckets;
mod exploration;
mod focus;
mod greedy;
mod hazards;
mod landmark_cut;
mod optimal;
mod relaxation;
mod relaxed_plan;
mod space;

use std::sync::Arc;

use focus::Focus;
use greedy::Greedy;
use optimal::Optimal;
pub use space::MAX_SEARCH_BYTES;

use super::task::{ActionId, Literal, State, Task};
use crate::budget::{Budget, Meter};
use crate::ids::Id;

/// Leaving out needless steps takes time that grows with the square of a plan's length.
const LONGEST_TRIMMED: usize = 400;

/// Which plan is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Any plan, soon: greedy best-first search on the length of a relaxed plan.
    Fast,
    /// A shortest plan: A* on landmark cuts.
    Optimal,
}

/// What a search has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These steps reach the goal.
    Solved(Vec<ActionId>),
    /// No plan exists: every state that could lead to the goal was examined.
    Unsolvable,
    /// The budget or the memory ran out, and nothing is known.
    GaveUp,
}

/// A searcher with its scratch memory. A clone shares the task and all that was worked out from it.
pub struct Planner {
    focus: Arc<Focus>,
    search: Search,
    start: State,
    settled: Option<Outcome>,
    greedy: Greedy,
    optimal: Optimal,
}

impl Clone for Planner {
    fn clone(&self) -> Self {
        Self::on(self.focus.clone())
    }
}

impl Planner {
    /// A planner that may use every action of the domain.
    pub fn new(task: impl Into<Arc<Task>>) -> Self {
        Self::restricted(task.into(), |_| true)
    }

    /// A planner that may use only some actions.
    pub fn restricted(task: Arc<Task>, is_usable: impl Fn(ActionId) -> bool) -> Self {
        Self::on(Arc::new(Focus::new(task, is_usable)))
    }

    fn on(focus: Arc<Focus>) -> Self {
        let (greedy, optimal, start) = Default::default();
        Self { focus, search: Search::Fast, start, settled: Some(Outcome::GaveUp), greedy, optimal }
    }

    /// Searches from `start` within one budget.
    pub fn plan(&mut self, start: &State, search: Search, budget: Budget) -> Outcome {
        self.begin(start, search);
        self.think(&mut Meter::new(budget))
    }

    /// Starts a search, for [`Self::think`] to carry out.
    pub fn begin(&mut self, start: &State, search: Search) {
        self.forget();
        self.begin_again(start, search);
    }

    /// Like [`Self::begin`], but a fast search passes over the states that earlier ones proved to be dead ends.
    pub(crate) fn begin_again(&mut self, start: &State, search: Search) {
        (self.search, self.settled) = (search, None);
        self.start.clone_from(start);
        match search {
            Search::Fast => self.greedy.begin(&self.focus, start),
            Search::Optimal => self.optimal.begin(&self.focus, start),
        }
    }

    pub(crate) fn forget(&mut self) {
        self.greedy.forget();
    }

    /// Goes on with the search. A unit of work is one new state, and the result does not depend on how the work is sliced.
    pub fn think(&mut self, meter: &mut Meter) -> Outcome {
        loop {
            meter.count();
            if let Some(outcome) = self.step() {
                return outcome;
            } else if meter.is_out() {
                return Outcome::GaveUp;
            }
        }
    }

    /// One unit of work. `Some` once more work would change nothing.
    pub(crate) fn step(&mut self) -> Option<Outcome> {
        if self.settled.is_none() {
            self.settled = match self.search {
                Search::Fast => self.greedy.step(&self.focus),
                Search::Optimal => self.optimal.step(&self.focus),
            };
            if let (Search::Fast, Some(Outcome::Solved(plan))) = (self.search, &mut self.settled) {
                trim(&self.focus.task, &self.start, plan);
            }
        }
        self.settled.clone()
    }

    /// Whether `change` undoes for good something that the goal has a use for.
    pub(crate) fn is_lasting_harm(&self, change: Literal) -> bool {
        self.focus.hazards.is_lasting(change)
    }

    /// Whether any plan that this planner makes could use `action`.
    pub fn may_use(&self, action: ActionId) -> bool {
        self.focus.actions.contains(action.index())
    }
}

/// Leaves out each step that the goal can do without, together with the steps that only it made possible.
fn trim(task: &Task, start: &State, plan: &mut Vec<ActionId>) {
    let (mut before, mut state, mut next) = (start.clone(), start.clone(), start.clone());
    let (mut index, mut rest) = (0, Vec::new());
    while index < plan.len() && plan.len() <= LONGEST_TRIMMED {
        state.clone_from(&before);
        rest.clear();
        for &step in &plan[index + 1..] {
            if task.allows(&state, step) && !task.is_goal(&state) {
                task.apply(&state, step, &mut next);
                std::mem::swap(&mut state, &mut next);
                rest.push(step);
            }
        }
        if task.is_goal(&state) {
            plan.truncate(index);
            plan.extend(&rest);
        } else {
            before = task.after(&before, plan[index]);
            index += 1;
        }
    }
}
