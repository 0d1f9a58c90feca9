//! Quests are chosen, given and closed as in chapter 5. The first is that of its Figures 12 to 15.

use serde_json::{Value, json};
use storyhelm::Session;

use crate::{THE_END, ask, change, column, director, house, listen, refusal, serve};

fn break_up(facts: &str) -> Session {
    serve(&house(&format!(
        r#"{THE_END} facts: ["dating(violet, james)", "{facts}"],
        questing: (as_asked: (lines: ["well done"]), otherwise: (lines: ["not what I asked"]), refusal: 2),
        quests: [(
            id: "break_up", giver: "colonel", intent: "not dating(violet, james)",
            when: "dating(violet, james) and not eloping(violet, james)",
            goals: [(id: "apart"), (id: "win_james", when: "buddy(giver, player) < 30", lines: [("giver", "Take him yourself.")])],
            completions: [
                (id: "apart", when: "not dating(violet, james)"),
                (id: "win_james", when: "not dating(violet, james) and dating(james, player)"),
                (id: "elope", when: "eloping(violet, james)",
                 scenes: [(goal: "win_james", changes: "angry_at(giver, player), trust(giver, player) -= 20", lines: ["get out"], summary: "the elopement")]),
            ],
        )]"#
    )))
}

fn take(session: &mut Session, giver: &str) -> Value {
    let offer = listen(session, giver)[0].take();
    ask(session, json!({"op": "answer", "accept": true}));
    offer
}

fn closing_line(session: &mut Session) -> Value {
    listen(session, "colonel")[0]["lines"][0]["text"].take()
}

#[test]
fn the_most_specific_goal_is_asked() {
    assert_eq!(take(&mut break_up(""), "colonel")["goal"], "apart");
    let offer = take(&mut break_up("buddy(colonel, you) = 10"), "colonel");
    assert_eq!((&offer["goal"], &offer["lines"][0]["speaker"]), (&json!("win_james"), &json!("colonel")));
    assert_eq!(listen(&mut break_up("eloping(james, violet)"), "colonel"), json!([]));
}

#[test]
fn an_opposed_completion_plays_the_scene_for_its_pair() {
    let mut session = break_up("buddy(colonel, you) = 10, trust(colonel, you) = 15");
    take(&mut session, "colonel");
    assert_eq!(change(&mut session, "eloping(violet, james)")[0]["completion"], "elope");
    assert_eq!(listen(&mut session, "violet"), json!([]), "only the finisher closes it");
    let scene = listen(&mut session, "colonel")[0].take();
    assert_eq!(
        column(&scene["changes"], "text"),
        ["colonel is angry at you", "colonel's trust toward you falls from 15 to 0"]
    );
    assert_eq!(ask(&mut session, json!({"op": "history"}))["events"][0]["summary"]["text"], "the elopement");
}

#[test]
fn the_first_completion_stands_and_of_several_the_most_specific() {
    let mut session = break_up("");
    take(&mut session, "colonel");
    assert_eq!(change(&mut session, "not dating(violet, james)")[0]["completion"], "apart");
    assert_eq!(change(&mut session, "dating(james, you)"), json!([]));
    assert_eq!(closing_line(&mut session), "well done");

    let mut session = break_up("");
    take(&mut session, "colonel");
    assert_eq!(change(&mut session, "not dating(violet, james), dating(james, you)")[0]["completion"], "win_james");
    assert_eq!(closing_line(&mut session), "not what I asked");
    change(&mut session, "dating(violet, james)");
    assert_eq!(listen(&mut session, "colonel"), json!([]), "a quest is given once");
}

#[test]
fn an_offer_must_be_answered_and_a_refused_quest_comes_back() {
    let mut session = break_up("");
    listen(&mut session, "colonel");
    assert!(refusal(&mut session, json!({"op": "listen", "responder": "violet"})).contains("accept or refuse"));
    ask(&mut session, json!({"op": "answer", "accept": false}));
    assert_eq!(column(&crate::perform(&mut session, "like", "colonel"), "kind"), ["move"]);
    assert_eq!(column(&crate::perform(&mut session, "like", "colonel"), "kind"), ["move", "quest_offered"]);
}

/// A quest from `giver`, which Thomas completes by growing angry at the giver.
fn quest(id: &str, giver: &str, intent: &str, more: &str) -> String {
    format!(
        r#"(id: "{id}", giver: "{giver}", intent: "{intent}", goals: [(id: "done")], completions: [(id: "done", when: "angry_at(thomas, giver)")], {more}),"#
    )
}

