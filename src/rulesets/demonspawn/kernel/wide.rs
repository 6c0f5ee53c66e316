//! Blows in 32-bit lanes, for rolled stats, Doombringer and large numbers: each lane works out its own damage.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::batch_state::Batch;
use super::lines::{Line, Lines};
use super::numbers::{Numbers, Words};
use super::stats::StatDice;
use super::streams::each_bit;
use super::width::{BoutNumbers, DoombringerEffect, ENEMY, HERO, Standing, Width, best_save, lead};
use crate::engine::Side;
use crate::input::MAX_HEALTH;
use crate::rulesets::demonspawn::items::DOOMBRINGER_COST;
use crate::rulesets::demonspawn::pages::{LANES, Purpose};
use crate::rulesets::demonspawn::{Adventure, Bout, FighterProfile};

/// Past this much either way, a blow's fixed part decides it alone: it kills, or does nothing.
const DECISIVE: i64 = 4 * MAX_HEALTH;

/// One side's attack, lane by lane.
#[derive(Clone, Copy)]
struct Attack<S: Simd> {
    best_miss: Words<S>,
    /// The damage after armor, less what the roll adds. It may be negative.
    fixed: Words<S>,
    /// A fighter who never rests has 1 for both.
    endurance: Words<S>,
    cycle: Words<S>,
}

#[derive(Clone)]
pub(super) struct Wide<'a, S: Simd> {
    adventure: &'a Adventure,
    /// Each lane's hero in its last bout, if stats are rolled and there are more bouts.
    heroes: Vec<FighterProfile>,
    /// The enemy whose numbers the lanes hold.
    loaded: Option<u8>,
    numbers: BoutNumbers<S, Words<S>>,
    /// By side.
    attacks: [Attack<S>; 2],
    multiplier: u32,
    life: Life<S>,
}

/// Pairs are by side.
#[derive(Clone, Copy)]
struct Life<S: Simd> {
    lanes: mask8x32<S>,
    hero_first: Words<S>,
    lp: [Words<S>; 2],
    fatigue: [Words<S>; 2],
    rounds: Words<S>,
    max_rounds: u32,
    cursed: Words<S>,
    curse_gain: i64,
}

impl<S: Simd> Life<S> {
    #[inline(always)]
    fn new(standing: &Standing<Words<S>>, lanes: mask8x32<S>, hero_first: mask8x32<S>, max_rounds: u32) -> Self {
        let (zero, hero_first, Standing { lp, rounds }) =
            (Words::all(lanes.token(), 0), Words::of_mask(hero_first), *standing);
        Self { lanes, hero_first, lp, fatigue: [zero; 2], rounds, max_rounds, cursed: zero, curse_gain: 0 }
    }
}

