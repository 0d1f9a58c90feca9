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

/// Checks what holds on every layout, and gives the wanderer's longest walk as a share of its unmanaged one.
fn assert_the_manager_helps(result: &Value) -> f64 {
    let players = result["players"].as_array().unwrap();
    assert_eq!(players.len(), 4);
    let mean = |player: &Value, condition: &str, figure: &str| player[condition][figure]["mean"].as_f64().unwrap();
    let share = |player, figure| mean(player, "managed", figure) / mean(player, "unmanaged", figure);
    for player in players {
        assert_eq!(player["endings"]["gets_to_stairs"], result["runs"]);
        assert!(player["gain"]["ci95"][0].as_f64().unwrap() > 0.0, "{}", player["name"]);
        assert!(share(player, "broken_links") < 0.5);
        assert!(mean(player, "managed", "moves") < mean(player, "manipulation_ignored", "moves"));
        let mut action_shares = player["managed"]["action_shares"].as_object().unwrap().values();
        assert!(action_shares.all(|share| share.as_f64().unwrap() < 1.0));
        // The third condition is charged for the moves that it took to be free.
        assert!(player["manipulation_ignored"]["features"]["manipulation"].as_f64().unwrap() < 1.0);
    }
    share(&players[0], "longest_walk")
}

#[test]
fn the_manager_helps_every_bot_on_the_bundled_layout() {
    let folder = tempfile::tempdir().unwrap();
    let playtest = "playtest domains/empath.ron --runs 200 --budget-work 30 --json --report out.html";
    let result = json(&storyhelm(folder.path(), "2", playtest));
    // It is under a half over 1,000 runs; this few need some slack.
    assert!(assert_the_manager_helps(&result) < 0.6);
    let report = std::fs::read_to_string(folder.path().join("out.html")).unwrap();
    for player in result["players"].as_array().unwrap() {
        assert!(report.contains(&format!("<td>{:.3}</td>", player["managed"]["mean"].as_f64().unwrap())));
    }
    let misplaced = |model: usize| result["first_plot_point"][model]["distance_from"]["explorer"].as_f64().unwrap();
    let [uniform, manhattan, world_knowledge] = [0, 1, 2].map(misplaced);
    assert!(world_knowledge < uniform.min(manhattan) / 2.0);
}

#[test]
fn the_manager_helps_every_bot_on_generated_layouts() {
    let folder = tempfile::tempdir().unwrap();
    let playtest = "playtest domains/empath.ron --runs 100 --layouts 4 --budget-work 30 --effort 0.5 --json";
    assert!(assert_the_manager_helps(&json(&storyhelm(folder.path(), "2", playtest))) < 0.9);
}

#[test]
fn the_manuals_commands_run_and_its_game_file_is_sound() {
    let (folder, manual) = (tempfile::tempdir().unwrap(), include_str!("../docs/empath.md"));
    let blocks = |kind| manual.split(kind).skip(1).map(|rest: &str| rest.split("```").next().unwrap().trim_start());
    for block in blocks("```ron") {
        std::fs::write(folder.path().join(&block.lines().next().unwrap()[3..]), block).unwrap();
    }
    std::fs::write(folder.path().join("empath-1.json"), include_str!("saves/empath-save-1.json")).unwrap();
    let checked = json(&storyhelm(folder.path(), "1", "check story.ron --json"));
    assert_eq!(checked["diagnostics"], serde_json::json!([]));
    for line in blocks("```sh").flat_map(str::lines) {
        let command = line.split('#').next().unwrap().trim().strip_prefix("storyhelm ").unwrap();
        let command = command.replace("--runs 1000", "--runs 2").replace("--runs 50", "--runs 3") + " --effort 0.02";
        let output = storyhelm(folder.path(), "2", &command);
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() || complaint.contains("needs a terminal"), "{command}: {complaint}");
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
fn logs_replay_on_their_own_layout_and_are_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, playtest) =
        (folder.path(), "playtest domains/empath.ron --runs 1 --layouts 1 --strategy random --logs logs");
    assert!(storyhelm(folder, "1", playtest).status.success());
    assert_eq!(folder.join("logs").read_dir().unwrap().count(), 12);
    let log: Value =
        serde_json::from_slice(&std::fs::read(folder.join("logs/explorer-managed-0.json")).unwrap()).unwrap();
    assert!(refusal(folder, "fit domains/empath.ron logs").contains("played on a generated layout"));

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