fn offered(session: &mut Session) -> Vec<(Value, Value)> {
    let offered = director(session)["offered"].take();
    column(&offered, "quest").into_iter().zip(column(&offered, "score")).collect()
}

#[test]
fn quests_are_ranked_by_volition_and_against_a_type_taken_lately() {
    let quests = [
        ("first", "colonel", "up"),
        ("same_type", "violet", "up"),
        ("other_type", "james", "down"),
        ("least", "liz", "down"),
    ];
    let quests: String =
        quests.map(|(id, giver, way)| quest(id, giver, &format!("buddy(thomas, giver) {way}"), "")).concat();
    let wish = |who, way, weight| format!(r#"(who: "{who}", wants: "buddy(thomas, {who}) {way}", weight: {weight}),"#);
    let wishes =
        [wish("colonel", "up", 8), wish("violet", "up", 2), wish("james", "down", 1), wish("liz", "down", -8)].concat();
    let mut session = serve(&house(&format!(
        r#"{THE_END} questing: (mixing: 3, concentration: 0, intent: 1), quests: [{quests}], microtheories: [(id: "m", rules: [{wishes}])]"#
    )));
    assert_eq!(
        offered(&mut session),
        [(json!("first"), json!(2.0)), (json!("same_type"), json!(0.5)), (json!("other_type"), json!(0.25))]
    );
    assert_eq!(listen(&mut session, "liz"), json!([]), "only the best three are offered");
    take(&mut session, "colonel");
    assert_eq!(offered(&mut session), [], "one runs at a time");
    change(&mut session, "angry_at(thomas, colonel)");
    listen(&mut session, "colonel");
    assert_eq!(offered(&mut session)[..2], [(json!("other_type"), json!(0.25)), (json!("same_type"), json!(-0.25))]);
}

#[test]
fn a_tie_goes_to_the_quest_that_shares_tags_with_the_active_points() {
    let quests: String = ["colonel", "violet", "james", "liz"]
        .map(|giver| quest(giver, giver, "", &format!(r#"mentions: ["{giver}"]"#)))
        .concat();
    let mut session = serve(&house(&format!(
        r#"plot_points: [(id: "end", ending: true, mentions: ["james", "hall"], told: [(moods: ["love"])])], quests: [{quests}]"#
    )));
    for seed in 0..8 {
        ask(&mut session, json!({"op": "reset", "seed": seed}));
        assert_eq!(offered(&mut session)[0].0, "james");
    }
}

#[test]
fn parties_are_cast_by_conditions_and_several_quests_can_run() {
    let cast = quest("cast", "anyone", "", r#"finisher: "anyone", when: "romance(giver, finisher) > 60""#);
    let mut session = serve(&house(&format!(
        r#"{THE_END} questing: (at_once: 2), facts: ["romance(liz, james) = 70"], quests: [{cast} {}]"#,
        quest("named", "violet", "", "")
    )));
    assert_eq!(take(&mut session, "liz")["finisher"], "james");
    take(&mut session, "violet");
    change(&mut session, "angry_at(thomas, liz)");
    assert_eq!(listen(&mut session, "james")[0]["kind"], "quest_finished");
    assert_eq!(column(&ask(&mut session, json!({"op": "journal"}))["quests"], "finished"), [true, false]);
}

#[test]
fn a_settled_quest_can_be_given_up_and_moves_know_the_player() {
    let edits = r#"statuses: ["fled"], at_hand: "not fled(who)", moves: [(id: "wave", when: "initiator is player", accepted: [(lines: ["{player} waves."])], rejected: [()]),"#;
    let mut session = serve(&crate::errand().replace("moves: [", edits));
    assert_eq!(crate::perform(&mut session, "wave", "ada")[0]["lines"][0]["text"], "Sam waves.");
    ask(&mut session, json!({"op": "answer", "accept": true}));
    change(&mut session, "buddy(bram, ada) = 70, fled(ada)");
    assert!(refusal(&mut session, json!({"op": "listen", "responder": "ada"})).contains("not at hand"));
    ask(&mut session, json!({"op": "abandon", "quest": "make_peace"}));
    assert_eq!(ask(&mut session, json!({"op": "journal"}))["quests"], json!([]));
}
