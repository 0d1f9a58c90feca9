//! Choosing and casting an encounter, through the library and through a session.
//!
//! The baseline ranks the same encounters, and casts each in turn by the rule language's plain search. That takes the
//! first cast that it meets, so it neither prefers acquaintances nor says why there is none.

#[path = "../tests/encounters/large.rs"]
mod large;

use std::path::Path;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use large::{STYLES, Shape};
use storyhelm::Session;
use storyhelm::content::Memory;
use storyhelm::encounters::{Adventure, Casting, Deed, Narrator, Setup, Weights};
use storyhelm::rules::Cast;

fn plain_search(narrator: &Narrator) -> Option<Cast> {
    let (adventure, journey) = (narrator.adventure(), narrator.journey());
    let scenes = adventure.phase(journey.phase?).encounters.iter().map(|&id| adventure.scene(id));
    let fit = |&id| adventure.choice(id).suits.dot(&journey.player);
    let mut ranked: Vec<_> =
        scenes.map(|scene| (scene.choices.iter().map(fit).fold(f64::MIN, f64::max), scene)).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    ranked
        .iter()
        .find_map(|(_, scene)| scene.demands.under(Casting::Consistent).first_cast(&journey.facts, &Cast::default()))
}

fn choosing(criterion: &mut Criterion) {
    let sizes = [
        (12, 9, &[Shape::Open][..]),
        (100, 100, &Shape::ALL),
        (1000, 1000, &Shape::ALL),
        (4000, 10_000, &[Shape::Open, Shape::Blocked]),
    ];
    for (characters, encounters, shapes) in sizes {
        for &shape in shapes {
            let files = Memory::default().with("large.ron", large::adventure(characters, encounters, shape));
            let mut narrator =
                Narrator::new(Adventure::load(Path::new("large.ron"), &files).unwrap().0, Setup::default());
            narrator.observe(&Deed { shows: Weights(vec![1.0; STYLES.len()]), ..Deed::default() }, 0).unwrap();
            let session = Session::new(narrator.clone());
            let mut group =
                criterion.benchmark_group(format!("{encounters} encounters, {characters} characters, {shape:?}"));
            group.sample_size(10).bench_function("decide", |bencher| bencher.iter(|| narrator.decide(false)));
            group.bench_function("next, as JSON", |bencher| {
                let next = |session: &mut Session| session.request(br#"{"op":"next"}"#).to_string();
                bencher.iter_batched_ref(|| session.clone(), next, BatchSize::PerIteration)
            });
            // The plain search takes cubic time to fail: seconds among a thousand characters, and then minutes.
            if shape == Shape::Open || characters <= 100 {
                group.bench_function("baseline: plain search", |bencher| bencher.iter(|| plain_search(&narrator)));
            }
        }
    }
}

criterion_group!(benches, choosing);
criterion_main!(benches);
