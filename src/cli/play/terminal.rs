//! What the full-screen games share.

use std::io::IsTerminal;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line as Row, Span};
use ratatui::widgets::{Block, BorderType};

use super::Arguments;
use crate::cli::output::print_line;
use crate::content::printable;
use crate::drama::strategies::StrategyKind;

/// Fails if there is no terminal. The inner result is that of the play, after which there may be a game to save.
pub fn take_over(play: impl FnOnce(&mut DefaultTerminal) -> std::io::Result<()>) -> Result<Result<()>> {
    let has_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    anyhow::ensure!(has_terminal, "play needs a terminal; playtest runs the game without one");
    // This also sets a hook that puts the terminal back before a panic is reported.
    let played = ratatui::try_init().and_then(|mut terminal| play(&mut terminal));
    Ok(played.and(ratatui::try_restore()).context("the terminal failed"))
}

/// `verb` is the option that takes the save up again.
pub(super) fn tell_of_save(arguments: &Arguments, verb: &str, path: &Path) -> Result<()> {
    let strategy = match arguments.strategy {
        StrategyKind::Default => String::new(),
        named => format!(" --strategy {named}"),
    };
    let command = format!("storyhelm play {}{strategy} --{verb} {}", arguments.story.path.display(), path.display());
    print_line(printable(&format!("Saved. To {verb} it: {command}")))
}

/// `text` as rows, each of which begins with `indent`.
pub fn wrapped(text: &str, indent: &str, width: u16, style: Style) -> Vec<Row<'static>> {
    let text = text.split_whitespace().map(printable).collect::<Vec<_>>().join(" ");
    let options = textwrap::Options::new(width.into()).initial_indent(indent).subsequent_indent(indent);
    textwrap::wrap(&text, options).into_iter().map(|row| Span::styled(row.into_owned(), style).into()).collect()
}

pub fn panel(title: &str) -> Block<'static> {
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(Color::DarkGray)
        .title(format!(" {} ", printable(title)).fg(Color::Reset))
}

pub fn clock(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
