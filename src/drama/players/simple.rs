//! The paper's models, as the paper computes them.

use rand::RngExt;

use super::{PlayerKind, PlayerModel};
use crate::drama::features::built_in::MANHATTAN_FACTOR;
use crate::drama::{PointId, Progress, Story};
use crate::ids::Id;
use crate::map::STOP_CHANCE;
use crate::random::{pick, stream};

/// Every open point is as likely as any other.
#[derive(Clone, Copy, Debug)]
pub struct Uniform;

impl PlayerModel for Uniform {
    fn name(&self) -> String {
        PlayerKind::Uniform.to_string()
    }

    fn weigh(&mut self, _: &Story, _: &Progress, _: &mut [(PointId, f64)]) {}
}

/// Points are likelier the nearer they are on the grid, walls ignored.
#[derive(Clone, Copy, Debug)]
pub struct Manhattan;

impl PlayerModel for Manhattan {
    fn name(&self) -> String {
        PlayerKind::Manhattan.to_string()
    }

    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        for (point, weight) in odds {
            *weight = 1.0
                / (1.0 + MANHATTAN_FACTOR * story.map().manhattan(progress.room(), progress.room_of(story, *point)));
        }
    }
}

/// [`super::WorldKnowledge`] estimated from random walks. They are seeded by the state, so a state always has the same odds.
#[derive(Clone, Debug)]
pub struct SampledWalks {
    walks: u32,
    /// By room: the open points there, and the walks that stopped there.
    tallies: Vec<(u32, u32)>,
}

impl SampledWalks {
    /// A model for `story` that takes `walks` walks for each estimate.
    pub fn new(story: &Story, walks: u32) -> Self {
        Self { walks, tallies: vec![(0, 0); story.map().rooms().len()] }
    }
}

impl PlayerModel for SampledWalks {
    fn name(&self) -> String {
        format!("{} ({})", PlayerKind::SampledWalks(self.walks), self.walks)
    }

    fn weigh(&mut self, story: &Story, progress: &Progress, odds: &mut [(PointId, f64)]) {
        self.tallies.fill((0, 0));
        odds.iter().for_each(|&(point, _)| self.tallies[progress.room_of(story, point).index()].0 += 1);
        let mut random = stream(progress.key(story).seed(), 0);
        // Behind a one-way door a walk may never stop.
        let most_steps = 1000 + 100 * self.tallies.len();
        for _ in 0..self.walks {
            let mut room = progress.room();
            for _ in 0..most_steps {
                let (points, stops) = &mut self.tallies[room.index()];
                if *points > 0 && random.random::<f64>() < STOP_CHANCE {
                    *stops += 1;
                    break;
                }
                let exits = story.map().exits(room);
                if exits.iter().any(|&(_, door)| progress.is_usable(door)) {
                    let mut tries = std::iter::from_fn(|| pick(exits, &mut random));
                    room = tries.find(|&(_, door)| progress.is_usable(door)).map_or(room, |(beyond, _)| beyond);
                }
            }
        }
        for (point, weight) in odds {
            let (points, stops) = self.tallies[progress.room_of(story, *point).index()];
            *weight = f64::from(stops) / f64::from(points);
        }
    }
}
