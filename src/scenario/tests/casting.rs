use super::*;

fn cast(mut scenario: Scenario, side: Side, specs: &[&str]) -> Result<Scenario, InputError> {
    scenario.cast(side, &specs.iter().map(|&spec| spec.to_owned()).collect::<Vec<_>>())?;
    scenario.resolved(side).map(|_| scenario)
}

#[test]
fn names_counts_and_keys_replace_a_side_and_the_title() {
    let scenario =
        cast(troll(), Side::Enemy, &["BANDIT:3", "baldar,weapon=axe", "name=Rex, the dog,lp=1,200"]).unwrap();
    assert_eq!(values(&scenario, Side::Enemy, "count"), ["3", "-", "-"]);
    assert_eq!(values(&scenario, Side::Enemy, "weapon"), ["-", "axe", "-"]);
    assert_eq!(lines(&scenario, Side::Enemy)[2], "lp=1200 name=Rex, the dog");
    assert_eq!(scenario.name(), "Fire*Wolf against 3 × Bandit and 2 others");
}

#[test]
fn a_fight_with_no_file_is_named_after_its_cast() {
    let heroes = cast(Scenario::without_file(crate::rulesets::DEFAULT), Side::Hero, &["lp=50"]).unwrap();
    let scenario = cast(heroes, Side::Enemy, &["baldar", "bandit:2"]).unwrap();
    assert_eq!((scenario.name(), scenario.stem.as_str()), ("Hero against Baldar and 2 × Bandit", "scenario"));
}

#[test]
fn dotted_keys_make_parts_or_change_inherited_ones() {
    let folder = Folder::new();
    let mut empty = Scenario::from_toml("ruleset = 'dnd5e'").unwrap();
    empty.add_roster(&folder.file("a.toml", "name = 'Ant'\nattack = { to_hit = 1, damage = '1d4' }")).unwrap();
    let specs =
        ["from=ant,attack.to_hit=9", "attack.1.to_hit=2,attack.2.damage=[1d6, 2 fire],features=rage,pack_tactics"];
    assert_eq!(
        lines(&cast(empty, Side::Enemy, &specs).unwrap(), Side::Enemy),
        [
            r#"attack=[{ to_hit = 9, damage = ["1d4"] }] name=Ant"#,
            r#"attack=[{ to_hit = 2 }, { damage = ["1d6", "2 fire"] }] features=["rage", "pack_tactics"]"#
        ]
    );
}

#[test]
fn a_scenario_file_gives_only_the_side_asked_for_with_its_own_rosters() {
    let folder = Folder::new();
    folder.file("sub/a.csv", "name,luck\nAnt,7\n");
    let file = folder.file("sub/s.toml", "rosters = 'a.csv'\n[hero]\nfrom = 'ant'\n[enemy]\nfrom = 'nobody'");
    assert_eq!(lines(&cast(troll(), Side::Hero, &[file.to_str().unwrap()]).unwrap(), Side::Hero), ["luck=7 name=Ant"]);
}

#[test]
fn a_file_of_one_nameless_combatant_serves_either_side() {
    let folder = Folder::new();
    for (name, text) in
        [("a.toml", "luck = 7"), ("b.toml", "[hero]\nluck = 7"), ("a.json", r#"{"luck": 7}"#), ("a.csv", "luck\n7")]
    {
        let spec = format!("{}:2", folder.file(name, text).display());
        assert_eq!(lines(&cast(troll(), Side::Enemy, &[&spec]).unwrap(), Side::Enemy), ["count=2 luck=7"]);
    }
}

#[test]
fn a_bad_spec_is_refused_with_the_flag() {
    for (spec, reason) in [
        ("baldor", "did you mean `Baldar`?"),
        ("fighter 3", "pass --ruleset dnd5e"),
        ("zzyzx", "--roster FILE"),
        ("2 bandits", "a colon: --enemy bandit:2"),
        ("bandit x2", "a colon: --enemy bandit:2"),
        ("baldar,bandit:2", "repeat the flag for each: --enemy baldar --enemy bandit:2"),
        ("bandit:0", "greater than 0"),
        ("bandit:201", "limit of 200"),
        ("nowhere.csv", "cannot read nowhere.csv"),
        ("strenght=5", "did you mean `strength`?"),
        ("lp=5,hp=6", "both set `lp`"),
        ("lp=", "`lp` has no value"),
        ("power=5", "unknown key `power`"),
    ] {
        says(cast(troll(), Side::Enemy, &[spec]).unwrap_err(), &[reason, &format!("--enemy {spec}")]);
    }
}
