//! The progress bar, which only long work on a terminal ever shows.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressState, ProgressStyle};

use super::Console;
use crate::engine::Monitor;
use crate::report::number::compact;

const PATIENCE: Duration = Duration::from_millis(400);
const REFRESH: Duration = Duration::from_millis(100);

impl Console {
    /// Does `work`, showing the fights that its monitor counts, out of `total` if that is known.
    pub(super) fn watch<T>(&self, total: Option<u64>, work: impl FnOnce(&Monitor) -> T) -> T {
        let monitor = Monitor::default();
        self.track("fights", total, || monitor.fights(), || work(&monitor))
    }

    /// Shows the progress of `jobs`, in fights if it is known how many each has, since one job may take long.
    /// `work` is given a function to call as each job finishes.
    pub(super) fn track_jobs<T>(
        &self,
        jobs: u64,
        fights_each: Option<u64>,
        monitor: &Monitor,
        work: impl FnOnce(&(dyn Fn() + Sync)) -> T,
    ) -> T {
        let finished = AtomicU64::new(0);
        let work = || work(&|| _ = finished.fetch_add(1, Relaxed));
        match fights_each.and_then(|each| each.checked_mul(jobs)) {
            Some(fights) => self.track("fights", Some(fights), || monitor.fights(), work),
            None => self.track("rows", Some(jobs), || finished.load(Relaxed), work),
        }
    }

    /// Does `work`, showing how many `units` are `done`. `work` must not print.
    pub(super) fn track<T>(
        &self,
        units: &str,
        total: Option<u64>,
        done: impl Fn() -> u64 + Send,
        work: impl FnOnce() -> T,
    ) -> T {
        if self.quiet || !std::io::stderr().is_terminal() {
            return work();
        }
        std::thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            scope.spawn(move || {
                let goes_on = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
                if !goes_on(PATIENCE) {
                    return;
                }
                let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new).with_elapsed(PATIENCE);
                bar.set_position(done());
                bar.reset_eta();
                while goes_on(REFRESH) {
                    let done = done();
                    bar.set_style(style(units, total, done));
                    bar.set_position(done);
                    bar.tick();
                }
                bar.finish_and_clear();
            });
            work()
        })
    }
}

fn style(units: &str, total: Option<u64>, done: u64) -> ProgressStyle {
    let template = match (total, done) {
        (None, 0) => "{spinner} working, {elapsed}".to_owned(),
        (None, _) => format!("{{spinner}} {{human_pos}} {units}, {{rate}} a second, {{elapsed}}"),
        (Some(_), _) => format!("{{wide_bar:.blue}} {{percent:>3}}%  {{rate}} {units} a second, {{eta}} left"),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = out.write_str(&compact(state.per_sec()));
    };
    ProgressStyle::with_template(&template).expect("the templates are well formed").with_key("rate", rate)
}
