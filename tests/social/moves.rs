//! Moves are offered, accepted and carried out as chapter 4 has it.

use serde_json::{Value, json};
use storyhelm::Session;

use crate::{ask, column, picnic, refusal, serve};

fn perform(session: &mut Session, id: &str, initiator: &str, responder: &str) -> Value {
    ask(session, json!({"op": "perform", "move": id, "initiator": initiator, "responder": responder}))
}

fn value(session: &mut Session, fact: &str) -> f64 {
    ask(session, json!({"op": "value", "fact": fact}))["value"].as_f64().unwrap()
}

fn menu(session: &mut Session, initiator: &str, responder: &str) -> Value {
    ask(session, json!({"op": "menu", "initiator": initiator, "responder": responder}))["moves"].take()
}

/// Six moves, of which the first is the most wanted and the sixth the least.
fn six_moves(more: &str) -> Session {
    let one = |n| format!(r#"(id: "m{n}", initiator_rules: [("", -{n})], accepted: [()], rejected: [()]),"#);
    let moves: String = (1..=6).map(one).collect();
    serve(&format!(r#"Social(characters: ["a", "b"], statuses: ["sad", "tired"], moves: [{moves} {more}])"#))
}

#[test]
fn the_manual_quotes_a_world_with_no_warning() {
    assert!(include_str!("../../docs/social.md").contains(picnic()));
    assert_eq!(crate::check(picnic()).unwrap().1.0, []);
}

#[test]
fn a_menu_sums_microtheories_and_the_moves_own_rules() {
    let mut session = serve(picnic());
    let moves = menu(&mut session, "ada", "bram");
    assert_eq!(
        (column(&moves, "move"), column(&moves, "score")),
        (vec![json!("compliment"), json!("give"), json!("put_in_a_word")], vec![json!(3), json!(2), json!(0)])
    );
    let reasons =
        ask(&mut session, json!({"op": "explain", "move": "compliment", "initiator": "ada", "responder": "bram"}));
    assert_eq!(column(&reasons["initiator"]["reasons"], "because"), ["Ada is feeling good", "Ada is outgoing"]);
}

#[test]
fn a_character_can_want_a_change_between_two_others() {
    let mut session = serve(picnic());
    ask(&mut session, json!({"op": "change", "changes": "cheerful(bram)"}));
    let best = &menu(&mut session, "bram", "cleo")[0];
    assert_eq!(
        (&best["move"], &best["cast"]["other"], &best["score"]),
        (&json!("put_in_a_word"), &json!("ada"), &json!(3))
    );
}

#[test]
fn a_rejection_gives_its_reason_and_recalls_the_backstory() {
    let exchange = perform(&mut serve(picnic()), "compliment", "ada", "cleo");
    assert_eq!((&exchange["accepted"], &exchange["score"]), (&json!(false), &json!(-4)));
    assert_eq!(
        exchange["reasons"][0]["because"],
        "Cleo is angry at Ada, and Ada was mean to Cleo at some point in the last 10 turns"
    );
    assert_eq!(exchange["lines"][0]["text"], "After that remark about my hat? Spare me.");
    assert_eq!(column(&exchange["changes"], "text"), ["Ada is embarrassed"]);
}

#[test]
fn a_score_of_zero_accepts_and_the_most_specific_effect_draws_on_the_culture() {
    let exchange = perform(&mut serve(picnic()), "compliment", "ada", "bram");
    assert_eq!(
        (&exchange["accepted"], &exchange["score"], &exchange["effect"]),
        (&json!(true), &json!(0), &json!("compliment.shared_taste"))
    );
    assert_eq!(exchange["lines"][0]["text"], "You make me think of roses, Bram.");
}

#[test]
fn the_menu_holds_four_and_a_move_cools_for_three() {
    let mut session = six_moves("");
    assert_eq!(column(&menu(&mut session, "a", "b"), "move"), ["m1", "m2", "m3", "m4"]);
    let made: Vec<_> = (0..6)
        .map(|_| ask(&mut session, json!({"op": "act", "initiator": "a", "responder": "b"}))["move"].take())
        .collect();
    assert_eq!(made, ["m1", "m2", "m3", "m4", "m1", "m2"]);
    assert!(
        refusal(&mut session, json!({"op": "perform", "move": "m2", "initiator": "a", "responder": "b"}))
            .contains("last 3 moves")
    );
    assert_eq!(menu(&mut session, "b", "a")[0]["move"], "m1", "the cool-down is each character's own");
}

#[test]
fn an_effect_that_was_used_lately_gives_way() {
    let mut session = six_moves(
        r#"(id: "ask", initiator_rules: [("", -9)], accepted: [(id: "plain"), (id: "special", when: "not sad(responder)")], rejected: [()])"#,
    );
    let mut after = |others: usize| {
        (0..others).for_each(|_| _ = ask(&mut session, json!({"op": "act", "initiator": "a", "responder": "b"})));
        perform(&mut session, "ask", "a", "b")["effect"].take()
    };
    assert_eq!(after(0), "ask.special");
    assert_eq!(after(3), "ask.plain");
    assert_eq!(after(6), "ask.special");
}

#[test]
fn a_status_lasts_for_its_number_of_moves() {
    let mut session = six_moves(
        r#"(id: "bore", initiator_rules: [("", -9)], accepted: [(changes: "tired(responder) for 3")], rejected: [()])"#,
    );
    perform(&mut session, "bore", "a", "b");
    for expected in [1.0, 1.0, 1.0, 0.0] {
        assert_eq!(value(&mut session, "tired(b)"), expected);
        ask(&mut session, json!({"op": "act", "initiator": "b", "responder": "a"}));
    }
}

#[test]
fn giving_an_item_takes_it_from_its_holder_and_sets_off_a_trigger() {
    let mut session = serve(picnic());
    ask(&mut session, json!({"op": "advance", "turns": 10}));
    let exchange = perform(&mut session, "give", "ada", "cleo");
    assert_eq!(column(&exchange["lines"], "text"), ["Cleo forgives Ada."]);
    assert_eq!(
        ["holding(ada, pie)", "holding(cleo, pie)", "angry_at(cleo, ada)"].map(|fact| value(&mut session, fact)),
        [0.0, 1.0, 0.0]
    );
    let why = refusal(
        &mut session,
        json!({"op": "perform", "move": "give", "initiator": "bram", "responder": "ada", "other": "pie"}),
    );
    assert!(why.ends_with("it needs that Bram is holding the plum pie"), "{why}");
}

#[test]
fn a_character_is_made_within_the_budget_and_the_exclusions() {
    let mut session = serve(&picnic().replace("trait_points: 2", "trait_points: 1"));
    let create = |traits: Value| json!({"op": "create", "character": "ada", "name": "Kit", "pronouns": "they", "traits": traits});
    assert!(refusal(&mut session, create(json!(["outgoing"]))).contains("cost 2 points"));
    assert!(refusal(&mut session, create(json!(["outgoing", "shy"]))).contains("exclude each other"));
    assert_eq!(value(&mut session, "outgoing(ada)"), 1.0);
    ask(&mut session, create(json!(["shy"])));
    assert_eq!(["outgoing(ada)", "shy(ada)"].map(|fact| value(&mut session, fact)), [0.0, 1.0]);
    assert_eq!(
        column(
            &ask(
                &mut session,
                json!({"op": "perform", "move": "put_in_a_word", "initiator": "bram", "responder": "cleo", "other": "ada"})
            )["lines"],
            "text"
        ),
        ["Kit means well."]
    );
}

#[test]
fn a_question_about_a_past_that_is_not_kept_is_refused() {
    let mut session = serve(picnic());
    assert_eq!(
        ask(
            &mut session,
            json!({"op": "holds", "condition": "mean(ada, anyone) within 5 and not mean(ada, cleo) within 4"})
        )["holds"],
        true
    );
    assert!(
        refusal(&mut session, json!({"op": "holds", "condition": "mean(ada, cleo) within 50"})).contains("not kept")
    );
}

#[test]
fn a_save_outlives_an_edit_and_lets_it_take_effect() {
    let mut session = serve(picnic());
    perform(&mut session, "compliment", "ada", "bram");
    let save = ask(&mut session, json!({"op": "save"}))["save"].take();
    let mut edited =
        serve(&picnic().replace("compliment", "flatter").replace(r#"pronouns: "he""#, r#"traits: ["shy"]"#));
    let changes = ask(&mut edited, json!({"op": "load", "save": save}))["changes"].take();
    assert_eq!(changes, json!(["the effect \"compliment.shared_taste\" is gone", "the move \"compliment\" is gone"]));
    assert_eq!(["buddy(bram, ada)", "shy(bram)"].map(|fact| value(&mut edited, fact)), [55.0, 1.0]);
    assert!(refusal(&mut six_moves(""), json!({"op": "load", "save": save})).contains("another story"));
}

#[test]
fn a_save_of_the_first_format_loads() {
    let (mut session, save) =
        (serve(picnic()), serde_json::from_str::<Value>(include_str!("../saves/picnic-1.json")).unwrap());
    assert_eq!(ask(&mut session, json!({"op": "load", "save": save}))["changes"], json!([]));
    assert_eq!(["buddy(bram, ada)", "embarrassed(ada)"].map(|fact| value(&mut session, fact)), [55.0, 1.0]);
}

#[test]
fn the_state_does_not_grow_with_the_length_of_play() {
    let mut session = serve(picnic());
    let mut size_after = |turns| {
        for turn in 0..turns {
            ask(
                &mut session,
                json!({"op": "change", "changes": format!("mean(ada, bram), buddy(bram, ada) = {}", turn % 100)}),
            );
            ask(&mut session, json!({"op": "advance", "turns": 2}));
        }
        ask(&mut session, json!({"op": "save"}))["save"]["facts"].to_string().matches('[').count()
    };
    assert_eq!(size_after(50), size_after(2000));
}

#[test]
fn loaded_facts_keep_the_rules_of_edited_declarations() {
    let mut session = serve(picnic());
    ask(
        &mut session,
        json!({"op": "change", "changes": "holding(bram, pie), cheerful(bram), angry_at(bram, ada), buddy(bram, ada) = 50"}),
    );
    let save = ask(&mut session, json!({"op": "save"}))["save"].take();
    let edits = [
        ("holding(ada, pie)", "holding(cleo, pie)"),
        ("cheerful", "merry"),
        (r#""buddy", default"#, r#""buddy", mutual: true, default"#),
        (r#""angry_at", to"#, r#""angry_at", lasts: 2, to"#),
    ];
    let mut edited = serve(&edits.iter().fold(picnic().to_owned(), |text, (old, new)| text.replace(old, new)));
    assert_eq!(ask(&mut edited, json!({"op": "load", "save": save}))["changes"].as_array().unwrap().len(), 5);
    ask(&mut edited, json!({"op": "advance", "turns": 2}));
    let facts =
        ["holding(bram, pie)", "holding(cleo, pie)", "feeling_good(bram)", "buddy(ada, bram)", "angry_at(bram, ada)"];
    assert_eq!(facts.map(|fact| value(&mut edited, fact)), [1.0, 0.0, 0.0, 50.0, 0.0]);
}
