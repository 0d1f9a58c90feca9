//! Encounters are chosen for the player, cast with characters who feel as their roles ask, and remembered.

mod affinity;
mod casting;
mod commands;
#[path = "../common/mod.rs"]
mod common;
mod fit;
mod large;
mod manual;
#[path = "../common/piped.rs"]
mod piped;
mod playtest;
mod reading;
mod saves;
mod selection;
mod speech;

use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use storyhelm::Session;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::encounters::{Adventure, Narrator, Setup};

const VILLAGE_TEXT: &str = include_str!("../../domains/village.ron");
static VILLAGE: LazyLock<Arc<Adventure>> = LazyLock::new(|| read(VILLAGE_TEXT).unwrap().0.into());

fn read(text: impl Into<Vec<u8>>) -> Result<(Adventure, Diagnostics), Diagnostics> {
    Adventure::load(Path::new("adventure.ron"), &Memory::default().with("adventure.ron", text))
}

/// Ada is a friend, Bram indifferent and Cleo an enemy. There is a phase for each list of encounters.
fn text(more: &str, phases: &[&str]) -> String {
    let phases: String =
        phases.iter().zip(1..).map(|(list, n)| format!("(id: \"p{n}\", encounters: [{list}]),\n")).collect();
    format!(
        r#"Adventure(name: "Test", traits: ["tall"], statuses: ["rich"], endings: [(id: "end")], {more}
        characters: [(id: "ada", affinity: 0.7, traits: ["tall"]), "bram", (id: "cleo", affinity: -0.7)],
        phases: [{phases}])"#
    )
}

/// An encounter with one branch, `go`, that suits fighters by `worth`.
fn encounter(id: &str, worth: f64, more: &str) -> String {
    format!(r#"(id: "{id}", branches: [(id: "go", suits: {{"fighter": {worth}}})], {more}),"#)
}

fn serve(text: &str) -> Session {
    Session::new(Narrator::new(read(text).unwrap().0, Setup::default()))
}

fn attempt(session: &mut Session, request: Value) -> Value {
    session.request(request.to_string().as_bytes())
}

#[track_caller]
fn ask(session: &mut Session, request: Value) -> Value {
    let reply = attempt(session, request);
    assert_eq!(reply["ok"], true, "{reply}");
    reply
}

#[track_caller]
fn next(session: &mut Session) -> Value {
    ask(session, json!({ "op": "next" }))
}

#[track_caller]
fn choose(session: &mut Session, choice: &str) -> Value {
    ask(session, json!({ "op": "choose", "choice": choice }))
}

#[track_caller]
fn show(session: &mut Session, style: &str, amount: f64) {
    ask(session, json!({ "op": "observe", "shows": { style: amount } }));
}

/// Makes one of the moves that a player has, picked by `lot`, and gives the reply.
fn any_move(session: &mut Session, lot: usize) -> Value {
    let (look, partners) = (ask(session, json!({ "op": "look" })), ask(session, json!({ "op": "partners" })));
    let choices =
        look["options"].as_array().unwrap().iter().map(|it| json!({ "op": "choose", "choice": it["choice"] }));
    let talks = partners["partners"].as_array().unwrap().iter().take(2).map(|it| json!({ "op": "talk", "with": it }));
    let mut moves: Vec<_> = choices.chain(talks).collect();
    if look["ended"] == true {
        return look;
    } else if look["scene"].is_null() {
        moves.push(json!({ "op": "next", "now": look["waiting"] }));
    }
    ask(session, moves.swap_remove(lot % moves.len()))
}
