//! The solver and the player models give the exact figures of the story model.

mod common;

use std::collections::HashMap;

use common::generate::random_story;
use common::*;
use proptest::prelude::*;
use storyhelm::drama::features::Beat;
use storyhelm::drama::players::{PlayerKind, PlayerModel, predict};
use storyhelm::drama::strategies::{Optimal, SolveError, StrategyKind};
use storyhelm::drama::{Manager, Move, Progress, Referee};
use storyhelm::{Id, Story};

fn solve(story: &Story) -> Result<Optimal, SolveError> {
    Optimal::solve(story, &*story.player().model(story))
}

#[test]
fn reference_stories_have_their_known_scores_and_odds() {
    let expected: serde_json::Value = serde_json::from_str(include_str!("stories/expected.json")).unwrap();
    for name in SOLVED_STORIES {
        let (story, expected) = (reference(name), &expected[name]);
        let solved = solve(&story).unwrap();
        assert_near(solved.unmanaged(), expected["unmanaged"].as_f64().unwrap(), 1e-12);
        assert_near(solved.optimal(), expected["optimal"].as_f64().unwrap(), 1e-12);
        let odds = after(&story, &[]).predict();
        assert_eq!(odds.len(), expected["first_plot_point"].as_object().unwrap().len());
        for (point, chance) in odds {
            assert_near(chance, expected["first_plot_point"][story.points().name(point)].as_f64().unwrap(), 1e-12);
        }
    }
}

/// The exact expected score of a manager that draws no lots, by following every playthrough.
fn expected_score(manager: &Manager, known: &mut HashMap<String, f64>) -> f64 {
    let (key, so_far) = (format!("{:?}", manager.progress()), manager.score().score);
    if manager.progress().has_ended() {
        return so_far;
    }
    if !known.contains_key(&key) {
        let mut decided = manager.clone();
        decided.decide();
        let odds = decided.predict();
        let mut score =
            if odds.is_empty() { decided.score().score - manager.story().evaluation().dead_end_loss() } else { 0.0 };
        for (point, chance) in odds {
            let mut next = decided.clone();
            next.report(point);
            score += chance * expected_score(&next, known);
        }
        known.insert(key.clone(), so_far - score);
    }
    so_far - known[&key]
}

#[test]
fn the_default_strategy_plays_the_optimum() {
    for name in SOLVED_STORIES {
        let story = reference(name);
        let score = expected_score(&manager(&story, StrategyKind::Default), &mut HashMap::new());
        assert_near(score, solve(&story).unwrap().optimal(), 1e-10);
    }
}

#[test]
fn expectimax_has_its_known_scores_on_the_dungeon() {
    for (depth, known) in [(1, 0.907), (2, 0.894), (3, 0.917)] {
        let manager = manager(&reference("dungeon"), StrategyKind::Expectimax(depth));
        assert_near(expected_score(&manager, &mut HashMap::new()), known, 0.0005);
    }
}

/// Expectimax to the end, with no table and no bounds.
fn plain_least_loss(story: &Story, progress: &Progress, player: &mut dyn PlayerModel, referee: &mut Referee) -> f64 {
    if progress.has_ended() {
        return 0.0;
    }
    let mut losses = Vec::new();
    for choice in Move::all(story) {
        let (mut after, mut odds) = (progress.clone(), Vec::new());
        if referee.try_move(story, progress, choice, &mut after) {
            predict(player, story, &after, &mut odds);
            let outcomes = odds.into_iter().map(|(point, chance)| {
                let mut next = after.clone();
                next.happen(story, point);
                chance
                    * (story.evaluation().loss(&Beat::new(story, &after, point))
                        + plain_least_loss(story, &next, player, referee))
            });
            losses.push(story.evaluation().move_loss(story, choice) + outcomes.sum::<f64>());
        }
    }
    losses.into_iter().reduce(f64::min).unwrap_or(story.evaluation().dead_end_loss())
}

