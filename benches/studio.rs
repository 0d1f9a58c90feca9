//! An edit of a form and its check, in the library and over HTTP. The baseline only parses the same file with `ron`.
//!
//! The stories come from `tests/stories/make_story.py`, so this needs `python3`.

#[allow(dead_code)]
#[path = "../tests/social/naive.rs"]
mod naive;
#[path = "../tests/studio/server.rs"]
mod server;

use std::path::Path;
use std::process::Command;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::{Value, json};
use server::Server;
use storyhelm::content::Memory;
use storyhelm::studio::Studio;

const FILE: &str = "work.ron";

/// Types each of `texts` in turn into the field at `path`.
fn time_edits(criterion: &mut Criterion, name: &str, folder: &Path, path: &Value, texts: [&str; 2]) {
    let mut group = criterion.benchmark_group(format!("an edit of {name}"));
    group.sample_size(10);
    let text = std::fs::read_to_string(folder.join(FILE)).unwrap();
    group.bench_function("ron's parse alone", |bencher| bencher.iter(|| ron::from_str::<ron::Value>(&text).unwrap()));

    let (studio, server) = (Studio::open(folder, Memory::default()).unwrap(), Server::start(folder));
    let direct = |request: Value| studio.request(request.to_string().as_bytes());
    let over_http = |request: Value| -> Value {
        let response =
            server.send("POST /api HTTP/1.1\nHost: HOST\nContent-Type: application/json", &request.to_string());
        serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
    };
    for (way, ask) in [("library", &direct as &dyn Fn(Value) -> Value), ("http", &over_http)] {
        let (mut reply, mut texts) = (ask(json!({ "op": "text", "file": FILE })), texts.iter().cycle());
        group.bench_function(way, |bencher| {
            bencher.iter(|| {
                let edits = json!([{ "do": "set", "path": path, "value": { "text": texts.next() } }]);
                let revision = reply["revision"].as_str().unwrap();
                reply = ask(json!({ "op": "edit", "main": FILE, "file": FILE, "revision": revision, "edits": edits, "show": path }));
                assert!(reply["diagnostics"].as_array().unwrap().iter().all(|found| found["severity"] != "error"));
            })
        });
    }
}

fn edits(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    for (points, side) in [(10, 4), (500, 32), (5000, 100)] {
        let mut generator = Command::new("python3");
        generator.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stories/make_story.py"));
        generator.args([points, side, 1].map(|number| number.to_string())).arg(folder.path().join(FILE));
        assert!(generator.status().unwrap().success());
        let path = json!(["plot_points", points / 2, "thought"]);
        time_edits(criterion, &format!("{points} plot points"), folder.path(), &path, ["one", "another"]);
    }
    for rules in [50, 5000, 50_000] {
        std::fs::write(folder.path().join(FILE), naive::World::new(18, 32, rules, false, 7).text("")).unwrap();
        let path = json!(["microtheories", 0, "rules", rules / 2, "when"]);
        time_edits(criterion, &format!("{rules} rules"), folder.path(), &path, ["p5(c0, c1) > 10", "p5(c0, c1) > 20"]);
    }
}

criterion_group!(benches, edits);
criterion_main!(benches);
