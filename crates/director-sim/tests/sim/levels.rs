use std::io::Write;

use base64::Engine;
use minmaxer_director_sim::SAMPLE_LEVEL;
use proptest::prelude::*;
use serde_json::json;

use super::*;

/// Two rooms with a gap between them, and one that is walled off.
const THREE_ROOMS: [&str; 5] = ["#############", "#...#...#...#", "#.......#...#", "#...#...#...#", "#############"];

fn numbers(rows: &[&str], wall: u32, floor: u32) -> Vec<u32> {
    rows.concat().bytes().map(|tile| if tile == b'#' { wall } else { floor }).collect()
}

fn tmj(rows: &[&str], objects: serde_json::Value) -> String {
    let width = rows[0].len();
    let height = rows.len();
    let walls = json!({ "name": "Walls", "width": width, "height": height, "data": numbers(rows, 1, 0) });
    let layers = json!([{ "name": "group", "layers": [walls] }, { "name": "things", "objects": objects }]);
    json!({ "orientation": "orthogonal", "width": width, "height": height, "tilewidth": 8, "tileheight": 8, "layers": layers }).to_string()
}

fn tmx(layer: &str, data: &str, rest: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<map orientation='orthogonal' width='13' height='5' tilewidth='8' tileheight='8'>{rest}\n\
         <layer name='{layer}' width='13' height='5'>{data}</layer></map>"
    )
}

fn csv(tiles: &[u32]) -> String {
    format!("<data encoding='csv'>{}</data>", tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",\n"))
}

