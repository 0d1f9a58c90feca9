//! The best cast for a condition, or the reason that there is none.
//!
//! Roles are filled together, by branch and bound with forward checking. Both bounds come from matching, and are exact
//! unless a part joins two roles; only such a part can make the search go back far.

use super::condition::Part;
use super::matching::Matching;
use super::narrow::Set;
use super::search::members;
use super::{Cast, Condition, Facts, Kinds, MAX_ROLES, Naming, ObjectId, Vocabulary};
use crate::ids::Id;
use crate::random::mix;

/// Each search may take half of what is left of this, so that no content makes a decision hang.
const SHARED_STEPS: u64 = 8_000_000;
/// What a search may take even when the others have spent everything.
const LEAST_STEPS: u64 = 10_000;

/// Why a condition has no cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The part with this number speaks of no role, and does not hold.
    Unmet(usize),
    /// Nobody fits this role.
    Nobody(usize),
    /// Fewer objects fit this set of roles than there are roles in it.
    TooFew(u8),
    /// Each role can be filled, but not so that what joins them holds.
    Apart,
    /// The search reached its limit of work.
    GaveUp,
}

/// Casts any number of conditions against one state of the facts.
pub struct Caster<'a> {
    facts: &'a Facts,
    preferred: Set,
    /// For each depth of the search, each role's candidates.
    candidates: Vec<u64>,
    shared_steps: u64,
    steps_left: u64,
    /// With the number of preferred objects in it.
    best: Option<(u32, Cast)>,
}

impl<'a> Caster<'a> {
    /// Its casts will hold as many of `preferred` as they can.
    pub fn new(facts: &'a Facts, preferred: impl IntoIterator<Item = ObjectId>) -> Self {
        let mut set = Set::from_elem(0, facts.words);
        preferred.into_iter().for_each(|object| set[object.index() / 64] |= 1 << (object.index() % 64));
        let candidates = vec![0; (MAX_ROLES + 1) * MAX_ROLES * facts.words];
        Self { facts, preferred: set, candidates, shared_steps: SHARED_STEPS, steps_left: 0, best: None }
    }

    /// Fills every role. `lot` settles which of the equally good casts it is.
    pub fn cast(&mut self, condition: &Condition, lot: u64) -> Result<Cast, Obstacle> {
        let (facts, words, nobody) = (self.facts, self.facts.words, Cast::default());
        let fails =
            |&index: &usize| condition.parts[index].roles == 0 && !condition.written.parts[index].holds(facts, &nobody);
        if let Some(index) = (0..condition.parts.len()).find(fails) {
            return Err(Obstacle::Unmet(index));
        }
        for role in members(0, condition.roles.into()) {
            let set = &mut self.candidates[role * words..][..words];
            set.copy_from_slice(facts.vocabulary.whole_domain(condition.kinds[role]));
            condition.narrow(facts, &nobody, role, set, |roles| roles == 1 << role);
            if is_empty(set) {
                return Err(Obstacle::Nobody(role));
            }
        }
        if let Some(crowd) = self.crowd(0, condition.roles) {
            return Err(Obstacle::TooFew(crowd));
        }
        if !condition.parts.iter().all(|part| self.may_join(part)) {
            return Err(Obstacle::Apart);
        }
        let allowed = (self.shared_steps / 2).max(LEAST_STEPS);
        self.steps_left = allowed;
        self.fill(condition, nobody, 0, lot);
        self.shared_steps = self.shared_steps.saturating_sub(allowed - self.steps_left);
        let obstacle = if self.steps_left == 0 { Obstacle::GaveUp } else { Obstacle::Apart };
        self.best.take().map(|(_, cast)| cast).ok_or(obstacle)
    }

    fn at_depth(&self, depth: usize) -> &[u64] {
        &self.candidates[depth * MAX_ROLES * self.facts.words..]
    }

    /// False if the part is one test of two roles, and no two of their candidates pass. The search would find that
    /// too, several times slower.
    fn may_join(&self, part: &Part) -> bool {
        let Some(probe) = part.probe.filter(|_| part.roles.count_ones() == 2) else { return true };
        let set_of = |role: usize| &self.candidates[role * self.facts.words..][..self.facts.words];
        let (one, other) = (part.roles.trailing_zeros() as usize, part.roles.ilog2() as usize);
        let (few, many) = if count(set_of(one)) <= count(set_of(other)) { (one, other) } else { (other, one) };
        let has_partner = |object| {
            probe.passes_any(self.facts, &Cast::default().with(few, ObjectId::new(object)), many, set_of(many))
        };
        set_of(few).iter().enumerate().any(|(index, &word)| members(index, word).any(has_partner))
    }

