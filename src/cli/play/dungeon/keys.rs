//! What each key does.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::sitting::{Page, Sitting};
use crate::games::dungeon::{Direction, Input};

/// More than this, and the hero would go on moving after the keys were let go.
const MOST_QUEUED: usize = 2;
const ROWS_A_PAGE: u16 = 15;
const FASTEST_REPLAY: u32 = 64;

impl Sitting {
    pub fn press(&mut self, key: KeyEvent) {
        let is_shifted = key.modifiers.contains(KeyModifiers::SHIFT);
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        self.notice = None;
        self.running = None;
        match (&self.page, code) {
            (Some(Page::Leaving | Page::End), KeyCode::Char('c')) if has_control => self.is_over = true,
            (_, KeyCode::Char('c')) if has_control => self.leave(),
            (_, KeyCode::Char('s')) if has_control => _ = self.save(),
            (Some(Page::Leaving), KeyCode::Char('y')) => self.is_over = self.save(),
            (Some(Page::Leaving), KeyCode::Char('n')) | (Some(Page::End), KeyCode::Char('q')) => self.is_over = true,
            (_, KeyCode::Char('q')) => self.leave(),
            (Some(_), KeyCode::Up) => self.scroll = self.scroll.saturating_sub(1),
            (Some(_), KeyCode::Down) => self.scroll = self.scroll.saturating_add(1),
            (Some(_), KeyCode::PageUp) => self.scroll = self.scroll.saturating_sub(ROWS_A_PAGE),
            (Some(_), KeyCode::PageDown) => self.scroll = self.scroll.saturating_add(ROWS_A_PAGE),
            (Some(Page::End), _) => {}
            (Some(Page::Help), KeyCode::Char('?'))
            | (Some(Page::Journal), KeyCode::Char('j'))
            | (Some(_), KeyCode::Enter | KeyCode::Esc) => self.page = None,
            (_, KeyCode::Char('?')) => self.open(Page::Help),
            (_, KeyCode::Char('j')) => self.open(Page::Journal),
            (Some(_), _) => {}
            (None, KeyCode::Tab) => self.shows_director = !self.shows_director,
            (None, KeyCode::Char('p') | KeyCode::Esc) => self.is_paused = !self.is_paused,
            (None, KeyCode::Char('+' | '=')) => self.speed = (self.speed * 2).min(FASTEST_REPLAY),
            (None, KeyCode::Char('-')) => self.speed = (self.speed / 2).max(1),
            (None, KeyCode::Char(' ')) => self.queue(Input::Swing),
            (None, code) => {
                let Some(direction) = direction(code) else { return };
                self.queue(Input::Walk(direction));
                self.running = is_shifted.then_some(direction);
            }
        }
    }

    /// Asks first only if there is play that would be lost.
    fn leave(&mut self) {
        if self.replay.is_some() || self.save_file.is_log() || self.saved_at == self.game.tick() {
            self.is_over = true;
        } else {
            self.open(Page::Leaving);
        }
    }

    fn queue(&mut self, input: Input) {
        self.is_paused = false;
        if self.inputs.len() < MOST_QUEUED && self.inputs.back() != Some(&input) {
            self.inputs.push_back(input);
        }
    }
}

fn direction(code: KeyCode) -> Option<Direction> {
    match code {
        KeyCode::Up | KeyCode::Char('w') => Some(Direction::North),
        KeyCode::Right | KeyCode::Char('d') => Some(Direction::East),
        KeyCode::Down | KeyCode::Char('s') => Some(Direction::South),
        KeyCode::Left | KeyCode::Char('a') => Some(Direction::West),
        _ => None,
    }
}
