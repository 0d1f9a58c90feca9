//! The encounter with the best branch is chosen and that branch hinted at; one with no cast waits or gives way.

use super::*;

const TWO: &str = r#"
    (id: "broad", branches: [(id: "a", suits: {"fighter": 0.6, "tactician": 0.6}, hint: ["Hint A."])]),
    (id: "narrow", branches: [
        (id: "b", suits: {"fighter": 1}, hint: ["Hint B."], shows: {"storyteller": 2}),
        (id: "c", suits: {"tactician": 1, "fighter": -1}, hint: ["Hint C."]),
    ]),"#;
const FOE: &str = r#"roles: ["foe"], when: "affinity(foe) < -0.8""#;

#[test]
fn the_highest_inner_product_wins() {
    for (fighter, tactician, scene, hint, fit) in [
        (2.0, 0.0, "narrow", "Hint B.", 2.0),
        (0.0, 3.0, "narrow", "Hint C.", 3.0),
        (1.0, 1.0, "broad", "Hint A.", 1.2),
        (-1.0, -3.0, "narrow", "Hint B.", -1.0),
    ] {
        let mut session = serve(&text("", &[TWO]));
        show(&mut session, "fighter", fighter);
        show(&mut session, "tactician", tactician);
        let reply = next(&mut session);
        assert_eq!(
            [&reply["scene"], &reply["lines"][0]["text"], &reply["chosen"]["fit"]],
            [&json!(scene), &json!(hint), &json!(fit)]
        );
        assert_eq!(reply["lines"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_choice_adds_what_it_shows_or_else_what_it_suits() {
    for (choice, player) in [("b", [1.0, 0.0, 2.0, 0.0, 0.0]), ("c", [0.0, 0.0, 0.0, 1.0, 0.0])] {
        let mut session = serve(&text("", &[TWO]));
        show(&mut session, "fighter", 1.0);
        next(&mut session);
        choose(&mut session, choice);
        assert_eq!(session.served::<Narrator>().unwrap().journey().player.0, player);
    }
}

#[test]
fn an_authors_own_styles_replace_the_usual_ones() {
    let branches = r#"(id: "e", branches: [(id: "a", suits: {"cook": 1}), (id: "b", suits: {"poet": 1})])"#;
    let mut session = serve(&text(r#"styles: ["cook", (id: "poet", start: 2)],"#, &[branches]));
    assert_eq!(ask(&mut session, json!({ "op": "state" }))["player"], json!({ "cook": 0.0, "poet": 2.0 }));
    assert_eq!(next(&mut session)["chosen"]["branch"], "b");
}

#[test]
fn a_hinted_branch_is_always_open() {
    let gated = r#"(id: "e", roles: ["x"], branches: [
        (id: "bribe", suits: {"fighter": 3}, when: "rich(x)"),
        (id: "duel", suits: {"fighter": 2}, when: "worst_enemy(x)"),
        (id: "talk", suits: {"fighter": 1}),
    ])"#;
    let mut session = serve(&text("", &[gated]));
    show(&mut session, "fighter", 1.0);
    let reply = next(&mut session);
    assert_eq!((&reply["passed_over"][0]["branch"], &reply["cast"]), (&json!("bribe"), &json!({ "x": "cleo" })));
    assert_eq!((&reply["options"][0]["choice"], &reply["options"][0]["hinted"]), (&json!("duel"), &json!(true)));
    assert_eq!(attempt(&mut session, json!({ "op": "choose", "choice": "bribe" }))["ok"], false);
}

#[test]
fn an_encounter_waits_until_it_is_cast_or_its_time_is_up() {
    let mut waiting =
        serve(&text("", &[&(encounter("feud", 2.0, &format!("{FOE}, waits: 2")) + &encounter("other", 1.0, ""))]));
    show(&mut waiting, "fighter", 1.0);
    let reply = next(&mut waiting);
    assert_eq!((&reply["waiting"], &reply["passed_over"][0]["scene"]), (&json!(true), &json!("feud")));
    let then = |observed: Value, now: bool| {
        let mut session = waiting.clone();
        ask(&mut session, observed);
        ask(&mut session, json!({ "op": "next", "now": now }))["scene"].take()
    };
    assert_eq!(then(json!({ "op": "observe", "turns": 1 }), false), Value::Null);
    assert_eq!(then(json!({ "op": "observe", "turns": 2 }), false), "other");
    assert_eq!(then(json!({ "op": "observe" }), true), "other");
    assert_eq!(then(json!({ "op": "observe", "affinity": { "bram": -0.9 } }), false), "feud");
}

#[test]
fn a_phase_with_no_cast_waits_and_can_be_skipped() {
    let mut session = serve(&text("", &[&encounter("feud", 1.0, FOE), &encounter("later", 1.0, "")]));
    assert_eq!(next(&mut session)["waiting"], true);
    let reply = ask(&mut session, json!({ "op": "next", "now": true }));
    assert_eq!((&reply["phase"], &reply["waiting"]), (&json!("p2"), &json!(false)));
}

#[test]
fn a_fixed_story_ignores_the_player() {
    let mut session = serve(&text("", &[TWO]));
    for (story, branch) in [("narrow.c", "c"), ("broad", "a")] {
        ask(&mut session, json!({ "op": "reset", "fixed_story": [story] }));
        show(&mut session, "fighter", 9.0);
        assert_eq!(next(&mut session)["chosen"]["branch"], branch);
    }
}

#[test]
fn among_a_thousand_the_one_that_can_be_cast_is_found() {
    for shape in large::Shape::ALL {
        let mut session = serve(&large::adventure(1000, 1000, shape));
        large::STYLES.into_iter().for_each(|style| show(&mut session, style, 1.0));
        let narrator = session.served::<Narrator>().unwrap();
        let decision = narrator.decide(false);
        assert_eq!(decision.passed_over.len(), if shape == large::Shape::Open { 0 } else { 999 });
        assert!(decision.passed_over.is_sorted_by(|one, next| one.fit >= next.fit));
        assert!(decision.chosen.unwrap().cast.unwrap().members().all(|(_, member)| narrator.journey().has_met(member)));
    }
}

#[test]
fn a_refused_request_changes_nothing() {
    let mut session = serve(VILLAGE_TEXT);
    ask(&mut session, json!({ "op": "talk", "with": "nan" }));
    let before = ask(&mut session, json!({ "op": "save" }));
    for (request, words) in [
        (json!({ "op": "next" }), "still waits for a choice"),
        (json!({ "op": "talk", "with": "fen" }), "still waits for a choice"),
        (json!({ "op": "choose", "choice": "rout" }), "did you mean \"route\""),
        (json!({ "op": "did", "action": "pick_pocket" }), "needs a character"),
        (json!({ "op": "did", "action": "pick_pocket", "cast": { "victim": "lease" } }), "needs a character"),
        (json!({ "op": "observe", "shows": { "fighter": 1 }, "affinity": { "nan": 2 } }), "from -1 to 1"),
        (json!({ "op": "observe", "affinity": { "lease": 1 } }), "only a character"),
        (json!({ "op": "observe", "shows": { "fighter": 1e300 } }), "must be from"),
        (json!({ "op": "observe", "changes": "affinity(nan) = 1" }), "kept by the narrator"),
        (json!({ "op": "observe", "turns": u32::MAX }), "limit"),
        (json!({ "op": "reset", "fixed_story": ["the_mot"] }), "did you mean \"the_moot\""),
        (json!({ "op": "load", "save": { "version": 2 } }), "version 2"),
    ] {
        let reply = attempt(&mut session, request);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(words)), "{reply}");
        assert_eq!(ask(&mut session, json!({ "op": "save" })), before);
    }
}
