//! The parts of Tiled's files that matter here, in the shape of its JSON format. TMX is read into the same.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::import::map::conventions::Field;

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: Option<String>,
    pub width: f64,
    pub height: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default, deserialize_with = "properties")]
    pub properties: Vec<Field>,
}

/// Of any kind: it has cells, chunks of cells, objects, or more layers.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub class: String,
    pub offsetx: f64,
    pub offsety: f64,
    pub width: usize,
    pub height: usize,
    pub data: Option<Cells>,
    pub chunks: Vec<Chunk>,
    pub compression: String,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: f64,
    pub y: f64,
    pub width: usize,
    pub height: usize,
    pub data: Cells,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "tile data must be a list of whole numbers, or base64 text")]
pub(super) enum Cells {
    Plain(Vec<u32>),
    Base64(String),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    /// Tiled 1.9 alone calls this `class`.
    #[serde(rename = "type")]
    pub kind: String,
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    pub gid: Option<u32>,
    pub template: Option<String>,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Field>,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub object: Object,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    #[serde(deserialize_with = "tiles")]
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(rename = "type", alias = "class")]
    pub kind: String,
    #[serde(deserialize_with = "properties")]
    pub properties: Vec<Field>,
}

/// A list of names with values; before Tiled 1.2, a plain JSON object.
fn properties<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Field>, D::Error> {
    let listed = |property: &Value| Field::all_in(property["name"].as_str().unwrap_or_default(), &property["value"]);
    Ok(match Value::deserialize(deserializer)? {
        Value::Array(list) => list.iter().flat_map(listed).collect(),
        old => Field::all_in("", &old),
    })
}

/// Before Tiled 1.2 this was no list, and held nothing that is needed here.
fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Tile>, D::Error> {
    Ok(Vec::deserialize(Value::deserialize(deserializer)?).unwrap_or_default())
}
