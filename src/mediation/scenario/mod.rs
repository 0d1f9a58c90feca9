//! A PDDL story with all that its author says about mediating it.

mod files;
mod read;
mod read_drama;
mod read_operators;
mod read_phrases;

use std::fmt;
use std::sync::Arc;

pub use files::check_pddl;
pub(crate) use files::is_pddl;
use serde::{Deserialize, Serialize};

use super::narration::Phrases;
use super::pddl::{ObjectId, OperatorId, Role};
use super::senses::Senses;
use super::task::{ActionId, RuleId, Task};
use crate::drama::Story;
use crate::ids::{Id, Names};

/// A way to save the story when no new plan can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repair {
    /// A dynamic rule is removed from the world for good.
    OperatorRevision,
    /// What the characters did out of the player's sight is rewritten.
    EventRevision,
    /// The action has another outcome, this once.
    FailureMode,
}

impl Repair {
    /// In the order in which they are tried unless the author sets another.
    pub const ALL: [Self; 3] = [Self::OperatorRevision, Self::EventRevision, Self::FailureMode];
}

impl fmt::Display for Repair {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["operator revision", "event revision", "failure mode"][*self as usize])
    }
}

/// The most work that the mediator puts into one question. Unlike a frame's budget, these can change the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// States examined in a search for a plan.
    pub search: u64,
    /// States examined in one attempt at a revision, its searches for a plan included.
    pub revision: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { search: 50_000, revision: 3000 }
    }
}

/// How a drama manager's story is tied to the world's facts.
#[derive(Debug)]
pub(crate) struct Drama {
    /// Each plot point's condition is the task's watched condition with the same number.
    pub story: Arc<Story>,
    /// How obvious each kind of [`Repair`] is.
    pub manipulation: [f64; 3],
}

/// A story's content: checked and grounded once, and shared by every playthrough.
#[derive(Debug)]
pub struct Scenario {
    name: String,
    task: Arc<Task>,
    player: Option<ObjectId>,
    /// For each operator, the parameter that carries it out.
    actors: Vec<Option<usize>>,
    rules: Names<RuleId>,
    repairs: Vec<Repair>,
    limits: Limits,
    pub(crate) senses: Senses,
    pub(crate) phrases: Phrases,
    pub(crate) drama: Option<Drama>,
}

impl Scenario {
    /// The title, or else the domain's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The ground domain and problem.
    pub fn task(&self) -> &Arc<Task> {
        &self.task
    }

    /// The player's character. Where there is none, the player makes every move and sees everything.
    pub fn player(&self) -> Option<ObjectId> {
        self.player
    }

    pub(crate) fn note_on_player(&self) -> Option<&'static str> {
        let note = "note: no character is marked (player x) or named in mediation.ron, so the player makes every move";
        self.player.is_none().then_some(note)
    }

    /// The dynamic rules' names and ids.
    pub fn rules(&self) -> &Names<RuleId> {
        &self.rules
    }

    /// The repairs that the author allows, in the order in which they are tried.
    pub fn repairs(&self) -> &[Repair] {
        &self.repairs
    }

    /// The author's limits on work.
    pub fn limits(&self) -> Limits {
        self.limits
    }

    /// The drama manager's story, if there is one.
    pub fn story(&self) -> Option<&Arc<Story>> {
        self.drama.as_ref().map(|drama| &drama.story)
    }

    /// Who carries out the action. An action with no parameters just happens.
    #[inline]
    pub fn actor(&self, action: ActionId) -> Option<ObjectId> {
        let action = self.task.action(action);
        self.actors[action.operator.index()].map(|parameter| action.arguments[parameter])
    }

    /// Whether the action is one that the player takes.
    #[inline]
    pub fn is_players(&self, action: ActionId) -> bool {
        self.player.is_none() || self.actor(action) == self.player
    }

    /// What the mediator may put in place of `action`, in the author's order.
    pub fn failure_modes(&self, action: ActionId) -> impl Iterator<Item = ActionId> {
        let action = self.task.action(action);
        let operators = self.task.vocabulary.operators.iter().enumerate();
        let modes = operators.filter(|(_, operator)| operator.role == Role::FailureMode(action.operator));
        modes.filter_map(|(mode, _)| self.task.bind(OperatorId::new(mode), &action.arguments))
    }
}
