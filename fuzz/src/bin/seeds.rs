//! Writes each target's first inputs, made from the project's samples, into a folder of the given one.

#[path = "../../../crates/diva/tests/diva/comfy.rs"]
mod comfy;

use std::io::{self, Read};
use std::path::PathBuf;
use std::{env, fs};

use flate2::read::ZlibDecoder;
// This is built with the targets, and their instrumentation calls into libFuzzer.
use libfuzzer_sys as _;
use minmaxer_armor::SAMPLE_FILES;
use minmaxer_fuzz::{EVENTS, REPLAY_HEADER};
use minmaxer_wars_arena::protocol::{GAME_OVER, client_hello, encode_move, encode_opening, encode_tick};
use minmaxer_wars_engine::{Action, Filter, Match, Point, RuleSet, Side};

/// A target's name, and an input.
type Seed = (&'static str, Vec<u8>);

macro_rules! sample {
    ($path:literal) => {
        include_bytes!(concat!("../../../crates/", $path)).to_vec()
    };
}

fn main() -> io::Result<()> {
    let corpus = PathBuf::from(env::args_os().nth(1).unwrap_or("corpus".into()));
    for (number, (target, bytes)) in [text(), diva(), armor(), director(), wars()?].concat().into_iter().enumerate() {
        fs::create_dir_all(corpus.join(target))?;
        fs::write(corpus.join(target).join(format!("seed-{number}")), bytes)?;
    }
    Ok(())
}

fn text() -> Vec<Seed> {
    let table = "\u{FEFF}title\r\ntime;\"a \"\"b\"\"\n\"\r\n12,5;○\r\n";
    let utf16 = table.encode_utf16().flat_map(u16::to_le_bytes).collect();
    [table.into(), utf16, b"\x8E\x9E\x8A\xD4\t1\r".to_vec()].map(|bytes| ("text_table", bytes)).into()
}

fn diva() -> Vec<Seed> {
    let target = |kind: i32| [6, kind, 0, 0, 0, 0, 0, 0];
    let script =
        [&[0x1405_0921, 28, 120, 3], &target(5)[..], &[1, 50_000, 58, 1000], &target(15), &[1, 900_000, 32, 0]];
    let songs = "pv_001.song_name=提灯\npv_001.song_name_en=Lanterns\npv_001.difficulty.extreme.0.level=PV_LV_08_5\n\
                 pv_001.difficulty.extreme.0.script_file_name=rom/script/pv_001_extreme.dsc\n";
    vec![
        ("diva_csv", sample!("diva/tests/frozen/chart-v1.csv")),
        ("diva_csv", "時間\ntime;press;hold\n0:40,5;○×;○\n41;△".into()),
        ("diva_dsc", script.concat().into_iter().flat_map(i32::to_le_bytes).collect()),
        ("diva_csfm", comfy::comfy_chart().split_off("CSFM".len())),
        ("diva_route", sample!("diva/tests/frozen/route-v1.json")),
        ("diva_sheet", sample!("diva/tests/frozen/sheet-v1.csv")),
        ("diva_sheet", sample!("diva/tests/frozen/sheet-v1.txt")),
        ("diva_songs", songs.into()),
    ]
}

fn armor() -> Vec<Seed> {
    let tables = (0..).zip(SAMPLE_FILES).map(|(choice, &(_, bytes))| ("armor_tables", [&[choice], bytes].concat()));
    let others = [
        ("armor_charms", sample!("armor/samples/charms.txt")),
        ("armor_charms", sample!("armor/tests/frozen/charms-v1.json")),
        ("armor_charms", "2,Might,4,Vigor,-6".into()),
        ("armor_pieces", sample!("armor/tests/frozen/pieces-v1.json")),
        ("armor_pieces", "Cragram Helm II\nDuskowl Gauntlets III\nMight Gem 1".into()),
        ("armor_query", sample!("armor/tests/frozen/query-v1.json")),
    ];
    tables.chain(others).chain(minmaxer_fuzz::levels::seeds()).collect()
}

fn director() -> Vec<Seed> {
    let config = sample!("director/samples/config-v1.toml");
    // With its checksum, hardly a changed save would be looked into.
    let unsealed = |save: &str| format!("{}}}", save.split(",\"checksum\"").next().unwrap_or(save)).into_bytes();
    let save = unsealed(include_str!("../../../crates/director/samples/save-v1.json"));
    let campaign =
        r#"{"config":"","policy":"paper","seed":7,"deeds":[{"raid":"mansion"},{"steps":[{"intent":"leave"},1]}]}"#;
    let tiled = "<map orientation='orthogonal' width='5' height='1' tilewidth='8' tileheight='8'>\
                 <tileset firstgid='1' source='a.tsx'/><layer name='ground' width='5' height='1'>\
                 <data encoding='csv'>1,2,2,2,1</data></layer><objectgroup>\
                 <object name='hall' type='room' x='8' y='0' width='16' height='8'/></objectgroup></map>\0\
                 <tileset><tile id='0'><properties><property name='solid' value='true'/></properties></tile></tileset>";
    let packed = tiled.replace("'csv'>1,2,2,2,1", "'base64'>AQAAAAIAAAACAAAAAgAAAAEAAAA=");
    let ldtk = r#"{"defs":{"layers":[{"identifier":"Grid","intGridValues":[{"value":2,"identifier":"walls"}]}]},
        "worldLayout":"Free","levels":[{"identifier":"L","worldX":-8,"worldY":0,"worldDepth":0,"pxWid":32,"pxHei":16,
        "layerInstances":[{"__identifier":"Grid","__type":"IntGrid","__cWid":4,"__cHei":2,"__gridSize":8,
        "intGridCsv":[2,1,1,1,2,1,1,1]}]}]}"#;
    vec![
        ("director_c", [b"\0\0", EVENTS].concat()),
        ("director_c", [&config, &save, EVENTS].join(&0)),
        ("director_config", config),
        ("director_events", EVENTS.into()),
        ("director_playtest", EVENTS.into()),
        ("director_save", save),
        ("director_campaign", campaign.into()),
        ("director_config", sample!("director/samples/config-v2.toml")),
        ("director_events", sample!("director/samples/log-v1.jsonl")),
        ("director_playtest", sample!("director/samples/log-v1.jsonl")),
        ("director_save", unsealed(include_str!("../../../crates/director/samples/save-v2.json"))),
        ("director_level", sample!("director-sim/samples/museum.tmj")),
        ("director_level", tiled.into()),
        ("director_level", packed.into()),
        ("director_level", ldtk.into()),
    ]
}

