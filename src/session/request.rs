//! What a game can ask.

use serde::Deserialize;
use serde_json::Value;

use super::{MAX_REQUEST_BYTES, Refusal};

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Request {
    Reset { seed: Option<u64> },
    Decide {},
    Happened { plot_point: String },
    Moved { room: String },
    Unavailable { actions: Vec<String> },
    Failed {},
    Placed { plot_point: String, room: String },
    Predict {},
    Score {},
    Explain {},
    Save {},
    Load { save: Value },
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self, Refusal> {
        if json.len() > MAX_REQUEST_BYTES {
            return Err(format!("the request is longer than the limit of {} MB", MAX_REQUEST_BYTES >> 20).into());
        }
        let (text, malformed) = encoding_rs::UTF_8.decode_with_bom_removal(json);
        if malformed {
            return Err("the request is not UTF-8 text".into());
        }
        if !text.trim_start().starts_with('{') {
            return Err(r#"a request is a JSON object, such as {"op":"decide"}"#.into());
        }
        serde_json::from_str(&text).map_err(|error| format!("bad request: {error}").into())
    }
}
