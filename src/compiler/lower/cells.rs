//! Takes values apart into *cells*, a register each, and puts them together again. Their shape says how.

use std::sync::Arc;

use super::dicts::align_keys;
use super::opaque::{Closure, LOST};
use super::{Flow, Lowerer, Opaque, Stop};
use crate::compiler::Span;
use crate::compiler::ir::{Bounds, Class, Container, Family, Formula, Object, ObjectOp, Operand, Shape, Slot, Value};
use crate::compiler::limits::{MAX_NESTING, MAX_TABLE_SIZE};

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub class: Class,
    pub bounds: Bounds,
}

impl Cell {
    fn whole(bounds: Bounds) -> Self {
        Self { class: Class::Whole, bounds }
    }

    /// What it holds when it means nothing. It is always the same, so that equal states look equal.
    pub(super) fn filler(self) -> Operand {
        match self.class {
            Class::Float => 0.0.into(),
            _ => (0.clamp(self.bounds.low, self.bounds.high) as i32).into(),
        }
    }
}

pub(super) fn cells(shape: &Shape) -> Vec<Cell> {
    let flag = Cell::whole(Bounds::BOOL);
    match shape {
        Shape::Never | Shape::Unbound | Shape::None | Shape::Fight | Shape::Opaque(_) => Vec::new(),
        Shape::Bool => vec![flag],
        Shape::Whole(bounds) | Shape::Combatant(bounds) => vec![Cell::whole(*bounds)],
        Shape::Text => vec![Cell::whole(Bounds::new(0, i32::MAX))],
        Shape::Float => vec![Cell { class: Class::Float, bounds: Bounds::ANY }],
        Shape::String | Shape::Boxed(..) => vec![Cell { class: Class::Object, bounds: Bounds::ANY }],
        Shape::Slots(_, slots) => slots
            .iter()
            .flat_map(|(shape, is_always)| (!is_always).then_some(flag).into_iter().chain(cells(shape)))
            .collect(),
        Shape::Union(variants) => {
            let codes = variants.iter().filter_map(Shape::family).map(|family| family.code().into());
            std::iter::once(Cell::whole(Bounds::around(codes))).chain(variants.iter().flat_map(cells)).collect()
        }
    }
}

pub(super) fn assemble(shape: &Shape, cells: &mut dyn Iterator<Item = Operand>) -> Value {
    let next = |cells: &mut dyn Iterator<Item = Operand>| cells.next().unwrap_or(Operand::FALSE);
    match shape {
        Shape::Never => Value::Never,
        Shape::Unbound => Value::Unbound,
        Shape::None => Value::None,
        Shape::Fight => Value::Fight,
        Shape::Opaque(number) => Value::Opaque(*number),
        Shape::Bool => Value::Bool(next(cells)),
        Shape::Whole(_) => Value::Whole(next(cells)),
        Shape::Float => Value::Float(next(cells)),
        Shape::Text => Value::Text(next(cells)),
        Shape::String => Value::String(next(cells)),
        Shape::Combatant(_) => Value::Combatant(next(cells)),
        Shape::Boxed(container, item) => Value::Boxed(*container, next(cells), item.clone()),
        Shape::Slots(container, slots) => {
            let slot = |(shape, is_always): &(Shape, bool)| Slot {
                is_present: if *is_always { Operand::TRUE } else { next(cells) },
                value: assemble(shape, cells),
            };
            Value::Slots(*container, slots.iter().map(slot).collect())
        }
        Shape::Union(variants) => Value::Union(next(cells), variants.iter().map(|it| assemble(it, cells)).collect()),
    }
}

type Combine<'a, 'd> = &'a mut dyn FnMut(&mut Lowerer<'d>, Cell, &[Option<Operand>]) -> Operand;

impl<'d> Lowerer<'d> {
    pub(super) fn shape_of(&self, value: &Value) -> Shape {
        match value {
            Value::Never => Shape::Never,
            Value::Unbound => Shape::Unbound,
            Value::None => Shape::None,
            Value::Fight => Shape::Fight,
            Value::Opaque(number) => Shape::Opaque(self.kept_or_lost(*number)),
            Value::Bool(_) => Shape::Bool,
            Value::Whole(whole) => Shape::Whole(self.code.bounds(*whole)),
            Value::Float(_) => Shape::Float,
            Value::Text(_) => Shape::Text,
            Value::String(_) | Value::Template(_) => Shape::String,
            Value::Combatant(number) => Shape::Combatant(self.code.bounds(*number)),
            Value::Boxed(container, _, item) => Shape::Boxed(*container, item.clone()),
            Value::Slots(container, slots) => {
                let slot = |slot: &Slot| (self.shape_of(&slot.value), slot.is_present == Operand::TRUE);
                Shape::Slots(*container, slots.iter().map(slot).collect())
            }
            Value::Union(_, variants) => self.shape_of_any(variants.iter()),
        }
    }

