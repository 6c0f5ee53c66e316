//! The numbers of stats, weapons and wounds, at their edges.

use super::super::attributes::{Attributes, modifier};
use super::super::combatant::Held;
use super::super::units::{Distance, Percent};
use super::super::weapon::Model;
use super::super::wound::{Place, Severity, Wound};
use super::{SOLDIER, battle, encounter};

fn all_at(stat: u8) -> Attributes {
    Attributes { dexterity: stat, strength: stat, coolness: stat, reflexes: stat }
}

#[test]
fn the_stat_table_is_symmetric_and_never_falls() {
    for stat in 1..=100 {
        assert_eq!(modifier(101 - stat), -modifier(stat));
    }
    assert!((1..=100).map(modifier).is_sorted());
}

#[test]
fn the_stat_table_steps_where_it_should() {
    let stats = [1, 6, 7, 8, 9, 22, 23, 24, 25, 27, 28, 30, 31, 34, 35, 39, 40, 45, 46, 55, 56, 100];
    let expected = [-20, -15, -14, -14, -13, -7, -6, -6, -5, -5, -4, -4, -3, -3, -2, -2, -1, -1, 0, 0, 1, 20];
    assert_eq!(stats.map(modifier), expected);
}

#[test]
fn strength_counts_in_tens() {
    for (tens, bonus) in (0..).zip([-10, -7, -5, -2, 0, 0, 5, 7, 10, 15]) {
        assert_eq!([1, 10].map(|units| all_at(10 * tens + units).strength_bonus()), [bonus; 2]);
    }
}

#[test]
fn reflexes_scale_times_and_round_half_up() {
    // 45 × 1.3 = 58.5, 45 × 0.7 = 31.5, 100 × 0.985 = 98.5 and 90 × 0.955 = 85.95.
    let cases = [(1, 45), (100, 45), (56, 100), (70, 90), (50, 60)];
    assert_eq!(cases.map(|(reflexes, ticks)| all_at(reflexes).quickened(ticks)), [59, 32, 99, 86, 60]);
}

#[test]
fn a_windup_takes_at_least_a_tick() {
    let encounter = encounter("health = 1, weapon = { from = 'dagger', windup = 0, recovery = 0 }", SOLDIER, "");
    let arms = battle(&encounter).combatants[0].arms(Held::Weapon);
    assert_eq!((arms.windup, arms.recovery), (1, 0));
}

#[test]
fn coolness_steadies_nerves_but_never_improves_aim() {
    let aim_and_nerve = |coolness| {
        let encounter = encounter(&format!("health = 1, coolness = {coolness}"), SOLDIER, "");
        let hero = &battle(&encounter).combatants[0];
        (hero.arms(Held::Weapon).attack.whole().unwrap(), hero.chance_to_be_shaken)
    };
    assert_eq!([1, 50, 100].map(aim_and_nerve), [(30, 70), (50, 50), (50, 30)]);
}

#[test]
fn a_shot_is_best_at_the_muzzle_and_worst_from_its_full_range_on() {
    let term = |feet| Model::Revolver.weapon().range_term(Distance::feet(feet));
    assert_eq!([0, 15, 30, 65, 100, 130].map(term), [10, 5, 0, -10, -20, -20].map(Percent::points));
}

#[test]
fn wounds_come_in_their_published_shares() {
    let percent = |is_counted: &dyn Fn(Wound) -> bool| {
        let odds = Wound::odds();
        let counted = Wound::ALL.into_iter().zip(odds.probabilities()).filter(|&(wound, _)| is_counted(wound));
        Percent::nearest(counted.map(|(_, share)| 100.0 * share).sum())
    };
    let severities = [Severity::Critical, Severity::Serious, Severity::Light, Severity::Scratch];
    let shares = severities.map(|severity| percent(&|wound| wound.severity == severity));
    assert_eq!(shares, [38.6, 27.95, 25.4, 8.05].map(Percent::nearest));
    assert_eq!(percent(&|wound| wound.place == Place::Head), Percent::points(7));
    assert_eq!(percent(&|wound| wound.place == Place::WeaponArm), Percent::nearest(3.6));
}

#[test]
fn a_wound_gives_its_damage_penalty_and_hesitation() {
    use {Place::*, Severity::*};
    let cases = [
        (Torso, Serious, 35, None, (35, 2, 60)),
        (Head, Serious, 35, None, (53, 53, 60)),
        (Head, Serious, 35, Some(7), (60, 60, 60)),
        (OtherLimb, Light, 34, None, (14, 1, 15)),
        (OtherLimb, Light, 33, None, (13, 1, 15)),
        (Torso, Light, 1, None, (1, 1, 15)),
        (WeaponArm, Light, 40, Some(5), (21, 21, 15)),
        (Head, Scratch, 80, None, (2, 2, 0)),
        (Torso, Scratch, 80, Some(15), (16, 0, 0)),
        (Torso, Serious, 10, Some(-10), (1, 2, 60)),
    ];
    for (place, severity, damage, strength, expected) in cases {
        let harm = Wound { place, severity }.harm(damage, strength);
        assert_eq!((harm.damage, harm.penalty, harm.hesitation), expected, "{severity:?} to the {place:?}");
    }
}

#[test]
fn strength_adds_to_blows_and_not_to_shots() {
    let encounter = encounter("health = 1, strength = 100, weapon = 'revolver', sidearm = 'dagger'", SOLDIER, "");
    let heaviest = |held| battle(&encounter).combatants[0].arms(held).harms.map(|harm| harm.damage).into_iter().max();
    assert_eq!([Held::Weapon, Held::Sidearm].map(heaviest), [Some(53), Some(45 + 15)]);
}
