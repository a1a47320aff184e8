//! A second, trusting reader of the six real folders, for the twin. Only the printed names come from the engine.

use std::collections::BTreeMap;
use std::path::Path;

use minmaxer_armor::{Game, Language, Part};

use crate::twin::{Item, Skill, Twin};

type Row = Vec<String>;

fn rows(path: &Path) -> Vec<Row> {
    let text = minmaxer_text::decode(&std::fs::read(path).unwrap_or_default()).unwrap();
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let cells = |line: &str| {
        line.split(',')
            .map(|cell| cell.trim().trim_matches('"').trim().to_owned())
            .chain(vec![String::new(); 9])
            .collect()
    };
    lines.map(cells).collect()
}

fn int(cell: &str) -> i32 {
    if cell.is_empty() { 0 } else { cell.parse().unwrap() }
}

pub fn read(name: &str, folder: &Path, game: &Game) -> Twin {
    let mut twin = if name == "mhfu" { freedom(folder) } else { later(name, folder) };
    let rename = |items: &mut [Item], names: Vec<&str>| {
        assert_eq!(items.len(), names.len());
        for (item, name) in items.iter_mut().zip(names) {
            item.name = name.to_owned();
        }
    };
    for (pieces, &part) in twin.pieces.iter_mut().zip(Part::ALL) {
        rename(pieces, game.piece_names(part, Language::English));
        for piece in pieces.iter_mut() {
            piece.japan_only |= piece.name.starts_with("(dummy)");
        }
    }
    rename(&mut twin.decorations, game.decoration_names(Language::English));
    let listed = game.skills("", Language::English);
    let trees: Vec<_> = listed.chunk_by(|a, b| a.tree == b.tree).collect();
    for skill in &mut twin.skills {
        let same = trees[skill.tree].iter().find(|info| info.points == skill.threshold).unwrap();
        (skill.name, twin.trees[skill.tree]) = (same.skill.to_owned(), same.tree.to_owned());
    }
    twin
}

fn add_skill(twin: &mut Twin, name: &str, tree: &str, threshold: i32, class: i32) {
    if !twin.trees.iter().any(|known| known == tree) {
        twin.trees.push(tree.to_owned());
    }
    let tree = twin.trees.iter().position(|known| known == tree).unwrap();
    twin.skills.push(Skill { name: name.to_owned(), tree, threshold, class, contains: Vec::new() });
}

/// Reads (tree, points) pairs. The only tree without skills is Torso Up.
fn with_points(twin: &Twin, cells: &[String], mut item: Item) -> Item {
    for pair in cells.chunks(2).filter(|pair| !pair[0].is_empty()) {
        match twin.trees.iter().position(|tree| *tree == pair[0]) {
            Some(tree) => item.points.push((tree, int(&pair[1]))),
            None => item.torso_up = true,
        }
    }
    item
}

