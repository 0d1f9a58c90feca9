//! An imported map has the doors that a player could really use, loads, and says what it left out.
//!
//! Levels are drawn as rows of text: `#` is a wall, `H` a ladder, `P` the player, and `D` a locked door.
#![cfg(feature = "cli")]

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use base64::Engine;
use serde_json::{Value, json};
use storyhelm::content::{Diagnostics, Memory};
use storyhelm::import::map::{Imported, Options, import};
use storyhelm::map::Map;

const OPEN: &str = "### ... ###";
const SHUT: &str = "### #.# ###";

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(files: &[(&str, String)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        Self(folder)
    }

    fn import(&self, name: &str, options: &Options) -> Result<Imported, Diagnostics> {
        import(self.0.path().join(name), options)
    }

    fn plainly(&self, name: &str) -> Imported {
        self.import(name, &Options::default()).unwrap()
    }

    fn refusal(&self, name: &str) -> String {
        self.import(name, &Options::default()).unwrap_err().to_string()
    }
}

fn loaded(imported: &Imported) -> Map {
    let (map, warnings) = Map::load("map.ron", &Memory::default().with("map.ron", imported.text.as_str())).unwrap();
    assert_eq!(warnings.0, []);
    map
}

/// As `a-b`, or `a>b` for one way.
fn doors(imported: &Imported) -> Vec<String> {
    let map = loaded(imported);
    let name = |room| map.rooms().name(room);
    let shown =
        map.doors().iter().map(|door| [name(door.from), name(door.to)].join(if door.one_way { ">" } else { "-" }));
    shown.collect()
}

fn cells(drawing: &str) -> (usize, usize, Vec<u32>) {
    let values = drawing.chars().filter(|&c| c != ' ').map(|c| u32::from(c == '#') + 2 * u32::from(c == 'H'));
    (drawing.find(' ').unwrap_or(drawing.len()), drawing.split(' ').count(), values.collect())
}

fn entity(kind: &str, iid: &str, (x, y): (usize, usize), fields: &[(&str, Value)]) -> Value {
    let fields: Vec<_> = fields.iter().map(|(name, value)| json!({"__identifier": name, "__value": value})).collect();
    json!({"__identifier": kind, "iid": iid, "px": [16 * x, 16 * y], "width": 16, "height": 16, "fieldInstances": fields})
}

fn level(name: &str, (x, y): (i32, i32), drawing: &str, mut entities: Vec<Value>) -> Value {
    let (columns, rows, values) = cells(drawing);
    for (index, mark) in drawing.replace(' ', "").char_indices() {
        let at = (index % columns, index / columns);
        entities.extend((mark == 'P').then(|| entity("Player", "", at, &[])));
        entities.extend((mark == 'D').then(|| entity("Door", "", at, &[("lockedWith", json!("Brass"))])));
    }
    json!({
        "identifier": name, "iid": format!("iid-{name}"), "worldX": 16 * x, "worldY": 16 * y, "pxWid": 16 * columns, "pxHei": 16 * rows,
        "layerInstances": [
            {"__identifier": "Entities", "__cWid": columns, "__gridSize": 16, "entityInstances": entities},
            {"__identifier": "Collisions", "__cWid": columns, "__gridSize": 16, "intGridCsv": values},
        ],
    })
}

fn project(mut content: Value) -> String {
    let values = json!([{"value": 1, "identifier": "granite"}, {"value": 2, "identifier": "ladder"}]);
    content["defs"] = json!({"layers": [{"identifier": "Collisions", "intGridValues": values}]});
    serde_json::to_string_pretty(&content).unwrap()
}

fn free_layout(levels: &[Value]) -> Folder {
    Folder::with(&[("w.ldtk", project(json!({"worldLayout": "Free", "levels": levels})))])
}

fn reference(entity: &str, level: &str) -> Value {
    json!({"entityIid": entity, "levelIid": format!("iid-{level}")})
}

