//! Another tool's file, and diagnostics that point into it.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::content::{Diagnostic, Diagnostics, Severity};

/// The largest file that is imported.
pub const MAX_IMPORT_BYTES: u64 = 128 << 20;

pub(super) struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Diagnostics> {
        let cannot = |why: &dyn std::fmt::Display| error_in(path, format!("cannot read {}: {why}", path.display()));
        let facts = path.metadata().map_err(|error| cannot(&error))?;
        if !facts.is_file() {
            return Err(cannot(&"it is not a file"));
        } else if facts.len() > MAX_IMPORT_BYTES {
            return Err(cannot(&format_args!("it is larger than the limit of {} MB", MAX_IMPORT_BYTES >> 20)));
        }
        let bytes = std::fs::read(path).map_err(|error| cannot(&error))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self { path: path.to_owned(), text: text.into_owned() };
        if malformed {
            return Err(source.error("\u{fffd}", "this is not UTF-8 text; save the file as UTF-8"));
        }
        Ok(source)
    }

    pub fn is_xml(&self) -> bool {
        self.text.trim_start().starts_with('<')
    }

    /// `what` completes the sentence "this is not ...".
    pub fn json<'a, T: Deserialize<'a>>(&'a self, what: &str) -> Result<T, Diagnostics> {
        serde_json::from_str(&self.text)
            .map_err(|error| self.error_at((error.line(), error.column()), format!("this is not {what}: {error}")))
    }

    pub fn xml(&self) -> Result<roxmltree::Document<'_>, Diagnostics> {
        // Old versions of Tiled write a DOCTYPE. Nothing that it names is fetched.
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        roxmltree::Document::parse_with_options(&self.text, options).map_err(|error| {
            let advice = if matches!(error, roxmltree::Error::MalformedEntityReference(_)) {
                "; write a bare & as &amp;"
            } else {
                ""
            };
            self.error_at(
                (error.pos().row as usize, error.pos().col as usize),
                format!("this is not valid XML: {error}{advice}"),
            )
        })
    }

    /// The path of a file that this one names.
    pub fn beside(&self, relative: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
    }

    /// At the first place where `text` stands, since parsed values no longer know their own.
    pub fn warning(&self, text: &str, message: impl Into<String>) -> Diagnostic {
        let quoted = self.text.find(&format!("\"{text}\"")).filter(|_| !text.is_empty());
        self.warning_at(quoted.or_else(|| self.text.find(text)).unwrap_or(0), message)
    }

    /// At the quoted text that has `earlier` like it before it.
    pub fn warning_after(&self, text: &str, earlier: usize, message: impl Into<String>) -> Diagnostic {
        self.warning_at(
            self.text.match_indices(&format!("\"{text}\"")).nth(earlier).map_or(0, |(offset, _)| offset),
            message,
        )
    }

    pub fn warning_at(&self, offset: usize, message: impl Into<String>) -> Diagnostic {
        let before = &self.text[..offset];
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        Diagnostic { line: before.matches('\n').count() + 1, column, ..warning_in(&self.path, message) }
    }

    pub fn error(&self, text: &str, message: impl Into<String>) -> Diagnostics {
        let Diagnostic { line, column, message, .. } = self.warning(text, message);
        self.error_at((line, column), message)
    }

    pub fn error_at(&self, (line, column): (usize, usize), message: impl Into<String>) -> Diagnostics {
        let (severity, line, column) = (Severity::Error, line.max(1), column.max(1));
        Diagnostics(vec![Diagnostic { severity, line, column, ..warning_in(&self.path, message) }])
    }
}

/// About a whole file.
pub(super) fn warning_in(path: &Path, message: impl Into<String>) -> Diagnostic {
    let (file, message) = (path.display().to_string(), message.into());
    Diagnostic { severity: Severity::Warning, file, line: 1, column: 1, message, text: String::new() }
}

pub(super) fn error_in(path: &Path, message: impl Into<String>) -> Diagnostics {
    Diagnostics(vec![Diagnostic { severity: Severity::Error, ..warning_in(path, message) }])
}

/// The diagnostics of one import. Finding a place is slow, so only the first few hundred are worked out.
#[derive(Default)]
pub(super) struct Findings(Diagnostics);

impl Findings {
    const MOST: usize = 500;

    pub fn add(&mut self, diagnostic: impl FnOnce() -> Diagnostic) {
        if self.0.0.len() <= Self::MOST {
            let mut diagnostic = diagnostic();
            if self.0.0.len() == Self::MOST {
                diagnostic.message += &format!(" (more than {} faults: the rest are not listed)", Self::MOST);
            }
            self.0.0.push(diagnostic);
        }
    }

    pub fn add_error(&mut self, diagnostic: impl FnOnce() -> Diagnostic) {
        if self.0.0.len() < Self::MOST || !self.0.has_errors() {
            self.0.0.push(Diagnostic { severity: Severity::Error, ..diagnostic() });
        }
    }

    pub fn into_result(mut self) -> Result<Diagnostics, Diagnostics> {
        self.0
            .0
            .sort_by(|one, other| (&one.file, one.line, &one.message).cmp(&(&other.file, other.line, &other.message)));
        self.0.0.dedup();
        if self.0.has_errors() { Err(self.0) } else { Ok(self.0) }
    }
}
