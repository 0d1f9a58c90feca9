//! The grammar of conditions.

use super::expression::{Atom, Expression};
use super::test::{Relation, Test, Window};
use super::tokens::Tokens;
use super::{Fault, Kinds, Reference, Scope, Term, Vocabulary};

const MAX_NESTING: usize = 32;
pub(super) const MAX_TURNS: i64 = 1_000_000_000;
const RELATIONS: [(&str, Relation); 7] = [
    (">", Relation::Above),
    (">=", Relation::AtLeast),
    ("<", Relation::Below),
    ("<=", Relation::AtMost),
    ("=", Relation::Equal),
    ("==", Relation::Equal),
    ("!=", Relation::Unequal),
];

pub(super) struct Parser<'a> {
    pub tokens: Tokens<'a>,
    pub vocabulary: &'a Vocabulary,
    pub scope: &'a mut Scope,
    /// Whether an unknown name is a new role, or else a fault.
    pub adds_roles: bool,
}

impl Parser<'_> {
    /// An empty text always holds.
    pub fn condition(&mut self) -> Result<Expression, Fault> {
        if self.tokens.is_done() {
            return Ok(Expression::All(Vec::new()));
        }
        let whole = self.any(0)?;
        if self.tokens.is_done() { Ok(whole) } else { Err(self.tokens.expected("\"and\", \"or\" or the end")) }
    }

    /// One or more of `item`, with `joint` between them.
    pub fn series<T>(
        &mut self,
        joint: &str,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let mut items = vec![item(self)?];
        while self.tokens.eat(joint) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn any(&mut self, depth: usize) -> Result<Expression, Fault> {
        let joined =
            |parts: Vec<Expression>, join: fn(_) -> _| <[_; 1]>::try_from(parts).map_or_else(join, |[only]| only);
        let all =
            |parser: &mut Self| Ok(joined(parser.series("and", |parser| parser.sequence(depth))?, Expression::All));
        Ok(joined(self.series("or", all)?, Expression::Any))
    }

    fn sequence(&mut self, depth: usize) -> Result<Expression, Fault> {
        let at = self.tokens.at();
        let steps = match <[_; 1]>::try_from(self.series("then", |parser| parser.unary(depth))?) {
            Ok([only]) => return Ok(only),
            Err(steps) => steps,
        };
        let atom = |part| match part {
            Expression::Atom(atom)
                if atom.subject.terms().all(|term| term != Term::ANYONE)
                    && (!atom.is_negated || atom.test.window == Window::NOW) =>
            {
                Ok(without_negation(atom))
            }
            _ => Err(Fault::new(
                at,
                "each step before or after \"then\" must be something that was so at some turn, of named roles",
            )),
        };
        let atoms = |step: Expression| {
            let mut parts = Vec::new();
            step.add_conjuncts(&mut parts);
            parts.into_iter().map(atom).collect()
        };
        Ok(Expression::Sequence { steps: steps.into_iter().map(atoms).collect::<Result<_, _>>()?, is_negated: false })
    }

    fn unary(&mut self, depth: usize) -> Result<Expression, Fault> {
        let at = self.tokens.at();
        if depth > MAX_NESTING {
            return Err(Fault::new(at, format_args!("this is nested past the limit of {MAX_NESTING} levels")));
        }
        if self.tokens.eat("not") {
            return Ok(self.unary(depth + 1)?.negated());
        }
        let inner = if self.tokens.eat("(") {
            let inner = self.any(depth + 1)?;
            self.tokens.expect(")")?;
            inner
        } else {
            self.leaf()?
        };
        match (self.window()?, inner) {
            (None, inner) => Ok(inner),
            (Some(window), Expression::Atom(atom))
                if atom.test.window == Window::NOW
                    && !(atom.is_negated && atom.subject.terms().any(|term| term == Term::ANYONE)) =>
            {
                let mut atom = without_negation(atom);
                atom.test.window = window;
                Ok(Expression::Atom(atom))
            }
            _ => Err(Fault::new(at, "a span of turns goes with one fact, as in mean(x, y) within 5")),
        }
    }

    fn leaf(&mut self) -> Result<Expression, Fault> {
        let at = self.tokens.at();
        let name = self.tokens.name("a fact, such as angry_at(responder, initiator)")?;
        if self.tokens.eat("is") {
            let (first, is_negated) = (self.term_named(name, at)?, self.tokens.eat("not"));
            let at = self.tokens.at();
            let second = self.tokens.name("a role or an object")?;
            // A new name here would be a role that nobody else can fill, so it must be a slip.
            let second = self.scope.find(second, self.vocabulary).map_err(|unknown| Fault::new(at, unknown))?;
            for term in [first, second] {
                _ = self.scope.require(term, Kinds::ANY, self.vocabulary);
            }
            return Ok(Expression::Same { terms: [first, second], is_negated });
        }
        let subject = self.arguments(name, at)?;
        let is_number = |reference: &Reference| self.vocabulary.predicate(reference.predicate).range.is_some();
        let relation = RELATIONS.into_iter().find(|(sign, _)| self.tokens.eat(sign)).map(|(_, relation)| relation);
        let (relation, level) = match (relation, is_number(&subject)) {
            (None, false) => (Relation::Unequal, 0.0),
            (None, true) => {
                return Err(self.tokens.expected(&format!("a comparison such as > 50, since {name} is a number")));
            }
            (Some(_), false) => {
                return Err(Fault::new(at, format_args!("{name} is not a number; write it alone, or after \"not\"")));
            }
            (Some(relation), true) => match self.tokens.number() {
                Some(level) => (relation, level),
                None => return self.comparison(subject, relation, at),
            },
        };
        let test = Test { predicate: subject.predicate, relation, level, window: Window::NOW };
        Ok(Expression::Atom(Atom { subject, test, is_negated: false, table: None }))
    }

    fn comparison(&mut self, left: Reference, relation: Relation, at: usize) -> Result<Expression, Fault> {
        let right = self.reference("a number")?;
        if self.vocabulary.predicate(right.predicate).range.is_none()
            || left.terms().chain(right.terms()).any(|term| term == Term::ANYONE)
        {
            return Err(Fault::new(at, "two facts can be compared only if both are numbers, of named roles"));
        }
        Ok(Expression::Comparison(left, relation, right))
    }

    fn window(&mut self) -> Result<Option<Window>, Fault> {
        let window = if self.tokens.eat("ever") {
            return Ok(Some(Window { latest: 0, earliest: None }));
        } else if self.tokens.eat("within") {
            return Ok(Some(Window { latest: 0, earliest: Some(self.turns(1)? - 1) }));
        } else if self.tokens.eat("from") {
            let (one, (), other) = (self.turns(0)?, self.tokens.expect("to")?, self.turns(0)?);
            Window { latest: one.min(other), earliest: Some(one.max(other)) }
        } else if self.tokens.eat("at") {
            self.tokens.expect("least")?;
            Window { latest: self.turns(0)?, earliest: None }
        } else {
            return Ok(None);
        };
        self.tokens.expect("ago").map(|()| Some(window))
    }

    pub fn turns(&mut self, least: i64) -> Result<i64, Fault> {
        let at = self.tokens.at();
        let turns = self.tokens.number().filter(|turns| turns.fract() == 0.0).map(|turns| turns as i64);
        _ = self.tokens.eat("turns") || self.tokens.eat("turn");
        let wanted = format_args!("expected a whole number of turns, from {least} to {MAX_TURNS}");
        turns.filter(|turns| (least..=MAX_TURNS).contains(turns)).ok_or_else(|| Fault::new(at, wanted))
    }

    pub fn reference(&mut self, wanted: &str) -> Result<Reference, Fault> {
        let at = self.tokens.at();
        let name = self.tokens.name(wanted)?;
        self.arguments(name, at)
    }

    fn arguments(&mut self, name: &str, at: usize) -> Result<Reference, Fault> {
        let id = self.vocabulary.names.find(name).map_err(|unknown| Fault::new(at, unknown))?;
        let predicate = self.vocabulary.predicate(id);
        self.tokens.expect("(")?;
        let terms = self.series(",", |parser| Ok((parser.tokens.at(), parser.term()?)))?;
        self.tokens.expect(")")?;
        if terms.len() != 1 + usize::from(predicate.to.is_some()) {
            let wanted = predicate
                .to
                .map_or_else(|| format!("one name, as in {name}(x)"), |_| format!("two names, as in {name}(x, y)"));
            return Err(Fault::new(at, format_args!("{name} takes {wanted}")));
        }
        for (&(at, term), wanted) in terms.iter().zip([Some(predicate.of), predicate.to].into_iter().flatten()) {
            let mismatch = |found| Fault::new(at, format_args!("{name} needs {wanted} here, but this is {found}"));
            self.scope.require(term, wanted, self.vocabulary).map_err(mismatch)?;
        }
        let (first, second) = (terms[0].1, terms.get(1).map(|&(_, term)| term));
        Ok(match (predicate.inverse_of, second) {
            (Some(predicate), Some(second)) => Reference { predicate, first: second, second: Some(first) },
            _ => Reference { predicate: id, first, second },
        })
    }

    fn term(&mut self) -> Result<Term, Fault> {
        if self.tokens.eat("anyone") {
            return Ok(Term::ANYONE);
        }
        let at = self.tokens.at();
        let name = self.tokens.name("a role or an object")?;
        self.term_named(name, at)
    }

    pub fn term_named(&mut self, name: &str, at: usize) -> Result<Term, Fault> {
        if self.adds_roles && self.scope.role(name).is_none() && self.vocabulary.object_called(name).is_none() {
            return self.scope.add(name, false).map_err(|message| Fault::new(at, message));
        }
        self.scope.find(name, self.vocabulary).map_err(|unknown| Fault::new(at, unknown))
    }
}

/// For an atom about now, or one that is not negated.
fn without_negation(mut atom: Atom) -> Atom {
    if std::mem::take(&mut atom.is_negated) {
        atom.test.relation = atom.test.relation.opposite();
    }
    atom
}
