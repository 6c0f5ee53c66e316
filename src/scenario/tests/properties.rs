use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::testing::seeded;

/// Text made of the pieces that the readers look for, so that it gets past their first checks.
fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    let piece = prop_oneof![9 => select(pieces).prop_map(str::to_owned), 1 => ".{1,3}"];
    prop::collection::vec(piece, 0..24).prop_map(|pieces| pieces.concat())
}

#[rustfmt::skip]
const TOML: &[&str] = &[
    "[hero]\n", "[[enemy]]\n", "[rules]\n", "[run]\n", "[expect]\n", "\n", "\r", "lp = ", "luck = ", "name = ", "from = ",
    "count = ", "win = ", "seed = ", "tactics.spells = ", "1\n", "-1\n", "1e400\n", "nan\n", "'2d6'\n", "'bandit'\n", "[",
    "]", "{", "}", "\"", "“", ",", "é",
];
#[rustfmt::skip]
const CELLS: &[&str] = &[
    ",", ",", ";", "\t", "\n", "\n", "\r", "\"", " ", "name", "lp", "from", "tactics.spells", "Ant", "é", "1", "200", ".",
    "−", "(", ")", "[", "]", "{", "}", ":", "=", "#",
];
#[rustfmt::skip]
const JSON: &[&str] = &[
    "{", "}", "[", "]", ",", "\"name\":", "\"lp\":", "\"enemy\":", "\"é\"", "\"\\ud800\"", "1", "1e999", "null", "{}", "\n",
    "{\"name\":\"Ant\",\"lp\":5}",
];

fn combatant() -> impl Strategy<Value = String> {
    let stat = prop_oneof!["[1-9][0-9]{0,2}", "'[1-9]d[1-9] ?[x+] ?[1-9]'"];
    let name = "\\PC{0,8}[a-z\"'\\\\=#]{1,4}".prop_map(|name| toml::Value::from(name).to_string());
    (name, stat, select(&["7", "'Sword'", "'axe'"][..]), select(&["bandit", "Fire*Wolf"][..])).prop_map(
        |(name, stat, weapon, from)| format!("name = {name}\nSTR = {stat}\nweapon = {weapon}\nfrom = '{from}'\n"),
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_scenario_reader_never_panics(text in soup(TOML)) {
        if let Err(error) = Scenario::from_toml(&text).and_then(|scenario| scenario.prepare()) {
            prop_assert!(error.to_string().contains("scenario"), "{error}");
        }
    }

    #[test]
    fn the_roster_reader_never_panics(toml in soup(TOML), cells in soup(CELLS), json in soup(JSON)) {
        let headed = format!("name,lp,tactics.spells\n{cells}");
        for (name, text) in [("r.toml", toml), ("r.txt", cells), ("r.csv", headed), ("r.json", json)] {
            if let Err(error) = read(name, text) {
                prop_assert!(error.to_string().contains(name), "{error}");
            }
        }
    }

    #[test]
    fn flags_and_paths_never_panic(text in soup(CELLS), value in soup(TOML)) {
        let mut scenario = troll();
        let outcomes = [scenario.set(&format!("hero.{text}"), &value), scenario.cast(Side::Hero, &[text])];
        for error in outcomes.into_iter().filter_map(Result::err).chain(scenario.prepare().err()) {
            prop_assert!(!error.to_string().contains('\u{1b}'), "{error:?}");
        }
    }

    #[test]
    fn a_scenario_as_played_reads_back_as_it_was(
        hero in combatant(),
        enemies in prop::collection::vec(combatant(), 1..4),
        seed: u64,
        size in "fights = [1-9][0-9]{0,11}|precision = 0\\.00[1-9][0-9]{0,9}",
    ) {
        let text = format!(
            "[hero]\n{hero}tactics.spells = ['fireball', {{ spell = 'fireball', below = 9 }}]\n[[enemy]]\n{}\
             [rules]\nhit_floor = 'none'\n[run]\nseed = '{seed}'\n{size}\n[expect]\nwin = [0.1, 1]",
            enemies.join("[[enemy]]\n"),
        );
        let written = Scenario::from_toml(&text).unwrap();
        let sampling = written.prepare().unwrap().sampling;
        let again = Scenario::from_toml(&written.as_played(sampling).unwrap()).unwrap();
        for side in Side::BOTH {
            prop_assert_eq!(again.resolved(side).unwrap(), written.resolved(side).unwrap());
        }
        prop_assert_eq!((&again.rules, &again.expect, again.name()), (&written.rules, &written.expect, written.name()));
        let resampling = again.prepare().unwrap().sampling;
        prop_assert_eq!((resampling.size, resampling.seed), (sampling.size, seed));
    }
}
