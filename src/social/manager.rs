//! A social world in play: its situation, its history, and the words for both.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::{Explanation, Happening, History, INITIATOR, MoveId, Offer, Resolution, Situation, Volitions, World};
use crate::content::{Diagnostics, Sources};
use crate::ids::UnknownName;
use crate::rules::{Cast, Change, Changed, Fact, ObjectId, PredicateId, Reason, Weight};
use crate::text::{Line, LineId, MoodId, Persona, Personas, Script, Stage};

/// Why a request was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SocialError {
    /// A name that the world does not have.
    #[error(transparent)]
    Unknown(#[from] UnknownName),
    /// A move, and why it cannot be made.
    #[error("{0:?} cannot be made now: {1}")]
    NotOnOffer(String, String),
    /// Why a character cannot be made so.
    #[error("{0}")]
    Creation(String),
    /// More turns than a save can hold.
    #[error("a playthrough cannot last more than {} turns", i32::MAX)]
    TooLate,
    /// The limit, in megabytes.
    #[error("the table of all volitions would be larger than the limit of {0} MB")]
    TooLarge(usize),
}

/// A fact that changed, for the game to show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Told {
    /// The trait, status, network or label.
    pub predicate: String,
    /// The object that it is about, then any that it is directed at.
    pub objects: Vec<String>,
    /// The value before. A flag is 0 or 1.
    pub from: f64,
    /// The value now.
    pub to: f64,
    /// The same in plain words.
    pub text: String,
    /// The trigger that did it, if one did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trigger: Option<String>,
}

/// A move that was made.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Exchange {
    /// The move's id.
    #[serde(rename = "move")]
    pub id: String,
    /// The id of the object in each role.
    pub cast: BTreeMap<String, String>,
    /// Whether the responder accepted.
    pub accepted: bool,
    /// The responder's score.
    pub score: Weight,
    /// The rules behind that score. The first is the strongest on the winning side.
    pub reasons: Vec<Reason>,
    /// The effect's id.
    pub effect: String,
    /// The dialogue, then the summaries of any triggers.
    pub lines: Vec<Line>,
    /// What changed.
    pub changes: Vec<Told>,
}

/// One playthrough of a social world.
#[derive(Clone, Debug)]
pub struct Social {
    /// The state, which also gives the menus.
    pub situation: Situation,
    pub(super) history: History,
    pub(super) personas: Personas,
    script: Arc<Script>,
    volitions: Option<Volitions>,
}

impl Social {
    /// A playthrough with seed 0.
    pub fn new(world: impl Into<Arc<World>>) -> Self {
        let world = world.into();
        let (history, script) = (world.backstory.clone(), world.script.clone());
        Self { situation: Situation::start(world, 0), history, personas: Personas::new(), script, volitions: None }
    }

    /// Starts a new playthrough with this seed, or with the next. A translation is kept.
    pub fn restart(&mut self, seed: Option<u64>) {
        let seed = seed.unwrap_or_else(|| crate::random::mix(self.situation.seed));
        self.situation = Situation::start(self.world().clone(), seed);
        self.history.clone_from(&self.situation.world.backstory);
        self.personas.clear();
    }

    /// The content.
    pub fn world(&self) -> &Arc<World> {
        &self.situation.world
    }

    /// Everything that has happened.
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The texts in use.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// An object's name as people read it.
    pub fn name(&self, object: ObjectId) -> String {
        self.script.name(object, &self.personas).to_owned()
    }

    /// From now on, lines come from a table of translations. It gives the table's warnings.
    pub fn translate(&mut self, table: &Path, sources: &dyn Sources) -> Result<Diagnostics, Diagnostics> {
        let (script, warnings) = self.world().script.translated(table, sources, self.world().vocabulary())?;
        self.script = script.into();
        Ok(warnings)
    }

