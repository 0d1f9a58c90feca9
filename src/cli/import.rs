//! `storyhelm import`

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde::Serialize;

use super::output::{print_json, print_line, write_atomically};
use crate::content::{Diagnostics, printable};
use crate::import::{ImportedWorld, cif, ensemble, map};

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Make a map from an LDtk or Tiled world
    Map(MapArguments),
    /// Make a social world from a folder of Ensemble's JSON files
    Ensemble {
        /// The folder with the schema, cast, rules, actions and history
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
    /// Make a game from the XML of CiF-RPG and GrailGM
    Cif {
        /// The file with the moves and microtheories
        library: PathBuf,
        /// The file with the cast, the plot points and the quests
        state: PathBuf,
        #[command(flatten)]
        destination: Destination,
    },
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
        Kind::Ensemble { folder, destination } => {
            destination.check(&folder)?;
            destination.write_world(ensemble::import(&folder))
        }
        Kind::Cif { library, state, destination } => {
            [&library, &state].into_iter().try_for_each(|input| destination.check(input))?;
            destination.write_world(cif::import(&library, &state))
        }
    }
}

fn import_map(arguments: MapArguments) -> Result<()> {
    let MapArguments { file, destination, start, split, walls, ignore_walls, door_properties } = arguments;
    destination.check(&file)?;
    let imported =
        destination.accept(map::import(&file, &map::Options { start, walls, ignore_walls, door_properties, split }))?;
    let map::Imported { rooms, doors, one_way, start, .. } = &imported;
    let summary = format!("rooms: {rooms}, two-way doors: {doors}, one-way doors: {one_way}, start: {start}");
    destination.write(&imported.text, &imported, &imported.diagnostics, &summary)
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

    fn accept<T>(&self, imported: Result<T, Diagnostics>) -> Result<T> {
        if let (Err(diagnostics), true) = (&imported, self.json) {
            print_json(&serde_json::json!({ "diagnostics": diagnostics }))?;
        }
        Ok(imported?)
    }

    fn write_world(&self, imported: Result<ImportedWorld, Diagnostics>) -> Result<()> {
        let imported = self.accept(imported)?;
        let counts: Vec<_> =
            imported.counts.iter().map(|(what, count)| format!("{}: {count}", what.replace('_', " "))).collect();
        self.write(&imported.text, &imported, &imported.diagnostics, &counts.join(", "))
    }

    fn write(&self, text: &str, result: &impl Serialize, warnings: &Diagnostics, summary: &str) -> Result<()> {
        write_atomically(&self.out, |out| Ok(out.write_all(text.as_bytes())?))?;
        if self.json {
            print_json(result)
        } else {
            warnings.0.iter().for_each(|warning| eprintln!("{warning}"));
            print_line(printable(&format!("Wrote {} ({summary})", self.out.display())))
        }
    }
}
