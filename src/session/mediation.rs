//! What a game can ask of a mediated PDDL story.

use serde::Deserialize;
use serde_json::{Value, json};

use super::mediation_json::Json;
use super::{Refusal, Service};
use crate::budget::Budget;
use crate::mediation::{Director, Mediator, MediatorError, Save};

/// A PDDL story in play.
#[derive(Clone)]
pub struct MediatedStory {
    /// The mediator, and the drama manager if there is one.
    pub director: Director,
    /// For each `act` and `think`. When it runs out, the reply is `pending`.
    pub budget: Budget,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset { seed: Option<u64> },
    Look {},
    Act { action: String },
    Think {},
    Advance {},
    Plan {},
    State {},
    Score {},
    Save {},
    Load { save: Value },
}

impl Service for MediatedStory {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let (scenario, director) = (self.director.mediator().scenario().clone(), &mut self.director);
        let (mediator, json) = (director.mediator(), Json(&scenario));
        Ok(match request.parse()? {
            Request::Reset { seed } => {
                director.reset(seed);
                json!({ "status": director.mediator().status() })
            }
            Request::Act { action } => {
                director.begin(scenario.task().find_action(&action, mediator.state())?)?;
                self.think()
            }
            Request::Think {} if mediator.is_thinking() => self.think(),
            Request::Think {} => return Err("no action is pending".into()),
            Request::Advance {} => {
                let happenings = json.happenings(&director.advance()?);
                json!({ "happenings": happenings, "status": director.mediator().status() })
            }
            Request::Look {} => look(mediator),
            Request::Plan {} => plan(mediator),
            Request::State {} => state(mediator),
            Request::Score {} => json!(director.score().ok_or("this story has no drama manager to score it")?),
            // The pending action would be lost without a word.
            Request::Save {} if mediator.is_thinking() => return Err(MediatorError::Busy.into()),
            Request::Save {} => json!({ "save": director.save() }),
            Request::Load { save } => json!({ "changes": director.load(&Save::from_json(save)?)? }),
        })
    }
}

impl MediatedStory {
    fn think(&mut self) -> Value {
        let Some((response, happenings)) = self.director.think(self.budget) else { return json!({ "pending": true }) };
        let json = Json(self.director.mediator().scenario());
        let mut reply = json.response(&response);
        reply["happenings"] = json.happenings(&happenings);
        reply
    }
}

fn look(mediator: &Mediator) -> Value {
    let (scenario, state) = (mediator.scenario(), mediator.state());
    json!({
        "status": mediator.status(),
        "facts": scenario.in_sight(state),
        "places": scenario.whereabouts(state),
        "text": scenario.describe(state),
        "options": Json(scenario).actions(&mediator.options()),
    })
}

fn plan(mediator: &Mediator) -> Value {
    let (task, steps) = (mediator.scenario().task(), mediator.plan());
    let dependencies = mediator.dependencies().into_iter().map(|link| {
        json!({ "fact": task.literal_name(link.literal), "from": link.from, "to": (link.to < steps.len()).then_some(link.to) })
    });
    json!({
        "status": mediator.status(),
        "plan": Json(mediator.scenario()).actions(steps),
        "dependencies": Value::from_iter(dependencies),
        "hint": mediator.hint().map(|step| task.action_name(step)),
    })
}

fn state(mediator: &Mediator) -> Value {
    let (task, json) = (mediator.scenario().task(), Json(mediator.scenario()));
    let history = mediator.history().map(|(action, seen)| json!({ "action": task.action_name(action), "seen": seen }));
    json!({
        "facts": task.true_atoms(mediator.state()),
        "history": Value::from_iter(history),
        "removed_rules": json.rules(mediator.removed_rules()),
        "observed_rules": json.rules(&mediator.observed_rules()),
    })
}
