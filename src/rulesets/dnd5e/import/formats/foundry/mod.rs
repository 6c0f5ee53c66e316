//! Actors of Foundry VTT's dnd5e system, from its version 1 on.

mod enrich;
mod item;

use self::item::Item;
use super::super::block::{ABILITIES, DEXTERITY, Section, StatBlock, proficiency};
use super::super::character::{Armor, Character, Class, armor_class};
use super::{Creature, Format};
use crate::input::{InputError, Node};

pub(super) const FORMAT: Format = Format {
    recognizes: |object| {
        object.has("name")
            && object.has("items")
            && ["system", "data"].iter().any(|key| object.has_within(key, "attributes"))
    },
    convert,
};

#[rustfmt::skip]
const SIZES: [(&str, &str); 6] =
    [("tiny", "tiny"), ("sm", "small"), ("med", "medium"), ("lg", "large"), ("huge", "huge"), ("grg", "gargantuan")];

/// The game's own part of an actor or an item.
fn system(document: &Node) -> &Node {
    Some(document.at("system")).filter(|system| !system.is_missing()).unwrap_or(document.at("data"))
}

struct Actor<'n> {
    node: &'n Node,
    system: &'n Node,
    /// Its name, scores and challenge rating, which formulas refer to.
    figures: StatBlock,
    proficiency: i64,
}

fn convert(node: &Node) -> Result<Creature, InputError> {
    let system = system(node);
    let game = node.at("_stats.systemId").words() + &node.at("flags.exportSource.system").words();
    if !game.is_empty() && !game.starts_with("dnd5e") {
        return Err(
            node.error(format!("{} is an actor of Foundry's system `{game}`, and not of `dnd5e`", node.words()))
        );
    }
    let scores = ABILITIES.map(|name| system.at("abilities").at(&name[..3]).at("value").integer());
    let mut figures = StatBlock { name: node.words(), scores, ..StatBlock::default() };
    figures.set_challenge(&system.at("details.cr").words());
    let mut actor = Actor { node, system, proficiency: figures.proficiency(), figures };
    let classes = actor.classes();
    if node.at("type").says("character") && !classes.is_empty() {
        actor.proficiency = proficiency(classes.iter().map(|class| class.level).sum());
        return Ok(Creature::Character(actor.character(classes)));
    }
    let mut block = actor.head(&[]);
    actor.add_paragraphs(&mut block);
    Ok(Creature::Monster(block))
}

