//! Faulty content gets located diagnostics and never a panic; content as people save it just works.

mod common;

use common::*;
use proptest::prelude::*;
use storyhelm::content::Severity;
use storyhelm::drama::SimulatedPlayer;
use storyhelm::drama::strategies::{Policy, StrategyKind};

fn edges() -> (String, String) {
    (text("edges").replace("edges.map.ron", "map.ron"), text("edges.map"))
}

fn errors(story: impl Into<Vec<u8>>, map: impl Into<Vec<u8>>) -> Vec<String> {
    let errors =
        check(story, map).unwrap_err().0.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    errors.map(|error| format!("{}:{} {} <{}>", error.file, error.line, error.message, error.text)).collect()
}

#[track_caller]
fn assert_says(errors: &[String], wanted: &[&str]) {
    assert!(
        errors.len() == wanted.len() && errors.iter().zip(wanted).all(|(error, wanted)| error.contains(wanted)),
        "{errors:#?}"
    );
}

#[test]
fn every_fault_is_told_in_one_run() {
    let (story, map) = edges();
    let story = story
        .replace("optional: true", "optonal: true")
        .replace(r#"room: "loft""#, r#"room: "lofft""#)
        .replace(r#"requires: ["diary"]"#, r#"requires: ["dairy"]"#)
        .replace("4.0", "NaN")
        .replace("bell_on_roof", "light_on_roof")
        .replace("manipulation: 0.9", "manipulation: 9")
        .replace(r#"Deny("flee")"#, r#"Denny("flee")"#)
        .replace("pace: (1, 2)", "pace: (3, 2)");
    assert_says(
        &errors(story, map.replace(r#", ("loft", "roof")"#, "")),
        &[
            r#"story.ron:6 unknown field "optonal"; did you mean "optional"? <optonal>"#,
            r#"story.ron:7 unknown room "lofft"; did you mean "loft"?"#,
            r#"story.ron:12 unknown plot point "dairy"; did you mean "diary"?"#,
            "story.ron:16 NaN is out of range",
            r#"story.ron:18 duplicate action id "light_on_roof""#,
            "story.ron:19 9 is out of range",
            r#"did you mean "Deny"?"#,
            "story.ron:27 the pace is out of range",
            r#"map.ron:5 room "roof" cannot be reached"#,
        ],
    );
}

#[test]
fn a_cycle_is_shown() {
    let points = r#"(id: "a", room: "r0", requires: ["c"]), (id: "b", room: "r0", unlocked_by: ["a"]), (id: "c", room: "r0", requires: ["b"]),
        (id: "end", room: "r0", requires: ["c"], ending: true)"#;
    assert_says(&errors(story_text(points, "", "", ""), row(1)), &["a -> c -> b -> a", "no reachable ending"]);
    let with_a_way_in = points
        .replace(r#"requires: ["c"]), (id: "b""#, r#"requires_any: ["c", "d"]), (id: "d", room: "r0"), (id: "b""#);
    assert_eq!(check(story_text(&with_a_way_in, "", "", ""), row(1)).unwrap().1.0, []);
}

#[test]
fn a_key_behind_its_own_door_is_warned_of() {
    let warnings = |key_room: &str| {
        let points = format!(
            r#"(id: "key", room: "{key_room}"), (id: "gem", room: "r2"), (id: "end", room: "r0", ending: true)"#
        );
        let story = story_text(&points, "", "", r#"locks: [(door: ("r1", "r2"), open_when: "key")]"#);
        check(story, row(3)).unwrap().1.0.into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    assert_says(&warnings("r2"), &[r#""key" can never happen"#, r#""gem" can never happen"#]);
    assert_says(&warnings("r1"), &[]);
}

#[test]
fn a_point_that_needs_both_branches_is_warned_of() {
    let warnings = |condition: &str| {
        let points = format!(
            r#"(id: "a", excludes: ["b"], room: "x"), (id: "b", room: "y"), (id: "c", requires: ["b"]), (id: "odd", when: "{condition}"), (id: "end", ending: true)"#
        );
        let story = format!(
            "Story(name: \"No map\", plot_points: [{points}], actions: [], evaluation: (motivation: 1, thought_flow: 1, manipulation: 1))"
        );
        check(story, "").unwrap().1.0.into_iter().map(|warning| warning.message).collect::<Vec<_>>()
    };
    for impossible in ["a and c", "a and not a", "c and not b"] {
        assert_says(&warnings(impossible), &[r#""odd" can never happen"#]);
    }
    for possible in ["a or c", "b and not c", "a and not b"] {
        assert_says(&warnings(possible), &[]);
    }
}

#[test]
fn a_missing_map_does_not_hide_other_faults() {
    let story = edges().0.replace("map.ron", "gone.ron").replace("ending: true", "ending: false");
    assert_says(&errors(story, ""), &["story.ron:4 cannot read gone.ron", "no reachable ending"]);
}

#[test]
fn a_slip_of_syntax_is_found_on_its_line() {
    let (story, map) = edges();
    for (right, wrong, line) in [
        (r#"room: "loft","#, r#"room: "loft""#, 7),
        (r#""loft""#, "“loft”", 7),
        (r#"sets_up: ["take_ring"]"#, r#"sets_up: ["take_ring""#, 11),
        ("manipulation: 0.9", "manipulation = 0.9", 19),
        ("manipulation: 0.9", "manipulation: 0,9", 19),
        (r#"id: "omen""#, "id: omen", 6),
    ] {
        let errors = errors(story.replace(right, wrong), map.clone());
        assert!(errors[0].starts_with(&format!("story.ron:{line} ")), "{wrong}: {errors:?}");
    }
}

#[test]
fn files_as_people_save_them_give_the_same_story() {
    let (story, map) = edges();
    let fingerprint = |save: &dyn Fn(&str) -> Vec<u8>| check(save(&story), save(&map)).unwrap().0.fingerprint();
    let clean = fingerprint(&|text| text.into());
    assert_eq!(fingerprint(&|text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into()), clean);
    assert_eq!(
        fingerprint(&|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()),
        clean
    );
    assert_eq!(
        fingerprint(&|text| format!("{}// the end", text.replace("    ", "\t").replace("2.0", "2")).into()),
        clean
    );
    let foreign =
        check(story.replace("diary", "日記").replace("crypt", "склеп"), map.replace("crypt", "склеп")).unwrap().0;
    assert!(after(&foreign.into(), &[]).happened("日記").is_ok());
    let latin_1: Vec<u8> =
        story.replace("Edges", "Caf#").bytes().map(|byte| if byte == b'#' { 0xe9 } else { byte }).collect();
    assert_says(&errors(latin_1, map), &["story.ron:3 this is not UTF-8"]);
}

#[test]
fn limits_are_named() {
    let end = |more: &str| {
        story_text(&format!(r#"(id: "a", room: "r0"), (id: "end", room: "r0", ending: true, {more})"#), "", "", "")
    };
    assert_says(&errors(end(&format!("requires: {}", "[".repeat(100_000))), row(1)), &["limit of 64 levels"]);
    assert_says(&errors(end(&format!("when: \"{}a\"", "(".repeat(100_000))), row(1)), &["limit of 32 levels"]);
    assert_says(&errors(end(""), row(20_001)), &["limit of 20000"]);
    assert_says(&errors(" ".repeat(17 << 20), ""), &["limit of 16 MB"]);
}

#[test]
fn authors_text_cannot_command_a_terminal() {
    let shown = check(edges().0.replace("\"loft\"", "\"\u{1b}[2J\""), edges().1).unwrap_err().to_string();
    assert!(shown.contains("[2J") && !shown.contains('\u{1b}'));
}

fn mangle(text: &str, edits: &[(prop::sample::Index, usize, usize)]) -> Vec<u8> {
    const SCRAPS: [&str; 16] =
        ["", "", "(", ")", "[", "\"", ",", "-1", "1e999", "0", "é", "not ", "'", "/*", "p1", "true"];
    let mut bytes = text.as_bytes().to_vec();
    for (place, length, scrap) in edits {
        let start = place.index(bytes.len());
        bytes.splice(start..bytes.len().min(start + length), SCRAPS[*scrap].bytes());
    }
    bytes
}

proptest! {
    #![proptest_config(cases(3000))]

    #[test]
    fn mangled_content_is_refused_or_plays(seed in 0..50_u64, in_map: bool, edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, 0..16_usize), 1..3)) {
        let (story, map) = generate::texts(seed, 0, true);
        let (story_edits, map_edits) = if in_map { (&[][..], &edits[..]) } else { (&edits[..], &[][..]) };
        match check(mangle(&story, story_edits), mangle(&map, map_edits)) {
            Err(diagnostics) => prop_assert!(diagnostics.has_errors()),
            Ok((story, _)) => {
                let mut player = SimulatedPlayer::new(story.player().model(&story));
                prop_assert!((0.0..=1.0).contains(&player.play(&mut manager(&story.into(), StrategyKind::Optimal), 0, 0)));
            }
        }
    }

    #[test]
    fn mangled_requests_and_policies_are_answered(edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, 0..16_usize), 1..3)) {
        static SESSION: std::sync::LazyLock<storyhelm::Session> = std::sync::LazyLock::new(|| storyhelm::Session::new(manager(&reference("dungeon"), StrategyKind::Expectimax(1))));
        let (mut session, load) = (SESSION.clone(), format!(r#"{{"op":"load","save":{}}}"#, include_str!("saves/dungeon-1.json")));
        prop_assert!(session.request(&mangle(&load, &edits))["ok"].is_boolean());
        let answered = ["explain", "decide", "score"].map(|op| session.request(format!(r#"{{"op":"{op}"}}"#).as_bytes())["ok"] == true);
        prop_assert_eq!(answered, [true; 3]);
        prop_assert!(Policy::from_bytes(&mangle("storyhelm policy 1\nnot a policy at all", &edits)).is_err());
    }
}
