//! The manager takes the game's word for what happened, and carries on.

mod common;

use common::*;
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::drama::strategies::StrategyKind;
use storyhelm::drama::{Change, LoadError, Save, Surprise};

fn session(name: &str) -> Session {
    Session::new(manager(&reference(name), StrategyKind::Default))
}

fn ask(session: &mut Session, request: Value) -> Value {
    let reply = session.request(request.to_string().as_bytes());
    assert_eq!(reply["ok"], true, "{reply}");
    reply
}

fn op(session: &mut Session, op: &str) -> Value {
    ask(session, json!({"op": op}))
}

#[test]
fn a_playthrough_over_the_protocol() {
    let session = &mut session("corridor");
    assert_eq!(op(session, "decide")["action"], "jam_vault");
    assert_eq!(op(session, "decide")["action"], Value::Null, "a second decision in one turn passes");
    assert_eq!(op(session, "predict")["next"], json!({"read_note": 1.0}));
    let moves = op(session, "explain")["moves"].take();
    assert_eq!(
        (&moves[0]["action"], &moves[0]["chosen"], &moves[2]["action"]),
        (&json!("jam_vault"), &json!(true), &Value::Null)
    );
    assert_near(moves[0]["value"].as_f64().unwrap(), 0.96, 1e-12);
    assert_near(moves[0]["features"]["manipulation"].as_f64().unwrap(), 0.8, 1e-12);
    assert_eq!(ask(session, json!({"op": "happened", "plot_point": "read_note"}))["ended"], false);
    assert_eq!(op(session, "decide")["action"], "free_vault");
    assert_eq!(ask(session, json!({"op": "happened", "plot_point": "open_vault"}))["ended"], true);
    assert_near(op(session, "score")["score"].as_f64().unwrap(), 0.96, 1e-12);
    assert_eq!(
        (op(session, "decide")["action"].take(), op(session, "predict")["next"].take()),
        (Value::Null, json!({}))
    );
    op(session, "reset");
    assert_eq!(op(session, "score")["score"], 1.0);
}

#[test]
fn a_failed_or_unavailable_action_gives_way_to_the_next_best() {
    let session = &mut session("corridor");
    op(session, "decide");
    assert_eq!(op(session, "failed")["undone"], "jam_vault");
    assert_eq!(op(session, "score")["score"], 1.0);
    assert_eq!(op(session, "decide")["action"], "paper_rustles");
    op(session, "reset");
    ask(session, json!({"op": "unavailable", "actions": ["jam_vault", "paper_rustles"]}));
    ask(session, json!({"op": "unavailable", "actions": ["jam_vault"]}));
    assert_eq!(op(session, "decide")["action"], "paper_rustles");
}

#[test]
fn a_denial_that_could_not_be_lifted_is_tried_again() {
    let session = &mut session("corridor");
    let jam = |session: &mut Session| {
        op(session, "reset");
        assert_eq!(op(session, "decide")["action"], "jam_vault");
        ask(session, json!({"op": "happened", "plot_point": "read_note"}));
    };
    jam(session);
    op(session, "decide");
    assert_eq!(op(session, "failed")["undone"], "free_vault");
    assert_eq!(op(session, "decide")["action"], Value::Null);
    assert_eq!(op(session, "decide")["action"], "free_vault");
    jam(session);
    ask(session, json!({"op": "unavailable", "actions": ["free_vault"]}));
    assert_eq!(op(session, "decide")["action"], Value::Null);
    ask(session, json!({"op": "unavailable", "actions": []}));
    assert_eq!(op(session, "decide")["action"], "free_vault");
}

#[test]
fn a_refused_request_changes_nothing() {
    let session = &mut session("dungeon");
    ask(session, json!({"op": "unavailable", "actions": ["lock_king_door"]}));
    let before = op(session, "save");
    for (line, says) in [
        (&b"{\"op\":\"happened\",\"plot_point\":\"king_ded\"}"[..], "did you mean \"king_dead\""),
        (b"{\"op\":\"unavailable\",\"actions\":[\"king_calls_out\",\"nope\"]}", "unknown action"),
        (b"{\"op\":\"placed\",\"plot_point\":\"king_dead\",\"room\":\"z9\"}", "unknown room"),
        (b"{\"op\":\"decide\",\"now\":true}", "unknown field"),
        (b"{\"op\":\"dance\"}", "unknown variant"),
        (b"{\"op\":\"failed\"}", "no action"),
        (b"{\"op\":\"load\",\"save\":{\"version\":99}}", "version 99"),
        (b"{\"op\":\"load\",\"save\":7}", "not a Storyhelm save"),
        (b"[\"decide\"]", "JSON object"),
        (b"{\"op\":\"\xff\"}", "UTF-8"),
        (b"", "JSON object"),
    ] {
        let reply = session.request(line);
        assert!(reply["ok"] == false && reply["error"].as_str().unwrap().contains(says), "{reply}");
    }
    assert_eq!(op(session, "save"), before);
}

