//! A case in play. The manager may change the order in which things are learned, but never what is true.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::phrases::Phrase;
use super::{Case, CaseError, Inquiry, Notebook, Passage};
use crate::content::Diagnostics;
use crate::drama::strategies::{PrepareError, StrategyKind};
use crate::drama::{Effect, Manager, ManagerError, PointId};
use crate::rules::ObjectId;
use crate::{Budget, Id};

/// How the drama manager is to run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Direction {
    /// The default looks one turn ahead, since each case is a new story and nothing can be prepared for it.
    pub strategy: StrategyKind,
    /// What each decision may spend, if not the strategy's usual.
    pub budget: Option<Budget>,
}

/// Why something was refused. Nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// Someone has been accused.
    #[error("the case is closed")]
    Closed,
    /// What is lacking.
    #[error("{0}")]
    NoGrounds(&'static str),
    /// The number that was given.
    #[error("the notebook has no clue {0}")]
    NoSuchClue(usize),
    /// There is no such case.
    #[error(transparent)]
    Case(#[from] CaseError),
    /// The case could not be made into a story.
    #[error(transparent)]
    Story(#[from] Diagnostics),
    /// The strategy does not suit that story.
    #[error(transparent)]
    Strategy(#[from] PrepareError),
    /// The strategy was made for another story.
    #[error(transparent)]
    Manager(#[from] ManagerError),
    /// The save is at fault.
    #[error(transparent)]
    Load(#[from] crate::saves::LoadError),
}

/// One thing for the game to show. [`Investigation::tell`] puts it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening {
    /// A clue, by its number in the notebook, from 1.
    Clue(usize),
    /// One person speaks their mind about another.
    Opinion(usize, usize),
    /// A suspect holds to their account.
    Insists(usize),
    /// This place has nothing to show.
    Nothing(ObjectId),
    /// The two clues can both be true.
    NoConflict,
    /// The manager suggests an inquiry.
    Hint(Inquiry),
    /// The manager sends a suspect in, whose clues follow.
    Comes(usize),
    /// The manager has delayed this inquiry. It succeeds when it is tried again.
    PutOff(Inquiry),
    /// An inquiry that was put off is no longer delayed.
    Free(Inquiry),
}

/// One playthrough of a case.
#[derive(Clone)]
pub struct Investigation {
    pub(super) case: Arc<Case>,
    pub(super) direction: Direction,
    pub(super) manager: Manager,
    pub(super) notebook: Notebook,
    /// In the order made.
    pub(super) made: Vec<Inquiry>,
    pub(super) put_off: BTreeSet<Inquiry>,
    pub(super) accused: Option<usize>,
}

impl Investigation {
    /// The detective arrives.
    pub fn new(case: impl Into<Arc<Case>>, direction: Direction) -> Result<Self, PlayError> {
        let case: Arc<Case> = case.into();
        let story = Arc::new(case.story()?);
        let (notebook, made, put_off) = (case.blank_notebook(), Vec::new(), BTreeSet::new());
        let manager = manager(story, direction, case.seed)?;
        Ok(Self { case, direction, manager, notebook, made, put_off, accused: None })
    }

    /// The same case from the start, under another direction.
    pub fn afresh(&self, direction: Direction) -> Result<Self, PlayError> {
        let (case, manager) = (self.case.clone(), manager(self.manager.story().clone(), direction, self.case.seed)?);
        let (notebook, made, put_off) = (case.blank_notebook(), Vec::new(), BTreeSet::new());
        Ok(Self { case, direction, manager, notebook, made, put_off, accused: None })
    }

    /// Another case from the same library, under the same direction.
    pub fn another(&self, seed: u64, people: usize) -> Result<Self, PlayError> {
        Self::new(Case::generate(&self.case.library, seed, people)?, self.direction)
    }

    /// The case, solution and all.
    pub fn case(&self) -> &Arc<Case> {
        &self.case
    }

    /// What has been learned.
    pub fn notebook(&self) -> &Notebook {
        &self.notebook
    }

    /// The inquiries so far, in order.
    pub fn made(&self) -> &[Inquiry] {
        &self.made
    }

    /// The drama manager, for its score and its reasons.
    pub fn manager(&mut self) -> &mut Manager {
        &mut self.manager
    }

    /// Whom the detective has accused, which closes the case.
    pub fn accused(&self) -> Option<usize> {
        self.accused
    }

    /// The notebook's number for one of the case's clues, if it is there.
    pub fn number_of(&self, clue: usize) -> Option<usize> {
        self.notebook.entries().iter().position(|&(index, _)| index == clue).map(|place| place + 1)
    }

    /// Every inquiry that has grounds and has not been made, whether or not it would yield anything.
    pub fn options(&self) -> Vec<Inquiry> {
        let (case, made) = (&self.case, BTreeSet::from_iter(&self.made));
        let of_suspect = |who| {
            let own =
                [Inquiry::Observe { who }, Inquiry::Account { who }, Inquiry::Press { who }, Inquiry::Verify { who }];
            own.into_iter().chain((0..case.people.len()).map(move |about| Inquiry::Ask { who, about }))
        };
        let searches = case.library.places.iter().map(|&place| Inquiry::Search { place });
        let all = [Inquiry::Examine {}, Inquiry::Trace {}].into_iter().chain(searches);
        let is_open = |inquiry: &Inquiry| !made.contains(inquiry) && self.notebook.allows(*inquiry);
        all.chain(case.suspects().flat_map(of_suspect)).filter(|_| self.accused.is_none()).filter(is_open).collect()
    }

    /// Makes an inquiry. One that was made before gets the same answer again.
    pub fn inquire(&mut self, inquiry: Inquiry) -> Result<Vec<Happening>, PlayError> {
        self.check_open()?;
        if !self.notebook.allows(inquiry) {
            return Err(PlayError::NoGrounds(match inquiry {
                Inquiry::Trace {} => "the weapon is not known yet; examine the body first",
                Inquiry::Press { .. } => "nothing in the notebook contradicts that person's account",
                Inquiry::Verify { .. } => "that person has confessed to nothing",
                _ => "only a suspect can be questioned, and only about someone else",
            }));
        }
        let point = self.case.lead_for(inquiry).map(PointId::new);
        if point.is_some_and(|point| self.manager.progress().is_denied(point)) && self.put_off.insert(inquiry) {
            return Ok(vec![Happening::PutOff(inquiry)]);
        }
        let mut happenings = Vec::new();
        self.answer(inquiry, &mut happenings);
        Ok(happenings)
    }

    /// Sets two clues against each other, by their numbers. Each speaker who is contradicted has to answer.
    pub fn confront(&mut self, one: usize, other: usize) -> Result<Vec<Happening>, PlayError> {
        self.check_open()?;
        let entries = self.notebook.entries();
        let clue = |number: usize| entries.get(number.wrapping_sub(1)).ok_or(PlayError::NoSuchClue(number));
        let (one, other) = (clue(one)?.1, clue(other)?.1);
        let refuted = [(one, other), (other, one)].into_iter().filter(|(claim, other)| claim.is_refuted_by(other));
        let mut happenings = Vec::new();
        for who in refuted.filter_map(|(claim, _)| claim.speaker) {
            self.answer(Inquiry::Press { who }, &mut happenings);
        }
        Ok(if happenings.is_empty() { vec![Happening::NoConflict] } else { happenings })
    }

    /// Closes the case, and says whether the accusation was right.
    pub fn accuse(&mut self, who: usize) -> Result<bool, PlayError> {
        self.check_open()?;
        if self.case.suspects().all(|suspect| suspect != who) {
            return Err(PlayError::NoGrounds("only a suspect can be accused"));
        }
        self.accused = Some(who);
        self.manager.report(PointId::new(self.case.leads.len()));
        Ok(who == self.case.culprit)
    }

    /// How the accusation was received, if there has been one.
    pub fn verdict(&self) -> Option<Passage> {
        let phrase = match self.accused? {
            who if who != self.case.culprit => Phrase::Wrong,
            _ if self.notebook.proved().is_some() => Phrase::Proved,
            _ => Phrase::Guessed,
        };
        Some(self.case.phrase(phrase, None, &[self.case.character(self.accused?)]))
    }

    /// A happening in the library's words.
    pub fn tell(&self, happening: Happening) -> Passage {
        let case = &self.case;
        let about = |phrase, speaker, who| case.phrase(phrase, speaker, &[case.character(who)]);
        let before = |phrase, inquiry| [case.phrase(phrase, None, &[]), case.label(inquiry)].into_iter().collect();
        match happening {
            Happening::Clue(number) => {
                let known = self.notebook.entries().get(..number).and_then(<[_]>::split_last);
                let tell = |((_, clue), earlier): (&(_, _), &[(_, _)])| {
                    case.tell_clue_after(clue, earlier.iter().map(|(_, clue)| clue))
                };
                known.map(tell).unwrap_or_default()
            }
            Happening::Opinion(who, of) => case.tell_opinion(who, of),
            Happening::Insists(who) => about(Phrase::Insists, Some(who), who),
            Happening::Nothing(place) => case.phrase(Phrase::Nothing, None, &[place]),
            Happening::NoConflict => case.phrase(Phrase::NoConflict, None, &[]),
            Happening::Hint(inquiry) => before(Phrase::Hint, inquiry),
            Happening::Free(inquiry) => before(Phrase::Free, inquiry),
            Happening::Comes(who) => about(Phrase::Comes, None, who),
            Happening::PutOff(inquiry) => match inquiry.suspect() {
                Some(&who) => about(Phrase::PutOff, None, who),
                None => case.phrase(Phrase::Delayed, None, &[]),
            },
        }
    }

    fn check_open(&self) -> Result<(), PlayError> {
        self.accused.map_or(Ok(()), |_| Err(PlayError::Closed))
    }

    /// Notes an inquiry as made, with its clues. Gives its lead if that is new.
    pub(super) fn learn(&mut self, inquiry: Inquiry) -> Option<usize> {
        (!self.made.contains(&inquiry)).then(|| self.made.push(inquiry))?;
        let lead = self.case.lead_for(inquiry)?;
        self.notebook.note(&self.case.leads[lead], &self.case.clues);
        Some(lead)
    }

    fn answer(&mut self, inquiry: Inquiry, happenings: &mut Vec<Happening>) {
        let new = self.learn(inquiry);
        let clues = self.case.lead_for(inquiry).map(|lead| self.case.leads[lead].clues.clone());
        match (inquiry, &clues) {
            (Inquiry::Ask { who, about }, _) => happenings.push(Happening::Opinion(who, about)),
            (Inquiry::Press { who }, None) => happenings.push(Happening::Insists(who)),
            (Inquiry::Search { place }, None) => happenings.push(Happening::Nothing(place)),
            _ => {}
        }
        happenings.extend(clues.into_iter().flatten().filter_map(|clue| self.number_of(clue)).map(Happening::Clue));
        if let Some(lead) = new {
            self.manager.report(PointId::new(lead));
            self.direct(happenings);
        }
    }

    fn direct(&mut self, happenings: &mut Vec<Happening>) {
        let Some(action) = self.manager.decide() else { return };
        let effect = self.manager.story().action(action).effects[0];
        let inquiry = self.case.leads[effect.point().index()].inquiry;
        match effect {
            Effect::Hint(..) => happenings.push(Happening::Hint(inquiry)),
            Effect::Deny(_) => {}
            Effect::Reenable(_) => {
                happenings.extend(self.put_off.contains(&inquiry).then_some(Happening::Free(inquiry)))
            }
            Effect::Cause(_) => {
                happenings.extend(inquiry.suspect().map(|&who| Happening::Comes(who)));
                self.answer(inquiry, happenings);
            }
        }
    }
}

fn manager(story: Arc<crate::Story>, direction: Direction, seed: u64) -> Result<Manager, PlayError> {
    let kind =
        if direction.strategy == StrategyKind::Default { StrategyKind::Expectimax(1) } else { direction.strategy };
    let player = story.player().model(&story);
    let strategy = kind.prepare(&story, &*player)?;
    let mut manager = Manager::with(story, player, strategy)?;
    direction.budget.into_iter().for_each(|budget| manager.set_budget(budget));
    manager.restart(seed);
    Ok(manager)
}
