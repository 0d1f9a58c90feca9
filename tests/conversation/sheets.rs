//! A sheet gives the same scene however it was saved.

use std::io::{Cursor, Write};

use proptest::prelude::*;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::conversation::{Conversation, Scene};

use crate::common::cases;

const WORKBOOK: &[u8] = include_bytes!("harbour.xlsx");
const CLEAN: [[&str; 10]; 5] = [
    ["Topic", "Stage", "Actor", "Complexity", "Text", "Turn", "Tangents (;)", "Event", "Anger", "Fear"],
    ["Tide", "Orientation", "Åse", "5", "\"High water,\" he said; it wasn't.", "Give", "Boat; Tide", "", "0.25", ""],
    ["", "", "Bo", "7.5", "Two\nrows.", "", "", "", "", "-1"],
    ["Boat", "Complication", "", "6", "She leaks.", "Keep", "", "leak", "", ""],
    ["", "Denouement", "Åse", "9", "1", "", "", "", "1", "2"],
];

fn table() -> Vec<Vec<String>> {
    CLEAN.iter().map(|row| row.map(String::from).to_vec()).collect()
}

fn saved(rows: &[Vec<String>], separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).flexible(true).from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn load(name: &str, bytes: impl Into<Vec<u8>>) -> Result<(Scene, Diagnostics), Diagnostics> {
    Scene::load(name, &Memory::default().with(name, bytes))
}

/// All that play depends on.
#[track_caller]
fn meaning(name: &str, bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let (scene, warnings) = load(name, bytes).unwrap();
    assert_eq!(warnings.0, []);
    let lines = scene.lines().ids().map(|id| {
        let line = scene.line(id);
        let weights: Vec<_> =
            line.weights.iter().map(|&(emotion, weight)| (scene.emotions().name(emotion), weight)).collect();
        let (actor, event) = (scene.actors().name(line.actor), line.event.map(|event| scene.events().name(event)));
        let tangents: Vec<_> = line.tangents.iter().map(|&topic| scene.topics().name(topic)).collect();
        let fields = (scene.lines().name(id), line.stage, actor, line.complexity, line.turn, tangents, event, weights);
        format!("{fields:?}").to_lowercase() + &line.text
    });
    lines.collect()
}

fn edited(edit: impl Fn(usize, &str) -> String) -> Vec<Vec<String>> {
    CLEAN.iter().map(|row| row.iter().enumerate().map(|(column, cell)| edit(column, cell)).collect()).collect()
}

