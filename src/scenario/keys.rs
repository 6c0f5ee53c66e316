//! The keys at the top of a scenario and in its `[run]` table. A roster file may have some of the first too.

use strum::VariantNames;

use crate::engine::{MAX_FIGHTS, MAX_ROUNDS, Play, Side};
use crate::input::{InputError, Key, Kind, NewerFormat, Node, Table, find_key, fold};
use crate::rulesets::Ruleset;
use crate::text::list_or;

/// The newest format that this release reads, and the one it writes.
pub(super) const FORMAT_VERSION: i64 = 1;

/// Stands for the tables whose keys are known only once the ruleset is.
const BY_RULESET: Kind = Kind::Table(&[]);

pub(super) const FORMAT: Key =
    Key::new("format", Kind::Whole(1, i64::MAX), "The version of the file format; default 1");
pub(super) const RULESET: Key =
    Key::new("ruleset", Kind::Text, "Which rules the fight follows: a name, or a rules file relative to this one");
pub(super) const TITLE: Key = Key::new("name", Kind::Text, "What reports call the scenario; default: the file's stem");
pub(super) const ROSTERS: Key =
    Key::new("rosters", Kind::List(&Kind::Text), "Files of named combatants, relative to this one");
pub(super) const HERO: Key = Key::new("hero", BY_RULESET, "The side whose chances are reported").or(&["heroes"]);
pub(super) const ENEMY: Key = Key::new("enemy", BY_RULESET, "Its opponents").or(&["enemies"]);
pub(super) const RULES: Key = Key::new("rules", BY_RULESET, "House rules");
pub(super) const RUN: Key = Key::new("run", Kind::Table(RUN_KEYS), "How to simulate; a flag of the same name wins");
pub(super) const EXPECT: Key = Key::new(
    "expect",
    Kind::Map(&Kind::List(&Kind::Decimal(f64::MIN, f64::MAX))),
    "For `check`: each metric with its [lowest, highest] value",
);
pub(super) const TEXT: Key = Key::new("text", Kind::Text, "The whole file");
pub(super) const RULES_FILE: Key = Key::new(
    "rules_file",
    Kind::Table(&[TEXT]),
    "The rules file that `ruleset` names, which is then not read. A report writes it, so that it runs anywhere",
);
pub(crate) const TOP_KEYS: &[Key] = &[FORMAT, RULESET, TITLE, ROSTERS, HERO, ENEMY, RULES, RUN, EXPECT, RULES_FILE];

pub(super) const FIGHT_COUNT: Kind = Kind::Whole(1, MAX_FIGHTS as i64);

pub(super) const FIGHTS: Key =
    Key::new("fights", Kind::Either(&[FIGHT_COUNT, Kind::Text]), "How many fights to play; default 1,000,000");
pub(super) const PRECISION: Key = Key::new(
    "precision",
    Kind::Either(&[Kind::Decimal(0.0, 1.0), Kind::Text]),
    "Instead of `fights`: play until the win interval's half-width is at most this",
);
pub(super) const SEED: Key = Key::new("seed", Kind::Text, "A whole number, or \"random\"; default 1");
pub(super) const ROUND_CAP: Key =
    Key::new("max_rounds", Kind::Whole(1, MAX_ROUNDS as i64), "A fight still going after this round is a draw");
pub(super) const PLAY: Key = Key::new(
    "play",
    Kind::choice("play", Play::VARIANTS),
    "Who makes the best choices: nobody (usual, the default), the heroes (best) or both sides (both)",
);
pub(super) const DRAW_WORTH: Key = Key::new(
    "draw_worth",
    Kind::Decimal(0.0, 1.0),
    "The part of a win that an escape is worth to best play; default 0",
);
pub(crate) const RUN_KEYS: &[Key] = &[FIGHTS, PRECISION, SEED, ROUND_CAP, PLAY, DRAW_WORTH];

/// The tables whose keys are declared, each after the word that starts its paths.
pub(crate) fn setting_tables(ruleset: &dyn Ruleset) -> impl Iterator<Item = (&'static str, &'static [Key])> {
    let [heroes, enemies] = Side::BOTH.map(|side| ruleset.combatant_keys(side));
    [(HERO.name, heroes), (ENEMY.name, enemies), (RULES.name, ruleset.rule_keys()), (RUN.name, RUN_KEYS)].into_iter()
}

/// Says where an unknown key belongs, if another table of a scenario has it.
pub(super) fn point_to_table(ruleset: &dyn Ruleset, error: InputError) -> InputError {
    let Some(key) = error.stray_key() else { return error };
    let has_it = |keys: &[Key]| find_key(keys, key).is_some();
    let tables: Vec<_> =
        setting_tables(ruleset).filter(|(_, keys)| has_it(keys)).map(|(name, _)| format!("[{name}]")).collect();
    let place = match () {
        () if has_it(TOP_KEYS) && (tables.is_empty() || side_named(key).is_some()) => {
            "at the top of the file, before any table".to_owned()
        }
        () if tables.is_empty() => return error,
        () => format!("directly under {}", list_or(tables)),
    };
    // `spell` is a key of [rules], and also a slip of `spells`.
    let slip = error.advice().filter(|advice| advice.ends_with('?')).map(|advice| format!("; or {advice}"));
    let help = format!("`{key}` belongs {place}{}", slip.unwrap_or_default());
    error.help(help)
}

/// The side that a key such as `enemy` or `heroes` lists.
pub(super) fn side_named(key: &str) -> Option<Side> {
    find_key(&[HERO, ENEMY], key).map(|key| if key.name == HERO.name { Side::Hero } else { Side::Enemy })
}

/// A newer format may have keys that we do not know, so its number is read before them.
pub(super) fn check_format(document: &Table) -> Result<(), InputError> {
    if let Some(format) = top_value(document, FORMAT)?
        && let Some(newer) = format.whole().and_then(|found| NewerFormat::detect(found, FORMAT_VERSION))
    {
        return Err(newer.refuse("this file").or_at(&format.origin));
    }
    Ok(())
}

pub(super) fn top_value(document: &Table, key: Key) -> Result<Option<Node>, InputError> {
    let entry = document.entries.iter().find(|entry| fold(&entry.key) == key.name);
    entry.map(|entry| key.kind.normalize(key.name, &entry.node)).transpose()
}
