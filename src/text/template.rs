//! The markup of one line.

use super::{PronounsId, Script};
use crate::rules::{Fault, Reference, Scope, Term, Vocabulary};

const MAX_BYTES: usize = 16 << 10;
const MAX_NESTING: usize = 8;
/// After a backslash, each stands for itself.
const SIGNS: &str = "{}|\\";

pub(super) type Template = Vec<Piece>;

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Text(String),
    /// An object's name, or one of its words.
    Word {
        of: Term,
        word: Option<String>,
        is_capital: bool,
    },
    Choice(Vec<Template>),
    /// The alternative for the object's pronouns, or else the one for none in particular.
    ByPronouns(Term, Vec<(Option<PronounsId>, Template)>),
    /// The summary of the latest event with this label, or else the template.
    Recall(Reference, Template),
}

/// Markup that gives exactly this text.
pub fn escaped(text: &str) -> String {
    text.chars().flat_map(|letter| SIGNS.contains(letter).then_some('\\').into_iter().chain([letter])).collect()
}

pub(super) fn add_terms(template: &[Piece], terms: &mut Vec<Term>) {
    for piece in template {
        match piece {
            Piece::Text(_) => {}
            Piece::Word { of, .. } => terms.push(*of),
            Piece::Choice(alternatives) => alternatives.iter().for_each(|inner| add_terms(inner, terms)),
            Piece::ByPronouns(of, alternatives) => {
                terms.push(*of);
                alternatives.iter().for_each(|(_, inner)| add_terms(inner, terms));
            }
            Piece::Recall(label, otherwise) => {
                terms.extend(label.terms());
                add_terms(otherwise, terms);
            }
        }
    }
}

/// What a text is for. Each kind can take in only those before it, so that no text can take in itself.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Rank {
    Name,
    Word,
    Summary,
    Speech,
}

pub(super) struct Markup<'a> {
    pub text: &'a str,
    pub at: usize,
    pub rank: Rank,
    pub scope: &'a Scope,
    pub script: &'a Script,
    pub vocabulary: &'a Vocabulary,
    /// Faults that leave the line usable.
    pub warnings: Vec<Fault>,
}

