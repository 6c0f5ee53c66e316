//! `oddsmith run`.

use std::path::{Path, PathBuf};

use super::{Console, Failure, ReportFlags, Setup};
use crate::engine::{Play, Summary};
use crate::input::InputError;
use crate::report::run::{FILES, RunReport, SUMMARY, summary_csv};
use crate::report::{json, remark_in_words};
use crate::scenario::Encounter;

/// Simulate fights, print a summary, and write a report folder with CSV files, charts and a page
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oddsmith run troll
  oddsmith run mine.toml --fights 10M --seed random --charts png
  oddsmith run troll --set hero.weapon=axe --precision 0.05% --out reports/axe")]
pub(super) struct Args {
    /// Files, - for standard input, or names from `oddsmith list scenarios`
    #[arg(value_name = "SCENARIO")]
    scenarios: Vec<PathBuf>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    report: ReportFlags,
}

/// A scenario that has been checked, with the place for its report.
struct Job {
    /// What names it on the command line.
    argument: Option<PathBuf>,
    encounter: Encounter,
    played: String,
    path: PathBuf,
    inputs: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        let jobs = self.jobs(console)?;
        let inputs: Vec<_> = jobs.iter().flat_map(|job| job.inputs.clone()).collect();
        let open = |path: &Path, files| self.report.open(path, files, &inputs, console);
        let overview = (jobs.len() > 1).then(|| open(self.report.root(), &[SUMMARY])).transpose()?;
        let mut folders = jobs.iter().map(|job| open(&job.path, FILES)).collect::<Result<Vec<_>, _>>()?;

        let mut summaries = Vec::new();
        for (Job { encounter, played, argument, .. }, folder) in jobs.iter().zip(&mut folders) {
            if !summaries.is_empty() {
                console.text("")?;
            }
            let warnings = &encounter.warnings;
            console.warn(&if jobs.len() > 1 { warnings.of(&encounter.name) } else { warnings.clone() });
            let summary = self
                .setup
                .attempt(encounter, console)
                .map_err(|stopped| self.setup.explain(stopped, argument.as_deref()))?;
            print_result(encounter, &summary, console)?;
            if summary.play() != Play::Usual {
                print_remark(encounter, &summary, console)?;
            }
            RunReport { encounter, summary: &summary }.stage(played, folder)?;
            summaries.push(summary);
        }
        let Some(mut overview) = overview else { return console.commit(folders.remove(0)) };
        let reports =
            jobs.iter().zip(&summaries).map(|(job, summary)| RunReport { encounter: &job.encounter, summary });
        overview.stage(SUMMARY, summary_csv(&reports.collect::<Vec<_>>()))?;
        console.commit_with(overview, folders)
    }

    fn jobs(&self, console: &Console) -> Result<Vec<Job>, InputError> {
        let arguments: Vec<_> = match &self.scenarios[..] {
            [] => vec![None],
            named => named.iter().map(|path| Some(path.as_path())).collect(),
        };
        let mut taken = vec![SUMMARY.to_owned()];
        let job = |&argument: &Option<&Path>| {
            let scenario = self.setup.open(argument, console)?;
            let encounter = scenario.prepare()?;
            let name = folder_name(&scenario.stem, &mut taken);
            let path = if arguments.len() == 1 { self.report.path(&name) } else { self.report.root().join(name) };
            Ok(Job {
                argument: argument.map(Path::to_owned),
                played: scenario.as_played(encounter.sampling)?,
                encounter,
                path,
                inputs: scenario.inputs().to_vec(),
            })
        };
        arguments.iter().map(job).collect()
    }
}

/// Gives a scenario's summary, in both forms.
pub(super) fn print_result(encounter: &Encounter, summary: &Summary, console: &Console) -> Result<(), Failure> {
    console.row(&json::RunRow::of(encounter, summary))?;
    console.text(RunReport { encounter, summary })
}

/// Says in text that other choices would do better, if that is quick to find.
pub(super) fn print_remark(encounter: &Encounter, summary: &Summary, console: &Console) -> Result<(), Failure> {
    if console.wants_text()
        && let Some(remark) = console.watch(None, |monitor| encounter.matchup.remark(summary, monitor))?
    {
        console.text(format_args!("\n{}", remark_in_words(&remark)))?;
    }
    Ok(())
}

/// `stem`, or else `stem-2`, `stem-3` and so on. Names that differ only in case are one folder on some systems.
fn folder_name(stem: &str, taken: &mut Vec<String>) -> String {
    // The stem of `...toml` would lead out of the report folder.
    let stem = if stem.trim_matches('.').is_empty() { "scenario" } else { stem };
    let mut name = stem.to_owned();
    for number in 2.. {
        if !taken.contains(&name.to_lowercase()) {
            break;
        }
        name = format!("{stem}-{number}");
    }
    taken.push(name.to_lowercase());
    name
}
