//! One murder: its people, its past, its clues and their proof.

use std::cmp::Ordering;
use std::sync::Arc;

use super::evening::Evening;
use super::season::Season;
use super::society::{Society, below};
use super::{Clue, Event, Grievance, Inquiry, Lead, Library, NamedInquiry, Notebook, Person, Regard, Step, testimony};
use crate::ids::UnknownName;
use crate::random::{Random, pick, stream};
use crate::rules::{ObjectId, PredicateId};

/// The smallest cast, the victim included.
pub const MIN_PEOPLE: usize = 4;
/// The largest cast.
pub const MAX_PEOPLE: usize = 64;
const SEASONS: u64 = 60;
/// Only after this many seasons is one accepted in which some suspect has no motive, or the clues have a tell.
const STRICT_SEASONS: u64 = 6;
const EVENINGS: usize = 50;
const LEAST_CLUES: usize = 3;

/// Why there is no case.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CaseError {
    /// The cast that was asked for, and the largest that the library allows.
    #[error("a cast of {0} cannot be made: this library allows from {MIN_PEOPLE} to {1} people")]
    People(usize, usize),
    /// The events that never happened.
    #[error("this library leads to no murder: in {SEASONS} simulated seasons nobody had a motive{}", never(.0))]
    NoMurder(Vec<String>),
    /// No evening could be proved.
    #[error("no evening was found whose clues prove who did it")]
    Unfair,
}

fn never(events: &[String]) -> String {
    const SHOWN: usize = 12;
    let more = if events.len() > SHOWN { format!(" and {} more", events.len() - SHOWN) } else { String::new() };
    let shown = events[..events.len().min(SHOWN)].join(", ");
    if events.is_empty() { shown } else { format!("; these events never happened: {shown}{more}") }
}

/// A murder whose clues prove who did it. People are named by their places in [`Self::people`].
#[derive(Clone, Debug)]
pub struct Case {
    pub(super) library: Arc<Library>,
    /// With the library and the size of the cast, it settles everything.
    pub seed: u64,
    /// The cast.
    pub people: Vec<Person>,
    /// Who was killed.
    pub victim: usize,
    /// Who did it.
    pub culprit: usize,
    /// What led up to it.
    pub events: Vec<Event>,
    /// Each person's reason to kill, if any.
    pub grievances: Vec<Option<Grievance>>,
    /// All that can be learned.
    pub clues: Vec<Clue>,
    /// How to learn it.
    pub leads: Vec<Lead>,
    /// Why each of the other suspects is innocent.
    pub proof: Vec<Step>,
    pub(super) evening: Evening,
    pub(super) regards: Vec<Regard>,
    pub(super) ties: Vec<usize>,
    pub(super) scene: usize,
    pub(super) secret: usize,
}

impl Case {
    /// Simulates a cast of this size until the murder, and proves the case.
    pub fn generate(library: &Arc<Library>, seed: u64, people: usize) -> Result<Self, CaseError> {
        let most = library.characters.len().min(MAX_PEOPLE);
        if !(MIN_PEOPLE..=most).contains(&people) {
            return Err(CaseError::People(people, most));
        }
        let (mut has_happened, mut prominence) = (vec![false; library.events.len()], None);
        for attempt in 0..SEASONS {
            let random = &mut stream(seed, attempt);
            let season = Season::run(Society::gather(library, people, random), random);
            let grievances: Vec<_> = (0..people).map(|who| season.grievance(who)).collect();
            let aggrieved: Vec<_> = (0..people).filter(|&who| grievances[who].is_some()).collect();
            if let Some(parties) = season.victim.zip(pick(&aggrieved, random))
                && (aggrieved.len() == people - 1 || attempt >= STRICT_SEASONS)
            {
                let case = Self::after(library, seed, season, grievances, parties, random);
                // What clears the innocent also names them, so a lot settles whether the clues name the culprit most.
                let lot = || if below(people - 1, random) == 0 { Ordering::Greater } else { Ordering::Less };
                let wanted = Some(*prominence.get_or_insert_with(lot)).filter(|_| attempt < STRICT_SEASONS);
                match (case.proved(wanted, random), wanted) {
                    (None, Some(_)) => continue,
                    (case, _) => return case.ok_or(CaseError::Unfair),
                }
            }
            season.events.iter().for_each(|event| has_happened[event.kind] = true);
        }
        let unused = library.events().zip(has_happened).filter(|(_, has_happened)| !has_happened);
        Err(CaseError::NoMurder(unused.map(|(id, _)| id.to_owned()).collect()))
    }

    fn after(
        library: &Arc<Library>,
        seed: u64,
        Season { society, events, .. }: Season,
        grievances: Vec<Option<Grievance>>,
        (victim, culprit): (usize, usize),
        random: &mut Random,
    ) -> Self {
        let size = society.people.len();
        Self {
            library: library.clone(),
            regards: (0..size * size).map(|pair| society.regard(pair / size, pair % size)).collect(),
            evening: Evening::draw(library, size, victim, culprit, random),
            scene: below(library.scenes.len(), random),
            secret: below(library.secrets.len(), random),
            people: society.people,
            ties: society.ties,
            clues: Vec::new(),
            leads: Vec::new(),
            proof: Vec::new(),
            seed,
            victim,
            culprit,
            events,
            grievances,
        }
    }

