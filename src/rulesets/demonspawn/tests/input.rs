//! Defaults, warnings and refusals.

use super::{prepare, troll_with};
use crate::engine::Side;
use crate::rulesets::demonspawn::Adventure;
use crate::scenario::Scenario;

const FIVE: &str = "strength = 50\nspeed = 50\nstamina = 50\ncourage = 50\nluck = 50\n";
const TWO_MORE: &str = "charm = 25\nattraction = 25\nskill = 7\n";

#[test]
fn life_points_default_as_the_side_and_the_keys_given_say() {
    // (lp, max_lp) as a hero and as an enemy
    for (keys, preset, hero, enemy) in [
        (format!("{FIVE}{TWO_MORE}"), "revised", (300, 300), (300, 300)),
        (format!("{FIVE}{TWO_MORE}"), "printed", (307, 307), (307, 307)),
        (format!("{FIVE}{TWO_MORE}lp = 100"), "revised", (100, 300), (100, 100)),
        (format!("{FIVE}lp = 100"), "revised", (100, 100), (100, 100)),
        (format!("{FIVE}max_lp = 200"), "printed", (200, 200), (200, 200)),
        (format!("{FIVE}hp = 100\nmax_lp = 200"), "revised", (100, 200), (100, 200)),
    ] {
        let encounter = prepare(&format!("[hero]\n{keys}\n[enemy]\n{keys}\n[rules]\npreset = '{preset}'"));
        let bout = encounter.matchup().rules::<Adventure>().unwrap().bouts[0];
        assert_eq!(bout.0.map(|side| (side.start_lp, side.max_lp)), [hero, enemy], "{keys}");
    }
}

#[test]
fn a_hero_whose_wounds_would_pass_for_the_maximum_is_told_of_max_lp() {
    // The five stats add up to 250.
    for (keys, is_told) in [
        ("lp = 249", true),
        ("lp = 250", false),
        ("lp = 100\nmax_lp = 100", false),
        ("lp = 100\ncharm = 1\nattraction = 1", false),
        ("lp = 100\n[rules]\ndeath_saves = 0", false),
        ("lp = 100\nhealing_stone = 50\n[rules]\ndeath_saves = 0", true),
        ("lp = 100\nweapon = 'doombringer'\n[rules]\ndeath_saves = 0", true),
    ] {
        let encounter = prepare(&format!("[enemy]\n{FIVE}lp = 100\n[hero]\n{FIVE}{keys}"));
        assert_eq!(encounter.warnings().iter().any(|warning| warning.contains("`max_lp`")), is_told, "{keys}");
    }
}

#[test]
fn a_roster_entry_keeps_its_maximum_when_it_is_wounded() {
    let encounter = prepare("[hero]\nfrom = 'Fire*Wolf'\n[enemy]\nfrom = 'bandit'\nlp = 100");
    let bandit = encounter.matchup().rules::<Adventure>().unwrap().bouts[0][Side::Enemy];
    assert_eq!((bandit.start_lp, bandit.max_lp), (100, 272));
}

#[test]
fn settings_that_do_not_go_together_are_refused_by_name() {
    let refusal = |text: String| {
        Scenario::from_toml(&text).and_then(|scenario| scenario.prepare()).unwrap_err().message().to_owned()
    };
    let hero = |keys: &str| refusal(format!("[enemy]\nlp = 1\n[hero]\n{keys}"));
    assert_eq!(hero("strength = 1\nlp = 1"), "Hero has no `speed`");
    assert_eq!(hero(FIVE), "Hero has no life points");
    assert_eq!(
        hero(&format!("{FIVE}lp = 2\nmax_lp = 1")),
        "`lp` must be at most `max_lp`: Hero has 2, and `max_lp` is 1"
    );
    assert_eq!(
        hero(&format!("{FIVE}lp = 1\norb = 'held'\nshield = true")),
        "the `orb` cannot be held together with a `shield`"
    );
    assert_eq!(
        hero(&format!("{FIVE}lp = 1\ntactics.spells = [{{ below = 3 }}]")),
        "this entry of `spells` has no `spell`"
    );
    assert_eq!(
        hero(&format!("{FIVE}lp = 1\n[rules]\nendurance_divisor = 0")),
        "`endurance_divisor` must be greater than 0: it is 0"
    );
    assert_eq!(
        refusal("[enemy]\nlp = 1\n[[hero]]\n[[hero]]".to_owned()),
        "a Demonspawn scenario has one hero, and this has 2"
    );
}

#[test]
fn oddities_get_a_warning_and_the_troll_gets_none() {
    let warnings = |changes: &[&str]| troll_with(changes).prepare().unwrap().warnings().join("; ");
    assert_eq!(warnings(&[]), "");
    assert_eq!(warnings(&["hero.stamina=20"]), "");
    assert_eq!(
        warnings(&["hero.stamina=19"]),
        "Fire*Wolf has stamina below 20, and so rests in every round and never attacks"
    );
    assert_eq!(warnings(&["enemy.armor=100"]), "Fire*Wolf cannot hurt Troll with a weapon");
    assert_eq!(warnings(&["enemy.armor=99"]), "");
    assert_eq!(warnings(&["hero.tactics.spells=armor"]), "Fire*Wolf has 0 power, and can never pay the 25 for armor");
    let bare = prepare("[hero]\nfrom = 'Fire*Wolf'\n[enemy]\nlp = 100\nspeed = 3");
    assert_eq!(bare.warnings(), ["Enemy has no strength, courage or luck: taken as 0"]);
}
