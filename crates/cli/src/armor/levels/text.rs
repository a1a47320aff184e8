//! Results as text for players.

use minmaxer_armor::{
    Holder, LevelAnswer, LevelChange, LevelCharm, LevelChecked, LevelExtra, LevelExtras, LevelFix, LevelNeed,
    LevelNeeds, LevelQuery, LevelSet, LevelSkill, Part, Slot, SlotKind,
};
use minmaxer_text::{did_you_mean, escape, quote};

use crate::armor::text::{
    NO_SET, NOTHING, finish, free_slots, further, gains, gear_lines, listed, remedies, tallied, uptimes,
};
use crate::output::table;

/// What a set is shown against.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub query: &'a LevelQuery,
    pub has_rolled_charms: bool,
}

pub fn sets(answer: &LevelAnswer<'_>, context: Context<'_>) -> String {
    let ranked = (1..).zip(&answer.sets).map(|(rank, found)| format!("#{rank}  {}", set(found, context.query)));
    let mut paragraphs: Vec<String> = ranked.collect();
    if answer.verdict.feasible == Some(false) {
        paragraphs = advice(answer, context);
    } else {
        paragraphs.extend(uptimes(&answer.uptime));
    }
    finish(paragraphs, &answer.verdict)
}

fn advice(answer: &LevelAnswer<'_>, context: Context<'_>) -> Vec<String> {
    let conflicts = answer.conflicts.iter().map(|conflict| format!("\nNote: {conflict}."));
    let mut paragraphs = vec![NO_SET.to_owned() + &conflicts.collect::<String>()];
    let fixes = answer.explanation.as_deref().unwrap_or_default();
    // Dropping a skill is no advice where lowering it is enough.
    let is_lowered = |name: &str| {
        fixes.iter().any(|fix| matches!(&fix.change, LevelChange::LowerSkill { skill, .. } if skill == name))
    };
    let is_useful = |fix: &&LevelFix<'_>| !matches!(&fix.change, LevelChange::DropSkill { skill } if is_lowered(skill));
    let shown = fixes.iter().filter(is_useful).map(|fix| (fix.change.to_string(), set(&fix.set, context.query)));
    paragraphs.extend(remedies(shown, &answer.verdict, context.has_rolled_charms));
    paragraphs
}

pub fn extra(extras: &LevelExtras<'_>) -> String {
    let table = (!extras.extra.is_empty()).then(|| further_skills(&extras.extra));
    further("Any one of these also fits:", table, &extras.verdict)
}

