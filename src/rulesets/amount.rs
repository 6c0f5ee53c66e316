//! The value of a stat, in a form that can be added to.

use std::fmt;

use crate::dice::Expression;
use crate::input::Value;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Amount {
    Whole(i64),
    Decimal(f64),
    /// With the text that follows them in their setting, such as " slashing".
    Dice(Expression, String),
}

impl Amount {
    /// Dice take the change on their constant: 2d6 plus 1 is 2d6+1.
    pub(crate) fn plus(&self, change: i64) -> Self {
        match self {
            Self::Whole(whole) => Self::Whole(whole + change),
            // Rounded, or 7.2 - 7 would read 0.20000000000000018.
            Self::Decimal(decimal) => Self::Decimal(((decimal + change as f64) * 1e6).round() / 1e6),
            Self::Dice(dice, rest) => {
                Self::Dice(Expression { constant: dice.constant + change, ..dice.clone() }, rest.clone())
            }
        }
    }

    /// As its setting takes it.
    pub(crate) fn to_value(&self) -> Value {
        match self {
            Self::Whole(whole) => Value::Whole(*whole),
            Self::Decimal(decimal) => Value::Decimal(*decimal),
            Self::Dice(dice, rest) => Value::Text(format!("{dice}{rest}")),
        }
    }
}

impl From<i64> for Amount {
    fn from(whole: i64) -> Self {
        Self::Whole(whole)
    }
}

impl From<u32> for Amount {
    fn from(whole: u32) -> Self {
        Self::Whole(whole.into())
    }
}

impl From<Expression> for Amount {
    fn from(dice: Expression) -> Self {
        dice.fixed().map_or_else(|| Self::Dice(dice, String::new()), Self::Whole)
    }
}

/// The number or the dice alone.
impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Whole(whole) => whole.fmt(out),
            Self::Decimal(decimal) => decimal.fmt(out),
            Self::Dice(dice, _) => dice.fmt(out),
        }
    }
}
