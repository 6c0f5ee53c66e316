//! `oddsmith bench`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Console, Failure, Setup};
use crate::analysis::{no_threads, thread_pool};
use crate::engine::{Kernel, MAX_FIGHTS, Monitor, SampleSize, Sampling, Stopped, Summary};
use crate::report::number::compact;
use crate::report::{TextTable, json};
use crate::scenario::Encounter;
use crate::text::{grouped, printable};

const DEFAULT_SCENARIO: &str = "troll";
/// Runs grow until one takes this long.
const ENOUGH: Duration = Duration::from_millis(300);

/// Measure how many fights a second each kernel plays, on each number of threads
#[derive(Debug, clap::Args)]
#[command(mut_arg("exact", |exact| exact.hide(true)))]
#[command(mut_arg("threads", |threads| threads.help("Try thread counts up to this [default: one for each core]")))]
#[command(after_help = "Examples:
  oddsmith bench
  oddsmith bench mine.toml --threads 4 --fights 10M")]
pub(super) struct Args {
    /// A file, - for standard input, or a name from `oddsmith list scenarios` [default: troll]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    setup: Setup,
}

struct Timing {
    kernel: &'static str,
    threads: usize,
    summary: Summary,
    time: Duration,
}

impl Timing {
    fn fights(&self) -> u64 {
        self.summary.method().fights()
    }

    fn rate(&self) -> f64 {
        self.fights() as f64 / self.time.as_secs_f64().max(1e-9)
    }
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        self.setup.engine.refuse_exact("bench")?;
        let has_both_sides = !self.setup.scenario.hero.is_empty() && !self.setup.scenario.enemy.is_empty();
        let argument = self.scenario.as_deref().or((!has_both_sides).then_some(Path::new(DEFAULT_SCENARIO)));
        let encounter = self.setup.open(argument, console)?.prepare()?;
        console.warn(&encounter.warnings);

        let vector = encounter.matchup.fast_path();
        let mut kernels = vec![("scalar", Kernel::Scalar)];
        if vector.is_ok() && self.setup.engine.kernel == Kernel::Auto {
            kernels.push(("vector", Kernel::Auto));
        }
        let mut timings = Vec::new();
        for (name, kernel) in kernels {
            for threads in thread_counts(rayon::current_num_threads()) {
                let pool = thread_pool(threads).build().map_err(no_threads)?;
                let (summary, time) =
                    console.watch(None, |monitor| pool.install(|| self.time(&encounter, kernel, monitor)))?;
                timings.push(Timing { kernel: name, threads, summary, time });
            }
        }

        let choice = match vector {
            _ if encounter.matchup.is_foregone() => {
                "none, because every fight is the same and one is played for all".into()
            }
            Ok(description) => format!("vector ({description})"),
            Err(reason) => format!("scalar, because {reason}"),
        };
        timings.iter().try_for_each(|timing| console.row(&TimingRow::of(&encounter, &choice, timing)))?;
        console.text(format_args!("{}\nKernel: {choice}\n\n{}", printable(&encounter.name), table(&timings)))
    }

    /// Times the fights that the flags ask for, or else enough of them for a steady figure.
    fn time(&self, encounter: &Encounter, kernel: Kernel, monitor: &Monitor) -> Result<(Summary, Duration), Stopped> {
        let play = |size| {
            let began = Instant::now();
            let summary =
                encounter.matchup.simulate_watched(Sampling { size, kernel, ..encounter.sampling }, monitor)?;
            Ok((summary, began.elapsed()))
        };
        if self.setup.run.fights.is_some() || self.setup.run.precision.is_some() {
            return play(encounter.sampling.size);
        }
        let mut fights = 32;
        loop {
            let (summary, time) = play(SampleSize::Fights(fights))?;
            if time >= ENOUGH || fights == MAX_FIGHTS {
                return Ok((summary, time));
            }
            let shortfall = (ENOUGH.div_duration_f64(time) * 1.3).clamp(1.3, 20.0);
            fights = ((fights as f64 * shortfall) as u64).min(MAX_FIGHTS);
        }
    }
}

/// 1, 2, 4 and so on, ending with `most`.
fn thread_counts(most: usize) -> impl Iterator<Item = usize> {
    (0..).map(|power| 1 << power).take_while(move |&threads| threads < most).chain([most])
}

fn table(timings: &[Timing]) -> TextTable {
    let mut table = TextTable::new(["Kernel", "Threads", "Fights", "Fights a second", "Speedup"]);
    for timing in timings {
        let speedup = format!("{:.1}×", timing.rate() / timings[0].rate());
        table.push([
            timing.kernel,
            &timing.threads.to_string(),
            &grouped(timing.fights()),
            &compact(timing.rate()),
            &speedup,
        ]);
    }
    table
}

/// The serializable form of one timing.
#[derive(Serialize)]
struct TimingRow<'r> {
    format: json::Format,
    scenario: &'r str,
    kernel: &'r str,
    threads: usize,
    seconds: f64,
    fights_per_second: f64,
    auto_kernel: &'r str,
    #[serde(flatten)]
    results: json::Results,
}

impl<'r> TimingRow<'r> {
    fn of(encounter: &'r Encounter, auto_kernel: &'r str, timing: &Timing) -> Self {
        Self {
            format: json::Format,
            scenario: &encounter.name,
            kernel: timing.kernel,
            threads: timing.threads,
            seconds: timing.time.as_secs_f64(),
            fights_per_second: timing.rate(),
            auto_kernel,
            results: json::Results::of(&timing.summary),
        }
    }
}