    /// Makes a character the player's own. `traits` replace all of its traits that have a cost.
    pub fn create(&mut self, character: ObjectId, persona: Persona, traits: &[PredicateId]) -> Result<(), SocialError> {
        let vocabulary = self.world().vocabulary().clone();
        if persona.name.as_ref().is_some_and(|name| name.trim().is_empty()) {
            return Err(SocialError::Creation("a name cannot be empty".to_owned()));
        }
        persona.pronouns.as_ref().map(|name| self.script.pronouns().find(name)).transpose()?;
        let is_for_sale = |&id: &PredicateId| {
            vocabulary.predicate(id).cost.is_some() && vocabulary.predicate(id).of.meets(vocabulary.kind_of(character))
        };
        if let Some(&id) = traits.iter().find(|id| !is_for_sale(id)) {
            return Err(SocialError::Creation(format!(
                "{:?} is not a trait that can be chosen",
                vocabulary.predicates().name(id)
            )));
        }
        let has = |id: &PredicateId| {
            if is_for_sale(id) {
                traits.contains(id)
            } else {
                self.situation.facts.value(Fact::about(*id, character)) != 0.0
            }
        };
        let held: Vec<_> =
            vocabulary.predicates().ids().filter(|id| vocabulary.predicate(*id).is_trait && has(id)).collect();
        let (cost, points) = (
            held.iter().filter_map(|&id| vocabulary.predicate(id).cost).sum::<i32>(),
            self.world().settings.trait_points,
        );
        let too_dear = (cost > points).then(|| format!("these traits cost {cost} points, and there are only {points}"));
        if let Some(fault) = vocabulary.clash(&held).or(too_dear) {
            return Err(SocialError::Creation(fault));
        }
        for id in vocabulary.predicates().ids().filter(is_for_sale) {
            self.situation.facts.set(Fact::about(id, character), f64::from(traits.contains(&id)));
        }
        self.personas.insert(character, persona);
        Ok(())
    }

    /// Every way of making a move that agrees with `cast`, best first, or why there is none. It need not be in the menu.
    pub fn offers(&self, id: MoveId, cast: &Cast) -> Result<Vec<Offer>, SocialError> {
        let (world, social_move) = (self.world(), self.world().social_move(id));
        let (when, vocabulary) = (&social_move.when, world.vocabulary());
        let refusal = |why: String| Err(SocialError::NotOnOffer(world.moves().name(id).to_owned(), why));
        let roles: Vec<_> = when.scope().names().collect();
        let (Some(initiator), Some(_), true) =
            (cast.get(INITIATOR), social_move.responder_in(cast), cast.members().all(|(role, _)| role < roles.len()))
        else {
            return refusal(format!("its roles are {}", roles.join(", ")));
        };
        for (role, object) in cast.members() {
            if !when.scope().kinds(role).meets(vocabulary.kind_of(object))
                || cast.members().any(|other| other.0 < role && other.1 == object)
            {
                return refusal(format!(
                    "the {} must be {} with no other part in it",
                    roles[role],
                    when.scope().kinds(role)
                ));
            }
        }
        match self.situation.offers(id, cast) {
            offers if !offers.is_empty() => Ok(offers),
            _ if self.situation.is_cooling(initiator, id) => {
                refusal(format!("it was one of {}'s last {} moves", self.name(initiator), world.settings.cooldown))
            }
            _ if !when.holds(&self.situation.facts, cast) => {
                refusal(format!("it needs that {}", when.sentence(vocabulary, cast, &|object| self.name(object))))
            }
            _ => refusal("it is not wanted enough, or none of its effects applies".to_owned()),
        }
    }

    /// Lets turns pass with no move.
    pub fn advance(&mut self, turns: u32) -> Result<(), SocialError> {
        if self.situation.facts.turn() + i64::from(turns) > i64::from(i32::MAX) {
            return Err(SocialError::TooLate);
        }
        self.situation.facts.advance(turns);
        Ok(())
    }

    /// Why a move is wanted, and why it would be accepted or rejected.
    pub fn explain(&self, offer: &Offer) -> Explanation {
        self.situation.explain(offer, &|object| self.name(object))
    }

    /// Makes a move, if it is still on offer.
    pub fn perform(&mut self, offer: &Offer) -> Result<Exchange, SocialError> {
        let offer = self.offers(offer.id, &offer.cast)?[0];
        let no_effect = || {
            SocialError::NotOnOffer(
                self.world().moves().name(offer.id).to_owned(),
                "none of its effects applies".to_owned(),
            )
        };
        let resolution = self.situation.resolve(&offer).ok_or_else(no_effect)?;
        let mut exchange = self.rehearse(&offer, &resolution, &mut |_| Vec::new());
        let mut happenings = Vec::new();
        self.enact(&resolution, &mut |happening| happenings.push(happening));
        exchange.changes = self.tell(&happenings, &mut exchange.lines);
        Ok(exchange)
    }

    /// The move that a character most wants to make toward another, made, if there is any.
    pub fn act(&mut self, initiator: ObjectId, responder: ObjectId) -> Option<Exchange> {
        let best = *self.situation.ranking(initiator, responder).first()?;
        self.perform(&best).ok()
    }

