//! The state of a world: every fact's value, and the answer to every test.

use std::sync::Arc;

use hashbrown::HashMap;

use super::search::members;
use super::test::{Test, Window};
use super::timeline::Timeline;
use super::{Cast, Change, Changed, ObjectId, Operation, PredicateId, Reference, Vocabulary};
use crate::ids::Id;

/// One predicate of particular objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fact {
    /// What is said.
    pub predicate: PredicateId,
    /// Of whom.
    pub first: ObjectId,
    /// Toward whom. Where the predicate is not directed, it is the world's first object.
    pub second: ObjectId,
}

impl Fact {
    /// A fact that is not directed.
    pub fn about(predicate: PredicateId, object: ObjectId) -> Self {
        Self { predicate, first: object, second: ObjectId::new(0) }
    }

    /// The ids of the one or two objects that it is really about.
    pub fn names(self, vocabulary: &Vocabulary) -> Vec<String> {
        let objects = std::iter::once(self.first).chain(vocabulary.predicate(self.predicate).to.map(|_| self.second));
        objects.map(|object| vocabulary.objects.name(object).to_owned()).collect()
    }
}

/// What is so now, and as much of the past as any condition asks about.
#[derive(Debug)]
pub struct Facts {
    pub(super) vocabulary: Arc<Vocabulary>,
    pub(super) tables: Vec<u64>,
    /// Copied from the vocabulary, which is one pointer further from the inner loops.
    pub(super) words: usize,
    pub(super) objects: usize,
    pub(super) timelines: HashMap<Fact, Timeline>,
    /// The facts to look at again when time passes, sorted.
    restless: Vec<Fact>,
    first_turn: i64,
    pub(super) turn: i64,
}

impl Clone for Facts {
    fn clone(&self) -> Self {
        let (tables, timelines, restless) = (self.tables.clone(), self.timelines.clone(), self.restless.clone());
        Self { vocabulary: self.vocabulary.clone(), tables, timelines, restless, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.vocabulary, &source.vocabulary) {
            return *self = source.clone();
        }
        self.tables.clone_from(&source.tables);
        self.timelines.clone_from(&source.timelines);
        self.restless.clone_from(&source.restless);
        (self.first_turn, self.turn) = (source.first_turn, source.turn);
    }
}

impl Facts {
    /// The objects' traits, and every other fact at its default. Read all conditions before this.
    pub fn new(vocabulary: Arc<Vocabulary>, first_turn: i64) -> Self {
        let mut tables = vec![0; vocabulary.table_words];
        for predicate in &vocabulary.predicates {
            for (test, table) in predicate.tests.iter().filter(|(test, _)| test.accepts(predicate.default)) {
                tables[*table as usize..][..vocabulary.lines_of(test.predicate) * vocabulary.words].fill(u64::MAX);
            }
        }
        let (words, objects) = (vocabulary.words, vocabulary.objects.len());
        let (timelines, restless) = Default::default();
        let mut facts = Self {
            vocabulary: vocabulary.clone(),
            tables,
            words,
            objects,
            timelines,
            restless,
            first_turn,
            turn: first_turn,
        };
        vocabulary.traits.iter().for_each(|&(object, predicate)| facts.set(Fact::about(predicate, object), 1.0));
        facts
    }

    /// What the facts are about.
    #[inline]
    pub fn vocabulary(&self) -> &Arc<Vocabulary> {
        &self.vocabulary
    }

    /// The present turn.
    #[inline]
    pub fn turn(&self) -> i64 {
        self.turn
    }

    /// A number, or 1 or 0 for a flag.
    #[inline]
    pub fn value(&self, fact: Fact) -> f64 {
        self.timelines
            .get(&fact)
            .and_then(Timeline::value)
            .unwrap_or_else(|| self.vocabulary.predicate(fact.predicate).default)
    }

