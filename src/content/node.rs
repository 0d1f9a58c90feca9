//! RON values that know where they stand. Each is parsed apart, so one fault never hides the next.

use std::fmt;
use std::ops::RangeInclusive;

use ron::error::{Error, SpannedError};
use ron::value::RawValue;
use serde::Deserialize;

use super::syntax::{Group, MAX_NESTING, Member, blanks, offset_in, opening, plain_text, unread};
use super::{Document, Severity};
use crate::ids::{Id, Names, UnknownName};

/// One value in a [`Document`]. A method that gives `None` has raised an error that says why.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub(super) document: &'a Document,
    source: &'a str,
}

/// The fields of a struct.
pub struct Record<'a> {
    /// The struct as a whole.
    pub node: Node<'a>,
    fields: Vec<(&'static str, Node<'a>)>,
    /// Fields that seem to be there under a misspelt name, and need no second report.
    misspelt: Vec<String>,
}

impl<'a> Node<'a> {
    pub(super) fn new(document: &'a Document, source: &'a str) -> Self {
        Self { document, source }
    }

    /// A part of this value, as borrowed from it by [`Self::parse`].
    pub(crate) fn part(self, raw: &'a RawValue) -> Self {
        Self::new(self.document, raw.trim().get_ron())
    }

    /// Raises an error here.
    pub fn error(self, message: impl fmt::Display) {
        self.document.raise(Severity::Error, self.source, message.to_string());
    }

    /// Raises a warning here.
    pub fn warn(self, message: impl fmt::Display) {
        self.document.raise(Severity::Warning, self.source, message.to_string());
    }

