//! The arguments of a call, and how they are bound to parameters.

use crate::compiler::ir::Value;
use crate::compiler::syntax::Name;
use crate::compiler::{Diagnostic, Span};
use crate::input::suggest;
use crate::text::counted;

#[derive(Clone)]
pub(super) struct Arguments {
    pub positional: Vec<Value>,
    pub keywords: Vec<(Name, Value)>,
    /// Of the whole call.
    pub span: Span,
}

/// The parameters of a function.
pub(super) struct Signature<'s> {
    pub function: &'s str,
    pub names: &'s [&'s str],
    /// How many may be given without a keyword.
    pub positional: usize,
}

impl Signature<'_> {
    fn usage(&self) -> String {
        format!("it is `{}({})`", self.function, self.names.join(", "))
    }

    pub(super) fn missing(&self, parameter: usize, span: Span) -> Diagnostic {
        span.error(format!("`{}` needs its argument `{}`", self.function, self.names[parameter])).help(self.usage())
    }

    /// The argument for each parameter.
    pub(super) fn bind(
        &self,
        Arguments { positional, keywords, span }: Arguments,
    ) -> Result<Vec<Option<Value>>, Diagnostic> {
        if positional.len() > self.positional {
            let (most, given) = (counted(self.positional as u64, "argument"), positional.len());
            return Err(span
                .error(format!("`{}` takes {most}, but is given {given}", self.function))
                .help(self.usage()));
        }
        let mut bound: Vec<_> = positional.into_iter().map(Some).collect();
        bound.resize(self.names.len(), None);
        for (keyword, value) in keywords {
            let Some(parameter) = self.names.iter().position(|name| **name == *keyword.text) else {
                let unknown = keyword.span.error(format!("`{}` has no argument `{}`", self.function, keyword.text));
                return Err(unknown.help(suggest(&keyword.text, self.names.iter().copied())));
            };
            if bound[parameter].replace(value).is_some() {
                return Err(keyword.span.error(format!("`{}` is given twice", keyword.text)).help(self.usage()));
            }
        }
        Ok(bound)
    }
}
