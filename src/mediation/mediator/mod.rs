//! The mediator that a game talks to.

mod characters;
mod deliberation;
mod dependencies;
mod playthrough;
mod response;
mod rewrite;
mod save;

use std::sync::Arc;

use deliberation::Deliberation;
pub use dependencies::Dependency;
pub(crate) use playthrough::{Playthrough, plan_after};
pub use response::{Alibi, Event, Kind, Link, MediatorError, Response, Sighting, Status};
pub use save::{SAVE_VERSION, Save, SaveError};

use super::task::{ActionId, RuleId, State, Successors};
use super::{Limits, Outcome, Planner, Repair, Scenario, Search};
use crate::budget::{Budget, Meter};

/// Keeps one playthrough's ending within reach. A clone is another playthrough that shares the story; an action that
/// is still being thought about is not part of it.
pub struct Mediator {
    pub(crate) hands: Stagehands,
    pub(crate) play: Playthrough,
    pending: Option<Pending>,
    /// A playthrough with nothing in it but the first plan.
    opening: Arc<Playthrough>,
}

/// All that works on a playthrough without being part of it.
#[derive(Clone)]
pub(crate) struct Stagehands {
    pub scenario: Arc<Scenario>,
    pub planner: Planner,
    /// For plans that ask nothing of the player.
    characters_planner: Planner,
    pub player_moves: Arc<Successors>,
    pub character_moves: Arc<Successors>,
    repairs: Vec<Repair>,
    pub limits: Limits,
}

enum Pending {
    /// It needs no search: the plan that is left of it is known, or the story is already lost.
    Plain(ActionId, Option<(Kind, Vec<ActionId>)>),
    Open(Box<Deliberation>),
}

impl Clone for Mediator {
    fn clone(&self) -> Self {
        Self { hands: self.hands.clone(), play: self.play.clone(), pending: None, opening: self.opening.clone() }
    }
}

impl Mediator {
    /// Makes the first plan.
    pub fn new(scenario: impl Into<Arc<Scenario>>) -> Self {
        let scenario = scenario.into();
        let (task, planner) = (scenario.task(), Planner::new(scenario.task().clone()));
        let moves =
            |of_player| Successors::new(task, task.actions().filter(|&it| scenario.is_players(it) == of_player));
        let mut hands = Stagehands {
            characters_planner: Planner::restricted(task.clone(), |action| !scenario.is_players(action)),
            player_moves: moves(true).into(),
            character_moves: moves(false).into(),
            repairs: scenario.repairs().to_vec(),
            limits: scenario.limits(),
            scenario: scenario.clone(),
            planner,
        };
        let mut play = Playthrough::new(task, Vec::new());
        hands.replan(&mut play);
        Self { hands, opening: play.clone().into(), play, pending: None }
    }

    /// Starts a new playthrough, with every rule back in force.
    pub fn reset(&mut self) {
        (self.play, self.pending) = (Playthrough::clone(&self.opening), None);
    }

    /// Sets the repairs that may be made and their order, in place of the author's.
    pub fn set_repairs(&mut self, repairs: &[Repair]) {
        self.hands.repairs = repairs.to_vec();
    }

    /// Follows the given steps from here, such as an author's own, if they reach the goal. Says whether they do.
    pub fn set_plan(&mut self, steps: &[ActionId]) -> bool {
        let length = self.scenario().task().steps_to_goal(self.state(), steps.iter().copied());
        length.filter(|_| !self.is_thinking()).map(|length| self.play.follow(steps[..length].to_vec())).is_some()
    }

    /// Answers an action, and carries it out. It is usually the player's, but a game may report any character's.
    pub fn act(&mut self, action: ActionId) -> Result<Response, MediatorError> {
        self.begin(action)?;
        Ok(self.think(Budget::Unlimited).expect("an action was begun, and the budget has no end"))
    }

    /// Takes up an action, for [`Self::think`] to answer.
    pub fn begin(&mut self, action: ActionId) -> Result<(), MediatorError> {
        self.check_ready()?;
        let (task, state) = (self.hands.scenario.task(), self.play.state());
        task.check_allowed(state, action).map_err(|why| MediatorError::NotAllowed(task.action_name(action), why))?;
        let after = task.after(state, action);
        self.pending = Some(match plan_after(task, &self.play.plan, action, &after) {
            None if self.play.status != Status::Lost => {
                Pending::Open(Deliberation::new(&mut self.hands, &self.play, action, &after).into())
            }
            kept => Pending::Plain(action, kept),
        });
        Ok(())
    }

