//! Calls, every one of which is inlined.

use std::sync::Arc;

use super::arguments::{Arguments, Signature};
use super::builtins::Builtin;
use super::flow::Label;
use super::methods::Method;
use super::opaque::Closure;
use super::scope::Scope;
use super::statements::Context;
use super::{Flow, Lowerer, Opaque, Restriction};
use crate::compiler::ir::{Container, Value};
use crate::compiler::limits::MAX_NESTING;
use crate::compiler::syntax::{Expr, ExprKind, Function, Name, Yields};
use crate::compiler::{Diagnostic, Span};

impl Lowerer<'_> {
    pub(super) fn closure(&mut self, function: &Arc<Function>, scope: Scope) -> Flow<Value> {
        self.close_over(function, scope).map(|closure| self.opaque(Opaque::Function(closure)))
    }

    pub(super) fn close_over(&mut self, function: &Arc<Function>, scope: Scope) -> Flow<Closure> {
        let defaults =
            function.parameters.iter().map(|it| it.default.as_ref().map(|it| self.expr(it, scope)).transpose());
        Ok(Closure { function: function.clone(), scope, defaults: defaults.collect::<Flow<_>>()?, receiver: None })
    }

    pub(super) fn call_expr(
        &mut self,
        callee: &Expr,
        positional: &[Expr],
        keywords: &[(Name, Expr)],
        span: Span,
        scope: Scope,
    ) -> Flow<Value> {
        // A list that is only added up or counted is never made, so that the solver need not tell its orders apart.
        if let ExprKind::Attribute(owner, method) = &*callee.kind
            && let ([wanted], [], "count") = (positional, keywords, &*method.text)
            && matches!(*wanted.kind, ExprKind::Whole(_) | ExprKind::Bool(_) | ExprKind::Text(_))
            && let Some(generator) = self.as_generator(owner, scope)
        {
            let arguments = Arguments { positional: vec![self.expr(wanted, scope)?], keywords: Vec::new(), span };
            return self.call_method(Method::Count, &generator?, arguments);
        }
        let function = self.expr(callee, scope)?;
        let builtin = match function {
            Value::Opaque(number) if let Opaque::Builtin(builtin) = self.opaques.get(number) => Some(*builtin),
            _ => None,
        };
        if let (Some(builtin @ (Builtin::Sum | Builtin::Min | Builtin::Max | Builtin::Len)), [list], []) =
            (builtin, positional, keywords)
            && let Some(generator) = self.as_generator(list, scope)
        {
            return match builtin {
                Builtin::Len => self.count_passing(&generator?, span, &mut |_, _| Ok(true.into())),
                _ => self.call_with(&function, generator?, span),
            };
        }
        let outer = self.restriction;
        self.restriction = if builtin == Some(Builtin::Say) && outer != Some(Restriction::Constant) {
            Some(Restriction::Say)
        } else {
            outer
        };
        let arguments = self.arguments(positional, keywords, span, scope);
        self.restriction = outer;
        let arguments = arguments?;
        self.split(&function, &mut |this, function| this.call(function, arguments.clone(), callee.span))
    }

    fn as_generator(&mut self, list: &Expr, scope: Scope) -> Option<Flow<Value>> {
        let ExprKind::Comprehension(comprehension) = &*list.kind else { return None };
        (comprehension.yields == Yields::List).then(|| self.generator(comprehension, scope))
    }

    fn arguments(
        &mut self,
        positional: &[Expr],
        keywords: &[(Name, Expr)],
        span: Span,
        scope: Scope,
    ) -> Flow<Arguments> {
        let positional = match self.sequence(Container::Tuple, positional, span, scope)? {
            Value::Slots(_, slots) if super::comparisons::are_all_present(&slots) => {
                slots.iter().map(|slot| slot.value.clone()).collect()
            }
            _ => {
                return Err(span
                    .error("`*` in a call needs a list of fixed length")
                    .help("pass the list itself")
                    .into());
            }
        };
        let keywords = keywords.iter().map(|(name, value)| Ok((name.clone(), self.expr(value, scope)?)));
        Ok(Arguments { positional, keywords: keywords.collect::<Flow<_>>()?, span })
    }

    pub(super) fn call_with(&mut self, function: &Value, argument: Value, span: Span) -> Flow<Value> {
        let arguments = Arguments { positional: vec![argument], keywords: Vec::new(), span };
        self.split(function, &mut |this, function| this.call(function, arguments.clone(), span))
    }

    fn call(&mut self, function: &Value, arguments: Arguments, span: Span) -> Flow<Value> {
        let help = match function {
            Value::Opaque(number) => match self.opaques.get(*number).clone() {
                Opaque::Builtin(builtin) => return self.call_builtin(builtin, arguments),
                Opaque::Method(method, owner) => return self.call_method(method, &owner, arguments),
                Opaque::Function(closure) => return self.inline(&closure, arguments),
                Opaque::Type("Dice" | "Health") if arguments.positional.len() == 1 => {
                    return Ok(arguments.positional[0].clone());
                }
                other => other.advice(),
            },
            _ => "a field or a property takes no `()`, and a variable hides a function of the same name",
        };
        let mistake = span.error(format!("this is {}, which cannot be called", self.describe(function))).help(help);
        Err(if let Value::Opaque(_) = function { mistake.into() } else { self.mistake(mistake) })
    }

    pub(super) fn inline(&mut self, closure: &Closure, arguments: Arguments) -> Flow<Value> {
        let (function, span) = (&closure.function, arguments.span);
        if self.calls.iter().any(|(caller, _)| caller == function) {
            let refusal = span.error(format!("`{}` calls itself, which a rules file cannot do", function.name.text));
            return Err(refusal.help("repeat with a `while` loop").into());
        } else if self.calls.len() == MAX_NESTING {
            return Err(span.error(format!("these calls are nested past the limit of {MAX_NESTING} levels")).into());
        }
        let given = Self::parameters(closure, arguments).map_err(|mistake| self.mistake(mistake))?;
        let actor = closure.receiver.as_ref().filter(|it| matches!(it, Value::Combatant(_))).map(Value::operand);
        self.calls.push((function.clone(), actor));
        let assigning = self.assigning.take();
        let result = self.with_frame(closure.scope, &function.variables, given, &mut |this, scope| {
            this.labeled(&mut |this, returns| {
                this.block(
                    &function.body,
                    Context { scope, returns, breaks: Label::default(), continues: Label::default() },
                )
            })
        });
        self.assigning = assigning;
        self.calls.pop();
        result
    }

    fn parameters(
        Closure { function, defaults, receiver, .. }: &Closure,
        arguments: Arguments,
    ) -> Result<Vec<Value>, Diagnostic> {
        let (skipped, span) = (usize::from(receiver.is_some()), arguments.span);
        let parameters = &function.parameters[skipped..];
        let names: Vec<_> = parameters.iter().map(|parameter| &*parameter.name.text).collect();
        let positional = parameters.iter().filter(|parameter| !parameter.is_keyword_only).count();
        let signature = Signature { function: &function.name.text, names: &names, positional };
        let value = |(parameter, given): (usize, Option<Value>)| {
            given.or_else(|| defaults[skipped + parameter].clone()).ok_or_else(|| signature.missing(parameter, span))
        };
        receiver
            .clone()
            .map(Ok)
            .into_iter()
            .chain(signature.bind(arguments)?.into_iter().enumerate().map(value))
            .collect()
    }
}
