//! A character as D&D Beyond's service gives it: base figures, and lists of what changes them.

use super::super::block::{ABILITIES, CONSTITUTION, DEXTERITY, StatBlock, proficiency};
use super::super::character::{Armor, Character, Class, armor_class};
use super::{Creature, Format};
use crate::input::Node;

pub(super) const FORMAT: Format = Format {
    recognizes: |object| object.has("baseHitPoints") && object.has("classes"),
    convert: |sheet| Ok(Creature::Character(CharacterSheet::new(sheet).character())),
};

const HIGHEST_NATURAL_SCORE: i64 = 20;

struct CharacterSheet<'n> {
    node: &'n Node,
    /// The definitions of what it wears or holds, and is attuned to if it must be.
    items: Vec<&'n Node>,
    /// Of everything but items.
    own_modifiers: Vec<&'n Node>,
}

impl<'n> CharacterSheet<'n> {
    fn new(node: &'n Node) -> Self {
        let is_in_use = |item: &&Node| {
            item.at("equipped").is_set() && (item.at("isAttuned").is_set() || !item.at("definition.canAttune").is_set())
        };
        let items = node.at("inventory").items().iter().filter(is_in_use).map(|item| item.at("definition")).collect();
        let lists = node.at("modifiers").members().filter(|(source, _)| *source != "item");
        Self { node, items, own_modifiers: lists.flat_map(|(_, list)| list.items()).collect() }
    }

