//! Reasoning from clues alone. Nothing here can see who did it.
//!
//! It assumes what the player is told: one suspect killed the victim, at the scene; what the detective finds is true;
//! and the innocent may lie about themselves, but never about anyone else.

use std::ops::Range;

use serde::Serialize;

use super::{Clue, Inquiry, Lead, Statement};
use crate::rules::ObjectId;

/// What a detective has learned.
#[derive(Clone, Debug)]
pub struct Notebook {
    people: usize,
    victim: usize,
    hours: usize,
    scene: ObjectId,
    /// Each with its place among the case's clues.
    entries: Vec<(usize, Clue)>,
}

/// Why a suspect cannot have done it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    /// They lack the killer's mark.
    Mark,
    /// They could not have had the weapon.
    Access,
    /// Someone or something puts them elsewhere at every hour at which it could have been done.
    Alibi,
}

/// One link in a chain of reasoning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The suspect who is cleared.
    pub who: usize,
    /// Why.
    pub ground: Ground,
    /// The case's clues that show it.
    pub clues: Vec<usize>,
}

impl Notebook {
    pub(super) fn new(people: usize, victim: usize, hours: usize, scene: ObjectId) -> Self {
        Self { people, victim, hours, scene, entries: Vec::new() }
    }

    /// The clues in the order learned, each with its place among the case's.
    pub fn entries(&self) -> &[(usize, Clue)] {
        &self.entries
    }

    /// Adds what a lead yields, of a case's clues.
    pub fn note(&mut self, lead: &Lead, clues: &[Clue]) {
        self.entries.extend(lead.clues.clone().map(|index| (index, clues[index])));
    }

    /// Whether what is known gives grounds for an inquiry.
    pub fn allows(&self, inquiry: Inquiry) -> bool {
        let is_suspect = |who: usize| who < self.people && who != self.victim;
        match inquiry {
            Inquiry::Examine {} | Inquiry::Search { .. } => true,
            Inquiry::Trace {} => self.find(|clue| clue.statement == Statement::Means).is_some(),
            Inquiry::Observe { who } | Inquiry::Account { who } => is_suspect(who),
            Inquiry::Ask { who, about } => is_suspect(who) && about < self.people && about != who,
            Inquiry::Press { who } => self.contradictions(who).next().is_some(),
            Inquiry::Verify { who } => self.has_confessed(who),
        }
    }

    /// Whether `who` has owned to an errand.
    pub fn has_confessed(&self, who: usize) -> bool {
        self.find(|clue| *clue == Clue { speaker: Some(who), statement: Statement::Errand }).is_some()
    }

    /// Each of a suspect's claims that something contradicts, with what does.
    pub fn contradictions(&self, who: usize) -> impl Iterator<Item = (usize, usize)> {
        let is_claim = move |(_, clue): &&(usize, Clue)| clue.speaker == Some(who) && clue.puts(who).is_some();
        self.entries.iter().filter(is_claim).flat_map(|(index, claim)| {
            self.entries.iter().filter(|(_, other)| claim.is_refuted_by(other)).map(|&(other, _)| (*index, other))
        })
    }

    /// The suspects who are not yet cleared.
    pub fn remaining(&self) -> impl Iterator<Item = usize> {
        (0..self.people).filter(|&who| who != self.victim && self.clearing(who).is_none())
    }

    /// The suspect who did it, if all the others are cleared.
    pub fn proved(&self) -> Option<usize> {
        let mut remaining = self.remaining();
        remaining.next().filter(|_| remaining.next().is_none())
    }

    /// Why `who` cannot have done it, if that can be shown.
    pub fn clearing(&self, who: usize) -> Option<Step> {
        let by_access = || self.find(|clue| matches!(clue.statement, Statement::Access(some) if !some.has(who)));
        let (ground, clues) = (self.by_mark(who, false).map(|clues| (Ground::Mark, clues.to_vec())))
            .or_else(|| Some((Ground::Access, vec![by_access()?])))
            .or_else(|| Some((Ground::Alibi, self.alibi(who)?)))?;
        Some(Step { who, ground, clues })
    }

    /// The trace of the killer's mark, and the clue that `who` has that mark or has not.
    pub fn by_mark(&self, who: usize, has: bool) -> Option<[usize; 2]> {
        self.entries.iter().find_map(|&(trace, clue)| {
            let Statement::Trace(mark) = clue.statement else { return None };
            Some([trace, self.find(|clue| clue.statement == Statement::Mark(who, mark, has))?])
        })
    }

    /// Suppose that `who` did it. Then all the others are innocent, and what they say of anyone else is true.
    fn alibi(&self, who: usize) -> Option<Vec<usize>> {
        let (hours, bounds) = self.hours(who);
        let is_away = |clue: &Clue, hour| clue.puts(who).is_some_and(|(at, place)| at == hour && place != self.scene);
        let vouches = hours.map(|hour| self.find(|clue| clue.speaker != Some(who) && is_away(clue, hour)));
        bounds.into_iter().flatten().map(Some).chain(vouches).collect()
    }

    /// When `who` could have done it, and the clues that set each end.
    fn hours(&self, who: usize) -> (Range<usize>, [Option<usize>; 2]) {
        let (mut hours, mut bounds) = (0..self.hours, [None; 2]);
        for (index, clue) in self.entries.iter().filter(|(_, clue)| clue.speaker != Some(who)) {
            match clue.statement {
                Statement::AliveUntil(hour) if hour > hours.start => (hours.start, bounds[0]) = (hour, Some(*index)),
                Statement::Was(hour, _, company) if company.has(self.victim) && hour >= hours.start => {
                    (hours.start, bounds[0]) = (hour + 1, Some(*index));
                }
                Statement::DeadBy(hour) if hour + 1 < hours.end => (hours.end, bounds[1]) = (hour + 1, Some(*index)),
                _ => {}
            }
        }
        (hours, bounds)
    }

    fn find(&self, is_wanted: impl Fn(&Clue) -> bool) -> Option<usize> {
        self.entries.iter().find(|(_, clue)| is_wanted(clue)).map(|&(index, _)| index)
    }
}
