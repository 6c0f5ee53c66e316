//! `odds`, `replay`, `bench`, `new`, `list` and the shared flags, through the command line.

use serde_json::Value;

use crate::program::Scratch;

const SHORT: &str = include_str!("../cases/duel/short.toml");
const STALEMATE: &str = include_str!("../cases/duel/stalemate.toml");

fn width_of_win(result: &Value) -> f64 {
    let end = |name: &str| result["metrics"]["win"][name].as_f64().unwrap();
    end("high") - end("low")
}

pub fn names(scratch: &Scratch, list: &str) -> Vec<String> {
    let rows = scratch.json(&format!("list {list}"));
    assert!(!rows.is_empty());
    rows.iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn odds_are_exact_for_the_troll_and_nothing_is_written() {
    let scratch = Scratch::new();
    let text = scratch.ok("odds troll");
    assert!(text.starts_with("Fire*Wolf against the troll: 49.463% to win (exact)\n"), "{text}");
    // Luck 80 passes on 8 or less, which is 26 of the 36 rolls.
    assert!(text.contains("Pass rate among saves rolled  72.222%") && text.contains("Rules: Demonspawn, revised"));
    assert_eq!(scratch.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn exact_json_has_no_sample_and_no_interval() {
    let scratch = Scratch::new();
    scratch.write("short.toml", SHORT);
    let result = &scratch.json("odds short.toml --exact")[0];
    assert_eq!((&result["method"], &result["fights"], &result["seed"]), (&"exact".into(), &Value::Null, &Value::Null));
    assert_eq!(width_of_win(result), 0.0);
}

#[test]
fn simulated_odds_are_good_to_a_tenth_of_a_point_unless_asked_otherwise() {
    let scratch = Scratch::new();
    assert!((0.0016..=0.002).contains(&width_of_win(&scratch.json("odds troll --simulate")[0])));
    assert_eq!(scratch.json("odds knife-duel --fights 300")[0]["fights"], 300);
    scratch.fails("odds knife-duel --exact", 2, "cannot be solved exactly");
}

#[test]
fn only_what_is_certain_reads_0_or_100_percent() {
    let scratch = Scratch::new();
    assert!(scratch.pipe(STALEMATE, "odds -").stdout.contains(": 0% to win (exact)\n0% to lose, 100% to draw"));
    assert!(scratch.pipe(STALEMATE, "odds - --simulate").stdout.contains(": <0.04% to win"));
}

#[test]
fn odds_need_no_scenario_file() {
    let scratch = Scratch::new();
    let result = &scratch.json("odds --hero fire*wolf --enemy strength=50,speed=48,courage=40,luck=30,lp=100")[0];
    assert_eq!((&result["scenario"], &result["method"]), (&"Fire*Wolf against Enemy".into(), &"exact".into()));
    scratch.fails("odds --hero fire*wolf", 2, "give both --hero and --enemy");
}

#[test]
fn tallying_replays_gives_exactly_the_run() {
    let scratch = Scratch::new();
    let fights = scratch.json("replay troll --seed 5 --fight 1..1001");
    assert_eq!(fights.len(), 1001);
    let run = &scratch.json("run troll --seed 5 --fights 1001 --charts none")[0];
    for row in run["by_round"].as_array().unwrap() {
        for outcome in ["win", "loss", "draw"] {
            let count = fights.iter().filter(|fight| fight["outcome"] == outcome && fight["rounds"] == row["round"]);
            assert_eq!(row[outcome], count.count() as f64 / 1001.0, "{row}");
        }
    }
}

#[test]
fn find_picks_the_first_such_fight_of_the_run() {
    let scratch = Scratch::new();
    let run = "replay troll --seed 3 --max-rounds 18";
    let fights = scratch.json(&format!("{run} --fight 1..2100"));
    let find = |what: &str| scratch.json(&format!("{run} --fights 2100 --threads 7 --find {what}")).remove(0);
    let first = |is_wanted: &dyn Fn(&Value) -> bool| fights.iter().find(|fight| is_wanted(fight)).unwrap().clone();
    for outcome in ["win", "loss", "draw"] {
        assert_eq!(find(outcome), first(&|fight| fight["outcome"] == outcome));
    }
    assert_eq!(find("longest"), first(&|fight| fight["rounds"] == 18));
    let passed = |fight: &Value| fight["events"].to_string().contains("): passed");
    assert_eq!(find("win_after_death_save"), first(&|fight| passed(fight) && fight["outcome"] == "win"));
    scratch.fails("replay troll --find escaped --fights 3000", 1, "no `escaped` in 3,000 fights");
}

#[test]
fn bad_input_is_refused_by_name_and_nothing_is_written() {
    let scratch = Scratch::new();
    scratch.write("typo.toml", "[hero]\nstrenght = 5\n");
    for (arguments, words) in [
        ("run typo.toml", "typo.toml:2"),
        ("run troll typo.toml", "did you mean `strength`?"),
        ("run trol", "did you mean `troll`?"),
        ("run troll --fights 0", "`fights` must be greater than 0"),
        ("run troll --fights 1e14", "limit of 10,000,000,000,000"),
        ("run troll --fights 1.5", "whole number"),
        ("run troll --fights 10 --precision 1%", "cannot be used with"),
        ("run troll --precision 0", "above 0"),
        ("run troll --seed -1", "--seed -1"),
        ("run troll --max-rounds 100001", "limit of 100,000"),
        ("run troll --threads 0", "--threads"),
        ("run troll --charts gif", "svg, png, none"),
        ("run troll --set hero.luck", "PATH=VALUE"),
        ("run troll --set luck=5", "`hero.luck`"),
        ("run troll --ruleset skirmish", "is a demonspawn scenario"),
        ("odds troll --exact --simulate", "cannot be used with"),
        ("replay troll --fight 0", "from 1"),
        ("replay troll --fight 5..4", "must not come after"),
        ("replay troll --find mean_rounds", "cannot look for"),
        ("replay troll --exact", "no --exact"),
        ("new demonspwan", "did you mean `demonspawn`?"),
        ("list weapns", "did you mean `weapons`?"),
    ] {
        scratch.fails(arguments, 2, words);
    }
    assert!(!scratch.path("reports").exists());
}

#[test]
fn a_flag_wins_over_the_file_and_a_random_seed_is_shared_and_shown() {
    let scratch = Scratch::new();
    scratch.write("a.toml", format!("{STALEMATE}\n[run]\nprecision = 0.01\nseed = \"random\"\n"));
    assert_eq!(scratch.json("run a.toml --fights 7 --seed 18446744073709551615 --charts none")[0]["seed"], u64::MAX);
    let done = scratch.call("run a.toml a.toml --json --charts none");
    let seeds: Vec<_> = done
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap()["seed"].as_u64().unwrap())
        .collect();
    assert!(seeds[0] == seeds[1] && seeds[0] < 1 << 53 && done.stderr.contains(&seeds[0].to_string()), "{done:?}");
}

#[test]
fn bench_names_the_kernel_and_every_row_plays_the_same_fights() {
    let scratch = Scratch::new();
    let rows = scratch.json("bench --fights 1000 --threads 3");
    let tried: Vec<_> =
        rows.iter().map(|row| format!("{} {}", row["kernel"].as_str().unwrap(), row["threads"])).collect();
    assert_eq!(tried, ["scalar 1", "scalar 2", "scalar 3", "vector 1", "vector 2", "vector 3"]);
    assert!(rows.iter().all(|row| row["metrics"] == rows[0]["metrics"]));
    assert!(scratch.ok("bench knife-duel --fights 10").contains("Kernel: scalar, because"));
}

#[test]
fn every_starter_and_every_listed_scenario_runs() {
    let scratch = Scratch::new();
    for ruleset in names(&scratch, "rulesets") {
        scratch.write("mine.toml", scratch.ok(&format!("new {ruleset}")));
        let result = &scratch.json("odds mine.toml --simulate --fights 50")[0];
        let metrics: Vec<_> = result["metrics"].as_object().unwrap().keys().cloned().collect();
        assert_eq!(metrics, names(&scratch, &format!("metrics --ruleset {ruleset}")));
    }
    let scenarios = names(&scratch, "scenarios");
    assert_eq!(scratch.json(&format!("run {} --fights 50", scenarios.join(" "))).len(), scenarios.len());
}

#[test]
fn list_shows_the_entries_of_a_roster_file() {
    let scratch = Scratch::new();
    scratch.write("pets.csv", "Monster;STR;LP\nYeti;60;380\nImp;many;10\n");
    let rows = scratch.json("list --roster pets.csv");
    assert_eq!((&rows[0]["name"], &rows[0]["stats"]), (&"Yeti".into(), &"strength=60 lp=380".into()));
    assert!(rows[1]["stats"].as_str().unwrap().starts_with("cannot be played"));
    assert!(scratch.ok("list").contains("Baldar"));
}

#[test]
fn the_program_carries_its_third_party_notices() {
    let (scratch, notices) = (Scratch::new(), include_str!("../../NOTICE.md"));
    assert_eq!(scratch.ok("list notices").trim_end(), notices.trim_end());
    assert_eq!(scratch.json("list notices")[0]["text"], notices);
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = Scratch::new().ok(&format!("completions {shell}"));
        assert!(script.contains("replay") && script.contains("max-rounds"), "{shell}");
    }
}
