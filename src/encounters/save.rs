//! A journey saved by name, so that it outlives edits to the adventure.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::affinity::mark_extremes;
use super::journey::{Outcome, Recollection};
use super::{Adventure, Casting, Episode, Journey, Narrator, OpenScene, SceneKind, Setup, Step, Weights};
use crate::ids::Id;
use crate::rules::{Cast, Facts, SavedFacts, Scope};
use crate::saves::{Changes, Digits, LoadError, SAVE_VERSION, check_version};

type SavedCast = BTreeMap<String, String>;

/// A playthrough, in a form that any serde format can store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    adventure: String,
    seed: Digits,
    casting: Casting,
    fixed_story: Option<Vec<String>>,
    player: BTreeMap<String, f64>,
    facts: SavedFacts,
    /// Those that are over, and then the present one.
    phases_over: Vec<String>,
    phase: Option<String>,
    open: Vec<SavedScene>,
    /// Each is the branch that was hinted at and the one that was taken.
    episodes: Vec<(String, Option<String>)>,
    ending: Option<SavedScene>,
    has_ended: bool,
    turns_waited: Option<u32>,
    chats_in_phase: u32,
    /// Each is a chat and a character.
    chats_had: BTreeSet<(String, String)>,
    met: BTreeMap<String, SavedRecollection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedScene {
    scene: String,
    cast: SavedCast,
    hinted: Option<String>,
    latest: Option<String>,
    spoken: BTreeSet<String>,
}

/// Each is a summary's id and its cast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedRecollection {
    role: Option<(String, SavedCast)>,
    chat: Option<(String, SavedCast)>,
}

impl Narrator {
    /// The playthrough so far, even in the middle of a scene.
    pub fn save(&self) -> Save {
        let (adventure, journey) = (&*self.adventure, &self.journey);
        let (vocabulary, script) = (adventure.vocabulary(), adventure.script());
        let object = |id| adventure.objects().name(id).to_owned();
        let choice = |id| adventure.choices().name(id).to_owned();
        let scene = |open: &OpenScene| {
            let scope = adventure.scene(open.scene).scope();
            let spoken = scope.names().enumerate().filter(|(role, _)| open.spoken >> role & 1 != 0);
            SavedScene {
                scene: adventure.scenes().name(open.scene).to_owned(),
                cast: scope.named(&open.cast, vocabulary),
                hinted: open.hinted.map(choice),
                latest: open.latest.map(choice),
                spoken: spoken.map(|(_, name)| name.to_owned()).collect(),
            }
        };
        let outcome =
            |(line, cast): Outcome| (script.ids().name(line).to_owned(), script.scope(line).named(&cast, vocabulary));
        let recollection =
            |known: &Recollection| SavedRecollection { role: known.role.map(outcome), chat: known.chat.map(outcome) };
        let over = adventure.phases().names().take(journey.phase.map_or(usize::MAX, Id::index));
        Save {
            version: SAVE_VERSION,
            adventure: adventure.name.clone(),
            seed: Digits(journey.setup.seed),
            casting: journey.setup.casting,
            fixed_story: journey.setup.fixed_story.as_ref().map(|story| story.iter().copied().map(choice).collect()),
            player: adventure.styles().names().map(str::to_owned).zip(journey.player.0.iter().copied()).collect(),
            facts: journey.facts.save(&adventure.start),
            phases_over: over.map(str::to_owned).collect(),
            phase: journey.phase.map(|id| adventure.phases().name(id).to_owned()),
            open: journey.open.iter().map(scene).collect(),
            episodes: journey.episodes.iter().map(|it| (choice(it.hinted), it.taken.map(choice))).collect(),
            ending: journey.ending.as_ref().map(scene),
            has_ended: journey.has_ended,
            turns_waited: journey.waiting_since.map(|since| (journey.facts.turn() - since) as u32),
            chats_in_phase: journey.chats_in_phase,
            chats_had: journey
                .chats_had
                .iter()
                .map(|&(chat, with)| (adventure.scenes().name(chat).to_owned(), object(with)))
                .collect(),
            met: journey.recollections.iter().map(|(&id, known)| (object(id), recollection(known))).collect(),
        }
    }

    /// Goes on from a save, and says what of it the adventure no longer has.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        check_version(save.version)?;
        let adventure = &*self.adventure;
        let mut phases = save.phases_over.iter().chain(&save.phase);
        if save.adventure != adventure.name && phases.all(|name| adventure.phases().get(name).is_none()) {
            return Err(LoadError::OtherStory(save.adventure.clone()));
        }
        let mut loader = Loader { adventure, changes: Changes::default() };
        let (journey, changes) = (loader.journey(save)?, loader.changes);
        self.journey = journey;
        self.settle(&mut Step::default());
        Ok(changes.0.into_iter().collect())
    }
}

struct Loader<'a> {
    adventure: &'a Adventure,
    changes: Changes,
}

