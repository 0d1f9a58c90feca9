//! What a game can ask of a drama manager.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Refusal, Service};
use crate::drama::{Effect, Manager, Save, Story};

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset { seed: Option<u64> },
    Decide {},
    Happened { plot_point: String },
    Moved { room: String },
    Unavailable { actions: Vec<String> },
    Failed {},
    Placed { plot_point: String, room: String },
    Describe {},
    Predict {},
    Score {},
    Explain {},
    Save {},
    Load { save: Value },
}

impl Service for Manager {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let manager = self;
        let story = manager.story().clone();
        let (points, actions, rooms) = (story.points(), story.actions(), story.map().rooms());
        match request.parse()? {
            Request::Reset { seed: None } => manager.reset(),
            Request::Reset { seed: Some(seed) } => manager.restart(seed),
            Request::Moved { room } => manager.moved(rooms.find(&room)?),
            Request::Placed { plot_point, room } => manager.placed(points.find(&plot_point)?, rooms.find(&room)?),
            Request::Unavailable { actions: names } => {
                manager.set_unavailable(names.iter().map(|name| actions.find(name)).collect::<Result<Vec<_>, _>>()?);
            }
            Request::Decide {} => return Ok(json!({ "action": manager.decide().map(|action| actions.name(action)) })),
            Request::Happened { plot_point } => return Ok(json!(manager.happened(&plot_point)?)),
            Request::Failed {} => return Ok(json!({ "undone": actions.name(manager.failed()?) })),
            Request::Describe {} => return Ok(describe(&story)),
            Request::Predict {} => {
                let odds =
                    manager.predict().into_iter().map(|(point, chance)| (points.name(point).to_owned(), json!(chance)));
                return Ok(json!({ "next": odds.collect::<Map<_, _>>() }));
            }
            Request::Score {} => return Ok(json!(manager.score())),
            Request::Explain {} => return Ok(json!({ "moves": manager.explain() })),
            Request::Save {} => return Ok(json!({ "save": manager.save() })),
            Request::Load { save } => {
                let changes = manager.load(&Save::from_json(save)?)?;
                return Ok(json!({ "changes": changes.iter().map(ToString::to_string).collect::<Vec<_>>() }));
            }
        }
        Ok(Value::Null)
    }
}

fn describe(story: &Story) -> Value {
    let (points, actions, rooms) = (story.points(), story.actions(), story.map().rooms());
    let point = |id| {
        let point = story.point(id);
        let thought = point.thought.map(|thought| story.thoughts().name(thought));
        json!({ "id": points.name(id), "room": rooms.name(point.room), "thought": thought, "ending": point.ending, "text": point.text })
    };
    let effect = |effect: &Effect| json!({ "verb": effect.verb(), "plot_point": points.name(effect.point()) });
    let action = |id| {
        let action = story.action(id);
        let effects = Value::from_iter(action.effects.iter().map(effect));
        json!({ "id": actions.name(id), "effects": effects, "manipulation": action.manipulation, "text": action.text })
    };
    json!({
        "name": story.name(),
        "plot_points": Value::from_iter(points.ids().map(point)),
        "actions": Value::from_iter(actions.ids().map(action)),
        "rooms": Value::from_iter(rooms.names()),
    })
}