    /// Those of one type that always hold.
    fn modifiers(&self, kind: &str) -> impl Iterator<Item = &'n Node> {
        let granted = self.items.iter().flat_map(|item| item.at("grantedModifiers").items());
        self.own_modifiers
            .iter()
            .copied()
            .chain(granted)
            .filter(move |each| each.at("type").says(kind) && each.at("restriction").is_missing())
    }

    fn values(&self, kind: &str, subject: &str) -> impl Iterator<Item = i64> {
        self.modifiers(kind)
            .filter(move |each| each.at("subType").says(subject))
            .map(|each| each.at("value").integer().unwrap_or(0))
    }

    fn bonus(&self, subject: &str) -> i64 {
        self.values("bonus", subject).sum()
    }

    fn score(&self, ability: usize) -> Option<i64> {
        let stat = |list: &str| {
            self.node
                .at(list)
                .items()
                .iter()
                .find(|stat| stat.at("id").integer() == Some(ability as i64 + 1))?
                .at("value")
                .integer()
        };
        let subject = format!("{}-score", ABILITIES[ability]);
        let base = stat("stats")?;
        let raised =
            (base + self.bonus(&subject)).min(base.max(HIGHEST_NATURAL_SCORE)) + stat("bonusStats").unwrap_or(0);
        stat("overrideStats").or(self.values("set", &subject).chain([raised]).max())
    }

    fn armor(item: &Node) -> Option<(Armor, i64)> {
        let kinds = [Armor::Light, Armor::Medium, Armor::Heavy, Armor::Shield];
        let kind = kinds.get(usize::try_from(item.at("armorTypeId").integer()? - 1).ok()?)?;
        Some((*kind, item.at("armorClass").integer()?))
    }

    fn figures(&self, classes: &[Class]) -> StatBlock {
        let level: i64 = classes.iter().map(|class| class.level).sum();
        let named = |kind| {
            self.modifiers(kind)
                .map(|each| each.at("subType").words())
                .filter(|name| !name.contains('-'))
                .collect::<Vec<_>>()
                .join(", ")
        };
        let mut block = StatBlock {
            name: self.node.words(),
            scores: std::array::from_fn(|ability| self.score(ability)),
            resistances: named("resistance"),
            immunities: named("immunity").replace("disease", ""),
            vulnerabilities: named("vulnerability"),
            ..StatBlock::default()
        };
        let figure = |key| self.node.at(key).integer();
        let each_level = block.modifier(CONSTITUTION) + self.bonus("hit-points-per-level");
        let rolled = figure("baseHitPoints")
            .map(|base| base + figure("bonusHitPoints").unwrap_or(0) + level.saturating_mul(each_level).min(1 << 40));
        block.hit_points = figure("overrideHitPoints").or(rolled);
        block.initiative = Some(block.modifier(DEXTERITY) + self.bonus("initiative"));
        block.saves = std::array::from_fn(|ability| {
            let is_trained =
                self.values("proficiency", &format!("{}-saving-throws", ABILITIES[ability])).next().is_some();
            Some(block.modifier(ability) + proficiency(level) * i64::from(is_trained) + self.bonus("saving-throws"))
        });
        let worn: Vec<_> = self.items.iter().filter_map(|item| Self::armor(item)).collect();
        let subject = if worn.iter().any(|(kind, _)| *kind != Armor::Shield) {
            "armored-armor-class"
        } else {
            "unarmored-armor-class"
        };
        let natural = self.values("set", subject).max().unwrap_or(0);
        let worked_out = armor_class(&worn, natural, classes, &block) + self.bonus("armor-class") + self.bonus(subject);
        // The sheet's own adjustments: type 1 overrides, and 2 and 3 add.
        let adjusted = |kind| {
            self.node
                .at("characterValues")
                .items()
                .iter()
                .filter(move |value| value.at("typeId").integer() == Some(kind))
        };
        let adjustment = |kind| adjusted(kind).find_map(|value| value.at("value").integer());
        block.armor_class =
            adjustment(1).or(Some(worked_out + adjustment(2).unwrap_or(0) + adjustment(3).unwrap_or(0)));
        block.armor = if worn.iter().any(|(kind, _)| *kind == Armor::Shield) { "shield" } else { "" }.to_owned();
        block
    }

    fn character(&self) -> Character {
        let class = |class: &Node| Class {
            name: class.at("definition").words(),
            level: class.at("level").integer().unwrap_or(1),
            subclass: class.at("subclassDefinition").words(),
        };
        let classes: Vec<_> = self.node.at("classes").items().iter().map(class).collect();
        let names = |list: &Node| list.items().iter().map(|each| each.at("definition").words()).collect::<Vec<_>>();
        let (weapons, others): (Vec<&Node>, Vec<_>) =
            self.items.iter().partition(|item| item.at("filterType").says("Weapon"));
        let plus = |item: &Node| {
            item.at("grantedModifiers")
                .items()
                .iter()
                .find(|each| each.at("subType").says("magic"))?
                .at("value")
                .integer()
        };
        let is_counted = |item: &Node| {
            let subjects: Vec<_> =
                item.at("grantedModifiers").items().iter().map(|each| each.at("subType").words()).collect();
            let is_read = |subject: &String| {
                ["magic", "armor-class", "saving-throws", "-score"].iter().any(|read| subject.ends_with(read))
            };
            !subjects.is_empty() && subjects.iter().all(is_read)
        };
        let magic = weapons.iter().chain(&others).filter(|item| item.at("magic").is_set() && !is_counted(item));

        let is_ready = |spell: &&Node| {
            ["prepared", "alwaysPrepared"].iter().any(|key| spell.at(key).is_set())
                || spell.at("definition.level").integer() == Some(0)
        };
        let mut spells = names(self.node.at("spells.class"));
        for list in self.node.at("classSpells").items().iter().map(|class| class.at("spells").items()) {
            // A class that prepares none knows them all.
            let prepares = list
                .iter()
                .any(|spell| spell.at("prepared").is_set() && spell.at("definition.level").integer() != Some(0));
            spells.extend(
                list.iter().filter(|spell| !prepares || is_ready(spell)).map(|spell| spell.at("definition").words()),
            );
        }
        let mut figures = self.figures(&classes);
        figures.missing.extend(magic.map(|item| item.words()));
        let innate = ["race", "feat"].into_iter().flat_map(|source| names(self.node.at("spells").at(source)));
        figures.missing.extend(innate.map(|spell| format!("the spell {spell}")));
        Character {
            figures,
            classes,
            race: self.node.at("race.fullName").words(),
            weapons: weapons.iter().map(|item| (item.at("type").words(), plus(item).unwrap_or(0))).collect(),
            feats: names(self.node.at("feats")),
            options: names(self.node.at("options.class")),
            spells,
        }
    }
}
