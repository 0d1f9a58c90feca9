//! An edit of a form changes what it names, and no other byte.

use serde_json::{Value, json};

use crate::{Desk, PICNIC, STORY};

#[track_caller]
fn edited(text: &str, edit: Value) -> String {
    let desk = Desk::with(&[("a.ron", text.as_bytes())]);
    desk.edit("a.ron", edit);
    desk.text("a.ron")
}

fn set(path: Value, value: Value) -> Value {
    json!({ "do": "set", "path": path, "value": value })
}

#[test]
fn a_value_is_replaced_where_it_stands() {
    let weight = edited(STORY, set(json!(["evaluation", "motivation"]), json!({ "raw": "3.5" })));
    assert_eq!(weight, STORY.replace("motivation: 2.0,", "motivation: 3.5,"));

    let hint = json!({ "name": "Hint", "items": [{ "text": "p" }, { "raw": "4" }] });
    let text = "(effect: Hint( r\"p\" /* which */, 2 /* how much */))";
    assert_eq!(edited(text, set(json!(["effect"]), hint)), text.replace('2', "4"));
}

#[test]
fn a_new_member_follows_the_layout_around_it() {
    let flag = || set(json!(["b"]), json!({ "raw": "true" }));
    for (before, after) in [
        ("(a: 1)", "(a: 1, b: true)"),
        ("()", "(b: true)"),
        ("(\n\ta: 1, // one\n)", "(\n\ta: 1, // one\n\tb: true,\n)"),
        ("(\n  a: 1 // one\n)", "(\n  a: 1, // one\n  b: true\n)"),
        ("( // nothing yet\n)", "( // nothing yet\n    b: true,\n)"),
    ] {
        assert_eq!(edited(before, flag()), after);
    }
    let add = json!({ "do": "add", "path": ["plot", "list"], "value": { "text": "it's \"é\"\n" } });
    assert_eq!(edited("(a: 1)", add), r#"(a: 1, plot: (list: ["it's \"é\"\n"]))"#);
}

#[test]
fn removal_leaves_the_comments_and_no_hole() {
    for (before, after) in [
        ("(a: 1, b: 2, c: 3)", "(a: 1, c: 3)"),
        ("(a: 1, b: 2)", "(a: 1)"),
        ("(\n  a: 1,\n  // why\n  b: 2,\n  c: 3,\n)", "(\n  a: 1,\n  // why\n  c: 3,\n)"),
        ("(\n  b: 2, // why\n  c: 3,\n)", "(\n  // why\n  c: 3,\n)"),
        ("(a: 1, b: 2,\n c: 3)", "(a: 1,\n c: 3)"),
        ("(a: 1)", "(a: 1)"),
    ] {
        assert_eq!(edited(before, json!({ "do": "remove", "path": ["b"] })), after);
    }
}

#[test]
fn a_duplicate_keeps_its_comments() {
    let text = edited(STORY, json!({ "do": "duplicate", "path": ["plot_points", 0] }));
    assert_eq!(text.matches("// The thread that it belongs to.").count(), 2);
}

#[test]
fn an_edit_that_would_break_the_file_is_refused() {
    let desk = Desk::story();
    for (path, value) in [
        (json!(["name"]), json!({ "raw": "1), (2" })),
        (json!(["name"]), json!({ "raw": "1 // rest" })),
        (json!(["plot_points", 99, "id"]), json!({ "text": "x" })),
        (json!(["plot_points", "id"]), json!({ "text": "x" })),
        (json!(["name", "id"]), json!({ "text": "x" })),
    ] {
        desk.refusal(desk.edit_request("story.ron", set(path, value)));
        assert_eq!(desk.text("story.ron"), STORY);
    }
}

#[test]
fn an_edit_is_checked_and_each_fault_has_the_path_of_its_field() {
    let desk = Desk::story();
    let reply = desk.edit(
        "story.ron",
        json!({ "do": "add", "path": ["plot_points", 5, "requires"], "value": { "text": "find_kye" } }),
    );
    let fault = &reply["diagnostics"][0];
    assert_eq!(fault["path"], json!(["plot_points", 5, "requires", 2]));
    assert!(fault["message"].as_str().unwrap().contains("\"find_key\""), "{fault}");
    assert_eq!(desk.on_disk("story.ron"), STORY);
}

#[test]
fn rules_read_as_sentences_even_while_the_file_has_errors() {
    let desk = Desk::with(&[("a.ron", PICNIC.replace("cheerful(ada)", "cheerfull(ada)").as_bytes())]);
    for (path, text, wanted) in [
        (
            json!(["moves", 0, "when"]),
            "not angry_at(initiator, responder)",
            "the initiator is not angry at the responder",
        ),
        (json!(["moves", 0, "when"]), "responder is not ada", "the responder is not Ada"),
        (
            json!(["moves", 0, "when"]),
            "shy(x) and cheerful(x) or shy(y)",
            "both x is shy and x is cheerful, or y is shy",
        ),
        (
            json!(["moves", 0, "initiator_rules", 0, 0]),
            "buddy(responder, ada) > 50",
            "the responder's buddy toward Ada is above 50",
        ),
        (
            json!(["moves", 0, "intent"]),
            "buddy(responder, initiator) down",
            "the responder's buddy toward the initiator falls",
        ),
        (
            json!(["triggers", 0, "changes"]),
            "buddy(x, y) -= 5, embarrassed(x) for 2",
            "x's buddy toward y falls by 5, and x is embarrassed for 2 turns",
        ),
    ] {
        assert_eq!(desk.edit("a.ron", set(path, json!({ "text": text })))["value"]["reads"], wanted);
    }
    let when =
        set(json!(["plot_points", 3, "when"]), json!({ "text": "see_magpie and not (read_letter and stopped_clock)" }));
    assert_eq!(
        Desk::story().edit("story.ron", when)["value"]["reads"],
        "see_magpie has happened, and either read_letter has not happened or stopped_clock has not happened"
    );
}

#[test]
fn no_number_of_warnings_hides_an_error() {
    let rules = "(\"shy(initiator)\", -2), ".repeat(600);
    let text = PICNIC
        .replace("(\"shy(initiator)\", -2)", &rules)
        .replace("holding(initiator, other)", "holdng(initiator, other)");
    let desk = Desk::with(&[("a.ron", text.as_bytes())]);
    let reply = desk.edit("a.ron", set(json!(["triggers", 0, "when"]), json!({ "text": "angry(x, y)" })));
    let errors = reply["diagnostics"].as_array().unwrap().iter().filter(|found| found["severity"] == "error");
    assert!(errors.map(|error| &error["path"][0]).take(2).eq(["moves", "triggers"]));
}

#[test]
fn comments_go_with_a_value_that_moves_or_is_written_out() {
    for (before, edit, after) in [
        (
            "(a: [ // all\n  // first\n  1, // one\n  2\n])",
            json!({ "do": "swap", "path": ["a", 0] }),
            "(a: [ // all\n  2,\n  // first\n  1 // one\n])",
        ),
        (
            "(a: (\"x\" /* why */, 1))",
            json!({ "do": "label", "path": ["a"], "keys": ["when", "weight"] }),
            "(a: (when: \"x\" /* why */, weight: 1))",
        ),
        ("(a: \"x\")", json!({ "do": "label", "path": ["a"], "keys": ["id"] }), "(a: (id: \"x\"))"),
        ("(a: H(1 /* why */))", json!({ "do": "enlist", "path": ["a"], "key": "all" }), "(all: [H(1 /* why */)])"),
    ] {
        assert_eq!(edited(before, edit), after);
    }
}