impl<'a, S: Simd> Wide<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, adventure: &'a Adventure) -> Self {
        let (zero, bytes, none) = (Words::all(simd, 0), i8x32::splat(simd, 0), mask8x32::splat(simd, false));
        let remembers = adventure.is_rolled && adventure.enemies.len() > 1;
        Self {
            adventure,
            heroes: vec![adventure.bouts[0][Side::Hero]; if remembers { LANES } else { 0 }],
            loaded: None,
            numbers: BoutNumbers { lead: bytes, best_save: bytes, start_lp: [zero; 2], max_lp: [zero; 2] },
            attacks: [Attack { best_miss: zero, fixed: zero, endurance: zero, cycle: zero }; 2],
            multiplier: 1,
            life: Life::new(&Standing { lp: [zero; 2], rounds: zero }, none, none, 0),
        }
    }

    /// Puts the numbers of the sides whose stats are dice in place of those at their highest.
    #[inline(always)]
    fn roll_and_load(&mut self, enemy: usize, dice: &mut StatDice<S>) {
        let Adventure { rules, hero, enemies, bouts, .. } = self.adventure;
        let (enemy, is_first, mut bout) = (&enemies[enemy], enemy == 0, bouts[enemy]);
        let is_rolled = [hero.is_rolled(), enemy.is_rolled()];
        let hero_stats = if is_rolled[HERO] && is_first { Some(dice.roll(hero)) } else { None };
        let enemy_stats = if is_rolled[ENEMY] { Some(dice.roll(enemy)) } else { None };
        for lane in each_bit(dice.lanes) {
            if is_rolled[HERO] {
                bout.0[HERO] = match &hero_stats {
                    Some(stats) => hero.profile(stats.of(lane), Side::Hero, rules),
                    None => self.heroes[lane].after_victory(rules),
                };
                if let Some(kept) = self.heroes.get_mut(lane) {
                    *kept = bout[Side::Hero];
                }
                self.load_side(lane, Side::Hero, &bout);
            }
            if let Some(stats) = &enemy_stats {
                bout.0[ENEMY] = enemy.profile(stats.of(lane), Side::Enemy, rules);
                self.load_side(lane, Side::Enemy, &bout);
            }
            self.load_lead_and_save(lane, &bout);
        }
    }

    #[inline(always)]
    fn play_round(&mut self, line: Line<S>) {
        let (life, simd) = (&mut self.life, line.whole.token());
        let (zero, per_pip) = (Words::all(simd, 0), Words::all(simd, self.adventure.rules.damage_per_pip));
        let playing = Words::of_mask(life.lanes & line.whole);
        let (mut attacking, mut blows) = ([zero; 2], [zero; 2]);
        for side in [HERO, ENEMY] {
            let (attack, roll) = (&self.attacks[side], Words::of_bytes(line.rolls(side)));
            attacking[side] = playing & attack.endurance.exceeds(life.fatigue[side]);
            blows[side] =
                (roll * per_pip + attack.fixed).at_least(zero) & roll.exceeds(attack.best_miss) & attacking[side];
            let tired = life.fatigue[side] - playing;
            life.fatigue[side] = tired & attack.cycle.exceeds(tired);
        }

        // The enemy strikes before the hero or after, as the lane's initiative says.
        let mut hero_lp = life.lp[HERO] - blows[ENEMY].unless(life.hero_first);
        let blow = if self.multiplier == 1 { blows[HERO] } else { blows[HERO] * Words::all(simd, self.multiplier) };
        if self.adventure.inventory.doombringer {
            let swinging = attacking[HERO] & hero_lp.exceeds(zero);
            let paid = (hero_lp - Words::all(simd, DOOMBRINGER_COST)).at_least(zero);
            let healed = (paid + (blow & paid.exceeds(zero))).at_most(self.numbers.max_lp[HERO]);
            let change = (healed - hero_lp) & swinging;
            life.cursed = life.cursed + swinging.unless(paid.exceeds(zero));
            life.curse_gain += change.total();
            hero_lp = hero_lp + change;
        }
        let enemy_lp = life.lp[ENEMY] - (blow & hero_lp.exceeds(zero));
        let hero_lp = hero_lp - (blows[ENEMY] & life.hero_first & enemy_lp.exceeds(zero));

        (life.lp, life.rounds) = ([hero_lp, enemy_lp], life.rounds - playing);
        let rounds_left = Words::all(simd, life.max_rounds) - life.rounds;
        life.lanes &= hero_lp.at_most(enemy_lp).at_most(rounds_left).exceeds(zero).to_mask();
    }

    #[inline(always)]
    fn load_lead_and_save(&mut self, lane: usize, bout: &Bout) {
        self.numbers.lead[lane % LANES] = lead(bout);
        self.numbers.best_save[lane % LANES] = best_save(bout, &self.adventure.rules);
    }

    #[inline(always)]
    fn load_side(&mut self, lane: usize, side: Side, bout: &Bout) {
        let (rules, fighter, attack) = (&self.adventure.rules, &bout[side], &mut self.attacks[side as usize]);
        let armor = i64::from(bout[side.opponent()].protection);
        let fixed = rules.total_damage(0, fighter.need, fighter.strength_damage, fighter.weapon) - armor;
        let (endurance, cycle) = fighter.endurance.map_or((1, 1), |rounds| (rounds, rounds + rules.rest_rounds));
        attack.best_miss.set(lane, fighter.need as i32 - 1);
        attack.fixed.set(lane, fixed.clamp(-DECISIVE, DECISIVE) as i32);
        attack.endurance.set(lane, endurance as i32);
        attack.cycle.set(lane, cycle as i32);
        self.numbers.start_lp[side as usize].set(lane, fighter.start_lp as i32);
        self.numbers.max_lp[side as usize].set(lane, fighter.max_lp as i32);
    }
}

impl<S: Simd> Width<S> for Wide<'_, S> {
    type Numbers = Words<S>;
    type Shared = ();

    #[inline(always)]
    fn shared(&self) {}

    #[inline(always)]
    fn meet(&mut self, group: u64, lanes: mask8x32<S>, batch: &mut Batch) {
        let (simd, enemy) = (lanes.token(), batch.enemy);
        if self.loaded.replace(enemy) != Some(enemy) {
            let bout = &self.adventure.bouts[usize::from(enemy)];
            self.multiplier = self.adventure.damage_multiplier(Side::Hero, enemy) as u32;
            for lane in 0..LANES {
                self.load_lead_and_save(lane, bout);
                self.load_side(lane, Side::Hero, bout);
                self.load_side(lane, Side::Enemy, bout);
            }
        }
        if self.adventure.is_rolled {
            let (lines, lanes) = (batch.open(simd, group, 0, Purpose::Stats), lanes.to_bitmask());
            let mut dice = StatDice { simd, group, lanes, lines, lines_read: 0, streams: &mut batch.streams };
            self.roll_and_load(enemy.into(), &mut dice);
        }
    }

    #[inline(always)]
    fn numbers(&self) -> BoutNumbers<S, Words<S>> {
        self.numbers
    }

    #[inline(always)]
    fn begin(&mut self, standing: &Standing<Words<S>>, lanes: mask8x32<S>, hero_first: mask8x32<S>, max_rounds: u32) {
        self.life = Life::new(standing, lanes, hero_first, max_rounds);
    }

    #[inline(always)]
    fn play(&mut self, (): &(), lines: &mut Lines<S>, count: u32) -> bool {
        for _ in 0..count {
            self.play_round(lines.next());
        }
        self.life.lanes.any_true()
    }

    #[inline(always)]
    fn end(&mut self, standing: &mut Standing<Words<S>>) -> DoombringerEffect<S> {
        let (life, zero) = (&self.life, Words::all(self.life.lanes.token(), 0));
        *standing = Standing { lp: [life.lp[HERO].at_least(zero), life.lp[ENEMY].at_least(zero)], rounds: life.rounds };
        DoombringerEffect { killed: life.cursed.to_mask(), gain: life.curse_gain }
    }
}
