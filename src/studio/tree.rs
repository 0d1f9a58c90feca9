//! RON values as the page sees them, and the paths that lead to them.

use std::fmt::Write;

use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::glossary::Glossary;
use crate::content::syntax::{Group, Member, descend, offset_in, plain_text};
use crate::rules::Phrase;

/// A value that is longer than this on one line is laid out on several.
const LONGEST_INLINE: usize = 90;
/// Two of a form's pages, since taking out the last item of a page shows the one before.
const NEAR: usize = 40;
const NOT_RON: &str = "this is not valid RON, so it can be edited only as text";

/// A field of a struct, or a place in a list or tuple.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Step {
    Field(String),
    Index(usize),
}

impl Step {
    pub fn to(index: usize, member: &Member) -> Self {
        if member.key.is_some() { Self::Field(member.field().to_owned()) } else { Self::Index(index) }
    }

    pub fn field(&self) -> Option<&str> {
        if let Self::Field(name) = self { Some(name) } else { None }
    }

    pub fn place_in(&self, group: &Group) -> Option<usize> {
        group.members.iter().enumerate().position(|(place, member)| self.leads_to(place, member.field()))
    }

    fn leads_to(&self, place: usize, key: &str) -> bool {
        match self {
            Self::Field(name) => name == key,
            Self::Index(index) => *index == place,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(super) enum Tree {
    Text {
        text: String,
        /// For a rule: the same as a sentence.
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        reads: Option<String>,
    },
    List {
        list: Vec<Tree>,
    },
    Record {
        #[serde(default)]
        name: String,
        fields: Vec<(String, Tree)>,
    },
    Tuple {
        #[serde(default)]
        name: String,
        items: Vec<Tree>,
    },
    /// A number, a bare name or a table, as it is written.
    Raw {
        raw: String,
    },
}

/// A value's name, its brackets, and each member with its key.
type Parts<'a> = (&'a str, [char; 2], Vec<(&'a str, &'a Tree)>);

/// How much is read into a tree besides the values. By default: no sentences, and every rule.
#[derive(Clone, Copy, Default)]
pub(super) struct Reader<'a> {
    pub glossary: Option<&'a Glossary<'a>>,
    /// With this, a list of rules is left blank except near its item among these paths, or else near its start.
    pub near: Option<&'a [Vec<Step>]>,
}

impl Reader<'_> {
    fn leaves_blank(self, path: &[Step]) -> bool {
        let (Some(near), [.., Step::Field(field), Step::Index(index)]) = (self.near, path) else { return false };
        let list = &path[..path.len() - 1];
        let shown = near
            .iter()
            .find_map(|item| if let [Step::Index(shown)] = item.strip_prefix(list)? { Some(*shown) } else { None });
        field.ends_with("rules") && index.abs_diff(shown.unwrap_or(0)) > NEAR
    }
}

/// What the text at `path` is for, if it is in a rule language.
pub(super) fn phrase_at(path: &[Step]) -> Option<Phrase> {
    let (above, field) = path.iter().rev().enumerate().find_map(|(above, step)| Some((above, step.field()?)))?;
    match (field, above) {
        ("when" | "open_when" | "at_hand", 0) => Some(Phrase::Condition),
        ("initiator_rules" | "responder_rules" | "rules", 2) => Some(Phrase::Condition),
        ("changes", 0) | ("facts", 1) => Some(Phrase::Changes),
        ("intent" | "wants", 0) => Some(Phrase::Intents),
        _ => None,
    }
}

/// The string that `source` spells, if it is one.
pub(super) fn text_of(source: &str) -> Option<String> {
    plain_text(source)
        .map(str::to_owned)
        .or_else(|| source.ends_with(['"', '#']).then(|| ron::from_str(source).ok())?)
}

pub(super) fn split(source: &str) -> Result<Group<'_>> {
    Group::split(source).ok_or_else(|| anyhow!(NOT_RON))
}

/// The source of the value at `path`, if there is one.
pub(super) fn find<'a>(source: &'a str, path: &[Step]) -> Result<Option<&'a str>> {
    descend(source, path.len(), |level, place, key| path[level].leads_to(place, key)).map_err(|()| anyhow!(NOT_RON))
}