    /// Every fact that is not at its default, in order.
    pub fn unusual(&self) -> Vec<(Fact, f64)> {
        let values = self.timelines.keys().map(|&fact| (fact, self.value(fact)));
        let mut unusual: Vec<_> =
            values.filter(|&(fact, value)| value != self.vocabulary.predicate(fact.predicate).default).collect();
        unusual.sort_by_key(|&(fact, _)| fact);
        unusual
    }

    /// Sets one fact, within its range and for as long as its predicate lasts.
    pub fn set(&mut self, fact: Fact, value: f64) {
        self.change(fact, Operation::Set(value), None, &mut |_| {});
    }

    /// Makes the changes in order, and tells of each. One with an open role is left out, unless it clears a flag.
    pub fn apply(&mut self, changes: &[Change], cast: &Cast, told: &mut impl FnMut(Changed)) {
        for change in changes {
            match change.subject.fact(cast) {
                Some(fact) => self.change(fact, change.operation, change.lasts, told),
                None if change.operation == Operation::Set(0.0) => self.clear_all(change.subject, cast, told),
                None => {}
            }
        }
    }

    /// Lets turns pass. Statuses wear off, and labels become history.
    pub fn advance(&mut self, turns: u32) {
        let now = self.turn + i64::from(turns);
        let due = |&fact: &Fact| Some((self.timelines[&fact].until.filter(|&until| until <= now)?, fact));
        let mut due: smallvec::SmallVec<[(i64, Fact); 16]> = self.restless.iter().filter_map(due).collect();
        due.sort_unstable();
        for (turn, fact) in due {
            self.turn = turn;
            self.write(fact, self.vocabulary.predicate(fact.predicate).worn_off(), None);
        }
        self.turn = now;
        let mut restless = std::mem::take(&mut self.restless);
        restless.retain(|&fact| {
            if self.vocabulary.predicate(fact.predicate).horizon.is_some() {
                self.answer_tests(fact);
            }
            let predicate = self.vocabulary.predicate(fact.predicate);
            self.timelines.get_mut(&fact).is_some_and(|timeline| {
                timeline.forget(now, predicate);
                timeline.is_restless(now, predicate)
            })
        });
        self.restless = restless;
    }

    /// Calls `flipped` with the table and the objects of each answer that differs in `other`, of the same vocabulary.
    pub(crate) fn each_difference(&self, other: &Self, mut flipped: impl FnMut(u32, ObjectId, ObjectId)) {
        for &(test, table) in self.vocabulary.predicates.iter().flat_map(|predicate| &predicate.tests) {
            let span =
                table as usize..table as usize + self.vocabulary.lines_of(test.predicate).div_ceil(2) * self.words;
            let (ours, theirs) = (&self.tables[span.clone()], &other.tables[span]);
            if ours != theirs {
                for (index, (one, another)) in
                    ours.iter().zip(theirs).enumerate().filter(|(_, (one, another))| one != another)
                {
                    let second = ObjectId::new(index / self.words);
                    members(index % self.words, one ^ another)
                        .for_each(|first| flipped(table, ObjectId::new(first), second));
                }
            }
        }
    }

    fn clear_all(&mut self, subject: Reference, cast: &Cast, told: &mut impl FnMut(Changed)) {
        let vocabulary = self.vocabulary.clone();
        let predicate = vocabulary.predicate(subject.predicate);
        let fitting = |term, kinds| {
            let named = cast.resolve(term);
            vocabulary.objects_of(kinds).filter(move |&object| named.is_none_or(|named| named == object))
        };
        let seconds: Vec<_> = subject
            .second
            .zip(predicate.to)
            .map_or_else(|| vec![ObjectId::new(0)], |(term, kinds)| fitting(term, kinds).collect());
        for first in fitting(subject.first, predicate.of) {
            for fact in seconds.iter().map(|&second| Fact { predicate: subject.predicate, first, second }) {
                if self.value(fact) != 0.0 {
                    self.change(fact, Operation::Set(0.0), None, told);
                }
            }
        }
    }

