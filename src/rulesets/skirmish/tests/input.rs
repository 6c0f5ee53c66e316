//! What a scenario may say, and how it is told when it may not.

use super::super::combatant::Held;
use super::super::units::{Distance, Percent};
use super::{SOLDIER, battle, encounter, scenario};

#[test]
fn bad_input_is_refused_by_name() {
    let cases = [
        ("dexterity = 0", "`dexterity` must be greater than 0: it is 0"),
        ("reflexes = 101", "`reflexes` is over the limit of 100: it is 101"),
        ("weapon = 'sabor'", "did you mean `saber`?"),
        ("weapon = { from = 'laser' }", "unknown weapon `laser`"),
        ("pace = 'sprint'", "unknown pace `sprint`"),
        ("sidearm = 'revolver'", "a `sidearm` must be a melee weapon, and `revolver` is ranged"),
        ("sidearm = { range = 20 }", "a `sidearm` must be a melee weapon"),
        ("weapon = { reach = 5, range = 50 }", "a `weapon` cannot have both `reach` and `range`"),
        ("weapon = { from = 'dagger', range = 50 }", "`dagger` has a `reach`"),
        ("weapon = { from = 'musket', reach = 5 }", "`musket` has a `range`"),
        ("weapon = { from = 'dagger', ammunition = 2 }", "only a ranged weapon can have `ammunition`"),
        ("weapon = { reach = 0.9 }", "`reach` must be at least 1"),
        ("switch_at = 7.25", "`switch_at` is given to a tenth of a foot"),
    ];
    for (keys, expected) in cases {
        let prepared = scenario(&format!("health = 60, {keys}"), SOLDIER, "").and_then(|scenario| scenario.prepare());
        let error = prepared.unwrap_err().to_string();
        assert!(error.contains(expected) && error.contains("scenario:2:"), "{error}");
    }
    assert_eq!(scenario(SOLDIER, "", "").unwrap().prepare().unwrap_err().message(), "the enemy has no `health`");
    assert!(scenario(SOLDIER, SOLDIER, "defense_die = 0").unwrap_err().message().contains("`defense_die`"));
}

#[test]
fn a_path_changes_one_column_of_a_named_weapon() {
    let mut scenario = scenario("hp = 60, weapon = \"Officer's Sword\"", SOLDIER, "").unwrap();
    scenario.set("hero.weapon.accuracy", "12.25").unwrap();
    let encounter = scenario.prepare().unwrap();
    let sword = &battle(&encounter).combatants[0].arms(Held::Weapon).weapon;
    assert_eq!((sword.accuracy, sword.damage, sword.reach), (Percent::nearest(12.25), 65, Distance::tenths(72)));
}

#[test]
fn skills_match_in_any_spelling() {
    let hero = "health = 60, skills = { 'Long Sword' = 2 }, weapon = { from = 'saber', skill = 'long_sword' }";
    let encounter = encounter(hero, SOLDIER, "");
    assert_eq!(battle(&encounter).combatants[0].arms(Held::Weapon).bonuses.skill, 10);
    assert!(encounter.warnings().is_empty());
}

#[test]
fn what_is_likely_a_mistake_gets_a_warning() {
    let cases = [
        ("skills = { knive = 2 }", "Ann has the skill `knive`, which no weapon calls for: did you mean `knife`?"),
        ("sidearm = 'dagger'", "Ann never draws the sidearm `dagger`: only a ranged weapon is ever put away"),
        (
            "weapon = { damage = 9, range = 50, skill = 'bow' }",
            "Ann has a weapon with no `from`, and no `windup` or `recovery`: taken from `unarmed`",
        ),
    ];
    for (keys, expected) in cases {
        assert_eq!(encounter(&format!("name = 'Ann', health = 60, {keys}"), SOLDIER, "").warnings(), [expected]);
    }
}
