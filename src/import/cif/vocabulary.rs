//! CiF's files declare no vocabulary. This gathers one from their uses, and supplies what its engine had built in.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::{attribute, elements};
use crate::import::ron_text::{Fields, Ids, quoted};
use crate::rules::Kinds;

const MUTUAL: [&str; 8] =
    ["is dating", "is friends with", "is enemies with", "is related to", "eloped with", "friends", "dating", "enemies"];
/// A status, its inverse, its new id, and what it is directed at.
const INVERSES: [(&str, &str, &str, Kinds); 3] = [
    ("is holding", "held by", "holding", Kinds::ITEM),
    ("is wearing", "worn by", "wearing", Kinds::ITEM),
    ("knows", "known by", "knows", Kinds::ANY),
];
const BRIEF: [&str; 5] = ["shaken", "heartbroken", "drunk", "tipsy", "offended"];
const BRIEF_TURNS: u32 = 5;
const GROUPS: [(Sort, &str, &[&str]); 7] = [
    (Sort::Status, "feeling bad", &["embarrassed", "shaken", "sad", "anxious", "guilty", "confused"]),
    (Sort::Status, "feeling good", &["excited", "cheerful"]),
    (Sort::Status, "feeling bad about someone", &["angry at", "envies", "afraid of"]),
    (Sort::Status, "feeling good about someone", &["grateful toward"]),
    (Sort::Label, "positive", &["cool", "romantic", "funny", "bad ass", "nice"]),
    (Sort::Label, "negative", &["lame", "gross", "mean", "taboo", "rude", "embarrassing"]),
    (Sort::Label, "flirt", &["romantic", "failed romance"]),
];
/// The dissertation's player models, and the statuses that they tell apart.
const PLAYTEST: [(&str, Sort, &[&str]); 6] = [
    ("nice", Sort::Trait, &["kind", "forgiving", "sympathetic", "loyal", "honest", "tactful"]),
    ("mean", Sort::Trait, &["irritable", "domineering", "vengeful", "unforgiving", "snide", "hostile"]),
    ("shy", Sort::Trait, &["shy", "humble", "sympathetic", "indecisive", "observant"]),
    ("social", Sort::Trait, &["charming", "charismatic", "outgoing", "gabby", "confident"]),
    ("good", Sort::Status, &["excited", "cheerful", "grateful toward", "is dating", "is friends with"]),
    (
        "bad",
        Sort::Status,
        &[
            "embarrassed",
            "shaken",
            "sad",
            "anxious",
            "guilty",
            "confused",
            "angry at",
            "envies",
            "afraid of",
            "is enemies with",
        ],
    ),
];
const PAIRS: [(&str, &str); 2] = [("romance", "is dating"), ("buddy", "is friends with")];
const USUAL_LEVEL: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Trait,
    Status,
    Network,
    Label,
    /// A character's attitude to a topic.
    Opinion,
}

/// How a condition speaks of one thing.
#[derive(Clone)]
pub(super) struct Word {
    pub id: String,
    pub of: Kinds,
    pub to: Option<Kinds>,
    pub is_mutual: bool,
    pub is_group: bool,
    groups: Vec<String>,
    /// Groups and inverses are declared through other words.
    is_declared: bool,
}

#[derive(Default)]
pub(super) struct Words {
    words: BTreeMap<(Sort, String), Word>,
    ids: Ids,
    /// For each status: its uses with a target, less those without.
    directedness: BTreeMap<String, i64>,
    /// The traits that only items or knowledge have, which a player cannot choose.
    unchosen: Vec<String>,
}

impl Words {
    pub fn survey(documents: [&Document; 2]) -> Self {
        let mut words = Self::default();
        INVERSES.iter().for_each(|(.., id, _)| words.ids.reserve(id));
        for node in documents.into_iter().flat_map(Document::descendants) {
            // Editors left a target on many a plain status, so the state file's own entries count for far more.
            let (name, first, second, weight) = match node.tag_name().name() {
                "Predicate" => ("status", "first", "second", 1),
                "Status" => ("type", "from", "to", 1000),
                "Item" | "Knowledge" => {
                    words.unchosen.extend(elements(node, "Trait").map(|one: Node| attribute(one, "type")));
                    continue;
                }
                _ => continue,
            };
            let is_directed = ![String::new(), attribute(node, first)].contains(&attribute(node, second));
            *words.directedness.entry(attribute(node, name)).or_default() += if is_directed { weight } else { -weight };
        }
        words
    }

