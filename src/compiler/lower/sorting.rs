//! `sorted`: while compiling if the keys are known, by a network of comparisons if the list is short, and otherwise
//! during the fight.

use super::{Flow, Lowerer};
use crate::compiler::Span;
use crate::compiler::ir::{Bounds, Container, Family, Object, ObjectOp, Operand, Shape, Slot, Value, WholeOp};
use crate::compiler::limits::MAX_ITEMS;

/// The longest lists that get a network, of bare numbers and of anything else.
const MOST_NUMBERS: usize = 32;
const MOST_OTHERS: usize = 12;

const UNSORTABLE: &str = "{} cannot be put in order";

impl Lowerer<'_> {
    pub(super) fn sorted(&mut self, source: &Value, key: &Value, is_reversed: Operand, span: Span) -> Flow<Value> {
        let list = self.collect(source, span)?;
        let keyed = match &list {
            // Slot by slot, a key that is constant stays so, however long the list.
            Value::Slots(_, slots) if self.copies_left > 1 || slots.len() <= MOST_OTHERS => {
                let slot = |slot: &Slot| {
                    let keyed = &mut |this: &mut Self| this.key_of(key, &slot.value, span);
                    let key = self.branch(slot.is_present, keyed, &mut |_| Ok(Value::Never))?;
                    Ok(Slot { is_present: slot.is_present, value: Value::tuple([key, slot.value.clone()]) })
                };
                Value::Slots(Container::List, slots.iter().map(slot).collect::<Flow<_>>()?)
            }
            _ => self.map(&list, span, &mut |this, item| Ok(Value::tuple([this.key_of(key, &item, span)?, item])))?,
        };
        if let Value::Slots(_, slots) = &keyed {
            let most = if *key == Value::None && self.shape_of(&list).item().family() == Some(Family::Number) {
                MOST_NUMBERS
            } else {
                MOST_OTHERS
            };
            if let Some(sorted) = self.sort_constants(slots, is_reversed) {
                return self.dict_column(&sorted, 1, span);
            } else if slots.len() <= most {
                let sorted = self.sort_by_network(slots.to_vec(), is_reversed, span)?;
                return self.dict_column(&sorted, 1, span);
            }
        }
        let keys = self.dict_column(&keyed, 0, span)?;
        let positions = Shape::Boxed(Container::List, Shape::Whole(Bounds::new(0, MAX_ITEMS - 1)).into());
        let positions =
            self.object_op(ObjectOp::Sort, &[keys.clone(), Value::Bool(is_reversed)], &positions.join(&Shape::None));
        let is_refused = self.equal(&positions, &Value::None);
        self.fault_if(is_refused, span, UNSORTABLE, &[keys])?;
        let positions = if let Value::Union(_, variants) = &positions { variants[1].clone() } else { positions };
        let items = self.items(&list, span)?;
        self.map(&positions, span, &mut |this, position| Ok(this.item_at(&items, position.operand())))
    }

    fn sort_constants(&mut self, keyed: &[Slot], is_reversed: Operand) -> Option<Value> {
        let keys = Value::tuple(keyed.iter().map(|slot| slot.value.part(0)));
        let keys = keys.is_constant().then(|| keys.read(&(), &self.code.names))?;
        let positions = ObjectOp::Sort.apply(keys, &[Object::Whole(is_reversed.whole()?)]);
        let slots = positions.items().iter().map(|position| keyed[position.whole() as usize].clone());
        (positions != Object::None).then(|| Value::Slots(Container::List, slots.collect()))
    }

    /// An insertion sort with every comparison made. Absent items go last.
    fn sort_by_network(&mut self, mut keyed: Vec<Slot>, is_reversed: Operand, span: Span) -> Flow<Value> {
        for place in (1..keyed.len()).flat_map(|inserted| (0..inserted).rev()) {
            let (first, second) = (keyed[place].clone(), keyed[place + 1].clone());
            let (a, b) = (first.value.part(0), second.value.part(0));
            let are_both = self.code.and(first.is_present, second.is_present);
            let is_out_of_order = &mut |this: &mut Self| {
                this.branch(is_reversed, &mut |this| this.less(&a, &b, false, span).map(Value::Bool), &mut |this| {
                    this.less(&b, &a, false, span).map(Value::Bool)
                })
            };
            let fills_gap = Value::Bool(self.code.whole(WholeOp::Less, first.is_present, second.is_present));
            let swaps = self
                .step(span, |this| this.branch(are_both, is_out_of_order, &mut |_| Ok(fills_gap.clone())))?
                .operand();
            let is_either = self.code.or(first.is_present, second.is_present);
            keyed[place] = Slot { is_present: is_either, value: self.select(swaps, &second.value, &first.value) };
            keyed[place + 1] = Slot { is_present: are_both, value: self.select(swaps, &first.value, &second.value) };
        }
        Ok(Value::Slots(Container::List, keyed.into()))
    }
}
