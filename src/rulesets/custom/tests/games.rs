//! The bundled games, against published figures and closed forms.

use super::{assert_exact, ready};
use crate::compiler::Game;
use crate::rulesets::custom::{FIRST_RULES, bundled_game, bundled_games};
use crate::scenario::find_ruleset;
use crate::{Budget, Files, Sampling, Scenario, Summary};

fn solve(game: &str, scenario: &str) -> Summary {
    super::solve(&bundled_game(game).unwrap().text, scenario)
}

#[test]
fn each_has_a_scenario_that_is_no_foregone_conclusion_and_a_starter_that_plays() {
    for name in bundled_games() {
        let scenario = Scenario::open(name).unwrap();
        let win = scenario.prepare().unwrap().matchup().simulate(Sampling::new(256, 1)).win().value;
        assert!(scenario.ruleset() == name && (0.2..0.9).contains(&win), "{name} wins {win}");
        let starter = Scenario::from_toml(find_ruleset(name, &Files::in_memory()).unwrap().starter()).unwrap();
        assert!(starter.prepare().unwrap().matchup().replay(1, 1).fault.is_none());
    }
    ready(FIRST_RULES, "hero.hp = 9\nenemy.hp = 9").matchup().solve(Budget::Quick).unwrap();
}

#[test]
fn each_passes_the_check_that_loading_it_leaves_out() {
    for name in bundled_games() {
        let checked = Game::compile(&bundled_game(name).unwrap().text).and_then(|game| game.check());
        assert_eq!(checked.map_err(|mistake| mistake.message), Ok(()), "{name}");
    }
}

#[test]
fn the_largest_is_within_the_limit_of_size_with_the_most_combatants() {
    for count in [8, 200] {
        let side = format!("{{ hp = 9, attack = 9, mp = 9, heals = true, spell = 'ice', count = {count} }}");
        let encounter = ready(&bundled_game("console-rpg").unwrap().text, &format!("hero = {side}\nenemy = {side}"));
        assert_eq!(encounter.matchup().replay(1, 1).fault, None);
    }
}

#[test]
fn risk_has_the_odds_of_one_throw_and_of_osbornes_table() {
    assert_exact(&solve("risk", "hero.armies = 1\nenemy.armies = 1"), "win", 15.0 / 36.0);
    assert_exact(&solve("risk", "hero.armies = 3\nenemy.armies = 2\nrun.max_rounds = 1"), "win", 2890.0 / 7776.0);
    assert!((solve("risk", "hero.armies = 5\nenemy.armies = 5").win().value - 0.506).abs() < 0.0005);
}

#[test]
fn fighting_fantasy_saves_its_luck_for_the_last_blow() {
    // The first blow settles it, but for a lucky hero's second chance. Luck 7 passes 21 times in 36, and leaves 1.
    let even = "hero = { skill = 7, stamina = 2, luck = 7 }\nenemy = { skill = 7, stamina = 2 }";
    assert_exact(&solve("fighting-fantasy", even), "win", 0.5 + 0.5 * (21.0 / 36.0) * 0.5);
}

#[test]
fn lone_wolf_reads_its_table_by_the_band_of_the_ratio() {
    // In one round, an enemy with 12 endurance falls to 1 number in 10 at a ratio of 0, to 2 at +1 or +2, and so on.
    for (ratio, tenths) in [(-1, 0), (0, 1), (1, 2), (2, 2), (3, 3), (6, 4), (7, 5), (10, 6), (11, 7), (40, 7)] {
        let scenario = format!(
            "hero = {{ combat_skill = {}, endurance = 9 }}\nenemy = {{ combat_skill = 10, endurance = 12 }}\nrun.max_rounds = 1",
            10 + ratio
        );
        assert_exact(&solve("lone-wolf", &scenario), "win", f64::from(tenths) / 10.0);
    }
}

#[test]
fn lone_wolf_gives_an_enemy_its_bonuses_too() {
    // From a ratio of +2, an enemy with 12 endurance falls at once to 2 numbers in 10; at 0 to 1, and at +6 to 4.
    for (keys, tenths) in [
        ("enemy.mindblast = true", 1),
        ("enemy.mindblast = true\nhero.immune_to_mindblast = true", 2),
        ("enemy.weaponskill = true", 1),
        ("enemy.unarmed = true", 4),
    ] {
        let sides = "hero.combat_skill = 12\nhero.endurance = 9\nenemy.combat_skill = 10\nenemy.endurance = 12";
        let summary = solve("lone-wolf", &format!("{sides}\n{keys}\nrun.max_rounds = 1"));
        assert_exact(&summary, "win", f64::from(tenths) / 10.0);
    }
}

#[test]
fn lone_wolf_loses_by_dying_with_the_enemy() {
    // At a ratio of 0 every number kills an enemy with 1 endurance, and only 8, 9 and 0 leave the hero unhurt.
    let frail = "combat_skill = 10, endurance = 1";
    let alone = solve("lone-wolf", &format!("hero = {{ {frail} }}\nenemy = {{ {frail} }}"));
    assert_exact(&alone, "win", 0.3);
    assert_exact(&alone, "loss", 0.7);
    assert_exact(&solve("lone-wolf", &format!("hero = {{ {frail}, count = 2 }}\nenemy = {{ {frail} }}")), "win", 1.0);
}

#[test]
fn none_ends_in_a_draw_unless_somebody_gets_away() {
    for name in bundled_games() {
        let summary = Scenario::open(name).unwrap().prepare().unwrap().matchup().simulate(Sampling::new(256, 1));
        assert_exact(&summary, "draw", 0.0);
    }
}

#[test]
fn pig_to_two_goes_to_whoever_first_rolls_no_one() {
    assert_exact(&solve("pig", "hero.needs = 2\nenemy.needs = 2"), "win", 6.0 / 7.0);
}

#[test]
fn a_pool_kills_by_the_product_of_its_three_chances() {
    let one_blow = "hero = { models = 1, skill = 3, strength = 4, piercing = 1 }\nenemy = { models = 1, save = 4 }";
    let summary = solve("dice-pools", &format!("{one_blow}\nrun.max_rounds = 1"));
    assert_exact(&summary, "win", (4.0 / 6.0) * (4.0 / 6.0) * (4.0 / 6.0));
}
