//! `playtest`, `play` and `check` as a designer meets them.
#![cfg(feature = "cli")]

use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn storyhelm(folder: &Path, threads: &str, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    command.current_dir(folder).env("RAYON_NUM_THREADS", threads).args(arguments.split(' ')).output().unwrap()
}

fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    let output = storyhelm(folder, "1", arguments);
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_manager_helps_every_bot_and_moves_less_when_moves_cost() {
    let folder = tempfile::tempdir().unwrap();
    let result = json(&storyhelm(folder.path(), "2", "playtest domains/empath.ron --runs 60 --json --report out.html"));
    let report = std::fs::read_to_string(folder.path().join("out.html")).unwrap();
    let players = result["players"].as_array().unwrap();
    assert_eq!(players.len(), 4);
    for player in players {
        let mean = |condition: &str, figure: &str| player[condition][figure]["mean"].as_f64().unwrap();
        assert!(report.contains(&format!("<td>{:.3}</td>", player["managed"]["mean"].as_f64().unwrap())));
        assert_eq!(player["endings"]["gets_to_stairs"], 60);
        assert!(player["gain"]["ci95"][0].as_f64().unwrap() > 0.0, "{}", player["name"]);
        assert!(mean("managed", "broken_links") < mean("unmanaged", "broken_links") / 2.0);
        assert!(mean("managed", "moves") < mean("manipulation_ignored", "moves"));
        // The third condition is charged for the moves that it took to be free.
        assert!(player["manipulation_ignored"]["features"]["manipulation"].as_f64().unwrap() < 1.0);
    }
}

#[test]
fn figures_follow_from_the_seed_and_not_from_the_threads() {
    let folder = tempfile::tempdir().unwrap();
    let playtest = "playtest domains/empath.ron --runs 12 --layouts 2 --strategy expectimax:1 --json --seed";
    let run =
        |threads, seed| json(&storyhelm(folder.path(), threads, &format!("{playtest} {seed}")))["players"].clone();
    assert_eq!(run("1", 5), run("3", 5));
    assert_ne!(run("1", 5), run("1", 6));
}

#[test]
fn logs_hold_the_managers_save_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, playtest) =
        (folder.path(), "playtest domains/empath.ron --runs 1 --layouts 1 --strategy random --logs logs");
    assert!(storyhelm(folder, "1", playtest).status.success());
    assert_eq!(folder.join("logs").read_dir().unwrap().count(), 12);
    let log: Value =
        serde_json::from_slice(&std::fs::read(folder.join("logs/explorer-managed-0.json")).unwrap()).unwrap();
    storyhelm::drama::Save::from_json(log["save"].clone()).unwrap();

    assert!(refusal(folder, playtest).contains("not empty"));
    let play = "play domains/empath.ron --strategy none";
    assert!(refusal(folder, &format!("{play} --log logs/explorer-managed-0.json")).contains("exists already"));
    // It gets as far as wanting a terminal only if the log plays out on its generated layout.
    assert!(refusal(folder, &format!("{play} --replay logs/explorer-managed-0.json")).contains("needs a terminal"));
    std::fs::write(folder.join("torn.json"), &log.to_string()[..100]).unwrap();
    assert!(refusal(folder, &format!("{play} --resume torn.json")).contains("torn.json: this is not a saved game"));
}

#[test]
fn check_reads_the_game_file_too() {
    let folder = tempfile::tempdir().unwrap();
    let story = include_str!("stories/corridor.ron").replace("plot_points:", "game: \"game.ron\", plot_points:");
    let game = "Dungeon(\n    plot_points: [(id: \"read_nose\")],\n)";
    for (name, text) in
        [("story.ron", &*story), ("corridor.map.ron", include_str!("stories/corridor.map.ron")), ("game.ron", game)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = storyhelm(folder.path(), "1", "check --json story.ron");
    let diagnostics = &serde_json::from_slice::<Value>(&output.stdout).unwrap()["diagnostics"];
    assert_eq!((output.status.code(), diagnostics.as_array().unwrap().len()), (Some(1), 1));
    assert_eq!((&diagnostics[0]["file"], &diagnostics[0]["line"]), (&"game.ron".into(), &2.into()));
}
