//! Edits to a RON text that leave every other byte of it alone.

use std::ops::Range;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::tree::{Reader, Step, Tree, deeper, find, keyed, split};
use crate::content::syntax::{Group, Member, blanks, offset_in};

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
    /// Has an item and the next change places.
    Swap { path: Vec<Step> },
}

/// Spans of a text, last first, each with what takes its place.
type Splices = Vec<(Range<usize>, String)>;

const GONE: &str = "the value to be edited is not in the file";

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
                let (one, next) = (group.members[place].value, group.members.get(place + 1).context(GONE)?.value);
                Ok(vec![(source.span(next), one.to_owned()), (source.span(one), next.to_owned())])
            }
        }
    }
}

struct Source<'a>(&'a str);

impl<'a> Source<'a> {
    fn span(&self, part: &str) -> Range<usize> {
        offset_in(self.0, part)..offset_in(self.0, part) + part.len()
    }

    fn start_of(&self, member: &Member) -> usize {
        offset_in(self.0, member.key.unwrap_or(member.value))
    }

    /// What stands before `at` on its line.
    fn before(&self, at: usize) -> &'a str {
        self.0[..at].rsplit('\n').next().unwrap_or("")
    }

    fn indent(&self, at: usize) -> &'a str {
        let line = self.before(at);
        &line[..line.len() - line.trim_start().len()]
    }

    fn comma_after(&self, member: &Member) -> Option<usize> {
        let end = self.span(member.value).end;
        Some(end + blanks(&self.0[end..])).filter(|&at| self.0[at..].starts_with(','))
    }

    /// If no other value shares the member's lines: the end of its last one.
    fn own_line_end(&self, member: &Member) -> Option<usize> {
        let after = self.comma_after(member).map_or(self.span(member.value).end, |comma| comma + 1);
        let (rest, _) = self.0[after..].split_once('\n')?;
        let is_last = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        (is_last && self.before(self.start_of(member)).trim().is_empty()).then_some(after + rest.len())
    }

    fn member_at(&self, path: &[Step]) -> Result<(Group<'a>, usize)> {
        let (last, above) = path.split_last().context(GONE)?;
        let group = split(find(self.0, above)?.context(GONE)?)?;
        last.place_in(&group).map(|place| (group, place)).context(GONE)
    }

    fn set(&self, path: &[Step], value: &Tree) -> Result<Splices> {
        if let Some(old) = find(self.0, path)? {
            return self.rewrite(old, value);
        }
        let (field, above) = path.split_last().and_then(|(last, above)| Some((last.field()?, above))).context(GONE)?;
        match find(self.0, above)? {
            Some(record) => self.append(&split(record)?, field, value),
            None => self.set(above, &Tree::Record { name: String::new(), fields: vec![(field.into(), value.clone())] }),
        }
    }

    /// Only the parts that differ are written again.
    fn rewrite(&self, old: &str, new: &Tree) -> Result<Splices> {
        if let (Some(group), Some((name, [opener, _], members))) = (Group::split(old), new.parts())
            && (group.name, group.body.starts_with(opener)) == (name, true)
            && group.members.iter().map(Member::field).eq(members.iter().map(|&(key, _)| key))
        {
            let each = group.members.iter().zip(members).rev().map(|(old, (_, new))| self.rewrite(old.value, new));
            return Ok(each.collect::<Result<Vec<_>>>()?.concat());
        }
        if Tree::read(old, &mut Vec::new(), Reader::default()) == *new {
            return Ok(Vec::new());
        }
        Ok(vec![(self.span(old), new.write(self.indent(self.span(old).start))?)])
    }

    fn append(&self, group: &Group, key: &str, value: &Tree) -> Result<Splices> {
        let write = |indent: &str| Ok(keyed(key, &value.write(indent)?));
        if let Some(last) = group.members.last() {
            return self.insert_after(last, write);
        }
        let Range { start, end } = self.span(group.body);
        let (indent, closer) = (self.indent(start), end - 1);
        let (inner, content_end) = (deeper(indent), self.0[..closer].trim_end().len());
        let wants_line = key.is_empty() && matches!(value, Tree::Record { .. });
        if wants_line || self.0[content_end..closer].contains('\n') {
            return Ok(vec![(content_end..closer, format!("\n{inner}{},\n{indent}", write(&inner)?))]);
        }
        Ok(vec![(closer..closer, write(indent)?)])
    }

    /// On a line of its own if the member has one, and otherwise beside it.
    fn insert_after(&self, member: &Member, write: impl Fn(&str) -> Result<String>) -> Result<Splices> {
        let (indent, end) = (self.indent(self.start_of(member)), self.span(member.value).end);
        let written = write(indent)?;
        Ok(match (self.own_line_end(member), self.comma_after(member)) {
            (Some(at), Some(_)) => vec![(at..at, format!("\n{indent}{written},"))],
            (Some(at), None) => vec![(at..at, format!("\n{indent}{written}")), (end..end, ",".to_owned())],
            (None, _) => vec![(end..end, format!(", {written}"))],
        })
    }

    fn remove(&self, group: &Group, place: usize) -> Splices {
        let (member, cut) = (&group.members[place], |span: Range<usize>| vec![(span, String::new())]);
        let (start, end) = (self.start_of(member), self.span(member.value).end);
        let past_spaces = |at: usize| self.0.len() - self.0[at..].trim_start_matches([' ', '\t']).len();
        let comma = self.comma_after(member);
        if let Some(comma) = comma.filter(|&comma| !self.0[end..comma].trim().is_empty()) {
            return [cut(comma..comma + 1), cut(start..end)].concat();
        }
        let after = past_spaces(comma.map_or(end, |comma| comma + 1));
        let earlier = self.0[..start].trim_end_matches([' ', '\t']).len();
        let own_comma = place.checked_sub(1).and_then(|place| self.comma_after(&group.members[place]));
        match self.own_line_end(member) {
            Some(line_end) if line_end == after => cut(earlier..after + 1),
            _ if comma.is_none() && own_comma == Some(earlier - 1) => cut(earlier - 1..end),
            _ if self.0[after..].starts_with('\n') => cut(earlier..after),
            _ => cut(start..after),
        }
    }
}
