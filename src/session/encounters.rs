//! What a game can ask of an adventure.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::encounters_json::{candidate_json, state_json, step_json};
use super::social::translate;
use super::{OpenError, Opener, Refusal, Service};
use crate::drama::Story;
use crate::encounters::{Adventure, Casting, Deed, Narrator, Setup, Step, StyleFit, Weights};
use crate::ids::{Id, UnknownName};
use crate::rules::{Cast, Term};

/// Of the encounters that one decision passed over; `explain` has the rest.
const MOST_TOLD: usize = 10;

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset {
        seed: Option<u64>,
        #[serde(default)]
        casting: Casting,
        fixed_story: Option<Vec<String>>,
    },
    Look {},
    Partners {},
    Talk {
        with: String,
    },
    Next {
        #[serde(default)]
        now: bool,
    },
    Choose {
        choice: String,
    },
    Did {
        action: String,
        #[serde(default)]
        cast: BTreeMap<String, String>,
    },
    Observe(Observation),
    State {},
    Holds {
        condition: String,
    },
    Explain {},
    Translate {
        table: Value,
    },
    Save {},
    Load {
        save: Value,
    },
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Observation {
    shows: BTreeMap<String, f64>,
    affinity: BTreeMap<String, f64>,
    changes: String,
    turns: u32,
}

impl Observation {
    fn deed(&self, adventure: &Adventure) -> Result<Deed, Refusal> {
        let mut shows = vec![0.0; adventure.styles().len()];
        for (style, &amount) in &self.shows {
            shows[adventure.styles().find(style)?.index()] = amount;
        }
        let increment = |(name, &by): (&String, _)| adventure.objects().find(name).map(|id| (Term::of_object(id), by));
        Ok(Deed {
            shows: Weights(shows),
            affinity: self.affinity.iter().map(increment).collect::<Result<_, _>>()?,
            changes: adventure.vocabulary().changes(&self.changes)?,
            summaries: Vec::new(),
        })
    }
}

impl Opener<'_> {
    /// Scores the story by the marks of the options' adventure, if they name one.
    pub(super) fn add_style_fit(&self, story: &mut Story) -> Result<(), OpenError> {
        let Some(path) = &self.options.style_fit else { return Ok(()) };
        let fit = StyleFit::of(story, &Adventure::load(path, self.sources)?.0, None);
        if fit.judged() == 0 {
            let message = format!("no plot point has the id of an encounter or a branch of {}", path.display());
            return Err(OpenError::Options(message));
        }
        Ok(story.add_feature(fit, 1.0)?)
    }

    /// The file as an adventure.
    pub fn narrator(&mut self) -> Result<Narrator, OpenError> {
        if self.options.alters_story() {
            return Err(OpenError::Options(
                "weights, variety and style_fit are for a drama manager's story".to_owned(),
            ));
        }
        let adventure = self.accept(Adventure::load(self.path, self.sources)?);
        Ok(Narrator::new(adventure, Setup { seed: self.options.seed, ..Setup::default() }))
    }
}

impl Service for Narrator {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let (adventure, mut reply) = (self.adventure().clone(), Map::new());
        let objects = adventure.objects();
        let step = match request.parse()? {
            Request::Reset { seed, casting, fixed_story } => {
                let branches = |names: Vec<String>| names.iter().map(|name| adventure.find_branch(name)).collect();
                let seed = seed.unwrap_or(self.journey().setup.seed.wrapping_add(1));
                self.restart(Setup { seed, casting, fixed_story: fixed_story.map(branches).transpose()? });
                Step { lines: self.look(), ..Step::default() }
            }
            Request::Look {} => Step { lines: self.look(), ..Step::default() },
            Request::Talk { with } => self.talk(objects.find(&with)?)?,
            Request::Choose { choice } => self.choose(self.find_option(&choice)?)?,
            Request::Observe(observation) => self.observe(&observation.deed(&adventure)?, observation.turns)?,
            Request::Did { action, cast: named } => {
                let (action, mut cast) = (adventure.actions().find(&action)?, Cast::default());
                let scope = adventure.action_scope(action);
                for (role, object) in &named {
                    let unknown = || UnknownName::among("role of this action", role, scope.names());
                    cast = cast.with(scope.role(role).ok_or_else(unknown)?, objects.find(object)?);
                }
                self.did(action, &cast)?
            }
            Request::Next { now } => {
                let (decision, step) = self.proceed(now)?;
                // The last one is what a waiting story waits for.
                let count = decision.passed_over.len();
                let told = decision.passed_over.iter().zip(1..).filter(|&(_, nth)| nth < MOST_TOLD || nth == count);
                reply.insert("chosen".to_owned(), decision.chosen.map(|it| candidate_json(&it, self)).into());
                reply.insert("passed_over".to_owned(), told.map(|(it, _)| candidate_json(it, self)).collect());
                step
            }
            Request::Partners {} => {
                let partners: Vec<_> = self.partners().into_iter().map(|id| objects.name(id)).collect();
                return Ok(json!({ "partners": partners, "chats_left": self.chats_left() }));
            }
            Request::State {} => return Ok(state_json(self)),
            Request::Holds { condition } => {
                let holds =
                    adventure.vocabulary().condition(&condition)?.holds(&self.journey().facts, &Cast::default());
                return Ok(json!({ "holds": holds }));
            }
            Request::Explain {} => {
                reply.insert("candidates".to_owned(), self.candidates().map(|it| candidate_json(&it, self)).collect());
                return Ok(reply.into());
            }
            Request::Translate { table } => {
                return translate(table, |path, file| self.translate(path, file));
            }
            Request::Save {} => return Ok(json!({ "save": self.save() })),
            Request::Load { save } => return Ok(json!({ "changes": self.load(&crate::saves::from_json(save)?)? })),
        };
        reply.extend(step_json(&step, self));
        Ok(reply.into())
    }
}
