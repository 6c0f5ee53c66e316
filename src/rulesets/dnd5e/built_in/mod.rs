//! The monsters of both editions' SRD. Their files are long, so only the entry that is asked for is parsed.

#[cfg(test)]
mod tests;

use super::keys::*;
use crate::engine::Side;
use crate::input::{Node, Source, Table, Value, fold, parse_toml};
use crate::rulesets::EditionYear;

pub(super) const FIRST: EditionYear = EditionYear(2014);
pub(super) const REVISED: EditionYear = EditionYear(2024);

/// What starts each entry.
pub(super) const HEADER: &str = "\n[[enemy]]\n";

/// A target for measuring damage, which does nothing. No list has it, so that it is in no matrix.
const DUMMY: &str = "name = 'Dummy'\nac = 15\nhp = 100_000\nplan = []";

struct Bestiary {
    edition: EditionYear,
    text: &'static str,
    /// Other names, each with the entry that it stands for.
    aliases: &'static [(&'static str, &'static str)],
}

#[rustfmt::skip]
static BESTIARIES: [Bestiary; 2] = [
    Bestiary {
        edition: FIRST,
        text: include_str!("monsters-2014.toml"),
        aliases: &[
            ("Deep Gnome", "Deep Gnome (Svirfneblin)"), ("Svirfneblin", "Deep Gnome (Svirfneblin)"), ("Incubus", "Succubus/Incubus"),
            ("Succubus", "Succubus/Incubus"), ("Vampire", "Vampire, Vampire Form"), ("Werebear", "Werebear, Hybrid Form"),
            ("Wereboar", "Wereboar, Hybrid Form"), ("Wererat", "Wererat, Hybrid Form"), ("Weretiger", "Weretiger, Hybrid Form"),
            ("Werewolf", "Werewolf, Hybrid Form"),
        ],
    },
    Bestiary {
        edition: REVISED,
        text: include_str!("monsters-2024.toml"),
        aliases: &[
            ("Acolyte", "Priest Acolyte"), ("Androsphinx", "Sphinx of Valor"), ("Azer", "Azer Sentinel"), ("Bugbear", "Bugbear Warrior"),
            ("Centaur", "Centaur Trooper"), ("Cult Fanatic", "Cultist Fanatic"), ("Flying Sword", "Animated Flying Sword"),
            ("Giant Poisonous Snake", "Giant Venomous Snake"), ("Gnoll", "Gnoll Warrior"), ("Goblin", "Goblin Warrior"),
            ("Gynosphinx", "Sphinx of Lore"), ("Half-Red Dragon Veteran", "Half-Dragon"), ("Hobgoblin", "Hobgoblin Warrior"),
            ("Kobold", "Kobold Warrior"), ("Merfolk", "Merfolk Skirmisher"), ("Minotaur", "Minotaur of Baphomet"),
            ("Poisonous Snake", "Venomous Snake"), ("Quipper", "Piranha"), ("Rug of Smothering", "Animated Rug of Smothering"),
            ("Sahuagin", "Sahuagin Warrior"), ("Shrieker", "Shrieker Fungus"), ("Swarm of Poisonous Snakes", "Swarm of Venomous Snakes"),
            ("Swarm of Quippers", "Swarm of Piranhas"), ("Thug", "Tough"), ("Tribal Warrior", "Warrior Infantry"), ("Veteran", "Warrior Veteran"),
        ],
    },
];

impl Bestiary {
    /// Each name, with the text of its entry.
    fn entries(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.text.split(HEADER).skip(1).filter_map(|entry| Some((entry.split('"').nth(1)?, entry)))
    }

    /// It keeps the name that it was asked for by, so that paths such as `enemy.goblin.count` hold in both editions.
    fn find(&self, name: &str) -> Option<Table> {
        let wanted = fold(name);
        let alias = self.aliases.iter().find(|(alias, _)| fold(alias) == wanted);
        let (_, text) =
            self.entries().find(|(own, _)| alias.map_or_else(|| fold(own) == wanted, |(_, meant)| own == meant))?;
        let mut entry =
            parse_toml(&Source::new("the built-in roster", text)).expect("a test reads every built-in monster");
        alias.into_iter().for_each(|(alias, _)| entry.set(TITLE.name, *alias));
        Some(entry)
    }
}

/// The edition that a scenario's `[rules]` ask for.
pub(super) fn edition(rules: &Table) -> EditionYear {
    let is_revised = rules.get(EDITION).is_some_and(|year| year.value.to_string() == REVISED.0.to_string());
    if is_revised { REVISED } else { FIRST }
}

/// The monster of that name, not yet normalized: of `edition` if it has one, unless the name is such as "Troll (2024)".
pub(super) fn monster(name: &str, edition: EditionYear) -> Option<Table> {
    if fold(name) == "dummy" {
        return parse_toml(&Source::new("the built-in roster", DUMMY)).ok();
    }
    let dated = BESTIARIES.iter().find_map(|bestiary| {
        let year = bestiary.edition.0.to_string();
        Some((bestiary, name.trim_end_matches(')').strip_suffix(&year)?.trim_end_matches('(')))
    });
    if let Some((bestiary, name)) = dated {
        let mut entry = bestiary.find(name)?;
        entry.set(TITLE.name, format!("{} ({})", entry.text(TITLE)?, bestiary.edition.0));
        return Some(entry);
    }
    let [first, revised] = &BESTIARIES;
    if edition != REVISED {
        return first.find(name).or_else(|| revised.find(name));
    }
    revised.find(name).or_else(|| {
        let mut entry = first.find(name)?;
        let older = Node::from("figures of 2024, which its SRD does not have: these are of 2014");
        entry.set(NOT_PLAYED.name, entry.items(NOT_PLAYED).iter().cloned().chain([older]).collect::<Node>());
        Some(entry)
    })
}

pub(super) fn names(edition: EditionYear) -> Vec<(Side, String)> {
    let bestiary = &BESTIARIES[usize::from(edition == REVISED)];
    bestiary.entries().map(|(name, _)| (Side::Enemy, name.to_owned())).collect()
}

/// Takes from a monster that is `given` other attacks the actions that were made of its own, or stood in for them.
pub(super) fn disarm(entry: &mut Table, given: &Table) {
    let names = |table: &Table| {
        table.items(ATTACK).iter().filter_map(|attack| attack.table()?.text(TITLE)).map(str::to_owned).collect()
    };
    let (own, new): (Vec<String>, Vec<String>) = (names(entry), names(given));
    let lost: Vec<_> = own.iter().filter(|name| !new.contains(name)).collect();
    // What is written by hand has no `judgment`, and keeps its actions.
    if given.get(ATTACK).is_none() || lost.is_empty() || entry.get(JUDGMENT).is_none() {
        return;
    }
    let is_kept = |action: &Table| {
        let mut steps = action.items(USE).iter().filter_map(Node::text).flat_map(|step| step.split(" or "));
        let is_at_will = [USES, RECHARGE, ON, ONLY, COST].into_iter().all(|key| action.get(key).is_none());
        let is_stand_in = is_at_will
            && (action.get(TO_HIT).is_some()
                || action.get(USE).is_some() && !steps.clone().any(|step| step == "attack"));
        let is_lost =
            (is_stand_in && lost.len() == own.len()) || steps.any(|step| lost.iter().any(|name| *name == step));
        !is_lost
    };
    if let Some(Node { value: Value::List(actions), .. }) = entry.find_mut(ACTION.name) {
        actions.retain(|action| action.table().is_none_or(is_kept));
    }
}
