//! Results as text for players.

use minmaxer_armor::{Answer, Change, Charm, CharmNeeds, Extras, Fix, Holder, Part, Query, Set, SkillInfo, Verdict};
use minmaxer_text::{did_you_mean, escape, quote};

use crate::output::table;

/// More swaps than this for one part are only counted.
const MOST_SWAPS: usize = 6;
const NOTHING: &str = "(nothing)";
const NO_SET: &str = "No set has these skills.";

pub fn sets(answer: &Answer<'_>, query: &Query) -> String {
    let mut paragraphs: Vec<String> =
        (1..).zip(&answer.sets).map(|(rank, found)| format!("#{rank}  {}", set(found, &query.charms))).collect();
    if answer.verdict.feasible == Some(false) {
        paragraphs.push(
            std::iter::once(NO_SET.to_owned())
                .chain(answer.conflicts.iter().map(|conflict| format!("{conflict}.")))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        let fixes = answer.explanation.as_deref().unwrap_or_default();
        // Dropping a skill is no advice where lowering it is enough.
        let lowered = |name: &str| {
            fixes.iter().any(|fix| matches!(&fix.change, Change::LowerSkill { skill, .. } if skill == name))
        };
        let useful = |fix: &&Fix<'_>| !matches!(&fix.change, Change::DropSkill { skill } if lowered(skill));
        if !fixes.is_empty() {
            paragraphs.push("Any one of these changes would do:".to_owned());
        } else if answer.verdict.proved {
            paragraphs.push("No single change would do. Ask for fewer skills.".to_owned());
        }
        paragraphs.extend(fixes.iter().filter(useful).map(|fix| {
            format!("* {}\n    {}", escape::terminal(&fix.change.to_string()), set(&fix.set, &query.charms))
        }));
        paragraphs.push(
            "In a game with charm tables, `minmaxer armor charms` with the same flags lists the charms that would do."
                .to_owned(),
        );
    }
    finish(paragraphs, &answer.verdict)
}

pub fn extra(extras: &Extras<'_>) -> String {
    let row = |extra: &minmaxer_armor::Extra<'_>| {
        vec![extra.skill.to_owned(), extra.tree.to_owned(), extra.points.to_string()]
    };
    let paragraphs = match extras.verdict.feasible {
        Some(false) => vec![format!("{NO_SET} `minmaxer armor search` with the same flags says what would help.")],
        _ if extras.extra.is_empty() => {
            extras.verdict.proved.then(|| "No further skill fits.".to_owned()).into_iter().collect()
        }
        _ => vec![
            "Any one of these skills also fits:".to_owned(),
            table(&["skill", "tree", ">points"], extras.extra.iter().map(row)),
        ],
    };
    finish(paragraphs, &extras.verdict)
}

pub fn needs(needs: &CharmNeeds<'_>) -> String {
    let row = |need: &minmaxer_armor::CharmNeed<'_>| {
        vec![drawn(need.charm.slots), charm(&need.charm), need.kinds.join(", "), need.set.defence.to_string()]
    };
    let mut paragraphs = Vec::new();
    match &needs.charms[..] {
        [] => paragraphs.extend(
            needs.verdict.proved.then(|| "No legal charm at this progress would make these skills fit.".to_owned()),
        ),
        [only] if only.charm == Charm::default() => {
            paragraphs.push("These skills fit with no charm at all.".to_owned())
        }
        charms => {
            paragraphs.push("Any charm with at least as much as one of these would do:".to_owned());
            paragraphs
                .push(table(&["slots", "points", "from charms of kind", ">best defence"], charms.iter().map(row)));
            paragraphs.extend(
                (needs.verdict.feasible == Some(true)).then(|| "One of your own charms already does.".to_owned()),
            );
        }
    }
    finish(paragraphs, &needs.verdict)
}

