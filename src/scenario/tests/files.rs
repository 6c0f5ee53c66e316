use super::*;
use crate::engine::SampleSize;

fn refusal(text: &str) -> InputError {
    Scenario::from_toml(text).and_then(|scenario| scenario.prepare()).unwrap_err()
}

#[test]
fn format_1_is_read_in_full() {
    let scenario =
        Scenario::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/scenario-format-1.toml")).unwrap();
    assert_eq!(
        lines(&scenario, Side::Enemy),
        [
            "courage=60 luck=20 max_lp=150 name=Ferryman speed=30 strength=50 weapon=club",
            "count=2 courage=10 lp=30 luck=10 name=Eel speed=40 strength=2d6*8"
        ]
    );
    assert_eq!(line(scenario.house_rules()), "preset=revised rest_rounds=2");
    let encounter = scenario.prepare().unwrap();
    assert_eq!((encounter.sampling.size, encounter.sampling.seed), (SampleSize::Fights(2000), 42));
    assert_eq!((scenario.name(), scenario.max_rounds(), encounter.expectations.len()), ("The ferryman's toll", 200, 1));
}

#[test]
fn a_scenario_as_people_type_it_reads_as_a_clean_one() {
    let text = "\u{feff}[Hero]\r\nStrength = \"64\"\r\nHealth = 70.0\r\nweapon = \"Sword\"\r\narmour = \"Chain Mail\"\r\nshield = \"yes\"";
    let scenario = Scenario::open(Folder::new().file("mine.toml", text)).unwrap();
    assert_eq!(lines(&scenario, Side::Hero), ["armor=chain lp=70 shield=true strength=64 weapon=sword"]);
    assert_eq!(scenario.name(), "mine");
}

#[test]
fn an_error_shows_the_line_and_what_would_be_right() {
    for (line, parts) in [
        ("strenght = 5", ["unknown key `strenght`", "did you mean `strength`?"]),
        ("weapon = \"swrod\"", ["unknown weapon", "did you mean `sword`?"]),
        ("weapon = “sword”", ["curly quotes", "straight quotes"]),
        ("weapon = \"sword”", ["curly quotes", "straight quotes"]),
        ("weapon = sword", ["not valid TOML", "quoted"]),
        ("name = \"Bob’s\" x", ["not valid TOML", "Bob’s"]),
        ("luck = -1", ["`luck` must be at least 0", "from 0 to 100,000"]),
        ("luck = 1.5", ["must be a whole number", "`1.5`"]),
        ("lp = 0", ["`lp` must be greater than 0", "1,000,000"]),
    ] {
        let error = refusal(&format!("[hero]\n{line}"));
        says(&error, &parts);
        says(&error, &["scenario:2:", line]);
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    for (rest, limit) in [
        ("luck = 100_001", "limit of 100,000"),
        ("luck = 99999999999999999999999", "limit of 100,000"),
        ("max_lp = 1_000_001", "limit of 1,000,000"),
        ("luck = '1001d6'", "1,000 dice"),
        ("luck = 'd1001'", "1,000 sides"),
        ("count = 150\n[[enemy]]\nlp = 1\ncount = 51", "limit of 200 combatants"),
        ("[run]\nmax_rounds = 100_001", "limit of 100,000"),
        ("[run]\nfights = 10_000_000_000_001", "limit of 10,000,000,000,000"),
        ("[run]\nprecision = 1e-9", "10^13 fights"),
        (&"[[enemy]]\n".repeat(200), "limit of 200 combatants"),
        (&format!("[hero.tactics]\nspells = [{}]", "{},".repeat(1001)), "1,000 items in a list"),
        (&format!("x = [{}]", "{a=1},".repeat(170_000)), "limit is 50,000 tables"),
        (&"#".repeat(1 << 20), "limit of 1 MiB"),
    ] {
        says(refusal(&format!("{HERO}[[enemy]]\nlp = 9\n{rest}")), &[limit]);
    }
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    for (rest, reason) in [
        ("[run]\nfights = 5\nprecision = 0.1", "cannot both be given"),
        ("[run]\nseed = -1", "`seed` must be a whole number"),
        ("[expect]\nwin = [45, 55]", "write 45% as 0.45"),
        ("[expect]\nwin = [0.6, 0.4]", "[lowest, highest]"),
        ("[expect]\nwins = [0, 1]", "did you mean `win`?"),
        ("hp = 9", "both set `lp`"),
        ("[enemies]", "given twice"),
    ] {
        says(refusal(&format!("{HERO}[enemy]\nlp = 9\n{rest}")), &[reason]);
    }
    says(refusal(HERO), &["has no enemy", "--enemy"]);
    says(refusal("format = 2\nnew_key = 1"), &["format 2"]);
    says(refusal("ruleset = 'dnd5'"), &["did you mean `dnd5e`?"]);
}

#[test]
fn fights_and_precision_take_their_short_forms_and_each_others_place() {
    let mut scenario = troll();
    for (key, text, size) in [
        ("fights", "10M", SampleSize::Fights(10_000_000)),
        ("precision", "0.1%", SampleSize::Precision(0.001)),
        ("fights", "1e7", SampleSize::Fights(10_000_000)),
        ("fights", "2,500", SampleSize::Fights(2500)),
    ] {
        scenario.set(&format!("run.{key}"), text).unwrap();
        assert_eq!(scenario.prepare().unwrap().sampling.size, size);
    }
}
