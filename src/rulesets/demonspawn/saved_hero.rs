//! The part of the companion's save that `--hero FILE` reads.

use crate::input::{InputError, NewerFormat, Node, Table};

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
    if let Some(newer) = format.whole().and_then(|found| NewerFormat::detect(found, FORMAT_VERSION)) {
        return Err(newer.refuse("this save").or_at(&format.origin));
    }
    Ok(Some(hero.clone()))
}
