//! The second stage: runs the tree on values that are partly unknown, and writes down what is left to do.
//!
//! That one pass checks types, inlines every call, folds what a scenario fixes, and unrolls short loops. When a file
//! is loaded it runs with every key unknown, to find the mistakes. It runs again for each scenario.

mod arguments;
mod arithmetic;
mod attributes;
mod builder;
mod builtin_calls;
mod builtins;
mod calls;
mod cells;
mod classes;
mod comparisons;
mod declarations;
mod dicts;
mod effects;
mod expressions;
mod faults;
mod fields;
mod flow;
mod formulas;
mod iteration;
mod lists;
mod loops;
mod method_calls;
mod methods;
mod names;
mod opaque;
mod reductions;
mod scope;
mod sections;
mod slices;
mod sorting;
mod statements;

use std::borrow::Cow;
use std::sync::Arc;

use builder::Builder;
pub(super) use builder::Graph;
pub(super) use declarations::{Definitions, declare};
use fields::Storage;
use flow::Target;
use names::Frame;
use opaque::Opaque;
use rustc_hash::FxHashMap;
pub(super) use sections::{Lowered, check, specialize};

use super::ir::{Operand, Value};
use super::limits::MAX_OPERATIONS;
use super::syntax::Function;
use super::{Diagnostic, Span};

/// Why a piece of the file has no value.
enum Stop {
    /// No fight gets past it: it returns, breaks, ends the fight or faults.
    Unreachable,
    Refused(Box<Diagnostic>),
    TooLarge(Span),
}

type Flow<T = ()> = Result<T, Stop>;

impl From<Diagnostic> for Stop {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(Box::new(diagnostic))
    }
}

/// A place where not everything may be done.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Restriction {
    Constant,
    Say,
    Finish,
}

struct Lowerer<'d> {
    definitions: Cow<'d, Definitions>,
    code: Builder,
    /// A version of each field, which changes with each store; then the variables of every frame, and accumulators.
    locals: Vec<Value>,
    frames: Vec<Frame>,
    /// The variables of calls that have returned a lambda or a generator.
    closed_frames: FxHashMap<scope::Scope, (Frame, Vec<Value>)>,
    scopes_made: u32,
    /// Where `break`, `continue` and `return` can lead, innermost last.
    targets: Vec<Target>,
    /// The functions being inlined, each with its `self` if that is a combatant.
    calls: Vec<(Arc<Function>, Option<Operand>)>,
    opaques: opaque::Opaques,
    storage: Vec<Storage>,
    /// Each combatant's `name`.
    names: Vec<Value>,
    heroes: usize,
    restriction: Option<Restriction>,
    /// Whether a wrong type faults when it is reached, as in Python, in place of being refused.
    is_lenient: bool,
    last_mistake: Option<Diagnostic>,
    /// The variable being assigned, which names the rolls that go into it.
    assigning: Option<Arc<str>>,
    /// How many copies of the present code may still be made by unrolling.
    copies_left: usize,
    work: usize,
}

impl<'d> Lowerer<'d> {
    fn new(definitions: Cow<'d, Definitions>) -> Self {
        Self {
            code: Builder::new(definitions.names.clone()),
            locals: Vec::new(),
            frames: Vec::new(),
            closed_frames: FxHashMap::default(),
            scopes_made: definitions.scopes_made,
            targets: Vec::new(),
            calls: Vec::new(),
            opaques: definitions.opaques.clone(),
            storage: Vec::new(),
            names: Vec::new(),
            heroes: 0,
            restriction: None,
            is_lenient: false,
            last_mistake: None,
            assigning: None,
            copies_left: 0,
            work: 0,
            definitions,
        }
    }

    /// Bounds the time that any file can take, and the stack.
    fn step<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        const MAX_WORK: usize = 40 * MAX_OPERATIONS;
        self.work += 1;
        if self.work > MAX_WORK || self.code.size() > MAX_OPERATIONS {
            return Err(Stop::TooLarge(span));
        }
        stacker::maybe_grow(256 << 10, 4 << 20, || lower(self))
    }

    fn text(&mut self, text: &str) -> Value {
        let texts = &mut self.code.names.texts;
        Value::Text(texts.get_index_of(text).unwrap_or_else(|| texts.insert_full(text.into()).0).into())
    }

    fn constant_text(&self, value: &Value) -> Option<Arc<str>> {
        let Value::Text(Operand::Whole(number)) = *value else { return None };
        Some(self.code.names.text(number))
    }

    fn describe(&self, value: &Value) -> String {
        match *value {
            Value::Opaque(number) => self.opaques.get(number).describe().to_owned(),
            _ => value.describe(),
        }
    }

    fn opaque(&mut self, opaque: Opaque) -> Value {
        self.opaques.add(opaque, self.code.loop_depth)
    }
}
