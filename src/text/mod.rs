//! Line templates. A line is an id plus arguments, so that it can be translated or voiced.

mod dialogue;
mod render;
mod script;
mod template;
mod translation;

pub use dialogue::{Beat, Dialogue};
pub use render::{Line, Persona, Personas, Stage};
pub use script::{LineId, MoodId, OBJECT_FIELDS, PronounsId, SCRIPT_FIELDS, Script};
pub use template::escaped;
