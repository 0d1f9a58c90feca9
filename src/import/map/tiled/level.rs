//! One Tiled map into a level's walls and objects.

use std::path::PathBuf;

use hashbrown::{HashMap, HashSet};
use serde::de::DeserializeOwned;

use super::cells::{TILE_BITS, decode};
use super::document::{Cells, Layer, Map, Object, Template, Tile, Tileset};
use super::tmx;
use crate::content::Diagnostics;
use crate::import::map::Options;
use crate::import::map::conventions::{Field, Thing, is_wall_layer, says_solid};
use crate::import::map::world::{Area, Floor, Placing, Point, World};
use crate::import::source::Source;

/// What is known of a map before it is read.
pub(super) struct Site {
    pub name: String,
    pub placing: Option<Placing>,
    pub size: Option<Point>,
}

/// Tilesets and templates, each read once. One that is missing is empty, since artwork is often kept elsewhere.
#[derive(Default)]
pub(super) struct SharedFiles {
    tilesets: HashMap<PathBuf, Vec<Tile>>,
    templates: HashMap<PathBuf, Object>,
}

/// A layer with what its groups hand down to it.
struct Placed<'a> {
    layer: &'a Layer,
    offset: Point,
    is_wall: bool,
}

/// Adds the level to `world`, and gives its objects and its own properties.
pub(super) fn read(
    source: &Source,
    site: Site,
    world: &mut World,
    shared: &mut SharedFiles,
    options: &Options,
) -> Result<(Vec<Thing>, Vec<Field>), Diagnostics> {
    let map: Map = either_format(source, tmx::read_map, "a valid Tiled map")?;
    let tiles = shared.tiles(&map, source);
    let is_solid = |tile: &Tile| options.walls.is_empty() && !options.ignore_walls && says_solid(&tile.properties);
    let solid_tiles: HashSet<u32> = tiles.iter().filter(|(_, tile)| is_solid(tile)).map(|(&gid, _)| gid).collect();

    let mut layers = Vec::new();
    let mut waiting: Vec<_> = map.layers.iter().rev().map(|layer| (layer, (0.0, 0.0), false)).collect();
    while let Some((layer, (x, y), in_walls)) = waiting.pop() {
        let names = [layer.name.as_str(), layer.class.as_str()];
        // A group called "Walls" may hold their shadows too, so only one that the user names counts whole.
        let by_convention =
            layer.layers.is_empty() && (names.into_iter().any(is_wall_layer) || says_solid(&layer.properties));
        let is_wall = world.is_wall(&names, by_convention, options) || in_walls;
        let offset = (x + layer.offsetx, y + layer.offsety);
        waiting.extend(layer.layers.iter().rev().map(|inner| (inner, offset, is_wall)));
        layers.push(Placed { layer, offset, is_wall });
    }

    // On other grids, cells do not line up with the edges of the map.
    let is_square_grid = map.orientation.as_deref().is_none_or(|orientation| orientation == "orthogonal");
    let has_walls = is_square_grid && (!solid_tiles.is_empty() || layers.iter().any(|placed| placed.is_wall));
    let area = match site.size {
        Some(size) if !is_square_grid => Area { corner: (0.0, 0.0), size },
        _ => extent(&map, &layers),
    };
    let level = world.add_level(site.name, site.placing, area, has_walls.then_some((map.tilewidth, map.tileheight)));
    let floor = &mut level.map_err(|message| source.error("width", message))?.floor;
    let mut things = Vec::new();
    for Placed { layer, offset, is_wall } in layers {
        if has_walls && (is_wall || !solid_tiles.is_empty()) {
            let blocks = |tile: u32| tile != 0 && (is_wall || solid_tiles.contains(&tile));
            block_tiles(floor, layer, blocks)
                .map_err(|fault| source.error(&layer.name, format!("in the layer {:?}: {fault}", layer.name)))?;
        }
        for object in &layer.objects {
            let thing = shared.thing(object, layer, offset, &tiles, source);
            if !is_wall || !thing.destinations(options).is_empty() {
                things.push(thing);
            } else if has_walls {
                floor.block(thing.area);
            }
        }
    }
    Ok((things, map.properties))
}

