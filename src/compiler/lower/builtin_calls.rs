//! Calls of the built-in functions.

use super::arguments::{Arguments, Signature};
use super::builtins::Builtin;
use super::opaque::Iteration;
use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Container, FloatOp, Format, Value, WholeOp};
use crate::compiler::syntax::Operator;
use crate::engine::Outcome;

impl Lowerer<'_> {
    pub(super) fn call_builtin(&mut self, builtin: Builtin, mut arguments: Arguments) -> Flow<Value> {
        use Builtin::*;
        if builtin == Zip || matches!(builtin, Min | Max) && arguments.positional.len() > 1 {
            arguments.positional = vec![Value::tuple(arguments.positional)];
        }
        if builtin == Dict && arguments.positional.is_empty() {
            let entries = arguments.keywords.drain(..).map(|(key, value)| Value::tuple([self.text(&key.text), value]));
            arguments.positional = vec![Value::tuple(entries)];
        } else if matches!(builtin, All | Any | Max | Min | Sorted | Sum)
            && arguments.keywords.iter().all(|(keyword, _)| &*keyword.text != "key")
            && let Some(items) = arguments.positional.first_mut()
        {
            *items = self.in_any_order(items, arguments.span)?;
        }
        let ((names, needed, positional), span) = (builtin.parameters(), arguments.span);
        let signature = Signature { function: builtin.name(), names, positional };
        let given = signature.bind(arguments)?;
        if let Some(parameter) = given[..needed].iter().position(Option::is_none) {
            return Err(signature.missing(parameter, span).into());
        }
        let or = |parameter: usize, default: Value| given.get(parameter).cloned().flatten().unwrap_or(default);
        let whole = |number: i32| Value::Whole(number.into());
        let [first, second, third, fourth] = &[0, 1, 2, 3].map(|parameter| or(parameter, Value::None));
        match builtin {
            Abs => self.abs(first, span),
            All | Any => self.any_or_all(builtin == Any, first, span),
            Bool => self.truth(first, span).map(Value::Bool),
            Dict => self.dict_of(first, span),
            Set => self.set(&or(0, Value::tuple([])), span),
            Divmod => {
                let quotient = self.binary(Operator::FloorDiv, first, second, span)?;
                Ok(Value::tuple([quotient, self.binary(Operator::Mod, first, second, span)?]))
            }
            Enumerate => {
                let start = self.expect_whole(&or(1, whole(0)), span)?;
                Ok(self.iterator(Iteration::Enumerate { source: first.clone(), start }))
            }
            Filter => Ok(self.iterator(Iteration::Filter { function: first.clone(), source: second.clone() })),
            Float => self.float(&or(0, whole(0)), span),
            Int => self.made_whole(FloatOp::Truncate, &or(0, whole(0)), span),
            Len => self.len(first, span),
            List => self.collect(&or(0, Value::tuple([])), span),
            Map => Ok(self.iterator(Iteration::Map { function: first.clone(), source: second.clone() })),
            Max | Min => {
                let found = self.extreme(builtin == Max, first, second, span)?;
                let fault =
                    format!("`{}` is given an empty list; test for that first, or give it a `default`", builtin.name());
                self.found_or(&found, given[2].as_ref(), &fault, span)
            }
            Next if !self.is_iterator(first) => Err(self.wrong_type(first, "a generator", span)),
            Next => {
                let found = self.find(first, span, &mut |_, _| Ok(true.into()))?;
                self.found_or(&found, given[1].as_ref(), "`next` finds nothing; give it a default, such as None", span)
            }
            Pow => self.binary(Operator::Pow, first, second, span),
            Range if given[1].is_none() => self.range([&whole(0), first, &whole(1)], span),
            Range => self.range([first, second, &or(2, whole(1))], span),
            Reversed => {
                let list = self.collect(first, span)?;
                let reversed = self.slice(&list, [None, None, Some((-1).into())], span)?;
                Ok(self.iterator(Iteration::Plain(reversed)))
            }
            Round if *second == Value::None => self.made_whole(FloatOp::Round, first, span),
            Round => self.round_to_digits(first, second, span),
            Sorted => self.truth(third, span).and_then(|is_reversed| self.sorted(first, second, is_reversed, span)),
            Str => self.template(given[0].iter().map(|value| (value.clone(), Format::default())).collect(), span),
            Sum => self.sum(first, or(1, whole(0)), span),
            Tuple => (self.collect(&or(0, Value::tuple([])), span))
                .and_then(|it| self.converted(&it, Container::Tuple, span)),
            Zip => {
                let Value::Slots(_, sources) = first else { unreachable!("they were put in a tuple") };
                Ok(self.iterator(Iteration::Zip(sources.iter().map(|source| source.value.clone()).collect())))
            }
            Ceil => self.made_whole(FloatOp::Ceil, first, span),
            Floor => self.made_whole(FloatOp::Floor, first, span),
            Sqrt => self.square_root(first, span),
            Ask => self.ask(first, second, third, span),
            Choose => self.choose(first, second, third, fourth, span),
            Chance => self.chance(first, given[1].as_ref(), span),
            Count => self.count(first, Some(&or(1, whole(1))), span),
            Mark => self.count(first, None, span),
            Die => self.die(first, span),
            Pick => self.pick_at_random(first, span),
            Roll => self.roll(first, span),
            Say => self.say(first, span),
            Win => self.end(Outcome::Win, span),
            Lose => self.end(Outcome::Loss, span),
            Draw => self.end(Outcome::Draw, span),
        }
    }

    fn float(&mut self, value: &Value, span: Span) -> Flow<Value> {
        if let Some(float) = self.constant_text(value).and_then(|text| text.trim().parse::<f64>().ok()) {
            return Ok(Value::Float(float.into()));
        }
        self.expect_number(value, span).map(|number| Value::Float(self.as_float(&number)))
    }

    fn range(&mut self, parts: [&Value; 3], span: Span) -> Flow<Value> {
        let parts = parts.into_iter().map(|part| self.expect_whole(part, span)).collect::<Flow<Vec<_>>>()?;
        let stands_still = self.code.whole(WholeOp::Equal, parts[2], 0);
        self.fault_if(stands_still, span, "the step of a range cannot be 0", &[])?;
        Ok(Value::filled(Container::Range, parts.into_iter().map(Value::Whole)))
    }
}
