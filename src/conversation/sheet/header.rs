//! Which column holds what.

use super::{Cell, Row, Sheet};
use crate::conversation::scene::fold;

/// The header is looked for among this many rows that hold something.
pub(super) const HEADER_ROWS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Column {
    Topic,
    Stage,
    Actor,
    Complexity,
    Text,
    Interrupt,
    Affinity,
    Turn,
    Tangents,
    Event,
    Id,
    Answers,
    Needs,
    Seconds,
    Notes,
    Parent,
}

const HEADINGS: [(Column, &[&str]); 16] = [
    (Column::Topic, &["topic", "topics"]),
    (Column::Stage, &["stage"]),
    (Column::Actor, &["actor", "speaker"]),
    (Column::Complexity, &["complexity"]),
    (Column::Text, &["text"]),
    (Column::Interrupt, &["interrupt", "interrupts"]),
    (Column::Affinity, &["affinity"]),
    (Column::Turn, &["turn"]),
    (Column::Tangents, &["tangents", "tangent"]),
    (Column::Event, &["event", "events"]),
    (Column::Id, &["id"]),
    (Column::Answers, &["answers"]),
    (Column::Needs, &["needs"]),
    (Column::Seconds, &["seconds"]),
    (Column::Notes, &["notes", "note", "comments", "comment"]),
    (Column::Parent, &["parent", "parents", "parent topic"]),
];

/// A heading without any remark in brackets, or mark after it.
fn bare(heading: &str) -> &str {
    heading.split(['(', '（']).next().unwrap_or(heading).trim().trim_end_matches([':', '*'])
}

impl Column {
    pub(super) fn named(heading: &str) -> Option<Self> {
        let heading = bare(heading);
        let is_named = |names: &[&str]| names.iter().any(|name| heading.eq_ignore_ascii_case(name));
        HEADINGS.iter().find(|(_, names)| is_named(names)).map(|&(column, _)| column)
    }

    /// Short headings are too like the names of emotions to be guessed at.
    fn misspelt_as(heading: &str) -> Option<Self> {
        let heading = fold(bare(heading));
        let is_near = |name: &str| name.len() > 4 && heading.len() < 20 && strsim::osa_distance(name, &heading) == 1;
        HEADINGS.iter().find(|(_, names)| is_near(names[0])).map(|&(column, _)| column)
    }
}

/// A sheet whose header row has been found.
pub(crate) struct Header<'a> {
    pub sheet: &'a Sheet,
    place: usize,
    known: [Option<usize>; HEADINGS.len()],
    /// The other headings, bare.
    pub further: Vec<Cell<'a>>,
}

impl<'a> Header<'a> {
    /// The first row with the most known headings, if it has two.
    pub fn find(sheet: &'a Sheet) -> Option<Self> {
        let known = |row: &Row| sheet.cells(row).filter_map(|cell| Column::named(cell.text)).count();
        let (place, row) = sheet.rows.iter().enumerate().take(HEADER_ROWS).rev().max_by_key(|(_, row)| known(row))?;
        let mut header = Self { sheet, place, known: Default::default(), further: Vec::new() };
        for cell in sheet.cells(row) {
            match Column::named(cell.text) {
                Some(column) => _ = header.known[column as usize].get_or_insert(cell.column),
                None => header.further.push(Cell { text: bare(cell.text), ..cell }),
            }
        }
        (header.known.iter().flatten().count() >= 2).then_some(header)
    }

    /// Raises every fault in the header, and says whether the rows can be read by it.
    pub fn check(&mut self, required: &[Column]) -> bool {
        let mut is_sound = true;
        let mut refuse = |cell: Cell, message: String| {
            cell.error(message);
            is_sound = false;
        };
        for cell in self.headings() {
            match Column::named(cell.text) {
                Some(column) if column != Column::Notes && self.position(column) != Some(cell.column) => {
                    refuse(cell, format!("there is a {column:?} column already"));
                }
                None if cell.text == ")" => {
                    refuse(cell, "the separator has split the heading before this; put that heading in quotes".into());
                }
                _ => {}
            }
        }
        self.further.retain(|cell| {
            let meant = Column::misspelt_as(cell.text).filter(|&column| self.known[column as usize].is_none());
            let Some(column) = meant else { return true };
            cell.warn(format_args!("unknown heading {:?}, which is read as {column:?}", cell.text));
            self.known[column as usize] = Some(cell.column);
            false
        });
        for column in required.iter().filter(|&&column| !self.has(column)) {
            refuse(self.start(), format!("the header has no {column:?} column"));
        }
        is_sound
    }

    pub fn has(&self, column: Column) -> bool {
        self.position(column).is_some()
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.known[column as usize]
    }

    /// What the column at this position holds, if it is a known one.
    pub fn column_at(&self, position: usize) -> Option<Column> {
        HEADINGS.iter().map(|&(column, _)| column).find(|&column| self.position(column) == Some(position))
    }

    pub fn start(&self) -> Cell<'a> {
        self.sheet.at(self.sheet.rows[self.place].number, 0)
    }

    pub fn headings(&self) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        self.sheet.cells(&self.sheet.rows[self.place])
    }

    /// The rows below the header, but for any that repeat it.
    pub fn rows(&self) -> impl Iterator<Item = &'a Row> + use<'a> {
        let header = &self.sheet.rows[self.place];
        self.sheet.rows[self.place + 1..].iter().filter(move |row| row.cells != header.cells)
    }

    /// Empty if the sheet has no such column.
    pub fn cell(&self, row: &'a Row, column: Column) -> Cell<'a> {
        self.position(column).map_or(self.sheet.at(row.number, 0), |position| self.cell_at(row, position))
    }

    pub fn cell_at(&self, row: &'a Row, position: usize) -> Cell<'a> {
        let found = row.cells.binary_search_by_key(&position, |&(column, _)| column);
        Cell { text: found.map_or("", |index| &row.cells[index].1), ..self.sheet.at(row.number, position) }
    }
}
