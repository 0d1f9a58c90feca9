//! Every fault in a world is reported where it stands.

use std::path::Path;

use storyhelm::content::{Memory, Severity};
use storyhelm::social::World;

use crate::{check, picnic};

/// The one diagnostic that an edit to the manual's world brings, which must be on the edited line.
#[track_caller]
fn assert_found(old: &str, new: &str, severity: Severity, message: &str) {
    assert_eq!(picnic().matches(old).count(), 1, "{old}");
    let line = picnic()[..picnic().find(old).unwrap()].matches('\n').count() + 1;
    let found = check(&picnic().replace(old, new)).map_or_else(|faults| faults, |(_, warnings)| warnings).0;
    assert!(
        matches!(&found[..], [only] if only.severity == severity && only.line == line && only.message.contains(message)),
        "{new}: {found:#?}"
    );
}

const RULE: &str = r#"("outgoing(initiator)", 1)"#;

#[test]
fn faulty_conditions_are_errors() {
    for (when, message) in [
        ("outgoin(initiator)", "did you mean \"outgoing\""),
        ("buddy(initiator) > 5", "takes two names"),
        ("buddy(initiator, responder)", "a comparison such as > 50"),
        ("shy(initiator) > 1", "is not a number"),
        ("shy(pie)", "needs a character here, but this is an item"),
        ("shy(initiator) && shy(responder)", "expected \"and\", \"or\" or the end, but found \"&\""),
        ("responder is adda", "did you mean \"ada\""),
        ("mean(initiator, responder) within 0", "whole number of turns"),
        (&format!("{}shy(initiator)", "not ".repeat(5000)), "limit of 32 levels"),
        ("buddy(a, b) > 1 and buddy(c, d) > 1 and buddy(e, f) > 1 and shy(g)", "limit of 8"),
    ] {
        assert_found(RULE, &format!("({when:?}, 1)"), Severity::Error, message);
    }
}

#[test]
fn faulty_changes_and_markup_are_errors() {
    let change = r#""holding(responder, other), buddy(responder, initiator) += 20""#;
    for (new, message) in [
        ("buddy(respnder, initiator) += 1", "did you mean \"responder\""),
        ("buddy(responder, initiator) + 1", "expected +=, -=, *= or ="),
        ("feeling_good(responder)", "never set"),
    ] {
        assert_found(change, &format!("{new:?}"), Severity::Error, message);
    }
    for (new, message) in [
        ("{other means well.", "never closed"),
        ("other} means well.", "closes nothing"),
        ("{othr} means well.", "did you mean \"other\""),
        ("{other.prase}", "did you mean \"praise\""),
        ("{other? he: a|she: b}", "all other pronouns"),
        ("{recall mean(other, responder)}", "when there is no such event"),
    ] {
        assert_found("{other} means well.", new, Severity::Error, message);
    }
    assert_found(r#"traits: ["shy"]"#, r#"traits: ["shy", "outgoing"]"#, Severity::Error, "exclude each other");
}

#[test]
fn check_finds_what_the_dissertations_writers_wished_for() {
    for (rules, message) in [
        (r#"("buddy(initiator, responder) < 20 and buddy(initiator, responder) > 25", 1)"#, "never hold"),
        (r#"("buddy(initiator, responder) > 100", 1)"#, "never hold"),
        (r#"("initiator is ada and initiator is bram", 1)"#, "never hold"),
        (r#"("holding(initiator, pie) and holding(responder, pie)", 1)"#, "never hold"),
        (r#"("cheerful(initiator) and not cheerful(initiator) within 3", 1)"#, "never hold"),
        (r#"("angry_at(initiator, responder) and not angry_at(initiator, anyone)", 1)"#, "never hold"),
        (r#"("shy(responder) and (outgoing(responder) or not shy(responder))", 1)"#, "never hold"),
        (r#"("cheerful(responder) and not feeling_good(responder)", 1)"#, "never hold"),
        (
            r#"("buddy(initiator, responder) > 25", 1), ("buddy(initiator, responder) > 50", 2)"#,
            "past 50 both fire, and add 3 rather than 2",
        ),
        (
            r#"("shy(responder) and cheerful(initiator)", 1), ("cheerful(initiator) and shy(responder)", 2)"#,
            "same condition",
        ),
        (r#"("shy(respondr)", 1)"#, "used only once; did you mean \"responder\""),
    ] {
        assert_found(RULE, rules, Severity::Warning, message);
    }
    let ladder = r#"("buddy(initiator, responder) > 25", 1), ("buddy(initiator, responder) > 50", 1)"#;
    assert_eq!(check(&picnic().replace(RULE, ladder)).unwrap().1.0, []);
    let warnings = check(&picnic().replace(r#"rejected: [(changes: "embarrassed(initiator)")],"#, "")).unwrap().1.0;
    assert!(matches!(&warnings[..], [only] if only.message.contains("no default effect for when it is rejected")));
}

#[test]
fn an_error_points_into_the_condition() {
    let text = r#"Social(characters: ["a"], traits: ["shy"], facts: ["shy(a), shi(a)"])"#;
    assert_eq!(check(text).unwrap_err().0[0].column, text.find("shi").unwrap() + 1);
}

#[test]
fn parts_are_read_as_one_and_blamed_apart() {
    let files = |part: &str| {
        Memory::default()
            .with("w/main.ron", "\u{feff}Social(\r\ninclude: [\"cast/p.ron\"], menu: 2, facts: [\"ruhig(`Zoë B.`)\"])")
            .with("w/cast/p.ron", part)
    };
    let world =
        World::load(Path::new("w/main.ron"), &files(r#"Part(characters: ["Zoë B."], traits: ["ruhig"])"#)).unwrap().0;
    assert_eq!(world.start().unusual().len(), 1);
    let faults =
        World::load(Path::new("w/main.ron"), &files("Part(characters: [\"Zoë B.\"], traits: [\"ruhig\"],\nmenu: 3)"))
            .unwrap_err()
            .0;
    assert!(
        matches!(&faults[..], [only] if only.file.ends_with("p.ron") && only.line == 2 && only.message.contains("main.ron:2")),
        "{faults:?}"
    );
}

#[test]
fn a_rule_with_too_many_casts_is_refused() {
    let characters: Vec<_> = (0..300).map(|number| format!("c{number}")).collect();
    let text = format!(
        r#"Social(characters: {characters:?}, traits: ["t"], triggers: [(id: "all", when: "t(a) and t(b) and t(c) and t(d)", changes: "t(a)")])"#
    );
    assert!(check(&text).unwrap_err().to_string().contains("past the limit of 1e7"));
}
