//! Requests and replies in JSON: the one surface that `storyhelm serve` and every binding wrap.

mod background;
pub(crate) mod conversation;
mod conversation_json;
mod direct;
mod encounters;
mod encounters_json;
mod files;
mod game;
mod kind;
mod mediation;
pub(crate) mod mediation_json;
mod mystery;
mod opener;
mod options;
mod origin;
mod social;
mod story;

use std::any::Any;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

pub use direct::{DirectError, List};
use dyn_clone::DynClone;
pub use files::files_wanted;
pub use kind::Kind;
pub use mediation::MediatedStory;
pub use opener::{Notice, OpenError, Opener};
pub use options::{MAX_EFFORT, Options};
use origin::Origin;
pub use origin::Reloaded;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

/// The longest request that is read.
pub const MAX_REQUEST_BYTES: usize = 64 << 20;

/// Why a request was refused.
pub type Refusal = Box<dyn std::error::Error>;

/// One kind of content in play, with its own set of requests.
pub trait Service: Any + DynClone + Send + Sync {
    /// The fields of the reply as an object, or null if it has none. A refusal must leave everything as it was.
    fn answer(&mut self, request: Request) -> Result<Value, Refusal>;
}

dyn_clone::clone_trait_object!(Service);

/// A request as it arrived.
#[derive(Clone, Copy)]
pub struct Request<'a>(&'a [u8]);

impl Request<'_> {
    /// Its `op`, if it has one.
    pub fn op(self) -> Option<String> {
        #[derive(Deserialize)]
        struct Named {
            op: String,
        }
        self.parse().ok().map(|Named { op }| op)
    }

    /// Reads it as one of a service's requests.
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Refusal> {
        if self.0.len() > MAX_REQUEST_BYTES {
            return Err(format!("the request is longer than the limit of {} MB", MAX_REQUEST_BYTES >> 20).into());
        }
        let (text, malformed) = encoding_rs::UTF_8.decode_with_bom_removal(self.0);
        if malformed {
            return Err("the request is not UTF-8 text".into());
        }
        if !text.trim_start().starts_with('{') {
            return Err(r#"a request is a JSON object, such as {"op":"reset"}"#.into());
        }
        serde_json::from_str(&text).map_err(|error| format!("bad request: {error}").into())
    }
}

/// The requests that are the same for every kind of content.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Common {
    Reload {
        #[serde(default)]
        files: BTreeMap<PathBuf, String>,
    },
}

/// A manager of any kind that is spoken to in JSON.
#[derive(Clone)]
pub struct Session {
    service: Box<dyn Service>,
    origin: Option<Arc<Origin>>,
    /// The latest `translate` request. A save does not hold the language, so a reload makes it again.
    translation: Option<Arc<[u8]>>,
}

impl Session {
    /// Serves a drama [`crate::Manager`], a [`MediatedStory`], or a game's own [`Service`].
    pub fn new(service: impl Service) -> Self {
        Self { service: Box::new(service), origin: None, translation: None }
    }

    /// What is served, for direct calls, if it is a `T`.
    pub fn served<T: Service>(&mut self) -> Option<&mut T> {
        (&mut *self.service as &mut dyn Any).downcast_mut()
    }

    /// Answers one request, given as JSON text. A refused request changes nothing.
    pub fn request(&mut self, json: &[u8]) -> Value {
        let mut reply = Map::from_iter([("ok".to_owned(), Value::Bool(true))]);
        match self.answer(Request(json)) {
            Ok(Value::Object(fields)) => reply.extend(fields),
            Ok(_) => {}
            Err(refusal) => {
                reply.extend([("ok".to_owned(), false.into()), ("error".to_owned(), refusal.to_string().into())]);
                if let Some(diagnostics) = refusal.downcast_ref().and_then(OpenError::diagnostics) {
                    reply.insert("diagnostics".to_owned(), json!(diagnostics));
                }
            }
        }
        reply.into()
    }

    /// The service is asked first, so that its requests, which come every frame, are read only once.
    fn answer(&mut self, request: Request) -> Result<Value, Refusal> {
        let reply = self.service.answer(request);
        if reply.as_ref().is_ok_and(|reply| reply.get("warnings").is_some())
            && request.op().is_some_and(|op| op == "translate")
        {
            self.translation = Some(request.0.into());
        }
        reply.or_else(|refusal| {
            if request.op().is_none_or(|op| op != "reload") {
                return Err(refusal);
            }
            let Common::Reload { files } = request.parse()?;
            Ok(json!(self.reload_with(files)?))
        })
    }
}
