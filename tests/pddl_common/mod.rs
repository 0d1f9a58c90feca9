//! What the tests and benchmarks of planning and mediation share.
#![allow(dead_code)]

pub mod large;
pub mod random_story;
pub mod validator;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use storyhelm::Budget;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::mediation::{ActionId, Outcome, Planner, Search, Task};

pub fn files(domain: impl Into<Vec<u8>>, problem: impl Into<Vec<u8>>) -> Memory {
    Memory::default().with("domain.pddl", domain).with("problem.pddl", problem)
}

pub fn read(domain: impl Into<Vec<u8>>, problem: impl Into<Vec<u8>>) -> Result<(Task, Diagnostics), Diagnostics> {
    Task::load("domain.pddl", "problem.pddl", &files(domain, problem))
}

pub fn names(task: &Task, steps: &[ActionId]) -> Vec<String> {
    steps.iter().map(|&step| task.action_name(step)).collect()
}

/// `None` if there is proved to be no plan.
pub fn solve(domain: &str, problem: &str, search: Search) -> Option<Vec<String>> {
    let task = Arc::new(read(domain, problem).unwrap().0);
    match Planner::new(task.clone()).plan(&task.start(), search, Budget::Unlimited) {
        Outcome::Solved(plan) => Some(names(&task, &plan)),
        Outcome::Unsolvable => None,
        Outcome::GaveUp => panic!("the search had no limit"),
    }
}

/// One of other people's problems.
pub struct Outside {
    pub folder: PathBuf,
    pub domain: String,
    pub problem: String,
    /// Its row of `expected.tsv`, by heading.
    pub expected: BTreeMap<String, String>,
}

pub fn outside() -> Vec<Outside> {
    let root =
        PathBuf::from(std::env::var_os("STORYHELM_OUTSIDE").expect("STORYHELM_OUTSIDE names a folder")).join("pddl");
    let text = |path: PathBuf| std::fs::read_to_string(path).unwrap();
    let table = text(root.join("expected.tsv"));
    let mut rows = table.lines().map(|row| row.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let headings = rows.next().unwrap();
    let read = |row: Vec<String>| {
        let (folder, expected) = (root.join(&row[0]), headings.iter().cloned().zip(row).collect());
        Outside {
            domain: text(folder.join("domain.pddl")),
            problem: text(folder.join("problem.pddl")),
            folder,
            expected,
        }
    };
    rows.map(read).collect()
}

/// A place, how many bytes to cut there, and what to put in.
pub type Edit = (Index, usize, &'static str);

pub fn edits() -> impl Strategy<Value = Vec<Edit>> {
    const SCRAPS: &[&str] =
        &["", "", " ", "(", ")", "()", "?", " ?a ", " - ", ":", ";", "\"", "é", "(not)", "not ", "=", "9"];
    proptest::collection::vec((any::<Index>(), 0..4_usize, select(SCRAPS)), 1..3)
}

pub fn mangle(text: &str, edits: &[Edit]) -> Vec<u8> {
    edits.iter().fold(text.as_bytes().to_vec(), |bytes, (place, length, scrap)| {
        let (before, after) = bytes.split_at(place.index(bytes.len()));
        [before, scrap.as_bytes(), after.get(*length..).unwrap_or_default()].concat()
    })
}
