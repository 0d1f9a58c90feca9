//! On random stories and in random play, no revision takes back what the player observed.

use super::*;

/// What Ann sees of a random story's world, by the paper's axioms and with none of the crate's help.
fn seen_by_ann(world: &World) -> (Vec<String>, BTreeSet<String>) {
    let room = &world.iter().find(|atom| atom[..].starts_with(&["at".into(), "ann".into()])).unwrap()[2];
    let here: Vec<_> =
        world.iter().filter(|atom| atom[0] == "at" && atom[2] == *room).map(|atom| atom[1].clone()).collect();
    let seen = world
        .iter()
        .filter(|atom| !["storm", "armed"].contains(&&*atom[0]) && atom.get(1).is_none_or(|who| here.contains(who)));
    (here.clone(), seen.map(|atom| format!("({})", atom.join(" "))).collect())
}

#[test]
fn all_that_the_player_observed_could_have_happened_under_the_final_rules() {
    let mut revisions = [0; 3];
    for (seed, story) in (0..1500).map(|seed| (seed, random_story(seed))) {
        let rule = |(id, (action, when)): (usize, &(String, String))| {
            format!(r#"(id: "{id}", action: "{action}", when: "{when}"),"#)
        };
        let rules: String = story.whens.iter().enumerate().map(rule).collect();
        let settings = format!(r#"dynamic: [{rules}], observation: (hidden: ["storm", "armed"])"#);
        let scenario = Arc::new(load(&story.domain, &story.problem, &settings).unwrap());
        let (task, mut mediator, mut random) = (scenario.task(), Mediator::new(scenario.clone()), stream(seed, 1));
        for order in [[0, 1], [1, 0]].repeat(if mediator.status() == Status::Running { 12 } else { 0 }) {
            mediator.set_repairs(&order.map(|repair| Repair::ALL[repair]));
            mediator.reset();
            let (mut observed, shown) = (Vec::new(), |event: &Event, state: &State| {
                event.seen.then(|| (task.action_name(event.action), BTreeSet::from_iter(scenario.in_sight(state))))
            });
            for _ in 0..25 {
                // Anyone may act, so that there is a past to revise.
                let allowed: Vec<_> = task.actions().filter(|&action| task.allows(mediator.state(), action)).collect();
                let Ok(response) = mediator.act(storyhelm::random::pick(&allowed, &mut random).unwrap()) else { break };
                assert!(response.kind != Kind::Exceptional || !response.broken.is_empty(), "seed {seed}");
                observed.extend(shown(&response.event, mediator.state()));
                if response.status == Status::Lost {
                    break;
                }
                let mut state = mediator.state().clone();
                for event in rand::RngExt::random_bool(&mut random, 0.2)
                    .then(|| mediator.advance().ok())
                    .flatten()
                    .unwrap_or_default()
                {
                    state = task.after(&state, event.action);
                    observed.extend(shown(&event, &state));
                }
            }
            let mut validator = Validator::new(&story.domain, &story.problem);
            for &rule in mediator.removed_rules() {
                let (action, when) = &story.whens[scenario.rules().name(rule).parse::<usize>().unwrap()];
                validator.remove_when(action, when);
            }
            let (mut world, mut replayed) = (validator.start(), Vec::new());
            for step in mediator.history().map(|(action, _)| task.action_name(action)) {
                let (here, before) = seen_by_ann(&world);
                world = validator.after(&world, &step).unwrap_or_else(|| panic!("seed {seed}: {step} cannot happen"));
                let after = seen_by_ann(&world).1;
                if here.iter().any(|who| step.split([' ', ')']).nth(1) == Some(who)) || after != before {
                    replayed.push((step, after));
                }
            }
            assert_eq!(replayed, observed, "seed {seed}");
            let end = names(task, mediator.plan()).iter().try_fold(world, |world, step| validator.after(&world, step));
            assert_eq!(validator.is_goal(&end.unwrap()), matches!(mediator.status(), Status::Running | Status::Ended));
            mediator.interventions().iter().for_each(|&repair| revisions[repair as usize] += 1);
        }
    }

    assert!(revisions[0] > 50 && revisions[1] > 50 && revisions[2] == 0, "{revisions:?}");
}
