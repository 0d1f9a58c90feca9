//! The bit sets of a playthrough, kept in one allocation so that copying one is a single `memcpy`.

use std::ops::Index;

use super::PointId;
use crate::ids::Id;

#[derive(Clone, Copy)]
pub(crate) enum Flag {
    Happened,
    Denied,
    /// Not happened, and its `requires` hold.
    Ready,
    Unlocked,
    /// Its room can be walked to.
    Reachable,
    /// On a branch that was not taken.
    RuledOut,
    Hinted,
    /// The game has moved it.
    Placed,
    /// By hint.
    HintGiven,
    /// By thought.
    ThoughtSeen,
    /// By location.
    LocationSeen,
}

/// Every flag of 64 consecutive ids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Block([u64; Flag::LocationSeen as usize + 1]);

impl Index<Flag> for Block {
    type Output = u64;

    #[inline]
    fn index(&self, flag: Flag) -> &u64 {
        &self.0[flag as usize]
    }
}

impl Block {
    /// Open, or open but for a denial.
    #[inline]
    pub fn findable(&self) -> u64 {
        self[Flag::Ready] & self[Flag::Unlocked] & self[Flag::Reachable]
    }

    #[inline]
    pub fn open(&self) -> u64 {
        self.findable() & !self[Flag::Denied]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flags(Vec<Block>);

impl Flags {
    pub fn new(ids: usize) -> Self {
        Self(vec![Block::default(); ids.div_ceil(64).max(1)])
    }

    #[inline]
    pub fn copy_from(&mut self, source: &Self) {
        match (&mut self.0[..], &source.0[..]) {
            ([only], [block]) => *only = *block,
            _ => self.0.clone_from(&source.0),
        }
    }

    #[inline]
    pub fn has(&self, flag: Flag, id: impl Id) -> bool {
        self.test(id, |block| block[flag])
    }

    #[inline]
    pub fn test(&self, id: impl Id, word: impl Fn(&Block) -> u64) -> bool {
        word(&self.0[id.index() / 64]) >> (id.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn set(&mut self, flag: Flag, id: impl Id, value: bool) {
        let word = &mut self.0[id.index() / 64].0[flag as usize];
        *word = *word & !(1 << (id.index() % 64)) | u64::from(value) << (id.index() % 64);
    }

    pub fn clear_all(&mut self, flag: Flag, points: &PointMask) {
        self.0.iter_mut().zip(&points.0).for_each(|(block, word)| block.0[flag as usize] &= !word);
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        &self.0
    }
}

/// A fixed set of plot points, in words that line up with the blocks.
#[derive(Clone, Debug)]
pub(crate) struct PointMask(pub Vec<u64>);

impl PointMask {
    pub fn of(members: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut mask = Self(vec![0; members.len().div_ceil(64)]);
        members.enumerate().for_each(|(index, is_in)| mask.add_if(PointId::new(index), is_in));
        mask
    }

    pub fn add_if(&mut self, point: PointId, is_in: bool) {
        self.0[point.index() / 64] |= u64::from(is_in) << (point.index() % 64);
    }

    #[inline]
    pub fn has(&self, point: PointId) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }
}

/// The points whose bits are set in the word of block number `block`.
#[inline]
pub(crate) fn points_in(block: usize, mut word: u64) -> impl Iterator<Item = PointId> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(PointId::new(block * 64 + bit as usize))
    })
}
