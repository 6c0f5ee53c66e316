//! What is or is not so of a creature for as long as its stat block and its lastings stay the same.

use enumset::EnumSet;
use strum::VariantNames;

use super::bits::BitField;
use crate::rulesets::dnd5e::terms::{Condition, CreatureType, Row};

const CONDITIONS: BitField = BitField::first(EnumSet::<Condition>::bit_width());
const IMMUNITIES: BitField = CONDITIONS.then(EnumSet::<Condition>::bit_width());
const TYPE: BitField = IMMUNITIES.then(CreatureType::VARIANTS.len() as u32);
const ROW: BitField = TYPE.then(Row::VARIANTS.len() as u32);
const FLYING: BitField = ROW.then(1);
const TRUESIGHT: BitField = FLYING.then(1);
const CASTER: BitField = TRUESIGHT.then(1);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attribute {
    Condition(Condition),
    Immune(Condition),
    Type(CreatureType),
    Row(Row),
    Flying,
    Truesight,
    Caster,
}

impl Attribute {
    #[inline]
    pub(super) const fn bit(self) -> u64 {
        match self {
            Self::Condition(condition) => CONDITIONS.holding(1 << condition as u32),
            Self::Immune(condition) => IMMUNITIES.holding(1 << condition as u32),
            Self::Type(kind) => TYPE.holding(1 << kind as u32),
            Self::Row(row) => ROW.holding(1 << row as u32),
            Self::Flying => FLYING.holding(1),
            Self::Truesight => TRUESIGHT.holding(1),
            Self::Caster => CASTER.holding(1),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Attributes(pub(super) u64);

impl Attributes {
    #[inline]
    pub(crate) fn new(conditions: EnumSet<Condition>, immunities: EnumSet<Condition>) -> Self {
        Self(CONDITIONS.holding(conditions.as_u64()) | IMMUNITIES.holding(immunities.as_u64()))
    }

    #[inline]
    pub(crate) const fn and(self, attribute: Attribute, is_so: bool) -> Self {
        Self(self.0 | if is_so { attribute.bit() } else { 0 })
    }

    #[inline]
    pub(crate) const fn contains(self, attribute: Attribute) -> bool {
        self.0 & attribute.bit() != 0
    }
}
