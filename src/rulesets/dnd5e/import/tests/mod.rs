//! Invented monsters in other people's formats, each held to the same monster written in our keys.

mod characters;
mod formats;
mod generate;
mod wording;

use std::path::Path;

use crate::engine::Side;
use crate::input::{InputError, Table, Value};
use crate::rulesets::dnd5e::Dnd5e;
use crate::scenario::Scenario;
use crate::testing::Folder;

pub(super) fn entry(file: &Path, name: &str) -> Result<Table, InputError> {
    let listing = Scenario::without_file(&Dnd5e).listing(Some(file), Side::Enemy).unwrap();
    listing.entries().find(|listed| listed.name == name).unwrap().table
}

pub(super) fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[track_caller]
pub(super) fn reads_as(file: &Path, name: &str, keys: &str) {
    let written = Scenario::from_toml(&format!("ruleset = 'dnd5e'\n[enemy]\nname = '{name}'\n{keys}")).unwrap();
    let [ours, theirs] =
        [written.resolved(Side::Enemy).unwrap().remove(0), entry(file, name).unwrap()].map(Value::Table);
    assert!(ours == theirs, "read as {theirs}\nand not {ours}");
}

/// Why a file cannot be loaded as a roster.
fn refusal(name: &str, content: impl AsRef<[u8]>) -> String {
    let mut scenario = Scenario::from_toml("ruleset = 'dnd5e'\nhero.from = 'ogre'\nenemy.from = 'troll'").unwrap();
    let folder = Folder::new();
    scenario.add_roster(&folder.file(name, content)).and_then(|()| scenario.prepare()).unwrap_err().to_string()
}
