//! The files stay the source of truth: saving, undo, and changes from outside.

use serde_json::json;

use crate::{Desk, MAP, STORY};

const TITLE: &str = "Grandmother's Clock";

#[test]
fn a_file_is_saved_in_its_own_encoding_with_its_own_line_ends() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.replace('\n', "\r\n").into(),
        |text| format!("\u{feff}{}", text.trim_end()).into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace("),\n", "),\r\n").into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for encode in encodings {
        let desk = Desk::with(&[("story.ron", &encode(STORY)), ("map.ron", MAP.as_bytes())]);
        desk.retitle("Großmutter 🕰");
        desk.edit("story.ron", json!({ "do": "remove", "path": ["plot_points", 4, "optional"] }));
        desk.ask(json!({ "op": "save" }));
        let wanted = STORY.replace(TITLE, "Großmutter 🕰").replace("            optional: true,\n", "");
        assert_eq!(std::fs::read(desk.path("story.ron")).unwrap(), encode(&wanted));
    }
}

#[test]
fn a_file_that_is_not_text_is_not_opened() {
    let desk = Desk::with(&[("old.ron", b"(name: \"caf\xe9\")")]);
    assert!(desk.refusal(json!({ "op": "text", "file": "old.ron" })).contains("not UTF-8"));
}

#[test]
fn undo_goes_back_past_a_save_and_takes_a_burst_of_typing_at_once() {
    let desk = Desk::story();
    desk.retitle("First");
    desk.ask(json!({ "op": "save" }));
    for title in ["S", "Sé", "Sè"] {
        let mut request =
            desk.edit_request("story.ron", json!({ "do": "set", "path": ["name"], "value": { "text": title } }));
        request["burst"] = "name".into();
        desk.ask(request);
    }
    for (op, title) in [("undo", "First"), ("undo", TITLE), ("undo", TITLE), ("redo", "First"), ("redo", "Sè")] {
        desk.ask(json!({ "op": op }));
        assert_eq!(desk.text("story.ron"), STORY.replace(TITLE, title));
    }
}

#[test]
fn a_change_outside_is_taken_in_and_cannot_be_undone_from_here() {
    let desk = Desk::story();
    desk.retitle("Mine");
    desk.ask(json!({ "op": "save" }));
    let stale = desk.edit_request("story.ron", json!({ "do": "remove", "path": ["plot_points", 0] }));
    desk.write("story.ron", STORY.replace(TITLE, "Ours"));
    assert_eq!(desk.status()["status"]["can_undo"], false);
    assert!(desk.refusal(stale).contains("has changed"));
    assert_eq!(desk.text("story.ron"), STORY.replace(TITLE, "Ours"));
}

#[test]
fn a_change_outside_is_merged_with_edits_elsewhere_in_the_file() {
    let (desk, theirs) = (Desk::story(), STORY.replace("two spoons", "three forks"));
    desk.retitle("Mine");
    desk.write("story.ron", &theirs);
    assert_eq!(desk.ask(json!({ "op": "save" }))["merged"], json!(["story.ron"]));
    assert_eq!(desk.on_disk("story.ron"), theirs.replace(TITLE, "Mine"));
    desk.ask(json!({ "op": "undo" }));
    assert_eq!(desk.text("story.ron"), theirs);
}

#[test]
fn a_change_outside_to_the_same_line_is_never_overwritten_and_neither_version_is_lost() {
    let (desk, theirs) = (Desk::story(), STORY.replace(TITLE, "Theirs"));
    desk.retitle("Mine");
    desk.write("story.ron", &theirs);
    desk.write("story.mine1.ron", "earlier");
    assert!(desk.refusal(json!({ "op": "save" })).contains("was not overwritten"));
    assert_eq!(desk.status()["status"]["conflicts"], json!(["story.ron"]));

    desk.ask(json!({ "op": "give_up", "file": "story.ron", "keep_copy": true }));
    assert_eq!([desk.on_disk("story.ron"), desk.text("story.ron")], [theirs.as_str(); 2]);
    assert_eq!(desk.on_disk("story.mine1.ron"), "earlier");
    assert_eq!(desk.on_disk("story.mine2.ron"), STORY.replace(TITLE, "Mine"));
}

#[test]
fn a_file_that_was_deleted_outside_is_not_brought_back_but_its_draft_is_kept() {
    let desk = Desk::story();
    desk.retitle("Mine");
    std::fs::remove_file(desk.path("story.ron")).unwrap();
    desk.refusal(json!({ "op": "save" }));
    assert!(!desk.path("story.ron").exists());
    assert!(desk.text("story.ron").contains("Mine"));
}

#[test]
fn a_discarded_draft_comes_back_with_undo() {
    let desk = Desk::story();
    desk.retitle("Mine");
    desk.ask(json!({ "op": "give_up", "file": "story.ron", "keep_copy": false }));
    assert_eq!(desk.text("story.ron"), STORY);
    desk.ask(json!({ "op": "undo" }));
    assert!(desk.text("story.ron").contains("Mine"));
}

#[test]
fn a_new_file_replaces_nothing() {
    let desk = Desk::story();
    desk.refusal(json!({ "op": "create", "file": "story.ron" }));
    desk.ask(json!({ "op": "create", "file": "notes/ideas.tsv" }));
    assert_eq!([desk.on_disk("story.ron"), desk.on_disk("notes/ideas.tsv")], [STORY, ""]);
}

#[cfg(unix)]
#[test]
fn saving_replaces_the_file_in_one_step_and_keeps_its_mode_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let desk = Desk::with(&[("real.ron", STORY.as_bytes())]);
    symlink("real.ron", desk.path("story.ron")).unwrap();
    let set_mode = |mode| std::fs::set_permissions(desk.path("real.ron"), PermissionsExt::from_mode(mode)).unwrap();
    desk.retitle("Mine");
    set_mode(0o444);
    assert!(desk.refusal(json!({ "op": "save" })).contains("read-only"));

    set_mode(0o640);
    let being_read = std::fs::File::open(desk.path("real.ron")).unwrap();
    desk.ask(json!({ "op": "save" }));
    assert_eq!(std::io::read_to_string(being_read).unwrap(), STORY);
    assert!(desk.on_disk("real.ron").contains("Mine") && desk.path("story.ron").is_symlink());
    assert_eq!(desk.path("real.ron").metadata().unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(desk.path("").read_dir().unwrap().count(), 2);
}
