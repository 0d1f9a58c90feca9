//! A social playthrough saved by name, so that it outlives edits to the world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Event, Situation, Social, World};
use crate::ids::Id;
use crate::rules::{Cast, Fact, Facts, Kinds, ObjectId, SavedFacts, Scope};
use crate::saves::{Changes, Digits, LoadError, SAVE_VERSION, check_version};
use crate::text::{Persona, Personas};

/// A playthrough, in a form that any serde format can store.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    version: u32,
    world: String,
    seed: Digits,
    moves_made: u32,
    facts: SavedFacts,
    /// Every character, with its latest moves.
    recent: BTreeMap<String, Vec<String>>,
    resting: BTreeMap<String, u32>,
    personas: BTreeMap<String, Persona>,
    history: Vec<SavedEvent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedEvent {
    turn: i64,
    effect: Option<String>,
    summary: Option<String>,
    cast: BTreeMap<String, String>,
    /// Each is a predicate and its objects.
    labels: Vec<(String, Vec<String>)>,
}

impl Event {
    /// The roles that its cast is of.
    pub fn scope<'a>(&self, world: &'a World) -> Option<&'a Scope> {
        self.effect
            .map(|effect| world.effect(effect).when.scope())
            .or(self.summary.map(|line| world.script.scope(line)))
    }
}

impl Social {
    /// The playthrough so far.
    pub fn save(&self) -> Save {
        let (world, Situation { facts, recent, rests_until, moves_made, seed, .. }) = (self.world(), &self.situation);
        let (vocabulary, object) = (world.vocabulary(), |id| world.objects().name(id).to_owned());
        let event = |event: &Event| SavedEvent {
            turn: event.turn,
            effect: event.effect.map(|id| world.effects().name(id).to_owned()),
            summary: event.summary.map(|id| world.script.ids().name(id).to_owned()),
            cast: event.scope(world).map(|scope| scope.named(&event.cast, vocabulary)).unwrap_or_default(),
            labels: event
                .labels
                .iter()
                .map(|fact| (vocabulary.predicates().name(fact.predicate).to_owned(), fact.names(vocabulary)))
                .collect(),
        };
        let resting = world.effects().names().zip(rests_until).filter(|(_, until)| *until > moves_made);
        Save {
            version: SAVE_VERSION,
            world: world.name.clone(),
            seed: Digits(*seed),
            moves_made: *moves_made as u32,
            facts: facts.save(&world.start),
            recent: world
                .objects()
                .ids()
                .zip(recent)
                .map(|(id, moves)| (object(id), moves.iter().map(|&id| world.moves().name(id).to_owned()).collect()))
                .collect(),
            resting: resting.map(|(name, until)| (name.to_owned(), (until - moves_made) as u32)).collect(),
            personas: self.personas.iter().map(|(&id, persona)| (object(id), persona.clone())).collect(),
            history: self.history.events()[world.backstory.events().len()..].iter().map(event).collect(),
        }
    }

    /// Goes on from a save, and says what the world has gained or lost since.
    pub fn load(&mut self, save: &Save) -> Result<Vec<String>, LoadError> {
        check_version(save.version)?;
        let (world, mut changes) = (self.world().clone(), Changes::default());
        let (vocabulary, objects) = (world.vocabulary(), world.objects());
        if save.world != world.name && save.recent.keys().all(|name| objects.get(name).is_none()) {
            return Err(LoadError::OtherStory(save.world.clone()));
        }
        let mut situation =
            Situation { moves_made: save.moves_made.into(), ..Situation::start(world.clone(), save.seed.0) };
        situation.facts = Facts::load(&world.start, &save.facts, &mut changes).map_err(LoadError::Malformed)?;
        let newcomers = vocabulary
            .objects_of(Kinds::CHARACTER)
            .map(|id| objects.name(id))
            .filter(|name| !save.recent.contains_key(*name));
        changes.0.extend(newcomers.map(|name| format!("the character {name:?} is new")));
        for (character, moves) in &save.recent {
            if let Some(recent) = changes.find(objects, character).and_then(|id| situation.recent.get_mut(id.index())) {
                let latest = &moves[moves.len().saturating_sub(world.settings.cooldown)..];
                recent.extend(latest.iter().filter_map(|name| changes.find(world.moves(), name)));
            }
        }
        for (effect, &moves) in &save.resting {
            if let Some(effect) = changes.find(world.effects(), effect) {
                situation.rests_until[effect.index()] = situation.moves_made + u64::from(moves);
            }
        }
        let personas =
            save.personas.iter().filter_map(|(name, persona)| Some((changes.find(objects, name)?, persona.clone())));
        (self.situation, self.personas, self.history) =
            (situation, personas.collect::<Personas>(), world.backstory.clone());
        for saved in &save.history {
            let effect = saved.effect.as_ref().and_then(|name| changes.find(world.effects(), name));
            let summary = saved.summary.as_ref().and_then(|name| changes.find(world.script.ids(), name));
            let event = Event { turn: saved.turn, effect, cast: Cast::default(), summary, labels: Vec::new() };
            saved.cast.values().for_each(|name| _ = changes.find(objects, name));
            let cast = event.scope(&world).and_then(|scope| scope.cast(&saved.cast, vocabulary));
            if let (None, Some(effect)) = (cast, saved.effect.as_ref().filter(|_| effect.is_some())) {
                changes.0.insert(format!(
                    "the effect {effect:?} has other roles now, so its past events cannot be recalled"
                ));
            }
            self.history.begin(saved.turn, effect, cast.unwrap_or_default(), summary.filter(|_| cast.is_some()));
            for (predicate, names) in &saved.labels {
                let object = |index: usize| names.get(index).map_or(Some(ObjectId::new(0)), |name| objects.get(name));
                if let (Some(predicate), Some(first), Some(second)) =
                    (vocabulary.predicates().get(predicate), object(0), object(1))
                {
                    self.history.label(Fact { predicate, first, second }, vocabulary);
                }
            }
        }
        Ok(changes.0.into_iter().collect())
    }
}
