//! Requests and replies in JSON: the one surface that `storyhelm serve` and every binding wrap.

mod request;

use request::Request;
use serde_json::{Map, Value, json};

use crate::drama::{Manager, Save};

/// The longest request that is read.
pub const MAX_REQUEST_BYTES: usize = 64 << 20;

/// A manager that is spoken to in JSON.
#[derive(Clone)]
pub struct Session {
    manager: Manager,
}

type Refusal = Box<dyn std::error::Error>;

impl Session {
    /// Serves `manager`.
    pub fn new(manager: Manager) -> Self {
        Self { manager }
    }

    /// The manager, for direct calls.
    pub fn manager(&mut self) -> &mut Manager {
        &mut self.manager
    }

    /// Answers one request, given as JSON text. A refused request changes nothing.
    pub fn request(&mut self, json: &[u8]) -> Value {
        let mut reply = Map::from_iter([("ok".to_owned(), Value::Bool(true))]);
        match Request::parse(json).and_then(|request| self.answer(request)) {
            Ok(Value::Object(fields)) => reply.extend(fields),
            Ok(_) => {}
            Err(refusal) => return json!({ "ok": false, "error": refusal.to_string() }),
        }
        reply.into()
    }

    fn answer(&mut self, request: Request) -> Result<Value, Refusal> {
        let manager = &mut self.manager;
        let story = manager.story().clone();
        let (points, actions, rooms) = (story.points(), story.actions(), story.map().rooms());
        match request {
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
