//! LDtk projects. Only the fields that matter here are read, so files from old and new versions load alike.

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::Options;
use super::conventions::{Field, Thing, is_wall_value};
use super::world::{Area, Passage, Placing, Point, Spot, World};
use crate::content::Diagnostics;
use crate::ids::UnknownName;
use crate::import::source::Source;

#[derive(Deserialize)]
struct Project {
    defs: Definitions,
    #[serde(default, rename = "worldLayout")]
    layout: Option<String>,
    #[serde(default)]
    levels: Vec<LevelData>,
    #[serde(default)]
    worlds: Vec<WorldData>,
}

#[derive(Deserialize)]
struct Definitions {
    #[serde(default)]
    layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    identifier: String,
    #[serde(default)]
    int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
struct ValueDefinition {
    value: Option<i64>,
    identifier: Option<String>,
}

#[derive(Deserialize)]
struct WorldData {
    identifier: String,
    #[serde(rename = "worldLayout")]
    layout: Option<String>,
    levels: Vec<LevelData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LevelData {
    identifier: String,
    iid: Option<String>,
    #[serde(default)]
    world_x: f64,
    #[serde(default)]
    world_y: f64,
    #[serde(default)]
    world_depth: i64,
    px_wid: f64,
    px_hei: f64,
    external_rel_path: Option<String>,
    layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Layer {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(rename = "__cWid")]
    columns: usize,
    #[serde(rename = "__gridSize")]
    cell: f64,
    #[serde(default, rename = "__pxTotalOffsetX")]
    offset_x: f64,
    #[serde(default, rename = "__pxTotalOffsetY")]
    offset_y: f64,
    #[serde(default)]
    int_grid_csv: Vec<i64>,
    #[serde(default)]
    entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entity {
    #[serde(rename = "__identifier")]
    kind: String,
    iid: Option<String>,
    px: Point,
    #[serde(default, rename = "__pivot")]
    pivot: Point,
    #[serde(default)]
    width: f64,
    #[serde(default)]
    height: f64,
    #[serde(default)]
    field_instances: Vec<FieldData>,
}

#[derive(Deserialize)]
struct FieldData {
    #[serde(rename = "__identifier")]
    name: String,
    #[serde(default, rename = "__value")]
    value: Value,
}

/// An entity, kept until every level that it could lead to has been read.
struct Pending {
    level: usize,
    thing: Thing,
    /// The iids of the entities that it leads to, each with that of its level.
    references: Vec<(String, String)>,
}

struct Reader<'a> {
    options: &'a Options,
    world: World,
    /// By layer: the IntGrid values that are solid.
    solid: HashMap<String, Vec<i64>>,
    /// By iid, and by name in lower case.
    spots: HashMap<String, Vec<Spot>>,
    pending: Vec<Pending>,
    /// The project, then the levels that are saved apart.
    files: Vec<Source>,
    /// By level.
    file_numbers: Vec<usize>,
}

pub(super) fn read(source: Source, options: &Options) -> Result<World, Diagnostics> {
    let Project { defs, layout, levels, mut worlds } = source.json("a valid LDtk project")?;
    if worlds.is_empty() {
        worlds.push(WorldData { identifier: String::new(), layout, levels });
    }
    let mut world = World::default();
    let solid = defs.layers.iter().map(|layer| (layer.identifier.clone(), solid_values(layer, &mut world, options)));
    let mut reader = Reader {
        options,
        solid: solid.collect(),
        world,
        spots: HashMap::new(),
        pending: Vec::new(),
        files: vec![source],
        file_numbers: Vec::new(),
    };
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    for level in worlds.iter().flat_map(|world| &world.levels) {
        *namesakes.entry_ref(&level.identifier).or_default() += 1;
    }
    for (number, data) in worlds.into_iter().enumerate() {
        let (first, layout) = (reader.world.levels.len(), data.layout.as_deref().unwrap_or_default());
        let mut next_in_line = (0.0, 0.0);
        for level in data.levels {
            let mut placing =
                Placing { world: number, depth: level.world_depth, origin: (level.world_x, level.world_y) };
            // A linear layout gives only the order. The gap keeps the levels from being joined again by touching.
            if layout.starts_with("Linear") {
                placing.origin = next_in_line;
                match layout {
                    "LinearVertical" => next_in_line.1 += level.px_hei + 1.0,
                    _ => next_in_line.0 += level.px_wid + 1.0,
                }
            }
            let is_shared = namesakes[&level.identifier] > 1 && !data.identifier.is_empty();
            let name =
                if is_shared { format!("{}/{}", data.identifier, level.identifier) } else { level.identifier.clone() };
            reader.add_level(level, name, placing)?;
        }
        if layout.starts_with("Linear") {
            let pairs =
                (first + 1..reader.world.levels.len()).flat_map(|level| [[level - 1, level], [level, level - 1]]);
            let spots = pairs.map(|pair| pair.map(|level| Spot { level, at: None }));
            reader.world.passages.extend(spots.map(|[from, to]| Passage { from, to, lock: None }));
        }
    }
    std::mem::take(&mut reader.pending).iter().for_each(|entity| reader.link(entity));
    Ok(reader.world)
}

fn solid_values(layer: &LayerDefinition, world: &mut World, options: &Options) -> Vec<i64> {
    let solid = |(number, value): (i64, &ValueDefinition)| {
        let names = [layer.identifier.as_str(), value.identifier.as_deref().unwrap_or_default()];
        world.is_wall(&names, is_wall_value(names[0], names[1]), options).then(|| value.value.unwrap_or(number))
    };
    (1..).zip(&layer.int_grid_values).filter_map(solid).collect()
}

impl Reader<'_> {
    fn add_level(&mut self, data: LevelData, name: String, placing: Placing) -> Result<(), Diagnostics> {
        let (layers, file) = match (data.layer_instances, &data.external_rel_path) {
            (None, Some(relative)) => {
                let path = self.files[0].beside(relative);
                if !path.exists() {
                    let message = format!("level {name:?} is saved in {}, which does not exist", path.display());
                    return Err(self.files[0].error(relative, message));
                }
                let apart: LevelData = self.files.push_mut(Source::read(&path)?).json("a valid LDtk level")?;
                (apart.layer_instances.unwrap_or_default(), self.files.len() - 1)
            }
            (layers, _) => (layers.unwrap_or_default(), 0),
        };
        self.file_numbers.push(file);

        let level = self.world.levels.len();
        let solid_in = |layer: &Layer| self.solid.get(&layer.name).filter(|values| !values.is_empty());
        let walls: Vec<_> = layers
            .iter()
            .filter(|layer| layer.columns > 0)
            .filter_map(|layer| Some((layer, solid_in(layer)?)))
            .collect();
        let cell = walls.iter().map(|(layer, _)| layer.cell).reduce(f64::min).map(|cell| (cell, cell));
        let area = Area { corner: (0.0, 0.0), size: (data.px_wid, data.px_hei) };
        let added = self.world.add_level(name, Some(placing), area, cell);
        let floor = &mut added.map_err(|message| self.files[0].error(&data.identifier, message))?.floor;
        for (layer, solid) in walls {
            for (index, _) in layer.int_grid_csv.iter().enumerate().filter(|(_, value)| solid.contains(*value)) {
                let corner = ((index % layer.columns) as f64 * layer.cell, (index / layer.columns) as f64 * layer.cell);
                floor.block(Area { corner, size: (layer.cell, layer.cell) });
            }
        }

        for key in data.iid.into_iter().chain([data.identifier]) {
            self.spots.entry(key.to_lowercase()).or_default().push(Spot { level, at: None });
        }
        for layer in layers {
            let offset = (layer.offset_x, layer.offset_y);
            layer.entity_instances.into_iter().for_each(|entity| self.add_entity(level, entity, offset));
        }
        Ok(())
    }

