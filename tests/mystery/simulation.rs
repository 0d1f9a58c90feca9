//! The thesis's arithmetic, and what the simulation records.

use std::collections::BTreeSet;

use storyhelm::mystery::{Case, Inquiry, Regard, Source, Statement, Temperament};

use crate::{LIBRARY, assorted, case, items, load, with_events};

fn temperament(attitude: &str, feeling: &str) -> Temperament {
    let scales = LIBRARY.scales();
    Temperament {
        attitude: scales.attitudes.iter().position(|known| known.id == attitude).unwrap(),
        feeling: scales.feelings.iter().position(|known| known.id == feeling).unwrap(),
    }
}

#[test]
fn an_argument_costs_what_table_3_3_says() {
    let shift = |attitude, feeling, magnitude| LIBRARY.scales().shift(temperament(attitude, feeling), magnitude);
    assert_eq!(shift("reciprocation", "average", -1.0), -20.0);
    assert_eq!(shift("pacification", "paranoid", -1.0), -15.0);
    assert_eq!(shift("exploitation", "average", -1.0), -20.0);
    // Equation 1: ((M × SCT) / F) × 3 / 4.
    assert_eq!(shift("pacification", "average", 2.0), 7.5);
    assert_eq!(shift("reciprocation", "paranoid", 2.0), 40.0);
}

#[test]
fn first_impressions_follow_algorithms_1_and_2() {
    let first = |attitude, feeling, is_good| LIBRARY.scales().first_impression(temperament(attitude, feeling), is_good);
    let trusts = [("naive", 60.0, 40.0), ("laidback", 40.0, 20.0), ("chill", 20.0, 0.0), ("average", 0.0, -20.0)];
    for (feeling, good, bad) in trusts.into_iter().chain([("guarded", -20.0, -20.0)]) {
        for (is_good, trust, peaceful) in [(true, good, 20.0), (false, bad, 0.0)] {
            assert_eq!(first("reciprocation", feeling, is_good), Regard { trust, perception: trust });
            assert_eq!(first("pacification", feeling, is_good), Regard { trust, perception: peaceful });
            assert_eq!(first("exploitation", feeling, is_good), Regard { trust, perception: -20.0 });
        }
    }
}

pub fn assert_consistent_ties(case: &Case) {
    let everyone = 0..case.people.len();
    for one in everyone.clone() {
        let others = everyone.clone().filter(|&other| other != one);
        assert!(others.clone().all(|other| case.tie(one, other) == case.tie(other, one)));
        let is_spouse = |&other: &usize| LIBRARY.vocabulary().predicates().name(case.tie(one, other)) == "married";
        assert!(others.filter(is_spouse).count() <= 1, "seed {}", case.seed);
    }
}

#[test]
fn a_new_marriage_ends_the_old_one_for_both() {
    let events = r#"(id: "wed", roles: ["a", "b"], text: "", outcomes: [(changes: "married(a, b)")]),
        (id: "wrong", roles: ["a", "b"], text: "", outcomes: [(all: -9, changes: "afraid_of(a, b)")])"#;
    let library = load(&with_events(events)).unwrap().0;
    (0..50).for_each(|seed| assert_consistent_ties(&Case::generate(&library, seed, 6).unwrap()));
}

#[test]
fn a_mutual_prerequisite_binds_both_and_a_cause_is_what_allowed_the_event() {
    let events = r#"(id: "lend", roles: ["a", "b"], text: "", outcomes: [(changes: "owes(a, b)")]),
        (id: "quits", roles: ["a", "b"], mutual: "owes(a, b)", text: "", outcomes: [(all: -9, changes: "ruined_by(a, b)")])"#;
    let library = load(&with_events(events)).unwrap().0;
    for case in (0..20).map(|seed| Case::generate(&library, seed, 4).unwrap()) {
        let quits: Vec<_> = case.events.iter().filter(|event| event.kind == 1).collect();
        assert!(!quits.is_empty());
        for event in quits {
            let (a, b) = (event.people[0], event.people[1]);
            let loans = event.causes.iter().map(|&cause| (case.events[cause].kind, case.events[cause].people.to_vec()));
            assert_eq!(BTreeSet::from_iter(loans), BTreeSet::from([(0, vec![a, b]), (0, vec![b, a])]));
        }
    }
}

