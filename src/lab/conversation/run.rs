//! One simulated conversation.

use std::time::Duration;

use serde_json::{Value, json};

use super::players::{Manner, Player};
use crate::conversation::{Conversation, Director, EventId, LineId, Scene, Stage, Status, TopicId, What};
use crate::session::conversation::Request;

/// The depth of every topic is noted this often.
pub const SAMPLE_EVERY: Duration = Duration::from_secs(10);
/// A run is given up after this long.
const LONGEST: Duration = Duration::from_secs(3 * 3600);

/// How a run came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// At an ending.
    Ended(EventId),
    /// Nobody had anything left to say. In a scene with endings, that is a softlock.
    TalkedOut,
    /// The player could have spoken and would not, or the time ran out.
    Unfinished,
}

/// What happened in one simulated conversation.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The seed of the conversation and of the player.
    pub seed: u64,
    /// How it came out.
    pub outcome: Outcome,
    /// How long it took.
    pub length: Duration,
    /// The lines heard, in order.
    pub said: Vec<LineId>,
    /// The topics that came to their climax.
    pub climaxes: Vec<TopicId>,
    /// The player's faux pas.
    pub faux_pas: usize,
    /// For each sample, the topics that had any depth in the player's attention.
    pub depths: Vec<Vec<(TopicId, f64)>>,
    /// When the player spoke, or passed.
    inputs: Vec<(Duration, Option<LineId>)>,
}

impl Run {
    /// Plays from the start.
    pub fn play(director: &mut Director, manner: Manner, seed: u64) -> Self {
        director.reset(Some(seed));
        let (mut player, mut happenings) = (Player::new(manner, seed), Vec::new());
        let (mut climaxes, mut faux_pas, mut depths, mut inputs) = (Vec::new(), 0, Vec::new(), Vec::new());
        while director.conversation().status() == Status::Running && director.conversation().elapsed() < LONGEST {
            let conversation = director.conversation_mut();
            let now = conversation.elapsed();
            let is_acting = player.acts_at.is_some_and(|at| at <= now);
            let choice = is_acting.then(|| player.choose(conversation)).flatten();
            if let Some(line) = choice.filter(|&line| conversation.say(line).is_ok()) {
                inputs.push((now, Some(line)));
            } else if conversation.awaits_player() && (is_acting || manner == Manner::Silent) {
                conversation.pass();
                inputs.push((now, None));
                if conversation.awaits_player() {
                    break;
                }
            } else if conversation.awaits_player() && player.acts_at.is_none() {
                player.plan(now);
            }
            let until_sample = (SAMPLE_EVERY * depths.len() as u32).saturating_sub(now);
            let until_act = player.acts_at.map(|at| at.saturating_sub(now));
            let step = conversation.time_to_next().into_iter().chain(until_act).fold(until_sample, Duration::min);
            // What the player has just done is seen before any time passes.
            happenings.extend(director.tick(if choice.is_some() { Duration::ZERO } else { step }));
            let conversation = director.conversation();
            for happening in happenings.drain(..) {
                player.notice(happening.what, conversation);
                match happening.what {
                    What::Stage(topic, Stage::Climax) => climaxes.push(topic),
                    What::FauxPas { by, .. } if conversation.player() == Some(by) => faux_pas += 1,
                    _ => {}
                }
            }
            if conversation.elapsed() >= SAMPLE_EVERY * depths.len() as u32 {
                depths.push(sample(conversation));
            }
        }
        let conversation = director.conversation();
        let outcome = match conversation.status() {
            Status::TalkedOut => Outcome::TalkedOut,
            Status::Running | Status::Ended => conversation.ending().map_or(Outcome::Unfinished, Outcome::Ended),
        };
        let (length, said) = (conversation.elapsed(), conversation.said().to_vec());
        Self { seed, outcome, length, said, climaxes, faux_pas, depths, inputs }
    }

    /// The requests of the line protocol that play it again.
    pub fn replay(&self, scene: &Scene) -> Vec<Value> {
        let (mut requests, mut now) = (vec![Request::Reset { seed: Some(self.seed) }], Duration::ZERO);
        let mut tick_to =
            |at: Duration| Request::Tick { ms: (at - std::mem::replace(&mut now, at)).as_millis() as f64 };
        for &(at, line) in &self.inputs {
            let input =
                line.map_or(Request::Pass {}, |line| Request::Say { line: scene.lines().name(line).to_owned() });
            requests.extend([tick_to(at), input]);
        }
        requests.push(tick_to(self.length));
        requests.iter().map(|request| json!(request)).collect()
    }
}

fn sample(conversation: &Conversation) -> Vec<(TopicId, f64)> {
    let scene = conversation.scene();
    let regards =
        conversation.player().or(scene.actors().ids().next()).into_iter().flat_map(|it| conversation.attention(it));
    let open = scene.topics().ids().zip(regards).filter(|(_, regard)| regard.stage.is_open() && regard.depth > 0.0);
    open.map(|(topic, regard)| (topic, regard.depth)).collect()
}
