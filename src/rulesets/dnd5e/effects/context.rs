//! What is going on, as one creature sees it.

use enumset::EnumSet;
use strum::VariantArray;

use super::bits::BitField;
use crate::rulesets::MAX_SIDE;
use crate::rulesets::dnd5e::terms::{Ability, Condition, DamageType, MAX_SUMMONS, Tag};

const ME: BitField = BitField::first((2 * MAX_SIDE * (1 + MAX_SUMMONS as usize)).ilog2() + 1);
const OTHER: BitField = ME.then(ME.most().count_ones());
const GIVER: BitField = OTHER.then(ME.most().count_ones());
const DAMAGE: BitField = GIVER.then(28);

const TAGS: BitField = BitField::first(EnumSet::<Tag>::bit_width());
const ABILITY: BitField = TAGS.then(Ability::VARIANTS.len() as u32);
const DEALT: BitField = ABILITY.then(EnumSet::<DamageType>::bit_width());
const AGAINST: BitField = DEALT.then(EnumSet::<Condition>::bit_width());
const SLOT: BitField = AGAINST.then(4);
const SPELL_LEVEL: BitField = SLOT.then(4);

/// Every rule passes one on, so it is packed into two registers. Creatures are given by their places in the cast.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Context {
    parties: u64,
    circumstances: u64,
}

/// What can be true of a roll or of damage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Circumstance {
    Tag(Tag),
    /// That the attack uses, or that the save is of.
    Ability(Ability),
    Dealt(DamageType),
    Against(Condition),
}

impl Circumstance {
    /// Among [`Context::circumstances`].
    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        match self {
            Self::Tag(tag) => TAGS.holding(1 << tag as u32),
            Self::Ability(ability) => ABILITY.holding(1 << ability as u32),
            Self::Dealt(kind) => DEALT.holding(1 << kind as u32),
            Self::Against(condition) => AGAINST.holding(1 << condition as u32),
        }
    }
}

/// The circumstances that an action brings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Setting(u64);

impl Setting {
    pub(super) fn new(tags: EnumSet<Tag>, slot: u8, spell_level: u8) -> Self {
        Self(TAGS.holding(tags.as_u64()) | SLOT.holding(slot.into()) | SPELL_LEVEL.holding(spell_level.into()))
    }
}

impl Context {
    #[inline]
    pub(crate) const fn new([me, other, giver]: [usize; 3], setting: Setting) -> Self {
        let parties = ME.holding(me as u64) | OTHER.holding(other as u64) | GIVER.holding(giver as u64);
        Self { parties, circumstances: setting.0 }
    }

    #[inline]
    pub(crate) const fn of(who: usize) -> Self {
        Self { parties: who as u64 * (ME.holding(1) | OTHER.holding(1) | GIVER.holding(1)), circumstances: 0 }
    }

    #[inline]
    pub(crate) const fn me(self) -> usize {
        ME.of(self.parties) as usize
    }

    /// The target or the attacker. Where there is neither, the creature itself.
    #[inline]
    pub(crate) const fn other(self) -> usize {
        OTHER.of(self.parties) as usize
    }

    /// Who gave the lasting that the action or the modifier at hand is from. Otherwise the creature itself.
    #[inline]
    pub(crate) const fn giver(self) -> usize {
        GIVER.of(self.parties) as usize
    }

    #[inline]
    pub(crate) const fn damage(self) -> u32 {
        DAMAGE.of(self.parties) as u32
    }

    #[inline]
    pub(crate) const fn circumstances(self) -> u64 {
        self.circumstances
    }

    #[inline]
    pub(crate) const fn is(self, tag: Tag) -> bool {
        self.circumstances & Circumstance::Tag(tag).bit() != 0
    }

    /// Whether a resistance to nonmagical attacks applies.
    #[inline]
    pub(crate) const fn is_mundane_attack(self) -> bool {
        self.is(Tag::Attack) && !self.is(Tag::Magical)
    }

    /// The level at which a spell is cast.
    #[inline]
    pub(crate) const fn slot(self) -> u8 {
        SLOT.of(self.circumstances) as u8
    }

    #[inline]
    pub(crate) const fn spell_level(self) -> u8 {
        SPELL_LEVEL.of(self.circumstances) as u8
    }

    #[inline]
    pub(crate) const fn toward(self, other: usize) -> Self {
        Self { parties: OTHER.replace(self.parties, other as u64), ..self }
    }

    #[inline]
    pub(crate) const fn given_by(self, giver: usize) -> Self {
        Self { parties: GIVER.replace(self.parties, giver as u64), ..self }
    }

    /// As `who` sees it.
    #[inline]
    pub(crate) const fn seen_by(self, who: usize) -> Self {
        Self { parties: ME.replace(self.parties, who as u64), ..self }.given_by(who)
    }

    /// As the other creature sees it.
    #[inline]
    pub(crate) const fn reversed(self) -> Self {
        self.seen_by(self.other()).toward(self.me())
    }

    /// Damage past what it can hold is past any creature's hit points too.
    #[inline]
    pub(crate) fn with_damage(self, damage: u64) -> Self {
        Self { parties: DAMAGE.replace(self.parties, damage.min(DAMAGE.most())), ..self }
    }

    #[inline]
    pub(crate) fn tagged(self, tags: impl Into<EnumSet<Tag>>) -> Self {
        Self { circumstances: self.circumstances | TAGS.holding(tags.into().as_u64()), ..self }
    }

    #[inline]
    pub(crate) fn untagged(self, tags: EnumSet<Tag>) -> Self {
        Self { circumstances: self.circumstances & !TAGS.holding(tags.as_u64()), ..self }
    }

    #[inline]
    pub(crate) fn using(self, ability: Option<Ability>) -> Self {
        self.with(ABILITY, ability.map_or(0, |ability| 1 << ability as u32))
    }

    #[inline]
    pub(crate) fn dealing(self, kinds: EnumSet<DamageType>) -> Self {
        self.with(DEALT, kinds.as_u64())
    }

    #[inline]
    pub(crate) fn against(self, conditions: EnumSet<Condition>) -> Self {
        self.with(AGAINST, conditions.as_u64())
    }

    #[inline(always)]
    const fn with(self, field: BitField, value: u64) -> Self {
        Self { circumstances: field.replace(self.circumstances, value), ..self }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_place_of_the_largest_cast_and_the_most_damage_keep_apart() {
        let last = 2 * MAX_SIDE * (1 + usize::from(MAX_SUMMONS)) - 1;
        let context = Context::new([last, 7, last], Setting::new(EnumSet::all(), 9, 3))
            .with_damage(u64::MAX)
            .against(EnumSet::all());
        assert_eq!([context.me(), context.other(), context.giver()], [last, 7, last]);
        assert_eq!((context.slot(), context.spell_level(), context.damage()), (9, 3, (1 << 28) - 1));
        let reversed = context.reversed();
        assert_eq!([reversed.me(), reversed.other(), reversed.giver()], [7, last, 7]);
    }
}
