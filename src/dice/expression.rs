//! Dice as people write them: `2d8+4`, `d20`, `2d10+1d8-1`, `2d6*8`.

use std::fmt;
use std::str::FromStr;

use super::Dice;

const MAX_DICE: u64 = 1000;
const MAX_SIDES: u64 = 1000;
const MAX_NUMBER: u64 = 1_000_000;

/// A sum of dice and a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Expression {
    pub terms: Vec<Term>,
    pub constant: i64,
}

/// `count` dice of `sides` sides, times `factor`, which is negative when they are subtracted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Term {
    pub count: u32,
    pub sides: u32,
    pub factor: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ExpressionError {
    #[error("dice are written like `2d8+4`, `d20` or `2d6*8`")]
    Malformed,
    #[error("it looks like a range; write dice instead, such as `2d6` for 2 to 12")]
    Range,
    #[error("only dice can be multiplied, as in `2d6*8`; here it could mean the number, the roll or several rolls")]
    StrayFactor,
    #[error("a roll needs at least 1 die of at least 1 side")]
    Zero,
    #[error("the limit is 1,000 dice in one expression")]
    TooManyDice,
    #[error("the limit is 1,000 sides to a die")]
    TooManySides,
    #[error("the limit for a number among dice is 1,000,000")]
    TooLarge,
}

impl Expression {
    #[inline]
    pub(crate) fn roll(&self, dice: &mut impl Dice) -> i64 {
        self.total(|term| term.factor * i64::from(dice.sum(term.count, term.sides)))
    }

    pub(crate) fn lowest(&self) -> i64 {
        self.total(|term| term.extremes().0)
    }

    pub(crate) fn highest(&self) -> i64 {
        self.total(|term| term.extremes().1)
    }

    /// The value, if no dice are rolled for it.
    pub(crate) fn fixed(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    #[inline]
    fn total(&self, value: impl FnMut(&Term) -> i64) -> i64 {
        self.constant + self.terms.iter().map(value).sum::<i64>()
    }

    /// Adds a product such as `2d6*8`, `8*2d6` or `4`.
    fn add(&mut self, sign: i64, product: &str) -> Result<(), ExpressionError> {
        let (mut factor, mut dice) = (1, None);
        for part in product.split('*') {
            match part.split_once('d') {
                Some(_) if dice.is_some() => return Err(ExpressionError::Malformed),
                Some((count, sides)) if count.trim().is_empty() => dice = Some((1, number(sides)?)),
                Some((count, sides)) => dice = Some((number(count)?, number(sides)?)),
                None => factor = number(part)?.saturating_mul(factor),
            }
        }
        if factor > MAX_NUMBER {
            return Err(ExpressionError::TooLarge);
        }
        let factor = sign * factor as i64;
        let so_far: u64 = self.terms.iter().map(|term| u64::from(term.count)).sum();
        match dice {
            None if product.contains('*') => return Err(ExpressionError::StrayFactor),
            None => self.constant += factor,
            Some((0, _) | (_, 0)) => return Err(ExpressionError::Zero),
            Some((count, _)) if count > MAX_DICE - so_far => return Err(ExpressionError::TooManyDice),
            Some((_, sides)) if sides > MAX_SIDES => return Err(ExpressionError::TooManySides),
            Some((count, sides)) => {
                self.terms.push(Term { count: count as u32, sides: sides as u32, factor });
            }
        }
        Ok(())
    }
}

impl Term {
    fn extremes(&self) -> (i64, i64) {
        let ones = self.factor * i64::from(self.count);
        let tops = ones * i64::from(self.sides);
        (ones.min(tops), ones.max(tops))
    }
}

fn number(text: &str) -> Result<u64, ExpressionError> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ExpressionError::Malformed);
    }
    // Too many digits is past every limit, and the caller knows which one to name.
    Ok(digits.parse().unwrap_or(u64::MAX))
}

impl From<i64> for Expression {
    fn from(constant: i64) -> Self {
        Self { terms: Vec::new(), constant }
    }
}

impl FromStr for Expression {
    type Err = ExpressionError;

    fn from_str(text: &str) -> Result<Self, ExpressionError> {
        let plain = (text.trim().to_ascii_lowercase()).replace(['x', '×'], "*").replace(['−', '–'], "-");
        if plain.split_once('-').is_some_and(|(low, high)| number(low).is_ok() && number(high).is_ok()) {
            return Err(ExpressionError::Range);
        }
        let mut expression = Self::default();
        let mut rest = plain.as_str();
        loop {
            let sign = if rest.starts_with('-') { -1 } else { 1 };
            rest = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let (product, after) = rest.split_at(rest.find(['+', '-']).unwrap_or(rest.len()));
            expression.add(sign, product)?;
            if after.is_empty() {
                return Ok(expression);
            }
            rest = after;
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (index, Term { count, sides, factor }) in self.terms.iter().enumerate() {
            let sign = match (index, factor) {
                (_, ..0) => "-",
                (0, _) => "",
                _ => "+",
            };
            write!(out, "{sign}{count}d{sides}")?;
            if factor.abs() != 1 {
                write!(out, "*{}", factor.abs())?;
            }
        }
        match self.constant {
            constant if self.terms.is_empty() => write!(out, "{constant}"),
            0 => Ok(()),
            constant => write!(out, "{constant:+}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::dice::Script;
    use crate::testing::seeded;

    #[test]
    fn every_accepted_spelling_has_the_right_range() {
        for (text, plain, lowest, highest) in [
            ("2d8+4", "2d8+4", 6, 20),
            ("d20", "1d20", 1, 20),
            ("2d10 + 1D8 − 1", "2d10+1d8-1", 2, 27),
            ("2d6 × 8", "2d6*8", 16, 96),
            ("2d6x8", "2d6*8", 16, 96),
            ("8x2d6", "2d6*8", 16, 96),
            ("10-1d4", "-1d4+10", 6, 9),
            ("-3", "-3", -3, -3),
        ] {
            let dice: Expression = text.parse().unwrap();
            assert_eq!((dice.to_string().as_str(), dice.lowest(), dice.highest()), (plain, lowest, highest));
        }
    }

    #[test]
    fn a_roll_multiplies_the_sum_of_its_dice() {
        let dice: Expression = "2d6*8-1d4+1".parse().unwrap();
        assert_eq!(dice.roll(&mut Script::new([7, 3])), 54);
    }

    #[test]
    fn nonsense_and_excess_are_refused() {
        use ExpressionError::*;
        for (text, error) in [
            ("", Malformed),
            ("2d", Malformed),
            ("2d6+", Malformed),
            ("2d6 4", Malformed),
            ("1d6*1d6", Malformed),
            ("2-12", Range),
            ("20 – 30", Range),
            ("2d6+3 x2", StrayFactor),
            ("0d6", Zero),
            ("2d0", Zero),
            ("600d6+401d4", TooManyDice),
            ("99999999999999999999999d6", TooManyDice),
            ("d1001", TooManySides),
            ("d6*1000001", TooLarge),
        ] {
            assert_eq!(text.parse::<Expression>(), Err(error), "{text}");
        }
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn whatever_parses_reads_back_as_printed(text in "[0-9dDx×*+−é -]{0,12}") {
            if let Ok(dice) = text.parse::<Expression>() {
                prop_assert!(dice.lowest() <= dice.highest());
                prop_assert_eq!(dice.to_string().parse(), Ok(dice));
            }
        }
    }
}
