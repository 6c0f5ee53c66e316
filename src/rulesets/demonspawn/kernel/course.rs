//! The course of a group's fights: enemy by enemy, and within a bout life by life, all in step.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::ledger::{Fate, Ledger};
use super::lines::Lines;
use super::numbers::Numbers;
use crate::dice::{Spring, Stream};
use crate::engine::{GROUP, Side};
use crate::rulesets::demonspawn::sheet::{GroupKey, LANES, Page, Purpose, Springs};
use crate::rulesets::demonspawn::turn::toss_coin;
use crate::rulesets::demonspawn::{Adventure, Bout, HouseRules, InitiativeTie};

pub(super) const HERO: usize = Side::Hero as usize;
pub(super) const ENEMY: usize = Side::Enemy as usize;

/// One width of lanes: how a bout's numbers are held, and how its blows are traded.
pub(super) trait Width<S: Simd> {
    type Numbers: Numbers<S>;

    /// Readies the bout against `enemy` for the fights in `lanes`.
    fn meet(&mut self, enemy: u8, lanes: mask8x32<S>, streams: &mut OwnStreams) -> Terms<S, Self::Numbers>;

    /// Plays rounds, a line to each, until in every lane someone has fallen or the rounds have run out.
    fn trade_blows(&self, life: Life<S>, standing: &mut Standing<Self::Numbers>) -> Curse<S>;
}

/// What the course needs to know of a bout, lane by lane.
#[derive(Clone, Copy)]
pub(super) struct Terms<S: Simd, N> {
    /// See [`lead`].
    pub lead: i8x32<S>,
    /// See [`best_save`].
    pub best_save: i8x32<S>,
    /// By side.
    pub start_lp: [N; 2],
    pub max_lp: [N; 2],
}

/// The hero's advantage in initiative, kept to what two rolls could make up for.
pub(super) fn lead(bout: &Bout) -> i8 {
    (bout[Side::Hero].initiative - bout[Side::Enemy].initiative).clamp(-11, 11) as i8
}

/// The highest roll that passes the hero's death save, or 1 if none does.
pub(super) fn best_save(bout: &Bout, rules: &HouseRules) -> i8 {
    1 + (2..=12).filter(|&roll| rules.death_save(roll, bout[Side::Hero].luck)).count() as i8
}

/// A stretch of rounds, from an initiative to a fall.
pub(super) struct Life<S: Simd> {
    pub enemy: u8,
    pub lines: Lines<S>,
    pub lanes: mask8x32<S>,
    pub hero_first: mask8x32<S>,
    pub max_rounds: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Standing<N> {
    /// By side.
    pub lp: [N; 2],
    /// The rounds begun.
    pub rounds: N,
}

/// What Doombringer did in a life.
pub(super) struct Curse<S: Simd> {
    pub killed: mask8x32<S>,
    /// The life points that it gave, less those that it took, in all lanes.
    pub gain: i64,
}

/// The fights' own streams, each made when it is first needed.
pub(super) struct OwnStreams {
    spring: Spring,
    first_fight: u64,
    /// Each with the fight that it belongs to.
    made: [Option<(u64, Stream)>; LANES],
}

impl OwnStreams {
    #[inline]
    pub(super) fn of_lane(&mut self, lane: usize) -> &mut Stream {
        let fight = self.first_fight + lane as u64;
        self.made[lane].take_if(|(owner, _)| *owner != fight);
        &mut self.made[lane].get_or_insert_with(|| (fight, self.spring.stream(fight))).1
    }
}

/// The positions of the ones in a mask's bits.
#[inline(always)]
pub(super) fn each_lane(bits: u64) -> impl Iterator<Item = usize> {
    let without_lowest = |&bits: &u64| Some(bits & bits.wrapping_sub(1));
    std::iter::successors(Some(bits), without_lowest)
        .take_while(|&bits| bits != 0)
        .map(|bits| bits.trailing_zeros() as usize)
}

/// What has befallen each hero of the group so far.
struct Story<S: Simd> {
    fell: mask8x32<S>,
    rolled_save: mask8x32<S>,
    passed_save: mask8x32<S>,
}

pub(super) struct Course<'a, S: Simd, W> {
    simd: S,
    adventure: &'a Adventure,
    width: W,
    max_rounds: u32,
    sheets: Spring,
    streams: OwnStreams,
    ledger: Ledger,
}