impl<'n> Actor<'n> {
    fn items(&self, kind: &str) -> impl Iterator<Item = &'n Node> {
        self.node.at("items").items().iter().filter(move |item| item.at("type").says(kind))
    }

    fn equipped(&self, kind: &str) -> impl Iterator<Item = &'n Node> {
        self.items(kind).filter(|item| system(item).at("equipped").is_set())
    }

    fn classes(&self) -> Vec<Class> {
        let class = |item: &Node| Class {
            name: item.words(),
            level: system(item).at("levels").integer().unwrap_or(1),
            subclass: self.items("subclass").next().map_or_else(|| system(item).at("subclass").words(), Node::words),
        };
        self.items("class").map(class).collect()
    }

    /// Damage types, and what passes them: magic always, and silver or adamantine for some.
    fn defenses(&self, key: &str) -> String {
        let listed = self.system.at("traits").at(key);
        let is_narrow = listed.at("bypasses").says("mgc");
        let name = |kind: &Node| match kind.words().as_str() {
            "physical" => "bludgeoning, piercing and slashing from nonmagical attacks".to_owned(),
            kind @ ("bludgeoning" | "piercing" | "slashing") if is_narrow => format!("nonmagical {kind}"),
            "diseased" => String::new(),
            kind => kind.to_owned(),
        };
        listed.at("value").items().iter().map(name).chain([listed.at("custom").words()]).collect::<Vec<_>>().join("; ")
    }

    fn armor(&self) -> Vec<(Armor, i64)> {
        let piece = |item: &Node| {
            let (data, armor) = (system(item), system(item).at("armor"));
            let kind =
                Some(data.at("type.value")).filter(|kind| !kind.is_missing()).unwrap_or(armor.at("type")).choice()?;
            Some((kind, armor.at("value").integer()? + armor.at("magicalBonus").integer().unwrap_or(0)))
        };
        self.equipped("equipment").filter_map(piece).collect()
    }

    fn head(&self, classes: &[Class]) -> StatBlock {
        let (attributes, armor) = (self.system.at("attributes"), self.armor());
        let shield = armor.iter().find(|(kind, _)| *kind == Armor::Shield).map(|&(_, bonus)| bonus);
        let flat = attributes.at("ac.flat").integer().or(attributes.at("ac.value").integer());
        let kind = self.system.at("details.type");
        let size =
            SIZES.iter().find(|(short, _)| self.system.at("traits.size").says(short)).map_or("", |(_, size)| size);
        let save = |ability: usize| {
            let own = self.system.at("abilities").at(&ABILITIES[ability][..3]);
            let trained = self.proficiency * i64::from(own.at("proficient").is_set());
            Some(self.figures.modifier(ability) + trained + self.number(own.at("bonuses.save"), 0))
        };
        StatBlock {
            name: self.figures.name.clone(),
            kind: format!("{size} {} {}", kind.words(), kind.at("value").words()),
            armor_class: match attributes.at("ac.calc").text() {
                Some("natural") => flat.map(|natural| natural + shield.unwrap_or(0)),
                Some("flat") | None => flat,
                Some("mage" | "draconic") => Some(armor_class(&armor, 3, classes, &self.figures)),
                Some("custom")
                    if let Some(worked_out) = self.dice(attributes.at("ac.formula"), 0).and_then(|sum| sum.fixed()) =>
                {
                    Some(worked_out)
                }
                Some(_) => Some(armor_class(&armor, 0, classes, &self.figures)),
            },
            armor: shield.map_or("", |_| "shield").to_owned(),
            hit_points: attributes
                .at("hp.max")
                .integer()
                .or(attributes.at("hp.value").integer())
                .filter(|hp| *hp > 0 || classes.is_empty()),
            speed: format!("fly {}", attributes.at("movement.fly").words()),
            initiative: Some(self.figures.modifier(DEXTERITY) + self.number(attributes.at("init.bonus"), 0)),
            scores: self.figures.scores,
            saves: std::array::from_fn(save),
            resistances: self.defenses("dr"),
            immunities: format!("{}; {}", self.defenses("di"), self.defenses("ci")),
            vulnerabilities: self.defenses("dv"),
            challenge: self.figures.challenge,
            is_revised: self.system.at("source.rules").says("2024"),
            legendary_actions: self.system.at("resources.legact.max").integer().filter(|uses| *uses > 0),
            ..StatBlock::default()
        }
    }

    fn add_paragraphs(&self, block: &mut StatBlock) {
        for node in self.items("feat").chain(self.items("weapon")) {
            let item = Item { actor: self, node, system: system(node) };
            block.add(item.section(), item.title(), item.text());
        }
        let lists_spells = block
            .paragraphs
            .iter()
            .any(|paragraph| paragraph.text.contains(" cast") || paragraph.text.contains("slots"));
        if !lists_spells && self.items("spell").next().is_some() {
            block.add(Section::Traits, "Spellcasting", self.spell_lists());
        }
    }

    /// Its spells as a book prints them, for an actor that has them only as items.
    fn spell_lists(&self) -> String {
        let line = |spell: &Node| {
            let (data, name) = (system(spell), spell.words());
            let level = data.at("level").integer().unwrap_or(0);
            let slots = self.system.at("spells").at(&format!("spell{level}"));
            let mode = data.at("method").words() + &data.at("preparation.mode").words();
            match data.at("uses.max").integer().filter(|uses| *uses > 0) {
                Some(uses) => format!("{uses}/day: {name}"),
                None if level == 0 || ["atwill", "innate"].contains(&mode.as_str()) => format!("At will: {name}"),
                None => format!(
                    "{level}th level ({} slots): {name}",
                    slots.at("override").integer().or(slots.at("value").integer()).unwrap_or(0)
                ),
            }
        };
        let ability = self.system.at("attributes.spellcasting").words();
        let lines: Vec<_> = self.items("spell").map(line).collect();
        format!("Its ability is {ability} (spell save DC {}).\n{}", self.dc("spellcasting"), lines.join("\n"))
    }

    fn character(&self, classes: Vec<Class>) -> Character {
        let feats = |kind: &str| {
            self.items("feat").filter(|item| system(item).at("type.value").says(kind)).map(Node::words).collect()
        };
        let is_ready = |spell: &&Node| {
            let data = system(spell);
            let is_unprepared = data.at("preparation.mode").says("prepared")
                && !data.at("preparation.prepared").is_set()
                || data.at("prepared").integer() == Some(0);
            data.at("level").integer() == Some(0) || !is_unprepared
        };
        let weapon = |item: &Node| {
            let base = Some(system(item).at("type.baseItem").words()).filter(|base| !base.is_empty());
            (base.unwrap_or_else(|| item.words()), system(item).at("magicalBonus").integer().unwrap_or(0))
        };
        let mut figures = self.head(&classes);
        let is_magic =
            |item: &&Node| !system(item).at("rarity").is_missing() && system(item).at("armor.value").is_missing();
        figures.missing.extend(self.equipped("equipment").filter(is_magic).map(Node::words));
        Character {
            figures,
            classes,
            race: self.items("race").next().map(Node::words).unwrap_or_default(),
            weapons: self.equipped("weapon").map(weapon).filter(|(name, _)| name != "Unarmed Strike").collect(),
            feats: feats("feat"),
            options: feats("class"),
            spells: self.items("spell").filter(is_ready).map(Node::words).collect(),
        }
    }
}
