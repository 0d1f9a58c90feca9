//! Replanning and the mediator's replies, each beside a baseline in the same run.
//!
//! `pathfinding` is that crate's breadth-first search on the same ground task. `reground` is our own planner when it
//! reads and grounds the files for each plan, as a mediator that calls an outside planner must.

#[path = "../tests/pddl_common/mod.rs"]
mod pddl_common;

use std::sync::Arc;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use pddl_common::{large, read, solve};
use storyhelm::Budget;
use storyhelm::mediation::{Mediator, Planner, Scenario, Search, State};

fn replanning(criterion: &mut Criterion) {
    for (name, (domain, problem)) in [("errands", large::errands(3, 2, 3, 1)), ("crates", large::crates(6, 1))] {
        let task = Arc::new(read(&*domain, &*problem).unwrap().0);
        let (start, actions, mut planner) =
            (task.start(), task.actions().collect::<Vec<_>>(), Planner::new(task.clone()));
        let successors = |state: &State| -> Vec<State> {
            actions
                .iter()
                .filter(|&&action| task.allows(state, action))
                .map(|&action| task.after(state, action))
                .collect()
        };
        let mut group = criterion.benchmark_group(format!("replan/{name}"));
        for (name, search) in [("fast", Search::Fast), ("optimal", Search::Optimal)] {
            group.bench_function(name, |bencher| bencher.iter(|| planner.plan(&start, search, Budget::Unlimited)));
        }
        group.bench_function("baseline: reground", |bencher| bencher.iter(|| solve(&domain, &problem, Search::Fast)));
        group.bench_function("baseline: pathfinding", |bencher| {
            bencher.iter(|| pathfinding::prelude::bfs(&start, successors, |state| task.is_goal(state)))
        });
    }
}

fn replies(criterion: &mut Criterion) {
    let fresh = Mediator::new(Scenario::open("domains/ferry/mediation.ron").unwrap());
    let mut group = criterion.benchmark_group("reply/ferry");
    for (name, actions) in [
        ("constituent", &["greet ines marta deck"][..]),
        ("operator revision", &["walk ines deck stern"]),
        ("event revision", &["walk ines deck bridge", "take ines pistol bridge", "fire ines oduya bridge"]),
    ] {
        let mut mediator = fresh.clone();
        let find = |text: &&str| fresh.scenario().task().find_action(text, fresh.state()).unwrap();
        let mut actions: Vec<_> = actions.iter().map(find).collect();
        let last = actions.pop().unwrap();
        actions.into_iter().for_each(|action| _ = mediator.act(action).unwrap());
        group.bench_function(name, |bencher| {
            bencher.iter_batched_ref(|| mediator.clone(), |mediator| mediator.act(last).unwrap(), BatchSize::SmallInput)
        });
    }
}

criterion_group!(benches, replanning, replies);
criterion_main!(benches);
