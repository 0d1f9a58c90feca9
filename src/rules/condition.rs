//! Conditions, ready to be tried.

use smallvec::SmallVec;

use super::expression::{Atom, Expression};
use super::{Cast, Facts, Kinds, MAX_ROLES, ObjectId, Reference, Scope, Term, Vocabulary};
use crate::ids::Id;

/// A look into a test's table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    table: u32,
    first: Term,
    second: Term,
    is_negated: bool,
}

impl Probe {
    pub fn of(atom: &Atom) -> Option<Self> {
        let Reference { first, second, .. } = atom.subject;
        let second = second.unwrap_or(Term::of_object(ObjectId::new(0)));
        let is_plain = first != Term::ANYONE && second != Term::ANYONE && (first != second || first.role().is_none());
        atom.table.filter(|_| is_plain).map(|table| Self { table, first, second, is_negated: atom.is_negated })
    }

    #[inline(always)]
    fn line(self, facts: &Facts, line: usize, word: usize) -> u64 {
        facts.tables[self.table as usize + line * facts.words + word] ^ u64::from(self.is_negated).wrapping_neg()
    }

    /// Where that word of the sets for `role` stands when the other term is object 0, and the bits to flip in it.
    #[inline(always)]
    pub fn lines(self, facts: &Facts, role: usize, word: usize) -> (usize, u64) {
        let line = if self.first == Term::of_role(role) { 0 } else { facts.objects };
        (self.table as usize + line * facts.words + word, u64::from(self.is_negated).wrapping_neg())
    }

    #[inline(always)]
    pub fn holds(self, facts: &Facts, cast: &Cast) -> bool {
        let first = cast.index_of(self.first);
        self.line(facts, cast.index_of(self.second), first / 64) >> (first % 64) & 1 != 0
    }

    /// One word of the set of objects that pass in `role`, which is one of the two terms.
    #[inline(always)]
    pub fn passing(self, facts: &Facts, cast: &Cast, role: usize, word: usize) -> u64 {
        self.line(facts, self.line_for(facts, cast, role), word)
    }

    /// Like [`Self::passing`] for every word at once: takes from `set` those that fail.
    #[inline]
    pub fn narrow(self, facts: &Facts, cast: &Cast, role: usize, set: &mut [u64]) {
        let passing = self.all_passing(facts, cast, role);
        set.iter_mut().zip(passing).for_each(|(word, passing)| *word &= passing);
    }

    /// Whether any of `set` passes in `role`.
    #[inline]
    pub fn passes_any(self, facts: &Facts, cast: &Cast, role: usize, set: &[u64]) -> bool {
        set.iter().zip(self.all_passing(facts, cast, role)).fold(0, |any, (word, passing)| any | word & passing) != 0
    }

    #[inline(always)]
    fn all_passing<'a>(self, facts: &'a Facts, cast: &Cast, role: usize) -> impl Iterator<Item = u64> + use<'a> {
        let line = &facts.tables[self.table as usize + self.line_for(facts, cast, role) * facts.words..];
        let flip = u64::from(self.is_negated).wrapping_neg();
        line.iter().map(move |word| word ^ flip)
    }

    #[inline(always)]
    fn line_for(self, facts: &Facts, cast: &Cast, role: usize) -> usize {
        let is_first = self.first == Term::of_role(role);
        cast.index_of(if is_first { self.second } else { self.first }) + if is_first { 0 } else { facts.objects }
    }
}

/// One of the parts that must all hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub roles: u8,
    /// Without one, the expression is worked out object by object.
    pub probe: Option<Probe>,
}

/// A condition over roles, which are filled by objects that differ from each other.
#[derive(Clone, Debug)]
pub struct Condition {
    pub(super) parts: SmallVec<[Part; 4]>,
    pub(super) roles: u8,
    /// Whether any part has no probe.
    pub(super) has_slow_parts: bool,
    pub(super) kinds: [Kinds; MAX_ROLES],
    /// Kept apart, so that many conditions fit in the processor's cache.
    pub(super) written: Box<Written>,
}

#[derive(Clone, Debug)]
pub(super) struct Written {
    pub parts: Vec<Expression>,
    pub scope: Scope,
    /// How many of the last parts go without saying.
    pub implied: usize,
}

impl Written {
    pub fn stated(&self) -> &[Expression] {
        &self.parts[..self.parts.len() - self.implied]
    }
}

impl Condition {
    /// It casts the roles that it mentions, and those in `also`.
    pub(super) fn new(mut expressions: Vec<Expression>, scope: Scope, also: u8) -> Self {
        let part = |expression: &mut Expression| {
            let mut roles = 0;
            expression.each_term_mut(&mut |term| roles |= term.roles());
            Part { roles, probe: if let Expression::Atom(atom) = expression { Probe::of(atom) } else { None } }
        };
        let parts: SmallVec<_> = expressions.iter_mut().map(part).collect();
        let kinds = std::array::from_fn(|role| if role < scope.roles.len() { scope.kinds(role) } else { Kinds::NONE });
        let roles = parts.iter().fold(also, |roles, part: &Part| roles | part.roles);
        Self {
            has_slow_parts: parts.iter().any(|part| part.probe.is_none()),
            parts,
            roles,
            kinds,
            written: Box::new(Written { parts: expressions, scope, implied: 0 }),
        }
    }

    /// Whether it asks nothing.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// How many facts it asks about.
    pub fn specificity(&self) -> usize {
        let mut leaves = 0;
        self.written.stated().iter().for_each(|part| part.each_leaf(&mut |_| leaves += 1));
        leaves
    }

    /// Its roles.
    pub fn scope(&self) -> &Scope {
        &self.written.scope
    }

