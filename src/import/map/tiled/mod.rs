//! Tiled maps, gathered from a world file or a folder and by following their doors.

mod cells;
mod document;
mod level;
mod tmx;
mod world_file;

use std::path::{Path, PathBuf};

use hashbrown::{HashMap, HashSet};

use super::conventions::Thing;
use super::world::{Passage, Placing, Point, Spot, World};
use super::{Format, Options};
use crate::content::Diagnostics;
use crate::ids::UnknownName;
use crate::import::source::{Source, error_in};

const EXTENSIONS: [&str; 3] = ["tmx", "tmj", "json"];

/// A map that is to be read.
#[derive(Clone, Default)]
struct Entry {
    path: PathBuf,
    origin: Option<Point>,
    /// As the world file gives it.
    size: Option<Point>,
}

struct Reader<'a> {
    options: &'a Options,
    world: World,
    shared_files: level::SharedFiles,
    /// In the order of the levels that they become.
    entries: Vec<Entry>,
    /// By full path with no extension, since a map and its export in the other format are one place.
    by_path: HashMap<PathBuf, usize>,
    /// By name in lower case.
    by_name: HashMap<String, usize>,
}

/// The player begins in the map that was named.
pub(super) fn read_from_map(path: &Path, options: &Options) -> Result<World, Diagnostics> {
    let mut world = read_all(vec![Entry { path: path.to_owned(), ..Entry::default() }], options)?;
    world.starts.retain(|spot| spot.level == 0);
    world.starts.push(Spot { level: 0, at: None });
    world.starts.truncate(1);
    Ok(world)
}

pub(super) fn read_world(source: &Source, options: &Options) -> Result<World, Diagnostics> {
    let (entries, warnings) = world_file::read(source)?;
    let mut world = read_all(entries, options)?;
    world.warnings.splice(0..0, warnings);
    Ok(world)
}

pub(super) fn read_folder(folder: &Path, options: &Options) -> Result<World, Diagnostics> {
    let maps: Vec<_> = files_in(folder)?.into_iter().filter(|path| is_map(path)).collect();
    if maps.is_empty() {
        return Err(error_in(folder, "this folder has no Tiled maps; name a .ldtk, .world or map file"));
    }
    read_all(maps.into_iter().map(|path| Entry { path, ..Entry::default() }).collect(), options)
}

fn read_all(entries: Vec<Entry>, options: &Options) -> Result<World, Diagnostics> {
    let mut reader = Reader {
        options,
        world: World::default(),
        shared_files: level::SharedFiles::default(),
        entries: Vec::new(),
        by_path: HashMap::new(),
        by_name: HashMap::new(),
    };
    entries.into_iter().for_each(|entry| _ = reader.enter(entry));
    while let Some(entry) = reader.entries.get(reader.world.levels.len()).cloned() {
        reader.read(&entry)?;
    }
    Ok(reader.world)
}

impl Reader<'_> {
    /// The number of the level that the map is or will be.
    fn enter(&mut self, entry: Entry) -> usize {
        let full = entry.path.canonicalize().unwrap_or_else(|_| entry.path.clone());
        *self.by_path.entry(full.with_file_name(name_of(&full))).or_insert_with(|| {
            self.by_name.entry(name_of(&entry.path).to_lowercase()).or_insert(self.entries.len());
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    fn read(&mut self, entry: &Entry) -> Result<(), Diagnostics> {
        let (source, level) = (Source::read(&entry.path)?, self.world.levels.len());
        let placing = entry.origin.map(|origin| Placing { world: 0, depth: 0, origin });
        let site = level::Site { name: name_of(&entry.path), placing, size: entry.size };
        let (things, fields) = level::read(&source, site, &mut self.world, &mut self.shared_files, self.options)?;
        let own_names: HashSet<_> = things.iter().map(|thing| thing.name.as_str()).collect();
        let mut missing = Vec::new();
        for thing in &things {
            let leads_to = self.destination(thing, &source, &mut missing);
            self.world.add_thing(level, thing, leads_to.into_iter().collect());
        }
        // The map's own properties may name others too, such as `north` or `next_map`.
        for field in fields {
            let to = self.destination(&Thing { fields: vec![field], ..Thing::default() }, &source, &mut missing);
            self.world.passages.extend(to.map(|to| Passage { from: Spot { level, at: None }, to, lock: None }));
        }
        missing.sort();
        missing.dedup();
        // A door may also lead to another object in its own map.
        for name in missing.iter().filter(|name| !own_names.contains(name.as_str())) {
            let beside: Vec<_> =
                files_in(&source.beside("")).unwrap_or_default().iter().map(|path| name_of(path)).collect();
            let nearest =
                UnknownName::among("map", &name_of(Path::new(name)), beside.iter().map(String::as_str)).nearest;
            let unknown = UnknownName { kind: "map", name: name.clone(), nearest };
            let message = format!("a door in {:?} is left out: {unknown}", self.world.levels[level].name);
            self.world.warnings.push(source.warning(name, message));
        }
        Ok(())
    }

    fn destination(&mut self, thing: &Thing, source: &Source, missing: &mut Vec<String>) -> Option<Spot> {
        let named = thing.destinations(self.options);
        let level = named.iter().find_map(|destination| self.find(destination.name, source));
        missing.extend(named.iter().find(|first| first.is_sure && level.is_none()).map(|first| first.name.to_owned()));
        level.map(|level| Spot { level, at: None })
    }

    /// Games write a map's name with or without its extension, and from the map's folder or from their own.
    fn find(&mut self, written: &str, source: &Source) -> Option<usize> {
        let as_written = source.beside(written);
        let name = name_of(&as_written);
        let own_extension = source.path.extension().and_then(|extension| extension.to_str());
        let files = own_extension.into_iter().chain(EXTENSIONS).map(|extension| format!("{name}.{extension}"));
        let there = [as_written.clone()].into_iter().chain(files.clone().map(|file| as_written.with_file_name(file)));
        let mut paths = there.chain(files.map(|file| source.beside(&file)));
        let is_entered =
            |path: &Path| self.by_name.get(&name.to_lowercase()).is_some_and(|&level| self.entries[level].path == path);
        match paths.find(|path| is_entered(path) || is_map(path)) {
            Some(path) => Some(self.enter(Entry { path, ..Entry::default() })),
            None => self.by_name.get(&name.to_lowercase()).copied(),
        }
    }
}

fn has_map_extension(path: &Path) -> bool {
    path.extension().is_some_and(|found| EXTENSIONS.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

/// A file that cannot be read counts, so that its fault is reported.
fn is_map(path: &Path) -> bool {
    let format = || Source::read(path).and_then(|source| Format::of(&source));
    has_map_extension(path) && path.is_file() && format().ok().is_none_or(|format| format == Format::TiledMap)
}

fn name_of(path: &Path) -> String {
    let name = if has_map_extension(path) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().into_owned()
}

/// In the order of their names, so that the result is the same on every machine.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostics> {
    let listing = Path::new(".").join(folder).read_dir();
    let listing = listing.map_err(|error| error_in(folder, format!("cannot list {}: {error}", folder.display())))?;
    let mut files: Vec<_> = listing.flatten().map(|entry| folder.join(entry.file_name())).collect();
    files.sort();
    Ok(files)
}
