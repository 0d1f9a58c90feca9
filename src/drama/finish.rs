//! The search for a way to an ending.
//!
//! Most plot points only open things up, so they are all taken at once. The search branches only at forks: points
//! that close something off, or that lie beyond a one-way door.

use super::flags::{Flag, points_in};
use super::key::Key;
use super::{PointId, Progress, Story};
use crate::ids::Id;
use crate::map::{RoomId, UNREACHABLE};

/// The search gives up after this many forks, plus one for each plot point.
const SPARE_FORKS: usize = 256;

#[derive(Clone, Debug)]
pub(super) struct FinishSearch {
    /// One for each fork on the way being tried.
    trail: Vec<Progress>,
    /// For each of those, the forks still to try.
    untried: Vec<(usize, PointId)>,
    seen: Vec<Key>,
    /// Through doors that also lead back.
    distances: Vec<u16>,
    queue: Vec<RoomId>,
}

impl FinishSearch {
    pub fn new(story: &Story) -> Self {
        let rooms = if story.structure.has_one_way_doors { story.map().rooms().len() } else { 0 };
        let forks = if story.structure.has_forks { 64 } else { 0 };
        Self {
            trail: vec![Progress::start(story); 1 + forks / 8],
            untried: Vec::with_capacity(forks),
            seen: Vec::with_capacity(forks),
            distances: vec![0; rooms],
            queue: Vec::with_capacity(rooms),
        }
    }

    pub fn forks_searched(&self) -> usize {
        self.seen.len()
    }

    /// Whether whatever happens next may close something off.
    pub fn forces_a_fork(&mut self, story: &Story, progress: &Progress) -> bool {
        if let Some(cause) = progress.cause() {
            return story.structure.pivotal.has(cause);
        }
        measure_round_trips(story, progress, &mut self.distances, &mut self.queue);
        progress.open_points().all(|point| is_fork(story, progress, &self.distances, point))
    }

    /// With `after_a_move`, the next point must be open as things stand, since no denial can be lifted before it.
    pub fn run(&mut self, story: &Story, progress: &Progress, after_a_move: bool) -> Option<bool> {
        self.untried.clear();
        self.seen.clear();
        self.trail[0].clone_from(progress);
        let is_forced = after_a_move && story.structure.has_forks && self.forces_a_fork(story, progress);
        if let Some(cause) = progress.cause() {
            self.trail[0].happen(story, cause);
        }
        if is_forced && progress.cause().is_none() {
            self.untried.extend(progress.open_points().map(|point| (0, point)));
        } else if self.advance(story, 0) {
            return Some(true);
        }
        for _ in 0..SPARE_FORKS + story.points().len() {
            let Some((depth, point)) = self.untried.pop() else { return Some(false) };
            if self.trail.len() == depth + 1 {
                self.trail.push(progress.clone());
            }
            let (earlier, later) = self.trail.split_at_mut(depth + 1);
            later[0].clone_from(&earlier[depth]);
            later[0].happen(story, point);
            if self.advance(story, depth + 1) {
                return Some(true);
            }
        }
        None
    }

    /// Takes every useful point that is no fork, and notes the forks that remain. True once an ending can be found.
    fn advance(&mut self, story: &Story, depth: usize) -> bool {
        let (structure, progress) = (&story.structure, &mut self.trail[depth]);
        let within_reach = |progress: &Progress, index: usize| {
            let block = &progress.flags.blocks()[index];
            block.findable() & (!block[Flag::Denied] | structure.liftable.0[index]) & structure.useful.0[index]
        };
        let blocks = 0..structure.useful.0.len();
        loop {
            if progress.has_ended()
                || blocks.clone().any(|index| within_reach(progress, index) & structure.endings.0[index] != 0)
            {
                return true;
            }
            measure_round_trips(story, progress, &mut self.distances, &mut self.queue);
            let turns = progress.turns();
            for index in blocks.clone() {
                for point in points_in(index, within_reach(progress, index)) {
                    if !is_fork(story, progress, &self.distances, point) {
                        progress.happen(story, point);
                    }
                }
            }
            if progress.turns() == turns {
                break;
            }
        }
        if structure.has_forks {
            let key = progress.plot_key(story);
            let has_ending_left = blocks
                .clone()
                .any(|index| structure.endings.0[index] & !progress.flags.blocks()[index][Flag::RuledOut] != 0);
            if has_ending_left && !self.seen.contains(&key) {
                self.seen.push(key);
                self.untried.extend(
                    blocks
                        .flat_map(|index| points_in(index, within_reach(progress, index)))
                        .map(|point| (depth, point)),
                );
            }
        }
        false
    }
}

fn measure_round_trips(story: &Story, progress: &Progress, distances: &mut [u16], queue: &mut Vec<RoomId>) {
    if story.structure.has_one_way_doors {
        let map = story.map();
        map.measure(
            progress.room(),
            |door| !map.doors()[door.index()].one_way && progress.is_usable(door),
            distances,
            queue,
        );
    }
}

fn is_fork(story: &Story, progress: &Progress, round_trips: &[u16], point: PointId) -> bool {
    story.structure.pivotal.has(point) || round_trips.get(progress.room_of(story, point).index()) == Some(&UNREACHABLE)
}
