//! A stat block as any format gives it: figures, and named paragraphs.

use super::prose::{Prose, phrase};

#[derive(Default)]
pub(super) struct StatBlock {
    pub name: String,
    /// Words with its size and type among them: "Large giant, chaotic evil".
    pub kind: String,
    pub armor_class: Option<i64>,
    /// What it wears, where a shield may be named.
    pub armor: String,
    pub hit_points: Option<i64>,
    pub speed: String,
    pub initiative: Option<i64>,
    /// By ability, from Strength.
    pub scores: [Option<i64>; 6],
    pub saves: [Option<i64>; 6],
    /// Each as a stat block words it: "cold; piercing from nonmagical attacks".
    pub resistances: String,
    /// To damage and to conditions.
    pub immunities: String,
    pub vulnerabilities: String,
    pub challenge: Option<f64>,
    pub legendary_actions: Option<i64>,
    /// Whether the format says that it is of 2024.
    pub is_revised: bool,
    pub paragraphs: Vec<Paragraph>,
    /// What the format gives in a form that is not read, or does not give at all.
    pub missing: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    LegendaryActions,
    /// Lair and mythic actions, which are not played.
    Other,
}

#[derive(Clone, Debug)]
pub(super) struct Paragraph {
    pub section: Section,
    /// With its remarks: "Fire Breath (Recharge 5-6)".
    pub title: String,
    /// With no markup.
    pub text: String,
}

pub(super) const ABILITIES: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
pub(super) const STRENGTH: usize = 0;
pub(super) const DEXTERITY: usize = 1;
pub(super) const CONSTITUTION: usize = 2;

/// The position of "Dex", "DEX" or "dexterity".
pub(super) fn ability(word: &str) -> Option<usize> {
    ABILITIES.iter().position(|name| name.eq_ignore_ascii_case(word) || name[..3].eq_ignore_ascii_case(word))
}

pub(super) fn modifier(score: i64) -> i64 {
    score.div_euclid(2) - 5
}

/// At a level or a challenge rating, which a file may give as anything.
pub(super) fn proficiency(level: i64) -> i64 {
    2 + (level - 1).max(0) / 4
}

impl StatBlock {
    pub(super) fn add(&mut self, section: Section, title: impl Into<String>, text: impl Into<String>) {
        self.paragraphs.push(Paragraph { section, title: title.into(), text: text.into() });
    }

    /// Reads "Dex +5, Con +3".
    pub(super) fn set_saves(&mut self, words: &str) {
        let mut words = Prose(words);
        while let Some(found) = words.take(phrase!(r"(?s).*?([A-Za-z]+)[ :]*([+-]?) ?(\d+)")) {
            if let Some(ability) = ability(&found[1]) {
                self.saves[ability] = format!("{}{}", &found[2], &found[3]).parse().ok();
            }
        }
    }

    /// Reads "1/4 (50 XP)" or "0.25".
    pub(super) fn set_challenge(&mut self, words: &str) {
        let words = words.replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8");
        self.challenge = phrase!(r"\s*(\d+(?:\.\d+)?)(?:/([248]))?").captures(&words).and_then(|found| {
            Some(found[1].parse::<f64>().ok()? / found.get(2).map_or(Some(1.0), |under| under.as_str().parse().ok())?)
        });
    }

    /// By its challenge rating.
    pub(super) fn proficiency(&self) -> i64 {
        proficiency(self.challenge.unwrap_or(0.0).min(100.0) as i64)
    }

    pub(super) fn modifier(&self, ability: usize) -> i64 {
        self.scores[ability].map_or(0, modifier)
    }
}
