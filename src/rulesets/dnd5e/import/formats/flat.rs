//! Records with a field for each figure and a list or a text for each section: 5e-database, Open5e 1, and sheets like them.

use super::super::block::{ABILITIES, Section, StatBlock};
use super::super::paragraphs;
use super::{markup, text};
use crate::input::{InputError, Json, Node, Source, Table, Value, fold};

#[rustfmt::skip]
const SECTIONS: [(&str, Section); 9] = [
    ("specialabilities", Section::Traits), ("traits", Section::Traits), ("specialtraits", Section::Traits),
    ("actions", Section::Actions), ("bonusactions", Section::BonusActions), ("reactions", Section::Reactions),
    ("legendaryactions", Section::LegendaryActions), ("lairactions", Section::Other), ("mythicactions", Section::Other),
];

/// What describes a monster, or repeats what other fields say.
#[rustfmt::skip]
const DESCRIPTIVE: &[&str] = &[
    "index", "slug", "desc", "description", "subtype", "group", "alignment", "hitdice", "hitpointsroll", "senses", "skills", "perception",
    "languages", "proficiencybonus", "xp", "forms", "image", "imgmain", "imgurl", "url", "route", "updatedat", "pageno", "environments",
    "spelllist", "v2convertedpath", "strmod", "dexmod", "conmod", "intmod", "wismod", "chamod", "acrobatics", "arcana", "athletics",
    "deception", "history", "insight", "intimidation", "investigation", "medicine", "nature", "performance", "persuasion", "religion",
    "stealth", "survival",
];

/// A dump's lists are text, under names that end in `_json`.
fn label(key: &str) -> String {
    fold(key.strip_suffix("_json").unwrap_or(key))
}

fn section(key: &str, node: &Node) -> Option<Section> {
    let label = label(key);
    // Under our own key, `legendary_actions` is a number.
    SECTIONS.iter().find(|(known, _)| *known == label && node.integer().is_none()).map(|&(_, section)| section)
}

/// Whether a field is one of those that hold traits or actions.
pub(in super::super) fn has_paragraphs(key: &str, node: &Node) -> bool {
    section(key, node).is_some()
}

/// A value that may be JSON in a string.
fn unpacked(node: &Node) -> Node {
    let Some(text) = node.text().filter(|text| text.starts_with(['[', '{']) || *text == "null") else {
        return node.clone();
    };
    let source = Source::new("", text);
    match Json::all(&source, 0..text.len()).next().and_then(|json| json.ok()?.node().ok()) {
        Some(inner) => inner.unwrap_or_else(|| "".into()).placed_at(&node.origin),
        None => node.clone(),
    }
}

fn text_of(paragraph: &Node) -> Option<String> {
    let text = ["desc", "description", "text", "content"]
        .iter()
        .map(|key| paragraph.at(key))
        .find(|text| !text.is_missing())?;
    Some(markup::strip(&text.items().iter().map(Node::words).collect::<Vec<_>>().join("\n")))
}

/// Takes out of a record the fields of a stat block, if it has one. Figures that are no plain numbers stay, as do our own keys.
pub(in super::super) fn take_stat_block(record: &mut Table) -> Result<Option<StatBlock>, InputError> {
    let mut whole = None;
    for (position, entry) in
        record.entries.iter().enumerate().filter(|(_, entry)| section(&entry.key, &entry.node).is_none())
    {
        let is_figure = ["ac", "armorclass", "hp", "hitpoints"].contains(&label(&entry.key).as_str());
        if let (None, Some(cell), false) = (&whole, entry.node.text(), is_figure) {
            whole =
                text::in_cell(cell).map_err(|error| error.or_at(&entry.node.origin))?.map(|block| (position, block));
        }
    }
    let is_listed = |node: &Node| {
        let node = unpacked(node);
        node.items().iter().any(|item| text_of(item).is_some())
            || node.text().is_some_and(|text| {
                !paragraphs::split(&markup::strip(&text[..text.floor_char_boundary(5000)]), Section::Actions).is_empty()
            })
    };
    let has_lists =
        record.entries.iter().any(|entry| section(&entry.key, &entry.node).is_some() && is_listed(&entry.node))
            || record.find("armor_class").is_some_and(|armor| matches!(armor.value, Value::List(_)))
            || record.find("armor_desc").is_some();
    let mut block = match whole {
        Some((position, block)) if !has_lists => {
            record.entries.remove(position);
            block
        }
        _ if has_lists => StatBlock::default(),
        _ => return Ok(None),
    };
    let (index, mut kept) = (record.find("index").map(Node::words).unwrap_or_default(), Vec::new());
    for entry in std::mem::take(&mut record.entries) {
        if !take_field(&entry.key, &unpacked(&entry.node), &mut block)? {
            kept.push(entry);
        }
    }
    record.entries = kept;
    correct(&index, &mut block);
    Ok(Some(block))
}

