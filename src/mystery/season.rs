//! The events that lead up to the murder.
//!
//! The first person whom anyone has a motive to kill becomes the centre of events, which go on until all the others
//! have one too. So the past says nothing of which of them will do it.

use hashbrown::HashMap;
use rand::RngExt;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::Group;
use super::library::{EventKind, Outcome, Prerequisite};
use super::society::{Society, below};
use crate::random::{Random, draw, pick};
use crate::rules::{Cast, Changed, Fact, ObjectId};

/// How many events may be tried, for each person, before the season is given up.
const DRAWS_EACH: usize = 400;
/// The share of tries that bring the victim together with someone who has no motive yet.
const FOCUS: f64 = 0.75;
/// The chance that an event which has happened already is tried again when it is drawn.
const REPEAT: f64 = 0.06;
/// The bystanders to expect at an open event, and at a secret one.
const BYSTANDERS: (f64, f64) = (0.9, 0.35);
const GOSSIP: f64 = 0.5;

/// Something that happened before the murder.
#[derive(Clone, Debug)]
pub struct Event {
    /// Its place among the library's events.
    pub kind: usize,
    /// Its place among that event's outcomes.
    pub outcome: Option<usize>,
    /// The person in each role.
    pub people: SmallVec<[usize; 4]>,
    /// Counted from 1.
    pub day: u32,
    /// Where.
    pub place: ObjectId,
    /// Those who saw it, and took no part.
    pub witnesses: Group,
    /// Who passed it on, and to whom.
    pub gossip: Option<(usize, usize)>,
    /// The earlier events that set a status which it needed.
    pub causes: SmallVec<[usize; 2]>,
    /// The earlier events that last moved a number which it asked about.
    pub influences: SmallVec<[usize; 2]>,
}

/// Why someone might have killed the victim.
#[derive(Clone, Debug)]
pub struct Grievance {
    pub(super) motive: usize,
    pub(super) cast: Cast,
    /// The events that gave rise to it, in order.
    pub causes: SmallVec<[usize; 2]>,
}

pub(super) struct Season<'a> {
    pub society: Society<'a>,
    pub events: Vec<Event>,
    pub victim: Option<usize>,
    /// The cast, in the order in which it was last tried for roles.
    order: Vec<ObjectId>,
    /// The latest event to change each fact.
    writers: HashMap<Fact, usize>,
    has_happened: Vec<bool>,
}

impl<'a> Season<'a> {
    /// Runs until everyone has a motive against the victim, or until its draws are spent.
    pub fn run(society: Society<'a>, random: &mut Random) -> Self {
        let (library, size) = (society.library, society.people.len());
        let order = society.people.iter().map(|person| person.character).collect();
        let (writers, has_happened) = (HashMap::with_capacity(32 * size), vec![false; library.events.len()]);
        let mut season = Self { society, events: Vec::new(), victim: None, order, writers, has_happened };
        let mut blameless = Vec::new();
        for _ in 0..DRAWS_EACH * size {
            let Some((kind, cast)) = season.try_event(&blameless, random) else { continue };
            season.happen(kind, &cast, random);
            season.victim = season.victim.or_else(|| season.first_wished_dead());
            if let Some(victim) = season.victim {
                blameless.clear();
                blameless.extend((0..size).filter(|&who| who != victim && season.motives(who).next().is_none()));
                if blameless.is_empty() {
                    break;
                }
            }
        }
        season
    }

    /// Of several motives, the one that arose last.
    pub fn grievance(&self, who: usize) -> Option<Grievance> {
        let traced = self.motives(who).map(|(motive, cast)| {
            let [causes, influences] = self.trace(&self.society.library.motives[motive].prerequisite, &cast);
            Grievance { motive, cast, causes: if causes.is_empty() { influences } else { causes } }
        });
        traced.max_by_key(|grievance| grievance.causes.last().copied())
    }

    fn motives(&self, who: usize) -> impl Iterator<Item = (usize, Cast)> {
        let Society { library, people, facts, .. } = &self.society;
        let victim = self.victim.filter(|&victim| victim != who);
        let pair = victim.map(|victim| Cast::of([who, victim].map(|who| people[who].character)));
        library.motives.iter().enumerate().filter_map(move |(index, motive)| {
            Some((index, motive.prerequisite.when.first_among(facts, &pair?, &self.order)?))
        })
    }

    fn first_wished_dead(&self) -> Option<usize> {
        let mut motives = self.society.library.motives.iter().map(|motive| &motive.prerequisite.when);
        let cast = motives.find_map(|when| when.first_among(&self.society.facts, &Cast::default(), &self.order))?;
        self.society.place_of(cast.get(1)?)
    }

