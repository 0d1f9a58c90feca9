//! What every character wants, kept up to date by redoing only the casts that a change touches.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::Serialize;

use super::desires::Shape;
use super::{SocialError, World};
use crate::ids::Id;
use crate::rules::{Cast, Fact, Facts, Kinds, ObjectId, Reference, Rule, Sums, Tally, Vocabulary, Weight};

const MAX_BYTES: usize = 1 << 30;

/// One character's wish for one change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Volition {
    /// Who wants it.
    pub holder: ObjectId,
    /// What would change.
    pub fact: Fact,
    /// A number raised or a flag gained; otherwise lowered or lost.
    pub is_up: bool,
    /// The sum of the rules that fired.
    pub weight: Weight,
}

/// A volition by name, as in Ensemble's tables.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Row<'a> {
    /// Who wants it.
    pub who: &'a str,
    /// Whose fact it is.
    pub from: &'a str,
    /// At whom the fact is directed; if at nobody, the same as `from`.
    pub to: &'a str,
    /// The predicate's category.
    pub category: &'a str,
    /// The predicate's name.
    #[serde(rename = "type")]
    pub name: &'a str,
    /// A number raised or a flag gained; otherwise lowered or lost.
    #[serde(rename = "intentType")]
    pub is_up: bool,
    /// The sum of the rules that fired.
    pub weight: Weight,
}

impl Volition {
    /// By name.
    pub fn row<'a>(&self, vocabulary: &'a Vocabulary) -> Row<'a> {
        let (objects, predicate) = (vocabulary.objects(), vocabulary.predicate(self.fact.predicate));
        let [who, from, to] =
            [self.holder, self.fact.first, predicate.to.map_or(self.fact.first, |_| self.fact.second)]
                .map(|id| objects.name(id));
        Row {
            who,
            from,
            to,
            category: &predicate.category,
            name: &predicate.name,
            is_up: self.is_up,
            weight: self.weight,
        }
    }
}

/// Where one shape's cells are: a row for each holder, with a cell for each other object, or just one.
#[derive(Clone, Copy, Debug)]
struct Grid {
    start: usize,
    width: usize,
}

/// A shape's number and a rule's number in it.
type Place = (u32, u32);

#[derive(Debug)]
struct Layout {
    /// Wishes about two others have none, since they would take a cube.
    grids: Vec<Option<Grid>>,
    /// For each table, the rules that read it and the facts that they read.
    readers: HashMap<u32, Vec<(Place, Reference)>>,
    /// The rules that any change may touch.
    unindexed: Vec<Place>,
    rules: usize,
}

/// The table of all volitions.
#[derive(Clone, Debug)]
pub struct Volitions {
    world: Arc<World>,
    layout: Arc<Layout>,
    cells: Vec<Tally>,
    /// The facts that the cells are right for.
    seen: Facts,
    touched: Vec<(Place, Cast)>,
}

impl Volitions {
    /// Works them all out.
    pub fn new(world: Arc<World>, facts: &Facts) -> Result<Self, SocialError> {
        let vocabulary = world.vocabulary();
        let characters = vocabulary.objects_of(Kinds::CHARACTER).count();
        let (mut layout, mut cells) =
            (Layout { grids: Vec::new(), readers: HashMap::new(), unindexed: Vec::new(), rules: 0 }, 0);
        for (number, (shape, rules)) in world.desires.shapes.iter().enumerate() {
            let predicate = vocabulary.predicate(shape.predicate);
            let others =
                if shape.first == 1 { Some(predicate.of) } else { predicate.to.filter(|_| shape.parties() > 1) };
            let width = others.and_then(|kinds| vocabulary.objects_of(kinds).last()).map_or(1, |last| last.index() + 1);
            layout.grids.push((shape.parties() < 3).then_some(Grid { start: cells, width }));
            if shape.parties() == 3 {
                continue;
            }
            (cells, layout.rules) = (cells.saturating_add(characters * width), layout.rules + rules.len());
            for (place, rule) in (0..).map(|rule| (number as u32, rule)).zip(rules) {
                match rule.when.readings() {
                    Some(readings) => readings
                        .into_iter()
                        .for_each(|(table, fact)| layout.readers.entry(table).or_default().push((place, fact))),
                    None => layout.unindexed.push(place),
                }
            }
        }
        if cells > MAX_BYTES / size_of::<Tally>() {
            return Err(SocialError::TooLarge(MAX_BYTES >> 20));
        }
        let mut volitions = Self {
            world,
            layout: layout.into(),
            cells: vec![Tally::default(); cells],
            seen: facts.clone(),
            touched: Vec::new(),
        };
        volitions.recompute(facts);
        Ok(volitions)
    }

    /// Works them all out afresh.
    pub fn recompute(&mut self, facts: &Facts) {
        self.cells.fill(Tally::default());
        for ((_, rules), grid) in self.world.desires.shapes.iter().zip(&self.layout.grids) {
            if let Some(grid) = *grid {
                rules.iter().for_each(|rule| grid.add(&mut self.cells, rule, facts, &Cast::default(), &[], 1));
            }
        }
        self.seen.clone_from(facts);
    }