    /// The words and reasons of a move that is about to be made. `fill` gives the lines for each of its slots.
    pub fn rehearse(
        &self,
        offer: &Offer,
        resolution: &Resolution,
        fill: &mut dyn FnMut(MoodId) -> Vec<Line>,
    ) -> Exchange {
        let (world, effect) = (self.world(), self.world().effect(resolution.effect));
        Exchange {
            id: world.moves().name(offer.id).to_owned(),
            cast: effect.when.scope().named(&resolution.cast, world.vocabulary()),
            accepted: effect.accepts,
            score: resolution.score,
            reasons: self.explain(offer).responder.reasons,
            effect: world.effects().name(resolution.effect).to_owned(),
            lines: self.on_stage(|stage| stage.perform(&effect.dialogue, &resolution.cast, fill)),
            changes: Vec::new(),
        }
    }

    /// [`Situation::enact`], recorded in the history. It spends nothing on words.
    pub fn enact(&mut self, resolution: &Resolution, told: &mut impl FnMut(Happening)) {
        let world = self.world().clone();
        let turn = self.situation.facts.turn() + i64::from(!world.settings.manual_turns);
        self.history.begin(turn, Some(resolution.effect), resolution.cast, world.effect(resolution.effect).summary);
        self.situation.enact(resolution, &mut recorder(&mut self.history, &world, turn, told));
    }

    /// [`Situation::run_triggers`], recorded in the history.
    pub fn run_triggers(&mut self, told: &mut impl FnMut(Happening)) {
        let (world, turn) = (self.world().clone(), self.situation.facts.turn());
        self.situation.run_triggers(&mut recorder(&mut self.history, &world, turn, told));
    }

    /// Makes changes that no move made. With a summary, they become an event that lines can recall.
    pub fn change(
        &mut self,
        changes: &[Change],
        cast: &Cast,
        summary: Option<LineId>,
        told: &mut impl FnMut(Happening),
    ) {
        let vocabulary = self.world().vocabulary().clone();
        if summary.is_some() {
            self.history.begin(self.situation.facts.turn(), None, *cast, summary);
        }
        self.situation.facts.apply(changes, cast, &mut |changed| {
            summary.inspect(|_| self.history.note(changed, &vocabulary));
            told(Happening::Changed(changed));
        });
    }

    /// The facts that really changed, in words. The summaries of triggers are added to `lines`.
    pub fn tell(&self, happenings: &[Happening], lines: &mut Vec<Line>) -> Vec<Told> {
        let (world, mut trigger, mut told) = (self.world(), None, Vec::new());
        for &happening in happenings {
            match happening {
                Happening::Triggered(id, cast) => {
                    trigger = Some(world.triggers().name(id).to_owned());
                    lines.extend(
                        world.trigger(id).summary.map(|line| self.on_stage(|stage| stage.say(line, None, &cast))),
                    );
                }
                Happening::Changed(changed @ Changed { fact, from, to }) if from != to => told.push(Told {
                    predicate: world.vocabulary().predicates().name(fact.predicate).to_owned(),
                    objects: fact.names(world.vocabulary()),
                    from,
                    to,
                    text: changed.sentence(world.vocabulary(), &|object| self.name(object)),
                    trigger: trigger.clone(),
                }),
                Happening::Changed(_) => {}
            }
        }
        told
    }

    /// Lends all that a line can draw on.
    pub fn on_stage<T>(&self, perform: impl FnOnce(&Stage) -> T) -> T {
        let (script, personas, facts) = (&*self.script, &self.personas, &self.situation.facts);
        perform(&Stage {
            script,
            facts,
            personas,
            recall: &|label, cast| self.history.recall(label, cast),
            seed: self.situation.lot(u64::MAX),
        })
    }

    /// What every character wants. The first call works it all out, and later ones only what has changed.
    pub fn volitions(&mut self) -> Result<&Volitions, SocialError> {
        match &mut self.volitions {
            Some(volitions) => {
                volitions.update(&self.situation.facts);
                Ok(volitions)
            }
            none => Ok(none.insert(Volitions::new(self.situation.world.clone(), &self.situation.facts)?)),
        }
    }
}

/// A trigger with no summary leaves no event, since it may fire every turn.
fn recorder(
    history: &mut History,
    world: &World,
    turn: i64,
    told: &mut impl FnMut(Happening),
) -> impl FnMut(Happening) {
    let mut is_recording = true;
    move |happening| {
        match happening {
            Happening::Triggered(id, cast) => {
                is_recording = world.trigger(id).summary.is_some();
                if is_recording {
                    history.begin(turn, None, cast, world.trigger(id).summary);
                }
            }
            Happening::Changed(changed) if is_recording => history.note(changed, world.vocabulary()),
            Happening::Changed(_) => {}
        }
        told(happening);
    }
}
