//! What a search finds.

use serde::Serialize;

use super::graph::{Graph, HalfEdge};

/// The answer to a [`Query`](super::Query).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ideas {
    /// Best first. No two have the same concepts in the same order.
    pub paths: Vec<Idea>,
    /// Whether the limit left any out.
    pub has_more: bool,
    /// Why there are none, where the query could be changed to find some.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// A path that meets no concept twice.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Idea {
    /// From end to end.
    pub concepts: Vec<String>,
    /// Between each concept and the next, the strongest edge that the query allows.
    pub links: Vec<Link>,
    /// The path's cost: **lower is better**. Each link adds 1 + 1 / weight, and each concept between the ends adds
    /// half of log2 of its number of neighbours.
    pub score: f64,
    /// Such as `underground <-AtLocation- coal -UsedFor-> burn`.
    pub text: String,
}

/// One step of a path.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Link {
    /// The relation's name.
    pub relation: String,
    /// Whether the edge points along the path.
    pub forward: bool,
    /// How far the edge is trusted.
    pub weight: f64,
    /// The other edges that the query allows for this step, strongest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub also: Vec<Link>,
}

impl Idea {
    pub(super) fn new(concepts: Vec<String>, links: Vec<Link>, score: f64) -> Self {
        let steps = links.iter().zip(&concepts[1..]).map(|(link, concept)| format!(" {link} {concept}"));
        let text = std::iter::once(concepts[0].clone()).chain(steps).collect();
        Self { concepts, links, score, text }
    }
}

impl Link {
    pub(super) fn new(graph: &Graph, half: &HalfEdge) -> Self {
        // Widening directly would turn 0.1 into 0.10000000149.
        let weight = half.weight.to_string().parse().expect("a float's text is a float");
        let relation = graph.relations[usize::from(half.relation)].name.clone();
        Self { relation, forward: half.backward == 0, weight, also: Vec::new() }
    }
}

/// An arrow, such as `-UsedFor->`.
impl std::fmt::Display for Link {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.forward { write!(out, "-{}->", self.relation) } else { write!(out, "<-{}-", self.relation) }
    }
}
