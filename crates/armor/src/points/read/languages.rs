//! Athena's name files, in which line n names row n.

use std::collections::BTreeSet;

use minmaxer_text::limits::check_count;
use minmaxer_text::{InputError, message};

use super::cells;
use super::draft::Draft;
use crate::folder::{File, Folder};
use crate::limits;
use crate::names::{Dictionary, Id, Name};
use crate::terms::{Language, Part};

/// The first line of a file of skills' names that has them in the order of the game's menus.
const ORDERED: &str = "#ordered";

/// One folder of name files.
struct Translation<'a> {
    folder: &'a Folder<'a>,
    name: &'a str,
    printed: Option<Language>,
}

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let all: BTreeSet<&str> =
        folder.under("languages/").filter_map(|(path, _)| Some(path.split_once('/')?.0)).collect();
    check_count("languages", all.len(), limits::LANGUAGES)?;
    let english = ["english", "english (athena)"].into_iter().find(|name| all.contains(name));
    let english = english.or_else(|| all.iter().copied().find(|name| name.starts_with("english")));
    for name in all {
        let japanese = ["japanese", "日本語"].contains(&name).then_some(Language::Japanese);
        let printed = if Some(name) == english { Some(Language::English) } else { japanese };
        let translation = Translation { folder, name, printed };
        translation.read_gear(draft)?;
        translation.read_skills(draft)?;
        // Nobody types the rest, so it is read only in the languages that are printed.
        if printed.is_some() {
            translation.read_rest(draft)?;
        }
    }
    Ok(())
}

impl<'a> Translation<'a> {
    fn file(&self, table: &str) -> Option<File<'a>> {
        self.folder.get(&format!("languages/{}/{table}.txt", self.name))
    }

    fn rename<'n>(&self, table: &str, names: impl ExactSizeIterator<Item = &'n mut Name>) -> Result<(), InputError> {
        let Some(file) = self.file(table) else { return Ok(()) };
        let lines = self.names(file, names.len())?;
        for (name, line) in names.zip(lines) {
            name.add(&line, self.printed);
        }
        Ok(())
    }

    fn read_gear(&self, draft: &mut Draft) -> Result<(), InputError> {
        for (part, labels) in Part::ALL.iter().zip(&mut draft.tables.labels) {
            self.rename(part.word(), labels.iter_mut().map(|label| &mut label.name))?;
        }
        self.rename("decorations", draft.tables.decorations.iter_mut().map(|decoration| &mut decoration.name))
    }

    /// The file names the trees, and then the skills.
    fn read_skills(&self, draft: &mut Draft) -> Result<(), InputError> {
        let Some(file) = self.file("skills") else { return Ok(()) };
        let tables = &mut draft.tables;
        let mut trees: Vec<Id> = (0..tables.trees.len() as Id).collect();
        let mut skills: Vec<Id> = (0..tables.skills.len() as Id).collect();
        if file.text()?.lines().next().is_some_and(|line| line.trim().eq_ignore_ascii_case(ORDERED)) {
            let place = |tree: Id| (Some(tree) != tables.torso_up, draft.menu_order.get(&tree), tree);
            trees.sort_by_key(|&tree| place(tree));
            skills.sort_by_key(|&id| {
                let skill = tables.skill(id);
                (place(skill.tree), skill.threshold < 0, skill.threshold.abs())
            });
        }
        let lines = self.names(file, trees.len() + skills.len())?;
        let (tree_names, skill_names) = lines.split_at(trees.len());
        for (&id, name) in trees.iter().zip(tree_names) {
            tables.trees[usize::from(id)].name.add(name, self.printed);
        }
        for (&id, name) in skills.iter().zip(skill_names) {
            tables.skills[usize::from(id)].name.add(name, self.printed);
        }
        if self.printed != Some(Language::English) {
            let own = Dictionary::plain(tree_names.iter().map(String::as_str).zip(trees));
            tables.translations.push((self.name.to_owned(), own));
        }
        Ok(())
    }

    fn read_rest(&self, draft: &mut Draft) -> Result<(), InputError> {
        let tables = &mut draft.tables;
        if let Some(file) = self.file("components").filter(|_| !draft.listed_materials.is_empty()) {
            for (&id, line) in draft.listed_materials.iter().zip(self.names(file, draft.listed_materials.len())?) {
                tables.materials[usize::from(id)].add(&line, self.printed);
            }
        }
        if let Some(file) = self.file("tags") {
            // The tables' own tags come last, after those of the program's menus.
            let text = file.text()?;
            let lines = text.lines().map(str::trim).filter(|line| is_content(line));
            for (name, line) in tables.categories[..draft.listed_categories].iter_mut().rev().zip(lines.rev()) {
                name.add(line, self.printed);
            }
        }
        if let Some(file) = self.file("skill_descriptions").filter(|_| self.printed == Some(Language::English)) {
            // The first line describes Torso Up.
            let lines = self.lines(file, tables.skills.len() + 1)?;
            for (skill, (_, line)) in tables.skills.iter_mut().zip(lines.into_iter().skip(1)) {
                skill.description = line;
            }
        }
        Ok(())
    }

    fn names(&self, file: File<'_>, count: usize) -> Result<Vec<String>, InputError> {
        let checked = |(line, name): (usize, String)| match cells::is_name(&name) {
            true => Ok(name),
            false => {
                let cause = message!("armor_name_rule", "a name must be {rule}", rule = cells::name_rule());
                Err(InputError::at_line(line, cause).in_file(file.path))
            }
        };
        self.lines(file, count)?.into_iter().map(checked).collect()
    }

    /// The lines of a file that must have `count`, each after its number.
    ///
    /// Athena stops reading at a table's last row, and MHP3's German has names to spare. In a language that is printed,
    /// a spare name more likely means that all below some line are off by one, so it is refused there.
    fn lines(&self, file: File<'_>, count: usize) -> Result<Vec<(usize, String)>, InputError> {
        let text = file.text()?;
        let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_content(line));
        let found = lines.clone().count();
        if found < count || found > count && self.printed.is_some() {
            let line = lines.clone().nth(count).map_or(text.lines().count().max(1), |spare| spare.0);
            let cause = message!(
                "armor_name_count",
                "this file has {found} names for {count} rows of its table",
                found = found,
                count = count
            );
            return Err(InputError::at_line(line, cause).in_file(file.path));
        }
        Ok(lines.take(count).map(|(number, line)| (number, line.to_owned())).collect())
    }
}

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(['#', ';'])
}
