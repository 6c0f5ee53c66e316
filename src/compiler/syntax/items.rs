//! What stands at the left margin: imports, constants, functions and classes.

use std::sync::Arc;

use ruff_python_ast as ast;

use super::{
    Annotation, ClassDef, Decorator, Function, Item, MemberDef, Module, Parameter, Read, Reader, Scope, Stmt, name,
    span, unsupported,
};

impl Reader {
    pub(super) fn module(mut self, body: &[ast::Stmt]) -> Read<Module> {
        let mut items = Vec::new();
        for statement in body.iter().filter(|statement| !is_idle(statement)) {
            self.item(statement, &mut items)?;
        }
        Ok(Module { about: body.first().and_then(docstring), items, mentions: self.mentions })
    }

    fn item(&mut self, statement: &ast::Stmt, items: &mut Vec<Item>) -> Read<()> {
        let alias = |alias: &ast::Alias| name(alias.asname.as_ref().unwrap_or(&alias.name), alias);
        match statement {
            ast::Stmt::Import(import) => {
                let item = |each: &ast::Alias| Item::Import { module: name(&each.name, each), alias: alias(each) };
                items.extend(import.names.iter().map(item));
            }
            ast::Stmt::ImportFrom(import) => {
                let module = import.module.as_ref().filter(|_| import.level == 0);
                let module = module.map_or_else(|| name(".", import), |module| name(module, module));
                items.extend(import.names.iter().map(|each| Item::ImportFrom {
                    module: module.clone(),
                    name: name(&each.name, each),
                    alias: alias(each),
                }));
            }
            ast::Stmt::Assign(ast::StmtAssign { targets, value, .. }) => {
                for target in targets {
                    items.push(self.constant(target, value)?);
                }
            }
            ast::Stmt::AnnAssign(ast::StmtAnnAssign { target, value: Some(value), .. }) => {
                items.push(self.constant(target, value)?);
            }
            ast::Stmt::FunctionDef(function) => items.push(Item::Function(self.plain_function(function)?)),
            ast::Stmt::ClassDef(class) => items.push(Item::Class(self.class(class)?)),
            _ => {
                let refusal =
                    span(statement).error("only imports, constants, functions and classes go at the left margin");
                return Err(refusal.help("oddsmith runs the fights: put what happens in a round in `play_round`"));
            }
        }
        Ok(())
    }

    fn constant(&mut self, target: &ast::Expr, value: &ast::Expr) -> Read<Item> {
        Ok(match (target, subscripted_name(value)) {
            (ast::Expr::Name(alias), Some("Literal" | "Optional" | "list" | "tuple")) => {
                Item::Alias { name: name(&alias.id, alias), annotation: annotation(value) }
            }
            _ => Item::Constant { target: self.target(target)?, value: self.expr(value)? },
        })
    }

    fn class(&mut self, class: &ast::StmtClassDef) -> Read<ClassDef> {
        if let Some(decorator) = class.decorator_list.first() {
            return Err(unsupported(decorator, "a decorator on a class", "remove it: oddsmith fills in the fields"));
        }
        let base = match class.arguments.as_deref().map(|arguments| (&*arguments.args, arguments.keywords.len())) {
            Some(([ast::Expr::Name(base)], 0)) => Some(name(&base.id, base)),
            _ => None,
        };
        let mut members = Vec::new();
        for (position, statement) in class.body.iter().enumerate().filter(|(_, statement)| !is_idle(statement)) {
            members.push(self.member(statement, class.body.get(position + 1).and_then(docstring))?);
        }
        Ok(ClassDef { name: name(&class.name, &class.name), base, members })
    }

    fn member(&mut self, statement: &ast::Stmt, help: Option<String>) -> Read<MemberDef> {
        match statement {
            ast::Stmt::AnnAssign(field) if let ast::Expr::Name(target) = &*field.target => Ok(MemberDef::Field {
                name: name(&target.id, target),
                annotation: annotation(&field.annotation),
                default: self.optional(field.value.as_deref())?,
                help,
            }),
            ast::Stmt::Assign(constant) if let [ast::Expr::Name(target)] = &constant.targets[..] => {
                Ok(MemberDef::Constant { name: name(&target.id, target), value: self.expr(&constant.value)? })
            }
            ast::Stmt::FunctionDef(method) => self.function(method).map(MemberDef::Method),
            _ => {
                let refusal = span(statement).error("a class holds only fields, constants and methods");
                Err(refusal.help("a field is written `armor: int = 0`; other statements go in a method"))
            }
        }
    }

