//! Social simulation, its rule language and its lines.

#[path = "../common/mod.rs"]
mod common;
mod content;
mod ensemble;
mod lines;
mod moves;
mod naive;
mod properties;
#[path = "../common/requests.rs"]
mod requests;

use std::path::Path;
use std::sync::Arc;

use requests::{ask, column, refusal};
use storyhelm::Session;
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::social::{Social, World};

/// The manual's example.
fn picnic() -> &'static str {
    include_str!("../../domains/picnic.ron")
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
