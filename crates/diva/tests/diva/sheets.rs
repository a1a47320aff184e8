//! The sheet as a file.

use minmaxer_diva::{Chart, Difficulty, Move, Options, Rules, SAMPLE_SHEET, SheetFile, Step, plain_route, replay};
use rand::SeedableRng;
use rand_pcg::Pcg64;

use crate::invent::{self, EXAMPLE, chart_of, sample, seeds};
use crate::model::Model;

fn rules() -> Rules {
    Rules::for_a_human(Difficulty::Extreme)
}

fn read(chart: &Chart, sheet: &str) -> Result<Vec<Step>, String> {
    SheetFile::read(sheet.as_bytes(), chart, &rules()).map(|sheet| sheet.route).map_err(|error| error.to_string())
}

#[test]
fn version_1_sheets_still_open_and_score_the_same() {
    let chart = Chart::read("a.csv", include_bytes!("../frozen/chart-v1.csv")).unwrap();
    let table = include_str!("../frozen/sheet-v1.csv");
    let route = read(&chart, table).unwrap();
    assert_eq!(replay(&chart, &rules(), &route).unwrap().tally.score, 14_850);
    assert_eq!(read(&chart, include_str!("../frozen/sheet-v1.txt")).unwrap(), route);
    assert_eq!(SheetFile::write(&chart, &rules(), &route).unwrap(), table);
}

#[test]
fn a_written_sheet_reads_back_to_a_route_that_plays_the_same() {
    for seed in seeds(1500) {
        let random = &mut Pcg64::seed_from_u64(seed);
        let chart = invent::chart(random, 12, 120);
        let rules = invent::rules(random);
        let route = invent::sheet(random, &Model::new(&chart, rules, Options::for_a_human()));
        let tally = |route: &[Step]| replay(&chart, &rules, route).unwrap().tally;
        for text in [SheetFile::write(&chart, &rules, &route), SheetFile::write_lines(&chart, &rules, &route)]
            .map(Result::unwrap)
        {
            let again = SheetFile::read(text.as_bytes(), &chart, &rules)
                .unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}"));
            assert_eq!(tally(&again.route), tally(&route), "seed {seed}\n{text}");
        }
    }
}

#[test]
fn a_decision_may_be_typed_or_saved_in_many_ways() {
    let chart = chart_of(EXAMPLE);
    let clean = read(&chart, "0:41.00 add early 1\n0:43.00 wrong\n0:46.00 hit late 1").unwrap();
    assert_eq!(replay(&chart, &rules(), &clean).unwrap().tally.score, 11340);
    let untidy = [
        "\u{FEFF}# mine\r\n\r\nNote 3: WRONG\r\n41.0 × early 1 frame # tight\r\n0:46, late 1",
        "number,do,timing\n2.00E+00,add,early 1\n3.0,wrong\n4,hit,late 1",
        "2,add,early 1\n3,wrong,\n4,hit,late 1\nnumber,do,timing",
        "1.5 miles (hard), stage 1 of 2: greedy style\n0:41 add early 1\ntime,do,timing,memo\n43,wrong,,late is fine\n46,,late 1,late 2",
        "time,buttons,do,timing,holds\n41,×,add,early 1,max ×?\n43,?,wrong\n46,×,hit,late 1",
        "0:41 add early 1 max ×○, 1 frame to spare\n0:43 wrong keep ×○, press any of △□\n0:46 hit × late 1",
        "0:41 追加 早 1 ×○ MAX（余裕 0F）\n0:43 WRONG ×○ 継続 · △□ のどれかを押す\n0:46 押す 遅 1",
        "start +2 add early 1\n+3 wrong\n+4 hit late 1",
        "０：４１　追加　早１\n0:43 ○ WRONG\n0:46 押す 遅 1",
        "My route;;\nTime;Do;Timing\n41;Add;early 1\n;;\n0:43,0;wrong;\n46;;late 1",
        "Combo,Note,Time,Press,Do,Timing,Holds\nstart,2,0:41.00,×,Add,early 1,\"\"\n,3,0:43.00,○,Wrong,,\"keep ×○\"\n,4,0:46.00,×,Hit,late 1,",
    ];
    for text in untidy {
        assert_eq!(read(&chart, text).as_ref(), Ok(&clean), "{text}");
    }
    assert_eq!(read(&chart, "").unwrap(), plain_route(&chart, &rules()));
    assert_ne!(read(&sample(), SAMPLE_SHEET).unwrap(), plain_route(&sample(), &rules()));
}

