//! The command line, run as a user runs it, from a folder with nothing in it.

mod common;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use common::*;
use serde_json::Value;

struct Ran {
    status: i32,
    out: String,
    err: String,
}

fn run_with(folder: &Path, arguments: &str, input: &str) -> Ran {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    command
        .current_dir(folder)
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(folder: &Path, arguments: &str) -> Ran {
    run_with(folder, arguments, "")
}

fn json(folder: &Path, arguments: &str) -> Value {
    let ran = run(folder, &format!("{arguments} --json"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

fn folder_with(story: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in [story.to_owned(), format!("{story}.map")] {
        std::fs::write(folder.path().join(format!("{name}.ron")), text(&name)).unwrap();
    }
    folder
}

#[test]
fn bundled_content_works_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        json(folder.path(), "check domains/empath.ron domains/lighthouse.ron maps/empath.ron")["diagnostics"],
        Value::Array(vec![])
    );
    let solved = json(folder.path(), "solve domains/empath.ron");
    assert!(solved["optimal"].as_f64() > solved["unmanaged"].as_f64());
}

#[test]
fn results_replace_only_files_of_their_own_kind() {
    let folder = folder_with("corridor");
    let compare = |outputs: &str| {
        run(folder.path(), &format!("compare corridor.ron --runs 2 --strategies none {outputs}")).status
    };
    std::fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    let refused = ["--report corridor.ron", "--csv notes.txt", "--csv same --report same"];
    assert_eq!(refused.map(compare), [1; 3]);
    assert_eq!(std::fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
    assert_eq!(["--report a.html --csv a.csv"; 2].map(compare), [0; 2]);
    assert_eq!(run(folder.path(), "serve corridor.ron --policy notes.txt --prepare-in-background").status, 1);
}

#[test]
fn a_new_story_is_sound_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run(folder.path(), "new tale").status, 0);
    assert!(run(folder.path(), "check tale/story.ron").out.contains("0 errors, 0 warnings"));
    std::fs::write(folder.path().join("tale/map.ron"), "mine").unwrap();
    assert_eq!(run(folder.path(), "new tale").status, 1);
    assert_eq!(run(folder.path(), "compare domains/empath.ron --csv tale/map.ron").status, 1);
    assert_eq!(std::fs::read_to_string(folder.path().join("tale/map.ron")).unwrap(), "mine");
}

#[test]
fn exit_statuses_tell_bad_input_from_wrong_usage() {
    let folder = folder_with("medium29");
    let checked = run(folder.path(), "check gone.ron --json");
    assert_eq!(
        (checked.status, &serde_json::from_str::<Value>(&checked.out).unwrap()["diagnostics"][0]["severity"]),
        (1, &"error".into())
    );
    assert_eq!(run(folder.path(), "solve medium29.ron").status, 1);
    let misspelt = run(folder.path(), "compare medium29.ron --strategies optimel");
    assert!(misspelt.status == 2 && misspelt.err.contains("did you mean \"optimal\""));
}

#[test]
fn a_comparison_is_the_same_at_any_thread_count() {
    let folder = folder_with("dungeon");
    let compare = |more: &str| {
        json(folder.path(), &format!("compare dungeon.ron --runs 300 --strategies random,none,sas+:2,default {more}"))
    };
    let one = compare("--threads 1 --csv runs.csv");
    assert_eq!(one, compare("--threads 3"));
    assert_ne!(one, compare("--seed 1"));
    let (none, best) = (&one["strategies"][0], &one["strategies"][3]);
    assert_eq!(
        (&none["name"], &none["percentile"], &best["method"]),
        (&"none".into(), &50.0.into(), &"optimal".into())
    );
    assert!(best["ci95"][0].as_f64() > none["ci95"][1].as_f64());
    let rows = std::fs::read_to_string(folder.path().join("runs.csv")).unwrap();
    let scores = rows
        .lines()
        .filter(|row| row.starts_with("default,"))
        .map(|row| row.split(',').nth(2).unwrap().parse::<f64>().unwrap());
    assert_near(scores.sum::<f64>() / 300.0, best["mean"].as_f64().unwrap(), 1e-12);
}

#[test]
fn the_session_in_the_docs_is_what_serve_says() {
    let page = include_str!("../docs/embedding.md");
    let lines = |mark| {
        page.lines().filter_map(|line| line.strip_prefix(mark)).map(|line| format!("{line}\n")).collect::<String>()
    };
    let served = run_with(folder_with("corridor").path(), "serve corridor.ron", &lines("> "));
    assert!(served.status == 0 && !served.out.is_empty());
    assert_eq!(served.out, lines("< "));
}

#[test]
fn a_prepared_policy_is_used_until_the_story_changes() {
    let folder = folder_with("medium29");
    assert_eq!(json(folder.path(), "prepare medium29.ron --effort 0.1")["method"], "learned");
    let compare = "compare medium29.ron --strategies default --runs 20 --budget-work 1 --effort 0";
    assert!(json(folder.path(), compare)["strategies"][1]["mean"].as_f64().unwrap() > 0.81);
    let stale = run(folder.path(), &format!("{compare} --weight density=1"));
    assert!(stale.status == 0 && stale.err.contains("no longer matches"));
    assert_eq!(run(folder.path(), &format!("{compare} --weight density=1 --policy medium29.policy")).status, 1);
}

#[test]
fn serving_can_begin_before_preparation_ends() {
    let served = run_with(
        folder_with("large120").path(),
        "serve large120.ron --prepare-in-background --effort 100",
        "{\"op\":\"decide\"}",
    );
    assert_eq!((served.status, served.out.as_str()), (0, "{\"ok\":true,\"action\":null}\n"));
}

#[test]
fn saves_from_serve_can_be_fitted() {
    let folder = folder_with("corridor");
    let play = "{\"op\":\"reset\"}\n{\"op\":\"happened\",\"plot_point\":\"read_note\"}\n{\"op\":\"save\"}\n".repeat(6);
    let replies = run_with(folder.path(), "serve corridor.ron", &play).out;
    std::fs::write(
        folder.path().join("log.jsonl"),
        replies.lines().filter(|reply| reply.contains("save")).collect::<Vec<_>>().join("\r\n"),
    )
    .unwrap();
    let fitted = json(folder.path(), "fit corridor.ron log.jsonl");
    assert_eq!((&fitted["choices"], &fitted["models"][0]["name"]), (&6.into(), &"fitted".into()));
    assert!(fitted["leanings"]["ending"].as_f64().unwrap() < 0.0, "this player never rushes to the ending");
}
