//! Short fights on scripted dice, read from their logs.

use super::super::units::Percent;
use super::super::wound::{Place, Severity, Wound};
use super::{SOLDIER, battle, encounter};
use crate::dice::Script;
use crate::engine::{Fight, Log, Rules};

/// Stands where it is, and never strikes in time to matter.
const POST: &str = "health = 1000, weapon = { reach = 1000, draw = 3000 }";
/// Starts within reach, and rolls no nerve.
const CLOSE: &str = "distance = 4, morale = false";

const HIT: u32 = roll(0);
const MISS: u32 = roll(99);

/// The face that reads as `points`.
const fn roll(points: i64) -> u32 {
    Percent::points(points).0 as u32 + 1
}

fn wound(severity: Severity, place: Place) -> u32 {
    Wound::ALL.iter().position(|&wound| wound == Wound { place, severity }).unwrap() as u32
}

/// Lands its first blow on `tick`, and another every `period` ticks.
fn striker(tick: u32, period: u32) -> String {
    format!("health = 60, weapon = {{ draw = {}, windup = 1, recovery = {} }}", tick - 1, period - 1)
}

/// The log up to the last of `answers`, which are for: the order of blows, defense, attack, wound and nerve.
fn log(hero: &str, enemy: &str, rules: &str, answers: &[u32]) -> Log {
    let encounter = encounter(hero, enemy, rules);
    let (mut fight, mut dice) = (Fight::new(battle(&encounter), 60), Script::new(answers.to_vec()));
    let (mut events, mut log) = (Vec::new(), Log::default());
    while !dice.is_spent() {
        assert!(fight.step(&mut dice, &mut events).is_none() || dice.is_spent(), "answers are left over");
    }
    events.iter().for_each(|event| battle(&encounter).describe(event, &mut log));
    log
}

fn lines<'l>(log: &'l Log, kind: &str) -> Vec<&'l str> {
    log.lines.iter().filter(|line| line.kind == kind).map(|line| line.text.as_str()).collect()
}

fn ticks(log: &Log, kind: &str) -> Vec<u32> {
    lines(log, kind).iter().map(|line| line["[tick ".len()..line.find(']').unwrap()].parse().unwrap()).collect()
}

/// The value of `name` in each attack.
fn terms(log: &Log, name: &str) -> Vec<f64> {
    let term =
        |line: &&str| line.split_once(&format!("{name}(")).unwrap().1.split(')').next().unwrap().parse().unwrap();
    lines(log, "attack").iter().map(term).collect()
}

#[test]
fn the_log_gives_the_tick_and_every_term() {
    let (alpha, beta) = (format!("name = 'Alpha', {SOLDIER}"), format!("name = 'Beta', {SOLDIER}"));
    let (light, critical) = (wound(Severity::Light, Place::WeaponArm), wound(Severity::Critical, Place::Torso));
    let log = log(&alpha, &beta, "", &[1, 31, roll(40), 2, roll(46), light, 1, 50, HIT, critical]);
    let told: Vec<_> = log.lines.iter().map(|line| line.text.as_str()).collect();
    let sum = "with bowie_knife: base(50) + dex(0) + coolness(0) + accuracy(20) + skill(5)";
    let expected = [
        "[tick 1] Alpha targets Beta, 40 ft away",
        "[tick 1] Beta targets Alpha, 40 ft away",
        "[tick 235] Beta defends: roll(31) + dex(0) + skill(5) + weapon(6) = total(42) vs attack: succeeds",
        &format!(
            "[tick 235] Alpha strikes at Beta {sum} - first(15) - wounds(0) - shaken(0) - defense(42) = chance(18) vs roll(40): misses"
        ),
        "[tick 235] Alpha defends: roll(2) + dex(0) + skill(5) + weapon(6) = total(13) vs attack: fails",
        &format!(
            "[tick 235] Beta strikes at Alpha {sum} - first(15) - wounds(0) - shaken(0) - defense(13) = chance(47) vs roll(46): hits"
        ),
        "[tick 235] Alpha takes a light wound to the weapon arm: 16 damage, 44 health left, -16 to hit, hesitates for 15 ticks",
        "[tick 235] Alpha is shaken until tick 415",
        "[tick 355] Alpha defends: roll(50) + dex(0) + skill(5) + weapon(6) = total(61) vs attack: fails",
        &format!(
            "[tick 355] Beta strikes at Alpha {sum} - first(0) - wounds(0) - shaken(0) - defense(61) = chance(14) vs roll(0): hits"
        ),
        "[tick 355] Alpha takes a critical wound to the torso: 40 damage",
        "[tick 355] Alpha falls",
    ];
    assert_eq!(told, expected);
}

