//! The village through the command line, from a folder with nothing in it.

use super::*;

#[track_caller]
fn run(folder: &Path, arguments: &str, input: &str) -> String {
    let output = crate::piped::storyhelm(folder, arguments.split(' '), input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn it_is_played_saved_and_resumed_to_an_ending() {
    let folder = tempfile::tempdir().unwrap();
    let first =
        run(folder.path(), "play domains/village.ron", "nonsense\nbran\npush\nmove on\nwhy\nstyle\npeople\nsave\n");
    for words in
        ["none of your options", "Brannock thinks better of you", "My arm still aches", "with Brannock as friend"]
    {
        assert!(first.contains(words), "{first}");
    }
    let rest = run(folder.path(), "play domains/village.ron --resume village-1.json", &"1\n".repeat(10));
    assert!(rest.contains("== The Bailiffs ==") && rest.ends_with("The end.\n"), "{rest}");
}

#[test]
fn it_is_checked_served_listed_and_playtested() {
    let folder = tempfile::tempdir().unwrap();
    let json = |arguments, input| serde_json::from_str::<Value>(&run(folder.path(), arguments, input)).unwrap();
    assert_eq!(json("check domains/village.ron --json", "")["diagnostics"], json!([]));
    assert_eq!(json("serve domains/village.ron", r#"{"op":"reload"}"#)["changes"], json!([]));
    assert_eq!(json("lines domains/village.ron --json", "")["the_lock.title"], "The Lock");
    let result = json("playtest domains/village.ron --runs 7 --report out.html --json", "");
    let games = |player: &Value| player["endings"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
    assert_eq!(result["players"].as_array().unwrap().iter().map(games).collect::<Vec<u64>>(), [7; 5]);
    assert!(std::fs::read_to_string(folder.path().join("out.html")).unwrap().contains("Roles cast against"));
}
