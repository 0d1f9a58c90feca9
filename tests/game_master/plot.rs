//! Plot points are chosen and revealed, and games end, as in chapter 5.

use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::drama::strategies::StrategyKind;

use crate::common::{assert_near, cases, mangled, mangling};
use crate::{THE_END, ask, change, check, column, director, errand, house, perform, refusal, serve};

fn point(id: &str, storyline: &str, more: &str) -> String {
    format!(
        r#"(id: "{id}", storylines: ["{storyline}"], told: [(by: ["violet"], moods: ["like"], lines: ["{id}"])], {more}),"#
    )
}

fn active(session: &mut Session) -> Vec<(String, f64)> {
    director(session)["active"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| (it["plot_point"].as_str().unwrap().to_owned(), it["score"].as_f64().unwrap()))
        .collect()
}

fn revealed(occurrences: &Value) -> Option<&str> {
    occurrences[1]["plot_point"].as_str()
}

#[test]
fn the_manuals_game_has_no_warning() {
    assert_eq!(check(errand()).unwrap().1.0, []);
}

#[test]
fn scores_follow_depth_recency_and_the_shifting_weights() {
    let points = [
        point("a1", "a", ""),
        point("a2", "a", r#"requires: ["a1"]"#),
        point("b1", "b", r#"requires: ["a1"]"#),
        point("a3", "a", r#"requires: ["b1"]"#),
        point("end", "c", r#"requires: ["a2", "a3"], ending: true"#),
    ];
    let mut session = serve(&house(&format!("plot: (pause: 0), plot_points: [{}]", points.concat())));
    perform(&mut session, "like", "violet");
    // A quarter is told, so mixing is 0.525 and concentration 0.375.
    let after_one = active(&mut session);
    assert_eq!([&after_one[0].0, &after_one[1].0], ["b1", "a2"]);
    assert_near(after_one[0].1, 0.1, 1e-12);
    assert_near(after_one[1].1, 0.1 - 0.15, 1e-12);
    assert_eq!(revealed(&perform(&mut session, "like", "violet")), Some("b1"));
    // At half way the two cancel, and only depth is left.
    let after_two = active(&mut session);
    assert_eq!([&after_two[0].0, &after_two[1].0], ["a3", "a2"]);
    assert_near(after_two[0].1, 0.2, 1e-12);
    perform(&mut session, "like", "violet");
    assert_near(active(&mut session)[0].1, 0.1 + 0.15 * (1.0 + 0.25), 1e-12);
}

#[test]
fn three_points_are_active_and_ties_go_by_lot() {
    let points: String =
        (0..6).map(|n| point(&format!("p{n}"), "a", if n == 0 { "ending: true" } else { "" })).collect();
    let mut session = serve(&house(&format!("plot_points: [{points}]")));
    let draw = |seed| (ask(&mut session, json!({"op": "reset", "seed": seed})), active(&mut session)).1;
    let draws: Vec<_> = (0..6).map(draw).collect();
    assert!(draws.iter().all(|active| active.len() == 3) && draws.iter().any(|active| *active != draws[0]));
}

#[test]
fn a_point_needs_its_speaker_its_mood_and_more_than_five_moves() {
    let points = [point("rooms", "a", ""), point("end", "a", r#"requires: ["rooms"], ending: true"#)].concat();
    let mut session = serve(&house(&format!("plot_points: [{points}]")));
    (0..6).for_each(|_| assert_eq!(revealed(&perform(&mut session, "like", "violet")), None));
    assert_eq!(revealed(&perform(&mut session, "hate", "violet")), None);
    assert_eq!(revealed(&perform(&mut session, "like", "james")), None);
    assert_eq!(column(&perform(&mut session, "like", "violet")[0]["lines"], "text"), ["before", "rooms", "after"]);
    assert_eq!(ask(&mut session, json!({"op": "holds", "condition": "knows(you, rooms)"}))["holds"], true);
    (0..6).for_each(|_| assert_eq!(revealed(&perform(&mut session, "like", "violet")), None));
    assert_eq!(column(&perform(&mut session, "like", "violet"), "kind"), ["move", "revealed", "ended"]);
    assert_eq!(refusal(&mut session, json!({"op": "listen", "responder": "violet"})), "the game is over");
}

/// With the ending of Figure 17.
fn ending_after(facts: &str) -> (Value, Vec<Value>) {
    let mut session = serve(&house(&format!(
        r#"{THE_END} plot: (pause: 0), fallback_ending: ["alone"],
        endings: [
            (id: "loved", when: "romance(violet, player) > 75"),
            (id: "swap", when: "romance(violet, player) > 75 and family(violet, thomas) < 30 and buddy(player, thomas) < 50"),
        ],
        generated_ending: (lines: ["{{ally}} helps"], because: {{"romance": ["for love"], "buddy": ["for friendship"]}})"#
    )));
    change(&mut session, facts);
    let end = perform(&mut session, "love", "james")[2].take();
    (end["ending"].clone(), column(&end["lines"], "text"))
}

#[test]
fn the_most_specific_authored_ending_comes_first_and_the_fallback_last() {
    assert_eq!(ending_after("romance(violet, you) = 80, family(violet, thomas) = 20").0, "swap");
    assert_eq!(ending_after("romance(violet, you) = 80").0, "loved");
    assert_eq!(ending_after("buddy(liz, you) = 74"), (json!("fallback"), vec![json!("alone")]));
}

#[test]
fn the_generated_ending_of_the_worked_example_is_lizs() {
    let liz = "romance(liz, you) = 80, buddy(liz, you) = 45, trust(liz, you) = 65, family(liz, you) = 30";
    let james = "romance(james, you) = 35, buddy(james, you) = 85, trust(james, you) = 30, family(james, you) = 25";
    assert_eq!(
        ending_after(&format!("{liz}, {james}")),
        (json!("generated"), vec![json!("for love"), json!("liz helps")])
    );
    assert_eq!(
        ending_after(&format!("{liz}, {james}, romance(james, you) = 75, trust(james, you) = 0")).1,
        ["for love", "for friendship", "james helps"]
    );
}

#[test]
fn a_fault_in_the_plot_is_reported_at_its_point() {
    let line = errand().lines().position(|line| line.contains(r#"id: "forged""#)).unwrap() + 1;
    let faults = check(&errand().replace(r#"requires: ["quarrel"]"#, r#"requires: ["quarel"]"#)).unwrap_err().0;
    assert!(faults[0].line == line && faults[0].message.contains("did you mean \"quarrel\""), "{faults:?}");
    let warnings = check(&errand().replace(r#"moods: ["like"]"#, r#"moods: ["hate"]"#)).unwrap().1.0;
    assert!(matches!(&warnings[..], [only] if only.line == line && only.message.contains("never be revealed")));
}

#[test]
fn reactive_selection_steers_a_story_toward_its_deepest_points() {
    let points = r#"(id: "a", room: "r1"), (id: "b", room: "r1"), (id: "c", room: "r1"), (id: "d", room: "r1"),
        (id: "deep", room: "r1", requires: ["a"]), (id: "end", room: "r1", requires: ["deep"], ending: true)"#;
    let actions = r#"(id: "hint_d", effect: Hint("d", 9), manipulation: 0), (id: "force", effect: Cause("deep"), manipulation: 0),
        (id: "hint_deep", effect: Hint("deep", 9), manipulation: 0)"#;
    let story = crate::common::story(points, actions, "", "");
    let mut manager = crate::common::manager(&story, StrategyKind::Reactive);
    manager.happened("a").unwrap();
    assert_eq!(manager.decide(), story.actions().get("hint_deep"));
}

proptest! {
    #![proptest_config(cases(800))]

    #[test]
    fn a_mangled_game_is_refused_or_plays(edits in mangling()) {
        match check(&mangled(errand(), &edits)) {
            Err(faults) => prop_assert!(faults.has_errors()),
            Ok((game, _)) => {
                let mut master = storyhelm::game_master::GameMaster::new(game);
                storyhelm::lab::game::Run::play(&mut master, storyhelm::lab::game::PlayerStyle::Planner, 0, 0);
                prop_assert!(master.clone().load(&master.save()).is_ok());
            }
        }
    }
}
