//! Conversations saved by name, so that they outlive edits to the sheet.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::manners::DEEPEST_GRUDGE;
use super::speech::{BEATS, Utterance};
use super::{Conversation, Mind};
use crate::conversation::scene::{PACES, STRONGEST};
use crate::conversation::{FauxPas, Roster, Scene, Stage, Status};
use crate::drama;
use crate::ids::Id;
use crate::saves::{self, Changes, Digits, LoadError, SAVE_VERSION};

/// Far past any real time in milliseconds, and small enough for sums of them.
const LATEST: u64 = 1 << 48;
const MOST_FOCUS: f64 = 1e12;

/// A conversation at any moment, in a form that any serde format can store. Times are in milliseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    scene: String,
    seed: Digits,
    pace: f64,
    turn_by_turn: bool,
    player: Option<String>,
    nanoseconds: Digits,
    status: Status,
    said: Vec<String>,
    events: Vec<String>,
    actors: BTreeMap<String, SavedMind>,
    speech: Option<SavedSpeech>,
    since: Digits,
    finished: Option<String>,
    question: Option<(String, String)>,
    lull_at: Option<Digits>,
    is_casting_about: bool,
    is_players_turn: bool,
    pub(in crate::conversation) drama: Option<drama::Save>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMind {
    /// Stage, focus, depth, and the lines heard since it came up.
    topics: BTreeMap<String, (Stage, f64, f64, u32)>,
    emotions: BTreeMap<String, f64>,
    grudges: BTreeMap<String, f64>,
    is_present: bool,
    wakes_at: Option<Digits>,
    prompt: Option<String>,
    slight: Option<FauxPas>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedSpeech {
    line: String,
    began: Digits,
    length: Digits,
    beats_gone: u8,
    broke_in: bool,
}

impl Save {
    /// Reads a save from JSON, telling a newer format from a damaged one.
    pub fn from_json(json: serde_json::Value) -> Result<Self, LoadError> {
        saves::from_json(json)
    }

    fn check(&self, scene: &Scene) -> Result<(), LoadError> {
        let is_time = |time: Digits| time.0 <= LATEST;
        let is_sound = |mind: &SavedMind| {
            let mut levels = mind.topics.values().flat_map(|&(_, focus, depth, _)| [focus, depth]);
            levels.all(|level| (0.0..=MOST_FOCUS).contains(&level))
                && mind.emotions.values().all(|level| level.abs() <= STRONGEST)
                && mind.grudges.values().all(|grudge| (0.0..=DEEPEST_GRUDGE).contains(grudge))
                && mind.wakes_at.is_none_or(is_time)
        };
        let is_speakable = |speech: &SavedSpeech| {
            is_time(speech.began) && (1..=LATEST).contains(&speech.length.0) && BEATS.len() > speech.beats_gone.into()
        };
        let is_in_range = PACES.contains(&self.pace)
            && self.lull_at.into_iter().chain([self.since]).all(is_time)
            && self.speech.as_ref().is_none_or(is_speakable)
            && self.actors.values().all(is_sound);
        let mut topics = self.actors.values().flat_map(|mind| mind.topics.keys());
        saves::check_version(self.version)?;
        if !is_in_range {
            return Err(LoadError::Malformed("a number is out of range".to_owned()));
        }
        let is_ours = topics.any(|topic| scene.topics().get(topic).is_some());
        is_ours.then_some(()).ok_or_else(|| LoadError::OtherStory(self.scene.clone()))
    }
}

impl Changes {
    /// A change of letter case alone loses nothing.
    fn find_in<I: Id>(&mut self, roster: &Roster<I>, name: &str) -> Option<I> {
        roster.get(name).or_else(|| self.find(roster, name))
    }
}

fn named<I: Id>(roster: &Roster<I>, id: I) -> String {
    roster.name(id).to_owned()
}

impl Mind {
    fn save(&self, scene: &Scene) -> SavedMind {
        let attention = &self.attention;
        let touched = scene
            .topics()
            .ids()
            .filter(|&topic| attention.stage(topic) != Stage::Hidden || attention.focus(topic) > 0.0);
        let regard =
            |topic| (attention.stage(topic), attention.focus(topic), attention.depth(topic), attention.age(topic));
        let grudges = scene.actors().names().map(str::to_owned).zip(self.grudges.iter().copied());
        SavedMind {
            topics: touched.map(|topic| (named(scene.topics(), topic), regard(topic))).collect(),
            emotions: scene.emotions().names().map(str::to_owned).zip(self.emotions.iter().copied()).collect(),
            grudges: grudges.filter(|&(_, grudge)| grudge > 0.0).collect(),
            is_present: self.is_present,
            wakes_at: self.wakes_at.map(Digits),
            prompt: self.prompt.map(|line| named(scene.lines(), line)),
            slight: self.slight,
        }
    }

    fn load(&mut self, saved: &SavedMind, scene: &Scene, changes: &mut Changes) {
        for (name, &(stage, focus, depth, age)) in &saved.topics {
            if let Some(topic) = changes.find_in(scene.topics(), name) {
                self.attention.restore(topic, stage, focus, depth, age);
            }
        }
        for (name, &level) in &saved.emotions {
            changes.find_in(scene.emotions(), name).into_iter().for_each(|id| self.emotions[id.index()] = level);
        }
        for (name, &grudge) in &saved.grudges {
            changes.find_in(scene.actors(), name).into_iter().for_each(|id| self.grudges[id.index()] = grudge);
        }
        self.prompt = saved.prompt.as_ref().and_then(|name| changes.find_in(scene.lines(), name));
        (self.is_present, self.slight) = (saved.is_present, saved.slight);
        self.wakes_at = saved.wakes_at.map(|at| at.0);
    }
}

impl Conversation {
    /// The conversation as it stands, even in the middle of a line.
    pub fn save(&self) -> Save {
        let scene = &*self.scene;
        let (line, actor) = (|id| named(scene.lines(), id), |id| named(scene.actors(), id));
        Save {
            version: SAVE_VERSION,
            scene: scene.name.clone(),
            seed: Digits(self.seed),
            pace: self.pace,
            turn_by_turn: self.turn_by_turn,
            player: self.player.map(actor),
            nanoseconds: Digits(self.nanos),
            status: self.status,
            said: self.said.iter().copied().map(line).collect(),
            events: self.is_raised.ones().map(|index| named(scene.events(), Id::new(index))).collect(),
            actors: scene.actors().ids().map(|id| (actor(id), self.mind(id).save(scene))).collect(),
            speech: self.utterance.map(|utterance| SavedSpeech {
                line: line(utterance.line),
                began: Digits(utterance.began),
                length: Digits(utterance.length),
                beats_gone: utterance.beats_gone as u8,
                broke_in: utterance.broke_in,
            }),
            since: Digits(self.since),
            finished: self.finished.map(line),
            question: self.question.map(|(question, owing)| (line(question), actor(owing))),
            lull_at: self.lull_at.map(Digits),
            is_casting_about: self.is_casting_about,
            is_players_turn: self.is_players_turn,
            drama: None,
        }
    }

    /// Takes up a saved conversation, and says what it names that the scene no longer has, and who is new.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        let (scene, mut changes) = (self.scene.clone(), Changes::default());
        save.check(&scene)?;
        *self = Self::blank(scene.clone(), save.seed.0);
        (self.pace, self.turn_by_turn, self.is_players_turn) = (save.pace, save.turn_by_turn, save.is_players_turn);
        (self.nanos, self.since, self.status) = (save.nanoseconds.0, save.since.0, save.status);
        (self.lull_at, self.is_casting_about) = (save.lull_at.map(|at| at.0), save.is_casting_about);
        self.player = save.player.as_ref().and_then(|name| changes.find_in(scene.actors(), name).or(scene.player));
        let said = save.said.iter().filter_map(|name| changes.find_in(scene.lines(), name));
        self.said.extend(said.filter(|line| !self.is_said.put(line.index())));
        self.is_raised
            .extend(save.events.iter().filter_map(|name| changes.find_in(scene.events(), name)).map(Id::index));
        let mut newcomers: BTreeSet<_> = scene.actors().ids().collect();
        for (name, saved) in &save.actors {
            if let Some(actor) = changes.find_in(scene.actors(), name) {
                self.minds[actor.index()].load(saved, &scene, &mut changes);
                newcomers.remove(&actor);
            }
        }
        for actor in newcomers {
            let opening = scene.opening.iter().chain(&scene.actor(actor).opening);
            opening.for_each(|&topic| self.minds[actor.index()].attention.mention(topic));
            changes.0.insert(format!("the actor {:?} is new", scene.actors().name(actor)));
        }
        self.note_stages();
        self.finished = save.finished.as_ref().and_then(|name| changes.find_in(scene.lines(), name));
        self.question = save.question.as_ref().and_then(|(question, owing)| {
            changes.find_in(scene.lines(), question).zip(changes.find_in(scene.actors(), owing))
        });
        self.utterance = save.speech.as_ref().and_then(|speech| {
            let SavedSpeech { began: Digits(began), length: Digits(length), beats_gone, broke_in, .. } = *speech;
            let line = changes.find_in(scene.lines(), &speech.line)?;
            Some(Utterance { line, began, length, beats_gone: beats_gone.into(), broke_in })
        });
        if self.utterance.is_none() && self.ending().is_some() {
            self.status = Status::Ended;
        } else if !changes.0.is_empty() {
            self.stir();
        }
        Ok(changes.0.into_iter().collect())
    }
}