#[test]
fn an_impossible_point_is_accepted_and_reported() {
    let mut manager = manager(&reference("dungeon"), StrategyKind::Default);
    let mut surprise = |point| manager.happened(point).unwrap().surprise;
    assert_eq!(surprise("get_talisman"), Some(Surprise::RequirementsNotMet));
    assert_eq!(surprise("get_talisman"), Some(Surprise::AlreadyHappened));
    assert_eq!(surprise("get_candle"), Some(Surprise::OutOfReach));
    assert_eq!(surprise("info_jail"), None);
    while !manager.progress().has_ended() {
        manager.decide();
        let (point, _) = manager.predict()[0];
        assert_eq!(manager.report(point).surprise, None);
    }
}

const FAR_CLUE: &str = r#"(id: "clue", room: "r7"), (id: "other", room: "r2"), (id: "end", room: "r1", requires: ["clue", "other"], ending: true)"#;
const WHISPER: &str = r#"(id: "whisper", effect: Cause("clue"), manipulation: 0.2)"#;

#[test]
fn a_cause_happens_where_the_player_stands_or_lapses() {
    let story = story(FAR_CLUE, WHISPER, "", "");
    let mut manager = manager(&story, StrategyKind::Default);
    assert!(manager.decide().is_some());
    let mut lapsed = manager.clone();
    manager.happened("clue").unwrap();
    assert_eq!((manager.progress().room(), manager.score().feature("density")), (story.map().start(), Some(1.0)));
    lapsed.happened("other").unwrap();
    lapsed.happened("clue").unwrap();
    assert_eq!(story.map().rooms().name(lapsed.progress().room()), "r7");
}

#[test]
fn density_uses_the_doors_really_walked_and_where_a_point_was_put() {
    let story = story(FAR_CLUE, "", "", "");
    let (room, mut manager) = (|name| story.map().rooms().find(name).unwrap(), after(&story, &[]));
    ["r1", "r0", "r1"].map(room).into_iter().for_each(|room| manager.moved(room));
    manager.placed(story.points().find("clue").unwrap(), room("r1"));
    assert!(manager.predict()[0].1 > 0.9);
    manager.happened("clue").unwrap();
    assert_near(manager.score().feature("density").unwrap(), 1.0 - 0.5 / 3.0, 1e-12);
}

#[test]
fn a_lost_player_gets_help_only_if_the_story_allows_it() {
    for (setting, is_helped) in [("", false), ("lost_after: 4", true)] {
        let story = story(FAR_CLUE, WHISPER, "", setting);
        let mut manager = manager(&story, StrategyKind::Default);
        manager.set_unavailable(story.actions().ids());
        assert_eq!(manager.decide(), None);
        manager.set_unavailable([]);
        for room in ["r1", "r0", "r1", "r0"] {
            assert_eq!(manager.decide(), None);
            manager.moved(story.map().rooms().find(room).unwrap());
        }
        assert_eq!(manager.decide().is_some(), is_helped);
    }
}

#[test]
fn a_save_loads_after_an_edit_and_says_what_changed() {
    let save = after(&story(FAR_CLUE, WHISPER, "", ""), &["other", "clue"]).save();
    let edited = story(
        r#"(id: "omen", room: "r3"), (id: "end", room: "r1", ending: true), (id: "clue", room: "r7")"#,
        "",
        "",
        "",
    );
    let mut manager = after(&edited, &[]);
    let changes = manager.load(&save).unwrap();
    let wanted = [
        Change::Added("plot point", "omen".into()),
        Change::Removed("plot point", "other".into()),
        Change::Removed("action", "whisper".into()),
        Change::Rules,
    ];
    assert_eq!(changes, wanted);
    assert!(manager.progress().has_happened(edited.points().find("clue").unwrap()));
    assert_eq!(manager.progress().turns(), 1);
    assert_eq!(after(&reference("corridor"), &[]).load(&save), Err(LoadError::OtherStory("Test".into())));
}

#[test]
fn a_save_in_format_1_still_loads() {
    let save: Save = serde_json::from_str(include_str!("saves/dungeon-1.json")).unwrap();
    let mut manager = manager(&reference("dungeon"), StrategyKind::Default);
    assert_eq!(manager.load(&save).unwrap(), []);
    assert_eq!(manager.save(), save);
    assert_eq!(manager.progress().turns(), 2);
}
