//! Volitions and menus, beside an evaluator that tries every cast of every rule.
//!
//! `cargo bench --bench social` uses random worlds. With `WORLD=FILE`, the volitions of that world are timed as well.

#[allow(dead_code)]
#[path = "../tests/social/naive.rs"]
mod naive;

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use criterion::{Criterion, criterion_group, criterion_main};
use storyhelm::content::Memory;
use storyhelm::random::{pick, stream};
use storyhelm::rules::{Fact, Kinds, ObjectId};
use storyhelm::social::{Social, Volitions, World};
use storyhelm::{Id, Session};

const PREDICATES: usize = 32;

/// A random world in which each character has a few dozen facts.
fn random_world(cast: usize, rules: usize, more: impl FnOnce(&naive::World) -> String) -> (naive::World, String) {
    let mut world = naive::World::new(cast, PREDICATES, rules, false, 7);
    let facts: Vec<_> = (0..100 * cast).map(|_| world.change()).collect();
    let text = world.text(&format!("facts: {facts:?}, {}", more(&world)));
    (world, text)
}

fn load(text: &str) -> Social {
    Social::new(World::load(Path::new("world"), &Memory::default().with("world", text)).unwrap().0)
}

fn volitions_of(criterion: &mut Criterion, name: &str, mut social: Social, baseline: Option<&naive::World>) {
    let mut group = criterion.benchmark_group(format!("volitions of {name}"));
    group.sample_size(10);
    if let Some(baseline) = baseline {
        group.bench_function("naive", |bencher| bencher.iter(|| baseline.volitions()));
    }
    let (vocabulary, mut random) = (social.world().vocabulary().clone(), stream(0, 0));
    let mut table = Volitions::new(social.world().clone(), &social.situation.facts).unwrap();
    group.bench_function("all", |bencher| bencher.iter(|| table.recompute(&social.situation.facts)));
    let predicates: Vec<_> = vocabulary.predicates().ids().filter(|&id| vocabulary.predicate(id).is_plain()).collect();
    let characters: Vec<_> = vocabulary.objects_of(Kinds::CHARACTER).collect();
    group.bench_function("after one change", |bencher| {
        bencher.iter(|| {
            let (predicate, first) = (pick(&predicates, &mut random).unwrap(), pick(&characters, &mut random).unwrap());
            let second = std::iter::repeat_with(|| pick(&characters, &mut random).unwrap())
                .find(|&second| second != first)
                .unwrap();
            let fact = vocabulary.predicate(predicate).to.map_or(Fact::about(predicate, first), |_| Fact {
                predicate,
                first,
                second,
            });
            // A flag is flipped, and a number goes anywhere in its range.
            let anywhere = |(least, most): (f64, f64)| rand::RngExt::random_range(&mut random, least..=most).round();
            let value =
                vocabulary.predicate(predicate).range.map_or(1.0 - social.situation.facts.value(fact), anywhere);
            social.situation.facts.set(fact, value);
            table.update(&social.situation.facts);
        })
    });
}

fn volitions(criterion: &mut Criterion) {
    for cast in [18, 200] {
        let (naive, text) = random_world(cast, 5000, |_| String::new());
        volitions_of(
            criterion,
            &format!("{cast} characters and 5000 rules"),
            load(&text),
            Some(&naive).filter(|_| cast < 100),
        );
    }
    if let Ok(path) = std::env::var("WORLD") {
        volitions_of(criterion, "the named world", Social::new(World::open(path).unwrap()), None);
    }
    let text = random_world(18, 5000, |_| String::new()).1;
    criterion.bench_function("check of 5000 rules", |bencher| {
        bencher.iter(|| World::check(Path::new("world"), &Memory::default().with("world", &*text)).is_ok())
    });
}

/// Fifty moves, ten of them with a third party. Half of the rules are theirs, and half are microtheories on their intents.
fn menu_world() -> String {
    let moves = |world: &naive::World| {
        let own = naive::World::new(18, PREDICATES, 1000, false, 8);
        let mut intents: Vec<_> = world.rules.iter().map(naive::Rule::intent).collect();
        intents.sort();
        intents.dedup();
        let one = |(number, rules): (usize, &[naive::Rule])| {
            let rules: String =
                rules.iter().map(|rule| format!("({:?}, {}),", rule.condition(), rule.weight)).collect();
            let (other, intent) = (
                if number % 5 == 0 { "other: Character," } else { "" },
                intents.iter().skip(number).step_by(50).cloned().collect::<Vec<_>>().join(", "),
            );
            format!(
                "(id: \"m{number}\", {other} intent: {intent:?}, initiator_rules: [{rules}], accepted: [(changes: \"p5(responder, initiator) += 5, p4(initiator, responder)\")], rejected: [()]),"
            )
        };
        format!("moves: [{}]", own.rules.chunks(20).enumerate().map(one).collect::<String>())
    };
    random_world(18, 1000, moves).1
}

fn menus(criterion: &mut Criterion) {
    let (text, mut turn) = (menu_world(), 0);
    let mut pair = || {
        turn += 1;
        (turn % 18, (turn + 1 + turn / 18 % 17) % 18)
    };
    let (mut social, mut group) = (load(&text), criterion.benchmark_group("menu of 2000 rules"));
    let mut menu = |social: &Social| {
        let (initiator, responder) = pair();
        social.situation.menu(ObjectId::new(initiator), ObjectId::new(responder))
    };
    group.bench_function("library", |bencher| bencher.iter(|| menu(&social)));
    let mut play = |social: &mut Social| {
        let resolution = social.situation.resolve(&menu(social)[0]).unwrap();
        social.enact(&resolution, &mut |_| {});
    };
    group.bench_function("with the move made, early in play", |bencher| bencher.iter(|| play(&mut social)));
    (0..200_000).for_each(|_| play(&mut social));
    group.bench_function("with the move made, after 200000 more", |bencher| bencher.iter(|| play(&mut social)));

    let mut request = || {
        let (initiator, responder) = pair();
        format!("{{\"op\":\"menu\",\"initiator\":\"c{initiator}\",\"responder\":\"c{responder}\"}}\n")
    };
    let mut session = Session::new(load(&text));
    group.bench_function("session", |bencher| bencher.iter(|| session.request(request().as_bytes()).to_string()));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let mut server = Command::new(env!("CARGO_BIN_EXE_storyhelm"))
        .arg("serve")
        .arg(file.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut replies) =
        (server.stdin.take().unwrap(), BufReader::new(server.stdout.take().unwrap()).lines());
    group.bench_function("serve", |bencher| bencher.iter(|| (input.write_all(request().as_bytes()), replies.next())));
    drop(input);
    server.wait().unwrap();
}

criterion_group!(benches, volitions, menus);
criterion_main!(benches);
