//! Days, the rules of 2024 and the book's label, through whole scenarios.

use crate::{Budget, Sampling, Scenario, Summary};

fn prepared(scenario: &str) -> Result<crate::Encounter, crate::InputError> {
    Scenario::from_toml(&format!("ruleset = 'dnd5e'\n{scenario}"))?.prepare()
}

#[track_caller]
fn solved(scenario: &str) -> Summary {
    prepared(scenario).unwrap_or_else(|error| panic!("{error}")).matchup().solve(Budget::Thorough).unwrap()
}

#[track_caller]
fn assert_metric(summary: &Summary, name: &str, expected: f64) {
    let value = summary.metric(name).unwrap().value;
    assert!((value - expected).abs() < 1e-9, "{name} is {value}, not {expected}");
}

fn blast(damage: u32, more: &str) -> String {
    format!("{{ name = 'Blast {damage}', save = 'dexterity', dc = 100, damage = '{damage} force', {more} }}")
}

/// An enemy of that `encounter` that acts first, deals `damage` each round, and has 10 HP.
fn striker(encounter: u32, damage: u32) -> String {
    format!("{{ ac = 10, hp = 10, initiative = 100, encounter = {encounter}, action = {} }}", blast(damage, ""))
}

#[test]
fn wounds_carry_over_and_the_day_ends_where_the_party_falls() {
    let enemies = [1, 2, 3].map(|encounter| striker(encounter, 8)).join(", ");
    let day = solved(&format!("hero = {{ ac = 10, hp = 20, action = {} }}\nenemy = [{enemies}]", blast(10, "")));
    for (name, expected) in [
        ("loss", 1.0),
        ("mean_rounds", 3.0),
        ("encounter_1_health_left", 12.0),
        ("encounter_2_passed", 1.0),
        ("encounter_2_health_left", 4.0),
        ("encounter_3_passed", 0.0),
        ("hero_damage_per_round", 20.0 / 3.0),
    ] {
        assert_metric(&day, name, expected);
    }
    let fell: Vec<_> = day.members().map(|(_, figures)| (100.0 * figures[0].value()).round()).collect();
    assert_eq!(fell, [100.0, 100.0, 100.0, 0.0]);
}

#[test]
fn only_a_short_rest_brings_back_what_recovers_with_one() {
    let rounds = |recovers: &str, rests: &str| {
        let actions = format!("[{}, {}]", blast(10, &format!("uses = 1, recovers = '{recovers}'")), blast(5, ""));
        let enemies = [1, 2].map(|encounter| striker(encounter, 1)).join(", ");
        let hero = format!("{{ ac = 10, hp = 50, action = {actions} }}");
        solved(&format!("hero = {hero}\nenemy = [{enemies}]\nrules.short_rests = [{rests}]"))
            .mean_rounds()
            .value
            .round()
    };
    assert_eq!([rounds("short", "1"), rounds("short", ""), rounds("long", "1")], [2.0, 3.0, 3.0]);
}

#[test]
fn hit_dice_are_spent_while_their_highest_result_would_not_be_wasted() {
    // Of 8 missing, d4 + 2 heals 3 to 6. What is then missing is less than 6, so a second die is never spent.
    let left = |damage, dice| {
        let hero =
            format!("{{ ac = 10, hp = 50, constitution = 14, hit_dice = '{dice}', action = {} }}", blast(10, ""));
        let enemies = format!("{}, {}", striker(1, damage), striker(2, 1));
        solved(&format!("hero = {hero}\nenemy = [{enemies}]\nrules.short_rests = [1]"))
    };
    assert_metric(&left(8, "3d4"), "encounter_2_health_left", 42.0 + 4.5 - 1.0);
    assert_metric(&left(5, "3d4"), "encounter_2_health_left", 45.0 - 1.0);
    assert_metric(&left(40, "2d4"), "encounter_2_health_left", 10.0 + 9.0 - 1.0);
}

#[test]
fn the_dying_wake_with_one_hit_point_and_only_long_effects_last() {
    let left = |lasting: &str| {
        let ward =
            format!("{{ name = 'Ward', cost = 'bonus', uses = 1, lasting = {{ resistances = 'force', {lasting} }} }}");
        let hero = format!("{{ ac = 10, hp = 50, initiative = 50, action = [{ward}, {}] }}", blast(10, ""));
        let dying = "{ ac = 10, hp = 9, start_hp = 0, initiative = -50 }";
        let second =
            striker(2, 20).replace("action", "target = 'first', action").replace("save = 'dexterity', dc = 100,", "");
        solved(&format!("hero = [{hero}, {dying}]\nenemy = [{{ ac = 10, hp = 10 }}, {second}]"))
    };
    assert_metric(&left("rounds = 10"), "encounter_2_health_left", 30.0 + 1.0);
    assert_metric(&left("hours = 1"), "encounter_2_health_left", 40.0 + 1.0);
}

#[test]
fn a_day_with_a_gap_or_a_rest_past_its_end_is_refused() {
    let refusal = |enemy: &str, rules: &str| {
        prepared(&format!("hero = {{ ac = 10, hp = 5 }}\nenemy = {enemy}\n{rules}")).unwrap_err().to_string()
    };
    assert!(refusal(&striker(2, 1), "").contains("no enemy is in encounter 1"));
    assert!(refusal(&striker(1, 1), "rules.short_rests = [2]").contains("no encounter 2 to rest after"));
}

