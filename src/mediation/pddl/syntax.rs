//! Text into bracketed lists that know where they stand.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;

use crate::content::{Document, Node, Severity};

/// The deepest nesting of brackets in PDDL.
pub const MAX_NESTING: usize = 128;

/// Where faults are reported: in a PDDL file, or at the RON string that quotes some PDDL.
pub(crate) trait Origin {
    fn report(&self, severity: Severity, span: &str, message: String);
}

impl Origin for Document {
    fn report(&self, severity: Severity, span: &str, message: String) {
        self.raise(severity, span, message);
    }
}

impl Origin for Node<'_> {
    fn report(&self, severity: Severity, _: &str, message: String) {
        if severity == Severity::Error { self.error(message) } else { self.warn(message) }
    }
}

/// A word, or a list in brackets.
#[derive(Clone)]
pub(crate) struct Expression<'a> {
    origin: &'a dyn Origin,
    pub span: &'a str,
    start: usize,
    items: Option<Box<[Self]>>,
}

impl Expression<'_> {
    pub fn is_list(&self) -> bool {
        self.items.is_some()
    }

    /// Within the text that was parsed.
    pub fn place(&self) -> Range<usize> {
        self.start..self.start + self.span.len()
    }

    /// In lower case, since PDDL has no other. A list gives the empty word.
    pub fn word(&self) -> Cow<'_, str> {
        match self.span {
            _ if self.is_list() => "".into(),
            word if word.chars().any(char::is_uppercase) => word.to_lowercase().into(),
            word => word.into(),
        }
    }

    pub fn items(&self) -> &[Self] {
        self.items.as_deref().unwrap_or_default()
    }

    pub fn into_items(self) -> Vec<Self> {
        self.items.unwrap_or_default().into_vec()
    }

    /// The word that a list starts with.
    pub fn head(&self) -> Cow<'_, str> {
        self.items().first().map_or("".into(), Self::word)
    }

    pub fn tail(&self) -> &[Self] {
        self.items().get(1..).unwrap_or_default()
    }

    /// The same text for the same expression, however it was spaced.
    pub fn plain(&self) -> String {
        match &self.items {
            Some(items) => format!("({})", items.iter().map(Self::plain).collect::<Vec<_>>().join(" ")),
            None => self.word().into_owned(),
        }
    }

    pub fn error(&self, message: impl Display) {
        self.origin.report(Severity::Error, self.span, message.to_string());
    }

    pub fn warn(&self, message: impl Display) {
        self.origin.report(Severity::Warning, self.span, message.to_string());
    }

    pub fn refuse<T>(&self, message: impl Display) -> Option<T> {
        self.error(message);
        None
    }
}

/// Brackets and words, without the comments.
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        // Old editors end a file with control-Z, and files that were joined keep a byte-order mark inside.
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{1a}' | '\u{feff}');
        let mut text = self.0.trim_start_matches(is_blank);
        while text.starts_with(';') {
            text = text.trim_start_matches(|c| c != '\n' && c != '\r').trim_start_matches(is_blank);
        }
        let first = text.chars().next()?;
        let rest = &text[first.len_utf8()..];
        self.0 = match first {
            // A dash needs no space before its type, as in `?who -character`.
            '(' | ')' | '-' => rest,
            _ => rest.trim_start_matches(|c| !is_blank(c) && !matches!(c, '(' | ')' | ';' | '?')),
        };
        Some(&text[..text.len() - self.0.len()])
    }
}

/// Every expression at the top level of `text`.
pub(crate) fn parse<'a>(text: &'a str, origin: &'a dyn Origin) -> Option<Vec<Expression<'a>>> {
    let offset = |token: &str| token.as_ptr() as usize - text.as_ptr() as usize;
    let word = |span| Expression { origin, span, start: offset(span), items: None };
    // For each open bracket: where it stands in the text, and where its items start.
    let (mut open, mut items) = (Vec::new(), Vec::new());
    for token in Tokens(text) {
        match token {
            "(" if open.len() == MAX_NESTING => {
                return word(token).refuse(format_args!("brackets are nested past the limit of {MAX_NESTING} levels"));
            }
            "(" => open.push((offset(token), items.len())),
            ")" => match open.pop() {
                Some((start, first)) => {
                    let inner = Some(items.drain(first..).collect());
                    items.push(Expression { origin, span: &text[start..=offset(token)], start, items: inner });
                }
                None => word(token).warn("this `)` closes nothing, and is ignored"),
            },
            _ => items.push(word(token)),
        }
    }
    let Some(&(start, first)) = open.last() else { return Some(items) };
    // A section that has swallowed the next one is nearer to the fault than the `(define` that is left open.
    let is_section = |item: &Expression| item.head().starts_with(':');
    let swallower = items[first..].iter().find(|item| item.items().iter().any(is_section));
    word(swallower.map_or(&text[start..], |item| item.span)).refuse("this `(` is never closed")
}
