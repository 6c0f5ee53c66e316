//! A program as operations on whole columns. Each constant has a column of its own.

use indexmap::IndexSet;

use super::super::dice::{ResolvedRoll, dice_per_draw};
use super::fuse::adjustments;
use crate::compiler::ir::{
    BlockId, Class, Exit, FloatOp, FloatTest, Formula, Instruction, Names, Operand, Reg, Roll, WholeOp,
};
use crate::compiler::lower::Lowered;
use crate::compiler::schedule::{Audience, Role, schedule};
use crate::dice::{Expression, Keep};
use crate::engine::Outcome;

/// The most columns that are chosen among by going through all of them.
const MOST_CANDIDATES: usize = 12;

/// A column of whole numbers or of floats, as its place says.
pub(super) type Source = usize;

/// The first column named is the one that is set. It is none of the others, unless it says so.
#[repr(u8)]
pub(super) enum Op {
    Whole(WholeOp, [Source; 3]),
    Linear([Source; 2], i32, i32),
    Float(FloatOp, [Source; 3]),
    FloatTest(FloatTest, [Source; 3]),
    ToFloat([Source; 2]),
    ToWhole([Source; 2]),
    Copy(Class, [Source; 2]),
    /// With the test, and what it gives if so and if not.
    Select(Class, [Source; 4]),
    /// Copies where the third column holds the number.
    CopyWhere(Class, [Source; 3], i32),
    /// Looks the second column up in a table that starts at the number.
    LookUp([Source; 2], i32, Box<[i32]>),
    /// The next three set a register's mask in place of its column: where one column equals another or is less, or not.
    Compare {
        sources: [Source; 3],
        is_less: bool,
        inverts: bool,
    },
    /// `And` or `Or` of two masks.
    Logic(WholeOp, [Source; 3]),
    Not([Source; 2]),
    /// The rest are effects, and touch only the lanes of the block.
    Move(Class, [Source; 2]),
    MoveWhere(Class, [Source; 3], i32),
    Check(WholeOp, [Source; 2]),
    /// Adds the second column to a field or subtracts it, and checks for overflow.
    Adjust(WholeOp, [Source; 2]),
    Count {
        metric: usize,
        amount: Source,
    },
    Turn,
    /// Sets a column to `plus` and `factor` times the pips of dice that share a draw, or adds that to it.
    Dice {
        to: Source,
        count: u32,
        sides: u32,
        factor: i32,
        plus: i32,
        adds: bool,
    },
    /// With the sides.
    Die([Source; 2]),
    /// With the favorable ways.
    Chance([Source; 2], u32),
    /// Whatever has no form of its own, a lane at a time.
    Each(Instruction),
}

#[derive(Clone, Copy)]
pub(super) enum Route {
    Jump(BlockId),
    Branch { test: Source, yes: BlockId, no: BlockId },
    End(Outcome),
    Return,
}

pub(super) struct PlannedBlock {
    pub ops: Vec<Op>,
    pub route: Route,
    pub has_effects: bool,
}

pub(super) struct Plan {
    pub blocks: Vec<PlannedBlock>,
    pub entries: [BlockId; 4],
    pub registers: [u32; 3],
    pub field_registers: [u32; 3],
    /// The constants, whose columns follow the registers'. Those of floats are their bits.
    pub wholes: IndexSet<i32>,
    pub floats: IndexSet<u64>,
    pub names: Names,
}

impl Plan {
    pub(super) fn new(lowered: &Lowered) -> Self {
        let mut code = schedule(lowered, Audience::Batch);
        let adjustments = adjustments(&mut code);
        let (wholes, floats, blocks) = Default::default();
        let (entries, registers, field_registers) = (code.entries, code.registers, code.field_registers);
        let mut plan =
            Self { blocks, entries, registers, field_registers, wholes, floats, names: lowered.names.clone() };
        // A register keeps a value for one stretch of the program, so reading in order tells which hold masks.
        let mut has_mask = vec![false; registers[Class::Whole as usize] as usize];
        for (number, (block, roles)) in code.blocks.into_iter().zip(code.roles).enumerate() {
            let (mut ops, mut instructions) = (Vec::new(), block.instructions.into_iter().zip(roles).enumerate());
            while let Some((position, (mut instruction, role))) = instructions.next() {
                let target = instruction.target().copied().filter(|target| target.class == Class::Whole);
                match instruction {
                    _ if let Some(&(op, operands)) = adjustments.get(&(number, position)) => {
                        ops.push(Op::Adjust(op, plan.sources(operands)));
                        instructions.nth(1);
                    }
                    Instruction::Compute(to, Formula::Whole(op, a, b)) if role == Role::Test => {
                        plan.test(op, [to.into(), a, b], &has_mask, &mut ops);
                    }
                    _ => ops.extend(plan.ops(&instruction).unwrap_or_else(|| vec![Op::Each(instruction)])),
                }
                target.into_iter().for_each(|target| has_mask[target.index()] = role == Role::Test);
            }
            let route = match block.exit {
                Exit::Jump(target) => Route::Jump(target),
                Exit::Branch { test, yes, no } => Route::Branch { test: plan.mask(test, &has_mask, &mut ops), yes, no },
                Exit::End(outcome) => Route::End(outcome),
                Exit::Return | Exit::Unreachable => Route::Return,
            };
            plan.blocks.push(PlannedBlock { has_effects: ops.iter().any(Op::is_effect), ops, route });
        }
        plan
    }

