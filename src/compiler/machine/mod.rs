//! The two ways to run a program: one fight a step at a time, and many fights a column at a time.

mod choices;
mod columns;
mod dice;
mod interpreter;
mod narration;
mod registers;
mod state;
mod stepper;
mod steps;

pub(crate) use columns::Columns;
pub(crate) use dice::FightDice;
pub(crate) use interpreter::Pace;
pub(crate) use narration::{Event, FieldValue};
pub(crate) use state::State;
pub(crate) use stepper::Stepper;
