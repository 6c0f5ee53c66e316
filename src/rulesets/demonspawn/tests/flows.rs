//! Scripted dice through whole fights.

use super::{HERO_FIRST, TROLL_FIRST, play};
use crate::engine::Outcome;
use crate::engine::Side::{Enemy, Hero};

#[test]
fn a_fight_to_victory_is_told_roll_by_roll() {
    let played = play(&["enemy.max_lp=150"], &[&HERO_FIRST, &[9, 5], &[12]]);
    assert_eq!((played.outcome, played.round, played.state.enemies_defeated()), (Some(Outcome::Win), 2, 1));
    let expected = [
        "[R1] Fire*Wolf (416 LP) meets Troll (150 LP)",
        "[R1] Initiative: Fire*Wolf 12 + 184 = 196, Troll 2 + 182 = 184. Fire*Wolf goes first",
        "[R1] Fire*Wolf rolls 9 (needs 6+): hit",
        "[R1] Damage: (9 × 5) + 30 + 10 - 8 = 77. Troll has 73 LP left",
        "[R1] Troll rolls 5 (needs 6+): miss",
        "[R2] Fire*Wolf rolls 12 (needs 6+): hit",
        "[R2] Damage: (12 × 5) + 30 + 10 - 8 = 92. Troll has 0 LP left",
        "[R2] Troll is dead. Fire*Wolf gains 1 skill, and now has 3",
    ];
    assert_eq!(played.log, expected);
}

#[test]
fn a_tie_is_settled_as_the_house_rule_says() {
    let tie = [5, 7];
    assert_eq!(play(&[], &[&tie]).state.turn(), None);
    assert_eq!(play(&[], &[&tie, &tie, &TROLL_FIRST]).state.turn(), Some(Enemy));
    assert_eq!(play(&["rules.initiative_tie=hero"], &[&tie]).state.turn(), Some(Hero));
    assert_eq!(play(&["rules.initiative_tie=enemy"], &[&tie]).state.turn(), Some(Enemy));
    assert_eq!(
        [1, 0].map(|coin| play(&["rules.initiative_tie=coin"], &[&tie, &[coin]]).state.turn()),
        [Some(Hero), Some(Enemy)]
    );
}

#[test]
fn a_passed_save_at_1_lp_restores_the_hero_and_starts_the_log_over() {
    let played = play(&["hero.lp=1"], &[&HERO_FIRST, &[9, 6], &[8], &TROLL_FIRST, &[2]]);
    assert_eq!((played.outcome, played.round), (None, 2));
    assert_eq!([played.state.lp(Hero), played.state.lp(Enemy)], [416, 443]);
    played.assert_told("[R1] Death save: 8 × 10 = 80 (needs at most 80): passed");
    played.assert_told("[R1] Troll rolls 2 (needs 6+): miss");
}

#[test]
fn a_failed_save_at_1_lp_loses() {
    let played = play(&["hero.lp=1"], &[&TROLL_FIRST, &[6], &[9]]);
    assert_eq!((played.outcome, played.round), (Some(Outcome::Loss), 1));
}

#[test]
fn a_second_fall_loses_unless_there_is_a_second_save() {
    let falls_twice: [&[u32]; 4] = [&TROLL_FIRST, &[6, 2], &TROLL_FIRST, &[6]];
    assert_eq!(play(&["hero.max_lp=75"], &falls_twice).outcome, Some(Outcome::Loss));
    assert_eq!(play(&["hero.max_lp=75", "rules.death_saves=2"], &falls_twice).outcome, None);
    assert_eq!(play(&["hero.max_lp=75", "rules.death_saves=0"], &[&TROLL_FIRST, &[6]]).outcome, Some(Outcome::Loss));
}

#[test]
fn under_the_printed_rules_a_save_restores_the_enemy_too() {
    let played = play(&["rules.preset=printed", "hero.lp=1"], &[&HERO_FIRST, &[9, 6], &[9]]);
    played.assert_told("[R1] Damage: ((9 - 6) × 10) + 8 + 10 - 8 = 40. Troll has 480 LP left");
    assert_eq!([played.state.lp(Hero), played.state.lp(Enemy)], [418, 520]);
}

#[test]
fn at_stamina_20_the_hero_rests_every_second_round() {
    let played = play(&["hero.stamina=20"], &[&HERO_FIRST, &[2, 2], &[2], &[2, 2], &[2]]);
    let rests: Vec<_> = played.log.iter().filter(|line| line.contains("rest")).collect();
    assert_eq!(rests, ["[R2] Fire*Wolf must rest", "[R4] Fire*Wolf must rest"]);
}

#[test]
fn a_death_save_renews_endurance() {
    let played = play(&["hero.stamina=20", "hero.lp=1"], &[&HERO_FIRST, &[2, 6], &[2], &HERO_FIRST, &[9]]);
    assert_eq!(played.state.lp(Enemy), 443);
}

#[test]
fn an_enemy_rests_only_under_the_house_rule() {
    let played = play(&["rules.enemy_rests=true", "enemy.stamina=20"], &[&HERO_FIRST, &[2, 2], &[2]]);
    played.assert_told("[R2] Troll must rest");
}

#[test]
fn a_blow_that_armor_stops_says_so() {
    play(&["enemy.armor=100"], &[&HERO_FIRST, &[6]])
        .assert_told("[R1] Damage: (6 × 5) + 30 + 10 - 100 = -30, so 0. Troll has 520 LP left");
}

#[test]
fn a_fight_still_going_after_the_last_round_is_a_draw() {
    let played = play(&["run.max_rounds=2"], &[&HERO_FIRST, &[2, 2], &[2, 2]]);
    assert_eq!((played.outcome, played.round), (Some(Outcome::Draw), 2));
}

#[test]
fn wounds_and_skill_carry_over_to_the_next_enemy_and_the_save_is_new() {
    let changes = ["enemy.count=2", "enemy.max_lp=60", "hero.skill=9", "hero.max_lp=100"];
    let first: [&[u32]; 4] = [&TROLL_FIRST, &[12, 2], &TROLL_FIRST, &[6, 6]];
    let played = play(&changes, &[&first.concat(), &TROLL_FIRST, &[6, 2], &HERO_FIRST, &[5]]);
    played.assert_told("[R1] Fire*Wolf (25 LP) meets Troll 2 (60 LP)");
    played.assert_told("[R1] Fire*Wolf rolls 5 (needs 5+): hit");
    assert_eq!((played.outcome, played.round), (None, 4));
}

#[test]
fn rolled_stats_set_life_points_and_the_roll_needed() {
    let played = play(&["hero.luck=2d6*8"], &[&[8], &[12, 2], &[6]]);
    played.assert_told("[R1] Fire*Wolf (400 LP) meets Troll (520 LP)");
    played.assert_told("[R1] Troll rolls 6 (needs 6+): hit");
    assert_eq!(play(&["hero.luck=2d6*8"], &[&[9], &[12, 2], &[6]]).state.lp(Enemy), 520 - 62);
}