    fn source(&mut self, operand: Operand) -> Source {
        match operand {
            Operand::Reg(reg) => reg.index(),
            Operand::Whole(whole) => self.registers[Class::Whole as usize] as usize + self.wholes.insert_full(whole).0,
            Operand::Float(bits) => self.registers[Class::Float as usize] as usize + self.floats.insert_full(bits).0,
        }
    }

    fn sources<const N: usize>(&mut self, operands: [Operand; N]) -> [Source; N] {
        operands.map(|operand| self.source(operand))
    }

    /// The register of a flag, once its mask is set.
    fn mask(&mut self, flag: Operand, has_mask: &[bool], ops: &mut Vec<Op>) -> Source {
        let source = self.source(flag);
        if !has_mask[source] {
            ops.push(Op::Compare {
                sources: self.sources([flag, flag, Operand::FALSE]),
                is_less: false,
                inverts: true,
            });
        }
        source
    }

    fn test(&mut self, op: WholeOp, [to, a, b]: [Operand; 3], has_mask: &[bool], ops: &mut Vec<Op>) {
        let (operands, is_less, inverts) = match op {
            WholeOp::And | WholeOp::Or => {
                let sources = [self.source(to), self.mask(a, has_mask, ops), self.mask(b, has_mask, ops)];
                return ops.push(Op::Logic(op, sources));
            }
            WholeOp::Equal if a.reg().is_some_and(|a| has_mask[a.index()]) => {
                return ops.push(Op::Not(self.sources([to, a])));
            }
            WholeOp::Less => ([to, a, b], true, false),
            WholeOp::LessOrEqual => ([to, b, a], true, true),
            _ => ([to, a, b], false, op == WholeOp::NotEqual),
        };
        ops.push(Op::Compare { sources: self.sources(operands), is_less, inverts });
    }

    /// None if it must run a lane at a time.
    fn ops(&mut self, instruction: &Instruction) -> Option<Vec<Op>> {
        Some(match *instruction {
            Instruction::Compute(to, _) | Instruction::Move(to, _) | Instruction::Store { field: to, .. }
                if to.class == Class::Object =>
            {
                return None;
            }
            Instruction::Compute(to, ref formula) => return self.formula(to, formula),
            Instruction::Move(to, from) => vec![Op::Move(to.class, self.sources([to.into(), from]))],
            Instruction::Store { field, owner, owners: (first, last), value } => {
                let store = |(whose, to): (i32, Operand)| match first == last {
                    true => Op::Move(field.class, self.sources([to, value])),
                    false => Op::MoveWhere(field.class, self.sources([to, value, owner]), whose),
                };
                let candidates = owned(field, first, last)?;
                // The owner may be read from the very field that is being set.
                if candidates.contains(&owner) {
                    return None;
                }
                (first..).zip(candidates).filter(|(_, to)| *to != value).map(store).collect()
            }
            Instruction::Check { test: WholeOp::PowerOverflows, .. } => return None,
            Instruction::Check { test, operands, .. } => vec![Op::Check(test, self.sources(operands))],
            Instruction::Count { metric, amount } => vec![Op::Count { metric, amount: self.source(amount) }],
            Instruction::Turn(_) => vec![Op::Turn],
            Instruction::Roll { to, ref roll, .. } => return self.roll(to, roll),
            _ => return None,
        })
    }

