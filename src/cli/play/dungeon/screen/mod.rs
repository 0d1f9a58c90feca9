//! The screen, which fits 80 columns by 24 rows.

mod director;
mod minimap;
mod pages;
mod room;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line as Row;
use ratatui::widgets::{Paragraph, Wrap};

use super::sitting::{Page, Sitting};
use crate::cli::play::terminal::{self, panel, wrapped};
use crate::content::printable;
use crate::games::dungeon::{FULL_HEALTH, Game, HEIGHT, Line, Role, TICK, WIDTH};

const LEAST: Size = Size::new(80, 24);
const MOST: Size = Size::new(112, 34);

pub fn fits(size: Size) -> bool {
    size.width >= LEAST.width && size.height >= LEAST.height
}

pub fn draw(frame: &mut Frame, sitting: &mut Sitting) {
    if !fits(frame.area().as_size()) {
        let plea = match sitting.page {
            Some(Page::Leaving) => "Save the game first? Y saves and leaves, N leaves, Esc stays.".to_owned(),
            _ => format!("Paused. The game needs a terminal of {} columns by {} rows.", LEAST.width, LEAST.height),
        };
        let plea = format!("{plea} {}", printable(sitting.notice.as_deref().unwrap_or_default()));
        return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), frame.area());
    }
    let area = frame.area().centered(Constraint::Max(MOST.width), Constraint::Max(MOST.height));
    let heights =
        [Constraint::Length(1), Constraint::Length(u16::from(HEIGHT) + 2), Constraint::Fill(1), Constraint::Length(1)];
    let [top, middle, below, bottom] = Layout::vertical(heights).areas(area);
    let [left, right] =
        Layout::horizontal([Constraint::Length(2 * u16::from(WIDTH) + 2), Constraint::Fill(1)]).areas(middle);
    let game = &sitting.game;
    frame.render_widget(status(sitting), top);
    room::draw(frame, left, game);
    if sitting.shows_director {
        let [news, moves] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).areas(below);
        draw_journal(frame, news, game);
        let [odds, map] =
            Layout::horizontal([Constraint::Min(32), Constraint::Length(if right.width >= 64 { 32 } else { 0 })])
                .areas(right);
        director::draw_odds(frame, odds, game, &sitting.briefing);
        minimap::draw(frame, map, game);
        director::draw_moves(frame, moves, game, &sitting.briefing);
    } else {
        minimap::draw(frame, right, game);
        draw_journal(frame, below, game);
    }
    pages::draw(frame, Rect { height: area.height - 1, ..area }, sitting);
    let hint = match (&sitting.notice, &sitting.replay) {
        (Some(notice), _) => printable(notice).yellow(),
        _ if sitting.page.is_some() => "".into(),
        (None, Some(_)) => " + - speed   P pause   Tab director   J journal   Q quit".dim(),
        (None, None) => " Arrows move  Space strike  Tab director  J journal  ^S save  ? help  Q quit".dim(),
    };
    frame.render_widget(hint, bottom);
}

fn status(sitting: &Sitting) -> Row<'static> {
    let (game, hero) = (&sitting.game, sitting.game.view().hero());
    let story = game.dungeon().story();
    let is_carried =
        |&point: &_| game.dungeon().part(point).role == Role::Item && game.manager().progress().has_happened(point);
    let carried: Vec<_> =
        story.points().ids().filter(is_carried).map(|item| printable(&game.dungeon().part(item).name)).collect();
    let mode = match &sitting.replay {
        _ if sitting.is_paused => " PAUSED ".to_owned(),
        Some(_) => format!(" REPLAY x{} ", sitting.speed),
        None => String::new(),
    };
    Row::from(vec![
        format!(" {}", "♥".repeat(hero.health.into())).light_red(),
        "·".repeat((FULL_HEALTH - hero.health).into()).dim(),
        format!("  ${}", hero.gold).yellow(),
        format!("  {}  ", clock(game.tick())).into(),
        mode.reversed(),
        format!("  {}", carried.join(", ")).light_yellow(),
    ])
}

fn draw_journal(frame: &mut Frame, area: Rect, game: &Game) {
    let journal = game.view().journal();
    let mut rows = journal_rows(game, &journal[journal.len().saturating_sub(area.height.into())..], area.width - 1);
    let latest = rows.split_off(rows.len().saturating_sub(area.height.into()));
    frame.render_widget(Paragraph::new(latest), Rect { x: area.x + 1, width: area.width - 1, ..area });
}

fn journal_rows(game: &Game, lines: &[Line], width: u16) -> Vec<Row<'static>> {
    let style = |line: &Line| match line {
        Line::Happened(_) => Style::new().bold(),
        Line::Acted(_) | Line::HeardAgain(..) | Line::BurstsIn(_) | Line::Scurrying(_) => Style::new().light_magenta(),
        Line::Marked(_) => Style::new().cyan(),
        Line::Fell(_) => Style::new().light_red(),
        _ => Style::new(),
    };
    lines.iter().flat_map(|line| wrapped(&line.words(game.dungeon()), "", width, style(line))).collect()
}

fn clock(ticks: u32) -> String {
    terminal::clock(TICK * ticks)
}

fn colour_of(role: Role) -> Color {
    match role {
        Role::Note => Color::LightCyan,
        Role::Item => Color::LightYellow,
        Role::Boss => Color::LightRed,
        Role::Prisoner => Color::LightMagenta,
        Role::Stairs => Color::LightGreen,
    }
}