    fn change(&mut self, fact: Fact, operation: Operation, lasts: Option<i64>, told: &mut impl FnMut(Changed)) {
        let (predicate, from) = (self.vocabulary.predicate(fact.predicate), self.value(fact));
        let (least, most) = predicate.range.unwrap_or((0.0, 1.0));
        let unbounded = match operation {
            Operation::Set(value) => value,
            Operation::Add(amount) => from + amount,
            Operation::Multiply(factor) => from * factor,
        };
        // Unlike `clamp`, these two also remove a NaN.
        let to = unbounded.max(least).min(most);
        let until =
            lasts.or(predicate.lasts).filter(|_| to != 0.0 || predicate.range.is_some()).map(|turns| self.turn + turns);
        let is_mutual = predicate.is_mutual;
        if predicate.is_exclusive && from == 0.0 && to != 0.0 {
            let rival = self
                .vocabulary
                .objects_of(predicate.of)
                .map(|first| Fact { first, ..fact })
                .find(|&rival| self.value(rival) != 0.0);
            if let Some(rival) = rival {
                self.write(rival, 0.0, None);
                told(Changed { fact: rival, from: 1.0, to: 0.0 });
            }
        }
        self.write(fact, to, until);
        if is_mutual {
            self.write(Fact { first: fact.second, second: fact.first, ..fact }, to, until);
        }
        told(Changed { fact, from, to });
    }

    pub(super) fn write(&mut self, fact: Fact, value: f64, until: Option<i64>) {
        let timeline = self.timelines.entry(fact).or_default();
        timeline.write(self.turn, value, self.vocabulary.predicate(fact.predicate));
        timeline.until = until;
        self.follow(fact);
    }

    /// Brings all that depends on a fact's timeline up to date.
    pub(super) fn follow(&mut self, fact: Fact) {
        self.answer_tests(fact);
        let predicate = self.vocabulary.predicate(fact.predicate);
        if (predicate.horizon.is_some() || self.timelines[&fact].until.is_some())
            && let Err(place) = self.restless.binary_search(&fact)
        {
            self.restless.insert(place, fact);
        }
        for index in 0..predicate.groups.len() {
            let group = Fact { predicate: self.vocabulary.predicate(fact.predicate).groups[index], ..fact };
            let value = self.group_value(group);
            if value != self.value(group) {
                self.write(group, value, None);
            }
        }
    }

    pub(super) fn group_value(&self, group: Fact) -> f64 {
        let members = &self.vocabulary.predicate(group.predicate).members;
        f64::from(members.iter().any(|&predicate| self.value(Fact { predicate, ..group }) != 0.0))
    }

    fn answer_tests(&mut self, fact: Fact) {
        let (predicate, value) = (self.vocabulary.predicate(fact.predicate), self.value(fact));
        let (first, second) = (fact.first.index(), fact.second.index());
        for (test, table) in &predicate.tests {
            let passes = if test.window == Window::NOW {
                test.accepts(value)
            } else {
                self.first_match(test, fact, i64::MIN).is_some()
            };
            let mut put = |line: usize, object: usize| {
                let word = &mut self.tables[*table as usize + line * self.words + object / 64];
                *word = *word & !(1 << (object % 64)) | u64::from(passes) << (object % 64);
            };
            put(second, first);
            if predicate.to.is_some() {
                put(self.objects + first, second);
            }
        }
    }

    /// If the test passes at a turn later than `after`: when the first value that passes was written.
    pub(super) fn first_match(&self, test: &Test, fact: Fact, after: i64) -> Option<i64> {
        let default = self.vocabulary.predicate(fact.predicate).default;
        let from = test.window.earliest.map_or(i64::MIN, |turns| self.turn - turns).max(self.first_turn).max(after + 1);
        let to = self.turn - test.window.latest;
        match self.timelines.get(&fact) {
            _ if after >= to => None,
            Some(timeline) if from <= to => timeline.first_match(test, default, from, to),
            _ => test.accepts(default).then_some(i64::MIN),
        }
    }
}
