//! Conversations on the command line, as a user runs it, and the examples in their manual.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::content::Memory;
use storyhelm::session::Options;

const MANUAL: &str = include_str!("../../docs/conversation.md");

/// The exit status and the standard output.
fn run(folder: &Path, arguments: &str, input: Option<&Path>) -> (i32, String) {
    let input = input.map_or(Stdio::null(), |path| std::fs::File::open(path).unwrap().into());
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    let output = command.current_dir(folder).args(arguments.split_whitespace()).stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

fn block(language: &str) -> &'static str {
    MANUAL.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

fn manuals_session() -> Session {
    let files = Memory::default().with("inn.csv", block("csv")).with("inn.ron", block("ron"));
    Session::open("inn.csv", files, &Options::default()).unwrap()
}

#[test]
fn the_manuals_scene_loads_and_its_session_is_true() {
    let mut session = manuals_session();
    assert_eq!(session.warnings(), [""; 0]);
    let lines: Vec<_> = block("text").lines().map(|line| &line[2..]).collect();
    assert!(lines.len() >= 6, "{lines:?}");
    for [request, reply] in lines.as_chunks().0 {
        assert_eq!(session.request(request.as_bytes()).to_string(), *reply);
    }
    assert_eq!(block("rust"), include_str!("../../examples/conversation.rs"));
}

#[test]
fn a_refused_request_changes_nothing_and_an_edit_is_reloaded_in_mid_sentence() {
    let mut session = manuals_session();
    let mut ask = |request: Value| session.request(request.to_string().as_bytes());
    ask(json!({ "op": "tick", "ms": 2000.5 }));
    let before = ask(json!({ "op": "save" }));
    for request in [
        json!({ "op": "tick", "ms": -1 }),
        json!({ "op": "tick", "ms": 1e300 }),
        json!({ "op": "say", "line": "key" }),
        json!({ "op": "stop" }),
        json!({ "op": "pace", "pace": 0, "turn_by_turn": true }),
        json!({ "op": "attend", "topic": "Weather", "actor": "Nobody" }),
        json!({ "op": "feel", "actor": "Host", "emotion": "Anger", "level": 101 }),
        json!({ "op": "load", "save": {} }),
        json!({ "op": "score" }),
    ] {
        assert_eq!(ask(request.clone())["ok"], false, "{request}");
    }
    assert_eq!(ask(json!({ "op": "save" })), before);
    let edit = json!({ "op": "reload", "files": { "inn.csv": block("csv").replace("We are shut", "We are closed") } });
    assert_eq!(ask(edit)["changes"], json!([]));
    assert!(ask(json!({ "op": "look" }))["speech"]["text"].as_str().unwrap().starts_with("We are closed"));
}

#[test]
fn the_games_own_changes_show_in_the_state() {
    let mut session = manuals_session();
    let mut ask = |request: Value| session.request(request.to_string().as_bytes());
    ask(json!({ "op": "attend", "topic": "room", "actor": "Guest" }));
    ask(json!({ "op": "feel", "actor": "Host", "emotion": "Anger", "level": 50 }));
    let actors = ask(json!({ "op": "state" }))["actors"].take();
    assert_eq!(
        [&actors["Guest"]["topics"]["Room"]["stage"], &actors["Host"]["topics"]["Room"]["stage"]],
        ["orientation", "hidden"]
    );
    assert_eq!(actors["Host"]["civility"], 0.0);
    ask(json!({ "op": "present", "actor": "Host", "present": false }));
    let happenings = ask(json!({ "op": "advance" }))["happenings"].take();
    assert!(happenings.as_array().unwrap().iter().all(|happening| happening["kind"] != "began"));
    assert_eq!(ask(json!({ "op": "look" }))["status"], "talked_out");
}

#[test]
fn check_gives_rows_and_its_status() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), "Title\n\nTopic\tStage\tActor\tComplexity\tText\nT\tNone\tA\tx\tHi")
        .unwrap();
    let (status, output) = run(folder.path(), "check a.txt --json", None);
    let found = &serde_json::from_str::<Value>(&output).unwrap()["diagnostics"][0];
    assert_eq!((status, &found["line"], &found["column"]), (1, &json!(4), &json!(4)));
    assert_eq!(
        run(folder.path(), "check domains/conversation.tsv", None),
        (0, "1 file checked: 0 errors, 0 warnings\n".into())
    );
}

#[test]
fn playtest_finds_a_softlock_whose_replay_leads_there() {
    let sheet = "Topic,Stage,Actor,Complexity,Text,Event,Needs
<b>T,Orientation,A,5,Hello there and good evening to you.
,Complication,A,6,And another thing.,,not slammed
,,P,6,<script>alert(1)</script>,slammed
,Climax,A,9,Goodbye.,left,not slammed
,Coda,A,50,<i>Never.";
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.csv"), sheet).unwrap();
    std::fs::write(folder.path().join("a.ron"), r#"Conversation(endings: ["left"], pace: 0.2)"#).unwrap();
    let (status, output) = run(folder.path(), "playtest a.csv --runs 10 --json --logs logs --report r.html", None);
    let result: Value = serde_json::from_str(&output).unwrap();
    assert_eq!((status, &result["never_reached"][0]["row"]), (0, &json!(6)));
    assert_eq!(result["players"][2]["endings"], json!({ "left": 10 }));
    let softlocks = result["softlocks"].as_array().unwrap();
    assert!(softlocks.len() > 10);
    for softlock in softlocks.iter().step_by(4) {
        let name = format!("logs/{}-undirected-{}.jsonl", softlock["player"].as_str().unwrap(), softlock["run"]);
        let (_, replies) = run(folder.path(), "serve a.csv", Some(&folder.path().join(name)));
        let replies: Vec<Value> = replies.lines().map(|reply| serde_json::from_str(reply).unwrap()).collect();
        let happenings = replies.iter().flat_map(|reply| reply["happenings"].as_array().unwrap());
        let heard = happenings.filter(|it| it["kind"] == "heard").map(|it| it["line"].clone());
        assert_eq!(
            (&heard.collect::<Value>(), &replies.last().unwrap()["status"]),
            (&softlock["said"], &json!("talked_out"))
        );
    }
    let page = std::fs::read_to_string(folder.path().join("r.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && page.contains("<polygon"));
    assert!(["<script", "<b>T", "<i>Never"].iter().all(|markup| !page.contains(markup)));
}
