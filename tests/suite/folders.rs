//! What a report may and may not do to the files that are already in its folder.

use crate::program::Scratch;

const TROLL: &str = include_str!("../cases/duel/troll.toml");
const ROSTER: &str = "name,strength,speed,stamina,courage,luck,lp\nYeti,60,50,70,40,30,380\n";

#[test]
fn no_command_replaces_a_file_that_it_reads() {
    let scratch = Scratch::new();
    for name in ["scenario.toml", "tuned.toml"] {
        scratch.write(name, TROLL);
    }
    for name in ["combatants", "summary", "sweep", "matrix", "tune", "weights", "compare"] {
        scratch.write(&format!("{name}.csv"), ROSTER);
    }
    scratch.write("near.toml", format!("rosters = ['combatants.csv']\n{TROLL}"));
    scratch.write("far.toml", format!("rosters = ['near.toml']\n{TROLL}"));
    scratch.write("second.toml", format!("rosters = ['compare.csv', 'summary.csv']\n{TROLL}"));
    let before = scratch.files(".");
    for command in [
        "run scenario.toml",
        "run troll --roster combatants.csv",
        "run troll --enemy combatants.csv:2",
        "run near.toml",
        "run far.toml",
        "run troll second.toml",
        "sweep scenario.toml --vary hero.luck=50,60",
        "sweep troll --enemy sweep.csv --vary hero.luck=50,60",
        "matrix troll --enemies matrix.csv",
        "matrix troll --heroes matrix.csv --enemies built-in",
        "tune tuned.toml --vary hero.luck=50,60 --target win=0.5",
        "tune troll --roster tune.csv --vary hero.luck=50,60 --target win=0.5",
        "weights troll --roster weights.csv",
        "compare troll second.toml",
    ] {
        scratch.fails(&format!("{command} --fights 10 --out ."), 2, "one of its inputs");
    }
    assert!(scratch.files(".") == before);
}

#[test]
fn a_report_can_be_repeated_in_place_from_its_own_scenario() {
    for command in ["run", "sweep --vary hero.luck=50,60 --seed 1"] {
        let scratch = Scratch::new();
        scratch.ok(&format!("{command} troll --fights 10 --charts none --out out"));
        scratch.ok(&format!("{command} out/scenario.toml --charts none --out out"));
    }
}

#[test]
fn only_what_a_report_wrote_is_cleared_away() {
    let scratch = Scratch::new();
    for name in ["summary.csv", "death_saves.csv", "report.html", "rounds.png"] {
        scratch.write(name, "mine");
    }
    scratch.ok("run knife-duel --fights 10 --charts none --out .");
    assert_eq!(scratch.read("death_saves.csv"), "mine");
    scratch.ok("run knife-duel --fights 20 --charts none --out .");
    assert_eq!([scratch.read("report.html"), scratch.read("rounds.png")], ["mine", "mine"]);

    for (fights, charts) in [(30, "svg"), (40, "none")] {
        scratch.ok(&format!("compare troll boss --fights {fights} --charts {charts} --out ours"));
    }
    assert!(scratch.files("ours").keys().eq(["compare.csv"]));
}

#[test]
fn a_scenario_of_the_users_own_is_not_replaced_even_if_it_is_not_read() {
    let scratch = Scratch::new();
    scratch.write("scenario.toml", "# mine");
    scratch.fails("run troll --fights 10 --out .", 2, "your own scenario");
    assert_eq!(scratch.read("scenario.toml"), "# mine");
}
