//! Edges in any order into a [`Graph`].

use bytemuck::Zeroable;
use hashbrown::HashMap;
use petgraph::unionfind::UnionFind;

use super::cost;
use super::graph::{Graph, HalfEdge};
use super::relations::{self, RelationInfo};
use super::vocabulary::{Concept, Vocabulary};

const MOST_EDGES: usize = 50_000_000;
const MOST_RELATIONS: usize = 50_000;
const MOST_NAME_BYTES: usize = 1 << 30;
pub(super) const LONGEST_NAME: usize = 1000;

struct Edge {
    start: Concept,
    end: Concept,
    relation: u16,
    weight: f32,
}

#[derive(Default)]
pub(super) struct Builder {
    concepts: HashMap<String, Concept>,
    name_bytes: usize,
    /// Holds every spelling met and its key, so that a key is seldom worked out.
    spellings: HashMap<String, u16>,
    relations: Vec<String>,
    edges: Vec<Edge>,
}

impl Builder {
    pub fn is_empty(&self) -> bool {
        self.edges.is_empty()
    }

    /// The concepts must be plain and different. An error names the limit that was reached.
    pub fn add(&mut self, start: String, relation: &str, end: String, weight: f64) -> Result<(), String> {
        if self.edges.len() == MOST_EDGES || self.name_bytes > MOST_NAME_BYTES {
            return Err(format!("the graph is over the limit of {MOST_EDGES} edges or 1 GB of names"));
        }
        let relation = self.relation(relation)?;
        let (start, end) = (self.concept(start), self.concept(end));
        self.edges.push(Edge { start, end, relation, weight: weight as f32 });
        Ok(())
    }

    fn concept(&mut self, name: String) -> Concept {
        let (next, bytes) = (self.concepts.len() as Concept, name.len());
        *self.concepts.entry(name).or_insert_with(|| {
            self.name_bytes += bytes;
            next
        })
    }

    fn relation(&mut self, name: &str) -> Result<u16, String> {
        if let Some(&known) = self.spellings.get(name) {
            return Ok(known);
        }
        if self.relations.len() == MOST_RELATIONS {
            return Err(format!(
                "the graph is over the limit of {MOST_RELATIONS} relations; are the columns in order?"
            ));
        }
        let relation = *self.spellings.entry(relations::key(name)).or_insert_with(|| {
            self.relations.push(name.trim_start_matches("/r/").to_owned());
            self.relations.len() as u16 - 1
        });
        self.spellings.insert(name.to_owned(), relation);
        Ok(relation)
    }

    /// Numbers everything by name, so that the order of a file's rows decides nothing.
    pub fn finish(self) -> Graph {
        let (names, concept_places) = sorted(self.concepts.into_iter().collect());
        let (relations, relation_places) = sorted(self.relations.into_iter().zip(0..).collect());
        let concepts = Vocabulary::from_sorted(names.iter().map(String::as_str));
        // Freeing a million names leaves the allocator work, which should not fall on the first search.
        drop(names);
        let mut relations: Vec<_> = relations.into_iter().map(RelationInfo::new).collect();

        let mut edges = self.edges;
        for edge in &mut edges {
            (edge.start, edge.end) = (concept_places[edge.start as usize], concept_places[edge.end as usize]);
            edge.relation = relation_places[edge.relation as usize] as u16;
        }
        edges.sort_unstable_by_key(|edge| (edge.start, edge.end, edge.relation, strongest_first(edge.weight)));
        edges.dedup_by_key(|edge| (edge.start, edge.end, edge.relation));
        edges.iter().for_each(|edge| relations[edge.relation as usize].edges += 1);

        let (runs, mut halves) = into_runs(&edges, concepts.len());
        let arrange = |bounds: &[u32]| {
            let run = &mut halves[bounds[0] as usize..bounds[1] as usize];
            run.sort_unstable_by_key(|half| (half.other, strongest_first(half.weight), half.relation, half.backward));
            cost::toll(run.chunk_by(|one, next| one.other == next.other).count())
        };
        let tolls = runs.windows(2).map(arrange).collect();
        let mut islands = UnionFind::new(concepts.len());
        edges.iter().for_each(|edge| _ = islands.union(edge.start, edge.end));
        Graph { concepts, relations, runs, halves, tolls, islands: islands.into_labeling() }
    }
}

/// Positive floats are in the order of their bits.
fn strongest_first(weight: f32) -> u32 {
    !weight.to_bits()
}

/// The names in order, and the new place of each old number.
fn sorted(mut numbered: Vec<(String, u32)>) -> (Vec<String>, Vec<u32>) {
    numbered.sort_unstable();
    let mut places = vec![0; numbered.len()];
    numbered.iter().zip(0..).for_each(|((_, old), new)| places[*old as usize] = new);
    (numbered.into_iter().map(|(name, _)| name).collect(), places)
}

/// A counting sort of both halves of every edge, by the concept that they are seen from.
fn into_runs(edges: &[Edge], concepts: usize) -> (Vec<u32>, Vec<HalfEdge>) {
    let mut runs = vec![0; concepts + 1];
    edges.iter().flat_map(|edge| [edge.start, edge.end]).for_each(|concept| runs[concept as usize + 1] += 1);
    (0..concepts).for_each(|concept| runs[concept + 1] += runs[concept]);
    let (mut next, mut halves) = (runs.clone(), vec![HalfEdge::zeroed(); 2 * edges.len()]);
    for &Edge { start, end, relation, weight } in edges {
        for (here, other, backward) in [(start, end, 0), (end, start, 1)] {
            halves[next[here as usize] as usize] = HalfEdge { other, weight, relation, backward };
            next[here as usize] += 1;
        }
    }
    (runs, halves)
}
