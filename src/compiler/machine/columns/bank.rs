//! The registers of all lanes.

use super::super::FightDice;
use super::super::dice::ResolvedRoll;
use super::super::registers::Memory;
use super::lanes::{Column, LANES, List, Mask};
use super::plan::Plan;
use crate::compiler::ir::{Instruction, Names, Object, Operand, Reg, Registers, parse_dice};
use crate::engine::Faulted;

pub(super) struct Bank {
    pub wholes: Vec<Column<i32>>,
    pub floats: Vec<Column<f64>>,
    objects: Vec<Column<Object>>,
    /// By whole register, where it holds a test.
    pub masks: Vec<Mask>,
    /// By metric, what each fight has counted.
    pub counts: Vec<Column<u64>>,
    /// The two parts of each fight's dice.
    pub counters: Column<u32>,
    pub keys: Column<u32>,
    /// The bits of the latest draw.
    pub drawn: Column<u32>,
    /// The batch's clock when each fight began.
    pub began: Column<u32>,
    /// The turns of loops in this round.
    pub turns: Column<u32>,
    /// All ones in the lanes of the block that is running.
    pub active: Column<i32>,
}

impl Bank {
    pub(super) fn new(plan: &Plan, metrics: usize) -> Self {
        let [wholes, floats, objects] = plan.registers.map(|count| count as usize);
        let constants = plan.floats.iter().map(|&bits| f64::from_bits(bits));
        Self {
            wholes: std::iter::repeat_n(0, wholes).chain(plan.wholes.iter().copied()).map(Column::of).collect(),
            floats: std::iter::repeat_n(0.0, floats).chain(constants).map(Column::of).collect(),
            objects: vec![Column::of(Object::None); objects],
            masks: vec![Mask::NONE; wholes],
            counts: vec![Column::of(0); metrics],
            counters: Column::of(0),
            keys: Column::of(0),
            drawn: Column::of(0),
            began: Column::of(0),
            turns: Column::of(0),
            active: Column::of(0),
        }
    }

    #[inline(always)]
    pub(super) fn lane(&mut self, lane: usize) -> Lane<'_> {
        Lane { bank: self, lane }
    }

    #[inline(always)]
    pub(super) fn dice(&self, lane: usize) -> FightDice {
        FightDice { counter: self.counters[lane], key: self.keys[lane] }
    }

    #[inline(always)]
    pub(super) fn set_dice(&mut self, lane: usize, dice: FightDice) {
        (self.counters[lane], self.keys[lane]) = (dice.counter, dice.key);
    }

    /// Moves each fight of `from` to the next lane of `to`. Between rounds it has only its `fields`.
    pub(super) fn move_fights(&mut self, from: &[u16], to: &[u16], fields: [u32; 3]) {
        #[inline(always)]
        fn shift<'c, T: Clone + 'c>(columns: impl IntoIterator<Item = &'c mut Column<T>>, from: usize, to: usize) {
            columns.into_iter().for_each(|column| column[to] = column[from].clone());
        }
        let [wholes, floats, objects] = fields.map(|count| count as usize);
        let (wholes, floats) = (&mut self.wholes[..wholes], &mut self.floats[..floats]);
        for (&from, &to) in from.iter().zip(to) {
            let (from, to) = (usize::from(from) % LANES, usize::from(to) % LANES);
            shift(&mut *wholes, from, to);
            shift(&mut *floats, from, to);
            shift(&mut self.objects[..objects], from, to);
            shift(&mut self.counts, from, to);
            shift([&mut self.counters, &mut self.keys, &mut self.began], from, to);
        }
    }

    /// Runs an instruction that has no form for columns.
    #[inline(never)]
    pub(super) fn run_each(&mut self, instruction: &Instruction, lanes: Mask, names: &Names) -> Result<(), Faulted> {
        let mut list = List::EMPTY;
        list.fill(lanes);
        for lane in list.iter().map(|&lane| usize::from(lane)) {
            let mut registers = self.lane(lane);
            match *instruction {
                Instruction::Compute(to, ref formula) => registers.compute(to, formula, names),
                Instruction::Move(to, from) => registers.copy(to, from),
                Instruction::Store { field, owner, owners, value } => {
                    registers.copy(registers.owned(field, owner, owners), value)
                }
                Instruction::Check { test, operands: [a, b], .. } => {
                    (test.apply(registers.whole(a), registers.whole(b)) == 0).then_some(()).ok_or(Faulted)?;
                }
                Instruction::CheckDice { ref text, .. } => {
                    parse_dice(text.read(&registers, names).as_str()).map_err(|_| Faulted)?;
                }
                Instruction::Roll { to, ref roll, .. } => {
                    let (resolved, mut dice) = (ResolvedRoll::of(roll, &registers, names), self.dice(lane));
                    self.wholes[to.index()][lane] = resolved.roll(&mut dice);
                    self.set_dice(lane, dice);
                }
                _ => unreachable!("the plan has an operation for {instruction:?}"),
            }
        }
        Ok(())
    }
}

/// One fight's registers.
pub(super) struct Lane<'b> {
    bank: &'b mut Bank,
    lane: usize,
}

impl Registers for Lane<'_> {
    #[inline(always)]
    fn whole(&self, operand: Operand) -> i32 {
        operand.reg().map_or_else(|| ().whole(operand), |reg| self.bank.wholes[reg.index()][self.lane])
    }

    #[inline(always)]
    fn float(&self, operand: Operand) -> f64 {
        operand.reg().map_or_else(|| ().float(operand), |reg| self.bank.floats[reg.index()][self.lane])
    }

    fn object(&self, operand: Operand) -> Object {
        operand.reg().map_or(Object::None, |reg| self.bank.objects[reg.index()][self.lane].clone())
    }
}

impl Memory for Lane<'_> {
    #[inline(always)]
    fn set_whole(&mut self, reg: Reg, whole: i32) {
        self.bank.wholes[reg.index()][self.lane] = whole;
    }

    #[inline(always)]
    fn set_float(&mut self, reg: Reg, float: f64) {
        self.bank.floats[reg.index()][self.lane] = float;
    }

    fn set_object(&mut self, reg: Reg, object: Object) {
        self.bank.objects[reg.index()][self.lane] = object;
    }
}
