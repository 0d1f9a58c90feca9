//! A graph's arrays on disk, as they are in memory, so that opening them parses nothing.
//!
//! The file holds [`MAGIC`], a [`Header`], and the sections that the header measures. It is a cache for one machine,
//! so its numbers are in that machine's byte order.

use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::Path;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::cost::WEIGHTS;
use super::graph::{Graph, HalfEdge};
use super::vocabulary::Vocabulary;

pub(super) const MAGIC: &[u8] = b"storyhelm concept index\n";
/// Raise it with any change to the layout, to the tolls, or to how a file is read.
const VERSION: u32 = 2;
const SECTIONS: usize = 7;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    stamp: u64,
    checksum: u64,
    section_bytes: [u64; SECTIONS],
}

/// Differs whenever an index would: with the file, the language or the program.
pub(super) fn stamp(file: &Metadata, language: &str) -> u64 {
    // Copying tools can put back the time of modification, but not this one.
    #[cfg(unix)]
    let changed = (std::os::unix::fs::MetadataExt::ctime(file), std::os::unix::fs::MetadataExt::ctime_nsec(file));
    #[cfg(not(unix))]
    let changed = file.created().ok();
    let facts = (VERSION, env!("CARGO_PKG_VERSION"), file.len(), file.modified().ok(), changed, language);
    xxh3_64(format!("{facts:?}").as_bytes())
}

fn sections<'a>(graph: &'a Graph, relations: &'a [u8]) -> [&'a [u8]; SECTIONS] {
    let Graph { concepts, runs, halves, tolls, islands, .. } = graph;
    let (names, starts) = (concepts.text.as_bytes(), cast_slice(&concepts.starts));
    [relations, names, starts, cast_slice(runs), cast_slice(halves), cast_slice(tolls), cast_slice(islands)]
}

fn checksum(sections: &[&[u8]]) -> u64 {
    let mut hasher = Xxh3::new();
    sections.iter().for_each(|section| hasher.update(section));
    hasher.digest()
}

/// The graph, if `path` holds a whole index with this stamp.
pub(super) fn read(path: &Path, stamp: u64) -> Option<Graph> {
    let length = path.symlink_metadata().ok().filter(Metadata::is_file)?.len();
    let (mut file, mut magic, mut header) = (File::open(path).ok()?, [0; MAGIC.len()], Header::zeroed());
    file.read_exact(&mut magic).and_then(|()| file.read_exact(bytes_of_mut(&mut header))).ok()?;
    // Checked first, so that a damaged header cannot ask for more memory than the file would fill.
    let claimed =
        header.section_bytes.into_iter().try_fold((MAGIC.len() + size_of::<Header>()) as u64, u64::checked_add);
    if magic != MAGIC || header.stamp != stamp || claimed != Some(length) {
        return None;
    }
    let [relations, names, starts, runs, halves, tolls, islands] = header.section_bytes;
    let relations: Vec<u8> = section(&mut file, relations)?;
    let text = String::from_utf8(section(&mut file, names)?).ok()?;
    let graph = Graph {
        relations: serde_json::from_slice(&relations).ok()?,
        concepts: Vocabulary { text, starts: section(&mut file, starts)? },
        runs: section(&mut file, runs)?,
        halves: section(&mut file, halves)?,
        tolls: section(&mut file, tolls)?,
        islands: section(&mut file, islands)?,
    };
    (checksum(&sections(&graph, &relations)) == header.checksum && is_in_bounds(&graph)).then_some(graph)
}

fn section<T: Pod>(file: &mut File, bytes: u64) -> Option<Vec<T>> {
    let bytes = usize::try_from(bytes).ok().filter(|bytes| bytes.is_multiple_of(size_of::<T>()))?;
    let mut items = bytemuck::try_zeroed_vec(bytes / size_of::<T>()).ok()?;
    file.read_exact(cast_slice_mut(&mut items)).ok().map(|()| items)
}

/// The checksum catches accidents. This keeps even a file made to match it from causing a panic.
fn is_in_bounds(graph: &Graph) -> bool {
    let (Vocabulary { text, starts }, count) = (&graph.concepts, graph.tolls.len());
    let divides =
        |bounds: &[u32], length| bounds.len() == count + 1 && bounds.is_sorted() && bounds[count] as usize == length;
    let is_sound = |half: &HalfEdge| {
        (half.other as usize) < count
            && usize::from(half.relation) < graph.relations.len()
            && half.weight >= *WEIGHTS.start() as f32
    };
    divides(starts, text.len())
        && divides(&graph.runs, graph.halves.len())
        && graph.islands.len() == count
        && starts.iter().all(|&start| text.is_char_boundary(start as usize))
        && graph.halves.iter().all(is_sound)
}

/// Replaces an old index only once the new one is whole, and replaces nothing else.
pub(super) fn write(graph: &Graph, path: &Path, stamp: u64) -> io::Result<()> {
    if !is_replaceable(path)? {
        return Err(io::Error::other("what is there is not an index; move it away"));
    }
    let relations = serde_json::to_vec(&graph.relations)?;
    let sections = sections(graph, &relations);
    let header =
        Header { stamp, checksum: checksum(&sections), section_bytes: sections.map(|bytes| bytes.len() as u64) };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    // There is no need to sync: what a power cut leaves fails the checksum, and is built again.
    [MAGIC, bytes_of(&header)].into_iter().chain(sections).try_for_each(|bytes| file.write_all(bytes))?;
    file.persist(path)?;
    Ok(())
}

/// Whether `path` is free, or holds an index, however short it has been cut.
fn is_replaceable(path: &Path) -> io::Result<bool> {
    match path.symlink_metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(true),
        Ok(found) if !found.is_file() => Ok(false),
        _ => {
            let mut start = Vec::new();
            File::open(path)?.take(MAGIC.len() as u64).read_to_end(&mut start)?;
            Ok(MAGIC.starts_with(&start))
        }
    }
}
