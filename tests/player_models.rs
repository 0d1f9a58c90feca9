//! Models that learn find out who is playing.

mod common;

use std::sync::Arc;

use common::*;
use storyhelm::drama::players::{Leanings, PlayerKind};
use storyhelm::drama::strategies::{Optimal, SolveError, Unmanaged};
use storyhelm::drama::{Event, SimulatedPlayer};
use storyhelm::lab::{TooFewLogs, fit};
use storyhelm::{Manager, Story};

fn watching(story: &Arc<Story>, kind: PlayerKind) -> Manager {
    Manager::with(story.clone(), kind.model(story), Box::new(Unmanaged)).unwrap()
}

fn logs(story: &Arc<Story>, kind: PlayerKind, runs: u64) -> Vec<Vec<Event>> {
    let (mut manager, mut player) =
        (manager(story, storyhelm::drama::strategies::StrategyKind::Random), SimulatedPlayer::new(kind.model(story)));
    let play = |run| {
        player.play(&mut manager, 0, run);
        manager.events().to_vec()
    };
    (0..runs).map(play).collect()
}

#[test]
fn fitting_recovers_the_leanings_that_played() {
    let (story, truth) = (reference("medium29"), Leanings([0.3, 0.0, -0.5, 1.5, 0.0, 0.8, 0.0]));
    let fitted = fit(&story, &logs(&story, PlayerKind::Fitted(truth), 400)).unwrap();
    fitted.leanings.0.iter().zip(truth.0).for_each(|(&found, wanted)| assert_near(found, wanted, 0.25));
    assert!(fitted.models[1..].iter().all(|fixed| fixed.log_likelihood.mean < fitted.models[0].log_likelihood.mean));
    let written = check(
        story_text(r#"(id: "end", room: "r0", ending: true)"#, "", "", &format!("player: {}", fitted.leanings)),
        row(1),
    );
    assert_eq!(written.unwrap().0.player(), &PlayerKind::Fitted(fitted.leanings));
    assert_eq!(fit(&story, &logs(&story, PlayerKind::Uniform, 1)).err(), Some(TooFewLogs));
}

#[test]
fn the_fixed_models_are_special_cases_of_the_fitted_one() {
    let story = reference("dungeon");
    for (kind, leanings) in [
        (PlayerKind::Uniform, Leanings::UNIFORM),
        (PlayerKind::Manhattan, Leanings::MANHATTAN),
        (PlayerKind::WorldKnowledge, Leanings::WORLD_KNOWLEDGE),
    ] {
        let [fixed, fitted] = [kind, PlayerKind::Fitted(leanings)].map(|kind| watching(&story, kind).predict());
        fixed.iter().zip(fitted).for_each(|(fixed, fitted)| assert_near(fixed.1, fitted.1, 1e-12));
    }
}

#[test]
fn the_adaptive_model_works_out_who_is_playing() {
    let story = reference("medium29");
    for kind in [PlayerKind::WorldKnowledge, PlayerKind::GoalDirected, PlayerKind::Manhattan, PlayerKind::Uniform] {
        let (mut manager, mut player) =
            (watching(&story, PlayerKind::Adaptive), SimulatedPlayer::new(kind.model(&story)));
        let is_recognised = |&run: &u64| {
            player.play(&mut manager, 0, run);
            manager.player().beliefs().into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0 == kind.to_string()
        };
        let recognised = (0..100).filter(is_recognised).count();
        assert!(recognised >= 70, "{kind}: {recognised}");
    }
    assert!(matches!(Optimal::solve(&story, &*PlayerKind::Adaptive.model(&story)), Err(SolveError::PlayerLearns(_))));
}

#[test]
fn a_goal_directed_player_heads_for_what_they_have_seen() {
    let story = story(
        r#"(id: "west", room: "r1"), (id: "east", room: "r5"), (id: "end", room: "r3", requires: ["west", "east"], ending: true)"#,
        "",
        "",
        "",
    );
    let chance_of_east = |rooms: &[&str]| {
        let mut manager = watching(&story, PlayerKind::GoalDirected);
        rooms.iter().for_each(|room| manager.moved(story.map().rooms().find(room).unwrap()));
        manager.predict()[1].1
    };
    assert!(chance_of_east(&["r5", "r3"]) > chance_of_east(&["r4", "r3"]) + 0.1);
}
