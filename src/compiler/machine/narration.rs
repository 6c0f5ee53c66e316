//! What a fight shows of itself: the lines of its log, and its fields.

use super::choices::offers;
use super::dice::ResolvedRoll;
use super::registers::Scratch;
use super::{State, Stepper};
use crate::compiler::Owner;
use crate::compiler::ir::{Instruction, Object, Registers, Value};
use crate::engine::{Observer, Side};
use crate::text::printable;

/// A line of the log.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    /// `say`, `roll`, `choice` or `change`.
    pub kind: &'static str,
    pub side: Option<Side>,
    pub text: String,
    /// Whether it is a roll or a change.
    pub is_detail: bool,
}

impl Event {
    fn new(kind: &'static str, side: Option<Side>, text: &str) -> Self {
        Self { kind, side, text: printable(text), is_detail: matches!(kind, "roll" | "change") }
    }

    pub(super) fn said(text: String) -> Self {
        Self::new("say", None, &text)
    }
}

/// The value of a field.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum FieldValue {
    Flag(bool),
    Whole(i32),
    Float(f64),
    /// A string, a combatant's name, or `None`.
    Word(String),
    List,
}

impl Stepper {
    /// Whether a replay tells `event`. A file that says anything tells its own rolls and changes.
    pub(crate) fn tells(&self, event: &Event) -> bool {
        !(self.says_anything && event.is_detail)
    }

    /// Each field that can change, by its position in the file, with its combatant if it has one.
    pub(crate) fn changing_fields(&self, state: &State) -> Vec<(usize, Option<usize>, FieldValue)> {
        let field_value = |object: Object| match object {
            Object::Bool(flag) => FieldValue::Flag(flag),
            Object::Whole(whole) => FieldValue::Whole(whole),
            Object::Float(bits) => FieldValue::Float(f64::from_bits(bits)),
            Object::Items(..) => FieldValue::List,
            _ => FieldValue::Word(printable(&self.names.plain(&object))),
        };
        self.with_registers(state, |registers| {
            self.changing()
                .map(|(field, owner, value)| (field, owner, field_value(value.read(registers, &self.names))))
                .collect()
        })
    }

    fn changing(&self) -> impl Iterator<Item = (usize, Option<usize>, &Value)> {
        self.fields.iter().enumerate().flat_map(|(position, (field, values))| {
            let shown = values.iter().enumerate().filter(|(_, value)| field.is_health || !value.is_constant());
            shown.map(move |(owner, value)| (position, (field.owner == Owner::Combatant).then_some(owner), value))
        })
    }
}

/// Tells the rolls, choices and changes of a step.
pub(super) struct Narrator<'s> {
    stepper: &'s Stepper,
    /// The fields, as the log last had them.
    told: Vec<Object>,
}

impl<'s> Narrator<'s> {
    pub(super) fn new(stepper: &'s Stepper, registers: &Scratch) -> Self {
        Self { stepper, told: stepper.changing().map(|(.., value)| value.read(registers, &stepper.names)).collect() }
    }

    pub(super) fn note_changes(&mut self, registers: &Scratch, observer: &mut impl Observer<Event>) {
        let (stepper, names) = (self.stepper, &self.stepper.names);
        for (told, (field, owner, value)) in self.told.iter_mut().zip(stepper.changing()) {
            let now = value.read(registers, names);
            if now != *told {
                let whose = owner.map_or_else(String::new, |owner| format!("{}'s ", names.combatants[owner]));
                let name = stepper.fields[field].0.name.trim_start_matches('_');
                let text = format!("{whose}{name}: {} → {}", names.plain(told), names.plain(&now));
                observer.event(|| Event::new("change", owner.map(|owner| stepper.side_of(owner as i32)), &text));
                *told = now;
            }
        }
    }

    pub(super) fn rolled(
        &mut self,
        registers: &Scratch,
        resolved: &ResolvedRoll,
        purpose: &Value,
        result: i32,
        observer: &mut impl Observer<Event>,
    ) {
        self.note_changes(registers, observer);
        let purpose = self.stepper.names.plain(&purpose.read(registers, &self.stepper.names));
        let answer = if result == 0 { "no" } else { "yes" };
        let text = match *resolved {
            ResolvedRoll::Certain(_) => return,
            ResolvedRoll::Dice(ref dice) => format!("{dice} for {purpose}: {result}"),
            ResolvedRoll::Die(sides) => format!("1d{sides} for {purpose}: {result}"),
            ResolvedRoll::Chance(favorable, total @ ..=1_000_000) if total != 100 => {
                format!("{favorable} in {total} for {purpose}: {answer}")
            }
            ResolvedRoll::Chance(favorable, total) => {
                format!("{}% for {purpose}: {answer}", (favorable as f64 / total as f64 * 1e6).round() / 1e4)
            }
        };
        observer.event(|| Event::new("roll", None, &text));
    }

    pub(super) fn chose(
        &mut self,
        registers: &Scratch,
        choice: &Instruction,
        place: i32,
        observer: &mut impl Observer<Event>,
    ) {
        let (Instruction::Choose { chooser, question, options, .. }, names) = (choice, &self.stepper.names) else {
            return;
        };
        let answer = match options.as_ref().map(|options| offers(options, registers, names)) {
            None => if place == 0 { "No" } else { "Yes" }.to_owned(),
            Some(offers) if offers.len() == 1 => return,
            Some(offers) => {
                offers.iter().filter(|offer| offer.place == place).map(|offer| names.plain(&offer.value)).collect()
            }
        };
        self.note_changes(registers, observer);
        let chooser = registers.whole(*chooser);
        let text = format!(
            "{}: {} {answer}",
            names.combatants[chooser as usize],
            names.plain(&question.read(registers, names))
        );
        observer.event(|| Event::new("choice", Some(self.stepper.side_of(chooser)), &text));
    }
}