#[test]
fn outcomes_come_by_their_weights() {
    let is_argument = |kind: usize| LIBRARY.events().nth(kind) == Some("argument");
    let cases: Vec<_> = (0..1500).map(|seed| case(seed, 5)).collect();
    let arguments: Vec<_> =
        cases.iter().flat_map(|case| &case.events).filter(|event| is_argument(event.kind)).collect();
    let sour = arguments.iter().filter(|event| event.outcome == Some(0)).count() as f64 / arguments.len() as f64;
    assert!((0.75..0.85).contains(&sour), "{sour} of {}", arguments.len());
    let used: BTreeSet<_> = cases.iter().flat_map(|case| &case.events).map(|event| event.kind).collect();
    assert!(used.len() == LIBRARY.events().len() && used.len() >= 50);
}

#[test]
fn people_tell_only_what_they_saw_or_heard_and_keep_their_secrets() {
    let mut sources = [0; 4];
    for case in assorted() {
        let chronicle = case.chronicle();
        for clue in &case.clues {
            let Statement::Motive(who, source) = clue.statement else { continue };
            let index = *case.grievances[who].as_ref().unwrap().causes.last().unwrap();
            let (event, is_secret) = (&case.events[index], chronicle["events"][index]["secret"] == true);
            let (kind, knows) = match (source, clue.speaker) {
                (Source::Own, Some(speaker)) => (0, event.people.contains(&speaker) && !is_secret),
                (Source::Seen, Some(speaker)) => (1, event.witnesses.has(speaker) && !event.people.contains(&speaker)),
                (Source::Told(by), Some(speaker)) => {
                    let could_tell = event.witnesses.has(by) || event.people.contains(&by) && !is_secret;
                    (2, event.gossip == Some((by, speaker)) && could_tell)
                }
                (source, speaker) => (3, source == Source::Paper(event.place) && speaker.is_none()),
            };
            assert!(knows, "seed {}: {clue:?}", case.seed);
            sources[kind] += 1;
        }
    }
    assert!(sources.iter().all(|&count| count > 10), "{sources:?}");
}

#[test]
fn the_culprit_tells_one_lie_and_the_innocent_lie_only_about_themselves() {
    for case in assorted() {
        let lies: Vec<_> = case.clues.iter().filter(|clue| case.is_lie(clue)).collect();
        assert!(lies.iter().all(|lie| lie.subjects().is_empty()));
        assert_eq!(lies.iter().filter(|lie| lie.speaker == Some(case.culprit)).count(), 1);
        assert!(lies.len() > 1, "lying is no proof of guilt");
        assert!(case.lead_for(Inquiry::Press { who: case.culprit }).is_none());
        let truths: Vec<_> = case.clues.iter().filter(|clue| !case.is_lie(clue)).collect();
        assert!(lies.iter().all(|lie| truths.iter().any(|truth| lie.is_refuted_by(truth))));
        assert!(truths.iter().all(|one| truths.iter().all(|other| !one.is_refuted_by(other))));
    }
}

#[test]
fn the_prose_keeps_to_the_events_behind_a_motive() {
    let (mut told, mut all) = (0, 0);
    for case in (0..40).map(|seed| case(seed, 5)) {
        let (matter, prose) = (case.events_that_matter(), case.prose().join("\n"));
        let mut needed = matter.iter().flat_map(|&event| &case.events[event].causes);
        assert!(needed.all(|cause| matter.contains(cause)));
        for cause in items(&case.chronicle()["murder"]["causes"]) {
            assert!(prose.contains(&case.tell_event(cause.as_u64().unwrap() as usize).text));
        }
        (told, all) = (told + matter.len(), all + case.events.len());
    }
    assert!(2 * told < all, "{told} of {all}");
}
