//! The game's closed lists of words.

use enumset::EnumSetType;
use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Ability {
    Strength,
    Dexterity,
    Constitution,
    Intelligence,
    Wisdom,
    Charisma,
}

impl Ability {
    pub(crate) const MENTAL: [Self; 3] = [Self::Intelligence, Self::Wisdom, Self::Charisma];
}

pub(super) const AVERAGE_SCORE: u32 = 10;

pub(super) fn modifier(score: u32) -> i64 {
    (i64::from(score) - i64::from(AVERAGE_SCORE)).div_euclid(2)
}

pub(super) fn proficiency(level: u32) -> i64 {
    2 + i64::from(level.saturating_sub(1) / 4)
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum DamageType {
    Acid, Bludgeoning, Cold, Fire, Force, Lightning, Necrotic, Piercing, Poison, Psychic, Radiant, Slashing, Thunder,
}

#[derive(Debug, Hash, EnumSetType, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Condition {
    Blinded, Charmed, Deafened, Exhaustion, Frightened, Grappled, Incapacitated, Invisible, Paralyzed, Petrified,
    Poisoned, Prone, Restrained, Stunned, Unconscious,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum CreatureType {
    Aberration, Beast, Celestial, Construct, Dragon, Elemental, Fey, Fiend, Giant,
    #[default]
    Humanoid,
    Monstrosity, Ooze, Plant, Undead,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Size {
    Tiny,
    Small,
    #[default]
    Medium,
    Large,
    Huge,
    Gargantuan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Row {
    #[default]
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Rest {
    Short,
    #[default]
    Long,
}

/// A fighter's specialty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case", parse_err_ty = crate::InputError, parse_err_fn = crate::InputError::unknown_name)]
#[non_exhaustive]
pub enum FightingStyle {
    /// No style.
    #[default]
    None,
    /// The off-hand attack adds the ability modifier to its damage.
    TwoWeapon,
    /// +2 damage with a single one-handed melee weapon.
    Dueling,
    /// A melee weapon in both hands rerolls each 1 and 2 of its damage dice, once.
    GreatWeapon,
    /// +2 to ranged attack rolls.
    Archery,
    /// +1 armor class, which a combatant's `ac` already counts.
    Defense,
}

/// Which conscious foe an attack goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Targeting {
    Weakest,
    Random,
    Strongest,
    First,
}

/// The part of a turn that an action spends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Cost {
    #[default]
    Action,
    Bonus,
    Reaction,
    Legendary,
    Free,
    /// It is taken only as a part of another action.
    None,
}

/// A moment of a round at which a creature decides what to do.
#[derive(Debug, Hash, EnumSetType)]
pub(crate) enum Phase {
    Bonus,
    Action,
    Free,
    /// For the bonus actions that must follow the action.
    LateBonus,
    Legendary,
}

#[derive(Debug, Hash, EnumSetType, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Trigger {
    FightStart, TurnStart, TurnEnd, FoeTurnStart, Attack, Hit, Miss, Kill, Attacked, HitBy, MissedBy, AllyHit,
    Damaged, Dropping, Death,
    Wake, FailedSave, Spell, Expire, End, ShortRest,
}

/// Whom an action is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Who {
    Foes,
    /// The actor is one of them.
    Allies,
    /// The allies but the actor.
    Others,
    #[strum(serialize = "self")]
    Actor,
    /// The other creature of a trigger.
    Target,
    /// Who gave the lasting that grants the action.
    Source,
}

/// The moment that counts a round of a lasting.
#[derive(Debug, EnumSetType, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Until {
    TurnStart,
    TurnEnd,
    SourceTurnStart,
    SourceTurnEnd,
    AnyTurnEnd,
}

/// What ends a lasting before its time.
#[derive(Debug, Hash, EnumSetType, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Ending {
    Save, Damaged, DamagedSave, Attack, Attacked, AttackedBySource, Hit, Cast, Use, Down, SourceDown, Help, NoTempHp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ImmuneAfter {
    Pass,
    Try,
}

/// What can be true of an attack, a save or damage.
#[derive(Debug, EnumSetType, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Tag {
    Attack, Melee, Ranged, Weapon, Spell, Magical, Finesse, Heavy, TwoHanded, OffHand, Critical, Advantage,
    Disadvantage, Concentration, Nonlethal,
}

/// What a modifier changes. Its name is its key, and then for some keys a value: `advantage = "attack"`.
#[derive(Debug, Hash, EnumSetType, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Aspect {
    Ac, MinAc, ToHit, SaveBonus, ExtraDamage, CriticalFrom, CriticalDice, Initiative, SpellImmunity,
    AdvantageAttack, AdvantageAttacked, AdvantageSave, AdvantageInitiative, AdvantageDeathSave, AdvantageCheck,
    DisadvantageAttack, DisadvantageAttacked, DisadvantageSave, DisadvantageInitiative, DisadvantageDeathSave,
    DisadvantageCheck,
    GainsEvasion, GainsMagicWeapons, GainsHalfDice, GainsHalfDamage, GainsMaxHealing, GainsFlying, GainsTruesight,
    GainsPowerAttack, GainsNoAdvantage, GainsCriticalAgainst, GainsFailSave, GainsRemoved, GainsUntargetable,
    GainsExtraReactions, GainsDominated, GainsGone,
    ForbidsAction, ForbidsBonus, ForbidsReaction, ForbidsSpells, ForbidsHealing, ForbidsMultiattack, ForbidsStanding,
    Decoys, SkipTurn,
}

/// The most creatures that one has summoned at once.
pub(super) const MAX_SUMMONS: u8 = 8;

/// A DC is this, plus proficiency and an ability's modifier.
pub(super) const BASE_DC: i64 = 8;

/// Which book's rules are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Edition {
    #[default]
    Of2014,
    Of2024,
}

impl Edition {
    pub(super) const fn describe(self) -> &'static str {
        match self {
            Self::Of2014 => "fifth edition (SRD 5.1), with no grid",
            Self::Of2024 => "fifth edition of 2024 (SRD 5.2), with no grid; classes and spells are those of 2014",
        }
    }
}