#[test]
fn a_bad_sheet_is_refused_by_line_and_cause() {
    let cases = [
        ("0:41 add\n0:44 wrong", "line 2: there is no note at 0:44.00; the nearest is at 0:43.00"),
        ("0:43 wrnog", "did you mean \"wrong\""),
        ("3 wrong", "could be a note, a combo or a time"),
        ("note 1,000 miss", "not a whole number"),
        ("note 9 miss", "there is no note 9"),
        ("0:43 △ wrong", "is the sheet for another chart"),
        ("0:43 wrong\nnote 3 miss", "line 2: line 1 is about note 3 too"),
        ("0:43 switch", "not a HOLD note"),
        ("0:43 hit late 9", "would miss it"),
        ("0:43 hit early", "need a number of frames"),
        ("0:43", "does not say what to do"),
        ("wrong", "names no note"),
        ("0:43 wrong miss", "twice"),
        ("# minmaxer-diva-sheet: 2", "has version \"2\""),
        ("time,do\n#REF!,wrong", "line 2: the time"),
        (include_str!("../frozen/route-v1.json"), "a route file, and not a sheet"),
        ("time,do,timming\n41,add,early 1", "line 2: \"early 1\" is not in a column named timing"),
        ("time,do\n41,add,early 1", "line 2: \"early 1\" is not in a column named timing"),
        ("time,do,timing,holds\n41,add,,遅 1", "line 2: \"遅 1\" is not in a column named timing"),
        ("0:43 wrnog\ntime,do\n41,add", "line 1: unknown word \"wrnog\""),
        ("0:41 add × erly 1", "did you mean \"early\""),
        ("0:41 add × +1", "unknown word \"+1\""),
        ("0:43 wrong △ 0:46 late 1", "unknown word \"0:46\""),
    ];
    for (text, cause) in cases {
        let message = read(&chart_of(EXAMPLE), text).unwrap_err();
        assert!(message.starts_with("line ") && message.contains(cause), "{message}");
    }
    assert!(read(&chart_of(EXAMPLE), &"x".repeat(2001)).unwrap_err().contains("line 1"));
}

#[test]
fn a_combo_is_never_counted_past_a_mistake_that_is_written_out_of_order() {
    let by_time = read(&sample(), "0:30.73 switch\n0:09.51 wrong").unwrap();
    assert_eq!(read(&sample(), "0:09.51 wrong\ncombo 55 +1 switch").unwrap(), by_time);
    for text in ["combo 55 +1 miss\n0:09.51 wrong", "0:33.65 miss\n0:09.51 wrong\ncombo 55 +1 miss"] {
        assert!(read(&sample(), text).unwrap_err().contains("in the order of the song"), "{text}");
    }
}

#[test]
fn changing_one_decision_lets_the_later_steps_follow() {
    let chart = chart_of(EXAMPLE);
    let mut sheet = SheetFile::new(plain_route(&chart, &rules()));
    sheet.change(&chart, &rules(), 3, Move::Wrong, 0).unwrap();
    assert_eq!(sheet.route.iter().map(|step| step.release).collect::<Vec<_>>(), [false, false, false, true]);
    assert!(sheet.change(&chart, &rules(), 3, Move::Switch, 0).is_err());
    sheet.change(&chart, &rules(), 3, Move::Hit, 0).unwrap();
    assert_eq!(sheet.route, plain_route(&chart, &rules()));
}

#[test]
fn remarks_are_carried_over_with_the_decision_that_they_stood_beside() {
    let sheet = "# minmaxer-diva-sheet: 1\r\n#REF!,slow\r\n0:41.00 add ＃ 左手で\r\nnote 57 wrong\r\n";
    assert_eq!(SheetFile::remarks(sheet), "# REF!,slow\n# 左手で (0:41.00 add)\n");
    assert_eq!(read(&sample(), &SheetFile::remarks(sheet)), read(&sample(), ""));
}

#[test]
fn a_note_number_is_dropped_only_where_a_time_names_the_note_too() {
    let sheet = "note 57 0:41.00 add # note 3 0:01\nnote 60 wrong\nnote 61 +2 miss";
    assert_eq!(SheetFile::without_note_numbers(sheet), "0:41.00 add # note 3 0:01\nnote 60 wrong\nnote 61 +2 miss");

    let chart = sample();
    let route = read(&chart, std::str::from_utf8(SAMPLE_SHEET.as_ref()).unwrap()).unwrap();
    let lines = SheetFile::write_lines(&chart, &rules(), &route).unwrap();
    let by_time = SheetFile::without_note_numbers(&lines);
    assert!(by_time.len() < lines.len() && !by_time.contains("\nnote "), "{by_time}");
    assert_eq!(read(&chart, &by_time).unwrap(), route);
}
