//! Rules that add a weight, and the reasons that they give.

use std::fmt;
use std::ops::{Add, AddAssign};

use serde::{Serialize, Serializer};

use super::{Cast, Condition, Facts, Naming, ObjectId};
use crate::content::Node;
use crate::ids::Id;

/// A number in thousandths, so that sums are exact in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Weight(i64);

impl Weight {
    /// No weight.
    pub const ZERO: Self = Self(0);

    /// The nearest weight to `number`.
    pub fn near(number: f64) -> Self {
        Self(libm::round(number * 1000.0) as i64)
    }

    /// As an ordinary number.
    pub fn get(self) -> f64 {
        self.0 as f64 / 1000.0
    }

    /// Reads one from content.
    pub fn read(node: Node) -> Option<Self> {
        let number = node.number_where("from -1000000000 to 1000000000", |number| number.abs() <= 1e9)?;
        let weight = Self::near(number);
        if weight.get() != number {
            node.warn(format_args!("weights have three decimals, so this counts as {weight}"));
        }
        Some(weight)
    }

    #[inline]
    fn times(self, count: i64) -> Self {
        Self(self.0.wrapping_mul(count))
    }
}

impl Add for Weight {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl fmt::Display for Weight {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.get().fmt(out)
    }
}

impl Serialize for Weight {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 1000 == 0 { serializer.serialize_i64(self.0 / 1000) } else { serializer.serialize_f64(self.get()) }
    }
}

/// A sum of weights, which may be 0 although rules fired.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The sum.
    pub weight: Weight,
    /// How many times a rule fired.
    pub firings: i64,
}

impl Tally {
    /// A rule of this weight, fired `count` times. A negative count takes firings back.
    #[inline]
    pub fn of(weight: Weight, count: i64) -> Self {
        Self { weight: weight.times(count), firings: count }
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self { weight: self.weight + other.weight, firings: self.firings.wrapping_add(other.firings) };
    }
}

/// It adds its weight once for each cast for which its condition holds.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The condition.
    pub when: Condition,
    /// What each cast adds.
    pub weight: Weight,
    /// The author's own words for it, if any.
    pub name: Option<Box<str>>,
}

/// A rule that fired.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reason {
    /// What is so, in plain words.
    pub because: String,
    /// All that the rule added.
    pub weight: Weight,
    /// For how many casts it fired. The sentence tells of the first.
    pub times: i64,
    /// The author's name for the rule or its microtheory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<Box<str>>,
}

impl Rule {
    /// Puts rules of like build together, so that the processor can predict its way through them.
    pub fn arrange(rules: &mut [Self]) {
        rules.sort_by_key(|rule| (rule.when.roles, rule.when.has_slow_parts, rule.when.parts.len()));
    }

    /// How many times it fires.
    #[inline(always)]
    pub fn tally(&self, facts: &Facts, cast: &Cast) -> Tally {
        Tally::of(self.weight, self.when.count(facts, cast) as i64)
    }

    /// Why it fires, if it does.
    pub fn reason(&self, facts: &Facts, cast: &Cast, naming: Naming) -> Option<Reason> {
        let because = self.when.because(facts, &self.when.first_cast(facts, cast)?, naming);
        let Tally { weight, firings } = self.tally(facts, cast);
        Some(Reason { because, weight, times: firings, rule: self.name.clone() })
    }
}

/// The tally of some rules for every object that might fill one open role.
#[derive(Clone, Debug, Default)]
pub struct Sums {
    common: Tally,
    /// Empty until a rule tells objects apart.
    each: Vec<Tally>,
}

impl Sums {
    /// Back to nothing.
    pub fn clear(&mut self) {
        self.common = Tally::default();
        self.each.clear();
    }

    /// Adds `rules`. `open` is the role, if there is one.
    pub fn add(&mut self, rules: &[Rule], facts: &Facts, cast: &Cast, open: Option<usize>) {
        for rule in rules {
            match open.filter(|&role| rule.when.casts(role)) {
                None => self.common += rule.tally(facts, cast),
                Some(role) => rule.when.each_lot(facts, cast, |lot| {
                    self.each.resize(facts.objects, Tally::default());
                    lot.each_in(role, |object, count| self.each[object] += Tally::of(rule.weight, count.into()));
                }),
            }
        }
    }

    /// The tally with `object` in the open role.
    #[inline]
    pub fn get(&self, object: Option<ObjectId>) -> Tally {
        let mut tally = self.common;
        tally += object.and_then(|object| self.each.get(object.index())).copied().unwrap_or_default();
        tally
    }
}
