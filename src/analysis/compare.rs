//! Scenarios side by side, with their differences from the first.

use super::paired::Pairing;
use super::{AnalysisError, Difference, Evaluation, Sample};
use crate::engine::{Goal, Metric, Monitor, Side};
use crate::scenario::{Encounter, Scenario};

/// A sample for each scenario, in order. They all met the same dice.
#[derive(Debug)]
pub(crate) struct Comparison {
    pub samples: Vec<Sample>,
}

impl Comparison {
    /// Compares one or more encounters.
    pub(crate) fn of(
        encounters: &[&Encounter],
        evaluation: Evaluation,
        monitor: &Monitor,
    ) -> Result<Self, AnalysisError> {
        let pairing = Pairing::of(encounters, evaluation, monitor)?;
        let samples = (encounters.iter())
            .map(|encounter| pairing.sample(encounter, monitor).map_err(|error| error.during(&encounter.name)));
        Ok(Self { samples: samples.collect::<Result<_, _>>()? })
    }

    /// Scenario `index` less the first. None for the first itself, and for a metric that either lacks.
    pub(crate) fn difference(&self, index: usize, metric: Metric) -> Option<Difference> {
        self.samples[index].minus(&self.samples[0], metric).filter(|_| index > 0)
    }
}

/// Whether two scenarios differ at most in their names, their samples and what they expect.
pub(crate) fn is_same_fight(one: &Scenario, other: &Scenario) -> bool {
    let settings = |it: &Scenario| (it.ruleset, it.max_rounds(), Side::BOTH.map(|side| it.side_as_played(side).ok()));
    // The usual play does not look at what a draw is worth.
    let play = |goal: Goal| (goal.play, goal.counts_draws().then_some(goal.draw_worth));
    settings(one) == settings(other)
        && one.house_rules() == other.house_rules()
        && play(one.goal()) == play(other.goal())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fight_that_is_played_another_way_is_another_fight() {
        let troll = |play, draw_worth| {
            let mut scenario = Scenario::open("troll").unwrap();
            scenario.set("run.play", play).and_then(|()| scenario.set("run.draw_worth", draw_worth)).unwrap();
            scenario
        };
        assert!(!is_same_fight(&troll("usual", "0"), &troll("best", "0")));
        assert!(!is_same_fight(&troll("best", "0"), &troll("best", "0.5")));
        assert!(is_same_fight(&troll("usual", "0"), &troll("usual", "0.5")));
    }
}