impl Loader<'_> {
    fn journey(&mut self, save: &Save) -> Result<Journey, LoadError> {
        let (adventure, changes) = (self.adventure, &mut self.changes);
        let mut choice = |name: &String| changes.find(adventure.choices(), name);
        let fixed_story = save.fixed_story.as_ref().map(|story| story.iter().filter_map(&mut choice).collect());
        let mut journey = Journey::start(adventure, Setup { seed: save.seed.0, casting: save.casting, fixed_story });
        let episode = |(hinted, taken): &(_, Option<_>)| {
            Some(Episode { hinted: choice(hinted)?, taken: taken.as_ref().and_then(&mut choice) })
        };
        journey.episodes = save.episodes.iter().filter_map(episode).collect();

        journey.facts = Facts::load(&adventure.start, &save.facts, changes).map_err(LoadError::Malformed)?;
        mark_extremes(&mut journey.facts);
        let mut weights = std::mem::replace(&mut journey.player, Weights(vec![0.0; adventure.styles().len()]));
        for (name, &weight) in save.player.iter().filter(|(_, weight)| weight.is_finite()) {
            changes.find(adventure.styles(), name).into_iter().for_each(|style| weights.0[style.index()] = weight);
        }
        // Added, so that they are held within bounds.
        journey.player.add(&weights);

        let mut phase = |name: &String| changes.find(adventure.phases(), name);
        let after_those_over = save.phases_over.iter().filter_map(&mut phase).max().map_or(0, |last| last.index() + 1);
        journey.phase = save.phase.as_ref().and_then(phase).or(adventure.phases().ids().nth(after_those_over));
        journey.phase = journey.phase.filter(|_| !save.has_ended);
        (journey.has_ended, journey.chats_in_phase) = (save.has_ended, save.chats_in_phase);
        journey.waiting_since = save.turns_waited.map(|turns| journey.facts.turn() - i64::from(turns));
        let chat = |(chat, with): &(String, String)| {
            changes.find(adventure.scenes(), chat).zip(changes.find(adventure.objects(), with))
        };
        journey.chats_had = save.chats_had.iter().filter_map(chat).collect();

        for (name, saved) in &save.met {
            if let Some(known) = self.changes.find(adventure.objects(), name).and_then(|id| journey.meet(id)) {
                let mut outcome = |saved: &Option<_>| self.outcome(saved.as_ref()?);
                *known = Recollection { role: outcome(&saved.role), chat: outcome(&saved.chat) };
            }
        }
        journey.ending = save.ending.as_ref().filter(|_| save.has_ended).and_then(|saved| self.scene(saved));
        for saved in &save.open {
            match self.scene(saved).filter(|open| self.may_open(open, &journey)) {
                Some(open) => journey.open.push(open),
                None => {
                    _ = self.changes.0.insert(format!("the scene {:?} no longer fits, and is broken off", saved.scene))
                }
            }
        }
        Ok(journey)
    }

    fn may_open(&self, open: &OpenScene, journey: &Journey) -> bool {
        let Some(phase) = journey.phase.map(|id| self.adventure.phase(id)) else { return false };
        match self.adventure.scene(open.scene).kind {
            SceneKind::Encounter(_) => journey.open.is_empty() && phase.encounters.contains(&open.scene),
            SceneKind::Chat(_) => journey.open.iter().all(|below| below.hinted.is_some()),
            SceneKind::Ending => false,
        }
    }

    fn scene(&mut self, saved: &SavedScene) -> Option<OpenScene> {
        let adventure = self.adventure;
        let id = self.changes.find(adventure.scenes(), &saved.scene)?;
        let scene = adventure.scene(id);
        let cast = self.cast(&saved.cast, scene.scope())?;
        let mut own =
            |name: &String| self.changes.find(adventure.choices(), name).filter(|&it| adventure.choice(it).scene == id);
        let latest = saved.latest.as_ref().map_or(Some(None), |name| own(name).map(Some))?;
        let hinted = saved
            .hinted
            .as_ref()
            .and_then(own)
            .into_iter()
            .chain(scene.choices.first().copied())
            .find(|&it| adventure.is_branch(it));
        let spoken =
            saved.spoken.iter().filter_map(|name| scene.scope().role(name)).fold(0, |set, role| set | 1 << role);
        Some(OpenScene { scene: id, cast, hinted, latest, spoken })
    }

    fn outcome(&mut self, (line, cast): &(String, SavedCast)) -> Option<Outcome> {
        let script = self.adventure.script();
        let line = self.changes.find(script.ids(), line)?;
        Some((line, self.cast(cast, script.scope(line))?))
    }

    fn cast(&mut self, saved: &SavedCast, scope: &Scope) -> Option<Cast> {
        let vocabulary = self.adventure.vocabulary();
        let member = |(role, name): (usize, &str)| {
            let kinds = scope.kinds(role);
            let saved = saved.get(name).or_else(|| {
                self.changes.0.insert(format!("the role {name:?} is new"));
                None
            })?;
            self.changes.find(vocabulary.objects(), saved).filter(|&object| vocabulary.kind_of(object).meets(kinds))
        };
        scope.names().enumerate().map(member).collect::<Option<Vec<_>>>().map(Cast::of)
    }
}
