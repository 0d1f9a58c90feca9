//! The flow of a conversation: a greeting, a summary of the last meeting, and then the role's own lines.

use std::path::Path;

use serde::Serialize;

use super::{Casting, Narrator, OpenScene, Role, SceneKind};
use crate::content::{Diagnostics, Sources};
use crate::ids::Id;
use crate::random::mix;
use crate::rules::{Cast, ObjectId};
use crate::text::{Beat, Dialogue, Line, LineId, Personas, Script, Stage};

static NO_PERSONAS: Personas = Personas::new();

/// Lines by the least affinity at which each is said, rising. There is at least one.
#[derive(Clone, Debug)]
pub(super) struct Bands(pub Vec<(f64, LineId)>);

impl Bands {
    fn at(&self, affinity: f64) -> LineId {
        self.0[self.0.partition_point(|&(from, _)| from <= affinity).saturating_sub(1)].1
    }
}

/// Why a line is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// It sets the scene of a phase.
    Setting,
    /// It opens what a role has to say.
    Greeting,
    /// It recalls the last meeting.
    Summary,
    /// It is the scene's own.
    Scene,
    /// It draws the player toward a branch.
    Hint,
}

/// A line that is due. [`Narrator::say`] words it, so a simulation pays for no text.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// Its template.
    pub line: LineId,
    /// Narration has none.
    pub speaker: Option<ObjectId>,
    /// Who fills the template's roles.
    pub cast: Cast,
    /// Why it is said.
    pub purpose: Purpose,
}

impl Narrator {
    /// The texts in use.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// Uses a table of translations from now on, and gives its warnings.
    pub fn translate(&mut self, table: &Path, sources: &dyn Sources) -> Result<Diagnostics, Diagnostics> {
        let (script, warnings) = self.adventure.script.translated(table, sources, self.adventure.vocabulary())?;
        self.script = script.into();
        Ok(warnings)
    }

    /// An object's name as people read it.
    pub fn name(&self, object: ObjectId) -> &str {
        self.script.name(object, &NO_PERSONAS)
    }

    /// Words a line.
    pub fn say(&self, cue: &Cue) -> Line {
        // Two speakers, or one on two occasions, should not be bound to the same alternatives.
        let occasion = mix(self.journey.facts.turn() as u64) ^ cue.speaker.map_or(0, |speaker| speaker.index() as u64);
        let (facts, seed) = (&self.journey.facts, mix(self.journey.setup.seed ^ mix(occasion)));
        let stage = Stage { script: &self.script, facts, personas: &NO_PERSONAS, recall: &|_, _| None, seed };
        stage.say(cue.line, cue.speaker, &cue.cast)
    }

    /// Adds a dialogue of an open scene, with an opening before each role's first line.
    pub(super) fn perform(&self, dialogue: &Dialogue, purpose: Purpose, open: &mut OpenScene, cues: &mut Vec<Cue>) {
        let scene = self.adventure.scene(open.scene);
        for cue in recite(dialogue, purpose, open.cast) {
            if let Some((role, speaker)) = open.cast.members().find(|&(_, object)| Some(object) == cue.speaker)
                && let Some(&part) = scene.roles.get(role).filter(|_| open.spoken >> role & 1 == 0)
            {
                open.spoken |= 1 << role;
                // A first chat is itself the introduction.
                let is_introduction = matches!(scene.kind, SceneKind::Chat(_)) && !self.journey.has_met(speaker);
                if part.greets && !is_introduction && self.journey.is_character(speaker) {
                    self.greet(speaker, part, open.cast, cues);
                }
            }
            cues.push(cue);
        }
    }

    fn greet(&self, speaker: ObjectId, role: Role, cast: Cast, cues: &mut Vec<Cue>) {
        let (adventure, alone, affinity) = (&self.adventure, Cast::of([speaker]), self.journey.affinity(speaker));
        let mut add = |(line, cast), purpose| cues.push(Cue { line, speaker: Some(speaker), cast, purpose });
        if self.journey.setup.casting == Casting::Default {
            return add((adventure.greetings.at(0.0), alone), Purpose::Greeting);
        }
        add(role.greeting.map_or((adventure.greetings.at(affinity), alone), |line| (line, cast)), Purpose::Greeting);
        let latest = self.journey.recollections.get(&speaker).and_then(|known| known.role.or(known.chat));
        add(latest.unwrap_or((adventure.generic_summaries.at(affinity), alone)), Purpose::Summary);
    }
}

/// A dialogue as it was written.
pub(super) fn recite(dialogue: &Dialogue, purpose: Purpose, cast: Cast) -> impl Iterator<Item = Cue> {
    dialogue.0.iter().filter_map(move |beat| match *beat {
        Beat::Say(speaker, line) => {
            Some(Cue { line, speaker: speaker.and_then(|term| cast.resolve(term)), cast, purpose })
        }
        Beat::Slot(_) => None,
    })
}
