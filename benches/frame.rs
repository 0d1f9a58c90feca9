//! What a game gets from `storyhelm serve --budget-us 1000`: the wait at the start, the score, and the time a decision.
//!
//! `cargo bench --bench frame [-- STORY...]` prints one row a story. The times include the pipe, both ways.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use storyhelm::random::{draw, stream};
use storyhelm::statistics::Summary;

const USUAL_STORIES: [&str; 2] = ["tests/stories/medium29.ron", "tests/stories/large120.ron"];
/// Playthroughs go on until this many turns have been played.
const TURNS: usize = 30_000;

struct Server {
    process: Child,
    replies: BufReader<ChildStdout>,
}

impl Server {
    fn start(story: &str, strategy: &str) -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_storyhelm"))
            .args(["serve", story, "--strategy", strategy, "--budget-us", "1000"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        Self { replies: BufReader::new(process.stdout.take().unwrap()), process }
    }

    fn ask(&mut self, request: Value) -> Value {
        let mut line = format!("{request}\n");
        self.process.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        line.clear();
        self.replies.read_line(&mut line).unwrap();
        let reply: Value = serde_json::from_str(&line).unwrap();
        assert_eq!(reply["ok"], true, "{reply}");
        reply
    }

    /// The player draws from the server's own odds. Gives the scores, and the decisions' times in order of length.
    fn play(&mut self) -> (Vec<f64>, Vec<Duration>) {
        let (mut scores, mut times) = (Vec::new(), Vec::new());
        while times.len() < TURNS {
            let mut random = stream(1, scores.len() as u64);
            self.ask(json!({ "op": "reset" }));
            loop {
                let asked = Instant::now();
                self.ask(json!({ "op": "decide" }));
                times.push(asked.elapsed());
                let next = self.ask(json!({ "op": "predict" }))["next"].take();
                let odds: Vec<_> =
                    next.as_object().unwrap().iter().map(|(id, odds)| (id, odds.as_f64().unwrap())).collect();
                let point = draw(&odds, &mut random).expect("the story has no dead end");
                if self.ask(json!({ "op": "happened", "plot_point": point }))["ended"] == true {
                    break;
                }
            }
            scores.push(self.ask(json!({ "op": "score" }))["score"].as_f64().unwrap());
        }
        times.sort();
        (scores, times)
    }

    /// As Linux reports it.
    fn peak_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kilobytes: u64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
        Some(kilobytes.div_ceil(1024))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        self.process.wait().unwrap();
    }
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let stories = if named.is_empty() { USUAL_STORIES.map(String::from).to_vec() } else { named };
    println!("| Story | Runs | Unmanaged | Managed | Preparation | Median decision | 99th percentile | Memory |");
    println!("{}|", "| --- ".repeat(8));
    for story in stories {
        let (unmanaged, _) = Server::start(&story, "none").play();
        let (started, mut server) = (Instant::now(), Server::start(&story, "default"));
        server.ask(json!({ "op": "reset" }));
        let (preparation, (managed, times)) = (started.elapsed(), server.play());
        let runs = managed.len();
        let [unmanaged, managed] = [unmanaged, managed].map(|scores| {
            let Summary { mean, ci95 } = Summary::of(&scores);
            format!("{mean:.4} ± {:.4}", ci95[1] - mean)
        });
        let [median, slow] = [50, 99].map(|percent| times[times.len() * percent / 100]);
        let memory = server.peak_megabytes().map_or("-".to_owned(), |size| format!("{size} MB"));
        println!(
            "| {story} | {runs} | {unmanaged} | {managed} | {preparation:.1?} | {median:.2?} | {slow:.2?} | {memory} |"
        );
    }
}
