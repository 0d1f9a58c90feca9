//! What has happened, and what is planned.

use super::dependencies::dependencies;
use super::{Event, Kind, Link, Status};
use crate::mediation::task::{ActionId, RuleId, State, Task};
use crate::mediation::{Repair, Scenario};

/// One event of the past.
#[derive(Clone, Debug)]
pub(crate) struct Moment {
    pub action: ActionId,
    pub seen: bool,
    pub after: State,
    /// The watched conditions that the player was told of just then.
    pub told: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Playthrough {
    pub removed: Vec<RuleId>,
    pub start: State,
    pub history: Vec<Moment>,
    pub plan: Vec<ActionId>,
    pub status: Status,
    pub interventions: Vec<Repair>,
    /// Since the characters last had their turn.
    pub player_has_acted: bool,
}

impl Playthrough {
    pub fn new(task: &Task, removed: Vec<RuleId>) -> Self {
        let (history, plan, interventions) = Default::default();
        let start = task.start_without(&removed);
        Self { removed, start, history, plan, status: Status::Undecided, interventions, player_has_acted: false }
    }

    pub fn state(&self) -> &State {
        self.state_before(self.history.len())
    }

    pub fn state_before(&self, moment: usize) -> &State {
        moment.checked_sub(1).map_or(&self.start, |earlier| &self.history[earlier].after)
    }

    /// Carries out an action, whatever it does to the plan.
    pub fn record(&mut self, scenario: &Scenario, action: ActionId, told: Vec<usize>) -> Event {
        let (task, before) = (scenario.task(), self.state());
        let (after, view) = (task.after(before, action), scenario.senses.view(before));
        let seen = scenario.observes(&view, action, before, &after);
        let changes = after.changes_since(before);
        let is_conditional =
            |change: &_| task.fired(before, action).any(|it| it.is_conditional && it.changes.contains(change));
        let conditional = changes.iter().copied().filter(is_conditional).collect();
        self.history.push(Moment { action, seen, after, told });
        Event { action, seen, changes, conditional }
    }

    pub fn follow(&mut self, plan: Vec<ActionId>) {
        self.status = if plan.is_empty() { Status::Ended } else { Status::Running };
        self.plan = plan;
    }

    pub fn abandon_plan(&mut self, is_proved_lost: bool) {
        self.status = if is_proved_lost { Status::Lost } else { Status::Undecided };
        self.plan.clear();
    }

    /// The dynamic rules that fired at some of the moments, each once.
    pub fn rules_fired(&self, task: &Task, is_counted: impl Fn(&Moment) -> bool) -> Vec<RuleId> {
        let moments = self.history.iter().enumerate().filter(|(_, moment)| is_counted(moment));
        let mut rules: Vec<_> =
            moments.flat_map(|(at, moment)| task.rules_fired(self.state_before(at), moment.action)).collect();
        rules.sort_unstable();
        rules.dedup();
        rules
    }

    /// The links of the plan that hold now and not in `after`. Of those for one literal, the goal's or else the first.
    pub fn links_broken(&self, task: &Task, after: &State) -> Vec<Link> {
        let (mut links, mut told) = (dependencies(task, self.state(), &self.plan), after.clone());
        links.sort_by_key(|link| link.to < self.plan.len());
        let broken = links.into_iter().filter(|link| link.from.is_none() && told.set(link.literal)).map(|link| {
            let made_at = (0..self.history.len()).rfind(|&moment| !self.state_before(moment).holds(link.literal));
            let established_by = made_at.map(|moment| self.history[moment].action);
            Link { literal: link.literal, established_by, needed_by: self.plan.get(link.to).copied() }
        });
        broken.collect()
    }
}

/// What is left of `plan` once `action` has led to `after`, if that still reaches the goal.
pub(crate) fn plan_after(
    task: &Task,
    plan: &[ActionId],
    action: ActionId,
    after: &State,
) -> Option<(Kind, Vec<ActionId>)> {
    let without = |skipped: usize| {
        let rest = plan.iter().enumerate().filter(move |&(place, _)| place != skipped).map(|(_, &step)| step);
        Some(rest.clone().take(task.steps_to_goal(after, rest)?).collect())
    };
    let as_a_step = plan.iter().position(|&step| step == action).and_then(without);
    as_a_step.map(|rest| (Kind::Constituent, rest)).or_else(|| Some((Kind::Consistent, without(plan.len())?)))
}