    fn formula(&mut self, to: Reg, formula: &Formula) -> Option<Vec<Op>> {
        let (class, to) = (to.class, Operand::Reg(to));
        Some(vec![match *formula {
            Formula::Copy(from) => Op::Copy(class, self.sources([to, from])),
            Formula::Whole(WholeOp::Power | WholeOp::PowerOverflows, ..)
            | Formula::Float(FloatOp::FloorDivide | FloatOp::Modulo | FloatOp::Power | FloatOp::RoundToDigits, ..)
            | Formula::Box(_)
            | Formula::Object(..) => return None,
            Formula::Whole(op, a, b) => Op::Whole(op, self.sources([to, a, b])),
            Formula::Linear(a, times, plus) => Op::Linear(self.sources([to, a]), times, plus),
            Formula::Float(op, a, b) => Op::Float(op, self.sources([to, a, b])),
            Formula::FloatTest(test, a, b) => Op::FloatTest(test, self.sources([to, a, b])),
            Formula::ToFloat(whole) => Op::ToFloat(self.sources([to, whole])),
            Formula::ToWhole(float) => Op::ToWhole(self.sources([to, float])),
            Formula::Select { test, yes, no } => Op::Select(class, self.sources([to, test, yes, no])),
            Formula::Pick { position, first, ref items } => match items.iter().map(|item| item.whole()).collect() {
                Some(table) if items.len() > 4 => Op::LookUp(self.sources([to, position]), first, table),
                _ => return (items.len() <= MOST_CANDIDATES).then(|| self.choice(class, to, position, first, items)),
            },
            Formula::Load { field, owner, owners: (first, last) } => {
                return owned(field, first, last).map(|candidates| self.choice(class, to, owner, first, &candidates));
            }
        }])
    }

    fn choice(&mut self, class: Class, to: Operand, position: Operand, first: i32, items: &[Operand]) -> Vec<Op> {
        let mut ops = vec![Op::Copy(class, self.sources([to, items[0]]))];
        for (&item, place) in items.iter().zip(first..).filter(|(item, _)| **item != items[0]) {
            ops.push(Op::CopyWhere(class, self.sources([to, item, position]), place));
        }
        ops
    }

    fn roll(&mut self, to: Reg, roll: &Roll) -> Option<Vec<Op>> {
        let (favorable, total) = match *roll {
            Roll::Dice(ref dice) => return dice_ops(to.index(), dice),
            Roll::Die { sides: Operand::Whole(sides @ 2..) } => {
                return Some(vec![Op::Dice {
                    to: to.index(),
                    count: 1,
                    sides: sides as u32,
                    factor: 1,
                    plus: 1,
                    adds: false,
                }]);
            }
            Roll::Die { sides } => return Some(vec![Op::Die(self.sources([to.into(), sides]))]),
            Roll::Chance { favorable, total: Operand::Whole(total @ 1..) } => (favorable, total as u32),
            Roll::Share(Operand::Float(_))
                if let ResolvedRoll::Chance(ways, total @ ..=100) = ResolvedRoll::of(roll, &(), &self.names) =>
            {
                ((ways as i32).into(), total as u32)
            }
            _ => return None,
        };
        Some(vec![Op::Chance(self.sources([to.into(), favorable]), total)])
    }
}

/// A field's register for each of some owners, unless they are many.
fn owned(field: Reg, first: i32, last: i32) -> Option<Vec<Operand>> {
    let register = |owner: i32| Reg { number: field.number + owner as u32, ..field }.into();
    (last - first < MOST_CANDIDATES as i32).then(|| (first..=last).map(register).collect())
}

/// The draws that [`FightDice`](super::FightDice) would make for `dice`.
fn dice_ops(to: Source, dice: &Expression) -> Option<Vec<Op>> {
    let mut ops = Vec::new();
    let mut plus = dice.terms.iter().fold(dice.constant, |sum, term| sum + term.factor * i64::from(term.count)) as i32;
    for term in &dice.terms {
        let batch = dice_per_draw(term.sides);
        for rolled in (0..term.count).step_by(batch as usize) {
            let (count, factor, adds) = (batch.min(term.count - rolled), term.factor as i32, !ops.is_empty());
            ops.push(Op::Dice { to, count, sides: term.sides, factor, plus: std::mem::take(&mut plus), adds });
        }
    }
    dice.terms.iter().all(|term| term.keep == Keep::All).then_some(ops)
}

impl Op {
    /// Whether it needs the block's lanes as a column.
    fn is_effect(&self) -> bool {
        use Op::*;
        matches!(
            self,
            Move(..) | MoveWhere(..) | Check(..) | Adjust(..) | Count { .. } | Turn | Dice { .. } | Die(_) | Chance(..)
        )
    }
}
