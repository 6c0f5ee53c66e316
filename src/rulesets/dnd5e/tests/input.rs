use crate::engine::Side;
use crate::input::{InputError, Node, Source, Table, parse_toml};
use crate::rulesets::dnd5e::Dnd5e;
use crate::rulesets::dnd5e::keys::{COMBATANT_KEYS, PRECAST};
use crate::rulesets::{Built, Parts, Ruleset};
use crate::{Files, Sampling, Scenario};

/// The hero's own keys start on line 4.
fn build(hero: &str, enemy: &str) -> Result<Built, InputError> {
    let numbers = if hero.starts_with("hp") { "ac = 10\n" } else { "ac = 10\nhp = 10" };
    let text = format!("[hero]\n{numbers}\n{hero}\n[enemy]\nac = 10\nhp = 10\n{enemy}");
    let document = parse_toml(&Source::new("fight.toml", &text))?;
    let side = |name| document.find(name).and_then(Node::table).unwrap().normalize(COMBATANT_KEYS);
    let (heroes, enemies) = (&[side("hero")?], &[side("enemy")?]);
    Dnd5e.build(Parts { heroes, enemies, rules: &Table::default(), max_rounds: 1000 })
}

#[track_caller]
fn refusal(hero: &str) -> InputError {
    build(hero, "").err().unwrap_or_else(|| panic!("{hero} was accepted"))
}

#[test]
fn each_two_weapon_refusal_has_its_words_and_its_line() {
    const ONE_HANDED: &str = "two-weapon fighting needs a one-handed melee weapon in each hand";
    for (gear, message, line) in [
        ("off_hand = 'dagger'", "no weapon in main hand", 4),
        ("main_hand = 'dagger'\ntwo_weapon = true", "no weapon in off hand", 5),
        ("main_hand = 'dagger'\noff_hand = 'shield'\ntwo_weapon = true", "no weapon in off hand", 5),
        ("main_hand = 'mace'\noff_hand = 'dagger'", "main hand weapon must be light for two-weapon fighting", 4),
        ("main_hand = 'dagger'\noff_hand = 'mace'", "off hand weapon must be light for two-weapon fighting", 5),
        ("main_hand = 'maul'\noff_hand = 'mace'\nfeats = 'dual_wielder'", ONE_HANDED, 4),
        ("main_hand = 'mace'\noff_hand = 'hand crossbow'", ONE_HANDED, 5),
        ("main_hand = 'maul'\noff_hand = 'shield'", "a two-handed weapon needs an empty off hand", 4),
    ] {
        let error = refusal(gear);
        assert_eq!(error.message(), message);
        assert!(error.to_string().contains(&format!("fight.toml:{line}:")), "{error}");
    }
}

#[test]
fn mistakes_are_named_with_what_would_be_right() {
    for (keys, expected) in [
        ("main_hand = 'longswrod'", "did you mean `longsword`?"),
        ("features = ['sneak_atack']", "did you mean `sneak_attack`?"),
        ("resistances = ['nonmagical slasing']", "did you mean `nonmagical slashing`?"),
        ("attack = { to_hit = 1, damage = '1d6+2 bludgoning' }", "did you mean `bludgeoning`?"),
        ("attack = { to_hit = 1, damage = 'fire' }", "`damage` cannot be `fire`"),
        ("attack = { to_hit = 1, damage = '2d' }", "`damage` cannot be `2d`"),
        ("attack = { to_hit = 1, damage = '1d0 fire' }", "at least 1 side"),
        ("attack = { to_hit = 1, damage = '1001d6' }", "1,000 dice"),
        ("attack = { to_hit = 1, damage = '1d6+100001' }", "bonus of `damage` is over the limit of 100,000"),
        ("action = { heal = '1d6+100001' }", "bonus of `heal` is over the limit of 100,000"),
        ("attack = { to_hit = 1, damage = '2-12 fire' }", "looks like a range"),
        ("attack = { to_hit = 1 }", "this attack has no `damage`"),
        ("attack = { damage = 1 }", "this attack has no `to_hit`"),
        ("main_hand = 'club'\nattack = { to_hit = 1, damage = 1, count = 100 }", "limit of 100 attacks"),
        ("action = { uses = 1 }", "none of `to_hit`, `save` and `heal`"),
        ("action = { heal = 1, dc = 1 }", "`dc` means nothing without `save`"),
        ("action = { heal = 1, uses = 1, recharge = 5 }", "not both"),
        ("action = { save = 'dex', damage = 1 }", "has no `dc`"),
        ("action = { save = 'dex', dc = 1 }", "stands against nothing"),
        ("action = [{ name = 'a', use = 'b' }, { name = 'b', use = 'a' }]", "more than 1,000 moves"),
        ("hp = 0", "`hp` must be greater than 0"),
        ("start_hp = 11", "`start_hp` must be at most `hp`"),
        ("start_hp = 0", "nobody standing"),
    ] {
        let error = refusal(keys).to_string();
        assert!(error.contains(expected), "{keys}: {error}");
    }
}

