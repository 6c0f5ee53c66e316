//! `oddsmith odds`.

use std::path::PathBuf;

use super::run::{print_remark, print_result};
use super::{Console, Failure, Setup};
use crate::engine::{Budget, Play, SampleSize, Stopped};
use crate::report::run::RunReport;

/// A tenth of a point.
pub(super) const DEFAULT_PRECISION: &str = "0.001";

/// Can I beat this enemy? Exact odds if the fight is small enough, else simulated to ±0.1 point
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oddsmith odds troll --set hero.lp=250
  oddsmith odds troll --enemy baldar
  oddsmith odds --hero me.toml --enemy strength=50,speed=48,courage=40,luck=30,lp=200")]
pub(super) struct Args {
    /// A file, - for standard input, or a name from `oddsmith list scenarios`; not needed with --hero and --enemy
    scenario: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    /// Simulate even if the fight could be solved exactly
    #[arg(long, conflicts_with = "exact", help_heading = "Simulation")]
    simulate: bool,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let mut scenario = self.setup.open(self.scenario.as_deref(), console)?;
        if !scenario.states_sample_size() {
            scenario.set("run.precision", DEFAULT_PRECISION)?;
        }
        let mut encounter = scenario.prepare()?;
        // A sample of one brings a warning, which must wait until it is known that the fight cannot be solved.
        let mut single_fight = None;
        if !self.simulate && encounter.sampling.size == SampleSize::Fights(1) {
            scenario.set("run.fights", "2")?;
            single_fight = Some(std::mem::replace(&mut encounter, scenario.prepare()?));
        }
        console.warn(&encounter.warnings);
        let is_free_to_choose = !self.simulate && !self.setup.engine.exact;
        let budget = if encounter.matchup.goal().play == Play::Usual { Budget::Quick } else { Budget::Thorough };
        let solve = || console.watch(None, |monitor| encounter.matchup.solve_watched(budget, monitor));
        let summary = match is_free_to_choose.then(solve) {
            None | Some(Err(Stopped::Unsolved(_))) => {
                if let Some(sampled) = single_fight.filter(|_| is_free_to_choose) {
                    let unsaid = sampled.warnings.iter_graded().filter(|it| !encounter.warnings.contains(&it.text));
                    console.warn(&unsaid.collect());
                    encounter = sampled;
                }
                self.setup.attempt(&encounter, console)
            }
            Some(solved) => solved,
        };
        let summary = summary.map_err(|stopped| self.setup.explain(stopped, self.scenario.as_deref()))?;
        print_result(&encounter, &summary, console)?;
        print_remark(&encounter, &summary, console)?;
        console.illustrate(|folder| RunReport { encounter: &encounter, summary: &summary }.stage_charts(folder))
    }
}
