//! A query with its names looked up, and the gear that it leaves the hunter.

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, did_you_mean, quote};

use crate::names::{Dictionary, Kind};
use crate::points::tables::{Game, Id, MAX_SLOTS, PARTS, Points, Rank, Talisman};
use crate::{Charm, Class, Element, Gender, Language, Part, Query, Region, limits, points::rules};

#[derive(Clone, Debug)]
pub(crate) struct Goal {
    /// In the query's order, each once.
    pub skills: Vec<Id>,
    pub class: Class,
    pub gender: Gender,
    pub rank: Rank,
    pub weapon_slots: u8,
    pub charms: Vec<Talisman>,
    /// For each part, the pieces that bear the pinned name; empty with no pin.
    pub pins: [Vec<Id>; PARTS],
    /// In the query's order.
    pub exclusions: Vec<Exclusion>,
    pub region: Region,
    pub allow_event: bool,
    pub allow_arena: bool,
    pub allow_bad: bool,
    pub min_resist: Vec<(Element, i16)>,
}

/// Everything that bears one excluded name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Exclusion {
    pub pieces: [Vec<Id>; PARTS],
    pub decorations: Vec<Id>,
}

/// What the filters let through.
pub(crate) struct Wardrobe {
    /// By falling defence. `None` is the empty part.
    pub pieces: [Vec<Option<Id>>; PARTS],
    pub decorations: Vec<Id>,
}

impl Goal {
    pub fn new(game: &Game, query: &Query) -> Result<Self, InputError> {
        check_count("skills", query.skills.len(), limits::WANTED_SKILLS)?;
        check_count("charms", query.charms.len(), limits::CHARMS)?;
        check_count("exclusions", query.exclude.len(), limits::EXCLUSIONS)?;
        if query.weapon_slots > MAX_SLOTS {
            return Err(InputError::new(format!("a weapon has 0 to {MAX_SLOTS} slots, not {}", query.weapon_slots)));
        }
        let mut skills = Vec::new();
        for name in &query.skills {
            let skill = game.wanted_skill(name)?;
            if !skills.contains(&skill) {
                skills.push(skill);
            }
        }
        let mut pins: [Vec<Id>; PARTS] = Default::default();
        for (&part, name) in &query.pin {
            pins[part as usize] = game.pinned(part, name)?;
        }
        let reached = |given: Option<u32>, last: u8| given.unwrap_or(0).min(last.into()) as u8;
        let rank = Rank { hub: reached(query.hub, game.last.hub), village: reached(query.village, game.last.village) };
        let resist = |(&element, &least): (&Element, &i32)| {
            let most = limits::RESISTANCE_SUM;
            let fits = i16::try_from(least).ok().filter(|least| (-most..=most).contains(least));
            let refusal = || InputError::new(format!("the least {element} resistance must be from -{most} to {most}"));
            fits.map(|least| (element, least)).ok_or_else(refusal)
        };
        Ok(Self {
            skills,
            class: query.class,
            gender: query.gender,
            rank: if query.hub.or(query.village).is_some() { rank } else { game.last },
            weapon_slots: query.weapon_slots,
            charms: game.talismans(&query.charms)?,
            pins,
            exclusions: query.exclude.iter().map(|name| game.exclusion(name)).collect::<Result<_, _>>()?,
            region: query.region,
            allow_event: query.allow_event,
            allow_arena: query.allow_arena,
            allow_bad: query.allow_bad,
            min_resist: query.min_resist.iter().map(resist).collect::<Result<_, _>>()?,
        })
    }

    pub fn wardrobe(&self, game: &Game) -> Wardrobe {
        let banned = |count: usize, ids: &dyn Fn(&Exclusion) -> &[Id]| {
            let mut banned = vec![false; count];
            self.exclusions.iter().flat_map(ids).for_each(|&id| banned[usize::from(id)] = true);
            banned
        };
        let pieces = std::array::from_fn(|part| {
            let banned = banned(game.pieces[part].len(), &|exclusion| &exclusion.pieces[part]);
            let pinned = &self.pins[part];
            let allowed = |&&id: &&Id| {
                (pinned.is_empty() || pinned.contains(&id))
                    && !banned[usize::from(id)]
                    && rules::obstacle(game.piece(part, id), self).is_none()
            };
            let mut choices = Vec::with_capacity(banned.len() + 1);
            choices.extend(game.by_defence[part].iter().filter(allowed).map(|&id| Some(id)));
            choices.extend(pinned.is_empty().then_some(None));
            choices
        });
        let banned = banned(game.decorations.len(), &|exclusion| &exclusion.decorations);
        let usable = |&id: &Id| !banned[usize::from(id)] && game.decoration(id).unlock.is_open(self.rank);
        Wardrobe { pieces, decorations: (0..game.decorations.len() as Id).filter(usable).collect() }
    }
}

