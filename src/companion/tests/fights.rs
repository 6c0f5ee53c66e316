//! The combat screen. With the reader's own dice, every roll is scripted.

use super::{FirstScreen, HERO_FIRST, TestApp, combat, play_usual, troll};
use crate::companion::rolls::DiceRoll;

#[test]
fn the_first_screen_has_both_sides_and_the_known_odds() {
    TestApp::started(FirstScreen::Fight(troll(&[]))).wait_for_usual_odds().shows(&[
        "Chance to win",
        "49.463%",
        "LP 416/416 100%",
        "LP 520/520 100%",
        "64 56 72 48 80 40 56",
        "sword +10, leather 5",
        "axe +15, chain 8",
        "3 rounds before a rest",
        "Death save ready",
        "Round 1 · Initiative",
    ]);
}

#[test]
fn the_heros_panel_keeps_the_weapons_name_and_counts_the_supplies() {
    let kit =
        ["hero.weapon=doombringer", "hero.shield=true", "hero.power=40", "hero.healing_stone=50", "hero.orb=carried"];
    let mut app = TestApp::with_own_dice(troll(&kit));
    app.keys(HERO_FIRST).shows(&["doombringer +20, armor 10", "Power 40 · Stone 50 · Orb"]);
    app.keys("c\na\n12\n12\n").shows(&["doombringer, armor 10 +10", "Power 15 · Stone 50 · Orb"]);
    assert!(app.screen_of(79, 24).contains("Power 15"));
}

#[test]
fn each_spell_has_its_price_and_its_whole_effect() {
    let with_power = |power| TestApp::with_own_dice(troll(&[power, "hero.tactics.sacrifice_lp=true"]));
    let mut app = with_power("hero.power=25");
    app.keys(HERO_FIRST).keys("c\n").shows(&["15 power: 50 damage", "25 power + 5 LP: wins, no skill"]);
    with_power("hero.power=0").keys(HERO_FIRST).shows(&["Fireball, for 15 LP"]);
    let longest = with_power("hero.power=14").keys(HERO_FIRST).keys("c\n").screen();
    assert!(!longest.contains('…'), "{longest}");
}

#[test]
fn the_log_has_every_sum_and_v_explains_it() {
    let mut app = TestApp::with_own_dice(troll(&[]));
    app.keys(HERO_FIRST).keys("\n").shows(&["Roll 2d6 for the attack of Fire*Wolf (needs 6+)"]);
    app.keys("4 5\n").shows(&["» [R1] Damage: (9 × 5) + 30 + 10 - 8 = 77. Troll has 443 LP left", "Troll's turn"]);
    app.keys("v").shows(&[
        "needs 6 or more on two dice (7, less 1 for luck 80)",
        "The roll of 9 times 5 is 45. Strength 64 adds 30 (5 for each full 10) and the weapon 10, which makes 85.",
        "Protection of 8 leaves 77.",
    ]);
    app.keys("⇞").shows(&["* [R1] Fire*Wolf, with 416 life points, meets Troll"]);
    app.keys("v2\n").shows(&["« [R1] Troll rolls 2 (needs 6+): miss"]);
}

#[test]
fn the_sentences_follow_the_house_rules() {
    let explained = |changes: &[&str], steps: &[&[u32]]| {
        let mut fight = combat(&troll(changes), 1, true);
        steps.iter().for_each(|rolls| play_usual(&mut fight, rolls));
        fight.log.iter().map(|entry| entry.explained.as_str()).collect::<Vec<_>>().join(" ")
    };
    let printed = explained(&["rules.preset=printed", "hero.max_lp=10"], &[&[12, 2], &[10], &[12], &[10]]);
    for sentence in [
        "Fire*Wolf rolls 12 and adds speed 56, courage 48 and luck 80, which makes 196.",
        "The roll of 10 is 4 over the 6 needed, and 4 times 10 is 40. Strength 64 adds 8 (1 for each full 8)",
        "10 times 8 is 80. That must be under luck 80, so the save fails",
    ] {
        assert!(printed.contains(sentence), "{printed}");
    }
    let master = explained(&["hero.skill=60", "hero.orb=held", "enemy.demonspawn=true"], &[&[12, 2], &[2]]);
    assert!(master.contains("(7, less 6 for skill 60, less 1 for luck 80, but never under 2)"), "{master}");
    assert!(master.contains("leaves 42, and the Orb multiplies that by 2 to 84"), "{master}");
}

#[test]
fn a_roll_that_the_dice_cannot_give_is_asked_for_again() {
    let mut app = TestApp::with_own_dice(troll(&[]));
    app.keys("13\n").shows(&["2d6 gives a total from 2 to 12", "the initiative of Fire*Wolf"]);
    app.keys("7 1\n").shows(&["A d6 has no 7"]).keys("1 2 3\n").shows(&["2d6 shows 2 faces, and that is 3"]);
    app.keys("7\n").shows(&["the initiative of Troll"]);
    let two_dice = DiceRoll { count: 2, sides: 6 };
    assert_eq!(
        ["6+6", "7 1", "1 2 3", "", "99999999999"].map(|text| two_dice.read(text).ok()),
        [Some(12), None, None, None, None]
    );
}

