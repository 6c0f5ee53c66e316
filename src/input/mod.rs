//! What users write, as a tree that remembers where each value came from, and the errors that point back there.
//!
//! A ruleset declares its [`Key`]s. [`Kind::normalize`] holds a tree to them, so that the ruleset reads
//! only values of the right shape, in range and in their one spelling.

mod error;
mod file;
mod files;
mod format;
mod json_text;
mod key;
mod loose;
mod names;
mod node;
mod normalize;
mod origin;
mod split;
mod style;
mod toml_size;
mod toml_text;

pub use error::InputError;
use error::explain_syntax;
pub(crate) use file::{SizeLimit, read_file, read_from};
pub use files::Files;
pub(crate) use format::NewerFormat;
pub(crate) use json_text::Json;
use key::MAX_DEPTH;
pub(crate) use key::{Key, Kind, MAX_HEALTH, MAX_STAT, NameSet};
pub(crate) use loose::is_blank;
use names::folds_to;
pub(crate) use names::{british, fold, near_match, nearest, suggest};
pub(crate) use node::{Entry, Node, Table, Value, to_toml};
pub(crate) use normalize::{find_key, parse_number, unknown_key};
pub(crate) use origin::{Cell, Origin, Source};
pub(crate) use split::{split_list, top_level};
pub(crate) use style::TextStyle;
pub(crate) use toml_size::check_toml_size;
pub(crate) use toml_text::{parse_flag_value, parse_toml, parse_toml_part};
