//! An index only ever saves time: whatever has happened to it, the graph is the file's.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use storyhelm::brainstorm::{Graph, index_beside};
use storyhelm::content::Diagnostics;

use crate::common::cases;
use crate::dump::line;
use crate::{damage, damaged, edges};

const EDGES: [&str; 2] = ["cat -Fears-> dog 2", "fée -Loves-> cat 1"];

/// A dump with few edges, padded to the size that gets an index.
struct Large {
    folder: tempfile::TempDir,
    file: PathBuf,
    index: PathBuf,
}

impl Large {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("dump.csv");
        let lines = [
            line("Fears", "/c/en/cat", "/c/en/dog", 2.0),
            line("Loves", "/c/en/fée", "/c/en/cat", 1.0),
            line("Fears", "/c/fr/chat", "/c/fr/chien", 1.0),
            "#".repeat(1 << 20),
        ];
        fs::write(&file, lines.concat()).unwrap();
        Self { index: index_beside(&file, "en"), folder, file }
    }

    /// The edges, the warnings, and whether the file itself was read.
    fn open(&self, language: &str) -> (Vec<String>, Diagnostics, bool) {
        let mut shares = Vec::new();
        let (graph, warnings) =
            Graph::open(&self.file, &self.index, language, &mut |share| shares.push(share)).unwrap();
        assert!(shares.is_sorted() && shares.last().is_none_or(|&last| last == 1.0));
        (edges(&graph), warnings, !shares.is_empty())
    }

    #[track_caller]
    fn assert_opens(&self, by_reading: bool) {
        assert_eq!(self.open("en"), (EDGES.map(String::from).to_vec(), Diagnostics::default(), by_reading));
    }

    #[track_caller]
    fn assert_warns(&self, cause: &str) {
        let (edges, warnings, _) = self.open("en");
        assert_eq!(edges, EDGES);
        assert!(!warnings.has_errors() && warnings.to_string().contains(cause), "{warnings}");
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.folder).unwrap().count()
    }
}

#[test]
fn it_is_built_once_and_nothing_else_is_left() {
    let large = Large::new();
    large.assert_opens(true);
    large.assert_opens(false);
    assert_eq!(large.files(), 2);
}

#[test]
fn a_small_file_has_none() {
    let small = Large::new();
    fs::write(&small.file, "cat,Fears,dog,2\nfée,Loves,cat").unwrap();
    small.assert_opens(false);
    assert_eq!(small.files(), 1);
}

#[test]
fn an_edit_of_the_same_length_or_another_language_makes_it_stale() {
    let large = Large::new();
    large.assert_opens(true);
    assert_eq!(large.open("fr").0, ["chat -Fears-> chien 1"]);
    large.assert_opens(true);
    fs::write(&large.file, fs::read_to_string(&large.file).unwrap().replace("dog", "fox")).unwrap();
    // A coarse clock might not have ticked since the file was made.
    fs::File::options().write(true).open(&large.file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(large.open("en").0[0], "cat -Fears-> fox 2");
}

#[test]
fn one_cut_short_or_lengthened_is_rebuilt() {
    let large = Large::new();
    large.assert_opens(true);
    let whole = fs::read(&large.index).unwrap();
    for bytes in (0..whole.len()).map(|length| whole[..length].to_vec()).chain([whole.repeat(2)]) {
        fs::write(&large.index, bytes).unwrap();
        large.assert_opens(true);
        assert_eq!(fs::read(&large.index).unwrap(), whole);
    }
}

#[test]
fn a_mangled_one_is_never_believed() {
    let large = Large::new();
    large.assert_opens(true);
    let whole = fs::read(&large.index).unwrap();
    let check = |damage: Vec<_>| {
        let bytes = damaged(whole.clone(), &damage);
        fs::write(&large.index, &bytes).unwrap();
        let (edges, _, was_read) = large.open("en");
        prop_assert_eq!(edges, EDGES);
        prop_assert_eq!(was_read, bytes != whole);
        Ok(())
    };
    TestRunner::new(cases(500)).run(&damage(), check).unwrap();
}

#[test]
fn nothing_but_an_index_is_overwritten() {
    let mut large = Large::new();
    fs::write(&large.index, "my notes").unwrap();
    large.assert_warns("not an index");
    assert_eq!(fs::read(&large.index).unwrap(), b"my notes");
    for taken in [large.file.clone(), large.folder.path().to_owned()] {
        large.index = taken;
        large.assert_warns("not an index");
    }
}

#[test]
fn a_place_that_cannot_be_written_is_a_warning() {
    let mut large = Large::new();
    large.index = large.folder.path().join("missing/index");
    large.assert_warns("cannot write the index");
}

#[test]
fn an_index_given_as_the_graph_is_named_for_what_it_is() {
    let large = Large::new();
    large.assert_opens(true);
    let faults = Graph::open(&large.index, &large.index, "en", &mut |_| {}).unwrap_err();
    assert!(faults.to_string().contains("this is an index"), "{faults}");
}

#[test]
fn a_language_cannot_move_the_index_to_another_folder() {
    assert_eq!(index_beside("data/dump.csv.gz".as_ref(), "en"), PathBuf::from("data/dump.csv.gz.en.index"));
    assert_eq!(index_beside("data/dump".as_ref(), "/../x").parent(), Some("data".as_ref()));
}
