//! Which moves are legal and what each feature counts, case by case.

mod common;

use common::*;
use storyhelm::drama::strategies::StrategyKind;

fn is_legal(story: &storyhelm::Story, steps: &[&str], name: &str) -> bool {
    legal_after(story, steps).iter().any(|legal| legal == name)
}

fn feature(story: &std::sync::Arc<storyhelm::Story>, points: &[&str], name: &str) -> f64 {
    after(story, points).score().feature(name).unwrap()
}

#[test]
fn a_denial_never_takes_the_last_ending() {
    let story = reference("edges");
    assert!(is_legal(&story, &[], "gate_collapses") && is_legal(&story, &[], "ring_sinks"));
    assert!(!is_legal(&story, &["gate_collapses", "omen"], "hall_floods"));
    assert!(!is_legal(&story, &["gate_collapses", "omen"], "ring_sinks"), "the other ending needs the ring");
    assert!(is_legal(&story, &["gate_collapses", "omen"], "seal_crypt"), "this denial can be lifted");
}

#[test]
fn some_point_must_be_open_after_a_move() {
    let story = reference("corridor");
    assert_eq!(legal_after(&story, &["read_note"]), ["pass"]);
    assert_eq!(legal_after(&story, &["jam_vault", "read_note"]), ["free_vault"]);
}

#[test]
fn a_cause_needs_its_point_possible_but_a_hint_needs_it_open_and_is_used_once() {
    let story = reference("edges");
    assert!(is_legal(&story, &[], "ring_in_pocket"));
    assert!(!is_legal(&story, &["ring_sinks", "omen"], "ring_in_pocket"));
    assert!(!is_legal(&story, &["light_on_roof", "omen"], "light_on_roof"));
    assert!(is_legal(&story, &["light_on_roof", "omen"], "bell_on_roof"));
    assert!(!is_legal(&reference("dungeon"), &[], "prisoner_calls_out"));
}

const BRANCHES: &str = r#"(id: "spare", room: "r1", excludes: ["slay"]), (id: "slay", room: "r2"),
    (id: "ally", room: "r3", requires: ["spare"]), (id: "clue", room: "r4"),
    (id: "end", room: "r5", when: "ally or slay", motivated_by: ["ally", "slay"], ending: true)"#;

#[test]
fn a_branch_not_taken_is_closed_and_is_no_fault() {
    let story = story(BRANCHES, "", "", "");
    let open: Vec<_> =
        after(&story, &["slay"]).predict().iter().map(|&(point, _)| story.points().name(point)).collect();
    assert_eq!(open, ["clue", "end"]);
    assert_eq!(feature(&story, &["slay", "clue", "end"], "coverage"), 1.0);
    assert_eq!(feature(&story, &["slay", "clue", "end"], "motivation"), 1.0);
    assert_eq!(feature(&story, &["slay", "end"], "coverage"), 0.75);
}

#[test]
fn the_manager_never_forces_a_losing_branch() {
    let points = r#"(id: "trap", room: "r1", excludes: ["key"]), (id: "key", room: "r2"), (id: "end", room: "r3", requires: ["key"], ending: true)"#;
    let actions = r#"(id: "spring", effect: Cause("trap"), manipulation: 0), (id: "hide", effect: Deny("key"), manipulation: 0),
        (id: "show", effect: Reenable("key"), manipulation: 0), (id: "disarm", effect: Deny("trap"), manipulation: 0)"#;
    assert_eq!(legal_after(&story(points, actions, "", ""), &[]), ["pass", "disarm"]);
}

