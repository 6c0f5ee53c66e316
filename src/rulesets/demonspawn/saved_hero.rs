//! The part of the companion's save that `--hero FILE` reads.

use crate::input::{InputError, Node, Table};

/// The newest format of a save that this release reads, and the one it writes.
pub(crate) const FORMAT_VERSION: i64 = 1;

pub(crate) const FORMAT: &str = "format";
/// An object of a hero's keys, as they are between fights.
pub(crate) const CHARACTER: &str = "character";

/// The hero of `record`, if that is a save.
pub(super) fn take(record: &Table) -> Result<Option<Table>, InputError> {
    let Some((format, hero)) = record.find(FORMAT).zip(record.find(CHARACTER).and_then(Node::table)) else {
        return Ok(None);
    };
    if format.whole::<i64>() > Some(FORMAT_VERSION) {
        let message =
            format!("this save has `format` {}, and this oddsmith reads up to format {FORMAT_VERSION}", format.value);
        return Err(format.error(message).help("use a newer release of oddsmith"));
    }
    Ok(Some(hero.clone()))
}
