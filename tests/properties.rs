//! Promises that hold for every strategy on every story.

mod common;

use std::collections::HashSet;

use common::generate::random_story;
use common::*;
use proptest::prelude::*;
use rand::RngExt;
use serde_json::{Value, json};
use storyhelm::drama::strategies::StrategyKind;
use storyhelm::drama::{Effect, Move, Progress, Referee, SimulatedPlayer};
use storyhelm::random::{pick, stream};
use storyhelm::{Budget, Session, Story};

const KINDS: [StrategyKind; 8] = [
    StrategyKind::Default,
    StrategyKind::None,
    StrategyKind::Random,
    StrategyKind::EXPECTIMAX,
    StrategyKind::Paper,
    StrategyKind::SasPlus(2),
    StrategyKind::Lookahead,
    StrategyKind::Optimal,
];

/// Tries every order of plot points, with no help but the lifting of one denial a turn.
fn has_a_way(story: &Story, progress: &Progress, may_lift: bool, seen: &mut HashSet<String>) -> bool {
    if progress.has_ended() {
        return true;
    }
    let lifts = story.actions().ids().filter(|&action| {
        let action = story.action(action);
        may_lift
            && matches!(action.effects[..], [Effect::Reenable(_)])
            && action.cooldown.is_none()
            && action.when.mentions().is_empty()
    });
    seen.insert(format!("{progress:?}"))
        && std::iter::once(None).chain(lifts.map(Some)).any(|lift| {
            let mut lifted = progress.clone();
            lift.into_iter().for_each(|lift| lifted.enact(story, lift));
            lifted.cause().map_or_else(|| lifted.open_points().collect(), |cause| vec![cause]).into_iter().any(
                |point| {
                    let mut next = lifted.clone();
                    next.happen(story, point);
                    has_a_way(story, &next, true, seen)
                },
            )
        })
}

/// Whether some order of plot points, with no manager, leaves none open before an ending.
fn can_be_lost(story: &Story, progress: &Progress) -> bool {
    let is_lost_after = |point| {
        let mut next = progress.clone();
        next.happen(story, point);
        can_be_lost(story, &next)
    };
    !progress.has_ended() && (!progress.has_open_point() || progress.open_points().any(is_lost_after))
}

/// Whatever a game might send, legal or not.
fn any_request(story: &Story, random: &mut storyhelm::random::Random) -> Value {
    let mut any = |names: Vec<&str>| pick(&names, random).unwrap_or("none").to_owned();
    let (point, room, action) = (
        any(story.points().names().collect()),
        any(story.map().rooms().names().collect()),
        any(story.actions().names().collect()),
    );
    match random.random_range(0..14) {
        0..=3 => json!({"op": "decide"}),
        4 | 5 => json!({"op": "happened", "plot_point": point}),
        6 => json!({"op": "moved", "room": room}),
        7 => json!({"op": "placed", "plot_point": point, "room": room}),
        8 => json!({"op": "unavailable", "actions": [action]}),
        9 => json!({"op": "failed"}),
        10 => json!({"op": "explain"}),
        11 => json!({"op": "predict"}),
        12 => json!({"op": "score"}),
        _ => json!({"op": if random.random_bool(0.3) { "reset" } else { "save" }}),
    }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn no_strategy_moves_illegally_or_strands_the_player(seed: u64, beyond_core: bool, work in 0..60_u64) {
        let story = random_story(seed, beyond_core);
        let (mut referee, mut player) = (Referee::new(&story), SimulatedPlayer::new(story.player().model(&story)));
        for kind in KINDS {
            let mut manager = manager(&story, kind);
            manager.set_budget(Budget::Work(work));
            for run in 0..4 {
                player.begin(&mut manager, seed, run);
                // A cause may open a losing choice that the player could not have come to alone.
                let mut has_caused = false;
                while !manager.progress().has_ended() {
                    let before = manager.progress().clone();
                    let had_a_way = has_a_way(&story, &before, true, &mut HashSet::new());
                    prop_assert_eq!(referee.can_finish(&story, &before), Some(had_a_way));
                    let choice = manager.decide().map_or(Move::Pass, Move::Act);
                    has_caused |= manager.progress().cause().is_some();
                    if had_a_way {
                        prop_assert!(referee.is_legal(&story, &before, choice), "{kind} chose {choice:?}");
                        prop_assert!(has_a_way(&story, manager.progress(), false, &mut HashSet::new()), "{kind} stranded the player");
                    }
                    if player.step(&mut manager).is_none() {
                        prop_assert!(beyond_core && !had_a_way);
                        prop_assert!(has_caused || can_be_lost(&story, &Progress::start(&story)), "{kind} made a dead end");
                        break;
                    }
                }
            }
        }
    }

    #[test]
    fn saving_and_loading_at_any_moment_changes_nothing(seed: u64, kind in 0..KINDS.len(), player in 0..3_usize, work in 1..200_u64) {
        let (text, map) = generate::texts(seed, 0, true);
        let model = if KINDS[kind] == StrategyKind::Optimal { "Manhattan" } else { ["WorldKnowledge", "Adaptive", "SampledWalks(20)"][player] };
        let loaded = check(text.replace("locks:", &format!("player: {model}, lost_after: 2, locks:")), map);
        let story = loaded.map_or_else(|_| random_story(seed, false), |(story, _)| story.into());
        let mut fresh = manager(&story, KINDS[kind]);
        fresh.set_budget(Budget::Work(work));
        let (mut unbroken, mut random) = (Session::new(fresh.clone()), stream(seed, 1));
        let ask = |session: &mut Session, request: &Value| session.request(request.to_string().as_bytes());
        let mut save = ask(&mut unbroken, &json!({"op": "save"}));
        for _ in 0..40 {
            let mut resumed = Session::new(fresh.clone());
            prop_assert_eq!(ask(&mut resumed, &json!({"op": "load", "save": save["save"]})), json!({"ok": true, "changes": []}));
            let request = any_request(&story, &mut random);
            prop_assert_eq!(ask(&mut resumed, &request), ask(&mut unbroken, &request), "{}", request);
            save = ask(&mut resumed, &json!({"op": "save"}));
        }
    }
}
