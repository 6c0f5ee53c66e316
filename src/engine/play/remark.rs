//! What a result does not show: that other choices would do better.

use crate::engine::{Budget, Estimate, Goal, Matchup, Monitor, Play, Sampling, Stopped, Summary};

/// A smaller difference is not worth a line.
const NOTABLE: f64 = 0.001;
/// Enough for half a point.
const FIGHTS: u64 = 40_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Remark {
    /// The chance to win with best play.
    BestPlay(Estimate),
    /// What the heroes' tactics never spend.
    UnusedSupplies(Vec<String>),
    /// With the options that the clause names, the heroes win at least so often.
    MoreOptions(&'static str, Estimate),
}

impl Matchup {
    /// What can be said about the choices behind `summary`, of what takes next to no time to find.
    pub(crate) fn remark(&self, summary: &Summary, monitor: &Monitor) -> Result<Option<Remark>, Stopped> {
        let Some(choices) = self.choices() else { return Ok(None) };
        let is_better = |other: &Estimate| other.low > summary.win().high + NOTABLE;
        if summary.play() != Play::Usual {
            let Some((opened, clause)) = choices.with_more_options(summary.play.goal, monitor)? else {
                return Ok(None);
            };
            let win =
                opened.with_max_rounds(self.max_rounds()).simulate_as_usual(Sampling::new(FIGHTS, 1), monitor)?.win();
            return Ok(is_better(&win).then_some(Remark::MoreOptions(clause, win)));
        }

        // The product solver is for fights with too many states for a quick plan, which would cost ten times as much.
        if self.is_separable() && choices.unused_supplies().is_empty() {
            return Ok(None);
        }
        let best = choices.plan_briefly(Goal { play: Play::Best, draw_worth: 0.0 }, monitor).and_then(|plan| {
            let guided = plan.with_max_rounds(self.max_rounds()).guided;
            guided.map_or(Ok(summary.win()), |guided| Ok(guided.solve_as_usual(Budget::Quick, monitor)?.win()))
        });
        match best {
            Ok(best) => Ok(is_better(&best).then_some(Remark::BestPlay(best))),
            Err(Stopped::Cancelled) => Err(Stopped::Cancelled),
            // A fault that only other choices lead to is not this result's.
            Err(Stopped::Unsolved(_) | Stopped::Fault(_)) => {
                Ok(Some(choices.unused_supplies()).filter(|unused| !unused.is_empty()).map(Remark::UnusedSupplies))
            }
        }
    }
}