impl Game {
    pub(crate) fn talismans(&self, charms: &[Charm]) -> Result<Vec<Talisman>, InputError> {
        let cite =
            |index: usize, error: InputError| InputError::new(format!("charm {index} (from 0): {}", error.cause));
        charms.iter().enumerate().map(|(index, charm)| self.talisman(charm).map_err(|e| cite(index, e))).collect()
    }

    pub(crate) fn talisman(&self, charm: &Charm) -> Result<Talisman, InputError> {
        if charm.slots > MAX_SLOTS {
            return Err(InputError::new(format!("a charm has 0 to {MAX_SLOTS} slots, not {}", charm.slots)));
        }
        if charm.skills.len() > 2 {
            return Err(InputError::new(format!("a charm has at most two trees, not {}", charm.skills.len())));
        }
        let mut points = Points::default();
        for (name, value) in &charm.skills {
            let tree =
                self.tree_names.one(name, Kind::Tree).map_err(|error| self.tree_not_skill(name).unwrap_or(error))?;
            let fault = if value.unsigned_abs() > limits::POINTS as u32 {
                format!("must have from -{0} to {0} points, not {value}", limits::POINTS)
            } else if *value != 0 && self.is_for_pieces_only(tree) {
                "cannot be on a charm".to_owned()
            } else if points.get(tree) != 0 {
                "is on this charm twice".to_owned()
            } else {
                points.add(tree, *value as i16);
                continue;
            };
            return Err(InputError::new(format!("{} {fault}", quote(name))));
        }
        Ok(Talisman { slots: charm.slots, points })
    }

    pub(crate) fn is_for_pieces_only(&self, tree: Id) -> bool {
        [self.torso_up, self.secret_arts, self.talisman_boost].contains(&Some(tree))
    }

    fn tree_not_skill(&self, name: &str) -> Option<InputError> {
        let tree = self.tree(self.skill(*self.skill_names.find(name).first()?).tree).name.get(language_of(name));
        Some(InputError::new(format!("{} is a skill, and a charm needs its tree: {}", quote(name), quote(tree))))
    }

    fn wanted_skill(&self, name: &str) -> Result<Id, InputError> {
        self.skill_names.one(name, Kind::Skill).map_err(|error| match self.tree_names.find(name) {
            &[tree] if !self.tree(tree).skills.is_empty() && self.skill_names.find(name).is_empty() => {
                let skills = self.tree(tree).skills.iter().rev();
                let skills: Vec<String> = skills.map(|&id| quote(self.skill(id).name.get(language_of(name)))).collect();
                InputError::new(format!("{} is a tree; ask for one of its skills: {}", quote(name), skills.join(", ")))
            }
            _ => error,
        })
    }

    fn pinned(&self, part: Part, name: &str) -> Result<Vec<Id>, InputError> {
        let names = &self.piece_names[part as usize];
        if !names.find(name).is_empty() {
            return Ok(names.find(name).to_vec());
        }
        let elsewhere = Part::ALL.iter().find(|&&other| !self.piece_names[other as usize].find(name).is_empty());
        Err(InputError::new(match elsewhere {
            Some(other) => format!("{} is worn on the {other}, not the {part}", quote(name)),
            None => format!("unknown {part} piece {}{}", quote(name), did_you_mean(name, names.names())),
        }))
    }

    fn exclusion(&self, name: &str) -> Result<Exclusion, InputError> {
        let all = || self.piece_names.iter().chain([&self.decoration_names]);
        let exact = all().any(|names| !names.exactly(name).is_empty());
        if !exact && all().all(|names| names.find(name).is_empty()) {
            let hint = did_you_mean(name, all().flat_map(Dictionary::names));
            return Err(InputError::new(format!("unknown piece or decoration {}{hint}", quote(name))));
        }
        let find = |names: &Dictionary| if exact { names.exactly(name) } else { names.find(name) }.to_vec();
        Ok(Exclusion { pieces: self.piece_names.each_ref().map(find), decorations: find(&self.decoration_names) })
    }
}

/// The language in which to answer a mistyped name.
fn language_of(name: &str) -> Language {
    if name.is_ascii() { Language::English } else { Language::Japanese }
}
