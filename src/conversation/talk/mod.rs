//! One conversation in play.
//!
//! Nothing changes between moments, and each moment is set for a whole millisecond. A tick only carries out the
//! moments that have fallen due, so the length of a frame cannot matter.

mod clock;
mod controls;
mod manners;
mod offers;
mod save;
mod speech;
mod turns;
mod view;

use std::sync::Arc;
use std::time::Duration;

use fixedbitset::FixedBitSet;
pub(super) use offers::REACH;
pub use offers::{Claim, Offer};
pub use save::Save;
pub use speech::Speech;

use self::speech::Utterance;
use super::attention::Attention;
use super::scene::{PACES, STRONGEST};
use super::{ActorId, FauxPas, Happening, LineId, Scene, Stage, Status, TopicId, What};
use crate::ids::Id;

/// Counted from the start of the conversation.
type Millis = u64;

/// Room for a frame's happenings, apart from the topics that one line can open.
const USUAL_HAPPENINGS: usize = 64;

/// Plays a [`Scene`]. A clone is another playthrough that shares the content.
#[derive(Clone, Debug)]
pub struct Conversation {
    scene: Arc<Scene>,
    seed: u64,
    pace: f64,
    turn_by_turn: bool,
    player: Option<ActorId>,
    nanos: u64,
    minds: Vec<Mind>,
    said: Vec<LineId>,
    is_said: FixedBitSet,
    is_raised: FixedBitSet,
    /// By topic, in anyone's attention.
    furthest: Vec<Stage>,
    utterance: Option<Utterance>,
    /// When somebody last began or stopped speaking. Every wait is counted from here.
    since: Millis,
    /// The line that was spoken to its end at `since`.
    finished: Option<LineId>,
    /// A question, and who owes the answer.
    question: Option<(LineId, ActorId)>,
    lull_at: Option<Millis>,
    /// After a lull and until the next line is heard, each topic is weighed as if it had all the attention.
    is_casting_about: bool,
    is_players_turn: bool,
    status: Status,
    pub(super) steering: Steering,
    pub(super) happenings: Vec<Happening>,
}

#[derive(Clone, Debug)]
struct Mind {
    attention: Attention,
    emotions: Vec<f64>,
    /// By actor: the slights that are not yet paid back or forgiven.
    grudges: Vec<f64>,
    is_present: bool,
    /// When they will next think of speaking.
    wakes_at: Option<Millis>,
    /// The latest line that they heard.
    prompt: Option<LineId>,
    /// The faux pas that they have suffered since they last spoke.
    slight: Option<FauxPas>,
}

/// What a director has in force. It follows from the drama manager's state, and so is not saved.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    /// By topic: how much is taken off the rank of its lines.
    pub pull: Vec<f64>,
    /// The events whose lines are not offered.
    pub denied: FixedBitSet,
    /// A line to be said at the first chance.
    pub cue: Option<LineId>,
}

/// A call that a conversation refuses. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum TalkError {
    /// See [`Conversation::say`].
    #[error("the line {0:?} is not on offer now")]
    NotOnOffer(String),
    /// See [`Conversation::say`].
    #[error("{0} is speaking already; stop that line first")]
    Speaking(String),
    /// See [`Conversation::stop`].
    #[error("the player is not speaking")]
    NotSpeaking,
    /// An ending has been heard.
    #[error("the conversation has reached its ending")]
    Over,
    /// See [`Conversation::set_pace`].
    #[error("the pace must be from {} to {}", PACES.start(), PACES.end())]
    Pace,
    /// See [`Conversation::set_emotion`].
    #[error("an emotion must be from -{STRONGEST} to {STRONGEST}")]
    Emotion,
}

impl Conversation {
    /// The start of `scene`. The seed decides the actors' whims, if the scene gives them any.
    pub fn new(scene: impl Into<Arc<Scene>>, seed: u64) -> Self {
        let scene = scene.into();
        let mut conversation = Self::blank(scene.clone(), seed);
        for (mind, actor) in conversation.minds.iter_mut().zip(&scene.actors) {
            scene.opening.iter().chain(&actor.opening).for_each(|&topic| mind.attention.mention(topic));
        }
        conversation.note_stages();
        conversation.stir();
        conversation
    }

    /// With no topic open and nothing due.
    fn blank(scene: Arc<Scene>, seed: u64) -> Self {
        let (topics, events) = (scene.topics.len(), scene.event_names.len());
        let minds = scene.actors.iter().map(|actor| {
            let mut emotions = vec![0.0; scene.emotion_names.len()];
            actor.emotions.iter().for_each(|&(emotion, level)| emotions[emotion.index()] = level);
            Mind {
                attention: Attention::new(&scene),
                emotions,
                grudges: vec![0.0; scene.actors.len()],
                is_present: true,
                wakes_at: None,
                prompt: None,
                slight: None,
            }
        });
        Self {
            seed,
            pace: scene.rules.pace,
            turn_by_turn: scene.rules.turn_by_turn,
            player: scene.player,
            nanos: 0,
            minds: minds.collect(),
            said: Vec::with_capacity(scene.lines.len()),
            is_said: FixedBitSet::with_capacity(scene.lines.len()),
            is_raised: FixedBitSet::with_capacity(events),
            furthest: vec![Stage::Hidden; topics],
            utterance: None,
            since: 0,
            finished: None,
            question: None,
            lull_at: None,
            is_casting_about: false,
            is_players_turn: false,
            status: Status::Running,
            steering: Steering { pull: vec![0.0; topics], denied: FixedBitSet::with_capacity(events), cue: None },
            happenings: Vec::with_capacity(USUAL_HAPPENINGS + topics),
            scene,
        }
    }

    /// Starts again with this seed. The pace and the choice of player are kept.
    pub fn restart(&mut self, seed: u64) {
        let Self { pace, turn_by_turn, player, .. } = *self;
        *self = Self { pace, turn_by_turn, ..Self::new(self.scene.clone(), seed) };
        self.set_player(player);
    }

    #[inline]
    fn mind(&self, actor: ActorId) -> &Mind {
        &self.minds[actor.index()]
    }

    pub(super) fn tell(&mut self, what: What) {
        self.happenings.push(Happening { at: Duration::from_millis(self.now()), what });
    }

    fn furthest_stage(&self, topic: TopicId) -> Stage {
        self.minds.iter().map(|mind| mind.attention.stage(topic)).max().unwrap_or(Stage::Hidden)
    }

    fn note_stages(&mut self) {
        self.furthest = self.scene.topic_names.ids().map(|topic| self.furthest_stage(topic)).collect();
    }

    fn note_stage(&mut self, topic: TopicId) {
        let stage = self.furthest_stage(topic);
        if std::mem::replace(&mut self.furthest[topic.index()], stage) != stage {
            self.tell(What::Stage(topic, stage));
        }
    }
}