    pub(super) fn shape_of_any<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Shape {
        values.into_iter().fold(Shape::Never, |all, value| all.join(&self.shape_of(value)))
    }

    /// What becomes of an opaque value where paths meet. One that holds registers is lost, as only one path sets them.
    fn kept_or_lost(&self, number: u32) -> u32 {
        let is_plain = |value: &Value| value.is_constant() && !value.any_part(&mut |it| matches!(it, Value::Opaque(_)));
        let is_kept = match self.opaques.get(number) {
            Opaque::Iterator(_) => false,
            Opaque::Method(_, receiver) => is_plain(receiver),
            Opaque::Function(Closure { scope, defaults, receiver, .. }) => {
                self.is_open(*scope) && defaults.iter().chain([receiver]).flatten().all(is_plain)
            }
            _ => true,
        };
        if is_kept { number } else { LOST }
    }

    /// The cells of `value` in a shape that holds it. Those that mean nothing for this value are None.
    pub(super) fn flatten(&mut self, value: &Value, shape: &Shape) -> Vec<Option<Operand>> {
        self.work += 1;
        match (shape, value) {
            (_, Value::Never) => vec![None; cells(shape).len()],
            (Shape::Never | Shape::Unbound | Shape::None | Shape::Fight | Shape::Opaque(_), _) => Vec::new(),
            (Shape::Float, Value::Bool(whole) | Value::Whole(whole)) => vec![Some(self.code.widen_to_float(*whole))],
            (Shape::String | Shape::Boxed(..), Value::Text(_) | Value::Template(_) | Value::Slots(..)) => {
                vec![Some(self.code.compute(Formula::Box(value.clone()), Class::Object, Bounds::ANY))]
            }
            (Shape::Slots(_, shapes), Value::Slots(_, slots)) => {
                let (absent, mut flat) = (Slot { is_present: Operand::FALSE, value: Value::Never }, Vec::new());
                for ((shape, is_always), slot) in shapes.iter().zip(slots.iter().chain(std::iter::repeat(&absent))) {
                    flat.extend((!is_always).then_some(Some(slot.is_present)));
                    flat.extend(self.flatten(&slot.value, shape));
                }
                flat
            }
            (Shape::Union(shapes), _) => {
                let (code, variants) = match value {
                    Value::Union(code, variants) => (*code, &**variants),
                    _ => (self.shape_of(value).family().map_or(0, Family::code).into(), std::slice::from_ref(value)),
                };
                let mut flat = vec![Some(code)];
                for shape in shapes.iter() {
                    let variant = variants.iter().find(|variant| variant.family() == shape.family());
                    flat.extend(self.flatten(variant.unwrap_or(&Value::Never), shape));
                }
                flat
            }
            _ => vec![Some(value.operand())],
        }
    }

    /// As [`flatten`](Self::flatten), with fillers.
    pub(super) fn flatten_fully(&mut self, value: &Value, shape: &Shape) -> Vec<Operand> {
        let flat = self.flatten(value, shape);
        flat.into_iter().zip(cells(shape)).map(|(operand, cell)| operand.unwrap_or(cell.filler())).collect()
    }

    /// One value from several, a cell at a time. `combine` gets that cell of each.
    pub(super) fn combine(&mut self, values: &[&Value], combine: Combine<'_, 'd>) -> Value {
        let mut values: Vec<_> = values.iter().map(|value| self.list_behind(value).clone()).collect();
        if values.iter().any(|value| value.any_part(&mut |part| matches!(part, Value::Slots(Container::Dict, _)))) {
            align_keys(values.iter_mut().collect());
        }
        let shape = self.shape_of_any(&values);
        let flat: Vec<_> = values.iter().map(|value| self.flatten(value, &shape)).collect();
        let cell =
            |(position, cell)| combine(self, cell, &flat.iter().map(|cells| cells[position]).collect::<Vec<_>>());
        assemble(&shape, &mut cells(&shape).into_iter().enumerate().map(cell))
    }

