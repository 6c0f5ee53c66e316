//! Blows in 8-bit lanes, for fixed stats and ordinary numbers: damage is looked up by the roll.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::batch_state::Batch;
use super::halves::Halves;
use super::lines::{Lines, ROLL_OF_FACE, look_up};
use super::numbers::Numbers;
use super::width::{BoutNumbers, DoombringerEffect, ENEMY, HERO, Standing, Width, best_save, lead};
use crate::engine::Side;
use crate::rulesets::demonspawn::{Adventure, Bout, FighterProfile, HouseRules};

/// One bout's numbers. Pairs are by side.
#[derive(Clone, Copy)]
pub(super) struct Tables {
    lead: i8,
    best_save: i8,
    start_lp: [u32; 2],
    max_lp: [u32; 2],
    /// By face.
    damage: [[u8; 16]; 2],
    rest_cycle: [RestCycle; 2],
    enemy_rests: bool,
}

/// A fighter fights `endurance` rounds out of every `cycle`.
#[derive(Clone, Copy)]
struct RestCycle {
    endurance: i8,
    cycle: i8,
}

impl Tables {
    /// Or else the reason that the adventure does not fit.
    pub(super) fn for_each_bout(adventure: &Adventure, max_rounds: u32) -> Result<Vec<Self>, &'static str> {
        if adventure.is_rolled {
            return Err("stats are rolled for each fight");
        }
        if adventure.inventory.doombringer {
            return Err("Doombringer both wounds and heals its wielder");
        }
        i16::try_from(max_rounds).map_err(|_| "a fight may last over 32,767 rounds")?;
        (0..).zip(&adventure.bouts).map(|(enemy, bout)| Self::new(adventure, enemy, bout)).collect()
    }

    fn new(adventure: &Adventure, enemy: u8, bout: &Bout) -> Result<Self, &'static str> {
        let rules = &adventure.rules;
        let mut damage = [[0; 16]; 2];
        for side in Side::BOTH {
            i16::try_from(bout[side].max_lp + rules.lp_for_victory()).map_err(|_| "life points go over 32,767")?;
            for (damage, roll) in damage[side as usize].iter_mut().zip(ROLL_OF_FACE) {
                let blow = bout[side].blow(roll.into(), bout[side.opponent()].protection, rules);
                let total = blow * adventure.damage_multiplier(side, enemy);
                *damage = total.try_into().map_err(|_| "a blow can deal over 255")?;
            }
        }
        Ok(Self {
            lead: lead(bout),
            best_save: best_save(bout, rules),
            start_lp: bout.0.map(|fighter| fighter.start_lp),
            max_lp: bout.0.map(|fighter| fighter.max_lp),
            damage,
            rest_cycle: [RestCycle::of(&bout[Side::Hero], rules)?, RestCycle::of(&bout[Side::Enemy], rules)?],
            enemy_rests: bout[Side::Enemy].endurance.is_some(),
        })
    }
}

impl RestCycle {
    fn of(fighter: &FighterProfile, rules: &HouseRules) -> Result<Self, &'static str> {
        let Some(endurance) = fighter.endurance else { return Ok(Self { endurance: 1, cycle: 1 }) };
        let cycle =
            (endurance + rules.rest_rounds).try_into().map_err(|_| "endurance and a rest last over 127 rounds")?;
        Ok(Self { endurance: endurance as i8, cycle })
    }
}

/// `pair`, swapped in the lanes outside `keep`.
#[inline(always)]
fn in_order<S: Simd>(keep: mask8x32<S>, [a, b]: [i8x32<S>; 2]) -> [i8x32<S>; 2] {
    [keep.select(a, b), keep.select(b, a)]
}

#[derive(Clone)]
pub(super) struct Narrow<'t, S: Simd> {
    bouts: &'t [Tables],
    tables: &'t Tables,
    hero_first: mask8x32<S>,
    /// Life points less one, which are negative just when none are left.
    opener: Halves<S>,
    closer: Halves<S>,
    /// By side.
    fatigue: [i8x32<S>; 2],
    /// The rounds that may follow the next one. Negative after the last, and in lanes that take no part.
    spare: i8x32<S>,
    /// What `spare` counts down from.
    allowed: i8x32<S>,
}

