//! The files of `scenarios/`, which are built into the program.

use std::sync::Arc;

use include_dir::{Dir, File, include_dir};

use crate::input::Source;

static SCENARIOS: Dir = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

fn stem<'f>(file: &'f File) -> Option<&'f str> {
    file.path().to_str()?.strip_suffix(".toml")
}

/// In alphabetical order.
pub(crate) fn bundled_names() -> Vec<&'static str> {
    let mut names: Vec<_> = SCENARIOS.files().filter_map(stem).collect();
    names.sort_unstable();
    names
}

pub(crate) fn bundled(name: &str) -> Option<Arc<Source>> {
    let file = SCENARIOS.files().find(|file| stem(file).is_some_and(|stem| stem.eq_ignore_ascii_case(name)))?;
    Some(Source::new(file.path().to_str()?, file.contents_utf8()?))
}
