//! One file's text, and the diagnostics raised against it.

use std::cell::{Cell, OnceCell, RefCell};
use std::path::{Path, PathBuf};

use super::syntax::offset_in;
use super::{Diagnostic, Diagnostics, MAX_FILE_BYTES, Node, Severity, Sources};

/// Past this many, one more diagnostic says that the rest are left out.
pub(crate) const MAX_DIAGNOSTICS: usize = 500;
const EXCERPT_CHARS: usize = 100;

/// The text with every line end as a line feed.
pub(crate) fn with_line_feeds(text: &str) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// A RON file being read. A game can read its own files with it, and get the same located diagnostics.
pub struct Document {
    path: PathBuf,
    text: String,
    line_ends: OnceCell<Vec<usize>>,
    raised: RefCell<Vec<Diagnostic>>,
    /// By severity, so that no number of warnings hides an error.
    counts: [Cell<usize>; 2],
}

impl Document {
    /// Reads a file, or says in a phrase why not.
    pub fn read(path: &Path, sources: &dyn Sources) -> Result<Self, String> {
        let bytes = sources.read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(format!("{} is larger than the limit of {} MB", path.display(), MAX_FILE_BYTES >> 20));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let document = Self {
            path: path.to_owned(),
            text: with_line_feeds(&text),
            line_ends: OnceCell::new(),
            raised: RefCell::default(),
            counts: Default::default(),
        };
        if (malformed || bytes.contains(&0))
            && let Some(offset) = document.text.find(['\u{fffd}', '\0'])
        {
            let message = "this is not UTF-8 text; save the file as UTF-8".to_owned();
            document.raise(Severity::Error, &document.text[offset..], message);
        }
        Ok(document)
    }

    /// Reads the file that the user named, for which there is no other file to blame.
    pub fn open(path: &Path, sources: &dyn Sources) -> Result<Self, Diagnostics> {
        Self::read(path, sources).map_err(|message| {
            let file = path.display().to_string();
            Diagnostics(vec![Diagnostic {
                severity: Severity::Error,
                file,
                line: 1,
                column: 1,
                message,
                text: String::new(),
            }])
        })
    }

    /// The value that is the whole file.
    pub fn root(&self) -> Node<'_> {
        Node::new(self, &self.text)
    }

    /// The whole text, for a file that is not RON.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The path of a file that this one names.
    pub fn beside(&self, relative: &str) -> PathBuf {
        self.path.parent().unwrap_or(Path::new("")).join(relative.replace('\\', "/"))
    }

    /// Whether more errors would be left out.
    pub(crate) fn is_full(&self) -> bool {
        self.counts[Severity::Error as usize].get() > MAX_DIAGNOSTICS
    }

    /// `span` must be a slice of this document's text.
    pub(crate) fn raise(&self, severity: Severity, span: &str, message: String) {
        let count = &self.counts[severity as usize];
        let message = match count.replace(count.get() + 1) {
            ..MAX_DIAGNOSTICS => message,
            MAX_DIAGNOSTICS => format!("{message} (more than {MAX_DIAGNOSTICS} faults: the rest are left out)"),
            _ => return,
        };
        self.raised.borrow_mut().push(Diagnostic {
            severity,
            file: self.path.display().to_string(),
            line: self.line_of(span),
            column: self.before(span).chars().rev().take_while(|&c| c != '\n').count() + 1,
            message,
            text: span.lines().next().unwrap_or("").trim().chars().take(EXCERPT_CHARS).collect(),
        });
    }

    pub(super) fn place(&self, span: &str) -> String {
        let name = self.path.file_name().unwrap_or_default();
        format!("{}:{}", name.display(), self.line_of(span))
    }

    fn before(&self, span: &str) -> &str {
        &self.text[..offset_in(&self.text, span)]
    }

    fn line_of(&self, span: &str) -> usize {
        let ends = self.line_ends.get_or_init(|| self.text.match_indices('\n').map(|(end, _)| end).collect());
        ends.partition_point(|&end| end < offset_in(&self.text, span)) + 1
    }

    /// Whether an error has been raised.
    pub fn has_errors(&self) -> bool {
        self.counts[Severity::Error as usize].get() > 0
    }

    /// Hands over what was raised, in reading order.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut raised = self.raised.take();
        self.counts.iter().for_each(|count| count.set(0));
        raised.sort_by_key(|diagnostic| (diagnostic.line, diagnostic.column));
        raised
    }

    /// The content with its warnings, or else every diagnostic.
    pub fn finish<T>(
        &self,
        content: Option<T>,
        of_other_files: Vec<Diagnostic>,
    ) -> Result<(T, Diagnostics), Diagnostics> {
        let diagnostics = Diagnostics([self.take_diagnostics(), of_other_files].concat());
        match content {
            Some(content) if !diagnostics.has_errors() => Ok((content, diagnostics)),
            _ => Err(diagnostics),
        }
    }
}
