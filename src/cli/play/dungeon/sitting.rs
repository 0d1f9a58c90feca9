//! One sitting at the terminal: the game, and what is on the screen over it.

use std::collections::VecDeque;

use crate::Budget;
use crate::cli::play::saves::SaveFile;
use crate::drama::{PointId, WeighedMove};
use crate::games::dungeon::{Direction, Game, Input, Line, Refinement, Replay, Role};

const MICROS_A_FRAME: u64 = 1000;
/// The frames for which the manager may think while the world runs, and while it stands still.
const THINKING_FRAMES: (u32, u32) = (15, 250);

/// Something to read, for which the world stands still.
pub enum Page {
    Intro,
    Help,
    Journal,
    /// A title, and the journal's lines about a plot point.
    Reading(String, Vec<Line>),
    Leaving,
    End,
}

/// What the director's view shows, and the counts of events and of decisions that it was worked out at.
#[derive(Default)]
pub struct Briefing {
    pub odds: Vec<(PointId, f64)>,
    pub moves: Vec<WeighedMove>,
    events: Option<usize>,
    decisions: Option<usize>,
}

pub struct Sitting {
    pub game: Game,
    pub replay: Option<Replay>,
    pub save_file: SaveFile,
    /// The tick up to which the game is on disk.
    pub saved_at: u32,
    pub page: Option<Page>,
    pub scroll: u16,
    pub notice: Option<String>,
    pub shows_director: bool,
    pub briefing: Briefing,
    pub inputs: VecDeque<Input>,
    pub running: Option<Direction>,
    /// Ticks of a replay in the time of one.
    pub speed: u32,
    pub is_paused: bool,
    pub fits: bool,
    pub is_over: bool,
    /// For each decision as a whole, where the user has set one.
    budget: Option<Budget>,
    frames_thought: u32,
}

impl Sitting {
    pub fn new(game: Game, replay: Option<Replay>, save_file: SaveFile, budget: Option<Budget>) -> Self {
        Self {
            page: (game.tick() == 0 && replay.is_none()).then_some(Page::Intro),
            is_paused: game.tick() > 0 && game.outcome().is_none(),
            saved_at: game.tick(),
            game,
            replay,
            save_file,
            scroll: 0,
            notice: None,
            shows_director: false,
            briefing: Briefing::default(),
            inputs: VecDeque::new(),
            running: None,
            speed: 1,
            fits: true,
            is_over: false,
            budget,
            frames_thought: 0,
        }
    }

    pub fn open(&mut self, page: Page) {
        // The journal opens at its end; drawing brings the scroll back within the page.
        self.scroll = if matches!(page, Page::Journal) { u16::MAX } else { 0 };
        self.page = Some(page);
        self.inputs.clear();
    }

    /// True if the game is now on disk.
    pub fn save(&mut self) -> bool {
        if self.replay.is_some() {
            return false;
        }
        let saved = self.save_file.write(&self.game).map(|path| format!("Saved in {}", path.display()));
        let is_saved = saved.is_ok();
        if is_saved {
            self.saved_at = self.game.tick();
        }
        self.notice = Some(saved.unwrap_or_else(|error| format!("Not saved: {error:#}")));
        is_saved
    }

    fn stands_still(&self) -> bool {
        self.page.is_some() || self.is_paused || !self.fits
    }

    pub fn let_manager_think(&mut self) {
        if self.replay.is_some() || !self.game.awaits_decision() {
            return;
        }
        self.frames_thought += 1;
        let is_settled = self.game.think(self.budget.unwrap_or(Budget::micros(MICROS_A_FRAME)));
        let allowed = if self.stands_still() { THINKING_FRAMES.1 } else { THINKING_FRAMES.0 };
        if is_settled || self.budget.is_some() || self.frames_thought >= allowed {
            self.game.commit();
            self.frames_thought = 0;
        }
    }

    pub fn tick(&mut self) {
        if self.stands_still() {
            return;
        }
        let has_more = match &mut self.replay {
            Some(replay) => (0..self.speed).all(|_| replay.step(&mut self.game)),
            None => {
                self.play_tick();
                true
            }
        };
        if !has_more || self.game.outcome().is_some() {
            self.open(Page::End);
        }
    }

    fn play_tick(&mut self) {
        let view = self.game.view();
        let (hero, news, lines_read) = (*view.hero(), view.news(), view.journal().len());
        let arriving = view.arrival().filter(|arrival| arrival.by == Refinement::Talk).map(|arrival| arrival.point);
        let input = self.inputs.pop_front().or(self.running.map(Input::Walk));
        self.game.step(input.unwrap_or(Input::Wait));
        let view = self.game.view();
        if view.hero().tile == hero.tile || view.hero().health < hero.health || view.news() != news {
            self.running = None;
        }
        let lines = view.journal()[lines_read..].to_vec();
        if self.save_file.is_log() && lines.iter().any(|line| matches!(line, Line::Happened(_))) {
            self.save();
        }
        let to_read = lines.iter().find_map(|&line| match line {
            Line::Happened(point) if matches!(self.game.dungeon().part(point).role, Role::Note | Role::Prisoner) => {
                Some(point)
            }
            _ => None,
        });
        if let Some(point) = to_read {
            let title = if arriving == Some(point) { "overheard" } else { &self.game.dungeon().part(point).name };
            self.open(Page::Reading(title.to_owned(), lines));
        }
    }

    /// Explaining a decision takes as long as making it, so it is done once, and only for an open view.
    pub fn brief_director(&mut self) {
        if !self.shows_director {
            return;
        }
        let (events, decisions) = (self.game.manager().events().len(), self.game.decisions().len());
        if self.briefing.events.replace(events) != Some(events) {
            self.briefing.odds = self.game.predict();
            self.briefing.odds.sort_by(|a, b| b.1.total_cmp(&a.1));
        }
        if self.briefing.decisions.replace(decisions) != Some(decisions) {
            self.briefing.moves = self.game.manager().explain();
        }
    }
}
