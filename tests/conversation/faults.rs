//! Every fault in a sheet is told in one run, at the row and column that the writer sees.

use storyhelm::content::{Diagnostics, Memory, Severity};
use storyhelm::conversation::{Scene, Stage};

use crate::{files, load};

#[track_caller]
fn assert_found(found: &Diagnostics, wanted: &[(Severity, usize, usize, &str)]) {
    let places = found.0.iter().map(|it| (it.severity, it.line, it.column));
    assert!(places.eq(wanted.iter().map(|it| (it.0, it.1, it.2))), "{found}");
    found.0.iter().zip(wanted).for_each(|(found, wanted)| assert!(found.message.contains(wanted.3), "{found}"));
}

fn check(text: impl Into<Vec<u8>>) -> Diagnostics {
    Scene::check("a.csv", &Memory::default().with("a.csv", text))
}

#[test]
fn typos_are_warnings_that_say_what_was_done() {
    let sheet = "A title\n\nTopic,Stage,Actor,Complexity,Text,Interrupt,Turn,Affinity,Tangents (;),Event,Anger
Call,Orientation,Joe,5,\"Two\nrows\",,,,Lanuch
,Complicaton,Jack,6,Text,Give

,,Joe,7,Text,,,Launch
,,Jack,7,Text,,,,,0.5
,,Joe,7,Text,,,,Launch,,boom
,,Jack,7,Text,,0.2
,,Jakc,7,Text,,,,,,1,2
Launch,Climax,Joe,9,Text,,,,,Lunch
Lunch,Orientation,,5,Text";
    let (scene, warnings) = Scene::load("a.csv", &Memory::default().with("a.csv", sheet)).unwrap();
    let warning = |row, column, message| (Severity::Warning, row, column, message);
    assert_found(
        &warnings,
        &[
            warning(4, 9, "I4: this tangent is left out: unknown topic \"Lanuch\"; did you mean \"Launch\"?"),
            warning(5, 2, "read as \"Complication\""),
            warning(5, 6, "meant for \"Turn\""),
            warning(7, 8, "meant for \"Tangents (;)\""),
            warning(8, 10, "meant for \"Anger\""),
            warning(9, 11, "meant for \"Event\""),
            warning(10, 7, "one column off"),
            warning(11, 3, "did you mean \"Jack\"?"),
            warning(11, 12, "under no heading"),
            warning(12, 2, "no line to begin with"),
            warning(12, 10, "meant for Tangents"),
            warning(13, 1, "no tangent leads to it"),
        ],
    );
    assert_eq!(scene.line(scene.lines().ids().nth(1).unwrap()).stage, Some(Stage::Complication));
}

#[test]
fn what_cannot_be_understood_is_an_error_and_hides_no_other() {
    let rows = "a|T|Orientation|A||~\nb||Middle||5|~\nc||Coda||deep|~\nd||||5|\na||||5|~\ne||||5|~|Hog
        f||||5|~||||nobody\ng||||5|~|||||Angr > 1; bell; Anger > x\nh||||5|~||||||1e9\ni||||5|#NAME?";
    let error = |row, column, message| (Severity::Error, row, column, message);
    assert_found(
        &load(rows, r#"player: "B", pace: 0"#).unwrap_err(),
        &[
            error(2, 5, "Complexity must be a number"),
            error(3, 3, "unknown stage \"Middle\""),
            error(4, 5, "Complexity must be a number"),
            error(5, 6, "no Text"),
            error(6, 1, "row 2 has this Id"),
            error(7, 7, "one of Want, Give, Keep"),
            error(8, 10, "unknown line \"nobody\""),
            error(9, 11, "did you mean \"Anger\"?"),
            error(9, 11, "unknown event or line \"bell\""),
            error(9, 11, "such as Anger >= 50"),
            error(10, 12, "from -999 to 999"),
            error(11, 6, "apostrophe"),
            error(1, 22, "unknown actor \"B\""),
            error(1, 33, "out of range"),
        ],
    );
}

#[test]
fn a_file_that_is_no_sheet_says_what_it_lacks() {
    let header = "Topic,Stage,Actor,Complexity,Text\n";
    for (text, message) in [
        (Vec::new(), "no header row"),
        (header.into(), "no lines"),
        (b"Topic,Stage,Actor,Text\nT,Coda,A,Hi".into(), "no Complexity column"),
        (b"Topic,Stage,Actor,Complexity,Text,text\n".into(), "a Text column already"),
        (b"Topic;Stage;Actor;Complexity;Text;Tangents (;);Anger\n".into(), "put that heading in quotes"),
        (format!("{header},None,A,5,Hi").into(), "no Topic"),
        (format!("{header}T,None,A,5,\"Well\n,,,5,So").into(), "does not close it"),
        ([header.as_bytes(), b"T,None,A,5,caf\xe9"].concat(), "save the file as UTF-8"),
        (format!("{header}{}", "T,None,A,5,Hi\n".repeat(200_000)).into(), "limit of 200000 rows"),
        ((0..1001).fold(header.to_owned(), |rows, n| rows + &format!("T,None,A{n},5,Hi\n")).into(), "1000 actors"),
    ] {
        let found = check(text);
        assert!(found.has_errors() && found.to_string().contains(message), "{message}: {found}");
    }
}

#[test]
fn a_flood_of_warnings_hides_no_error() {
    let rows = "T,None,A,5,Hi,Nowhere\n".repeat(5000);
    let found = check(format!("Topic,Stage,Actor,Complexity,Text,Tangents\n{rows}T,None,A,x,Hi"));
    assert!(found.0.len() == 500 && found.has_errors() && found.to_string().contains("the rest are left out"));
}

#[test]
fn topics_are_checked_in_their_own_file() {
    let files = files("a|T|None|A|5|~", r#"topics: "t.csv""#).with("t.csv", "Topic,Parent\nT,U\nU,T\nV,Tt");
    let wanted = [(Severity::Error, 2, 2, "its own ancestor"), (Severity::Warning, 4, 2, "did you mean \"T\"?")];
    for path in ["a.tsv", "a.ron", "t.csv"] {
        assert_found(&Scene::check(path, &files), &wanted);
        assert_eq!(Scene::check(path, &files).0[0].file, "t.csv");
    }
}
