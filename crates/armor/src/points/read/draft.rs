//! A game while its tables are being read.

use std::collections::HashMap;

use minmaxer_text::limits::check_count;
use minmaxer_text::table::Row;
use minmaxer_text::{InputError, canonical, message, quote};

use super::cells::{self, Table};
use crate::limits;
use crate::names::{Dictionary, Id, Kind, Name};
use crate::points::tables::{BODY, Decoration, Label, Piece, Points, Recipe, SKILL_BONUS, Skill, Tables, Tree};
use crate::terms::{Class, Language};

const SECRET_ARTS: &str = "秘術";
const TALISMAN_BOOST: &str = "護石強化";

/// What a material says about the pieces that need it.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub event: bool,
    pub japan_only: bool,
    pub west_only: bool,
    pub arena: bool,
}

#[derive(Default)]
pub struct Draft {
    pub tables: Tables,
    /// The language that the tables themselves are in.
    pub language: Language,
    /// For each row of the list of materials, its material.
    pub listed_materials: Vec<Id>,
    /// The categories that `tags.txt` lists, which name files translate.
    pub listed_categories: usize,
    pub marks: Vec<Marks>,
    /// Each tree's place in the game's menus, where the tables give it.
    pub menu_order: HashMap<Id, i32>,
    new_trees: HashMap<String, Id>,
    /// Trees and skills by the names that other tables use.
    trees: Dictionary,
    skills: Dictionary,
    materials: HashMap<String, Id>,
    /// By canonical name, so that a piece keeps its marks however its row spells them. Only marked materials are
    /// kept this way, because working out the canonical name of every material would slow loading.
    marked_materials: HashMap<String, Id>,
}

impl Draft {
    pub fn own_name(&self, name: &str) -> Name {
        if self.language == Language::English { Name::new(name, "") } else { Name::new("", name) }
    }

    /// The tree of this name, added if it is new.
    pub fn add_tree(&mut self, name: Name) -> Result<Id, InputError> {
        let key = name.get(self.language);
        if let Some(&known) = self.new_trees.get(key) {
            return Ok(known);
        }
        check_count("trees", self.tables.trees.len() + 1, limits::TREES)?;
        let id = self.tables.trees.len() as Id;
        self.new_trees.insert(key.to_owned(), id);
        self.tables.trees.push(Tree { name, ..Tree::default() });
        Ok(id)
    }

    pub fn add_torso_up(&mut self, name: Name) -> Result<(), InputError> {
        if self.tables.torso_up.is_some() {
            return Err(InputError::new(message!(
                "armor_skill_without_tree",
                "this skill has no tree; only one row may lack it, that of Torso Up"
            )));
        }
        self.tables.torso_up = Some(self.add_tree(name)?);
        Ok(())
    }

    pub fn add_skill(&mut self, name: Name, tree: Id, threshold: i16, class: Option<Class>) -> Result<(), InputError> {
        check_count("skills", self.tables.skills.len() + 1, limits::ROWS)?;
        // Skill +2 passes over a total of 0, so a threshold that the bonus alone reaches would not be a plain bound.
        if (0..=SKILL_BONUS).contains(&threshold) {
            return Err(InputError::new(message!(
                "armor_bad_threshold",
                "a skill's threshold must be negative or above {bonus}",
                bonus = SKILL_BONUS
            )));
        }
        let Tables { trees, skills, .. } = &mut self.tables;
        let entry = &mut trees[usize::from(tree)];
        let at = entry.skills.partition_point(|&other| skills[usize::from(other)].threshold < threshold);
        entry.skills.insert(at, skills.len() as Id);
        entry.bad_at = entry.bad_at.max((threshold < 0).then_some(threshold));
        skills.push(Skill { name, tree, threshold, class, ..Skill::default() });
        Ok(())
    }

    /// Ends the table of skills: from now on trees and skills can be looked up.
    pub fn close_skills(&mut self) {
        self.trees = Dictionary::plain(self.new_trees.iter().map(|(name, &id)| (name.as_str(), id)));
        self.skills = Dictionary::plain(self.tables.skills.iter().map(|skill| skill.name.get(self.language)).zip(0..));
        self.tables.secret_arts = self.new_trees.get(SECRET_ARTS).copied();
        self.tables.talisman_boost = self.new_trees.get(TALISMAN_BOOST).copied();
    }

    pub fn tree(&self, name: &str) -> Result<Id, InputError> {
        self.trees.one(name, Kind::Tree)
    }

    pub fn skill(&self, name: &str) -> Result<Id, InputError> {
        self.skills.one(name, Kind::Skill)
    }

    pub fn category(&mut self, name: &str) -> Result<Id, InputError> {
        let categories = &self.tables.categories;
        if let Some(known) = categories.iter().position(|known| known.get(self.language) == name) {
            return Ok(known as Id);
        }
        check_count("categories", categories.len() + 1, limits::TREES)?;
        self.tables.categories.push(self.own_name(name));
        Ok(self.tables.categories.len() as Id - 1)
    }

    pub fn file_under(&mut self, tree: Id, category: &str) -> Result<(), InputError> {
        let category = self.category(category)?;
        let categories = &mut self.tables.trees[usize::from(tree)].categories;
        if !categories.contains(&category) {
            categories.push(category);
        }
        Ok(())
    }

