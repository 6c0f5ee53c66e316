//! Runs the left margin of the file, from top to bottom, to learn what it defines.

use std::borrow::Cow;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::builtins::{Builtin, MATH, PYTHON, RULES, advice_on_name};
use super::classes::{Member, Start, given_names};
use super::faults::explain;
use super::methods::advice_on_changing;
use super::opaque::Opaques;
use super::scope::Scope;
use super::{Flow, Lowerer, Opaque, Restriction};
use crate::compiler::ir::{Names, Value};
use crate::compiler::syntax::{Annotation, Expr, ExprKind, Item, Mentions, Module, Name};
use crate::compiler::{Diagnostic, Field, FieldKind, MetricDef, Owner, Span};
use crate::input::{near_match, suggest};

const TYPING: &str = "typing";
const FUTURE: &str = "__future__";
const IMPORT_RULES: &str = "start the file with `from oddsmith.rules import *`";

/// All that a file defines.
#[derive(Clone, Default)]
pub(in crate::compiler) struct Definitions {
    pub fields: Vec<Field>,
    /// The field that keeps a combatant standing.
    pub health: usize,
    pub counters: Vec<MetricDef>,
    /// What is allowed, and is probably a slip.
    pub warnings: Vec<Diagnostic>,
    /// By [`Owner`]. Empty until the class is defined.
    pub(super) class_names: [Arc<str>; 2],
    pub(super) members: [IndexMap<Arc<str>, Member>; 2],
    /// By field. None for a key.
    pub(super) starts: Vec<Option<Start>>,
    /// The names of the fields that the file may change.
    pub(super) assigned: FxHashSet<Arc<str>>,
    pub(super) globals: IndexMap<Arc<str>, Value>,
    pub(super) aliases: FxHashMap<Arc<str>, Annotation>,
    pub(super) names: Names,
    pub(super) opaques: Opaques,
    pub(super) scopes_made: u32,
}

pub(in crate::compiler) fn declare(module: &Module) -> Result<Definitions, Diagnostic> {
    let mut lowerer = Lowerer::new(Cow::Owned(Definitions::default()));
    lowerer.restriction = Some(Restriction::Constant);
    lowerer.copies_left = usize::MAX;
    lowerer.code.begin_section();
    module.items.iter().try_for_each(|item| lowerer.item(item)).map_err(explain)?;
    let Lowerer { definitions, code, opaques, scopes_made, .. } = lowerer;
    let mut definitions = Definitions { names: code.names, opaques, scopes_made, ..definitions.into_owned() };
    definitions.require_classes()?;
    definitions.review(&module.mentions)?;
    Ok(definitions)
}

impl Lowerer<'_> {
    fn item(&mut self, item: &Item) -> Flow {
        match item {
            Item::Import { module, alias } => match known_module(module)? {
                RULES => Err(module
                    .span
                    .error("oddsmith's functions are used by their bare names")
                    .help(IMPORT_RULES)
                    .into()),
                module => {
                    let module = self.opaque(Opaque::Module(module));
                    self.define(alias, module)
                }
            },
            Item::ImportFrom { module, name, .. } if &*name.text == "*" => {
                let module = known_module(module)?;
                exports(module).into_iter().try_for_each(|export| {
                    let name = Name { text: export.into(), span: name.span };
                    let value = self.imported(module, &name)?;
                    self.define(&name, value)
                })
            }
            Item::ImportFrom { module, name, alias } => {
                let value = self.imported(known_module(module)?, name)?;
                self.define(alias, value)
            }
            Item::Constant { target, value } => {
                self.expr(value, Scope::MODULE).and_then(|it| self.define_all(target, it))
            }
            Item::Alias { name, annotation } => {
                self.definitions.to_mut().aliases.insert(name.text.clone(), annotation.clone());
                let alias = self.opaque(Opaque::Type("alias"));
                self.define(name, alias)
            }
            Item::Function(function) => {
                self.closure(function, Scope::MODULE).and_then(|it| self.define(&function.name, it))
            }
            Item::Class(class) => self.class(class).and_then(|it| self.define(&class.name, it)),
        }
    }

    pub(super) fn imported(&mut self, module: &'static str, name: &Name) -> Result<Value, Diagnostic> {
        let known = exports(module);
        let Some(&export) = known.iter().find(|export| ***export == *name.text) else {
            let refusal = name.span.error(format!("a rules file cannot use `{}` of `{module}`", name.text));
            let advice = advice_on_name(&name.text).map(str::to_owned);
            return Err(refusal.help(advice.unwrap_or_else(|| suggest(&name.text, known))));
        };
        Ok(match Builtin::of_module(module).find(|builtin| builtin.name() == export) {
            Some(builtin) => self.opaque(Opaque::Builtin(builtin)),
            None if export == "inf" => Value::Float(f64::INFINITY.into()),
            None if export == "pi" => Value::Float(std::f64::consts::PI.into()),
            None => self.opaque(Opaque::Type(export)),
        })
    }

    fn define_all(&mut self, target: &Expr, value: Value) -> Flow {
        match &*target.kind {
            ExprKind::Name(name) => self.define(name, value),
            ExprKind::Starred(rest) => self.define_all(rest, value),
            ExprKind::Tuple(parts) => {
                let values = self.unpack_into(&value, parts, target.span)?;
                parts.iter().zip(values).try_for_each(|(part, value)| self.define_all(part, value))
            }
            _ => Err(target.span.error("a field cannot be set here").help("give it a default in its class").into()),
        }
    }

    fn define(&mut self, name: &Name, value: Value) -> Flow {
        if value.any_part(&mut |part| self.is_iterator(part)) {
            let refusal =
                name.span.error(format!("`{}` is a generator, which the first fight would use up", name.text));
            return Err(refusal.help("make a list of it with `list(...)`").into());
        }
        self.definitions.to_mut().globals.insert(name.text.clone(), value);
        Ok(())
    }
}

