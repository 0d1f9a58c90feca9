//! The tables of docs/mediation.md: `plan` beside Fast Downward, and how long the mediator takes to reply.
//!
//! `FAST_DOWNWARD` is the command that runs that planner, and `STORYHELM_OUTSIDE` the folder of other people's files.
//! Whatever needs one that is not set is left out.

#[path = "../tests/pddl_common/mod.rs"]
mod pddl_common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pddl_common::validator::Validator;
use pddl_common::{Outside, large, outside};
use storyhelm::lab::repairs::StrayPlayer;
use storyhelm::mediation::{Kind, Mediator, Scenario, Status};
use storyhelm::random::stream;

const LIMIT_SECONDS: u64 = 20;
const PLAYTHROUGHS: u64 = 200;
const TURNS: usize = 100;

fn main() {
    let outside = if std::env::var_os("STORYHELM_OUTSIDE").is_some() { outside() } else { Vec::new() };
    reply_times(&outside);
    let Ok(peer) = std::env::var("FAST_DOWNWARD") else { return };
    println!("\n| Problem | Process, ms | Peer | Ratio | Search, ms | Peer | Steps | Peer |\n|{}", " --- |".repeat(8));
    for problem in outside.iter().filter(|problem| problem.expected["fd_reads_original"] == "yes") {
        side_by_side(&peer, &problem.expected["name"], (problem.domain.clone(), problem.problem.clone()), 15);
    }
    side_by_side(&peer, "errands 9×9", large::errands(9, 4, 12, 7), 1);
    side_by_side(&peer, "errands 13×13", large::errands(13, 4, 18, 7), 1);
    side_by_side(&peer, "coach 50", large::coach(50, 100, 7), 1);
    side_by_side(&peer, "coach 100", large::coach(100, 200, 7), 1);
    side_by_side(&peer, "crates 25", large::crates(25, 7), 1);
    side_by_side(&peer, "crates 50", large::crates(50, 7), 1);
}

fn quantile(times: &mut [f64], share: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times.get(((times.len() as f64 * share) as usize).min(times.len().saturating_sub(1))).copied().unwrap_or(f64::NAN)
}

/// From the start of the process to its end, in milliseconds, and what it printed.
fn run(command: &mut Command, folder: &Path) -> (f64, String) {
    let began = Instant::now();
    let output =
        command.args(["domain.pddl", "problem.pddl"]).current_dir(folder).stderr(Stdio::null()).output().unwrap();
    (began.elapsed().as_secs_f64() * 1e3, String::from_utf8(output.stdout).unwrap())
}

fn side_by_side(peer: &str, name: &str, (domain, problem): (String, String), repeats: usize) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("domain.pddl"), &domain).unwrap();
    std::fs::write(folder.path().join("problem.pddl"), &problem).unwrap();
    let (limit, words) = (Duration::from_secs(LIMIT_SECONDS), peer.split(' ').collect::<Vec<_>>());
    let mut samples: [Vec<f64>; 6] = Default::default();
    for _ in 0..repeats {
        let mut ours = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
        let (process, printed) =
            run(ours.args(["plan", "--json", "--budget-us", &limit.as_micros().to_string()]), folder.path());
        let result: serde_json::Value = serde_json::from_str(&printed).unwrap();
        let plan: Vec<String> = serde_json::from_value(result["plan"].clone()).unwrap();
        assert!(result["outcome"] == "gave_up" || Validator::new(&domain, &problem).accepts(&plan));
        let steps = if plan.is_empty() { f64::NAN } else { plan.len() as f64 };

        let mut theirs = Command::new(words[0]);
        theirs.args(&words[1..]).args(["--alias", "lama-first", "--search-time-limit", &LIMIT_SECONDS.to_string()]);
        let (peer_process, printed) = run(&mut theirs, folder.path());
        let figure = |label: &str| {
            let number = printed.split(label).nth(1).and_then(|rest| rest.split(['s', ' ']).next());
            number.and_then(|number| number.parse().ok()).unwrap_or(f64::NAN)
        };
        let search = result["search_us"].as_f64().unwrap() / 1e3;
        let figures = [process, peer_process, search, 1e3 * figure("Search time: "), steps, figure("Plan length: ")];
        samples.iter_mut().zip(figures).for_each(|(sample, figure)| sample.push(figure));
    }
    let [process, peer_process, search, peer_search, steps, peer_steps] =
        samples.map(|mut all| quantile(&mut all, 0.5));
    let ratio = peer_process / process;
    let row = format!(
        "{process:.1} | {peer_process:.0} | {ratio:.1} | {search:.2} | {peer_search:.2} | {steps} | {peer_steps}"
    );
    println!("| {name} | {} |", row.replace("NaN", "-"));
}

/// The time of `Mediator::act` for a player who acts at random in half of the turns. Play stops when the story is lost.
fn reply_times(outside: &[Outside]) {
    println!(
        "| Story | Actions | Median, µs | 99%, µs | Most, µs | Exceptional | Their median, µs |\n|{}",
        " --- |".repeat(7)
    );
    let report = |name: &str, times: &[(f64, Kind)]| {
        let mut all: Vec<_> = times.iter().map(|&(time, _)| time).collect();
        let mut hard: Vec<_> =
            times.iter().filter(|(_, kind)| *kind == Kind::Exceptional).map(|&(time, _)| time).collect();
        let ([median, high, most], typical) =
            ([0.5, 0.99, 1.0].map(|share| quantile(&mut all, share)), quantile(&mut hard, 0.5));
        let row = format!("{} | {median:.1} | {high:.0} | {most:.0} | {} | {typical:.0}", all.len(), hard.len());
        println!("| {name} | {} |", row.replace("NaN", "-"));
    };
    let mut all = Vec::new();
    for problem in outside.iter().filter(|problem| problem.expected["solvable"] == "yes") {
        let times = play(problem.folder.join("domain.pddl"));
        report(&problem.expected["name"], &times);
        all.extend(times);
    }
    report("all of those", &all);
    report("ferry", &play("domains/ferry/mediation.ron".into()));
}

fn play(story: PathBuf) -> Vec<(f64, Kind)> {
    let (mut mediator, mut times) = (Mediator::new(Scenario::open(story).unwrap()), Vec::new());
    for mut random in (0..PLAYTHROUGHS).map(|run| stream(7, run)) {
        mediator.reset();
        for _ in 0..TURNS {
            if let Some(action) = (StrayPlayer { stray: 0.5 }).choose(&mediator, &mut random) {
                let began = Instant::now();
                let kind = mediator.act(action).unwrap().kind;
                times.push((began.elapsed().as_secs_f64() * 1e6, kind));
            }
            if mediator.advance().is_err() || matches!(mediator.status(), Status::Ended | Status::Lost) {
                break;
            }
        }
    }
    times
}