    /// The value at `position`, which is among them.
    pub(super) fn pick(&mut self, position: Operand, values: &[&Value]) -> Value {
        let Some(last) = values.len().checked_sub(1) else { return Value::Never };
        let reached = self.code.bounds(position).within(Bounds::new(0, last as i64));
        match &values[reached.low as usize..=reached.high as usize] {
            [only] => Value::clone(only),
            values => self.combine(values, &mut |this, cell, operands| {
                let any = operands.iter().flatten().next().copied().unwrap_or(cell.filler());
                let items: Vec<_> = operands.iter().map(|operand| operand.unwrap_or(any)).collect();
                this.code.pick(cell.class, position, reached.low as i32, &items)
            }),
        }
    }

    pub(super) fn select(&mut self, test: Operand, yes: &Value, no: &Value) -> Value {
        if test.reg().is_none() || yes == no {
            return if test == Operand::FALSE { no } else { yes }.clone();
        }
        self.combine(&[yes, no], &mut |this, cell, operands| match *operands {
            [Some(yes), Some(no)] => this.code.select(cell.class, test, yes, no),
            _ => operands.iter().flatten().next().copied().unwrap_or(cell.filler()),
        })
    }

    /// An operation on objects, whose result has `shape`.
    pub(super) fn object_op(&mut self, op: ObjectOp, operands: &[Value], shape: &Shape) -> Value {
        if operands.iter().all(Value::is_constant) {
            let objects: Vec<_> = operands.iter().map(|operand| operand.read(&(), &self.code.names)).collect();
            return self.constant(&op.apply(objects[0].clone(), &objects[1..]));
        }
        let formula = Formula::Object(op, operands.into());
        let compute = |this: &mut Self, Cell { class, bounds }| this.code.compute(formula.clone(), class, bounds);
        let object = Cell { class: Class::Object, bounds: Bounds::ANY };
        match shape {
            Shape::Text => Value::String(compute(self, object)),
            Shape::Slots(container, slots) if slots.iter().all(|(_, is_always)| *is_always) => {
                let all = Value::String(compute(self, object));
                let item = |(position, (shape, _)): (usize, &(Shape, bool))| {
                    self.object_op(ObjectOp::Item, &[all.clone(), Value::Whole(position.into())], shape)
                };
                Value::filled(*container, slots.iter().enumerate().map(item))
            }
            Shape::Slots(container, _) => Value::Boxed(*container, compute(self, object), Arc::new(shape.item())),
            Shape::Union(variants) => {
                let any = [Value::String(compute(self, object))];
                let code = self.object_op(ObjectOp::Family, &any, &Shape::Whole(cells(shape)[0].bounds)).operand();
                Value::Union(code, variants.iter().map(|it| self.object_op(ObjectOp::Unbox, &any, it)).collect())
            }
            _ => assemble(shape, &mut cells(shape).into_iter().map(|cell| compute(self, cell))),
        }
    }

    pub(super) fn constant(&mut self, object: &Object) -> Value {
        match object {
            Object::None => Value::None,
            Object::Fight => Value::Fight,
            Object::Opaque(number) => Value::Opaque(*number),
            Object::Bool(flag) => Value::Bool((*flag).into()),
            Object::Whole(whole) => Value::Whole((*whole).into()),
            Object::Float(bits) => Value::Float(Operand::Float(*bits)),
            Object::Text(text) => self.text(text),
            Object::Combatant(number) => Value::Combatant((*number).into()),
            Object::Items(container, items) => Value::filled(*container, items.iter().map(|item| self.constant(item))),
        }
    }

    /// Refuses a value that has been nested or doubled past any use.
    pub(super) fn sized(&mut self, value: Value, span: Span) -> Flow<Value> {
        fn fits(value: &Value, depth: usize, size: &mut usize) -> bool {
            *size += 1;
            let mut part_fits = |part| depth < MAX_NESTING && *size < MAX_TABLE_SIZE && fits(part, depth + 1, size);
            match value {
                Value::Slots(_, slots) => slots.iter().all(|slot| part_fits(&slot.value)),
                Value::Template(pieces) => pieces.iter().all(|(value, _)| part_fits(value)),
                Value::Union(_, variants) => variants.iter().all(part_fits),
                _ => true,
            }
        }
        let mut size = 0;
        let is_small = fits(&value, 0, &mut size);
        self.work += size;
        let refusal =
            || Stop::from(span.error("this is past the limit of 100,000 values, or of 100 levels, in one table"));
        if is_small { Ok(value) } else { Err(refusal()) }
    }
}
