//! Ensemble's worlds mean the same here.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::import::ensemble::import;

use crate::common::{cases, mangled, mangling};
use crate::{ask, column, serve};

fn storyhelm(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_storyhelm")).args(arguments).output().unwrap()
}

fn fact(category: &str, kind: &str, parties: &[&str], more: Value) -> Value {
    let mut fact = json!({"category": category, "type": kind, "first": parties[0], "second": parties.get(1)});
    fact.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    fact
}

/// Its roles are spelt like its characters, and two of its categories have a type of the same name.
fn files() -> Vec<(&'static str, String)> {
    let close = |parties: &[&str], more| fact("feeling", "close to", parties, more);
    let leaf = |name, accepts, more: Value| json!({"name": name, "isAccept": accepts, "effects": [close(&["responder", "initiator"], more)], "successMessage": "{Hugs}"});
    let files = [
        (
            "schema.json",
            json!({"schema": [
                {"category": "feeling", "isBoolean": false, "directionType": "directed", "types": ["Close to"], "defaultValue": 10},
                {"category": "bond", "isBoolean": true, "directionType": "reciprocal", "types": ["close to"], "defaultValue": false, "duration": 2},
            ]}),
        ),
        ("cast.json", json!({"cast": {"x": {"name": "Xan"}, "y z": {}, "w": {}}})),
        (
            "history.json",
            json!({"history": [{"pos": 1, "data": [fact("bond", "close to", &["x", "y z"], json!({}))]}, {"pos": 3, "data": []}]}),
        ),
        (
            "wishes.json",
            json!({"type": "volition", "rules": [
                {"name": "Old bonds", "conditions": [fact("bond", "close to", &["x", "y"], json!({"turnsAgoBetween": [1, "START"]}))],
                 "effects": [close(&["x", "y"], json!({"weight": 2, "intentType": "increase"})), close(&["y", "third"], json!({"weight": -1.5, "intentType": true}))]},
                {"name": "Off", "isActive": false, "conditions": [], "effects": [close(&["x", "y"], json!({"weight": 9, "intentType": true}))]},
            ]}),
        ),
        (
            "actions.json",
            json!({"actions": [
                {"name": "RAISE", "intent": close(&["initiator", "responder"], json!({"intentType": true})), "leadsTo": ["HUG"],
                 "influenceRules": [{"name": "Why not", "conditions": [], "weight": 5}]},
                {"name": "HUG", "leadsTo": ["warm", "warmer", "cold"]},
                leaf("warm", true, json!({"operator": "+", "value": 5})),
                {"name": "warmer", "salience": 1, "effects": [close(&["responder", "initiator"], json!({"operator": "+", "value": 200}))]},
                leaf("cold", false, json!({"value": 0})),
            ]}),
        ),
    ];
    files.into_iter().map(|(name, content)| (name, serde_json::to_string_pretty(&content).unwrap())).collect()
}

fn folder(files: &[(&str, String)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn the_table_is_printed_as_ensemble_prints_it() {
    let folder = folder(&files());
    let (folder, out) = (folder.path().to_str().unwrap(), folder.path().join("world.ron"));
    assert!(storyhelm(&["import", "ensemble", folder, "--out", out.to_str().unwrap()]).status.success());
    let table = String::from_utf8(storyhelm(&["volitions", out.to_str().unwrap()]).stdout).unwrap();
    let rows = [
        "from|to|category|type|intentType|weight",
        "x|w|feeling|close to|true|-1.5",
        "x|y z|feeling|close to|true|2",
        "y z|w|feeling|close to|true|-1.5",
        "y z|x|feeling|close to|true|2",
    ];
    assert_eq!(table.replace('\t', "|").lines().collect::<Vec<_>>(), rows);
}

#[test]
fn actions_become_moves_that_follow_the_volitions() {
    let mut session = serve(&import(folder(&files()).path()).unwrap().text);
    let mut menu = |initiator, responder| {
        ask(&mut session, json!({"op": "menu", "initiator": initiator, "responder": responder}))["moves"].take()
    };
    assert_eq!(column(&menu("x", "y z"), "score"), [7]);
    assert_eq!(menu("w", "x"), json!([]), "no rule speaks of this wish");
    let exchange = ask(&mut session, json!({"op": "act", "initiator": "x", "responder": "y z"}));
    assert_eq!((&exchange["effect"], &exchange["changes"][0]["to"]), (&json!("HUG.warmer"), &json!(100.0)));
}

#[test]
fn a_rule_with_an_unknown_type_is_an_error_at_that_rule() {
    let mut files = files();
    files[3].1 = files[3].1.replacen("close to", "clos to", 1);
    let fault = import(folder(&files).path()).unwrap_err().0.remove(0);
    assert!(
        fault.file.ends_with("wishes.json") && fault.line == 5 && fault.message.contains("did you mean \"close to\""),
        "{fault}"
    );
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_mangled_world_is_refused_or_loads(file in 0..5usize, edits in mangling()) {
        let mut files = files();
        files[file].1 = mangled(&files[file].1, &edits);
        match import(folder(&files).path()) {
            Ok(world) => prop_assert!(crate::check(&world.text).is_ok()),
            Err(faults) => prop_assert!(faults.has_errors()),
        }
    }
}

/// A script's `set` in our language, unless no rule knows its type.
fn change(predicate: &Value, world: &str) -> Option<String> {
    let id = predicate["type"].as_str().unwrap().replace([' ', '-'], "_");
    let parties: Vec<_> = ["first", "second"].iter().filter_map(|party| predicate[party].as_str()).collect();
    let fact = format!("{id}({})", parties.join(", "));
    world.contains(&format!("id: {id:?}")).then(|| {
        match (&predicate["value"], predicate["operator"].as_str().unwrap_or("=")) {
            (Value::Bool(false), _) => format!("not {fact}"),
            (Value::Number(value), operator) => format!("{fact} {}= {value}", operator.trim_matches('=')),
            _ => fact,
        }
    })
}

#[test]
#[ignore = "needs STORYHELM_OUTSIDE"]
fn every_outside_table_is_reproduced_at_each_step() {
    let worlds = PathBuf::from(std::env::var("STORYHELM_OUTSIDE").unwrap()).join("ensemble");
    let (scratch, mut tables) = (tempfile::tempdir().unwrap(), 0);
    let (file, read) = (scratch.path().join("world.ron"), |path: &Path| std::fs::read_to_string(path).unwrap());
    for folder in worlds.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let world = import(&folder).unwrap().text;
        std::fs::write(&file, &world).unwrap();
        let mut arguments = vec!["volitions".to_owned(), file.display().to_string()];
        for step in
            serde_json::from_str::<Value>(&read(&folder.join("script.json"))).unwrap()["steps"].as_array().unwrap()
        {
            match step["op"].as_str().unwrap() {
                "set" => arguments.extend(change(&step["predicate"], &world).map(|change| format!("--after={change}"))),
                "runTriggerRules" => arguments.push("--after=triggers".to_owned()),
                "nextTimeStep" => arguments.push("--after=turn".to_owned()),
                _ => {
                    let table = storyhelm(&arguments.iter().map(String::as_str).collect::<Vec<_>>()).stdout;
                    assert!(
                        table == read(&folder.join(step["file"].as_str().unwrap())).as_bytes(),
                        "{folder:?} {step}"
                    );
                    tables += 1;
                }
            }
        }
    }
    assert!(tables >= 16);
}
