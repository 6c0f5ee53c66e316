//! Ctrl-C. The process ends from the handler, so that not even one very long fight can hold it up.

use std::io::{IsTerminal, Write};

use super::failure::INTERRUPTED;
use crate::report::abandon_writes;

/// Wipes the progress bar's line.
const CLEAR_LINE: &str = "\r\x1b[2K";

pub(super) fn exit_on_ctrl_c() {
    // Without a handler Ctrl-C still stops the program, and files are still replaced whole.
    let _ = ctrlc::set_handler(|| {
        let _no_more_writes = abandon_writes();
        let mut stderr = std::io::stderr().lock();
        let wipe = if stderr.is_terminal() { CLEAR_LINE } else { "" };
        let _ = writeln!(stderr, "{wipe}interrupted");
        std::process::exit(INTERRUPTED.into());
    });
}
