//! How to tell a report's files from a user's own of the same names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::report::MAKER;
use crate::report::csv::summary_header;

/// The start of `scenario.toml`.
pub(super) const PLAYED: &str = "# The scenario as it was played.";

pub(super) fn is_played_scenario(file: &Path) -> bool {
    opening(file).starts_with(PLAYED)
}

pub(super) fn names_its_maker(file: &Path) -> bool {
    opening(file).contains(MAKER)
}

/// Whether `file` is the main CSV file of a report, of whatever kind.
pub(super) fn is_table_of_results(file: &Path) -> bool {
    opening(file).lines().next().is_some_and(|header| header.contains(&summary_header(&[]).join(",")))
}

/// Empty for anything but a plain file that can be read.
fn opening(file: &Path) -> String {
    const LENGTH: u64 = 4096;
    let mut bytes = Vec::new();
    let is_read = file.is_file() && File::open(file).and_then(|file| file.take(LENGTH).read_to_end(&mut bytes)).is_ok();
    if is_read { String::from_utf8_lossy(&bytes).into_owned() } else { String::new() }
}