    fn add_entity(&mut self, level: usize, entity: Entity, offset: Point) {
        let Entity { kind, iid, px, pivot, width, height, field_instances } = entity;
        let area = Area { corner: (px.0 - pivot.0 * width, px.1 - pivot.1 * height), size: (width, height) };
        let mut thing = Thing { kinds: vec![kind], area: area.moved(offset), ..Thing::default() };
        let mut references = Vec::new();
        for FieldData { name, value } in &field_instances {
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                let text = |member: &str| item[member].as_str().map(str::to_lowercase);
                match text("entityIid").zip(text("levelIid")) {
                    Some(reference) if thing.travels_by(name, self.options) => references.push(reference),
                    _ if item.is_object() => {}
                    _ => thing.fields.extend(Field::all_in(name, item)),
                }
            }
        }
        if let Some(iid) = iid {
            self.spots.insert(iid.to_lowercase(), vec![Spot { level, at: Some(thing.area.centre()) }]);
        }
        self.pending.push(Pending { level, thing, references });
    }

    fn link(&mut self, Pending { level, thing, references }: &Pending) {
        let world_of = |level: usize| self.world.levels[level].placing.map(|placing| placing.world);
        // Where levels share a name, the one in this world is meant.
        let find = |key: &str| {
            let spots = self.spots.get(&key.to_lowercase())?;
            spots.iter().find(|spot| world_of(spot.level) == world_of(*level)).or(spots.first()).copied()
        };
        let (mut leads_to, mut missing) = (Vec::new(), Vec::new());
        for (entity, its_level) in references {
            match find(entity).or_else(|| find(its_level)) {
                Some(spot) => leads_to.push(spot),
                None => missing.push(its_level.as_str()),
            }
        }
        if leads_to.is_empty() {
            let named = thing.destinations(self.options);
            leads_to.extend(named.iter().find_map(|destination| find(destination.name)));
            missing.extend(named.iter().find(|first| first.is_sure && leads_to.is_empty()).map(|first| first.name));
        }
        if leads_to.is_empty() && thing.is_stairs() {
            leads_to = self.above_and_below(*level, thing.area.centre());
            let from = Spot { level: *level, at: Some(thing.area.centre()) };
            self.world.passages.extend(leads_to.iter().map(|&other| Passage { from: other, to: from, lock: None }));
        }
        for name in missing {
            let unknown = UnknownName::among("level", name, self.world.levels.iter().map(|level| level.name.as_str()));
            let message = format!("a door in {:?} is left out: {unknown}", self.world.levels[*level].name);
            self.world.warnings.push(self.files[self.file_numbers[*level]].warning(name, message));
        }
        self.world.add_thing(*level, thing, leads_to);
    }

    /// The same point in the levels one step up or down.
    fn above_and_below(&self, level: usize, (x, y): Point) -> Vec<Spot> {
        let spot = |other: usize| {
            let (here, there) = self.world.levels[level].placing.zip(self.world.levels[other].placing)?;
            let at = (x + here.origin.0 - there.origin.0, y + here.origin.1 - there.origin.1);
            self.world.levels[other].floor.area.shared(Area { corner: at, size: (0.0, 0.0) })?;
            (here.world == there.world && here.depth.abs_diff(there.depth) == 1)
                .then_some(Spot { level: other, at: Some(at) })
        };
        (0..self.world.levels.len()).filter_map(spot).collect()
    }
}
