//! A conversation played in the terminal: setting it up, and the loop of frames.

mod menu;
mod replay;
mod screen;
mod sitting;

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyEventKind};

use self::replay::Replay;
use self::sitting::Sitting;
use super::saves::SaveFile;
use super::{Arguments, terminal};
use crate::cli::options::within;
use crate::conversation::{PACES, Save};

const FRAME: Duration = Duration::from_millis(33);
/// Time for which the program was stopped is not played.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub(super) struct Pacing {
    /// How fast a conversation goes; the usual is 1
    #[arg(long, value_name = "X", value_parser = within(*PACES.start(), *PACES.end()), conflicts_with = "replay")]
    pace: Option<f64>,
    /// Have a conversation wait for you after every line
    #[arg(long, conflicts_with = "replay")]
    turn_by_turn: bool,
}

impl Pacing {
    pub fn is_set(&self) -> bool {
        self.pace.is_some() || self.turn_by_turn
    }
}

pub(super) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { story, thinking, pacing, .. } = arguments;
    anyhow::ensure!(arguments.layout.is_none(), "--layout is for a dungeon");
    let mut save_file = SaveFile::new(&story.path, arguments.log.as_deref(), arguments.resume.as_deref())?;
    let mut director = story.open(&thinking.options(story, arguments.strategy), |opener| opener.conversation())?;
    if let Some(path) = &arguments.resume {
        save_file.resume(path, |json| Ok(director.load(&Save::from_json(json)?)?))?;
    }
    let replay = arguments.replay.as_ref().map(|path| {
        save_file.read(path).and_then(Replay::read).with_context(|| format!("cannot replay {}", path.display()))
    });
    pacing.pace.into_iter().try_for_each(|pace| director.conversation_mut().set_pace(pace))?;
    if pacing.turn_by_turn {
        director.conversation_mut().set_turn_by_turn(true);
    }
    let mut sitting = Sitting::new(director, replay.transpose()?, save_file);
    let played = terminal::take_over(|terminal| play(terminal, &mut sitting))?;
    if sitting.save_file.is_log() {
        sitting.save_file.write(&sitting.director)?;
    }
    played?;
    sitting.save_file.written().map_or(Ok(()), |path| terminal::tell_of_save(arguments, "resume", path))
}

fn play(terminal: &mut DefaultTerminal, sitting: &mut Sitting) -> std::io::Result<()> {
    let mut before = Instant::now();
    while !sitting.is_over {
        let now = Instant::now();
        sitting.frame((now - std::mem::replace(&mut before, now)).min(LONGEST_FRAME));
        terminal.draw(|frame| screen::draw(frame, sitting))?;
        if event::poll(FRAME)?
            && let Event::Key(key) = event::read()?
            && key.kind != KeyEventKind::Release
        {
            sitting.press(key);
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
    use crate::content::Memory;
    use crate::conversation::{Conversation, Director, Scene, Status};
    use crate::random::{pick, stream};

    #[test]
    fn any_key_at_any_size_draws_nothing_but_text() {
        let rows =
            (5..25).map(|depth| format!("T\u{7}\tNone\tA\u{1b}{}\t{depth}\t\u{1b}[2J línea {depth}?\n", depth % 2));
        let sheet = format!("Topic\tStage\tActor\tComplexity\tText\n{}", rows.collect::<String>());
        let scene = Scene::load("a.tsv", &Memory::default().with("a.tsv", sheet)).unwrap().0;
        let save_file = SaveFile::new(Path::new("a"), None, None).unwrap();
        let mut sitting = Sitting::new(Director::new(Conversation::new(scene, 0)), None, save_file);
        let keys = [KeyCode::Enter, KeyCode::Tab, KeyCode::Up, KeyCode::Down];
        // More quickening than slowing, so that the scene is played out.
        let keys: Vec<_> = keys.into_iter().chain("1234569 t++-?".chars().map(KeyCode::Char)).collect();
        let (mut random, mut has_shown_a_line) = (stream(0, 0), false);
        for _ in 0..2000 {
            sitting.press(pick(&keys, &mut random).unwrap().into());
            sitting.frame(LONGEST_FRAME);
            let (width, height) = pick(&[(1, 1), (20, 8), (60, 20), (80, 24)], &mut random).unwrap();
            let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
            let drawn = terminal.draw(|frame| screen::draw(frame, &mut sitting)).unwrap();
            let shown: String = drawn.buffer.content.iter().map(|cell| cell.symbol()).collect();
            assert!(!shown.contains(char::is_control));
            has_shown_a_line |= shown.contains("línea");
        }
        assert!(has_shown_a_line);
        assert_eq!(sitting.director.conversation().status(), Status::TalkedOut);
    }
}
