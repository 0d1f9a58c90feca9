//! The kinds of edge, and which are too vague to use unasked.

use serde::{Deserialize, Serialize};

/// These tie words rather than things, or do not say how two things are tied.
const VAGUE: [&str; 9] = [
    "RelatedTo",
    "ConceptuallyRelatedTo",
    "HasContext",
    "Synonym",
    "SimilarTo",
    "FormOf",
    "DerivedFrom",
    "EtymologicallyRelatedTo",
    "EtymologicallyDerivedFrom",
];

/// One of a graph's relations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RelationInfo {
    /// As the file first spells it.
    pub name: String,
    /// How many edges have it.
    pub edges: usize,
    /// Whether a query that names no relations uses it.
    pub is_default: bool,
}

impl RelationInfo {
    pub(super) fn new(name: String) -> Self {
        let key = key(&name);
        let is_vague = key.starts_with("dbpedia/") || VAGUE.iter().any(|vague| vague.eq_ignore_ascii_case(&key));
        Self { name, edges: 0, is_default: !is_vague }
    }
}

/// What `AtLocation`, `at location` and `/r/AtLocation` have in common.
pub(super) fn key(name: &str) -> String {
    super::vocabulary::plain(name).trim_start_matches("/r/").replace([' ', '-'], "")
}
