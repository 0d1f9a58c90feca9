//! A mediator and a drama manager share a playthrough, its saves and its score.

use super::*;

fn ferry() -> Director {
    static FERRY: std::sync::LazyLock<std::sync::Mutex<Director>> = std::sync::LazyLock::new(|| {
        Director::new(Mediator::new(Scenario::open("domains/ferry/mediation.ron").unwrap())).into()
    });
    FERRY.lock().unwrap().clone()
}

#[test]
fn neither_slicing_the_thinking_nor_saving_and_loading_changes_a_playthrough() {
    let (mut pending, mut interventions) = (0, 0);
    for seed in 0..16 {
        let (mut unbroken, mut random) = (ferry(), stream(seed, 0));
        for _ in 0..60 {
            let mut resumed = ferry();
            let save = Save::from_json(serde_json::to_value(unbroken.save()).unwrap()).unwrap();
            assert_eq!(resumed.load(&save).unwrap(), [""; 0]);
            if let Some(action) = (StrayPlayer { stray: 0.6 }).choose(unbroken.mediator(), &mut random) {
                resumed.begin(action).unwrap();
                let mut frames = std::iter::repeat_with(|| resumed.think(Budget::Work(2))).inspect(|_| pending += 1);
                assert_eq!(frames.find_map(|answer| answer), unbroken.act(action).ok());
            }
            assert_eq!(resumed.advance(), unbroken.advance());
            assert_eq!(resumed.save(), unbroken.save());
        }
        interventions += unbroken.mediator().interventions().len();
    }
    assert!(pending > 500 && interventions > 3, "{pending} frames, {interventions} interventions");
}

#[test]
fn the_manager_changes_facts_and_an_intervention_counts_as_manipulation() {
    let mut director = ferry();
    let manipulation = |director: &Director| director.score().unwrap().feature("manipulation").unwrap();
    director.act(action(director.mediator(), "walk ines deck stern")).unwrap();
    common::assert_near(manipulation(&director), 1.0 - 0.25 / 10.0, 1e-9);
    let mut happenings = Vec::new();
    while director.mediator().status() == Status::Running {
        happenings.extend(director.mediator().hint().into_iter().flat_map(|step| director.act(step).unwrap().1));
        happenings.extend(director.advance().unwrap_or_default());
    }
    assert!(director.manager().unwrap().progress().has_ended() && director.mediator().status() == Status::Ended);
    assert!(happenings.iter().any(|it| matches!(it, Happening::Move(_, Some(event)) if !event.changes.is_empty())));
}

#[test]
fn the_manager_may_not_put_the_ending_out_of_reach() {
    let story = r#"Story(name: "Bell", plot_points: [(id: "out"), (id: "bell", ending: true)],
        actions: [(id: "Strike Down", effect: Hint("out", 2), manipulation: 0)], evaluation: (motivation: 1, thought_flow: 1, manipulation: 1))"#;
    let moves = |victim: &str| {
        let settings = format!(
            r#"Mediation(drama: (story: "story.ron", plot_points: [("out", "(at ann yard)"), ("bell", "(rung)")],
            actions: [("Strike Down", "(not (alive {victim}))")]))"#
        );
        let sources = files(MANOR, PARTY).with("story.ron", story).with("mediation.ron", settings);
        let mediator = Mediator::new(Scenario::load("mediation.ron", &sources).unwrap().0);
        let manager = common::manager(mediator.scenario().story().unwrap(), StrategyKind::Random);
        let mut director = Director::with(mediator, Some(manager)).unwrap();
        let has_moved = |&seed: &u64| {
            director.reset(Some(seed));
            let has_moved =
                director.advance().unwrap().iter().any(|happening| matches!(happening, Happening::Move(..)));
            assert_eq!(
                (director.mediator().status(), director.clone().load(&director.save())),
                (Status::Running, Ok(vec![]))
            );
            has_moved
        };
        (0..20).filter(has_moved).count()
    };
    assert!(moves("cy") > 0);
    assert_eq!(moves("bob"), 0);
}

#[test]
fn revision_finishes_more_stories_than_accommodation_and_unlike_failure_modes_contradicts_nothing() {
    let comparison = compare(&ferry(), StrayPlayer::default(), 32, 0);
    let [accommodation, failure_modes, revision, _] = &comparison.strategies[..] else {
        panic!("there are four methods")
    };
    assert!(revision.finished > accommodation.finished && failure_modes.finished > accommodation.finished);
    assert_eq!((accommodation.interventions.mean, revision.contradictions.mean), (0.0, 0.0));
    assert!(failure_modes.contradictions.mean > 0.0);
}
