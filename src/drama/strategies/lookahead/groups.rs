//! Which plot points are valued together: those that are related in the story, and those that lie near each other.

use std::collections::BTreeSet;
use std::ops::Range;

use smallvec::SmallVec;

use crate::drama::{PointId, Story};
use crate::ids::Id;
use crate::map::RoomId;

/// A group's table has four entries to the power of this.
const GROUP_SIZE: usize = 5;
const NEIGHBOURHOOD_SIZE: usize = 24;

pub(super) fn by_thought(story: &Story) -> Vec<Vec<PointId>> {
    let mut by_thought = vec![Vec::new(); story.thoughts().len()];
    for point in story.points().ids() {
        story.point(point).thought.into_iter().for_each(|thought| by_thought[thought.index()].push(point));
    }
    by_thought
}

/// The points of each thought, in overlapping runs if there are many; then each point that has ties outside its
/// group, with those ties.
pub(super) fn related(story: &Story, by_thought: &[Vec<PointId>]) -> (Vec<Vec<PointId>>, Vec<Range<usize>>) {
    let (mut groups, mut of_thought): (Vec<Vec<PointId>>, _) = (Vec::new(), Vec::new());
    let mut latest_groups = vec![SmallVec::<[usize; 2]>::new(); story.points().len()];
    for points in by_thought {
        let (first, last_start) = (groups.len(), points.len().saturating_sub(GROUP_SIZE));
        for start in (0..last_start).step_by(GROUP_SIZE - 2).chain([last_start]) {
            let run = &points[start..points.len().min(start + GROUP_SIZE)];
            run.iter().for_each(|point| latest_groups[point.index()].push(groups.len()));
            groups.push(run.to_vec());
        }
        of_thought.push(first..groups.len());
    }
    for point in story.points().ids() {
        let content = story.point(point);
        let ties = content
            .motivated_by
            .iter()
            .chain(&content.sets_up)
            .copied()
            .chain(content.prerequisites().map(|(other, _)| other));
        let mut group = vec![point];
        for other in ties {
            if group.len() < GROUP_SIZE - 1 && !group.contains(&other) {
                group.push(other);
            }
        }
        let is_covered =
            latest_groups[point.index()].iter().any(|&known| group.iter().all(|member| groups[known].contains(member)));
        if group.len() > 1 && !is_covered {
            groups.push(group);
        }
    }
    (groups, of_thought)
}

/// The rooms that hold plot points, and for every room the nearest of them.
pub(super) fn centres(story: &Story) -> (Vec<RoomId>, Vec<u32>) {
    let map = story.map();
    let mut rooms: Vec<RoomId> =
        story.points().ids().map(|point| story.point(point).room).chain([map.start()]).collect();
    rooms.sort();
    rooms.dedup();
    let centre_count = rooms.len();
    let mut nearest = vec![None; map.rooms().len()];
    (0..).zip(&rooms).for_each(|(centre, room)| nearest[room.index()] = Some(centre));
    let mut next = 0;
    while let Some(&room) = rooms.get(next) {
        next += 1;
        for &(beyond, _) in map.exits(room) {
            if nearest[beyond.index()].is_none() {
                nearest[beyond.index()] = nearest[room.index()];
                rooms.push(beyond);
            }
        }
    }
    rooms.truncate(centre_count);
    (rooms, nearest.into_iter().map(Option::unwrap_or_default).collect())
}

/// With their distances, nearest first.
pub(super) fn nearest_points(story: &Story, centre: RoomId) -> Vec<(u16, PointId)> {
    let mut distances = vec![0; story.map().rooms().len()];
    story.map().measure(centre, |_| true, &mut distances, &mut Vec::new());
    let mut points: Vec<_> =
        story.points().ids().map(|point| (distances[story.point(point).room.index()], point)).collect();
    if points.len() > NEIGHBOURHOOD_SIZE {
        points.select_nth_unstable(NEIGHBOURHOOD_SIZE);
        points.truncate(NEIGHBOURHOOD_SIZE);
    }
    points.sort();
    points
}

/// The nearest few points of each neighbourhood, each set once.
pub(super) fn clusters(neighbourhoods: &[Vec<(u16, PointId)>]) -> BTreeSet<BTreeSet<PointId>> {
    neighbourhoods.iter().map(|points| points.iter().take(GROUP_SIZE).map(|&(_, point)| point).collect()).collect()
}
