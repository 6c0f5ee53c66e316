//! Results go to standard output, and all else to standard error. Color reaches only a terminal that wants it.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anstyle::{AnsiColor, Style};

use super::Failure;
use crate::report::{Folder, WriteError};
use crate::text::printable;

pub(super) const ERROR: Style = AnsiColor::BrightRed.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct Console {
    /// Print JSON, one object a line, instead of text
    #[arg(long)]
    pub json: bool,
    /// Show no progress and no notes: only results, warnings and errors
    #[arg(long, short)]
    pub quiet: bool,
    #[arg(skip)]
    closed: AtomicBool,
}

impl Console {
    /// Prints a result and a line end. A closed pipe is no error: the command still writes its files and keeps its status.
    pub(super) fn print(&self, text: impl Display) -> Result<(), Failure> {
        // One write of the whole text is far quicker than one for each line of it.
        let styled = format!("{text}\n");
        let mut stdout = anstream::stdout().lock();
        let plain = (stdout.current_choice() == anstream::ColorChoice::Never)
            .then(|| anstream::adapter::strip_str(&styled).to_string());
        match stdout.write_all(plain.unwrap_or(styled).as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.closed.store(true, Relaxed),
            result => result.map_err(|error| WriteError::new("standard output", error))?,
        }
        Ok(())
    }

    /// Whether the reader has gone, so that a command that only prints may as well stop.
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Relaxed)
    }

    pub(super) fn warn(&self, warnings: impl IntoIterator<Item = impl Display>) {
        for warning in warnings {
            tell(format_args!("{WARNING}warning{WARNING:#}: {}", printable(&warning.to_string())));
        }
    }

    /// Puts a report's files in place, and says where.
    pub(super) fn commit(&self, folder: Folder) -> Result<(), Failure> {
        let note = format!("Report: {}", folder.path().display());
        folder.commit()?;
        self.note(note);
        Ok(())
    }

    /// Says something that is no result, such as where the files went, unless `--quiet`.
    pub(super) fn note(&self, note: impl Display) {
        if !self.quiet {
            tell(printable(&note.to_string()));
        }
    }
}

/// Writes a line to standard error. If that fails there is nobody left to tell.
pub(super) fn tell(line: impl Display) {
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}