fn wars() -> io::Result<Vec<Seed>> {
    let centre = Point::new(100.0, 100.0);
    let actions = [
        Action::Select(Filter::all(None)),
        Action::Assign(1),
        Action::Move { by: centre, max_speed: 0.0 },
        Action::Rotate { centre, angle: 1.0, max_speed: 0.0, max_angular_speed: 0.0 },
        Action::Scale { centre, factor: 0.5, max_speed: 0.0 },
        Action::Strike { at: centre, spotter: 1 },
        Action::Produce { facility: 1, kind: None },
    ];
    let mut game = Match::new(RuleSet::Final, 1);
    let mut to_bot = Vec::new();
    let mut from_bot = client_hello("token");
    encode_opening(game.view(Side::First).briefing(), &mut to_bot);
    for (tick, action) in actions.into_iter().enumerate() {
        if tick < 2 {
            encode_tick(game.view(Side::First), tick == 0, &mut to_bot);
        }
        from_bot.extend(encode_move(Some(action)));
        game.step([Some(action); 2]);
    }
    to_bot.extend(GAME_OVER);
    let replay = game.replay(["one", "two"]).expect("a game from a seed has a replay").to_bytes();
    let mut unpacked = Vec::new();
    ZlibDecoder::new(&replay[REPLAY_HEADER.len()..]).read_to_end(&mut unpacked)?;
    let record = [
        r#""vehicles":[{"id":1,"x":9,"y":9,"playerId":1,"durability":100,"maxSpeed":0.3,"type":"TANK"},"#,
        r#"{"id":2,"x":19,"y":9,"playerId":2,"durability":10,"maxSpeed":0.4,"type":"IFV"}]}"#,
        "\n",
        r#"{"tickIndex":1,"orders":[{"id":1,"action":"MOVE","x":5,"y":0,"angle":0,"maxSpeed":0,"maxAngularSpeed":0}],"#,
        r#""decoratedVehicleById":{"1":{"orderId":1,"orderExecuted":true}},"players":[{"id":1,"score":1}],"effects":["#,
        r#"{"type":"VEHICLE_ATTACK","attributes":{"vehicleId":1,"targetId":2}},"#,
        r#"{"type":"VEHICLE_REPAIR","attributes":{"vehicleId":2,"targetId":1}},"#,
        r#"{"type":"VEHICLE_DEATH","x":19,"y":9,"attributes":{"id":2}}],"vehicles":[{"id":1,"x":9.3,"durability":90}]}"#,
    ];
    Ok(vec![
        ("wars_replay", replay),
        ("wars_replay", unpacked),
        ("wars_replay", sample!("wars-engine/samples/version-1-wide-selection.mmwars")),
        ("wars_drawings", sample!("wars-engine/samples/version-2.mmwars.drawings")),
        ("wars_record", record.concat().into()),
        ("wars_drawings", sample!("wars-engine/samples/version-1.mmwars.drawings")),
        ("wars_drawings", "draw 3 plan circle 10 10 5".into()),
        ("wars_weights", sample!("wars-bot/samples/weights-version-1.toml")),
        ("wars_server", from_bot),
        ("wars_client", to_bot),
    ])
}
