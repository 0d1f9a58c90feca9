//! Results on the terminal and in files.

use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use crate::content::printable;
use crate::session::Notice;

pub(super) fn print_json(value: &impl Serialize) -> Result<()> {
    print_line(serde_json::to_string_pretty(value)?)
}

/// Unlike `println!`, this does not panic when the reader has gone.
pub(super) fn print_line(line: impl std::fmt::Display) -> Result<()> {
    Ok(writeln!(std::io::stdout(), "{line}")?)
}

/// The first column is set to the left and the rest to the right. The first row is the heading.
pub(super) fn print_table(rows: &[Vec<String>]) -> Result<()> {
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max().unwrap_or(0)
    };
    rows.iter().try_for_each(|row| {
        let pad = |(column, cell)| {
            if column == 0 { format!("{cell:<0$}", width(0)) } else { format!("{cell:>0$}", width(column)) }
        };
        print_line(row.iter().enumerate().map(pad).collect::<Vec<_>>().join("  "))
    })
}

/// A bar on standard error, shown only on a terminal.
pub(super) fn progress_bar(doing: &'static str, length: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} {bar:30} {percent}% {msg} ({eta} left)").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_prefix(doing).with_finish(ProgressFinish::AndClear)
}

/// A bar for work that reports its share done. Where there is no terminal, long work gets a line now and then.
pub(super) fn share_bar(doing: &'static str) -> impl FnMut(f64) {
    let (bar, mut told) = (progress_bar(doing, 1000), std::time::Instant::now());
    move |share| {
        bar.set_position((share * 1000.0) as u64);
        if bar.is_hidden() && told.elapsed().as_secs() >= 3 {
            told = std::time::Instant::now();
            eprintln!("{doing}: {:.0}%", share * 100.0);
        }
    }
}

/// Shows what the library has to tell while it opens content.
pub(super) fn notices() -> impl FnMut(Notice) {
    let mut bar = None;
    move |notice| match notice {
        Notice::Warning(text) => eprintln!("{}", text.lines().map(printable).collect::<Vec<_>>().join("\n")),
        Notice::Preparing(share) => bar.get_or_insert_with(|| share_bar("preparing"))(share),
    }
}

/// Replaces the file only once the new one is whole.
pub(super) fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        // A link keeps pointing at its file, and a device such as /dev/stdout cannot be replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if path.exists() && !path.is_file() {
            return write(&mut std::fs::File::create(path)?);
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
        let mut buffered = BufWriter::new(file.as_file_mut());
        write(&mut buffered)?;
        buffered.into_inner().map_err(|error| error.into_error())?.sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Refuses, before any long work, a result that could not be written, or that would replace a file of another kind.
/// `kind` is how the extension of such a result begins.
pub(super) fn check_destination(path: &Path, kind: &str) -> Result<()> {
    let holds_data = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) && !path.starts_with("/dev");
    let is_of_the_kind =
        path.extension().is_some_and(|extension| extension.to_string_lossy().to_lowercase().starts_with(kind));
    anyhow::ensure!(
        !holds_data || is_of_the_kind,
        "{} is another kind of file, and will not be overwritten; remove it, or choose another name",
        path.display()
    );
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    anyhow::ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: its folder does not exist", path.display());
    Ok(())
}
