//! The words and signs of the rule language.

use std::borrow::Cow;

/// Longer text is refused.
const MAX_BYTES: usize = 64 << 10;
const KEYWORDS: [&str; 6] = ["and", "or", "not", "then", "is", "anyone"];

/// What is wrong with a condition, a change or a line of text.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// The offset in bytes.
    pub at: usize,
    /// What is wrong there.
    pub message: String,
}

impl Fault {
    pub(crate) fn new(at: usize, message: impl ToString) -> Self {
        Self { at, message: message.to_string() }
    }
}

#[inline]
fn is_in_name(letter: char) -> bool {
    letter == '_' || !(letter.is_ascii_punctuation() || letter.is_whitespace() || letter.is_control())
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(name))
}

/// An id as a condition must spell it: between backticks, unless it is one plain word.
pub fn spelt(id: &str) -> Cow<'_, str> {
    if id.chars().all(is_in_name) && !is_keyword(id) { id.into() } else { format!("`{id}`").into() }
}

/// Every word of a text that could be an id, however faulty the text is.
pub fn names_in(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split('`').zip([false, true].into_iter().cycle());
    let names = pieces.flat_map(|(piece, is_quoted)| piece.split(move |letter| !is_quoted && !is_in_name(letter)));
    names.filter(|name| !name.is_empty())
}

/// Reads from the front of a text.
pub(super) struct Tokens<'a> {
    rest: &'a str,
    length: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Result<Self, Fault> {
        if text.len() > MAX_BYTES {
            return Err(Fault::new(0, format_args!("this is longer than the limit of {} kB", MAX_BYTES >> 10)));
        }
        Ok(Self { rest: text.trim_start(), length: text.len() })
    }

    pub fn at(&self) -> usize {
        self.length - self.rest.len()
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start();
        taken
    }

    fn word(&self) -> &'a str {
        &self.rest[..self.rest.find(|letter| !is_in_name(letter)).unwrap_or(self.rest.len())]
    }

    fn token_length(&self) -> usize {
        match self.rest.as_bytes() {
            [b'>' | b'<' | b'!' | b'=' | b'+' | b'-' | b'*', b'=', ..] => 2,
            [b'>' | b'<' | b'=' | b'(' | b')' | b',', ..] => 1,
            _ => self.word().len(),
        }
    }

    /// Takes this sign or word, if it is next.
    #[inline]
    pub fn eat(&mut self, wanted: &str) -> bool {
        let is_next = self.rest.get(..wanted.len()).is_some_and(|next| next.eq_ignore_ascii_case(wanted))
            && self.token_length() == wanted.len();
        if is_next {
            self.take(wanted.len());
        }
        is_next
    }

    pub fn expect(&mut self, wanted: &str) -> Result<(), Fault> {
        if self.eat(wanted) { Ok(()) } else { Err(self.expected(&format!("{wanted:?}"))) }
    }

    pub fn name(&mut self, wanted: &str) -> Result<&'a str, Fault> {
        if let Some(quoted) = self.rest.strip_prefix('`') {
            let end = quoted.find('`').ok_or_else(|| Fault::new(self.at(), "this backtick is never closed"))?;
            return Ok(&self.take(end + 2)[1..=end]);
        }
        match self.word() {
            word if word.is_empty() || is_keyword(word) => Err(self.expected(wanted)),
            word => Ok(self.take(word.len())),
        }
    }

    /// Takes a number, if one is next.
    pub fn number(&mut self) -> Option<f64> {
        let unsigned = self.rest.strip_prefix(['-', '+']).unwrap_or(self.rest);
        let after = unsigned.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        let length = self.rest.len() - after.len();
        let number =
            self.rest[..length].parse().ok().filter(|n: &f64| n.is_finite() && !after.starts_with(is_in_name))?;
        self.take(length);
        // Adding zero turns a negative zero into the other one.
        Some(number + 0.0)
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        let found = match (self.word(), self.rest.chars().next()) {
            (_, None) => "the end".to_owned(),
            ("", Some(sign)) => format!("\"{sign}\""),
            (word, _) => format!("{:?}", word.chars().take(40).collect::<String>()),
        };
        Fault::new(self.at(), format_args!("expected {wanted}, but found {found}"))
    }
}
