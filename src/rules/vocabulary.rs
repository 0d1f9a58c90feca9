//! The objects of a world, and what can be said of them.

use std::fmt;

use hashbrown::HashMap;

use super::search::members;
use super::test::Test;
use crate::ids::{Id, Names, dense_id};

dense_id! {
    /// A character, an item, a piece of knowledge or a topic of the culture. Characters come first.
    ObjectId
}
dense_id! {
    /// A trait, status, network, attribute or label, or a group of them.
    PredicateId
}

/// The most objects in one world.
pub const MAX_OBJECTS: usize = 4096;

/// A set of kinds of object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kinds(pub(super) u8);

impl Kinds {
    /// No kind.
    pub const NONE: Self = Self(0);
    /// Those who act.
    pub const CHARACTER: Self = Self(1);
    /// Things.
    pub const ITEM: Self = Self(2);
    /// What can be known and told.
    pub const KNOWLEDGE: Self = Self(4);
    /// What the culture has opinions of.
    pub const TOPIC: Self = Self(8);
    /// Every kind.
    pub const ANY: Self = Self(15);

    /// Whether the two have a kind in common.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let nouns = ["a character", "an item", "a piece of knowledge", "a topic"];
        out.write_str(&members(0, self.0.into()).map(|kind| nouns[kind]).collect::<Vec<_>>().join(" or "))
    }
}

/// Something that can be said of one object, or of one toward another.
#[derive(Clone, Debug)]
pub struct Predicate {
    /// `trait`, `status`, `network`, `attribute`, `label` or `group`, unless the author gave another.
    pub category: String,
    /// As people read it.
    pub name: String,
    /// What it is said of.
    pub of: Kinds,
    /// What it is directed at, if anything.
    pub to: Option<Kinds>,
    /// The least and greatest value of a number. A flag has none, and is 0 or 1.
    pub range: Option<(f64, f64)>,
    /// The value where nothing was set.
    pub default: f64,
    /// The turns until it wears off.
    pub lasts: Option<i64>,
    /// Whether both directions are kept equal.
    pub is_mutual: bool,
    /// Whether only one object at a time can have it toward a given other, as with holding an item.
    pub is_exclusive: bool,
    /// Whether it was declared as a trait.
    pub is_trait: bool,
    /// What a trait costs when a character is made.
    pub cost: Option<i32>,
    /// The traits that cannot go with it.
    pub excludes: Vec<PredicateId>,
    /// The groups that it is in.
    pub groups: Vec<PredicateId>,
    /// If it is a group: the flags of which any one makes it hold.
    pub members: Vec<PredicateId>,
    /// The verb phrases for when a flag holds and when it does not.
    pub says: (String, String),
    pub(super) inverse_of: Option<PredicateId>,
    /// Every test that a condition makes of it, with where its table starts.
    pub(super) tests: Vec<(Test, u32)>,
    /// How many turns back some test looks.
    pub(super) horizon: Option<i64>,
}

impl Predicate {
    /// Whether it has values of its own, and is neither a group nor another's inverse.
    pub fn is_plain(&self) -> bool {
        self.members.is_empty() && self.inverse_of.is_none()
    }

    /// The status that it is another name for, read backwards.
    pub fn inverse_of(&self) -> Option<PredicateId> {
        self.inverse_of
    }

    pub(super) fn worn_off(&self) -> f64 {
        if self.range.is_some() { self.default } else { 0.0 }
    }
}

/// What the author declared, and the tests that the conditions read so far make.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub(super) objects: Names<ObjectId>,
    /// A second name for one of them.
    pub(super) alias: Option<(&'static str, ObjectId)>,
    pub(super) kinds: Vec<Kinds>,
    /// The number of the list that each object was read from.
    pub(super) lists: Vec<usize>,
    pub(super) names: Names<PredicateId>,
    pub(super) predicates: Vec<Predicate>,
    pub(super) traits: Vec<(ObjectId, PredicateId)>,
    /// The 64-bit words in a set of objects.
    pub(super) words: usize,
    /// The set of objects for each value of [`Kinds`].
    pub(super) domains: Vec<u64>,
    pub(super) tables: HashMap<Test, u32>,
    pub(super) table_words: usize,
}

impl Vocabulary {
    /// The objects' ids.
    #[inline]
    pub fn objects(&self) -> &Names<ObjectId> {
        &self.objects
    }

    /// Lets rules and lines also call `object` by `name`, as with `player`.
    pub fn set_alias(&mut self, name: &'static str, object: ObjectId) {
        self.alias = Some((name, object));
    }

    /// The object with this id or alias.
    pub fn object_called(&self, name: &str) -> Option<ObjectId> {
        self.objects.get(name).or(self.alias.filter(|(alias, _)| *alias == name).map(|(_, object)| object))
    }

    /// The kind of one object.
    #[inline]
    pub fn kind_of(&self, object: ObjectId) -> Kinds {
        self.kinds[object.index()]
    }

    /// The objects of these kinds, in order.
    pub fn objects_of(&self, kinds: Kinds) -> impl Iterator<Item = ObjectId> + Clone {
        (0..self.words).flat_map(move |word| members(word, self.domain(kinds, word))).map(ObjectId::new)
    }

    /// How many objects came from the lists before the one with this number.
    pub fn objects_before(&self, list: usize) -> usize {
        self.lists.partition_point(|&own| own < list)
    }

    /// The predicates' ids.
    pub fn predicates(&self) -> &Names<PredicateId> {
        &self.names
    }

    /// One predicate.
    #[inline]
    pub fn predicate(&self, id: PredicateId) -> &Predicate {
        &self.predicates[id.index()]
    }

    /// Two of `traits` that cannot go together, if there are any.
    pub fn clash(&self, traits: &[PredicateId]) -> Option<String> {
        let rival =
            |&one: &PredicateId| Some((one, *self.predicate(one).excludes.iter().find(|id| traits.contains(id))?));
        let (one, other) = traits.iter().find_map(rival)?;
        Some(format!("the traits {:?} and {:?} exclude each other", self.names.name(one), self.names.name(other)))
    }

    #[inline]
    pub(super) fn domain(&self, kinds: Kinds, word: usize) -> u64 {
        self.domains[usize::from(kinds.0) * self.words + word]
    }

    #[inline]
    pub(super) fn whole_domain(&self, kinds: Kinds) -> &[u64] {
        &self.domains[usize::from(kinds.0) * self.words..][..self.words]
    }

    /// The lines of a test's table. For a pair: a set of firsts for each second, then a set of seconds for each first.
    pub(super) fn lines_of(&self, predicate: PredicateId) -> usize {
        if self.predicate(predicate).to.is_some() { 2 * self.objects.len() } else { 1 }
    }

    /// Where the table of `test` starts. From now on, facts keep one.
    pub(super) fn table_for(&mut self, test: Test) -> u32 {
        if let Some(&table) = self.tables.get(&test) {
            return table;
        }
        let table = self.table_words as u32;
        self.table_words += self.lines_of(test.predicate) * self.words;
        self.tables.insert(test, table);
        let predicate = &mut self.predicates[test.predicate.index()];
        predicate.tests.push((test, table));
        predicate.horizon = predicate.horizon.max(test.window.horizon());
        table
    }
}
