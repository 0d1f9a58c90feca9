//! What a game can ask of a conversation.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::conversation_json::Json;
use super::{OpenError, Opener, Refusal, Service};
use crate::conversation::{ActorId, Conversation, Director, Save, Scene, Status};

/// The longest time that one request can let pass: a day.
const MOST_MILLIS: f64 = 86_400_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Request {
    Reset { seed: Option<u64> },
    Tick { ms: f64 },
    Advance {},
    Say { line: String },
    Stop {},
    Pass {},
    Pace { pace: Option<f64>, turn_by_turn: Option<bool> },
    Attend { topic: String, actor: Option<String> },
    Feel { actor: String, emotion: String, level: f64 },
    Present { actor: String, present: bool },
    Look {},
    State {},
    Score {},
    Save {},
    Load { save: Value },
}

impl Opener<'_> {
    /// The file as a conversation. The options of a drama manager apply to its own, if it has one.
    pub fn conversation(&mut self) -> Result<Director, OpenError> {
        if self.options.alters_story() {
            return Err(OpenError::Options(
                "for a conversation, weights and variety are set in its story's file".into(),
            ));
        }
        let scene = self.accept(Scene::load(self.path, self.sources)?);
        let manager = scene.story().map(|story| self.manager(story.clone())).transpose()?;
        Ok(Director::with(Conversation::new(scene, self.options.seed), manager)?)
    }
}

impl Service for Director {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let scene = self.conversation().scene().clone();
        let (json, mut time, mut happenings) = (Json(&scene), Duration::ZERO, Vec::new());
        let conversation = self.conversation_mut();
        match request.parse()? {
            Request::Reset { seed } => self.reset(seed),
            Request::Tick { ms } => time = duration(ms)?,
            Request::Advance {} => {
                let said = conversation.said().len();
                let is_done = |it: &Conversation| it.said().len() > said && it.speaker().is_none();
                while let Some(time) = self.conversation().time_to_next().filter(|_| !is_done(self.conversation())) {
                    happenings.extend(self.tick(time));
                }
            }
            Request::Say { line } => conversation.say(scene.lines().find(&line)?)?,
            Request::Stop {} => conversation.stop()?,
            Request::Pass {} => conversation.pass(),
            Request::Pace { pace, turn_by_turn } => {
                pace.into_iter().try_for_each(|pace| conversation.set_pace(pace))?;
                turn_by_turn.into_iter().for_each(|is_on| conversation.set_turn_by_turn(is_on));
            }
            Request::Attend { topic, actor } => {
                let actor = actor.map(|name| scene.actors().find(&name)).transpose()?;
                conversation.draw_attention(scene.topics().find(&topic)?, actor);
            }
            Request::Feel { actor, emotion, level } => {
                conversation.set_emotion(scene.actors().find(&actor)?, scene.emotions().find(&emotion)?, level)?;
            }
            Request::Present { actor, present } => conversation.set_present(scene.actors().find(&actor)?, present),
            Request::Look {} => return Ok(look(conversation)),
            Request::State {} => return Ok(state(conversation)),
            Request::Score {} => {
                return Ok(json!(self.manager().ok_or("this scene has no story to score it by")?.score()));
            }
            Request::Save {} => return Ok(json!({ "save": self.save() })),
            Request::Load { save } => return Ok(json!({ "changes": self.load(&Save::from_json(save)?)? })),
        }
        happenings.extend(self.tick(time));
        Ok(json!({ "status": self.conversation().status(), "happenings": json.happenings(&happenings) }))
    }
}

pub(crate) fn duration(millis: f64) -> Result<Duration, String> {
    let is_allowed = (0.0..=MOST_MILLIS).contains(&millis);
    let time = is_allowed.then(|| Duration::from_nanos((millis * 1e6).round() as u64));
    time.ok_or_else(|| format!("ms must be from 0 to {MOST_MILLIS}"))
}

fn look(conversation: &Conversation) -> Value {
    let (scene, json) = (conversation.scene(), Json(conversation.scene()));
    let speech = conversation
        .speech()
        .map(|speech| json.line(speech.line, [("ms", Json::millis(speech.length)), ("spoken", speech.spoken.into())]));
    let menu = conversation
        .menu()
        .into_iter()
        .map(|offer| json.line(offer.line, [("claim", json!(offer.claim)), ("rank", offer.rank.into())]));
    let question = conversation
        .question()
        .map(|(line, owing)| json!({ "line": scene.lines().name(line), "owed_by": scene.actors().name(owing) }));
    let ending = conversation.ending().filter(|_| conversation.status() == Status::Ended);
    let mut reply = json!({
        "status": conversation.status(),
        "at": Json::millis(conversation.elapsed()),
        "speech": speech,
        "question": question,
        "awaits_player": conversation.awaits_player(),
        "ending": ending.map(|event| scene.events().name(event)),
    });
    reply["menu"] = menu.collect();
    reply
}

fn state(conversation: &Conversation) -> Value {
    let scene = conversation.scene();
    let mind = |actor: ActorId| {
        let emotions = scene.emotions().ids().map(|emotion| conversation.emotion(actor, emotion).into());
        let grudges = scene.actors().ids().map(|other| conversation.grudge(actor, other).into());
        let topics = conversation.attention(actor).map(|regard| json!(regard));
        let fields = [
            by_name(scene.emotions().names(), emotions),
            conversation.civility(actor).into(),
            by_name(scene.actors().names(), grudges),
            by_name(scene.topics().names(), topics),
        ];
        by_name(["emotions", "civility", "grudges", "topics"].into_iter(), fields.into_iter())
    };
    let mut reply = json!({ "player": conversation.player().map(|player| scene.actors().name(player)) });
    reply["actors"] = by_name(scene.actors().names(), scene.actors().ids().map(mind));
    reply
}

fn by_name<'a>(names: impl Iterator<Item = &'a str>, values: impl Iterator<Item = Value>) -> Value {
    names.map(str::to_owned).zip(values).collect::<Map<_, _>>().into()
}
