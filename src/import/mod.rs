//! Other tools' formats into Storyhelm's content.

pub mod cif;
pub mod ensemble;
pub mod map;
mod ron_text;
mod source;
mod world;

pub use source::MAX_IMPORT_BYTES;
pub use world::ImportedWorld;
