//! The default model: a random walk through the map's doors, solved exactly.

use hashbrown::HashMap;

use super::{PlayerKind, PlayerModel};
use crate::drama::{PointId, Progress, Story};
use crate::ids::Id;
use crate::map::Walk;

/// Stories up to this size meet the same open points again and again, so their answers are kept.
const MOST_POINTS_CACHED: usize = 20;
const MOST_ANSWERS: usize = 28_000;

/// A point's weight is the chance that a random walk from the player's room stops at it.
#[derive(Debug)]
pub struct WorldKnowledge {
    walk: Walk,
    points_in_room: Vec<u32>,
    /// From the room and the open points to where their weights start.
    answers: HashMap<u64, u32>,
    weights: Vec<f64>,
}

impl Clone for WorldKnowledge {
    /// The kept answers stay behind, so that a new playthrough is cheap.
    fn clone(&self) -> Self {
        Self {
            walk: self.walk.clone(),
            points_in_room: self.points_in_room.clone(),
            answers: HashMap::new(),
            weights: Vec::new(),
        }
    }
}

impl WorldKnowledge {
    /// A model for `story`.
    pub fn new(story: &Story) -> Self {
        let points_in_room = vec![0; story.map().rooms().len()];
        Self { walk: Walk::new(story.map()), points_in_room, answers: HashMap::new(), weights: Vec::new() }
    }

    fn solve(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        let (map, room_of) = (story.map(), |point| progress.room_of(story, point));
        story.locks().iter().for_each(|lock| self.walk.set_usable(map, lock.door, progress.is_usable(lock.door)));
        self.points_in_room.fill(0);
        let stops =
            odds.iter().map(|&(point, _)| room_of(point)).inspect(|room| self.points_in_room[room.index()] += 1);
        self.walk.solve(map, progress.room(), stops);
        for (point, weight) in odds {
            let room = room_of(*point);
            *weight = self.walk.chance(map, room) / f64::from(self.points_in_room[room.index()]);
        }
    }
}

impl PlayerModel for WorldKnowledge {
    fn name(&self) -> String {
        PlayerKind::WorldKnowledge.to_string()
    }

    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        if story.points().len() > MOST_POINTS_CACHED
            || !story.locks().is_empty()
            || !progress.extras.placements.is_empty()
        {
            return self.solve(story, progress, odds);
        }
        let question = (progress.room().index() as u64) << MOST_POINTS_CACHED | progress.flags.blocks()[0].open();
        if let Some(&first) = self.answers.get(&question) {
            return odds
                .iter_mut()
                .zip(&self.weights[first as usize..])
                .for_each(|((_, weight), &kept)| *weight = kept);
        }
        self.solve(story, progress, odds);
        if self.answers.is_empty() || self.answers.len() == MOST_ANSWERS {
            self.answers.clear();
            self.weights.clear();
            self.answers.reserve(MOST_ANSWERS);
            self.weights.reserve(MOST_ANSWERS * story.points().len());
        }
        self.answers.insert(question, self.weights.len() as u32);
        self.weights.extend(odds.iter().map(|&(_, weight)| weight));
    }
}
