//! Loops that stay loops.
//!
//! The body is first lowered as if no variable changed. Those that do get registers, wide enough for what came round,
//! and the body is lowered again until their shapes settle.

use super::builder::Entry;
use super::cells::{assemble, cells};
use super::{Flow, Lowerer, Restriction, Stop};
use crate::compiler::Span;
use crate::compiler::ir::{Bounds, Exit, Instruction, Operand, Reg, Shape, Value, WholeOp};
use crate::compiler::limits::{MAX_BOXED_DEPTH, MAX_TURNS};

/// Far more passes than it takes any shapes to settle that ever will.
const MAX_PASSES: usize = 50;

/// A local that changes from turn to turn.
struct Carried {
    shape: Shape,
    registers: Vec<Reg>,
}

impl Lowerer<'_> {
    /// Runs `body` until it leaves.
    pub(super) fn repeat(&mut self, span: Span, body: &mut dyn FnMut(&mut Self) -> Flow) -> Stop {
        if self.restriction == Some(Restriction::Constant) {
            let stop = (0..MAX_TURNS).find_map(|_| self.step(span, |this| body(this)).err());
            return stop.unwrap_or_else(|| span.error("this loop is past the limit of 1,000,000 turns").into());
        }
        let (before, entering) = (self.code.current(), self.locals.clone());
        let edges: Vec<_> = self.targets.iter().map(|target| target.edges.len()).collect();
        let mut carried: Vec<Option<Carried>> = entering.iter().map(|_| None).collect();
        for _ in 0..MAX_PASSES {
            self.code.rewind(before);
            self.targets.iter_mut().zip(&edges).for_each(|(target, &count)| target.edges.truncate(count));
            self.locals.clone_from(&entering);
            let is_settled = self.loop_pass(span, &entering, &mut carried, body);
            self.code.loop_depth -= 1;
            match is_settled {
                Ok(true) => return Stop::Unreachable,
                Ok(false) if carried.iter().flatten().any(|it| it.shape.boxed_depth() > MAX_BOXED_DEPTH) => break,
                Ok(false) => {}
                Err(stop) => return stop,
            }
        }
        span.error("this loop puts lists within lists too deeply").help("keep one flat list, or a total").into()
    }

    /// Gives whether the shapes have settled, and widens them if not.
    fn loop_pass(
        &mut self,
        span: Span,
        entering: &[Value],
        carried: &mut [Option<Carried>],
        body: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow<bool> {
        let before = self.code.current();
        let approach = self.code.open(Entry::Top, before);
        self.code.loop_depth += 1;
        let top = self.code.open(Entry::Top, approach);
        self.code.set_exit(before, Exit::Jump(approach));
        self.code.set_exit(approach, Exit::Jump(top));
        for (local, carried) in carried.iter_mut().enumerate() {
            let Some(Carried { shape, registers }) = carried else { continue };
            *registers = cells(shape).iter().map(|cell| self.code.define(cell.class, cell.bounds)).collect();
            for (&to, from) in registers.iter().zip(self.flatten_fully(&entering[local], shape)) {
                self.code.emit_in(approach, Instruction::Move(to, from));
            }
            self.locals[local] = assemble(shape, &mut registers.iter().map(|&reg| reg.into()));
        }

        self.step(span, |this| body(this))?;

        let mut is_settled = true;
        for ((carried, first), now) in carried.iter_mut().zip(entering).zip(&self.locals) {
            if carried.is_some() || first != now {
                let old = carried.as_ref().map_or_else(|| self.shape_of(first), |it| it.shape.clone());
                let shape = old.widen(&self.shape_of(now));
                if carried.is_none() || shape != old {
                    (*carried, is_settled) = (Some(Carried { shape, registers: Vec::new() }), false);
                }
            }
        }
        if is_settled {
            self.code.emit(Instruction::Turn(span));
            self.carry_round(carried);
            self.code.set_exit(self.code.current(), Exit::Jump(top));
        }
        Ok(is_settled)
    }

    /// Moves the locals to their registers, as if all at once.
    fn carry_round(&mut self, carried: &[Option<Carried>]) {
        let mut moves = Vec::new();
        for (carried, now) in carried.iter().zip(self.locals.clone()) {
            let Some(Carried { shape, registers }) = carried else { continue };
            moves.extend(registers.iter().copied().zip(self.flatten_fully(&now, shape)));
        }
        moves.retain(|&(to, from)| from != to.into());
        let targets: rustc_hash::FxHashSet<_> = moves.iter().map(|(to, _)| *to).collect();
        for (_, from) in &mut moves {
            if let Some(overwritten) = from.reg().filter(|reg| targets.contains(reg)) {
                let spare = self.code.register(overwritten.class, Bounds::ANY);
                self.code.emit(Instruction::Move(spare, *from));
                *from = spare.into();
            }
        }
        moves.into_iter().for_each(|(to, from)| self.code.emit(Instruction::Move(to, from)));
    }

    /// Runs `body` for each position from 0 up to `count`, in a loop.
    pub(super) fn count_up(
        &mut self,
        count: Operand,
        span: Span,
        body: &mut dyn FnMut(&mut Self, Operand) -> Flow,
    ) -> Flow {
        let positions = Bounds::new(0, self.code.bounds(count).high - 1);
        let run = &mut |this: &mut Self, done| {
            this.with_local(Value::Whole(0.into()), &mut |this, counter| {
                Err(this.repeat(span, &mut |this| {
                    let is_done = this.code.whole(WholeOp::LessOrEqual, count, this.locals[counter].operand());
                    this.leave_if(is_done, done, &mut |_| Ok(Value::None))?;
                    let position = this.code.assume(this.locals[counter].operand(), positions);
                    body(this, position)?;
                    this.locals[counter] = Value::Whole(this.code.whole(WholeOp::Add, position, 1));
                    Ok(())
                }))
            })
        };
        self.labeled(run).map(drop)
    }
}
