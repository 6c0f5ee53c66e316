//! Operators, with Python's meaning and the checks that they need.

use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Container, Family, FloatOp, FloatTest, Format, Formula, Operand, Value, WholeOp};
use crate::compiler::syntax::{Operator, UnaryOp};

const PAST_LIMIT: &str = "is past the limit for a whole number, which is 2,147,483,647 either way";

impl Lowerer<'_> {
    pub(super) fn unary(&mut self, operator: UnaryOp, operand: &Value, span: Span) -> Flow<Value> {
        match (operator, self.expect_number(operand, span)?) {
            (UnaryOp::Invert, _) => Err(span.error("a rules file cannot use `~`").help("write `not`").into()),
            (UnaryOp::USub, Value::Float(float)) => Ok(Value::Float(self.code.float(FloatOp::Multiply, float, -1.0))),
            (UnaryOp::USub, whole) => {
                self.checked(WholeOp::Subtract, 0.into(), whole.operand(), span).map(Value::Whole)
            }
            (_, Value::Bool(flag)) => Ok(Value::Whole(flag)),
            (_, number) => Ok(number),
        }
    }

    pub(super) fn binary(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Flow<Value> {
        self.split(left, &mut |this, left| {
            this.split(right, &mut |this, right| this.operate(operator, left, right, span))
        })
    }

    fn operate(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Flow<Value> {
        use Family::{Number, Text};
        let is_sequence = |family| matches!(family, Family::Container(Container::List | Container::Tuple));
        match (left.family().zip(right.family()), operator) {
            (Some((Number, Number)), _) => self.numeric(operator, left, right, span),
            (Some((Text, Text)), Operator::Add) => {
                self.template(vec![(left.clone(), Format::default()), (right.clone(), Format::default())], span)
            }
            (Some((a, b)), Operator::Add) if a == b && is_sequence(a) => self.concatenate(left, right, span),
            (Some((a, Number)), Operator::Mult) if a == Text || is_sequence(a) => self.repeated(left, right, span),
            (Some((Number, b)), Operator::Mult) if b == Text || is_sequence(b) => self.repeated(right, left, span),
            (families, _) => {
                let (a, b) = (self.describe(left), self.describe(right));
                let mistake = span.error(format!("`{}` does not work on {a} and {b}", operator.as_str()));
                let odd = if left.family() == Some(Number) { right } else { left };
                let help = match (families, self.constant_text(odd)) {
                    (Some((Text, _) | (_, Text)), Some(text)) if text.parse::<crate::dice::Expression>().is_err() => {
                        Some("put values into a string with an f-string: f\"hits for {damage}\"".to_owned())
                    }
                    (Some((a, _)), _) if is_sequence(a) && operator == Operator::Add => {
                        Some("both sides must be lists: `items + [new]`".to_owned())
                    }
                    _ => self.advice_on(odd),
                };
                Err(self.mistake(mistake.help(help.unwrap_or_else(|| "both sides must be numbers".to_owned()))))
            }
        }
    }

    fn numeric(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Flow<Value> {
        let values = [left.clone(), right.clone()];
        if matches!(operator, Operator::Div | Operator::FloorDiv | Operator::Mod) {
            let is_zero = self.equal(right, &Value::Whole(0.into()));
            self.fault_if(is_zero, span, &format!("{{}} {} {{}} divides by zero", operator.as_str()), &values)?;
        }
        let has_float = values.iter().any(|value| matches!(value, Value::Float(_)));
        let float_op = match operator {
            Operator::Add => FloatOp::Add,
            Operator::Sub => FloatOp::Subtract,
            Operator::Mult => FloatOp::Multiply,
            Operator::Div => FloatOp::Divide,
            Operator::FloorDiv => FloatOp::FloorDivide,
            Operator::Mod => FloatOp::Modulo,
            Operator::Pow => FloatOp::Power,
            _ => return self.bitwise(operator, left, right, span),
        };
        if !has_float && operator != Operator::Div {
            return self.whole_numeric(operator, left.operand(), right.operand(), span).map(Value::Whole);
        }
        let (a, b) = (self.as_float(left), self.as_float(right));
        let result = self.code.float(float_op, a, b);
        if operator == Operator::Pow {
            let [is_finite, of_a, of_b] = [result, a, b].map(|float| self.is_finite(float));
            let (is_lost, were_finite) = (self.code.not(is_finite), self.code.and(of_a, of_b));
            let has_no_value = self.code.and(is_lost, were_finite);
            self.fault_if(has_no_value, span, "{} ** {} is too large, or is no real number", &values)?;
        }
        Ok(Value::Float(result))
    }

    fn whole_numeric(&mut self, operator: Operator, a: Operand, b: Operand, span: Span) -> Flow<Operand> {
        let values = [Value::Whole(a), Value::Whole(b)];
        match operator {
            Operator::Add => self.checked(WholeOp::Add, a, b, span),
            Operator::Sub => self.checked(WholeOp::Subtract, a, b, span),
            Operator::Mult => self.checked(WholeOp::Multiply, a, b, span),
            Operator::Mod => Ok(self.code.whole(WholeOp::Modulo, a, b)),
            Operator::FloorDiv => {
                let is_lowest = self.code.whole(WholeOp::Equal, a, i32::MIN);
                let negates = self.code.whole(WholeOp::Equal, b, -1);
                let overflows = self.code.and(is_lowest, negates);
                self.fault_if(overflows, span, &format!("{{}} // {{}} {PAST_LIMIT}"), &values)?;
                Ok(self.code.whole(WholeOp::FloorDivide, a, b))
            }
            _ => {
                let is_negative = self.code.whole(WholeOp::Less, b, 0);
                let message = "{} ** {} has a negative exponent; for a fraction, make the base a float";
                self.fault_if(is_negative, span, message, &values)?;
                self.checked(WholeOp::Power, a, b, span)
            }
        }
    }

    fn bitwise(&mut self, operator: Operator, left: &Value, right: &Value, span: Span) -> Flow<Value> {
        let refusal = |help| span.error(format!("a rules file cannot use `{}`", operator.as_str())).help(help).into();
        let op = match operator {
            Operator::BitAnd => WholeOp::And,
            Operator::BitOr => WholeOp::Or,
            Operator::BitXor => WholeOp::Xor,
            Operator::LShift => return Err(refusal("multiply by a power of 2: `x * 2 ** n`")),
            Operator::RShift => return Err(refusal("divide by a power of 2: `x // 2 ** n`")),
            _ => return Err(refusal("multiply with `*`")),
        };
        let (a, b) = (self.expect_whole(left, span)?, self.expect_whole(right, span)?);
        let result = self.code.whole(op, a, b);
        Ok(if let (Value::Bool(_), Value::Bool(_)) = (left, right) {
            Value::Bool(result)
        } else {
            Value::Whole(result)
        })
    }

    /// An operation that faults if its result is past 32 bits.
    pub(super) fn checked(&mut self, op: WholeOp, a: Operand, b: Operand, span: Span) -> Flow<Operand> {
        let symbol = match op {
            WholeOp::Add => "+",
            WholeOp::Subtract => "-",
            WholeOp::Multiply => "*",
            _ => "**",
        };
        let overflows = self.code.whole(op.overflow_test(), a, b);
        if overflows != Operand::FALSE {
            self.fault_if(
                overflows,
                span,
                &format!("{{}} {symbol} {{}} {PAST_LIMIT}"),
                &[Value::Whole(a), Value::Whole(b)],
            )?;
        }
        Ok(self.code.whole(op, a, b))
    }

    pub(super) fn as_float(&mut self, number: &Value) -> Operand {
        if let Value::Float(float) = number { *float } else { self.code.widen_to_float(number.operand()) }
    }

    fn is_finite(&mut self, float: Operand) -> Operand {
        let size = self.code.float(FloatOp::Abs, float, 0.0);
        self.code.float_test(FloatTest::Less, size, f64::INFINITY)
    }

    /// `round`, `int`, `floor` or `ceil`.
    pub(super) fn made_whole(&mut self, rounding: FloatOp, value: &Value, span: Span) -> Flow<Value> {
        let Value::Float(float) = self.expect_number(value, span)? else {
            return self.expect_whole(value, span).map(Value::Whole);
        };
        let rounded = self.code.float(rounding, float, 0.0);
        let whole = self.code.narrow_to_whole(rounded);
        if !matches!(self.code.formula(float), Some(Formula::ToFloat(_))) {
            let back = self.code.widen_to_float(whole);
            let fits = self.code.float_test(FloatTest::Equal, back, rounded);
            let misfits = self.code.not(fits);
            self.fault_if(misfits, span, &format!("{{}} {PAST_LIMIT}"), &[Value::Float(float)])?;
        }
        Ok(Value::Whole(whole))
    }

    pub(super) fn round_to_digits(&mut self, value: &Value, digits: &Value, span: Span) -> Flow<Value> {
        let (number, digits) = (self.expect_number(value, span)?, self.expect_whole(digits, span)?);
        let (float, digits) = (self.as_float(&number), self.code.widen_to_float(digits));
        let rounded = Value::Float(self.code.float(FloatOp::RoundToDigits, float, digits));
        if let Value::Float(_) = number { Ok(rounded) } else { self.made_whole(FloatOp::Round, &rounded, span) }
    }

    pub(super) fn abs(&mut self, value: &Value, span: Span) -> Flow<Value> {
        match self.expect_number(value, span)? {
            Value::Float(float) => Ok(Value::Float(self.code.float(FloatOp::Abs, float, 0.0))),
            whole => {
                let negated = self.checked(WholeOp::Subtract, 0.into(), whole.operand(), span)?;
                let size = self.code.whole(WholeOp::Max, whole.operand(), negated);
                Ok(Value::Whole(self.code.assume(size, crate::compiler::ir::Bounds::new(0, i32::MAX))))
            }
        }
    }

    pub(super) fn square_root(&mut self, value: &Value, span: Span) -> Flow<Value> {
        let number = self.expect_number(value, span)?;
        let is_negative = self.less(&number, &Value::Whole(0.into()), false, span)?;
        self.fault_if(is_negative, span, "{} is negative, and has no square root", std::slice::from_ref(&number))?;
        let float = self.as_float(&number);
        Ok(Value::Float(self.code.float(FloatOp::SquareRoot, float, 0.0)))
    }
}