fn later(name: &str, folder: &Path) -> Twin {
    let files = match name {
        "mh4-ganshimu" => ["SKILL", "DECO", "EQUIP_HEAD", "EQUIP_BODY", "EQUIP_ARM", "EQUIP_WST", "EQUIP_LEG"]
            .map(|file| format!("MH4{file}.csv")),
        _ => ["skills", "decorations", "head", "body", "arms", "waist", "legs"].map(|file| format!("{file}.txt")),
    };
    let [skills, decorations, pieces @ ..] = files.map(|file| rows(&folder.join(file)));
    let mut twin = Twin::default();
    let [tree, threshold] = match name {
        "mh3u" => [3, 4],
        "mhp3" => [2, 4],
        _ => [1, 2],
    };
    for row in skills.iter().filter(|row| !row[tree].is_empty()) {
        add_skill(&mut twin, &row[0], &row[tree], int(&row[threshold]), int(&row[threshold + 1]));
    }
    for row in ["compound_skills.txt", "conf/FUKUGO.txt"].iter().flat_map(|file| rows(&folder.join(file))) {
        let place = |name: &String| twin.skills.iter().position(|skill| skill.name == *name);
        let mut skills: Vec<usize> = row.iter().map_while(place).collect();
        let compound = skills.remove(0);
        twin.skills[compound].contains = skills;
    }
    [twin.secret_arts, twin.talisman_boost] =
        ["秘術", "護石強化"].map(|name| twin.trees.iter().position(|tree| tree == name));

    // Brings a row to MH4U's columns, and reads its ranks.
    let ranked = |mut row: Row, hub: usize| {
        if name == "mhp3" {
            row.remove(1);
        }
        let both = name == "mhgu" && row.remove(hub + 2) == "1";
        let enough = [hub, hub + 1].map(|column| int(&row[column]) as u32);
        (row, Item { enough, required: if both { enough } else { [0; 2] }, ..Item::default() })
    };
    for (row, item) in decorations.into_iter().map(|row| ranked(row, 3)) {
        twin.decorations.push(with_points(&twin, &row[5..9], Item { slots: int(&row[2]), ..item }));
    }
    let components = rows(&folder.join("components.txt"));
    let marks: BTreeMap<&String, &Row> =
        components.iter().map(|row| (&row[usize::from(name == "mh3u")], row)).collect();
    for (part, rows) in pieces.iter().enumerate() {
        let is_repeat = |at: usize| name == "mhp3" && rows[..at].iter().any(|earlier| earlier[..33] == rows[at][..33]);
        for (row, item) in (0..rows.len()).filter(|&at| !is_repeat(at)).map(|at| ranked(rows[at].clone(), 5)) {
            let has = |mark: &str| {
                row[24..]
                    .iter()
                    .any(|cell| cell == mark || marks.get(cell).is_some_and(|row| row.iter().any(|cell| cell == mark)))
            };
            let piercing =
                !["mh4u", "mhgu"].contains(&name) && (row[0].ends_with("ピアス") || row[0].contains("Piercing"));
            let item = Item {
                gender: int(&row[1]),
                class: int(&row[2]),
                slots: int(&row[4]),
                defence: int(&row[8]),
                first_defence: int(&row[7]),
                resistances: if ["mh3u", "mhp3"].contains(&name) { [9, 10, 12, 11, 13] } else { [9, 10, 11, 12, 13] }
                    .map(|at| int(&row[at])),
                event: has("Event") || has("jEvent") || has("※イベントクエスト"),
                arena: piercing || has("Arena") || has("※闘技大会") || has("※Ｇ級闘技大会"),
                japan_only: has("jEvent"),
                west_only: name == "mh4u" && row[24] == "女神の抱擁",
                unisex_in_west: name == "mh4u" && row[24] == "モジュール機能",
                ..item
            };
            let piece = with_points(&twin, &row[14..24], item);
            twin.pieces[part].push(piece);
        }
    }
    twin
}

fn freedom(folder: &Path) -> Twin {
    let mut twin = Twin::default();
    let mut tree = String::new();
    for row in rows(&folder.join("skills.txt")).iter().filter(|row| !row[0].starts_with("tag=")) {
        match row[0].split_once(" \"") {
            Some((threshold, _)) => add_skill(&mut twin, "", &tree, int(threshold), 0),
            None => tree.clone_from(&row[0]),
        }
    }
    let ranked = |cells: &[String], slots: &str| {
        let rank = |text: &str| if text == "10" { 99 } else { int(text) as u32 };
        let roads = [&cells[0], &cells[1]];
        Item {
            enough: roads.map(|cell| rank(cell.trim_end_matches('!').rsplit('!').next().unwrap())),
            required: roads.map(|cell| cell.split_once('!').map_or(0, |(required, _)| rank(required))),
            slots: slots.matches('O').count() as i32,
            ..Item::default()
        }
    };
    for row in rows(&folder.join("decorations.csv")) {
        twin.decorations.push(with_points(&twin, &[6, 5, 8, 7].map(|at| row[at].clone()), ranked(&row[3..], &row[2])));
    }
    let one_of = |cell: &str, two: [&str; 2]| two.iter().position(|&word| word == cell).map_or(0, |at| at as i32 + 1);
    for (part, name) in Part::ALL.iter().enumerate() {
        for row in rows(&folder.join(format!("{name}.csv")))
            .iter()
            .skip(2)
            .filter(|row| row[2] != "FlynFighterPass" || row[0] != "Felyne Piercing")
        {
            let item = Item {
                defence: int(&row[10]),
                first_defence: int(&row[10]),
                resistances: [11, 14, 12, 15, 13].map(|at| int(&row[at])),
                gender: one_of(&row[16], ["Male", "Female"]),
                class: one_of(&row[17], ["Blade", "Gunner"]),
                arena: row[0].contains("Piercing"),
                ..ranked(&row[19..], &row[21])
            };
            let piece = with_points(&twin, &row[22..32], item);
            twin.pieces[part].push(piece);
        }
    }
    twin
}