#[test]
fn levels_that_touch_are_joined_only_where_both_sides_are_open() {
    let folder = free_layout(&[
        level("east", (3, 0), "### ... #H#", vec![]),
        level("hall", (0, 0), "### .P. ###", vec![]),
        level("under_hall", (0, 3), "#.# #.. ###", vec![]),
        level("under_east", (3, 3), "#.# ..# ###", vec![]),
        level("corner", (-3, -3), "... ... ...", vec![]),
    ]);
    let imported = folder.plainly("w.ldtk");
    assert_eq!(doors(&imported), ["east-hall", "east-under_east", "under_hall-under_east"]);
    assert_eq!((imported.start.as_str(), &imported.left_out[..]), ("hall", &["corner".to_owned()][..]));
    assert!(imported.diagnostics.to_string().contains("no way leads there from \"hall\": \"corner\""));
    assert!(imported.text.contains("// hall and under_hall touch, but no way leads across."));
    let map = loaded(&imported);
    assert_eq!(map.rooms().ids().map(|room| map.position(room)).collect::<Vec<_>>(), [(1, 0), (0, 0), (0, 1), (1, 1)]);

    let joined = |options| doors(&folder.import("w.ldtk", &options).unwrap());
    assert!(joined(Options { ignore_walls: true, ..Options::default() }).contains(&"hall-under_hall".to_owned()));
    assert_eq!(joined(Options { walls: vec!["collisions".into()], ..Options::default() }), ["east-hall"]);
    let unknown = folder.import("w.ldtk", &Options { walls: vec!["Hedges".into()], ..Options::default() });
    assert!(unknown.unwrap_err().to_string().contains("\"Hedges\""));
}

#[test]
fn the_blank_outside_the_walls_is_no_way_through() {
    let folder =
        free_layout(&[level("a", (0, 0), "... ### #P# ###", vec![]), level("b", (3, 0), "... ### #.# ###", vec![])]);
    assert_eq!(folder.plainly("w.ldtk").left_out, ["b"]);
}

#[test]
fn splitting_makes_rooms_between_door_entities() {
    let folder = free_layout(&[level("a", (0, 0), "###### #P.D.. ######", vec![]), level("b", (6, 0), OPEN, vec![])]);
    assert_eq!(doors(&folder.plainly("w.ldtk")), ["a-b"]);
    let split = folder.import("w.ldtk", &Options { split: true, ..Options::default() }).unwrap();
    assert_eq!(doors(&split), ["a.1-a.2", "a.2-b"]);
    assert!(split.text.contains("(\"a.1\", \"a.2\"), // lockedWith: Brass"));
}

#[test]
fn a_linear_layout_of_external_levels_follows_their_order() {
    let stub = |name: &str| json!({"identifier": name, "worldX": -1, "worldY": -1, "pxWid": 48, "pxHei": 48, "layerInstances": null, "externalRelPath": format!("w/{name}.ldtkl")});
    let main = project(json!({"worldLayout": "LinearVertical", "levels": [stub("a"), stub("b"), stub("c")]}));
    let apart = |name, drawing| level(name, (0, 0), drawing, vec![]).to_string();
    let files = [
        ("w.ldtk", main),
        ("w/a.ldtkl", apart("a", SHUT)),
        ("w/b.ldtkl", apart("b", "### #P# ###")),
        ("w/c.ldtkl", apart("c", SHUT)),
    ];
    let imported = Folder::with(&files).plainly("w.ldtk");
    assert_eq!((doors(&imported), imported.start.as_str()), (vec!["a-b".to_owned(), "b-c".to_owned()], "b"));
    assert!(imported.text.contains("(id: \"c\", at: (0, 2))"));
    assert!(Folder::with(&files[..3]).refusal("w.ldtk").contains("level \"c\" is saved in"));
    assert!(Folder::with(&files).refusal("w/a.ldtkl").contains("import the project's .ldtk file"));
}

#[test]
fn worlds_are_joined_by_teleports_and_not_by_buttons() {
    let things = vec![
        entity("Teleport", "out", (1, 1), &[("target", reference("in", "hall"))]),
        entity("DoorButton", "", (1, 1), &[("targets", json!([reference("bell", "vault")]))]),
        entity("Exit", "", (1, 1), &[("to_level", json!("Valt"))]),
    ];
    let below = [
        level("hall", (0, 0), SHUT, vec![entity("Pad", "in", (1, 1), &[])]),
        level("vault", (9, 0), SHUT, vec![entity("Bell", "bell", (1, 1), &[])]),
    ];
    let worlds = json!([{"identifier": "Above", "levels": [level("hall", (0, 0), SHUT, things)]}, {"identifier": "Below", "levels": below}]);
    let imported = Folder::with(&[("w.json", project(json!({"levels": [], "worlds": worlds})))]).plainly("w.json");
    assert_eq!(doors(&imported), ["Above/hall>Below/hall"]);
    assert_eq!(imported.left_out, ["vault"]);
    assert!(imported.diagnostics.to_string().contains("unknown level \"Valt\"; did you mean \"vault\"?"));
}

