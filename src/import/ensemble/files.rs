//! Ensemble's JSON files. Only the fields that matter here are read.

use serde::Deserialize;
use serde_json::{Map, Value};

/// Any one file. Ensemble's own tool also tells them apart by their keys, and not by their names.
#[derive(Deserialize)]
pub(super) struct File {
    pub schema: Option<Vec<Category>>,
    pub cast: Option<Cast>,
    pub history: Option<Vec<Step>>,
    pub rules: Option<Vec<Rule>>,
    #[serde(rename = "type")]
    pub rule_kind: Option<String>,
    pub actions: Option<Vec<Action>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a cast: an object of characters, or a list of their ids")]
pub(super) enum Cast {
    Described(Map<String, Value>),
    Listed(Vec<String>),
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub(super) enum Direction {
    Undirected,
    Directed,
    Reciprocal,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(untagged, expecting = "true, false or a number")]
pub(super) enum Level {
    Flag(bool),
    Number(f64),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Category {
    pub category: String,
    pub types: Vec<String>,
    pub is_boolean: bool,
    pub direction_type: Direction,
    pub default_value: Option<Level>,
    pub min_value: Option<f64>,
    pub max_value: Option<f64>,
    pub duration: Option<u32>,
}

#[derive(Deserialize)]
pub(super) struct Step {
    pub pos: u32,
    pub data: Vec<Predicate>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number of turns, \"NOW\" or \"START\"")]
pub(super) enum Moment {
    TurnsAgo(u32),
    Named(String),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "true, false, \"start\", \"stop\", \"increase\" or \"decrease\"")]
pub(super) enum Wish {
    Flag(bool),
    Word(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Predicate {
    pub category: String,
    #[serde(rename = "type")]
    pub kind: String,
    pub first: String,
    pub second: Option<String>,
    pub value: Option<Level>,
    pub operator: Option<String>,
    pub turns_ago_between: Option<[Moment; 2]>,
    pub order: Option<i64>,
    pub weight: Option<f64>,
    pub intent_type: Option<Wish>,
    pub intent_direction: Option<Wish>,
}

impl Predicate {
    pub fn roles(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.first.as_str()).chain(self.second.as_deref())
    }
}

/// A volition rule, a trigger, or an action's influence rule.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rule {
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub conditions: Vec<Predicate>,
    #[serde(default)]
    pub effects: Vec<Predicate>,
    #[serde(default)]
    pub weight: f64,
    pub is_active: Option<bool>,
    pub msg: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Action {
    pub name: String,
    pub display_name: Option<String>,
    pub intent: Option<Predicate>,
    #[serde(default)]
    pub conditions: Vec<Predicate>,
    #[serde(default)]
    pub influence_rules: Vec<Rule>,
    #[serde(default)]
    pub leads_to: Vec<String>,
    pub effects: Option<Vec<Predicate>>,
    pub is_accept: Option<bool>,
    pub is_active: Option<bool>,
    pub salience: Option<f64>,
    pub success_message: Option<String>,
    pub fail_message: Option<String>,
}
