//! The graph in memory: for each concept, one sorted run of the edges that touch it.

use std::cmp::Reverse;

use bytemuck::{Pod, Zeroable};

use super::relations::RelationInfo;
use super::vocabulary::{Concept, Vocabulary, plain};
use crate::ids::UnknownName;

/// An edge as seen from one of its ends. Every edge is held twice.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct HalfEdge {
    pub other: Concept,
    pub weight: f32,
    pub relation: u16,
    /// 1 if the edge starts at `other`, and 0 if it ends there.
    pub backward: u16,
}

/// Concepts, joined by weighted and named edges. It never changes, so threads can share it.
pub struct Graph {
    pub(super) concepts: Vocabulary,
    /// In order of name.
    pub(super) relations: Vec<RelationInfo>,
    /// Where each concept's run starts in `halves`, and where the last ends.
    pub(super) runs: Vec<u32>,
    /// Within a run, by the other end and then strongest first.
    pub(super) halves: Vec<HalfEdge>,
    pub(super) tolls: Vec<u16>,
    /// The same number for concepts that any chain of edges joins.
    pub(super) islands: Vec<u32>,
}

impl Graph {
    /// How many concepts there are.
    pub fn concept_count(&self) -> usize {
        self.concepts.len()
    }

    /// How many edges there are. One that the file repeats counts once.
    pub fn edge_count(&self) -> usize {
        self.halves.len() / 2
    }

    /// Every relation, in order of name.
    pub fn relations(&self) -> Vec<RelationInfo> {
        self.relations.clone()
    }

    /// The concepts that begin with `prefix`: an exact match first, and then those with the most edges.
    pub fn complete(&self, prefix: &str, limit: usize) -> Vec<&str> {
        let mut beginning = plain(prefix);
        if !beginning.is_empty() && prefix.ends_with([' ', '_']) {
            beginning.push(' ');
        }
        let exact = self.concepts.get(&beginning);
        let rank = |concept| (Some(concept) != exact, Reverse(self.around(concept).len()), concept);
        let mut ranked: Vec<_> = self.concepts.beginning_with(&beginning).map(rank).collect();
        if limit < ranked.len() {
            ranked.select_nth_unstable(limit);
            ranked.truncate(limit);
        }
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., concept)| self.concepts.name(concept)).collect()
    }

    pub(super) fn find(&self, typed: &str) -> Result<Concept, UnknownName> {
        let name = plain(typed);
        self.concepts.get(&name).ok_or_else(|| {
            // Edit distances to a million names would take a second, and a slip seldom spoils both ends of a word.
            let is_alike = |known: &str| {
                known.len().abs_diff(name.len()) <= 3
                    && (known.bytes().next() == name.bytes().next() || known.bytes().last() == name.bytes().last())
            };
            let mut alike: Vec<_> = self.concepts.all().filter(|&known| is_alike(self.concepts.name(known))).collect();
            // Of two that are as near, the better known is the likelier.
            alike.sort_by_cached_key(|&known| Reverse(self.around(known).len()));
            UnknownName::among("concept", &name, alike.into_iter().map(|known| self.concepts.name(known)))
        })
    }

    #[inline]
    pub(super) fn around(&self, concept: Concept) -> &[HalfEdge] {
        &self.halves[self.runs[concept as usize] as usize..self.runs[concept as usize + 1] as usize]
    }

    /// Every edge between the two, strongest first.
    pub(super) fn between(&self, concept: Concept, other: Concept) -> &[HalfEdge] {
        let around = self.around(concept);
        let rest = &around[around.partition_point(|half| half.other < other)..];
        &rest[..rest.iter().take_while(|half| half.other == other).count()]
    }
}

impl std::fmt::Debug for Graph {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Graph of {} concepts and {} edges", self.concept_count(), self.edge_count())
    }
}