    /// Thinks for one frame about the action that was begun, and carries it out once the answer is ready. `None` until
    /// then, or if none was begun. The answer does not depend on how the work is sliced.
    pub fn think(&mut self, budget: Budget) -> Option<Response> {
        let response = match self.pending.take()? {
            Pending::Plain(action, kept) => self.let_stand(action, kept),
            Pending::Open(deliberation) => self.deliberate(deliberation, Meter::new(budget))?,
        };
        self.play.player_has_acted |= self.hands.scenario.is_players(response.event.action);
        Some(response)
    }

    fn let_stand(&mut self, action: ActionId, kept: Option<(Kind, Vec<ActionId>)>) -> Response {
        let kind = kept.as_ref().filter(|_| self.status() == Status::Running).map_or(Kind::Unplanned, |kept| kept.0);
        let event = self.play.record(&self.hands.scenario, action, Vec::new());
        kept.into_iter().for_each(|(_, plan)| self.play.follow(plan));
        let (broken, alibi, revised) = Default::default();
        Response { kind, broken, alibi, was_dead_end: false, event, revised, status: self.status() }
    }

    fn deliberate(&mut self, mut deliberation: Box<Deliberation>, mut meter: Meter) -> Option<Response> {
        loop {
            meter.count();
            if let Some(verdict) = deliberation.step(&mut self.hands, &self.play) {
                return Some(deliberation.conclude(&self.hands, &mut self.play, verdict));
            } else if meter.is_out() {
                self.pending = Some(Pending::Open(deliberation));
                return None;
            }
        }
    }

    /// Whether an action was begun and its answer is not yet taken.
    pub fn is_thinking(&self) -> bool {
        self.pending.is_some()
    }

    pub(crate) fn check_ready(&self) -> Result<(), MediatorError> {
        match self.play.status {
            _ if self.is_thinking() => Err(MediatorError::Busy),
            Status::Ended => Err(MediatorError::Ended),
            _ => Ok(()),
        }
    }

    /// The story.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.hands.scenario
    }

    /// What is true now.
    pub fn state(&self) -> &State {
        self.play.state()
    }

    /// How the story stands.
    pub fn status(&self) -> Status {
        self.play.status
    }

    /// The steps that remain, the player's among them.
    pub fn plan(&self) -> &[ActionId] {
        &self.play.plan
    }

    /// The causal links of the steps that remain.
    pub fn dependencies(&self) -> Vec<Dependency> {
        let has_plan = self.play.status == Status::Running;
        if has_plan {
            dependencies::dependencies(self.scenario().task(), self.state(), self.plan())
        } else {
            Vec::new()
        }
    }

    /// What the player can do now, in order.
    pub fn options(&self) -> Vec<ActionId> {
        let mut options = Vec::new();
        if self.play.status != Status::Ended {
            self.hands.player_moves.find(self.scenario().task(), self.state(), &mut options);
        }
        options.sort_unstable();
        options
    }

    /// The past as it now stands, each event with whether the player observed it.
    pub fn history(&self) -> impl ExactSizeIterator<Item = (ActionId, bool)> {
        self.play.history.iter().map(|moment| (moment.action, moment.seen))
    }

    /// What the player observed of the events in [`Self::history`], leaving out the first `skipped`.
    pub fn sightings(&self, skipped: usize) -> impl Iterator<Item = Sighting> {
        let (senses, task) = (&self.scenario().senses, self.scenario().task());
        let seen = self.play.history.iter().enumerate().skip(skipped).filter(|(_, moment)| moment.seen);
        seen.map(|(at, moment)| {
            let mut in_sight = senses.view(&moment.after).facts;
            in_sight.combine(&moment.after, |visible, held| visible & held);
            let effects = senses.outcome(task, self.play.state_before(at), moment.action);
            Sighting { action: moment.action, effects, in_sight }
        })
    }

    /// The dynamic rules that have been removed.
    pub fn removed_rules(&self) -> &[RuleId] {
        &self.play.removed
    }

    /// The dynamic rules that fired in events that the player observed.
    pub fn observed_rules(&self) -> Vec<RuleId> {
        self.play.rules_fired(self.scenario().task(), |moment| moment.seen)
    }

    /// The interventions so far, in order.
    pub fn interventions(&self) -> &[Repair] {
        &self.play.interventions
    }
}

impl Stagehands {
    fn replan(&mut self, play: &mut Playthrough) {
        match self.planner.plan(play.state(), Search::Fast, Budget::Work(self.limits.search)) {
            Outcome::Solved(plan) => play.follow(plan),
            outcome => play.abandon_plan(outcome == Outcome::Unsolvable),
        }
    }
}