    fn material(&mut self, name: &str) -> Result<Id, InputError> {
        if let Some(&known) = self.materials.get(name) {
            return Ok(known);
        }
        check_count("materials", self.materials.len() + 1, limits::ROWS)?;
        let id = self.materials.len() as Id;
        self.materials.insert(name.to_owned(), id);
        self.tables.materials.push(self.own_name(name));
        self.marks.push(Marks::default());
        Ok(id)
    }

    /// The material that a recipe names.
    fn ingredient(&mut self, name: &str) -> Result<Id, InputError> {
        let known = self.materials.get(name).or_else(|| self.marked_materials.get(&canonical(name)));
        known.copied().map_or_else(|| self.material(name), Ok)
    }

    /// Reads `components.txt`, whose names stand in the given column.
    pub fn read_materials(&mut self, table: &Table<'_>, column: usize) -> Result<(), InputError> {
        table.each(|row| {
            let id = self.material(cells::name(row, column)?)?;
            let marked = |mark: &str| row.cells[column + 1..].iter().any(|cell| cell.eq_ignore_ascii_case(mark));
            let japan_only = marked("jEvent");
            let west_only = marked("eEvent");
            let event = japan_only || west_only || marked("Event");
            let marks = Marks { event, japan_only, west_only, arena: marked("Arena") };
            if marks.event || marks.arena {
                self.marked_materials.insert(canonical(row.cell(column)), id);
            }
            self.marks[usize::from(id)] = marks;
            self.listed_materials.push(id);
            Ok(())
        })
    }

    /// Reads rows of a skill and the skills that it contains.
    pub fn read_compounds(&mut self, table: &Table<'_>) -> Result<(), InputError> {
        let mut count = 0;
        table.each(|row| {
            count += 1;
            check_count("compound skills", count, limits::COMPOUNDS)?;
            let names = row.cells.iter().filter(|cell| !cell.is_empty());
            let mut skills = names.map(|name| self.skill(name)).collect::<Result<Vec<Id>, _>>()?;
            let compound = skills.remove(0);
            self.tables.skills[usize::from(compound)].contains = skills;
            Ok(())
        })
    }

    /// Reads pairs of columns: a tree, then its points. Returns whether one of them is Torso Up as well.
    pub fn points(
        &self,
        row: &Row,
        pairs: impl Iterator<Item = (usize, usize)>,
        blank_is_zero: bool,
    ) -> Result<(Points, bool), InputError> {
        let mut all = Points::default();
        let mut torso_up = false;
        for (name, value) in pairs {
            if row.cell(name).is_empty() {
                if !matches!(row.cell(value), "" | "0") {
                    return Err(cells::points_without_tree(value));
                }
                continue;
            }
            let tree = self.tree(row.cell(name))?;
            if Some(tree) == self.tables.torso_up {
                torso_up = true;
            } else if !(blank_is_zero && row.cell(value).is_empty()) {
                all.add(tree, cells::points(row, value, "the points")?);
            }
        }
        if all.list().iter().any(|&(_, points)| points.abs() > limits::POINTS) {
            return Err(InputError::new(message!(
                "armor_points_sum",
                "a tree that is listed twice adds up to over {most} points",
                most = limits::POINTS
            )));
        }
        Ok((all, torso_up))
    }

    /// Reads pairs of columns: a material, then its count. A cell that starts with `※` is a note.
    pub fn recipe(&mut self, row: &Row, pairs: impl Iterator<Item = (usize, usize)>) -> Result<Recipe, InputError> {
        let mut recipe = Recipe::new();
        for (name, count) in pairs.filter(|pair| !row.cell(pair.0).is_empty() && !row.cell(pair.0).starts_with('※')) {
            // The tables leave a few counts unknown, as an empty cell or a negative number.
            let count =
                if row.cell(count).is_empty() { 0 } else { cells::number(row, count, "the count", -99..=9999)? };
            recipe.push((self.ingredient(cells::name(row, name)?)?, count.max(0) as u16));
        }
        Ok(recipe)
    }

    pub fn add_piece(&mut self, part: usize, piece: Piece, label: Label) -> Result<(), InputError> {
        if piece.torso_up && part == BODY {
            return Err(InputError::new(message!("armor_torso_up_on_body", "a body piece cannot have Torso Up")));
        }
        self.tables.pieces[part].push(piece);
        self.tables.labels[part].push(label);
        Ok(())
    }

    pub fn add_decoration(&mut self, decoration: Decoration, torso_up: bool) -> Result<(), InputError> {
        check_count("decorations", self.tables.decorations.len() + 1, limits::DECORATIONS)?;
        if torso_up || decoration.points.list().iter().any(|&(tree, _)| self.tables.is_for_pieces_only(tree)) {
            let name = quote(decoration.name.get(self.language));
            return Err(InputError::new(message!(
                "armor_decoration_tree",
                "{name}: Torso Up, Secret Arts and Talisman Boost cannot be on a decoration",
                name = name
            )));
        }
        self.tables.decorations.push(decoration);
        Ok(())
    }

    /// Drops each piece that has the name and the figures of an earlier one.
    pub fn drop_repeats(&mut self) {
        for (pieces, labels) in self.tables.pieces.iter_mut().zip(&mut self.tables.labels) {
            let mut seen = std::collections::HashSet::new();
            let rows = pieces.drain(..).zip(labels.drain(..));
            let is_new = |(piece, label): &(Piece, Label)| {
                seen.insert((*piece, label.name.japanese.clone(), label.name.english.clone()))
            };
            (*pieces, *labels) = rows.filter(is_new).unzip();
        }
    }
}