    /// Brings them up to date with `facts`, which may differ in any way from those seen last.
    pub fn update(&mut self, facts: &Facts) {
        let Self { world, layout, cells, seen, touched } = self;
        let (vocabulary, rule) =
            (world.vocabulary(), |(shape, rule): Place| &world.desires.shapes[shape as usize].1[rule as usize]);
        // Past this, taking firings back and adding them again costs more than starting afresh.
        let most = layout.rules * (1 + vocabulary.objects().len() / 16);
        touched.clear();
        touched.extend(layout.unindexed.iter().map(|&place| (place, Cast::default())));
        facts.each_difference(seen, |table, first, second| {
            for &(place, fact) in layout.readers.get(&table).filter(|_| touched.len() <= most).into_iter().flatten() {
                let pin = |cast, (term, object)| rule(place).when.pin(cast, term, object, vocabulary);
                touched
                    .extend(fact.terms().zip([first, second]).try_fold(Cast::default(), pin).map(|cast| (place, cast)));
            }
        });
        if touched.len() > most {
            return self.recompute(facts);
        }
        touched.sort_unstable();
        touched.dedup();
        for pins in touched.chunk_by(|one, next| one.0 == next.0) {
            let (place, whole) = (pins[0].0, [(pins[0].0, Cast::default())]);
            let pins = if pins.len() > vocabulary.objects().len() { &whole } else { pins };
            let Some(grid) = layout.grids[place.0 as usize] else { continue };
            for (index, (_, pinned)) in pins.iter().enumerate() {
                grid.add(cells, rule(place), seen, pinned, &pins[..index], -1);
                grid.add(cells, rule(place), facts, pinned, &pins[..index], 1);
            }
        }
        seen.clone_from(facts);
    }

    /// Every wish of `holder` for which some rule fired, even if the weights cancel.
    pub fn of(&self, holder: ObjectId) -> Vec<Volition> {
        let (vocabulary, mut volitions) = (self.world.vocabulary(), Vec::new());
        if vocabulary.kind_of(holder) != Kinds::CHARACTER {
            return volitions;
        }
        let mut add = |shape: &Shape, parties: [ObjectId; 3], tally: Tally| {
            let second = shape.second.map_or(ObjectId::new(0), |role| parties[role]);
            let fact = Fact { predicate: shape.predicate, first: parties[shape.first], second };
            volitions.extend((tally.firings != 0).then_some(Volition {
                holder,
                fact,
                is_up: shape.is_up,
                weight: tally.weight,
            }));
        };
        let mut sums = Sums::default();
        for ((shape, rules), grid) in self.world.desires.shapes.iter().zip(&self.layout.grids) {
            if let Some(Grid { start, width }) = *grid {
                let row = &self.cells[start + holder.index() * width..][..width];
                row.iter()
                    .enumerate()
                    .for_each(|(other, &tally)| add(shape, [holder, ObjectId::new(other), holder], tally));
                continue;
            }
            let predicate = vocabulary.predicate(shape.predicate);
            for first in vocabulary.objects_of(predicate.of).filter(|&first| first != holder) {
                sums.clear();
                sums.add(rules, &self.seen, &Cast::of([holder, first]), Some(2));
                if predicate.is_mutual {
                    sums.add(rules, &self.seen, &Cast::of([holder]).with(2, first), Some(1));
                }
                let seconds = vocabulary.objects().ids().filter(|&second| !predicate.is_mutual || second > first);
                seconds.for_each(|second| add(shape, [holder, first, second], sums.get(Some(second))));
            }
        }
        volitions
    }

    /// Those of every character.
    pub fn all(&self) -> impl Iterator<Item = Volition> {
        self.world.vocabulary().objects_of(Kinds::CHARACTER).flat_map(|holder| self.of(holder))
    }
}

impl Grid {
    /// Adds, `sign` times over, the rule's firings that agree with `pinned` and with none of those `done` already.
    #[inline(always)]
    fn add(self, cells: &mut [Tally], rule: &Rule, facts: &Facts, pinned: &Cast, done: &[(Place, Cast)], sign: i64) {
        let tally = |count: u32| Tally::of(rule.weight, sign * i64::from(count));
        rule.when.each_lot(facts, pinned, |lot| {
            let lot = done.iter().fold(lot, |lot, (_, pinned)| lot.without(pinned));
            match (lot.cast.get(0), lot.cast.get(1)) {
                _ if self.width == 1 => lot.each_in(0, |holder, count| cells[self.start + holder] += tally(count)),
                (Some(holder), _) => {
                    let row = &mut cells[self.start + holder.index() * self.width..][..self.width];
                    lot.each_in(1, |other, count| row[other] += tally(count));
                }
                (None, other) => lot.each_in(0, |holder, count| {
                    cells[self.start + holder * self.width + other.map_or(0, Id::index)] += tally(count)
                }),
            }
        });
    }
}