impl<'a> Markup<'a> {
    pub fn parse(&mut self) -> Result<Template, Fault> {
        if self.text.len() > MAX_BYTES {
            return Err(Fault::new(0, format_args!("this line is longer than the limit of {} kB", MAX_BYTES >> 10)));
        }
        if self.rank == Rank::Name {
            return Ok(vec![Piece::Text(self.text.to_owned())]);
        }
        let template = self.pieces(0)?;
        if self.rest().is_empty() {
            Ok(template)
        } else {
            Err(Fault::new(self.at, "this } closes nothing; write \\\\} for the sign itself"))
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let is_next = self.rest().starts_with(prefix);
        self.at += if is_next { prefix.len() } else { 0 };
        is_next
    }

    fn pieces(&mut self, depth: usize) -> Result<Template, Fault> {
        let mut pieces = Vec::new();
        while let Some(mut letter) =
            self.rest().chars().next().filter(|&next| next != '}' && (next != '|' || depth == 0))
        {
            let start = self.at;
            self.at += letter.len_utf8();
            if letter == '{' {
                if depth == MAX_NESTING {
                    return Err(Fault::new(
                        start,
                        format_args!("braces are nested past the limit of {MAX_NESTING} levels"),
                    ));
                }
                pieces.push(self.braced(depth + 1)?);
                if !self.eat("}") {
                    return Err(Fault::new(start, "this { is never closed"));
                }
                continue;
            }
            if let Some(sign) = self.rest().chars().next().filter(|&next| letter == '\\' && SIGNS.contains(next)) {
                (letter, self.at) = (sign, self.at + 1);
            }
            match pieces.last_mut() {
                Some(Piece::Text(text)) => text.push(letter),
                _ => pieces.push(Piece::Text(letter.to_string())),
            }
        }
        Ok(pieces)
    }

    fn braced(&mut self, depth: usize) -> Result<Piece, Fault> {
        let start = self.at;
        let head = self.rest().split(['{', '|', '}']).next().unwrap_or("");
        if let Some(fact) = head.strip_prefix("recall ").filter(|fact| fact.contains('(')) {
            if self.rank < Rank::Speech {
                return Err(Fault::new(start, "only a line of dialogue can recall an event"));
            }
            let label = self
                .vocabulary
                .reference(fact, self.scope)
                .map_err(|fault| Fault { at: start + "recall ".len() + fault.at, ..fault })?;
            self.at += head.len();
            if !self.eat("|") {
                return Err(Fault::new(
                    start,
                    "say what stands here when there is no such event, as in {recall mean(x, y)|that business}",
                ));
            }
            return Ok(Piece::Recall(label, self.pieces(depth)?));
        }
        if self.rest()[head.len()..].starts_with('}') {
            self.at += head.len();
            return self.word(head.trim(), start);
        }
        let asked = head.split_once('?').filter(|(_, first)| first.contains(':'));
        let subject =
            asked.and_then(|(name, _)| Some((name.len() + 1, self.scope.find(name.trim(), self.vocabulary).ok()?)));
        self.at += subject.map_or(0, |(length, _)| length);
        let mut alternatives = Vec::new();
        while alternatives.is_empty() || self.eat("|") {
            alternatives.push((if subject.is_some() { self.pronouns_label()? } else { None }, self.pieces(depth)?));
        }
        match subject {
            Some((_, term)) if alternatives.last().is_some_and(|(label, _)| label.is_none()) => {
                Ok(Piece::ByPronouns(term, alternatives))
            }
            Some(_) => Err(Fault::new(
                start,
                "end with an alternative for all other pronouns, as in {x? she: her skirt|their coat}",
            )),
            None if alternatives.len() == 1 && !self.rest().is_empty() => {
                Err(Fault::new(start - 1, "this { is never closed"))
            }
            None => Ok(Piece::Choice(alternatives.into_iter().map(|(_, template)| template).collect())),
        }
    }

    fn pronouns_label(&mut self) -> Result<Option<PronounsId>, Fault> {
        let is_one_word = |label: &&str| label.trim().chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let Some(label) = self.rest().split_once(':').map(|(label, _)| label).filter(is_one_word) else {
            return Ok(None);
        };
        let pronouns = match self.script.pronouns.find(label.trim()) {
            // The last alternative has no label, and may well begin with a word and a colon.
            Err(_)
                if self
                    .rest()
                    .split(['|', '}'])
                    .next()
                    .is_some_and(|text| self.rest()[text.len()..].starts_with('}')) =>
            {
                return Ok(None);
            }
            found => found.map_err(|unknown| Fault::new(self.at, unknown))?,
        };
        self.at += label.len() + 1;
        self.eat(" ");
        Ok(Some(pronouns))
    }

    fn word(&mut self, written: &str, at: usize) -> Result<Piece, Fault> {
        let is_known = |name: &str| self.scope.role(name).is_some() || self.vocabulary.object_called(name).is_some();
        let (name, word) = written
            .rsplit_once('.')
            .filter(|_| !is_known(written))
            .map_or((written, None), |(name, word)| (name, Some(word)));
        let is_capital = word.is_some_and(|word| word.starts_with(char::is_uppercase))
            || !is_known(name) && name.starts_with(char::is_uppercase);
        let lowered = name.to_lowercase();
        let name = if !is_known(name) && is_known(&lowered) { &lowered } else { name };
        let of = self.scope.find(name, self.vocabulary).map_err(|unknown| Fault::new(at, unknown))?;
        let word = word.map(str::to_lowercase).filter(|word| word != "name");
        if let Some(word) = &word {
            if self.rank <= Rank::Word {
                return Err(Fault::new(at, "a word can use {self}, but not another word"));
            }
            let lacking = self
                .script
                .who_lacks(word, of, self.scope, self.vocabulary)
                .map_err(|unknown| Fault::new(at, unknown))?;
            let warning = |object| {
                Fault::new(
                    at,
                    format_args!(
                        "{:?} has no word {word:?}; add it, or a default under \"words\"",
                        self.vocabulary.objects().name(object)
                    ),
                )
            };
            self.warnings.extend(lacking.map(warning));
        }
        Ok(Piece::Word { of, word, is_capital })
    }
}
