//! A cast of characters, with what they think of each other and how they are tied.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::{Library, Regard, Temperament};
use crate::random::Random;
use crate::rules::{Fact, Facts, ObjectId, PredicateId};

/// One of a case's people.
#[derive(Clone, Debug)]
pub struct Person {
    /// Which of the library's characters.
    pub character: ObjectId,
    /// Their attitude and feeling.
    pub temperament: Temperament,
    /// One trait of each category, such as a motivation and an occupation.
    pub traits: Vec<PredicateId>,
}

pub(super) struct Society<'a> {
    pub library: &'a Library,
    pub people: Vec<Person>,
    pub facts: Facts,
    /// For each pair, the place of its tie in the library's list.
    pub ties: Vec<usize>,
}

impl<'a> Society<'a> {
    pub fn gather(library: &'a Library, size: usize, random: &mut Random) -> Self {
        let mut characters = library.characters.clone();
        characters.shuffle(random);
        let person = |&character| {
            let attitude = below(library.scales.attitudes.len(), random);
            let feeling = below(library.scales.feelings.len(), random);
            Person { character, temperament: Temperament { attitude, feeling }, traits: Vec::new() }
        };
        let people = characters[..size].iter().map(person).collect();
        let ties = vec![library.ties.len() - 1; size * size];
        let mut society = Self { library, people, facts: library.start.clone(), ties };
        library.decks.iter().for_each(|deck| society.deal(deck, random));
        (0..size).for_each(|one| (0..one).for_each(|other| society.introduce(one, other, random)));
        society
    }

    /// Nobody shares a trait until the deck has run out. One that the library gives a character stands.
    fn deal(&mut self, deck: &[PredicateId], random: &mut Random) {
        let (mut deck, vocabulary) = (deck.to_vec(), self.library.vocabulary());
        deck.shuffle(random);
        for (who, person) in self.people.iter_mut().enumerate() {
            let has = |&id: &PredicateId| self.facts.value(Fact::about(id, person.character)) != 0.0;
            let mut dealt = deck.iter().copied().cycle().skip(who).take(deck.len());
            let own = deck.iter().copied().find(has);
            if let Some(id) = own.or_else(|| dealt.find(|&id| !vocabulary.predicate(id).excludes.iter().any(has))) {
                self.facts.set(Fact::about(id, person.character), 1.0);
                person.traits.push(id);
            }
        }
    }

    /// The thesis ties each side by its own trust, so that one may be married and the other not. The mean ties both.
    fn introduce(&mut self, one: usize, other: usize, random: &mut Random) {
        let mut mean = 0.0;
        for (one, other) in [(one, other), (other, one)] {
            let regard = self.library.scales.first_impression(self.people[one].temperament, random.random());
            self.set_regard(one, other, regard);
            mean += regard.trust / 2.0;
        }
        let is_free = |tie| self.partner(one, tie).or(self.partner(other, tie)).is_none();
        let tie = (0..self.library.ties.len()).find(|&tie| mean >= self.library.ties[tie].from && is_free(tie));
        self.bind(one, other, tie.unwrap_or(self.library.ties.len() - 1));
    }

    /// The one other with whom `who` has a tie of which there can be only one.
    fn partner(&self, who: usize, tie: usize) -> Option<usize> {
        let size = self.people.len();
        self.library.ties[tie].only_one.then(|| self.ties[who * size..][..size].iter().position(|&own| own == tie))?
    }

    /// Replaces the pair's tie. A former partner is left with the lowest one.
    pub fn bind(&mut self, one: usize, other: usize, tie: usize) {
        let (ties, size) = (&self.library.ties, self.people.len());
        for who in [one, other] {
            if let Some(former) = self.partner(who, tie) {
                self.bind(who, former, ties.len() - 1);
            }
        }
        self.facts.set(self.fact(ties[self.ties[one * size + other]].status, one, other), 0.0);
        self.facts.set(self.fact(ties[tie].status, one, other), 1.0);
        (self.ties[one * size + other], self.ties[other * size + one]) = (tie, tie);
    }

    pub fn fact(&self, predicate: PredicateId, one: usize, other: usize) -> Fact {
        Fact { predicate, first: self.people[one].character, second: self.people[other].character }
    }

    pub fn regard(&self, one: usize, other: usize) -> Regard {
        let value = |network| self.facts.value(self.fact(network, one, other));
        Regard { perception: value(self.library.perception), trust: value(self.library.trust) }
    }

    fn set_regard(&mut self, one: usize, other: usize, regard: Regard) {
        self.facts.set(self.fact(self.library.perception, one, other), regard.perception);
        self.facts.set(self.fact(self.library.trust, one, other), regard.trust);
    }

    pub fn shift(&mut self, one: usize, other: usize, magnitude: f64) {
        let by = self.library.scales.shift(self.people[one].temperament, magnitude);
        let Regard { perception, trust } = self.regard(one, other);
        self.set_regard(one, other, Regard { perception: perception + by, trust: trust + by });
    }

    pub fn place_of(&self, character: ObjectId) -> Option<usize> {
        self.people.iter().position(|person| person.character == character)
    }
}

/// A number below `count`, drawn alike on 32-bit and 64-bit machines.
pub(super) fn below(count: usize, random: &mut Random) -> usize {
    random.random_range(0..count as u32) as usize
}