#[test]
fn an_ending_is_not_denied_for_good_while_the_player_may_yet_need_it() {
    let points = r#"(id: "vouch", room: "r1", excludes: ["betray"]), (id: "betray", room: "r1"), (id: "chat", room: "r1"),
        (id: "sail", room: "r2", requires: ["vouch"], ending: true), (id: "walk", room: "r2", requires: ["betray"], ending: true),
        (id: "swim", room: "r2", requires: ["vouch"], ending: true)"#;
    let story = story(points, r#"(id: "burn", effect: Deny("sail"), manipulation: 0)"#, "", "");
    assert!(!is_legal(&story, &[], "burn"));
    assert!(is_legal(&story, &["betray"], "burn") && is_legal(&story, &["vouch"], "burn"));
}

#[test]
fn conditions_bind_not_then_and_then_or() {
    let points = r#"(id: "a", room: "r1"), (id: "b", room: "r1"), (id: "c d", room: "r1"), (id: "end", room: "r2", when: "a or b and not 'c d'", ending: true)"#;
    let story = story(points, "", "", "");
    let is_open = |points: &[&str]| after(&story, points).progress().is_open(story.points().find("end").unwrap());
    assert_eq!([&[][..], &["b"], &["b", "c d"], &["a", "c d"]].map(is_open), [false, true, false, true]);
}

#[test]
fn a_locked_door_hides_what_lies_behind_it() {
    let points = r#"(id: "key", room: "r1"), (id: "end", room: "r4", ending: true)"#;
    let story = story(points, "", "", r#"locks: [(door: ("r3", "r2"), open_when: "key")]"#);
    let end = story.points().find("end").unwrap();
    assert!(!after(&story, &[]).progress().is_open(end));
    assert!(after(&story, &["key"]).progress().is_open(end));
}

#[test]
fn check_shows_where_the_player_can_lose_every_ending() {
    let map = row(3).replace(r#"("r1", "r2"), ]"#, r#"], one_way: [("r1", "r2")]"#);
    let points = r#"(id: "key", room: "r0"), (id: "bomb", room: "r1", excludes: ["key"]), (id: "end", room: "r2", requires: ["key"], ending: true)"#;
    let warnings = check(story_text(points, "", "", ""), map).unwrap().1.to_string();
    assert!(warnings.contains(r#"one-way door from "r1" to "r2" at the start"#), "{warnings}");
    assert!(warnings.contains(r#"if "bomb" happens at the start"#), "{warnings}");
}

#[test]
fn actions_have_conditions_shared_rests_and_several_effects() {
    let points = r#"(id: "a", room: "r1"), (id: "b", room: "r2"), (id: "c", room: "r3"), (id: "d", room: "r4"), (id: "end", room: "r5", ending: true)"#;
    let actions = r#"(id: "call", effects: [Hint("a", 2), Deny("b")], manipulation: 0.1, cooldown: 1, cooldown_group: "phone"),
        (id: "call_again", effect: Reenable("b"), manipulation: 0.1, cooldown: 1, cooldown_group: "phone"),
        (id: "late", effect: Hint("end", 2), manipulation: 0.1, when: "c")"#;
    let story = story(points, actions, "", "");
    assert_eq!(legal_after(&story, &[]), ["pass", "call"]);
    assert_eq!(legal_after(&story, &["b"]), ["pass"]);
    assert_eq!(legal_after(&story, &["call", "a"]), ["pass"]);
    assert_eq!(legal_after(&story, &["call", "a", "c"]), ["pass", "call_again", "late"]);
}

#[test]
fn the_further_features_count_what_they_should() {
    let points = r#"(id: "a1", room: "r1", thought: "a", tension: 0), (id: "a2", room: "r1", thought: "a", tension: 1),
        (id: "b1", room: "r2", thought: "b"), (id: "b2", room: "r3", location: "r2", thought: "b"), (id: "end", room: "r4", ending: true)"#;
    let settings = "location_flow: 1, plot_mixing: 1, plot_homing: 1, opening: 0.4, choices: 1, choices_wanted: 2, tension: 1, tension_curve: [(0, 0), (1, 1)]";
    let story = story(points, "", settings, "");
    let (grouped, woven) = (["a1", "a2", "b1", "b2", "end"], ["a1", "b1", "a2", "b2", "end"]);
    for (name, when_grouped, when_woven) in [
        ("location_flow", 1.0, 0.0),
        ("plot_mixing", 0.0, 1.0),
        ("plot_homing", 2.0 / 3.0, 1.0 / 3.0),
        ("choices", 0.9, 0.9),
        ("tension", 1.0 - 0.75 / 2.0, 1.0 - 0.5 / 2.0),
    ] {
        assert_near(feature(&story, &grouped, name), when_grouped, 1e-12);
        assert_near(feature(&story, &woven, name), when_woven, 1e-12);
    }
}

#[test]
fn density_can_use_the_papers_manhattan_gap() {
    let density =
        |setting| feature(&story(r#"(id: "end", room: "r2", ending: true)"#, "", setting, ""), &["end"], "density");
    assert_eq!((density(""), density("gap: Manhattan")), (1.0, 0.5));
}

#[test]
fn a_story_needs_no_map() {
    let text = r#"Story(name: "Talk", plot_points: [(id: "ask"), (id: "leave", motivated_by: ["ask"], ending: true)],
        actions: [(id: "prompt", effect: Cause("ask"), manipulation: 0.1)], evaluation: (motivation: 1, thought_flow: 1, manipulation: 1))"#;
    let mut manager = manager(&check(text, "").unwrap().0.into(), StrategyKind::Default);
    assert_eq!(manager.predict().iter().map(|&(_, chance)| chance).collect::<Vec<_>>(), [0.5, 0.5]);
    assert!(manager.decide().is_some());
}
