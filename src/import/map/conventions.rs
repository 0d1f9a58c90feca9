//! What level designers call things. Neither editor knows what a wall or a door is, so names are all there is to go by.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::Options;
use super::world::Area;

/// Each is matched against a name with its case and punctuation taken out.
macro_rules! patterns {
    ($($name:ident = $pattern:literal;)*) => {
        $(static $name: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("the pattern is valid"));)*
    };
}

patterns! {
    WALL = "wall|colli[ds]|block|solid|obstacle|impassable";
    NOT_WALL = "non?(block|colli|solid)|unblock|background|bgwall|wallbg|backwall|shadow|walltop|deco";
    TERRAIN = "^(dirt|rock|stone)s?$";
    PASSABLE = "ladder|water|platform|oneway|floor|spike|lava|door|bridge|stair|path|walkable|empty|secret|break";
    SOLID_PROPERTY = "^(is)?(collides?|collidable|collision|solid|blocked|blocking|wall)$";
    DOOR = "door|exit|portal|teleport|warp|stair|ladder|gate|entrance|transition|elevator|passage";
    NOT_DOOR = "button|switch|lever|key$|indoor|outdoor";
    GATE = "door|gate|secretwall";
    STAIRS = "stair|ladder|elevator|trapdoor";
    START = "^(player|hero|start|player(start|spawn))(point|position|pos)?$";
    DESTINATION = "^(to|goto|leadsto|next|target|dest|destination|link|warp|teleport|exit|map|level|scene|room|area)+(name|file|path|id|iid)?$";
    SURE_DESTINATION = "map|scene|^dest|leadsto";
    PLACE = "map|level|scene|room";
    LOCK = "lock|key|requires";
}

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

pub(super) fn is_wall_layer(name: &str) -> bool {
    WALL.is_match(&plain(name)) && !NOT_WALL.is_match(&plain(name))
}

/// A collision layer often holds ladders and water too.
pub(super) fn is_wall_value(layer: &str, value: &str) -> bool {
    (is_wall_layer(layer) || is_wall_layer(value) || TERRAIN.is_match(&plain(value)))
        && !PASSABLE.is_match(&plain(value))
}

pub(super) fn says_solid(fields: &[Field]) -> bool {
    fields.iter().any(|field| field.value == "true" && SOLID_PROPERTY.is_match(&plain(&field.name)))
}

/// A Tiled property or an LDtk field.
#[derive(Clone)]
pub(super) struct Field {
    pub name: String,
    pub value: String,
}

impl Field {
    /// One for each item of a list, and for each member of a Tiled class.
    pub fn all_in(name: &str, value: &serde_json::Value) -> Vec<Self> {
        use serde_json::Value;
        match value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().flat_map(|item| Self::all_in(name, item)).collect(),
            Value::Object(members) => members.iter().flat_map(|(name, value)| Self::all_in(name, value)).collect(),
            Value::String(text) => vec![Self { name: name.to_owned(), value: text.trim().to_owned() }],
            other => vec![Self { name: name.to_owned(), value: other.to_string() }],
        }
    }
}

/// A Tiled object or an LDtk entity.
#[derive(Default)]
pub(super) struct Thing {
    /// Its own name, if it has one.
    pub name: String,
    /// Its class, its layer and the like.
    pub kinds: Vec<String>,
    pub area: Area,
    pub fields: Vec<Field>,
}

/// Text that may name a level.
pub(super) struct Destination<'a> {
    pub name: &'a str,
    /// If so, and there is no such level, the door is broken.
    pub is_sure: bool,
}

impl Thing {
    fn is_called(&self, pattern: &Regex) -> bool {
        self.kinds.iter().chain([&self.name]).any(|name| pattern.is_match(&plain(name)))
    }

    fn is_door(&self) -> bool {
        self.is_called(&DOOR) && !self.is_called(&NOT_DOOR)
    }

    pub fn is_gate(&self) -> bool {
        self.is_called(&GATE) && !self.is_called(&NOT_DOOR)
    }

    pub fn is_stairs(&self) -> bool {
        self.is_called(&STAIRS)
    }

    pub fn is_start(&self) -> bool {
        self.is_called(&START)
    }

    pub fn lock(&self) -> Option<String> {
        let is_set = |field: &&Field| !["", "false", "0"].contains(&field.value.as_str());
        let field = self.fields.iter().filter(is_set).find(|field| LOCK.is_match(&plain(&field.name)))?;
        Some(format!("{}: {}", field.name, field.value))
    }

    /// Whether a reference to another entity is a way there, and not a button's wire or a guard's route.
    pub fn travels_by(&self, field: &str, options: &Options) -> bool {
        is_chosen(field, options) || (self.is_door() && !LOCK.is_match(&plain(field))) || is_sure_destination(field)
    }

    /// Likeliest first: beside a `map`, a `target` or `destination` is usually a point within that map.
    pub fn destinations(&self, options: &Options) -> Vec<Destination<'_>> {
        let (mut likely, mut possible, is_door) = (Vec::new(), Vec::new(), self.is_door());
        for Field { name: field, value } in self.fields.iter().filter(|field| !field.value.is_empty()) {
            let is_number = value.split([',', ' ']).all(|part| part.is_empty() || part.parse::<f64>().is_ok());
            let is_word = !is_number && value != "true" && value != "false";
            let is_map_file = |word: &&str| [".tmx", ".tmj"].iter().any(|end| word.to_lowercase().ends_with(end));
            // Some games keep a command in a property, such as "teleport house.tmx,4,7".
            let within = value.split([' ', ',', ';']).filter(is_map_file);
            if is_chosen(field, options) {
                likely.insert(0, Destination { name: value, is_sure: true });
            } else if DESTINATION.is_match(&plain(field)) && (is_door || is_sure_destination(field)) {
                let list = if PLACE.is_match(&plain(field)) { &mut likely } else { &mut possible };
                list.push(Destination { name: value, is_sure: is_word });
            } else if is_map_file(&value.as_str()) {
                likely.push(Destination { name: value, is_sure: true });
            }
            likely.extend(within.map(|name| Destination { name, is_sure: true }));
        }
        possible.extend((is_door && !self.name.is_empty()).then_some(Destination { name: &self.name, is_sure: false }));
        if likely.iter().any(|destination| destination.is_sure) {
            likely
        } else {
            likely.into_iter().chain(possible).collect()
        }
    }
}

fn is_chosen(field: &str, options: &Options) -> bool {
    options.door_properties.iter().any(|chosen| same_name(chosen, field))
}

fn is_sure_destination(field: &str) -> bool {
    DESTINATION.is_match(&plain(field)) && SURE_DESTINATION.is_match(&plain(field))
}
