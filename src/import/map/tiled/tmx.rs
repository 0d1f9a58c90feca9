//! Tiled's XML formats: maps, tilesets and object templates.

use std::str::FromStr;

use roxmltree::Node;

use super::document::{Cells, Chunk, Layer, Map, Object, Template, Tile, Tileset};
use crate::content::Diagnostics;
use crate::import::map::conventions::Field;
use crate::import::source::Source;

const MAX_NESTING: usize = 64;

type Read<T> = Result<T, Diagnostics>;

#[derive(Clone, Copy)]
struct Element<'a> {
    node: Node<'a, 'a>,
    source: &'a Source,
}

pub(super) fn read_map(source: &Source) -> Read<Map> {
    with_root(source, "map", |map| {
        Ok(Map {
            orientation: map.optional("orientation")?,
            width: map.required("width")?,
            height: map.required("height")?,
            tilewidth: map.required("tilewidth")?,
            tileheight: map.required("tileheight")?,
            layers: layers(map, 0)?,
            tilesets: map.children(&["tileset"]).map(tileset).collect::<Read<_>>()?,
            properties: properties(map),
        })
    })
}

pub(super) fn read_tileset(source: &Source) -> Read<Tileset> {
    with_root(source, "tileset", tileset)
}

pub(super) fn read_template(source: &Source) -> Read<Template> {
    with_root(source, "template", |template| {
        Ok(Template { object: template.children(&["object"]).next().map(object).transpose()?.unwrap_or_default() })
    })
}

fn with_root<T>(source: &Source, tag: &str, read: impl FnOnce(Element) -> Read<T>) -> Read<T> {
    let document = source.xml()?;
    let root = Element { node: document.root_element(), source };
    if root.node.has_tag_name(tag) { read(root) } else { Err(root.error(format!("expected a Tiled <{tag}>"))) }
}

fn layers(parent: Element, depth: usize) -> Read<Vec<Layer>> {
    if depth > MAX_NESTING {
        return Err(parent.error(format!("groups are nested past the limit of {MAX_NESTING} levels")));
    }
    let read = |layer: Element| {
        let mut read = Layer {
            name: layer.or_default("name")?,
            class: layer.or_default("class")?,
            offsetx: layer.or_default("offsetx")?,
            offsety: layer.or_default("offsety")?,
            objects: layer.children(&["object"]).map(object).collect::<Read<_>>()?,
            layers: layers(layer, depth + 1)?,
            properties: properties(layer),
            ..Layer::default()
        };
        if let Some(data) = layer.children(&["data"]).next() {
            let encoding = data.node.attribute("encoding");
            (read.width, read.height) = (layer.required("width")?, layer.required("height")?);
            read.compression = data.or_default("compression")?;
            read.chunks = data.children(&["chunk"]).map(|element| chunk(element, encoding)).collect::<Read<_>>()?;
            read.data = read.chunks.is_empty().then(|| cells(data, encoding)).transpose()?;
        }
        Ok(read)
    };
    parent.children(&["layer", "objectgroup", "group"]).map(read).collect()
}

fn chunk(chunk: Element, encoding: Option<&str>) -> Read<Chunk> {
    Ok(Chunk {
        x: chunk.required("x")?,
        y: chunk.required("y")?,
        width: chunk.required("width")?,
        height: chunk.required("height")?,
        data: cells(chunk, encoding)?,
    })
}

fn cells(data: Element, encoding: Option<&str>) -> Read<Cells> {
    let text = data.node.text().unwrap_or_default();
    let number = |item: &str| item.parse().map_err(|_| data.error(format!("{item:?} is not the number of a tile")));
    let plain: Read<_> = match encoding {
        Some("base64") => return Ok(Cells::Base64(text.to_owned())),
        Some("csv") => text.split(',').map(str::trim).filter(|item| !item.is_empty()).map(number).collect(),
        Some(other) => Err(data.error(format!("unknown encoding {other:?}"))),
        None => data.children(&["tile"]).map(|tile| tile.or_default("gid")).collect(),
    };
    plain.map(Cells::Plain)
}

fn object(object: Element) -> Read<Object> {
    Ok(Object {
        name: object.or_default("name")?,
        kind: object.or_default("type")?,
        class: object.or_default("class")?,
        x: object.or_default("x")?,
        y: object.or_default("y")?,
        width: object.or_default("width")?,
        height: object.or_default("height")?,
        gid: object.optional("gid")?,
        template: object.optional("template")?,
        properties: properties(object),
    })
}

fn tileset(tileset: Element) -> Read<Tileset> {
    let tile = |tile: Element| {
        let kind = tile.optional("type")?.unwrap_or(tile.or_default("class")?);
        Ok(Tile { id: tile.or_default("id")?, kind, properties: properties(tile) })
    };
    Ok(Tileset {
        firstgid: tileset.or_default("firstgid")?,
        source: tileset.optional("source")?,
        tiles: tileset.children(&["tile"]).map(tile).collect::<Read<_>>()?,
    })
}

/// The members of a class count as properties of their own.
fn properties(owner: Element) -> Vec<Field> {
    let all = owner.children(&["properties"]).flat_map(|list| list.node.descendants());
    let field = |property: Node| {
        let value = property.attribute("value").or(property.text())?.trim().to_owned();
        Some(Field { name: property.attribute("name")?.to_owned(), value })
    };
    all.filter_map(field).collect()
}

impl Element<'_> {
    fn children(self, tags: &'static [&str]) -> impl Iterator<Item = Self> {
        self.node
            .children()
            .filter(|node| tags.contains(&node.tag_name().name()))
            .map(move |node| Self { node, ..self })
    }

    fn error(self, message: String) -> Diagnostics {
        let at = self.node.document().text_pos_at(self.node.range().start);
        self.source.error_at((at.row as usize, at.col as usize), message)
    }

    fn optional<T: FromStr>(self, name: &str) -> Read<Option<T>> {
        let parse = |text: &str| {
            text.parse().map_err(|_| self.error(format!("{name}={text:?} is not a number that fits here")))
        };
        self.node.attribute(name).map(parse).transpose()
    }

    fn or_default<T: FromStr + Default>(self, name: &str) -> Read<T> {
        self.optional(name).map(Option::unwrap_or_default)
    }

    fn required<T: FromStr>(self, name: &str) -> Read<T> {
        self.optional(name)?.ok_or_else(|| self.error(format!("missing attribute {name:?}")))
    }
}
