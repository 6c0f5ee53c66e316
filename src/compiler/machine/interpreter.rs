//! The loop that runs one fight's instructions, from one pause to the next.

use super::choices::place_of;
use super::dice::ResolvedRoll;
use super::narration::{Event, Narrator};
use super::registers::{Memory, Scratch};
use super::stepper::Action;
use super::{State, Stepper};
use crate::compiler::Diagnostic;
use crate::compiler::ir::{Exit, Instruction, Registers, Section, parse_dice};
use crate::compiler::limits::MAX_TURNS;
use crate::dice::Dice;
use crate::engine::{MetricId, Observer, OptionId};

const END_THE_LOOP: &str = "see that something in the loop changes what it tests; best play follows every roll, \
    however unlikely, so a die that explodes needs a cap, as in `while face == 6 and total < 100:`";

/// How far a step goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    /// To the next roll or choice, with this option or else the usual one taken in any choice that it opens with.
    Short(Option<OptionId>),
    /// To the end of the round, by the usual play.
    Round,
}

/// Why running stopped.
pub(super) enum Halt {
    Paused,
    Exit(Exit),
    Fault(Diagnostic),
}

impl Stepper {
    /// The position of the choice that a round comes to before it does anything. To wait there saves a state.
    pub(super) fn opening_choice(&self, scratch: &mut Scratch, is_narrated: bool) -> Option<u32> {
        let mut position = self.entries[Section::Round as usize] as usize;
        loop {
            let line = &self.lines[position];
            position += 1;
            match &line.action {
                Action::Run(Instruction::Compute(..) | Instruction::Move(..)) if line.is_narration && !is_narrated => {}
                Action::Run(Instruction::Compute(to, formula)) => scratch.compute(*to, formula, &self.names),
                Action::Run(Instruction::Move(to, from)) => scratch.copy(*to, *from),
                Action::Run(Instruction::Choose { .. }) => return Some(position as u32 - 1),
                &Action::Exit(Exit::Jump(target)) => position = target,
                &Action::Exit(Exit::Branch { test, yes, no }) => {
                    position = if scratch.whole(test) != 0 { yes } else { no }
                }
                _ => return None,
            }
        }
    }

    /// Runs from the position of `state`, and moves only that and its count of turns.
    #[inline]
    pub(super) fn run<O: Observer<Event>>(
        &self,
        state: &mut State,
        scratch: &mut Scratch,
        pace: Pace,
        dice: &mut impl Dice,
        observer: &mut O,
    ) -> Halt {
        let (first, names) = (state.position as usize, &self.names);
        let mut narrator = O::READS_EVENTS.then(|| Narrator::new(self, scratch));
        let (mut position, mut has_moved, mut has_rolled) = (first, false, false);
        let halt = loop {
            let line = &self.lines[position];
            let instruction = match &line.action {
                Action::Run(instruction) => instruction,
                &Action::Exit(exit) => {
                    (position, has_moved) = match exit {
                        Exit::Jump(target) => (target, true),
                        Exit::Branch { test, yes, no } => (if scratch.whole(test) != 0 { yes } else { no }, true),
                        _ => break Halt::Exit(exit),
                    };
                    continue;
                }
            };
            match *instruction {
                _ if line.is_narration && !O::READS_EVENTS => {}
                Instruction::Compute(to, ref formula) => scratch.compute(to, formula, names),
                Instruction::Move(to, from) => scratch.copy(to, from),
                Instruction::Define(_) => {}
                Instruction::Store { field, owner, owners, value } => {
                    scratch.copy(scratch.owned(field, owner, owners), value)
                }
                Instruction::Roll { to, ref roll, ref purpose } => {
                    let resolved = ResolvedRoll::of(roll, scratch, names);
                    let is_certain = matches!(resolved, ResolvedRoll::Certain(_));
                    if has_rolled && !is_certain && pace != Pace::Round {
                        break Halt::Paused;
                    }
                    let result = resolved.roll(dice.purpose(|| names.plain(&purpose.read(scratch, names))));
                    if let Some(narrator) = narrator.as_mut().filter(|_| !is_certain) {
                        narrator.rolled(scratch, &resolved, purpose, result, observer);
                    }
                    scratch.set_whole(to, result);
                    has_rolled |= !is_certain;
                }
                Instruction::Choose { to, usual, ref options, .. } => {
                    let option = match pace {
                        Pace::Short(_) if has_moved || position != first => break Halt::Paused,
                        Pace::Short(option) => option,
                        Pace::Round => None,
                    };
                    let place = option
                        .and_then(|it| place_of(it, options.as_ref(), scratch, names))
                        .unwrap_or(scratch.whole(usual));
                    if let Some(narrator) = &mut narrator {
                        narrator.chose(scratch, instruction, place, observer);
                    }
                    scratch.set_whole(to, place);
                }
                Instruction::Check { test, operands: [a, b], ref message, span } => {
                    if test.apply(scratch.whole(a), scratch.whole(b)) != 0 {
                        break Halt::Fault(span.error(message.read(scratch, names).as_str()));
                    }
                }
                Instruction::CheckDice { ref text, span } => {
                    if let Err(why) = parse_dice(text.read(scratch, names).as_str()) {
                        break Halt::Fault(span.error(why));
                    }
                }
                Instruction::Turn(span) => {
                    state.turns += 1;
                    if state.turns > MAX_TURNS {
                        let fault =
                            span.error("this round does not end: its loops are past the limit of 1,000,000 turns");
                        break Halt::Fault(fault.help(END_THE_LOOP));
                    }
                }
                Instruction::Count { metric, amount } => observer.count(MetricId(metric), scratch.whole(amount) as u64),
                Instruction::Say(ref text) => observer.event(|| Event::said(names.plain(&text.read(scratch, names)))),
            }
            position += 1;
        };
        if let Some(narrator) = &mut narrator {
            narrator.note_changes(scratch, observer);
        }
        state.position = position as u32;
        halt
    }
}
