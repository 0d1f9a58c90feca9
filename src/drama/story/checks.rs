//! Faults in how a story's parts fit together.

use pathfinding::prelude::bfs_loop;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Condition, Effect, PointId, Story};
use crate::content::Node;
use crate::drama::{Progress, Referee};
use crate::ids::Id;
use crate::map::{RoomId, UNREACHABLE};

/// `declarations` has each plot point's place in the file, and `list` that of the whole list.
pub(super) fn check(story: &Story, list: Node, declarations: &[Node], map_is_sound: bool) {
    let found = attainable(story, false, |_| true);
    let delivered = attainable(story, true, |_| true);
    let within_reach = if map_is_sound { attainable_past_locks(story) } else { delivered.clone() };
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
        if !delivered[point.index()] && !is_in_cycle[point.index()] {
            declarations[point.index()].warn(format_args!(
                "{name:?} can never happen: it waits for an ending, or for a point that cannot happen"
            ));
        } else if delivered[point.index()] && !within_reach[point.index()] {
            declarations[point.index()].warn(format_args!(
                "{name:?} can never happen: it, or a point that it waits for, lies behind a lock that cannot open in time"
            ));
        }
        if has_effect(story, Effect::Reenable(point)) && !has_effect(story, Effect::Deny(point)) {
            declarations[point.index()].warn(format_args!("an action re-enables {name:?}, but none denies it"));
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

fn has_effect(story: &Story, effect: Effect) -> bool {
    story.structure.point(effect.point()).actions.iter().any(|&action| story.action(action).effects.contains(&effect))
}

/// Opens locks round by round, until no more rooms are reached.
fn attainable_past_locks(story: &Story) -> Vec<bool> {
    let map = story.map();
    let (mut attained, mut is_open) = (vec![false; story.points().len()], vec![true; map.doors().len()]);
    let (mut distances, mut rooms) = (vec![UNREACHABLE; map.rooms().len()], Vec::new());
    loop {
        for lock in story.locks() {
            is_open[lock.door.index()] = could_hold(story, &lock.open_when, &attained);
        }
        let rooms_before = rooms.len();
        map.measure(map.start(), |door| is_open[door.index()], &mut distances, &mut rooms);
        if rooms.len() == rooms_before {
            return attained;
        }
        attained = attainable(story, true, |room| distances[room.index()] != UNREACHABLE);
    }
}

/// Every "not" is taken as met.
fn could_hold(story: &Story, condition: &Condition, attained: &[bool]) -> bool {
    condition.holds_if(&|point, wanted| !wanted || attained[point.index()] && !story.point(point).ending)
}

/// The points whose prerequisites can be met.
fn attainable(story: &Story, with_causes: bool, is_reached: impl Fn(RoomId) -> bool) -> Vec<bool> {
    let mut attained = vec![false; story.points().len()];
    let mut waiting: Vec<PointId> = story.points().ids().rev().collect();
    while let Some(id) = waiting.pop() {
        let point = story.point(id);
        let has_come = |&other: &PointId| could_hold(story, &Condition::Happened(other), &attained);
        if !attained[id.index()]
            && could_hold(story, &point.requires, &attained)
            && (is_reached(point.room) && point.unlocked_by.iter().all(has_come)
                || with_causes && has_effect(story, Effect::Cause(id)))
        {
            attained[id.index()] = true;
            waiting.extend(&story.structure.point(id).dependants);
        }
    }
    attained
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
