//! The targets and the result of one move of an action.

use std::sync::Arc;

use enumset::EnumSet;

use super::attack_table::AttackTable;
use super::damage::Part;
use super::ids::{CreatureId, LastingId, Name};
use super::predicate::Predicate;
use crate::dice::Dice;
use crate::rulesets::dnd5e::terms::{Ability, Condition, DamageType, ImmuneAfter, Tag, Who};

#[derive(Clone, Debug)]
pub(crate) struct Activity {
    pub name: String,
    pub targets: Targets,
    pub attack: Option<Attack>,
    /// With an attack, it has only further `effects`, for a hit, and those `otherwise`.
    pub effect: Effect,
}

impl Activity {
    pub(crate) fn heals(&self) -> bool {
        self.effect.changes.iter().any(|change| matches!(change, Change::Heal(_)))
    }

    /// Whether any living creature is a fit target.
    #[inline]
    pub(crate) fn is_for_anyone(&self) -> bool {
        self.targets.only.is_always()
            && (self.attack.is_some() || (!self.effect.damage.is_empty() && self.targets.immunity.is_none()))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Targets {
    pub who: Who,
    pub aim: Aim,
    pub count: u32,
    pub only: Predicate,
    /// The lasting that marks those who need not face it again, and when they get it.
    pub immunity: Option<(ImmuneAfter, LastingId)>,
    /// Without judgment, healing goes to those at or under this share of their maximum.
    pub below: f64,
    /// The lasting that stops it, as Shield stops Magic Missile.
    pub blocked_by: Option<Name>,
}

/// How the targets are taken from those who could be.
#[derive(Clone, Debug)]
pub(crate) enum Aim {
    /// By the creature's `target` key.
    Targeting,
    /// As its tactics choose.
    Chosen,
    /// At random.
    Area,
    /// By rising hit points, while this roll lasts.
    HpPool(Part),
    /// This much healing is divided among them, and raises none past this share of its maximum.
    Shared(u32, Share),
}

impl Targets {
    pub(crate) fn one(who: Who, aim: Aim) -> Self {
        Self { who, aim, count: 1, only: Predicate::default(), immunity: None, below: 0.0, blocked_by: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attack {
    pub to_hit: i64,
    pub tags: EnumSet<Tag>,
    pub ability: Option<Ability>,
    /// Extra damage with no type of its own takes the first part's.
    pub damage: Vec<Part>,
    /// The types that a hit can deal. Empty if immunities cannot make it futile.
    pub kinds: EnumSet<DamageType>,
    /// Its d20 and the dice of its first part as one draw, if they are few enough.
    pub table: Option<Arc<AttackTable>>,
}

impl Attack {
    #[inline]
    pub(crate) fn kind(&self) -> Option<DamageType> {
        self.damage.first().and_then(|part| part.kind)
    }

    /// False if a hit is sure to deal something past `immunities`.
    #[inline]
    pub(crate) fn may_be_stopped_by(&self, immunities: EnumSet<DamageType>) -> bool {
        !self.kinds.is_empty() && self.kinds.is_subset(immunities)
    }
}

/// What befalls one target.
#[derive(Clone, Debug, Default)]
pub(crate) struct Effect {
    pub when: Predicate,
    /// Whether it befalls the actor in place of the target.
    pub is_on_actor: bool,
    /// By how much the save that it follows must have failed.
    pub fail_by: u32,
    pub save: Option<Save>,
    /// When the target has advantage on that save, and when disadvantage.
    pub save_modes: Vec<(Tag, Predicate)>,
    pub damage: Vec<Part>,
    /// Whether a passed save takes half the damage, and not none. With no save, whether the damage is halved.
    pub half: bool,
    /// These and `effects` need a failed save, or none.
    pub changes: Vec<Change>,
    pub effects: Vec<Effect>,
    /// For a passed save or a miss.
    pub otherwise: Vec<Effect>,
}

impl Effect {
    pub(crate) fn of(change: Change) -> Self {
        Self { changes: vec![change], ..Self::default() }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.damage.is_empty() && self.is_only_damage()
    }

    /// Whether nothing follows its save and its damage.
    #[inline]
    pub(crate) fn is_only_damage(&self) -> bool {
        self.changes.is_empty() && self.effects.is_empty() && self.otherwise.is_empty()
    }

    /// Itself and every effect within it.
    pub(crate) fn tree(&self) -> Vec<&Self> {
        let within = self.effects.iter().chain(&self.otherwise).flat_map(Self::tree);
        std::iter::once(self).chain(within).collect()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Save {
    pub ability: Ability,
    pub dc: u32,
    pub tags: EnumSet<Tag>,
    /// The conditions that a failure brings.
    pub against: EnumSet<Condition>,
}

/// A result other than damage.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Revive,
    RaiseMaxHp(u32),
    Heal(Part),
    TempHp(Part),
    Cure(EnumSet<Condition>),
    /// The actor regains this share of the damage.
    Drain(Share),
    ReduceMaxHp,
    Drop,
    Kill,
    /// Ends the lastings of this name that are on the target or from it.
    End(Name),
    /// As `End`, on a check of this ability, or else of Strength or Dexterity.
    Escape(Name, u32, Option<Ability>),
    Stabilize,
    /// The target takes as much as the damage that set the action off.
    PassOn,
    /// One of these, at random.
    OneOf(Vec<Effect>),
    Dispel,
    /// Gives back a use of this pool of the actor's.
    Restore(u16),
    /// Gives the actor back spent slots of so many levels in all.
    RestoreSlots(u8),
    Summon(CreatureId, u8),
    Lasting(LastingId),
}

/// A share from 0 to 1, in ten-thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share(u16);

impl Share {
    const WHOLE: u64 = 10_000;

    pub(crate) fn new(share: f64) -> Self {
        Self((share * Self::WHOLE as f64).round() as u16)
    }

    pub(crate) fn get(self) -> f32 {
        f32::from(self.0) / Self::WHOLE as f32
    }

    /// Rounded down.
    pub(crate) fn of(self, amount: u64) -> u64 {
        amount * u64::from(self.0) / Self::WHOLE
    }

    pub(crate) fn happens(self, dice: &mut impl Dice) -> bool {
        dice.chance(self.0.into(), Self::WHOLE)
    }
}
