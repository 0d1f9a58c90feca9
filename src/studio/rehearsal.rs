//! A social situation that an author sets up, and what happens in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sessions::{Opening, Sessions};
use super::snapshot::Snapshot;
use crate::game_master::{Game, GameMaster};
use crate::lab::Menus;
use crate::rules::{Cast, Kinds, ObjectId};
use crate::social::{MoveId, Social};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Rehearsal {
    pub work: Opening,
    /// Made before anything is asked.
    #[serde(default)]
    changes: Vec<String>,
    #[serde(default)]
    seed: u64,
    /// The object in each role.
    #[serde(default)]
    cast: BTreeMap<String, String>,
    ask: Question,
}

#[derive(Deserialize)]
#[serde(tag = "of", rename_all = "snake_case", deny_unknown_fields)]
enum Question {
    /// The value of one predicate, wherever it is not the default.
    Facts {
        predicate: String,
    },
    /// Every move's score for the initiator and the responder, rule by rule.
    Scores {},
    Menus {},
    Move {
        id: String,
        mix_in: Option<String>,
    },
    PlotPoint {
        id: String,
    },
    Quest {
        id: String,
    },
}

struct Stage<'a> {
    social: Social,
    game: Option<Arc<Game>>,
    cast: &'a BTreeMap<String, String>,
}

impl Rehearsal {
    pub fn run(&self, sessions: &Sessions, snapshot: &Snapshot) -> Result<Value> {
        let mut session = sessions.open(&self.work.unmanaged(), snapshot)?;
        let game = session.served::<GameMaster>().map(|master| master.game().clone());
        let of_game = game.as_ref().map(|game| Social::new(game.world().clone()));
        let mut social = of_game.or_else(|| session.served().cloned()).context("this is not a social world")?;
        social.restart(Some(self.seed));
        for text in &self.changes {
            let changes =
                social.world().vocabulary().changes(text).with_context(|| format!("in the situation's {text}"))?;
            social.change(&changes, &Cast::default(), None, &mut |_| {});
        }
        Stage { social, game, cast: &self.cast }.answer(&self.ask)
    }
}

impl Stage<'_> {
    fn answer(&self, question: &Question) -> Result<Value> {
        let (social, world) = (&self.social, self.social.world());
        let game = || self.game.as_deref().context("only a game has plot points and quests");
        Ok(match question {
            Question::Facts { predicate } => {
                let predicate = world.vocabulary().predicates().find(predicate)?;
                let facts = social.situation.facts.unusual().into_iter().filter(|it| it.0.predicate == predicate);
                json!({ "facts": Value::from_iter(facts.map(|(fact, value)| json!([fact.names(world.vocabulary()), value]))) })
            }
            Question::Menus {} => json!(Menus::of(&social.situation)),
            Question::Scores {} => {
                let scores = world.moves().ids().map(|id| self.score(id)).collect::<Result<Vec<_>>>()?;
                let (initiator, responder) = self.pair()?;
                let menu = social.situation.menu(initiator, responder);
                let menu = Value::from_iter(menu.iter().map(|offer| world.moves().name(offer.id)));
                json!({ "moves": scores, "menu": menu })
            }
            Question::Move { id, mix_in } => {
                let id = world.moves().find(id)?;
                let point =
                    mix_in.as_ref().map(|point| anyhow::Ok(game()?.story().points().find(point)?)).transpose()?;
                // As in play, it is the character with the player who lets something slip.
                let (initiator, responder) = self.pair()?;
                let can_tell = |&who: &ObjectId| {
                    world.vocabulary().kind_of(who) == Kinds::CHARACTER && game().is_ok_and(|game| game.player() != who)
                };
                let mix = self.game.as_ref().zip(point).zip([responder, initiator].into_iter().find(can_tell));
                let fill =
                    |mood| mix.map(|((game, point), who)| game.mix_in(social, point, who, mood)).unwrap_or_default();
                let when = &world.social_move(id).when;
                let roles = when.scope().names().enumerate().map(|(role, name)| {
                    let fitting = world.vocabulary().objects_of(when.scope().kinds(role));
                    json!([name, Value::from_iter(fitting.map(|object| world.objects().name(object)))])
                });
                let takes = social.takes(id, &self.cast_of(id)?, &fill);
                json!({ "takes": takes, "score": self.score(id)?, "roles": Value::from_iter(roles) })
            }
            Question::PlotPoint { id } => {
                let speaker = self.member("responder")?.context("choose a speaker")?;
                json!({ "tellings": game()?.tellings(social, game()?.story().points().find(id)?, speaker) })
            }
            Question::Quest { id } => {
                json!({ "goals": game()?.quest_takes(social, game()?.quests().find(id)?, self.member("giver")?) })
            }
        })
    }

    fn member(&self, role: &str) -> Result<Option<ObjectId>> {
        Ok(self.cast.get(role).map(|name| self.social.world().objects().find(name)).transpose()?)
    }

    /// With no responder, the initiator acts alone.
    fn pair(&self) -> Result<(ObjectId, ObjectId)> {
        let initiator = self.member("initiator")?.context("choose an initiator")?;
        Ok((initiator, self.member("responder")?.unwrap_or(initiator)))
    }

    /// Those of the chosen objects that suit the move's roles.
    fn cast_of(&self, id: MoveId) -> Result<Cast> {
        let (world, mut cast) = (self.social.world(), Cast::default());
        let scope = world.social_move(id).when.scope();
        for (role, name) in scope.names().enumerate() {
            let suits = |&object: &ObjectId| {
                scope.kinds(role).meets(world.vocabulary().kind_of(object)) && cast.members().all(|it| it.1 != object)
            };
            cast = self.member(name)?.filter(suits).map_or(cast, |object| cast.with(role, object));
        }
        Ok(cast)
    }

    fn score(&self, id: MoveId) -> Result<Value> {
        let (social, world, (initiator, responder)) = (&self.social, self.social.world(), self.pair()?);
        let social_move = world.social_move(id);
        let mut told = json!({ "move": world.moves().name(id), "name": social.script().source(social_move.title) });
        match social.offers(id, &self.cast_of(id)?) {
            _ if social_move.opening_cast(initiator, responder, world.vocabulary()).is_none() => {
                told["refusal"] = match social_move.responder {
                    Kinds::NONE => "it is made alone".into(),
                    kinds => format!("its responder is {kinds}, and not the initiator").into(),
                }
            }
            Ok(offers) => {
                told["cast"] = json!(social_move.when.scope().named(&offers[0].cast, world.vocabulary()));
                told["explanation"] = json!(social.explain(&offers[0]));
            }
            Err(refusal) => told["refusal"] = refusal.to_string().into(),
        }
        Ok(told)
    }
}
