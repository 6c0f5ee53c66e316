//! What stops a run.

use super::{DUEL, ready, round};
use crate::{Budget, Fault, Kernel, Sampling, Stopped, Unsolved};

fn fault_of(rules: &str, scenario: &str, kernel: Kernel) -> Fault {
    match ready(rules, scenario).matchup().try_simulate(Sampling { kernel, ..Sampling::new(4096, 1) }) {
        Err(Stopped::Fault(fault)) => fault,
        other => panic!("{rules} gives {other:?}"),
    }
}

#[test]
fn a_fault_shows_its_line_and_its_values_and_is_the_same_on_either_kernel() {
    for (lines, message) in [
        ("x = 7 // (die(50) - 1)", "7 // 0 divides by zero"),
        ("x = 1.5 % (die(50) - 1)", "1.5 % 0 divides by zero"),
        ("x = [1, 2, 3][die(3) * chance(1, 20)]", "the index 3 is out of range for a list of 3"),
        ("x = list(range(self.hero.hp * 9))[-90 - chance(0.1)]", "the index -91 is out of range for a list of 90"),
        ("x = {'a': 1}['a' if die(30) > 1 else 'b']", "the dict has no key 'b'"),
        ("x = 2147483647 + chance(1, 99)", "2147483647 + 1 is past the limit"),
        ("x = 65536 * (32767 + chance(1, 99))", "65536 * 32768 is past the limit"),
        ("x = 2 ** (30 + chance(1, 99))", "2 ** 31 is past the limit"),
        ("x = 2 ** (die(50) - 2) if chance(0) else 2 ** -chance(1, 9)", "2 ** -1 has a negative exponent"),
        ("x = round(1e10 * chance(1, 9))", "10000000000.0 is past the limit"),
        ("x = sqrt(die(50) - 2)", "-1 is negative"),
        (
            "x = choose(self.hero, 'Which?', [1, 2], 1 + 2 * chance(1, 9))",
            "`usually` is 3, which is not among the options [1, 2]",
        ),
        ("x = min(die(6) for _ in range(die(50) - 1))", "`min` is given an empty list"),
        ("x = pick([foe for foe in self.enemies if die(50) > 1])", "`pick` is given an empty list"),
        ("x = die(die(50) - 1)", "a die has from 1 to 1,000,000 sides, not 0"),
        ("x = roll(f'{die(50) - 1}d6')", "`0d6` cannot be rolled"),
        ("x = (self.hero if die(50) > 1 else None).hp", "a combatant is needed here, but this is None"),
        ("if die(50) > 1:\n    y = 1\nx = y", "`y` has no value"),
        ("x = [0] * (1000 + chance(1, 9))", "past the limit of 1,000 items"),
        ("count('x', die(50) - 2)", "`count` takes amounts from 0, not -1"),
        ("assert die(50) > 1, 'bad luck'", "this assertion fails: 'bad luck'"),
    ] {
        let rules = round(&format!("{lines}\nwin()"));
        let fault = fault_of(&rules, DUEL, Kernel::Auto);
        assert!(fault.message.contains(message) && fault.message.contains("--> game.py:"), "{}", fault.message);
        assert_eq!(fault, fault_of(&rules, DUEL, Kernel::Scalar));

        let (encounter, (seed, first)) = (ready(&rules, DUEL), fault.fight.unwrap());
        let faults: Vec<_> = (1..=first).map(|fight| encounter.matchup().replay(seed, fight).fault.is_some()).collect();
        assert_eq!(faults.iter().position(|&faulted| faulted), Some(first as usize - 1), "{lines}");
    }
}

#[test]
fn a_line_that_is_guarded_never_faults() {
    let lines = "n = die(3) - 1\nif n != 0 and 6 // n > 3 and [1, 2][n - 1] == 1:\n    win()\nlose()";
    let summary = ready(&round(lines), DUEL).matchup().simulate(Sampling::new(3000, 1));
    assert!((summary.win().value - 1.0 / 3.0).abs() < 0.04);
}

#[test]
fn a_round_may_have_a_million_turns_of_loops_and_no_more() {
    let turns = |turns: u32| round(&format!("n = 0\nwhile n < {turns}:\n    n += 1\nwin()"));
    assert!(ready(&turns(1_000_000), DUEL).matchup().replay(1, 1).fault.is_none());
    let fault = ready(&turns(1_000_001), DUEL).matchup().replay(1, 1).fault.unwrap();
    assert!(fault.message.contains("this round does not end") && fault.message.contains("explodes needs a cap"));
}

#[test]
fn the_solver_finds_a_loop_with_no_way_out() {
    let endless = ready(&round("while die(2) < 3 + self.hero.zero:\n    pass"), DUEL);
    assert!(endless.matchup().solve(Budget::Quick).unwrap_err().to_string().contains("for ever"));
}

#[test]
fn a_fault_in_finish_is_found_however_the_fight_ends() {
    for ending in ["win()", "pass"] {
        let rules = round(ending) + "    def finish(self):\n        count('x', 1 // self.hero.zero)\n";
        let scenario = format!("{DUEL}\nrun.max_rounds = 3");
        for kernel in [Kernel::Auto, Kernel::Scalar] {
            assert!(fault_of(&rules, &scenario, kernel).message.contains("1 // 0 divides by zero"));
        }
        assert_eq!(ready(&rules, &scenario).matchup().solve(Budget::Quick).unwrap_err(), Unsolved::Fault);
    }
}
