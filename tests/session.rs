//! Any content opens as a session, and an edit to it keeps the playthrough or changes nothing.

mod common;

use common::*;
use serde_json::{Value, json};
use storyhelm::content::{Disk, Memory};
use storyhelm::session::{List, Notice, OpenError, Options, files_wanted};
use storyhelm::{Manager, Session};

fn ask(session: &mut Session, request: Value) -> Value {
    session.request(request.to_string().as_bytes())
}

fn save(session: &mut Session) -> Value {
    ask(session, json!({ "op": "save" }))["save"].take()
}

fn in_memory(name: &str) -> Memory {
    let map = format!("{name}.map");
    Memory::default().with("story.ron", text(name)).with(format!("{map}.ron"), text(&map))
}

fn corridor_under_way() -> Session {
    let mut session = Session::open("story.ron", in_memory("corridor"), &Options::default()).unwrap();
    ask(&mut session, json!({ "op": "decide" }));
    ask(&mut session, json!({ "op": "happened", "plot_point": "read_note" }));
    session
}

fn reload(session: &mut Session, story: String) -> Value {
    ask(session, json!({ "op": "reload", "files": { "story.ron": story } }))
}

#[test]
fn options_are_read_from_json_and_checked() {
    let open = |options: &str| Session::open(path("corridor"), Disk, &Options::from_json(options)?);
    let saved = save(&mut open(r#"{"strategy":"sas+:3","seed":7,"player":"uniform"}"#).unwrap());
    assert_eq!((&saved["strategy"], &saved["seed"]), (&json!("sas+:3"), &json!("7")));
    for (options, words) in [
        (r#"{"stratgy":"none"}"#, "unknown field `stratgy`"),
        (r#"{"strategy":"optimel"}"#, "did you mean \"optimal\""),
        (r#"{"effort":-1}"#, "from 0 to 1000"),
        (r#"{"variety":2}"#, "from 0 to 1"),
        (r#"{"budget_us":1,"budget_work":1}"#, "not both"),
        (r#"{"weights":{"densty":1}}"#, "did you mean \"density\""),
        (r#"{"policy":"gone.policy"}"#, "refused gone.policy"),
    ] {
        let refusal = open(options).err().unwrap().to_string();
        assert!(refusal.contains(words), "{refusal}");
    }
}

#[test]
fn an_edit_keeps_the_playthrough_and_takes_effect() {
    let mut session = corridor_under_way();
    let events = save(&mut session)["events"].take();
    let reply = reload(&mut session, text("corridor").replace("free_vault", "oil_hinges"));
    assert!(reply["changes"].as_array().unwrap().contains(&json!("action \"oil_hinges\" is new")), "{reply}");
    assert_eq!(save(&mut session)["events"], events);
    assert_eq!(session.reload().unwrap().changes, [""; 0], "the edit should stay in place");
    assert_eq!(ask(&mut session, json!({ "op": "decide" }))["action"], "oil_hinges");
}

#[test]
fn a_faulty_edit_changes_nothing() {
    let mut session = corridor_under_way();
    let before = save(&mut session);
    let reply = reload(&mut session, text("corridor").replace("room:", "rom:"));
    assert_eq!((&reply["ok"], &reply["diagnostics"][0]["file"]), (&json!(false), &json!("story.ron")));
    let other_story = text("corridor").replace("read_note", "a").replace("open_vault", "b");
    for (files, words) in [
        (json!({ "story.ron": other_story }), "another story"),
        (json!({ "storey.ron": "" }), "no file at storey.ron"),
        (json!(3), "expected a map"),
    ] {
        let reply = ask(&mut session, json!({ "op": "reload", "files": files }));
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(words)), "{reply}");
    }
    assert_eq!(session.reload().unwrap().changes, [""; 0]);
    assert_eq!(save(&mut session), before);
}

#[test]
fn a_pddl_story_is_reloaded_from_disk() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["mediation.ron", "domain.pddl", "problem.pddl"] {
        std::fs::copy(format!("domains/noir/{name}"), folder.path().join(name)).unwrap();
    }
    let mut session = Session::open(folder.path().join("mediation.ron"), Disk, &Options::default()).unwrap();
    ask(&mut session, json!({ "op": "act", "action": "(take-object thursday grenade warehouse)" }));
    let (before, domain) = (save(&mut session), folder.path().join("domain.pddl"));
    assert_eq!(before["history"].as_array().unwrap().len(), 1);
    std::fs::write(&domain, "(define (domain").unwrap();
    assert!(matches!(session.reload(), Err(OpenError::Content(_))));
    std::fs::copy("domains/noir/domain.pddl", &domain).unwrap();
    assert_eq!(session.reload().unwrap().changes, [""; 0]);
    assert_eq!(save(&mut session), before);
}

#[test]
fn a_strategy_prepared_in_the_background_takes_over() {
    let options = Options { prepare_in_background: true, ..Options::default() };
    let mut session = Session::open(path("corridor"), Disk, &options).unwrap();
    let manager = session.served::<Manager>().unwrap();
    let first_move = (0..6000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        manager.reset();
        manager.decide()
    });
    assert_eq!(first_move, manager.story().actions().get("jam_vault"));
}

#[test]
fn a_stale_policy_is_a_warning_and_training_is_told_of() {
    let (files, mut shares) = (in_memory("medium29").with("story.policy", "no policy"), Vec::new());
    let mut on_notice = |notice| shares.extend(if let Notice::Preparing(share) = notice { Some(share) } else { None });
    let options = Options { effort: 0.01, ..Options::default() };
    let session = Session::open_with("story.ron", files, &options, &mut on_notice).unwrap();
    assert!(session.warnings()[0].contains("refused story.policy"), "{:?}", session.warnings());
    assert!(!shares.is_empty() && shares.is_sorted());
}

#[test]
fn the_files_wanted_grow_with_the_files_at_hand() {
    let wanted = |files: Memory| Vec::from_iter(files_wanted("story.ron".as_ref(), &files, &Options::default()));
    assert_eq!(wanted(Memory::default()), ["story.policy", "story.ron"].map(String::from));
    assert_eq!(wanted(in_memory("corridor")), ["corridor.map.ron", "story.policy", "story.ron"].map(String::from));
}

#[test]
fn a_description_lists_things_in_the_order_of_their_numbers() {
    let mut session = corridor_under_way();
    let story = ask(&mut session, json!({ "op": "describe" }));
    let [action, point] = [(List::Actions, "jam_vault"), (List::PlotPoints, "open_vault")]
        .map(|(list, name)| session.number(list, name).unwrap() as usize);
    assert_eq!(story["actions"][action]["effects"], json!([{ "verb": "deny", "plot_point": "open_vault" }]));
    assert_eq!(story["plot_points"][point]["ending"], true);
    assert_eq!(session.report(point as u32), Ok(true));
    assert!(session.report(2).is_err());
}
