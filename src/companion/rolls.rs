//! The rolls of a fight, by the program or by the reader. A step is run again with each of the reader's answers,
//! until it asks for nothing more.

use std::fmt;
use std::ops::RangeInclusive;

use crate::dice::{Dice, Stream, Weights};
use crate::text::counted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct DiceRoll {
    pub count: u32,
    pub sides: u32,
}

impl DiceRoll {
    pub(super) fn totals(self) -> RangeInclusive<u32> {
        self.count..=self.count * self.sides
    }

    /// A real d10 shows its 10 as 0, and a pair of them shows 100 as 00.
    pub(super) fn shows_zero(self) -> bool {
        matches!(self.sides, 10 | 100)
    }

    /// The total that `text` gives, either as one number or as each die's face: `9`, `4 5` or `4+5`.
    pub(super) fn read(self, text: &str) -> Result<u32, String> {
        let numbers = text.split([' ', '+', ',']).filter(|word| !word.is_empty()).map(|word| word.parse().ok());
        let mut numbers = numbers.collect::<Option<Vec<u32>>>().unwrap_or_default();
        if self.shows_zero() && numbers.len() == self.count as usize {
            numbers.iter_mut().filter(|face| **face == 0).for_each(|face| *face = self.sides);
        }
        let totals = self.totals();
        match &numbers[..] {
            &[total] if totals.contains(&total) => Ok(total),
            [] | [_] => Err(format!("{self} gives a total from {} to {}.", totals.start(), totals.end())),
            faces if faces.len() != self.count as usize => {
                Err(format!("{self} shows {}, and that is {}.", counted(self.count, "face"), faces.len()))
            }
            faces => match faces.iter().find(|face| !(1..=self.sides).contains(face)) {
                Some(face) => Err(format!("A d{0} has no {face}: its faces are 1 to {0}.", self.sides)),
                None => Ok(faces.iter().sum()),
            },
        }
    }
}

impl fmt::Display for DiceRoll {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}d{}", self.count, self.sides)
    }
}

/// A roll that the reader must make.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct RollRequest {
    pub roll: DiceRoll,
    /// To follow "Roll 2d6 for".
    pub purpose: String,
    /// The step's rolls before it.
    pub earlier: Vec<u32>,
}

/// The dice of one step. They give the answers that they were handed, and then those of the stream.
/// If the reader rolls, the first real roll without an answer is noted, and the step is not to be kept.
pub(super) struct AnsweredDice<I> {
    given: I,
    stream: Stream,
    reader_rolls: bool,
    purpose: String,
    /// Every answer so far.
    pub answers: Vec<u32>,
    pub missing: Option<RollRequest>,
    /// Whether they were handed an answer that the dice could not give.
    pub was_misled: bool,
}

impl<I: Iterator<Item = u32>> AnsweredDice<I> {
    pub(super) fn new(given: I, stream: Stream, reader_rolls: bool) -> Self {
        let (purpose, answers, missing, was_misled) = Default::default();
        Self { given, stream, reader_rolls, purpose, answers, missing, was_misled }
    }

    /// The next answer among `possible`. `drawn` is the stream's, which moves on whether or not it is used.
    fn answer(&mut self, given: Option<u32>, possible: RangeInclusive<u32>, drawn: u32) -> u32 {
        self.was_misled |= given.is_some_and(|given| !possible.contains(&given));
        let answer = given.filter(|given| possible.contains(given)).unwrap_or(drawn);
        self.answers.push(answer);
        answer
    }

    /// `remark` follows the purpose.
    fn roll(&mut self, roll: DiceRoll, remark: &str) -> u32 {
        if roll.totals().count() == 1 {
            return roll.count;
        }
        let (given, drawn) = (self.given.next(), self.stream.sum(roll.count, roll.sides));
        if given.is_none() && self.reader_rolls && self.missing.is_none() {
            let purpose = format!("{}{remark}", self.purpose);
            self.missing = Some(RollRequest { roll, purpose, earlier: self.answers.clone() });
        }
        self.answer(given, roll.totals(), drawn)
    }
}

impl<I: Iterator<Item = u32>> Dice for AnsweredDice<I> {
    fn die(&mut self, sides: u32) -> u32 {
        self.sum(1, sides)
    }

    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        self.roll(DiceRoll { count, sides }, "")
    }

    /// A chance that no real die can give is drawn by the program.
    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        if favorable == 0 || favorable >= total {
            return favorable > 0;
        }
        if let Some((faces, sides)) = as_die(favorable, total) {
            let remark = if faces == 1 { " (on a 1)".to_owned() } else { format!(" (on {faces} or less)") };
            return self.roll(DiceRoll { count: 1, sides }, &remark) <= faces;
        }
        let (given, drawn) = (self.given.next(), self.stream.chance(favorable, total));
        self.answer(given, 0..=1, drawn.into()) == 1
    }

    /// A pick with uneven weights is drawn by the program.
    fn pick(&mut self, weights: &Weights) -> usize {
        let chances: Vec<_> = weights.probabilities().collect();
        if chances.iter().all(|&chance| chance == chances[0]) {
            return self.die(chances.len() as u32) as usize - 1;
        }
        let (given, drawn) = (self.given.next(), self.stream.pick(weights));
        self.answer(given, 0..=chances.len() as u32 - 1, drawn as u32) as usize
    }

    fn purpose(&mut self, text: impl FnOnce() -> String) -> &mut Self {
        self.purpose = text();
        self
    }
}

/// The chance as so many faces of a die with so many sides: as it is stated, or else on a die that people own.
fn as_die(favorable: u64, total: u64) -> Option<(u32, u32)> {
    const COMMON_DICE: [u32; 7] = [6, 10, 20, 4, 8, 12, 100];
    const MOST_SIDES: u64 = 100;
    const ROUNDING: f64 = 1e-7;
    if total <= MOST_SIDES {
        return Some((favorable as u32, total as u32));
    }
    COMMON_DICE.into_iter().find_map(|sides| {
        let faces = favorable as f64 / total as f64 * f64::from(sides);
        let whole = faces.round() as u32;
        ((faces - faces.round()).abs() < ROUNDING && (1..sides).contains(&whole)).then_some((whole, sides))
    })
}
