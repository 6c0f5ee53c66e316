//! Ctrl-C. The process ends from the handler, so that not even one very long fight can hold it up.

use std::io::{IsTerminal, Write};

use super::failure::INTERRUPTED;
use crate::report::abandon_writes;

pub(super) fn exit_on_ctrl_c() {
    // Without a handler Ctrl-C still stops the program, and files are still replaced whole.
    let _ = ctrlc::set_handler(|| {
        let _no_more_writes = abandon_writes();
        let mut stderr = std::io::stderr().lock();
        // A terminal has just echoed "^C".
        let wipe = if stderr.is_terminal() { "\r" } else { "" };
        let _ = writeln!(stderr, "{wipe}interrupted");
        std::process::exit(INTERRUPTED.into());
    });
}
