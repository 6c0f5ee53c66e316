//! Scenarios: their files, the paths that name their settings, and the rosters that they draw on.

mod bundled;
mod cast;
mod document;
mod encounter;
mod keys;
mod listing;
mod load;
mod path;
mod roster;
mod route;
mod ruleset;
mod run_settings;
mod schema;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use bundled::{bundled, bundled_names};
pub use document::Scenario;
pub use encounter::Encounter;
pub(crate) use encounter::Expectation;
pub(crate) use keys::{RUN_KEYS, TOP_KEYS, setting_tables};
pub(crate) use path::SettingPath;
pub(crate) use roster::{Listed, Listing, Rosters, SheetEditor};
pub(crate) use ruleset::{find_ruleset, is_rules_file, known_rulesets};
pub(crate) use run_settings::{parse_fights, parse_figure};
pub(crate) use schema::json_schema;