pub fn skills(found: &[SkillInfo<'_>], text: &str, all: &[SkillInfo<'_>]) -> String {
    if found.is_empty() {
        return format!(
            "No skill has {} in its name{}\n",
            quote(text),
            did_you_mean(text, all.iter().map(|info| info.skill))
        );
    }
    let row = |info: &SkillInfo<'_>| {
        let class = info.class.map_or_else(String::new, |class| class.to_string());
        let effect = if info.contains.is_empty() {
            info.description.unwrap_or_default().to_owned()
        } else {
            info.contains.join(" and ")
        };
        let about = [info.categories.join(", "), effect].map(|text| escape::terminal(&text));
        [info.skill.to_owned(), info.tree.to_owned(), info.points.to_string(), class].into_iter().chain(about).collect()
    };
    table(&["skill", "tree", ">points", "class", "category", "effect"], found.iter().map(row)) + "\n"
}

fn finish(mut paragraphs: Vec<String>, verdict: &Verdict) -> String {
    if !verdict.proved {
        let doubt =
            if verdict.feasible.is_some() { "better or further answers may exist" } else { "a set may still exist" };
        paragraphs.push(format!("Not proved: the search was stopped early, and {doubt}."));
    }
    paragraphs.join("\n\n") + "\n"
}

fn set(set: &Set<'_>, charms: &[Charm]) -> String {
    let worn = set.pieces.iter().map(|&(part, name)| (Holder::from(part), name.unwrap_or(NOTHING).to_owned()));
    let held = [
        (Holder::Charm, set.charm.map_or(NOTHING.to_owned(), |index| charm(&charms[index]))),
        (Holder::Weapon, String::new()),
    ];
    let row = |(holder, name): (Holder, String)| {
        let mut decorations = counted(set.decorations.get(&holder).map_or(&[], Vec::as_slice));
        decorations.extend(set.free.get(&holder).map(|free| format!("({free} free)")));
        vec![holder.to_string(), name, drawn(set.slots[&holder]), decorations.join(", ")]
    };
    let mut lines: Vec<String> = table(&["part", "piece", "slots", "decorations"], worn.chain(held).map(row))
        .lines()
        .skip(1)
        .map(str::to_owned)
        .collect();

    let skills = set
        .skills
        .iter()
        .map(|active| format!("{}{}", active.skill, if active.points < 0 { " (negative)" } else { "" }));
    lines.extend(listed("Skills", skills));
    lines.extend(listed("Resistances", set.resistances.iter().map(|(element, sum)| format!("{element} {sum}"))));
    lines.extend(listed("Materials", set.materials.iter().map(|(name, count)| format!("{name} x{count}"))));
    lines.extend(Part::ALL.iter().filter_map(|&part| swaps(set, part)));
    let heading = format!("defence {} ({} as forged), free slots {}", set.defence, set.first_defence, set.free_slots);
    lines.iter().fold(heading, |text, line| text + "\n    " + line)
}

fn swaps(set: &Set<'_>, part: Part) -> Option<String> {
    let all = || set.swaps.iter().filter(|swap| swap.part == part);
    let shown = all().take(MOST_SWAPS).map(|swap| {
        let slots =
            if swap.free_slots == set.free_slots { String::new() } else { format!(", {} free", swap.free_slots) };
        format!("{} ({}{slots})", swap.piece.unwrap_or(NOTHING), swap.defence)
    });
    let rest = all().count().checked_sub(MOST_SWAPS).filter(|&rest| rest > 0).map(|rest| format!("and {rest} more"));
    listed(&format!("Or swap the {part} for"), shown.chain(rest))
}

fn listed(label: &str, items: impl Iterator<Item = String>) -> Option<String> {
    let items: Vec<String> = items.collect();
    (!items.is_empty()).then(|| format!("{label}: {}", items.join(", ")))
}

fn counted(names: &[&str]) -> Vec<String> {
    names
        .chunk_by(|a, b| a == b)
        .map(|run| if run.len() > 1 { format!("{} x{}", run[0], run.len()) } else { run[0].to_owned() })
        .collect()
}

fn charm(charm: &Charm) -> String {
    let points: Vec<String> =
        charm.skills.iter().map(|(tree, points)| format!("{} {points:+}", escape::terminal(tree))).collect();
    if points.is_empty() { "(no points)".to_owned() } else { points.join(", ") }
}

/// Slots as the games draw them.
fn drawn(slots: u8) -> String {
    format!("{:-<3}", "O".repeat(slots.into()))
}