#[test]
fn a_fighter_defends_on_the_tick_that_the_cooldown_ends() {
    let log = log(&striker(10, 60), POST, CLOSE, &[1, MISS, 1, MISS]);
    assert_eq!(ticks(&log, "defense"), [10, 70]);
}

#[test]
fn a_fighter_cannot_defend_one_tick_before_and_the_timer_runs_on() {
    let log = log(&striker(10, 59), POST, CLOSE, &[1, MISS, MISS, 1, MISS]);
    assert_eq!((ticks(&log, "attack"), ticks(&log, "defense")), (vec![10, 69, 128], vec![10, 128]));
}

#[test]
fn only_the_first_of_two_blows_on_one_tick_meets_a_defense() {
    let log = log(
        &format!("count = 2, {}", striker(10, 600)),
        "health = 60, weapon = 'musket'",
        CLOSE,
        &[1, 2, 20, MISS, MISS],
    );
    assert_eq!((ticks(&log, "attack"), terms(&log, "defense")), (vec![10, 10], vec![20.0, 0.0]));
    assert!(lines(&log, "attack")[0].contains("Hero 2 strikes"));
}

#[test]
fn a_defense_succeeds_only_when_it_turns_a_hit_into_a_miss() {
    // The chance is 35 unopposed, and 25 against a defense of 10.
    let succeeds = |attack: &[u32]| {
        let log = log(&striker(10, 600), POST, CLOSE, &[&[10], attack].concat());
        lines(&log, "defense")[0].ends_with("succeeds")
    };
    assert!(!succeeds(&[roll(25) - 1, wound(Severity::Scratch, Place::Torso)]));
    assert_eq!([roll(25), roll(35) - 1, roll(35)].map(|roll| succeeds(&[roll])), [true, true, false]);
}

#[test]
fn a_negative_defense_helps_the_attacker() {
    let clumsy = "health = 60, weapon = { defense = -30, draw = 3000 }";
    assert_eq!(terms(&log(&striker(10, 600), clumsy, CLOSE, &[10, MISS]), "chance"), [35.0 + 20.0]);
}

#[test]
fn the_chance_to_hit_is_never_below_a_hundredth() {
    assert_eq!(terms(&log(&striker(10, 600), POST, CLOSE, &[50, MISS]), "chance"), [0.01]);
}

#[test]
fn a_shot_meets_no_defense_and_starts_no_cooldown() {
    let heroes = format!("health = 60, weapon = {{ from = 'musket', draw = 0 }} }}, {{ {}", striker(82, 600));
    let log = log(&heroes, POST, CLOSE, &[1, MISS, 7, MISS]);
    assert_eq!((ticks(&log, "attack"), ticks(&log, "defense")), (vec![81, 82], vec![82]));
}

#[test]
fn a_fallen_fighter_does_not_defend_and_a_blow_at_one_is_not_rolled() {
    let heroes = format!("{} }}, {{ health = 60, weapon = {{ windup = 100, recovery = 0 }}", striker(10, 600));
    let critical = wound(Severity::Critical, Place::Torso);
    // All take the first foe. The slow hero's blow comes long after the cooldown, and then he turns to the other.
    let log = log(&heroes, &format!("count = 2, {POST}"), CLOSE, &[1, 1, 1, 1, 1, HIT, critical, 1, MISS]);
    assert_eq!(lines(&log, "wasted"), ["[tick 101] Hero 2 wastes an attack on Enemy 1, who has fallen"]);
    assert_eq!((ticks(&log, "attack"), ticks(&log, "defense")), (vec![10, 201], vec![10, 201]));
    assert_eq!(terms(&log, "first"), [15.0, 15.0]);
}

/// Fires its one shot on tick 21, and then takes 3,000 ticks to draw the saber.
const ONE_SHOT: &str = "health = 60, skills = { pistol = 2, sword = 1 }, sidearm = { from = 'saber', draw = 3000 }, \
    switch_at = 0, weapon = { from = 'revolver', ammunition = 1, defense = 3, draw = 0, windup = 20 }";

