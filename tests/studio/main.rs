//! The studio, through the requests that its page makes. `tests/browser` has the page's own tests.

#[path = "../common/mod.rs"]
mod common;
mod edits;
mod files;
mod http;
mod properties;
mod safety;
mod server;
mod views;

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use storyhelm::content::Memory;
use storyhelm::studio::Studio;

const STORY: &str = include_str!("../../domains/starter/story.ron");
const MAP: &str = include_str!("../../domains/starter/map.ron");
const PICNIC: &str = include_str!("../../domains/picnic.ron");

/// A studio on a new folder, which has a parent that the studio must not reach.
struct Desk {
    parent: tempfile::TempDir,
    studio: Studio,
}

impl Desk {
    fn with(files: &[(&str, &[u8])]) -> Self {
        let parent = tempfile::tempdir().unwrap();
        std::fs::create_dir(parent.path().join("in")).unwrap();
        let desk = Self { studio: Studio::open(&parent.path().join("in"), Memory::default()).unwrap(), parent };
        files.iter().for_each(|(name, bytes)| desk.write(name, bytes));
        desk
    }

    fn story() -> Self {
        Self::with(&[("story.ron", STORY.as_bytes()), ("map.ron", MAP.as_bytes())])
    }

    fn path(&self, name: &str) -> PathBuf {
        self.parent.path().join("in").join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn on_disk(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn attempt(&self, request: Value) -> Value {
        self.studio.request(request.to_string().as_bytes())
    }

    #[track_caller]
    fn ask(&self, request: Value) -> Value {
        ask(&self.studio, request)
    }

    #[track_caller]
    fn refusal(&self, request: Value) -> String {
        self.attempt(request)["error"].as_str().expect("a refusal").to_owned()
    }

    fn text(&self, file: &str) -> String {
        self.ask(json!({ "op": "text", "file": file }))["text"].as_str().unwrap().to_owned()
    }

    fn edit_request(&self, file: &str, edit: Value) -> Value {
        let revision = &self.ask(json!({ "op": "text", "file": file }))["revision"];
        json!({ "op": "edit", "main": file, "file": file, "revision": revision, "show": edit["path"], "edits": [edit] })
    }

    #[track_caller]
    fn edit(&self, file: &str, edit: Value) -> Value {
        self.ask(self.edit_request(file, edit))
    }

    fn retitle(&self, title: &str) {
        self.edit("story.ron", json!({ "do": "set", "path": ["name"], "value": { "text": title } }));
    }

    fn status(&self) -> Value {
        self.ask(json!({ "op": "status", "watch": [] }))
    }
}

#[track_caller]
fn ask(studio: &Studio, request: Value) -> Value {
    let reply = studio.request(request.to_string().as_bytes());
    assert_eq!(reply["ok"], true, "{request} was refused: {reply}");
    reply
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