fn known_module(module: &Name) -> Result<&'static str, Diagnostic> {
    [RULES, MATH, TYPING, FUTURE].into_iter().find(|known| **known == *module.text).ok_or_else(|| {
        let help = if module.text.starts_with("oddsmith") { Some(IMPORT_RULES) } else { advice_on_name(&module.text) };
        let refusal = module.span.error(format!("a rules file cannot import `{}`", module.text));
        refusal.help(help.unwrap_or("it can import `oddsmith.rules`, `math` and `typing`"))
    })
}

fn exports(module: &str) -> Vec<&'static str> {
    let others: &[_] = match module {
        RULES => &["Combatant", "Fight", "Health", "Dice", "Literal"],
        MATH => &["inf", "pi"],
        TYPING => &["Literal", "Optional", "Union", "Any", "Final", "List", "Tuple", "Dict", "Sequence", "Callable"],
        _ => &["annotations"],
    };
    Builtin::of_module(module).map(Builtin::name).chain(others.iter().copied()).collect()
}

impl Definitions {
    fn require_classes(&self) -> Result<(), Diagnostic> {
        let example = |owner| match owner {
            Owner::Combatant => "add `class Fighter(Combatant):`, with a field such as `hp: Health`",
            Owner::Fight => "add `class Duel(Fight):`, with a method `def play_round(self):`",
        };
        match [Owner::Combatant, Owner::Fight].into_iter().find(|&owner| self.class_names[owner as usize].is_empty()) {
            Some(owner) => {
                Err(Span::default().error(format!("the file has no subclass of `{owner}`")).help(example(owner)))
            }
            None => Ok(()),
        }
    }

    /// Checks what the file names, also on lines that no fight reaches, and lists its metrics.
    fn review(&mut self, mentions: &Mentions) -> Result<(), Diagnostic> {
        let is_unknown =
            |name: &&Name| !self.globals.contains_key(&name.text) && Builtin::of_python(&name.text).is_none();
        if let Some(name) = mentions.globals.iter().filter(is_unknown).min_by_key(|name| name.span.start) {
            return Err(self.unknown_name(name, mentions));
        }
        for name in mentions.called_attributes.iter().filter(|name| self.owner_of(&name.text).is_none()) {
            if let Some(help) = advice_on_changing(&name.text) {
                return Err(name
                    .span
                    .error(format!("`{}` would change a list or a dict in place", name.text))
                    .help(help));
            }
        }
        self.assigned = mentions.assigned_attributes.iter().map(|name| name.text.clone()).collect();
        self.warnings = mentions.comparisons.iter().filter_map(|(field, text)| self.never_equal(field, text)).collect();
        for (function, name) in &mentions.metrics {
            let is_mark = match self.globals.get(&function.text) {
                Some(&Value::Opaque(number)) if let Opaque::Builtin(builtin) = self.opaques.get(number) => {
                    *builtin == Builtin::Mark
                }
                _ => continue,
            };
            match self.counters.iter().find(|counter| counter.name == name.text) {
                None => self.counters.push(MetricDef { name: name.text.clone(), span: name.span, is_mark }),
                Some(earlier) if earlier.is_mark == is_mark => {}
                Some(_) => {
                    let refusal = name.span.error(format!("`{}` is used with both `count` and `mark`", name.text));
                    return Err(refusal.help("a metric is a mean or a share: give each a name of its own"));
                }
            }
        }
        Ok(())
    }

    fn never_equal(&self, name: &Name, text: &Name) -> Option<Diagnostic> {
        let fields: Vec<_> = self.fields.iter().filter(|field| field.name == name.text).collect();
        let [Field { kind: FieldKind::Literal(options), .. }] = fields[..] else { return None };
        let warning = text.span.error(format!("`{}` is never \"{}\"", name.text, text.text));
        let is_never = !options.contains(&text.text) && !self.assigned.contains(&name.text);
        is_never.then(|| warning.help(suggest(&text.text, options.iter().map(|option| &**option))))
    }

    fn owner_of(&self, name: &str) -> Option<Owner> {
        let has_it =
            |owner: &Owner| self.members[*owner as usize].contains_key(name) || given_names(*owner).contains(&name);
        [Owner::Fight, Owner::Combatant].into_iter().find(has_it)
    }

    fn unknown_name(&self, name: &Name, mentions: &Mentions) -> Diagnostic {
        let text = &*name.text;
        let known =
            self.globals.keys().map(|name| &**name).chain(Builtin::of_module(PYTHON).map(|it| it.name() as &str));
        let help = match advice_on_name(text) {
            _ if self.owner_of(text).is_some() => format!("it belongs to a class: write `self.{text}`"),
            Some(advice) => advice.to_owned(),
            None if exports(RULES).contains(&text) => IMPORT_RULES.to_owned(),
            None if crate::compiler::ir::parse_dice(text).is_ok() => format!("dice go in quotes: `roll(\"{text}\")`"),
            None => near_match(text, mentions.variables.iter().map(|name| &**name).chain(known)).map_or_else(
                || "assign it first, or put it in quotes if it is a string".to_owned(),
                |it| format!("did you mean `{it}`?"),
            ),
        };
        name.span.error(format!("`{text}` is not defined")).help(help)
    }
}
