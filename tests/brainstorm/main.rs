//! The quest brainstormer, through its library interface and its command.
#![cfg(feature = "brainstorm")]

#[path = "../common/mod.rs"]
mod common;
#[cfg(feature = "cli")]
#[path = "../common/piped.rs"]
mod piped;

#[cfg(feature = "cli")]
mod command;
mod dump;
mod exact;
mod index;
mod queries;
mod table;

use std::io::Write;
use std::path::Path;

use storyhelm::brainstorm::{Graph, MOST_PATHS, Query};
use storyhelm::content::Diagnostics;

fn read(bytes: impl AsRef<[u8]>) -> Result<(Graph, Diagnostics), Diagnostics> {
    Graph::read(Path::new("graph.csv"), bytes.as_ref(), "en")
}

#[track_caller]
fn graph(text: &str) -> Graph {
    read(text).unwrap().0
}

fn every_relation(graph: &Graph) -> Option<Vec<String>> {
    Some(graph.relations().into_iter().map(|relation| relation.name).collect())
}

/// Every edge, as `cat -Loves-> milk 2`, in order of text.
fn edges(graph: &Graph) -> Vec<String> {
    let everything = Query { relations: every_relation(graph), limit: MOST_PATHS, ..Query::default() };
    let mut edges = Vec::new();
    for path in graph.search(&everything).unwrap().paths {
        let links = path.links.iter().chain(&path.links[0].also);
        edges.extend(links.map(|link| format!("{} {link} {} {}", path.concepts[0], path.concepts[1], link.weight)));
    }
    edges.sort();
    edges
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, line: usize, cause: &str) {
    let faults = read(bytes).unwrap_err();
    assert!(faults.has_errors());
    assert_eq!((&*faults.0[0].file, faults.0[0].line), ("graph.csv", line), "{faults}");
    assert!(faults.0[0].message.contains(cause), "{faults}");
}

fn gzipped(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// Bytes to put over others, many of which mean something to a reader.
fn damage() -> impl proptest::strategy::Strategy<Value = Vec<(proptest::sample::Index, u8)>> {
    use proptest::prelude::*;
    let byte = prop_oneof![any::<u8>(), proptest::sample::select(&b"\t\t,;\"\"#\r\n _/-e9"[..])];
    proptest::collection::vec((any::<proptest::sample::Index>(), byte), 1..6)
}

fn damaged(bytes: impl Into<Vec<u8>>, damage: &[(proptest::sample::Index, u8)]) -> Vec<u8> {
    let mut bytes = bytes.into();
    damage.iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = *byte);
    bytes
}

/// Whatever the bytes, they give a graph whose edges can all be listed, or a located error.
fn assert_read_or_refused(bytes: &[u8]) {
    match read(bytes) {
        Ok((graph, warnings)) => assert_eq!((edges(&graph).len(), warnings.has_errors()), (graph.edge_count(), false)),
        Err(faults) => assert!(faults.has_errors() && faults.0.iter().all(|fault| fault.line >= 1)),
    }
}
