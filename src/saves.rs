//! What the saves of every manager have in common.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ids::{Id, Names};

/// A 64-bit number written as text, since JavaScript would round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Digits(pub u64);

impl From<Digits> for String {
    fn from(digits: Digits) -> Self {
        digits.0.to_string()
    }
}

impl TryFrom<String> for Digits {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse().map(Self)
    }
}

/// Why a save was refused. The playthrough in hand is untouched.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// It is not in the format.
    #[error("this is not a Storyhelm save: {0}")]
    Malformed(String),
    /// Its format is not one that this version knows.
    #[error("the save has format version {0}, and this Storyhelm reads version {SAVE_VERSION}")]
    Version(u64),
    /// It has nothing in common with the content.
    #[error("the save belongs to another story, {0:?}")]
    OtherStory(String),
}

/// How the content differs from that in which a save was made, each thing told once.
#[derive(Clone, Debug, Default)]
pub struct Changes(pub BTreeSet<String>);

impl Changes {
    /// The id of a name in the save. If the content no longer has it, that is noted.
    pub fn find<I: Id>(&mut self, names: &Names<I>, name: &str) -> Option<I> {
        names.get(name).or_else(|| {
            self.0.insert(format!("the {} {name:?} is gone", names.kind()));
            None
        })
    }
}

/// The format that every manager writes.
pub const SAVE_VERSION: u32 = 1;

/// Reads a save from JSON, telling a newer format from a damaged one.
pub fn from_json<T: DeserializeOwned>(json: serde_json::Value) -> Result<T, LoadError> {
    json.get("version").and_then(serde_json::Value::as_u64).map_or(Ok(()), check_version)?;
    serde_json::from_value(json).map_err(|error| LoadError::Malformed(error.to_string()))
}

pub(crate) fn check_version(version: impl Into<u64>) -> Result<(), LoadError> {
    match version.into() {
        version if version == u64::from(SAVE_VERSION) => Ok(()),
        other => Err(LoadError::Version(other)),
    }
}
