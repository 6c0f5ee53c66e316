//! The stat block of a form or of a summoned creature.

use crate::input::{InputError, Table};
use crate::rulesets::FROM;
use crate::rulesets::dnd5e::built_in;
use crate::rulesets::dnd5e::keys::COMBATANT_KEYS;
use crate::text::abridged;

/// `written` with its `from` resolved, which must name a built-in monster.
///
/// Classes and spells are those of 2014 in either edition, and so are the creatures that they were written for.
pub(super) fn resolve(written: &Table) -> Result<Table, InputError> {
    let mut own = written.normalize(COMBATANT_KEYS)?;
    let Some(from) = own.remove(FROM.name) else { return Ok(own) };
    let name = from.text().unwrap_or_default();
    let mut table = built_in::monster(name, built_in::FIRST)
        .ok_or_else(|| from.error(format!("no built-in monster is called `{}`", abridged(name))))?
        .normalize(COMBATANT_KEYS)?;
    table.overlay(&own);
    Ok(table)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_form_is_of_2014_unless_its_name_has_a_year() {
        let hp = |name: &str| resolve(&Table::of([(FROM.name, name.into())])).unwrap().find("hp").unwrap().whole();
        assert_eq!([hp("troll"), hp("troll (2024)")], [Some(84), Some(94)]);
    }
}
