//! Text into checked content, with located diagnostics. The caller supplies the files.

mod diagnostic;
mod document;
mod node;
mod parts;
mod sources;
pub(crate) mod syntax;

pub use diagnostic::{Diagnostic, Diagnostics, Severity, printable};
pub use document::Document;
pub(crate) use document::MAX_DIAGNOSTICS;
#[cfg(feature = "studio")]
pub(crate) use document::with_line_feeds;
pub use node::{Node, Record};
pub use parts::Parts;
pub use sources::{Disk, MAX_FILE_BYTES, Memory, Sources};
