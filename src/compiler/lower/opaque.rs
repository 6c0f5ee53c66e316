//! Values that exist only while compiling: functions, iterators, classes and modules.

use std::sync::Arc;

use indexmap::IndexSet;

use super::builtins::Builtin;
use super::methods::Method;
use super::scope::Scope;
use crate::compiler::Owner;
use crate::compiler::ir::{Operand, Value};
use crate::compiler::syntax::{Comprehension, Function};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Opaque {
    /// One that cannot be followed through a branch or a loop.
    Lost,
    Builtin(Builtin),
    /// A method of a list, a dict or a string, with what it belongs to.
    Method(Method, Value),
    Function(Closure),
    /// By its position in `Opaques::iterations`.
    Iterator(usize),
    /// A class of the file.
    Class(Owner),
    /// A name for annotations, such as `Health`.
    Type(&'static str),
    Module(&'static str),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Closure {
    pub function: Arc<Function>,
    /// Where it was defined.
    pub scope: Scope,
    /// By parameter.
    pub defaults: Arc<[Option<Value>]>,
    pub receiver: Option<Value>,
}

/// Something that can be gone through once.
#[derive(Clone, Debug)]
pub(super) enum Iteration {
    /// With the value of its first source, and the scope in which it stands.
    Generator(Arc<Comprehension>, Value, Scope),
    Enumerate {
        source: Value,
        start: Operand,
    },
    Zip(Vec<Value>),
    Map {
        function: Value,
        source: Value,
    },
    Filter {
        function: Value,
        source: Value,
    },
    Plain(Value),
}

impl Opaque {
    pub(super) fn describe(&self) -> &'static str {
        match self {
            Self::Lost => "a generator or a function that was made in a branch or a loop",
            Self::Builtin(_) | Self::Method(..) | Self::Function(_) => "a function",
            Self::Iterator(_) => "a generator",
            Self::Class(_) | Self::Type(_) => "a class",
            Self::Module(_) => "a module",
        }
    }

    /// What was probably meant, where it is out of place.
    pub(super) fn advice(&self) -> &'static str {
        match self {
            Self::Lost => "make a list of it with `list(...)`, or call it where it is made",
            Self::Builtin(_) | Self::Method(..) | Self::Function(_) => "to call it, put `()` after its name",
            Self::Iterator(_) => "make a list of it first, with `list(...)` or square brackets",
            Self::Class(_) | Self::Type(_) => {
                "the combatants come from the scenario: use `self.hero` or `self.enemies`"
            }
            Self::Module(_) => "name one of its functions, such as `math.floor`",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Opaques {
    all: IndexSet<Opaque>,
    /// Of the place where each was made.
    loop_depths: Vec<u32>,
    /// None once it has been gone through.
    pub iterations: Vec<Option<Iteration>>,
}

pub(super) const LOST: u32 = 0;

impl Default for Opaques {
    fn default() -> Self {
        Self { all: IndexSet::from([Opaque::Lost]), loop_depths: vec![0], iterations: Vec::new() }
    }
}

impl Opaques {
    pub(super) fn add(&mut self, opaque: Opaque, loop_depth: u32) -> Value {
        let (number, is_new) = self.all.insert_full(opaque);
        self.loop_depths.extend(is_new.then_some(loop_depth));
        Value::Opaque(number as u32)
    }

    pub(super) fn get(&self, number: u32) -> &Opaque {
        &self.all[number as usize]
    }

    pub(super) fn loop_depth(&self, number: u32) -> u32 {
        self.loop_depths[number as usize]
    }
}
