//! Statements.

use super::flow::Label;
use super::scope::Scope;
use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Container, Family, Operand, Value, WholeOp};
use crate::compiler::syntax::{Expr, ExprKind, Operator, Stmt, StmtKind};

/// Where a statement stands.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub scope: Scope,
    pub returns: Label,
    pub breaks: Label,
    pub continues: Label,
}

impl Lowerer<'_> {
    pub(super) fn block(&mut self, body: &[Stmt], context: Context) -> Flow<Value> {
        body.iter().try_for_each(|statement| self.step(statement.span, |this| this.statement(statement, context)))?;
        Ok(Value::None)
    }

    fn statement(&mut self, statement: &Stmt, context: Context) -> Flow {
        let (scope, span) = (context.scope, statement.span);
        match &statement.kind {
            StmtKind::Pass => Ok(()),
            StmtKind::Expr(expr) => self.expression_statement(expr, scope),
            StmtKind::Assign { targets, value } => {
                let value = self.value_for(&targets[0], value, scope)?;
                targets.iter().try_for_each(|target| self.assign(target, value.clone(), scope))
            }
            StmtKind::Augment { target, operator, value } => self.augment(target, *operator, value, span, scope),
            StmtKind::If { arms, otherwise } => {
                let chain = &mut |this: &mut Self, done| {
                    for (test, body) in arms {
                        let test = this.test(test, scope)?;
                        this.leave_if(test, done, &mut |this| this.block(body, context))?;
                    }
                    this.block(otherwise, context)
                };
                self.labeled(chain).map(drop)
            }
            StmtKind::While { test, body, otherwise } => self.breakable(otherwise, context, &mut |this, context| {
                let turns = &mut |this: &mut Self, done| {
                    Err(this.repeat(Span { end: test.span.end, ..span }, &mut |this| {
                        let goes_on = this.test(test, scope)?;
                        let is_done = this.code.not(goes_on);
                        this.leave_if(is_done, done, &mut |_| Ok(Value::None))?;
                        this.turn(body, context)
                    }))
                };
                this.labeled(turns).map(drop)
            }),
            StmtKind::For { target, source, body, otherwise } => {
                let items = self.expr(source, scope)?;
                self.breakable(otherwise, context, &mut |this, context| {
                    this.for_each(&items, source.span, &mut |this, item| {
                        this.assign(target, item, scope).and_then(|()| this.turn(body, context))
                    })
                })
            }
            StmtKind::Assert { test, message } => {
                let holds = self.test(test, scope)?;
                let fails = self.code.not(holds);
                self.when(fails, &mut |this| {
                    let why = message.iter().map(|message| this.expr(message, scope)).collect::<Flow<Vec<_>>>()?;
                    let text = if why.is_empty() { "this assertion fails" } else { "this assertion fails: {}" };
                    this.fault_if(Operand::TRUE, test.span, text, &why)
                })
            }
            StmtKind::Function(function) => {
                let closure = self.closure(function, scope)?;
                self.assign_variable(&function.name, closure, scope)
            }
            StmtKind::Return(value) => {
                let value = value.as_ref().map_or(Ok(Value::None), |value| self.expr(value, scope))?;
                Err(self.leave(context.returns, value))
            }
            StmtKind::Break => Err(self.leave(context.breaks, Value::None)),
            StmtKind::Continue => Err(self.leave(context.continues, Value::None)),
        }
    }

    /// Python lets a value go unused without a word. Where that can only be a slip, it is refused.
    fn expression_statement(&mut self, expr: &Expr, scope: Scope) -> Flow {
        let value = self.expr(expr, scope)?;
        let has_no_effect = |part: &Expr| matches!(*part.kind, ExprKind::Name(_) | ExprKind::Attribute(..));
        let help = match (&*expr.kind, &value) {
            (_, Value::Opaque(number)) if has_no_effect(expr) => self.opaques.get(*number).advice(),
            (ExprKind::Compare(left, _), _) if has_no_effect(left) => "to change a value, write `=`, not `==`",
            (ExprKind::Binary(left, ..), _) if has_no_effect(left) => "to change a value, write `-=` or `+=`",
            _ => return Ok(()),
        };
        Err(expr.span.error("this line works out a value, and does nothing with it").help(help).into())
    }

    fn breakable(
        &mut self,
        otherwise: &[Stmt],
        context: Context,
        turns: &mut dyn FnMut(&mut Self, Context) -> Flow,
    ) -> Flow {
        let whole = &mut |this: &mut Self, breaks| {
            turns(this, Context { breaks, ..context })?;
            this.block(otherwise, context)
        };
        self.labeled(whole).map(drop)
    }

    fn turn(&mut self, body: &[Stmt], context: Context) -> Flow {
        self.labeled(&mut |this, continues| this.block(body, Context { continues, ..context })).map(drop)
    }

    /// Evaluates what goes into `target`, whose name then says what its rolls are for.
    fn value_for(&mut self, target: &Expr, value: &Expr, scope: Scope) -> Flow<Value> {
        let name = match &*target.kind {
            ExprKind::Name(name) | ExprKind::Attribute(_, name) => Some(name.text.clone()),
            _ => None,
        };
        let outer = std::mem::replace(&mut self.assigning, name);
        let value = self.expr(value, scope);
        self.assigning = outer;
        value
    }

    fn augment(&mut self, target: &Expr, operator: Operator, change: &Expr, span: Span, scope: Scope) -> Flow {
        let changed = |this: &mut Self, old: Value| {
            if matches!(old.family(), Some(Family::Container(container)) if container != Container::Tuple) {
                let refusal = span.error(format!("`{}=` would change this list in place", operator.as_str()));
                return Err(refusal.help("make a new list: `items = items + [new]`").into());
            }
            let change = this.value_for(target, change, scope)?;
            this.binary(operator, &old, &change, span)
        };
        if let ExprKind::Attribute(owner, name) = &*target.kind {
            let owner = self.expr(owner, scope)?;
            let old = self.attribute(&owner, name)?;
            let new = changed(self, old)?;
            return self.set_attribute(&owner, name, &new, span);
        }
        let old = self.expr(target, scope)?;
        let new = changed(self, old)?;
        self.assign(target, new, scope)
    }

    pub(super) fn assign(&mut self, target: &Expr, value: Value, scope: Scope) -> Flow {
        match &*target.kind {
            ExprKind::Name(name) => self.assign_variable(name, value, scope),
            ExprKind::Attribute(owner, name) => {
                let owner = self.expr(owner, scope)?;
                self.set_attribute(&owner, name, &value, target.span)
            }
            ExprKind::Starred(rest) => self.assign(rest, value, scope),
            ExprKind::Tuple(parts) => {
                let values = self.unpack_into(&value, parts, target.span)?;
                parts.iter().zip(values).try_for_each(|(part, value)| self.assign(part, value, scope))
            }
            _ => unreachable!("the syntax allows no other target"),
        }
    }

    /// A value for each of `parts`, one of which may be starred.
    pub(super) fn unpack_into(&mut self, value: &Value, parts: &[Expr], span: Span) -> Flow<Vec<Value>> {
        let star = parts.iter().position(|part| matches!(*part.kind, ExprKind::Starred(_)));
        self.unpack(value, parts.len(), star, span)
    }

    pub(super) fn unpack(&mut self, value: &Value, parts: usize, star: Option<usize>, span: Span) -> Flow<Vec<Value>> {
        let needed = parts - usize::from(star.is_some());
        let value = &if self.is_iterator(value) { self.collect(value, span)? } else { value.clone() };
        let items = self.items(value, span)?;
        let length = self.length(&items);
        let misfits = self.code.whole(if star.is_some() { WholeOp::Less } else { WholeOp::NotEqual }, length, needed);
        self.fault_if(
            misfits,
            span,
            &format!("{{}} cannot be shared out among {needed} names"),
            std::slice::from_ref(value),
        )?;
        let part = |position: usize| {
            let from_end = self.code.whole(WholeOp::Subtract, length, parts - position);
            match star {
                Some(star) if position == star => {
                    let (list, stop) = (self.collect(value, span)?, self.code.whole(WholeOp::Add, from_end, 1));
                    self.slice(&list, [Some(position.into()), Some(stop), None], span)
                }
                Some(star) if position > star => Ok(self.item_at(&items, from_end)),
                _ => Ok(self.item_at(&items, position.into())),
            }
        };
        (0..parts).map(part).collect()
    }
}
