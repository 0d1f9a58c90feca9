//! `storyhelm import`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::output::{print_json, print_line, write_atomically};
use crate::content::printable;
use crate::import::map;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Make a map from an LDtk or Tiled world
    Map(MapArguments),
}

/// What every kind of import takes.
#[derive(clap::Args)]
struct Destination {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it exists
    #[arg(long)]
    force: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct MapArguments {
    /// An LDtk project, a Tiled world, a Tiled map whose doors are followed, or a folder of Tiled maps
    #[arg(value_name = "FILE")]
    file: PathBuf,
    #[command(flatten)]
    destination: Destination,
    /// The room where the player begins [default: where a Player or Start object stands]
    #[arg(long, value_name = "ROOM")]
    start: Option<String>,
    /// Make a room of each part of a level that walls and door objects enclose, and not of each level
    #[arg(long)]
    split: bool,
    /// The layers or IntGrid values that are solid [default: those with names such as Walls or Collisions]
    #[arg(long, value_delimiter = ',', value_name = "NAMES")]
    walls: Vec<String>,
    /// Join all levels that touch, whatever stands between them
    #[arg(long, conflicts_with_all = ["walls", "split"])]
    ignore_walls: bool,
    /// More properties or fields that name the level to which a door leads
    #[arg(long = "door-property", value_delimiter = ',', value_name = "NAMES")]
    door_properties: Vec<String>,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    match arguments.kind {
        Kind::Map(arguments) => import_map(arguments),
    }
}

fn import_map(arguments: MapArguments) -> Result<()> {
    let MapArguments { file, destination, start, split, walls, ignore_walls, door_properties } = arguments;
    destination.check(&file)?;
    let imported = match map::import(&file, &map::Options { start, walls, ignore_walls, door_properties, split }) {
        Err(diagnostics) if destination.json => {
            print_json(&serde_json::json!({ "diagnostics": diagnostics }))?;
            return Err(diagnostics.into());
        }
        outcome => outcome?,
    };
    let map::Imported { rooms, doors, one_way, start, .. } = &imported;
    let summary = format!("rooms: {rooms}, two-way doors: {doors}, one-way doors: {one_way}, start: {start}");
    if !destination.json {
        imported.diagnostics.0.iter().for_each(|warning| eprintln!("{warning}"));
    }
    destination.write(&imported.text, &imported, &summary)
}

impl Destination {
    fn check(&self, input: &Path) -> Result<()> {
        let (out, shown) = (&self.out, self.out.display());
        let is_input = out.canonicalize().is_ok_and(|out| input.canonicalize().is_ok_and(|input| input == out));
        ensure!(!is_input, "{shown} is the file being imported, and will not be overwritten");
        super::output::check_destination(out, "ron")?;
        ensure!(self.force || !out.is_file(), "{shown} exists already; pass --force to replace it");
        Ok(())
    }

    fn write(&self, text: &str, result: &impl Serialize, summary: &str) -> Result<()> {
        write_atomically(&self.out, |out| Ok(out.write_all(text.as_bytes())?))?;
        if self.json {
            print_json(result)
        } else {
            print_line(printable(&format!("Wrote {} ({summary})", self.out.display())))
        }
    }
}
