//! Edits to a RON text that leave every other byte of it alone.

use anyhow::{Context, Result};
use serde::Deserialize;

use super::source::{GONE, Source, Splices};
use super::tree::{Step, Tree, find, keyed, split};
use crate::content::syntax::{Group, Member};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Edit {
    /// Changes a value, or adds a field with any structs that lead to it.
    Set { path: Vec<Step>, value: Tree },
    /// Adds to the end of a list, which is made if need be.
    Add { path: Vec<Step>, value: Tree },
    /// Takes out a field or an item, if it is there. The comments around it stay.
    Remove { path: Vec<Step> },
    /// Puts a copy of an item after it, with its comments and layout.
    Duplicate { path: Vec<Step> },
    /// Has an item and the next change places, each with its comments.
    Swap { path: Vec<Step> },
    /// Makes a struct of a pair or of a value alone, with these names for its fields.
    Label { path: Vec<Step>, keys: Vec<String> },
    /// Gives a field another name, and makes its value the one item of a list.
    Enlist { path: Vec<Step>, key: String },
}

impl Edit {
    pub fn apply(&self, text: &str) -> Result<String> {
        let mut edited = text.to_owned();
        for (span, put) in self.splices(&Source(text))? {
            edited.replace_range(span, &put);
        }
        split(&edited).context("the edit would break the file")?;
        Ok(edited)
    }

    fn splices(&self, source: &Source) -> Result<Splices> {
        match self {
            Self::Set { path, value } => source.set(path, value),
            Self::Add { path, value } => match find(source.0, path)? {
                Some(list) => source.append(&split(list)?, "", value),
                None => source.set(path, &Tree::List { list: vec![value.clone()] }),
            },
            Self::Remove { path } if find(source.0, path)?.is_none() => Ok(Vec::new()),
            Self::Remove { path } => source.member_at(path).map(|(group, place)| source.remove(&group, place)),
            Self::Duplicate { path } => {
                let member = source.member_at(path).map(|(group, place)| group.members[place])?;
                source.insert_after(&member, |_| Ok(member.value.to_owned()))
            }
            Self::Swap { path } => {
                let (group, place) = source.member_at(path)?;
                group.members.get(place + 1).context(GONE)?;
                Ok(source.swap(&group, place))
            }
            Self::Label { path, keys } => {
                let old = find(source.0, path)?.context(GONE)?;
                let Some(pair) = Group::split(old) else {
                    return Ok(vec![(source.span(old), format!("({})", keyed(keys.first().context(GONE)?, old)))]);
                };
                let label = |(member, key): (&Member, &String)| (source.span(member.value), keyed(key, member.value));
                Ok(pair.members.iter().zip(keys).rev().map(label).collect())
            }
            Self::Enlist { path, key } => {
                let member = source.member_at(path).map(|(group, place)| group.members[place])?;
                let old_key = source.span(member.key.context(GONE)?);
                Ok(vec![(source.span(member.value), format!("[{}]", member.value)), (old_key, key.clone())])
            }
        }
    }
}
