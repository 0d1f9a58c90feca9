//! The WebAssembly module inside the npm package. Its callers are in `src/`.

use std::path::Path;
use std::time::Duration;

use serde_json::json;
use storyhelm::content::Memory;
use storyhelm::drama::ActionId;
use storyhelm::session::{DirectError, OpenError, Options, files_wanted};
use storyhelm::{Budget, Id, Session};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn clock() -> Duration {
    Duration::from_secs_f64(now() / 1000.0)
}

/// What is thrown: a refusal as the protocol words it.
pub struct Refusal(serde_json::Value);

impl From<OpenError> for Refusal {
    fn from(error: OpenError) -> Self {
        Self(json!({ "error": error.to_string(), "diagnostics": error.diagnostics() }))
    }
}

impl From<DirectError> for Refusal {
    fn from(error: DirectError) -> Self {
        Self(json!({ "error": error.to_string() }))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.to_string().into()
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Memory);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, path: &str, bytes: Vec<u8>) {
        self.0 = std::mem::take(&mut self.0).with(path, bytes);
    }

    pub fn wanted(&self, path: &str, options: &str) -> Result<Vec<String>, Refusal> {
        let wanted = files_wanted(Path::new(path), &self.0, &Options::from_json(options)?);
        Ok(wanted.iter().map(|path| path.display().to_string()).collect())
    }
}

#[wasm_bindgen]
pub struct Core(Session, Option<DirectError>);

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str, files: Files, options: &str) -> Result<Self, Refusal> {
        let options = Options { clock: Some(clock), ..Options::from_json(options)? };
        Ok(Self(Session::open(path, files.0, &options)?, None))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone(), None)
    }

    pub fn warnings(&self) -> Vec<String> {
        self.0.warnings().to_vec()
    }

    #[wasm_bindgen(unchecked_return_type = "string")]
    pub fn request(&mut self, request: &str) -> JsValue {
        serde_json::to_string(&self.0.request(request.as_bytes())).expect("a JSON value always serialises").into()
    }

    pub fn reload(&mut self, files: Files) -> Result<Vec<String>, Refusal> {
        Ok(self.0.reload_from(files.0)?.changes)
    }

    pub fn number(&mut self, list: u32, name: &str) -> Result<u32, Refusal> {
        Ok(self.0.number(list.try_into()?, name)?)
    }

    pub fn name(&mut self, list: u32, number: u32) -> Result<String, Refusal> {
        Ok(self.0.name(list.try_into()?, number)?.to_owned())
    }

    /// Why the latest per-frame call was refused.
    pub fn refusal(&mut self) -> String {
        self.1.take().map(|error| error.to_string()).unwrap_or_default()
    }

    /// False if the content is not a story.
    pub fn restart(&mut self, seed: f64) -> bool {
        self.0.manager().map(|manager| manager.restart(seed as u64)).is_ok()
    }

    pub fn report(&mut self, plot_point: u32) -> i32 {
        self.plainly(|session| session.report(plot_point))
    }

    pub fn moved(&mut self, room: u32) -> i32 {
        self.plainly(|session| session.moved(room).map(|()| 0))
    }

    pub fn may_act(&mut self) -> i32 {
        self.plainly(|session| Ok(session.manager()?.may_act()))
    }

    pub fn think_us(&mut self, microseconds: f64) -> i32 {
        let budget = Budget::Time(Duration::from_micros(microseconds as u64), clock);
        self.plainly(|session| Ok(session.manager()?.think(budget).settled))
    }

    pub fn think_work(&mut self, positions: f64) -> i32 {
        self.plainly(|session| Ok(session.manager()?.think(Budget::Work(positions as u64)).settled))
    }

    pub fn commit(&mut self) -> i32 {
        self.plainly(|session| Ok(numbered(session.manager()?.commit())))
    }

    pub fn decide(&mut self) -> i32 {
        self.plainly(|session| Ok(numbered(session.manager()?.decide())))
    }
}

impl Core {
    /// A refusal is -2. A `Result` would reach JavaScript as an array, which costs more than these calls do.
    #[inline]
    fn plainly<T: Into<i32>>(&mut self, call: impl FnOnce(&mut Session) -> Result<T, DirectError>) -> i32 {
        call(&mut self.0).map(T::into).unwrap_or_else(|error| {
            self.1 = Some(error);
            -2
        })
    }
}

/// The pass is -1.
fn numbered(action: Option<ActionId>) -> i32 {
    action.map_or(-1, |action| action.index() as i32)
}
