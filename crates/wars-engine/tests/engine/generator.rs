//! Generated games look like the official ones.

use minmaxer_wars_engine::*;

#[test]
fn every_start_is_legal_and_the_same_for_both_sides() {
    for seed in 0..60 {
        let setup = Setup::generate(RuleSet::Round2, seed);
        assert!((4..=16).contains(&setup.facilities.len()) && setup.facilities[0].kind == FacilityType::Factory);
        let mut game = Match::from_world(World::from_setup(setup).unwrap());
        let [first, second] = Side::BOTH.map(|side| {
            let view = game.view(side);
            let mut army: Vec<_> = view
                .vehicles()
                .filter(|v| v.mine)
                .map(|v| (v.kind, v.position.x as i32, v.position.y as i32))
                .collect();
            let mut sites: Vec<_> =
                view.facilities().iter().map(|f| (f.kind as u8, f.corner.x as i32, f.corner.y as i32)).collect();
            army.sort();
            sites.sort();
            (army, sites, view.briefing().map.clone())
        });
        assert!(first == second && first.0.len() == 500);
    }
}

#[test]
fn forests_are_as_common_and_as_patchy_as_on_the_official_maps() {
    let maps: Vec<_> = (0..60).map(|seed| Setup::generate(RuleSet::Round1, seed).map.terrain).collect();
    let share =
        |class| maps.as_flattened().as_flattened().iter().filter(|&&cell| cell == class).count() as f64 / 60.0 / 1024.0;
    assert!((0.25..0.29).contains(&share(Terrain::Forest)) && (0.03..0.05).contains(&share(Terrain::Swamp)));
    let chance: f64 = [Terrain::Plain, Terrain::Swamp, Terrain::Forest].map(|class| share(class).powi(2)).iter().sum();
    for (distance, official) in [(1, 0.21), (2, 0.16), (4, 0.08), (8, 0.04)] {
        let agreeing =
            maps.as_flattened().iter().flat_map(|column| column.windows(distance + 1)).filter(|w| w[0] == w[distance]);
        let agreement = agreeing.count() as f64 / (60 * 32 * (32 - distance)) as f64;
        let kappa = (agreement - chance) / (1.0 - chance);
        assert!((kappa - official).abs() < 0.06, "kappa {kappa} at {distance}");
    }
}
