//! Social simulation, its rule language and its lines.

#[path = "../common/mod.rs"]
mod common;
mod content;
mod ensemble;
mod lines;
mod moves;
mod naive;
mod properties;

use std::path::Path;
use std::sync::Arc;

use serde_json::Value;
use storyhelm::Session;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::social::{Social, World};

/// The manual's example.
fn picnic() -> &'static str {
    include_str!("../../docs/social.md").split("```ron").nth(1).unwrap().split("```").next().unwrap()
}

fn check(text: &str) -> Result<(World, Diagnostics), Diagnostics> {
    World::check(Path::new("world.ron"), &Memory::default().with("world.ron", text))
}

fn social(text: &str) -> Social {
    Social::new(Arc::new(World::load(Path::new("world.ron"), &Memory::default().with("world.ron", text)).unwrap().0))
}

fn serve(text: &str) -> Session {
    Session::new(social(text))
}

#[track_caller]
fn ask(session: &mut Session, request: Value) -> Value {
    let reply = session.request(request.to_string().as_bytes());
    assert_eq!(reply["ok"], true, "{reply}");
    reply
}

#[track_caller]
fn refusal(session: &mut Session, request: Value) -> String {
    session.request(request.to_string().as_bytes())["error"].as_str().expect("a refusal").to_owned()
}

/// One field of each item of a list.
fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