fn further_skills(extras: &[LevelExtra<'_>]) -> String {
    table(
        &["skill", ">level or pieces"],
        extras.iter().map(|extra| vec![extra.tree.to_owned(), extra.points.to_string()]),
    )
}

pub fn needs(needs: &LevelNeeds<'_>) -> String {
    let mut paragraphs = Vec::new();
    match &needs.charms[..] {
        [] => paragraphs.extend(needs.verdict.proved.then(|| "No legal charm would make these skills fit.".to_owned())),
        [only] if only.charm == LevelCharm::default() => {
            paragraphs.push("These skills fit with no charm at all.".to_owned())
        }
        charms => {
            paragraphs
                .push("Any charm with at least as much as one of these would do, the commonest first:".to_owned());
            paragraphs.push(needs_table(charms));
            paragraphs.extend(
                (needs.verdict.feasible == Some(true))
                    .then(|| "A forged charm or one of your own already does.".to_owned()),
            );
        }
    }
    finish(paragraphs, &needs.verdict)
}

fn needs_table(needs: &[LevelNeed<'_>]) -> String {
    let mut ranked: Vec<&LevelNeed<'_>> = needs.iter().collect();
    ranked.sort_by_key(|need| need.rank);
    let row = |need: &LevelNeed<'_>| {
        let mut row = vec![charm_slots(&need.charm), charm(&need.charm), need.set.defence.to_string()];
        if let Some(legal) = &need.legal {
            let kinds = need.kinds.iter().zip(&need.kind_names).map(|(rarity, name)| format!("{name} ({rarity})"));
            row.push(kinds.collect::<Vec<_>>().join(", "));
            row.push(format!("{} {}", charm_slots(legal), charm(legal)));
        }
        row
    };
    let header = ["slots", "levels", ">best defence", "from (rarity)", "such as"];
    let columns = needs.first().map_or(0, |need| row(need).len());
    table(&header[..columns], ranked.into_iter().map(row))
}

pub fn checked(checked: &LevelChecked<'_>, query: &LevelQuery) -> String {
    let mut paragraphs = vec![set(&checked.set, query)];
    paragraphs.extend(listed("The set lacks", checked.missing.iter().map(|&skill| skill.to_owned())));
    if let Some(extra) = &checked.extra {
        paragraphs.extend(free_slots(checked.filled.as_ref().map(|filled| set(filled, query)), further_skills(extra)));
    }
    paragraphs.extend(uptimes(&checked.uptime));
    finish(paragraphs, &checked.verdict)
}

pub fn skills(found: &[LevelSkill<'_>], text: &str, all: &[LevelSkill<'_>]) -> String {
    if found.is_empty() {
        let hint = did_you_mean(text, all.iter().map(|skill| skill.tree));
        return format!("No skill has {} in its name{hint}\n", quote(text));
    }
    let row = |(skill, is_first): (&LevelSkill<'_>, bool)| {
        let mut about: Vec<String> = skill.description.filter(|_| is_first).map(str::to_owned).into_iter().collect();
        about.extend((!skill.unlocked_by.is_empty()).then(|| format!("Needs {}.", skill.unlocked_by.join(" or "))));
        let effects = skill.effects.iter().map(|effect| {
            let figures = [
                (effect.attack_percent, "% attack"),
                (effect.attack, " attack"),
                (effect.affinity, "% affinity"),
                (effect.critical, "% on a critical hit"),
            ];
            let figures =
                figures.iter().filter(|figure| figure.0 != 0).map(|(figure, unit)| format!("{figure:+}{unit}"));
            format!("{}: {} [{}]", effect.condition, figures.collect::<Vec<_>>().join(", "), effect.source)
        });
        about.extend(effects);
        vec![skill.skill.to_owned(), skill.tier.unwrap_or_default().to_owned(), about.join(" ")]
    };
    let levels = found.chunk_by(|one, other| one.tree == other.tree);
    let rows = levels.flat_map(|levels| levels.iter().enumerate().map(|(index, skill)| (skill, index == 0))).map(row);
    table(&["skill", "tier", "effect [source]"], rows) + "\n"
}

fn set(set: &LevelSet<'_>, query: &LevelQuery) -> String {
    let worn = set.pieces.iter().map(|(part, name)| (Holder::from(*part), name.as_deref().unwrap_or(NOTHING).into()));
    let own_charm = set.charm.map(|index| charm(&query.charms[index]));
    let held = [
        (Holder::Charm, own_charm.unwrap_or_else(|| set.forged_charm.unwrap_or(NOTHING).to_owned())),
        (Holder::Weapon, query.weapon.clone().unwrap_or_default()),
    ];
    let row = |(holder, name): (Holder, String)| {
        let mut decorations = tallied(set.decorations.get(&holder).map_or(&[], Vec::as_slice));
        decorations.extend(set.free.get(&holder).map(|free| format!("({} free)", drawn(free))));
        vec![holder.to_string(), name, drawn(set.slots.get(&holder).map_or(&[], Vec::as_slice)), decorations.join(", ")]
    };
    let mut lines = gear_lines(worn.chain(held).map(row));
    let mut skills: Vec<_> = set.skills.iter().collect();
    skills.sort_by_key(|active| -active.points);
    lines.extend(listed("Skills", skills.into_iter().map(|active| active.skill.to_owned())));
    lines.extend(gains(&set.gains));
    lines.extend(listed("Resistances", set.resistances.iter().map(|(element, sum)| format!("{element} {sum}"))));
    lines.extend(listed("To forge", set.to_forge.iter().flatten().map(Part::to_string)));
    let damage = set.damage.map(|damage| format!("damage {damage:.1}, ")).unwrap_or_default();
    let heading =
        format!("{damage}defence {} ({} as forged), free slots {}", set.defence, set.first_defence, set.free_slots);
    lines.iter().fold(heading, |text, line| text + "\n    " + line)
}

fn charm(charm: &LevelCharm) -> String {
    let levels: Vec<String> =
        charm.skills.iter().map(|(name, level)| format!("{} {level}", escape::terminal(name))).collect();
    if levels.is_empty() { "(no skills)".to_owned() } else { levels.join(", ") }
}

fn charm_slots(charm: &LevelCharm) -> String {
    let armor = charm.slots.iter().map(|&size| Slot { kind: SlotKind::Armor, size });
    drawn(
        &armor.chain(charm.weapon_slots.iter().map(|&size| Slot { kind: SlotKind::Weapon, size })).collect::<Vec<_>>(),
    )
}

/// Slots as players write them: `3-1`, with a `W` before the size of a weapon slot.
fn drawn(slots: &[Slot]) -> String {
    let size = |slot: &Slot| format!("{}{}", if slot.kind == SlotKind::Weapon { "W" } else { "" }, slot.size);
    if slots.is_empty() { "-".to_owned() } else { slots.iter().map(size).collect::<Vec<_>>().join("-") }
}
