//! Blows in 32-bit lanes, for rolled stats, Doombringer and large numbers: each lane works out its own damage.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::course::{Curse, ENEMY, HERO, Life, OwnStreams, Standing, Terms, Width, best_save, each_lane, lead};
use super::numbers::{Numbers, Words};
use crate::engine::Side;
use crate::input::MAX_HEALTH;
use crate::rulesets::demonspawn::items::BLOOD_PRICE;
use crate::rulesets::demonspawn::sheet::LANES;
use crate::rulesets::demonspawn::{Adventure, Bout};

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

pub(super) struct Wide<'a, S: Simd> {
    adventure: &'a Adventure,
    /// Each lane's last bout, if stats are rolled.
    rolled: [Bout; LANES],
    /// The enemy whose numbers the lanes hold, if stats are fixed.
    loaded: Option<u8>,
    terms: Terms<S, Words<S>>,
    /// By side.
    attacks: [Attack<S>; 2],
}

impl<'a, S: Simd> Wide<'a, S> {
    #[inline(always)]
    pub(super) fn new(simd: S, adventure: &'a Adventure) -> Self {
        let (zero, none) = (Words::all(simd, 0), i8x32::splat(simd, 0));
        Self {
            adventure,
            rolled: [adventure.bouts[0]; LANES],
            loaded: None,
            terms: Terms { lead: none, best_save: none, start_lp: [zero; 2], max_lp: [zero; 2] },
            attacks: [Attack { best_miss: zero, fixed: zero, endurance: zero, cycle: zero }; 2],
        }
    }

    #[inline(never)]
    fn roll_and_load(&mut self, enemy: u8, lanes: u64, streams: &mut OwnStreams) {
        for lane in each_lane(lanes) {
            let hero = (enemy > 0).then_some(&self.rolled[lane][Side::Hero]);
            let bout = self.adventure.roll_bout(enemy, hero, streams.of_lane(lane), &mut ());
            self.load(lane..lane + 1, &bout);
            self.rolled[lane] = bout;
        }
    }

    #[inline(always)]
    fn load(&mut self, lanes: std::ops::Range<usize>, bout: &Bout) {
        let rules = &self.adventure.rules;
        self.terms.lead.as_mut_slice()[lanes.clone()].fill(lead(bout));
        self.terms.best_save.as_mut_slice()[lanes.clone()].fill(best_save(bout, rules));
        for side in Side::BOTH {
            let (fighter, attack) = (&bout[side], &mut self.attacks[side as usize]);
            let armor = i64::from(bout[side.opponent()].protection);
            let fixed = rules.total_damage(0, fighter.need, fighter.strength_damage, fighter.weapon) - armor;
            let (endurance, cycle) = fighter.endurance.map_or((1, 1), |rounds| (rounds, rounds + rules.rest_rounds));
            for lane in lanes.clone() {
                attack.best_miss.set(lane, fighter.need as i32 - 1);
                attack.fixed.set(lane, fixed.clamp(-DECISIVE, DECISIVE) as i32);
                attack.endurance.set(lane, endurance as i32);
                attack.cycle.set(lane, cycle as i32);
                self.terms.start_lp[side as usize].set(lane, fighter.start_lp as i32);
                self.terms.max_lp[side as usize].set(lane, fighter.max_lp as i32);
            }
        }
    }
}

impl<S: Simd> Width<S> for Wide<'_, S> {
    type Numbers = Words<S>;

    #[inline(always)]
    fn meet(&mut self, enemy: u8, lanes: mask8x32<S>, streams: &mut OwnStreams) -> Terms<S, Words<S>> {
        if self.adventure.is_rolled {
            self.roll_and_load(enemy, lanes.to_bitmask(), streams);
        } else if self.loaded.replace(enemy) != Some(enemy) {
            self.load(0..LANES, &self.adventure.bouts[usize::from(enemy)]);
        }
        self.terms
    }

    #[inline(always)]
    fn trade_blows(&self, life: Life<S>, standing: &mut Standing<Words<S>>) -> Curse<S> {
        let Life { enemy, mut lines, mut lanes, hero_first, max_rounds } = life;
        let (simd, adventure) = (lanes.token(), self.adventure);
        let (zero, per_pip) = (Words::all(simd, 0), Words::all(simd, adventure.rules.damage_per_pip));
        let multiplier = Words::all(simd, adventure.damage_multiplier(Side::Hero, enemy) as u32);
        let hero_first = Words::of_mask(hero_first);
        let Standing { lp: [mut hero_lp, mut enemy_lp], mut rounds } = *standing;
        let (mut fatigue, mut cursed, mut gain) = ([zero; 2], zero, 0);

        while lanes.any_true() {
            let line = lines.next();
            let playing = Words::of_mask(lanes & !line.blank);
            let (mut attacking, mut blows) = ([zero; 2], [zero; 2]);
            for side in [HERO, ENEMY] {
                let (attack, roll) = (&self.attacks[side], Words::of_bytes(line.rolls[side]));
                attacking[side] = playing & attack.endurance.exceeds(fatigue[side]);
                blows[side] =
                    (roll * per_pip + attack.fixed).at_least(zero) & roll.exceeds(attack.best_miss) & attacking[side];
                let tired = fatigue[side] - playing;
                fatigue[side] = tired & attack.cycle.exceeds(tired);
            }

            // The enemy strikes before the hero or after, as the lane's initiative says.
            hero_lp = hero_lp - blows[ENEMY].unless(hero_first);
            let blow = blows[HERO] * multiplier;
            if adventure.pack.doombringer {
                let swinging = attacking[HERO] & hero_lp.exceeds(zero);
                let paid = hero_lp - (hero_lp.at_most(Words::all(simd, BLOOD_PRICE)) & swinging);
                let healed = (paid + (blow & paid.exceeds(zero))).at_most(self.terms.max_lp[HERO]);
                let change = (healed - hero_lp) & swinging;
                cursed = cursed + swinging.unless(paid.exceeds(zero));
                gain += change.signed_total();
                hero_lp = hero_lp + change;
            }
            enemy_lp = enemy_lp - (blow & hero_lp.exceeds(zero));
            hero_lp = hero_lp - (blows[ENEMY] & hero_first & enemy_lp.exceeds(zero));

            rounds = rounds - playing;
            lanes &= hero_lp.at_most(enemy_lp).at_most(Words::all(simd, max_rounds) - rounds).exceeds(zero).to_mask();
        }
        *standing = Standing { lp: [hero_lp.at_least(zero), enemy_lp.at_least(zero)], rounds };
        Curse { killed: cursed.to_mask(), gain }
    }
}
