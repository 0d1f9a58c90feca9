//! Tab-, semicolon- and comma-separated exports.

use std::path::Path;

use super::Sheet;
use super::header::{Column, HEADER_ROWS};

const SEPARATORS: [char; 3] = ['\t', ';', ','];

/// The separator that gives a row the most known headings, and how many.
fn separator(text: &str) -> (char, usize) {
    let known = |separator: char| {
        let in_line =
            |line: &str| line.split(separator).filter_map(|cell| Column::named(cell.trim_matches('"'))).count();
        text.lines().filter(|line| line.contains(char::is_alphabetic)).take(HEADER_ROWS).map(in_line).max().unwrap_or(0)
    };
    let counted = SEPARATORS.map(|separator| (separator, known(separator)));
    counted.into_iter().fold(counted[0], |best, other| if other.1 > best.1 { other } else { best })
}

pub(super) fn has_header(text: &str) -> bool {
    let start = &text[..text.floor_char_boundary(4096)];
    separator(start).1 >= 4
}

pub(super) fn read(path: &Path, text: &str) -> Result<Sheet, String> {
    // Excel takes this line as an instruction, and does not show it as a row.
    let text = text.split_once('\n').filter(|(first, _)| first.starts_with("sep=")).map_or(text, |(_, rest)| rest);
    let (separator, _) = separator(text);
    let (sheet, is_sound) = split(path, text, separator, true)?;
    // Some programs write tab-separated text with no quoting, so that a quotation mark is only itself.
    Ok(if is_sound || separator != '\t' { sheet } else { split(path, text, separator, false)?.0 })
}

/// Also says whether every quoted cell was well formed.
fn split(path: &Path, text: &str, separator: char, quoting: bool) -> Result<(Sheet, bool), String> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator as u8).quoting(quoting);
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    let (mut sheet, mut number, mut start, mut is_sound) = (Sheet::new(path, None), 0, 0, true);
    while reader.read_record(&mut record).map_err(|error| error.to_string())? {
        let end = reader.position().byte() as usize;
        let written = text[start..end].trim_start_matches('\n');
        // The reader passes over empty lines, which are rows all the same.
        number += 1 + (end - start - written.len());
        start = end;
        record.iter().enumerate().try_for_each(|(column, cell)| sheet.push(number, column, cell))?;
        if quoting && let Some(column) = misquoted(written, &record, separator) {
            is_sound = false;
            sheet.at(number, column).error(
                "a quotation mark opens this cell and does not close it; put the cell in quotes, and double those within",
            );
        }
    }
    Ok((sheet, is_sound))
}

/// The first cell that is not written as a spreadsheet would quote it. The reader itself lets any mistake pass, and
/// would swallow the rows up to the next quotation mark.
fn misquoted(mut written: &str, record: &csv::StringRecord, separator: char) -> Option<usize> {
    record.iter().position(|cell| {
        let rest = if written.starts_with('"') {
            let holds_rows =
                cell.contains('\n') && cell.matches(separator).count() >= if separator == '\t' { 1 } else { 8 };
            written.strip_prefix(&format!("\"{}\"", cell.replace('"', "\"\""))).filter(|_| !holds_rows)
        } else {
            written.strip_prefix(cell)
        };
        rest.map(|rest| written = rest.strip_prefix(separator).unwrap_or(rest)).is_none()
    })
}
