//! A designer's own file: a concept, a relation, a concept and perhaps a weight on each row.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::columns::{Columns, is_heading};
use super::lines::{Opening, Verdict};
use crate::brainstorm::builder::{Builder, LONGEST_NAME};
use crate::brainstorm::cost::WEIGHTS;
use crate::brainstorm::vocabulary::plain;

/// The later wins a tie, as a name is likelier to hold a comma than a tab.
const SEPARATORS: [u8; 3] = [b',', b';', b'\t'];

type Cells<'a> = SmallVec<[Cow<'a, str>; 4]>;

pub(super) struct Table {
    splitter: Splitter,
    columns: Columns,
    header: Option<String>,
    /// Up to the header, a row that is not an edge is a title.
    is_above_header: bool,
}

impl Table {
    /// Takes the separator that finds a header in the opening lines, or else the most rows of three cells.
    pub fn new(opening: &Opening) -> Self {
        let try_separator = |separator| {
            let mut splitter = Splitter::new(separator);
            let rows: Vec<_> = opening.iter().map(|(_, line)| (line, splitter.cells(line))).collect();
            let header = rows.iter().find_map(|(line, cells)| Some((Columns::named(cells)?, line.to_string())));
            let fit = (header.is_some(), rows.iter().filter(|(_, cells)| cells.len() >= 3).count());
            let (columns, header) = header.unzip();
            (
                fit,
                Self {
                    splitter,
                    columns: columns.unwrap_or(Columns::USUAL),
                    is_above_header: header.is_some(),
                    header,
                },
            )
        };
        SEPARATORS.into_iter().map(try_separator).max_by_key(|(fit, _)| *fit).expect("there are separators").1
    }

    pub fn read(&mut self, line: &str, builder: &mut Builder) -> Verdict {
        if self.header.as_deref() == Some(line) {
            self.is_above_header = false;
            return Ok(None);
        }
        let cells = self.splitter.cells(line);
        // Excel takes a first line of `sep=;` as an instruction, and does not show it as a row.
        if cells.is_empty() || (cells.len() < 3 && (self.is_above_header || line.starts_with("sep="))) {
            return Ok(None);
        }
        if builder.is_empty() && self.header.is_none() && cells.iter().all(|cell| is_heading(cell)) {
            return Err("this header lacks a column; it needs from, relation and to".to_owned());
        }
        let Columns { start, relation, end, weight, count } = self.columns;
        if !(3..=count).contains(&cells.len()) {
            return Err(self.miscounted(line, cells.len()));
        }
        let cell = |column: usize| cells.get(column).map_or("", |cell| cell);
        let (start, relation, end) = (plain(cell(start)), cell(relation), plain(cell(end)));
        for (name, what) in [(&*start, "first concept"), (relation, "relation"), (&*end, "second concept")] {
            match name.len() {
                0 => return Err(format!("the {what} is missing")),
                1..=LONGEST_NAME => {}
                _ => return Err(format!("the {what} is longer than the limit of {LONGEST_NAME} bytes")),
            }
        }
        let weight = parse_weight(weight.map_or("", cell))?;
        if start == end {
            return Ok(Some("this joins a concept to itself, and is left out".to_owned()));
        }
        builder.add(start, relation, end, weight).map(|()| None)
    }

    fn miscounted(&self, line: &str, count: usize) -> String {
        let separator = match self.splitter.separator {
            b',' => "commas",
            b';' => "semicolons",
            _ => "tabs",
        };
        let advice = if line.matches('"').count() % 2 == 1 {
            "a quotation mark is not closed on this line"
        } else if count > 3 {
            "put a name that holds the separator in quotes, or give the extra column a heading"
        } else {
            "write a concept, a relation, a concept and perhaps a weight"
        };
        format!("this row has {count} cell{} parted by {separator}; {advice}", if count == 1 { "" } else { "s" })
    }
}

fn parse_weight(cell: &str) -> Result<f64, String> {
    if cell.is_empty() {
        return Ok(1.0);
    }
    let shown: String = cell.chars().take(40).collect();
    let weight = cell.replace(',', ".").parse().ok().filter(|weight| WEIGHTS.contains(weight));
    let weight = weight.ok_or_else(|| {
        format!("the weight {shown:?} should be a number from {} to {}", WEIGHTS.start(), WEIGHTS.end())
    })?;
    match cell.split_once(',') {
        Some((whole, part)) if part.len() == 3 && whole != "0" => {
            Err(format!("the weight {shown:?} can be read two ways; write {whole}.{part} or {whole}{part}"))
        }
        _ => Ok(weight),
    }
}

/// Splits one line at a time, so that a stray quotation mark cannot swallow the rows below it.
struct Splitter {
    separator: u8,
    quoted: csv_core::Reader,
}

impl Splitter {
    fn new(separator: u8) -> Self {
        Self { separator, quoted: csv_core::ReaderBuilder::new().delimiter(separator).build() }
    }

    /// Trimmed, and without a comment or empty cells at the end.
    fn cells<'a>(&mut self, line: &'a str) -> Cells<'a> {
        let starts_comment = |&at: &usize| {
            let is_word_start = line[..at].ends_with([' ', char::from(self.separator)]);
            is_word_start && line[at..].starts_with("# ") && line[..at].matches('"').count().is_multiple_of(2)
        };
        let line = &line[..memchr::memchr_iter(b'#', line.as_bytes()).find(starts_comment).unwrap_or(line.len())];
        let mut cells: Cells = if line.contains('"') {
            self.unquote(line)
        } else {
            line.split(char::from(self.separator)).map(|cell| cell.trim().into()).collect()
        };
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }

    fn unquote<'a>(&mut self, line: &str) -> Cells<'a> {
        let (mut rest, mut cell, mut cells) = (line.as_bytes(), vec![0; line.len()], Cells::new());
        let is_padding = |byte: &&u8| **byte == b' ';
        while !rest.is_empty() {
            // People type a space after the separator, and a quotation mark counts only at the very start.
            rest = &rest[rest.iter().take_while(is_padding).count()..];
            self.quoted.reset();
            let (_, read, written) = self.quoted.read_field(rest, &mut cell);
            cells.push(String::from_utf8_lossy(&cell[..written]).trim().to_owned().into());
            rest = &rest[read..];
        }
        cells
    }
}
