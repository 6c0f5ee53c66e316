//! The methods of lists, dicts and strings.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::calls::{Arguments, Signature};
use super::{Flow, Lowerer};
use crate::compiler::ir::{Container, Family, ObjectOp, Shape, Value, WholeOp};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub(super) enum Method {
    Count, Index, Copy,
    Get, Items, Keys, Values,
    Capitalize, EndsWith, Join, Lower, StartsWith, Upper,
}

impl Method {
    pub(super) fn of(family: Family) -> impl Iterator<Item = Self> {
        use Method::*;
        Self::iter().filter(move |method| match method {
            Count | Index => matches!(family, Family::Container(Container::List | Container::Tuple | Container::Range)),
            Copy => matches!(family, Family::Container(Container::List | Container::Dict)),
            Get | Items | Keys | Values => family == Family::Container(Container::Dict),
            Capitalize | EndsWith | Join | Lower | StartsWith | Upper => family == Family::Text,
        })
    }

    pub(super) fn name(self) -> &'static str {
        self.into()
    }
}

/// What to write for a method that changes a list or a dict in place.
pub(super) fn advice_on_changing(method: &str) -> Option<&'static str> {
    Some(match method {
        "append" | "insert" | "add" => "make a new list, with `items = items + [new]` or a comprehension",
        "extend" => "make a new list: `items = items + more`",
        "remove" => "slice around its first copy: `at = items.index(gone); items = items[:at] + items[at + 1:]`",
        "discard" => "make a new list: `items = [item for item in items if item != gone]`",
        "pop" => "take it and slice it off: `last, items = items[-1], items[:-1]`",
        "sort" => "make a new list: `items = sorted(items)`",
        "reverse" => "make a new list: `items = items[::-1]`",
        "shuffle" => "make a new list in a random order: `items = sorted(items, key=lambda item: die(1000))`",
        "clear" => "make a new list: `items = []`",
        "update" | "setdefault" | "popitem" => "keep what changes in a field",
        _ => return None,
    })
}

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
