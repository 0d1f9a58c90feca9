//! Bytes into a graph, a line at a time, so that a dump of 10 GB is never held in memory.

mod columns;
mod dump;
mod faults;
mod lines;
mod table;

use std::io::Read;

pub(super) use faults::Faults;
use lines::Lines;

use super::builder::Builder;
use super::{Graph, index};

/// The graph, unless `faults` has gained an error.
pub(super) fn graph(bytes: impl Read, language: &str, faults: &mut Faults) -> Option<Graph> {
    let mut lines = Lines::new(bytes, faults)?;
    let mut builder = Builder::default();
    let opening = lines.opening(faults);
    if opening.first().is_some_and(|(_, line)| line.as_bytes() == index::MAGIC.trim_ascii_end()) {
        faults.replace_with("this is an index; name the file that it was built from");
    } else if opening.iter().any(|(_, line)| dump::is_assertion(line)) {
        let prefix = format!("/c/{language}/");
        lines.each(opening, faults, |line| dump::read(line, &prefix, &mut builder).map(|()| None));
        if builder.is_empty() && !faults.has_errors() {
            faults.error(
                1,
                "",
                format!("no edge joins two concepts in the language {language:?}; use a code such as en"),
            );
        }
    } else {
        let mut table = table::Table::new(&opening);
        lines.each(opening, faults, |line| table.read(line, &mut builder));
        if builder.is_empty() && !faults.has_errors() {
            faults.error(1, "", "there are no edges; write one a line, as concept, relation, concept".to_owned());
        }
    }
    (!faults.has_errors()).then(|| builder.finish())
}
