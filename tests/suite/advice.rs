//! What the commands suggest can be followed, and what they would drop is refused.

use crate::program::Scratch;

#[test]
fn a_repeated_question_is_refused_but_a_later_setting_wins() {
    let scratch = Scratch::new();
    let tune = "tune troll --vary hero.luck=1..9 --target win=0.5";
    scratch.fails(&format!("{tune} --vary hero.luck=2..5"), 2, "vary the same setting");
    scratch.fails(&format!("{tune} --target win=0.6"), 2, "has two targets");
    scratch.fails("weights troll --metric win --metric loss", 2, "cannot be used multiple times");
    scratch.fails("replay troll --fight 1 --fight 2", 2, "cannot be used multiple times");
    assert_eq!(scratch.json("run troll --fights 5 --fights 7 --json --charts none")[0]["fights"], 7);
}

#[test]
fn a_wider_range_is_advised_only_where_the_result_still_moves() {
    let advice = |vary: &str| {
        let done = Scratch::new().call(&format!("tune troll --vary {vary} --target win=0.999 --fights 2k --simulate"));
        assert_eq!(done.status, 1);
        done.stderr.rsplit(": ").next().unwrap().trim().to_owned()
    };
    assert_eq!(advice("hero.armor=0..5"), "widen the range, or vary something else");
    assert_eq!(advice("hero.skill=0..100"), "vary something else");
    assert_eq!(advice("hero.weapon=dagger,axe"), "try other values, or vary something else");
}

#[test]
fn a_list_of_names_has_no_steps() {
    let shown = Scratch::new().ok("tune troll --vary hero.weapon=dagger,axe --target win=0.47 --fights 9k --simulate");
    assert!(shown.contains("The nearest on the other side") && !shown.contains("step"), "{shown}");
}

#[test]
fn exact_odds_are_suggested_only_where_the_solver_can_go() {
    let scratch = Scratch::new();
    for (scenario, is_solvable) in [("troll", true), ("two-against-one", false)] {
        let told = scratch.call(&format!("check {scenario} --fights 20")).stderr;
        assert!(told.contains("play more fights") && told.contains("--exact") == is_solvable, "{told}");
        scratch.ok(&format!("run {scenario} --fights 20 --set hero.name=Ann --charts none --out ann"));
        let shown = scratch.ok(&format!("compare {scenario} ann/scenario.toml --fights 20 --charts none"));
        assert!(shown.contains("More fights") && shown.contains("--exact") == is_solvable, "{shown}");
    }
}

#[test]
fn identical_scenarios_are_called_so_and_get_no_advice() {
    let scratch = Scratch::new();
    scratch.ok("run goblin-ambush --fights 9 --set name=Copy --charts none --out copy");
    let shown = scratch.ok("compare goblin-ambush copy/scenario.toml --fights 100 --charts none");
    assert!(shown.contains("are identical") && !shown.contains("More fights"), "{shown}");
}

#[test]
fn the_help_for_a_bad_axis_works_when_followed() {
    let scratch = Scratch::new();
    scratch.fails("sweep goblin-ambush --vary enemy.hp=700-300", 2, "not how a range is written");
    scratch.fails("sweep troll --vary enemy.max_lp=300-700:50", 2, "write 300..700:50");
    let sweep = |path| format!("sweep knife-duel --vary {path}=saber,dagger hero.weapon.damage=9,10 --fights 9");
    scratch.fails(&sweep("hero.weapon"), 2, "vary `hero.weapon.from` in place of `hero.weapon`");
    scratch.ok(&sweep("hero.weapon.from"));
}

#[test]
fn a_space_in_a_list_of_keys_is_named_as_the_cause() {
    for hero in ["skill=9, stamina=18,luck=10", "skill=9, stamina=18, luck=10"] {
        Scratch::new().fails(&format!("odds --enemy bandit --hero {hero}"), 2, "a space ends a flag's value");
    }
}

#[test]
fn stats_copied_from_a_book_are_shown_as_pairs() {
    let scratch = Scratch::new();
    for (ruleset, hero, help) in [
        ("fighting-fantasy", "SKILL 9 STAMINA 18", "--hero skill=9,stamina=18"),
        ("lone-wolf", "COMBAT SKILL: 15, ENDURANCE: 25", "--hero combat_skill=15,endurance=25"),
        ("lone-wolf", "Giak 1 Giak 2", "--roster"),
    ] {
        let mut command = scratch.command(&format!("odds --ruleset {ruleset} --enemy hp=1 --hero"));
        let told = String::from_utf8(command.arg(hero).output().unwrap().stderr).unwrap();
        assert!(told.contains(help), "{told}");
    }
}

#[test]
fn keys_of_another_game_bring_up_the_default_ruleset() {
    let scratch = Scratch::new();
    scratch.fails("odds --hero skill=9,stamina=18 --enemy skill=8,stamina=8", 2, "`demonspawn`, the default ruleset");
    scratch.fails("odds --hero combat_skill=9 --enemy combat_skill=8", 2, "with no --ruleset");
    assert!(!scratch.call("odds --ruleset risk --hero skill=9 --enemy skill=8").stderr.contains("demonspawn"));
}

#[test]
fn a_column_that_is_a_key_and_a_unit_gets_that_key_suggested() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "Name,Armies Total,Victory Points\nRed,5,1\nBlue,3,2\n");
    let told = scratch.call("matrix --ruleset risk --heroes a.csv --enemies a.csv").stderr;
    assert!(told.contains("`Armies Total` (did you mean `armies`?), `Victory Points`\n"), "{told}");
}

#[test]
fn a_sheet_with_no_names_is_told_which_header_to_change() {
    let scratch = Scratch::new();
    for (sheet, help) in [
        ("Rank,Weapon,Ship,LP\n1,axe,Sloop,5\n2,axe,Brig,8\n", "if `Ship` does, change that header to `name`"),
        ("Weapon,LP\naxe,5\naxe,8\n", "add a column headed `name`"),
    ] {
        scratch.write("a.csv", sheet);
        scratch.fails("matrix troll --enemies a.csv", 2, help);
    }
}

#[test]
fn odds_warn_of_a_sample_of_one_only_if_they_are_simulated() {
    for (fight, is_simulated) in
        [("risk", false), ("risk --exact", false), ("risk --simulate", true), ("two-against-one", true)]
    {
        let done = Scratch::new().call(&format!("odds {fight} --fights 1 --json"));
        assert_eq!(done.stdout.contains(r#""fights":1,"#), is_simulated, "{done:?}");
        let warnings = [&done.stdout, &done.stderr].map(|text| text.matches("no spread").count());
        assert_eq!(warnings, [usize::from(is_simulated); 2], "{done:?}");
    }
}

#[test]
fn a_rules_file_given_as_the_scenario_is_known_in_any_case() {
    let scratch = Scratch::new();
    scratch.write("GAME.PY", "from oddsmith.rules import *");
    scratch.fails("odds GAME.PY", 2, "pass --ruleset GAME.PY");
}
