//! A RON text as its author laid it out, and the splices that change a value in keeping with that.

use std::ops::Range;

use anyhow::{Context, Result};

use super::tree::{Reader, Step, Tree, deeper, find, keyed, split};
use crate::content::syntax::{Group, Member, blanks, offset_in};

/// Spans of a text, last first, each with what takes its place.
pub(super) type Splices = Vec<(Range<usize>, String)>;

pub(super) const GONE: &str = "the value to be edited is not in the file";

pub(super) struct Source<'a>(pub &'a str);

impl<'a> Source<'a> {
    pub fn span(&self, part: &str) -> Range<usize> {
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

    fn past_comma(&self, member: &Member) -> usize {
        self.comma_after(member).map_or(self.span(member.value).end, |comma| comma + 1)
    }

    /// If no other value shares the member's lines: the end of its last one.
    fn own_line_end(&self, member: &Member) -> Option<usize> {
        let after = self.past_comma(member);
        let (rest, _) = self.0[after..].split_once('\n')?;
        let is_last = rest.trim().is_empty() || rest.trim_start().starts_with("//");
        (is_last && self.before(self.start_of(member)).trim().is_empty()).then_some(after + rest.len())
    }

    pub fn member_at(&self, path: &[Step]) -> Result<(Group<'a>, usize)> {
        let (last, above) = path.split_last().context(GONE)?;
        let group = split(find(self.0, above)?.context(GONE)?)?;
        last.place_in(&group).map(|place| (group, place)).context(GONE)
    }

    pub fn set(&self, path: &[Step], value: &Tree) -> Result<Splices> {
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

    pub fn append(&self, group: &Group, key: &str, value: &Tree) -> Result<Splices> {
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
    pub fn insert_after(&self, member: &Member, write: impl Fn(&str) -> Result<String>) -> Result<Splices> {
        let (indent, end) = (self.indent(self.start_of(member)), self.span(member.value).end);
        let written = write(indent)?;
        Ok(match (self.own_line_end(member), self.comma_after(member)) {
            (Some(at), Some(_)) => vec![(at..at, format!("\n{indent}{written},"))],
            (Some(at), None) => vec![(at..at, format!("\n{indent}{written}")), (end..end, ",".to_owned())],
            (None, _) => vec![(end..end, format!(", {written}"))],
        })
    }

    /// If a member has lines of its own: the comments on the lines above it, and what follows it on its last.
    fn comments(&self, group: &Group, place: usize) -> Option<[Range<usize>; 2]> {
        let (member, start) = (&group.members[place], self.start_of(&group.members[place]));
        let earlier =
            place.checked_sub(1).map_or(self.span(group.body).start, |it| self.span(group.members[it].value).end);
        let (end, line_start) = (self.own_line_end(member)?, start - self.before(start).len());
        let gap = Some(&self.0[earlier..line_start]).filter(|gap| !gap.contains("/*")).unwrap_or("");
        let above = gap.split_inclusive('\n').skip(1).collect::<Vec<_>>();
        let above: usize =
            above.iter().rev().take_while(|line| line.trim_start().starts_with("//")).map(|line| line.len()).sum();
        Some([line_start - above..line_start, self.past_comma(member)..end])
    }

    pub fn swap(&self, group: &Group, place: usize) -> Splices {
        let comments = self.comments(group, place).zip(self.comments(group, place + 1));
        let values = (self.span(group.members[place].value), self.span(group.members[place + 1].value));
        let pairs = comments.into_iter().flat_map(|(one, next)| one.into_iter().zip(next)).chain([values]);
        let trade = |(one, next): (Range<usize>, Range<usize>)| {
            [(one.clone(), self.0[next.clone()].to_owned()), (next, self.0[one].to_owned())]
        };
        let mut splices: Splices = pairs.flat_map(trade).collect();
        splices.sort_by_key(|(span, _)| std::cmp::Reverse((span.start, span.end)));
        splices
    }

    pub fn remove(&self, group: &Group, place: usize) -> Splices {
        let (member, cut) = (&group.members[place], |span: Range<usize>| vec![(span, String::new())]);
        let (start, end) = (self.start_of(member), self.span(member.value).end);
        let past_spaces = |at: usize| self.0.len() - self.0[at..].trim_start_matches([' ', '\t']).len();
        let comma = self.comma_after(member);
        if let Some(comma) = comma.filter(|&comma| !self.0[end..comma].trim().is_empty()) {
            return [cut(comma..comma + 1), cut(start..end)].concat();
        }
        let after = past_spaces(self.past_comma(member));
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
