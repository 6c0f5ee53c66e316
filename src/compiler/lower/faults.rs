//! What can go wrong: mistakes, which are found while compiling, and faults, which are checked for during a fight.

use super::{Flow, Lowerer, Restriction, Stop};
use crate::compiler::ir::{Family, Format, Formula, Instruction, Operand, Value, WholeOp};
use crate::compiler::{Diagnostic, Span};

pub(super) fn explain(stop: Stop) -> Diagnostic {
    match stop {
        Stop::Refused(diagnostic) => *diagnostic,
        Stop::TooLarge(span) => span
            .error("the rules are too large: the limit is 250,000 operations once compiled")
            .help("every call is written out in full, so call a large function from fewer places"),
        Stop::Unreachable => Span::default().error("a constant has no value"),
    }
}

impl<'d> Lowerer<'d> {
    /// Stops the run if `test` holds. Each `{}` of `message` shows one of `values`.
    pub(super) fn fault_if(&mut self, test: Operand, span: Span, message: &str, values: &[Value]) -> Flow {
        if test == Operand::FALSE {
            return Ok(());
        }
        let mut pieces = Vec::new();
        for (position, text) in message.splitn(values.len() + 1, "{}").enumerate() {
            pieces.push((self.text(text), Format::default()));
            pieces.extend(values.get(position).map(|value| (value.clone(), Format::quoted())));
        }
        let message = Value::Template(pieces.into());
        if self.restriction == Some(Restriction::Constant) {
            return Err(span.error(message.read(&(), &self.code.names).as_str()).into());
        }
        let (op, operands) = match self.code.formula(test) {
            Some(&Formula::Whole(op, a, b)) if op.is_test() => (op, [a, b]),
            _ => (WholeOp::NotEqual, [test, Operand::FALSE]),
        };
        self.code.emit(Instruction::Check { test: op, operands, message, span });
        if test.reg().is_some() { Ok(()) } else { Err(Stop::Unreachable) }
    }

    /// Something that Python would refuse on reaching it, such as adding a string to a number.
    pub(super) fn mistake(&mut self, mistake: Diagnostic) -> Stop {
        if !self.is_lenient {
            return mistake.into();
        }
        let help = mistake.help.as_ref().map_or_else(String::new, |help| format!("; {help}"));
        let stop = self.fault_if(Operand::TRUE, mistake.span, &format!("{}{help}", mistake.message), &[]).err();
        self.last_mistake = Some(mistake);
        stop.unwrap_or(Stop::Unreachable)
    }

    /// The mistake of giving `value` where `wanted` is needed.
    pub(super) fn wrong_type(&mut self, value: &Value, wanted: &str, span: Span) -> Stop {
        let mistake = span.error(format!("{wanted} is needed here, but this is {}", self.describe(value)));
        let help = self.advice_on(value).unwrap_or_else(|| match value {
            Value::Float(_) => "make it whole with `round(...)` or `int(...)`, or divide with `//`".to_owned(),
            _ => format!("give it {wanted}"),
        });
        self.mistake(mistake.help(help))
    }

    /// What was probably meant, where a value like this is out of place.
    pub(super) fn advice_on(&self, value: &Value) -> Option<String> {
        let health = || self.definitions.fields.get(self.definitions.health).map_or("hp", |field| &field.name);
        Some(match value {
            Value::None => "a function that reaches no `return` gives None".to_owned(),
            Value::Text(_) => "if these are dice, `roll(...)` makes a number of them".to_owned(),
            Value::Combatant(_) => format!("name one of its fields, such as `.{}`", health()),
            Value::Slots(..) | Value::Boxed(..) => "take one item, as in `items[0]`, or use `len` or `sum`".to_owned(),
            Value::Opaque(number) => self.opaques.get(*number).advice().to_owned(),
            _ => return None,
        })
    }

    pub(super) fn leniently<T>(&mut self, lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let was_lenient = std::mem::replace(&mut self.is_lenient, true);
        let result = lower(self);
        self.is_lenient = was_lenient;
        result
    }

    /// Applies `each` to whichever family `value` turns out to be of. It is a mistake only if it suits none.
    pub(super) fn split(
        &mut self,
        value: &Value,
        each: &mut dyn FnMut(&mut Self, &Value) -> Flow<Value>,
    ) -> Flow<Value> {
        let Value::Union(code, variants) = value else { return each(self, value) };
        let mut mistakes = Vec::new();
        let result = self.leniently(|this| {
            this.labeled(&mut |this, label| {
                for (position, variant) in variants.iter().enumerate() {
                    let is_last = position + 1 == variants.len();
                    let test = if is_last { Operand::TRUE } else { this.is_variant(*code, variant) };
                    this.last_mistake = None;
                    let rest = this.leave_if(test, label, &mut |this| each(this, variant));
                    mistakes.extend(this.last_mistake.take());
                    rest?;
                }
                Err(Stop::Unreachable)
            })
        });
        match mistakes.pop() {
            Some(mistake) if result.is_err() && mistakes.len() + 1 == variants.len() && !self.is_lenient => {
                Err(mistake.into())
            }
            _ => result,
        }
    }

    pub(super) fn is_variant(&mut self, code: Operand, variant: &Value) -> Operand {
        self.code.whole(WholeOp::Equal, code, variant.family().map_or(-1, Family::code))
    }

    /// `value` as one of `family`, which `wanted` names, checked during the fight if need be.
    pub(super) fn expect(&mut self, value: &Value, family: Family, wanted: &str, span: Span) -> Flow<Value> {
        match value {
            _ if value.family() == Some(family) => Ok(value.clone()),
            Value::Union(code, all) if let Some(variant) = all.iter().find(|it| it.family() == Some(family)) => {
                let is_other = self.code.whole(WholeOp::NotEqual, *code, family.code());
                let message = format!("{wanted} is needed here, but this is {{}}");
                self.fault_if(is_other, span, &message, std::slice::from_ref(value))?;
                Ok(variant.clone())
            }
            _ => Err(self.wrong_type(value, wanted, span)),
        }
    }

    pub(super) fn expect_number(&mut self, value: &Value, span: Span) -> Flow<Value> {
        self.expect(value, Family::Number, "a number", span)
    }

    pub(super) fn expect_whole(&mut self, value: &Value, span: Span) -> Flow<Operand> {
        match self.expect(value, Family::Number, "a whole number", span)? {
            float @ Value::Float(_) => Err(self.wrong_type(&float, "a whole number", span)),
            whole => Ok(whole.operand()),
        }
    }

    /// Refuses `action`, such as "roll", where it is not allowed.
    pub(super) fn permit(&self, action: &str, is_for_finish: bool, span: Span) -> Flow {
        let (place, help) = match self.restriction {
            Some(Restriction::Constant) => {
                ("a constant or a default", "do it in `start`, and keep the result in a field")
            }
            Some(Restriction::Say) => ("`say`", "do it on the line before, and keep the result in a variable"),
            Some(Restriction::Finish) if !is_for_finish => {
                ("`finish`", "do it in `play_round`: `finish` is for counts")
            }
            _ => return Ok(()),
        };
        Err(span.error(format!("{place} cannot {action}")).help(help).into())
    }
}
