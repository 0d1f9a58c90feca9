//! What the views are told is what the commands say, and follows the unsaved edits.

use std::process::Command;

use serde_json::{Value, json};
use storyhelm::content::Memory;
use storyhelm::studio::Studio;

use crate::{Desk, PICNIC, ask, repository};

fn bundled(request: Value) -> Value {
    ask(&Studio::open(&repository().join("domains"), Memory::default()).unwrap(), request)
}

fn command(arguments: &str) -> Value {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    let output = command.args(arguments.split(' ')).arg("--json").current_dir(repository().join("domains")).output();
    serde_json::from_slice(&output.unwrap().stdout).unwrap()
}

fn rehearsal(main: &str, cast: Value, question: Value) -> Value {
    json!({ "op": "rehearse", "work": { "main": main }, "cast": cast, "ask": question })
}

fn column(rows: &Value, key: &str) -> Vec<Value> {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn only_main_files_are_works() {
    let works = column(&bundled(json!({ "op": "folder" }))["works"], "main");
    for (file, is_work) in [
        ("manor.ron", true),
        ("noir/mediation.ron", true),
        ("conversation.ron", true),
        ("manor/plot.ron", false),
        ("starter/map.ron", false),
        ("noir/problem.pddl", false),
        ("conversation.tsv", false),
        ("concepts.tsv", false),
    ] {
        assert_eq!(works.contains(&json!(file)), is_work, "{file}");
    }
}

#[test]
fn a_simulation_gives_the_figures_of_the_command() {
    let simulate = |main: &str| {
        let work = json!({ "main": main, "options": { "seed": 3 } });
        bundled(json!({ "op": "simulate", "work": work, "runs": 6 }))["result"].take()
    };
    let compared = command("compare starter/story.ron --strategies default --runs 6 --seed 3");
    assert_eq!(column(&simulate("starter/story.ron")["strategies"], "mean"), column(&compared["strategies"], "mean"));

    assert_eq!(simulate("noir/mediation.ron"), command("compare noir/mediation.ron --runs 6 --seed 3"));
    for main in ["manor.ron", "village.ron", "mystery.ron", "conversation.ron"] {
        assert_eq!(simulate(main), command(&format!("playtest {main} --runs 6 --seed 3")), "{main}");
    }
}

#[test]
fn a_changed_weight_moves_the_distribution_but_not_that_of_the_saved_file() {
    let desk = Desk::story();
    let scores = |saved| {
        desk.ask(json!({ "op": "distribution", "work": { "main": "story.ron", "saved": saved } }))["scores"].take()
    };
    let before = scores(false);
    desk.edit("story.ron", json!({ "do": "set", "path": ["evaluation", "manipulation"], "value": { "raw": "9" } }));
    assert_ne!(scores(false), before);
    assert_eq!(scores(true), before);
}

#[test]
fn the_uses_of_a_status_include_its_group_and_no_word_that_only_looks_like_it() {
    let text = PICNIC
        .replace("You look {initiator.praise}.", "You look cheerful.")
        .replace("\"embarrassed\", lasts", "\"cheerful_too\"), (id: \"embarrassed\", lasts");
    let desk = Desk::with(&[(
        "a.ron",
        text.replace("rejected: [(changes: \"", "rejected: [(changes: \"cheerful_too(initiator), ").as_bytes(),
    )]);
    let uses = |term| desk.ask(json!({ "op": "uses", "main": "a.ron", "query": { "files": ["a.ron"], "term": term } }));
    assert_eq!(
        column(&uses("cheerful")["rows"], "path"),
        [json!(["microtheories", 0, "rules", 0]), json!(["microtheories", 0, "rules", 1]), json!([])]
    );
    let shy = uses("shy");
    assert_eq!(column(&shy["rows"], "entry"), ["outgoing", "cleo", "compliment"]);
    assert_eq!(shy["rows"][2]["weight"], "-2");
    assert_eq!(shy["counts"]["shy"], json!({ "weights": 1, "conditions": 0, "changes": 0, "mentions": 2 }));
    assert!(column(&uses("mean")["rows"], "path").contains(&json!(["moves", 0, "rejected", 0])), "a line recalls it");
}

#[test]
fn a_situation_changes_each_moves_score_rule_by_rule() {
    let mut request =
        rehearsal("picnic.ron", json!({ "initiator": "ada", "responder": "bram" }), json!({ "of": "scores" }));
    let weights = |request: &Value| {
        column(&bundled(request.clone())["moves"][0]["explanation"]["initiator"]["reasons"], "weight")
    };
    assert_eq!(weights(&request), [2, 1]);
    request["changes"] = json!(["not cheerful(ada)", "holding(cleo, pie)"]);
    assert_eq!(weights(&request), [1]);
    assert!(bundled(request)["moves"][2]["refusal"].as_str().unwrap().contains("Ada is holding"));
}

#[test]
fn every_effect_is_spoken_by_any_speakers_whether_it_applies_or_not() {
    let takes = |initiator, responder| {
        let cast = json!({ "initiator": initiator, "responder": responder });
        bundled(rehearsal("picnic.ron", cast, json!({ "of": "move", "id": "compliment" })))["takes"].take()
    };
    assert_eq!(column(&takes("ada", "bram"), "is_chosen"), [false, true, false]);
    let other = takes("bram", "cleo");
    assert_eq!(column(&other, "holds"), [true, false, true]);
    assert_eq!(other[1]["cues"][0]["text"], "You make me think of roses, Cleo.");
    assert_eq!(other[1]["cues"][1], json!({ "slot": "like", "lines": [] }));
}

#[test]
fn a_mix_in_is_the_telling_for_that_speaker_and_mood_and_a_quest_shows_each_pairing() {
    let manual = include_str!("../../docs/game-master.md");
    let desk = Desk::with(&[("a.ron", manual.split("```ron").nth(1).unwrap().split("```").next().unwrap().as_bytes())]);
    let mixed = |responder| {
        let question = json!({ "of": "move", "id": "chat", "mix_in": "forged" });
        let reply = desk.ask(rehearsal("a.ron", json!({ "initiator": "you", "responder": responder }), question));
        column(&reply["takes"][0]["cues"][1]["lines"], "text")
    };
    assert_eq!(mixed("bram"), ["That is not her hand at all, Sam."]);
    assert!(mixed("ada").is_empty());

    let ends =
        desk.ask(rehearsal("a.ron", json!({}), json!({ "of": "quest", "id": "make_peace" })))["goals"][0]["ends"]
            .take();
    assert_eq!([column(&ends, "is_as_asked"), column(&ends, "is_default")], [[true, false], [true, false]]);
    assert_eq!([&ends[0]["cues"][0]["speaker"], &ends[0]["cues"][0]["text"]], ["ada", "Thank you."]);
}

#[test]
fn the_brainstormer_gives_the_paths_of_the_command_and_reads_a_draft() {
    let ideas = |file: Option<&str>, from, to| json!({ "op": "brainstorm", "graph": { "file": file, "language": "en" }, "query": { "from": from, "to": to } });
    assert_eq!(bundled(ideas(None, "cave", "light"))["paths"], command("brainstorm cave light")["paths"]);

    let desk = Desk::with(&[("own.tsv", b"moth\tLoves\tlamp\n")]);
    let revision = &desk.ask(json!({ "op": "text", "file": "own.tsv" }))["revision"];
    desk.ask(json!({ "op": "set_text", "file": "own.tsv", "revision": revision, "text": "moth\tLoves\tlamp\nbat\tEats\tmoth\n" }));
    assert_eq!(desk.ask(ideas(Some("own.tsv"), "lamp", "bat"))["paths"][0]["concepts"], json!(["lamp", "moth", "bat"]));
}
