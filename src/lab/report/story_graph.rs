//! The story as a graph: a lane for each thought, and each plot point below those that should come before it.
//!
//! Lanes tell an author more than fewer crossings would, and this layout takes one pass and is the same every time.

use std::collections::BTreeMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use serde::Serialize;

use crate::drama::{PointId, Story};
use crate::ids::Id;

/// Past either of these, a drawing could not be read.
const MAX_POINTS: usize = 1000;
const MAX_LINKS: usize = 5000;
/// Where there are fewer lanes than this, each gets several columns.
const COLUMNS_WANTED: usize = 5;
const BOX: (usize, usize) = (172, 30);
const CELL: (usize, usize) = (208, 52);
const HEADING: usize = 40;

/// For the `story_graph` macro.
#[derive(Serialize)]
pub(crate) struct StoryGraph<'a> {
    size: (usize, usize),
    box_size: (usize, usize),
    lanes: Vec<Lane<'a>>,
    /// The corner of each plot point's box, in file order.
    corners: Vec<(usize, usize)>,
    links: Vec<Link>,
}

#[derive(Serialize)]
struct Lane<'a> {
    name: Option<&'a str>,
    x: usize,
    width: usize,
}

#[derive(Serialize)]
struct Link {
    kind: LinkKind,
    path: String,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum LinkKind {
    Wish,
    Need,
    RulesOut,
}

/// By the earlier point and the later.
type Links = BTreeMap<(usize, usize), LinkKind>;

impl<'a> StoryGraph<'a> {
    /// `None` if the story is too large to draw.
    pub fn of(story: &'a Story) -> Option<Self> {
        let links = (story.points().len() <= MAX_POINTS).then(|| links(story)).filter(|all| all.len() <= MAX_LINKS)?;
        let thoughts = story.thoughts();
        let lane_of = |point| story.point(PointId::new(point)).thought.map_or(thoughts.len(), Id::index);
        let lane_count = (0..story.points().len()).map(lane_of).max()? + 1;
        let columns_each = (COLUMNS_WANTED / lane_count).max(1);

        let mut earlier = vec![Vec::new(); story.points().len()];
        links
            .iter()
            .filter(|&(_, &kind)| kind != LinkKind::RulesOut)
            .for_each(|(&(from, to), _)| earlier[to].push(from));
        let (mut corners, mut next_rows) = (vec![(0, 0); earlier.len()], vec![0; lane_count * columns_each]);
        let mut rows_below = vec![0; earlier.len()];
        for point in reading_order(&earlier) {
            let first_row = earlier[point].iter().map(|&other| rows_below[other]).max().unwrap_or(0);
            let columns = (0..columns_each).map(|column| lane_of(point) * columns_each + column);
            let (row, column) = columns.map(|column| (next_rows[column].max(first_row), column)).min()?;
            (next_rows[column], rows_below[point]) = (row + 1, row + 1);
            corners[point] = (column * CELL.0 + (CELL.0 - BOX.0) / 2, HEADING + row * CELL.1);
        }

        let width = columns_each * CELL.0;
        let names = thoughts.names().map(Some).chain([None]).take(lane_count);
        Some(Self {
            size: (lane_count * width, HEADING + next_rows.iter().max()? * CELL.1),
            box_size: BOX,
            lanes: names.enumerate().map(|(lane, name)| Lane { name, x: lane * width, width }).collect(),
            links: links
                .iter()
                .map(|(&(a, b), &kind)| Link { kind, path: path(corners[a], corners[b], kind) })
                .collect(),
            corners,
        })
    }
}

fn links(story: &Story) -> Links {
    let mut links = Links::new();
    let points = || story.points().ids().map(|id| (id.index(), story.point(id)));
    for (id, point) in points() {
        links.extend(point.motivated_by.iter().map(|other| ((other.index(), id), LinkKind::Wish)));
        links.extend(point.sets_up.iter().map(|other| ((id, other.index()), LinkKind::Wish)));
    }
    // A rule replaces a wish between the same two points, and a pair that exclude each other is drawn once.
    for (id, point) in points() {
        for (other, wanted) in point.prerequisites().filter(|&(other, _)| other.index() != id) {
            if wanted || links.get(&(id, other.index())) != Some(&LinkKind::RulesOut) {
                links.insert((other.index(), id), if wanted { LinkKind::Need } else { LinkKind::RulesOut });
            }
        }
    }
    links
}

/// By the longest chain that leads to each point, then in file order. One link of each cycle is disregarded.
fn reading_order(earlier: &[Vec<usize>]) -> Vec<usize> {
    let edge = |from, to| (NodeIndex::new(from), NodeIndex::new(to));
    let edges = earlier.iter().enumerate().flat_map(|(point, all)| all.iter().map(move |&other| edge(point, other)));
    let mut depths = vec![0; earlier.len()];
    for mut knot in kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)) {
        knot.sort_unstable();
        for point in knot.into_iter().map(NodeIndex::index) {
            depths[point] = earlier[point].iter().map(|&other| depths[other] + 1).max().unwrap_or(0);
        }
    }
    let mut order: Vec<usize> = (0..earlier.len()).collect();
    order.sort_by_key(|&point| depths[point]);
    order
}

/// An SVG path between the boxes with these corners.
fn path(from: (usize, usize), to: (usize, usize), kind: LinkKind) -> String {
    let (y, end_y) = (from.1 + BOX.1 / 2, to.1 + BOX.1 / 2);
    if from.0 != to.0 {
        let (x, end_x) = if from.0 < to.0 { (from.0 + BOX.0, to.0) } else { (from.0, to.0 + BOX.0) };
        let middle = x.midpoint(end_x);
        format!("M{x} {y}C{middle} {y} {middle} {end_y} {end_x} {end_y}")
    } else if to.1 == from.1 + CELL.1 && kind != LinkKind::RulesOut {
        format!("M{} {}V{}", from.0 + BOX.0 / 2, from.1 + BOX.1, to.1)
    } else {
        // Round the side, past the boxes between; the longer the link, the wider.
        let bulge = (10 + 3 * y.abs_diff(end_y) / CELL.1).min(2 * (CELL.0 - BOX.0) / 3);
        let (x, out) = match kind {
            LinkKind::Need => (from.0 as isize, from.0 as isize - bulge as isize),
            _ => ((from.0 + BOX.0) as isize, (from.0 + BOX.0 + bulge) as isize),
        };
        format!("M{x} {y}C{out} {y} {out} {end_y} {x} {end_y}")
    }
}