/// The walk's odds by pushing probability through the doors until none is left.
fn odds_by_iteration(story: &Story, progress: &Progress) -> Vec<f64> {
    let (map, open) = (story.map(), progress.open_points().collect::<Vec<_>>());
    let here = |room| open.iter().filter(|&&point| progress.room_of(story, point) == room).count() as f64;
    let (mut walking, mut stopped) = (vec![0.0; map.rooms().len()], vec![0.0; map.rooms().len()]);
    walking[progress.room().index()] = 1.0;
    for _ in 0..3000 {
        let mut next = vec![0.0; walking.len()];
        for room in map.rooms().ids() {
            let stopping = if here(room) > 0.0 { 0.95 * walking[room.index()] } else { 0.0 };
            stopped[room.index()] += stopping;
            let mut exits: Vec<_> =
                map.exits(room).iter().filter(|(_, door)| progress.is_usable(*door)).map(|(room, _)| *room).collect();
            exits.extend(exits.is_empty().then_some(room));
            exits
                .iter()
                .for_each(|beyond| next[beyond.index()] += (walking[room.index()] - stopping) / exits.len() as f64);
        }
        walking = next;
    }
    let total: f64 = stopped.iter().sum();
    open.iter()
        .map(|&point| progress.room_of(story, point))
        .map(|room| stopped[room.index()] / here(room) / total)
        .collect()
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn bounds_never_change_the_optimum(seed: u64, beyond_core: bool) {
        let story = random_story(seed, beyond_core);
        let plain = plain_least_loss(&story, &Progress::start(&story), &mut *story.player().model(&story), &mut Referee::new(&story));
        assert_near(solve(&story).unwrap().optimal(), 1.0 - plain, 1e-10);
    }

    #[test]
    fn no_strategy_beats_the_optimum(seed: u64, beyond_core: bool) {
        let story = random_story(seed, beyond_core);
        let solved = solve(&story).unwrap();
        let score = |kind| expected_score(&manager(&story, kind), &mut HashMap::new());
        for kind in [StrategyKind::Expectimax(1), StrategyKind::Expectimax(2), StrategyKind::SasPlus(3), StrategyKind::Lookahead, StrategyKind::Random] {
            prop_assert!(score(kind) <= solved.optimal() + 1e-10, "{kind}");
        }
        assert_near(score(StrategyKind::None), solved.unmanaged(), 1e-10);
        assert_near(score(StrategyKind::Optimal), solved.optimal(), 1e-10);
    }

    #[test]
    fn walks_are_solved_exactly_through_locks_and_one_way_doors(seed: u64) {
        let story = random_story(seed, true);
        let mut manager = after(&story, &[]);
        while let odds @ [(first, _), ..] = &manager.predict()[..] {
            for ((_, chance), wanted) in odds.iter().zip(odds_by_iteration(&story, manager.progress())) {
                assert_near(*chance, wanted, 1e-9);
            }
            manager.report(*first);
        }
    }
}

#[test]
fn the_simple_models_follow_their_formulas() {
    let story = story(
        r#"(id: "near", room: "r1"), (id: "far", room: "r4", ending: true)"#,
        r#"(id: "nudge", effect: Hint("far", 2), manipulation: 0)"#,
        "",
        "",
    );
    let first_chance = |kind: PlayerKind, hinted: bool| {
        let (mut progress, mut odds) = (Progress::start(&story), Vec::new());
        story.actions().ids().filter(|_| hinted).for_each(|action| progress.enact(&story, action));
        predict(&mut *kind.model(&story), &story, &progress, &mut odds);
        odds[0].1
    };
    assert_near(first_chance(PlayerKind::Uniform, false), 0.5, 1e-12);
    assert_near(first_chance(PlayerKind::Uniform, true), 1.0 / 3.0, 1e-12);
    assert_near(first_chance(PlayerKind::Manhattan, false), (1.0 / 2.5) / (1.0 / 2.5 + 1.0 / 7.0), 1e-12);
    assert_near(
        first_chance(PlayerKind::SampledWalks(50_000), true),
        first_chance(PlayerKind::WorldKnowledge, true),
        0.003,
    );
}

#[test]
fn a_large_story_is_refused_by_name_of_the_limit() {
    for name in ["medium29", "large120"] {
        assert!(solve(&reference(name)).err().unwrap().to_string().contains("limit of 40000 states"));
    }
}

#[test]
fn a_long_story_with_few_states_is_solved() {
    let chain: String = (1..150)
        .map(|n| format!(r#"(id: "p{n}", room: "r{}", requires: ["p{}"], ending: {}),"#, n % 2, n - 1, n == 149))
        .collect();
    let story = story(&format!(r#"(id: "p0", room: "r0"), {chain}"#), "", "", "");
    // Only the first point, in the starting room, is too close.
    assert_near(solve(&story).unwrap().optimal(), 1.0 - 1.0 / 150.0 / 5.0, 1e-12);
}
