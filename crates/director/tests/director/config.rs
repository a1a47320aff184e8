use minmaxer_director::Policy;
use minmaxer_director::config::Parameter;

use super::*;

#[test]
fn every_config_reads_back_from_its_printed_form() {
    let mut odd = Config::missions();
    odd.seed = u64::MAX;
    odd.adaptive.offsets.insert("古い \"house\"\u{7f}".into(), -0.5);
    odd.own_params.insert("Lives left".into(), Parameter::counts([3, 3, 2, 2, 1, -1]).assist(9.0));
    for config in [Config::default(), Config::missions(), Config::survival(), odd] {
        assert_eq!(Config::from_toml(config.to_toml()), Ok(config));
    }
}

#[test]
fn the_frozen_config_opens() {
    let config = Config::from_toml(include_str!("../../samples/config-v1.toml")).unwrap();
    assert_eq!((config.policy, config.own_params.len(), config.own_actions["fight"]), (Policy::Adaptive, 5, 1.0));
    assert_eq!((config.adaptive.loss_step, config.rooms.required, config.equipment.len()), (0.25, false, 5));
}

#[test]
fn empty_tables_keep_their_defaults_but_one_kind_of_equipment_replaces_all() {
    assert_eq!(Config::from_toml("[orders]\n[params]\n[equipment]\n[adaptive]\n[pacing]"), Ok(Config::default()));
    let config = Config::from_toml("[equipment.rope]\nfirst_level = 0\nrank = [0, 2]").unwrap();
    assert!(config.equipment.keys().eq(["rope"]));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (toml, wanted) in [
        ("[orders]\nnois = 1", "line 2: `orders.nois` is not a known key; did you mean \"noise\"?"),
        ("[orders]\nseed = 1", "line 2: `orders.seed` is not a known key; it belongs above the first table"),
        ("\n[rooms]\nkeep_share = 1.5", "line 3: `rooms.keep_share` must be from 0 to 1, not 1.5"),
        ("[points]\nhack = nan", "line 2: `points.hack` must be finite"),
        ("[points]\nswim = 1", "line 2: `points.swim` is not a known key"),
        ("[orders]\nbase_sum = 0", "line 2: `orders.base_sum` must be a whole number, 1 or more"),
        ("[orders]\nbase_sum = 100,000", "line 2: 100,000 could mean"),
        ("[orders]\nnoise = 1\nNoise = 2", "given twice"),
        ("[vigilance]\nfloor = 1", "line 2: `vigilance.floor` must be a whole number from -1 to 0"),
        ("[params]\nspeed = [1, 2]", "line 2: `params.speed` must have six values"),
        ("[params]\nsped = [1, 1, 1, 1, 1, 1]", "did you mean \"speed\""),
        ("[params]\nadapt_chance = [0, 0, 0, 0, 0, 2]", "line 2: `params.adapt_chance` must be from 0 to 1"),
        ("[params]\nextra_attempts = [0, 0, 0, 0, 0, 0.5]", "whole number"),
        ("[params]\nnotices_doors = [0, 0, 0, 0, 0, 1]", "true or false"),
        ("[own_params.speed]\nvalues = [1, 1, 1, 1, 1, 1]", "line 1: `own_params.speed` has the name of another"),
        ("[own_actions]\nhack = 1", "line 2: `own_actions.hack` is a built-in action"),
        ("[equipment.Rope]\nrank = []", "line 2: `equipment.Rope.rank` must list at least one"),
        ("[equipment.rope]\nrank = [0, 0,15, 0,3]", "decimal commas"),
        ("[adaptive]\nmin_level = 2\nmax_level = 1", "line 2: `adaptive.min_level` (2) must not be above"),
        (
            "policy = 'smart'",
            "line 1: `policy` must be one of \"fixed\", \"paper\", \"staircase\", \"adaptive\", not \"smart\"",
        ),
        ("[resources.ammo]\nvital = true", "line 1: `resources.ammo` is incomplete: it needs `full`"),
        ("\n[own_params.lives]\nassist = 6", "line 2: `own_params.lives` is incomplete: it needs `values`"),
        ("[equipment.rope]\nfirst_level = 0", "line 1: `equipment.rope` is incomplete: it needs `rank`"),
        ("[resources.herb]\nfull = 3\nrestores = 'life'", "line 3: `resources.herb.restores` must name another"),
        ("[modes.easy]\nmin_level = 2\nmax_level = 1", "line 2: `modes.easy.min_level` (2) must not be above"),
        ("policy adaptive", "line 1: this is not valid TOML"),
        ("policy: adaptive", "line 1: this is not valid TOML"),
        ("policy is adaptive\nseed = 1", "line 1: this is not valid TOML"),
        ("target: 0.6\nseed = 1", "line 1: this is not valid TOML"),
        ("this is not a config", "line 1: this is not valid TOML"),
        ("novelty = 1\nversion = 3", "line 2: `version` is 3"),
        (
            "version = '2'",
            "line 1: `version` is \"2\", but this release reads only versions 1 to 2, written without quotes",
        ),
        (&format!("seed = {}", "[".repeat(100_000)), "line 1"),
        (&format!("[own_actions]\n{} = 1", "a".repeat(999)), "line 2: too big: a key"),
        (&"#".repeat(2 << 20), "too big"),
    ] {
        let message = Config::from_toml(toml).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn a_config_built_in_code_is_checked_too() {
    let mut config = Config::default();
    config.adaptive.target = 1.0;
    assert!(Director::new(config).unwrap_err().cause.contains("`adaptive.target`"));
}

#[test]
fn untidy_text_gives_the_same_config() {
    let clean =
        "policy = \"adaptive\"\n[rooms]\nrequired = false\nforget = 0.5\n[equipment.\"鍵\"]\nrank = [0, 0.15]\n";
    let wanted = Config::from_toml(clean).unwrap();
    for (from, to) in [
        ("\n", "\r"),
        ("policy", "\u{FEFF}My heist, second draft\n\npolicy"),
        ("policy = \"adaptive\"\n[rooms]", "Policy = \"ADAPTIVE\"\n[Rooms]"),
        ("\"adaptive\"", "“adaptive”"),
        ("\"adaptive\"", "adaptive"),
        ("policy", "Target practice\npolicy"),
        ("false", "FALSE"),
        ("forget = 0.5", "　ｆｏｒｇｅｔ　＝\u{A0}０．５　＃ 忘れる"),
        ("0.5", "0,5"),
        ("0.5", ".5"),
        ("[0, 0.15]", "[0; 0,15]"),
        ("[0, 0.15]", "[0, .15]"),
        ("[0, 0.15]", "[0\t0,15]"),
    ] {
        assert_eq!(Config::from_toml(clean.replace(from, to)).as_ref(), Ok(&wanted), "{to}");
    }
    let utf16: Vec<_> = format!("\u{FEFF}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (before, after) = clean.split_once('鍵').unwrap();
    let shift_jis = [before.as_bytes(), b"\x8C\xAE", after.as_bytes()].concat();
    assert_eq!([Config::from_toml(utf16), Config::from_toml(shift_jis)], [Ok(wanted.clone()), Ok(wanted)]);
}

#[test]
fn a_title_does_not_change_what_the_commas_of_a_list_mean() {
    let read = |title, list| Config::from_toml(format!("{title}\n[equipment.rope]\nrank = {list}"));
    assert_eq!(read("My heist", "[0,1]").unwrap().equipment["rope"].rank, [0.0, 1.0]);
    for list in ["[0,1]", "[1,000]", "[0, 0,15, 0,3]", "[0, 1,]"] {
        assert_eq!(read("My heist", list).ok(), read("", list).ok(), "{list}");
    }
}

#[test]
fn the_default_policy_is_adaptive_but_version_1_keeps_its_meaning() {
    let policy = |toml| Config::from_toml(toml).unwrap().policy;
    assert_eq!(["", "seed = 1", "version = 2"].map(policy), [Policy::Adaptive; 3]);
    assert_eq!(["version = 1", "version = 1\npolicy = 'fixed'"].map(policy), [Policy::Paper, Policy::Fixed]);
}

#[test]
fn the_frozen_config_of_version_2_opens() {
    let config = Config::from_toml(include_str!("../../samples/config-v2.toml")).unwrap();
    assert_eq!(
        (config.resources["ammo"].full, config.modes["hard"].target, config.live.enabled),
        (90.0, Some(0.55), true)
    );
}
