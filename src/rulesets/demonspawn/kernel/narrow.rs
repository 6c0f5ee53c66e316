//! Blows in 8-bit lanes, for fixed stats and ordinary numbers: damage is looked up by the roll.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, i16x32, mask8x32, u8x32};

use super::course::{Curse, ENEMY, HERO, Life, OwnStreams, Standing, Terms, Width, best_save, lead};
use super::lines::look_up;
use super::numbers::Numbers;
use crate::engine::Side;
use crate::rulesets::demonspawn::{Adventure, Bout, HouseRules, Profile};

/// The most rounds that a byte can count down.
const STRETCH: i8 = i8::MAX;

/// One bout's numbers. Pairs are by side.
pub(super) struct Tables {
    lead: i8,
    best_save: i8,
    start_lp: [u32; 2],
    max_lp: [u32; 2],
    /// By roll.
    damage: [[u8; 16]; 2],
    rhythm: [Option<Rhythm>; 2],
}

/// A fighter fights `endurance` rounds out of every `cycle`.
#[derive(Clone, Copy)]
struct Rhythm {
    endurance: i8,
    cycle: i8,
}

impl Tables {
    /// Or else the reason that the adventure does not fit.
    pub(super) fn for_each_bout(adventure: &Adventure, max_rounds: u32) -> Result<Vec<Self>, &'static str> {
        if adventure.is_rolled {
            return Err("stats are rolled for each fight");
        }
        if adventure.pack.doombringer {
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
            for roll in 2..=12 {
                let blow = bout[side].blow(roll, bout[side.opponent()].protection, rules).unwrap_or(0);
                let total = blow * adventure.damage_multiplier(side, enemy);
                damage[side as usize][roll as usize] = total.try_into().map_err(|_| "a blow can deal over 255")?;
            }
        }
        Ok(Self {
            lead: lead(bout),
            best_save: best_save(bout, rules),
            start_lp: bout.0.map(|fighter| fighter.start_lp),
            max_lp: bout.0.map(|fighter| fighter.max_lp),
            damage,
            rhythm: [Rhythm::of(&bout[Side::Hero], rules)?, Rhythm::of(&bout[Side::Enemy], rules)?],
        })
    }
}

impl Rhythm {
    fn of(fighter: &Profile, rules: &HouseRules) -> Result<Option<Self>, &'static str> {
        let Some(endurance) = fighter.endurance else { return Ok(None) };
        let cycle =
            (endurance + rules.rest_rounds).try_into().map_err(|_| "endurance and a rest last over 127 rounds")?;
        Ok(Some(Self { endurance: endurance as i8, cycle }))
    }
}

/// Life points less one, as two bytes, so that `high` is negative just when none are left.
/// `low` has its top bit flipped, so that a signed comparison sees a borrow.
#[derive(Clone, Copy)]
struct Gauge<S: Simd> {
    high: i8x32<S>,
    low: i8x32<S>,
}

impl<S: Simd> Gauge<S> {
    #[inline(always)]
    fn of(lp: i16x32<S>) -> Self {
        let (first, second) = (lp - 1).split();
        Self { high: (first >> 8).saturating_narrow(second >> 8), low: first.narrow(second) ^ i8::MIN }
    }

    #[inline(always)]
    fn lp(self) -> i16x32<S> {
        let (high, low) = (self.high.widen(), (self.low ^ i8::MIN).bitcast::<u8x32<S>>().widen());
        let less_one = high.0.combine(high.1) << 8 | low.0.combine(low.1).cast_signed();
        (less_one + 1).max(0)
    }

    #[inline(always)]
    fn wound(&mut self, damage: i8x32<S>) {
        let low = self.low - damage;
        self.high += low.simd_gt(self.low).to_vector();
        self.low = low;
    }

    /// `pair`, swapped in the lanes outside `keep`.
    #[inline(always)]
    fn in_order(keep: mask8x32<S>, [a, b]: [Self; 2]) -> [Self; 2] {
        let ([high_a, high_b], [low_a, low_b]) = (in_order(keep, [a.high, b.high]), in_order(keep, [a.low, b.low]));
        [Self { high: high_a, low: low_a }, Self { high: high_b, low: low_b }]
    }
}

/// `pair`, swapped in the lanes outside `keep`.
#[inline(always)]
fn in_order<S: Simd>(keep: mask8x32<S>, [a, b]: [i8x32<S>; 2]) -> [i8x32<S>; 2] {
    [keep.select(a, b), keep.select(b, a)]
}

pub(super) struct Narrow<'t>(pub &'t [Tables]);

impl<S: Simd> Width<S> for Narrow<'_> {
    type Numbers = i16x32<S>;

    #[inline(always)]
    fn meet(&mut self, enemy: u8, lanes: mask8x32<S>, _: &mut OwnStreams) -> Terms<S, i16x32<S>> {
        let (simd, Tables { lead, best_save, start_lp, max_lp, .. }) = (lanes.token(), &self.0[usize::from(enemy)]);
        Terms {
            lead: i8x32::splat(simd, *lead),
            best_save: i8x32::splat(simd, *best_save),
            start_lp: [Numbers::all(simd, start_lp[HERO]), Numbers::all(simd, start_lp[ENEMY])],
            max_lp: [Numbers::all(simd, max_lp[HERO]), Numbers::all(simd, max_lp[ENEMY])],
        }
    }

    #[inline(always)]
    fn trade_blows(&self, life: Life<S>, standing: &mut Standing<i16x32<S>>) -> Curse<S> {
        let Life { enemy, mut lines, mut lanes, hero_first, max_rounds } = life;
        let (simd, tables) = (lanes.token(), &self.0[usize::from(enemy)]);
        let [mut opener, mut closer] =
            Gauge::in_order(hero_first, [Gauge::of(standing.lp[HERO]), Gauge::of(standing.lp[ENEMY])]);
        let mut fatigue = [i8x32::splat(simd, 0); 2];

        while lanes.any_true() {
            // The rounds that may follow the next one, which is negative once the last has been played.
            let (first, second) = (i16x32::all(simd, max_rounds - 1) - standing.rounds).split();
            let allowed = first.saturating_narrow(second);
            let mut spare = allowed;
            for _ in 0..STRETCH {
                let line = lines.next();
                let playing = (lanes & !line.blank).to_vector();
                let mut blows = [playing; 2];
                for side in [HERO, ENEMY] {
                    blows[side] = look_up(&tables.damage[side], line.rolls[side]);
                    if let Some(Rhythm { endurance, cycle }) = tables.rhythm[side] {
                        blows[side] &= fatigue[side].simd_lt(endurance).to_vector();
                        fatigue[side] -= (!line.blank).to_vector();
                        fatigue[side] &= fatigue[side].simd_lt(cycle).to_vector();
                    }
                }
                let [opening, closing] = in_order(hero_first, blows);
                closer.wound(opening & playing);
                opener.wound(closing & playing & closer.high.simd_gt(-1).to_vector());
                spare += playing;
                lanes &= (opener.high | closer.high | spare).simd_gt(-1);
                if lanes.all_false() {
                    break;
                }
            }
            let (first, second) = (allowed - spare).widen();
            standing.rounds += first.combine(second);
        }

        let [hero, enemy] = Gauge::in_order(hero_first, [opener, closer]);
        standing.lp = [hero.lp(), enemy.lp()];
        Curse { killed: mask8x32::splat(simd, false), gain: 0 }
    }
}
