//! PDDL stories on the command line, as a user runs it, and the examples in their manual.

mod common;
mod pddl_common;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use pddl_common::*;
use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::mediation::{Director, Mediator, Scenario};
use storyhelm::session::MediatedStory;
use storyhelm::{Budget, Session};

const MANUAL: &str = include_str!("../docs/mediation.md");
const DOMAIN: &str = include_str!("../domains/noir/domain.pddl");
const PROBLEM: &str = include_str!("../domains/noir/problem.pddl");
const SETTINGS: &str = include_str!("../domains/noir/mediation.ron");
const OLD_SAVE: &str = include_str!("saves/noir-1.json");

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    command.current_dir(folder).args(arguments.split_whitespace());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let status = output.status.code().unwrap();
    (
        status,
        String::from_utf8(if status == 0 { output.stdout } else { [output.stdout, output.stderr].concat() }).unwrap(),
    )
}

fn json_of(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{arguments} --json"), "").1).unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn block(language: &str) -> &'static str {
    MANUAL.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap()
}

fn session(problem: &str) -> Session {
    let scenario = Scenario::load("mediation.ron", &files(DOMAIN, problem).with("mediation.ron", SETTINGS)).unwrap().0;
    Session::new(MediatedStory { director: Director::new(Mediator::new(scenario)), budget: Budget::Work(1) })
}

fn ask(session: &mut Session, request: Value) -> Value {
    session.request(request.to_string().as_bytes())
}

#[test]
fn the_manuals_commands_run_from_any_folder() {
    let folder = folder_with(&[]);
    for line in block("sh").lines() {
        let (status, printed) =
            run(folder.path(), line.split('#').next().unwrap().strip_prefix("storyhelm").unwrap(), "");
        assert!(status == 0 && !printed.is_empty() && !printed.contains("warning:"), "{line}\n{printed}");
    }
    assert!(std::fs::read_to_string(folder.path().join("tree.svg")).unwrap().contains("operator revision"));
}

#[test]
fn the_manuals_settings_load_and_its_session_is_true() {
    let folder = folder_with(&[("domain.pddl", DOMAIN), ("problem.pddl", PROBLEM), ("mediation.ron", block("ron"))]);
    assert_eq!(json_of(folder.path(), "check mediation.ron domain.pddl")["diagnostics"], json!([]));
    let lines = |mark| block("text").lines().filter_map(move |line: &str| line.strip_prefix(mark));
    let (_, replies) =
        run(folder.path(), "serve domains/noir/mediation.ron", &lines("> ").collect::<Vec<_>>().join("\n"));
    assert_eq!(replies.lines().count(), lines("< ").count());
    for (reply, quoted) in replies.lines().zip(lines("< ")) {
        let [reply, quoted] = [reply, quoted].map(|line| serde_json::from_str::<Value>(line).unwrap());
        assert!(quoted.as_object().unwrap().iter().all(|(field, value)| reply[field] == *value), "{reply}");
    }
}

#[test]
fn plan_tells_solved_from_unsolvable_from_gave_up() {
    let unarmed = PROBLEM.replace("(has thursday pistol)", "").replace("(at grenade warehouse)", "");
    let folder = folder_with(&[("unarmed.pddl", &unarmed)]);
    let plan = |rest: &str| json_of(folder.path(), &format!("plan domains/noir/domain.pddl {rest}"));
    assert_eq!(plan("domains/noir/problem.pddl")["plan"], json!(["(shoot thursday big-boy pistol warehouse)"]));
    assert_eq!(plan("unarmed.pddl")["outcome"], "unsolvable");
    assert_eq!(plan("--budget-work 1")["outcome"], "gave_up");
    let (status, printed) = run(folder.path(), "plan domains/noir/domain.pddl unarmed.pddl --tree unarmed.pddl", "");
    assert!(status == 1 && printed.contains("will not be overwritten"), "{printed}");
}

#[test]
fn audit_uses_the_settings_beside_the_domain() {
    let repair = |files: &[_]| {
        let audit = json_of(folder_with(files).path(), "audit domain.pddl problem.pddl");
        assert_eq!(audit["complete"], true);
        assert_eq!(audit["dead_ends"][0]["witness"], json!(["(take-object thursday grenade warehouse)"]));
        audit["dead_ends"][0]["repair"].clone()
    };
    let files = [("domain.pddl", DOMAIN), ("problem.pddl", PROBLEM), ("mediation.ron", SETTINGS)];
    assert_eq!((repair(&files), repair(&files[..2])), (json!("operator_revision"), Value::Null));
}

