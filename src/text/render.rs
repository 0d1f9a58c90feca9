//! Templates into lines.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::template::Piece;
use super::{Beat, Dialogue, LineId, MoodId, PronounsId, Script};
use crate::ids::Id;
use crate::random::mix;
use crate::rules::{Cast, Facts, ObjectId, Reference};

/// A line as the game gets it. The id, arguments and choices are enough to voice it or to word it anew.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Line {
    /// The template's id.
    pub id: String,
    /// The speaker's id. Narration has none.
    pub speaker: Option<String>,
    /// The id of the object in each role.
    pub args: BTreeMap<String, String>,
    /// The alternative taken at each random choice, from 0.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<usize>,
    /// The summaries of the events that it recalls.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub recalls: Vec<Line>,
    /// The finished text.
    pub text: String,
}

/// A name and pronouns that were chosen during play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Persona {
    /// In place of the object's own.
    pub name: Option<String>,
    /// The id of a set of pronouns, in place of the object's own.
    pub pronouns: Option<String>,
}

/// The objects that have a persona.
pub type Personas = BTreeMap<ObjectId, Persona>;

type Recall<'a> = &'a dyn Fn(&Reference, &Cast) -> Option<(LineId, Cast)>;

/// All that a line can draw on.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// The texts.
    pub script: &'a Script,
    /// For the speaker's mood toward what is spoken of.
    pub facts: &'a Facts,
    /// Chosen names and pronouns.
    pub personas: &'a Personas,
    /// Finds the summary and the cast of the latest event with a label.
    pub recall: Recall<'a>,
    /// Settles the random choices. They draw on no other generator, so wording never changes what happens.
    pub seed: u64,
}

impl Script {
    /// An object's name as people read it.
    pub fn name<'a>(&'a self, object: ObjectId, personas: &'a Personas) -> &'a str {
        personas
            .get(&object)
            .and_then(|persona| persona.name.as_deref())
            .unwrap_or_else(|| self.source(self.objects[object.index()].0))
    }
}

impl Stage<'_> {
    /// One line.
    pub fn say(&self, line: LineId, speaker: Option<ObjectId>, cast: &Cast) -> Line {
        let (objects, entry) = (self.facts.vocabulary().objects(), &self.script.entries[line.index()]);

        let mut said = Line {
            id: self.script.ids.name(line).to_owned(),
            speaker: speaker.map(|speaker| objects.name(speaker).to_owned()),
            args: entry.scope.named(cast, self.facts.vocabulary()),
            ..Line::default()
        };
        self.write(&entry.template, speaker, cast, &mut said);
        said
    }

    /// A whole dialogue. `fill` gives the lines for each slot, which may be none.
    pub fn perform(&self, dialogue: &Dialogue, cast: &Cast, fill: &mut dyn FnMut(MoodId) -> Vec<Line>) -> Vec<Line> {
        let lines = |beat: &Beat| match *beat {
            Beat::Say(speaker, line) => vec![self.say(line, speaker.and_then(|term| cast.resolve(term)), cast)],
            Beat::Slot(mood) => fill(mood),
        };
        dialogue.0.iter().flat_map(lines).collect()
    }

    /// One of an object's words, such as its `description`, if it has it.
    pub fn word(&self, object: ObjectId, word: &str, speaker: Option<ObjectId>) -> Option<Line> {
        let mood = speaker.and_then(|speaker| self.script.mood(self.facts, speaker, object));
        let line =
            self.script.word(self.facts.vocabulary().objects().name(object), self.pronouns(object), word, mood)?;
        Some(self.say(line, speaker, &Cast::of([object])))
    }

    fn pronouns(&self, object: ObjectId) -> PronounsId {
        let chosen =
            self.personas.get(&object).and_then(|persona| self.script.pronouns.get(persona.pronouns.as_ref()?));
        chosen.unwrap_or(self.script.objects[object.index()].1)
    }

    fn write(&self, template: &[Piece], speaker: Option<ObjectId>, cast: &Cast, said: &mut Line) {
        for piece in template {
            match piece {
                Piece::Text(text) => said.text.push_str(text),
                Piece::Word { of, word, is_capital } => {
                    let text = cast.resolve(*of).and_then(|object| match word {
                        Some(word) => self.word(object, word, speaker).map(|line| line.text),
                        None => Some(self.script.name(object, self.personas).to_owned()),
                    });
                    let mut letters = text.as_deref().unwrap_or("").chars();
                    if *is_capital {
                        said.text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
                    }
                    said.text.extend(letters);
                }
                Piece::Choice(alternatives) => {
                    let lot =
                        mix(xxhash_rust::xxh3::xxh3_64_with_seed(said.id.as_bytes(), self.seed)
                            ^ said.choices.len() as u64);
                    let choice = (lot % alternatives.len() as u64) as usize;
                    said.choices.push(choice);
                    self.write(&alternatives[choice], speaker, cast, said);
                }
                Piece::ByPronouns(of, alternatives) => {
                    let pronouns = cast.resolve(*of).map(|object| self.pronouns(object));
                    if let Some((_, template)) =
                        alternatives.iter().find(|(label, _)| label.is_none() || *label == pronouns)
                    {
                        self.write(template, speaker, cast, said);
                    }
                }
                Piece::Recall(label, otherwise) => match (self.recall)(label, cast) {
                    Some((summary, cast)) => {
                        let recalled = self.say(summary, speaker, &cast);
                        said.text.push_str(&recalled.text);
                        said.recalls.push(recalled);
                    }
                    None => self.write(otherwise, speaker, cast, said),
                },
            }
        }
    }
}
