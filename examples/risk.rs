//! A new ruleset through the public API alone: a battle in the board game Risk, fought to the end.
//!
//! `cargo run --release --example risk -- 10 8` prints the odds of 10 armies against 8, and writes `risk.svg`.

use std::error::Error;

use oddsmith::{Budget, Chart, Dice, Layout, Matchup, Metric, MetricId, Observer, Outcome, Rules, Sampling, Step};

const MOST_ATTACK_DICE: u32 = 3;
const MOST_DEFENSE_DICE: u32 = 2;

const METRICS: &[Metric] = &[Metric::mean("attackers_lost", "Attacking armies lost")];
const ATTACKERS_LOST: MetricId = MetricId(0);

/// The armies that can roll, which leaves out the one that must stay at home.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Armies {
    attackers: u32,
    defenders: u32,
}

/// The attackers are the heroes.
struct Battle {
    start: Armies,
}

impl Rules for Battle {
    type State = Armies;
    type Event = ();

    fn start(&self) -> Armies {
        self.start
    }

    /// One throw. The best dice of the two sides are paired off, and the defender wins ties.
    fn step(&self, armies: &mut Armies, dice: &mut impl Dice, observer: &mut impl Observer<()>) -> Step {
        let attack = throw(armies.attackers.min(MOST_ATTACK_DICE), dice);
        let defense = throw(armies.defenders.min(MOST_DEFENSE_DICE), dice);
        for (attack, defense) in attack.zip(defense) {
            if attack > defense {
                armies.defenders -= 1;
            } else {
                armies.attackers -= 1;
                observer.count(ATTACKERS_LOST, 1);
            }
        }
        match armies {
            Armies { attackers: 0, .. } => Step::Over(Outcome::Loss),
            Armies { defenders: 0, .. } => Step::Over(Outcome::Win),
            _ => Step::NEXT_ROUND,
        }
    }

    fn layout(&self) -> Layout {
        Layout::new(METRICS)
    }
}

/// The faces of `count` dice, best first.
fn throw<D: Dice>(count: u32, dice: &mut D) -> impl Iterator<Item = u32> + use<D> {
    let mut faces = [0; MOST_ATTACK_DICE as usize];
    faces[..count as usize].fill_with(|| dice.die(6));
    faces.sort_unstable();
    faces.into_iter().rev().take(count as usize)
}

/// Every throw costs an army, so no battle outlasts this cap on rounds.
fn battle(attackers: u32, defenders: u32) -> Matchup {
    Matchup::new(Battle { start: Armies { attackers, defenders } }).with_max_rounds(attackers.saturating_add(defenders))
}

fn main() -> Result<(), Box<dyn Error>> {
    let armies = |position| std::env::args().nth(position).map_or(Ok(10), |count| count.parse());
    let (attackers, defenders) = (armies(1)?, armies(2)?);
    let battle = battle(attackers, defenders);

    let simulated = battle.simulate(Sampling::new(1_000_000, 1));
    let exact = battle.solve(Budget::Thorough)?;
    println!("{:<24}{:>10}{:>12}", "", "Exact", "Simulated");
    for ((metric, exact), (_, simulated)) in exact.metrics().zip(simulated.metrics()) {
        println!("{:<24}{:>10.4}{:>12.4} ± {:.4}", metric.label, exact.value, simulated.value, simulated.half_width());
    }

    let chart = Chart::rounds(&exact, &format!("Risk, {attackers} armies against {defenders}"));
    std::fs::write("risk.svg", chart.to_svg())?;
    println!("Chart: risk.svg");
    Ok(())
}

/// The attacker's chances in Osborne's table (Mathematics Magazine, 2003).
#[test]
fn the_odds_are_those_of_osbornes_table() {
    let battles = [(1, 1), (2, 1), (3, 2), (3, 3), (5, 5), (10, 10), (10, 5), (5, 10)];
    let chances = [0.417, 0.754, 0.656, 0.470, 0.506, 0.568, 0.916, 0.118];
    for ((attackers, defenders), published) in battles.into_iter().zip(chances) {
        let battle = battle(attackers, defenders);
        let exact = battle.solve(Budget::Quick).unwrap().win().value;
        assert!((exact - published).abs() <= 0.0005, "{attackers} against {defenders} gives {exact}");
        let simulated = battle.simulate(Sampling::new(50_000, 1)).win();
        assert!((simulated.value - exact).abs() <= 2.0 * simulated.half_width());
    }
}
