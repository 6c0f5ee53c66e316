//! Games of rules files, on the general screen.

use serde_json::{Value as Json, json};

use super::{FirstScreen, TestApp};
use crate::companion::combat::{Combat, PendingStep};
use crate::companion::game::Playthrough;
use crate::companion::rules_file::{self, Party};
use crate::companion::save::{Besides, SaveText};
use crate::engine::Side;
use crate::input::Source;
use crate::rulesets::{Ruleset, custom};
use crate::scenario::Scenario;

const SAVE: &str = include_str!("../../../tests/fixtures/saves/rules-file-format-1.json");

const GAMEBOOK: &str = r#"
"""Skill, stamina and luck."""
from oddsmith.rules import *

class Fighter(Combatant):
    skill: int
    stamina: Health
    luck: int = 0

    def attack(self):
        return roll("2d6") + self.skill

class Duel(Fight):
    wound: int = 2

    def play_round(self):
        hero, enemy = self.hero, self.enemy
        lead = hero.attack() - enemy.attack()
        if lead > 0:
            enemy.stamina -= self.wound
            say(f"{hero.name} strikes")
        elif lead < 0:
            damage = self.wound
            if hero.luck > 1 and ask(hero, "Test your luck?", usually=False):
                damage += -1 if roll("2d6") <= hero.luck else 1
                hero.luck -= 1
            hero.stamina -= damage
            say(f"{enemy.name} deals {damage}")
"#;

fn ruleset(text: &str) -> &'static dyn Ruleset {
    custom::load(&Source::new("game.py", text)).unwrap_or_else(|error| panic!("{error}"))
}

/// A game whose round is `lines`, and whose combatants have only `hp`.
fn game_of(lines: &[&str]) -> &'static dyn Ruleset {
    let head =
        "from oddsmith.rules import *\nclass C(Combatant):\n hp: Health\nclass F(Fight):\n def play_round(self):";
    ruleset(&lines.iter().fold(head.to_owned(), |text, line| format!("{text}\n  {line}")))
}

fn scenario(ruleset: &'static dyn Ruleset, heroes: &[&str], enemies: &[&str]) -> Scenario {
    let mut scenario = Scenario::without_file(ruleset);
    for (side, specs) in Side::BOTH.into_iter().zip([heroes, enemies]) {
        scenario.cast(side, &specs.iter().map(|&spec| spec.to_owned()).collect::<Vec<_>>()).unwrap();
    }
    scenario
}

fn started(ruleset: &'static dyn Ruleset, start: FirstScreen, own_dice: bool) -> TestApp {
    let mut app = TestApp { ruleset, own_dice, ..TestApp::new() };
    app.start(start).unwrap();
    app
}

fn fighting(scenario: Scenario, own_dice: bool) -> TestApp {
    started(scenario.ruleset, FirstScreen::Fight(scenario), own_dice)
}

fn ann_against_the_orc() -> Scenario {
    scenario(ruleset(GAMEBOOK), &["name=Ann,skill=8,stamina=2,luck=7"], &["name=Orc,skill=8,stamina=2"])
}

fn fight_of(save: &str) -> Result<Combat<Party>, String> {
    match rules_file::load(&SaveText::parse(&Source::new("s.json", save)).unwrap()).unwrap().besides {
        Besides::Fight(combat) => Ok(*combat),
        Besides::Unreadable(reason) => Err(reason),
        _ => panic!("no fight in {save}"),
    }
}

#[test]
fn a_reader_enters_the_hero_and_each_enemy_and_keeps_the_wounds() {
    let mut app = started(ruleset(GAMEBOOK), FirstScreen::MainMenu, true);
    app.shows(&["Skill, stamina and luck"]).keys("\nAnn\n").shows(&["> Skill ! Skill must not be empty"]);
    app.keys("9\t1d6+12\t7\n").shows(&["Stamina 1d6+12", "Luck 7"]);
    app.keys("\nRat\t1\t2⎘Bat\t1\t2\n").shows(&["Roll 1d6 for Ann's stamina", "to be rolled"]);
    app.keys("6\n").shows(&["Stamina 18/18", "Rat 2/2", "Bat 2/2", "Roll 2d6 for Ann's attack"]);
    app.keys("1 1\n12\n").shows(&["Round 1 · Test your luck?", "> No", "Yes"]);
    app.keys("y\n7\n").shows(&["Rat deals 1", "Stamina 17/18", "Luck 6"]);
    app.keys("12\n2\n12\n2\n").shows(&["Victory!", "Ann: stamina 1d6+12 → 17, luck 7 → 6."]);
    app.keys("\n").shows(&["Stamina 17", "Luck 6", "Victories 2"]);
    assert_eq!(app.saved()["heroes"], json!([{"name": "Ann", "skill": 9, "stamina": 17, "luck": 6}]));
}

