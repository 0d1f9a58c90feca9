//! Sets of people.

/// Some of a case's people, by their places in its cast.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group(u64);

impl Group {
    /// Whether `who` is in it.
    pub fn has(self, who: usize) -> bool {
        self.0 >> who & 1 != 0
    }

    /// The same people, but for `who`.
    pub fn without(self, who: usize) -> Self {
        Self(self.0 & !(1 << who))
    }

    /// Its people, in order.
    pub fn members(self) -> impl Iterator<Item = usize> + Clone {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&who| self.has(who))
    }

    /// Whether nobody is in it.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl FromIterator<usize> for Group {
    fn from_iter<T: IntoIterator<Item = usize>>(people: T) -> Self {
        Self(people.into_iter().fold(0, |bits, who| bits | 1 << who))
    }
}
