//! What many simulated conversations come to.

use serde::Serialize;
use serde_json::Value;

use super::run::{Outcome, Run};
use crate::conversation::Scene;
use crate::ids::{Id, as_map};
use crate::statistics::Summary;

/// So many softlocks are kept for each player and condition. The rest are only counted.
const MOST_REPLAYS: usize = 200;
/// The one way for a scene with no endings to finish.
const TALKED_OUT: &str = "talked_out";

/// The result of a [`super::Playtest`].
#[derive(Clone, Debug, Serialize)]
pub struct PlaytestResult {
    /// The scene's title.
    pub scene: String,
    /// By each player in each condition.
    pub runs: usize,
    /// The seed.
    pub seed: u64,
    /// The seconds between samples of depth.
    pub sample_seconds: u64,
    /// Each way of playing.
    pub players: Vec<PlayerResult>,
    /// The lines that were heard in no run.
    pub never_reached: Vec<UnreachedLine>,
    /// Runs in which nobody had anything to say and no ending had come, shortest first.
    pub softlocks: Vec<Softlock>,
}

/// One way of playing.
#[derive(Clone, Debug, Serialize)]
pub struct PlayerResult {
    /// Its name.
    pub name: String,
    /// With the director, if there is one.
    #[serde(flatten)]
    pub shipped: ConditionResult,
    /// The same runs with the director off, if there is one.
    pub undirected: Option<ConditionResult>,
}

/// One way of playing, with the director on or off.
#[derive(Clone, Debug, Serialize)]
pub struct ConditionResult {
    /// The runs that came to each ending.
    #[serde(serialize_with = "as_map")]
    pub endings: Vec<(String, usize)>,
    /// The runs that softlocked.
    pub softlocks: usize,
    /// The runs that were left waiting for the player, or ran out of time.
    pub unfinished: usize,
    /// The mean length.
    pub seconds: f64,
    /// The mean number of lines heard.
    pub lines: f64,
    /// The mean number of the player's faux pas.
    pub faux_pas: f64,
    /// The share of the runs in which each topic came to its climax.
    #[serde(serialize_with = "as_map")]
    pub climaxes: Vec<(String, Summary)>,
    /// Each topic's mean depth at each sample. A run that is over counts as 0.
    #[serde(serialize_with = "as_map")]
    pub depth: Vec<(String, Vec<f64>)>,
}

/// A line that no run came to.
#[derive(Clone, Debug, Serialize)]
pub struct UnreachedLine {
    /// Its id.
    pub line: String,
    /// Its row in the sheet.
    pub row: usize,
    /// Its topic.
    pub topic: String,
    /// Its actor.
    pub actor: String,
    /// Its words.
    pub text: String,
}

/// A run that could not go on.
#[derive(Clone, Debug, Serialize)]
pub struct Softlock {
    /// The way of playing.
    pub player: String,
    /// Whether the director was on.
    pub directed: bool,
    /// The run's number, from 0.
    pub run: usize,
    /// When the talk ran out.
    pub seconds: f64,
    /// The ids of the lines heard.
    pub said: Vec<String>,
    /// The requests of the line protocol that lead there.
    pub replay: Vec<Value>,
}

impl Softlock {
    /// The replay with one request a line, as `storyhelm serve` and `storyhelm play --replay` read it.
    pub fn replay_text(&self) -> String {
        self.replay.iter().map(|request| format!("{request}\n")).collect()
    }
}

/// Sums over the runs of one condition.
pub(super) struct Tally<'a> {
    scene: &'a Scene,
    runs: usize,
    outcomes: Vec<Outcome>,
    /// Seconds, lines and faux pas.
    sums: [f64; 3],
    climaxes: Vec<usize>,
    depth: Vec<Vec<f64>>,
    pub softlocks: Vec<(usize, Run)>,
}

impl<'a> Tally<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let topics = scene.topics().len();
        let (climaxes, depth) = (vec![0; topics], vec![Vec::new(); topics]);
        Self { scene, runs: 0, outcomes: Vec::new(), sums: [0.0; 3], climaxes, depth, softlocks: Vec::new() }
    }

    pub fn add(&mut self, run: Run) {
        let own = [run.length.as_secs_f64(), run.said.len() as f64, run.faux_pas as f64];
        self.sums = std::array::from_fn(|index| self.sums[index] + own[index]);
        self.outcomes.push(run.outcome);
        run.climaxes.iter().for_each(|topic| self.climaxes[topic.index()] += 1);
        for (sample, depths) in run.depths.iter().enumerate() {
            for &(topic, depth) in depths {
                let series = &mut self.depth[topic.index()];
                series.resize(series.len().max(sample + 1), 0.0);
                series[sample] += depth;
            }
        }
        if run.outcome == Outcome::TalkedOut && self.has_endings() && self.softlocks.len() < MOST_REPLAYS {
            self.softlocks.push((self.runs, run));
        }
        self.runs += 1;
    }

    fn has_endings(&self) -> bool {
        self.scene.endings().len() > 0
    }

    pub fn result(&self) -> ConditionResult {
        let (scene, runs) = (self.scene, self.runs as f64);
        let count = |wanted: Outcome| self.outcomes.iter().filter(|&&outcome| outcome == wanted).count();
        let endings =
            scene.endings().map(|event| (scene.events().name(event).to_owned(), count(Outcome::Ended(event))));
        let (endings, softlocks) = match self.has_endings() {
            true => (endings.collect(), count(Outcome::TalkedOut)),
            false => (vec![(TALKED_OUT.to_owned(), count(Outcome::TalkedOut))], 0),
        };
        let [seconds, lines, faux_pas] = self.sums.map(|sum| sum / runs);
        let topics = || scene.topics().names().map(str::to_owned);
        let means = self.depth.iter().map(|sums| sums.iter().map(|sum| (100.0 * sum / runs).round() / 100.0).collect());
        ConditionResult {
            endings,
            softlocks,
            unfinished: count(Outcome::Unfinished),
            seconds,
            lines,
            faux_pas,
            climaxes: topics().zip(self.climaxes.iter().map(|&count| Summary::of_share(count, self.runs))).collect(),
            depth: topics().zip(means).collect(),
        }
    }
}
