//! What lies one and two steps from an end of the path.

use fixedbitset::FixedBitSet;

use super::filter::{Filter, Step};
use crate::brainstorm::cost::{Cost, LEAST_LINK};
use crate::brainstorm::vocabulary::Concept;

/// About how many edges can be read in a row in the time of one binary search.
const SEARCH_WORK: usize = 32;

/// A map from concepts that is quick to say no: its bits stay in the cache, where its values would not.
struct Table<T> {
    has: FixedBitSet,
    places: Vec<u32>,
    values: Vec<T>,
}

impl<T> Table<T> {
    fn new(concepts: usize) -> Self {
        Self { has: FixedBitSet::with_capacity(concepts), places: vec![0; concepts], values: Vec::new() }
    }

    #[inline]
    fn has(&self, concept: Concept) -> bool {
        self.has.contains(concept as usize)
    }

    #[inline]
    fn insert(&mut self, concept: Concept, value: T) {
        self.has.insert(concept as usize);
        self.places[concept as usize] = self.values.len() as u32;
        self.values.push(value);
    }

    #[inline]
    fn place(&self, concept: Concept) -> usize {
        self.places[concept as usize] as usize
    }
}

/// The concepts that may stand next to one end.
pub(super) struct Side {
    pub end: Concept,
    /// Cheapest first. A cost includes the concept's toll.
    pub steps: Vec<Step>,
    /// The same in the order of their edges in memory, which is several times quicker to read.
    in_place: Vec<Step>,
    /// The same by concept, unless they are few.
    costs: Option<Table<Cost>>,
}

impl Side {
    pub fn new(filter: &Filter, end: Concept, only: Option<Concept>) -> Self {
        let with_toll = |step: Step| Step { cost: step.cost + filter.toll(step.concept), ..step };
        let in_place: Vec<Step> = filter.steps(end, only).map(with_toll).collect();
        let costs = (in_place.len() > 4).then(|| {
            let mut costs = Table::new(filter.graph.concept_count());
            in_place.iter().for_each(|step| costs.insert(step.concept, step.cost));
            costs
        });
        let mut steps = in_place.clone();
        steps.sort_by_key(|step| step.cost);
        Self { end, steps, in_place, costs }
    }

    /// The steps that cost at most `most`.
    pub fn within(&self, most: Cost) -> impl Iterator<Item = &Step> {
        self.in_place.iter().filter(move |step| step.cost <= most)
    }

    /// How many edges touch those steps.
    pub fn work(&self, filter: &Filter, most: Cost) -> usize {
        self.within(most).map(|step| filter.graph.around(step.concept).len()).sum()
    }

    /// The concepts next to those steps.
    pub fn reach(&self, filter: &Filter, most: Cost) -> FixedBitSet {
        let mut reached = FixedBitSet::with_capacity(filter.graph.concept_count());
        for step in self.within(most) {
            let around = filter.graph.around(step.concept).iter();
            around.filter(|half| filter.allows(half)).for_each(|half| reached.insert(half.other as usize));
        }
        reached
    }

    /// Gives `found` each concept of this side that is next to `concept`, with the cost from `concept` to the end.
    pub fn join(&self, filter: &Filter, concept: Concept, mut found: impl FnMut(Step)) {
        match &self.costs {
            Some(costs) if filter.graph.around(concept).len() < SEARCH_WORK * self.steps.len() => {
                for step in filter.steps_where(concept, None, |half| costs.has(half.other)) {
                    found(Step { cost: step.cost + costs.values[costs.place(step.concept)], ..step });
                }
            }
            _ => {
                for step in &self.in_place {
                    if let Some(link) = filter.link(concept, step.concept) {
                        found(Step { cost: link + step.cost, ..*step });
                    }
                }
            }
        }
    }
}

/// For each concept two steps from an end, the two cheapest ways there. The second is for a path whose other half
/// has used the first.
pub(super) struct Middles(Table<[Step; 2]>);

const NO_WAY: Step = Step { cost: Cost::MAX, concept: Concept::MAX };

impl Middles {
    /// Leaves out the ways that cost more than `most`, with the middle's toll, and any middle that is not `among`.
    pub fn new(filter: &Filter, side: &Side, among: Option<&FixedBitSet>, most: Cost) -> Self {
        let mut table: Table<[Step; 2]> = Table::new(filter.graph.concept_count());
        for via in side.within(most.saturating_sub(LEAST_LINK)) {
            for middle in filter.steps_where(via.concept, None, |half| among.is_none_or(|set| set[half.other as usize]))
            {
                let toll = filter.toll(middle.concept);
                let way = Step { cost: via.cost + middle.cost + toll, concept: via.concept };
                // Only a concept with one neighbour has no toll, and no path goes through that.
                if toll == 0 || way.cost > most {
                    continue;
                }
                if table.has(middle.concept) {
                    let place = table.place(middle.concept);
                    let [first, second] = table.values[place];
                    table.values[place] = [first.min(way), second.min(first.max(way))];
                } else {
                    table.insert(middle.concept, [way, NO_WAY]);
                }
            }
        }
        Self(table)
    }

    /// The cheapest way from any middle to the end.
    pub fn cheapest(&self) -> Option<Cost> {
        self.0.values.iter().map(|[first, _]| first.cost).min()
    }

    #[inline]
    pub fn has(&self, middle: Concept) -> bool {
        self.0.has(middle)
    }

    /// The cheapest way on from `middle`, which must be here, that does not pass `taken`.
    #[inline]
    pub fn way(&self, middle: Concept, taken: Concept) -> Option<Step> {
        self.0.values[self.0.place(middle)].into_iter().find(|way| way.concept != taken).filter(|&way| way != NO_WAY)
    }
}
