//! Score against time a decision, for every strategy. Prints a table and redraws the chart in the docs.
//!
//! `cargo bench --bench frontier [-- STORY]` takes about ten minutes on two cores.

mod chart;
mod peer;

use std::sync::Arc;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use storyhelm::drama::SimulatedPlayer;
use storyhelm::drama::strategies::{Effort, Lookahead, Preparation, Strategy, StrategyKind};
use storyhelm::statistics::Summary;
use storyhelm::{Budget, Manager, Story};

/// Microseconds a decision, and the playthroughs at that budget.
const BUDGETS: [(u64, u64); 6] = [(10, 2000), (100, 2000), (1_000, 400), (10_000, 60), (100_000, 16), (1_000_000, 6)];

/// One strategy at one budget.
struct Point {
    budget_micros: u64,
    score: Summary,
    /// A strategy that settles early takes less than its budget.
    taken: Duration,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let story = Arc::new(Story::open(path.as_deref().unwrap_or("tests/stories/medium29.ron"))?);
    let player = story.player().model(&story);
    let policy = Preparation::new(story.clone(), &*player, Effort::default()).finish();
    let mut strategies: Vec<Box<dyn Strategy>> =
        vec![Box::new(Lookahead::new(&story, &*player, &policy)?), Box::new(peer::TreeSearch::new(&story))];
    use StrategyKind::{Expectimax, Paper, Random};
    for kind in [Paper, Expectimax(2), Expectimax(1), StrategyKind::SAS_PLUS, StrategyKind::None, Random] {
        strategies.push(kind.prepare(&story, &*player)?);
    }

    println!("| Strategy | Budget | Runs | Mean score | Mean time a decision |\n| --- | --- | --- | --- | --- |");
    let mut lines = Vec::new();
    for strategy in strategies {
        let (name, manager) = (strategy.name(), Manager::with(story.clone(), player.clone(), strategy)?);
        let mut points: Vec<Point> = Vec::new();
        for (budget_micros, runs) in BUDGETS {
            let is_settled =
                points.last().is_some_and(|last| last.taken < Duration::from_micros(last.budget_micros / 3));
            if is_settled {
                break;
            }
            if name != peer::NAME || budget_micros >= peer::LEAST_MICROS {
                let point = measure(&manager, budget_micros, runs);
                let (mean, margin) = (point.score.mean, point.score.ci95[1] - point.score.mean);
                println!(
                    "| {name} | {:?} | {runs} | {mean:.4} ± {margin:.4} | {:.1?} |",
                    Duration::from_micros(budget_micros),
                    point.taken
                );
                points.push(point);
            }
        }
        lines.push((name, points));
    }
    chart::draw(if path.is_some() { "target/frontier.svg" } else { "docs/images/frontier.svg" }, story.name(), &lines)
}

fn measure(manager: &Manager, budget_micros: u64, runs: u64) -> Point {
    let start = || (manager.clone(), SimulatedPlayer::new(manager.story().player().model(manager.story())));
    let play = |(manager, player): &mut (Manager, SimulatedPlayer), run| {
        manager.set_budget(Budget::micros(budget_micros));
        let began = Instant::now();
        (player.play(manager, 1, run), began.elapsed() / manager.progress().turns())
    };
    let (scores, times): (Vec<f64>, Vec<Duration>) = (0..runs).into_par_iter().map_init(start, play).unzip();
    Point { budget_micros, score: Summary::of(&scores), taken: times.iter().sum::<Duration>() / runs as u32 }
}
