//! One sitting at a conversation: what has been said so far, and what each key does.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::menu::Menu;
use super::replay::Replay;
use crate::cli::play::saves::SaveFile;
use crate::conversation::{Conversation, Director, PACES, Status, What};

/// Each press of + or - changes the pace by this factor.
const PACE_STEP: f64 = 1.25;
const FASTEST_REPLAY: u32 = 64;
const FLASH: Duration = Duration::from_millis(1500);

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Help,
    Leaving,
}

pub struct Sitting {
    pub director: Director,
    pub save_file: SaveFile,
    pub replay: Option<Replay>,
    /// All that there is to show, but for the line being spoken.
    pub transcript: Vec<What>,
    pub menu: Menu,
    pub page: Option<Page>,
    pub notice: Option<String>,
    /// How much longer the player's latest faux pas colours the screen.
    pub flash: Duration,
    /// Rows back from the end of the transcript.
    pub scroll: usize,
    pub speed: u32,
    pub is_paused: bool,
    pub shows_mind: bool,
    pub is_over: bool,
    saved_at: Duration,
}

impl Sitting {
    pub fn new(director: Director, replay: Option<Replay>, save_file: SaveFile) -> Self {
        let conversation = director.conversation();
        let in_hand = conversation.speech().map(|speech| speech.line);
        let earlier = conversation.said().iter().filter(|&&line| Some(line) != in_hand).copied().map(What::Finished);
        let ending = conversation.ending().filter(|_| conversation.status() == Status::Ended).map(What::Ended);
        let saved_at = conversation.elapsed();
        Self {
            transcript: earlier.chain(ending).collect(),
            menu: Menu::default(),
            page: (saved_at.is_zero() && replay.is_none()).then_some(Page::Help),
            notice: None,
            flash: Duration::ZERO,
            scroll: 0,
            speed: 1,
            is_paused: !saved_at.is_zero(),
            shows_mind: false,
            is_over: false,
            saved_at,
            director,
            save_file,
            replay,
        }
    }

    pub fn conversation(&self) -> &Conversation {
        self.director.conversation()
    }

    pub fn frame(&mut self, time: Duration) {
        let (played, mut happenings) =
            (if self.page.is_some() || self.is_paused { Duration::ZERO } else { time }, vec![]);
        match &mut self.replay {
            Some(_) if played.is_zero() => {}
            Some(replay) => {
                if let Err(error) = replay.play(&mut self.director, played * self.speed, &mut happenings) {
                    (self.notice, self.is_paused) = (Some(format!("The replay no longer fits: {error}")), true);
                }
            }
            None => happenings.extend(self.director.tick(played)),
        }
        self.flash = self.flash.saturating_sub(time);
        for happening in happenings {
            match happening.what {
                What::FauxPas { by, .. } if self.conversation().player() == Some(by) => self.flash = FLASH,
                What::PlotPoint(_) if self.save_file.is_log() => _ = self.save(),
                _ => {}
            }
            self.transcript.push(happening.what);
        }
        self.menu.update(&self.conversation().menu(), time);
    }

    pub fn press(&mut self, key: KeyEvent) {
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        let code = key.code.as_char().map_or(key.code, |letter| KeyCode::Char(letter.to_ascii_lowercase()));
        self.notice = None;
        match (self.page, code) {
            (Some(Page::Leaving), KeyCode::Char('c')) if has_control => self.is_over = true,
            (_, KeyCode::Char('c')) if has_control => self.leave(),
            (_, KeyCode::Char('s')) if has_control => _ = self.save(),
            (Some(Page::Leaving), KeyCode::Char('y')) => self.is_over = self.save(),
            (Some(Page::Leaving), KeyCode::Char('n')) => self.is_over = true,
            (_, KeyCode::Char('q')) => self.leave(),
            (_, KeyCode::Char('+' | '=')) => self.hasten(true),
            (_, KeyCode::Char('-')) => self.hasten(false),
            (_, KeyCode::Char('t')) if self.replay.is_none() => {
                let conversation = self.director.conversation_mut();
                conversation.set_turn_by_turn(!conversation.is_turn_by_turn());
            }
            (Some(_), KeyCode::Enter | KeyCode::Esc | KeyCode::Char('?' | ' ')) => self.page = None,
            (Some(_), _) => {}
            (None, KeyCode::Char('?')) => self.page = Some(Page::Help),
            (None, KeyCode::Tab) => self.shows_mind = !self.shows_mind,
            (None, KeyCode::Char('p') | KeyCode::Esc) => self.is_paused = !self.is_paused,
            (None, KeyCode::Up) => self.scroll += 1,
            (None, KeyCode::Down) => self.scroll = self.scroll.saturating_sub(1),
            (None, KeyCode::Char(key)) if self.replay.is_none() => self.speak(key),
            _ => {}
        }
    }

    fn speak(&mut self, key: char) {
        let conversation = self.director.conversation_mut();
        match key.to_digit(10).and_then(|number| self.menu.pick(number as usize)) {
            Some(line) => self.notice = conversation.say(line).err().map(|refusal| refusal.to_string()),
            None if key == ' ' => conversation.stop().unwrap_or_else(|_| conversation.pass()),
            None => return,
        }
        (self.is_paused, self.scroll) = (false, 0);
    }

    fn hasten(&mut self, is_faster: bool) {
        if self.replay.is_some() {
            self.speed = (if is_faster { self.speed * 2 } else { self.speed / 2 }).clamp(1, FASTEST_REPLAY);
        } else {
            let pace = self.conversation().pace() * if is_faster { PACE_STEP } else { 1.0 / PACE_STEP };
            let pace = pace.clamp(*PACES.start(), *PACES.end());
            self.director.conversation_mut().set_pace(pace).expect("the pace is within its range");
        }
    }

    /// Asks first only if there is play that would be lost.
    fn leave(&mut self) {
        let is_kept = self.save_file.is_log() || self.saved_at == self.conversation().elapsed();
        if is_kept || self.replay.is_some() || self.conversation().status() != Status::Running {
            self.is_over = true;
        } else {
            self.page = Some(Page::Leaving);
        }
    }

    /// True if the conversation is now on disk.
    fn save(&mut self) -> bool {
        if self.replay.is_some() {
            return false;
        }
        let saved = self.save_file.write(&self.director).map(|path| format!("Saved in {}", path.display()));
        self.saved_at = if saved.is_ok() { self.conversation().elapsed() } else { self.saved_at };
        self.notice = Some(saved.as_ref().map_or_else(|error| format!("Not saved: {error:#}"), String::clone));
        saved.is_ok()
    }
}
