//! The diagnostics of one file.

use std::path::Path;

use crate::content::{Diagnostic, Diagnostics, Severity};

/// A file of another kind is wrong on each of its millions of lines.
const MOST_OF_A_SEVERITY: usize = 20;
const EXCERPT_CHARS: usize = 100;

pub struct Faults {
    file: String,
    raised: Diagnostics,
    errors: usize,
}

impl Faults {
    pub fn new(file: &Path) -> Self {
        Self { file: file.display().to_string(), raised: Diagnostics::default(), errors: 0 }
    }

    pub fn error(&mut self, line: usize, text: &str, mut message: String) {
        self.errors += 1;
        if self.is_full() {
            message.push_str(" (the rest of the file was not read)");
        }
        self.raise(Severity::Error, line, text, message);
    }

    pub fn warn(&mut self, line: usize, text: &str, message: String) {
        // One about the whole file has no text, and is never crowded out.
        if text.is_empty() || self.raised.0.len() - self.errors < MOST_OF_A_SEVERITY {
            self.raise(Severity::Warning, line, text, message);
        }
    }

    /// For a cause that explains every other fault.
    pub fn replace_with(&mut self, message: &str) {
        (self.raised, self.errors) = (Diagnostics::default(), 0);
        self.error(1, "", message.to_owned());
    }

    fn raise(&mut self, severity: Severity, line: usize, text: &str, message: String) {
        let text = text.trim().chars().take(EXCERPT_CHARS).collect();
        self.raised.0.push(Diagnostic { severity, file: self.file.clone(), line, column: 1, message, text });
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_full(&self) -> bool {
        self.errors >= MOST_OF_A_SEVERITY
    }

    /// The value with its warnings, or else the errors.
    pub fn beside<T>(mut self, value: Option<T>) -> Result<(T, Diagnostics), Diagnostics> {
        self.raised.0.sort_by_key(|fault| fault.line);
        match value {
            Some(value) => Ok((value, self.raised)),
            None => Err(self.raised),
        }
    }
}
