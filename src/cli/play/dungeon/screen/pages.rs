//! Pages that lie over the game: help, notes, the journal and the end.

use ratatui::Frame;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line as Row;
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::{clock, journal_rows, panel, wrapped};
use crate::cli::play::dungeon::sitting::{Page, Sitting};
use crate::drama::Event;
use crate::games::dungeon::{Game, Line, Outcome};

const HELP: &str = "\
Arrows or WASD  walk; hold Shift to run until something happens
Space           strike all around you; walking into a foe strikes too
Tab             the director's view: what the manager expects, and why
J  P  Ctrl+S  Q journal, pause, save, quit

@  you               r~ rat      vv bat      g  goblin     S  skeleton
[] door, green if it leads somewhere new     ╬╬ locked  (( a call is heard
:: fire trap; it glows ^^ and then burns ▲▲   ♥  heart      $  gold
?  note: step on it  && people talking       o  something thrown
Walk into a cell or the stairs, set in the wall, to try them.

Red floor is about to be struck: step off it, then go back in.
If you run out of hearts you lose half your gold, and the story goes on.";

const NARROW: u16 = 62;
const WIDE: u16 = 80;
/// The border and the padding on both sides.
const MARGINS: u16 = 4;

pub fn draw(frame: &mut Frame, area: Rect, sitting: &mut Sitting) {
    let (Some(page), game) = (&sitting.page, &sitting.game) else { return };
    let width = if matches!(page, Page::Help | Page::Journal | Page::End) { WIDE } else { NARROW };
    let text = |text: &str| wrapped(text, "", width - MARGINS, Style::new());
    let (dungeon, go_on) = (game.dungeon(), "Enter goes on");
    let (title, rows, keys) = match page {
        Page::Intro => {
            let intro = text(dungeon.intro().unwrap_or("Explore, and find your way to the end of the story."));
            let keys = text("Walk with the arrow keys, and strike with Space.");
            (dungeon.story().name(), [intro, vec![Row::default()], keys].concat(), "Enter begins   ? help")
        }
        Page::Help => ("Help", HELP.lines().map(Row::from).collect(), go_on),
        Page::Journal if game.view().journal().is_empty() => ("Journal", text("Nothing has happened yet."), go_on),
        Page::Journal => ("Journal", journal_rows(game, game.view().journal(), width - MARGINS), go_on),
        Page::Reading(title, lines) => (title.as_str(), journal_rows(game, lines, width - MARGINS), go_on),
        Page::Leaving => ("Leave", text("Save the game first?"), "Y saves and leaves   N leaves   Esc stays"),
        Page::End if sitting.replay.is_some() => ("The story", the_story(game, width - MARGINS), "Q leaves"),
        Page::End => ("Your story", the_story(game, width - MARGINS), "Ctrl+S keeps a log   Q leaves"),
    };
    let length = u16::try_from(rows.len()).unwrap_or(u16::MAX - MARGINS).min(u16::MAX - MARGINS);
    let height = if matches!(page, Page::End) { area.height } else { area.height.min(length + MARGINS) };
    let hidden = (length + MARGINS).saturating_sub(height);
    sitting.scroll = sitting.scroll.min(hidden);
    let keys = format!(" {}{keys} ", if hidden > 0 { "Up and Down scroll   " } else { "" });
    let block = panel(title).padding(Padding::uniform(1)).title_bottom(Row::from(keys.cyan()).right_aligned());
    let popup = area.centered(Constraint::Length(width), Constraint::Length(height));
    frame.render_widget(Clear, if matches!(page, Page::End) { area } else { popup });
    frame.render_widget(Paragraph::new(rows).scroll((sitting.scroll, 0)).block(block), popup);
}

/// The figures, and then the plot points with the manager's moves between them.
fn the_story(game: &Game, width: u16) -> Vec<Row<'static>> {
    let (dungeon, hero, score) = (game.dungeon(), game.view().hero(), game.manager().score());
    let story = dungeon.story();
    let verdict = match game.outcome() {
        Some(Outcome::Ending(_)) => "The end.",
        Some(Outcome::Stranded) => "There is no way on from here.",
        None => "The log stops here.",
    };
    let feats = format!(
        "{verdict} Time {}, gold {}, foes beaten {}, falls {}.",
        clock(game.tick()),
        hero.gold,
        hero.kills,
        hero.falls
    );
    let weighted = score.features.iter().zip(story.evaluation().weights()).filter(|(_, (_, weight))| *weight > 0.0);
    let features: Vec<_> =
        weighted.map(|((name, value), _)| format!("{} {value:.2}", name.replace('_', " "))).collect();
    let moves = game.decisions().iter().filter(|(_, action)| action.is_some()).count();
    let scored = format!("Story score {:.3} ({}). Moves by the manager: {moves}.", score.score, features.join(", "));
    let mut rows =
        [wrapped(&feats, "", width, Style::new().bold()), wrapped(&scored, "", width, Style::new().cyan())].concat();
    rows.push(Row::default());
    for &event in game.manager().events() {
        rows.extend(match event {
            Event::Happened(point) => wrapped(&Line::Happened(point).words(dungeon), "", width, Style::new()),
            Event::Decided(Some(action)) => {
                let done = format!("The manager {}.", dungeon.account_of(action));
                wrapped(&done, "  │ ", width, Style::new().light_magenta())
            }
            _ => continue,
        });
    }
    rows
}
