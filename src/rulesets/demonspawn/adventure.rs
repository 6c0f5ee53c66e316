//! A hero with supplies and tactics, and the enemies in the order in which they come.

use strum::VariantArray;

use super::magic::{Inclination, Magic};
use super::{Bout, Fighter, HouseRules, Orb, Spell, State};
use crate::engine::Side;

/// A Demonspawn scenario's fight. Get it from [`Matchup::rules`](crate::Matchup::rules), and step it with [`Fight`](crate::Fight).
#[derive(Clone, Debug)]
pub struct Adventure {
    pub(crate) rules: HouseRules,
    pub(crate) hero: Fighter,
    pub(crate) inventory: Inventory,
    pub(crate) tactics: Tactics,
    pub(crate) enemies: Vec<Fighter>,
    /// One for each enemy. Stats that are dice stand at their highest here, and are rolled into the state.
    pub(super) bouts: Vec<Bout>,
    pub(super) is_rolled: bool,
    /// Whether the tactics can ever choose anything but to attack or take a forced rest.
    pub(super) has_tactics: bool,
}

/// What only a hero carries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Inventory {
    pub doombringer: bool,
    pub orb: Orb,
    pub stone_charges: u32,
    pub power: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tactics {
    pub flee_below: u32,
    /// None for half of the maximum.
    pub heal_below: Option<u32>,
    pub throw_orb: bool,
    pub sacrifice_lp: bool,
    pub spells: Vec<PlannedSpell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlannedSpell {
    pub spell: Spell,
    /// Wait until life points are under this.
    pub below: Option<u32>,
}

impl Adventure {
    pub(super) fn new(
        rules: HouseRules,
        hero: Fighter,
        inventory: Inventory,
        tactics: Tactics,
        enemies: Vec<Fighter>,
    ) -> Self {
        let at_best = |fighter: &Fighter, side| fighter.profile(fighter.strongest(), side, &rules);
        let heroes = std::iter::successors(Some(at_best(&hero, Side::Hero)), |hero| Some(hero.after_victory(&rules)));
        let bouts = heroes.zip(&enemies).map(|(hero, enemy)| Bout([hero, at_best(enemy, Side::Enemy)])).collect();
        let is_rolled = hero.is_rolled() || enemies.iter().any(Fighter::is_rolled);
        let throws_orb =
            inventory.orb == Orb::Carried && tactics.throw_orb && enemies.iter().any(|enemy| enemy.is_demonspawn);
        let has_tactics = throws_orb || tactics.flee_below > 0 || !tactics.spells.is_empty();
        Self { rules, hero, inventory, tactics, enemies, bouts, is_rolled, has_tactics }
    }

    /// The hero and the enemy being fought, or the last one once all are dead.
    #[inline]
    pub(crate) fn bout<'a>(&'a self, state: &'a State) -> &'a Bout {
        self.bout_of(&state.rolled, state.now.enemy)
    }

    #[inline]
    pub(super) fn bout_of<'a>(&'a self, rolled: &'a Option<Box<Bout>>, enemy: u8) -> &'a Bout {
        rolled.as_deref().unwrap_or_else(|| &self.bouts[usize::from(enemy).min(self.bouts.len() - 1)])
    }

    /// Those of the hero and of `enemy`, by [`Side`].
    pub(super) fn names(&self, enemy: u8) -> [&str; 2] {
        [&self.hero.name, &self.enemies[usize::from(enemy)].name]
    }

    /// Whether stats are fixed, and the hero does nothing but attack and rest, with no item that acts by itself.
    pub(super) fn is_plain(&self) -> bool {
        let Inventory { doombringer, orb, stone_charges, .. } = self.inventory;
        !self.is_rolled && !self.has_tactics && !doombringer && orb != Orb::Held && stone_charges == 0
    }

    /// Whether it keeps the promise of [`Separable`](crate::engine::Separable): nothing in the hero's turn looks at the
    /// hero's own life points.
    pub(crate) fn is_separable(&self) -> bool {
        let Tactics { flee_below, sacrifice_lp, ref spells, .. } = self.tactics;
        let minds_lp = flee_below > 0 || spells.iter().any(|planned| sacrifice_lp || planned.below.is_some());
        !self.is_rolled && !minds_lp && !self.inventory.doombringer && self.inventory.stone_charges == 0
    }

    /// Whether the attacks of `side` can ever do damage in the bout against `enemy`.
    pub(super) fn can_hurt(&self, enemy: usize, side: Side) -> bool {
        const BEST_ROLL: u32 = 12;
        let bout = &self.bouts[enemy];
        !bout[side].must_rest(0) && bout[side].blow(BEST_ROLL, bout[side.opponent()].protection, &self.rules) > 0
    }

    /// What the hero could spend and the tactics never do, such as "55 power".
    pub(super) fn supplies_never_spent(&self) -> Vec<String> {
        let (Inventory { orb, stone_charges, power, .. }, tactics) = (self.inventory, &self.tactics);
        let can_cast = Spell::VARIANTS.iter().any(|spell| spell.cost() <= power);
        let casts = tactics.spells.iter().any(|planned| tactics.sacrifice_lp || planned.spell.cost() <= power);
        let meets_demonspawn = self.enemies.iter().any(|enemy| enemy.is_demonspawn);
        let unused = [
            (can_cast && !casts).then(|| format!("{power} power")),
            (orb == Orb::Carried && meets_demonspawn && !tactics.throw_orb).then(|| "the Orb".to_owned()),
            (stone_charges > 0 && tactics.heal_below.is_some_and(|lp| lp <= 1)).then(|| "the Healing Stone".to_owned()),
        ];
        unused.into_iter().flatten().collect()
    }

    /// Whether Timewarp can be cast, now or later.
    #[inline]
    pub(super) fn may_yet_timewarp(&self, magic: &Magic) -> bool {
        let could_pay = magic.power >= Spell::Timewarp.cost() || self.tactics.sacrifice_lp;
        could_pay && !magic.has_tried(Spell::Timewarp) && magic.inclination != Inclination::Unwilling
    }

    /// Whether nobody can be hurt, and the hero has nothing else to try.
    pub(super) fn is_stalemate(&self) -> bool {
        !self.has_tactics
            && self.supplies_never_spent().is_empty()
            && !self.tactics.sacrifice_lp
            && !self.inventory.doombringer
            && Side::BOTH.iter().all(|&side| !self.can_hurt(0, side))
    }

    /// The life points of an enemy who was never met. Where they would have been rolled, their mean.
    pub(super) fn unmet_lp(&self, enemy: usize) -> u32 {
        let (fighter, at_best) = (&self.enemies[enemy], self.bouts[enemy][Side::Enemy].start_lp);
        if self.is_rolled {
            at_best.midpoint(fighter.profile(fighter.weakest(), Side::Enemy, &self.rules).start_lp)
        } else {
            at_best
        }
    }
}
