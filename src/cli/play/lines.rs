//! Games that are played a line at a time, so that they also work through a pipe or a screen reader.

use std::io::{BufRead, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::Result;

use super::Arguments;
use super::saves::SaveFile;
use crate::cli::output::print_line;
use crate::content::printable;

const WIDTH: usize = 100;
const MAX_LINE_BYTES: u64 = 4096;
const FILLERS: [&str; 4] = ["the", "a", "an", "to"];

/// Where such a game is saved, under a name that `story` gives.
pub(super) fn save_file(arguments: &Arguments, story: &Path) -> Result<SaveFile> {
    anyhow::ensure!(
        arguments.layout.is_none() && arguments.replay.is_none(),
        "--layout and --replay are for a dungeon"
    );
    SaveFile::new(story, arguments.log.as_deref(), arguments.resume.as_deref())
}

pub(in crate::cli) fn say(text: impl AsRef<str>) -> Result<()> {
    text.as_ref().split('\n').try_for_each(|line| print_line(textwrap::fill(&printable(line), WIDTH)))
}

/// `None` at the end of the input.
pub(super) fn prompt() -> Result<Option<String>> {
    let (mut input, mut bytes) = (std::io::stdin().lock(), Vec::new());
    write!(std::io::stdout(), "> ").and_then(|()| std::io::stdout().flush())?;
    (&mut input).take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if bytes.len() as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    let line = encoding_rs::UTF_8.decode_with_bom_removal(&bytes).0.trim().to_owned();
    // A terminal has shown what was typed; a transcript needs it too.
    if !input.is_terminal() || bytes.is_empty() {
        print_line(printable(&line))?;
    }
    Ok((!bytes.is_empty()).then_some(line))
}

/// Numbered from 1, in as many columns as fit.
pub(super) fn list(options: impl IntoIterator<Item = String>) -> Result<()> {
    let items: Vec<_> =
        options.into_iter().zip(1..).map(|(option, number)| printable(&format!("{number:>3}. {option}"))).collect();
    let width = items.iter().map(|item| item.chars().count() + 1).max().unwrap_or(WIDTH).min(WIDTH);
    let mut rows = items.chunks(WIDTH / width);
    rows.try_for_each(|row| print_line(row.iter().map(|item| format!("{item:width$}")).collect::<String>().trim_end()))
}

/// The place in a list of the number that was typed, if one was.
pub(super) fn numbered(line: &str) -> Option<usize> {
    line.trim_end_matches('.').parse::<usize>().ok().map(|number| number.wrapping_sub(1))
}

/// The places of the options that were typed in full, in any of their forms; or else of those in whose first form each
/// word typed starts a word.
pub(super) fn fitting(line: &str, options: &[Vec<String>]) -> Vec<usize> {
    let typed = words(line);
    let is_exact = |&index: &usize| options[index].iter().any(|form| words(form) == typed);
    let is_near = |&index: &usize| {
        let mut own = words(&options[index][0]).into_iter();
        !typed.is_empty() && typed.iter().all(|word| own.any(|own| own.starts_with(word)))
    };
    let exact: Vec<_> = (0..options.len()).filter(is_exact).collect();
    if exact.is_empty() { (0..options.len()).filter(is_near).collect() } else { exact }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
    words.filter(|word| !word.is_empty() && !FILLERS.contains(&&**word)).collect()
}