#[test]
fn depths_are_joined_only_by_stairs() {
    let upstairs = |things| {
        let mut loft = level("loft", (0, 0), OPEN, vec![]);
        loft["worldDepth"] = json!(1);
        doors(&free_layout(&[level("barn", (0, 0), OPEN, things), loft]).plainly("w.ldtk"))
    };
    assert_eq!(upstairs(vec![entity("Stairs", "", (1, 1), &[])]), ["barn-loft"]);
    assert!(upstairs(vec![]).is_empty());
}

fn tmx(inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map width=\"3\" height=\"3\" tilewidth=\"16\" tileheight=\"16\">\n<tileset firstgid=\"1\" source=\"art.tsx\"/>\n{inside}\n</map>"
    )
}

fn tile_layer(name: &str, drawing: &str, encoding: &str) -> String {
    let tiles = cells(drawing).2;
    // Flipped, which a wall may be.
    let bytes: Vec<u8> = tiles.iter().flat_map(|&tile| (tile * 0x8000_0001).to_le_bytes()).collect();
    let base64 = |compression: &str, packed: &[u8]| {
        format!(
            "<data encoding=\"base64\" compression=\"{compression}\">\n {}\n</data>",
            base64::prelude::BASE64_STANDARD.encode(packed)
        )
    };
    let (mut packed, level) = (Vec::new(), flate2::Compression::fast());
    let data = match encoding {
        "csv" => format!("<data encoding=\"csv\">\n{}</data>", format!("{tiles:?}").trim_matches(['[', ']'])),
        "xml" => {
            format!("<data>{}</data>", tiles.iter().map(|tile| format!("<tile gid=\"{tile}\"/>")).collect::<String>())
        }
        "" => base64("", &bytes),
        compression => {
            match compression {
                "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
                "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(&bytes).unwrap(),
                _ => ruzstd::encoding::compress(&bytes[..], &mut packed, ruzstd::encoding::CompressionLevel::Fastest),
            }
            base64(compression, &packed)
        }
    };
    format!("<layer name=\"{name}\" width=\"3\" height=\"3\">{data}</layer>")
}

/// Maps `a`, `b` and `c` from west to east, of which only the last is shut.
fn three_in_a_row(map: impl Fn(&str) -> String, more: &[(&str, String)]) -> Imported {
    let listed = |name: &str, x: i32| json!({"fileName": name, "x": x, "y": 0});
    let world = json!({"type": "world", "maps": [listed("a.tmx", 0), listed("b.tmx", 48), listed("c.tmx", 96)]});
    let files = [("w.world", world.to_string()), ("a.tmx", map(OPEN)), ("b.tmx", map(OPEN)), ("c.tmx", map(SHUT))];
    Folder::with(&[&files, more].concat()).plainly("w.world")
}

#[test]
fn walls_are_read_in_every_encoding() {
    for encoding in ["csv", "xml", "", "zlib", "gzip", "zstd"] {
        let layers = |drawing: &str| {
            tile_layer("trees_nonblocking", "### ### ###", encoding) + &tile_layer("Walls", drawing, encoding)
        };
        let imported = three_in_a_row(|drawing| tmx(&format!("<group>{}</group>", layers(drawing))), &[]);
        assert_eq!(doors(&imported), ["a-b"], "{encoding}");
    }
}

