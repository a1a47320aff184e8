//! Small random games in which every special rule comes up often, and random queries for them.

use minmaxer_armor::{Charm, Class, Element, Game, Gender, OwnPiece, Part, Query, Region};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::twin::{Effect, Item, Skill, Twin};

pub const LAST_RANK: u32 = 4;
/// The most points that a charm table gives, either way.
pub const MOST_ROLLED: i32 = 4;

/// A kind of charm: its name, the hub that opens it, its two tables of (tree, least, most), and its rolls for slots.
pub struct Kind {
    pub name: &'static str,
    pub hub: u32,
    pub skills: [Vec<(usize, i32, i32)>; 2],
    pub slot_rolls: Vec<[i32; 3]>,
}

pub struct Invented {
    pub twin: Twin,
    pub game: Game,
    pub kinds: Vec<Kind>,
    pub random: Pcg64Mcg,
    /// The trees before Secret Arts and Talisman Boost.
    plain: usize,
}

impl Invented {
    /// A game of at most `most_sets` choices of five pieces.
    pub fn new(seed: u64, most_sets: usize) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        // Some have so many trees that a query's rows need a second vector.
        let plain = if seed % 8 == 7 { 18 } else { random.random_range(2..=5) };
        let mut twin = Twin { trees: (0..plain).map(|tree| format!("tree{tree}")).collect(), ..Twin::default() };
        for tree in 0..plain {
            for threshold in [3, 6, 10, 15, -3, -7] {
                if threshold == 3 || random.random_bool(0.65) {
                    let class = *[0, 0, 0, 0, 1, 2].choose(&mut random).unwrap();
                    twin.skills.push(Skill {
                        name: format!("tree{tree} {threshold:+}"),
                        tree,
                        threshold,
                        class,
                        contains: Vec::new(),
                    });
                }
            }
        }
        add_compounds(&mut twin, &mut random);
        add_effects(&mut twin, &mut random);
        twin.secret_arts = Some(plain);
        twin.talisman_boost = Some(plain + 1);
        for (tree, name) in [(plain, "秘術"), (plain + 1, "護石強化")] {
            twin.trees.push(name.to_owned());
            twin.skills.push(Skill { name: format!("{name} on"), tree, threshold: 10, ..Skill::default() });
        }

