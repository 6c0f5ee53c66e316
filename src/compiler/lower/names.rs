//! Variables, and Python's rules for which one a name means.

use std::sync::Arc;

use super::builtins::{Builtin, advice_on_name};
use super::scope::Scope;
use super::{Flow, Lowerer, Opaque};
use crate::compiler::ir::{Family, Value, WholeOp};
use crate::compiler::syntax::Name;

#[derive(Clone)]
pub(super) struct Frame {
    scope: Scope,
    parent: Scope,
    variables: Arc<[Arc<str>]>,
    /// The place of its first variable among the locals.
    base: usize,
}

impl Frame {
    fn position(&self, name: &Name) -> Option<usize> {
        self.variables.iter().position(|variable| *variable == name.text)
    }
}

impl Lowerer<'_> {
    /// Runs `body` in a new scope within `parent`, whose first variables are `given`.
    pub(super) fn with_frame(
        &mut self,
        parent: Scope,
        variables: &Arc<[Arc<str>]>,
        given: Vec<Value>,
        body: &mut dyn FnMut(&mut Self, Scope) -> Flow<Value>,
    ) -> Flow<Value> {
        self.scopes_made += 1;
        let frame =
            Frame { scope: Scope(self.scopes_made), parent, variables: variables.clone(), base: self.locals.len() };
        self.locals.extend(given);
        self.locals.resize(frame.base + variables.len(), Value::Unbound);
        self.frames.push(frame.clone());
        let result = body(self, frame.scope);
        self.frames.pop();
        let value = result?;
        let own = self.locals.split_off(frame.base);
        if value.any_part(&mut |part| matches!(part, Value::Opaque(_))) {
            self.closed_frames.insert(frame.scope, (frame, own));
        }
        Ok(value)
    }

    pub(super) fn is_open(&self, scope: Scope) -> bool {
        scope == Scope::MODULE || self.frames.iter().any(|frame| frame.scope == scope)
    }

    /// The variable that `name` means in `scope`. None if it is no function's own.
    fn variable(&mut self, name: &Name, mut scope: Scope) -> Flow<Option<&mut Value>> {
        while scope != Scope::MODULE {
            let open = self.frames.iter().rfind(|frame| frame.scope == scope);
            let Some(frame) = open.or_else(|| self.closed_frames.get(&scope).map(|(frame, _)| frame)) else {
                let refusal = name.span.error(format!("`{}` belongs to a function that has returned", name.text));
                return Err(refusal.help("pass it as an argument").into());
            };
            match frame.position(name) {
                Some(position) if open.is_some() => return Ok(self.locals.get_mut(frame.base + position)),
                Some(position) => return Ok(self.closed_frames.get_mut(&scope).map(|(_, own)| &mut own[position])),
                None => scope = frame.parent,
            }
        }
        Ok(None)
    }

    pub(super) fn assign_variable(&mut self, name: &Name, value: Value, scope: Scope) -> Flow {
        self.variable(name, scope)?.into_iter().for_each(|variable| *variable = value.clone());
        Ok(())
    }

    pub(super) fn read_name(&mut self, name: &Name, scope: Scope) -> Flow<Value> {
        match self.variable(name, scope)?.cloned() {
            Some(Value::Unbound) => {
                let help = match self.global(name) {
                    Some(_) => "assigning to it makes it this function's own variable: give that another name",
                    None => "give it a value first; what must last from round to round goes in a field",
                };
                Err(self.mistake(name.span.error(format!("`{}` has no value yet", name.text)).help(help)))
            }
            Some(Value::Union(code, variants)) if variants[0] == Value::Unbound => {
                let is_unbound = self.code.whole(WholeOp::Equal, code, Family::Unbound.code());
                let message = format!("`{}` has no value: no line that assigns it was reached", name.text);
                self.fault_if(is_unbound, name.span, &message, &[])?;
                Ok(if let [_, only] = &*variants { only.clone() } else { Value::Union(code, variants[1..].into()) })
            }
            Some(value) => Ok(value),
            None => self.global(name).ok_or_else(|| {
                let refusal = name.span.error(format!("`{}` is not defined at this point", name.text));
                refusal
                    .help(
                        advice_on_name(&name.text)
                            .unwrap_or("check its spelling, or move its definition above this line"),
                    )
                    .into()
            }),
        }
    }

    fn global(&mut self, name: &Name) -> Option<Value> {
        let own = self.definitions.globals.get(&name.text).cloned();
        own.or_else(|| Builtin::of_python(&name.text).map(|builtin| self.opaque(Opaque::Builtin(builtin))))
    }
}
