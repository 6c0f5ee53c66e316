//! The choice that a paused fight is waiting for.

use smallvec::SmallVec;

use super::registers::Scratch;
use super::{State, Stepper};
use crate::compiler::ir::{Instruction, Names, Object, Registers, Value};
use crate::engine::{Choice, OptionId, Question, Side};

/// An option, with its place in the list that offers it.
pub(super) struct Offer {
    id: OptionId,
    pub place: i32,
    pub value: Object,
}

/// The different options among `options`. Each is numbered by its value, so a number always means the same thing.
pub(super) fn offers(options: &Value, registers: &Scratch, names: &Names) -> SmallVec<[Offer; 8]> {
    let mut offers = SmallVec::<[Offer; 8]>::new();
    let mut offer = |value: Object, place: i32| {
        let mut id = match &value {
            Object::Whole(_) | Object::Combatant(_) => value.whole() as u32,
            Object::Text(text) => crc32fast::hash(text.as_bytes()),
            _ => crc32fast::hash(names.quoted(&value).as_bytes()),
        };
        if offers.iter().all(|offer| offer.value != value) {
            while offers.iter().any(|offer| offer.id.0 == id) {
                id = id.wrapping_add(1 << 24);
            }
            offers.push(Offer { id: OptionId(id), place, value });
        }
    };
    if let Value::Slots(_, slots) = options {
        let present = slots.iter().zip(0..).filter(|(slot, _)| registers.whole(slot.is_present) != 0);
        present.for_each(|(slot, place)| offer(slot.value.read(registers, names), place));
    } else {
        options.read(registers, names).items().iter().cloned().zip(0..).for_each(|(value, place)| offer(value, place));
    }
    offers
}

/// What a `Choose` gives for `option`. With no `options` it is yes or no.
#[inline]
pub(super) fn place_of(option: OptionId, options: Option<&Value>, registers: &Scratch, names: &Names) -> Option<i32> {
    let Some(options) = options else { return Some((option == OptionId::YES).into()) };
    offers(options, registers, names).iter().find(|offer| offer.id == option).map(|offer| offer.place)
}

impl Stepper {
    /// None also where there is just one option.
    #[inline]
    pub(crate) fn choice(&self, state: &State) -> Option<Choice> {
        /// More than there are combatants.
        const CHOOSERS: u32 = 512;
        let Instruction::Choose { usual, chooser, options, span, .. } = self.next_instruction(state)? else {
            return None;
        };
        self.with_registers(state, |registers| {
            let (chooser, usual) = (registers.whole(*chooser), registers.whole(*usual));
            let choice = match options {
                None => Choice::yes_or_no(self.side_of(chooser), usual != 0),
                Some(options) => {
                    let offers = offers(options, registers, &self.names);
                    let usual = offers.iter().find(|offer| offer.place == usual).filter(|_| offers.len() > 1)?;
                    Choice::new(self.side_of(chooser), offers.iter().map(|offer| offer.id), usual.id)
                }
            };
            Some(choice.about(span.start * CHOOSERS + chooser as u32))
        })
    }

    pub(crate) fn question(&self, state: &State) -> Question {
        let Some(Instruction::Choose { chooser, question, options, .. }) = self.next_instruction(state) else {
            return Question::default();
        };
        self.with_registers(state, |registers| {
            let shown = |object: &Object| crate::text::printable(&self.names.plain(object));
            let (chooser, text) =
                (Some(registers.whole(*chooser) as usize), shown(&question.read(registers, &self.names)));
            match options {
                None => Question::yes_or_no(chooser, text),
                Some(options) => Question::new(
                    chooser,
                    text,
                    offers(options, registers, &self.names).iter().map(|it| shown(&it.value)),
                ),
            }
        })
    }

    pub(super) fn side_of(&self, combatant: i32) -> Side {
        if (combatant as usize) < self.heroes { Side::Hero } else { Side::Enemy }
    }
}