#[test]
fn damage_may_be_written_as_a_stat_block_prints_it() {
    for damage in ["2d8+4 bludgeoning", "13 (2d8 + 4) Bludgeoning damage.", "2D8 + 4bludgeoning"] {
        super::play(&[&super::attack(damage, "")], &[""], &[&[10, 9]]).says(&["2d8 (9) + 4 = 13 bludgeoning"]);
    }
}

#[test]
fn a_fight_in_which_nobody_can_be_hurt_is_foregone_unless_dice_still_matter() {
    let golem = "immunities = 'nonmagical bludgeoning'";
    let stalemate = build("main_hand = 'club'", golem).unwrap();
    assert!(stalemate.matchup.is_foregone() && stalemate.warnings[0].starts_with("neither side can be hurt"));
    for hero in ["main_hand = { weapon = 'club', bonus = 1 }", "hp = '2d6'", "start_hp = 1\nfeatures = 'second_wind'"] {
        assert!(!build(hero, golem).unwrap().matchup.is_foregone(), "{hero}");
    }
}

#[test]
fn what_is_not_played_is_warned_of_once_for_all_alike() {
    let enemy = "name = 'Knight'\ncount = 3\nmain_hand = 'mace'\nnot_played = ['Parry', 'Brave']";
    assert_eq!(build("main_hand = 'club'", enemy).unwrap().warnings[..], ["Knight is played without: Parry, Brave"]);
}

#[test]
fn damage_with_no_type_is_warned_of_where_a_type_would_matter() {
    let enemy = "name = 'Ogre'\nattack = { to_hit = 6, damage = '2d8+4' }";
    let warnings = |hero| build(hero, enemy).unwrap().warnings;
    assert!(warnings("main_hand = 'club'").is_empty());
    for hero in ["main_hand = 'club'\nfeatures = 'rage'", "main_hand = 'club'\nresistances = 'cold'"] {
        assert!(warnings(hero)[0].starts_with("Ogre deals damage with no type"), "{hero}");
    }
}

#[test]
fn a_written_scenario_records_who_has_judgment() {
    let judges = |hero: &str| {
        let text = format!("ruleset = 'dnd5e'\nhero = {{ ac = 10, hp = 9, {hero} }}\nenemy = {{ ac = 10, hp = 9 }}");
        Scenario::from_toml(&text).unwrap().as_played(Sampling::new(1, 1)).unwrap().contains("judgment = true")
    };
    assert_eq!(["class = 'rogue'", "spells = 'fire bolt'", "innate = { sleep = 1 }"].map(judges), [true; 3]);
    let others = ["main_hand = 'mace'", "class = 'rogue', judgment = false", "class = 'rogue', plan = 'attack'"];
    assert_eq!(others.map(judges), [false; 3]);
}

/// The warnings about a boss that has `keys` laid over it, which the scenario as played must repeat.
fn boss_warnings(keys: &str) -> String {
    const BOSS: &str = "[[enemy]]\nname = 'Boss'\nac = 12\nhp = 50\nlegendary_actions = 1
        attack = { name = 'Claw', to_hit = 5, damage = '1d6 slashing' }
        action = [{ name = 'Breath', recharge = 5, damage = '2d6 fire', save = 'dex', dc = 12 },
                  { name = 'Claw', cost = 'legendary', use = 'Claw' }]
        not_played = ['Hot Hide', 'Rekindle']\nthreats_not_played = 'Doom'";
    let text = format!("ruleset = 'dnd5e'\nrosters = 'boss.toml'\nhero.from = 'ogre'\n[enemy]\nfrom = 'boss'\n{keys}");
    let files = Files::in_memory().with("boss.toml", BOSS).with("fight.toml", text);
    let scenario = Scenario::open_in(&files, "fight.toml").unwrap();
    let again = Scenario::from_toml(&scenario.as_played(Sampling::new(9, 9)).unwrap()).unwrap();
    let [first, second] = [scenario, again].map(|it| it.prepare().unwrap().warnings().join("\n"));
    assert_eq!(first, second);
    first
}

