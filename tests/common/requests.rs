//! Speaking to a session in JSON.

use serde_json::Value;
use storyhelm::Session;

#[track_caller]
pub fn ask(session: &mut Session, request: Value) -> Value {
    let reply = session.request(request.to_string().as_bytes());
    assert_eq!(reply["ok"], true, "{reply}");
    reply
}

#[track_caller]
pub fn refusal(session: &mut Session, request: Value) -> String {
    session.request(request.to_string().as_bytes())["error"].as_str().expect("a refusal").to_owned()
}

/// One field of each item of a list.
pub fn column(list: &Value, field: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}