#[test]
fn the_0_of_a_d10_is_its_10() {
    let read = |(count, sides, text)| DiceRoll { count, sides }.read(text).ok();
    assert_eq!(
        [(1, 10, "0"), (2, 10, "0 3"), (1, 100, "00"), (2, 10, "0"), (1, 6, "0")].map(read),
        [Some(10), Some(13), Some(100), None, None]
    );
}

#[test]
fn each_roll_says_what_it_is_for() {
    let level = ["enemy.speed=54", "rules.initiative_tie=coin", "hero.orb=carried", "enemy.demonspawn=true"];
    let mut app = TestApp::with_own_dice(troll(&level));
    app.keys("7\n7\n").shows(&["Roll 1d2 for Fire*Wolf to win the tie (on a 1)"]);
    app.keys("1\n\n\n").shows(&["Roll 2d6 for the Orb (kills on 4+)"]);
}

#[test]
fn the_last_round_before_a_rest_warns_and_the_rest_is_enforced() {
    let mut app = TestApp::with_own_dice(troll(&["hero.stamina=20"]));
    app.keys(HERO_FIRST).shows(&["! Last round before a rest"]);
    app.keys("\n2\n2\n").shows(&["Attack you must rest this round", "> Rest"]);
    app.keys("a\n").shows(&["Attack: you must rest this round.", "Round 2 · Your turn"]);
}

#[test]
fn a_passed_death_save_starts_over_and_a_second_fall_is_a_defeat() {
    let mut app = TestApp::with_own_dice(troll(&["hero.max_lp=50"]));
    app.keys("2\n12\n9\n").shows(&["Roll 2d6 for the death save"]);
    app.keys("8\n").shows(&["! Death save used", "LP 50/50", "Round 1 · Initiative"]);
    app.keys("2\n12\n9\n").shows(&["Defeat. Life Points stay at 0"]);
    assert_eq!(app.saved()["character"]["lp"], 0);

    app.reopen().unwrap();
    app.shows(&["0 of 50"]).keys("↑\n").shows(&["Life Points must be greater than 0"]);
    app.keys("↓\n\t\t\t\t\t\t\t\t20\n").shows(&["20 of 50"]).keys("\n").shows(&["Combat setup"]);
}

#[test]
fn a_victory_gives_the_skill_point_and_keeps_the_wounds() {
    let mut app = TestApp::with_own_dice(troll(&["enemy.max_lp=10", "hero.lp=300", "rules.preset=printed"]));
    app.keys(HERO_FIRST).keys("\n9\n").shows(&[
        "Victory!",
        "You gain 1 skill point: skill is now 3",
        "Enemies defeated: 1",
    ]);
    // Under the printed rules, skill counts as life points: 416 + 2 before, and one more now.
    app.keys("\n").shows(&["Life Points 301 of 419", "Skill 3", "Victories 1"]);
    assert!(app.saved().get("fight").is_none());
}

#[test]
fn what_a_fight_uses_up_is_gone_from_the_sheet() {
    let mut app =
        TestApp::with_own_dice(troll(&["hero.orb=carried", "hero.healing_stone=50", "hero.power=40", "hero.lp=100"]));
    app.keys(HERO_FIRST).keys("u\n\n2\n").shows(&["does nothing to Troll", "> Use the stone"]);
    app.keys("\n3\nc\n\n").shows(&["the will to use magic"]).keys("4\n").shows(&["casting Fireball"]);
    app.keys("6\n2\nk\nf\n").shows(&["You escape."]);
    app.keys("\n").shows(&["130 of 416", "Items Healing Stone (20 charges)", "Power 25", "Victories 0"]);
}

#[test]
fn rolled_stats_are_asked_for_and_become_the_characters() {
    let mut app = TestApp::with_own_dice(troll(&["hero.luck=2d6*8", "enemy.speed=d20"]));
    app.shows(&["Roll 2d6 for the luck of Fire*Wolf"]).keys("9\n").shows(&["Roll 1d20 for the speed of Troll"]);
    app.keys("1\n").keys(HERO_FIRST).keys("f\n");
    assert_eq!([&app.saved()["character"]["luck"], &app.saved()["character"]["max_lp"]], [72, 408]);
}

#[test]
fn enter_alone_plays_any_scenario_to_its_end() {
    for name in ["gauntlet", "spells", "stone", "orb-thrown", "doombringer", "flee", "new-character"] {
        let path = format!("{}/tests/cases/adventure/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let mut app = TestApp::started(FirstScreen::Fight(crate::scenario::Scenario::open(path).unwrap()));
        app.enter_to_the_end();
        assert!(app.saved().get("fight").is_none(), "{name}");
    }
    let capped = TestApp::started(FirstScreen::Fight(troll(&["run.max_rounds=2"]))).enter_to_the_end();
    assert!(capped.contains("A draw: the fight has reached its limit of 2 rounds"), "{capped}");
}
