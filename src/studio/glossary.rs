//! The words that a work declares: for forms to offer, and for rules to be read in.

use std::cell::OnceCell;
use std::path::Path;

use serde_json::{Value, json};

use super::snapshot::Snapshot;
use crate::drama::Condition;
use crate::game_master::Game;
use crate::rules::{Kinds, Phrase, Vocabulary, names_in, spelt};
use crate::session::Kind;
use crate::text::{Personas, Script};

const KINDS: [(Kinds, &str); 4] =
    [(Kinds::CHARACTER, "Character"), (Kinds::ITEM, "Item"), (Kinds::KNOWLEDGE, "Knowledge"), (Kinds::TOPIC, "Topic")];

/// It reads the files only when it is first asked something.
pub(super) struct Glossary<'a> {
    pub main: &'a Path,
    pub kind: Kind,
    pub snapshot: &'a Snapshot,
    declared: OnceCell<Option<(Vocabulary, Script)>>,
}

impl<'a> Glossary<'a> {
    pub fn of(main: &'a str, snapshot: &'a Snapshot) -> Self {
        let main = Path::new(main);
        Self { main, kind: Kind::of(main, snapshot), snapshot, declared: OnceCell::new() }
    }

    fn declared(&self) -> Option<&(Vocabulary, Script)> {
        let read = || match self.kind {
            Kind::Game => Game::declared(self.main, self.snapshot, "Game"),
            Kind::Social => Game::declared(self.main, self.snapshot, "Social"),
            _ => None,
        };
        self.declared.get_or_init(read).as_ref()
    }

    pub fn read_aloud(&self, text: &str, phrase: Phrase) -> Option<String> {
        if self.kind == Kind::Story {
            return Condition::read_aloud(text).map(|(sentence, _)| sentence);
        }
        let (vocabulary, script) = self.declared()?;
        // A plot point's name is often a sentence of its own.
        let naming = |object| match script.name(object, &Personas::new()) {
            name if name.ends_with(['.', '!', '?']) => format!("“{}”", name.trim_end_matches('.')),
            name => name.to_owned(),
        };
        vocabulary.read_aloud(text, phrase, &naming).ok()
    }

    /// The ids that a rule's text uses.
    pub fn names_in(&self, text: &str) -> Vec<String> {
        match self.kind {
            Kind::Story => Condition::read_aloud(text).iter().flat_map(|it| it.1.names()).map(str::to_owned).collect(),
            _ => names_in(text).map(str::to_owned).collect(),
        }
    }

    /// The id, and those by which a rule can also speak of it: its groups, its inverse, and `player`.
    pub fn synonyms(&self, id: &str) -> Vec<String> {
        let mut synonyms = vec![id.to_owned()];
        let Some((vocabulary, _)) = self.declared() else { return synonyms };
        let names = vocabulary.predicates();
        if let Some(own) = names.get(id) {
            let inverses = names.ids().filter(|&other| vocabulary.predicate(other).inverse_of() == Some(own));
            let others = vocabulary.predicate(own).groups.iter().copied().chain(inverses);
            synonyms.extend(others.map(|other| names.name(other).to_owned()));
        }
        let is_player =
            vocabulary.object_called("player").is_some_and(|player| vocabulary.objects().name(player) == id);
        synonyms.extend((is_player && id != "player").then(|| "player".to_owned()));
        synonyms
    }

    pub fn json(&self) -> Value {
        let Some((vocabulary, script)) = self.declared() else { return Value::Null };
        let named = |kinds: Kinds| Value::from_iter(KINDS.iter().filter(|it| it.0.meets(kinds)).map(|it| it.1));
        let predicate = |id| {
            let (predicate, id) = (vocabulary.predicate(id), vocabulary.predicates().name(id));
            json!({
                "id": id, "spelt": spelt(id), "category": predicate.category, "is_trait": predicate.is_trait,
                "is_plain": predicate.is_plain(), "of": named(predicate.of), "to": predicate.to.map(named),
                "range": predicate.range, "default": predicate.default,
            })
        };
        let object = |object| {
            let (id, name) = (vocabulary.objects().name(object), script.name(object, &Personas::new()).to_owned());
            json!({ "id": id, "spelt": spelt(id), "name": name, "kind": named(vocabulary.kind_of(object))[0] })
        };
        json!({
            "predicates": Value::from_iter(vocabulary.predicates().ids().map(predicate)),
            "objects": Value::from_iter(vocabulary.objects().ids().map(object)),
            "moods": Value::from_iter(script.moods().names()),
            "pronouns": Value::from_iter(script.pronouns().names()),
        })
    }
}
