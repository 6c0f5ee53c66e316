//! Runs one fight a step at a time, for replays, the solver and the companion.
//!
//! A step makes at most one choice and then one roll, and pauses before the next, so that the solver merges states
//! within a round.

use super::interpreter::{Halt, Pace};
use super::narration::Event;
use super::registers::Scratch;
use super::stepper::{Action, Operation, SCRATCH};
use super::{State, Stepper};
use crate::compiler::Diagnostic;
use crate::compiler::ir::{Exit, Instruction, Registers, Section};
use crate::dice::{Dice, Script};
use crate::engine::{Observer, Step};

impl Stepper {
    pub(crate) fn start(&self) -> State {
        let (mut scratch, mut state) = (Scratch::default(), State::default());
        scratch.make_room(self.registers);
        state.position = self.entries[Section::Setup as usize];
        self.run(&mut state, &mut scratch, Pace::Round, &mut Script::new([]), &mut ());
        state.position = self.entries[Section::Start as usize];
        self.save(&mut state, &scratch, false);
        state
    }

    pub(crate) fn step<O: Observer<Event>>(
        &self,
        state: &mut State,
        pace: Pace,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Step {
        SCRATCH.with_borrow_mut(|scratch| {
            let round = self.entries[Section::Round as usize];
            let is_starting = self.is_starting(state);
            self.restore(state, scratch);
            let step = match self.run(state, scratch, pace, dice, observer) {
                Halt::Paused => Ok(Step::Continue),
                Halt::Fault(fault) => Err(fault),
                Halt::Exit(exit) => {
                    (state.position, state.turns) = (round, 0);
                    match exit {
                        Exit::End(outcome) => self.try_finish(scratch).map(|()| Step::Over(outcome)),
                        _ => {
                            if self.has_choices && pace != Pace::Round {
                                state.position = self.opening_choice(scratch, O::READS_EVENTS).unwrap_or(round);
                            }
                            Ok(if is_starting { Step::Continue } else { Step::NEXT_ROUND })
                        }
                    }
                }
            };
            if step.is_err() {
                state.position = round;
            }
            self.save(state, scratch, O::READS_EVENTS);
            step.unwrap_or_else(|fault| {
                state.set_fault(fault);
                Step::Fault
            })
        })
    }

    /// Runs `finish`, and gives each combatant's health.
    pub(crate) fn finish<O: Observer<Event>>(
        &self,
        state: &State,
        observer: &mut O,
        mut report: impl FnMut(&mut O, usize, i32),
    ) {
        self.with_registers(state, |scratch| {
            for (member, health) in
                self.fields.iter().filter(|(field, _)| field.is_health).flat_map(|(_, all)| all).enumerate()
            {
                report(observer, member, scratch.whole(health.operand()));
            }
            self.run(&mut self.at_finish(), scratch, Pace::Round, &mut Script::new([]), observer);
        });
    }

    /// Whether `finish` would fault. The state then holds the fault.
    pub(crate) fn faults_in_finish(&self, state: &mut State) -> bool {
        self.with_registers(state, |scratch| self.try_finish(scratch)).map_err(|fault| state.set_fault(fault)).is_err()
    }

    fn at_finish(&self) -> State {
        let mut state = State::default();
        state.position = self.entries[Section::Finish as usize];
        state
    }

    fn try_finish(&self, scratch: &Scratch) -> Result<(), Diagnostic> {
        let can_fault =
            |line: &Operation| matches!(line.action, Action::Run(Instruction::Check { .. } | Instruction::Turn(_)));
        if self.lines[self.entries[Section::Finish as usize] as usize..].iter().any(can_fault)
            && let Halt::Fault(fault) =
                self.run(&mut self.at_finish(), &mut scratch.clone(), Pace::Round, &mut Script::new([]), &mut ())
        {
            return Err(fault);
        }
        Ok(())
    }
}
