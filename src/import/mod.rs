//! Other tools' formats into Storyhelm's content.

pub mod map;
mod source;

pub use source::MAX_IMPORT_BYTES;
