//! The statements of a function.

use ruff_python_ast as ast;

use super::expressions::placed;
use super::items::is_idle;
use super::{Expr, ExprKind, Read, Reader, Stmt, StmtKind, name, span, unsupported};
use crate::compiler::Diagnostic;

impl Reader {
    pub(super) fn block(&mut self, body: &[ast::Stmt]) -> Read<Vec<Stmt>> {
        let read = |each| Ok(Stmt { kind: self.nested(each, |this| this.statement(each))?, span: span(each) });
        body.iter().map(read).collect()
    }

    fn statement(&mut self, statement: &ast::Stmt) -> Read<StmtKind> {
        let is_in_loop = self.scopes.last().is_some_and(|scope| scope.loops > 0);
        Ok(match statement {
            _ if is_idle(statement) => StmtKind::Pass,
            ast::Stmt::Expr(line) => StmtKind::Expr(self.expr(&line.value)?),
            ast::Stmt::Assign(assign) => StmtKind::Assign {
                targets: assign.targets.iter().map(|target| self.target(target)).collect::<Read<_>>()?,
                value: self.expr(&assign.value)?,
            },
            ast::Stmt::AnnAssign(assign) => match (self.target(&assign.target)?, &assign.value) {
                (target, Some(value)) => StmtKind::Assign { targets: vec![target], value: self.expr(value)? },
                (_, None) => StmtKind::Pass,
            },
            ast::Stmt::AugAssign(assign) => StmtKind::Augment {
                target: self.target(&assign.target)?,
                operator: assign.op,
                value: self.expr(&assign.value)?,
            },
            ast::Stmt::If(first) => self.conditional(first)?,
            ast::Stmt::Match(cases) => self.matching(cases)?,
            ast::Stmt::While(repeat) => StmtKind::While {
                test: self.expr(&repeat.test)?,
                body: self.loop_body(&repeat.body)?,
                otherwise: self.block(&repeat.orelse)?,
            },
            ast::Stmt::For(repeat) if !repeat.is_async => StmtKind::For {
                target: self.target(&repeat.target)?,
                source: self.expr(&repeat.iter)?,
                body: self.loop_body(&repeat.body)?,
                otherwise: self.block(&repeat.orelse)?,
            },
            ast::Stmt::Assert(assert) => {
                StmtKind::Assert { test: self.expr(&assert.test)?, message: self.optional(assert.msg.as_deref())? }
            }
            ast::Stmt::FunctionDef(function) => {
                let function = self.plain_function(function)?;
                self.note_variable(&function.name);
                StmtKind::Function(function)
            }
            ast::Stmt::Return(leave) => StmtKind::Return(self.optional(leave.value.as_deref())?),
            ast::Stmt::Break(_) if is_in_loop => StmtKind::Break,
            ast::Stmt::Continue(_) if is_in_loop => StmtKind::Continue,
            _ => return Err(refusal(statement)),
        })
    }

    fn conditional(&mut self, first: &ast::StmtIf) -> Read<StmtKind> {
        let (mut arms, mut otherwise) = (vec![(self.expr(&first.test)?, self.block(&first.body)?)], Vec::new());
        for clause in &first.elif_else_clauses {
            match &clause.test {
                Some(test) => arms.push((self.expr(test)?, self.block(&clause.body)?)),
                None => otherwise = self.block(&clause.body)?,
            }
        }
        Ok(StmtKind::If { arms, otherwise })
    }

    fn loop_body(&mut self, body: &[ast::Stmt]) -> Read<Vec<Stmt>> {
        let function = self.scopes.len() - 1;
        self.scopes[function].loops += 1;
        let body = self.block(body)?;
        self.scopes[function].loops -= 1;
        Ok(body)
    }

    /// What is assigned to: a name, a field, or a tuple of them.
    pub(super) fn target(&mut self, target: &ast::Expr) -> Read<Expr> {
        let kind = self.nested(target, |this| match target {
            ast::Expr::Name(variable) => {
                let variable = name(&variable.id, variable);
                this.note_variable(&variable);
                Ok(ExprKind::Name(variable))
            }
            ast::Expr::Attribute(field) => {
                this.mentions.assigned_attributes.push(name(&field.attr, &field.attr));
                Ok(ExprKind::Attribute(this.expr(&field.value)?, name(&field.attr, &field.attr)))
            }
            ast::Expr::Tuple(ast::ExprTuple { elts, .. }) | ast::Expr::List(ast::ExprList { elts, .. }) => {
                elts.iter().map(|part| this.target(part)).collect::<Read<_>>().map(ExprKind::Tuple)
            }
            ast::Expr::Starred(rest) => this.target(&rest.value).map(ExprKind::Starred),
            _ => Err(span(target).error("a list or a dict cannot be changed in place").help(
                "make a new list, as in `items = items[:i] + [new] + items[i + 1:]`, or keep the value in a field",
            )),
        })?;
        Ok(placed(kind, target))
    }
}

fn refusal(statement: &ast::Stmt) -> Diagnostic {
    let (what, help) = match statement {
        ast::Stmt::Break(_) | ast::Stmt::Continue(_) => {
            ("`break` or `continue` outside a loop", "`return` leaves the function")
        }
        ast::Stmt::Try(_) => ("`try`", "test for the trouble first, as in `if total > 0:`"),
        ast::Stmt::Raise(_) => ("`raise`", "end a fight with `win()`, `lose()` or `draw()`, or a run with `assert`"),
        ast::Stmt::Global(_) => ("`global`", "keep what changes in a field of the fight, such as `_turn: int = 0`"),
        ast::Stmt::Nonlocal(_) => ("`nonlocal`", "return the new value"),
        ast::Stmt::Delete(_) => ("`del`", "make a new list without it: `[x for x in items if x != gone]`"),
        ast::Stmt::With(_) => ("`with`", "a rules file can touch nothing outside its fight"),
        ast::Stmt::Import(_) | ast::Stmt::ImportFrom(_) => {
            ("`import` in a function", "`oddsmith.rules`, `math` and `typing` can be imported, at the top of the file")
        }
        ast::Stmt::ClassDef(_) => ("a class in a function", "move it to the left margin"),
        _ => ("this statement", "it has assignments, `if`, `for`, `while`, `return` and calls"),
    };
    unsupported(statement, what, help)
}
