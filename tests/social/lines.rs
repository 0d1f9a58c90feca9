//! Templates give the right words, and can be translated.

use serde_json::{Value, json};
use storyhelm::Session;

use crate::{ask, column, refusal, serve};

fn saying(text: &str) -> Session {
    serve(&format!(
        r#"Social(
            pronouns: {{"xe": {{"they": "xe", "them": "xem", "their": "xyr", "theirs": "xyrs", "themself": "xemself", "are": "is", "have": "has", "s": "s"}}}},
            words: {{"dear": "friend", "discuss": "{{self}} is about."}},
            networks: ["buddy"], labels: [(id: "mean", groups: ["unkind"])], mood_networks: ["buddy"], cooldown: 0,
            characters: [
                (id: "ada", name: "Ada", pronouns: "she", words: {{"dear": "pet"}}),
                (id: "kit", name: "Kit", pronouns: "xe", words: {{"discuss:hate": "Kit is a menace."}}),
                (id: "lou", name: "lou"),
            ],
            moves: [
                (id: "say", accepted: [(lines: [("initiator", {text:?})])], rejected: [()]),
                (id: "sneer", accepted: [(changes: "mean(initiator, responder)", summary: "when {{initiator}} sneered at {{responder.them}}")], rejected: [()]),
            ])"#
    ))
}

fn line(session: &mut Session, initiator: &str, responder: &str) -> Value {
    ask(session, json!({"op": "perform", "move": "say", "initiator": initiator, "responder": responder}))["lines"][0]
        .take()
}

#[test]
fn pronouns_words_and_capitals() {
    let mut session = saying(
        r"{Responder}, {initiator.dear}: {responder.They} know{responder.s} {responder? she: her skirt|xe: xyr cape|the coat} \{sic\}",
    );
    assert_eq!(line(&mut session, "ada", "kit")["text"], "Kit, pet: Xe knows xyr cape {sic}");
    assert_eq!(line(&mut session, "kit", "lou")["text"], "Lou, friend: They know the coat {sic}");
    assert_eq!(line(&mut session, "lou", "ada")["text"], "Ada, friend: She knows her skirt {sic}");
}

#[test]
fn a_line_is_an_id_with_arguments_and_its_choices() {
    let mut session = saying("{Well|Oh|Why}, {responder}.");
    let lines = Value::from_iter((0..30).map(|_| line(&mut session, "ada", "kit")));
    assert_eq!(
        (&lines[0]["id"], &lines[0]["speaker"], &lines[0]["args"]),
        (&json!("say.accepted1.1"), &json!("ada"), &json!({"initiator": "ada", "responder": "kit"}))
    );
    for (choice, word) in ["Well", "Oh", "Why"].into_iter().enumerate() {
        let taken = column(&lines, "choices").iter().position(|choices| *choices == json!([choice])).unwrap();
        assert_eq!(lines[taken]["text"], format!("{word}, Kit."));
    }
}

#[test]
fn a_word_follows_the_speakers_mood() {
    let mut session = saying("{responder.discuss}");
    assert_eq!(line(&mut session, "ada", "kit")["text"], "Kit is about.");
    ask(&mut session, json!({"op": "change", "changes": "buddy(ada, kit) = 10"}));
    assert_eq!(line(&mut session, "ada", "kit")["text"], "Kit is a menace.");
}

#[test]
fn the_latest_event_of_a_group_is_recalled() {
    let mut session = saying("Remember {recall unkind(responder, anyone)|nothing}?");
    assert_eq!(line(&mut session, "ada", "kit")["text"], "Remember nothing?");
    for victim in ["lou", "ada"] {
        ask(&mut session, json!({"op": "perform", "move": "sneer", "initiator": "kit", "responder": victim}));
    }
    let said = line(&mut session, "ada", "kit");
    assert_eq!(
        (&said["text"], &said["recalls"][0]["id"]),
        (&json!("Remember when Kit sneered at her?"), &json!("sneer.accepted1.summary"))
    );
}

#[test]
fn a_translation_replaces_lines_and_names_and_may_add_words() {
    let mut session = saying("Hello, {responder}.");
    let table = json!({"say.accepted1.1": "Cześć, {responder.vocative} od {initiator}.", "words.vocative": "{self}", "ada.vocative": "Ado", "kit.name": "Krzyś", "gone.1": "?"});
    let warnings = ask(&mut session, json!({"op": "translate", "table": table}))["warnings"].take();
    assert_eq!(column(&warnings, "message"), ["unknown line \"gone.1\""]);
    assert_eq!(line(&mut session, "kit", "ada")["text"], "Cześć, Ado od Krzyś.");
    assert!(
        refusal(&mut session, json!({"op": "translate", "table": {"say.accepted1.1": "{respnder}"}}))
            .contains("did you mean \"responder\"")
    );
    assert_eq!(line(&mut session, "ada", "kit")["text"], "Cześć, Krzyś od Ada.");
}

#[test]
fn a_translation_outlasts_a_reload() {
    let mut session =
        Session::open(std::path::Path::new("domains/picnic.ron"), storyhelm::content::Disk, &Default::default())
            .unwrap();
    ask(&mut session, json!({"op": "translate", "table": {"move.compliment": "Kompliment"}}));
    ask(&mut session, json!({"op": "reload"}));
    assert_eq!(
        ask(&mut session, json!({"op": "menu", "initiator": "ada", "responder": "bram"}))["moves"][0]["name"],
        "Kompliment"
    );
}
