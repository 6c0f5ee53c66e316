//! `tally` and `summarize`: a run in pieces, which come to just what `run` gives for as many fights.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::cli::replay::parse_range;
use crate::cli::run::print_result;
use crate::cli::{Console, Failure, ReportFlags, Setup};
use crate::engine::{Budget, Sampling, Stopped, Summary, Tally};
use crate::input::{InputError, SizeLimit};
use crate::report::remark_in_words;
use crate::report::run::{FILES, RunReport};
use crate::scenario::{Encounter, Scenario};

/// Some fights of a run, counted.
#[derive(Serialize, Deserialize)]
struct Piece {
    /// See [`fingerprint`].
    run: u32,
    first_fight: u64,
    tally: Tally,
}

/// Tells the runs of other scenarios and seeds apart, so that a late piece of one cannot spoil the next.
fn fingerprint(scenario: &Scenario, encounter: &Encounter) -> Result<u32, InputError> {
    Ok(crc32fast::hash(scenario.as_played(Sampling::new(1, encounter.sampling.seed))?.as_bytes()))
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct TallyArgs {
    scenario: Option<PathBuf>,
    #[arg(long, value_parser = parse_range)]
    fight: RangeInclusive<u64>,
    #[command(flatten)]
    setup: Setup,
}

impl TallyArgs {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let scenario = self.setup.open(self.scenario.as_deref(), console)?;
        let (encounter, (first_fight, last)) = (scenario.prepare()?, self.fight.into_inner());
        let sampling = Sampling { kernel: self.setup.engine.kernel, ..encounter.sampling };
        let play = |monitor: &_| encounter.matchup.tally(sampling, first_fight - 1..last, monitor);
        let tally = console.watch(Some(last - first_fight + 1), play)?;
        console.row(&Piece { run: fingerprint(&scenario, &encounter)?, first_fight, tally })
    }
}

#[derive(Debug, clap::Args)]
pub(in crate::cli) struct SummarizeArgs {
    scenario: Option<PathBuf>,
    /// The lines that `tally` gave, in any order. Without them the fight is solved, if it can be.
    #[arg(long)]
    tallies: Option<PathBuf>,
    /// Adds what `odds` says of best play, which can take as long again as the solver.
    #[arg(long)]
    remark: bool,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    report: ReportFlags,
}

impl SummarizeArgs {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let scenario = self.setup.open(self.scenario.as_deref(), console)?;
        let encounter = scenario.prepare()?;
        console.warn(&encounter.warnings);
        let summary = match &self.tallies {
            Some(file) => {
                // Only working the choices out tells whether they are a search's.
                console.watch(None, |monitor| encounter.matchup.as_played(monitor))?;
                join(file, &scenario, &encounter)?
            }
            None => self.solve(&encounter, console)?,
        };
        let report = RunReport { encounter: &encounter, summary: &summary };
        print_result(&encounter, &summary, console)?;
        let mut wording = report.wording();
        if self.remark {
            let remark = console.watch(None, |monitor| encounter.matchup.remark(&summary, monitor))?;
            wording.remarks.extend(remark.as_ref().map(remark_in_words));
        }
        console.row(&wording)?;
        let mut folder = self.report.open(&self.report.path(&scenario.stem), FILES, scenario.inputs(), console)?;
        report.stage(&scenario.as_played(summary.method().sampling().unwrap_or(encounter.sampling))?, &mut folder)?;
        console.commit(folder)
    }

    fn solve(&self, encounter: &Encounter, console: &Console) -> Result<Summary, Failure> {
        let budget = if self.setup.engine.exact { Budget::Thorough } else { Budget::Quick };
        console.watch(None, |monitor| encounter.matchup.solve_watched(budget, monitor)).map_err(|stopped| match stopped
        {
            Stopped::Unsolved(reason) => Failure::Unmet(reason.to_string()),
            stopped => stopped.into(),
        })
    }
}

/// The unbroken run of pieces from the first fight. A later one waits for those before it.
fn join(file: &Path, scenario: &Scenario, encounter: &Encounter) -> Result<Summary, InputError> {
    let source = scenario.files().read(file, SizeLimit::Roster)?;
    let pieces = serde_json::Deserializer::from_str(&source.text).into_iter().collect::<Result<Vec<Piece>, _>>();
    let mut pieces = pieces.map_err(|error| InputError::new(format!("the tallies are damaged: {error}")))?;
    let (run, layout) = (fingerprint(scenario, encounter)?, encounter.matchup.layout());
    let mut all = Tally::new(layout);
    if pieces.iter().any(|piece| piece.run != run || !piece.tally.has_shape_of(&all)) {
        return Err(InputError::new("a tally is of another scenario or seed"));
    }
    pieces.sort_by_key(|piece| piece.first_fight);
    for piece in pieces {
        if piece.first_fight == all.fights() + 1 {
            all += &piece.tally;
        }
    }
    if all.fights() == 0 {
        return Err(InputError::new("no tally has the first fight"));
    }
    Ok(encounter.matchup.summarize(&all, encounter.sampling.seed))
}
