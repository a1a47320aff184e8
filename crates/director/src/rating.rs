//! What each policy learns from an attempt that has ended.

use crate::config::{Adaptive, Config, Policy};
use crate::event::{AttemptEnd, Outcome};
use crate::location::Location;
use crate::number::Short;
use crate::raid::OpenRaid;
use crate::skill::{Evidence, Hardness, Skill};
use crate::team::Team;
use crate::why::Why;

pub(crate) fn hardness(name: &str, location: &Location, rule: &Adaptive) -> Hardness {
    let relief = if rule.place_relief > 0.0 { location.trouble.relief } else { 0.0 };
    Hardness { offset: rule.offsets.get(name).copied().unwrap_or(0.0), relief }
}

pub(crate) fn learn(
    skill: &mut Skill,
    location: &mut Location,
    raid: &OpenRaid,
    end: &AttemptEnd,
    team: &Team,
    config: &Config,
    rule: &Adaptive,
) -> Vec<Why> {
    let won = end.raid.outcome == Outcome::Escaped;
    let is_aborted = end.raid.outcome == Outcome::Aborted;
    match config.policy {
        Policy::Staircase if !is_aborted => return vec![skill.climb(won, rule)],
        Policy::Fixed | Policy::Paper | Policy::Staircase => return Vec::new(),
        Policy::Adaptive => {}
    }
    let mut why = Vec::new();
    let shift = raid.shift.levels;
    let kept = skill.shift(raid.shift.kept(raid.clock, end.raid.outcome == Outcome::Caught), rule);
    if kept != 0.0 {
        let text = format!("The level moved by {} during the attempt, of which {} is kept.", Short(shift), Short(kept));
        why.push(Why::new("level.kept", text, &[("shift", shift), ("seconds", raid.clock), ("kept", kept)]));
    }
    if is_aborted {
        why.push(Why::new("skill.weight", "An aborted attempt says nothing about skill.", &[("weight", 0.0)]));
        return why;
    }
    let evidence = Evidence {
        hardness: hardness(&raid.location, location, rule),
        // The help that comes within an attempt is part of the game that is being aimed at the target.
        level: raid.level - shift + kept,
        won,
        carried: end.raid.carried,
        grade: if won { team.margin(config) } else { end.progress },
        shortage: team.shortage(config),
    };
    let before = skill.unbounded_level(rule);
    skill.rate(&evidence, rule, &mut why);
    why.extend(location.trouble.note(won, before - skill.unbounded_level(rule), skill, rule));
    why
}
