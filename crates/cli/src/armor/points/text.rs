//! Results as text for players.

use minmaxer_armor::{
    Answer, Change, Charm, CharmNeed, CharmNeeds, Checked, Extra, Extras, Fix, Holder, Part, Set, SkillInfo, Sort, Swap,
};
use minmaxer_text::{did_you_mean, escape, quote};

use crate::armor::text::{
    NO_SET, NOTHING, finish, first_few, free_slots, further, gains, gear_lines, listed, remedies, tallied, uptimes,
};
use crate::output::table;

/// More swaps than this for one part are only counted.
const MOST_SWAPS: usize = 6;

/// What a set is shown against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub charms: &'a [Charm],
    pub sort: Sort,
    pub has_charm_tables: bool,
}

pub fn sets(answer: &Answer<'_>, context: Context<'_>) -> String {
    let ranked = (1..).zip(&answer.sets).map(|(rank, found)| format!("#{rank}  {}", set(found, context)));
    let mut paragraphs: Vec<String> = ranked.collect();
    if answer.verdict.feasible == Some(false) {
        paragraphs = advice(answer, context);
    } else {
        paragraphs.extend(uptimes(&answer.uptime));
    }
    finish(paragraphs, &answer.verdict)
}

fn advice(answer: &Answer<'_>, context: Context<'_>) -> Vec<String> {
    let conflicts = answer.conflicts.iter().map(|conflict| format!("\n{conflict}."));
    let mut paragraphs = vec![NO_SET.to_owned() + &conflicts.collect::<String>()];
    let fixes = answer.explanation.as_deref().unwrap_or_default();
    // Dropping a skill is no advice where lowering it is enough.
    let lowered =
        |name: &str| fixes.iter().any(|fix| matches!(&fix.change, Change::LowerSkill { skill, .. } if skill == name));
    let useful = |fix: &&Fix<'_>| !matches!(&fix.change, Change::DropSkill { skill } if lowered(skill));
    let shown = fixes.iter().filter(useful).map(|fix| (fix.change.to_string(), set(&fix.set, context)));
    paragraphs.extend(remedies(shown, &answer.verdict, context.has_charm_tables));
    paragraphs
}

pub fn extra(extras: &Extras<'_>) -> String {
    let table = (!extras.extra.is_empty()).then(|| further_skills(&extras.extra));
    further("Any one of these skills also fits:", table, &extras.verdict)
}

fn further_skills(extras: &[Extra<'_>]) -> String {
    let row = |extra: &Extra<'_>| vec![extra.skill.to_owned(), extra.tree.to_owned(), extra.points.to_string()];
    table(&["skill", "tree", ">points"], extras.iter().map(row))
}

pub fn needs(needs: &CharmNeeds<'_>) -> String {
    let row = |need: &CharmNeed<'_>| {
        let least = format!("{} {}", drawn(need.legal.slots), charm(&need.legal));
        let best = need.chances.iter().find(|entry| Some(entry.1) == need.chance);
        vec![
            drawn(need.charm.slots),
            charm(&need.charm),
            if need.legal == need.charm { "the same".to_owned() } else { least },
            best.map_or_else(String::new, |(kind, chance)| format!("1 in {:.0} {kind}", 1.0 / chance)),
            need.kinds.join(", "),
            need.set.defence.to_string(),
        ]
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
            let header = ["slots", "points", "weakest that exists", "best chance", "from kinds", ">best defence"];
            paragraphs
                .push("Any charm with at least as much as one of these would do, the likeliest first:".to_owned());
            paragraphs.push(table(&header, charms.iter().map(row)));
            paragraphs.extend(
                (needs.verdict.feasible == Some(true)).then(|| "One of your own charms already does.".to_owned()),
            );
        }
    }
    finish(paragraphs, &needs.verdict)
}

pub fn checked(checked: &Checked<'_>, context: Context<'_>) -> String {
    let points = checked.set.points.iter().map(|(tree, total)| format!("{tree} {total:+}"));
    let points = listed("\n    Points", points).unwrap_or_default();
    let mut paragraphs = vec![set(&checked.set, context) + &points];
    paragraphs.extend(listed("The set lacks", checked.missing.iter().map(|&skill| skill.to_owned())));
    if let Some(extra) = &checked.extra {
        paragraphs
            .extend(free_slots(checked.filled.as_ref().map(|filled| set(filled, context)), further_skills(extra)));
    }
    paragraphs.extend(uptimes(&checked.uptime));
    finish(paragraphs, &checked.verdict)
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

fn set(set: &Set<'_>, context: Context<'_>) -> String {
    let worn = set.pieces.iter().map(|(part, name)| (Holder::from(*part), name.as_deref().unwrap_or(NOTHING).into()));
    let held = [
        (Holder::Charm, set.charm.map_or(NOTHING.to_owned(), |index| charm(&context.charms[index]))),
        (Holder::Weapon, String::new()),
    ];
    let row = |(holder, name): (Holder, String)| {
        let mut decorations = tallied(set.decorations.get(&holder).map_or(&[], Vec::as_slice));
        decorations.extend(set.free.get(&holder).map(|free| format!("({free} free)")));
        vec![holder.to_string(), name, drawn(set.slots[&holder]), decorations.join(", ")]
    };
    let mut lines = gear_lines(worn.chain(held).map(row));

    let skills = set.skills.iter().map(|active| match set.compounds.iter().find(|entry| entry.0 == active.skill) {
        Some((compound, parts)) => format!("{compound} ({})", parts.join(" and ")),
        None if active.points < 0 => format!("{} (negative)", active.skill),
        None => active.skill.to_owned(),
    });
    lines.extend(listed("Skills", skills));
    lines.extend(gains(&set.gains));
    lines.extend(listed("Resistances", set.resistances.iter().map(|(element, sum)| format!("{element} {sum}"))));
    lines.extend(listed("To forge", set.to_forge.iter().flatten().map(Part::to_string)));
    lines.extend(listed("Materials", set.materials.iter().map(|(name, count)| format!("{name} x{count}"))));
    lines.extend(Part::ALL.iter().filter_map(|&part| swaps(set, part, context.sort)));
    let damage = set.damage.map(|damage| format!("damage {damage:.1}, ")).unwrap_or_default();
    let heading =
        format!("{damage}defence {} ({} as forged), free slots {}", set.defence, set.first_defence, set.free_slots);
    lines.iter().fold(heading, |text, line| text + "\n    " + line)
}

fn swaps(set: &Set<'_>, part: Part, sort: Sort) -> Option<String> {
    let shown = |swap: &Swap<'_>| {
        let defence =
            if sort == Sort::Forged { format!("{} as forged", swap.first_defence) } else { swap.defence.to_string() };
        let slots =
            if swap.free_slots == set.free_slots { String::new() } else { format!(", {} free", swap.free_slots) };
        format!("{} ({defence}{slots})", swap.piece.as_deref().unwrap_or(NOTHING))
    };
    let all = set.swaps.iter().filter(|swap| swap.part == part).map(shown);
    listed(&format!("Or swap the {part} for"), first_few(all, MOST_SWAPS))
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