#[test]
fn check_reads_a_domain_alone_or_with_its_problem() {
    let folder =
        folder_with(&[("world.pddl", DOMAIN), ("act1.pddl", &PROBLEM.replace("(faulty grenade)", "(faulty ?x)"))]);
    assert_eq!(run(folder.path(), "check world.pddl", "").0, 0);
    assert!(run(folder.path(), "check act1.pddl", "").1.contains("name this problem's domain"));
    let (status, printed) = run(folder.path(), "check world.pddl act1.pddl", "");
    assert!(status == 1 && printed.matches("act1.pddl:10:").count() == 1, "{printed}");
}

#[test]
fn compare_writes_a_report() {
    let folder = folder_with(&[]);
    let result = json_of(folder.path(), "compare domains/noir/mediation.ron --runs 40 --stray 1 --report out.html");
    let finished = |method: usize| result["strategies"][method]["finished"].as_u64().unwrap();
    assert!(finished(0) < 40 && finished(2) == 40, "{result}");
    assert!(std::fs::read_to_string(folder.path().join("out.html")).unwrap().contains("<th>failure_modes</th>"));
}

#[test]
fn the_adventure_takes_words_and_numbers_and_resumes_a_save() {
    let folder = folder_with(&[]);
    let (_, first) =
        run(folder.path(), "play domains/noir/mediation.ron", "dance\r\nTAKE gren\r\nwhy\r\nbig boy\r\nsave\r\n");
    for words in ["cannot do that", "picks up the grenade", "only a dud", "Which do you mean?", "--resume noir-1.json"]
    {
        assert!(first.contains(words), "{words}:\n{first}");
    }
    let (_, second) = run(folder.path(), "play domains/noir/mediation.ron --resume noir-1.json", "1\n");
    assert!(second.contains("Thursday has the grenade") && second.contains("The end."), "{second}");
    assert!(run(folder.path(), "play domains/noir/mediation.ron", "wait\n").1.contains("Big Boy is dead"));
}

#[test]
fn an_authors_text_cannot_command_the_terminal() {
    let settings = r#"Mediation(name: "\u{1b}[2J", names: [("big-boy", "\u{1b}[31m")])"#;
    let folder = folder_with(&[("domain.pddl", DOMAIN), ("problem.pddl", PROBLEM), ("mediation.ron", settings)]);
    let (status, printed) = run(folder.path(), "play mediation.ron", "hint\nplan\nwait\n");
    assert!(status == 0 && printed.contains("[31m") && !printed.contains('\u{1b}'), "{printed}");
}

#[test]
fn an_action_is_pending_until_its_thinking_is_done() {
    let mut session = session(PROBLEM);
    assert_eq!(ask(&mut session, json!({ "op": "think" }))["ok"], false);
    let mut reply = ask(&mut session, json!({ "op": "act", "action": "TAKE-OBJECT Thursday grenade warehouse" }));
    assert_eq!(reply["pending"], true);
    assert!(["advance", "save"].iter().all(|op| ask(&mut session, json!({ "op": op }))["ok"] == false));
    while reply["pending"] == true {
        reply = ask(&mut session, json!({ "op": "think" }));
    }
    assert_eq!(reply["alibi"]["rules"], json!(["faulty-grenades-explode"]));
    assert_eq!(ask(&mut session, json!({ "op": "save" }))["save"], serde_json::from_str::<Value>(OLD_SAVE).unwrap());
}

#[test]
fn a_save_of_format_1_loads_and_outlives_an_edit() {
    let save: Value = serde_json::from_str(OLD_SAVE).unwrap();
    let load = |problem: &str, save: &Value| {
        let mut session = session(problem);
        (ask(&mut session, json!({ "op": "load", "save": save })), ask(&mut session, json!({ "op": "state" })))
    };
    let (reply, state) = load(PROBLEM, &save);
    assert_eq!((&reply["changes"], &state["removed_rules"]), (&json!([]), &json!(["faulty-grenades-explode"])));
    assert!(state["facts"].as_array().unwrap().contains(&json!("(has thursday grenade)")));
    let (reply, _) = load(&PROBLEM.replace("(at grenade warehouse)", ""), &save);
    assert!(reply["changes"][0].as_str().unwrap().contains("is left out"), "{reply}");
    let (reply, state) = load(PROBLEM, &json!({ "version": 2 }));
    assert!(reply["error"].as_str().unwrap().contains("version 2") && state["history"] == json!([]));
}

proptest! {
    #![proptest_config(common::cases(1000))]

    #[test]
    fn a_mangled_save_is_refused_or_plays(edits in edits()) {
        let mut session = session(PROBLEM);
        let before = ask(&mut session, json!({ "op": "save" }));
        let is_loaded = session.request(&mangle(&format!(r#"{{"op":"load","save":{OLD_SAVE}}}"#), &edits))["ok"] == true;
        let after = ask(&mut session, json!({ "op": "save" }));
        prop_assert!(is_loaded || after == before);
        let answered = ["look", "plan", "advance"].map(|op| ask(&mut session, json!({ "op": op }))["ok"] == true);
        prop_assert_eq!(answered, [true; 3]);
    }
}
