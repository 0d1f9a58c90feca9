//! Stories and helpers that several test files share.
#![allow(dead_code)]

pub mod generate;

use std::sync::Arc;

use storyhelm::content::{Diagnostics, Memory};
use storyhelm::drama::strategies::{Effort, PolicySource, StrategyKind};
use storyhelm::drama::{Move, Referee};
use storyhelm::{Manager, Story};

pub const SOLVED_STORIES: [&str; 5] = ["corridor", "edges", "small9", "dungeon", "small12"];

pub fn path(name: &str) -> String {
    format!("{}/tests/stories/{name}.ron", env!("CARGO_MANIFEST_DIR"))
}

pub fn reference(name: &str) -> Arc<Story> {
    Arc::new(Story::open(path(name)).unwrap())
}

pub fn text(name: &str) -> String {
    std::fs::read_to_string(path(name)).unwrap()
}

/// Checks a story whose map, if it has one, is called `map.ron`.
pub fn check(story: impl Into<Vec<u8>>, map: impl Into<Vec<u8>>) -> Result<(Story, Diagnostics), Diagnostics> {
    Story::check("story.ron", &Memory::default().with("story.ron", story).with("map.ron", map))
}

/// Rooms `r0`, `r1`, ... in a row, starting at `r0`.
pub fn row(rooms: usize) -> String {
    let doors: String = (1..rooms).map(|room| format!("(\"r{}\", \"r{room}\"), ", room - 1)).collect();
    let rooms: String = (0..rooms).map(|room| format!("(id: \"r{room}\", at: ({room}, 0)), ")).collect();
    format!("Map(start: \"r0\", rooms: [{rooms}], doors: [{doors}])")
}

pub fn story_text(points: &str, actions: &str, more_evaluation: &str, more: &str) -> String {
    format!(
        "Story(name: \"Test\", map: \"map.ron\", plot_points: [{points}], actions: [{actions}],
        evaluation: (motivation: 1, thought_flow: 1, density: 1, manipulation: 1, pace: (1, 2), {more_evaluation}), {more})"
    )
}

/// A story in a row of eight rooms.
pub fn story(points: &str, actions: &str, more_evaluation: &str, more: &str) -> Arc<Story> {
    Arc::new(check(story_text(points, actions, more_evaluation, more), row(8)).unwrap().0)
}

pub fn manager(story: &Arc<Story>, kind: StrategyKind) -> Manager {
    manager_with_effort(story, kind, 0.02)
}

pub fn manager_with_effort(story: &Arc<Story>, kind: StrategyKind, scale: f64) -> Manager {
    let player = story.player().model(story);
    let strategy =
        kind.prepare_from(story, &*player, PolicySource::Train(Effort { scale, seed: 0 }, &mut |_| {})).unwrap();
    Manager::with(story.clone(), player, strategy).unwrap()
}

/// An unmanaged playthrough in which these points have happened.
pub fn after(story: &Arc<Story>, points: &[&str]) -> Manager {
    let mut manager = manager(story, StrategyKind::None);
    points.iter().for_each(|point| _ = manager.happened(point).unwrap());
    manager
}

/// The names of the legal moves after some steps, each the name of an action or of a plot point.
pub fn legal_after(story: &Story, steps: &[&str]) -> Vec<String> {
    let mut progress = storyhelm::drama::Progress::start(story);
    for step in steps {
        match story.actions().get(step) {
            Some(action) => progress.enact(story, action),
            None => progress.happen(story, story.points().find(step).unwrap()),
        }
    }
    let mut referee = Referee::new(story);
    let legal = Move::all(story).filter(|&choice| referee.is_legal(story, &progress, choice));
    legal.map(|choice| choice.action().map_or("pass", |action| story.actions().name(action)).to_owned()).collect()
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64, tolerance: f64) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// Seeded, so that a failure can be seen again.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Places in a text, each with a length to cut out there and something to put in.
pub fn mangling() -> impl proptest::strategy::Strategy<Value = Vec<(proptest::sample::Index, usize, &'static str)>> {
    const PIECES: &[&str] = &[
        "",
        "",
        "",
        "(",
        ")",
        "{",
        "}",
        "|",
        ",",
        "`",
        "\\\\",
        "?",
        ":",
        ".",
        " not ",
        " or ",
        " then ",
        " is ",
        "anyone",
        "é",
        " within 0",
        " ever",
        " for 3",
        "-1",
        "1e99",
        "99999999999",
        "other",
        "initiator",
        " > ",
        " += ",
        "{recall ",
        "&",
        "<",
        "%",
        "$",
    ];
    proptest::collection::vec(
        (proptest::prelude::any::<proptest::sample::Index>(), 0..9usize, proptest::sample::select(PIECES)),
        1..3,
    )
}

pub fn mangled(text: &str, edits: &[(proptest::sample::Index, usize, &str)]) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    for (place, cut, piece) in edits {
        let start = place.index(letters.len());
        letters.splice(start..letters.len().min(start + cut), piece.chars());
    }
    letters.into_iter().collect()
}
