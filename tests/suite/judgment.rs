//! Judgment is held to best play, in duels that are small enough to solve.

use oddsmith::{Budget, Scenario};

/// In points of the chance to win.
const MEAN_GAP: f64 = 5.0;
const COST_OF_A_SPELL: f64 = 2.0;

fn chance(hero: &str, enemy: &str, play: &str) -> f64 {
    let text = format!("ruleset = 'dnd5e'\nhero = {{ {hero} }}\nenemy = {{ {enemy} }}\nrun.play = '{play}'");
    let encounter = Scenario::from_toml(&text).unwrap().prepare().unwrap();
    100.0 * encounter.matchup().solve(Budget::Thorough).unwrap().win().value
}

/// For the duels at those places in the file that `is_wanted` admits.
fn hold_to_best_play(is_wanted: impl Fn(usize) -> bool) {
    let lines = include_str!("../fixtures/caster-duels.txt").lines().filter(|line| !line.starts_with('#'));
    let gap = |(_, line): (usize, &str)| {
        let [hero, enemy, spell] = line.split(" | ").collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (usual, best) = (chance(hero, enemy, "usual"), chance(hero, enemy, "best"));
        let learned = chance(&hero.replacen("spells = [", &format!("spells = [\"{spell}\", "), 1), enemy, "usual");
        assert!(best >= usual - 1e-6 && learned >= usual - COST_OF_A_SPELL, "{usual}, {best}, {learned}: {line}");
        best - usual
    };
    let gaps: Vec<_> = lines.enumerate().filter(|&(place, _)| is_wanted(place)).map(gap).collect();
    assert!(gaps.iter().sum::<f64>() / gaps.len() as f64 <= MEAN_GAP, "{gaps:?}");
}

#[test]
fn judgment_is_near_best_play_and_one_more_spell_does_no_harm() {
    hold_to_best_play(|place| [2, 4, 8, 14].contains(&place));
}

#[test]
#[ignore = "takes ten seconds: .ci/run runs it"]
fn so_it_is_in_all_twenty_duels() {
    hold_to_best_play(|_| true);
}