#[test]
fn a_change_of_weapons_leaves_the_defense_timer_alone() {
    let log = log(&striker(10, 30), ONE_SHOT, CLOSE, &[1, MISS, MISS, MISS, 1, MISS]);
    assert_eq!(lines(&log, "switch"), ["[tick 21] Enemy changes to saber (out of ammunition), ready at tick 3021"]);
    assert_eq!((ticks(&log, "attack"), ticks(&log, "defense")), (vec![10, 21, 40, 70], vec![10, 70]));
}

#[test]
fn a_ranged_weapon_defends_with_its_own_bonus_and_a_sidearm_does_so_at_once() {
    let log = log(&striker(10, 60), ONE_SHOT, CLOSE, &[1, MISS, MISS, 1, MISS]);
    let expected = [
        "[tick 10] Enemy defends: roll(1) + dex(0) + skill(10) + weapon(3) = total(14) vs attack: fails",
        "[tick 70] Enemy defends: roll(1) + dex(0) + skill(5) + weapon(12) = total(18) vs attack: fails",
    ];
    assert_eq!(lines(&log, "defense"), expected);
}

#[test]
fn an_empty_gun_gives_way_to_fists_with_no_recovery_and_no_new_first_blow() {
    let log = log("health = 60, weapon = { from = 'musket', ammunition = 1 }", POST, CLOSE, &[MISS, 1, MISS]);
    assert_eq!((ticks(&log, "attack"), terms(&log, "first")), (vec![170, 230], vec![15.0, 0.0]));
    assert!(lines(&log, "attack")[1].contains("with unarmed"));
}

#[test]
fn the_sidearm_comes_out_on_the_tick_after_the_target_is_near() {
    // The runner is 15 ft away after 25 steps.
    let gunman = "health = 60, weapon = 'revolver', sidearm = 'dagger'";
    let log = log(gunman, "health = 60, pace = 'run'", "distance = 20", &[1, MISS]);
    assert_eq!(
        lines(&log, "switch"),
        ["[tick 26] Hero changes to dagger (the target is 15 ft away), ready at tick 71"]
    );
}

#[test]
fn a_shot_counts_the_distance_as_it_lands() {
    // It lands on tick 105, when the runner has made 104 steps: 65 ft is half way from 0 to -20.
    let log = log("health = 60, weapon = 'revolver'", "health = 60, pace = 'run'", "distance = 85.8", &[MISS]);
    assert_eq!((ticks(&log, "attack"), terms(&log, "range")), (vec![105], vec![-10.0]));
}

#[test]
fn a_wound_delays_a_blow_that_is_due_on_the_same_tick() {
    let second_blow = |severity, rules: &str| {
        let answers = [1, HIT, wound(severity, Place::Torso), MISS];
        let rules = format!("{CLOSE}, defense = false{rules}");
        ticks(&log(&striker(10, 600), &striker(10, 900), &rules, &answers), "attack")[1]
    };
    let severities = [Severity::Serious, Severity::Light, Severity::Scratch];
    assert_eq!(severities.map(|severity| second_blow(severity, "")), [70, 25, 10]);
    assert_eq!(second_blow(Severity::Serious, ", hesitation = false"), 10);
}

#[test]
fn a_fighter_is_shaken_for_blows_before_180_ticks_have_passed() {
    let shaken_on = |tick| {
        let answers = [HIT, wound(Severity::Scratch, Place::Torso), 1, MISS];
        terms(&log(&striker(10, 600), &striker(tick, 600), "distance = 4, defense = false", &answers), "shaken")[1]
    };
    assert_eq!([189, 190].map(shaken_on), [10.0, 0.0]);
}

#[test]
fn allies_are_shaken_within_30_feet_of_the_victim() {
    // One enemy stands still, and the other is shot after a step on each tick before the shot lands.
    let shaken = |windup: u32, nerves: &[u32]| {
        let gunman = format!("health = 60, weapon = {{ from = 'musket', draw = 0, windup = {windup} }}");
        let answers = [&[2, HIT, wound(Severity::Scratch, Place::Torso)], nerves].concat();
        lines(&log(&gunman, &format!("{POST} }}, {{ health = 60"), "distance = 100", &answers), "shaken").len()
    };
    assert_eq!([shaken(300, &[1, 1]), shaken(301, &[1])], [2, 1]);
}