#[test]
fn a_paced_party_wins_a_long_day_more_often() {
    let win = |pacing: bool| {
        let day = prepared(&format!(
            "hero = [{{ from = 'Fighter 5' }}, {{ from = 'Wizard 5' }}, {{ from = 'Cleric 5' }}, {{ from = 'Paladin 5' }}]
            enemy = [
                {{ from = 'goblin', count = 4 }},
                {{ from = 'orc', count = 3, encounter = 2 }},
                {{ from = 'ogre', encounter = 3 }},
                {{ from = 'zombie', count = 4, encounter = 4 }},
                {{ from = 'bugbear', count = 13, encounter = 5 }},
            ]
            rules = {{ short_rests = [2, 4], pacing = {pacing} }}"
        ));
        day.unwrap().matchup().simulate(Sampling::new(500, 1)).win()
    };
    let (paced, spendthrift) = (win(true), win(false));
    assert!(paced.low > spendthrift.high, "{paced:?} against {spendthrift:?}");
}

/// One round of a hero with +5 to hit and +3 to damage, who acts first, against `enemies` of AC 15.
fn round_of_2024(hero: &str, enemies: &str) -> Summary {
    solved(&format!(
        "hero = {{ ac = 15, hp = 1000, initiative = 100, strength = 16, {hero} }}
        enemy = {{ ac = 15, hp = 1000, initiative = -100, {enemies} }}
        rules.edition = 2024
        run.max_rounds = 1"
    ))
}

fn with_mastery(weapon: &str, more: &str) -> String {
    format!("main_hand = '{weapon}', masteries = ['{weapon}'], {more}")
}

/// The mean damage of an attack that hits on 11 faces of 20, or with advantage.
fn mean_damage(dice: f64, bonus: f64, advantage: bool) -> f64 {
    let (hit, critical) = if advantage { (1.0 - 0.45 * 0.45, 1.0 - 0.95 * 0.95) } else { (0.55, 0.05) };
    hit * (dice + bonus) + critical * dice
}

#[test]
fn cleave_strikes_a_second_foe_without_the_modifier() {
    let first = mean_damage(6.5, 3.0, false);
    assert_metric(&round_of_2024(&with_mastery("greataxe", ""), ""), "hero_damage", first);
    let both = round_of_2024(&with_mastery("greataxe", ""), "count = 2");
    assert_metric(&both, "hero_damage", first + 0.55 * mean_damage(6.5, 0.0, false));
}

#[test]
fn sap_gives_the_next_attack_disadvantage() {
    let sapped = round_of_2024(&with_mastery("mace", ""), "attack = { to_hit = 4, damage = '10 force', count = 2 }");
    assert_metric(&sapped, "enemy_damage", 10.0 * (0.55 * 0.25 + 0.45 * 0.5 + 0.5));
}

#[test]
fn topple_gives_the_next_blow_advantage_on_a_failed_save() {
    // The DC is 13, which fails on 12 faces.
    let (plain, prone) = (mean_damage(7.0, 3.0, false), 0.55 * 0.6);
    let expected = plain + prone * mean_damage(7.0, 3.0, true) + (1.0 - prone) * plain;
    assert_metric(&round_of_2024(&with_mastery("maul", "attacks = 2"), ""), "hero_damage", expected);
}

#[test]
fn vex_is_used_up_by_the_next_attack_and_renewed_by_its_hit() {
    let [plain, vexed] = [false, true].map(|advantage| mean_damage(4.5, 3.0, advantage));
    let third = 0.55 * 0.7975 + 0.45 * 0.55;
    let expected = [0.0, 0.55, third].iter().map(|chance| chance * vexed + (1.0 - chance) * plain).sum();
    assert_metric(&round_of_2024(&with_mastery("rapier", "attacks = 3"), ""), "hero_damage", expected);
}

#[test]
fn the_weapons_of_2024_differ_where_the_book_does() {
    let crossbows = round_of_2024("dexterity = 16, main_hand = 'hand_crossbow', off_hand = 'hand_crossbow'", "");
    assert_metric(&crossbows, "hero_damage", mean_damage(3.5, 3.0, false) + mean_damage(3.5, 0.0, false));
    assert_metric(&round_of_2024("main_hand = 'lance'", ""), "hero_damage", mean_damage(5.5, 3.0, false));
    // A Dexterity of 10 is too low for a heavy bow, which hits on 8 faces.
    assert_metric(&round_of_2024("main_hand = 'longbow'", ""), "hero_damage", (0.4 * 0.4 + 0.05 * 0.05) * 4.5);
}

#[test]
fn surprise_in_2024_is_disadvantage_on_initiative() {
    let duelist = format!("{{ ac = 10, hp = 1, action = {} }}", blast(1, ""));
    let duel = |edition| {
        solved(&format!(
            "hero = {duelist}\nenemy = {duelist}\nrules = {{ edition = {edition}, surprised = 'enemies' }}"
        ))
    };
    assert_metric(&duel(2014), "win", 1.0);
    // The lower of two d20 has a mean of 7.175. One d20 beats it, or wins the tie, (20.5 − 7.175) times in 20.
    assert_metric(&duel(2024), "win", (20.5 - 7.175) / 20.0);
}
