//! The part of the graph that a query may use.

use fixedbitset::FixedBitSet;

use crate::brainstorm::cost::{self, Cost};
use crate::brainstorm::graph::{Graph, HalfEdge};
use crate::brainstorm::vocabulary::Concept;
use crate::brainstorm::{Query, relations};
use crate::ids::UnknownName;

/// A concept, and the cost of getting there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Step {
    pub cost: Cost,
    pub concept: Concept,
}

#[derive(Clone)]
pub(super) struct Filter<'a> {
    pub graph: &'a Graph,
    relations: Vec<bool>,
    least_weight: f32,
    excluded: FixedBitSet,
}

impl<'a> Filter<'a> {
    pub fn new(graph: &'a Graph, query: &Query) -> Result<Self, UnknownName> {
        let mut excluded = FixedBitSet::with_capacity(graph.concept_count());
        for name in &query.exclude {
            excluded.insert(graph.find(name)? as usize);
        }
        Ok(Self {
            graph,
            relations: chosen_relations(graph, query)?,
            least_weight: query.least_weight as f32,
            excluded,
        })
    }

    /// The same concepts with any relation and weight, unless that is no change.
    pub fn with_every_edge(&self) -> Option<Self> {
        let loosened = || Self { relations: vec![true; self.relations.len()], least_weight: 0.0, ..self.clone() };
        (self.least_weight > 0.0 || self.relations.contains(&false)).then(loosened)
    }

    pub fn excluding(&self, concepts: [Concept; 2]) -> Self {
        let mut narrower = self.clone();
        narrower.excluded.extend(concepts.map(|concept| concept as usize));
        narrower
    }

    #[inline]
    pub fn excludes(&self, concept: Concept) -> bool {
        self.excluded.contains(concept as usize)
    }

    #[inline]
    pub fn allows(&self, half: &HalfEdge) -> bool {
        self.relations[usize::from(half.relation)] & (half.weight >= self.least_weight)
    }

    /// What the query would need, to allow this edge.
    pub fn objections(&self, half: &HalfEdge) -> impl Iterator<Item = String> {
        let relation = usize::from(half.relation);
        let off = (!self.relations[relation]).then(|| format!("{} turned on", self.graph.relations[relation].name));
        off.into_iter().chain((half.weight < self.least_weight).then(|| "a lower least weight".to_owned()))
    }

    /// The cost of the strongest allowed edge between the two.
    pub fn link(&self, concept: Concept, other: Concept) -> Option<Cost> {
        self.graph.between(concept, other).iter().find(|half| self.allows(half)).map(|half| cost::of_link(half.weight))
    }

    /// Each allowed neighbour, or `only` that one, with the cost of the strongest allowed edge to it.
    #[inline]
    pub fn steps(&self, concept: Concept, only: Option<Concept>) -> impl Iterator<Item = Step> {
        self.steps_where(concept, only, |_| true)
    }

    /// `is_wanted` is asked first. Where it is seldom true, that saves the mispredicted branches of the other tests.
    #[inline]
    pub fn steps_where(
        &self,
        concept: Concept,
        only: Option<Concept>,
        is_wanted: impl Fn(&HalfEdge) -> bool,
    ) -> impl Iterator<Item = Step> {
        let halves = only.map_or_else(|| self.graph.around(concept), |other| self.graph.between(concept, other));
        let mut previous = None;
        halves
            .iter()
            .filter(move |half| is_wanted(half) && self.allows(half) && !self.excludes(half.other))
            .filter(move |half| previous.replace(half.other) != Some(half.other))
            .map(|half| Step { cost: cost::of_link(half.weight), concept: half.other })
    }

    #[inline]
    pub fn toll(&self, concept: Concept) -> Cost {
        self.graph.tolls[concept as usize].into()
    }
}

fn chosen_relations(graph: &Graph, query: &Query) -> Result<Vec<bool>, UnknownName> {
    let names = || graph.relations.iter().map(|relation| relation.name.as_str());
    let places: hashbrown::HashMap<String, usize> = names().map(relations::key).zip(0..).collect();
    let find = |name: &String| {
        places.get(&relations::key(name)).copied().ok_or_else(|| UnknownName::among("relation", name, names()))
    };
    let by_default = query.relations.is_none();
    let mut chosen: Vec<bool> = graph.relations.iter().map(|relation| by_default && relation.is_default).collect();
    for name in query.relations.iter().flatten() {
        chosen[find(name)?] = true;
    }
    for name in &query.without_relations {
        chosen[find(name)?] = false;
    }
    Ok(chosen)
}
