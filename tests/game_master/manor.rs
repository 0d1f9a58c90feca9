//! The bundled games are whole, and hold what their manual says.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::content::Disk;
use storyhelm::game_master::{Game, GameMaster, Selection};
use storyhelm::lab::game::{PlayerStyle, Trial};
use storyhelm::session::Options;

use crate::common::cases;
use crate::{ask, column};

static MANOR: LazyLock<Arc<Game>> = LazyLock::new(|| Game::open("domains/manor.ron").unwrap().into());

fn storyhelm(arguments: &[&str], input: &str) -> String {
    let output = crate::piped::storyhelm(Path::new("."), arguments.iter().copied(), input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_manuals_commands_run_from_any_folder() {
    let folder = tempfile::tempdir().unwrap();
    for command in include_str!("../../docs/game-master.md").lines().filter_map(|line| line.strip_prefix("storyhelm "))
    {
        let output = crate::piped::storyhelm(folder.path(), command.split(' '), "");
        assert!(output.status.success() && output.stdout.starts_with(b"Proof of Life"), "{command}");
    }
}

#[test]
fn the_bundled_games_have_no_warning() {
    for path in ["domains/manor.ron", "domains/manor_night.ron"] {
        assert_eq!(Game::check(Path::new(path), &Disk).unwrap().1.0, []);
    }
}

#[test]
fn every_point_quest_and_ending_is_reached_and_players_differ() {
    let result =
        Trial { runs: 100, seed: 11, on_game: &|| {} }.playtest(&GameMaster::new(MANOR.clone()), &PlayerStyle::ALL);
    assert_eq!(
        [&result.unreached.plot_points, &result.unreached.quests, &result.unreached.endings],
        [&Vec::<String>::new(); 3]
    );
    assert!(result.players.iter().all(|player| player.endings.last() == Some(&("stuck".to_owned(), 0))));
    assert!(result.ending_distances[PlayerStyle::Nice as usize][PlayerStyle::Mean as usize] >= 0.25);
    let planner = &result.players[PlayerStyle::Planner as usize];
    assert!(
        planner.quests_finished * 5 >= planner.quests_taken * 4,
        "{} of {}",
        planner.quests_finished,
        planner.quests_taken
    );
    assert!(result.html(&MANOR).contains("Each quest heuristic alone"));
}

#[test]
fn look_ahead_beats_reactive_selection() {
    let compared: Value = serde_json::from_str(&storyhelm(
        &["compare", "domains/manor.ron", "--runs", "70", "--effort", "0.05", "--budget-work", "5", "--json"],
        "",
    ))
    .unwrap();
    assert_eq!(column(&compared["strategies"], "name"), ["none", "reactive", "lookahead"]);
    assert!(compared["strategies"][2]["ci95"][0].as_f64() > compared["strategies"][1]["ci95"][1].as_f64());
}

#[test]
fn the_results_are_the_same_at_any_thread_count() {
    let play = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            Trial { runs: 16, seed: 3, on_game: &|| {} }
                .play(&GameMaster::with(MANOR.clone(), Selection::Random), &PlayerStyle::ALL)
        })
    };
    assert_eq!(play(1), play(3));
}

#[test]
fn one_session_has_look_ahead_a_quest_and_an_alibi() {
    let mut session = Session::open(
        Path::new("domains/manor_night.ron"),
        Disk,
        &Options { effort: 0.02, seed: 1, ..Options::default() },
    )
    .unwrap();
    let expected_scores = column(&ask(&mut session, json!({"op": "director"}))["active"], "score");
    assert!(
        expected_scores.iter().all(|score| score.as_f64() > Some(0.7)),
        "reactive scores would be near 0: {expected_scores:?}"
    );
    let mut occurrences = |request| ask(&mut session, request)["occurrences"].take();
    let listen = json!({"op": "listen", "responder": "wren"});
    occurrences(json!({"op": "go", "room": "boathouse"}));
    assert_eq!(occurrences(listen.clone())[0]["quest"], "storm_lamp");
    occurrences(json!({"op": "answer", "accept": true}));
    occurrences(json!({"op": "do", "action": "(walk clerk passage landing)"}));
    let taken = occurrences(json!({"op": "do", "action": "(take clerk lamp landing)"}));
    assert_eq!(
        (&taken[0]["response"]["repair"], &taken[1]["kind"]),
        (&json!("operator_revision"), &json!("quest_settled"))
    );
    assert!(taken[0]["response"]["alibi"]["text"].is_string());
    assert_eq!(occurrences(listen.clone())[0]["kind"], "quest_finished");
    let save = ask(&mut session, json!({"op": "save"}))["save"].take();
    assert_eq!(ask(&mut session, json!({"op": "load", "save": save}))["changes"], json!([]));
}

