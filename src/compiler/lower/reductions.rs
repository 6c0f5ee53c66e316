//! Built-ins that make one value of many.

use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Bounds, Family, ObjectOp, Operand, Shape, Value, WholeOp};
use crate::compiler::syntax::Operator;

type Test<'a, 'd> = &'a mut dyn FnMut(&mut Lowerer<'d>, &Value) -> Flow<Operand>;

impl<'d> Lowerer<'d> {
    pub(super) fn len(&mut self, value: &Value, span: Span) -> Flow<Value> {
        self.split(value, &mut |this, value| match value {
            _ if value.family() == Some(Family::Text) => Ok(this.object_op(
                ObjectOp::Length,
                std::slice::from_ref(value),
                &Shape::Whole(Bounds::new(0, i32::MAX)),
            )),
            Value::Opaque(_) => Err(this.wrong_type(value, "a list", span)),
            _ => {
                let list = this.in_any_order(value, span)?;
                this.items(&list, span).map(|items| Value::Whole(this.length(&items)))
            }
        })
    }

    /// How many items pass `test`.
    pub(super) fn count_passing(&mut self, source: &Value, span: Span, test: Test<'_, 'd>) -> Flow<Value> {
        self.fold(source, Value::Whole(0.into()), span, &mut |this, count, item| {
            let passes = test(this, &item)?;
            Ok(Value::Whole(this.code.whole(WholeOp::Add, count.operand(), passes)))
        })
    }

    pub(super) fn sum(&mut self, source: &Value, start: Value, span: Span) -> Flow<Value> {
        self.fold(source, start, span, &mut |this, total, item| this.binary(Operator::Add, &total, &item, span))
    }

    /// A tuple of whether an item passes `test`, and the first that does. No later item is asked for.
    pub(super) fn find(&mut self, source: &Value, span: Span, test: Test<'_, 'd>) -> Flow<Value> {
        self.labeled(&mut |this, done| {
            this.for_each(source, span, &mut |this, item| {
                let passes = test(this, &item)?;
                this.leave_if(passes, done, &mut |_| Ok(Value::tuple([Value::Bool(Operand::TRUE), item.clone()])))
            })?;
            Ok(Value::tuple([Value::Bool(Operand::FALSE), Value::Never]))
        })
    }

    /// `any`, or else `all`.
    pub(super) fn any_or_all(&mut self, is_any: bool, source: &Value, span: Span) -> Flow<Value> {
        let flip = |this: &mut Self, test| if is_any { test } else { this.code.not(test) };
        let found = self.find(source, span, &mut |this, item| this.truth(item, span).map(|test| flip(this, test)))?;
        Ok(Value::Bool(flip(self, found.part(0).operand())))
    }

    /// The second of `found` if its first is true. Otherwise it is `default`, or with none a fault.
    pub(super) fn found_or(&mut self, found: &Value, default: Option<&Value>, fault: &str, span: Span) -> Flow<Value> {
        let (is_found, item) = (found.part(0).operand(), found.part(1));
        let Some(default) = default else {
            let is_missing = self.code.not(is_found);
            return self.fault_if(is_missing, span, fault, &[]).map(|()| item);
        };
        Ok(self.select(is_found, &item, default))
    }

    /// What `key`, which may be None, makes of `item`.
    pub(super) fn key_of(&mut self, key: &Value, item: &Value, span: Span) -> Flow<Value> {
        if *key == Value::None { Ok(item.clone()) } else { self.call_with(key, item.clone(), span) }
    }

    /// As [`find`](Self::find), for the first item whose key is the highest, or else the lowest.
    pub(super) fn extreme(&mut self, is_highest: bool, source: &Value, key: &Value, span: Span) -> Flow<Value> {
        let nothing = Value::tuple([Value::Bool(Operand::FALSE), Value::Never, Value::Never]);
        self.fold(source, nothing, span, &mut |this, best, item| {
            let (ours, theirs) = (this.key_of(key, &item, span)?, best.part(2));
            let (low, high) = if is_highest { (&theirs, &ours) } else { (&ours, &theirs) };
            let beats = &mut |this: &mut Self| this.less(low, high, false, span).map(Value::Bool);
            let is_better =
                this.branch(best.part(0).operand(), beats, &mut |_| Ok(Value::Bool(Operand::TRUE)))?.operand();
            let [item, key] = [(&item, 1), (&ours, 2)].map(|(new, part)| this.select(is_better, new, &best.part(part)));
            Ok(Value::tuple([Value::Bool(Operand::TRUE), item, key]))
        })
    }
}
