//! Ctrl-C. The process ends from the handler, so that not even one very long fight can hold it up.

use std::io::{IsTerminal, Write};
use std::sync::OnceLock;

use super::failure::INTERRUPTED;
use crate::report::abandon_writes;

static PARTING_WORDS: OnceLock<Box<dyn Fn() -> String + Send + Sync>> = OnceLock::new();

/// Has Ctrl-C tell what is left of the work. A command calls this at most once.
pub(super) fn on_ctrl_c_say(words: impl Fn() -> String + Send + Sync + 'static) {
    let _ = PARTING_WORDS.set(Box::new(words));
}

pub(super) fn exit_on_ctrl_c() {
    // Without a handler Ctrl-C still stops the program, and files are still replaced whole.
    let _ = ctrlc::set_handler(|| {
        let _no_more_writes = abandon_writes();
        let mut stderr = std::io::stderr().lock();
        // A terminal has just echoed "^C".
        let wipe = if stderr.is_terminal() { "\r" } else { "" };
        let words = PARTING_WORDS.get().map(|words| format!(": {}", words())).unwrap_or_default();
        let _ = writeln!(stderr, "{wipe}interrupted{words}");
        std::process::exit(INTERRUPTED.into());
    });
}
