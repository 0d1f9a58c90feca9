//! Which plot points could ever happen. Each answer errs towards "could", so a warning drawn from it is never false.

use fixedbitset::FixedBitSet;
use pathfinding::prelude::dfs_reach;

use super::{Condition, Effect, PointId, Story};
use crate::ids::Id;
use crate::map::UNREACHABLE;

/// By their prerequisites, with no help.
pub(super) fn found(story: &Story) -> Vec<bool> {
    attainable(story, |point, attained| is_unlocked(story, point, attained))
}

/// By their prerequisites, with causes.
pub(super) fn delivered(story: &Story) -> Vec<bool> {
    attainable(story, |point, attained| can_come(story, point, attained))
}

/// Less those that need both sides of a choice, or need what rules them out.
pub(super) fn on_some_branch(story: &Story) -> Vec<bool> {
    let count = story.points().len();
    let (mut needed_by, mut closes) = (vec![Vec::new(); count], vec![Vec::new(); count]);
    for id in story.points().ids() {
        let point = story.point(id);
        let unlocks = point.unlocked_by.iter().filter(|_| !story.has_effect(Effect::Cause(id)));
        for (other, wanted) in point.requires.demands().into_iter().chain(unlocks.map(|&other| (other, true))) {
            let lists = if wanted { &mut needed_by } else { &mut closes };
            lists[other.index()].push(id.index());
        }
    }
    let mut from_on = vec![FixedBitSet::new(); count];
    for point in (0..count).filter(|&point| !closes[point].is_empty()) {
        from_on[point].grow(count);
        from_on[point].extend(dfs_reach(&point, |&&point| &needed_by[point]).copied());
    }
    let mut impossible = FixedBitSet::with_capacity(count);
    for (point, closed) in closes.iter().enumerate() {
        for &other in closed.iter().filter(|&&other| other != point) {
            impossible.extend(from_on[point].contains(other).then_some(other));
            if closes[other].contains(&point) {
                impossible.union_with(&(&from_on[point] & &from_on[other]));
            }
        }
    }
    attainable(story, |point, attained| !impossible[point.index()] && can_come(story, point, attained))
}

/// Less those in rooms that stay locked. Locks are opened round by round, until no more rooms are reached.
pub(super) fn past_locks(story: &Story) -> Vec<bool> {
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
        attained = attainable(story, |point, attained| {
            distances[story.point(point).room.index()] != UNREACHABLE && is_unlocked(story, point, attained)
                || story.has_effect(Effect::Cause(point))
        });
    }
}

/// The points whose requirements can be met, and that then `arrive`, given those attained so far.
fn attainable(story: &Story, arrives: impl Fn(PointId, &[bool]) -> bool) -> Vec<bool> {
    let mut attained = vec![false; story.points().len()];
    let mut waiting: Vec<PointId> = story.points().ids().rev().collect();
    while let Some(point) = waiting.pop() {
        if !attained[point.index()]
            && could_hold(story, &story.point(point).requires, &attained)
            && arrives(point, &attained)
        {
            attained[point.index()] = true;
            waiting.extend(&story.structure.point(point).dependants);
        }
    }
    attained
}

fn can_come(story: &Story, point: PointId, attained: &[bool]) -> bool {
    is_unlocked(story, point, attained) || story.has_effect(Effect::Cause(point))
}

fn is_unlocked(story: &Story, point: PointId, attained: &[bool]) -> bool {
    story.point(point).unlocked_by.iter().all(|&other| could_hold(story, &Condition::Happened(other), attained))
}

/// Every "not" is taken as met, and nothing comes after an ending.
fn could_hold(story: &Story, condition: &Condition, attained: &[bool]) -> bool {
    condition.holds_if(&|point, wanted| !wanted || attained[point.index()] && !story.point(point).ending)
}