impl<'a, S: Simd, W: Width<S>> Course<'a, S, W> {
    #[inline(always)]
    pub(super) fn new(simd: S, adventure: &'a Adventure, width: W, seed: u64, max_rounds: u32) -> Self {
        let Springs { sheets, streams: spring } = Springs::new(seed);
        let streams = OwnStreams { spring, first_fight: 0, made: [const { None }; LANES] };
        Self { simd, adventure, width, max_rounds, sheets, streams, ledger: Ledger::new(adventure.enemies.len()) }
    }

    #[inline(always)]
    pub(super) fn play(mut self, groups: Range<u64>) -> Ledger {
        for group in groups {
            self.streams.first_fight = group * GROUP;
            self.play_group(&GroupKey::new(self.sheets, group));
        }
        self.ledger
    }

    #[inline(always)]
    fn play_group(&mut self, key: &GroupKey) {
        let (nobody, zero) = (mask8x32::splat(self.simd, false), W::Numbers::all(self.simd, 0));
        let mut story = Story { fell: nobody, rolled_save: nobody, passed_save: nobody };
        let mut standing = Standing { lp: [zero; 2], rounds: zero };
        let mut going_on = !nobody;
        for enemy in 0..self.adventure.enemies.len() as u8 {
            if going_on.all_false() {
                break;
            }
            going_on = self.play_bout(key, enemy, going_on, &mut standing, &mut story);
        }
        let ledger = &mut self.ledger;
        ledger.fights += GROUP;
        ledger.fell += count(story.fell);
        ledger.rolled_save += count(story.rolled_save);
        ledger.passed_save += count(story.passed_save);
        ledger.won_after_save += count(story.passed_save & going_on);
        ledger.add_lp_left(&standing.lp[HERO].lanes());
    }

    /// Gives the lanes whose hero has killed `enemy`, and has won or has a round left for the next one.
    #[inline(always)]
    fn play_bout(
        &mut self,
        key: &GroupKey,
        enemy: u8,
        met: mask8x32<S>,
        standing: &mut Standing<W::Numbers>,
        story: &mut Story<S>,
    ) -> mask8x32<S> {
        let (simd, rules, max_rounds) = (self.simd, &self.adventure.rules, self.max_rounds);
        let is_last = usize::from(enemy) + 1 == self.adventure.enemies.len();
        let (nobody, zero) = (mask8x32::splat(simd, false), W::Numbers::all(simd, 0));
        let terms = self.width.meet(enemy, met, &mut self.streams);
        if enemy == 0 {
            standing.lp[HERO] = terms.start_lp[HERO];
        }
        standing.lp[ENEMY] = zero.except(met, terms.start_lp[ENEMY]);

        let (mut lanes, mut slain, mut saves_used) = (met, nobody, 0);
        let (mut hero_dealt, mut enemy_dealt) = (0, 0);
        while lanes.any_true() {
            let hero_first =
                self.roll_initiative(key, Page::new(enemy, saves_used, Purpose::Initiative), terms.lead, lanes);
            let lines = Lines::open(simd, key, Page::new(enemy, saves_used, Purpose::Blows));
            let before = standing.lp;
            let curse = self.width.trade_blows(Life { enemy, lines, lanes, hero_first, max_rounds }, standing);
            hero_dealt += (before[ENEMY] - standing.lp[ENEMY]).total();
            enemy_dealt += ((before[HERO] - standing.lp[HERO]).total() as i64 + curse.gain) as u64;

            let (killed, fell) = (lanes & standing.lp[ENEMY].equals(0), lanes & standing.lp[HERO].equals(0));
            let at_cap = standing.rounds.equals(max_rounds);
            let mut fates = Fates(i8x32::splat(simd, Fate::Undecided as i8));
            fates.set(lanes & at_cap, Fate::Drawn);
            fates.set(fell, Fate::Lost);
            if is_last {
                fates.set(killed, Fate::Won);
            }
            slain |= killed;
            story.fell |= fell;

            let saving = if saves_used < rules.death_saves { fell & !curse.killed } else { nobody };
            let mut passed = nobody;
            if saving.any_true() {
                passed =
                    roll_death_save(key, Page::new(enemy, saves_used, Purpose::DeathSave), terms.best_save, saving);
                fates.set(saving, Fate::SaveFailed);
                fates.set(passed, Fate::SavePassed);
                fates.set(passed & at_cap, Fate::SavePassedTooLate);
                story.rolled_save |= saving;
                story.passed_save |= passed;
                standing.lp[HERO] = standing.lp[HERO].except(passed, terms.max_lp[HERO]);
                if rules.death_save_restores_enemy {
                    standing.lp[ENEMY] = standing.lp[ENEMY].except(passed, terms.max_lp[ENEMY]);
                }
            }
            self.ledger.add_fates(&standing.rounds.lanes(), &fates.0.to_array());
            (lanes, saves_used) = (passed & !at_cap, saves_used + 1);
        }

        standing.lp[HERO] =
            standing.lp[HERO].except(slain, standing.lp[HERO] + W::Numbers::all(simd, rules.lp_for_victory()));
        self.ledger.hero_dealt += u128::from(hero_dealt);
        let account = &mut self.ledger.enemies[usize::from(enemy)];
        account.met += count(met);
        account.slain += count(slain);
        account.dealt += u128::from(enemy_dealt);
        account.lp_left += u128::from(standing.lp[ENEMY].total());
        if is_last { slain } else { slain & !standing.rounds.equals(max_rounds) }
    }

