//! Excel workbooks.

use std::error::Error;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx};

use super::Sheet;
use crate::content::{MAX_FILE_BYTES, Sources};

/// Both for the workbook's parts once unpacked, and for the text of its cells, which may share strings.
const MAX_UNPACKED_BYTES: u64 = 256 << 20;

pub(super) fn read(path: &Path, sources: &dyn Sources) -> Result<Vec<Sheet>, String> {
    let bytes = sources.read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("the workbook is larger than the limit of {} MB", MAX_FILE_BYTES >> 20));
    }
    tabs(path, &bytes).map_err(|error| format!("this cannot be read as an .xlsx workbook: {error}"))
}

fn tabs(path: &Path, bytes: &[u8]) -> Result<Vec<Sheet>, Box<dyn Error>> {
    let (mut archive, mut room) = (zip::ZipArchive::new(Cursor::new(bytes))?, MAX_UNPACKED_BYTES);
    for part in 0..archive.len() {
        // The size that a part declares may be untrue.
        room = spend(room, io::copy(&mut archive.by_index(part)?.take(room + 1), &mut io::sink())?)?;
    }
    let (mut workbook, mut sheets, mut room) = (Xlsx::new(Cursor::new(bytes))?, Vec::new(), MAX_UNPACKED_BYTES);
    for tab in workbook.sheets_metadata().to_vec() {
        if tab.typ != SheetType::WorkSheet || tab.visible != SheetVisible::Visible {
            continue;
        }
        // Cell by cell, since one stray value far away would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(&tab.name)?;
        let mut sheet = Sheet::new(path, Some(tab.name.clone()));
        while let Some(cell) = cells.next_cell()? {
            let text = match Data::from(cell.get_value().clone()) {
                // Excel turns 1.5 into the first of May where decimals take a comma; its serial number would mislead.
                Data::DateTime(_) | Data::DateTimeIso(_) => "(a date or time)".to_owned(),
                value => value.to_string().replace("\r\n", "\n"),
            };
            room = spend(room, text.len() as u64)?;
            let (row, column) = cell.get_position();
            sheet.push((row as usize).saturating_add(1), column as usize, &text)?;
        }
        sheets.push(sheet);
    }
    if sheets.is_empty() { Err("it has no visible sheet".into()) } else { Ok(sheets) }
}

fn spend(room: u64, bytes: u64) -> Result<u64, String> {
    room.checked_sub(bytes)
        .ok_or_else(|| format!("it unpacks to more than the limit of {} MB", MAX_UNPACKED_BYTES >> 20))
}
