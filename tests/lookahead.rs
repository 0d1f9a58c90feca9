//! Look-ahead helps on large stories, fits in frames, and replays exactly.

mod common;

use std::sync::{Arc, LazyLock};

use common::*;
use storyhelm::drama::SimulatedPlayer;
use storyhelm::drama::players::{PlayerKind, Uniform};
use storyhelm::drama::strategies::{
    Effort, Lookahead, Method, Optimal, Policy, PolicyError, Preparation, StrategyKind,
};
use storyhelm::lab::Experiment;
use storyhelm::{Budget, Manager, Story};

fn prepare(story: &Arc<Story>, scale: f64) -> Policy {
    Preparation::new(story.clone(), &*story.player().model(story), Effort { scale, seed: 0 }).finish()
}

fn playing(story: &Arc<Story>, policy: &Policy) -> Manager {
    let player = story.player().model(story);
    Manager::with(story.clone(), player.clone(), Box::new(Lookahead::new(story, &*player, policy).unwrap())).unwrap()
}

static MEDIUM: LazyLock<(Arc<Story>, Policy)> =
    LazyLock::new(|| (reference("medium29"), prepare(&reference("medium29"), 0.4)));

#[test]
fn a_learned_value_beats_deeper_search() {
    let (story, policy) = &*MEDIUM;
    let mut ours = playing(story, policy);
    ours.set_budget(Budget::Work(1));
    let entrants = vec![("ours".into(), ours), ("deeper".into(), manager(story, StrategyKind::EXPECTIMAX))];
    let results = Experiment::new(story.clone(), 100).run(entrants, &|_| {}).unwrap().strategies;
    assert!(results[1].summary.ci95[0] > results[2].summary.ci95[1] + 0.02, "{:?}", results[1].summary);
}

#[test]
fn an_untrained_value_is_not_shipped() {
    let policy = prepare(&reference("large120"), 0.0);
    assert_eq!(policy.method(), Method::Pass, "{:?}", policy.check());
    assert_eq!(playing(&reference("large120"), &policy).decide(), None);
}

#[test]
fn preparation_is_the_same_at_any_thread_count() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| prepare(&reference("medium29"), 0.02))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_policy_file_is_refused_once_it_no_longer_fits() {
    let (story, policy) = &*MEDIUM;
    let bytes = policy.to_bytes();
    assert_eq!(Policy::from_bytes(&bytes).as_ref(), Ok(policy));
    assert_eq!(Policy::from_bytes(&bytes[..bytes.len() - 1]), Err(PolicyError::Damaged));
    let suits = |from: &str, to: &str| {
        let edited = check(text("medium29").replace("medium29.map", "map").replacen(from, to, 1), text("medium29.map"))
            .unwrap()
            .0;
        policy.suits(&edited, &*edited.player().model(&edited))
    };
    assert_eq!(suits("Story(", "// a comment\nStory("), Ok(()));
    for (from, to) in [("manipulation: 0.1", "manipulation: 0.2"), ("r2_4", "r2_3"), ("density: 2.0", "density: 1.0")] {
        assert_eq!(suits(from, to), Err(PolicyError::StoryChanged("medium29".into())));
    }
    assert!(matches!(policy.suits(story, &Uniform), Err(PolicyError::OtherPlayer(..))));
}

#[test]
fn thinking_in_slices_comes_to_the_same_as_thinking_at_once() {
    let (story, policy) = &*MEDIUM;
    let (mut whole, mut player) = (playing(story, policy), SimulatedPlayer::new(story.player().model(story)));
    whole.set_budget(Budget::Work(60));
    while !whole.progress().has_ended() {
        let mut sliced = whole.clone();
        for _ in 0..20 {
            sliced.think(Budget::Work(3));
            sliced.set_unavailable([]);
        }
        assert_eq!(sliced.commit(), whole.decide());
        assert_eq!(sliced.explain(), whole.explain());
        player.step(&mut whole);
    }
}

#[test]
fn thinking_allocates_nothing_once_warm() {
    let lighthouse = Arc::new(Story::open("domains/lighthouse.ron").unwrap());
    let others =
        [lighthouse, reference("dungeon")].map(|story| manager_with_effort(&story, StrategyKind::Default, 0.1));
    for mut manager in others.into_iter().chain([playing(&MEDIUM.0, &MEDIUM.1)]) {
        let story = manager.story().clone();
        let (mut player, rooms) =
            (SimulatedPlayer::new(story.player().model(&story)), story.map().exits(story.map().start()));
        for run in 0..12 {
            player.begin(&mut manager, 0, run);
            // This leaves the states that were solved beforehand.
            manager.moved(rooms[0].0);
            loop {
                let counted = allocation_counter::measure(|| {
                    (0..4).for_each(|_| _ = manager.think(Budget::Work(25 * (run + 1))))
                });
                assert!(run == 0 || counted.count_total == 0, "{} allocated in run {run}", story.name());
                manager.commit();
                if player.step(&mut manager).is_none() {
                    break;
                }
            }
        }
    }
}

#[test]
fn variety_costs_its_stated_share_of_the_gain() {
    let play = |variety| {
        let mut story = Story::open(path("dungeon")).unwrap();
        story.set_variety(variety);
        let mut experiment = Experiment::new(story, 3000);
        experiment.solution = Optimal::solve(&experiment.story, &*experiment.simulated).ok();
        let mut manager = manager_with_effort(&experiment.story, StrategyKind::Default, 1.0);
        manager.set_budget(Budget::Work(20));
        experiment.run(vec![("ours".into(), manager)], &|_| {}).unwrap().strategies.remove(1)
    };
    let (best, varied) = (play(0.0), play(0.3));
    assert_near(varied.gain_share.unwrap(), 0.7, 0.06);
    assert!(varied.variety.effective_stories > 4.0 * best.variety.effective_stories, "{:?}", varied.variety);
}

#[test]
fn managing_helps_whoever_is_really_playing() {
    let kinds = [PlayerKind::Uniform, PlayerKind::Manhattan, PlayerKind::WorldKnowledge];
    for (name, effort) in [("dungeon", 1.0), ("medium29", 0.2)] {
        let story = reference(name);
        for assumed in kinds.iter().map(|kind| kind.model(&story)) {
            let source =
                storyhelm::drama::strategies::PolicySource::Train(Effort { scale: effort, seed: 0 }, &mut |_| {});
            let mut manager = Manager::with(
                story.clone(),
                assumed.clone(),
                StrategyKind::Default.prepare_from(&story, &*assumed, source).unwrap(),
            )
            .unwrap();
            manager.set_budget(Budget::Work(5));
            for simulated in &kinds {
                let experiment =
                    Experiment { simulated: simulated.model(&story), ..Experiment::new(story.clone(), 200) };
                let gain = experiment.run(vec![("ours".into(), manager.clone())], &|_| {}).unwrap().strategies[1].gain;
                assert!(gain.ci95[0] > 0.0, "{name}: {simulated} taken for {}: {gain:?}", assumed.name());
            }
        }
    }
}