fn packed(compression: &str, bytes: &[u8]) -> String {
    let bytes = match compression {
        "zlib" => {
            let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "gzip" => {
            let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
            encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest),
        _ => bytes.to_vec(),
    };
    let text = base64::engine::general_purpose::STANDARD.encode(bytes);
    format!("<data encoding='base64' compression='{compression}'>\n {text}\n</data>")
}

fn summary(level: &Level) -> String {
    let rooms = level.rooms().iter().map(|room| format!("{} {:?}", room.id, &room.pos[..2]));
    rooms.chain(level.links().iter().map(|(a, b)| format!("{a}-{b}"))).collect::<Vec<_>>().join("; ")
}

#[test]
fn every_way_of_storing_a_tiled_map_gives_the_same_rooms() {
    let flipped = numbers(&THREE_ROOMS, 0xA000_0001, 0x8000_0000);
    let bytes: Vec<_> = flipped.iter().flat_map(|tile| tile.to_le_bytes()).collect();
    let tags: String = flipped.iter().map(|tile| format!("<tile gid='{tile}'/>")).collect();
    let chunk =
        csv(&flipped).replace("'csv'>", "'csv'><chunk x='0' y='0' width='13' height='5'>").replace("</", "</chunk></");
    let mut maps = vec![
        tmj(&THREE_ROOMS, json!([])),
        format!("\u{FEFF}\r\n{}", tmx(" ＷＡＬＬＳ ", &csv(&flipped).replace(',', ";"), "")),
        tmx("walls", &format!("<data>{tags}</data>"), ""),
        tmx("walls", &chunk, "").replace("<map", "<map infinite='1'"),
        tmx("ground", &csv(&numbers(&THREE_ROOMS, 0x4000_0007, 8)), "<tileset firstgid='5' source='sets\\a.tsx'/>"),
    ];
    maps.extend(["", "zlib", "gzip", "zstd"].map(|compression| tmx("walls", &packed(compression, &bytes), "")));
    let tile =
        |id, value| format!("<tile id='{id}'><properties><property name='solid' value='{value}'/></properties></tile>");
    for map in maps {
        let open = |path: &str| {
            assert_eq!(path, "sets/a.tsx");
            Ok(format!("<tileset>{}{}</tileset>", tile(2, true), tile(3, false)).into_bytes())
        };
        let level = Level::read(map.as_bytes(), None, open).unwrap();
        assert_eq!(summary(&level), "r1 [2.7, 2.5]; r2 [6.5, 2.5]; r3 [10.5, 2.5]; r1-r2", "{map}");
    }
}

#[test]
fn marked_rooms_keep_their_names_and_are_linked_through_corridors_and_doors() {
    let room = |name, x| json!({ "name": name, "class": "Room", "x": x, "y": 8, "width": 24, "height": 24 });
    let door = json!({ "type": "door", "gid": 3, "x": 64, "y": 24, "width": 8, "height": 8 });
    let level = read(&tmj(&THREE_ROOMS, json!([room("hall", 8), room("hall", 40), room("", 72), door]))).unwrap();
    assert_eq!(summary(&level), "hall [2.5, 2.5]; hall 2 [6.5, 2.5]; r3 [10.5, 2.5]; hall-hall 2; hall 2-r3");
    let museum = read(SAMPLE_LEVEL).unwrap();
    assert_eq!((museum.rooms().len(), museum.links().len()), (20, 29));
}

#[test]
fn guards_of_an_imported_level_patrol_the_part_that_is_played() {
    let patrolled = |rows: &[&str]| {
        let start = read(&tmj(rows, json!([]))).unwrap().raid_start("bank").guards(1);
        let mut plan = minmaxer_director::Director::new(Config::default()).unwrap().start_raid(&start).unwrap();
        plan.guards[0].rooms.sort();
        (start.guard_start, plan.guards[0].rooms.join(" "))
    };
    assert_eq!(patrolled(&THREE_ROOMS), (None, "r1 r2".into()));
    let first_is_walled_off = ["#############", "#...#...#...#", "#...#.......#", "#...#...#...#", "#############"];
    assert_eq!(patrolled(&first_is_walled_off), (Some("r2".into()), "r2 r3".into()));
}

#[test]
fn ldtk_rooms_are_linked_across_level_borders_but_not_across_depths() {
    let stage = |x: i32, depth: i32| {
        let cells = numbers(&["#####", "#...#", ".....", "#...#", "#####"], 2, 1);
        let layer = json!({ "__identifier": "Grid", "__type": "IntGrid", "__cWid": 5, "__cHei": 5, "__gridSize": 8, "intGridCsv": cells });
        json!({ "identifier": "L", "worldX": x, "worldY": 0, "worldDepth": depth, "pxWid": 40, "pxHei": 40, "layerInstances": [layer] })
    };
    let defs =
        json!({ "layers": [{ "identifier": "Grid", "intGridValues": [{ "value": 2, "identifier": "walls" }] }] });
    let project = json!({ "defs": defs, "worldLayout": "Free", "levels": [stage(-40, 0), stage(0, 0), stage(0, 1)] });
    assert_eq!(summary(&read(&project.to_string()).unwrap()), "r1 [-2.5, 2.5]; r2 [2.5, 2.5]; r3 [11.5, 2.5]; r1-r2");
}

#[test]
fn a_bad_level_is_refused_with_its_cause() {
    let good = tmx("walls", &csv(&numbers(&THREE_ROOMS, 1, 0)), "");
    for (text, wanted) in [
        (good.replace("orthogonal", "isometric"), "\"isometric\""),
        (good.replace("walls", "stone"), "there are: \"stone\""),
        (good.replace("0,", "1,"), "no floor"),
        (good.replace("tilewidth='8'", "tilewidth='NaN'"), "line 2, column 1: `tilewidth`"),
        (good.replace("width='13'", "width='2000000000'"), "limit"),
        (good[..200].to_owned(), "not valid XML"),
        (tmx("walls", &csv(&[1, 0]), ""), "has 2 tiles, but its size calls for 65"),
        (tmx("walls", &csv(&[1]), ""), "has 1 tile, but its size calls for 65"),
        (tmx("walls", &packed("zlib", &vec![0; 1 << 22]), ""), "more than the 65 tiles"),
        (tmx("ground", &csv(&[1; 65]), "<tileset firstgid='1' source='gone.tsx'/>"), "gone.tsx: no such file"),
        ("<map>".repeat(100_000), "nested"),
        (
            format!(
                "{{\"orientation\": \"orthogonal\", \"layers\": {}[]{}}}",
                "[{\"layers\":".repeat(999),
                "}]".repeat(999)
            ),
            "nested objects",
        ),
        (format!("<map {}/>", "a='' ".repeat(999)), "too many attributes"),
        (format!("{{\"layers\": [{}]}}", "{},".repeat(1_000_000)), "too many objects"),
        ("<tileset/>".to_owned(), "not a Tiled map"),
        ("{}".to_owned(), "neither"),
    ] {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn on_any_floor_touching_rooms_are_linked_and_a_raid_can_be_played(tiles in prop::collection::vec("[.]{3}[.#]{15}", 12)) {
        let rows: Vec<_> = tiles.iter().map(String::as_str).collect();
        let level = read(&tmj(&rows, json!([]))).unwrap();
        let at = level.room_at();
        let mut touching = std::collections::BTreeSet::new();
        for (y, x) in (0..12).flat_map(|y| (0..18).map(move |x| (y, x))) {
            prop_assert!(at[y][x].is_none() || rows[y].as_bytes()[x] == b'.');
            for other in [at[y].get(x + 1), at.get(y + 1).map(|row| &row[x])].into_iter().flatten() {
                touching.extend(at[y][x].zip(*other).filter(|(a, b)| a != b).map(|(a, b)| (a.min(b), a.max(b))));
            }
        }
        let id = |room: u32| level.rooms()[room as usize].id.clone();
        prop_assert_eq!(level.links(), touching.into_iter().map(|(a, b)| (id(a), id(b))).collect::<Vec<_>>());

        let mut campaign = Campaign::new(&game(Policy::Adaptive).on_level(&level).unwrap(), 1);
        let mut bot = Bot::new(Persona::Expert, 1);
        while campaign.raids().len() < 2 && bot.advance(&mut campaign) {}
        prop_assert!(campaign.raids().iter().all(|raid| raid.seconds < 1000.0));
    }
}

#[test]
fn the_cases_from_real_projects_have_their_rooms_and_links() {
    let Some(data) = minmaxer_real_data::real_data("director") else { return };
    for (file, walls, wanted) in [
        ("public/director/door-tile.tmx", None, (2, 1)),
        ("public/director/top-left-door.tmx", None, (2, 1)),
        ("public/director/polygon-door.tmx", None, (2, 1)),
        ("public/director/object-walls.tmx", Some("Collisions"), (2, 0)),
        ("public/director/object-walls-and-art.tmx", Some("Collisions"), (2, 0)),
        ("public/director/object-walls-and-art.tmx", None, (2, 0)),
        ("public/director/tiled-1.1.json", None, (2, 0)),
        ("public/director/polygon-room.tmx", None, (2, 1)),
        ("public/director/ldtk-0.5.ldtk", None, (2, 0)),
        ("use/template-rotation.tmx", None, (2, 1)),
    ] {
        let path = data.join("../../cases").join(file);
        let open = |name: &str| Ok(std::fs::read(path.with_file_name(name)).unwrap());
        let level = Level::read(&std::fs::read(&path).unwrap(), walls, open).unwrap();
        assert_eq!((level.rooms().len(), level.links().len()), wanted, "{file}");
    }
    let level = read(&std::fs::read_to_string(data.join("../../cases/public/director/polygon-room.tmx")).unwrap());
    let names: Vec<_> = level.unwrap().rooms().iter().map(|room| room.id.clone()).collect();
    assert_eq!(names, ["hall", "store"]);
}

#[test]
fn shapes_make_walls_rooms_and_doors() {
    let open = csv(&[0; 65]);
    let wall = "<objectgroup name='Collisions'><object x='48' y='0' width='8' height='40'/></objectgroup>";
    let with = |objects: &str| {
        let tiles = "<tileset firstgid='1' objectalignment='topleft'><tile id='0' type='door'/></tileset>";
        let level =
            read(&tmx("art", &open, &format!("{tiles}{wall}<objectgroup name='things'>{objects}</objectgroup>")))
                .unwrap();
        (level.rooms().len(), level.links().len())
    };
    assert_eq!(with(""), (2, 0));
    assert_eq!(with("<object gid='1' x='48' y='0' width='8' height='8'/>"), (2, 1));
    assert_eq!(with("<object type='door' x='56' y='16'><polygon points='0,0 -8,0 -8,8 0,8'/></object>"), (2, 1));
    assert_eq!(with("<object type='room' x='0' y='0'><polygon points='0,0 40,0 0,40'/></object>"), (1, 0));
}