    /// A function that is no method.
    pub(super) fn plain_function(&mut self, function: &ast::StmtFunctionDef) -> Read<Arc<Function>> {
        match function.decorator_list.first() {
            Some(decorator) => Err(unsupported(decorator, "a decorator outside a class", "remove it")),
            None => self.function(function),
        }
    }

    fn function(&mut self, function: &ast::StmtFunctionDef) -> Read<Arc<Function>> {
        if function.is_async {
            return Err(unsupported(&function.name, "`async`", "write a plain `def`"));
        }
        let mut decorator = None;
        for each in &function.decorator_list {
            decorator = Some(match each.expression.as_name_expr().map(|name| name.id.as_str()) {
                Some("property") if decorator.is_none() => Decorator::Property,
                Some("staticmethod") if decorator.is_none() => Decorator::StaticMethod,
                _ => {
                    return Err(unsupported(
                        each,
                        "this decorator",
                        "a method may have `@property` or `@staticmethod`",
                    ));
                }
            });
        }
        let name = name(&function.name, &function.name);
        self.callable(name, decorator, Some(&function.parameters), |this| this.block(&function.body))
    }

    /// What a `def` and a `lambda` have in common.
    pub(super) fn callable(
        &mut self,
        title: super::Name,
        decorator: Option<Decorator>,
        declared: Option<&ast::Parameters>,
        body: impl FnOnce(&mut Self) -> Read<Vec<Stmt>>,
    ) -> Read<Arc<Function>> {
        let (mut parameters, mut scope) = (Vec::new(), Scope::default());
        if let Some(declared) = declared {
            if let Some(rest) = declared.vararg.as_deref().or(declared.kwarg.as_deref()) {
                return Err(unsupported(rest, "`*args` or `**kwargs`", "name each parameter, or pass a list"));
            }
            let positional = declared.posonlyargs.iter().chain(&declared.args).map(|each| (each, false));
            for (each, is_keyword_only) in positional.chain(declared.kwonlyargs.iter().map(|each| (each, true))) {
                let name = name(each.name(), each.name());
                if !scope.variables.insert(name.text.clone()) {
                    return Err(name
                        .span
                        .error(format!("two parameters are called `{}`", name.text))
                        .help("rename one"));
                }
                parameters.push(Parameter { name, default: self.optional(each.default())?, is_keyword_only });
            }
        }
        let (body, variables) = self.scoped(scope, body)?;
        Ok(Arc::new(Function { name: title, decorator, parameters, variables, body }))
    }
}

/// Whether it is `pass`, `...` or a string on its own.
pub(super) fn is_idle(statement: &ast::Stmt) -> bool {
    let is_literal =
        |line: &ast::StmtExpr| line.value.is_string_literal_expr() || line.value.is_ellipsis_literal_expr();
    statement.is_pass_stmt() || statement.as_expr_stmt().is_some_and(is_literal)
}

/// The first paragraph of a string on its own, as one line.
fn docstring(statement: &ast::Stmt) -> Option<String> {
    let text = statement.as_expr_stmt()?.value.as_string_literal_expr()?.value.to_str();
    let words = text.trim().lines().take_while(|line| !line.trim().is_empty()).flat_map(str::split_whitespace);
    Some(words.collect::<Vec<_>>().join(" ")).filter(|line| !line.is_empty())
}

/// `Literal` of `Literal[...]` or `typing.Literal[...]`.
fn subscripted_name(expr: &ast::Expr) -> Option<&str> {
    match &*expr.as_subscript_expr()?.value {
        ast::Expr::Name(name) => Some(&name.id),
        ast::Expr::Attribute(attribute) => Some(&attribute.attr),
        _ => None,
    }
}

fn annotation(expr: &ast::Expr) -> Annotation {
    match expr {
        ast::Expr::Name(named) => Annotation::Named(name(&named.id, named)),
        ast::Expr::Subscript(literal) if subscripted_name(expr) == Some("Literal") => {
            let options = literal.slice.as_tuple_expr().map_or(std::slice::from_ref(&*literal.slice), |all| &all.elts);
            let texts = options.iter().map(|option| Some(option.as_string_literal_expr()?.value.to_str().into()));
            let texts = texts.collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty());
            texts.map_or(Annotation::Other(span(expr)), Annotation::Literal)
        }
        _ => Annotation::Other(span(expr)),
    }
}
