//! A monster's lists of spells: by slot, by the day and at will.

use super::super::block::{ABILITIES, DEXTERITY, StatBlock, ability};
use super::super::known;
use super::super::prose::{Prose, phrase, plain};
use super::simplify::words;
use super::wording::add;
use crate::input::{Node, Table};
use crate::rulesets::dnd5e::classes::{MAGE_ARMOR, MAGE_ARMOR_AC};
use crate::rulesets::dnd5e::keys::AT_WILL;

/// The spell that `rest` starts with, as `use` takes it, and how many words that takes.
pub(super) fn spell_at(rest: &[&str]) -> Option<(String, usize)> {
    const LONGEST: usize = 6;
    let named = |length: usize| known::spell(&rest[..length].join(" ")).map(|spell| (spell, length));
    let (spell, length) = (1..=rest.len().min(LONGEST)).rev().find_map(named)?;
    Some(match &rest[length..] {
        ["level", level, "version", ..] => (format!("{spell}@{level}"), length + 3),
        _ => (spell, length),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Supply {
    Slots,
    AtWill,
    Daily(i64),
}

/// Takes the spells of a paragraph, if it has lists of them. Gives the names that are of no known spell.
pub(super) fn read(title: &str, text: &str, block: &StatBlock, combatant: &mut Table) -> Option<Vec<String>> {
    let lower = text.to_lowercase().replace('’', "'");
    let heading = phrase!(
        r"(?s)(?<before>.*?)(?:(?<cantrips>cantrips?(?: ?\(at.will\))?)|(?<will>at.will)|(?<daily>\d+)e? ?/ ?(?:day|rest|long rest)(?: each)?"
        r"|(?:\d\w\w ?[-–] ?)?(?<level>\d)(?:st|nd|rd|th)[ -]level(?: ?\((?:(?<slots>\d+) (?:(?<slot>\d)\w\w.level )?slots?|[^)]*)\))?)\s*:"
    );
    let (mut rest, mut lists, mut slots) = (Prose(&lower), Vec::new(), [0; 9]);
    let (mut introduction, mut supply) = (None, Supply::AtWill);
    while let Some(found) = rest.take(heading) {
        let before = found.name("before").map_or("", |before| before.as_str());
        match introduction {
            None => introduction = Some(before),
            Some(_) => lists.push((supply, before)),
        }
        let figure = |name| found.name(name).and_then(|digits| digits.as_str().parse::<i64>().ok());
        supply = figure("daily")
            .map_or(if found.name("will").is_some() { Supply::AtWill } else { Supply::Slots }, Supply::Daily);
        if let Some((level, count)) = figure("slot").or(figure("level")).filter(|level| *level > 0).zip(figure("slots"))
        {
            slots[level as usize - 1] = count;
        }
    }
    let (last, footnote) = rest.0.split_at(
        phrase!(r"(?s)(.*?)[\s*]*the [\w ]+ casts these").captures(rest.0).map_or(rest.0.len(), |found| found[1].len()),
    );
    lists.extend(introduction.map(|_| (supply, last)));
    let introduction = plain(introduction.unwrap_or(&lower));
    // An action that casts one spell may come with a list that repeats it.
    if !title.to_lowercase().contains("spellcasting") && !introduction.contains("following")
        || introduction.contains(" twice")
    {
        return None;
    }
    if let Some(found) =
        phrase!(r".*? can (?:innately )?cast (?:the )?(.+?)(?: spell)?(?: at will|,| \(|\.)").captures(&introduction)
        && !found[1].contains("following")
    {
        let daily = phrase!(r"(?i).*\((\d+)/day").captures(title).and_then(|found| found[1].parse().ok());
        lists.push((daily.map_or(Supply::AtWill, Supply::Daily), found.get(1).map_or("", |names| names.as_str())));
    }
    if lists.is_empty() {
        return None;
    }
    figures(&introduction, combatant);
    if let Some(highest) = slots.iter().rposition(|&count| count > 0) {
        combatant.set("slots", slots[..=highest].iter().copied().collect::<Node>());
    }
    let precasts = plain(footnote).contains("before combat");
    Some(lists.into_iter().flat_map(|(supply, list)| add_list(list, supply, precasts, block, combatant)).collect())
}

/// Takes the spells of a reaction that casts them. They know their own triggers.
pub(super) fn read_reaction(sentence: &str, uses: Option<&Node>, combatant: &mut Table) -> Option<()> {
    let names = phrase!(r"self casts (?:the )?(.*?)(?: spell)? in response").captures(sentence)?;
    let spells: Vec<_> = names[1].split(" or ").map(known::spell).collect::<Option<_>>()?;
    let supply = uses.cloned().unwrap_or_else(|| AT_WILL.into());
    spells.iter().for_each(|spell| add(combatant, "innate", Table::of([(spell.as_str(), supply.clone())])));
    Some(())
}

/// Takes the ability, DC, attack bonus and level that `words` give for spells, unless an earlier paragraph gave them.
pub(super) fn figures(words: &str, combatant: &mut Table) {
    let find =
        |pattern| Prose(words).take(pattern).and_then(|found| Some(found.get(1).or(found.get(2))?.as_str().to_owned()));
    let whole = |pattern| find(pattern)?.parse::<i64>().ok().map(Node::from);
    let named = find(phrase!(r".*?(?:ability is (\w+)|(\w+) as (?:the|its|her|his) spellcasting)"));
    let figures = [
        ("spell_ability", named.and_then(|word| ability(&word)).map(|position| ABILITIES[position].into())),
        ("spell_dc", whole(phrase!(r".*?save dc (\d+)"))),
        ("spell_to_hit", whole(phrase!(r".*?\+(\d+) to hit with spell"))),
        ("caster_level", whole(phrase!(r".*?(\d+)\w\w.level spellcaster"))),
    ];
    for (key, figure) in figures {
        figure.filter(|_| combatant.find(key).is_none()).into_iter().for_each(|figure| combatant.set(key, figure));
    }
}

/// Gives the names that are of no known spell.
fn add_list(list: &str, supply: Supply, precasts: bool, block: &StatBlock, combatant: &mut Table) -> Vec<String> {
    let (mut rest, mut unknown) = (Prose(list.split(". ").next().unwrap_or_default()), Vec::new());
    // A line may break within a name, and a list may have lost its commas.
    while let Some(found) = rest.take(phrase!(r"(?s)[\s,;•*-]*([^,;(*]*[^,;(*\s])(\*)?(?:\s*\(([^)]*)\)?(\*)?)?")) {
        let name = words(&found[1]);
        let all: Vec<_> = name.split(' ').filter(|word| !word.is_empty()).collect();
        let mut left = &all[..];
        while let [first, after @ ..] = left {
            let Some((mut spell, length)) = spell_at(left) else {
                // "Melf's acid arrow" is the SRD's acid arrow.
                let is_maker = left.len() == all.len() && found[1].contains('\'') && spell_at(after).is_some();
                if !is_maker && *first != "and" {
                    unknown.push(left.join(" "));
                    break;
                }
                left = after;
                continue;
            };
            left = &left[length..];
            let remark = found.get(3).map_or("", |remark| remark.as_str());
            if let Some(level) =
                phrase!(r".*?(?:level (\d)|(\d)\w\w.level)").captures(remark).and_then(|at| at.get(1).or(at.get(2)))
            {
                spell = format!("{spell}@{}", level.as_str());
            }
            let is_armored = block.armor_class.is_some_and(|ac| ac >= MAGE_ARMOR_AC + block.modifier(DEXTERITY));
            if spell == MAGE_ARMOR && is_armored || spell == "plane shift" && remark.contains("self") {
                continue;
            }
            if spell == MAGE_ARMOR || precasts && found.get(2).or(found.get(4)).is_some() {
                add(combatant, "precast", [spell.as_str()].into_iter().collect::<Node>());
            }
            match supply {
                Supply::Slots => add(combatant, "spells", [spell].into_iter().collect::<Node>()),
                Supply::AtWill => add(combatant, "innate", Table::of([(spell.as_str(), AT_WILL.into())])),
                Supply::Daily(times) => add(combatant, "innate", Table::of([(spell.as_str(), times.into())])),
            }
        }
    }
    unknown
}