impl<'t, S: Simd> Narrow<'t, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, bouts: &'t [Tables]) -> Self {
        let zero = i8x32::splat(simd, 0);
        let (gauge, hero_first) = (Halves::all(simd, 0), mask8x32::splat(simd, false));
        Self {
            bouts,
            tables: &bouts[0],
            hero_first,
            opener: gauge,
            closer: gauge,
            fatigue: [zero; 2],
            spare: zero,
            allowed: zero,
        }
    }

    #[inline(always)]
    fn allow_rounds(&mut self, played: Halves<S>, lanes: mask8x32<S>, max_rounds: u32) {
        self.allowed = (Halves::all(lanes.token(), max_rounds - 1) - played).saturated() | (!lanes).to_vector();
        self.spare = self.allowed;
    }

    #[inline(always)]
    fn rounds_played(&self) -> i8x32<S> {
        self.allowed - self.spare
    }

    #[inline(always)]
    fn play_rounds<const ENEMY_RESTS: bool>(&mut self, tables: &Tables, lines: &mut Lines<S>, count: u32) {
        for _ in 0..count {
            let line = lines.next();
            let playing = (self.sign_bits().simd_gt(-1) & line.whole).to_vector();
            let mut blows = line.faces;
            for side in [HERO, ENEMY] {
                blows[side] = look_up(&tables.damage[side], line.faces[side]);
                if side == HERO || ENEMY_RESTS {
                    let RestCycle { endurance, cycle } = tables.rest_cycle[side];
                    blows[side] &= self.fatigue[side].simd_lt(endurance).to_vector();
                    let tired = self.fatigue[side] - playing;
                    self.fatigue[side] = tired & tired.simd_lt(cycle).to_vector();
                }
            }
            let [opening, closing] = in_order(self.hero_first, blows);
            self.closer = self.closer.less(opening & playing);
            self.opener = self.opener.less(closing & playing & self.closer.high.simd_gt(-1).to_vector());
            self.spare += playing;
        }
    }

    /// Negative in the lanes whose life is over.
    #[inline(always)]
    fn sign_bits(&self) -> i8x32<S> {
        self.opener.high | self.closer.high | self.spare
    }
}

impl<S: Simd> Width<S> for Narrow<'_, S> {
    type Numbers = Halves<S>;
    type Shared = Tables;

    #[inline(always)]
    fn shared(&self) -> Tables {
        *self.tables
    }

    #[inline(always)]
    fn meet(&mut self, _: u64, _: mask8x32<S>, batch: &mut Batch) {
        self.tables = &self.bouts[usize::from(batch.enemy)];
    }

    #[inline(always)]
    fn numbers(&self) -> BoutNumbers<S, Halves<S>> {
        let (simd, Tables { lead, best_save, start_lp, max_lp, .. }) = (self.spare.token(), self.tables);
        BoutNumbers {
            lead: i8x32::splat(simd, *lead),
            best_save: i8x32::splat(simd, *best_save),
            start_lp: [Numbers::all(simd, start_lp[HERO]), Numbers::all(simd, start_lp[ENEMY])],
            max_lp: [Numbers::all(simd, max_lp[HERO]), Numbers::all(simd, max_lp[ENEMY])],
        }
    }

    #[inline(always)]
    fn begin(&mut self, standing: &Standing<Halves<S>>, lanes: mask8x32<S>, hero_first: mask8x32<S>, max_rounds: u32) {
        let one = i8x32::splat(lanes.token(), 1);
        let (hero, enemy) = (standing.lp[HERO].less(one), standing.lp[ENEMY].less(one));
        (self.opener, self.closer) = (enemy.except(hero_first, hero), hero.except(hero_first, enemy));
        (self.hero_first, self.fatigue) = (hero_first, [i8x32::splat(lanes.token(), 0); 2]);
        self.allow_rounds(standing.rounds, lanes, max_rounds);
    }

    #[inline(always)]
    fn play(&mut self, tables: &Tables, lines: &mut Lines<S>, count: u32) -> bool {
        // Copies, and a loop for each case, let everything stay in registers.
        let (mut fighters, mut page) = (self.clone(), lines.clone());
        if tables.enemy_rests {
            fighters.play_rounds::<true>(tables, &mut page, count);
        } else {
            fighters.play_rounds::<false>(tables, &mut page, count);
        }
        (self.opener, self.closer, self.fatigue, self.spare) =
            (fighters.opener, fighters.closer, fighters.fatigue, fighters.spare);
        *lines = page;
        self.sign_bits().simd_lt(0).any_false()
    }

    #[inline(always)]
    fn renew(&mut self, standing: &mut Standing<Halves<S>>, lanes: mask8x32<S>, max_rounds: u32) {
        standing.rounds = standing.rounds.plus(self.rounds_played());
        self.allow_rounds(standing.rounds, lanes, max_rounds);
    }

    #[inline(always)]
    fn end(&mut self, standing: &mut Standing<Halves<S>>) -> DoombringerEffect<S> {
        let one = i8x32::splat(self.spare.token(), 1);
        let (opener, closer) = (self.opener.plus(one).at_least_zero(), self.closer.plus(one).at_least_zero());
        let lp = [closer.except(self.hero_first, opener), opener.except(self.hero_first, closer)];
        *standing = Standing { lp, rounds: standing.rounds.plus(self.rounds_played()) };
        DoombringerEffect { killed: mask8x32::splat(self.spare.token(), false), gain: 0 }
    }
}
