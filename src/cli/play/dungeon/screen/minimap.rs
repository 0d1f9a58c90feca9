//! The player's map: the rooms that have been seen, and the marks on it.

use std::cmp::Reverse;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line as Row;
use ratatui::widgets::Paragraph;

use super::{colour_of, panel};
use crate::content::printable;
use crate::games::dungeon::{Direction, Game, Lead};

/// Columns and rows from one room to the next.
const PITCH: (i32, i32) = (5, 2);

pub fn draw(frame: &mut Frame, area: Rect, game: &Game) {
    let block = panel("Map");
    let [chart, legend] = Layout::vertical([Constraint::Length(9), Constraint::Fill(1)]).areas(block.inner(area));
    frame.render_widget(block, area);
    let mut leads: Vec<Lead> = game.view().marks().collect();
    leads.sort_by_key(|lead| Reverse(lead.since));
    draw_chart(frame, chart, game, &leads);
    let entry = |lead: &Lead| {
        let part = game.dungeon().part(lead.point);
        Row::from(vec![format!(" {} ", part.glyph).fg(colour_of(lead.role)), printable(&part.name).into()])
    };
    frame.render_widget(Paragraph::new(leads.iter().map(entry).collect::<Vec<_>>()), legend);
}

fn draw_chart(frame: &mut Frame, area: Rect, game: &Game, leads: &[Lead]) {
    let (view, rooms) = (game.view(), game.dungeon().story().map().rooms().ids());
    // A map that fits stays still, and a larger one follows the player.
    let middle = |axis: fn((i32, i32)) -> i32, space: u16, pitch: i32| {
        let places = rooms.clone().map(|room| pitch * axis(view.position(room)));
        let (least, most) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        if most - least + pitch - 1 <= space.into() {
            (least + most) / 2
        } else {
            pitch * axis(view.position(view.room()))
        }
    };
    let left = i32::from(area.x + area.width / 2) - middle(|at| at.0, area.width, PITCH.0);
    let top = i32::from(area.y + area.height / 2) - middle(|at| at.1, area.height, PITCH.1);
    let mut put = |room, (east, south): (i32, i32), text: &str, style: Style| {
        let (x, y) = view.position(room);
        for (offset, letter) in (east..).zip(text.chars()) {
            let at = u16::try_from(left + PITCH.0 * x + offset).ok().zip(u16::try_from(top + PITCH.1 * y + south).ok());
            if let Some(at) = at.map(Position::from).filter(|&at| area.contains(at)) {
                frame.buffer_mut()[at].set_char(letter).set_style(Style::reset().patch(style));
            }
        }
    };
    for room in rooms.clone() {
        for (gate, is_open) in view.gates(room) {
            let is_shut = !is_open && gate.leads_out;
            let (across, down, colour) =
                if is_shut { ("╬╬", "╬", Color::LightRed) } else { ("──", "│", Color::Gray) };
            match Direction::between(view.position(room), view.position(gate.to)) {
                Direction::North => put(room, (0, -1), down, colour.into()),
                Direction::South => put(room, (0, 1), down, colour.into()),
                Direction::East => put(room, (2, 0), across, colour.into()),
                Direction::West => put(room, (-3, 0), across, colour.into()),
            }
            if !view.has_visited(gate.to) && gate.leads_out {
                put(gate.to, (-1, 0), " · ", Style::new().light_green().bold());
            }
        }
        if view.has_visited(room) {
            put(room, (-1, 0), "[ ]", Color::Gray.into());
        }
    }
    for lead in leads.iter().rev() {
        put(
            lead.room,
            (0, 0),
            &game.dungeon().part(lead.point).glyph.to_string(),
            Style::new().fg(colour_of(lead.role)).bold(),
        );
    }
    put(view.room(), (-1, 0), "[@]", Style::new().light_blue().bold());
}
