//! What follows a dot: fields, methods, and the names that every combatant and fight is given.

use std::ops::Range;

use super::arguments::Arguments;
use super::builtins::MATH;
use super::classes::{Member, given_names};
use super::methods::Method;
use super::opaque::Closure;
use super::{Flow, Lowerer, Opaque};
use crate::compiler::ir::{Container, Family, Operand, Slot, Value, WholeOp};
use crate::compiler::syntax::{Decorator, Name};
use crate::compiler::{Diagnostic, FieldKind, Owner, Span};
use crate::input::suggest;

impl Lowerer<'_> {
    pub(super) fn attribute(&mut self, of: &Value, name: &Name) -> Flow<Value> {
        let of = self.with_attributes(of, name)?;
        let known: Vec<_> = match of {
            Value::Combatant(_) => return self.member(Owner::Combatant, &of, name),
            Value::Fight => return self.member(Owner::Fight, &of, name),
            Value::Opaque(number) => match *self.opaques.get(number) {
                Opaque::Class(owner) => return self.class_member(owner, name),
                Opaque::Module(MATH) => return Ok(self.imported(MATH, name)?),
                _ => Vec::new(),
            },
            _ => of.family().into_iter().flat_map(Method::of).collect(),
        };
        if let Some(method) = known.iter().find(|method| *method.name() == *name.text) {
            return Ok(self.opaque(Opaque::Method(*method, of)));
        }
        let mistake = name.span.error(format!("this is {}, which has no `{}`", self.describe(&of), name.text));
        let is_of_combatant = self.definitions.members[Owner::Combatant as usize].contains_key(&name.text)
            || given_names(Owner::Combatant).contains(&&*name.text);
        let help = match (&of, self.advice_on(&of)) {
            (Value::Slots(..) | Value::Boxed(..), _) if is_of_combatant => {
                format!("take one of them, as in `items[0].{}`, or go through them with `for`", name.text)
            }
            (Value::Slots(..) | Value::Boxed(..), _) if matches!(&*name.text, "length" | "len" | "size") => {
                "write `len(items)`".to_owned()
            }
            _ if !known.is_empty() => suggest(&name.text, known.iter().map(|method| method.name())),
            (_, advice) => advice.unwrap_or_else(|| "only combatants and the fight have fields".to_owned()),
        };
        Err(self.mistake(mistake.help(help)))
    }

    /// Of a value that may be of several families, the one that can have the attribute.
    fn with_attributes(&mut self, value: &Value, name: &Name) -> Flow<Value> {
        let Value::Union(_, variants) = value else { return Ok(value.clone()) };
        let has_it = |family: &Family| match family {
            Family::Combatant | Family::Fight => true,
            _ => Method::of(*family).any(|method| *method.name() == *name.text),
        };
        match variants.iter().find(|variant| variant.family().as_ref().is_some_and(has_it)) {
            Some(variant) => {
                self.expect(value, variant.family().unwrap_or(Family::None), &variant.describe(), name.span)
            }
            None => Ok(variants[variants.len() - 1].clone()),
        }
    }

    fn member(&mut self, owner: Owner, of: &Value, name: &Name) -> Flow<Value> {
        let who = of.operand();
        let (heroes, enemies) = (0..self.heroes, self.heroes..self.code.names.combatants.len());
        Ok(match (self.definitions.members[owner as usize].get(&name.text).cloned(), owner, &*name.text) {
            (Some(Member::Field(field)), ..) => self.read_field(field, who),
            (Some(Member::Constant(value)), ..) => value,
            (Some(Member::Method(method)), ..) => {
                let receiver = (method.function.decorator != Some(Decorator::StaticMethod)).then(|| of.clone());
                let bound = Closure { receiver, ..method };
                if bound.function.decorator == Some(Decorator::Property) {
                    return self
                        .inline(&bound, Arguments { positional: Vec::new(), keywords: Vec::new(), span: name.span });
                }
                self.opaque(Opaque::Function(bound))
            }
            (_, Owner::Combatant, "name") => self.pick(who, &self.names.clone().iter().collect::<Vec<_>>()),
            (_, Owner::Combatant, "is_hero") => Value::Bool(self.code.whole(WholeOp::Less, who, self.heroes)),
            (_, Owner::Combatant, "standing") => Value::Bool(self.is_standing(who)),
            (_, Owner::Combatant, "allies") => self.standing_by_side(who, WholeOp::Equal),
            (_, Owner::Combatant, "foes") => self.standing_by_side(who, WholeOp::NotEqual),
            (_, Owner::Fight, "heroes") => Value::filled(Container::List, heroes.map(|it| Value::Combatant(it.into()))),
            (_, Owner::Fight, "enemies") => {
                Value::filled(Container::List, enemies.map(|it| Value::Combatant(it.into())))
            }
            (_, Owner::Fight, "hero") => self.first_standing(heroes),
            (_, Owner::Fight, "enemy") => self.first_standing(enemies),
            _ => return Err(self.mistake(self.unknown_member(owner, name))),
        })
    }

    fn class_member(&mut self, owner: Owner, name: &Name) -> Flow<Value> {
        match self.definitions.members[owner as usize].get(&name.text).cloned() {
            Some(Member::Constant(value)) => Ok(value),
            Some(Member::Method(method)) if method.function.decorator != Some(Decorator::Property) => {
                Ok(self.opaque(Opaque::Function(method)))
            }
            _ => {
                let refusal = name.span.error(format!("`{}` cannot be read from the class itself", name.text));
                Err(refusal.help(format!("read it from `self` or a combatant, as in `self.{}`", name.text)).into())
            }
        }
    }

    fn unknown_member(&self, owner: Owner, name: &Name) -> Diagnostic {
        let names_of = |owner: Owner| {
            self.definitions.members[owner as usize]
                .keys()
                .map(|name| &**name)
                .chain(given_names(owner).iter().copied())
        };
        let (class, text) = (&self.definitions.class_names[owner as usize], &*name.text);
        let help = match owner {
            Owner::Fight if names_of(Owner::Combatant).any(|it| it == text) => {
                format!("it belongs to a combatant, as in `self.hero.{text}`")
            }
            Owner::Combatant if names_of(Owner::Fight).any(|it| it == text) => {
                "it belongs to the fight: pass it to this method as an argument".to_owned()
            }
            _ => suggest(text, names_of(owner)),
        };
        name.span.error(format!("`{class}` has no `{text}`")).help(help)
    }

    pub(super) fn is_standing(&mut self, who: Operand) -> Operand {
        let health = self.read_field(self.definitions.health, who);
        self.code.whole(WholeOp::Less, 0, health.operand())
    }

    /// Those who stand, and whose side passes `test` against that of `who`.
    fn standing_by_side(&mut self, who: Operand, test: WholeOp) -> Value {
        let is_hero = self.code.whole(WholeOp::Less, who, self.heroes);
        let everyone = 0..self.code.names.combatants.len();
        self.work += everyone.len();
        let slot = |other: usize| {
            let is_of_side = self.code.whole(test, is_hero, other < self.heroes);
            (is_of_side != Operand::FALSE).then(|| {
                let is_standing = self.is_standing(other.into());
                Slot { is_present: self.code.and(is_of_side, is_standing), value: Value::Combatant(other.into()) }
            })
        };
        Value::Slots(Container::List, everyone.filter_map(slot).collect())
    }

    /// The first who stands, or else the last.
    fn first_standing(&mut self, side: Range<usize>) -> Value {
        self.work += side.len();
        (side.start..side.end - 1).rfold(Value::Combatant((side.end - 1).into()), |later, who| {
            let is_standing = self.is_standing(who.into());
            self.select(is_standing, &Value::Combatant(who.into()), &later)
        })
    }

    pub(super) fn set_attribute(&mut self, of: &Value, name: &Name, value: &Value, span: Span) -> Flow {
        self.permit("change a field", true, span)?;
        let (of, text) = (self.with_attributes(of, name)?, &*name.text);
        let owner = match of {
            Value::Combatant(_) => Owner::Combatant,
            Value::Fight => Owner::Fight,
            _ => {
                self.attribute(&of, name)?;
                return Err(name
                    .span
                    .error(format!("`{text}` cannot be changed"))
                    .help("keep what changes in a field")
                    .into());
            }
        };
        let help = match self.definitions.members[owner as usize].get(text) {
            Some(&Member::Field(field)) => {
                let value = self.fit_for_field(field, value, span)?;
                return self.write_field(field, of.operand(), &value, span);
            }
            Some(Member::Constant(_)) => format!("give it a type to make it a field, as in `{text}: int = 0`"),
            Some(Member::Method(_)) => "it is a method: keep what changes in a field".to_owned(),
            None if given_names(owner).contains(&text) => {
                format!("it follows from `{}` and the scenario", self.definitions.fields[self.definitions.health].name)
            }
            None => {
                let unknown = self.unknown_member(owner, name);
                let is_listing = unknown.help.as_ref().is_some_and(|help| help.starts_with("expected"));
                let declare = format!("declare it in the class, as in `_{}: int = 0`", text.trim_start_matches('_'));
                return Err(if is_listing { unknown.help(declare) } else { unknown }.into());
            }
        };
        Err(name.span.error(format!("`{text}` cannot be changed")).help(help).into())
    }

    fn fit_for_field(&mut self, field: usize, value: &Value, span: Span) -> Flow<Value> {
        let name = self.definitions.fields[field].name.clone();
        let is_float = |value: &Value| matches!(value, Value::Float(_));
        let has_float = is_float(value) || matches!(value, Value::Union(_, variants) if variants.iter().any(is_float));
        match self.definitions.fields[field].kind {
            FieldKind::Whole | FieldKind::Health | FieldKind::Flag | FieldKind::Working { is_whole: true }
                if has_float =>
            {
                let refusal = span.error(format!("`{name}` holds a whole number, but this can be a float"));
                Err(refusal.help("`round` it, or divide with `//` in place of `/`").into())
            }
            _ if value.any_part(&mut |part| matches!(part, Value::Opaque(_))) => {
                Err(self.wrong_type(value, "a number, a string, a combatant or a list", span))
            }
            FieldKind::Whole | FieldKind::Float => self.expect_number(value, span),
            _ if field == self.definitions.health => self.expect_number(value, span),
            FieldKind::Literal(_) => self.expect(value, Family::Text, "a string", span),
            _ => Ok(value.clone()),
        }
    }
}
