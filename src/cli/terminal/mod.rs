//! The `oddsmith` program: the commands, run in a terminal.
//!
//! Results go to standard output, and all else to standard error. Color reaches only a terminal that wants it.

mod progress;

use std::fmt::Display;
use std::io::{ErrorKind, IsTerminal, Write};
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use anstyle::{AnsiColor, Style};
use clap::error::{ContextKind, ContextValue};

use self::progress::Meter;
use super::console::ERROR;
use super::{Command, Console, Destination, Failure, Forms, Frontend, Invocation, Progress, definition};
use crate::analysis::{no_threads, thread_pool};
use crate::input::Files;
use crate::report::WriteError;
use crate::scenario::Scenario;
use crate::signals;
use crate::text::{Warning, printable};

const WARNING: Style = AnsiColor::Yellow.on_default().bold();

/// Runs the `oddsmith` program on the arguments of this process.
pub fn run_program() -> ExitCode {
    signals::watch();
    let invocation = definition().try_get_matches().and_then(|matches| Invocation::read(&matches));
    let invocation = invocation.unwrap_or_else(|error| with_tip(error).exit());
    let outcome = run(invocation);
    signals::settle();
    outcome.map_or_else(|failure| report(&failure), |()| ExitCode::SUCCESS)
}

/// Says how a `key=value` came to be left over.
fn with_tip(mut error: clap::Error) -> clap::Error {
    let is_pair = |word: String| word.contains('=') && !word.starts_with('-');
    if error.kind() == clap::error::ErrorKind::UnknownArgument
        && error.get(ContextKind::InvalidArg).is_some_and(|word| is_pair(word.to_string()))
    {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![Scenario::SPLIT_BY_A_SPACE.into()]));
    }
    error
}

fn run(Invocation { command, json, quiet, threads }: Invocation) -> Result<(), Failure> {
    let meter = (!quiet && std::io::stderr().is_terminal()).then(Meter::default);
    let terminal = Arc::new(Terminal { quiet, meter, closed: AtomicBool::new(false), last_words: Mutex::default() });
    // The companion has a screen to restore, and has saved already.
    if !matches!(command, Command::Play(_)) {
        let terminal = Arc::clone(&terminal);
        signals::before_dying(move || terminal.say_interrupted());
    }
    if let Some(threads) = threads {
        thread_pool(threads.count()).build_global().map_err(no_threads)?;
    }
    // `run` keeps a lock open on the folder of each of its scenarios.
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let forms = if json { Forms::Json } else { Forms::Text };
    command.run(&Console::new(terminal, Files::on_disk(), Destination::Disk, forms))
}

/// Says what went wrong, and gives the exit status.
fn report(failure: &Failure) -> ExitCode {
    match failure {
        Failure::Input(error) => tell(error.render(true)),
        Failure::Unmet(message) => tell(printable(message)),
        Failure::Write(error) => tell(format_args!("{ERROR}error{ERROR:#}: {}", printable(&error.to_string()))),
        Failure::Interrupted(_) => {
            tell("interrupted");
            signals::die_as_interrupted();
        }
    }
    ExitCode::from(match failure {
        Failure::Unmet(_) => 1,
        Failure::Input(_) => 2,
        Failure::Write(_) => 3,
        Failure::Interrupted(_) => signals::INTERRUPTED,
    })
}

struct Terminal {
    quiet: bool,
    meter: Option<Meter>,
    closed: AtomicBool,
    last_words: Mutex<Option<Box<dyn FnOnce() -> String + Send>>>,
}

impl Terminal {
    /// A closed pipe is no error: the command still writes its files and keeps its status.
    fn print(&self, write: impl FnOnce() -> std::io::Result<()>) -> Result<(), WriteError> {
        match self.beside_meter(|| write().and_then(|()| std::io::stdout().flush())) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed.store(true, Relaxed),
            result => result.map_err(|error| WriteError::new("standard output", error))?,
        }
        Ok(())
    }

    fn beside_meter<T>(&self, write: impl FnOnce() -> T) -> T {
        match &self.meter {
            Some(meter) => meter.suspend(write),
            None => write(),
        }
    }

    fn say_interrupted(&self) {
        // A terminal has just echoed "^C", perhaps after the progress bar.
        let wipe = if std::io::stderr().is_terminal() { "\r\x1b[K" } else { "" };
        let words = self.last_words.lock().unwrap_or_else(PoisonError::into_inner).take();
        let words = words.map(|words| format!(": {}", words())).unwrap_or_default();
        let mut stderr = std::io::stderr().lock();
        let _ = writeln!(stderr, "{wipe}interrupted{words}");
        // Nothing may follow, not even the bar.
        std::mem::forget(stderr);
    }
}

impl Frontend for Terminal {
    fn text(&self, styled: &str) -> Result<(), WriteError> {
        self.print(|| {
            // One write of the whole text is far quicker than one for each line of it.
            let mut stdout = anstream::stdout().lock();
            match stdout.current_choice() {
                anstream::ColorChoice::Never => {
                    stdout.write_all(anstream::adapter::strip_str(styled).to_string().as_bytes())
                }
                _ => stdout.write_all(styled.as_bytes()),
            }
        })
    }

    fn json(&self, json: &str) -> Result<(), WriteError> {
        self.text(json)
    }

    fn warn(&self, warning: Warning) {
        self.beside_meter(|| tell(format_args!("{WARNING}warning{WARNING:#}: {}", printable(&warning.text))));
    }

    fn note(&self, note: &str) {
        self.beside_meter(|| tell(note));
    }

    fn progress(&self, progress: Progress) -> ControlFlow<()> {
        self.meter.iter().for_each(|meter| meter.show(progress));
        ControlFlow::Continue(())
    }

    fn end_progress(&self) {
        self.meter.iter().for_each(Meter::clear);
    }

    fn is_quiet(&self) -> bool {
        self.quiet
    }

    fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    fn if_interrupted(&self, words: Box<dyn FnOnce() -> String + Send>) {
        *self.last_words.lock().unwrap_or_else(PoisonError::into_inner) = Some(words);
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
fn tell(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
