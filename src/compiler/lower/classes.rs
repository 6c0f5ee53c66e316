//! The two classes, with their fields and methods.

use std::sync::Arc;

use super::opaque::Closure;
use super::scope::Scope;
use super::{Flow, Lowerer, Opaque};
use crate::compiler::ir::{Object, Value, parse_dice};
use crate::compiler::syntax::{Annotation, ClassDef, Decorator, Expr, Function, MemberDef, Name};
use crate::compiler::{Diagnostic, Field, FieldKind, Given, Owner, Span};
use crate::dice::Expression;
use crate::input::{fold, near_match, suggest};

#[derive(Clone)]
pub(super) enum Member {
    Field(usize),
    Constant(Value),
    Method(Closure),
}

/// What a field holds as a fight begins.
#[derive(Clone)]
pub(super) enum Start {
    Value(Value),
    Rolled(Arc<Expression>),
}

pub(super) fn given_names(owner: Owner) -> &'static [&'static str] {
    match owner {
        Owner::Combatant => &["name", "is_hero", "standing", "allies", "foes"],
        Owner::Fight => &["heroes", "enemies", "hero", "enemy"],
    }
}

/// The keys that every combatant has in a scenario.
const COMMON_KEYS: [&str; 3] = ["name", "from", "count"];
const MAX_FIELDS: usize = 500;

