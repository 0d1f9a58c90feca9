//! A faulty library is refused with its place and its cause, and none makes us panic or hang.

use proptest::prelude::*;
use storyhelm::content::Memory;
use storyhelm::mystery::{Case, CaseError, Direction, Investigation};

use crate::{LIBRARY, TEXT, case, common, edited, load, with_events};

#[test]
fn the_bundled_library_and_the_manuals_event_load_with_no_warning() {
    assert_eq!(load(TEXT).unwrap().1.0, []);
    let example = include_str!("../../docs/mystery.md").split("```ron").nth(1).unwrap().split("```").next().unwrap();
    let (library, warnings) = load(&edited("    events: [", &format!("    events: [{example}"))).unwrap();
    assert_eq!(warnings.0, []);
    let happens = |seed| Case::generate(&library, seed, 5).unwrap().events.iter().any(|event| event.kind == 0);
    assert!((0..50).any(happens));
}

#[test]
fn a_library_that_leads_to_no_murder_says_what_never_happened() {
    let events = r#"(id: "tea", roles: ["a", "b"], text: "", outcomes: [(all: 1)]),
        (id: "feud", roles: ["a", "b"], when: "guilty(a)", text: "", outcomes: [(all: -9, changes: "afraid_of(a, b)")])"#;
    let message = load(&with_events(events)).unwrap_err().to_string();
    assert!(message.contains("leads to no murder") && message.contains("never happened: feud"), "{message}");
}

#[test]
fn a_library_in_which_few_can_have_a_motive_still_gives_fair_cases() {
    let events = r#"(id: "feud", roles: ["a", "b"], when: "lucre(a) and not wronged_by(a, anyone)", text: "",
        outcomes: [(all: -9, changes: "afraid_of(a, b)")])"#;
    let library = load(&with_events(events)).unwrap().0;
    for case in (0..5).map(|seed| Case::generate(&library, seed, 5).unwrap()) {
        assert!(case.grievances[case.culprit].is_some());
        assert_eq!(case.exhausted().proved(), Some(case.culprit));
    }
}

#[test]
fn faults_are_named_on_their_own_lines() {
    for (old, new, wanted) in [
        ("gardens(grower)", "gardens(growr)", "did you mean \"grower\""),
        ("(\"patient\", \"nurse\", 2)", "(\"patient\", \"nurze\", 2)", "did you mean \"nurse\""),
        ("places: [\"glasshouse\"]", "places: [\"nine\"]", "not one of the \"places\""),
        ("changes: \"friends(one, other)\"", "changes: \"not friends(one, other)\"", "always have one tie"),
        ("(status: \"friends\"", "(status: \"owes\"", "must be a mutual status"),
        ("(\"confide\", \"befriend\")", "(\"confide\", \"befrend\")", "did you mean \"befriend\""),
        ("\"to_trace\":", "\"to_trase\":", "did you mean \"to_trace\""),
        ("(weight: 7, all: 1", "(weight: -7, all: 1", "above 0"),
        ("(id: \"trust\", range", "(id: \"trust\", mutual: true, range", "must declare \"trust\""),
        ("people: 5", "people: 2", "from 4 to 64"),
    ] {
        let line = TEXT[..TEXT.find(old).unwrap()].matches('\n').count() + 1;
        let faults = load(&edited(old, new)).unwrap_err();
        assert!(faults.0.iter().any(|fault| fault.line == line && fault.message.contains(wanted)), "{new}: {faults}");
    }
}

#[test]
fn a_cast_that_the_library_cannot_fill_is_refused() {
    assert_eq!(Case::generate(&LIBRARY, 0, 25).unwrap_err(), CaseError::People(25, 24));
    assert_eq!(Case::generate(&LIBRARY, 0, 3).unwrap_err(), CaseError::People(3, 24));
}

#[test]
fn the_largest_cast_is_proved() {
    let extras: String = (0..40).map(|n| format!("(id: \"extra{n}\", words: {{\"surname\": \"X\"}}),")).collect();
    let library = load(&edited("characters: [", &format!("characters: [{extras}"))).unwrap().0;
    let case = Case::generate(&library, 1, 64).unwrap();
    assert_eq!(case.exhausted().proved(), Some(case.culprit));
}

#[test]
fn a_cases_story_file_is_sound_and_is_the_one_that_is_played() {
    for case in [case(1, 5), case(2, 5), case(3, 12)] {
        let (story, warnings) =
            storyhelm::Story::check("s.ron", &Memory::default().with("s.ron", case.story_file())).unwrap();
        assert_eq!(warnings.0, []);
        assert_eq!(story.fingerprint(), case.story().unwrap().fingerprint());
        assert_eq!(story.points().len(), case.leads.len() + 1);
    }
}

proptest! {
    #![proptest_config(common::cases(120))]

    #[test]
    fn a_mangled_library_is_refused_or_can_be_played(
        line in 0..TEXT.lines().count(),
        at in 0..40usize,
        word in prop::sample::select(vec!["", "0", "-1", "1e308", "[]", "anyone", "victim", "place", "married", "é"]),
    ) {
        let mut lines: Vec<_> = TEXT.lines().map(str::to_owned).collect();
        let words: Vec<_> = lines[line].split(|c: char| !c.is_alphanumeric() && c != '_').filter(|w| !w.is_empty()).collect();
        lines[line] = words.get(at).map_or_else(String::new, |old| lines[line].replacen(old, word, 1));
        match load(&lines.join("\n")) {
            Err(faults) => prop_assert!(faults.has_errors()),
            Ok((library, _)) => {
                let case = Case::generate(&library, 1, 5).unwrap();
                prop_assert!(case.chronicle()["clues"].as_array().unwrap().len() >= 3);
                prop_assert!(Investigation::new(case, Direction::default()).is_ok());
            }
        }
    }
}
