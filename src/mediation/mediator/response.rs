//! What the mediator says of an action.

use serde::{Deserialize, Serialize};

use crate::mediation::{ActionId, Literal, Repair, RuleId, State};

/// How the story stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// There is a plan that reaches the goal.
    Running,
    /// The goal holds.
    Ended,
    /// It is proved that no plan reaches the goal.
    Lost,
    /// The search for a plan reached its limit. It is tried again after the next action.
    Undecided,
}

/// How an action stands to the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// It is a step of the plan.
    Constituent,
    /// The plan still works.
    Consistent,
    /// It breaks the plan.
    Exceptional,
    /// There was no plan.
    Unplanned,
}

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// What was carried out.
    pub action: ActionId,
    /// Whether the player observed it.
    pub seen: bool,
    /// What became true and what false.
    pub changes: Vec<Literal>,
    /// Those of the changes that came from conditional effects.
    pub conditional: Vec<Literal>,
}

/// An event as the player observed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    /// What was carried out.
    pub action: ActionId,
    /// Its effects, except on hidden facts.
    pub effects: Vec<Literal>,
    /// The facts that were true and in sight afterwards.
    pub in_sight: State,
}

/// A dependency that an action reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// What had to stay true.
    pub literal: Literal,
    /// The event that made it true, unless it was so from the start.
    pub established_by: Option<ActionId>,
    /// The step that needs it, unless the goal does.
    pub needed_by: Option<ActionId>,
}

/// What was changed to save the story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Alibi {
    /// The kind of intervention.
    pub repair: Repair,
    /// Rules that have now never held.
    pub rules: Vec<RuleId>,
    /// Unseen events that have now never happened.
    pub undone: Vec<ActionId>,
    /// Unseen events that have now happened.
    pub added: Vec<ActionId>,
    /// What was carried out in place of the action.
    pub failure_mode: Option<ActionId>,
}

/// The answer to an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// How it stood to the plan.
    pub kind: Kind,
    /// The dependencies that it reversed, one for each fact. Those that nothing can restore come first.
    pub broken: Vec<Link>,
    /// The intervention. An exceptional action with none was accommodated, if the story is still running.
    pub alibi: Option<Alibi>,
    /// Whether it was proved, and not just feared, that the action as it stood left no plan.
    pub was_dead_end: bool,
    /// What the game should show.
    pub event: Event,
    /// Facts that a revision of the past changed, as they stood before the action. None was in sight.
    pub revised: Vec<Literal>,
    /// How the story stands now.
    pub status: Status,
}

impl Response {
    /// What the mediator did: the intervention, `accommodation`, or else `None`.
    pub fn remedy(&self) -> Option<String> {
        let is_replanned = self.kind == Kind::Exceptional && self.status == Status::Running;
        self.alibi
            .as_ref()
            .map(|alibi| alibi.repair.to_string())
            .or_else(|| is_replanned.then(|| "accommodation".into()))
    }
}

/// An action that is refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MediatorError {
    /// The action, and why its precondition fails.
    #[error("{0} is not possible now: {1}")]
    NotAllowed(String, String),
    /// The goal holds.
    #[error("the story has ended")]
    Ended,
    /// See [`super::Mediator::think`].
    #[error("the last action is still being thought about")]
    Busy,
}
