//! What is true at one moment, and conditions on it.

use smallvec::SmallVec;

use crate::ids::{Id, dense_id};

dense_id!(
    /// A ground atom whose truth can change.
    FactId
);
dense_id!(
    /// A fact or its negation.
    Literal
);

impl Literal {
    /// That `fact` has this value.
    #[inline]
    pub fn of(fact: FactId, value: bool) -> Self {
        Self((fact.index() as u32) << 1 | u32::from(value))
    }

    /// The fact that it speaks of.
    #[inline]
    pub fn fact(self) -> FactId {
        FactId::new(self.0 as usize >> 1)
    }

    /// Whether it says that the fact is true.
    #[inline]
    pub fn value(self) -> bool {
        self.0 & 1 == 1
    }

    /// Its opposite.
    #[inline]
    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A set of facts: those that are true. The words are 64 bits wide on every platform, and a small state needs no heap.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct State(SmallVec<[u64; 4]>);

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self::from_words(&self.0)
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        self.load(&source.0);
    }
}

impl State {
    pub(crate) fn empty(facts: usize) -> Self {
        Self(SmallVec::from_elem(0, facts.div_ceil(64)))
    }

    #[inline]
    pub(crate) fn from_words(words: &[u64]) -> Self {
        Self(SmallVec::from_slice(words))
    }

    #[inline]
    pub(crate) fn load(&mut self, words: &[u64]) {
        if self.0.len() == words.len() { self.0.copy_from_slice(words) } else { *self = Self::from_words(words) }
    }

    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.0
    }

    /// Whether `fact` is true.
    #[inline]
    pub fn has(&self, fact: FactId) -> bool {
        has(&self.0, fact)
    }

    /// Whether `literal` is true.
    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        self.has(literal.fact()) == literal.value()
    }

    /// Makes `literal` true, and says whether that was a change.
    #[inline]
    pub(crate) fn set(&mut self, literal: Literal) -> bool {
        let (is_change, index) = (!self.holds(literal), literal.fact().index());
        self.0[index / 64] ^= u64::from(is_change) << (index % 64);
        is_change
    }

    #[inline]
    pub(crate) fn insert(&mut self, fact: FactId) {
        self.set(Literal::of(fact, true));
    }

    /// Joins each word with the same one of `other`.
    #[inline]
    pub(crate) fn combine(&mut self, other: &Self, join: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(other.words()).for_each(|(word, &other)| *word = join(*word, other));
    }

    /// The facts that are true, in order.
    #[inline]
    pub fn facts(&self) -> impl Iterator<Item = FactId> {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| FactId::new(64 * index + rest.trailing_zeros() as usize))
        })
    }

    /// What is true here and was not in `before`.
    pub fn changes_since(&self, before: &Self) -> Vec<Literal> {
        let mut changed = self.clone();
        changed.combine(before, |now, then| now ^ then);
        changed.facts().map(|fact| Literal::of(fact, self.has(fact))).collect()
    }
}

#[inline]
fn has(words: &[u64], fact: FactId) -> bool {
    words[fact.index() / 64] >> (fact.index() % 64) & 1 == 1
}

/// All of some literals, and one alternative from each of some choices.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Condition {
    pub literals: SmallVec<[Literal; 4]>,
    pub choices: Vec<Vec<Condition>>,
}

impl Condition {
    pub fn never() -> Self {
        Self { literals: SmallVec::new(), choices: vec![Vec::new()] }
    }

    pub fn is_always(&self) -> bool {
        self.literals.is_empty() && self.choices.is_empty()
    }

    #[inline]
    pub fn holds(&self, state: &State) -> bool {
        let words = state.words();
        self.literals.iter().all(|literal| has(words, literal.fact()) == literal.value())
            && (self.choices.is_empty() || self.choices_hold(state))
    }

    fn choices_hold(&self, state: &State) -> bool {
        self.choices.iter().all(|choice| choice.iter().any(|alternative| alternative.holds(state)))
    }

    pub fn negated(&self) -> Self {
        let literal = |literal: &Literal| Self { literals: [literal.negated()][..].into(), choices: Vec::new() };
        let none_of = |choice: &Vec<Self>| Self {
            literals: SmallVec::new(),
            choices: choice.iter().flat_map(|it| it.negated().choices).collect(),
        };
        let ways = self.literals.iter().map(literal).chain(self.choices.iter().map(none_of));
        Self { literals: SmallVec::new(), choices: vec![ways.collect()] }
    }

    pub fn each_literal(&self, visit: &mut impl FnMut(Literal)) {
        self.literals.iter().copied().for_each(&mut *visit);
        self.choices.iter().flatten().for_each(|alternative| alternative.each_literal(visit));
    }

    /// Literals that are true in `state`, and are enough to keep this condition as true or as false as it is there.
    pub fn grounds(&self, state: &State, found: &mut Vec<Literal>) {
        let met = |choice: &'_ Vec<Self>| choice.iter().position(|alternative| alternative.holds(state));
        if let Some(unmet) = self.literals.iter().find(|&&literal| !state.holds(literal)) {
            found.push(unmet.negated());
        } else if let Some(unmet) = self.choices.iter().find(|choice| met(choice).is_none()) {
            unmet.iter().for_each(|alternative| alternative.grounds(state, found));
        } else {
            found.extend(&self.literals);
            self.choices.iter().filter_map(|choice| choice.get(met(choice)?)).for_each(|met| met.grounds(state, found));
        }
    }
}