    /// `name` is in lower case.
    pub fn word(&mut self, sort: Sort, name: &str) -> Result<Word, String> {
        if name.is_empty() || name == "trait not declared" {
            return Err("this is an editor's placeholder, with nothing chosen".to_owned());
        }
        if let Some(word) = self.words.get(&(sort, name.to_owned())) {
            return Ok(word.clone());
        }
        let group_of = |member: &str| GROUPS.iter().find(|(own, _, members)| *own == sort && members.contains(&member));
        let is_directed = |name: &str| {
            let by_use = || self.directedness.get(name).is_some_and(|&balance| balance > 0) && !BRIEF.contains(&name);
            MUTUAL.contains(&name) || group_of(name).map_or_else(by_use, |(_, group, _)| group.ends_with("someone"))
        };
        let (of, to) = match sort {
            Sort::Status if is_directed(name) => (Kinds::CHARACTER, Some(Kinds::CHARACTER)),
            Sort::Trait | Sort::Status => (Kinds::ANY, None),
            Sort::Network | Sort::Label => (Kinds::CHARACTER, Some(Kinds::CHARACTER)),
            Sort::Opinion => (Kinds::CHARACTER, Some(Kinds::TOPIC)),
        };
        let mut word = Word {
            id: String::new(),
            of,
            to,
            is_mutual: sort == Sort::Status && MUTUAL.contains(&name),
            is_group: false,
            groups: Vec::new(),
            is_declared: true,
        };
        let inverse =
            INVERSES.iter().find(|(own, inverse, ..)| sort == Sort::Status && [*own, *inverse].contains(&name));
        match (name.strip_prefix("cat:").map(str::trim), inverse) {
            (Some(group), _) => {
                let (.., members) = GROUPS
                    .iter()
                    .find(|(own, known, _)| *own == sort && *known == group)
                    .ok_or(format!("{name:?} is not one of CiF's groups"))?;
                let id = self.ids.fresh(group);
                for &member in *members {
                    word = Word { id: id.clone(), is_group: true, is_declared: false, ..self.word(sort, member)? };
                    self.words.entry((sort, member.to_owned())).and_modify(|member| member.groups.push(id.clone()));
                }
            }
            (_, Some(&(own, _, id, to))) if own == name => {
                word = Word { id: id.to_owned(), of: Kinds::CHARACTER, to: Some(to), ..word }
            }
            (_, Some(&(own, inverse, _, of))) => {
                self.word(sort, own)?;
                word =
                    Word { id: inverse.replace(' ', "_"), of, to: Some(Kinds::CHARACTER), is_declared: false, ..word };
            }
            _ => word.id = self.ids.fresh(name.strip_prefix("is ").unwrap_or(name)),
        }
        Ok(self.words.entry((sort, name.to_owned())).or_insert(word).clone())
    }

    fn known(&self, sort: Sort, name: &str) -> Option<&str> {
        self.words.get(&(sort, name.to_owned())).map(|word| word.id.as_str())
    }

    /// The ids of all networks.
    pub fn networks(&self) -> impl Iterator<Item = &str> {
        self.words.iter().filter(|((sort, _), _)| *sort == Sort::Network).map(|(_, word)| word.id.as_str())
    }

    pub fn write(&self, file: Fields) -> Fields {
        let entry = |((sort, name), word): (&(Sort, String), &Word)| {
            let fields = Fields::default()
                .text("id", &word.id)
                .raw_if(word.of == Kinds::ANY, "of", "Any")
                .texts("groups", &word.groups);
            let inverse = INVERSES.iter().find(|(own, ..)| *sort == Sort::Status && own == name);
            let fields = match (sort, inverse) {
                (Sort::Trait, _) => {
                    fields.raw_if(!self.unchosen.contains(name) && !["male", "female"].contains(&&**name), "cost", 0)
                }
                (Sort::Network, _) => fields.raw("default", USUAL_LEVEL),
                (Sort::Label, _) => fields,
                (Sort::Opinion, _) => fields.raw("to", "Topic"),
                (Sort::Status, Some((_, inverse, _, Kinds::ITEM))) => {
                    fields.raw("to", "Item").raw("exclusive", true).text("inverse", &inverse.replace(' ', "_"))
                }
                (Sort::Status, Some((_, inverse, ..))) => {
                    fields.raw("to", "Any").text("inverse", &inverse.replace(' ', "_"))
                }
                (Sort::Status, None) if word.is_mutual => fields.raw("mutual", true),
                (Sort::Status, None) => fields.raw_if(word.to.is_some(), "to", "Character").raw_if(
                    BRIEF.contains(&&**name),
                    "lasts",
                    BRIEF_TURNS,
                ),
            };
            // Such as "pities" and "likes".
            let is_verb = word.to.is_some()
                && *sort != Sort::Network
                && *sort != Sort::Label
                && name.ends_with('s')
                && !name.contains(' ')
                && !word.is_mutual;
            let plain = name
                .strip_suffix("ies")
                .map_or_else(|| name.trim_end_matches('s').to_owned(), |stem| format!("{stem}y"));
            fields
                .raw_if(is_verb, "says", format_args!("({}, {})", quoted(name), quoted(&format!("does not {plain}"))))
                .done()
        };
        let lists: [(&str, &[Sort]); 4] = [
            ("traits", &[Sort::Trait]),
            ("statuses", &[Sort::Status, Sort::Opinion]),
            ("networks", &[Sort::Network]),
            ("labels", &[Sort::Label]),
        ];
        lists.into_iter().fold(file, |file, (field, sorts)| {
            file.list(
                field,
                self.words.iter().filter(|((sort, _), word)| word.is_declared && sorts.contains(sort)).map(entry),
            )
        })
    }

    pub fn playtest(&self) -> String {
        let lists = PLAYTEST.iter().fold(Fields::default(), |fields, &(field, sort, names)| {
            fields.texts(field, names.iter().filter_map(|name| self.known(sort, name)))
        });
        let pair = |&(network, status)| {
            Some((self.known(Sort::Network, network)?, format!("[{}]", quoted(self.known(Sort::Status, status)?))))
        };
        lists.table("pairs", PAIRS.iter().filter_map(pair)).done()
    }
}
