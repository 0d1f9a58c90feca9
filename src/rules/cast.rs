//! Roles, and the objects that fill them.

use super::ObjectId;
use super::search::members;
use crate::ids::Id;

/// The most roles in one rule.
pub const MAX_ROLES: usize = 8;

/// A role, a named object, or anyone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term(u16);

impl Term {
    /// Any object at all.
    pub const ANYONE: Self = Self(u16::MAX);

    /// Whoever fills the role with this number.
    pub const fn of_role(role: usize) -> Self {
        Self(role as u16)
    }

    /// One particular object.
    pub fn of_object(object: ObjectId) -> Self {
        Self((object.index() + MAX_ROLES) as u16)
    }

    /// The role's number, if this is one.
    #[inline]
    pub fn role(self) -> Option<usize> {
        Some(usize::from(self.0)).filter(|&role| role < MAX_ROLES)
    }

    /// The role as a set.
    pub(super) fn roles(self) -> u8 {
        self.role().map_or(0, |role| 1 << role)
    }
}

/// The objects in some of a rule's roles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cast {
    pub(super) filled: u8,
    /// 0 where the role is open.
    objects: [u16; MAX_ROLES],
}

impl Cast {
    /// Fills the first roles, in order.
    pub fn of(objects: impl IntoIterator<Item = ObjectId>) -> Self {
        objects.into_iter().enumerate().fold(Self::default(), |cast, (role, object)| cast.with(role, object))
    }

    /// This cast with one role filled.
    #[inline]
    pub fn with(mut self, role: usize, object: ObjectId) -> Self {
        self.fill(role, object.index());
        self
    }

    /// The object in a role, if it is filled.
    #[inline]
    pub fn get(&self, role: usize) -> Option<ObjectId> {
        (role < MAX_ROLES && self.filled >> role & 1 != 0).then(|| ObjectId::new(self.objects[role].into()))
    }

    /// The object that `term` stands for. An open role and anyone have none.
    #[inline]
    pub fn resolve(&self, term: Term) -> Option<ObjectId> {
        match term.role() {
            Some(role) => self.get(role),
            None => (term != Term::ANYONE).then(|| ObjectId::new(self.index_of(term))),
        }
    }

    /// The filled roles with their objects.
    pub fn members(&self) -> impl Iterator<Item = (usize, ObjectId)> {
        members(0, self.filled.into()).map(|role| (role, ObjectId::new(self.objects[role].into())))
    }

    #[inline]
    pub(super) fn fill(&mut self, role: usize, object: usize) {
        self.filled |= 1 << role;
        self.objects[role] = object as u16;
    }

    #[inline]
    pub(super) fn vacate(&mut self, role: usize) {
        self.filled &= !(1 << role);
        self.objects[role] = 0;
    }

    /// For a filled role or a named object.
    #[inline]
    pub(super) fn index_of(&self, term: Term) -> usize {
        let (in_role, named) = (self.objects[usize::from(term.0) % MAX_ROLES], term.0.wrapping_sub(MAX_ROLES as u16));
        usize::from(std::hint::select_unpredictable(term.role().is_some(), in_role, named))
    }

    /// One word of the set of objects that are in `roles`.
    #[inline]
    pub(super) fn taken(&self, roles: u8, word: usize) -> u64 {
        let bit = |object: u16| u64::from(usize::from(object >> 6) == word) << (object & 63);
        members(0, (roles & self.filled).into()).fold(0, |bits, role| bits | bit(self.objects[role & 7]))
    }
}
