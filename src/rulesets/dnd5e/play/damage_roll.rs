//! The damage of one hit or effect, added up by type before it meets any defense.

use std::num::NonZero;

use strum::VariantArray;

use crate::rulesets::dnd5e::effects::Part;
use crate::rulesets::dnd5e::event::Amount;
use crate::rulesets::dnd5e::terms::DamageType;

const TYPES: usize = DamageType::VARIANTS.len();

#[derive(Default)]
pub(super) struct DamageRoll {
    /// By type, and last what has none.
    totals: [i64; TYPES + 1],
    /// A bit for each of those that anything was added to.
    filled: u16,
    /// Only for the log, so that a run has nothing to drop.
    told: Option<Box<Told>>,
}

#[derive(Default)]
struct Told(Vec<Amount>);

/// What extra damage takes from the hit that it joins.
#[derive(Clone, Copy, Default)]
pub(super) struct Hit {
    pub critical: bool,
    pub kind: Option<DamageType>,
}

/// How much of what was rolled once for all who face an effect goes to one of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Portion {
    /// There is no save.
    AsRolled,
    Whole,
    Half,
}

impl DamageRoll {
    #[inline]
    pub(super) const fn is_empty(&self) -> bool {
        self.filled == 0
    }

    #[inline(always)]
    pub(super) fn totals(&self) -> impl Iterator<Item = (Option<DamageType>, i64)> {
        let mut left = self.filled;
        std::iter::from_fn(move || {
            let place = NonZero::new(left)?.trailing_zeros() as usize;
            left &= left - 1;
            Some((DamageType::VARIANTS.get(place).copied(), self.totals[place.min(TYPES)]))
        })
    }

    #[inline]
    pub(super) fn total_of(&self, kind: Option<DamageType>) -> i64 {
        self.totals[place(kind)]
    }

    pub(super) fn amounts(&self) -> &[Amount] {
        self.told.as_ref().map_or(&[], |told| &told.0)
    }

    pub(super) fn halve(&mut self) {
        self.totals.iter_mut().for_each(|total| *total /= 2);
    }

    #[inline(always)]
    fn add(&mut self, kind: Option<DamageType>, amount: i64) {
        self.totals[place(kind)] += amount;
        self.filled |= 1 << place(kind);
    }

    /// Adds `part`, whose dice came to `rolled`. `label` is the feature that brings it.
    #[inline(always)]
    pub(super) fn add_part(&mut self, is_told: bool, part: &Part, rolled: i64, hit: Hit, label: Option<&str>) {
        self.add(part.kind.or(hit.kind), rolled + part.dice.constant);
        if is_told {
            self.tell_of_part(part, rolled, hit, label);
        }
    }

    #[cold]
    fn tell_of_part(&mut self, part: &Part, rolled: i64, hit: Hit, label: Option<&str>) {
        let (part, kind, label) = (part.clone(), part.kind.or(hit.kind), label.map(str::to_owned));
        self.told.get_or_insert_default().0.push(Amount::Dice { part, kind, rolled, critical: hit.critical, label });
    }

    #[inline]
    pub(super) fn add_shared(&mut self, shared: &Self, portion: Portion) {
        for (kind, total) in shared.totals() {
            let after_a_save = total.max(0) >> u8::from(portion == Portion::Half);
            self.add(kind, if portion == Portion::AsRolled { total } else { after_a_save });
        }
        if shared.told.is_some() {
            self.tell_of_shared(shared, portion);
        }
    }

    #[cold]
    fn tell_of_shared(&mut self, shared: &Self, portion: Portion) {
        let (Told(told), halved) = (&mut **self.told.get_or_insert_default(), portion == Portion::Half);
        match portion {
            Portion::AsRolled => told.extend_from_slice(shared.amounts()),
            _ => told.extend(Amount::kinds(shared.amounts()).map(|kind| Amount::Saved {
                kind,
                total: shared.total_of(kind).max(0),
                halved,
            })),
        }
    }
}

#[inline(always)]
fn place(kind: Option<DamageType>) -> usize {
    kind.map_or(TYPES, |kind| kind as usize)
}
