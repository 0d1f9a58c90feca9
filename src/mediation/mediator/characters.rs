//! The world's turn: characters act out the plan, and a drama manager changes facts.

use super::playthrough::plan_after;
use super::{Event, Kind, Mediator, MediatorError, Status};
use crate::budget::Budget;
use crate::mediation::{ActionId, ObjectId, Outcome, Search};

impl Mediator {
    /// Each character takes their next step of the plan, if it need not wait for another. If the player has let the turn
    /// go by and all are waiting for the player, they look for a way to end the story by themselves.
    pub fn advance(&mut self) -> Result<Vec<Event>, MediatorError> {
        self.check_ready()?;
        let mut events = Vec::new();
        self.advance_with(|_, event| events.push(event));
        Ok(events)
    }

    /// Calls `notice` after each step.
    pub(crate) fn advance_with(&mut self, mut notice: impl FnMut(&mut Self, Event)) {
        let (has_waited, mut done) = (!std::mem::take(&mut self.play.player_has_acted), Vec::new());
        if has_waited && self.status() == Status::Running && self.ready_step(&done).is_none() {
            let budget = Budget::Work(self.hands.limits.revision);
            if let Outcome::Solved(plan) = self.hands.characters_planner.plan(self.play.state(), Search::Fast, budget) {
                self.play.follow(plan);
            }
        }
        while let Some((step, plan)) = self.ready_step(&done) {
            done.push(self.scenario().actor(step));
            let event = self.play.record(&self.hands.scenario, step, Vec::new());
            self.play.follow(plan);
            notice(self, event);
        }
    }

    /// The player's next step of the plan, if it need not wait for anybody.
    pub fn hint(&self) -> Option<ActionId> {
        let step = *self.plan().iter().find(|&&step| self.scenario().is_players(step))?;
        self.plan_without(step).map(|_| step)
    }

    /// The plan that remains if `step` is taken now, ahead of those before it.
    fn plan_without(&self, step: ActionId) -> Option<Vec<ActionId>> {
        let task = self.scenario().task();
        let after = task.allows(self.state(), step).then(|| task.after(self.state(), step))?;
        plan_after(task, self.plan(), step, &after).filter(|(kind, _)| *kind == Kind::Constituent).map(|(_, plan)| plan)
    }

    /// A character's first step that can be taken now, and the plan that then remains.
    fn ready_step(&self, done: &[Option<ObjectId>]) -> Option<(ActionId, Vec<ActionId>)> {
        let (scenario, mut passed) = (self.scenario(), done.to_vec());
        self.plan().iter().filter(|&&step| !scenario.is_players(step)).find_map(|&step| {
            let actor = scenario.actor(step);
            let is_first = !passed.contains(&actor);
            passed.extend(is_first.then_some(actor));
            is_first.then(|| Some((step, self.plan_without(step)?)))?
        })
    }

    /// Carries out a drama manager's action, unless it would leave no known way to the goal.
    pub(crate) fn direct(&mut self, action: ActionId) -> Option<Event> {
        let task = self.hands.scenario.task();
        let after = task.after(self.play.state(), action);
        let plan = plan_after(task, &self.play.plan, action, &after).map(|(_, plan)| plan).or_else(|| {
            let outcome = self.hands.planner.plan(&after, Search::Fast, Budget::Work(self.hands.limits.search));
            if let Outcome::Solved(plan) = outcome { Some(plan) } else { None }
        })?;
        self.play.follow(plan);
        Some(self.play.record(&self.hands.scenario, action, Vec::new()))
    }

    /// The player has been told that a watched condition holds now, so no revision may deny it.
    pub(crate) fn tell(&mut self, watched: usize) {
        self.play.history.last_mut().into_iter().for_each(|moment| moment.told.push(watched));
    }
}