fn either_format<T: DeserializeOwned>(
    source: &Source,
    read_xml: fn(&Source) -> Result<T, Diagnostics>,
    what: &str,
) -> Result<T, Diagnostics> {
    if source.is_xml() { read_xml(source) } else { source.json(what) }
}

/// An infinite map reaches as far as its chunks do.
fn extent(map: &Map, layers: &[Placed]) -> Area {
    let in_pixels = |(x, y): Point| (x * map.tilewidth, y * map.tileheight);
    let chunks = layers.iter().flat_map(|placed| &placed.layer.chunks).map(|chunk| Area {
        corner: in_pixels((chunk.x, chunk.y)),
        size: in_pixels((chunk.width as f64, chunk.height as f64)),
    });
    chunks.reduce(Area::joined).unwrap_or(Area { corner: (0.0, 0.0), size: in_pixels((map.width, map.height)) })
}

/// A tile layer's offset moves its picture and not its cells, so it is disregarded.
fn block_tiles(floor: &mut Floor, layer: &Layer, blocks: impl Fn(u32) -> bool) -> Result<(), String> {
    let whole = layer.data.iter().map(|data| ((0.0, 0.0), layer.width, layer.height, data));
    let chunks = layer.chunks.iter().map(|chunk| ((chunk.x, chunk.y), chunk.width, chunk.height, &chunk.data));
    let parts: Vec<(Point, usize, usize, &Cells)> = whole.chain(chunks).collect();
    for ((left, top), width, height, data) in parts {
        let tiles = decode(data, &layer.compression, width.saturating_mul(height))?;
        for (index, _) in tiles.into_iter().enumerate().filter(|&(_, tile)| blocks(tile)) {
            let (column, row) = (left + (index % width) as f64, top + (index / width) as f64);
            floor.block(Area { corner: (column * floor.cell.0, row * floor.cell.1), size: floor.cell });
        }
    }
    Ok(())
}

impl SharedFiles {
    /// The tiles that have a class or properties, by their numbers in this map.
    fn tiles(&mut self, map: &Map, source: &Source) -> HashMap<u32, Tile> {
        let mut all = HashMap::new();
        for tileset in &map.tilesets {
            let tiles = match &tileset.source {
                None => &tileset.tiles,
                Some(file) => self.tilesets.entry(source.beside(file)).or_insert_with_key(|path| {
                    let read = Source::read(path).and_then(|file| either_format(&file, tmx::read_tileset, "a tileset"));
                    read.map(|tileset: Tileset| tileset.tiles).unwrap_or_default()
                }),
            };
            all.extend(tiles.iter().map(|tile| (tileset.firstgid.saturating_add(tile.id), tile.clone())));
        }
        all
    }

    /// An object with what it inherits from its template and its tile.
    fn thing(
        &mut self,
        object: &Object,
        layer: &Layer,
        offset: Point,
        tiles: &HashMap<u32, Tile>,
        source: &Source,
    ) -> Thing {
        let template = object.template.as_ref().map(|file| {
            &*self.templates.entry(source.beside(file)).or_insert_with_key(|path| {
                let read = Source::read(path).and_then(|file| either_format(&file, tmx::read_template, "a template"));
                read.map(|template: Template| template.object).unwrap_or_default()
            })
        });
        let base = template.unwrap_or(object);
        let tile = object.gid.and_then(|gid| tiles.get(&(gid & TILE_BITS)));
        let mut fields = object.properties.clone();
        let inherited = base.properties.iter().chain(tile.into_iter().flat_map(|tile| &tile.properties));
        fields.extend(inherited.filter(|field| object.properties.iter().all(|own| own.name != field.name)).cloned());
        let kinds = [&object.kind, &object.class, &base.kind, &base.class, &layer.name].into_iter();
        let size = if object.width > 0.0 { (object.width, object.height) } else { (base.width, base.height) };
        // An object that is a tile hangs from its bottom left corner.
        let top = if object.gid.or(base.gid).is_some() { object.y - size.1 } else { object.y };
        Thing {
            name: if object.name.is_empty() { base.name.clone() } else { object.name.clone() },
            kinds: kinds.chain(tile.map(|tile| &tile.kind)).cloned().collect(),
            area: Area { corner: (object.x, top), size }.moved(offset),
            fields,
        }
    }
}
