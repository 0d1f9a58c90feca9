//! Names for states, so that different histories that lead to one state share one value.

use std::hash::{BuildHasherDefault, Hash, Hasher};

use super::flags::Flag;
use super::{Progress, Story};
use crate::ids::Id;

/// A 128-bit digest, which fits a story of any size. Among the most states that are ever solved, the chance that
/// two share one is below 10⁻²⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key(u64, u64);

pub(crate) type KeyMap<V> = hashbrown::HashMap<Key, V, BuildHasherDefault<Digest>>;

impl Key {
    pub const EMPTY: Self = Self(0x243f_6a88_85a3_08d3, 0x1319_8a2e_0370_7344);

    #[inline]
    pub fn with(self, word: u64) -> Self {
        let fold = |value: u64, by: u64| {
            let product = u128::from(value) * u128::from(by);
            product as u64 ^ (product >> 64) as u64
        };
        Self(
            fold(self.0 ^ word, 0x9e37_79b9_7f4a_7c15) ^ self.1,
            fold(self.1.wrapping_add(word), 0xd1b5_4a32_d192_ed03),
        )
    }

    pub fn seed(self) -> u64 {
        self.0
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0);
    }
}

/// A key is a hash already.
#[derive(Default)]
pub(crate) struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, _: &[u8]) {
        unreachable!("a key hashes as one word");
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = word;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

impl Progress {
    /// Everything that the future depends on, apart from what the manager has in force.
    #[inline]
    pub(crate) fn plot_key(&self, story: &Story) -> Key {
        let number = |index: Option<usize>| index.map_or(0, |index| index as u64 + 1);
        let location = self.now.location.filter(|_| story.evaluation().recalls_location());
        let moment = self.now.room.index() as u64
            | number(self.now.thought.map(Id::index)) << 16
            | number(location.map(Id::index)) << 32
            | u64::from(self.now.doors_walked.min(0xffff)) << 48;
        let mut key =
            self.flags.blocks().iter().fold(Key::EMPTY.with(moment), |key, block| key.with(block[Flag::Happened]));
        if self.now.has_extras {
            let placements =
                self.extras.placements.iter().map(|(point, room)| (point.index() as u64) << 32 | room.index() as u64);
            key = self.extras.memories.iter().copied().chain(placements).fold(key, Key::with);
        }
        key
    }

    /// Everything that the future depends on, given the [`Self::plot_key`].
    #[inline]
    pub(crate) fn key_from(&self, plot_key: Key) -> Key {
        let key = self
            .flags
            .blocks()
            .iter()
            .fold(plot_key, |key, block| key.with(block[Flag::Denied]).with(block[Flag::HintGiven]));
        self.extras.cooldowns.iter().fold(key, |key, &turns| key.with(u64::from(turns)))
    }

    #[inline]
    pub(crate) fn key(&self, story: &Story) -> Key {
        self.key_from(self.plot_key(story))
    }
}