#[test]
fn each_option_has_its_chances_with_best_play() {
    // The blow kills unless Ann is lucky, 21 times in 36. She then needs the next blow, whatever her luck.
    let mut app = fighting(ann_against_the_orc(), true);
    app.keys("2\n12\n").wait_for_odds();
    app.shows(&["> No win 0% lose 100% certain defeat", "Yes win 29.167% lose 70.833% best", "with best play"]);
}

#[test]
fn a_defeat_stays_on_the_sheet_unless_it_is_put_back() {
    let mut app = fighting(ann_against_the_orc(), true);
    app.keys("2\n12\n\n").shows(&["Defeat.", "stamina 2 → 0"]).reopen().unwrap();
    app.shows(&["Nobody is standing", "> Edit the sheet"]).keys("\n\t\t5\n").shows(&["Stamina 5"]);

    let mut app = fighting(ann_against_the_orc(), true);
    app.keys("2\n12\n\np\n").shows(&["Stamina 2"]);
    assert_eq!(app.saved()["heroes"][0]["stamina"], 2);
}

#[test]
fn dying_with_the_enemy_is_no_victory() {
    let game = game_of(&["self.hero.hp -= 1", "self.enemy.hp -= 1"]);
    let mut app = fighting(scenario(game, &["hp=1"], &["hp=1"]), false);
    app.keys("\n\n").shows(&["Nobody is standing", "Victories 0"]);
}

#[test]
fn enter_plays_a_round_and_v_shows_its_rolls() {
    let mut app = fighting(scenario(ruleset(GAMEBOOK), &["skill=20,stamina=9"], &["skill=0,stamina=9"]), false);
    app.shows(&["Round 1", "> Play the round"]).keys("\n").shows(&["Hero strikes", "Stamina 7/9", "Round 2"]);
    assert!(!app.screen().contains("2d6"));
    app.keys("v").shows(&["2d6 for Enemy's attack"]);
}

#[test]
fn a_fallen_hero_sits_out_and_the_rest_keep_their_own_wounds() {
    let game = game_of(&["self.hero.hp -= 3", "self.enemy.hp -= 1"]);
    let mut app = fighting(scenario(game, &["name=Ann,hp=3", "name=Bo,hp=10,count=2"], &["hp=2"]), false);
    app.keys("\n\n").shows(&["Ann: hp 3 → 0. Bo 1: hp 10 → 7."]);
    app.keys("\n\n\t1\n").shows(&["Bo 1 7/7", "Bo 2 10/10"]).keys("\n\n").shows(&[
        "Ann hp 0",
        "Bo 1 hp 4",
        "Bo 2 hp 10",
    ]);
    app.keys("d\n\n");
    assert_eq!(app.saved()["heroes"][0]["name"], "Bo 1");
}

#[test]
fn a_chance_is_asked_as_a_die_if_one_fits() {
    let game = game_of(&["if chance(0.15):", " self.hero.hp -= 1", "if chance(0.12345):", " self.enemy.hp -= 1"]);
    let mut app = fighting(scenario(game, &["hp=9"], &["hp=9"]), true);
    app.shows(&["Roll 1d100", "(on 15 or less)"]).keys("15\n").shows(&["Hp 8/9", "Round 2", "Roll 1d100"]);
}

