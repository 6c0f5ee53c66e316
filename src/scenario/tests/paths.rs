use super::*;

fn gauntlet() -> Scenario {
    let enemies =
        "[[enemy]]\nfrom = 'bandit'\n[[enemy]]\nname = 'Giant Rat'\nlp = 9\n[[enemy]]\nname = 'St. Bernard'\nlp = 9";
    Scenario::from_toml(&format!("{HERO}{enemies}")).unwrap()
}

#[test]
fn a_path_picks_by_number_by_name_or_all() {
    for (path, expected) in [
        ("enemy.2.skill", ["20", "7", "-"]),
        ("Enemy.BANDIT.skill", ["7", "-", "-"]),
        ("enemy.giant_rat.skl", ["20", "7", "-"]),
        ("enemy.st_bernard.skill", ["20", "-", "7"]),
        ("enemy.all.skill", ["7", "7", "7"]),
    ] {
        let mut scenario = gauntlet();
        scenario.set(path, "7").unwrap();
        assert_eq!(values(&scenario, Side::Enemy, "skill"), expected, "{path}");
    }
}

#[test]
fn a_path_reaches_what_the_file_does_not_state() {
    let mut scenario = gauntlet();
    scenario.set("hero.tactics.flee_below", "40").unwrap();
    scenario.set("hero.armour", "Chain Mail").unwrap();
    assert_eq!(values(&scenario, Side::Hero, "tactics"), ["{ flee_below = 40 }"]);
    assert_eq!(values(&scenario, Side::Hero, "armor"), ["chain"]);
}

#[test]
fn a_part_of_a_named_weapon_keeps_the_name() {
    let mut scenario = Scenario::from_toml("ruleset = 'dnd5e'\n[hero]\nmain_hand = 'club'").unwrap();
    scenario.set("hero.main_hand.bonus", "1").unwrap();
    assert_eq!(values(&scenario, Side::Hero, "main_hand"), [r#"{ weapon = "club", bonus = 1 }"#]);
}

#[test]
fn a_path_that_names_nothing_or_several_lists_the_candidates() {
    for (path, parts) in [
        ("enemy.skill", &["`enemy.1.skill` (Bandit)", "`enemy.all.skill`"][..]),
        ("enemy.4.skill", &["names nothing", "`enemy.3.skill`"]),
        ("enemy.0.skill", &["names nothing"]),
        ("enemy.ogre.skill", &["names nothing", "(Giant Rat)"]),
        ("luck", &["`hero.luck` or `enemy.luck`"]),
        ("hero.strenght", &["did you mean `strength`?"]),
        ("hero", &["names a whole table"]),
        ("hero.luck.x", &["has no `x`"]),
    ] {
        says(gauntlet().set(path, "7").unwrap_err(), parts);
    }
}

#[test]
fn paths_overlap_when_they_share_a_setting() {
    let path = |text| gauntlet().path(text).unwrap();
    assert!(path("enemy.all.hp").overlaps(&path("enemy.bandit.lp")));
    assert!(path("hero.tactics").overlaps(&path("hero.tactics.flee_below")));
    assert!(!path("enemy.1.lp").overlaps(&path("enemy.2.lp")));
}

#[test]
fn text_is_kept_as_it_was_written() {
    let mut scenario = gauntlet();
    for (written, name) in [("1.10", "1.10"), ("1e3", "1e3"), ("true", "true"), ("[new]", "[new]"), ("'a, b'", "a, b")]
    {
        scenario.set("name", written).unwrap();
        assert_eq!(scenario.name(), name);
    }
    scenario.set("run.seed", "1e3").unwrap();
    assert_eq!(scenario.stated_seed(), Ok(Some(1000)));
}
