//! `--play` on the commands, and `advise`.

use crate::known_answers::solver_agrees;
use crate::program::Scratch;

/// The hero cannot get through the enemy's armor, and falls at its second blow. Only the poison needle can win.
const NEEDLE: &str = "
hero = { name = 'Ann', strength = 10, speed = 50, stamina = 100, courage = 50, luck = 10, lp = 600, power = 25 }
enemy = { name = 'Golem', strength = 900, speed = 1, courage = 1, luck = 1, skill = 100, armor = 900, lp = 100 }
";
/// She is willing on 4 or more, the spell works on 6 or more, and then it kills half of the time.
const WIN: f64 = 33.0 / 36.0 * 26.0 / 36.0 / 2.0;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("needle.toml", NEEDLE);
    scratch
}

#[test]
fn solved_fights_match_the_known_answers() {
    solver_agrees("best", |name, _| name == "gamebook");
}

#[test]
#[ignore = "each has up to a million states: run it with --release"]
fn large_fights_and_pig_match_the_known_answers() {
    solver_agrees("best", |name, _| name != "gamebook");
}

#[test]
#[ignore = "the search takes some seconds: run it with --release"]
fn rules_of_thumb_keep_most_of_the_gain_in_a_gamebook() {
    let scratch = Scratch::new();
    scratch.write("custom/gamebook.py", include_str!("../cases/custom/gamebook.py"));
    scratch.write("best/gamebook.toml", include_str!("../cases/best/gamebook.toml"));
    let row = &scratch.json("advise best/gamebook.toml --charts none")[0];
    let [usual, best, by_rules] = ["usual", "best", "by_rules"].map(|play| row[play].as_f64().unwrap());
    assert!(by_rules - usual >= 0.8 * (best - usual) && best > usual + 0.25, "{row}");
}

#[test]
fn every_command_plays_best_and_says_so() {
    let scratch = scratch();
    scratch.write("checked.toml", format!("{NEEDLE}expect = {{ win = [0.33, 0.34] }}\nrun = {{ play = 'best' }}"));
    for command in [
        "odds needle.toml --play best",
        "run needle.toml --play best --exact --charts none",
        "sweep needle.toml --play best --exact --vary hero.strength=10 --charts none",
        "matrix needle.toml --play best --exact --enemies needle.toml --charts none",
        "compare needle.toml checked.toml --play best --exact --charts none",
        "check checked.toml --exact",
    ] {
        let row = &scratch.json(command)[0];
        assert!((row["metrics"]["win"]["value"].as_f64().unwrap() - WIN).abs() < 1e-10, "{command}: {row}");
        assert!(row["play"] == "best" && scratch.ok(command).contains("with best play"), "{command}");
    }
    assert!(scratch.ok("replay needle.toml --play best --find win").contains("Poison Needle"));
    assert_eq!(scratch.json("odds needle.toml")[0]["play"], "usual");
    scratch.fails("odds needle.toml --play bets", 2, "did you mean `best`?");
}

#[test]
fn compare_names_each_play_where_they_differ() {
    let scratch = scratch();
    scratch.write("wise.toml", format!("{NEEDLE}run = {{ play = 'best' }}"));
    let shown = scratch.ok("compare needle.toml wise.toml --exact --charts none");
    assert!(shown.contains("Exact odds; “needle” with the usual play; “wise” with best play."), "{shown}");
}

#[test]
fn a_report_repeats_its_play() {
    let scratch = scratch();
    let first = scratch.json("run needle.toml --play best --draw-worth 0.1 --fights 500 --out r --charts none");
    assert_eq!(first, scratch.json("run r/scenario.toml --out again --charts none"));
}

#[test]
fn an_escape_is_taken_once_it_is_worth_enough() {
    // Casting first costs nothing, since she can still flee afterwards.
    let row = &scratch().json("odds needle.toml --play best --draw-worth 0.5")[0];
    assert!((row["metrics"]["escaped"]["value"].as_f64().unwrap() - (1.0 - WIN)).abs() < 1e-10);
    let hopeless = &scratch().json("odds needle.toml --play best --set hero.power=0")[0];
    assert_eq!(hopeless["metrics"]["loss"]["value"], 0.0);
}

