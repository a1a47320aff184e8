//! The director's part of `minmaxer demo`.

use minmaxer_director::{Config, Outcome as RaidOutcome, Policy};
use minmaxer_director_sim::{Bot, Campaign, Game, Persona, SAMPLE_LEVEL};

use crate::failure::Outcome;
use crate::output;
use crate::sample::Sample;

const CAMPAIGNS: u64 = 3;
/// Raids in the sample log.
const LOGGED_RAIDS: usize = 12;

pub fn demo() -> Outcome {
    let mut rows = Vec::new();
    for persona in [Persona::Novice, Persona::Expert] {
        for &policy in Policy::ALL {
            let game = Game::new(Config::heist(policy))?;
            let play = |seed| {
                let mut campaign = Campaign::new(&game, seed);
                Bot::new(persona, seed).play(&mut campaign);
                campaign
            };
            let campaigns: Vec<_> = (0..CAMPAIGNS).map(play).collect();
            let mean = |of: fn(&Campaign) -> f64| campaigns.iter().map(of).sum::<f64>() / CAMPAIGNS as f64;
            let first =
                campaigns[0].raids().iter().map(|raid| if raid.outcome == RaidOutcome::Escaped { '.' } else { 'x' });
            rows.push(vec![
                persona.name().to_owned(),
                policy.name().to_owned(),
                format!("{:.0}%", 100.0 * mean(|campaign| campaign.metrics().escape_rate)),
                output::decimal(mean(|campaign| campaign.metrics().level), 1),
                first.collect(),
            ]);
        }
    }
    say!(
        "Simulated thieves play {CAMPAIGNS} campaigns of 40 raids under each policy. The staircase and the adaptive one aim at 75% escapes."
    )?;
    say!("{}", output::table(&["player", "policy", ">escapes", ">level", "first campaign (x = caught)"], rows))?;
    say!("Try: minmaxer director simulate --preset survival --persona novice")
}

pub fn samples() -> Outcome<Vec<Sample>> {
    let heist = Config::heist(Policy::Adaptive);
    let mut campaign = Campaign::logged(&Game::new(heist.clone())?, 0);
    let mut bot = Bot::new(Persona::Average, 0);
    while campaign.raids().len() < LOGGED_RAIDS && bot.advance(&mut campaign) {}
    Ok(vec![
        ("director/heist.toml".to_owned(), heist.to_toml().into()),
        ("director/missions.toml".to_owned(), Config::missions().to_toml().into()),
        ("director/survival.toml".to_owned(), Config::survival().to_toml().into()),
        ("director/museum.tmj".to_owned(), SAMPLE_LEVEL.into()),
        ("director/playtest.jsonl".to_owned(), campaign.log().into()),
    ])
}
