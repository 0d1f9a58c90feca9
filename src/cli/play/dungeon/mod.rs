//! A story played as a dungeon: setting it up, and the loop of frames.

mod keys;

mod screen;
mod sitting;

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::sitting::Sitting;
use super::saves::SaveFile;
use super::{Arguments, terminal};
use crate::cli::dungeon::{load_dungeon, make_manager};
use crate::games::dungeon::{Game, Layout, Log, Replay, TICK};

const FRAMES_A_TICK: u32 = 4;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut save_file = SaveFile::new(&arguments.story.path, arguments.log.as_deref(), arguments.resume.as_deref())?;
    let (game, replay) = match arguments.resume.as_ref().or(arguments.replay.as_ref()) {
        Some(path) => {
            let started = save_file.read(path).and_then(|bytes| start(arguments, Some(&Log::from_json(bytes)?)));
            started.with_context(|| format!("cannot play {}", path.display()))?
        }
        None => start(arguments, None)?,
    };
    let mut sitting = Sitting::new(game, replay, save_file, arguments.thinking.budget());
    let played = terminal::take_over(|terminal| play(terminal, &mut sitting))?;
    if sitting.save_file.is_log() {
        sitting.save_file.write(&sitting.game)?;
    }
    played?;
    let verb = if sitting.game.outcome().is_some() { "replay" } else { "resume" };
    sitting.save_file.written().map_or(Ok(()), |path| terminal::tell_of_save(arguments, verb, path))
}

fn start(arguments: &Arguments, log: Option<&Log>) -> Result<(Game, Option<Replay>)> {
    let mut dungeon = load_dungeon(&arguments.story, None)?;
    let layout = log.map_or(Ok(arguments.layout), Log::layout)?;
    if let Some(seed) = layout {
        dungeon = load_dungeon(&arguments.story, Some(&Layout::generate(&dungeon, seed)?))?;
    }
    let (story, dungeon) = (dungeon.story().clone(), Arc::new(dungeon));
    let manager = make_manager(&arguments.story, &arguments.thinking, story, arguments.strategy, layout.is_some())?;
    if let Some(log) = log.filter(|_| arguments.replay.is_some()) {
        let (replay, game) = Replay::start(dungeon, manager, log)?;
        return Ok((game, Some(replay)));
    }
    let game = match log {
        Some(log) => Game::resume(dungeon, manager, log)?,
        None => Game::new(dungeon, manager, arguments.thinking.seed),
    };
    Ok((game, None))
}

fn play(terminal: &mut DefaultTerminal, sitting: &mut Sitting) -> std::io::Result<()> {
    let mut is_stale = true;
    for frame in (0..FRAMES_A_TICK).cycle() {
        let frame_ends = Instant::now() + TICK / FRAMES_A_TICK;
        sitting.fits = screen::fits(terminal.size()?);
        sitting.let_manager_think();
        if frame == 0 {
            sitting.tick();
        }
        if std::mem::take(&mut is_stale) || frame == 0 {
            sitting.brief_director();
            terminal.draw(|frame| screen::draw(frame, sitting))?;
        }
        while let Some(left) =
            frame_ends.checked_duration_since(Instant::now()).or((!is_stale).then_some(Duration::ZERO))
            && event::poll(left)?
        {
            is_stale = true;
            if let Event::Key(key) = event::read()?
                && key.kind != KeyEventKind::Release
            {
                sitting.press(key);
            }
        }
        if sitting.is_over {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use ratatui::Terminal;
    use ratatui::backend::TestBackend;
    use ratatui::crossterm::event::KeyCode;

    use super::*;
    use crate::Manager;
    use crate::content::Memory;
    use crate::drama::strategies::RandomMoves;
    use crate::games::dungeon::{Bot, BotKind, Dungeon};
    use crate::random::{pick, stream};

    #[test]
    fn any_key_at_any_size_draws_nothing_but_text() {
        let hostile = |text: &str| text.replace("text: \"", "text: \"\\u{1b}[2J").replace("name: \"", "name: \"\\u{7}");
        let sources = Memory::default()
            .with("domains/empath.ron", hostile(include_str!("../../../../domains/empath.ron")))
            .with("domains/empath.game.ron", hostile(include_str!("../../../../domains/empath.game.ron")))
            .with("maps/empath.ron", include_str!("../../../../maps/empath.ron"));
        let dungeon = Arc::new(Dungeon::load("domains/empath.ron", &sources).unwrap());
        let (story, mut random) = (dungeon.story().clone(), stream(0, 0));
        let manager = Manager::with(story.clone(), story.player().model(&story), Box::new(RandomMoves)).unwrap();
        let save_file = SaveFile::new(Path::new("empath"), None, None).unwrap();
        let mut sitting = Sitting::new(Game::new(dungeon, manager, 0), None, save_file, None);
        let keys = [KeyCode::Enter, KeyCode::Esc, KeyCode::Tab, KeyCode::Down, KeyCode::Char('j'), KeyCode::Char('?')];
        let (mut bot, mut shown) = (Bot::new(BotKind::ClueFollower, 0), String::new());
        while !shown.contains("Your story") {
            assert!(sitting.game.tick() < 100_000, "the end is never shown");
            sitting.let_manager_think();
            sitting.inputs = [bot.input(sitting.game.view())].into();
            sitting.tick();
            sitting.press(pick(&keys, &mut random).unwrap().into());
            sitting.brief_director();
            let (width, height) = pick(&[(1, 1), (79, 24), (80, 24), (97, 25), (140, 50)], &mut random).unwrap();
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let drawn = terminal.draw(|frame| screen::draw(frame, &mut sitting)).unwrap();
            shown = drawn.buffer.content.iter().map(|cell| cell.symbol()).collect();
            assert!(!shown.contains(char::is_control));
        }
        assert!(shown.contains("Story score"));
    }
}
