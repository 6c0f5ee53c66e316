//! What does not change in a fight: each creature's numbers, attacks and actions.

use std::ops::Range;
use std::sync::Arc;

use super::d20::D20;
use super::damage::{Defenses, Part, dice_rolled};
use super::flurry::{Blow, Planner};
use super::routine::Move;
use super::set::Set;
use super::throw::Throw;
use super::{Ability, Condition, Cost, DamageType, Feature, Hand, Targeting};
use crate::dice::{Dice, Expression};
use crate::engine::Side;

pub(super) const SNEAK_DIE: u32 = 6;

/// Everyone in a fight.
#[derive(Debug)]
pub(super) struct Cast {
    /// The heroes, and then the enemies.
    pub creatures: Vec<Creature>,
    /// By [`Side`].
    pub sides: [Range<usize>; 2],
    /// The conditions that someone can impose, and that outlast the start of a turn.
    pub lasting: Set<Condition>,
}

impl Cast {
    pub(super) fn new(mut creatures: Vec<Creature>) -> Self {
        let mut charges = 0;
        for creature in &mut creatures {
            creature.first_charge = charges;
            charges += creature.charges().count();
        }
        let heroes = creatures.partition_point(|creature| creature.side == Side::Hero);
        let imposed = creatures.iter().flat_map(Creature::effects).filter_map(|effect| effect.condition);
        let lasting = imposed.filter(|&condition| condition != Condition::Prone).collect();
        let mut cast = Self { sides: [0..heroes, heroes..creatures.len()], lasting, creatures };
        let mut planner = Planner::new();
        for side in Side::BOTH {
            let foes: Vec<_> = cast.kinds(side.opponent()).collect();
            let flurries: Vec<_> = cast.kinds(side).map(|creature| planner.flurry(creature, &foes)).collect();
            for creature in &mut cast.creatures[cast.sides[side as usize].clone()] {
                creature.flurry.clone_from(&flurries[creature.table]);
            }
        }
        cast
    }

    /// One creature of each of the side's tables.
    pub(super) fn kinds(&self, side: Side) -> impl Iterator<Item = &Creature> {
        self.creatures[self.side(side)].chunk_by(|a, b| a.table == b.table).map(|alike| &alike[0])
    }