    /// The lanes in which the hero goes first.
    #[inline(always)]
    fn roll_initiative(&mut self, key: &GroupKey, page: Page, lead: i8x32<S>, mut waiting: mask8x32<S>) -> mask8x32<S> {
        let mut lines = Lines::open(self.simd, key, page);
        let mut hero_first = mask8x32::splat(self.simd, false);
        while waiting.any_true() {
            let line = lines.next();
            let rolling = waiting & !line.blank;
            let (ours, theirs) = (line.rolls[HERO] + lead, line.rolls[ENEMY]);
            let tied = rolling & ours.simd_eq(theirs);
            hero_first |= rolling & ours.simd_gt(theirs);
            waiting &= line.blank;
            match self.adventure.rules.initiative_tie {
                InitiativeTie::Reroll => waiting |= tied,
                InitiativeTie::Hero => hero_first |= tied,
                InitiativeTie::Enemy => {}
                InitiativeTie::Coin => {
                    hero_first |= mask8x32::from_bitmask(self.simd, self.toss_coins(tied.to_bitmask()))
                }
            }
        }
        hero_first
    }

    /// The bits of those `lanes` in which the coin favors the hero.
    #[inline(never)]
    fn toss_coins(&mut self, lanes: u64) -> u64 {
        each_lane(lanes).filter(|&lane| toss_coin(self.streams.of_lane(lane)) == Side::Hero).map(|lane| 1 << lane).sum()
    }
}

/// The lanes that pass.
#[inline(always)]
fn roll_death_save<S: Simd>(key: &GroupKey, page: Page, best: i8x32<S>, mut waiting: mask8x32<S>) -> mask8x32<S> {
    let mut lines = Lines::open(best.token(), key, page);
    let mut passed = mask8x32::splat(best.token(), false);
    while waiting.any_true() {
        let line = lines.next();
        passed |= waiting & !line.blank & line.rolls[HERO].simd_le(best);
        waiting &= line.blank;
    }
    passed
}

/// A [`Fate`] for each lane. A later one overrules an earlier.
struct Fates<S: Simd>(i8x32<S>);

impl<S: Simd> Fates<S> {
    #[inline(always)]
    fn set(&mut self, lanes: mask8x32<S>, fate: Fate) {
        self.0 = lanes.select(i8x32::splat(self.0.token(), fate as i8), self.0);
    }
}

#[inline(always)]
fn count<S: Simd>(lanes: mask8x32<S>) -> u64 {
    lanes.to_bitmask().count_ones().into()
}
