//! The dungeon uses only the library's public interface: its source builds and plays here, outside the crate.
#![cfg(feature = "games")]

#[path = "../src/games/dungeon/mod.rs"]
#[allow(dead_code, unused_imports)]
pub(crate) mod dungeon;

/// The path by which the bots name the game.
mod games {
    pub(crate) use crate::dungeon;
}

use dungeon::{Bot, BotKind, Dungeon, Game, Outcome};
use storyhelm::{Budget, Id, Manager, Story, budget, content, drama, ids, map, random};

#[test]
fn a_copy_of_the_dungeon_plays_to_the_end() {
    let dungeon = Dungeon::load("tests/stories/corridor.ron", &content::Disk).unwrap();
    let manager = Manager::new(dungeon.story().clone());
    let mut game = Game::new(dungeon.into(), manager, 0);
    Bot::new(BotKind::Explorer, 0).play(&mut game);
    assert!(matches!(game.outcome(), Some(Outcome::Ending(_))));
}
