//! Simulated players hold a conversation many times over, with the director on and off.

mod players;
mod run;
mod summary;

use rand::RngExt;
use rayon::prelude::*;

pub use self::players::Manner;
pub use self::run::{Outcome, Run, SAMPLE_EVERY};
use self::summary::Tally;
pub use self::summary::{ConditionResult, PlayerResult, PlaytestResult, Softlock, UnreachedLine};
use crate::conversation::Director;
use crate::ids::Id;
use crate::random::stream;

/// Runs are played this many at a time, which bounds the memory.
const BATCH: usize = 256;

/// A playtest to be run.
#[derive(Clone, Copy, Debug)]
pub struct Playtest {
    /// By each player in each condition. At least 1 is played.
    pub runs: usize,
    /// Run `n` has the same seed for every player and condition.
    pub seed: u64,
}

impl Playtest {
    /// Plays on every core, and tells `on_progress` of each batch's size. The result is the same at any thread count.
    pub fn run(&self, director: &Director, mut on_progress: impl FnMut(usize)) -> PlaytestResult {
        let (scene, runs) = (&**director.conversation().scene(), self.runs.max(1));
        let alone = director.manager().and_then(|_| Director::with(director.conversation().clone(), None).ok());
        // A JavaScript client would round a larger seed in a replay.
        let seeds: Vec<u64> = (0..runs).map(|run| stream(self.seed, run as u64).random::<u64>() >> 11).collect();
        let (mut is_reached, mut softlocks) = (vec![false; scene.lines().len()], Vec::new());
        let mut condition = |manner: Manner, director: &Director| {
            let mut tally = Tally::new(scene);
            for batch in seeds.chunks(BATCH) {
                let play = |director: &mut Director, &seed: &u64| Run::play(director, manner, seed);
                for run in batch.par_iter().map_init(|| director.clone(), play).collect::<Vec<_>>() {
                    run.said.iter().for_each(|line| is_reached[line.index()] = true);
                    tally.add(run);
                }
                on_progress(batch.len());
            }
            softlocks.extend(tally.softlocks.iter().map(|(number, run)| Softlock {
                player: manner.to_string(),
                directed: director.manager().is_some(),
                run: *number,
                seconds: run.length.as_secs_f64(),
                said: run.said.iter().map(|&line| scene.lines().name(line).to_owned()).collect(),
                replay: run.replay(scene),
            }));
            tally.result()
        };
        let players = Manner::ALL.map(|manner| PlayerResult {
            name: manner.to_string(),
            shipped: condition(manner, director),
            undirected: alone.as_ref().map(|alone| condition(manner, alone)),
        });
        softlocks.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let never_reached = scene.lines().ids().filter(|line| !is_reached[line.index()]).map(|id| {
            let line = scene.line(id);
            UnreachedLine {
                line: scene.lines().name(id).to_owned(),
                row: line.row,
                topic: scene.topics().name(line.topic).to_owned(),
                actor: scene.actors().name(line.actor).to_owned(),
                text: line.text.clone(),
            }
        });
        PlaytestResult {
            scene: scene.name().to_owned(),
            runs,
            seed: self.seed,
            sample_seconds: SAMPLE_EVERY.as_secs(),
            players: players.into(),
            never_reached: never_reached.collect(),
            softlocks,
        }
    }
}
