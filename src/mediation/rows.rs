//! Short rows of numbers, each stored once and numbered in order of arrival: atoms, actions and states.

use std::hash::{BuildHasher, Hash};

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

#[derive(Clone, Debug)]
pub(crate) struct Rows<T> {
    cells: Vec<T>,
    ends: Vec<u32>,
    table: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T> Default for Rows<T> {
    fn default() -> Self {
        Self { cells: Vec::new(), ends: Vec::new(), table: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

#[inline]
fn row<'a, T>(cells: &'a [T], ends: &[u32], index: u32) -> &'a [T] {
    let start = index.checked_sub(1).map_or(0, |before| ends[before as usize]);
    &cells[start as usize..ends[index as usize] as usize]
}

impl<T: Copy + Eq + Hash> Rows<T> {
    /// The row's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, new: &[T]) -> (u32, bool) {
        let Self { cells, ends, table, hasher } = self;
        let rehash = |&index: &u32| hasher.hash_one(row(cells, ends, index));
        match table.entry(hasher.hash_one(new), |&index| row(cells, ends, index) == new, rehash) {
            Entry::Occupied(entry) => (*entry.get(), false),
            Entry::Vacant(entry) => {
                let index = *entry.insert(ends.len() as u32).get();
                cells.extend_from_slice(new);
                ends.push(cells.len() as u32);
                (index, true)
            }
        }
    }

    #[inline]
    pub fn find(&self, wanted: &[T]) -> Option<u32> {
        self.table.find(self.hasher.hash_one(wanted), |&index| self.get(index) == wanted).copied()
    }

    #[inline]
    pub fn get(&self, index: u32) -> &[T] {
        row(&self.cells, &self.ends, index)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Keeps the first `len` rows.
    pub fn truncate(&mut self, len: usize) {
        // Wiping a large table would cost every later small search more than growing it again.
        if len == 0 && self.table.capacity() > 1 << 12 {
            self.table = HashTable::new();
        } else if len == 0 {
            self.table.clear();
        } else {
            for index in len as u32..self.len() as u32 {
                let hash = self.hasher.hash_one(self.get(index));
                _ = self.table.find_entry(hash, |&other| other == index).map(|entry| entry.remove());
            }
        }
        self.ends.truncate(len);
        self.cells.truncate(self.ends.last().map_or(0, |&end| end as usize));
    }
}
