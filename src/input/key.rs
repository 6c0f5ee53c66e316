//! The keys that a table may hold. One declaration serves errors, paths, roster headers and the JSON Schema.

/// The limit for a stat, a bonus or a house rule's number.
pub(crate) const MAX_STAT: i64 = 100_000;
pub(crate) const MAX_HEALTH: i64 = 1_000_000;
/// How many lists and tables a value may be within.
pub(super) const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Key {
    pub name: &'static str,
    /// Other names that mean the same, in lower case and US spelling. Case, spacing and British forms need none.
    pub aliases: &'static [&'static str],
    pub kind: Kind,
    pub doc: &'static str,
}

impl Key {
    pub(crate) const fn new(name: &'static str, kind: Kind, doc: &'static str) -> Self {
        Self { name, aliases: &[], kind, doc }
    }

    pub(crate) const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}

/// What a value may be, and what it is once normalized.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind {
    /// A `Flag`.
    Flag,
    /// A `Whole` within these bounds.
    Whole(i64, i64),
    /// A `Decimal` within these bounds.
    Decimal(f64, f64),
    /// A `Whole`, or the `Text` of dice that can only roll within these bounds.
    Dice(i64, i64),
    /// `Text` that is not blank.
    Text,
    /// The `Text` of one of the names.
    Choice(NameSet),
    /// A `List`. One item may be written without the brackets.
    List(&'static Kind),
    /// A `Table` with some of these keys.
    Table(&'static [Key]),
    /// A `Table` with any keys, in lower case, and values of one kind.
    Map(&'static Kind),
    /// The first of these that fits.
    Either(&'static [Kind]),
    /// Any value, as it was written. Its ruleset holds it to its keys later, as it must one with formulas.
    Deferred,
}

impl Kind {
    /// A whole number from 0 to the limit for a stat.
    pub(crate) const STAT: Self = Self::Whole(0, MAX_STAT);
    /// A divisor, a die or anything else that means nothing at 0.
    pub(crate) const POSITIVE: Self = Self::Whole(1, MAX_STAT);
    /// A whole number of either sign.
    pub(crate) const BONUS: Self = Self::Whole(-MAX_STAT, MAX_STAT);

    pub(crate) const fn choice(what: &'static str, names: &'static [&'static str]) -> Self {
        Self::Choice(NameSet { what, names, synonyms: &[] })
    }

    /// The form of this kind that has parts, if any.
    pub(crate) fn container(self) -> Option<Self> {
        match self {
            Self::Table(_) | Self::Map(_) | Self::List(_) => Some(self),
            Self::Either(kinds) => kinds.iter().copied().find_map(Self::container),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct NameSet {
    /// What the names are names of: "weapon".
    pub what: &'static str,
    pub names: &'static [&'static str],
    /// Other words, each with the name that it stands for.
    pub synonyms: &'static [(&'static str, &'static str)],
}