impl Lowerer<'_> {
    pub(super) fn class(&mut self, class: &ClassDef) -> Flow<Value> {
        let owner = self.base_of(class)?;
        let earlier =
            std::mem::replace(&mut self.definitions.to_mut().class_names[owner as usize], class.name.text.clone());
        if !earlier.is_empty() {
            let refusal = class.name.span.error(format!("`{earlier}` is already the file's subclass of `{owner}`"));
            return Err(refusal.help("both sides share one class: tell them apart by `is_hero`, or by a field").into());
        }
        // The class's own earlier names, which its defaults may use.
        let (mut names, mut values, mut health) = (Vec::new(), Vec::new(), None);
        for member in &class.members {
            let (MemberDef::Field { name, .. } | MemberDef::Constant { name, .. }) = member else {
                let MemberDef::Method(function) = member else { continue };
                let method = self.method(owner, function, &names, &values)?;
                self.add_member(owner, &function.name, Member::Method(method))?;
                continue;
            };
            let written = match member {
                MemberDef::Field { default, .. } => default.as_ref(),
                MemberDef::Constant { value, .. } => Some(value),
                MemberDef::Method(_) => None,
            };
            let evaluate = |expr: &Expr| {
                let value =
                    self.with_frame(Scope::MODULE, &names.as_slice().into(), values.clone(), &mut |this, scope| {
                        this.expr(expr, scope)
                    });
                value.map(|value| (value, expr.span))
            };
            let default = written.map(evaluate).transpose()?;
            let added = match (member, &default) {
                (MemberDef::Field { annotation, help, .. }, _) => {
                    let field = self.definitions.fields.len();
                    if self.field(owner, name, annotation, default.as_ref(), help)? && health.replace(field).is_some() {
                        return Err(name
                            .span
                            .error("only one field can be `Health`")
                            .help("make this one an `int`")
                            .into());
                    }
                    Member::Field(field)
                }
                (_, value) => Member::Constant(value.as_ref().map_or(Value::None, |(value, _)| value.clone())),
            };
            self.add_member(owner, name, added)?;
            if let Some((value, _)) = default {
                names.push(name.text.clone());
                values.push(value);
            }
        }
        self.require_members(owner, class, health)?;
        Ok(self.opaque(Opaque::Class(owner)))
    }

    fn base_of(&self, class: &ClassDef) -> Result<Owner, Diagnostic> {
        let base = class.base.as_ref().map(|base| (base, self.type_named(base)));
        match base {
            Some((_, Some("Combatant"))) => Ok(Owner::Combatant),
            Some((_, Some("Fight"))) => Ok(Owner::Fight),
            Some((base, None)) if matches!(&*base.text, "Combatant" | "Fight") => {
                let refusal = base.span.error(format!("`{}` is not defined", base.text));
                Err(refusal.help("start the file with `from oddsmith.rules import *`"))
            }
            _ => {
                let refusal = class
                    .name
                    .span
                    .error(format!("`{}` is a subclass of neither `Combatant` nor `Fight`", class.name.text));
                Err(refusal.help(
                    "a file has one `class Fighter(Combatant):` and one `class Duel(Fight):`; keep other data in dicts",
                ))
            }
        }
    }

    fn type_named(&self, name: &Name) -> Option<&'static str> {
        let Value::Opaque(number) = self.definitions.globals.get(&name.text)? else { return None };
        if let Opaque::Type(name) = self.opaques.get(*number) { Some(name) } else { None }
    }

    fn require_members(&mut self, owner: Owner, class: &ClassDef, health: Option<usize>) -> Result<(), Diagnostic> {
        let (members, title) = (&self.definitions.members[owner as usize], &class.name);
        match (owner, health) {
            (Owner::Combatant, Some(health)) => self.definitions.to_mut().health = health,
            (Owner::Combatant, None) => {
                let refusal = title.span.error(format!("`{}` has no field of type `Health`", title.text));
                return Err(refusal.help("add `hp: Health`: a combatant stands while that is above 0"));
            }
            (Owner::Fight, Some(health)) => {
                return Err(self.definitions.fields[health]
                    .span
                    .error("only a combatant has `Health`")
                    .help("make this an `int`"));
            }
            (Owner::Fight, None) if !matches!(members.get("play_round"), Some(Member::Method(_))) => {
                let help = match near_match("play_round", members.keys().map(|name| &**name)) {
                    Some(near) => format!("rename `{near}` to `play_round`"),
                    None => "add `def play_round(self):`, which plays one round".to_owned(),
                };
                return Err(title.span.error(format!("`{}` has no method `play_round`", title.text)).help(help));
            }
            (Owner::Fight, None) => {}
        }
        Ok(())
    }

    fn add_member(&mut self, owner: Owner, name: &Name, member: Member) -> Result<(), Diagnostic> {
        let (text, is_field) = (&*name.text, matches!(member, Member::Field(_)));
        let is_key =
            is_field && owner == Owner::Combatant && !text.starts_with('_') && COMMON_KEYS.contains(&&*fold(text));
        let is_hook =
            owner == Owner::Fight && matches!(text, "start" | "finish") && !matches!(member, Member::Method(_));
        if given_names(owner).contains(&text) || is_key || is_hook {
            let refusal = name.span.error(format!("every `{owner}` already has `{text}`"));
            return Err(refusal.help("use that one and remove this, or give this another name"));
        }
        match self.definitions.to_mut().members[owner as usize].insert(name.text.clone(), member) {
            Some(_) => {
                Err(name.span.error(format!("`{text}` is defined twice in this class")).help("rename or remove one"))
            }
            None => Ok(()),
        }
    }

    fn method(
        &mut self,
        owner: Owner,
        function: &Arc<Function>,
        names: &[Arc<str>],
        values: &[Value],
    ) -> Flow<Closure> {
        let (name, parameters) = (&function.name, &function.parameters);
        let is_hook = owner == Owner::Fight && matches!(&*name.text, "start" | "play_round" | "finish");
        let (message, help) = match &*name.text {
            "__init__" => {
                ("a rules file has no `__init__`", "declare fields as `hp: Health`, and set up a fight in `start`")
            }
            text if text.starts_with("__") && text.ends_with("__") => {
                ("a rules file has no special methods", "give it a plain name")
            }
            _ if parameters.is_empty() && function.decorator != Some(Decorator::StaticMethod) => {
                ("a method needs `self` as its first parameter", "put `self` between the brackets")
            }
            _ if is_hook && (function.decorator.is_some() || parameters[1..].iter().any(|it| it.default.is_none())) => {
                ("this is a plain method that takes only `self`", "the combatants are `self.hero` and `self.enemy`")
            }
            _ => {
                let mut closure = None;
                self.with_frame(Scope::MODULE, &names.into(), values.to_vec(), &mut |this, scope| {
                    closure = Some(Closure { scope: Scope::MODULE, ..this.close_over(function, scope)? });
                    Ok(Value::None)
                })?;
                return closure.ok_or(super::Stop::Unreachable);
            }
        };
        Err(name.span.error(message).help(help).into())
    }

    /// Adds a field, and gives whether it is `Health`.
    fn field(
        &mut self,
        owner: Owner,
        name: &Name,
        annotation: &Annotation,
        default: Option<&(Value, Span)>,
        help: &Option<String>,
    ) -> Flow<bool> {
        if self.definitions.fields.len() == MAX_FIELDS {
            return Err(name.span.error(format!("this is past the limit of {MAX_FIELDS} fields")).into());
        }
        let declared = self.kind_of(annotation);
        let is_health = declared == Ok(FieldKind::Health);
        let (kind, default, start) = if name.text.starts_with('_') {
            let is_whole = matches!(declared, Ok(FieldKind::Whole | FieldKind::Health | FieldKind::Flag));
            let Some((value, span)) = default else {
                let refusal = name.span.error(format!("`{}` has no value to start with", name.text));
                return Err(refusal
                    .help("a scenario does not set what starts with `_`: add `= 0`, `= None` or the like")
                    .into());
            };
            let start = match (is_whole && (is_health || *value != Value::None))
                .then(|| self.given(&FieldKind::Whole, name, value, *span))
            {
                Some(Ok(Given::Rolled(dice))) => Start::Rolled(dice),
                Some(Err(mistake)) => return Err(mistake.into()),
                _ => Start::Value(value.clone()),
            };
            (FieldKind::Working { is_whole }, None, Some(start))
        } else {
            let kind = declared?;
            let default = default.map(|(value, span)| self.given(&kind, name, value, *span)).transpose()?;
            (kind, default, None)
        };
        let definitions = self.definitions.to_mut();
        definitions.fields.push(Field {
            owner,
            name: name.text.clone(),
            span: name.span,
            kind,
            is_health,
            help: help.clone(),
            default,
        });
        definitions.starts.push(start);
        Ok(is_health)
    }

    fn kind_of(&self, annotation: &Annotation) -> Result<FieldKind, Diagnostic> {
        const TYPES: [&str; 5] = ["int", "float", "bool", "Dice", "Health"];
        const OTHERS: &str = "a key is `int`, `float`, `bool`, `Literal[\"a\", \"b\"]`, `Dice` or `Health`; \
                              for anything else, start the field's name with `_`";
        let name = match annotation {
            Annotation::Named(name) => name,
            Annotation::Literal(options) => return Ok(FieldKind::Literal(options.clone())),
            Annotation::Other(span) => {
                return Err(span.error("a scenario cannot give a value of this type").help(OTHERS));
            }
        };
        let help = match self.type_named(name).unwrap_or(&name.text) {
            "int" => return Ok(FieldKind::Whole),
            "float" => return Ok(FieldKind::Float),
            "bool" => return Ok(FieldKind::Flag),
            "Dice" => return Ok(FieldKind::Dice),
            "Health" => return Ok(FieldKind::Health),
            _ if let Some(aliased) = self.definitions.aliases.get(&name.text) => return self.kind_of(aliased),
            "str" => "list the words that it may be, as in `Literal[\"sword\", \"axe\"]`, or make it `Dice`".to_owned(),
            text if near_match(text, TYPES.into_iter()).is_some() => suggest(text, TYPES),
            _ => OTHERS.to_owned(),
        };
        Err(name.span.error(format!("a scenario cannot give a value of type `{}`", name.text)).help(help))
    }

    /// A default, as a scenario would give it.
    fn given(&self, kind: &FieldKind, name: &Name, value: &Value, span: Span) -> Result<Given, Diagnostic> {
        let object = value.read(&(), &self.code.names);
        let dice = |text: &str| parse_dice(text).map_err(|why| span.error(why));
        let wanted = match (kind, &object) {
            (FieldKind::Whole | FieldKind::Health, Object::Whole(_) | Object::Bool(_)) => {
                return Ok(Given::Whole(object.whole()));
            }
            (FieldKind::Whole | FieldKind::Health, Object::Text(text)) => return Ok(Given::Rolled(dice(text)?.into())),
            (FieldKind::Float, _) if let Some(float) = object.number() => return Ok(Given::Float(float)),
            (FieldKind::Flag, Object::Bool(_) | Object::Whole(0 | 1)) => return Ok(Given::Flag(object.whole() != 0)),
            (FieldKind::Dice, Object::Whole(whole)) => return Ok(Given::Text(whole.to_string().into())),
            (FieldKind::Dice, Object::Text(text)) => return dice(text).map(|_| Given::Text(text.clone())),
            (FieldKind::Literal(options), Object::Text(text)) if options.contains(text) => {
                return Ok(Given::Text(text.clone()));
            }
            (FieldKind::Literal(options), _) => suggest(object.as_str(), options.iter().map(|option| &**option)),
            (FieldKind::Whole, Object::Float(_)) => "make the field a `float`".to_owned(),
            (FieldKind::Flag, _) => "write `True` or `False`".to_owned(),
            (FieldKind::Dice, _) => "write dice in quotes, such as \"2d6\"".to_owned(),
            _ => "write a number".to_owned(),
        };
        Err(span.error(format!("`{}` cannot be {}", name.text, self.code.names.quoted(&object))).help(wanted))
    }
}