#[test]
fn what_a_list_displaces_from_a_roster_entry_is_named() {
    let warnings = boss_warnings("action = { name = 'Mend', heal = 10 }");
    assert!(warnings.contains("`action` replaced (Breath and the legendary Claw: "), "{warnings}");
    let warnings = boss_warnings("action = [{ name = 'Mend', heal = 10 }, { name = 'breath', damage = '1 fire' }]");
    assert!(warnings.contains("replaced (the legendary Claw: "), "{warnings}");
    let warnings = boss_warnings("action = { name = 'Mend', heal = 10 }\ntrait = { name = 'Breath' }");
    assert!(warnings.contains("own `action` replaced (the legendary Claw: "), "{warnings}");
    for keys in ["", "hp = 9", "action = []", "trait = { name = 'Tough' }", "action.heal = 1\nnot_played = []"] {
        assert!(!boss_warnings(keys).contains("replaced"), "{keys}");
    }
    // The goblin's bow is an action, and goes with its attacks.
    let text = "ruleset = 'dnd5e'\nhero.from = 'ogre'\n[enemy]\nfrom = 'goblin'\nattack = { to_hit = 1, damage = 1 }";
    let warnings = Scenario::from_toml(text).unwrap().prepare().unwrap().warnings().concat();
    assert!(warnings.contains("`attack` replaced (Scimitar and Shortbow: "), "{warnings}");
}

#[test]
fn what_is_written_out_is_no_longer_said_to_be_left_out() {
    let warnings = boss_warnings("trait = [{ name = 'hot hide' }, { name = 'Doom' }]");
    assert_eq!(warnings, "Boss is played without: Rekindle");
}

#[test]
fn a_wizard_that_lists_mage_armor_starts_under_it() {
    let is_armored = |keys: &str| {
        let text = format!("ruleset = 'dnd5e'\nenemy.from = 'ogre'\nhero = {{ class = 'wizard', {keys} }}");
        let scenario = Scenario::from_toml(&text).unwrap();
        scenario.prepare().unwrap();
        let hero = Dnd5e.filled_in(&scenario.resolved(Side::Hero).unwrap()[0]).unwrap();
        !hero.items(PRECAST).is_empty()
    };
    assert!(!is_armored("spells = ['fire bolt']"));
    // With Dexterity 14 the spell gives 15.
    for (more, expected) in [
        ("level = 5", true),
        ("slots = [0, 1]", true),
        ("plan = 'fire bolt'", true),
        ("ac = 14", true),
        ("ac = 15", false),
        ("slots = [0]", false),
        ("precast = []", false),
        ("plan = 'mage armor'", false),
    ] {
        assert_eq!(is_armored(&format!("spells = ['fire bolt', 'mage armour'], {more}")), expected, "{more}");
    }
}

#[test]
fn unknown_spells_are_named_together_with_what_to_do() {
    let error = build("spells = ['toll the dead', 'bless']", "innate = { 'absorb elements' = 1 }").err().unwrap();
    assert_eq!(error.message(), "unknown spells `toll the dead` and `absorb elements`");
    let help = error.advice().unwrap();
    assert!(help.starts_with("only the SRD's") && help.contains("[[rules.spell]]"), "{help}");
    let slip = refusal("spells = 'firebal@4'");
    assert_eq!(slip.message(), "unknown spell `firebal`");
    assert!(slip.advice().unwrap().starts_with("did you mean `Fireball`?"));
}

#[test]
fn a_character_may_be_named_as_players_say_it() {
    let title = |name| Some(Dnd5e.named_entry(name, Default::default())?.find("name")?.value.to_string());
    for name in ["paladin 5", "level 5 paladin", "Paladin level 5", "5th-level paladin"] {
        assert_eq!(title(name).as_deref(), Some("Paladin 5"), "{name}");
    }
    for name in ["5 paladin", "level 21 paladin", "level paladin", "level 5 paladin 3"] {
        assert_eq!(title(name), None, "{name}");
    }
}
