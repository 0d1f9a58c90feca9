//! Names as writers type them.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::ids::{Id, Names, UnknownName};

/// Like [`Names`], but letter case, spacing and the way an accent is encoded do not matter. Each name keeps its first spelling.
#[derive(Clone, Debug)]
pub struct Roster<I> {
    names: Names<I>,
    by_folded: HashMap<String, I>,
}

impl<I: Id> Roster<I> {
    pub(crate) fn new(kind: &'static str) -> Self {
        Self { names: Names::new(kind), by_folded: HashMap::new() }
    }

    pub(crate) fn intern(&mut self, name: &str) -> I {
        let known = self.names.get(name);
        known.unwrap_or_else(|| *self.by_folded.entry(fold(name)).or_insert_with(|| self.names.intern(name)))
    }

    /// The id of `name`, if the scene has it.
    pub fn get(&self, name: &str) -> Option<I> {
        self.names.get(name).or_else(|| self.by_folded.get(&fold(name)).copied())
    }

    /// The id of `name`, or an error with the nearest match.
    pub fn find(&self, name: &str) -> Result<I, UnknownName> {
        self.get(name).map_or_else(|| self.names.find(name), Ok)
    }
}

impl<I> std::ops::Deref for Roster<I> {
    type Target = Names<I>;

    fn deref(&self) -> &Names<I> {
        &self.names
    }
}

pub(crate) fn fold(name: &str) -> String {
    name.nfkc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}
