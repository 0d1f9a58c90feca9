//! Reading an adventure.

mod choices;
mod marks;
mod scenes;
mod speech;

use std::path::Path;
use std::sync::Arc;

use super::affinity::{BUILT_IN, Regard, mark_extremes};
use super::deeds::check_changes;
use super::{Adventure, Choice, ChoiceId, Phase, PhaseId, Scene, SceneId, StyleId};
use crate::content::{Diagnostics, Disk, Node, Parts, Record, Sources};
use crate::ids::Names;
use crate::rules::{Cast, Change, Draft, Facts, Kinds, ObjectList, Scope, VOCABULARY_FIELDS, Vocabulary};
use crate::text::{LineId, OBJECT_FIELDS, SCRIPT_FIELDS, Script};

/// The most chats, encounters and endings in one adventure.
pub const MAX_SCENES: usize = 20_000;
/// The most choices in one adventure.
pub const MAX_CHOICES: usize = 100_000;
const MAX_PHASES: usize = 1000;

const FIELDS: [&[&str]; 4] = [
    &["name", "styles", "characters", "items", "knowledge", "culture", "facts", "greetings", "generic_summaries"],
    &["actions", "chats", "phases", "endings"],
    &VOCABULARY_FIELDS,
    &SCRIPT_FIELDS,
];

impl Adventure {
    /// Reads an adventure from the file system.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Diagnostics> {
        Self::load(path.as_ref(), &Disk).map(|(adventure, _)| adventure)
    }

    /// Reads an adventure, with its warnings.
    pub fn load(path: &Path, sources: &dyn Sources) -> Result<(Self, Diagnostics), Diagnostics> {
        Parts::read(path, sources, "Adventure", &FIELDS.concat(), read)
    }
}

/// An adventure whose vocabulary and script are still open.
struct Reader {
    vocabulary: Vocabulary,
    script: Script,
    style_names: Names<StyleId>,
    scene_names: Names<SceneId>,
    scenes: Vec<Scene>,
    choice_names: Names<ChoiceId>,
    choices: Vec<Choice>,
}

fn read(parts: &Parts) -> Option<Adventure> {
    let of_character = [&OBJECT_FIELDS[..], &["affinity", "met"]].concat();
    let things = [("items", Kinds::ITEM), ("knowledge", Kinds::KNOWLEDGE), ("culture", Kinds::TOPIC)];
    let mut lists = vec![ObjectList { field: "characters", kind: Kinds::CHARACTER, fields: &of_character }];
    lists.extend(things.map(|(field, kind)| ObjectList { field, kind, fields: &OBJECT_FIELDS }));
    let (vocabulary, objects) = Vocabulary::read_with(parts, &lists, &BUILT_IN)?;
    if vocabulary.objects_of(Kinds::CHARACTER).next().is_none() {
        parts.root().error("an adventure needs at least one character");
        return None;
    }
    let mut reader = Reader {
        script: Script::read(parts, &vocabulary, &objects),
        vocabulary,
        style_names: Names::new("style"),
        scene_names: Names::new("scene"),
        scenes: Vec::new(),
        choice_names: Names::new("choice"),
        choices: Vec::new(),
    };
    let (style_titles, first_weights) = reader.read_styles(parts)?;
    let (greetings, generic_summaries) = reader.read_libraries(parts);
    let (action_names, actions) = reader.read_actions(parts);
    let (phase_names, phases) = reader.read_phases(parts)?;
    let endings = reader.read_endings(parts)?;
    let facts: Vec<_> =
        parts.list("facts").into_iter().flat_map(|node| reader.read_changes(Some(node), &Scope::default())).collect();
    let Reader { vocabulary, script, style_names, scene_names, scenes, choice_names, choices } = reader;
    Some(Adventure {
        name: parts.get("name").and_then(Node::text).unwrap_or_default(),
        script: Arc::new(script),
        start: first_facts(vocabulary.close()?, &objects, &facts),
        style_names,
        style_titles,
        first_weights,
        phase_names,
        phases,
        scene_names,
        scenes,
        choice_names,
        choices,
        action_names,
        actions,
        endings,
        greetings,
        generic_summaries,
    })
}

fn first_facts(vocabulary: Arc<Vocabulary>, objects: &[Record], changes: &[Change]) -> Facts {
    let mut facts = Facts::new(vocabulary.clone(), 0);
    for (character, record) in vocabulary.objects().ids().zip(objects) {
        if let Some(affinity) = record.get("affinity").and_then(marks::read_affinity) {
            facts.set(Regard::Affinity.of(character), affinity);
        }
        if record.flag("met") {
            facts.set(Regard::Met.of(character), 1.0);
        }
    }
    mark_extremes(&mut facts);
    facts.apply(changes, &Cast::default(), &mut |_| {});
    facts
}

/// An id that paths and the ids of lines are built from.
fn read_key(record: &Record) -> Option<String> {
    let node = record.require("id")?;
    let key = node.text()?;
    if key.contains('.') {
        node.error("this id cannot have a full stop in it, since those join the steps of a path");
    }
    Some(key)
}

impl Reader {
    fn read_phases(&mut self, parts: &Parts) -> Option<(Names<PhaseId>, Vec<Phase>)> {
        let (mut names, mut phases, nodes) = (Names::new("phase"), Vec::new(), parts.list("phases"));
        if !(1..=MAX_PHASES).contains(&nodes.len()) {
            parts.root().error(format_args!("an adventure needs from 1 to {MAX_PHASES} \"phases\""));
            return None;
        }
        let for_any_time = self.read_scenes(parts.list("chats"), Self::read_chat)?;
        for node in nodes {
            let Some(record) = node.record("Phase", &["id", "name", "lines", "chats", "most_chats", "encounters"])
            else {
                continue;
            };
            let Some(id) = record.require("id").and_then(|id| id.declare(&mut names)) else { continue };
            let (prefix, listed) = (format!("phase.{}", names.name(id)), record.require("encounters"));
            let encounters = listed.map(Node::list).unwrap_or_default();
            if let Some(listed) = listed.filter(|listed| listed.is_list() && encounters.is_empty()) {
                listed.error("a phase needs at least one encounter");
            }
            phases.push(Phase {
                title: self.read_title(&prefix, names.name(id), &record),
                lines: self.script.read_dialogue(&prefix, record.get("lines"), &Scope::default(), &self.vocabulary),
                chats: [self.read_scenes(record.list("chats"), Self::read_chat)?, for_any_time.clone()].concat(),
                most_chats: record.get("most_chats").and_then(|node| node.whole(0..=1_000_000)).map(|most| most as u32),
                encounters: self.read_scenes(encounters, Self::read_encounter)?,
            });
        }
        Some((names, phases))
    }

    fn read_title(&mut self, prefix: &str, id: &str, record: &Record) -> LineId {
        self.script.add_title(&format!("{prefix}.title"), &record.text("name").unwrap_or_else(|| id.to_owned()))
    }

    fn read_changes(&self, node: Option<Node>, scope: &Scope) -> Vec<Change> {
        let changes = Draft::new(scope).changes(node, &self.vocabulary);
        if let Some((node, message)) = node.zip(check_changes(&changes).err()) {
            node.error(message);
        }
        changes
    }
}
