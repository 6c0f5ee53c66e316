//! Settings, targets and sources as a title or a sentence gives them.

use std::fmt::Display;

use crate::engine::MetricKind;
use crate::rulesets::NAME;
use crate::scenario::{Encounter, Scenario};
use crate::text::{abridged, capitalized, list_and};

/// What games call their keys for short.
const ABBREVIATIONS: [(&str, &str); 8] = [
    ("hp", "hit points"),
    ("lp", "life points"),
    ("mp", "magic points"),
    ("xp", "experience"),
    ("ac", "armor class"),
    ("dc", "DC"),
    ("cr", "challenge"),
    ("max", "maximum"),
];

/// The terminal names a setting by its path, which is what the next command takes. Charts and pages name it in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Naming {
    Paths,
    Words,
}

#[derive(Clone, Debug)]
pub(super) struct SettingName {
    pub path: String,
    /// "the troll's", or "the" for a house rule.
    owner: String,
    /// "life points"
    pub key: String,
}

impl SettingName {
    pub(super) fn of(scenario: &Scenario, path: &str) -> Self {
        let Ok(setting) = scenario.path(path) else {
            return Self { path: path.to_owned(), owner: "the".to_owned(), key: path.to_owned() };
        };
        let mut within = setting.within();
        let owner = setting.combatants().map_or("the".to_owned(), |(side, tables)| {
            let table = scenario.resolved(side).unwrap_or_default().into_iter().nth(tables[0]).unwrap_or_default();
            // A maximum is all that there is to a combatant that starts whole.
            if let Some(rest) = within.strip_prefix("max_").filter(|rest| table.find(rest).is_none()) {
                within = rest.to_owned();
            }
            match (table.text(NAME), tables) {
                (Some(name), [_]) => format!("{}'s", as_titled(scenario, name)),
                (None, [_]) => format!("the {side}'s"),
                _ => format!("each {side}'s"),
            }
        });
        Self { path: path.to_owned(), owner, key: key_in_words(if within.is_empty() { path } else { &within }) }
    }

    pub(super) fn by(&self, naming: Naming) -> String {
        if naming == Naming::Paths { self.path.clone() } else { format!("{} {}", self.owner, self.key) }
    }

    pub(super) fn heading(&self) -> String {
        capitalized(&self.by(Naming::Words))
    }

    /// "The troll's life points (enemy.max_lp)"
    pub(super) fn axis_label(&self) -> String {
        format!("{} ({})", self.heading(), self.path)
    }

    pub(super) fn is_plural(&self) -> bool {
        self.key.ends_with('s') && !self.key.ends_with("ss") && !self.key.ends_with("us")
    }
}

impl Naming {
    /// "enemy.max_lp=80, enemy.armor=3", or "the troll's life points at 80 and armor at 3".
    pub(super) fn settings<'n>(self, settings: impl IntoIterator<Item = (&'n SettingName, impl Display)>) -> String {
        let mut last_owner = None;
        let each = settings.into_iter().map(|(name, value)| match self {
            Self::Paths => format!("{}={value}", name.path),
            Self::Words if last_owner.replace(&name.owner) == Some(&name.owner) => format!("{} at {value}", name.key),
            Self::Words => format!("{} at {value}", name.by(self)),
        });
        if self == Self::Paths { each.collect::<Vec<_>>().join(", ") } else { list_and(each) }
    }
}

/// A name may be a proper one or not, which only the scenario's own title can tell: "Baldar", but "the troll".
fn as_titled(scenario: &Scenario, name: &str) -> String {
    let common = format!("the {}", name.to_lowercase());
    match name.strip_prefix("The ") {
        Some(rest) => format!("the {}", abridged(rest)),
        None if scenario.name().contains(&common) => abridged(&common),
        None => abridged(name),
    }
}

/// Of a path within a table: "attack.1.to_hit" is "attack bonus", and "saves.wisdom" is "saves (wisdom)".
fn key_in_words(within: &str) -> String {
    let spelled = |word| ABBREVIATIONS.iter().find(|(short, _)| *short == word).map_or(word, |&(_, long)| long);
    let mut words = String::new();
    for key in within.split('.').filter(|key| !["1", "all"].contains(key)) {
        let key = match key {
            "to_hit" if words.is_empty() => "bonus to hit".to_owned(),
            "to_hit" => "bonus".to_owned(),
            _ => key.split('_').map(spelled).collect::<Vec<_>>().join(" "),
        };
        words += &if words.ends_with('s') { format!(" ({key})") } else { format!(" {key}") };
    }
    words.trim_start().to_owned()
}

/// As [`list_and`], but past `most` items the rest are only counted.
pub(super) fn list_some(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most + 1 {
        let others = items.drain(most..).count();
        items.push(format!("{others} others"));
    }
    list_and(items)
}

/// A target or a bound, with the digits that it was given: "65%" or "7.5".
pub(super) fn given(kind: MetricKind, value: f64) -> String {
    match kind {
        MetricKind::Share => format!("{}%", (value * 1e14).round() / 1e12),
        MetricKind::Mean => value.to_string(),
    }
}

/// What a page says of where its fights came from.
pub(super) fn sources(encounter: &Encounter, rosters: impl IntoIterator<Item = impl Display>) -> String {
    let Encounter { ruleset, rules, .. } = encounter;
    let named = if rules.starts_with(ruleset) { rules.clone() } else { format!("{ruleset}. Rules: {rules}") };
    format!("Ruleset: {named}.{}", naming_rosters(rosters))
}

/// A sentence after a space, or nothing.
pub(super) fn naming_rosters(rosters: impl IntoIterator<Item = impl Display>) -> String {
    match &Vec::from_iter(rosters)[..] {
        [] => String::new(),
        [only] => format!(" Roster: {only}."),
        several => format!(" Rosters: {}.", list_and(several)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_setting_is_named_by_its_owner_and_its_key() {
        let troll = Scenario::open("troll").unwrap();
        let brawl = "ruleset = 'dnd5e'\nhero = [{ hp = 5 }, { hp = 9 }]\n\
            enemy = { name = 'The Thing', ac = 9, hp = 9, attack = { to_hit = 4, damage = '1d6' } }";
        let brawl = Scenario::from_toml(brawl).unwrap();
        for (scenario, path, words) in [
            (&troll, "enemy.max_lp", "the troll's life points"),
            (&troll, "hero.armour", "Fire*Wolf's armor"),
            (&troll, "rules.strength_step", "the strength step"),
            (&brawl, "enemy.attack.to_hit", "the Thing's attack bonus"),
            (&brawl, "hero.all.ac", "each hero's armor class"),
            (&brawl, "hero.2.saves.wisdom", "the hero's saves (wisdom)"),
        ] {
            assert_eq!(SettingName::of(scenario, path).by(Naming::Words), words);
        }
    }

    #[test]
    fn a_bound_keeps_the_digits_it_was_given() {
        assert_eq!([0.55, 0.0007, 1.0].map(|share| given(MetricKind::Share, share)), ["55%", "0.07%", "100%"]);
    }
}