    /// Draws evenings until one is proved, and gives the culprit the `prominence` that is wanted.
    fn proved(mut self, prominence: Option<Ordering>, random: &mut Random) -> Option<Self> {
        for _ in 0..EVENINGS {
            (self.clues, self.leads) = testimony::gather(&self, random);
            if prominence.is_none_or(|wanted| self.prominence() == wanted) {
                let notebook = self.exhausted();
                self.proof = self.suspects().filter_map(|who| notebook.clearing(who)).collect();
                if notebook.proved() == Some(self.culprit) && self.cited().len() >= LEAST_CLUES {
                    return Some(self);
                }
            }
            self.evening = Evening::draw(&self.library, self.people.len(), self.victim, self.culprit, random);
        }
        None
    }

    /// How often the clues name the culprit, beside the innocent whom they name most.
    fn prominence(&self) -> Ordering {
        let mut mentions = [0u32; MAX_PEOPLE];
        self.clues.iter().flat_map(|clue| clue.subjects().members()).for_each(|who| mentions[who] += 1);
        let innocents = self.suspects().filter(|&who| who != self.culprit);
        Some(mentions[self.culprit]).cmp(&innocents.map(|who| mentions[who]).max())
    }

    /// What a detective knows on arrival.
    pub fn blank_notebook(&self) -> Notebook {
        Notebook::new(self.people.len(), self.victim, self.library.hours.len(), self.evening.scene)
    }

    /// What a detective knows who has made each inquiry for which there were grounds by then.
    pub fn exhausted(&self) -> Notebook {
        let mut notebook = self.blank_notebook();
        for lead in &self.leads {
            if notebook.allows(lead.inquiry) {
                notebook.note(lead, &self.clues);
            }
        }
        notebook
    }

    /// The clues that the proof rests on.
    pub fn cited(&self) -> Vec<usize> {
        let mut cited: Vec<_> = self.proof.iter().flat_map(|step| step.clues.iter().copied()).collect();
        cited.sort_unstable();
        cited.dedup();
        cited
    }

    /// What it was made from.
    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// Where the body lies.
    pub fn scene(&self) -> ObjectId {
        self.evening.scene
    }

    /// Everyone but the victim.
    pub fn suspects(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let victim = self.victim;
        (0..self.people.len()).filter(move |&who| who != victim)
    }

    /// What one made of the other on the day of the murder.
    pub fn regard(&self, one: usize, other: usize) -> Regard {
        self.regards[one * self.people.len() + other]
    }

    /// The status that ties two people.
    pub fn tie(&self, one: usize, other: usize) -> PredicateId {
        self.library.ties[self.ties[one * self.people.len() + other]].status
    }

    /// Whether a clue is one of the lies.
    pub fn is_lie(&self, clue: &Clue) -> bool {
        let claim = clue.speaker.and_then(|who| Some((who, clue.puts(who)?)));
        claim.is_some_and(|(who, (hour, place))| self.evening.places[hour][who] != place)
    }

    /// A person's id.
    pub fn id_of(&self, who: usize) -> &str {
        self.library.id_of(self.people[who].character)
    }

    /// The person with this id.
    pub fn find(&self, id: &str) -> Result<usize, UnknownName> {
        let ids = || (0..self.people.len()).map(|who| self.id_of(who));
        ids().position(|known| known == id).ok_or_else(|| UnknownName::among("person", id, ids()))
    }

    /// An inquiry by ids.
    pub fn named(&self, inquiry: Inquiry) -> NamedInquiry {
        let owned = |id: &str| Ok::<_, std::convert::Infallible>(id.to_owned());
        let Ok(named) = inquiry.translate(|&who| owned(self.id_of(who)), |&place| owned(self.library.id_of(place)));
        named
    }

    /// The reverse of [`Self::named`].
    pub fn resolve(&self, inquiry: &NamedInquiry) -> Result<Inquiry, UnknownName> {
        let places = || self.library.places.iter().map(|&place| (place, self.library.id_of(place)));
        let place = |id: &String| {
            let found = places().find(|(_, known)| known == id).map(|(place, _)| place);
            found.ok_or_else(|| UnknownName::among("place", id, places().map(|(_, known)| known)))
        };
        inquiry.translate(|id| self.find(id), place)
    }

    /// The place of the lead that an inquiry follows, if it yields anything.
    pub fn lead_for(&self, inquiry: Inquiry) -> Option<usize> {
        self.leads.binary_search_by_key(&inquiry, |lead| lead.inquiry).ok()
    }

    pub(super) fn lead_to(&self, clue: usize) -> usize {
        self.leads.partition_point(|lead| lead.clues.end <= clue)
    }
}
