//! Conditions, changes and intents in plain English.

use super::expression::{Atom, Expression};
use super::test::{Relation, Window};
use super::{
    Cast, Change, Changed, Condition, Fact, Facts, Intent, ObjectId, Operation, Reference, Scope, Term, Vocabulary,
};

/// Gives an object's name as people read it.
pub type Naming<'a> = &'a dyn Fn(ObjectId) -> String;

pub(super) struct Teller<'a> {
    pub vocabulary: &'a Vocabulary,
    pub scope: &'a Scope,
    pub cast: &'a Cast,
    pub naming: Naming<'a>,
    /// With these, only the alternatives that hold are told.
    pub facts: Option<&'a Facts>,
}

impl Condition {
    /// What it asks. Roles that `cast` leaves open go by their own names.
    pub fn sentence(&self, vocabulary: &Vocabulary, cast: &Cast, naming: Naming) -> String {
        Teller { vocabulary, scope: self.scope(), cast, naming, facts: None }.all(self.written.stated())
    }

    /// Why it holds for a whole cast.
    pub fn because(&self, facts: &Facts, cast: &Cast, naming: Naming) -> String {
        Teller { vocabulary: &facts.vocabulary, scope: self.scope(), cast, naming, facts: Some(facts) }
            .all(self.written.stated())
    }
}

impl Intent {
    /// What is wanted, as in "Ada's trust toward Bram rises".
    pub fn sentence(&self, vocabulary: &Vocabulary, scope: &Scope, cast: &Cast, naming: Naming) -> String {
        let teller = Teller { vocabulary, scope, cast, naming, facts: None };
        match vocabulary.predicate(self.subject.predicate).range {
            Some(_) => format!("{} {}", teller.quantity(&self.subject), if self.is_up { "rises" } else { "falls" }),
            None => teller.flag(&self.subject, self.is_up),
        }
    }
}

impl Fact {
    /// That it has this value.
    pub fn sentence(self, value: f64, vocabulary: &Vocabulary, naming: Naming) -> String {
        self.told(value, vocabulary, naming, "is")
    }

    fn told(self, value: f64, vocabulary: &Vocabulary, naming: Naming, verb: &str) -> String {
        let teller = Teller { vocabulary, scope: &Scope::default(), cast: &Cast::default(), naming, facts: None };
        let predicate = vocabulary.predicate(self.predicate);
        let second = predicate.to.map(|_| Term::of_object(self.second));
        let subject = Reference { predicate: self.predicate, first: Term::of_object(self.first), second };
        match predicate.range {
            Some(_) => format!("{} {verb} {}", teller.quantity(&subject), rounded(value)),
            None => teller.flag(&subject, value != 0.0),
        }
    }
}

impl Changed {
    /// What is now so.
    pub fn sentence(&self, vocabulary: &Vocabulary, naming: Naming) -> String {
        let verb = format!("{} from {} to", if self.to > self.from { "rises" } else { "falls" }, rounded(self.from));
        self.fact.told(self.to, vocabulary, naming, if self.to == self.from { "stays at" } else { &verb })
    }
}

fn rounded(value: f64) -> f64 {
    libm::round(value * 1000.0) / 1000.0
}

