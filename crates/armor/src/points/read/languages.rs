//! Athena's name files, in which line n names row n.

use std::collections::BTreeSet;

use minmaxer_text::InputError;
use minmaxer_text::limits::check_count;

use super::folder::{File, Folder};
use super::{Draft, cells};
use crate::names::Name;
use crate::{Language, Part, limits};

pub fn read(folder: &Folder<'_>, draft: &mut Draft) -> Result<(), InputError> {
    let all: BTreeSet<&str> =
        folder.between("languages/", "").filter_map(|path| Some(path.split_once('/')?.0)).collect();
    check_count("languages", all.len(), limits::LANGUAGES)?;
    let english = ["english", "english (athena)"].into_iter().find(|name| all.contains(name));
    let english = english.or_else(|| all.iter().copied().find(|name| name.starts_with("english")));
    for name in all {
        let japanese = ["japanese", "日本語"].contains(&name).then_some(Language::Japanese);
        let printed = if Some(name) == english { Some(Language::English) } else { japanese };
        read_language(&|table| folder.get(&format!("languages/{name}/{table}.txt")), printed, draft)?;
    }
    Ok(())
}

fn read_language<'a>(
    file: &dyn Fn(&str) -> Option<File<'a>>,
    printed: Option<Language>,
    draft: &mut Draft,
) -> Result<(), InputError> {
    let game = &mut draft.game;
    let rename = |table: &str, names: Vec<&mut Name>| {
        let Some(file) = file(table) else { return Ok(()) };
        let count = names.len();
        each_line(file, count, true)
            .map(|lines| names.into_iter().zip(lines).for_each(|(name, line)| name.add(&line, printed)))
    };
    for (part, labels) in Part::ALL.iter().zip(&mut game.labels) {
        rename(part.word(), labels.iter_mut().map(|label| &mut label.name).collect())?;
    }
    rename("decorations", game.decorations.iter_mut().map(|decoration| &mut decoration.name).collect())?;
    let trees = game.trees.iter_mut().map(|tree| &mut tree.name);
    rename("skills", trees.chain(game.skills.iter_mut().map(|skill| &mut skill.name)).collect())?;

    // Nobody types the rest, so it is read only in the languages that are printed.
    if printed.is_none() {
        return Ok(());
    }
    if let Some(file) = file("components").filter(|_| !draft.listed_materials.is_empty()) {
        for (&id, line) in draft.listed_materials.iter().zip(each_line(file, draft.listed_materials.len(), true)?) {
            game.materials[usize::from(id)].add(&line, printed);
        }
    }
    if let Some(file) = file("tags") {
        // The tables' own tags come last, after those of the program's menus.
        let listed = game.categories[..draft.listed_categories].iter_mut().rev();
        listed.zip(content(&file.text()?).rev()).for_each(|(name, line)| name.add(line, printed));
    }
    if let Some(file) = file("skill_descriptions").filter(|_| printed == Some(Language::English)) {
        let lines = each_line(file, game.skills.len() + 1, false)?;
        // The first line describes Torso Up.
        game.skills.iter_mut().zip(lines.into_iter().skip(1)).for_each(|(skill, line)| skill.description = line);
    }
    Ok(())
}

fn is_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with(['#', ';'])
}

fn content(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| is_content(line))
}

/// The lines of a file that must have exactly `count`.
fn each_line(file: File<'_>, count: usize, are_names: bool) -> Result<Vec<String>, InputError> {
    let text = file.text()?;
    let refuse = |line, cause: String| Err(InputError::at_line(line, cause).in_file(file.path));
    let mismatch = || format!("this file has {} names for {count} rows of its table", content(&text).count());
    let mut lines = Vec::with_capacity(count);
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| is_content(line)) {
        if lines.len() == count {
            return refuse(number, mismatch());
        }
        if are_names && !cells::is_name(line) {
            return refuse(number, format!("a name must be {}", cells::name_rule()));
        }
        lines.push(line.to_owned());
    }
    if lines.len() < count { refuse(text.lines().count().max(1), mismatch()) } else { Ok(lines) }
}
