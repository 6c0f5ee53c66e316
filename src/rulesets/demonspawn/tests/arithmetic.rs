//! Each rule at its edges.

use crate::rulesets::demonspawn::gear::protection;
use crate::rulesets::demonspawn::{Armor, HouseRules, Weapon};

const REVISED: HouseRules = HouseRules::REVISED;
const PRINTED: HouseRules = HouseRules::PRINTED;

#[test]
fn skill_counts_in_tens_and_luck_from_72() {
    for (skill, luck, need) in [(9, 71, 7), (10, 71, 6), (9, 72, 6), (10, 72, 5), (25, 65, 5), (30, 80, 3), (60, 90, 2)]
    {
        assert_eq!(REVISED.needed_roll(skill, luck), need, "skill {skill}, luck {luck}");
    }
}

#[test]
fn the_printed_rules_have_no_lowest_roll() {
    assert_eq!([60, 100].map(|skill| PRINTED.needed_roll(skill, 90)), [0, -4]);
}

#[test]
fn damage_adds_the_roll_strength_in_tens_and_the_weapon() {
    let damage = REVISED.damage(9, 6, 64, Weapon::Sword.bonus());
    assert_eq!(REVISED.armor_reduction(damage, Armor::Chain.protection()), 77);
    assert_eq!([9, 10, 19, 20].map(|strength| REVISED.damage(7, 7, strength, 0)), [35, 40, 40, 45]);
}

#[test]
fn printed_damage_counts_the_margin() {
    let damage = PRINTED.damage(10, 7, 48, Weapon::Sword.bonus());
    assert_eq!(damage, 46);
    assert_eq!(PRINTED.armor_reduction(damage, protection(Armor::Plate.protection(), true)), 29);
}

#[test]
fn armor_reduces_damage_to_0_and_no_further() {
    assert_eq!([11, 12, 13].map(|protection| REVISED.armor_reduction(12, protection)), [1, 0, 0]);
}

#[test]
fn a_shield_is_worth_less_over_armor() {
    assert_eq!([protection(0, false), protection(0, true), protection(5, false), protection(5, true)], [0, 7, 5, 10]);
}

#[test]
fn endurance_is_a_round_for_each_20_stamina() {
    assert_eq!([19, 20, 25, 45, 72].map(|stamina| REVISED.endurance(stamina)), [0, 1, 1, 2, 3]);
    assert_eq!(PRINTED.endurance(72), 7);
}

#[test]
fn a_death_save_may_equal_luck_unless_it_is_strict() {
    assert_eq!([79, 80].map(|luck| REVISED.death_save(8, luck)), [false, true]);
    assert_eq!([64, 65].map(|luck| PRINTED.death_save(8, luck)), [false, true]);
}

#[test]
fn initiative_adds_speed_courage_and_luck() {
    assert_eq!(REVISED.initiative(7, 56, 48, 80), 191);
}