        let mut counts = [0, 1, 0, 0, 0];
        for _ in 0..40 {
            let part = random.random_range(0..5);
            counts[part] += 1;
            counts[part] -= usize::from(counts.iter().map(|count| count + 1).product::<usize>() > most_sets);
        }
        let switches = random.random_bool(0.4);
        let spread = *[2, 6, 150].choose(&mut random).unwrap();
        for (part, count) in counts.into_iter().enumerate() {
            for number in 0..count {
                let mut piece = piece(&mut random, plain, switches);
                piece.name = format!("{} {number}", Part::ALL[part]);
                piece.defence = random.random_range(0..spread);
                piece.first_defence = random.random_range(0..spread);
                if part != 1 && random.random_bool(0.17) {
                    piece.torso_up = true;
                    piece.slots = 0;
                    piece.points = Vec::new();
                }
                twin.pieces[part].push(piece);
            }
        }
        // The last ranks are those of the tables, so something must come last.
        twin.pieces[1][0].enough = [LAST_RANK; 2];
        twin.pieces[1][0].required = [0; 2];
        let gem_trees: Vec<usize> = (0..plain.min(3)).collect();
        for number in 0..random.random_range(1..=4) {
            let slots = *[1, 1, 2, 3].choose(&mut random).unwrap();
            let amounts = [random.random_range(slots..=slots + 2), *[0, -1, -1, -2, 1].choose(&mut random).unwrap()];
            let points =
                gem_trees.choose_multiple(&mut random, 2).copied().zip(amounts).filter(|entry| entry.1 != 0).collect();
            let (enough, required) = unlock(&mut random);
            twin.decorations.push(Item {
                name: format!("gem {number}"),
                slots,
                points,
                enough,
                required,
                ..Item::default()
            });
        }
        let kinds = vec![kind("mystery", 1, plain, &mut random), kind("shining", 3, plain, &mut random)];
        Self { game: Game::load(&files(&twin, &kinds)).unwrap(), twin, kinds, random, plain }
    }

    pub fn query(&mut self) -> Query {
        let twin = &self.twin;
        let random = &mut self.random;
        let count = random.random_range(0..=3);
        let skills =
            twin.skills.iter().filter(|skill| skill.threshold < 15).map(|skill| skill.name.clone()).collect::<Vec<_>>();
        let mut query = Query::new(skills.choose_multiple(random, count));
        query.class = Class::ALL.choose(random).copied();
        query.gender = *Gender::ALL.choose(random).unwrap();
        query.region = Region::ALL.choose(random).copied();
        query.hub = random.random_bool(0.3).then(|| random.random_range(1..=LAST_RANK + 1));
        query.village = random.random_bool(0.2).then(|| random.random_range(1..=LAST_RANK));
        query.weapon_slots = *[0, 0, 1, 2, 3].choose(random).unwrap();
        query.allow_event = random.random_bool(0.7);
        query.allow_arena = random.random_bool(0.7);
        query.allow_bad = random.random_bool(0.2);
        for _ in 0..random.random_range(0..=2) {
            let amounts = [random.random_range(1..=5), random.random_range(-5..=5)];
            let skills: Vec<(&String, i32)> =
                twin.trees[..self.plain].choose_multiple(random, 2).zip(amounts).collect();
            query.charms.push(Charm::new(*[0, 0, 1, 2, 3].choose(random).unwrap(), skills));
        }
        for (&part, pieces) in Part::ALL.iter().zip(&twin.pieces) {
            query.pin.extend(
                pieces.choose(random).filter(|_| random.random_bool(0.06)).map(|piece| (part, piece.name.clone())),
            );
        }
        let everything = twin.pieces.iter().flatten().chain(&twin.decorations);
        query.exclude = everything.filter(|_| random.random_bool(0.04)).map(|item| item.name.clone()).collect();
        let (chance, highest) = if self.plain > 5 { (0.9, -1) } else { (0.07, 4) };
        for &element in Element::ALL {
            query.min_resist.extend(random.random_bool(chance).then(|| (element, random.random_range(-6..=highest))));
        }
        query.allow_compound = random.random_bool(0.85);
        let some_points = |random: &mut Pcg64Mcg| {
            let amounts = [random.random_range(1..=6), random.random_range(-3..=3)];
            twin.trees[..self.plain].choose_multiple(random, 2).cloned().zip(amounts).collect()
        };
        if random.random_bool(0.15) {
            query.weapon_skills = some_points(random);
        }
        if random.random_bool(0.15) {
            let mut relic = OwnPiece::default();
            relic.name = Some("relic".to_owned());
            relic.part = Part::ALL.choose(random).copied();
            relic.slots = Some(random.random_range(0..=3));
            relic.defence = random.random_range(0..9);
            relic.skills = some_points(random);
            query.pieces.push(relic);
        }
        if random.random_bool(0.25) {
            let owned = twin.pieces.iter().flatten().filter(|_| random.random_bool(0.5));
            query.owned = Some(owned.map(|piece| piece.name.clone()).collect());
            query.prefer_owned = random.random_bool(0.6);
        }
        query
    }

    /// A query that gives the weapon's attack.
    pub fn armed_query(&mut self) -> Query {
        let mut query = self.query();
        query.attack = Some(self.random.random_range(50..=300));
        query.affinity = *[-100, -30, 0, 0, 20, 85, 100].choose(&mut self.random).unwrap();
        query.attack_bonus = *[0, 15].choose(&mut self.random).unwrap();
        if self.twin.effects.iter().any(|row| row.1 == "enraged") && self.random.random_bool(0.4) {
            query.uptime.insert("enraged".to_owned(), *[0, 33, 100].choose(&mut self.random).unwrap());
        }
        query
    }
}

/// Any skill may contain any others, so there are chains, circles and negative compounds too.
fn add_compounds(twin: &mut Twin, random: &mut Pcg64Mcg) {
    let all: Vec<usize> = (0..twin.skills.len()).collect();
    let mild: Vec<usize> = all.iter().copied().filter(|&at| twin.skills[at].threshold.abs() < 10).collect();
    for _ in 0..random.random_range(0..=5) {
        let count = random.random_range(1..=3);
        twin.skills[*mild.choose(random).unwrap()].contains = all.choose_multiple(random, count).copied().collect();
    }
}

/// Each series grows from 0 outwards, and its rows stand together.
fn add_effects(twin: &mut Twin, random: &mut Pcg64Mcg) {
    for tree in 0..twin.trees.len().min(5) {
        for (sign, condition, uptime) in [(1, "always", 100), (-1, "always", 100), (1, "enraged", 70), (1, "rare", 0)] {
            if (tree, sign, uptime) != (0, 1, 100) && random.random_bool(0.5) {
                continue;
            }
            let mut figures = [0; 4];
            for (at, skill) in twin.skills.iter().enumerate() {
                if skill.tree == tree && skill.threshold.signum() == sign {
                    for (figure, step) in figures.iter_mut().zip([4, 7, 20, 6]) {
                        *figure += i64::from(sign) * step * i64::from(random.random_bool(0.4));
                    }
                    twin.effects.push((at, condition, uptime, figures));
                }
            }
        }
    }
}

fn unlock(random: &mut Pcg64Mcg) -> ([u32; 2], [u32; 2]) {
    let enough = [(); 2].map(|()| *[1, 1, 1, 2, 3, 4, 99].choose(random).unwrap());
    (enough, if random.random_bool(0.15) { enough } else { [0; 2] })
}

