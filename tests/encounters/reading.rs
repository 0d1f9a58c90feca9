//! Faults in an adventure are located and named, and no text causes a panic.

use proptest::prelude::*;

use super::common::cases;
use super::*;

#[test]
fn each_fault_is_named_at_its_line() {
    for (old, new, words) in [
        (r#"affinity: 0.55"#, "affinity: 55", "from -1 to 1"),
        (r#"suits: {"fighter": 1}"#, r#"suits: {"figter": 1}"#, "did you mean \"fighter\""),
        (r#"suits: {"fighter": 1}"#, r#"suits: {"fighter": 1, "fighter": 2}"#, "twice"),
        (r#" suits: {"fighter": 1},"#, r#" suits: {"fighter": 1e99},"#, "out of range"),
        (r#"{"victim": -0.6}"#, r#"{"victin": -0.6}"#, "did you mean \"victim\""),
        (r#"{"victim": -0.6}"#, r#"{"lease": -0.6}"#, "must be a character"),
        (r#"changes: "loosed(river)""#, r#"changes: "affinity(second) += 1""#, "kept by the narrator"),
        ("affinity(rival) < -0.3", "afinity(rival) < -0.3", "did you mean \"affinity\""),
        ("affinity(rival) < -0.3", "affinity(rival) < -30", "can never hold"),
        (r#"id: "the_lock""#, r#"id: "the_pike""#, "duplicate scene"),
        (r#"id: "the_lock""#, r#"id: "the.lock""#, "full stop"),
        (r#"id: "paddles""#, r#"id: "outbid""#, "duplicate choice"),
        (r#"with: "nan""#, r#"with: "nam""#, "did you mean \"nan\""),
        ("(0.6, \"{Oh", "(0.2, \"{Oh", "another line starts"),
        ("{rival} sits", "{rivel} sits", "did you mean \"rival\""),
    ] {
        let line = VILLAGE_TEXT.lines().position(|line| line.contains(old)).unwrap() + 1;
        let found = read(VILLAGE_TEXT.replacen(old, new, 1)).map_or_else(|faults| faults, |(_, warnings)| warnings);
        assert!(found.0.iter().any(|it| it.line == line && it.message.contains(words)), "{new}: {found}");
    }
}

#[test]
fn what_could_never_be_played_is_told() {
    let (plain, nine) =
        (encounter("e", 1.0, ""), format!("roles: {:?}", Vec::from_iter('a'..='i')).replace('\'', "\""));
    let ending = |endings: &str| text("", &[&plain]).replace(r#"(id: "end")"#, endings);
    for (text, words) in [
        (text("", &[]), "\"phases\""),
        (text("", &[""]), "at least one encounter"),
        (text("", &[r#"(id: "e", branches: [])"#]), "at least one branch"),
        (text("styles: [],", &[&plain]), "at least one style"),
        (text("", &[&encounter("e", 1.0, &nine)]), "limit of 8"),
        (text("", &[&encounter("e", 1.0, r#"roles: ["ada"]"#)]), "hides the object"),
        (ending(""), "\"endings\""),
        (ending(r#"(id: "a"), (id: "b")"#), "never reached"),
        (ending(r#"(id: "a", when: "rich(ada)")"#), "every ending has a condition"),
    ] {
        let found = read(text).map_or_else(|faults| faults, |(_, warnings)| warnings);
        assert!(found.to_string().contains(words), "{words}: {found}");
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn mangled_text_is_refused_with_a_reason_or_can_be_played(
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<prop::sample::Index>(), 0..3), 1..3),
    ) {
        let mut pieces: Vec<_> = manual::block("// toll.ron").split_inclusive([',', '"', '\n']).collect();
        for (place, other, kind) in edits {
            let (place, other) = (place.index(pieces.len()), *other.get(&pieces));
            match kind {
                0 => _ = pieces.remove(place),
                1 => pieces.insert(place, other),
                _ => pieces[place] = other,
            }
        }
        match read(pieces.concat()) {
            Err(faults) => prop_assert!(faults.has_errors()),
            Ok((adventure, _)) => {
                let mut session = Session::new(Narrator::new(adventure, Setup::default()));
                prop_assert!((0..60).any(|lot| any_move(&mut session, lot)["ended"] == true));
            }
        }
    }
}
