//! The game master: quests, plot selection, endings, and the bundled games.

mod cif;
#[path = "../common/mod.rs"]
mod common;
mod manor;
#[path = "../common/piped.rs"]
mod piped;
mod plot;
mod quests;
#[path = "../common/requests.rs"]
mod requests;

use std::path::Path;

use requests::{ask, column, refusal};
use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::game_master::{Game, GameMaster};

fn check(text: &str) -> Result<(Game, Diagnostics), Diagnostics> {
    Game::check(Path::new("game.ron"), &Memory::default().with("game.ron", text))
}

fn serve(text: &str) -> Session {
    Session::new(GameMaster::new(check(text).unwrap().0))
}

/// The manual's example.
fn errand() -> &'static str {
    include_str!("../../docs/game-master.md").split("```ron").nth(1).unwrap().split("```").next().unwrap()
}

const THE_END: &str = r#"plot_points: [(id: "end", ending: true, told: [(moods: ["love"])])],"#;

/// The people of the dissertation's examples, with a move for each mood that only the player makes.
fn house(more: &str) -> String {
    let one = |mood| {
        format!(
            r#"(id: "{mood}", when: "initiator is you", accepted: [(lines: ["before", Slot("{mood}"), "after"])], rejected: [()]),"#
        )
    };
    format!(
        r#"Game(player: "you", characters: ["you", "colonel", "violet", "james", "liz", "thomas"], cooldown: 0, rooms: ["hall"],
            statuses: [(id: "dating", mutual: true), (id: "eloping", mutual: true), (id: "angry_at", to: Character), (id: "knows", to: Knowledge)],
            networks: [(id: "buddy", default: 40), (id: "trust", default: 40), (id: "romance", default: 40), (id: "family", default: 40)],
            moves: [{}], {more})"#,
        ["hate", "neutral", "like", "love"].map(one).concat()
    )
}

fn change(session: &mut Session, changes: &str) -> Value {
    ask(session, json!({"op": "change", "changes": changes}))["occurrences"].take()
}

fn perform(session: &mut Session, id: &str, responder: &str) -> Value {
    ask(session, json!({"op": "perform", "move": id, "responder": responder}))["occurrences"].take()
}

fn listen(session: &mut Session, responder: &str) -> Value {
    ask(session, json!({"op": "listen", "responder": responder}))["occurrences"].take()
}

fn director(session: &mut Session) -> Value {
    ask(session, json!({"op": "director"}))
}
