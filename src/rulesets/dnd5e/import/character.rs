//! A player's character as any format gives it. Its class builds it, and its own figures are laid over that.

use strum::EnumString;

use super::super::keys::{FIGHTING_STYLE, WEAPON};
use super::super::weapon::{Property, Weapon};
use super::block::{ABILITIES, DEXTERITY, STRENGTH, StatBlock, modifier};
use super::record::Made;
use super::{choices, known, reader};
use crate::input::{InputError, Node, Table, fold};

/// Each class, with the words that name the SRD's subclass of it.
#[rustfmt::skip]
const CLASSES: [(&str, &[&str]); 12] = [
    ("barbarian", &["berserker"]), ("bard", &["lore"]), ("cleric", &["life"]), ("druid", &["land"]), ("fighter", &["champion"]),
    ("monk", &["openhand"]), ("paladin", &["devotion"]), ("ranger", &["hunter"]), ("rogue", &["thief"]), ("sorcerer", &["draconic"]),
    ("warlock", &["fiend"]), ("wizard", &["evocation", "evoker"]),
];

#[derive(Default)]
pub(super) struct Character {
    /// With no paragraphs.
    pub figures: StatBlock,
    pub classes: Vec<Class>,
    pub race: String,
    /// Those at hand, each with its magic bonus.
    pub weapons: Vec<(String, i64)>,
    pub feats: Vec<String>,
    /// What it chose of its class's features, where its fighting style is.
    pub options: Vec<String>,
    pub spells: Vec<String>,
}

pub(super) struct Class {
    pub name: String,
    pub level: i64,
    /// Empty if it has none, or none is given.
    pub subclass: String,
}

impl Class {
    /// The first of the SRD's classes that is among `words`.
    pub(super) fn among(words: &str) -> Option<String> {
        let is_class = |word: &String| CLASSES.iter().any(|(name, _)| name == word);
        words.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase).find(is_class)
    }

    /// Its subclass, if that is not the SRD's.
    pub(super) fn lacks(&self) -> Option<String> {
        let (_, ours) = CLASSES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&self.name))?;
        let is_ours = self.subclass.is_empty() || ours.iter().any(|word| fold(&self.subclass).contains(word));
        (!is_ours).then(|| format!("{} (it has the SRD's subclass in its place)", self.subclass))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Armor {
    Light,
    Medium,
    Heavy,
    Shield,
}

/// The armor class in these pieces. With no armor, `natural` or its class's Unarmored Defense adds to it.
pub(super) fn armor_class(worn: &[(Armor, i64)], natural: i64, classes: &[Class], figures: &StatBlock) -> i64 {
    const UNARMORED: i64 = 10;
    const MEDIUM_LIMIT: i64 = 2;
    let [_, dexterity, constitution, _, wisdom, _] = figures.scores.map(|score| score.map_or(0, modifier));
    let shield = worn.iter().find(|(kind, _)| *kind == Armor::Shield).map(|&(_, bonus)| bonus);
    let armored = worn.iter().filter_map(|&(kind, base)| match kind {
        Armor::Light => Some(base + dexterity),
        Armor::Medium => Some(base + dexterity.min(MEDIUM_LIMIT)),
        Armor::Heavy => Some(base),
        Armor::Shield => None,
    });
    let defenses = classes.iter().map(|class| match class.name.to_lowercase().as_str() {
        "barbarian" => constitution,
        "monk" if shield.is_none() => wisdom,
        _ => 0,
    });
    armored.max().unwrap_or_else(|| UNARMORED + dexterity + defenses.fold(natural, i64::max)) + shield.unwrap_or(0)
}

fn style(name: &str) -> Option<Node> {
    FIGHTING_STYLE.kind.normalize("", &name.trim_start_matches("Fighting Style: ").into()).ok()
}

