//! `oddsmith run`.

use std::path::{Path, PathBuf};

use super::{Console, Failure, ReportFlags, Setup};
use crate::engine::Summary;
use crate::input::InputError;
use crate::report::run::{FILES, RunReport, SUMMARY, summary_csv};
use crate::report::{Folder, json};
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
    #[command(flatten)]
    console: Console,
}

/// A scenario that has been checked, with the place for its report.
struct Job {
    encounter: Encounter,
    played: String,
    path: PathBuf,
    inputs: Vec<PathBuf>,
}

impl Args {
    pub(super) fn run(self) -> Result<(), Failure> {
        let jobs = self.jobs()?;
        let inputs: Vec<_> = jobs.iter().flat_map(|job| job.inputs.clone()).collect();
        let open = |path: &Path, files| self.report.open(path, files, &inputs);
        let mut folders = jobs.iter().map(|job| open(&job.path, FILES)).collect::<Result<Vec<_>, _>>()?;
        let overview = (jobs.len() > 1).then(|| open(self.report.root(), &[SUMMARY])).transpose()?;

        let mut summaries = Vec::new();
        for (Job { encounter, played, .. }, folder) in jobs.iter().zip(&mut folders) {
            if !summaries.is_empty() && !self.console.json {
                self.console.print("")?;
            }
            let whose = if jobs.len() > 1 { format!("{}: ", encounter.name) } else { String::new() };
            self.console.warn(encounter.warnings.iter().map(|warning| format!("{whose}{warning}")));
            let summary = self.setup.evaluate(encounter, &self.console)?;
            print_result(encounter, &summary, &self.console)?;
            RunReport { encounter, summary: &summary }.stage(played, folder)?;
            summaries.push(summary);
        }
        if let Some(mut overview) = overview {
            let reports =
                jobs.iter().zip(&summaries).map(|(job, summary)| RunReport { encounter: &job.encounter, summary });
            overview.stage(SUMMARY, summary_csv(&reports.collect::<Vec<_>>()))?;
            folders.push(overview);
        }

        let top = folders.pop();
        folders.into_iter().try_for_each(Folder::commit)?;
        top.map_or(Ok(()), |top| self.console.commit(top))
    }

    fn jobs(&self) -> Result<Vec<Job>, InputError> {
        let arguments: Vec<_> = match &self.scenarios[..] {
            [] => vec![None],
            named => named.iter().map(|path| Some(path.as_path())).collect(),
        };
        let mut taken = vec![SUMMARY.to_owned()];
        let job = |&argument: &Option<&Path>| {
            let scenario = self.setup.open(argument, &self.console)?;
            let encounter = scenario.prepare()?;
            let name = folder_name(&scenario.stem, &mut taken);
            let path = if arguments.len() == 1 { self.report.path(&name) } else { self.report.root().join(name) };
            Ok(Job {
                played: scenario.as_played(encounter.sampling)?,
                encounter,
                path,
                inputs: scenario.inputs().to_vec(),
            })
        };
        arguments.iter().map(job).collect()
    }
}

/// Prints a scenario's summary, as JSON or as text.
pub(super) fn print_result(encounter: &Encounter, summary: &Summary, console: &Console) -> Result<(), Failure> {
    if console.json {
        console.print(json::result(encounter, summary))
    } else {
        console.print(RunReport { encounter, summary })
    }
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