    fn try_event(&mut self, blameless: &[usize], random: &mut Random) -> Option<(usize, Cast)> {
        let Society { library, people, facts, .. } = &self.society;
        let lot = random.random::<f64>() * library.weights.last()?;
        let kind = library.weights.partition_point(|&total| total < lot);
        if self.has_happened[kind] && !random.random_bool(REPEAT) {
            return None;
        }
        let when = &library.events[kind].prerequisite.when;
        self.order.shuffle(random);
        let pair = pick(blameless, random).zip(self.victim).filter(|_| random.random_bool(FOCUS));
        let Some(pair) = pair else { return Some((kind, when.first_among(facts, &Cast::default(), &self.order)?)) };
        let (one, other) = if random.random() { pair } else { (pair.1, pair.0) };
        let cast = [[one, other], [other, one]].into_iter().find_map(|pair| {
            let leading = pair.into_iter().take(when.scope().names().len()).map(|who| people[who].character);
            when.first_among(facts, &Cast::of(leading), &self.order)
        });
        Some((kind, cast?))
    }

    fn happen(&mut self, index: usize, cast: &Cast, random: &mut Random) {
        let library = self.society.library;
        let kind = &library.events[index];
        let people: SmallVec<_> = cast.members().filter_map(|(_, who)| self.society.place_of(who)).collect();
        let places = if kind.places.is_empty() { &library.places } else { &kind.places };
        let [causes, influences] = self.trace(&kind.prerequisite, cast);
        let (witnesses, gossip) = self.spread(kind, &people, random);
        let outcome = draw(&kind.odds, random);
        self.society.facts.advance(1);
        outcome.into_iter().for_each(|outcome| self.take_effect(&kind.outcomes[outcome], cast, &people));
        let day = self.events.last().map_or(1, |latest| latest.day + random.random_range(1..=3));
        let place = places[below(places.len(), random)];
        self.events.push(Event { kind: index, outcome, people, day, place, witnesses, gossip, causes, influences });
        self.has_happened[index] = true;
    }

    fn take_effect(&mut self, outcome: &Outcome, cast: &Cast, people: &[usize]) {
        let (library, event) = (self.society.library, self.events.len());
        for &(one, other, magnitude) in &outcome.shifts {
            self.society.shift(people[one], people[other], magnitude);
            for network in [library.perception, library.trust] {
                self.writers.insert(self.society.fact(network, people[one], people[other]), event);
            }
        }
        let mut changed = SmallVec::<[Changed; 4]>::new();
        self.society.facts.apply(&outcome.changes, cast, &mut |change| changed.push(change));
        for Changed { fact, .. } in changed {
            let predicate = library.vocabulary().predicate(fact.predicate);
            let mirrored = predicate.is_mutual.then_some(Fact { first: fact.second, second: fact.first, ..fact });
            for fact in [fact].into_iter().chain(mirrored) {
                let itself_and_groups = [fact.predicate].into_iter().chain(predicate.groups.iter().copied());
                self.writers.extend(itself_and_groups.map(|predicate| (Fact { predicate, ..fact }, event)));
            }
            if let Some(tie) = library.ties.iter().position(|tie| tie.status == fact.predicate)
                && let Some((one, other)) = self.society.place_of(fact.first).zip(self.society.place_of(fact.second))
            {
                self.society.bind(one, other, tie);
            }
        }
    }

    /// The events behind the statuses that hold of those it asks about, and the events behind its other facts.
    fn trace(&self, prerequisite: &Prerequisite, cast: &Cast) -> [SmallVec<[usize; 2]>; 2] {
        let (facts, mut traced) = (&self.society.facts, [SmallVec::new(), SmallVec::new()]);
        for fact in prerequisite.reads.iter().filter_map(|reference| reference.fact(cast)) {
            let Some(&event) = self.writers.get(&fact) else { continue };
            let is_status = facts.vocabulary().predicate(fact.predicate).range.is_none() && facts.value(fact) != 0.0;
            let list: &mut SmallVec<_> = &mut traced[usize::from(!is_status)];
            if let Err(place) = list.binary_search(&event) {
                list.insert(place, event);
            }
        }
        traced
    }

    /// Who sees it; and who, of those with nothing to hide, tells whomever they like best.
    fn spread(&self, kind: &EventKind, people: &[usize], random: &mut Random) -> (Group, Option<(usize, usize)>) {
        let size = self.society.people.len();
        let chance = if kind.is_secret { BYSTANDERS.1 } else { BYSTANDERS.0 } / (size - 2) as f64;
        let absent = (0..size).filter(|who| !people.contains(who));
        let witnesses: Group = absent.clone().filter(|_| random.random_bool(chance)).collect();
        let tellers: SmallVec<[usize; 8]> =
            witnesses.members().chain(people.iter().copied().filter(|_| !kind.is_secret)).collect();
        let gossip = pick(&tellers, random).filter(|_| random.random_bool(GOSSIP)).and_then(|teller| {
            let liking = |who| (who, self.society.regard(teller, who).perception);
            let hearers = absent.filter(|&who| !witnesses.has(who)).map(liking);
            Some((teller, hearers.max_by(|one, other| one.1.total_cmp(&other.1))?.0))
        });
        (witnesses, gossip)
    }
}
