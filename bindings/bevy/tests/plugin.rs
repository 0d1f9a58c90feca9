//! The plugin, in an app with no window, plays as the session would by itself.

use bevy_app::App;
use bevy_ecs::prelude::*;
use storyhelm::content::Disk;
use storyhelm::session::Options;
use storyhelm::{Budget, Session};
use storyhelm_bevy::*;

fn open(path: &str, options: &str) -> Session {
    Session::open(format!("../../{path}"), Disk, &Options::from_json(options).unwrap()).unwrap()
}

fn app(session: &Session, work: u64, most_frames: u32) -> App {
    let mut app = App::new();
    app.insert_resource(FrameBudget { each_frame: Budget::Work(work), most_frames });
    app.add_plugins(StoryhelmPlugin).insert_resource(Storyhelm::new(session.clone()));
    app
}

fn frame(app: &mut App, told: &[Tell]) -> (Vec<Reply>, Vec<Option<String>>) {
    app.world_mut().write_message_batch(told.to_vec());
    app.update();
    let replies = app.world_mut().resource_mut::<Messages<Reply>>().drain().collect();
    (replies, app.world_mut().resource_mut::<Messages<Decided>>().drain().map(|decided| decided.action).collect())
}

#[test]
fn thinking_spread_over_frames_makes_the_moves_of_one_call() {
    let mut alone = open("tests/stories/medium29.ron", r#"{"strategy":"sas+:2","seed":3,"budget_work":120}"#);
    let (mut app, mut told, mut actions) = (app(&alone, 40, 3), vec![], 0);
    let manager = alone.manager().unwrap();
    for _ in 0..8 {
        let moves: Vec<_> = (0..4).map(|_| frame(&mut app, &std::mem::take(&mut told)).1).collect();
        (0..3).for_each(|_| _ = manager.think(Budget::Work(40)));
        let action = manager.commit().map(|action| manager.story().actions().name(action).to_owned());
        actions += usize::from(action.is_some());
        assert_eq!(moves, [vec![], vec![], vec![action], vec![]]);
        let point = manager.predict()[0].0;
        manager.report(point);
        told.push(Tell::Happened(manager.story().points().name(point).to_owned()));
    }
    assert!(actions > 0);
}

#[test]
fn a_settled_move_comes_at_once_and_a_failed_one_is_made_again() {
    let mut app = app(&open("tests/stories/corridor.ron", "{}"), 100, 60);
    assert_eq!(frame(&mut app, &[]).1, [Some("jam_vault".to_owned())]);
    let (replies, moves) = frame(&mut app, &[Tell::Moved("nowhere".into()), Tell::Reload, Tell::Failed]);
    assert!(replies[0].refusal().unwrap().contains("unknown room"));
    assert_eq!((replies[1].refusal(), &replies[2].fields["undone"]), (None, &json!("jam_vault")));
    assert_eq!(moves, [Some("paper_rustles".to_owned())]);
}

#[test]
fn waiting_on_a_denial_is_not_told_every_frame() {
    let mut app = app(&open("tests/stories/corridor.ron", "{}"), 100, 1);
    let unavailable = |actions: &[&str]| Tell::Request(json!({ "op": "unavailable", "actions": actions }));
    frame(&mut app, &[]);
    assert_eq!(frame(&mut app, &[unavailable(&["free_vault"]), Tell::Happened("read_note".into())]).1, []);
    assert_eq!(frame(&mut app, &[unavailable(&[])]).1, [Some("free_vault".to_owned())]);
}

#[test]
fn a_mediator_thinks_over_frames_while_later_requests_wait() {
    let mut alone = open("domains/noir/mediation.ron", "{}");
    let requests =
        [json!({ "op": "act", "action": "(take-object thursday grenade warehouse)" }), json!({ "op": "save" })];
    let mut app = app(&alone, 1, 1);
    assert_eq!(frame(&mut app, &requests.clone().map(Tell::Request)).0, []);
    let replies: Vec<_> = (0..200).flat_map(|_| frame(&mut app, &[]).0).map(|reply| reply.fields).collect();
    assert_eq!(replies, requests.map(|request| alone.request(request.to_string().as_bytes())));
}

#[test]
fn what_is_told_before_there_is_a_session_is_refused() {
    let mut app = App::new();
    app.add_plugins(StoryhelmPlugin);
    assert_eq!(frame(&mut app, &[Tell::Failed]).0[0].refusal(), Some("there is no Storyhelm resource"));
}
