//! A program laid out for running a step at a time, and the registers that a state of it holds.

use std::cell::RefCell;

use super::State;
use super::registers::Scratch;
use super::state::INLINE_WORDS;
use crate::compiler::Field;
use crate::compiler::ir::{Class, Exit, Instruction, Names, Section, Value};
use crate::compiler::lower::Lowered;
use crate::compiler::schedule::{Audience, Live, Role, live_at_pauses, schedule};

pub(super) struct Operation {
    pub action: Action,
    pub is_narration: bool,
    /// Its place in `Stepper::live`.
    pub pause: u32,
}

#[repr(u8)]
pub(super) enum Action {
    Run(Instruction),
    Exit(Exit),
}

/// A program as one list, in which an exit leads to a position.
pub(crate) struct Stepper {
    pub(super) lines: Vec<Operation>,
    /// By [`Section`].
    pub(super) entries: [u32; 4],
    pub(super) registers: [u32; 3],
    field_registers: [u32; 3],
    /// For each roll and choice. The first is for everywhere else, and is empty.
    live: Vec<Live>,
    pub(super) names: Names,
    /// Each field with its value for each owner.
    pub(super) fields: Vec<(Field, Vec<Value>)>,
    pub(super) heroes: usize,
    pub(super) says_anything: bool,
    pub(super) has_choices: bool,
}

thread_local! {
    pub(super) static SCRATCH: RefCell<Scratch> = RefCell::default();
}

impl Stepper {
    pub(in crate::compiler) fn new(lowered: &Lowered, fields: &[Field], heroes: usize) -> Self {
        let mut code = schedule(lowered, Audience::Stepping);
        let live = std::iter::once(Live::default()).chain(live_at_pauses(&mut code)).collect();
        let mut starts = vec![0];
        code.blocks.iter().for_each(|block| starts.push(starts[starts.len() - 1] + block.instructions.len() + 1));
        let (mut lines, mut pauses) = (Vec::new(), 0);
        for (mut block, roles) in code.blocks.into_iter().zip(code.roles) {
            for (instruction, role) in block.instructions.into_iter().zip(roles) {
                let is_narration = role == Role::Narration;
                let is_pause = matches!(instruction, Instruction::Roll { .. } | Instruction::Choose { .. });
                pauses += u32::from(is_pause);
                lines.push(Operation {
                    action: Action::Run(instruction),
                    is_narration,
                    pause: if is_pause { pauses } else { 0 },
                });
            }
            block.exit.retarget(|target| starts[target]);
            lines.push(Operation { action: Action::Exit(block.exit), is_narration: false, pause: 0 });
        }
        let has = |test: fn(&Instruction) -> bool| {
            lines.iter().any(|line| matches!(&line.action, Action::Run(it) if test(it)))
        };
        Self {
            entries: code.entries.map(|block| starts[block] as u32),
            registers: code.registers,
            field_registers: code.field_registers,
            live,
            names: lowered.names.clone(),
            fields: fields.iter().cloned().zip(lowered.fields.iter().cloned()).collect(),
            heroes,
            says_anything: has(|it| matches!(it, Instruction::Say(_))),
            has_choices: has(|it| matches!(it, Instruction::Choose { .. })),
            lines,
        }
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.has_choices
    }

    /// Whether the first round is still to come.
    pub(crate) fn is_starting(&self, state: &State) -> bool {
        state.position < self.entries[Section::Round as usize]
    }

    /// The most that a state takes. A list is guessed at.
    pub(crate) fn state_bytes(&self) -> usize {
        const BYTES: [usize; 3] = [4, 8, 200];
        let fields: usize = self.field_registers.iter().zip(BYTES).map(|(&count, bytes)| count as usize * bytes).sum();
        let live = self.live.iter().map(|live| live.essential.iter().map(|reg| BYTES[reg.class as usize]).sum());
        let bytes = fields + live.max().unwrap_or(0);
        size_of::<State>() + if bytes > INLINE_WORDS * BYTES[Class::Whole as usize] { bytes } else { 0 }
    }

    /// The instruction that `state` stands before.
    #[inline]
    pub(super) fn next_instruction(&self, state: &State) -> Option<&Instruction> {
        if let Action::Run(instruction) = &self.lines[state.position as usize].action {
            Some(instruction)
        } else {
            None
        }
    }

    #[inline]
    pub(super) fn with_registers<T>(&self, state: &State, read: impl FnOnce(&mut Scratch) -> T) -> T {
        SCRATCH.with_borrow_mut(|scratch| {
            self.restore(state, scratch);
            read(scratch)
        })
    }

    #[inline]
    fn live_at(&self, state: &State) -> &Live {
        &self.live[self.lines[state.position as usize].pause as usize]
    }

    #[inline]
    pub(super) fn restore(&self, state: &State, scratch: &mut Scratch) {
        scratch.make_room(self.registers);
        state.restore(scratch, self.field_registers, self.live_at(state));
    }

    #[inline]
    pub(super) fn save(&self, state: &mut State, scratch: &Scratch, is_narrated: bool) {
        state.save(scratch, self.field_registers, self.live_at(state), is_narrated);
    }
}