    /// Whether it fills this role when it is open.
    #[inline]
    pub fn casts(&self, role: usize) -> bool {
        self.roles >> role & 1 != 0
    }

    /// Every fact that it asks about.
    pub fn references(&self) -> Vec<Reference> {
        let mut references = Vec::new();
        for part in &self.written.parts {
            part.each_leaf(&mut |leaf| match leaf {
                Expression::Atom(atom) => references.push(atom.subject),
                Expression::Comparison(left, _, right) => references.extend([left, right]),
                Expression::Sequence { steps, .. } => {
                    references.extend(steps.iter().flatten().map(|atom| atom.subject))
                }
                _ => {}
            });
        }
        references
    }

    /// Each table that it reads, with the fact. `None` if it also reads what no table holds.
    pub(crate) fn readings(&self) -> Option<Vec<(u32, Reference)>> {
        let (mut readings, mut is_whole) = (Vec::new(), true);
        for part in &self.written.parts {
            part.each_leaf(&mut |leaf| match *leaf {
                Expression::Atom(Atom { subject, table: Some(table), .. }) => readings.push((table, subject)),
                Expression::Same { .. } => {}
                _ => is_whole = false,
            });
        }
        is_whole.then_some(readings)
    }

    /// `cast` with `term` standing for `object`, if it can.
    pub(crate) fn pin(&self, cast: Cast, term: Term, object: ObjectId, vocabulary: &Vocabulary) -> Option<Cast> {
        match (cast.resolve(term), term.role()) {
            (Some(named), _) => (named == object).then_some(cast),
            (None, None) => Some(cast),
            (None, Some(role)) => {
                let fits = self.kinds[role].meets(vocabulary.kind_of(object))
                    && cast.members().all(|(_, other)| other != object);
                fits.then(|| cast.with(role, object))
            }
        }
    }

    /// How far the cast is from meeting it, for a planner to go by: 0 if it holds, else 1 for each flag that is wrong
    /// and up to 1 for each number, by its share of the range still to go.
    pub fn shortfall(&self, facts: &Facts, cast: &Cast) -> f64 {
        if self.roles & !cast.filled != 0 {
            return f64::from(!self.holds(facts, cast));
        }
        self.written.parts.iter().map(|part| part.shortfall(facts, cast)).sum()
    }
}

impl Expression {
    /// Every role in it must be filled.
    pub(super) fn holds(&self, facts: &Facts, cast: &Cast) -> bool {
        match self {
            Self::Atom(atom) => atom.holds(facts, cast),
            Self::Same { terms: [one, other], is_negated } => {
                (cast.resolve(*one) == cast.resolve(*other)) != *is_negated
            }
            Self::Comparison(left, relation, right) => left
                .fact(cast)
                .zip(right.fact(cast))
                .is_some_and(|(left, right)| relation.holds(facts.value(left), facts.value(right))),
            Self::Sequence { steps, is_negated } => {
                let written = |after: i64, step: &Vec<Atom>| {
                    step.iter().try_fold(after, |latest, atom| {
                        Some(latest.max(facts.first_match(&atom.test, atom.subject.fact(cast)?, after)?))
                    })
                };
                steps.iter().try_fold(i64::MIN, written).is_some() != *is_negated
            }
            Self::All(parts) => parts.iter().all(|part| part.holds(facts, cast)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(facts, cast)),
        }
    }

    fn shortfall(&self, facts: &Facts, cast: &Cast) -> f64 {
        match self {
            _ if self.holds(facts, cast) => 0.0,
            Self::All(parts) => parts.iter().map(|part| part.shortfall(facts, cast)).sum(),
            Self::Any(parts) => parts.iter().map(|part| part.shortfall(facts, cast)).fold(f64::INFINITY, f64::min),
            Self::Atom(Atom { subject, test, .. }) => {
                match (subject.fact(cast), facts.vocabulary.predicate(subject.predicate).range) {
                    // A value right at a strict threshold is still a little short.
                    (Some(fact), Some((least, most))) => {
                        ((facts.value(fact) - test.level).abs() / (most - least)).clamp(1e-3, 1.0)
                    }
                    _ => 1.0,
                }
            }
            _ => 1.0,
        }
    }
}

impl Atom {
    fn holds(&self, facts: &Facts, cast: &Cast) -> bool {
        if let Some(probe) = Probe::of(self) {
            return probe.holds(facts, cast);
        }
        if let Some(fact) = self.subject.fact(cast) {
            return facts.first_match(&self.test, fact, i64::MIN).is_some() != self.is_negated;
        }
        // One of the terms is anyone, who is tried in a role of its own.
        let (predicate, Reference { first, second, .. }) =
            (facts.vocabulary.predicate(self.subject.predicate), self.subject);
        let named = |term: Term| cast.resolve(term).map_or(term, Term::of_object);
        let (open, mut atom) = (Term::of_role(0), Self { is_negated: false, ..self.clone() });
        let (kinds, partner) = if first == Term::ANYONE {
            (predicate.of, second.map(named))
        } else {
            (predicate.to.unwrap_or(Kinds::NONE), Some(named(first)))
        };
        (atom.subject.first, atom.subject.second) =
            if first == Term::ANYONE { (open, partner) } else { (named(first), Some(open)) };
        let partner = Cast::of(partner.and_then(|term| cast.resolve(term)));
        let passes = |word: usize| {
            let candidates = facts.vocabulary.domain(kinds, word) & !partner.taken(1, word);
            match Probe::of(&atom) {
                Some(probe) => probe.passing(facts, cast, 0, word) & candidates != 0,
                None => super::search::members(word, candidates)
                    .any(|object| atom.holds(facts, &Cast::of([ObjectId::new(object)]))),
            }
        };
        (0..facts.words).any(passes) != self.is_negated
    }
}
