//! What should I do? The usual play, the best, and rules of thumb that come close to it.

use std::sync::Arc;

use super::decisions::{self, Decision};
use super::map::{self, ChoiceMap};
use super::rollout::Rollouts;
use super::{BestPlay, search, wording};
use crate::engine::{Budget, Goal, Matchup, Monitor, Play, PlayUsed, Rules, Sampling, Side, Stopped, Summary};

#[derive(Debug)]
pub(crate) struct Advice {
    /// In all three the enemies play alike: best if both sides do, and else as usual.
    pub usual: Summary,
    pub best: Summary,
    pub by_rules: Summary,
    /// The first that applies is followed, and with none the play is as usual.
    pub rules_of_thumb: Vec<String>,
    /// Those that matter most come first.
    pub decisions: Vec<Decision>,
    pub maps: Vec<ChoiceMap>,
}

/// Advice whose ways to play have no odds yet. Each of those is none if it is the usual fight.
#[derive(Default)]
pub(in crate::engine) struct Study {
    usual: Option<Matchup>,
    best: Option<Matchup>,
    /// Also none if a search found the best, since the two are then the same.
    by_rules: Option<Matchup>,
    is_lower_bound: bool,
    rules_of_thumb: Vec<String>,
    decisions: Vec<Decision>,
    maps: Vec<ChoiceMap>,
}

pub(super) fn study<R: Rules>(rules: &Arc<R>, goal: Goal, monitor: &Monitor) -> Result<Study, Stopped> {
    let (start, layout) = (rules.start(), rules.layout());
    let best = BestPlay::find(&**rules, &start, goal, monitor)?;
    let mut rollouts = Rollouts::new(&**rules, &start, goal, monitor);
    let (mut list, of_best) = match &best {
        BestPlay::Solved(strategy) => {
            rollouts.strategy = Some(strategy);
            // With the luck of the dice taken out of its scores, it needs fewer fights.
            (search::rules_of_thumb(&Rollouts { effort: rollouts.effort / 2, ..rollouts })?, &[][..])
        }
        BestPlay::Searched(list) => (list.clone(), &list[..]),
    };

    // A rule takes its words from a choice that it decides. One that decides none is no loss.
    let (under_list, mut rules_of_thumb) = (decisions::visits(&rollouts, &list)?, Vec::new());
    list.retain(|rule| {
        let example = under_list.iter().find(|visit| rule.is_open_in(&visit.choice));
        let sentence =
            example.map(|visit| wording::sentence(rule, &visit.choice, &rules.question(&visit.state), &layout));
        rules_of_thumb.extend(sentence);
        example.is_some()
    });

    rollouts.follows_strategy = true;
    let visits = decisions::visits(&rollouts, of_best)?;
    let is_lower_bound = rollouts.strategy.is_none();
    Ok(Study {
        usual: best.drive(rules, &[Side::Enemy], Vec::new()),
        best: best.drive(rules, &Side::BOTH, Vec::new()),
        by_rules: (!is_lower_bound).then(|| best.drive(rules, &[Side::Enemy], list)).flatten(),
        is_lower_bound,
        rules_of_thumb,
        decisions: decisions::that_matter(&rollouts, of_best, &visits)?,
        maps: map::draw(&**rules, &layout, &visits),
    })
}

impl Matchup {
    /// Advice for the heroes. Odds that cannot be solved are simulated by `fallback`, or with none are an error.
    pub(crate) fn advise(&self, fallback: Option<Sampling>, monitor: &Monitor) -> Result<Advice, Stopped> {
        let play = if self.goal().play == Play::Both { Play::Both } else { Play::Best };
        let goal = Goal { play, ..self.goal() };
        let study = self.choices().map_or_else(|| Ok(Study::default()), |choices| choices.study(goal, monitor))?;
        let Study { is_lower_bound, rules_of_thumb, decisions, maps, .. } = study;

        let is_large = is_lower_bound || !self.has_choices();
        let budget = if is_large && fallback.is_some() { Budget::Quick } else { Budget::Thorough };
        let evaluate = |played: &Self| match (played.solve_as_usual(budget, monitor), fallback) {
            (Err(Stopped::Unsolved(_)), Some(sampling)) => played.simulate_as_usual(sampling, monitor),
            (solved, _) => solved,
        };
        let evaluate_own = |played: Option<Self>| {
            played.map(|played| evaluate(&played.with_max_rounds(self.max_rounds()))).transpose()
        };
        let usual = evaluate_own(study.usual)?.map_or_else(|| evaluate(self), Ok)?;
        let mut best = evaluate_own(study.best)?.unwrap_or_else(|| usual.clone());
        let by_rules =
            evaluate_own(study.by_rules)?.unwrap_or_else(|| if is_lower_bound { &best } else { &usual }.clone());
        best.play = PlayUsed { goal, is_lower_bound };
        Ok(Advice { usual, best, by_rules, rules_of_thumb, decisions, maps })
    }
}
