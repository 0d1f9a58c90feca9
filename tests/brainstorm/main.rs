//! The quest brainstormer, through its library interface and its command.
#![cfg(feature = "brainstorm")]

#[path = "../common/mod.rs"]
mod common;
mod exact;

use std::path::Path;

use storyhelm::brainstorm::Graph;
use storyhelm::content::Diagnostics;

fn read(bytes: impl AsRef<[u8]>) -> Result<(Graph, Diagnostics), Diagnostics> {
    Graph::read(Path::new("graph.csv"), bytes.as_ref(), "en")
}

#[track_caller]
fn graph(text: &str) -> Graph {
    read(text).unwrap().0
}