/// False if the field is left for the usual reading of keys.
fn take_field(key: &str, node: &Node, block: &mut StatBlock) -> Result<bool, InputError> {
    let (label, words) = (label(key), || markup::strip(&node.words()));
    if let Some(section) = section(key, node) {
        return add_section(key, node, section, block).map(|()| true);
    }
    let ability = |suffix: &str| {
        ABILITIES.iter().position(|name| [name, &name[..3]].iter().any(|name| label == format!("{name}{suffix}")))
    };
    let lines = || node.items().iter().map(Node::words).collect::<Vec<_>>().join("; ");
    match label.as_str() {
        "name" => {
            block.name = words();
            return Ok(false);
        }
        "armorclass" | "ac" if matches!(node.value, Value::List(_)) => armor_class(node.items(), block),
        "armorclass" | "ac" if node.integer().is_some() => {
            block.armor_class = node.integer();
            block.armor.push_str(&words());
        }
        "armordesc" => block.armor.push_str(&words()),
        "hitpoints" | "hp" if node.integer().is_some() => block.hit_points = node.integer(),
        "size" | "type" | "meta" => block.kind = format!("{} {}", block.kind, words()),
        "speed" => block.speed = format!("{} fly {}", words(), node.at("fly").words()),
        "challengerating" | "challenge" | "cr" => block.set_challenge(&words()),
        "savingthrows" | "saves" if node.text().is_some() => block.set_saves(&words()),
        "proficiencies" => {
            let saves =
                node.items().iter().filter(|each| each.at("proficiency.index").words().starts_with("saving-throw"));
            saves.for_each(|save| {
                block.set_saves(&format!("{} {}", save.at("proficiency.index").words(), save.at("value").words()))
            });
        }
        "damageresistances" | "resistances" => block.resistances = lines(),
        "damageimmunities" | "conditionimmunities" | "immunities" => {
            block.immunities = format!("{}; {}", block.immunities, lines())
        }
        "damagevulnerabilities" | "vulnerabilities" => block.vulnerabilities = lines(),
        "legendarydesc" => paragraphs::add(&words().replace(". ", ", "), Section::LegendaryActions, block),
        _ if let Some(ability) =
            ability("").filter(|_| node.integer().is_some() && !words().starts_with(['+', '-'])) =>
        {
            block.scores[ability] = node.integer();
        }
        _ if let Some(ability) = ability("save") => block.saves[ability] = node.integer(),
        _ => return Ok(DESCRIPTIVE.contains(&label.as_str()) || label.starts_with("document") || key == "spells_json"),
    }
    Ok(true)
}

fn add_section(key: &str, node: &Node, section: Section, block: &mut StatBlock) -> Result<(), InputError> {
    const MAX_CELL: usize = 100_000;
    for item in node.items().iter().filter(|item| !item.is_missing()) {
        match item.text() {
            Some(text) if text.len() > MAX_CELL => {
                return Err(item.error(format!("`{key}` is over the limit of 100,000 bytes")));
            }
            Some(_) if section == Section::Other => block.add(section, key.replace('_', " "), ""),
            Some(text) => paragraphs::add(&markup::mend(&markup::strip(text)), section, block),
            None if item.at("name").words().trim().is_empty() => {
                return Err(item.error(format!("this entry of `{key}` has no `name`")));
            }
            None => {
                let title = format!("{} {}", markup::strip(&item.at("name").words()), usage(item));
                block.add(section, title, text_of(item).unwrap_or_default());
            }
        }
    }
    Ok(())
}

/// 5e-database's limit, as a title words it.
fn usage(paragraph: &Node) -> String {
    let usage = match paragraph.at("spellcasting.spells").items() {
        [only] => only.at("usage"),
        _ => paragraph.at("usage"),
    };
    match usage.at("type").text() {
        Some("recharge on roll") => format!("(Recharge {})", usage.at("min_value").words()),
        Some("per day") => format!("({}/Day)", usage.at("times").words()),
        Some("recharge after rest") => format!("(Recharges after a {} rest)", usage.at("rest_types").words()),
        _ => String::new(),
    }
}

/// Takes the armor class with all of its armor on, and no spell cast.
fn armor_class(classes: &[Node], block: &mut StatBlock) {
    let Some(worn) = classes.iter().find(|class| class.at("type").says("armor")).or(classes.first()) else { return };
    block.armor_class = worn.at("value").integer().or(worn.integer());
    block.armor = format!("{} {}", worn.at("desc").words(), worn.at("armor").words());
}

/// Mends the slips in 5e-database that change a fight, where the SRD says otherwise.
fn correct(index: &str, block: &mut StatBlock) {
    match index {
        "basilisk" if block.armor_class == Some(12) => block.armor_class = Some(15),
        "cult-fanatic" if block.hit_points == Some(22) => block.hit_points = Some(33),
        "ice-devil" => block.immunities.push_str("; cold"),
        _ => {}
    }
    for paragraph in &mut block.paragraphs {
        match (index, paragraph.title.trim()) {
            ("gynosphinx", _) => paragraph.text = paragraph.text.replace("+9 to hit", "+8 to hit"),
            ("kraken", _) => paragraph.text = paragraph.text.replace("+7 to hit", "+17 to hit"),
            ("solar", _) => paragraph.text = paragraph.text.replace("190 hit points", "100 hit points"),
            ("ice-devil", "Wall of Ice") => paragraph.title.push_str("(Recharge 6)"),
            _ => {}
        }
    }
}
