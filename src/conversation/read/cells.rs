//! Single values, and what to say of one that is wrong.
//!
//! A slip whose meaning is plain, or that costs only a flourish, is a warning. Anything else is an error.

use std::ops::RangeInclusive;

use crate::conversation::sheet::{Cell, Column, Header};
use crate::conversation::{Scene, Stage, Turn};
use crate::ids::UnknownName;

/// Below a thousand, so that a comma or a point in a number is never a separator of thousands.
pub(super) const LARGEST: f64 = 999.0;

pub(super) const STAGES: [(&str, Option<Stage>); 7] = [
    ("Orientation", Some(Stage::Orientation)),
    ("Complication", Some(Stage::Complication)),
    ("Climax", Some(Stage::Climax)),
    ("Denouement", Some(Stage::Denouement)),
    ("Dénouement", Some(Stage::Denouement)),
    ("Coda", Some(Stage::Coda)),
    ("None", None),
];
pub(super) const TURNS: [(&str, Option<Turn>); 4] =
    [("Want", Some(Turn::Want)), ("Give", Some(Turn::Give)), ("Keep", Some(Turn::Keep)), ("None", None)];

fn exactly<T: Copy>(text: &str, choices: &[(&str, T)]) -> Option<T> {
    let letters = |text| str::chars(text).flat_map(char::to_lowercase);
    choices.iter().find(|(name, _)| letters(name).eq(letters(text))).map(|&(_, choice)| choice)
}

/// Reads the cells of one sheet.
#[derive(Clone, Copy)]
pub(super) struct Values<'a> {
    pub header: &'a Header<'a>,
    pub scene: &'a Scene,
}

impl Values<'_> {
    /// Says so if a value that is wrong here would be right in a column to either side.
    pub fn astray(self, cell: Cell) -> Option<String> {
        let is_topic = |item: Cell| self.scene.topic_names.get(item.text).is_some();
        let fits = |position: usize| match self.header.column_at(position) {
            Some(Column::Stage) => exactly(cell.text, &STAGES).is_some(),
            Some(Column::Turn) => exactly(cell.text, &TURNS).is_some(),
            Some(Column::Actor) => self.scene.actor_names.get(cell.text).is_some(),
            Some(Column::Topic | Column::Tangents) => cell.items(';').all(is_topic),
            Some(Column::Text) => cell.text.contains(' '),
            Some(Column::Event) => cell.number().is_none() && cell.text.starts_with(char::is_alphabetic),
            Some(Column::Complexity | Column::Interrupt | Column::Affinity) | None => cell.number().is_some(),
            Some(_) => false,
        };
        let mut beside = self.header.headings().filter(|heading| heading.column.abs_diff(cell.column) == 1);
        beside.find(|heading| fits(heading.column)).map(|heading| format!("; is it meant for {:?}?", heading.text))
    }

    /// Warns of a value that belongs one column over, and says whether it does.
    pub fn leave_if_astray(self, cell: Cell) -> bool {
        let hint = self.astray(cell);
        hint.iter().for_each(|hint| cell.warn(format_args!("this seems to be one column off, and is left out{hint}")));
        hint.is_some()
    }

    pub fn choice<T: Copy>(self, cell: Cell, kind: &'static str, choices: &[(&str, T)]) -> Option<T> {
        exactly(cell.text, choices).or_else(|| {
            let names = || choices.iter().map(|&(name, _)| name);
            let UnknownName { name, nearest, .. } = UnknownName::among(kind, cell.text, names());
            let is_slip =
                |near: &String| strsim::osa_distance(&near.to_lowercase(), &name.to_lowercase()) <= near.len() / 4;
            if let Some(near) = nearest.filter(is_slip) {
                cell.warn(format_args!("unknown {kind} {name:?}, which is read as {near:?}"));
                return exactly(&near, choices);
            }
            if kind == "stage" || !self.leave_if_astray(cell) {
                let known = names().filter(|name| name.is_ascii()).collect::<Vec<_>>().join(", ");
                let hint = self.astray(cell).unwrap_or_else(|| format!("; it must be one of {known}"));
                cell.error(format_args!("unknown {kind} {name:?}{hint}"));
            }
            None
        })
    }

    pub fn number(self, cell: Cell, what: &str, range: RangeInclusive<f64>) -> Option<f64> {
        let number = cell.number().filter(|number| range.contains(number));
        if number.is_none() {
            let hint = cell.filled().filter(|cell| cell.number().is_none()).and_then(|cell| self.astray(cell));
            let (least, most) = range.into_inner();
            cell.error(format_args!("{what} must be a number from {least} to {most}{}", hint.unwrap_or_default()));
        }
        number
    }

    pub fn weight(self, cell: Cell, emotion: &str) -> Option<f64> {
        if cell.number().is_none() && self.leave_if_astray(cell) {
            return None;
        }
        self.number(cell, &format!("the weight on {emotion:?}"), -LARGEST..=LARGEST)
    }

    /// Interrupt and Affinity have no effect, so words in them have most likely slipped from the next column.
    pub fn unused(self, cell: Cell) {
        let is_flag = cell.text.len() == 1 || ["true", "false", "yes", "no"].contains(&&*cell.text.to_lowercase());
        if cell.number().is_none() && !is_flag && !self.leave_if_astray(cell) {
            cell.warn("this column has no effect, and words in it are left out; is the value one column off?");
        }
    }

    pub fn is_event(self, cell: Cell) -> bool {
        if cell.number().is_some() && !self.leave_if_astray(cell) {
            cell.warn("an event is a name, so this number is left out");
        }
        // A single name may well be both an event's and a topic's.
        let is_list_astray = cell.text.contains(';') && self.leave_if_astray(cell);
        cell.number().is_none() && !is_list_astray
    }
}
