//! Finding the casts for which a condition holds.

use std::ops::ControlFlow;

use smallvec::SmallVec;

use super::{Cast, Condition, Facts, ObjectId};
use crate::ids::Id;

/// The numbers in one word of a set.
#[inline(always)]
pub(super) fn members(word: usize, mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (bits != 0).then(|| 64 * word + bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

/// Up to 64 casts that differ only in their last role.
#[derive(Clone, Copy, Debug)]
pub struct Lot<'a> {
    /// All the other roles.
    pub cast: &'a Cast,
    /// The last role, unless none was open.
    pub role: Option<usize>,
    word: usize,
    bits: u64,
}

impl Lot<'_> {
    /// How many casts there are.
    #[inline]
    pub fn count(&self) -> u32 {
        self.bits.count_ones()
    }

    /// Each whole cast.
    #[inline]
    pub fn casts(&self) -> impl Iterator<Item = Cast> {
        members(self.word, self.bits)
            .map(|object| self.role.map_or(*self.cast, |role| self.cast.with(role, ObjectId::new(object))))
    }

    /// Calls `visit` with each object that is in `role`, and the number of casts that have it there.
    #[inline(always)]
    pub fn each_in(&self, role: usize, mut visit: impl FnMut(usize, u32)) {
        match self.cast.get(role) {
            Some(object) => visit(object.index(), self.count()),
            None => members(self.word, self.bits).for_each(|object| visit(object, 1)),
        }
    }

    /// Without the casts that agree with `pinned`.
    pub(crate) fn without(mut self, pinned: &Cast) -> Self {
        let agreeing = |bits: u64, (role, object): (usize, ObjectId)| match self.cast.get(role) {
            Some(filled) => {
                if filled == object {
                    bits
                } else {
                    0
                }
            }
            None => bits & pinned.taken(1 << role, self.word),
        };
        self.bits &= !pinned.members().fold(self.bits, agreeing);
        self
    }
}

impl Condition {
    /// Whether it holds for some way of filling the roles that `cast` leaves open.
    #[inline]
    pub fn holds(&self, facts: &Facts, cast: &Cast) -> bool {
        self.search(facts, cast, &mut |_| ControlFlow::Break(())).is_break()
    }

    /// The first such way that is found.
    pub fn first_cast(&self, facts: &Facts, cast: &Cast) -> Option<Cast> {
        self.search(facts, cast, &mut |lot| ControlFlow::Break(lot.casts().next())).break_value().flatten()
    }

    /// The first such way that uses only the objects of `among`, tried in that order.
    pub fn first_among(&self, facts: &Facts, cast: &Cast, among: &[ObjectId]) -> Option<Cast> {
        self.filled_parts_hold(facts, cast).then(|| self.fill_among(facts, *cast, among))?
    }

    fn fill_among(&self, facts: &Facts, cast: Cast, among: &[ObjectId]) -> Option<Cast> {
        let open = self.roles & !cast.filled;
        if open == 0 {
            return Some(cast);
        }
        let passing: SmallVec<[u64; 4]> =
            (0..facts.words).map(|word| self.candidates(facts, &cast, open, word)).collect();
        let mut fitting = among.iter().filter(|object| passing[object.index() / 64] >> (object.index() % 64) & 1 != 0);
        fitting.find_map(|&object| self.fill_among(facts, cast.with(open.trailing_zeros() as usize, object), among))
    }

    /// Every such way, a lot at a time.
    #[inline]
    pub fn each_lot(&self, facts: &Facts, cast: &Cast, mut visit: impl FnMut(Lot)) {
        _ = self.search(facts, cast, &mut |lot| {
            visit(lot);
            ControlFlow::<()>::Continue(())
        });
    }

    /// Calls `visit` for every such way, with the first role varying slowest, and judges each by the facts as `visit` has left them.
    pub fn each_cast_in_turn(&self, facts: &mut Facts, cast: &Cast, visit: &mut impl FnMut(&mut Facts, &Cast)) {
        let open = self.roles & !cast.filled;
        if !self.filled_parts_hold(facts, cast) {
            return;
        }
        if open == 0 {
            return visit(facts, cast);
        }
        let role = open.trailing_zeros() as usize;
        for word in 0..facts.words {
            let mut untried = u64::MAX;
            while let Some(bit) = members(0, self.candidates(facts, cast, open, word) & untried).next() {
                self.each_cast_in_turn(facts, &cast.with(role, ObjectId::new(64 * word + bit)), visit);
                untried = u64::MAX << bit << 1;
            }
        }
    }

    #[inline(always)]
    fn search<T>(&self, facts: &Facts, cast: &Cast, found: &mut impl FnMut(Lot) -> ControlFlow<T>) -> ControlFlow<T> {
        match self.roles & !cast.filled {
            _ if !self.filled_parts_hold(facts, cast) => ControlFlow::Continue(()),
            0 => found(Lot { cast, role: None, word: 0, bits: 1 }),
            open if open & (open - 1) == 0 => self.fill_last(facts, cast, open, found),
            open => self.fill(facts, &mut cast.clone(), open, found),
        }
    }