#[test]
fn the_heading_counts_down_to_the_way_out() {
    for (game, keys, rule, rolls, wait, question) in [
        ("lone-wolf", "combat_skill=9,endurance=50", "evade_after", "0\n", "evasion", "Round 3 · Evade? ─"),
        ("fighting-fantasy", "skill=9,stamina=50", "escape_after", "7\n7\n", "escape", "Round 3 · Escape? ─"),
    ] {
        let mut scenario = scenario(custom::load(&custom::bundled_game(game).unwrap()).unwrap(), &[keys], &[keys]);
        scenario.set(&format!("rules.{rule}"), "2").unwrap();
        let mut app = fighting(scenario, true);
        app.keys(rolls).shows(&[&format!("Round 2 · rounds until {wait} 1")]).keys(rolls).shows(&[question]);
    }
}

#[test]
fn a_fault_stops_the_fight_and_leaves_the_sheet() {
    let game = game_of(&["self.hero.hp -= 1", "self.enemy.hp -= 6 // (self.hero.hp - 1)"]);
    let mut app = fighting(scenario(game, &["hp=3"], &["hp=9"]), false);
    app.keys("\n\n").shows(&["Stopped", "The rules have a fault", "6 // (self.hero.hp - 1)"]);
    assert_eq!(app.saved()["heroes"][0]["hp"], 3);
}

#[test]
fn a_fight_of_each_bundled_game_saved_and_resumed_at_every_pause_ends_as_the_unbroken_one() {
    for name in custom::bundled_games() {
        let scenario = Scenario::open(name).unwrap();
        let party = Party::of_scenario(&scenario, 0).unwrap();
        let setup = party.against(&scenario.resolved(Side::Enemy).unwrap(), 12).unwrap();
        let mut unbroken = Combat::at_start(party, setup.into(), 1, false);
        unbroken.run_on();
        let mut broken = unbroken.clone();
        while unbroken.end.is_none() {
            broken = fight_of(&broken.game.to_save(Some(&broken)).to_string()).unwrap();
            assert_eq!(broken.state, unbroken.state, "{name}");
            let option =
                unbroken.choice().map(|choice| choice.options()[unbroken.answers.len() % choice.options().len()]);
            for combat in [&mut unbroken, &mut broken] {
                assert!(combat.play(PendingStep { option, rolls: Vec::new() }));
            }
        }
        assert_eq!((broken.end, broken.log), (unbroken.end, unbroken.log), "{name}");
    }
}

#[test]
fn a_save_of_format_1_opens_with_its_own_rules() {
    let fight = fight_of(SAVE).unwrap();
    assert_eq!(fight.game.to_save(Some(&fight)), serde_json::from_str::<Json>(SAVE).unwrap());

    let mut app = TestApp::holding(SAVE);
    app.reopen().unwrap();
    app.shows(&["Ann (stamina 16 of 18) against Orc (stamina 3 of 6), in round 3"]);
    app.keys("\n").shows(&["Orc deals 2", "Luck 6", "Roll 2d6 for"]);
}

#[test]
fn answers_that_the_fight_could_not_have_had_are_refused() {
    for (pointer, value) in [
        ("answers/0", json!(7)),
        ("answers/1", json!({"option": 0})),
        ("answers/3", json!({"option": 2})),
        ("answers/3", json!(1)),
        ("round", json!(9)),
        ("round", json!(1)),
        ("pending", json!([13])),
        ("pending", json!([{"option": 1}, 7])),
    ] {
        let mut save: Json = serde_json::from_str(SAVE).unwrap();
        *save.pointer_mut(&format!("/fight/{pointer}")).unwrap() = value;
        assert!(fight_of(&save.to_string()).is_err(), "{pointer}");
    }
}

#[test]
fn no_size_and_no_crowd_breaks_a_screen() {
    let long = format!("name={},skill=1,stamina=1000000,luck=9", "巨魔".repeat(99));
    for (heroes, enemies) in [(1, 1), (3, 9), (20, 8)] {
        let sides = [heroes, enemies].map(|count| format!("{long},count={count}"));
        let mut app = fighting(scenario(ruleset(GAMEBOOK), &[&sides[0]], &[&sides[1]]), true);
        for keys in ["", "2\n12\n", "⎋", "a\n", "e\n", "⎋h\n", "⎋↑↓\n"] {
            app.keys(keys);
            for (width, height) in [(40, 14), (79, 23), (80, 21), (250, 70)] {
                app.buffer(width, height);
            }
            assert!(app.screen_of(40, 14).contains("Enter"), "the hints are lost after {keys:?}");
        }
    }
}