#[test]
fn odds_point_to_better_play() {
    let scratch = scratch();
    assert!(scratch.ok("odds needle.toml").contains("The best wins 33.102%: `oddsmith advise`"));
    assert!(
        scratch.ok("odds --hero Fire*Wolf,power=55 --enemy demon").contains("never uses 55 power: `oddsmith advise`")
    );
    assert!(!scratch.ok("odds needle.toml --set hero.power=0").contains("advise"));
    assert!(scratch.ok("odds needle.toml --play best").contains("hero.tactics.sacrifice_lp=true"));
}

#[test]
fn advise_gives_rules_of_thumb_a_map_and_the_strategy() {
    let scratch = scratch();
    let row = &scratch.json("advise needle.toml --out r")[0];
    let [usual, best, by_rules] = ["usual", "best", "by_rules"].map(|play| row[play].as_f64().unwrap());
    assert!(usual == 0.0 && (best - WIN).abs() < 1e-10 && (by_rules - WIN).abs() < 1e-10, "{row}");
    assert_eq!(row["rules_of_thumb"][0], "Cast Poison Needle whenever you can.");
    assert!(scratch.read("r/map.svg").contains("Ann&apos;s LP") && scratch.read("r/report.html").contains("<ol>"));
    assert!(scratch.read("r/map.svg").contains("The map may differ"));
    let strategy = scratch.csv("r/strategy.csv");
    let cast = strategy.iter().find(|row| row["choice"] == "Cast Poison Needle" && row["best"] == "true").unwrap();
    assert!((cast["win"].parse::<f64>().unwrap() - WIN).abs() < 1e-10 && cast["Golem LP"] == "100");
    assert!(scratch.ok("advise knife-duel --fights 100 --charts none").contains("There is nothing to choose"));
}

#[test]
fn advise_shows_losses_and_draws_where_there_is_a_way_out() {
    // At a ratio of -11 only a 0 spares the hero, and two of them in a row kill the enemy. Evading takes one.
    let advise = |flags: &str| {
        let sides = "--hero combat_skill=1,endurance=1 --enemy combat_skill=12,endurance=12";
        Scratch::new().ok(&format!("advise --ruleset lone-wolf {sides} --charts none {flags}"))
    };
    let shown = advise("--set rules.evade_after=0");
    assert!(shown.contains("Best play   1.000% to win, 99.000% to lose, 0% to draw"), "{shown}");
    assert!(shown.contains("--draw-worth") && !shown.contains("as good as any"), "{shown}");

    let shown = advise("--set rules.evade_after=0 --draw-worth 0.5");
    assert!(shown.contains("Best play   0% to win, 90.000% to lose, 10.000% to draw"), "{shown}");
    assert!(shown.contains("win 0% and draw 10.000%, which is") && !shown.contains("--draw-worth"), "{shown}");

    assert!(!advise("").contains("draw"));
}

#[test]
fn a_replay_as_json_is_one_line_however_long() {
    let rows = Scratch::new().json("replay troll --set hero.armor=900 --set enemy.armor=900 --max-rounds 3000");
    assert!(rows.len() == 1 && rows[0]["events"].as_array().unwrap().len() > 6000);
}

#[test]
fn a_fault_gives_the_command_that_replays_it() {
    let scratch = Scratch::new();
    let game = include_str!("../cases/custom/gamebook.py")
        .replace("damage = self.wound", "damage = self.wound // (die(50) - 1)");
    scratch.write("game.py", game);
    for command in ["odds", "run"] {
        let failed =
            scratch.call(&format!("{command} --ruleset game.py --hero skill=8,stamina=4 --enemy skill=8,stamina=4"));
        let replay = failed.stderr.lines().find_map(|line| line.split_once("this leads there: oddsmith "));
        scratch.fails(replay.unwrap_or_else(|| panic!("{failed:?}")).1, 2, "die(50)");
    }
}
