//! The hero's room. A tile is two columns wide, which makes it about square.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::Line as Row;

use super::{colour_of, panel};
use crate::content::printable;
use crate::games::dungeon::{Flame, Game, Ground, Pickup, Refinement, Role, Species, Tile, View};

struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
}

impl Canvas<'_> {
    fn cells(&self, tile: Tile) -> Rect {
        Rect::new(self.area.x + 2 * u16::from(tile.x), self.area.y + u16::from(tile.y), 2, 1)
    }

    fn put(&mut self, tile: Tile, text: &str, style: impl Into<Style>) {
        let Rect { x, y, .. } = self.cells(tile);
        self.buffer.set_string(x, y, format!("{text:<2}"), Style::reset().patch(style));
    }

    fn tint(&mut self, view: View, centre: Tile, reach: u8, colour: Color) {
        for tile in
            Tile::all().filter(|&tile| tile.reach_to(centre) <= reach && view.floor().ground(tile) != Ground::Wall)
        {
            self.buffer.set_style(self.cells(tile), Style::new().bg(colour));
        }
    }
}

pub fn draw(frame: &mut Frame, area: Rect, game: &Game) {
    let (view, story) = (game.view(), game.dungeon().story());
    let mut block = panel(&format!("{}: {}", story.name(), story.map().rooms().name(view.room())));
    for foe in view.creatures().iter().filter(|foe| foe.species == Species::Boss) {
        let Some(part) = foe.point.map(|boss| game.dungeon().part(boss)) else { continue };
        let left = (16 * usize::from(foe.health)).div_ceil(part.health.into());
        let bar = format!(" {} {}{} ", printable(&part.name), "■".repeat(left), "·".repeat(16 - left));
        block = block.title_bottom(Row::from(bar.light_red()).centered());
    }
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let mut canvas = Canvas { buffer: frame.buffer_mut(), area: inner };
    draw_ground(&mut canvas, view);
    draw_things(&mut canvas, game);
    draw_fight(&mut canvas, game);
}

fn draw_ground(canvas: &mut Canvas, view: View) {
    for tile in Tile::all() {
        match (view.floor().ground(tile), view.floor().flame(tile, view.tick())) {
            (Ground::Wall, _) => canvas.put(tile, "▓▓", Color::DarkGray),
            (Ground::Open, _) => canvas.put(tile, "·", Style::new().dark_gray().dim()),
            (Ground::Trap, Flame::Out) => canvas.put(tile, "::", Color::DarkGray),
            (Ground::Trap, Flame::Glowing) => canvas.put(tile, "^^", Color::Yellow),
            (Ground::Trap, Flame::Burning) => canvas.put(tile, "▲▲", Style::new().light_yellow().on_red()),
        }
    }
    for (gate, is_open) in view.gates(view.room()) {
        match (is_open, view.has_visited(gate.to)) {
            (false, _) => canvas.put(gate.tile, "╬╬", Color::LightRed),
            (true, false) => canvas.put(gate.tile, "[]", Style::new().light_green().bold()),
            (true, true) => canvas.put(gate.tile, "[]", Color::Gray),
        }
    }
    if let Some((_, gate)) = view.echo() {
        canvas.put(gate.tile, "((", Style::new().light_magenta().bold());
    }
}

fn draw_things(canvas: &mut Canvas, game: &Game) {
    let view = game.view();
    for &(tile, pickup) in view.pickups() {
        match pickup {
            Pickup::Heart => canvas.put(tile, "♥", Color::LightRed),
            Pickup::Gold(_) => canvas.put(tile, "$", Color::Yellow),
        }
    }
    for sight in view.sights().filter(|sight| !sight.is_alive) {
        let glyph = game.dungeon().part(sight.point).glyph;
        let colour = Style::new().fg(colour_of(sight.role));
        let text = if sight.role == Role::Prisoner { format!("{glyph}#") } else { glyph.to_string() };
        canvas.put(sight.tile, &text, if sight.is_ready { colour.bold().reversed() } else { colour });
    }
    match view.arrival().map(|arrival| (arrival, arrival.by)) {
        Some((arrival, Refinement::Talk)) => canvas.put(arrival.tile, "&&", Style::new().light_magenta().bold()),
        Some((arrival, Refinement::Gift)) => {
            canvas.put(arrival.tile, &format!("{}*", game.dungeon().part(arrival.point).glyph), Color::LightYellow);
        }
        _ => {}
    }
}

fn draw_fight(canvas: &mut Canvas, game: &Game) {
    let (view, hero) = (game.view(), game.view().hero());
    let is_swinging = hero.recovering > 2;
    for tile in Tile::all().filter(|&tile| is_swinging && tile.reach_to(hero.tile) == 1) {
        let blade = match (tile.x.cmp(&hero.tile.x), tile.y.cmp(&hero.tile.y)) {
            (across, _) if across.is_eq() => "──",
            (_, down) if down.is_eq() => "│",
            (across, down) if across == down => "╱",
            _ => "╲",
        };
        if view.floor().ground(tile) != Ground::Wall {
            canvas.put(tile, blade, Color::White);
        }
    }
    for foe in view.creatures() {
        let own_glyph = foe.point.map(|point| game.dungeon().part(point).glyph);
        let (text, colour) = match foe.species {
            Species::Rat => (format!("r{}", own_glyph.unwrap_or('~')), Color::Yellow),
            Species::Bat => (if view.tick() % 4 < 2 { "vv" } else { "ww" }.to_owned(), Color::Magenta),
            Species::Skeleton => ("S".to_owned(), Color::White),
            Species::Goblin => ("g".to_owned(), Color::Green),
            Species::Boss => (
                format!("{}{}", own_glyph.unwrap_or('B'), if view.is_dormant(foe) { 'z' } else { '!' }),
                Color::LightRed,
            ),
        };
        canvas.put(foe.tile, &text, Style::new().fg(colour).bold());
    }
    view.missiles().iter().for_each(|missile| canvas.put(missile.tile, "o", Style::new().light_red().bold()));
    let is_blinking = hero.shielded % 4 >= 2;
    canvas.put(hero.tile, "@", Style::new().fg(if is_blinking { Color::Red } else { Color::LightBlue }).bold());
    for foe in view.creatures().iter().filter(|foe| foe.is_winding_up) {
        canvas.tint(view, foe.tile, foe.species.reach(), Color::Indexed(52));
    }
}
