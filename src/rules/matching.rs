//! How many roles can have an object each, by augmenting paths.

use super::MAX_ROLES;
use super::search::members;

/// The roles' candidates: one set of objects after another, each as long as `within`, and cut down to it.
pub(super) struct Matching<'a> {
    candidates: &'a [u64],
    within: &'a [u64],
    held: [Option<usize>; MAX_ROLES],
}

impl<'a> Matching<'a> {
    pub fn new(candidates: &'a [u64], within: &'a [u64]) -> Self {
        Self { candidates, within, held: [None; MAX_ROLES] }
    }

    /// The most of `roles` that can be filled at once.
    pub fn size(mut self, roles: u8) -> u32 {
        members(0, roles.into()).map(|role| u32::from(self.seat(role, &mut 0))).sum()
    }

    /// Some of `roles` that have too few candidates between them, if any do.
    pub fn crowd(mut self, roles: u8) -> Option<u8> {
        members(0, roles.into()).find_map(|role| {
            let mut tried = 0;
            (!self.seat(role, &mut tried)).then_some(tried)
        })
    }

    fn seat(&mut self, role: usize, tried: &mut u8) -> bool {
        *tried |= 1 << role;
        let words = self.candidates[role * self.within.len()..].iter().zip(self.within).enumerate();
        // Fewer than `MAX_ROLES` are held, so this stops within that many.
        for object in words.flat_map(|(index, (word, within))| members(index, word & within)) {
            let holder = self.held.iter().position(|&held| held == Some(object));
            if holder.is_none_or(|holder| *tried >> holder & 1 == 0 && self.seat(holder, tried)) {
                self.held[role] = Some(object);
                return true;
            }
        }
        false
    }
}
