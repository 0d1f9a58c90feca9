//! LDtk and Tiled worlds into map files.
//!
//! Each editor's reader gives a `World` of levels. Its open floor is cut into regions, the regions are gathered
//! into rooms, and the rooms are set on a grid and written.

mod conventions;
mod grid;
mod ldtk;
mod regions;
mod rooms;
mod tiled;
mod world;
mod write;

use std::path::Path;

use serde::Serialize;
pub use world::MAX_CELLS;
use world::World;

use super::source::{Source, error_in, warning_in};
use crate::content::{Diagnostics, Memory};
use crate::map::Map;

/// A warning names this many levels or rooms; the map file's comments name them all.
const MOST_NAMED: usize = 12;

/// What the files alone cannot say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The room where the player begins.
    pub start: Option<String>,
    /// The layers, or LDtk IntGrid values, that are solid, in place of those whose names say so.
    pub walls: Vec<String>,
    /// Joins all levels that touch.
    pub ignore_walls: bool,
    /// More properties or fields whose value is the level that a door leads to.
    pub door_properties: Vec<String>,
    /// Makes a room of each part of a level that walls and door objects enclose, and not of each level.
    pub split: bool,
}

/// A map file made from a world.
#[derive(Clone, Debug, Serialize)]
pub struct Imported {
    /// The text of the file, which [`Map::load`] accepts.
    #[serde(skip)]
    pub text: String,
    /// The room where the player begins.
    pub start: String,
    /// How many rooms it has.
    pub rooms: usize,
    /// How many two-way doors.
    pub doors: usize,
    /// How many one-way doors.
    pub one_way: usize,
    /// Rooms that no way leads to, which a map may not have.
    pub left_out: Vec<String>,
    /// Warnings.
    pub diagnostics: Diagnostics,
}

/// Reads an LDtk project, a Tiled world, a Tiled map with all that its doors lead to, or a folder of Tiled maps.
pub fn import(path: impl AsRef<Path>, options: &Options) -> Result<Imported, Diagnostics> {
    let path = path.as_ref();
    let mut world = read(path, options)?;
    let mut warnings = std::mem::take(&mut world.warnings);
    let failure = |message: String| Diagnostics([warnings.clone(), error_in(path, message).0].concat());
    if let Some(name) = options.walls.iter().find(|&name| !world.wall_names_met.contains(name)) {
        return Err(failure(format!("no layer or IntGrid value is called {name:?}")));
    }
    let plan = rooms::Plan::of(&world, options).map_err(failure)?;
    let text = write::map_file(&plan, path);
    if let Err(faults) = Map::load("map.ron", &Memory::default().with("map.ron", text.as_str())) {
        return Err(failure(format!("the map would not load: {}", faults.0[0].message)));
    }

    let start = plan.rooms[plan.start].name.clone();
    if !plan.left_out.is_empty() {
        let message = format!("left out, since no way leads there from {start:?}: {}", some_of(&plan.left_out));
        warnings.push(warning_in(path, message));
    }
    if plan.is_guesswork && !options.ignore_walls {
        warnings.push(warning_in(
            path,
            "no walls were found, so all levels that touch are joined; --walls names the solid layers",
        ));
    }
    let one_way = plan.doors.iter().filter(|door| door.one_way).count();
    Ok(Imported {
        text,
        start,
        rooms: plan.rooms.len(),
        doors: plan.doors.len() - one_way,
        one_way,
        left_out: plan.left_out,
        diagnostics: Diagnostics(warnings),
    })
}

/// By what the file holds, since both editors also save as `.json`.
fn read(path: &Path, options: &Options) -> Result<World, Diagnostics> {
    if path.is_dir() {
        return tiled::read_folder(path, options);
    }
    let source = Source::read(path)?;
    match Format::of(&source)? {
        Format::Ldtk => ldtk::read(source, options),
        Format::TiledWorld => tiled::read_world(&source, options),
        Format::TiledMap => tiled::read_from_map(path, options),
        Format::LdtkLevel => {
            Err(source.error("", "this is one level of an LDtk project; import the project's .ldtk file"))
        }
        Format::Other => Err(source.error("", "this is not an LDtk project, a Tiled world or a Tiled map")),
    }
}

#[derive(PartialEq)]
enum Format {
    Ldtk,
    LdtkLevel,
    TiledWorld,
    TiledMap,
    Other,
}

impl Format {
    fn of(source: &Source) -> Result<Self, Diagnostics> {
        if source.is_xml() {
            return Ok(if source.text.contains("<map") { Self::TiledMap } else { Self::Other });
        } else if source.text.trim_start().starts_with('[') {
            return Ok(Self::Other);
        }
        let fields: std::collections::BTreeMap<String, serde::de::IgnoredAny> = source.json("an LDtk or Tiled file")?;
        let signs = [
            ("defs", Self::Ldtk),
            ("layerInstances", Self::LdtkLevel),
            ("layers", Self::TiledMap),
            ("maps", Self::TiledWorld),
            ("patterns", Self::TiledWorld),
        ];
        Ok(signs.into_iter().find(|(field, _)| fields.contains_key(*field)).map_or(Self::Other, |(_, format)| format))
    }
}

fn some_of(names: &[String]) -> String {
    let shown: Vec<_> = names.iter().take(MOST_NAMED).map(|name| format!("{name:?}")).collect();
    let rest = (names.len() > MOST_NAMED).then(|| format!(" and {} more", names.len() - MOST_NAMED));
    shown.join(", ") + &rest.unwrap_or_default()
}
