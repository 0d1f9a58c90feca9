//! A story played as a dungeon: setting it up, and the loop of frames.

mod keys;
mod saves;
mod screen;
mod sitting;

use std::io::IsTerminal;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::saves::SaveFile;
use self::sitting::Sitting;
use super::Arguments;
use crate::cli::dungeon::{load_dungeon, make_manager};
use crate::cli::output::print_line;
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::games::dungeon::{Game, Layout, Log, Replay, TICK};

const FRAMES_A_TICK: u32 = 4;

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let mut save_file = SaveFile::new(&arguments.story.path, arguments.log.as_deref(), arguments.resume.as_deref())?;
    let (game, replay) = match arguments.resume.as_ref().or(arguments.replay.as_ref()) {
        Some(path) => {
            let started = save_file.read(path).and_then(|log| start(arguments, Some(&log)));
            started.with_context(|| format!("cannot play {}", path.display()))?
        }
        None => start(arguments, None)?,
    };
    let has_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
    anyhow::ensure!(has_terminal, "play needs a terminal; playtest runs the game without one");

    let mut sitting = Sitting::new(game, replay, save_file, arguments.thinking.budget());
    // This also sets a hook that puts the terminal back before a panic is reported.
    let played = ratatui::try_init().and_then(|mut terminal| play(&mut terminal, &mut sitting));
    let restored = ratatui::try_restore();
    if sitting.save_file.is_log() {
        sitting.save_file.write(&sitting.game)?;
    }
    played.and(restored).context("the terminal failed")?;
    let Some(path) = sitting.save_file.written() else { return Ok(()) };
    let verb = if sitting.game.outcome().is_some() { "replay" } else { "resume" };
    let strategy = match arguments.strategy {
        StrategyKind::Default => String::new(),
        named => format!(" --strategy {named}"),
    };
    let command = format!("storyhelm play {}{strategy} --{verb} {}", arguments.story.path.display(), path.display());
    print_line(printable(&format!("Saved. To {verb} it: {command}")))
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
