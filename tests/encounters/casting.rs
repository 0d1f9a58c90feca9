//! A cast is found whenever one exists, and holds as many acquaintances as any. Brute force is the judge.

use proptest::prelude::*;
use storyhelm::Id;
use storyhelm::encounters::Casting;

use super::common::cases;
use super::*;

#[derive(Clone, Debug)]
struct Person {
    tenths: i32,
    is_met: bool,
    /// As a set of the first eight.
    owes: u8,
}

/// A kind of test, two roles, and a level in tenths.
type Test = (u8, usize, usize, i32);

fn written(&(kind, one, other, level): &Test) -> String {
    let level = f64::from(level) / 10.0;
    match kind {
        0 => format!("affinity(r{one}) > {level}"),
        1 => format!("affinity(r{one}) <= {level}"),
        2 => format!("best_friend(r{one})"),
        3 => format!("not worst_enemy(r{one})"),
        4 => format!("owes(r{one}, r{other})"),
        5 => format!("affinity(r{one}) >= affinity(r{other})"),
        6 => format!("(not owes(r{other}, r{one}) or affinity(r{one}) > {level} and met(r{other}))"),
        _ => format!("(r{one} is c0 or r{other} is not c1 and owes(r{other}, anyone))"),
    }
}

fn holds(&(kind, one, other, level): &Test, cast: &[usize], people: &[Person]) -> bool {
    let (one, other) = (cast[one], cast[other]);
    let (own, owes) = (people[one].tenths, |from: usize, to: usize| people[from].owes >> to & 1 != 0);
    match kind {
        0 => own > level,
        1 => own <= level,
        2 => people.iter().all(|person| person.tenths <= own),
        3 => people.iter().any(|person| person.tenths < own),
        4 => owes(one, other),
        5 => own >= people[other].tenths,
        6 => !owes(other, one) || own > level && people[other].is_met,
        _ => one == 0 || other != 1 && (0..people.len()).any(|to| to != other && owes(other, to)),
    }
}

/// Each person is followed by `padding` extras who can play no role, so that sets span several words.
fn adventure(people: &[Person], roles: usize, tests: &[Test], padding: usize) -> String {
    let person = |(n, it): (usize, &Person)| {
        let fields = format!("affinity: {}, met: {}", f64::from(it.tenths) / 10.0, it.is_met);
        let extras = (0..padding).map(|extra| format!("(id: \"x{n}_{extra}\", traits: [\"extra\"], {fields}),"));
        format!("(id: \"c{n}\", {fields}),{}", extras.collect::<String>())
    };
    let pairs = (0..people.len()).flat_map(|from| (0..people.len()).map(move |to| (from, to)));
    let debts = pairs
        .filter(|&(from, to)| people[from].owes >> to & 1 != 0)
        .map(|(from, to)| format!("\"owes(c{from}, c{to})\","));
    let roles: Vec<_> = (0..roles).map(|role| format!("r{role}")).collect();
    let when = tests
        .iter()
        .map(written)
        .chain(roles.iter().map(|role| format!("not extra({role})")))
        .collect::<Vec<_>>()
        .join(" and ");
    format!(
        r#"Adventure(traits: ["extra"], statuses: [(id: "owes", to: Character)], characters: [{}], facts: [{}], endings: [(id: "end")],
        phases: [(id: "p", encounters: [{}])])"#,
        people.iter().enumerate().map(person).collect::<String>(),
        debts.collect::<String>(),
        encounter("e", 1.0, &format!("roles: {roles:?}, when: {when:?}")),
    )
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn the_cast_is_as_good_as_the_best_of_all(
        people in prop::collection::vec((-4..=4, any::<bool>(), any::<u8>()), 2..=6),
        roles in 1..=4_usize,
        tests in prop::collection::vec((0..8_u8, 0..4_usize, 0..4_usize, -4..=4), 0..5),
        padding in prop::sample::select(vec![0, 0, 30]),
        seed: u64,
    ) {
        let people: Vec<_> = people.into_iter().map(|(tenths, is_met, owes)| Person { tenths, is_met, owes }).collect();
        let tests: Vec<_> = tests.into_iter().map(|(kind, one, other, level)| (kind, one % roles, other % roles, level)).collect();
        let is_sound = |cast: &Vec<usize>| {
            (0..roles).all(|role| !cast[..role].contains(&cast[role])) && tests.iter().all(|test| holds(test, cast, &people))
        };
        let met = |cast: Vec<usize>| cast.iter().filter(|&&member| people[member].is_met).count();
        let numbered = |number: usize| (0..roles).map(|role| number / people.len().pow(role as u32) % people.len()).collect();
        let best = (0..people.len().pow(roles as u32)).map(numbered).filter(is_sound).map(met).max();

        let narrator = Narrator::new(read(adventure(&people, roles, &tests, padding)).unwrap().0, Setup { seed, ..Setup::default() });
        let candidate = narrator.candidates().next().unwrap();
        let cast = candidate.cast.ok().map(|cast| cast.members().map(|(_, member)| member.index() / (padding + 1)).collect());
        prop_assert!(cast.iter().all(is_sound));
        prop_assert_eq!(cast.map(met), best);
        prop_assert_eq!(narrator.reason(&candidate).is_some(), best.is_none());
    }
}

