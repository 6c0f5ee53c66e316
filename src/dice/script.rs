//! Dice that say what they are told to, for testing rules.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::{Dice, Weights};

/// Answers each roll with the next number of a list: the face of a die, the total of a sum,
/// 1 or 0 for a chance, the index of a pick.
///
/// # Panics
/// A roll panics if the list has run out, or if the dice could not have given the next number.
///
/// ```
/// use oddsmith::{Dice, Script};
///
/// let mut dice = Script::new([9, 20]);
/// assert_eq!((dice.sum(2, 6), dice.die(20)), (9, 20));
/// assert!(dice.is_spent());
/// ```
#[derive(Clone, Debug)]
pub struct Script(VecDeque<u32>);

impl Script {
    /// Dice that give `answers` in order.
    pub fn new(answers: impl IntoIterator<Item = u32>) -> Self {
        Self(answers.into_iter().collect())
    }

    /// Whether every answer has been used.
    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    #[track_caller]
    fn answer(&mut self, possible: RangeInclusive<u32>) -> u32 {
        match self.0.pop_front() {
            Some(answer) if possible.contains(&answer) => answer,
            Some(answer) => panic!("the script gave {answer} for a roll in {possible:?}"),
            None => panic!("the script has no answer left for a roll in {possible:?}"),
        }
    }
}

impl Dice for Script {
    #[track_caller]
    fn die(&mut self, sides: u32) -> u32 {
        self.answer(1..=sides)
    }

    #[track_caller]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        self.answer(count..=count * sides)
    }

    #[track_caller]
    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        self.answer(u32::from(favorable >= total)..=u32::from(favorable > 0)) == 1
    }

    #[track_caller]
    fn pick(&mut self, weights: &Weights) -> usize {
        self.answer(0..=weights.probabilities().len() as u32 - 1) as usize
    }
}
