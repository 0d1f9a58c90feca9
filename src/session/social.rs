//! What a game can ask of a social world.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Refusal, Service};
use crate::content::{Diagnostics, Memory};
use crate::ids::UnknownName;
use crate::rules::{Cast, Kinds, ObjectId, Scope};
use crate::social::{Offer, Social, Volition};
use crate::text::Persona;

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset {
        seed: Option<u64>,
    },
    Create(Creation),
    Menu {
        initiator: String,
        responder: Option<String>,
        #[serde(default)]
        all: bool,
    },
    Offers(Attempt),
    Explain(Attempt),
    Perform(Attempt),
    Act {
        initiator: String,
        responder: Option<String>,
    },
    Change {
        changes: String,
    },
    Triggers {},
    Advance {
        turns: Option<u32>,
    },
    Value {
        fact: String,
    },
    Holds {
        condition: String,
    },
    Facts {},
    Word {
        object: String,
        word: String,
        speaker: Option<String>,
    },
    Volitions {
        who: Option<String>,
    },
    History {
        latest: Option<usize>,
    },
    Translate {
        table: Value,
    },
    Save {},
    Load {
        save: Value,
    },
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Creation {
    pub character: Option<String>,
    name: Option<String>,
    pronouns: Option<String>,
    #[serde(default)]
    traits: Vec<String>,
}

/// A move, and the objects in its roles by the roles' names.
#[derive(Deserialize)]
pub(super) struct Attempt {
    #[serde(rename = "move")]
    id: String,
    #[serde(flatten)]
    pub roles: BTreeMap<String, String>,
}

impl Creation {
    pub fn make(self, character: ObjectId, social: &mut Social) -> Result<(), Refusal> {
        let names = social.world().vocabulary().predicates();
        let traits = self.traits.iter().map(|name| names.find(name)).collect::<Result<Vec<_>, _>>()?;
        Ok(social.create(character, Persona { name: self.name, pronouns: self.pronouns }, &traits)?)
    }
}

impl Attempt {
    fn cast(&self, social: &Social) -> Result<(crate::social::MoveId, Cast), Refusal> {
        let (world, mut cast) = (social.world(), Cast::default());
        let id = world.moves().find(&self.id)?;
        let scope = world.social_move(id).when.scope();
        for (role, object) in &self.roles {
            let role = scope.role(role).ok_or_else(|| UnknownName::among("role of this move", role, scope.names()))?;
            cast = cast.with(role, world.objects().find(object)?);
        }
        Ok((id, cast))
    }

    pub fn offer(&self, social: &Social) -> Result<Offer, Refusal> {
        let (id, cast) = self.cast(social)?;
        Ok(social.offers(id, &cast)?[0])
    }
}

pub(super) fn offer_json(offer: &Offer, social: &Social) -> Value {
    let (world, social_move) = (social.world(), social.world().social_move(offer.id));
    let cast = social_move.when.scope().named(&offer.cast, world.vocabulary());
    json!({ "move": world.moves().name(offer.id), "name": social.script().source(social_move.title), "cast": cast, "score": offer.score })
}

fn character(name: &str, social: &Social) -> Result<ObjectId, Refusal> {
    let id = social.world().objects().find(name)?;
    if social.world().vocabulary().kind_of(id) == Kinds::CHARACTER {
        Ok(id)
    } else {
        Err(format!("{name:?} is not a character").into())
    }
}

/// With no responder, the moves that are made alone are meant.
fn pair(initiator: &str, responder: Option<String>, social: &Social) -> Result<(ObjectId, ObjectId), Refusal> {
    Ok((character(initiator, social)?, social.world().objects().find(responder.as_deref().unwrap_or(initiator))?))
}

/// Hands a request's table of translations to `apply` as a file, and replies with the warnings.
pub(super) fn translate(
    table: Value,
    apply: impl FnOnce(&Path, &Memory) -> Result<Diagnostics, Diagnostics>,
) -> Result<Value, Refusal> {
    let rows = serde_json::from_value::<BTreeMap<String, String>>(table)?;
    let text = ron::ser::to_string_pretty(&rows, ron::ser::PrettyConfig::default())?;
    Ok(json!({ "warnings": apply(Path::new("table"), &Memory::default().with("table", text))? }))
}