#[test]
fn walls_may_be_solid_tiles_or_rectangles_or_chunks() {
    let ground = |drawing: &str| tmx(&tile_layer("Ground", drawing, "csv"));
    let tileset =
        r#"<tileset><tile id="0"><properties><property name="collides" value="true"/></properties></tile></tileset>"#;
    assert_eq!(doors(&three_in_a_row(ground, &[("art.tsx", tileset.to_owned())])), ["a-b"]);
    let without_artwork = three_in_a_row(ground, &[]);
    assert_eq!(doors(&without_artwork), ["a-b", "b-c"]);
    assert!(without_artwork.diagnostics.to_string().contains("no walls were found"));

    let fence = |drawing: &str| {
        format!("<object x=\"0\" y=\"0\" width=\"16\" height=\"{}\"/>", if drawing == SHUT { 48 } else { 16 })
    };
    let fenced = |drawing: &str| tmx(&format!("<objectgroup name=\"collision\">{}</objectgroup>", fence(drawing)));
    assert_eq!(doors(&three_in_a_row(fenced, &[])), ["a-b"]);

    let infinite = |drawing: &str| {
        let walls =
            json!({"name": "solid", "chunks": [{"x": -3, "y": -3, "width": 3, "height": 3, "data": cells(drawing).2}]});
        json!({"width": 30, "height": 20, "tilewidth": 16, "tileheight": 16, "layers": [walls]}).to_string()
    };
    assert_eq!(doors(&three_in_a_row(infinite, &[])), ["a-b"]);
}

#[test]
fn a_world_places_maps_by_pattern_and_names_those_that_are_missing() {
    let pattern = json!({"regexp": r"ow_(-?\d+)_(\d+)\.tmx", "multiplierX": 48, "multiplierY": 48});
    let world = json!({"maps": [{"fileName": "gone.tmx", "x": 0, "y": 48}], "patterns": [pattern]}).to_string();
    let map = || tmx(&tile_layer("walls", OPEN, "csv"));
    let imported =
        Folder::with(&[("w.world", world), ("ow_-1_0.tmx", map()), ("ow_0_0.tmx", map()), ("other.tmx", map())])
            .plainly("w.world");
    assert_eq!(doors(&imported), ["ow_-1_0-ow_0_0"]);
    assert!(imported.diagnostics.to_string().contains("\"gone.tmx\" does not exist"));
}

fn object(attributes: &str, properties: &[(&str, &str)]) -> String {
    let properties: String =
        properties.iter().map(|(name, value)| format!("<property name={name:?} value={value:?}/>")).collect();
    format!(
        "<objectgroup name=\"things\"><object {attributes}><properties>{properties}</properties></object></objectgroup>\n"
    )
}

fn town() -> Folder {
    let town = [
        object("type=\"warp\"", &[("destination", "porch"), ("map", "inside/灯台")]),
        object("template=\"hole.tx\"", &[("target", "pit")]),
        object("type=\"door\"", &[("destination", "pit"), ("dest_map", "pitt")]),
        object("type=\"slime\"", &[("level", "hard"), ("target", "secret")]),
        object("", &[("whither", "secret")]),
    ];
    let back =
        json!({"name": "doors", "objects": [{"x": 0, "y": 0, "properties": [{"name": "map_name", "value": "town"}]}]});
    Folder::with(&[
        ("town.tmx", tmx(&town.concat())),
        ("hole.tx", "<template><object type=\"portal\"/></template>".to_owned()),
        (
            "inside/灯台.tmj",
            format!(
                "\u{feff}{}\r\n",
                json!({"width": 3, "height": 3, "tilewidth": 16, "tileheight": 16, "layers": [back]})
            ),
        ),
        ("pit.tmx", tmx("")),
        ("secret.tmx", tmx(&object("", &[("act", "teleport town.tmx,1,2")]))),
        ("dialogue.json", "{\"hello\": 1}".to_owned()),
    ])
}

#[test]
fn doors_are_followed_and_a_broken_one_is_named() {
    let imported = town().plainly("town.tmx");
    assert_eq!(doors(&imported), ["town-灯台", "town>pit"]);
    let [warning] = &imported.diagnostics.0[..] else { panic!("{}", imported.diagnostics) };
    assert_eq!(warning.message, "a door in \"town\" is left out: unknown map \"pitt\"; did you mean \"pit\"?");
    assert!(warning.file.ends_with("town.tmx") && warning.line == 6, "{warning}");
}

#[test]
fn options_name_doors_and_the_start() {
    let with = |options| town().import("town.tmx", &options);
    let more = with(Options { door_properties: vec!["whither".into()], ..Options::default() }).unwrap();
    assert!(doors(&more).contains(&"town-secret".to_owned()));
    assert_eq!(with(Options { start: Some("pit".into()), ..Options::default() }).unwrap().left_out, ["town", "灯台"]);
    let misspelt = with(Options { start: Some("twon".into()), ..Options::default() }).unwrap_err();
    assert!(misspelt.to_string().contains("did you mean \"town\"?"));
}

