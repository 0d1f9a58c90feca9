//! Which cell of a designer's row holds what.

use std::borrow::Cow;

const RELATION_HEADINGS: &[&str] = &["relation", "relationship", "predicate", "rel", "relationtype"];
/// These head a column of relations only beside two known headings, since they could be relations themselves.
const LOOSE_RELATION_HEADINGS: &[&str] = &["link", "edge", "type", "label", "verb"];
const START_HEADINGS: &[&str] = &["from", "start", "source", "subject", "head"];
const END_HEADINGS: &[&str] = &["to", "end", "target", "object", "tail"];
const EITHER_HEADINGS: &[&str] = &["concept", "concepta", "conceptb", "node", "other", "otherconcept"];
const WEIGHT_HEADINGS: &[&str] = &["weight", "score", "strength"];

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Columns {
    pub start: usize,
    pub relation: usize,
    pub end: usize,
    pub weight: Option<usize>,
    /// Any cell beyond these is a mistake.
    pub count: usize,
}

fn heading(cell: &str) -> String {
    cell.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "")
}

pub(super) fn is_heading(cell: &str) -> bool {
    let known = [RELATION_HEADINGS, START_HEADINGS, END_HEADINGS, EITHER_HEADINGS, WEIGHT_HEADINGS];
    known.concat().contains(&heading(cell).as_str())
}

impl Columns {
    pub const USUAL: Self = Self { start: 0, relation: 1, end: 2, weight: Some(3), count: 4 };

    /// The columns that this row names, if it is a header.
    pub fn named(cells: &[Cow<str>]) -> Option<Self> {
        let headings: Vec<String> = cells.iter().map(|cell| heading(cell)).collect();
        let find = |known: &[&str]| headings.iter().position(|heading| known.contains(&heading.as_str()));
        let mut either = (0..cells.len()).filter(|&column| EITHER_HEADINGS.contains(&headings[column].as_str()));
        let ends = find(START_HEADINGS).or_else(|| either.next()).zip(find(END_HEADINGS).or_else(|| either.next()));
        let (start, relation, end) = match (ends, find(RELATION_HEADINGS)) {
            (Some((start, end)), relation) => (start, relation.or_else(|| find(LOOSE_RELATION_HEADINGS))?, end),
            (None, Some(1)) if headings[1] == "relation" && cells.len() >= 3 => (0, 1, 2),
            (None, _) => return None,
        };
        // A header of three cells may stand over rows that add a weight.
        let weight = find(WEIGHT_HEADINGS).or((cells.len() == 3).then_some(3));
        Some(Self { start, relation, end, weight, count: cells.len().max(4) })
    }
}