    /// For two open roles or more.
    fn fill<T>(
        &self,
        facts: &Facts,
        cast: &mut Cast,
        open: u8,
        found: &mut impl FnMut(Lot) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (role, rest) = (open.trailing_zeros() as usize & 7, open & (open - 1));
        for word in 0..facts.words {
            let bits = self.candidates(facts, cast, open, word);
            if rest & (rest - 1) == 0 && !self.has_slow_parts {
                self.fill_pair(facts, cast, [role, rest.trailing_zeros() as usize & 7], members(word, bits), found)?;
                continue;
            }
            for object in members(word, bits) {
                cast.fill(role, object);
                if rest & (rest - 1) == 0 {
                    self.fill_last(facts, cast, rest, found)?
                } else {
                    self.fill(facts, cast, rest, found)?
                }
            }
            cast.vacate(role);
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn fill_last<T>(
        &self,
        facts: &Facts,
        cast: &Cast,
        open: u8,
        found: &mut impl FnMut(Lot) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        for word in 0..facts.words {
            let bits = self.candidates(facts, cast, open, word);
            if bits != 0 {
                found(Lot { cast, role: Some(open.trailing_zeros() as usize), word, bits })?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The last two roles, where most of the time goes: all that does not depend on the first is worked out once.
    #[inline(always)]
    fn fill_pair<T>(
        &self,
        facts: &Facts,
        cast: &Cast,
        [role, last]: [usize; 2],
        objects: impl Iterator<Item = usize> + Clone,
        found: &mut impl FnMut(Lot) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let (pair, mut filled) = (1 << role | 1 << last, *cast);
        for word in objects.clone().next().map_or(0..0, |_| 0..facts.words) {
            let mut common = facts.vocabulary.domain(self.kinds[last], word) & !cast.taken(self.roles, word);
            let mut joins = SmallVec::<[(usize, u64); 4]>::new();
            for (roles, probe) in self.parts.iter().filter_map(|part| Some((part.roles & pair, part.probe?))) {
                if roles == pair {
                    joins.push(probe.lines(facts, last, word));
                } else if roles == 1 << last {
                    common &= probe.passing(facts, cast, last, word);
                }
            }
            if common == 0 {
                continue;
            }
            let (joins, tables, words) = (&joins[..], &facts.tables[..], facts.words);
            for object in objects.clone() {
                let others = common & !(u64::from(object / 64 == word) << (object % 64));
                let bits =
                    joins.iter().fold(others, |bits, &(start, flip)| bits & (tables[start + object * words] ^ flip));
                if bits != 0 {
                    filled.fill(role, object);
                    found(Lot { cast: &filled, role: Some(last), word, bits })?;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// It looks into every table without stopping, since a branch on each answer could not be predicted.
    #[inline(always)]
    fn filled_parts_hold(&self, facts: &Facts, cast: &Cast) -> bool {
        let mut all_hold = true;
        for part in &self.parts {
            if let Some(probe) = part.probe {
                all_hold &= (part.roles & !cast.filled != 0) | probe.holds(facts, cast);
            }
        }
        if self.has_slow_parts { all_hold && self.slow_parts_hold(facts, cast) } else { all_hold }
    }

    #[inline(never)]
    fn slow_parts_hold(&self, facts: &Facts, cast: &Cast) -> bool {
        let mut parts = self.parts.iter().zip(&self.written.parts);
        parts
            .all(|(part, written)| part.probe.is_some() || part.roles & !cast.filled != 0 || written.holds(facts, cast))
    }

    /// How many ways there are to fill the open roles.
    #[inline(always)]
    pub fn count(&self, facts: &Facts, cast: &Cast) -> u64 {
        match self.roles & !cast.filled {
            0 => self.filled_parts_hold(facts, cast).into(),
            _ => self.count_open(facts, cast),
        }
    }

    fn count_open(&self, facts: &Facts, cast: &Cast) -> u64 {
        let mut count = 0;
        self.each_lot(facts, cast, |lot| count += u64::from(lot.count()));
        count
    }

    /// One word of the objects that pass, in the first of the `open` roles, every part that this role completes.
    #[inline(always)]
    fn candidates(&self, facts: &Facts, cast: &Cast, open: u8, word: usize) -> u64 {
        let role = open.trailing_zeros() as usize & 7;
        let mut bits = facts.vocabulary.domain(self.kinds[role], word) & !cast.taken(self.roles, word);
        for (index, part) in self.parts.iter().enumerate() {
            if part.roles & open == 1 << role {
                bits &= match part.probe {
                    Some(probe) => probe.passing(facts, cast, role, word),
                    None => self.passing_one_by_one(index, facts, cast, role, word, bits),
                };
            }
        }
        bits
    }

    #[inline(never)]
    fn passing_one_by_one(&self, part: usize, facts: &Facts, cast: &Cast, role: usize, word: usize, bits: u64) -> u64 {
        let passes = |&object: &usize| self.written.parts[part].holds(facts, &cast.with(role, ObjectId::new(object)));
        members(word, bits).filter(passes).fold(0, |passing, object| passing | 1 << (object % 64))
    }
}
