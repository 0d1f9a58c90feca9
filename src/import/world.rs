//! What the import of a social world gives.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::source::{Findings, error_in};
use crate::content::{Diagnostics, Memory, Severity, Sources};
use crate::rules::Kinds;
use crate::social::World;

/// A world in Storyhelm's own format.
#[derive(Debug, Serialize)]
pub struct ImportedWorld {
    /// The file.
    #[serde(skip)]
    pub text: String,
    /// How many things of each kind it holds.
    #[serde(flatten)]
    pub counts: BTreeMap<&'static str, usize>,
    /// What was left out or guessed.
    pub diagnostics: Diagnostics,
}

impl ImportedWorld {
    pub(super) fn counts(world: &World) -> BTreeMap<&'static str, usize> {
        let characters = world.vocabulary().objects_of(Kinds::CHARACTER).count();
        [
            ("characters", characters),
            ("moves", world.moves().len()),
            ("triggers", world.triggers().len()),
            ("volition_rules", world.volition_rules()),
        ]
        .into()
    }
}

/// Loads the new file, so that one that would be refused is never written.
pub(super) fn finish(
    text: String,
    origin: &Path,
    findings: Findings,
    load: impl FnOnce(&Path, &dyn Sources) -> Result<BTreeMap<&'static str, usize>, Diagnostics>,
) -> Result<ImportedWorld, Diagnostics> {
    let (diagnostics, path) = (findings.into_result()?, Path::new("imported.ron"));
    let counts = load(path, &Memory::default().with(path, text.as_str())).map_err(|faults| {
        let errors = faults.0.into_iter().filter(|fault| fault.severity == Severity::Error);
        Diagnostics(
            errors
                .flat_map(|fault| {
                    error_in(origin, format!("this cannot be imported: {} (at {})", fault.message, fault.text)).0
                })
                .collect(),
        )
    })?;
    Ok(ImportedWorld { text, counts, diagnostics })
}
