//! `match` on plain values, which is read as `if` and `elif`.

use ruff_python_ast as ast;

use super::expressions::placed;
use super::{BoolOp, CmpOp, Expr, ExprKind, Name, Read, Reader, StmtKind, name, unsupported};

/// The variable that holds the subject. No file can name it, and an inner `match` sets it only after the outer has chosen.
pub(super) const SUBJECT: &str = "match subject";

impl Reader {
    pub(super) fn matching(&mut self, statement: &ast::StmtMatch) -> Read<StmtKind> {
        let subject = name(SUBJECT, &*statement.subject);
        self.note_variable(&subject);
        let bound = bind(subject.clone(), self.expr(&statement.subject)?, &*statement.subject);
        let mut first = Some(bound);
        let mut arms = Vec::new();
        for case in &statement.cases {
            let fits = self.fits(&subject, &case.pattern)?;
            let tests = first.take().into_iter().chain([fits]).chain(self.optional(case.guard.as_deref())?);
            arms.push((placed(ExprKind::Logic(BoolOp::And, tests.collect()), &case.pattern), self.block(&case.body)?));
        }
        Ok(StmtKind::If { arms, otherwise: Vec::new() })
    }

    /// Whether `subject` fits `pattern`.
    fn fits(&mut self, subject: &Name, pattern: &ast::Pattern) -> Read<Expr> {
        let value = || placed(ExprKind::Name(subject.clone()), pattern);
        let kind = self.nested(pattern, |this| match pattern {
            ast::Pattern::MatchValue(it) => Ok(ExprKind::Compare(value(), vec![(CmpOp::Eq, this.expr(&it.value)?)])),
            ast::Pattern::MatchSingleton(it) => {
                let singleton = match it.value {
                    ast::Singleton::None => ExprKind::None,
                    flag => ExprKind::Bool(flag == ast::Singleton::True),
                };
                Ok(ExprKind::Compare(value(), vec![(CmpOp::Is, placed(singleton, pattern))]))
            }
            ast::Pattern::MatchOr(it) => {
                let options = it.patterns.iter().map(|option| this.fits(subject, option));
                Ok(ExprKind::Logic(BoolOp::Or, options.collect::<Read<_>>()?))
            }
            ast::Pattern::MatchAs(ast::PatternMatchAs { pattern: None, name: capture, .. }) => {
                let Some(capture) = capture else { return Ok(ExprKind::Bool(true)) };
                let capture = name(capture, capture);
                this.note_variable(&capture);
                Ok(*bind(capture, value(), pattern).kind)
            }
            _ => Err(unsupported(
                pattern,
                "this kind of pattern",
                "match one value, as in `case 1 | 2:`, `case n if n > 2:` or `case _:`, or write `if` and `elif`",
            )),
        })?;
        Ok(placed(kind, pattern))
    }
}

/// `((variable := value), True)[1]`, which assigns and is then true.
fn bind(variable: Name, value: Expr, node: &impl ruff_text_size::Ranged) -> Expr {
    let pair = vec![placed(ExprKind::Bind(variable, value), node), placed(ExprKind::Bool(true), node)];
    placed(ExprKind::Index(placed(ExprKind::Tuple(pair), node), placed(ExprKind::Whole(1), node)), node)
}
