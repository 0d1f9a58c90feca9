//! Spreadsheets as rows of text, and the diagnostics raised against their cells.

mod header;
mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::cell::RefCell;
use std::fmt;
use std::path::Path;

pub(super) use header::{Column, Header};

use super::scene::fold;
use crate::content::{Diagnostic, Diagnostics, Document, MAX_DIAGNOSTICS, Severity, Sources};

const MAX_ROWS: usize = 200_000;
const MAX_COLUMNS: usize = 256;
const EXCERPT_CHARS: usize = 100;
/// The extensions of sheets, in the order in which one is looked for beside its settings.
pub(super) const EXTENSIONS: [&str; 6] = ["tsv", "csv", "xlsx", "txt", "tab", "xlsm"];
const UNREAD_EXTENSIONS: [&str; 4] = ["xls", "xlsb", "ods", "numbers"];

/// A text export, or one tab of a workbook.
pub(super) struct Sheet {
    file: String,
    tab: Option<String>,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
    raised: RefCell<Vec<Diagnostic>>,
}

pub(super) struct Row {
    /// As the writer sees it.
    pub number: usize,
    /// Trimmed, by column from 0. Empty cells are left out.
    cells: Vec<(usize, String)>,
}

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    sheet: &'a Sheet,
    pub row: usize,
    pub column: usize,
    pub text: &'a str,
}

fn has_extension(path: &Path, among: &[&str]) -> bool {
    path.extension().is_some_and(|extension| among.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

/// Whether a file is named as only a spreadsheet is, or is text with the header of a dialogue sheet.
pub(crate) fn is_sheet(path: &Path, text: &str) -> bool {
    let is_named = has_extension(path, &EXTENSIONS) || has_extension(path, &UNREAD_EXTENSIONS);
    (is_named && !has_extension(path, &["txt"])) || (!has_extension(path, &["ron", "pddl"]) && text::has_header(text))
}

/// The one sheet of a text export, or the visible tabs of a workbook.
pub(super) fn open(path: &Path, sources: &dyn Sources) -> Result<Vec<Sheet>, Diagnostics> {
    let refusal =
        |message: &str| Diagnostics(vec![Sheet::new(path, None).at(1, 0).diagnostic(Severity::Error, message)]);
    if has_extension(path, &UNREAD_EXTENSIONS) {
        return Err(refusal("this kind of spreadsheet cannot be read; save it as .xlsx, or as CSV in UTF-8"));
    }
    if has_extension(path, &["xlsx", "xlsm"]) {
        #[cfg(feature = "xlsx")]
        return workbook::read(path, sources).map_err(|message| refusal(&message));
        #[cfg(not(feature = "xlsx"))]
        return Err(refusal("this build lacks the `xlsx` feature; save the sheet as CSV in UTF-8"));
    }
    let document = Document::open(path, sources)?;
    document.finish(Some(()), Vec::new())?;
    Ok(vec![text::read(path, document.text()).map_err(|message| refusal(&message))?])
}

impl Sheet {
    fn new(path: &Path, tab: Option<String>) -> Self {
        Self { file: path.display().to_string(), tab, rows: Vec::new(), raised: RefCell::default() }
    }

    /// Cells must come in reading order.
    fn push(&mut self, number: usize, column: usize, text: &str) -> Result<(), String> {
        let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'));
        if text.is_empty() {
            return Ok(());
        }
        if column >= MAX_COLUMNS {
            return Err(format!("row {number} has more than the limit of {MAX_COLUMNS} columns"));
        }
        match self.rows.last_mut().filter(|row| row.number == number) {
            Some(row) => row.cells.push((column, text.to_owned())),
            None => self.rows.push(Row { number, cells: vec![(column, text.to_owned())] }),
        }
        if self.rows.len() > MAX_ROWS {
            return Err(format!("the sheet has more than the limit of {MAX_ROWS} rows"));
        }
        Ok(())
    }

    /// A place to raise a diagnostic at.
    pub fn at(&self, row: usize, column: usize) -> Cell<'_> {
        Cell { sheet: self, row, column, text: "" }
    }

    /// The cells of a row that hold something.
    pub fn cells<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = Cell<'a>> {
        row.cells.iter().map(|(column, text)| Cell { text, ..self.at(row.number, *column) })
    }

    /// Whether a further warning would be left out, and so is not worth composing.
    pub fn is_full(&self) -> bool {
        self.raised.borrow().len() > MAX_DIAGNOSTICS
    }

    /// Hands over what was raised, in reading order. If that is too much, errors are kept before warnings.
    pub fn take_diagnostics(&self) -> Vec<Diagnostic> {
        let mut raised = self.raised.take();
        if raised.len() > MAX_DIAGNOSTICS {
            raised.sort_by_key(|fault| (fault.severity != Severity::Error, fault.line));
            raised.truncate(MAX_DIAGNOSTICS);
            raised[MAX_DIAGNOSTICS - 1].message +=
                &format!(" (more than {MAX_DIAGNOSTICS} faults: the rest are left out)");
        }
        raised.sort_by_key(|fault| (fault.line, fault.column));
        raised
    }
}

impl<'a> Cell<'a> {
    pub fn error(self, message: impl fmt::Display) {
        let mut raised = self.sheet.raised.borrow_mut();
        // Past the room for warnings there is always room for errors, or a faulty sheet could load.
        if raised.len() <= 2 * MAX_DIAGNOSTICS {
            raised.push(self.diagnostic(Severity::Error, message));
        }
    }

    pub fn warn(self, message: impl fmt::Display) {
        if !self.sheet.is_full() {
            self.sheet.raised.borrow_mut().push(self.diagnostic(Severity::Warning, message));
        }
    }

    pub fn filled(self) -> Option<Self> {
        Some(self).filter(|cell| !cell.text.is_empty())
    }

    /// Written with a decimal point or a decimal comma.
    pub fn number(self) -> Option<f64> {
        self.text
            .parse()
            .or_else(|_| fold(self.text).replace(',', ".").replace('−', "-").parse())
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    /// Some of its text, as a cell in the same place.
    pub fn part(self, text: &'a str) -> Self {
        Self { text: text.trim(), ..self }
    }

    /// The parts of a list.
    pub fn items(self, separator: char) -> impl Iterator<Item = Cell<'a>> {
        self.text.split([separator, '\n']).filter_map(move |item| self.part(item).filled())
    }

    fn diagnostic(self, severity: Severity, message: impl fmt::Display) -> Diagnostic {
        let letter = |place: usize| char::from(b'A' + (place % 26) as u8);
        let column: String = (self.column / 26).checked_sub(1).into_iter().chain([self.column]).map(letter).collect();
        let tab = self.sheet.tab.as_ref().map(|tab| format!("{tab}!")).unwrap_or_default();
        Diagnostic {
            severity,
            file: self.sheet.file.clone(),
            line: self.row,
            column: self.column + 1,
            message: format!("{tab}{column}{}: {message}", self.row),
            text: self.text.lines().next().unwrap_or("").chars().take(EXCERPT_CHARS).collect(),
        }
    }
}
