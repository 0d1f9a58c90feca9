//! The starter story in a Bevy app with no window: `headless STORY`.
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use storyhelm_bevy::storyhelm::Session;
use storyhelm_bevy::storyhelm::content::Disk;
use storyhelm_bevy::storyhelm::session::Options;
use storyhelm_bevy::{Decided, Reply, Storyhelm, StoryhelmPlugin, Tell, json};

/// These stand in for a player, who finds one after each of the manager's moves.
const ROUTE: [&str; 5] = ["stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock"];

fn play(mut decided: MessageReader<Decided>, mut tell: MessageWriter<Tell>, mut step: Local<usize>) {
    for Decided { action } in decided.read() {
        action.iter().for_each(|action| println!("the world: {action}"));
        println!("the player: {}", ROUTE[*step]);
        tell.write(Tell::Happened(ROUTE[*step].to_owned()));
        *step += 1;
    }
}

fn finish(mut replies: MessageReader<Reply>, mut tell: MessageWriter<Tell>, mut exit: MessageWriter<AppExit>) {
    for reply in replies.read() {
        if let Some(refusal) = reply.refusal() {
            eprintln!("{refusal}");
            exit.write(AppExit::error());
        } else if reply.fields["ended"] == true {
            tell.write(Tell::Request(json!({ "op": "score" })));
        } else if reply.fields["score"].is_number() {
            println!("{}", reply.fields);
            exit.write(AppExit::Success);
        }
    }
}

fn main() -> Result<AppExit> {
    let path = std::env::args().nth(1).ok_or("name the starter story")?;
    let session = Session::open(path, Disk, &Options { seed: 7, ..Options::default() })?;
    Ok(App::new()
        .add_plugins((bevy_app::ScheduleRunnerPlugin::default(), StoryhelmPlugin))
        .insert_resource(Storyhelm::new(session))
        .add_systems(Update, (play, finish))
        .run())
}