#[test]
fn each_obstacle_is_told() {
    for (more, reason) in [
        (r#"when: "rich(bram)""#, "a condition fails (needed: bram is rich)"),
        (
            r#"roles: ["foe"], when: "affinity(foe) < -0.9""#,
            "nobody can play foe (needed: foe's affinity is below -0.9)",
        ),
        (r#"roles: ["a", "b", "c"], when: "tall(a) and best_friend(c)""#, "too few can play a and c"),
        (r#"roles: ["a", "b"], when: "tall(a) and affinity(a) < affinity(b)""#, "do not fit each other"),
    ] {
        let reply = next(&mut serve(&text("", &[&encounter("e", 1.0, more)])));
        assert!(reply["passed_over"][0]["reason"].as_str().unwrap().contains(reason), "{reply}");
    }
}

#[test]
fn equal_casts_are_drawn_evenly_and_default_casting_ignores_only_affinity() {
    let role = r#"roles: ["friend"], when: "affinity(friend) > -0.5 and not tall(friend)""#;
    let adventure = Arc::new(read(text("", &[&encounter("e", 1.0, role)])).unwrap().0);
    let counts = |casting| {
        let mut counts = [0; 3];
        for seed in 0..400 {
            let narrator = Narrator::new(adventure.clone(), Setup { seed, casting, fixed_story: None });
            counts[narrator.decide(true).chosen.unwrap().cast.unwrap().get(0).unwrap().index()] += 1;
        }
        counts
    };
    assert_eq!(counts(Casting::Consistent), [0, 400, 0]);
    assert!(matches!(counts(Casting::Default), [0, 160..=240, _]));
}

#[test]
fn a_hopeless_search_gives_up_and_gives_way() {
    let circle: Vec<_> = (0..8).map(|role| format!("affinity(r{role}) > affinity(r{})", (role + 1) % 8)).collect();
    let roles: Vec<_> = (0..8).map(|role| format!("r{role}")).collect();
    let hopeless = encounter("circle", 1e6, &format!("roles: {roles:?}, when: {:?}", circle.join(" and ")));
    let mut session = serve(&large::adventure(200, 1, large::Shape::Open).replacen(
        "encounters: [",
        &format!("encounters: [{hopeless}"),
        1,
    ));
    show(&mut session, "fighter", 1.0);
    let reply = next(&mut session);
    assert!(reply["passed_over"][0]["reason"].as_str().unwrap().contains("limit"), "{reply}");
    assert_eq!(reply["scene"], "e0");
}
