//! What simulated players show of the bundled scene.

use std::sync::LazyLock;

use storyhelm::content::Disk;
use storyhelm::conversation::{Conversation, Director, Scene};
use storyhelm::lab::Summary;
use storyhelm::lab::conversation::{ConditionResult, Manner, Outcome, Playtest, PlaytestResult, Run};

use crate::BUNDLED;
use crate::common::assert_near;

static RESULT: LazyLock<PlaytestResult> = LazyLock::new(|| Playtest { runs: 300, seed: 11 }.run(&BUNDLED, |_| {}));

fn named<T: Copy>(pairs: &[(String, T)], name: &str) -> T {
    pairs.iter().find(|(other, _)| other == name).unwrap().1
}

#[test]
fn it_is_a_full_scene_with_no_warning() {
    let (scene, warnings) = Scene::load("domains/conversation.ron", &Disk).unwrap();
    assert_eq!(warnings.0, []);
    let topics: std::collections::BTreeSet<_> = scene.lines().ids().map(|line| scene.line(line).topic).collect();
    assert!(
        scene.lines().len() >= 200 && topics.len() >= 12 && scene.endings().len() >= 3 && scene.actors().len() == 2
    );
}

#[test]
fn every_ending_is_reached_and_no_run_softlocks() {
    for condition in RESULT.players.iter().flat_map(|player| [&player.shipped, player.undirected.as_ref().unwrap()]) {
        assert_eq!(condition.endings.iter().map(|(_, count)| count).sum::<usize>(), RESULT.runs);
    }
    for (ending, _) in &RESULT.players[0].shipped.endings {
        assert!(RESULT.players.iter().any(|player| named(&player.shipped.endings, ending) > 0), "{ending}");
    }
    assert!(RESULT.softlocks.is_empty() && RESULT.never_reached.len() < 10);
}

#[test]
fn manners_change_the_outcome() {
    let share =
        |player: usize, ending| named(&RESULT.players[player].shipped.endings, ending) as f64 / RESULT.runs as f64;
    assert!(share(0, "thrown_out") + share(0, "cold_furnace") < 0.25);
    assert!(share(1, "thrown_out") > 0.75 && share(2, "cold_furnace") > 0.75);
}

#[test]
fn the_director_brings_the_key_topic_to_its_climax_more_often() {
    let climaxes =
        |condition: &ConditionResult| (named(&condition.climaxes, "Ears").mean * RESULT.runs as f64).round() as usize;
    let runs = RESULT.runs * RESULT.players.len();
    let on = Summary::of_share(RESULT.players.iter().map(|player| climaxes(&player.shipped)).sum(), runs);
    let off = Summary::of_share(RESULT.players.iter().flat_map(|player| &player.undirected).map(climaxes).sum(), runs);
    assert!(on.ci95[0] > off.ci95[1], "{on:?} {off:?}");
}

#[test]
fn every_player_finishes_turn_by_turn() {
    let mut director = Director::with(Conversation::new(BUNDLED.conversation().scene().clone(), 0), None).unwrap();
    director.conversation_mut().set_turn_by_turn(true);
    for (manner, seed) in Manner::ALL.into_iter().flat_map(|manner| (0..20).map(move |seed| (manner, seed))) {
        assert!(matches!(Run::play(&mut director, manner, seed).outcome, Outcome::Ended(_)), "{manner} {seed}");
    }
}

#[test]
fn a_share_has_wilsons_interval() {
    for (share, wanted) in [(Summary::of_share(0, 10), [0.0, 0.2775]), (Summary::of_share(5, 10), [0.2366, 0.7634])] {
        share.ci95.into_iter().zip(wanted).for_each(|(found, wanted)| assert_near(found, wanted, 1e-4));
    }
}