fn piece(random: &mut Pcg64Mcg, plain: usize, switches: bool) -> Item {
    let trees: Vec<usize> = (0..plain).collect();
    let count = if plain > 5 { 3 + 2 * usize::from(!switches) } else { random.random_range(0..=3) };
    let chosen: Vec<usize> = trees.choose_multiple(random, count).copied().collect();
    let mut points: Vec<(usize, i32)> = chosen.into_iter().map(|tree| (tree, random.random_range(-4..=5))).collect();
    for tree in [plain, plain + 1] {
        points.extend((switches && random.random_bool(0.7)).then(|| (tree, random.random_range(-1..=6))));
    }
    let (enough, required) = unlock(random);
    let japan_only = random.random_bool(0.05);
    let mut rare = || *[0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2].choose(random).unwrap();
    Item {
        class: rare(),
        gender: rare(),
        event: japan_only || rare() == 1,
        arena: rare() == 1,
        japan_only,
        slots: *[0, 0, 0, 1, 1, 2, 3].choose(random).unwrap(),
        resistances: [(); 5].map(|()| random.random_range(-3..=3)),
        points,
        enough,
        required,
        ..Item::default()
    }
}

fn kind(name: &'static str, hub: u32, plain: usize, random: &mut Pcg64Mcg) -> Kind {
    let mut table = |lowest: i32, chance: f64| {
        let row = |tree| {
            random
                .random_bool(chance)
                .then(|| (tree, random.random_range(lowest..=1), random.random_range(1..=MOST_ROLLED)))
        };
        (0..plain).filter_map(row).collect()
    };
    let skills = [table(1, 0.8), table(-MOST_ROLLED, if hub > 1 { 0.9 } else { 0.0 })];
    let start = [random.random_range(0..60), random.random_range(60..80), random.random_range(80..100)];
    let slot_rolls = (1..=20).map(|fullness| start.map(|roll| (roll + 2 * fullness).min(100))).collect();
    Kind { name, hub, skills, slot_rolls }
}

/// The game in MHGU's layout.
fn files(twin: &Twin, kinds: &[Kind]) -> Vec<(String, String)> {
    let pairs = |item: &Item, count: usize| {
        let pair = |at: usize| {
            item.points.get(at).map_or(",".to_owned(), |&(tree, points)| format!("{},{points}", twin.trees[tree]))
        };
        (0..count).map(pair).collect::<Vec<_>>().join(",")
    };
    let unlock = |item: &Item| format!("{},{},{}", item.enough[0], item.enough[1], i32::from(item.required != [0; 2]));
    let piece = |piece: &Item| {
        let Item { name, gender, class, slots, defence, first_defence, .. } = piece;
        let resistances = piece.resistances.map(|resistance| resistance.to_string()).join(",");
        let points = if piece.torso_up { "torso,1,,,,,,,,".to_owned() } else { pairs(piece, 5) };
        let material = if piece.japan_only {
            "eastern"
        } else if piece.event {
            "ticket"
        } else {
            "ore"
        };
        let note = if piece.arena { "※闘技大会" } else { "" };
        format!(
            "{name},{gender},{class},X,{slots},{},{first_defence},{defence},{resistances},{points},{material},1,{note}\n",
            unlock(piece)
        )
    };
    let skill =
        |skill: &Skill| format!("{},{},{},{}\n", skill.name, twin.trees[skill.tree], skill.threshold, skill.class);
    let gem = |gem: &Item| format!("{},4,{},{},{}\n", gem.name, gem.slots, unlock(gem), pairs(gem, 2));
    let compound = |skill: &Skill| {
        let names = skill.contains.iter().map(|&part| format!(",{}", twin.skills[part].name));
        format!("{}{}\n", skill.name, names.collect::<String>())
    };
    let effect = |&(skill, condition, uptime, [percent, attack, affinity, critical]): &Effect| {
        format!("{},{condition},{uptime},{percent},{attack},{affinity},{critical}\n", twin.skills[skill].name)
    };
    let mut files = vec![
        (
            "compound_skills.txt".to_owned(),
            twin.skills.iter().filter(|skill| !skill.contains.is_empty()).map(compound).collect(),
        ),
        ("damage.csv".to_owned(), twin.effects.iter().map(effect).collect()),
        ("skills.txt".to_owned(), twin.skills.iter().map(skill).collect::<String>() + "torso,,,\n"),
        ("decorations.txt".to_owned(), twin.decorations.iter().map(gem).collect()),
        ("components.txt".to_owned(), "ticket,Event\neastern,jEvent\n".to_owned()),
    ];
    files.extend(
        Part::ALL
            .iter()
            .zip(&twin.pieces)
            .map(|(part, pieces)| (format!("{part}.txt"), pieces.iter().map(piece).collect())),
    );
    for kind in kinds {
        let path = |table: &str| format!("Charm Generation/{}_{table}.csv", kind.name);
        for (table, rows) in ["skill1", "skill2"].into_iter().zip(&kind.skills) {
            files.push((
                path(table),
                rows.iter().map(|&(tree, least, most)| format!("{},{least},{most}\n", twin.trees[tree])).collect(),
            ));
        }
        files.push((
            path("slots"),
            (1..).zip(&kind.slot_rolls).map(|(fullness, [a, b, c])| format!("{fullness},{a},{b},{c}\n")).collect(),
        ));
    }
    files
}