    #[inline]
    pub(super) fn side(&self, side: Side) -> Range<usize> {
        self.sides[side as usize].clone()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Creature {
    pub name: String,
    pub side: Side,
    /// Its `[[hero]]` or `[[enemy]]` table among its side's, from 0.
    pub table: usize,
    pub ac: i64,
    pub hp: Expression,
    pub start_hp: Option<u32>,
    pub level: u32,
    pub initiative: i64,
    /// By [`Ability`].
    pub saves: [i64; 6],
    pub features: Set<Feature>,
    pub defenses: Defenses,
    pub condition_immunities: Set<Condition>,
    pub targeting: Targeting,
    pub death_saves: bool,
    pub legendary_resistance: u32,
    pub regeneration: Option<Regeneration>,
    pub actions: Arc<[Arc<Action>]>,
    /// What it tries on each turn, in order.
    pub routine: Arc<[Move]>,
    /// Where its [`charges`](Self::charges) start among everyone's.
    pub first_charge: usize,
    /// Its routine, if that is plain enough for the shortcut.
    pub flurry: Option<Arc<[Blow]>>,
    /// Whether, conditions aside, an attack does the same to it at any point of the fight.
    pub is_plain_target: bool,
}

impl Creature {
    /// The uses of each action at the start of a fight, and then those of Legendary Resistance if it has any.
    pub(super) fn charges(&self) -> impl Iterator<Item = u32> {
        let uses = self.actions.iter().map(|action| if let Limit::Uses(uses) = action.limit { uses } else { 1 });
        uses.chain(Some(self.legendary_resistance).filter(|&uses| uses > 0))
    }

    pub(super) fn attacks(&self) -> impl Iterator<Item = &Attack> {
        self.routine.iter().filter_map(Move::attack)
    }

    pub(super) fn effects(&self) -> impl Iterator<Item = &Effect> {
        let forced = self.actions.iter().filter_map(|action| match &action.deed {
            Deed::Force { effect, .. } => Some(effect),
            _ => None,
        });
        self.attacks().filter_map(|attack| attack.effect.as_ref()).chain(forced)
    }

    /// Whether a feature can change the dice of its attacks in the course of a fight.
    pub(super) fn has_changing_rolls(&self) -> bool {
        self.features.has_any([Feature::PackTactics, Feature::BloodFrenzy, Feature::Swarm])
    }

    /// Whether a feature gives it advantage on `save`, made against `condition`.
    pub(super) fn resists(&self, save: Save, condition: Option<Condition>) -> bool {
        let against_condition = match condition {
            Some(Condition::Frightened) => self.features.has_any([Feature::Brave, Feature::TwoHeads]),
            Some(Condition::Stunned) => self.features.has(Feature::TwoHeads),
            Some(Condition::Prone) => self.features.has(Feature::SureFooted) && save.is_physical(),
            _ => false,
        };
        against_condition || (save.magical && self.features.has(Feature::MagicResistance))
    }

    /// Rolled hit points are at least 1.
    pub(super) fn max_hp(rolled: i64) -> u32 {
        rolled.max(1) as u32
    }

    pub(super) fn starting_hp(&self, max_hp: u32) -> u32 {
        self.start_hp.map_or(max_hp, |hp| hp.min(max_hp))
    }

    /// Whether a fall kills it at once, when `left_over` damage is past its hit points.
    #[inline]
    pub(super) fn dies_of(&self, left_over: u64, max_hp: u32) -> bool {
        !self.death_saves || left_over >= max_hp.into()
    }

    pub(super) const fn rage_damage(&self) -> i64 {
        match self.level {
            ..9 => 2,
            9..16 => 3,
            16.. => 4,
        }
    }

    pub(super) const fn sneak_dice(&self) -> u32 {
        self.level.div_ceil(2)
    }

    /// Gives the total, and the number of dice.
    #[inline]
    pub(super) fn roll_sneak_attack(&self, critical: bool, dice: &mut impl Dice) -> (u32, u32) {
        let count = dice_rolled(self.sneak_dice(), critical);
        (dice.sum(count, SNEAK_DIE), count)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Regeneration {
    pub hp: u32,
    pub stopped_by: Set<DamageType>,
}

#[derive(Clone, Debug)]
pub(super) struct Attack {
    pub name: String,
    pub hand: Hand,
    pub to_hit: i64,
    /// The lowest face that is a critical hit.
    pub critical_from: u32,
    /// The part that Rage and Sneak Attack add to.
    pub damage: Part,
    pub more_damage: Vec<Part>,
    pub effect: Option<Effect>,
    pub ranged: bool,
    pub magical: bool,
    /// Whether it is a melee weapon attack with Strength.
    pub is_brawny: bool,
    /// Whether it is a finesse or ranged weapon attack.
    pub is_deft: bool,
    /// Its d20 and the dice of `damage` as one draw, if they are few enough.
    pub throw: Option<Arc<Throw>>,
    /// What it becomes when a swarm has thinned.
    pub thinned: Option<Arc<Attack>>,
}

impl Attack {
    /// A melee attack that is nothing special.
    pub(super) fn new(name: String, to_hit: i64, damage: Part) -> Self {
        Self {
            name,
            hand: Hand::Main,
            to_hit,
            critical_from: D20,
            damage,
            more_damage: Vec::new(),
            effect: None,
            ranged: false,
            magical: false,
            is_brawny: false,
            is_deft: false,
            throw: None,
            thinned: None,
        }
    }

    /// The lowest face that hits `ac`. A 1 always misses, and a critical always hits.
    #[inline]
    pub(super) fn need(&self, ac: i64) -> u32 {
        (ac - self.to_hit).max(2).min(self.critical_from.into()) as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Save {
    pub ability: Ability,
    pub dc: u32,
    pub magical: bool,
}

impl Save {
    pub(super) fn is_physical(self) -> bool {
        matches!(self.ability, Ability::Strength | Ability::Dexterity)
    }
}

/// What a saving throw stands against.
#[derive(Clone, Debug)]
pub(super) struct Effect {
    pub save: Save,
    pub damage: Vec<Part>,
    /// Whether a passed save takes half the damage, and not none.
    pub half: bool,
    pub condition: Option<Condition>,
    pub hold: Hold,
}

/// What ends a lasting condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Hold {
    /// Repeated at the end of each of the victim's turns.
    pub save: Option<Save>,
    /// The victim's turns that it has left to run.
    pub rounds: Option<u32>,
}

#[derive(Debug)]
pub(super) struct Action {
    pub name: String,
    pub cost: Cost,
    pub limit: Limit,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    AtWill,
    Uses(u32),
    /// Ready again on a d6 of this or more.
    Recharge(u32),
}

#[derive(Debug)]
pub(super) enum Deed {
    Attacks(Volley),
    /// That many foes must save.
    Force {
        effect: Effect,
        targets: u64,
    },
    /// For whoever is at or under the share `below` of its maximum.
    Heal {
        dice: Expression,
        below: f64,
    },
}

/// The same attack, `count` times.
#[derive(Clone, Debug)]
pub(super) struct Volley {
    pub attack: Attack,
    pub count: usize,
}
