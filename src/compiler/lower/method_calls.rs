//! Calls of the methods of lists, dicts and strings.

use super::arguments::{Arguments, Signature};
use super::methods::Method;
use super::{Flow, Lowerer};
use crate::compiler::ir::{Container, Family, ObjectOp, Shape, Value, WholeOp};

impl Lowerer<'_> {
    pub(super) fn call_method(&mut self, method: Method, owner: &Value, arguments: Arguments) -> Flow<Value> {
        use Method::*;
        let names: &[_] = match method {
            Get => &["key", "default"],
            Count | Index => &["item"],
            Join => &["items"],
            StartsWith | EndsWith => &["text"],
            _ => &[],
        };
        let (signature, span) = (Signature { function: method.name(), names, positional: names.len() }, arguments.span);
        let given = signature.bind(arguments)?;
        let first = &given.first().cloned().unwrap_or(Some(Value::None)).ok_or_else(|| signature.missing(0, span))?;
        let mut of_text = |op| Ok(self.object_op(op, std::slice::from_ref(owner), &Shape::String));
        match method {
            Capitalize => of_text(ObjectOp::Capitalized),
            Lower => of_text(ObjectOp::Lowercase),
            Upper => of_text(ObjectOp::Uppercase),
            Copy => Ok(owner.clone()),
            Count => self.count_passing(owner, span, &mut |this, item| Ok(this.equal(item, first))),
            Index => {
                let items = self.items(owner, span)?;
                let (is_found, place) = self.locate(&items, first, span)?;
                let is_missing = self.code.not(is_found);
                self.fault_if(is_missing, span, "{} is not in {}", &[first.clone(), owner.clone()])?;
                let super::lists::Items::Slots(slots) = items else { return Ok(Value::Whole(place)) };
                Ok(Value::Whole(slots.iter().enumerate().fold(place, |position, (earlier, slot)| {
                    let (is_before, is_absent) =
                        (self.code.whole(WholeOp::Less, earlier, place), self.code.not(slot.is_present));
                    let is_gap = self.code.and(is_before, is_absent);
                    self.code.whole(WholeOp::Subtract, position, is_gap)
                })))
            }
            Get => {
                let (is_found, value) = self.look_up(owner, first, span)?;
                Ok(self.select(is_found, &value, given[1].as_ref().unwrap_or(&Value::None)))
            }
            Items => self.converted(owner, Container::List, span),
            Keys => self.dict_column(owner, 0, span),
            Values => self.dict_column(owner, 1, span),
            Join => {
                let texts =
                    self.map(first, span, &mut |this, item| this.expect(&item, Family::Text, "a string", span))?;
                Ok(self.object_op(ObjectOp::Join, &[texts, owner.clone()], &Shape::String))
            }
            StartsWith | EndsWith => {
                let op = if method == StartsWith { ObjectOp::StartsWith } else { ObjectOp::EndsWith };
                let part = self.expect(first, Family::Text, "a string", span)?;
                Ok(self.object_op(op, &[owner.clone(), part], &Shape::Bool))
            }
        }
    }
}
