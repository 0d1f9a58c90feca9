//! Faults in how a story's parts fit together.

use pathfinding::prelude::bfs_loop;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Effect, PointId, Story, attainable};
use crate::content::Node;
use crate::drama::{Progress, Referee};
use crate::ids::Id;

/// `declarations` has each plot point's place in the file, and `list` that of the whole list.
pub(super) fn check(story: &Story, list: Node, declarations: &[Node], map_is_sound: bool) {
    let found = attainable::found(story);
    let delivered = attainable::delivered(story);
    let on_some_branch = attainable::on_some_branch(story);
    let past_locks = (map_is_sound && !story.locks().is_empty()).then(|| attainable::past_locks(story));
    let needs =
        |point| story.point(point).prerequisites().filter_map(|(other, wanted)| wanted.then_some(other)).collect();
    let mut is_in_cycle = vec![false; declarations.len()];
    for cycle in cycles(story, |point| if found[point.index()] { Vec::new() } else { needs(point) }) {
        let (node, shown) = (declarations[cycle[0].index()], show(story, &cycle));
        if delivered[cycle[0].index()] {
            node.warn(format_args!("only a cause can break this cycle of prerequisites: {shown}"));
        } else {
            node.error(format_args!("cycle of prerequisites, each waiting for the next: {shown}"));
        }
        cycle.iter().for_each(|point| is_in_cycle[point.index()] = true);
    }
    for cycle in cycles(story, comes_after(story)) {
        if !is_in_cycle[cycle[0].index()] {
            let shown = show(story, &cycle);
            let message =
                format!("cycle of motivation, each meant to follow the next, so a link is always broken: {shown}");
            declarations[cycle[0].index()].warn(message);
        }
    }
    for point in story.points().ids() {
        let name = story.points().name(point);
        let (index, node) = (point.index(), declarations[point.index()]);
        let obstacle = match () {
            () if !delivered[index] => {
                (!is_in_cycle[index]).then_some("it waits for an ending, or for a point that cannot happen")
            }
            () if !on_some_branch[index] => {
                Some("what it waits for rules it out, or lies on branches that exclude each other")
            }
            () => past_locks
                .as_ref()
                .filter(|past| !past[index])
                .map(|_| "it, or a point that it waits for, lies behind a lock that cannot open in time"),
        };
        obstacle.into_iter().for_each(|obstacle| node.warn(format_args!("{name:?} can never happen: {obstacle}")));
        if story.structure.has_one_way_doors
            && story.structure.is_lost_by_denial(point)
            && story.has_effect(Effect::Deny(point))
        {
            node.warn(format_args!("{name:?} will not be denied: beyond a one-way door it may be the last way to an ending, so it needs a plain Reenable"));
        }
        if story.has_effect(Effect::Reenable(point)) && !story.has_effect(Effect::Deny(point)) {
            node.warn(format_args!("an action re-enables {name:?}, but none denies it"));
        }
    }
    match story.points().ids().find(|&point| story.point(point).ending) {
        None => list.error("no reachable ending: no plot point has \"ending: true\""),
        Some(ending)
            if map_is_sound && Referee::new(story).can_finish(story, &Progress::start(story)) == Some(false) =>
        {
            declarations[ending.index()]
                .error("no reachable ending: the player cannot reach one without the manager's help");
        }
        Some(_) => {}
    }
}

fn comes_after(story: &Story) -> impl Fn(PointId) -> Vec<PointId> {
    let mut earlier: Vec<_> = story.points.iter().map(|point| point.motivated_by.clone()).collect();
    for point in story.points().ids() {
        story.point(point).sets_up.iter().for_each(|later| earlier[later.index()].push(point));
    }
    move |point| earlier[point.index()].clone()
}

/// One shortest cycle from each knot of the graph, ending where it starts.
fn cycles(story: &Story, successors: impl Fn(PointId) -> Vec<PointId>) -> Vec<Vec<PointId>> {
    let index = |point: PointId| NodeIndex::new(point.index());
    let edges =
        story.points().ids().flat_map(|from| successors(from).into_iter().map(move |to| (index(from), index(to))));
    let graph = DiGraph::<(), ()>::from_edges(edges);
    let knots = kosaraju_scc(&graph).into_iter().filter(|knot| knot.len() > 1 || graph.contains_edge(knot[0], knot[0]));
    let first_points = knots.filter_map(|knot| knot.into_iter().min()).map(|node| PointId::new(node.index()));
    first_points.filter_map(|first| bfs_loop(&first, |&point| successors(point))).collect()
}

fn show(story: &Story, cycle: &[PointId]) -> String {
    cycle.iter().map(|&point| story.points().name(point)).collect::<Vec<_>>().join(" -> ")
}