#[test]
fn a_sheet_alone_opens_its_first_topic_and_its_second_actor_is_the_player() {
    let conversation = Conversation::new(load("a.csv", saved(&table(), b',')).unwrap().0, 0);
    let scene = conversation.scene();
    assert_eq!(scene.player(), scene.actors().get("Bo"));
    assert_eq!(
        conversation.menu().iter().map(|offer| &*scene.line(offer.line).text).collect::<Vec<_>>(),
        ["Two\nrows."]
    );
    assert!(
        meaning("a.csv", saved(&table(), b','))[0]
            .contains(r#"5.0, some(give), ["tide", "boat"], none, [("anger", 0.25)]"#)
    );
}

#[test]
fn every_way_of_saving_gives_the_same_scene() {
    let (tabs, commas) = (saved(&table(), b'\t'), saved(&table(), b','));
    let is_number = |column| [3, 8, 9].contains(&column);
    let decimal_commas = edited(|column, cell| if is_number(column) { cell.replace('.', ",") } else { cell.into() });
    let shouted = edited(|column, cell| if column == 4 { cell.into() } else { cell.to_uppercase() });
    let reversed: Vec<_> = table().into_iter().map(|row| row.into_iter().rev().collect()).collect();
    let with_notes: Vec<_> =
        table().into_iter().map(|row| [vec![String::new()], row, vec!["Notes".into()]].concat()).collect();
    let utf16: Vec<u8> = format!("\u{feff}{tabs}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let ways: [(&str, Vec<u8>); 15] = [
        ("a.csv", commas.clone().into()),
        ("a.csv", saved(&decimal_commas, b';').into()),
        ("a.csv", saved(&decimal_commas, b',').into()),
        ("a.csv", format!("sep=;\n{}", saved(&table(), b';')).into()),
        ("a.CSV", format!("\u{feff}{}", commas.replace('\n', "\r\n")).into()),
        (
            "a.tsv",
            format!("Harbour, draft 3; text by the actor\n\n\t\t\n{}\n\n", tabs.replace("\nBoat", "\n\n\t\t\t\nBoat"))
                .into(),
        ),
        ("a.tsv", tabs.replace("\nBoat", &format!("\n{}\nBoat", CLEAN[0].join("\t"))).into()),
        ("a.tsv", tabs.replace("\nBoat\tComplication", "\nBoat\tComplication\n\t").into()),
        ("a.tsv", saved(&shouted, b'\t').into()),
        ("a.tsv", saved(&edited(|_, cell| format!(" {cell}\u{a0}")), b'\t').into()),
        ("a.tsv", saved(&reversed, b'\t').into()),
        ("a.tsv", saved(&with_notes, b'\t').into()),
        ("a.tsv", tabs.replace("Åse\t9", "A\u{30a}se\t９").into()),
        ("a.txt", utf16),
        ("a.xlsx", WORKBOOK.into()),
    ];
    for (index, (name, bytes)) in ways.into_iter().enumerate() {
        assert_eq!(meaning(name, bytes), meaning("a.tsv", tabs.clone()), "way {index}");
    }
}

#[test]
fn a_workbooks_second_tab_gives_the_parents_and_rows_keep_their_numbers() {
    let scene = load("a.xlsx", WORKBOOK).unwrap().0;
    assert_eq!(scene.topic(scene.topics().find("Boat").unwrap()).parent, scene.topics().get("Tide"));
    assert_eq!(scene.lines().ids().map(|line| scene.line(line).row).collect::<Vec<_>>(), [4, 5, 7, 8]);
}

#[test]
fn quotation_marks_in_unquoted_tabs_swallow_nothing() {
    for texts in [["\"Well,\" I said.", "So."], ["\"Well", "so.\""], ["\"Well", "So."]] {
        let rows = texts.map(|text| format!("T\tNone\tA\t5\t{text}\n")).concat();
        let scene = load("a.tsv", format!("Topic\tStage\tActor\tComplexity\tText\n{rows}")).unwrap().0;
        assert_eq!(scene.lines().ids().map(|line| &*scene.line(line).text).collect::<Vec<_>>(), texts);
    }
}

/// The workbook with each of its parts rewritten.
fn repacked(mut edit: impl FnMut(&str, Vec<u8>) -> Vec<u8>) -> Vec<u8> {
    let (mut archive, mut out) =
        (zip::ZipArchive::new(Cursor::new(WORKBOOK)).unwrap(), zip::ZipWriter::new(Cursor::new(vec![])));
    for index in 0..archive.len() {
        let (mut part, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::copy(&mut part, &mut bytes).unwrap();
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        out.start_file(&name, zip::write::SimpleFileOptions::default()).unwrap();
        out.write_all(&edit(&name, bytes)).unwrap();
    }
    out.finish().unwrap().into_inner()
}

#[test]
fn a_stray_cell_far_away_is_refused_without_filling_the_space_between() {
    let stray = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#;
    let workbook = repacked(|_, bytes| String::from_utf8(bytes).unwrap().replace("</sheetData>", stray).into());
    assert!(load("a.xlsx", workbook).unwrap_err().to_string().contains("row 1048576 has more than the limit"));
}

fn mangle(mut bytes: Vec<u8>, edits: &[(prop::sample::Index, usize, &str)]) -> Vec<u8> {
    for (at, cut, insertion) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + cut), insertion.bytes());
    }
    bytes
}

fn edits() -> impl Strategy<Value = Vec<(prop::sample::Index, usize, &'static str)>> {
    let pieces = ["", "\t", "\n", "\"", ";", ",", "<", ">=", "é", "not ", "9", "99999999999", "-", "(", "Topic", "NaN"];
    prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, prop::sample::select(pieces.to_vec())), 1..4)
}

fn plays_or_says_why(outcome: Result<(Scene, Diagnostics), Diagnostics>) -> bool {
    match outcome {
        Ok((scene, _)) => {
            let mut conversation = Conversation::new(scene, 0);
            conversation.set_player(None);
            conversation.tick(std::time::Duration::MAX);
            conversation.time_to_next().is_none()
        }
        Err(faults) => faults.has_errors() && faults.0.iter().all(|fault| fault.line > 0 && fault.column > 0),
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn mangled_text_plays_or_says_why(edits in edits(), separator in prop::sample::select(b"\t;,".to_vec())) {
        prop_assert!(plays_or_says_why(load("a.csv", mangle(saved(&table(), separator).into(), &edits))));
    }

    #[test]
    fn a_mangled_scene_plays_or_says_why(edits in edits(), victim in 0..3_usize) {
        let names = ["conversation.tsv", "conversation.ron", "conversation.topics.tsv", "conversation.story.ron"];
        let files = names.iter().enumerate().fold(Memory::default(), |files, (index, name)| {
            let bytes = std::fs::read(format!("domains/{name}")).unwrap();
            files.with(name, if index == victim { mangle(bytes, &edits) } else { bytes })
        });
        prop_assert!(plays_or_says_why(Scene::load(names[0], &files)));
    }

    #[test]
    fn a_mangled_workbook_plays_or_says_why(edits in edits(), part in prop::sample::select(vec!["sheet1", "sharedStrings", "workbook", "styles", ""])) {
        let workbook = match part {
            "" => mangle(WORKBOOK.into(), &edits),
            part => repacked(|name, bytes| if name.contains(part) { mangle(bytes, &edits) } else { bytes }),
        };
        prop_assert!(plays_or_says_why(load("a.xlsx", workbook)));
    }
}
