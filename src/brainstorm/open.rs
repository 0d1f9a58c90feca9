//! Where a graph comes from: the bundle, a file, or that file's index.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::read::{self, Faults};
use super::{Graph, index};
use crate::content::Diagnostics;

/// A smaller file is read in a few hundredths of a second.
const LEAST_INDEXED_BYTES: u64 = 1 << 20;
/// The rest of the time goes on sorting.
const READING_SHARE: f64 = 0.8;

/// The usual place for a file's index: `assertions.csv.gz` has `assertions.csv.gz.en.index`.
pub fn index_beside(file: &Path, language: &str) -> PathBuf {
    let mut path = file.as_os_str().to_owned();
    let language = language.to_lowercase().replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    path.push(format!(".{language}.index"));
    path.into()
}

impl Graph {
    /// The bundled graph of common sense and fantasy adventure. It is model-written.
    pub fn adventure() -> Self {
        let text = include_str!("../../domains/concepts.tsv");
        Self::read(Path::new("domains/concepts.tsv"), text.as_bytes(), "en").expect("the bundled graph is sound").0
    }

    /// Reads ConceptNet's dump or a designer's table, plain or gzipped, and gives the graph with any warnings.
    /// `name` is only for diagnostics. `language` picks among the dump's edges.
    pub fn read(name: &Path, bytes: impl Read, language: &str) -> Result<(Self, Diagnostics), Diagnostics> {
        let mut faults = Faults::new(name);
        let graph = read::graph(bytes, &language.to_lowercase(), &mut faults);
        faults.beside(graph)
    }

    /// As [`Graph::read`], but a file of 1 MB or more is read once and kept in `index`, which is built again if it is
    /// stale or damaged. An index that cannot be written is a warning. While a large file is read, `progress` is told
    /// the share done.
    pub fn open(
        file: &Path,
        index: &Path,
        language: &str,
        progress: &mut dyn FnMut(f64),
    ) -> Result<(Self, Diagnostics), Diagnostics> {
        let mut faults = Faults::new(file);
        let graph = open(file, index, &language.to_lowercase(), progress, &mut faults).unwrap_or_else(|error| {
            faults.error(1, "", format!("cannot read {}: {error}", file.display()));
            None
        });
        faults.beside(graph)
    }
}

fn open(
    path: &Path,
    index: &Path,
    language: &str,
    progress: &mut dyn FnMut(f64),
    faults: &mut Faults,
) -> io::Result<Option<Graph>> {
    let file = File::open(path)?;
    let facts = file.metadata()?;
    if !facts.is_file() || facts.len() < LEAST_INDEXED_BYTES {
        return Ok(read::graph(file, language, faults));
    }
    // Taken before reading, so that an edit made meanwhile leaves the index stale.
    let stamp = index::stamp(&facts, language);
    if let Some(graph) = index::read(index, stamp) {
        return Ok(Some(graph));
    }
    let report = |done: u64| progress(READING_SHARE * (done as f64 / facts.len() as f64).min(1.0));
    let graph = read::graph(Counted { file, done: 0, report }, language, faults);
    if let Some(Err(error)) = graph.as_ref().map(|graph| index::write(graph, index, stamp)) {
        faults.warn(
            1,
            "",
            format!("cannot write the index {}, so the next run will be as slow: {error}", index.display()),
        );
    }
    progress(1.0);
    Ok(graph)
}

/// Reports how many bytes have been read.
struct Counted<F> {
    file: File,
    done: u64,
    report: F,
}

impl<F: FnMut(u64)> Read for Counted<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.done += count as u64;
        (self.report)(self.done);
        Ok(count)
    }
}
