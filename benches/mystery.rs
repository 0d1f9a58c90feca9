//! Making, proving and directing cases, each beside a baseline in the same run.
//!
//! The baseline for a case is reading the library, which a generator that is run once for each story does every time.
//! The baseline for a directed investigation is the same one with the manager off.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use storyhelm::drama::strategies::StrategyKind;
use storyhelm::lab::mystery::Detective;
use storyhelm::mystery::{Case, Direction, Investigation, Library};
use storyhelm::random::stream;

const LIBRARY: &str = "domains/mystery.ron";

fn cases(criterion: &mut Criterion) {
    let library = Library::open(LIBRARY).unwrap();
    let mut group = criterion.benchmark_group("case");
    group.throughput(Throughput::Elements(1));
    for people in [5, 20] {
        let mut seeds = (0..10_000).cycle();
        group.bench_function(format!("{people} people"), |bencher| {
            bencher.iter(|| Case::generate(&library, seeds.next().unwrap(), people).unwrap())
        });
    }
    group.bench_function("baseline: read the library", |bencher| bencher.iter(|| Library::open(LIBRARY).unwrap()));
}

fn investigations(criterion: &mut Criterion) {
    let library = Library::open(LIBRARY).unwrap();
    for people in [5, 20] {
        let begun = Investigation::new(Case::generate(&library, 0, people).unwrap(), Direction::default()).unwrap();
        let mut group = criterion.benchmark_group(format!("investigation/{people} people"));
        group.sample_size(10);
        for (name, strategy) in [("managed", StrategyKind::Default), ("baseline: unmanaged", StrategyKind::None)] {
            let (direction, mut random) = (Direction { strategy, budget: None }, stream(0, 0));
            group.bench_function(name, |bencher| {
                bencher.iter(|| Detective::Curious.pursue(&mut begun.afresh(direction).unwrap(), &mut random).unwrap())
            });
        }
    }
}

criterion_group!(benches, cases, investigations);
criterion_main!(benches);
