//! The content that is compiled into the binary.

use std::path::Path;
use std::sync::LazyLock;

use include_dir::{Dir, DirEntry, include_dir};

use crate::content::{Disk, Memory, Sources};
use crate::session::Kind;

static DOMAINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/domains");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// Under the paths that the files have in the repository.
pub(super) static BUNDLE: LazyLock<Memory> =
    LazyLock::new(|| add(add(Memory::default(), "domains", &DOMAINS), "maps", &MAPS));

fn add(memory: Memory, root: &str, folder: &Dir) -> Memory {
    folder.entries().iter().fold(memory, |memory, entry| match entry {
        DirEntry::Dir(inner) => add(memory, root, inner),
        DirEntry::File(file) => memory.with(Path::new(root).join(file.path()), file.contents()),
    })
}

/// Where `path` and the files that it names are read from. The user's own file always wins, and is never mixed with ours.
pub(super) fn sources_for(path: &Path) -> &'static dyn Sources {
    if path.symlink_metadata().is_err() && BUNDLE.read(path).is_ok() { &*BUNDLE } else { &Disk }
}

/// A pipe can be read only once, so it is taken for a story unread.
pub(super) fn kind_of(path: &Path) -> Kind {
    if path.metadata().is_ok_and(|file| !file.is_file()) { Kind::Story } else { Kind::of(path, sources_for(path)) }
}
