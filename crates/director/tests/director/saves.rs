use minmaxer_director::{Action, Policy};
use serde_json::Value;

use super::*;

/// Written by the first release. Never regenerate it.
const VERSION_1: &str = include_str!("../../samples/save-v1.json");

fn load(save: &str) -> Result<Director, String> {
    Director::load(Config::heist(Policy::Adaptive), save).map_err(|error| error.to_string())
}

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut save: Value = serde_json::from_str(VERSION_1).unwrap();
    edit(&mut save);
    save.to_string()
}

#[test]
fn the_frozen_save_opens_in_the_middle_of_its_raid() {
    let mut director = load(VERSION_1).unwrap();
    let status = director.status();
    assert_eq!((status.rank, status.orders, status.in_raid, status.vigilance.len()), (1.1, 2, true, 2));
    assert_eq!(director.activity("vault", Action::Safe, 50.0), Ok(1.5));
}

#[test]
fn a_save_may_be_reformatted_by_another_json_library() {
    let mut save: Value = serde_json::from_str(VERSION_1).unwrap();
    save.sort_all_objects();
    let reformatted = format!("\u{FEFF}{save:#}").replace(".0,", ",");
    assert_eq!(load(&reformatted).unwrap().save(), load(VERSION_1).unwrap().save());
}

#[test]
fn a_save_may_pass_through_a_json_library_that_has_only_floats() {
    fn to_floats(value: &mut Value) {
        match value {
            Value::Number(number) => *value = number.as_f64().into(),
            Value::Array(items) => {
                for item in items {
                    to_floats(item);
                }
            }
            Value::Object(fields) => {
                for field in fields.values_mut() {
                    to_floats(field);
                }
            }
            _ => {}
        }
    }
    let floats = edited(to_floats);
    assert!(floats.contains("\"version\":1.0"));
    assert_eq!(load(&floats).unwrap().save(), load(VERSION_1).unwrap().save());
}

#[test]
fn a_newer_or_foreign_save_is_refused_as_such() {
    assert!(load(r#"{"format": "minmaxer-director", "version": 3}"#).unwrap_err().contains("newer"));
    assert!(load(&edited(|save| save["format"] = "other".into())).unwrap_err().contains("not a director's save"));
}

#[test]
fn no_cut_and_no_changed_digit_goes_unnoticed() {
    let whole = VERSION_1.trim_end();
    let original = load(VERSION_1).unwrap().save();
    for at in 0..whole.len() {
        assert!(load(&whole[..at]).is_err());
        let mut bytes = whole.as_bytes().to_vec();
        if bytes[at].is_ascii_digit() {
            bytes[at] ^= 1;
            // The last digit of a float may not matter.
            assert!(load(std::str::from_utf8(&bytes).unwrap()).ok().is_none_or(|director| director.save() == original));
        }
    }
}

#[test]
fn without_its_checksum_a_save_may_be_edited_but_not_made_impossible() {
    let unsealed = |pointer: &str, value: Value| {
        load(&edited(|save| {
            save.as_object_mut().unwrap().remove("checksum");
            *save.pointer_mut(pointer).unwrap() = value;
        }))
    };
    assert_eq!(unsealed("/locations/bank/heat", 4.into()).unwrap().status().vigilance["bank"], 4);
    for (pointer, value, part) in [
        ("/locations/bank/heat", Value::from(6), "`locations`"),
        ("/skill/variance", (-1).into(), "`skill`"),
        ("/raid/links/0/0", 99.into(), "`raid`"),
        ("/raid/location", "moon".into(), "`raid`"),
    ] {
        assert!(unsealed(pointer, value).unwrap_err().contains(part));
    }
}

#[test]
fn a_save_outlives_a_config_that_drops_its_equipment_level() {
    let config = Config::from_toml("[equipment.lockpick]\nrank = [0, 1]").unwrap();
    assert_eq!(Director::load(config, VERSION_1).unwrap().status().rank, 1.8);
}

#[test]
fn a_save_goes_on_under_its_own_config_and_an_old_one_only_if_it_shows_its_policy() {
    let mut game = Director::new(Config::missions()).unwrap();
    raid(&mut game, "bridge", Outcome::Caught, 0.0);
    assert_eq!(Director::resume(&game.save()).unwrap().config(), &Config::missions());
    assert_eq!(Director::resume(VERSION_1).unwrap().config().policy, Policy::Adaptive);
    let unrated = |heat: f64| {
        Director::resume(&edited(|save| {
            save.as_object_mut().unwrap().remove("checksum");
            save["skill"]["rated_raids"] = 0.into();
            for location in save["locations"].as_object_mut().unwrap().values_mut() {
                location["heat"] = heat.into();
            }
        }))
    };
    assert_eq!(unrated(5.0).unwrap().config().policy, Policy::Paper);
    assert!(unrated(-1.0).unwrap_err().cause.contains("does not show its policy"));
}

#[test]
fn the_frozen_save_of_version_2_opens_with_its_config_and_its_supplies() {
    let mut director = Director::resume(include_str!("../../samples/save-v2.json")).unwrap();
    assert_eq!((director.status().mode.as_deref(), director.status().in_raid), (Some("easy"), true));
    let gifts = director.supply(minmaxer_director::Supply::at(30.0, &[("ammo", 5.0)]).player("kim")).unwrap();
    assert_eq!(gifts.give("ammo"), Some(5.0));
}
