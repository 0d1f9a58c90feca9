//! What each job costs, beside its baseline. `cargo bench --bench speed`
#![allow(missing_docs)] // criterion's macros make undocumented functions

use std::collections::HashMap;
use std::hint::black_box;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use storyhelm::drama::features::Beat;
use storyhelm::drama::players::{PlayerModel, predict};
use storyhelm::drama::strategies::{Effort, Optimal, PolicySource, StrategyKind};
use storyhelm::drama::{Effect, Move, Progress, Referee, SimulatedPlayer};
use storyhelm::{Budget, Id, Manager, Session, Story};

fn path(name: &str) -> String {
    format!("tests/stories/{name}.ron")
}

fn manager(name: &str, kind: StrategyKind) -> Manager {
    let story = Arc::new(Story::open(path(name)).unwrap());
    let player = story.player().model(&story);
    let strategy =
        kind.prepare_from(&story, &*player, PolicySource::Train(Effort { scale: 0.05, seed: 0 }, &mut |_| {})).unwrap();
    Manager::with(story, player, strategy).unwrap()
}

/// The baseline: expectimax with a table of states and no bounds, on the same rules and the same exact player model.
struct PlainSolver<'a> {
    story: &'a Story,
    referee: Referee,
    player: Box<dyn PlayerModel>,
    known: HashMap<(u128, usize, Option<usize>), f64>,
}

impl PlainSolver<'_> {
    /// `in_force` has a bit for each hint given, whose point is still to come.
    fn least_loss(&mut self, progress: &Progress, in_force: u64) -> f64 {
        let (story, evaluation) = (self.story, self.story.evaluation());
        let points = story.points().ids().fold(0, |bits, point| {
            bits << 2 | u128::from(progress.has_happened(point)) << 1 | u128::from(progress.is_denied(point))
        });
        let key = (points << 64 | u128::from(in_force), progress.room().index(), progress.thought().map(Id::index));
        if let Some(&loss) = self.known.get(&key).or(progress.has_ended().then_some(&0.0)) {
            return loss;
        }
        let (mut least, mut after, mut next, mut odds) =
            (f64::INFINITY, progress.clone(), progress.clone(), Vec::new());
        for choice in Move::all(story) {
            if self.referee.try_move(story, progress, choice, &mut after) {
                let is_hint = |&action: &_| matches!(story.action(action).effects[0], Effect::Hint(..));
                let given = in_force | choice.action().filter(is_hint).map_or(0, |action| 1 << action.index());
                let mut loss = evaluation.move_loss(story, choice);
                predict(&mut *self.player, story, &after, &mut odds);
                for &(point, chance) in &odds {
                    next.clone_from(&after);
                    next.happen(story, point);
                    let spent: u64 = story
                        .actions()
                        .ids()
                        .filter(|&action| {
                            given >> action.index() & 1 == 1 && story.action(action).effects[0].point() == point
                        })
                        .map(|action| 1 << action.index())
                        .sum();
                    loss += chance
                        * (evaluation.loss(&Beat::new(story, &after, point)) + self.least_loss(&next, given - spent));
                }
                least = least.min(loss);
            }
        }
        self.known.insert(key, least);
        least
    }
}

fn solve(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("solve");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for name in ["dungeon", "small12"] {
        let story = Story::open(path(name)).unwrap();
        let ours = || Optimal::solve(&story, &*story.player().model(&story)).unwrap().optimal();
        group.bench_function(format!("{name}/storyhelm"), |bencher| bencher.iter(ours));
        if name == "dungeon" {
            let plain = || {
                let mut solver = PlainSolver {
                    story: &story,
                    referee: Referee::new(&story),
                    player: story.player().model(&story),
                    known: HashMap::new(),
                };
                1.0 - solver.least_loss(&Progress::start(&story), 0)
            };
            assert!((plain() - ours()).abs() < 1e-9, "the baseline must do the same job");
            group.bench_function(format!("{name}/plain memoised expectimax"), |bencher| bencher.iter(plain));
        }
    }
}

/// Times `decide` alone, over the turns of simulated playthroughs.
fn decide(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("decide");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    let one_step = Some(Budget::Work(1));
    for (name, kind, budget) in [
        ("dungeon", StrategyKind::Default, None),
        ("dungeon", StrategyKind::Paper, None),
        ("small12", StrategyKind::Default, None),
        ("medium29", StrategyKind::Lookahead, one_step),
        ("medium29", StrategyKind::Expectimax(1), None),
        ("large120", StrategyKind::Lookahead, one_step),
        ("large120", StrategyKind::Expectimax(1), None),
    ] {
        let mut manager = manager(name, kind);
        budget.into_iter().for_each(|budget| manager.set_budget(budget));
        let (mut player, mut run) = (SimulatedPlayer::new(manager.story().player().model(manager.story())), 0);
        let mut time_one = |_| {
            let start = Instant::now();
            black_box(manager.decide());
            let taken = start.elapsed();
            if player.step(&mut manager).is_none() || manager.progress().has_ended() {
                run += 1;
                player.begin(&mut manager, 0, run);
            }
            taken
        };
        group.bench_function(format!("{name}/{kind}"), |bencher| {
            bencher.iter_custom(|count| (0..count).map(&mut time_one).sum::<Duration>())
        });
    }
}

fn simulate_and_load(criterion: &mut Criterion) {
    for name in ["dungeon", "large120"] {
        let (mut manager, mut run) = (manager(name, StrategyKind::None), 0);
        let mut player = SimulatedPlayer::new(manager.story().player().model(manager.story()));
        criterion.bench_function(&format!("unmanaged story/{name}"), |bencher| {
            bencher.iter(|| {
                run += 1;
                player.play(&mut manager, 0, run)
            });
        });
        criterion.bench_function(&format!("load/{name}"), |bencher| bencher.iter(|| Story::open(path(name)).unwrap()));
    }
}

/// A reset, a decision and a plot point, through each interface.
fn interfaces(criterion: &mut Criterion) {
    const REQUESTS: [&str; 3] =
        ["{\"op\":\"reset\"}\n", "{\"op\":\"decide\"}\n", "{\"op\":\"happened\",\"plot_point\":\"info_jail\"}\n"];
    let mut group = criterion.benchmark_group("three calls");
    let mut session = Session::new(manager("dungeon", StrategyKind::Default));
    group.bench_function("library", |bencher| {
        let manager = session.served::<Manager>().unwrap();
        bencher.iter(|| (manager.reset(), manager.decide(), manager.happened("info_jail")));
    });
    group.bench_function("session", |bencher| {
        bencher.iter(|| REQUESTS.map(|request| session.request(request.as_bytes()).to_string()))
    });
    let mut server = Command::new(env!("CARGO_BIN_EXE_storyhelm"))
        .args(["serve", &path("dungeon")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut requests, mut replies) = (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()));
    let mut ask =
        move |request: &str| requests.write_all(request.as_bytes()).and_then(|()| replies.skip_until(b'\n')).unwrap();
    group.bench_function("serve", move |bencher| bencher.iter(|| REQUESTS.map(&mut ask)));
    server.wait().unwrap();
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = solve, decide, simulate_and_load, interfaces
}
criterion_main!(benches);
