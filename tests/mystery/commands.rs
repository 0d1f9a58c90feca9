//! The command line, and the manual's examples.

use std::path::Path;

use serde_json::Value;
use storyhelm::lab::report::case_file;
use storyhelm::mystery::Case;

use crate::{TEXT, case, items, load};

/// The exit status, and all that was printed.
fn run(folder: &Path, arguments: &str, input: &str) -> (i32, String) {
    let output = crate::piped::storyhelm(folder, arguments.split(' '), input);
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn mystery_gives_json_prose_a_case_file_and_a_story() {
    let folder = tempfile::tempdir().unwrap();
    let (run, case) = (|arguments| run(folder.path(), arguments, ""), case(7, 6));
    let json: Value = serde_json::from_str(&run("mystery --seed 7 --people 6 --json").1).unwrap();
    assert_eq!(json, case.chronicle());
    assert!(run("mystery --seed 7 --people 6").1.contains(&format!("That leaves {}", case.name(case.culprit))));

    let (status, said) = run("mystery --seed 7 --people 6 --report case.html --story case.ron");
    assert!(status == 0 && !said.contains(&case.name(case.culprit)), "{said}");
    let page = std::fs::read_to_string(folder.path().join("case.html")).unwrap();
    let (puzzle, solution) = page.split_once("id=\"solution\"").unwrap();
    assert_eq!(puzzle.matches("<li value=").count(), case.clues.len());
    assert!(!puzzle.contains("That leaves") && solution.contains("That leaves"));
    assert_eq!(run("check case.ron domains/mystery.ron"), (0, "2 files checked: 0 errors, 0 warnings\n".to_owned()));
    assert_eq!(run("mystery --story case.ron").0, 1);
    assert_eq!(run("mystery --report case.ron").0, 1);
}

#[test]
fn an_authors_markup_stays_text_in_the_case_file() {
    let library = load(&TEXT.replace("name: \"the ", "name: \"<script>the ")).unwrap().0;
    let page = case_file(&Case::generate(&library, 0, 5).unwrap());
    assert!(!page.contains("<script>") && page.contains("&lt;script&gt;"));
}

#[test]
fn a_typed_game_is_saved_resumed_and_closed() {
    let (folder, case) = (tempfile::tempdir().unwrap(), case(2, 5));
    let name = case.name(case.culprit);
    let typed = format!("exam\nsearch the scene\nsearch the scene\n{name}\n1\nconfront 1 2\nxyzzy\nthink\nsave\n");
    let (_, first) = run(folder.path(), "play domains/mystery.ron --seed 2", &typed);
    for wanted in ["[1] You turn back the sheet", "can both be true", "You cannot do that", "could have done it"] {
        assert!(first.contains(wanted), "{wanted}: {first}");
    }
    assert!(!first.contains("That leaves"));
    let typed = format!("notes\naccuse {name}\n");
    let (status, second) = run(folder.path(), "play domains/mystery.ron --resume mystery-1.json", &typed);
    assert!(status == 0 && second.contains("[5]") && second.contains(&format!("That leaves {name}")), "{second}");
}

#[test]
fn playtest_reports_each_detective() {
    let folder = tempfile::tempdir().unwrap();
    let (_, said) = run(folder.path(), "playtest domains/mystery.ron --runs 4 --report r.html --json", "");
    let found: Value = serde_json::from_str(&said).unwrap();
    assert_eq!(items(&found["players"]).iter().map(|player| &player["endings"]["solved"]).collect::<Vec<_>>(), [4; 3]);
    assert!(std::fs::read_to_string(folder.path().join("r.html")).unwrap().contains("The dogged detective"));
}

#[test]
fn the_manuals_requests_solve_its_case() {
    let block = include_str!("../../docs/mystery.md").split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let (_, said) = run(tempfile::tempdir().unwrap().path(), "serve domains/mystery.ron", block);
    let replies: Vec<Value> = said.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{said}");
    assert_eq!(replies.last().unwrap()["proved"], true);
}