impl Service for Social {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let (world, mut happenings) = (self.world().clone(), Vec::new());
        let (vocabulary, objects) = (world.vocabulary(), world.objects());
        let offers = |offers: &[Offer], social: &Social| json!({ "moves": offers.iter().map(|offer| offer_json(offer, social)).collect::<Vec<_>>() });
        match request.parse()? {
            Request::Reset { seed } => self.restart(seed),
            Request::Create(creation) => {
                let character =
                    character(creation.character.as_deref().ok_or("say which \"character\" is to be made")?, self)?;
                creation.make(character, self)?;
            }
            Request::Advance { turns } => self.advance(turns.unwrap_or(1))?,
            Request::Change { changes } => {
                self.change(&vocabulary.changes(&changes)?, &Cast::default(), None, &mut |one| happenings.push(one))
            }
            Request::Triggers {} => self.run_triggers(&mut |one| happenings.push(one)),
            Request::Menu { initiator, responder, all } => {
                let (initiator, responder) = pair(&initiator, responder, self)?;
                let menu = if all {
                    self.situation.ranking(initiator, responder)
                } else {
                    self.situation.menu(initiator, responder)
                };
                return Ok(offers(&menu, self));
            }
            Request::Offers(attempt) => {
                let (id, cast) = attempt.cast(self)?;
                return Ok(offers(&self.offers(id, &cast)?, self));
            }
            Request::Explain(attempt) => return Ok(json!(self.explain(&attempt.offer(self)?))),
            Request::Perform(attempt) => return Ok(json!(self.perform(&attempt.offer(self)?)?)),
            Request::Act { initiator, responder } => {
                let (initiator, responder) = pair(&initiator, responder, self)?;
                return Ok(self
                    .act(initiator, responder)
                    .map_or_else(|| json!({ "move": null }), |exchange| json!(exchange)));
            }
            Request::Value { fact } => {
                let fact = vocabulary
                    .reference(&fact, &Scope::default())?
                    .fact(&Cast::default())
                    .ok_or("name an object in place of \"anyone\"")?;
                return Ok(json!({ "value": self.situation.facts.value(fact) }));
            }
            Request::Holds { condition } => {
                return Ok(
                    json!({ "holds": vocabulary.condition(&condition)?.holds(&self.situation.facts, &Cast::default()) }),
                );
            }
            Request::Facts {} => {
                let told = |(fact, value): (crate::rules::Fact, f64)| {
                    let (objects, text) =
                        (fact.names(vocabulary), fact.sentence(value, vocabulary, &|object| self.name(object)));
                    json!({ "predicate": vocabulary.predicates().name(fact.predicate), "objects": objects, "value": value, "text": text })
                };
                return Ok(
                    json!({ "turn": self.situation.facts.turn(), "facts": self.situation.facts.unusual().into_iter().map(told).collect::<Vec<_>>() }),
                );
            }
            Request::Word { object, word, speaker } => {
                let (object, speaker) =
                    (objects.find(&object)?, speaker.map(|name| character(&name, self)).transpose()?);
                return Ok(json!({ "line": self.on_stage(|stage| stage.word(object, &word, speaker)) }));
            }
            Request::Volitions { who } => {
                let who = who.map(|name| character(&name, self)).transpose()?;
                let table = self.volitions()?;
                let volitions: Vec<Volition> = who.map_or_else(|| table.all().collect(), |who| table.of(who));
                return Ok(
                    json!({ "volitions": volitions.iter().map(|volition| volition.row(vocabulary)).collect::<Vec<_>>() }),
                );
            }
            Request::History { latest } => {
                let events = self.history().events();
                let told = |event: &crate::social::Event| {
                    let summary = event.summary.map(|line| self.on_stage(|stage| stage.say(line, None, &event.cast)));
                    let (effect, cast) = (
                        event.effect.map(|id| world.effects().name(id)),
                        event.scope(&world).map(|scope| scope.named(&event.cast, vocabulary)),
                    );
                    json!({ "turn": event.turn, "effect": effect, "cast": cast, "summary": summary })
                };
                return Ok(
                    json!({ "events": events[events.len().saturating_sub(latest.unwrap_or(usize::MAX))..].iter().map(told).collect::<Vec<_>>() }),
                );
            }
            Request::Translate { table } => {
                return translate(table, |path, file| self.translate(path, file));
            }
            Request::Save {} => return Ok(json!({ "save": self.save() })),
            Request::Load { save } => return Ok(json!({ "changes": self.load(&crate::saves::from_json(save)?)? })),
        }
        let mut lines = Vec::new();
        let changes = self.tell(&happenings, &mut lines);
        Ok(json!({ "turn": self.situation.facts.turn(), "changes": changes, "lines": lines }))
    }
}