    fn crowd(&self, depth: usize, roles: u8) -> Option<u8> {
        Matching::new(self.at_depth(depth), self.facts.vocabulary.whole_domain(Kinds::ANY)).crowd(roles)
    }

    fn fill(&mut self, condition: &Condition, cast: Cast, preferred: u32, lot: u64) {
        let (open, depth, words) =
            (condition.roles & !cast.filled, cast.filled.count_ones() as usize, self.facts.words);
        let set_of = |role: usize| &self.at_depth(depth)[role * words..][..words];
        let joins = condition.parts.iter().map(|part| part.roles & open).filter(|roles| roles.count_ones() > 1);
        // Roles that nothing joins come last, where they cannot multiply the work of a failure.
        let urgent = joins.reduce(|all, roles| all | roles).unwrap_or(open);
        let Some(role) = members(0, urgent.into()).min_by_key(|&role| count(set_of(role))) else {
            self.best = Some((preferred, cast));
            return;
        };
        let rest = open & !(1 << role);
        let groups = [(0, open), (u64::MAX, rest)].map(|(flip, may_be_preferred)| {
            let set: Set =
                set_of(role).iter().zip(&self.preferred).map(|(word, liked)| word & (liked ^ flip)).collect();
            (set, flip == 0, preferred + Matching::new(self.at_depth(depth), &self.preferred).size(may_be_preferred))
        });
        for (set, is_preferred, bound) in groups {
            let objects = || set.iter().enumerate().flat_map(|(index, &word)| members(index, word));
            let first = (lot % u64::from(count(&set).max(1))) as usize;
            for object in objects().skip(first).chain(objects().take(first)) {
                if self.steps_left == 0 || self.best.is_some_and(|(best, _)| best >= bound) {
                    break;
                }
                let cast = cast.with(role, ObjectId::new(object));
                if self.look_ahead(condition, &cast, role, object) && self.crowd(depth + 1, rest).is_none() {
                    self.fill(condition, cast, preferred + u32::from(is_preferred), mix(lot));
                }
            }
        }
    }

    /// Works out the open roles' candidates now that `object` has `filled`, and says whether each still has one.
    fn look_ahead(&mut self, condition: &Condition, cast: &Cast, filled: usize, object: usize) -> bool {
        let (open, depth, words) =
            (condition.roles & !cast.filled, cast.filled.count_ones() as usize, self.facts.words);
        let (before, now) = self.candidates[(depth - 1) * MAX_ROLES * words..].split_at_mut(MAX_ROLES * words);
        members(0, open.into()).all(|role| {
            let set = &mut now[role * words..][..words];
            set.copy_from_slice(&before[role * words..][..words]);
            let is_settled = |roles: u8| roles & open == 1 << role && roles >> filled & 1 != 0;
            self.steps_left = self.steps_left.saturating_sub(condition.narrow(self.facts, cast, role, set, is_settled));
            set[object / 64] &= !(1 << (object % 64));
            !is_empty(set)
        })
    }
}

fn count(set: &[u64]) -> u32 {
    set.iter().map(|word| word.count_ones()).sum()
}

#[inline]
fn is_empty(set: &[u64]) -> bool {
    set.iter().fold(0, |any, word| any | word) == 0
}

impl Obstacle {
    /// In plain English. `condition` is the one that had no cast.
    pub fn sentence(self, condition: &Condition, vocabulary: &Vocabulary, naming: Naming) -> String {
        let named = |roles: u8| {
            let names = condition.scope().names().enumerate().filter(|(role, _)| roles >> role & 1 != 0);
            names.map(|(_, name)| name).collect::<Vec<_>>().join(" and ")
        };
        let needs = |wanted: &dyn Fn(usize, u8) -> bool| {
            let parts = condition.written.parts.iter().zip(&condition.parts).enumerate();
            let parts = parts.filter(|(index, (_, part))| wanted(*index, part.roles));
            let kept = Condition::new(parts.map(|(_, (part, _))| part.clone()).collect(), condition.scope().clone(), 0);
            let sentence = kept.sentence(vocabulary, &Cast::default(), naming);
            if kept.is_empty() { String::new() } else { format!(" (needed: {sentence})") }
        };
        let alone = |set: u8| needs(&|_, roles| roles.count_ones() == 1 && roles & set != 0);
        match self {
            Self::Unmet(part) => format!("a condition fails{}", needs(&|index, _| index == part)),
            Self::Nobody(role) => format!("nobody can play {}{}", named(1 << role), alone(1 << role)),
            Self::TooFew(roles) => format!("too few can play {}{}", named(roles), alone(roles)),
            Self::Apart => format!("those who fit its roles do not fit each other{}", needs(&|_, roles| roles != 0)),
            Self::GaveUp => "the search for a cast reached its limit; narrow down the roles".to_owned(),
        }
    }
}
