//! The functions that a rules file is given: Python's, those of `math`, and oddsmith's own.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::calls::{Arguments, Signature};
use super::iteration::Iteration;
use super::methods::advice_on_changing;
use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Container, FloatOp, Format, Value, WholeOp};
use crate::compiler::syntax::Operator;
use crate::engine::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(super) enum Builtin {
    Abs, All, Any, Bool, Dict, Divmod, Enumerate, Filter, Float, Int, Len, List, Map, Max, Min, Next, Pow, Range, Reversed,
    Round, Set, Sorted, Str, Sum, Tuple, Zip,
    Ceil, Floor, Sqrt,
    Ask, Chance, Choose, Count, Die, Draw, Lose, Mark, Pick, Roll, Say, Win,
}

pub(super) const PYTHON: &str = "builtins";
pub(super) const MATH: &str = "math";
pub(super) const RULES: &str = "oddsmith.rules";

impl Builtin {
    pub(super) fn of_module(module: &str) -> impl Iterator<Item = Self> {
        use Builtin::*;
        Self::iter().filter(move |builtin| match builtin {
            Ceil | Floor | Sqrt => module == MATH,
            Ask | Chance | Choose | Count | Die | Draw | Lose | Mark | Pick | Roll | Say | Win => module == RULES,
            _ => module == PYTHON,
        })
    }

    pub(super) fn of_python(name: &str) -> Option<Self> {
        Self::of_module(PYTHON).find(|builtin| builtin.name() == name)
    }

    pub(super) fn name(self) -> &'static str {
        self.into()
    }

    /// Its parameters, how many of them it needs, and how many may be given without a keyword.
    fn parameters(self) -> (&'static [&'static str], usize, usize) {
        use Builtin::*;
        match self {
            Win | Lose | Draw => (&[], 0, 0),
            Abs | Ceil | Floor | Sqrt => (&["x"], 1, 1),
            Bool | Float | Int | Str => (&["x"], 0, 1),
            All | Any | Len | Reversed | Pick | Zip => (&["items"], 1, 1),
            Dict | List | Set | Tuple => (&["items"], 0, 1),
            Divmod | Pow => (&["x", "y"], 2, 2),
            Enumerate | Sum => (&["items", "start"], 1, 2),
            Filter | Map => (&["function", "items"], 2, 2),
            Max | Min => (&["items", "key", "default"], 1, 1),
            Next => (&["generator", "default"], 1, 2),
            Range => (&["start", "stop", "step"], 1, 3),
            Round => (&["number", "ndigits"], 1, 2),
            Sorted => (&["items", "key", "reverse"], 1, 1),
            Ask => (&["who", "question", "usually"], 3, 3),
            Choose => (&["who", "question", "options", "usually"], 4, 4),
            Chance => (&["favorable", "total"], 1, 2),
            Count => (&["name", "amount"], 1, 2),
            Mark => (&["name"], 1, 1),
            Die => (&["sides"], 1, 1),
            Roll => (&["dice"], 1, 1),
            Say => (&["text"], 1, 1),
        }
    }
}

/// What to write for a name that people reach for and a rules file lacks.
pub(super) fn advice_on_name(name: &str) -> Option<&'static str> {
    Some(match name {
        "print" => "write `say(f\"...\")`, which adds a line to the replay",
        "input" => "write `ask(who, question, usually)` or `choose(who, question, options, usually)`",
        "random" | "randint" | "randrange" | "choice" | "uniform" | "numpy" | "secrets" => {
            "chance comes from `roll(\"2d6\")`, `die(6)`, `chance(0.15)` and `pick(items)`; \
             to shuffle, write `sorted(items, key=lambda item: die(1000))`"
        }
        "shuffle" => return advice_on_changing(name),
        "true" | "false" | "none" | "null" => "Python writes `True`, `False` and `None`",
        "self" | "this" => "a method's first parameter is `self`, as in `def attack(self, foe):`",
        "exit" | "quit" => "end the fight with `win()`, `lose()` or `draw()`",
        "isinstance" | "type" => {
            "there is one class of combatant: give it a field such as `role: Literal[\"knight\", \"mage\"]`"
        }
        "getattr" | "setattr" | "hasattr" => "name the field itself, and choose among fields with `if`",
        "math" => "add `import math` at the top",
        "floor" | "ceil" | "sqrt" | "inf" => "add `from math import ceil, floor, inf, sqrt` at the top",
        "open" | "eval" | "exec" | "os" | "sys" => "a rules file can touch nothing outside its fight",
        "enum" => "use strings such as `\"hit\"`; a field of type `Literal[\"a\", \"b\"]` takes only those words",
        "dataclasses" | "collections" | "NamedTuple" | "TypedDict" => {
            "keep values together in a tuple, or in a dict such as `{\"cost\": 3, \"attack\": 1}`"
        }
        _ => return None,
    })
}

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
