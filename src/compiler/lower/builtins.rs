//! The functions that a rules file is given: Python's, those of `math`, and oddsmith's own.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::methods::advice_on_changing;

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
    pub(super) fn parameters(self) -> (&'static [&'static str], usize, usize) {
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
