//! The values that one fact has had, as far back as any test can tell them apart.

use smallvec::SmallVec;

use super::Predicate;
use super::test::Test;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Timeline {
    /// The last value written in each turn that had one, oldest first. Before them the fact had its default.
    pub values: SmallVec<[(i64, f64); 2]>,
    /// The turn at which it wears off.
    pub until: Option<i64>,
}

impl Timeline {
    #[inline]
    pub fn value(&self) -> Option<f64> {
        self.values.last().map(|&(_, value)| value)
    }

    pub fn write(&mut self, turn: i64, value: f64, predicate: &Predicate) {
        if predicate.horizon.is_none() || self.values.last().is_some_and(|&(written, _)| written == turn) {
            self.values.pop();
        }
        self.values.push((turn, value));
    }

    /// If the test accepts the value of some turn from `from` to `to`: when the first such value was written.
    pub fn first_match(&self, test: &Test, default: f64, from: i64, to: i64) -> Option<i64> {
        let later = self.values.partition_point(|&(written, _)| written <= from);
        let at_first = self.values[..later].last().copied().unwrap_or((i64::MIN, default));
        let after = self.values[later..].iter().copied().take_while(|&(written, _)| written <= to);
        std::iter::once(at_first).chain(after).find(|&(_, value)| test.accepts(value)).map(|(written, _)| written)
    }

    /// Whether the passing of time alone could still change its value or the answer to a test.
    pub fn is_restless(&self, now: i64, predicate: &Predicate) -> bool {
        let horizon = predicate.tests.iter().filter_map(|(test, _)| test.window.horizon()).max();
        self.until.is_some()
            || self.values.last().zip(horizon).is_some_and(|(&(written, _), turns)| written + turns >= now)
    }

    /// Drops the values from before the horizon, except the first that each endless window accepts.
    pub fn forget(&mut self, now: i64, predicate: &Predicate) {
        let Some(horizon) = predicate.horizon else { return };
        let endless = || predicate.tests.iter().map(|(test, _)| test).filter(|test| test.window.earliest.is_none());
        // The oldest stays, since the default would otherwise seem to have held in its place.
        let mut index = 1;
        while self.values.get(index + 1).is_some_and(|&(ended, _)| ended <= now.saturating_sub(horizon)) {
            let (earlier, value) = (&self.values[..index], self.values[index].1);
            if endless().any(|test| test.accepts(value) && !earlier.iter().any(|&(_, old)| test.accepts(old))) {
                index += 1;
            } else {
                self.values.remove(index);
            }
        }
    }
}