#[test]
fn a_game_is_played_from_its_traits_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let (game, log) = (folder.path().join("errand.ron"), folder.path().join("log.json"));
    let traits = r#"traits: [(id: "bold", cost: 2), (id: "vain", cost: -1)], trait_points: 1, cooldown: 0,"#;
    std::fs::write(&game, crate::errand().replace("cooldown: 0,", traits)).unwrap();
    let (game, log) = (game.to_str().unwrap(), log.to_str().unwrap());
    let opening = storyhelm(&["play", game, "--log", log], "Kit\nthey\nbold\nbold, 2\nada\nchat\nyes\njournal\nquit\n");
    for told in [
        "these traits cost 2 points",
        "Kit: Wet out.",
        "[Accepted, because",
        "Quest from Ada: Bring Bram round: still to do",
    ] {
        assert!(opening.contains(told), "{opening}");
    }
    let rest =
        storyhelm(&["play", game, "--resume", log], &format!("kitchen\nbram\npraise\npraise\n{}", "chat\n".repeat(9)));
    for told in ["Go and tell Ada", "not her hand at all, Kit.", "They burn the letter together."] {
        assert!(rest.contains(told), "{rest}");
    }
}

#[test]
fn a_save_of_the_first_format_loads() {
    let (mut session, save) =
        (crate::serve(crate::errand()), serde_json::from_str::<Value>(include_str!("../saves/errand-1.json")).unwrap());
    assert_eq!(ask(&mut session, json!({"op": "load", "save": save}))["changes"], json!([]));
    let journal = ask(&mut session, json!({"op": "journal"}));
    assert_eq!(
        (&journal["plot_points"][0]["id"], &journal["quests"][0]["quest"]),
        (&json!("quarrel"), &json!("make_peace"))
    );
}

/// Some request that is in order now.
fn any_request(session: &mut Session, lot: usize) -> Value {
    let look = ask(session, json!({"op": "look"}));
    let nth = |list: &Value, lot: usize| list[lot % list.as_array().unwrap().len().max(1)].clone();
    let partner = nth(&look["at_hand"], lot / 7)["id"].take();
    let listed = if partner.is_null() {
        Value::Null
    } else {
        nth(&ask(session, json!({"op": "menu", "responder": partner}))["moves"], lot / 11)
    };
    match () {
        () if !look["offer"].is_null() => json!({"op": "answer", "accept": !lot.is_multiple_of(4)}),
        () if lot.is_multiple_of(6) || listed.is_null() => json!({"op": "go", "room": nth(&look["rooms"], lot / 6)}),
        () => json!({"op": "perform", "move": listed["move"], "responder": partner}),
    }
}

proptest! {
    #![proptest_config(cases(12))]

    #[test]
    fn a_save_at_any_turn_changes_nothing_that_follows(lots in prop::collection::vec(0..10_000usize, 150), saved_at in 0..100usize) {
        let mut straight = Session::new(GameMaster::new(MANOR.clone()));
        let mut resumed = straight.clone();
        ask(&mut straight, json!({"op": "reset", "seed": lots[0]}));
        for (turn, &lot) in lots.iter().enumerate() {
            if turn == saved_at {
                ask(&mut resumed, json!({"op": "load", "save": ask(&mut straight, json!({"op": "save"}))["save"]}));
            }
            let request = any_request(&mut straight, lot).to_string();
            let reply = straight.request(request.as_bytes());
            if turn >= saved_at {
                prop_assert_eq!(reply, resumed.request(request.as_bytes()));
            }
        }
        prop_assert_eq!(ask(&mut straight, json!({"op": "save"})), ask(&mut resumed, json!({"op": "save"})));
    }
}
