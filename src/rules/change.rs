//! Changes to facts, and the wish for one.

use super::parse::Parser;
use super::{Fact, Fault, Reference, Term};

/// What a change does to a value. The result is kept within the predicate's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// For a flag, to 1 or 0.
    Set(f64),
    /// The amount may be negative.
    Add(f64),
    /// By this factor.
    Multiply(f64),
}

/// One change, as in `buddy(responder, initiator) += 10` or `not sad(responder)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// The fact. Only a change that clears a flag may speak of anyone.
    pub subject: Reference,
    /// What is done to it.
    pub operation: Operation,
    /// The turns until it wears off, in place of the predicate's own.
    pub lasts: Option<i64>,
}

/// A change that was made.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Changed {
    /// The fact.
    pub fact: Fact,
    /// Its value before.
    pub from: f64,
    /// Its value now.
    pub to: f64,
}

/// The direction in which someone wants a fact to go, as in `trust(responder, initiator) up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Intent {
    /// The fact.
    pub subject: Reference,
    /// A number raised or a flag gained; otherwise lowered or lost.
    pub is_up: bool,
}

impl Parser<'_> {
    pub fn changes(&mut self) -> Result<Vec<Change>, Fault> {
        self.list(Self::change)
    }

    pub fn intents(&mut self) -> Result<Vec<Intent>, Fault> {
        self.list(Self::intent)
    }

    fn list<T>(&mut self, item: fn(&mut Self, &mut Vec<T>) -> Result<(), Fault>) -> Result<Vec<T>, Fault> {
        let mut items = Vec::new();
        while !self.tokens.is_done() {
            item(self, &mut items)?;
            if !(self.tokens.eat(",") || self.tokens.eat("and") || self.tokens.is_done()) {
                return Err(self.tokens.expected("a comma or the end"));
            }
        }
        Ok(items)
    }

    /// A group stands for each of its members.
    fn each_member(&self, subject: Reference) -> impl Iterator<Item = Reference> {
        let members = &self.vocabulary.predicate(subject.predicate).members;
        let itself = members.is_empty().then_some(subject);
        members.iter().map(move |&predicate| Reference { predicate, ..subject }).chain(itself)
    }

    fn change(&mut self, changes: &mut Vec<Change>) -> Result<(), Fault> {
        let (at, clears) = (self.tokens.at(), self.tokens.eat("not"));
        let subject = self.reference("a change, such as trust(responder, initiator) += 10")?;
        let predicate = self.vocabulary.predicate(subject.predicate);
        let operation = match predicate.range {
            Some(_) if clears => {
                return Err(Fault::new(at, "a number is changed with +=, -=, *= or =, and not with \"not\""));
            }
            Some(_) => {
                let operations: [(_, fn(_) -> _); 4] = [
                    ("=", Operation::Set),
                    ("+=", Operation::Add),
                    ("-=", |amount: f64| Operation::Add(-amount)),
                    ("*=", Operation::Multiply),
                ];
                let found = operations.into_iter().find(|(sign, _)| self.tokens.eat(sign));
                let (_, operation) = found.ok_or_else(|| self.tokens.expected("+=, -=, *= or ="))?;
                operation(self.tokens.number().ok_or_else(|| self.tokens.expected("a number"))?)
            }
            None => Operation::Set(f64::from(!clears)),
        };
        if !clears && (!predicate.members.is_empty() || subject.terms().any(|term| term == Term::ANYONE)) {
            return Err(Fault::new(at, "a group or \"anyone\" can be cleared with \"not\", but never set"));
        }
        let lasts = if !clears && self.tokens.eat("for") { Some(self.turns(1)?) } else { None };
        changes.extend(self.each_member(subject).map(|subject| Change { subject, operation, lasts }));
        Ok(())
    }

    fn intent(&mut self, intents: &mut Vec<Intent>) -> Result<(), Fault> {
        let (at, loses) = (self.tokens.at(), self.tokens.eat("not"));
        let subject = self.reference("an intent, such as trust(responder, initiator) up")?;
        if subject.terms().any(|term| term == Term::ANYONE) {
            return Err(Fault::new(at, "an intent needs a role in place of \"anyone\""));
        }
        let is_up = match self.vocabulary.predicate(subject.predicate).range {
            None => !loses,
            Some(_) if loses => {
                return Err(Fault::new(at, "a number is wanted \"up\" or \"down\", and not with \"not\""));
            }
            Some(_) if self.tokens.eat("up") => true,
            Some(_) if self.tokens.eat("down") => false,
            Some(_) => return Err(self.tokens.expected("\"up\" or \"down\"")),
        };
        intents.extend(self.each_member(subject).map(|subject| Intent { subject, is_up }));
        Ok(())
    }
}
