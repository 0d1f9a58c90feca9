//! A role opens with a greeting that fits its affinity and a summary of the last meeting.

use super::*;

const MORE: &str = r#"
    greetings: [(0.5, "Dear one."), (-1, "Scum."), (-0.3, "Hello.")],
    generic_summaries: [(-1, "Bad to see you."), (0, "Good to see you.")],
    actions: [(id: "rob", roles: ["victim"], affinity: {"victim": -0.9}, summaries: {"victim": "You robbed me."})],
    chats: [
        (id: "first", lines: [("other", "Nice day.")], choices: [(id: "nod", summaries: {"other": "First chat."})]),
        (id: "second", choices: [(id: "nod", summaries: {"other": "Second chat."})]),
    ],"#;

fn with_ada(id: &str, role: &str) -> String {
    format!(
        r#"(id: "{id}", roles: [(id: "x", when: "tall(x)", {role})], lines: [("x", "Own line."), ("x", "More.")],
        branches: [(id: "go", suits: {{}}, summaries: {{"x": "Role {id}, as {{x}}."}})])"#
    )
}

fn session() -> Session {
    serve(&text(MORE, &[&with_ada("one", ""), &with_ada("two", ""), &with_ada("three", r#"greeting: "Special.""#)]))
}

fn said(reply: &Value) -> String {
    reply["lines"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

fn chat(session: &mut Session, with: &str) -> String {
    let reply = ask(session, json!({ "op": "talk", "with": with }));
    choose(session, "nod");
    said(&reply)
}

fn meet(session: &mut Session) -> String {
    let reply = next(session);
    choose(session, "go");
    said(&reply)
}

#[test]
fn with_nothing_to_recall_both_lines_follow_the_affinity() {
    for (increment, opening) in
        [(0.0, "Dear one. Good to see you."), (-0.5, "Hello. Bad to see you."), (-1.0, "Scum. Bad to see you.")]
    {
        let mut session = session();
        ask(&mut session, json!({ "op": "observe", "affinity": { "ada": increment } }));
        assert_eq!(meet(&mut session), format!("{opening} Own line. More."));
    }
}

#[test]
fn the_latest_role_is_recalled_before_any_chat() {
    let mut session = session();
    assert_eq!(chat(&mut session, "ada"), "Nice day.");
    assert_eq!(meet(&mut session), "Dear one. First chat. Own line. More.");
    chat(&mut session, "ada");
    assert_eq!(meet(&mut session), "Dear one. Role one, as ada. Own line. More.");
    assert_eq!(meet(&mut session), "Special. Role two, as ada. Own line. More.");
}

#[test]
fn an_action_is_felt_and_recalled() {
    let mut session = session();
    ask(&mut session, json!({ "op": "did", "action": "rob", "cast": { "victim": "ada" } }));
    assert_eq!(meet(&mut session), "Scum. You robbed me. Own line. More.");
}

#[test]
fn default_casting_greets_neutrally_and_recalls_nothing() {
    let mut session = session();
    ask(&mut session, json!({ "op": "reset", "casting": "default" }));
    chat(&mut session, "ada");
    (0..3).for_each(|_| assert_eq!(meet(&mut session), "Hello. Own line. More."));
}

#[test]
fn only_those_with_no_role_chat_during_an_encounter() {
    let mut session = session();
    next(&mut session);
    assert_eq!(ask(&mut session, json!({ "op": "partners" }))["partners"], json!(["bram", "cleo"]));
    assert_eq!(attempt(&mut session, json!({ "op": "talk", "with": "ada" }))["ok"], false);
    chat(&mut session, "bram");
    assert_eq!(choose(&mut session, "go")["phase"], "p2");
}

#[test]
fn a_translation_changes_the_words_alone() {
    let mut session = session();
    ask(
        &mut session,
        json!({ "op": "translate", "table": { "greetings.1": "Salut, dit {self}.", "ada.name": "Adèle" } }),
    );
    assert!(meet(&mut session).starts_with("Salut, dit Adèle. Good"));
}