/// For each offset into `text`, which must be in order: the path of the innermost value there.
pub(super) fn paths_at(text: &str, source: &str, offsets: &[usize]) -> Vec<Vec<Step>> {
    let mut paths = vec![Vec::new(); offsets.len()];
    let members = Group::split(source).filter(|group| !group.body.starts_with('{')).map(|group| group.members);
    for (index, member) in members.iter().flatten().enumerate() {
        let start = offset_in(text, member.key.unwrap_or(member.value));
        let end = offset_in(text, member.value) + member.value.len();
        let within = offsets.partition_point(|&at| at < start)..offsets.partition_point(|&at| at < end);
        if !within.is_empty() {
            for (path, rest) in paths[within.clone()].iter_mut().zip(paths_at(text, member.value, &offsets[within])) {
                *path = [Step::to(index, member)].into_iter().chain(rest).collect();
            }
        }
    }
    paths
}

impl Tree {
    /// The value that stands at `path`, which is left as it was.
    pub fn read(source: &str, path: &mut Vec<Step>, reader: Reader) -> Self {
        if reader.leaves_blank(path) {
            return Self::Raw { raw: String::new() };
        }
        if let Some(text) = text_of(source) {
            return Self::Text {
                reads: phrase_at(path).and_then(|phrase| reader.glossary?.read_aloud(&text, phrase)),
                text,
            };
        }
        let Some(group) = Group::split(source).filter(|group| !group.body.starts_with('{')) else {
            return Self::Raw { raw: source.to_owned() };
        };
        let members = group.members.iter().enumerate().map(|(index, member)| {
            path.push(Step::to(index, member));
            let tree = Self::read(member.value, path, reader);
            path.pop();
            tree
        });
        let name = group.name.to_owned();
        if group.is_record() {
            let names = group.members.iter().map(|member| member.field().to_owned());
            Self::Record { name, fields: names.zip(members).collect() }
        } else if group.body.starts_with('(') {
            Self::Tuple { name, items: members.collect() }
        } else {
            Self::List { list: members.collect() }
        }
    }

    pub fn parts(&self) -> Option<Parts<'_>> {
        Some(match self {
            Self::Text { .. } | Self::Raw { .. } => return None,
            Self::List { list } => ("", ['[', ']'], list.iter().map(|item| ("", item)).collect()),
            Self::Tuple { name, items } => (name, ['(', ')'], items.iter().map(|item| ("", item)).collect()),
            Self::Record { name, fields } => (name, ['(', ')'], fields.iter().map(|(key, it)| (&**key, it)).collect()),
        })
    }

    /// As RON, for a place whose line begins with `indent`.
    pub fn write(&self, indent: &str) -> Result<String> {
        let (name, [opener, closer], members) = match self {
            Self::Text { text, .. } => return Ok(quoted(text)),
            Self::Raw { raw } => {
                let (raw, listed) = (raw.trim(), format!("[{raw}]"));
                let is_one = |list: Group| matches!(list.members[..], [only] if only.value == raw);
                ensure!(Group::split(&listed).is_some_and(is_one), "{raw:?} is not one RON value, such as 2.5 or Item");
                return Ok(raw.to_owned());
            }
            _ => self.parts().expect("the rest have members"),
        };
        let inner = deeper(indent);
        let write = |(key, value): (&str, &Self)| Ok(keyed(key, &value.write(&inner)?));
        let members = members.into_iter().map(write).collect::<Result<Vec<_>>>()?;
        let inline = members.join(", ");
        if matches!(self, Self::Tuple { .. }) || inline.len() <= LONGEST_INLINE && !inline.contains('\n') {
            return Ok(format!("{name}{opener}{inline}{closer}"));
        }
        let lines: String = members.iter().map(|member| format!("{inner}{member},\n")).collect();
        Ok(format!("{name}{opener}\n{lines}{indent}{closer}"))
    }
}

pub(super) fn keyed(key: &str, value: &str) -> String {
    if key.is_empty() { value.to_owned() } else { format!("{key}: {value}") }
}

/// One level further in.
pub(super) fn deeper(indent: &str) -> String {
    format!("{indent}{}", if indent.contains('\t') { "\t" } else { "    " })
}

/// RON's writer and Rust's both escape signs that authors want to read, such as apostrophes and combining accents.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        _ = match letter {
            _ if letter.is_control() || matches!(letter, '"' | '\\') => write!(quoted, "{}", letter.escape_debug()),
            _ => quoted.write_char(letter),
        };
    }
    quoted + "\""
}
