//! Where fields are kept. One that never changes is a constant. The others have registers, one for each owner.

use super::cells::{Cell, assemble, cells};
use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Bounds, Class, Formula, Instruction, Operand, Reg, Shape, Value};
use crate::compiler::limits::MAX_BOXED_DEPTH;

pub(super) enum Storage {
    /// By owner.
    Fixed(Vec<Value>),
    Changing {
        shape: Shape,
        /// For each cell, its register for the first owner, unless the cell has just one value.
        /// None once the shape has had to grow: this pass then serves only to find the shapes.
        registers: Option<Vec<Option<Reg>>>,
    },
}

impl Storage {
    /// Takes registers from `counts`, which is by [`Class`].
    pub(super) fn changing(shape: Shape, owners: usize, counts: &mut [u32; 3]) -> Self {
        let register = |cell: &Cell| {
            let count = &mut counts[cell.class as usize];
            cell.bounds
                .only()
                .is_none()
                .then(|| Reg { number: std::mem::replace(count, *count + owners as u32), class: cell.class })
        };
        Self::Changing { registers: Some(cells(&shape).iter().map(register).collect()), shape }
    }

    /// One owner's value, in the registers of the finished program.
    pub(super) fn value(&self, owner: usize) -> Value {
        match self {
            Self::Fixed(values) => values[owner].clone(),
            Self::Changing { shape, registers } => {
                let own = |first: Reg| Reg { number: first.number + owner as u32, ..first }.into();
                assemble(
                    shape,
                    &mut registers
                        .iter()
                        .flatten()
                        .zip(cells(shape))
                        .map(|(first, cell)| first.map_or(cell.filler(), own)),
                )
            }
        }
    }
}

impl Lowerer<'_> {
    /// `owner` is a combatant's number, or 0 for the fight.
    pub(super) fn read_field(&mut self, field: usize, owner: Operand) -> Value {
        let (shape, registers) = match &self.storage[field] {
            Storage::Fixed(values) if let Some(owner) = owner.whole() => return values[owner as usize].clone(),
            Storage::Fixed(values) => return self.pick(owner, &values.clone().iter().collect::<Vec<_>>()),
            Storage::Changing { shape, registers: Some(registers) } => (shape.clone(), registers.clone()),
            Storage::Changing { shape, registers: None } => {
                let unknown = |cell: &Cell| self.code.register(cell.class, cell.bounds).into();
                return assemble(shape, &mut cells(shape).iter().map(unknown));
            }
        };
        let (version, owners) = (self.code.anchor(self.locals[field].operand()), self.owners(owner));
        let load = |(register, cell): (Option<Reg>, Cell)| match register {
            Some(field) => {
                self.code.compute_after(version, Formula::Load { field, owner, owners }, cell.class, cell.bounds)
            }
            None => cell.filler(),
        };
        assemble(&shape, &mut registers.into_iter().zip(cells(&shape)).map(load))
    }

    pub(super) fn write_field(&mut self, field: usize, owner: Operand, value: &Value, span: Span) -> Flow {
        let own = self.shape_of(value);
        let Storage::Changing { shape, registers } = &mut self.storage[field] else {
            unreachable!("every field that is assigned is changing");
        };
        if shape.join(&own) != *shape {
            (*shape, *registers) = (shape.widen(&own), None);
            let is_too_deep = shape.boxed_depth() > MAX_BOXED_DEPTH;
            return if is_too_deep {
                Err(span.error("this puts lists within lists too deeply").into())
            } else {
                Ok(())
            };
        }
        let (shape, registers, owners) = (shape.clone(), registers.clone(), self.owners(owner));
        for (register, value) in registers.into_iter().flatten().zip(self.flatten_fully(value, &shape)) {
            if let Some(field) = register {
                self.code.emit(Instruction::Store { field, owner, owners, value });
            }
        }
        self.locals[field] = Value::Whole(self.code.define(Class::Whole, Bounds::ANY).into());
        Ok(())
    }

    fn owners(&self, owner: Operand) -> (i32, i32) {
        let Bounds { low, high } =
            self.code.bounds(owner).within(Bounds::new(0, self.code.names.combatants.len() as i64 - 1));
        (low as i32, high as i32)
    }
}