    /// `expected` completes the sentence "expected ...".
    pub fn parse<T: Deserialize<'a>>(self, expected: &str) -> Option<T> {
        let parsed = options().from_str(self.source).map_err(|error| match error.code {
            Error::NoSuchEnumVariant { expected: known, found, .. } => {
                let unknown = UnknownName::among("choice", &found, known.iter().copied());
                self.error(format_args!("expected {expected}: {unknown}"));
            }
            _ => self.error(format_args!("expected {expected}")),
        });
        parsed.ok()
    }

    /// A string.
    pub fn text(self) -> Option<String> {
        plain_text(self.source).map(str::to_owned).or_else(|| self.parse("text in double quotes"))
    }

    /// `true` or `false`.
    pub fn flag(self) -> Option<bool> {
        self.parse("true or false")
    }

    /// `wanted` completes the sentence "must be ...".
    pub fn number_where(self, wanted: &str, is_allowed: impl Fn(f64) -> bool) -> Option<f64> {
        let number: f64 = self.parse(&format!("a number {wanted}"))?;
        if !(number.is_finite() && is_allowed(number)) {
            self.error(format_args!("{} is out of range: it must be a number {wanted}", self.source));
            return None;
        }
        Some(number)
    }

    /// A number from 0 to 1.
    pub fn fraction(self) -> Option<f64> {
        self.number_where("from 0 to 1", |number| (0.0..=1.0).contains(&number))
    }

    /// A number above 0.
    pub fn positive(self) -> Option<f64> {
        self.number_where("above 0", |number| number > 0.0)
    }

    /// A number of 0 or more.
    pub fn not_negative(self) -> Option<f64> {
        self.number_where("of 0 or more", |number| number >= 0.0)
    }

    /// A whole number in `range`.
    pub fn whole(self, range: RangeInclusive<i32>) -> Option<i32> {
        let wanted = format!("that is whole, from {} to {}", range.start(), range.end());
        let is_allowed = |number: f64| number == f64::from(number as i32) && range.contains(&(number as i32));
        self.number_where(&wanted, is_allowed).map(|number| number as i32)
    }

    /// The items of a list.
    pub fn list(self) -> Vec<Self> {
        let members = self.group('[', "a list in square brackets").map(|group| group.members).unwrap_or_default();
        members.into_iter().map(|member| Self::new(self.document, member.value)).collect()
    }

    /// Like [`Self::list`], but refuses more than `limit` items.
    pub fn list_of_at_most(self, limit: usize, what: &str) -> Option<Vec<Self>> {
        let items = self.list();
        if items.len() > limit {
            self.error(format_args!("{} {what} are more than the limit of {limit}", items.len()));
            return None;
        }
        Some(items)
    }

    /// The keys and values of a map.
    pub fn entries(self) -> Vec<(Self, Self)> {
        let group = self.group('{', "a table in curly brackets, such as {\"key\": \"value\"}");
        let node = |source| Self::new(self.document, source);
        let entry = |member: Member<'a>| Some((node(member.key?), node(member.value)));
        group.into_iter().flat_map(|group| group.members).filter_map(entry).collect()
    }

    /// Whether this is a string.
    pub fn is_text(self) -> bool {
        self.source.starts_with('"') || self.source.starts_with("r\"") || self.source.starts_with("r#")
    }

    /// Whether this is a pair that begins with a string, and so no struct.
    pub fn is_pair(self) -> bool {
        self.source.strip_prefix('(').is_some_and(|rest| Self::new(self.document, rest.trim_start()).is_text())
    }

    /// Whether this is a list.
    pub fn is_list(self) -> bool {
        self.source.starts_with('[')
    }

    /// The place in this string that is `offset` bytes into its text, or near it if there are escapes.
    pub(crate) fn within(self, offset: usize) -> Self {
        let start = self.source.find('"').map_or(0, |quote| quote + 1) + offset;
        Self::new(self.document, self.source.get(start..).unwrap_or(self.source))
    }

    /// The file and line, for a message about another place to refer to.
    pub(crate) fn place(self) -> String {
        self.document.place(self.source)
    }

    /// The two halves of a pair.
    pub fn pair(self) -> Option<(Self, Self)> {
        let (first, second) = self.parse("a pair in round brackets")?;
        Some((self.part(first), self.part(second)))
    }

    /// The id of the name that this value spells.
    pub fn reference<I: Id>(self, names: &Names<I>) -> Option<I> {
        self.resolve(&self.text()?, names)
    }

    /// The id of a name found within this value.
    pub fn resolve<I: Id>(self, name: &str, names: &Names<I>) -> Option<I> {
        if self.document.is_full() {
            // The search for the nearest match is slow, and would not be shown.
            return names.get(name);
        }
        names.find(name).map_err(|unknown| self.error(unknown)).ok()
    }

    /// Adds the name that this value spells, which must be new.
    pub fn declare<I: Id>(self, names: &mut Names<I>) -> Option<I> {
        let name = self.text()?;
        if name.trim().is_empty() {
            self.error(format_args!("the id of a {} cannot be empty", names.kind()));
        } else if names.get(&name).is_some() {
            self.error(format_args!("duplicate {} id {name:?}", names.kind()));
        } else {
            return Some(names.intern(&name));
        }
        None
    }

    /// A struct, which may be written with or without its `name`.
    pub fn record(self, name: &'static str, known: &[&'static str]) -> Option<Record<'a>> {
        let is_wanted = |group: &Group| group.is_record() && (group.name.is_empty() || group.name == name);
        let Some(group) = Group::split(self.source).filter(is_wanted) else {
            self.refuse_record(name);
            return None;
        };
        let mut record = Record { node: self, fields: Vec::with_capacity(group.members.len()), misspelt: Vec::new() };
        for member in group.members {
            let (key, value) = (member.field(), Self::new(self.document, member.value));
            match known.iter().find(|&&field| field == key) {
                Some(field) if record.get(field).is_some() => value.error(format_args!("duplicate field {field:?}")),
                Some(field) => record.fields.push((field, value)),
                None => {
                    let unknown = UnknownName::among("field", key, known.iter().copied());
                    Self::new(self.document, key).error(&unknown);
                    record.misspelt.extend(unknown.nearest);
                }
            }
        }
        Some(record)
    }

    /// Like [`Self::record`]; but a string alone stands for a struct that has only an `id`.
    pub fn record_or_id(self, name: &'static str, known: &[&'static str]) -> Option<Record<'a>> {
        if self.is_text() {
            return Some(Record { node: self, fields: vec![("id", self)], misspelt: Vec::new() });
        }
        self.record(name, known)
    }

    /// The name that the struct is written with, after any comments.
    pub fn struct_name(self) -> Option<String> {
        Some(opening(self.source).0).filter(|name| !name.is_empty()).map(str::to_owned)
    }

    fn group(self, opener: char, expected: &str) -> Option<Group<'a>> {
        let group = Group::split(self.source).filter(|group| group.body.starts_with(opener));
        if group.is_none() {
            self.error(format_args!("expected {expected}"));
        }
        group
    }

    /// Says why this is not a struct called `name`.
    fn refuse_record(self, name: &str) {
        /// It has `ron` read every field, and keep none.
        #[derive(Deserialize)]
        struct Fields {}

        let (start, (found, body)) = (&self.source[blanks(self.source)..], opening(self.source));
        let (place, message) = match options().from_str::<Fields>(body) {
            _ if !found.is_empty() && found != name => {
                (start, format!("expected {name}(...), but this is {found}(...)"))
            }
            _ if !body.starts_with('(') => (start, format!("expected {name}(field: value, ...)")),
            Ok(_) => (unread(self.source), "no field can have such a name or value".to_owned()),
            Err(SpannedError { code, span }) => {
                // From the start of the bracket's own line, so that the whole of that line is shown.
                let before = &self.source[..offset_in(self.source, body)];
                let lines = &self.source[before.rfind('\n').map_or(0, |end| end + 1)..];
                let line = lines.split('\n').nth(span.end.line.saturating_sub(1)).unwrap_or(body);
                let skipped = if span.end.line == 1 { lines[..offset_in(lines, body)].chars().count() } else { 0 };
                let message = match code {
                    Error::ExceededRecursionLimit => {
                        format!("brackets are nested past the limit of {MAX_NESTING} levels")
                    }
                    _ if line.contains(['“', '”']) => {
                        "this is not valid RON: use straight double quotes, not curly ones".to_owned()
                    }
                    other => format!("this is not valid RON: {other} (near column {})", skipped + span.end.col),
                };
                (line.trim(), message)
            }
        };
        Self::new(self.document, place).error(message);
    }
}

impl<'a> Record<'a> {
    /// A field that may be left out.
    pub fn get(&self, field: &str) -> Option<Node<'a>> {
        self.fields.iter().find(|(name, _)| *name == field).map(|&(_, value)| value)
    }

    /// A field that must be there.
    pub fn require(&self, field: &str) -> Option<Node<'a>> {
        let value = self.get(field);
        if value.is_none() && !self.misspelt.iter().any(|name| name == field) {
            self.node.error(format_args!("missing field {field:?}"));
        }
        value
    }

    /// The items of a list that may be left out.
    pub fn list(&self, field: &str) -> Vec<Node<'a>> {
        self.get(field).map(Node::list).unwrap_or_default()
    }

    /// A true-or-false field that is false when left out.
    pub fn flag(&self, field: &str) -> bool {
        self.get(field).and_then(Node::flag).unwrap_or(false)
    }

    /// A string field that may be left out.
    pub fn text(&self, field: &str) -> Option<String> {
        self.get(field).and_then(Node::text)
    }
}

fn options() -> ron::Options {
    // The parser counts two steps for each level of brackets.
    ron::Options::default().with_recursion_limit(2 * MAX_NESTING)
}
