//! Playthroughs saved by name, so that they outlive edits to the story.

use serde::{Deserialize, Serialize};

use super::{Mediator, Playthrough, Status};
use crate::drama::{self, PointId};
use crate::ids::Id;
use crate::mediation::{ActionId, Repair, Role, State, Task};

/// The format that [`Mediator::save`] writes.
pub const SAVE_VERSION: u32 = 1;

/// A playthrough, in a form that any serde format can store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    scenario: String,
    removed_rules: Vec<String>,
    history: Vec<SavedMoment>,
    plan: Vec<String>,
    status: Status,
    interventions: Vec<Repair>,
    player_has_acted: bool,
    pub(crate) drama: Option<drama::Save>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMoment {
    action: String,
    is_direction: bool,
    plot_points: Vec<String>,
}

/// Why a save was refused. The playthrough in hand is untouched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// It is not in the format.
    #[error("this is not a save of a PDDL story: {0}")]
    Malformed(String),
    /// Its format is not one that this version knows.
    #[error("the save has format version {0}, and this Storyhelm reads version {SAVE_VERSION}")]
    Version(u64),
    /// The story has another name, and none of the events could have happened in it.
    #[error("the save belongs to another story, {0:?}")]
    OtherStory(String),
    /// The drama manager refused its part.
    #[error(transparent)]
    Drama(#[from] drama::LoadError),
}

impl Save {
    /// Reads a save from JSON, telling a newer format from a damaged one.
    pub fn from_json(json: serde_json::Value) -> Result<Self, SaveError> {
        match json.get("version").and_then(serde_json::Value::as_u64) {
            Some(version) if version != u64::from(SAVE_VERSION) => Err(SaveError::Version(version)),
            _ => serde_json::from_value(json).map_err(|error| SaveError::Malformed(error.to_string())),
        }
    }
}

impl SavedMoment {
    fn action_in(&self, task: &Task, state: &State) -> Result<ActionId, String> {
        let found = match self.is_direction {
            // Its name is the drama story's, and need not be a PDDL word.
            true => task.direction(&self.action).ok_or_else(|| "the manager has no such action".to_owned()),
            false => {
                task.find_among(&self.action, state, |role| role != Role::Direction).map_err(|error| error.to_string())
            }
        };
        Some(found?).filter(|&action| task.allows(state, action)).ok_or_else(|| "it is not possible there".to_owned())
    }
}

impl Mediator {
    /// The playthrough so far, without any action that is still being thought about.
    pub fn save(&self) -> Save {
        let (scenario, task) = (self.scenario(), self.scenario().task());
        let point = |&point: &usize| Some(scenario.story()?.points().name(PointId::new(point)).to_owned());
        let history = self.play.history.iter().map(|moment| {
            let is_direction = task.role(moment.action) == Role::Direction;
            let action =
                if is_direction { task.verb(moment.action).to_owned() } else { task.action_name(moment.action) };
            SavedMoment { action, is_direction, plot_points: moment.told.iter().filter_map(point).collect() }
        });
        Save {
            version: SAVE_VERSION,
            scenario: scenario.name().to_owned(),
            removed_rules: self.play.removed.iter().map(|&rule| scenario.rules().name(rule).to_owned()).collect(),
            history: history.collect(),
            plan: self.plan().iter().map(|&step| task.action_name(step)).collect(),
            status: self.play.status,
            interventions: self.play.interventions.clone(),
            player_has_acted: self.play.player_has_acted,
            drama: None,
        }
    }

    /// Takes up a saved playthrough by replaying it, and says what no longer fits the story.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, SaveError> {
        if save.version != SAVE_VERSION {
            return Err(SaveError::Version(save.version.into()));
        }
        let (mut play, mut changes) = self.replay(save);
        if play.history.is_empty() && save.scenario != self.scenario().name() {
            return Err(SaveError::OtherStory(save.scenario.clone()));
        }
        let (task, mut state) = (self.hands.scenario.task(), play.state().clone());
        let steps = save.plan.iter().map_while(|step| {
            let step = task.find_action(step, &state).ok()?;
            state = task.after(&state, step);
            Some(step)
        });
        let plan: Vec<_> = steps.collect();
        match task.steps_to_goal(play.state(), plan.iter().copied()) {
            Some(length) => play.follow(plan[..length].to_vec()),
            None => self.hands.replan(&mut play),
        }
        if play.status == Status::Lost && save.status != Status::Lost {
            changes.push("the goal cannot be reached from here any more".to_owned());
        }
        (self.play, self.pending) = (play, None);
        Ok(changes)
    }

    fn replay(&self, save: &Save) -> (Playthrough, Vec<String>) {
        let (scenario, task) = (self.scenario(), self.scenario().task());
        let gone = save.removed_rules.iter().filter(|name| scenario.rules().get(name).is_none());
        let mut changes: Vec<_> =
            gone.map(|name| format!("the rule {name:?} was removed, and is no longer dynamic")).collect();
        let mut play =
            Playthrough::new(task, save.removed_rules.iter().filter_map(|name| scenario.rules().get(name)).collect());
        for moment in &save.history {
            let told = moment.plot_points.iter().filter_map(|name| Some(scenario.story()?.points().get(name)?.index()));
            match moment.action_in(task, play.state()) {
                Ok(action) => _ = play.record(scenario, action, told.collect()),
                Err(reason) => changes.push(format!("{} is left out: {reason}", moment.action)),
            }
        }
        (play.interventions, play.player_has_acted) = (save.interventions.clone(), save.player_has_acted);
        (play, changes)
    }
}
