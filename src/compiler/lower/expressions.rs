//! Expressions.

use std::sync::Arc;

use super::scope::Scope;
use super::{Flow, Lowerer, Restriction};
use crate::compiler::Span;
use crate::compiler::ir::{Container, Format, Operand, Value};
use crate::compiler::syntax::{BoolOp, CmpOp, Expr, ExprKind, UnaryOp};

impl Lowerer<'_> {
    pub(super) fn expr(&mut self, expr: &Expr, scope: Scope) -> Flow<Value> {
        self.step(expr.span, |this| this.evaluate(expr, scope))
    }

    fn evaluate(&mut self, expr: &Expr, scope: Scope) -> Flow<Value> {
        let span = expr.span;
        match &*expr.kind {
            ExprKind::None => Ok(Value::None),
            ExprKind::Bool(flag) => Ok(Value::Bool((*flag).into())),
            ExprKind::Whole(whole) => Ok(Value::Whole((*whole).into())),
            ExprKind::Float(float) => Ok(Value::Float((*float).into())),
            ExprKind::Text(text) => Ok(self.text(text)),
            ExprKind::Template(pieces) => self.f_string(pieces, span, scope),
            ExprKind::Name(name) => self.read_name(name, scope),
            ExprKind::Attribute(owner, name) => {
                let owner = self.expr(owner, scope)?;
                self.attribute(&owner, name)
            }
            ExprKind::Index(whole, index) => {
                let (whole, index) = (self.expr(whole, scope)?, self.expr(index, scope)?);
                self.index(&whole, &index, span)
            }
            ExprKind::Slice(whole, parts) => {
                let whole = self.expr(whole, scope)?;
                let [start, stop, step] = parts.each_ref().map(Option::as_ref);
                let bounds =
                    [self.slice_bound(start, scope)?, self.slice_bound(stop, scope)?, self.slice_bound(step, scope)?];
                self.split(&whole, &mut |this, whole| this.slice(whole, bounds, span))
            }
            ExprKind::List(items) => self.sequence(Container::List, items, span, scope),
            ExprKind::Tuple(items) => self.sequence(Container::Tuple, items, span, scope),
            ExprKind::Set(items) => {
                self.sequence(Container::List, items, span, scope).and_then(|it| self.set(&it, span))
            }
            ExprKind::Dict(entries) => {
                let entry =
                    |(key, value): &(Expr, Expr)| Ok(Value::tuple([self.expr(key, scope)?, self.expr(value, scope)?]));
                let entries = entries.iter().map(entry).collect::<Flow<Vec<_>>>()?;
                self.dict(&Value::tuple(entries), span)
            }
            ExprKind::Starred(_) => unreachable!("the syntax allows a star only among items"),
            ExprKind::Unary(UnaryOp::Not, _) => self.test(expr, scope).map(Value::Bool),
            ExprKind::Unary(operator, operand) => {
                let operand = self.expr(operand, scope)?;
                self.unary(*operator, &operand, span)
            }
            ExprKind::Binary(left, operator, right) => {
                let (left, right) = (self.expr(left, scope)?, self.expr(right, scope)?);
                self.binary(*operator, &left, &right, span)
            }
            ExprKind::Logic(operator, parts) => self.logic(*operator, parts, &mut |this, part| this.expr(part, scope)),
            ExprKind::Compare(first, links) => self.chain(first, links, span, scope),
            ExprKind::If { test, yes, no } => {
                let test = self.test(test, scope)?;
                let arm = |this: &mut Self, arm: &Expr| {
                    this.expr(arm, scope).and_then(|it| this.without_laziness(&it, arm.span))
                };
                self.branch(test, &mut |this| arm(this, yes), &mut |this| arm(this, no))
            }
            ExprKind::Bind(name, value) => {
                let value = self.expr(value, scope)?;
                self.assign_variable(name, value.clone(), scope).map(|()| value)
            }
            ExprKind::Call { callee, positional, keywords } => {
                self.call_expr(callee, positional, keywords, span, scope)
            }
            ExprKind::Lambda(function) => self.closure(function, scope),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span, scope),
        }
    }

    /// Whether `expr` is true, as `if` takes it.
    pub(super) fn test(&mut self, expr: &Expr, scope: Scope) -> Flow<Operand> {
        self.step(expr.span, |this| match &*expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => this.test(operand, scope).map(|test| this.code.not(test)),
            ExprKind::Logic(operator, parts) => {
                Ok(this.logic(*operator, parts, &mut |this, part| this.test(part, scope).map(Value::Bool))?.operand())
            }
            _ => this.expr(expr, scope).and_then(|value| this.truth(&value, expr.span)),
        })
    }

    /// `and` and `or` give the part that settles them.
    fn logic(
        &mut self,
        operator: BoolOp,
        parts: &[Expr],
        evaluate: &mut dyn FnMut(&mut Self, &Expr) -> Flow<Value>,
    ) -> Flow<Value> {
        let mut value = evaluate(self, &parts[0])?;
        for pair in parts.windows(2) {
            let is_true = self.truth(&value, pair[0].span)?;
            let next = &mut |this: &mut Self| evaluate(this, &pair[1]);
            let settled = match value {
                Value::Bool(_) => Value::Bool((operator == BoolOp::Or).into()),
                _ => value,
            };
            value = match operator {
                BoolOp::And => self.branch(is_true, next, &mut |_| Ok(settled.clone()))?,
                BoolOp::Or => self.branch(is_true, &mut |_| Ok(settled.clone()), next)?,
            };
        }
        Ok(value)
    }

    /// `a < b < c`.
    fn chain(&mut self, first: &Expr, links: &[(CmpOp, Expr)], span: Span, scope: Scope) -> Flow<Value> {
        let first = self.expr(first, scope)?;
        self.labeled(&mut |this, done| {
            let (mut left, mut holds) = (first.clone(), Operand::TRUE);
            for (operator, right) in links {
                let fails = this.code.not(holds);
                this.leave_if(fails, done, &mut |_| Ok(Value::Bool(Operand::FALSE)))?;
                let right = this.expr(right, scope)?;
                holds = this.compare(*operator, &left, &right, span)?;
                left = right;
            }
            Ok(Value::Bool(holds))
        })
    }

    fn slice_bound(&mut self, bound: Option<&Expr>, scope: Scope) -> Flow<Option<Operand>> {
        let Some(bound) = bound else { return Ok(None) };
        match self.expr(bound, scope)? {
            Value::None => Ok(None),
            value => self.expect_whole(&value, bound.span).map(Some),
        }
    }

    /// Items between brackets, some of which may be starred.
    pub(super) fn sequence(&mut self, container: Container, items: &[Expr], span: Span, scope: Scope) -> Flow<Value> {
        let is_starred = |item: &Expr| matches!(*item.kind, ExprKind::Starred(_));
        let mut all = Value::filled(container, []);
        for run in items.chunk_by(|a, b| !is_starred(a) && !is_starred(b)) {
            let more = match &*run[0].kind {
                ExprKind::Starred(source) => {
                    self.expr(source, scope).and_then(|items| self.collect(&items, source.span))?
                }
                _ => Value::tuple(run.iter().map(|item| self.expr(item, scope)).collect::<Flow<Vec<_>>>()?),
            };
            all = self.concatenate(&all, &more, span)?;
        }
        Ok(all)
    }

    fn f_string(&mut self, pieces: &[(Expr, Arc<str>)], span: Span, scope: Scope) -> Flow<Value> {
        let piece = |(expr, format): &(Expr, Arc<str>)| {
            let unknown = || {
                let refusal = expr.span.error(format!("a rules file cannot use the format `{format}`"));
                refusal.help("it has a width, a sign, `,`, and `d`, `.1f` or `.0%`")
            };
            let value = match &*expr.kind {
                // A log tells namesakes apart, as "Orc 1" and "Orc 2".
                ExprKind::Attribute(owner, name)
                    if &*name.text == "name" && self.restriction == Some(Restriction::Say) =>
                {
                    match self.expr(owner, scope)? {
                        combatant @ Value::Combatant(_) => combatant,
                        other => self.attribute(&other, name)?,
                    }
                }
                _ => self.expr(expr, scope)?,
            };
            Ok((value, Format::parse(format).ok_or_else(unknown)?))
        };
        let pieces = pieces.iter().map(piece).collect::<Flow<_>>()?;
        self.template(pieces, span)
    }

    pub(super) fn template(&mut self, pieces: Vec<(Value, Format)>, span: Span) -> Flow<Value> {
        let template = self.sized(Value::Template(pieces.into()), span)?;
        Ok(if template.is_constant() { self.constant(&template.read(&(), &self.code.names)) } else { template })
    }
}