#[test]
fn a_folder_starts_where_most_can_be_reached() {
    let imported = town().plainly("");
    assert_eq!((imported.start.as_str(), imported.rooms), ("secret", 4));
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let walls = |data: &str| tmx(&format!("<layer name=\"walls\" width=\"3\" height=\"3\">{data}</layer>"));
    let cases = [
        (String::new(), "bad:1:1: error: this is not an LDtk or Tiled file"),
        ("[1]".to_owned(), "not an LDtk project, a Tiled world or a Tiled map"),
        ("{\"defs\": {},\n\"levels\": [7]}".to_owned(), "bad:2:12: error: this is not a valid LDtk project"),
        ("{\"defs\": {}}".to_owned(), "there are no levels"),
        (r#"{"patterns": [{"regexp": "(a)"}]}"#.to_owned(), "two groups"),
        (tmx("<layer>"), "bad:5:1: error: this is not valid XML"),
        (tmx("").replace("tilewidth=\"16\"", "tilewidth=\"0\""), "is not from 1 to a billion pixels"),
        (tmx(&("<group>".repeat(100_000) + &"</group>".repeat(100_000))), "nested"),
        (walls("<data encoding=\"csv\">1,x</data>"), "\"x\" is not the number of a tile"),
        (
            walls("<data encoding=\"csv\">1,1</data>"),
            "bad:4:13: error: in the layer \"walls\": its tile data does not hold the 9 cells",
        ),
        (walls("<data encoding=\"base64\" compression=\"zlib\">AAAA</data>"), "damaged"),
        (walls("<data/>").replacen("\"3\"", "\"9000\"", 2), "limit of 32000000 cells"),
    ];
    for (text, expected) in cases {
        let refusal = Folder::with(&[("bad", text)]).refusal("bad");
        assert!(refusal.contains(expected), "{refusal}");
    }
}

#[test]
fn the_command_writes_what_check_accepts_and_overwrites_only_if_asked() {
    let folder = town();
    let run = |line: &str| {
        Command::new(env!("CARGO_BIN_EXE_storyhelm")).current_dir(&folder.0).args(line.split(' ')).output().unwrap()
    };
    let result: Value = serde_json::from_slice(&run("import map town.tmx --out map.ron --json").stdout).unwrap();
    assert_eq!([&result["rooms"], &result["doors"], &result["one_way"]], [3, 1, 1]);
    assert!(run("check map.ron").status.success());

    let written = || std::fs::read_to_string(folder.0.path().join("map.ron")).unwrap();
    assert_eq!(run("import map pit.tmx --out map.ron").status.code(), Some(1));
    assert!(written().contains("start: \"town\""));
    assert!(run("import map pit.tmx --out map.ron --force").status.success());
    assert!(written().contains("start: \"pit\""));
    assert_eq!(run("import map pit.tmx --out pit.tmx --force").status.code(), Some(1));
}

fn outside(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("STORYHELM_OUTSIDE").expect("STORYHELM_OUTSIDE names a folder"))
        .join("maps")
        .join(path)
}

#[test]
#[ignore = "reads other projects' files from STORYHELM_OUTSIDE"]
fn ldtks_top_down_sample() {
    let path = outside("ldtk-topdown/Typical_TopDown_example.ldtk");
    let whole = import(&path, &Options::default()).unwrap();
    assert_eq!(doors(&whole), ["World_Level_0-World_Level_1", "World_Level_0-World_Level_2"]);
    let split = import(&path, &Options { split: true, ..Options::default() }).unwrap();
    assert_eq!((split.rooms, split.doors, split.text.matches("lockedWith: Key").count()), (11, 10, 2));
}

#[test]
#[ignore = "reads other projects' files from STORYHELM_OUTSIDE"]
fn the_arcade_community_rpg() {
    let imported = import(outside("community-rpg/main_map.json"), &Options::default()).unwrap();
    let expected = [
        "main_map-farmhouse",
        "main_map-graveyard_dungeon",
        "graveyard_dungeon-graveyard_dungeon_second_level",
        "graveyard_dungeon_second_level-dungeon_lvl_three_maze",
    ];
    assert_eq!(doors(&imported), expected);
    assert_eq!(imported.diagnostics.0, []);
}