impl Teller<'_> {
    pub fn change(&self, Change { subject, operation, lasts }: &Change) -> String {
        let done = match *operation {
            Operation::Set(value) if self.vocabulary.predicate(subject.predicate).range.is_none() => {
                self.flag(subject, value != 0.0)
            }
            Operation::Set(value) => format!("{} becomes {value}", self.quantity(subject)),
            Operation::Add(amount) if amount < 0.0 => format!("{} falls by {}", self.quantity(subject), -amount),
            Operation::Add(amount) => format!("{} rises by {amount}", self.quantity(subject)),
            Operation::Multiply(factor) => format!("{} is multiplied by {factor}", self.quantity(subject)),
        };
        match lasts {
            Some(1) => format!("{done} for 1 turn"),
            Some(turns) => format!("{done} for {turns} turns"),
            None => done,
        }
    }

    pub fn all(&self, parts: &[Expression]) -> String {
        self.joined(parts, ", and ")
    }

    fn joined(&self, parts: &[Expression], joint: &str) -> String {
        let parts: Vec<_> = parts.iter().filter(|part| !self.is_empty_talk(part)).collect();
        let tell = |part: &&Expression| match part {
            Expression::Any(_) if self.facts.is_none() && parts.len() > 1 => {
                format!("either {}", self.expression(part))
            }
            _ => self.expression(part),
        };
        if parts.is_empty() { "always".to_owned() } else { parts.iter().map(tell).collect::<Vec<_>>().join(joint) }
    }

    /// An object that is named in an intent gets a role of that name, and a part that ties the two.
    fn is_empty_talk(&self, part: &Expression) -> bool {
        let Expression::Same { terms: [one, other], is_negated: false } = part else { return false };
        let tie = one.role().zip(Cast::default().resolve(*other));
        tie.is_some_and(|(role, object)| self.scope.roles[role].name == self.vocabulary.objects.name(object))
    }

    fn expression(&self, expression: &Expression) -> String {
        match expression {
            Expression::Atom(atom) => self.atom(atom),
            Expression::Same { terms: [one, other], is_negated } => {
                // With its object's name, the role would only be said to be itself.
                let the = |role: usize| format!("the {}", self.scope.roles[role].name.trim_start_matches("the "));
                let role = one.role().map_or_else(|| self.name(*one), the);
                format!("{role} is {}{}", if *is_negated { "not " } else { "" }, self.name(*other))
            }
            Expression::Comparison(left, relation, right) => {
                format!("{} is {}{}", self.quantity(left), phrase(*relation), self.quantity(right))
            }
            Expression::Sequence { steps, is_negated } => {
                let step =
                    |atoms: &Vec<Atom>| atoms.iter().map(|atom| self.atom(atom)).collect::<Vec<_>>().join(" and ");
                let opening = if *is_negated { "it is not so that first" } else { "first" };
                format!("{opening} {}", steps.iter().map(step).collect::<Vec<_>>().join(", then "))
            }
            // Only an alternative is a group of its own, and it must not run into the next.
            Expression::All(parts) if self.facts.is_none() => format!("both {}", self.joined(parts, " and ")),
            Expression::All(parts) => self.all(parts),
            Expression::Any(parts) => {
                let holding = parts.iter().filter(|part| self.facts.is_none_or(|facts| part.holds(facts, self.cast)));
                let has_groups = parts.iter().any(|part| matches!(part, Expression::All(_)));
                let joint = if self.facts.is_some() {
                    ", and "
                } else if has_groups {
                    ", or "
                } else {
                    " or "
                };
                holding.map(|part| self.expression(part)).collect::<Vec<_>>().join(joint)
            }
        }
    }

    fn atom(&self, Atom { subject, test, is_negated, .. }: &Atom) -> String {
        let is_now = test.window == Window::NOW;
        let of_nobody = *is_negated && subject.first == Term::ANYONE;
        let relation = if *is_negated && is_now && !of_nobody { test.relation.opposite() } else { test.relation };
        let state = match self.vocabulary.predicate(subject.predicate).range {
            Some(_) if *is_negated && is_now && subject.terms().any(|term| term == Term::ANYONE) => {
                return format!(
                    "it is not so that {} is {}{}",
                    self.quantity(subject),
                    phrase(test.relation),
                    test.level
                );
            }
            Some(_) => format!("{} is {}{}", self.quantity(subject), phrase(relation), test.level),
            None => self.flag(subject, relation == Relation::Unequal),
        };
        let span = match (test.window.latest, test.window.earliest) {
            _ if is_now && of_nobody => return state.replacen("anyone", "nobody", 1),
            _ if is_now => return state,
            (0, None) => "so far".to_owned(),
            (0, Some(turns)) => format!("in the last {} turns", turns + 1),
            (latest, None) => format!("at least {latest} turns ago"),
            (latest, Some(earliest)) => format!("from {latest} to {earliest} turns ago"),
        };
        format!("{state} at {} point {span}", if *is_negated { "no" } else { "some" })
    }

    fn flag(&self, subject: &Reference, holds: bool) -> String {
        let (yes, no) = &self.vocabulary.predicate(subject.predicate).says;
        let object = subject.second.map(|second| format!(" {}", self.name(second))).unwrap_or_default();
        format!("{} {}{object}", self.name(subject.first), if holds { yes } else { no })
    }

    fn quantity(&self, subject: &Reference) -> String {
        let toward = subject.second.map(|second| format!(" toward {}", self.name(second))).unwrap_or_default();
        format!("{}'s {}{toward}", self.name(subject.first), self.vocabulary.predicate(subject.predicate).name)
    }

    fn name(&self, term: Term) -> String {
        match (self.cast.resolve(term), term.role()) {
            (Some(object), _) => (self.naming)(object),
            (None, Some(role)) => self.scope.roles[role].name.clone(),
            (None, None) => "anyone".to_owned(),
        }
    }
}

fn phrase(relation: Relation) -> &'static str {
    match relation {
        Relation::Above => "above ",
        Relation::AtLeast => "at least ",
        Relation::Below => "below ",
        Relation::AtMost => "at most ",
        Relation::Equal => "",
        Relation::Unequal => "not ",
    }
}
