//! Murder mysteries: every case is fair, nobody knows too much, and the manager changes only the order.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod content;
mod fairness;
#[path = "../common/piped.rs"]
mod piped;
mod play;
#[path = "../common/requests.rs"]
mod requests;
mod simulation;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde_json::Value;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::mystery::{Case, Library};

const TEXT: &str = include_str!("../../domains/mystery.ron");
static LIBRARY: LazyLock<Arc<Library>> = LazyLock::new(|| load(TEXT).unwrap().0);

fn load(text: &str) -> Result<(Arc<Library>, Diagnostics), Diagnostics> {
    Library::load(Path::new("mystery.ron"), &Memory::default().with("mystery.ron", text))
}

/// The bundled library with one passage replaced.
#[track_caller]
fn edited(old: &str, new: &str) -> String {
    assert!(TEXT.contains(old), "the library has no {old}");
    TEXT.replacen(old, new, 1)
}

/// The bundled library with these events in place of its own.
fn with_events(events: &str) -> String {
    let (start, end) = (TEXT.find("    events: [").unwrap(), TEXT.find("    // ---- The game's own lines").unwrap());
    format!("{}    events: [{events}],\n{}", &TEXT[..start], &TEXT[end..])
}

fn case(seed: u64, people: usize) -> Case {
    Case::generate(&LIBRARY, seed, people).unwrap()
}

/// Casts of every size up to 20, and more of the usual one.
fn assorted() -> impl Iterator<Item = Case> {
    (0..150).map(|seed| case(seed, 5)).chain((4..=20).flat_map(|people| (0..3).map(move |seed| case(seed, people))))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}