impl Character {
    pub(super) fn combatant(&self) -> Result<Table, InputError> {
        let known = self.classes.iter().rev().filter_map(|class| Some((Class::among(&class.name)?, class)));
        let Some((name, main)) = known.max_by_key(|(_, class)| class.level) else {
            let classes: Vec<_> = self.classes.iter().map(|class| class.name.as_str()).collect();
            let message = format!("{} has no class of the SRD: it has [{}]", self.figures.name, classes.join(", "));
            return Err(InputError::new(message).help("write its `ac`, `hp` and attacks in a sheet or a scenario"));
        };
        let mut made = Made { table: reader::read(&self.figures)? };
        // A class has scores and saves of its own, so those that equal a monster's default must be said too.
        let mut saves = Table::default();
        let is_known = self.figures.saves.iter().any(Option::is_some);
        for (position, ability) in ABILITIES.into_iter().enumerate() {
            self.figures.scores[position].into_iter().for_each(|score| made.table.set(ability, score));
            saves.set(ability, self.figures.saves[position].unwrap_or(self.figures.modifier(position)));
        }
        is_known.then(|| made.table.set("saves", saves));
        made.table.set("class", name);
        made.table.set("level", self.classes.iter().map(|class| class.level).sum::<i64>());
        main.lacks().into_iter().for_each(|subclass| made.leave_out(subclass));
        for other in self.classes.iter().filter(|class| !std::ptr::eq(*class, main)) {
            made.leave_out(format!("{} {} (those levels are played as {})", other.name, other.level, main.name));
        }
        if !self.race.is_empty() && !self.race.contains("Human") {
            made.leave_out(format!("any other traits of its race ({})", self.race));
        }
        self.arm(&mut made);
        self.choose_a_style(&mut made);
        choices::lay_over(&self.options, &mut made)?;

        // These feats only change figures that the sheet has worked out.
        let is_counted =
            |feat: &str| ["Resilient", "Tough", "Ability Score", "Skilled"].iter().any(|name| feat.starts_with(name));
        let feats = self.feats.iter().filter(|feat| !is_counted(feat) && style(feat).is_none());
        type Find = fn(&str) -> Option<String>;
        let lists: [(&str, Vec<_>, Find); 2] =
            [("feats", feats.collect(), known::feature), ("spells", self.spells.iter().collect(), known::spell)];
        for (key, names, find) in lists.into_iter().filter(|(_, names, _)| !names.is_empty()) {
            let (found, unknown): (Vec<_>, Vec<_>) =
                names.into_iter().map(|name| (name, find(name))).partition(|(_, found)| found.is_some());
            let found: indexmap::IndexSet<_> = found.into_iter().filter_map(|(_, found)| found).collect();
            made.table.set(key, found.into_iter().collect::<Node>());
            unknown.into_iter().for_each(|(name, _)| made.leave_out(name));
        }
        Ok(made.table)
    }

    /// One that is not played still takes the place of its class's. Defense is in its armor class, and so comes last.
    fn choose_a_style(&self, made: &mut Made) {
        let chosen = || self.options.iter().chain(&self.feats);
        for name in choices::OTHER_STYLES.iter().filter(|name| chosen().any(|it| choices::is_named(it, name))) {
            made.leave_out(*name);
            made.table.set(FIGHTING_STYLE.name, "none");
        }
        let best = chosen().filter_map(|name| style(name)).min_by_key(|style| style.says("defense"));
        best.into_iter().for_each(|style| made.table.set(FIGHTING_STYLE.name, style));
    }

    /// Gives it the weapon that it hits hardest with. With none, it keeps its class's.
    fn arm(&self, made: &mut Made) {
        let has_shield = self.figures.armor.contains("shield");
        let mut usable = Vec::new();
        for (name, bonus) in &self.weapons {
            match WEAPON.kind.normalize("", &name.as_str().into()).ok().and_then(|weapon| weapon.choice::<Weapon>()) {
                Some(weapon) => {
                    usable.extend((!has_shield || !weapon.is(Property::TwoHanded)).then_some((weapon, *bonus)))
                }
                None => made.leave_out(name),
            }
        }
        let is_monk = self.classes.iter().any(|class| class.name == "Monk");
        let worth = |&(weapon, bonus): &(Weapon, i64)| {
            let [strength, dexterity] = [STRENGTH, DEXTERITY].map(|ability| self.figures.modifier(ability));
            let own = match () {
                () if weapon.is(Property::Ranged) => dexterity,
                () if weapon.is(Property::Finesse) || is_monk => strength.max(dexterity),
                () => strength,
            };
            // In half points of damage. A magic bonus adds to the attack roll too.
            let dice = weapon.profile(Default::default());
            2 * own + 4 * bonus + i64::from(dice.dice * (dice.sides + 1))
        };
        usable.sort_by_key(|weapon| -worth(weapon));
        let held = |&(weapon, bonus): &(Weapon, i64)| match bonus {
            0 => Node::from(weapon.to_string()),
            _ => Table::of([("weapon", weapon.to_string().into()), ("bonus", bonus.into())]).into(),
        };
        let Some((main, others)) = usable.split_first() else { return };
        let is_light = |(weapon, _): &&(Weapon, i64)| weapon.is(Property::Light) && weapon.is_one_handed_melee();
        let second = others.iter().find(is_light).filter(|_| is_light(&main) && !has_shield).map(held);
        made.table.set("main_hand", held(main));
        made.table.set("off_hand", second.unwrap_or_else(|| if has_shield { "shield" } else { "none" }.into()));
    }
}
