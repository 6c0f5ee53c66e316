//! What a rules file declares, and what a scenario gives it.

use std::sync::Arc;

use super::Span;
use crate::dice::Expression;

/// The two classes of a rules file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum Owner {
    Combatant,
    Fight,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub owner: Owner,
    pub name: Arc<str>,
    pub span: Span,
    pub kind: FieldKind,
    /// Whether a combatant stands while it is above 0.
    pub is_health: bool,
    pub help: Option<String>,
    /// None if it is required, or is working state.
    pub default: Option<Given>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FieldKind {
    Whole,
    Health,
    Float,
    Flag,
    Dice,
    Literal(Vec<Arc<str>>),
    /// Working state, which no scenario sets. `is_whole` if it is declared `int` or `bool`.
    Working {
        is_whole: bool,
    },
}

/// The value of a key.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Given {
    Flag(bool),
    Whole(i32),
    Float(f64),
    Text(Arc<str>),
    /// A whole number that is rolled at the start of each fight.
    Rolled(Arc<Expression>),
}

/// What `count` or `mark` counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct MetricDef {
    pub name: Arc<str>,
    pub span: Span,
    /// Whether it is by `mark`, and so counts once in a fight.
    pub is_mark: bool,
}

/// Who fights, and with what.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    /// As the scenario gives them: the heroes, and then the enemies.
    pub names: Vec<Arc<str>>,
    /// As reports show them, with namesakes numbered.
    pub labels: Vec<Arc<str>>,
    pub heroes: usize,
    /// For each field that is a key, its value for each combatant, or for the fight. Empty for working state.
    pub values: Vec<Vec<Given>>,
}
