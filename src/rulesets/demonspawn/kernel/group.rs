//! The stages of a fight, for the 32 fights of one group at once.

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32};

use super::batch_state::Batch;
use super::counts::{BatchCounts, LifeEnd};
use super::lines::{Line, Lines};
use super::numbers::Numbers;
use super::width::{ENEMY, HERO, Standing, Width};
use crate::engine::GROUP;
use crate::rulesets::demonspawn::InitiativeTie;
use crate::rulesets::demonspawn::pages::{INITIATIVE_LINES, PageKey, Purpose};

#[derive(Clone)]
pub(super) struct Group<S: Simd, W: Width<S>> {
    number: u64,
    pub fighters: W,
    /// The life's page, from its next line.
    lines: Lines<S>,
    standing: Standing<W::Numbers>,
    /// The fights that take part in this life.
    lanes: mask8x32<S>,
    /// The fights that have met this enemy, and those that have killed it.
    met: mask8x32<S>,
    slain: mask8x32<S>,
    /// What has befallen each hero, against any enemy.
    fell: mask8x32<S>,
    rolled_save: mask8x32<S>,
    passed_save: mask8x32<S>,
}

impl<S: Simd, W: Width<S>> Group<S, W> {
    #[inline(always)]
    pub(super) fn new(simd: S, fighters: W) -> Self {
        let (none, zero) = (mask8x32::splat(simd, false), W::Numbers::all(simd, 0));
        let (lines, standing) = (Lines::open(simd, &PageKey::default(), 0), Standing { lp: [zero; 2], rounds: zero });
        Self {
            number: 0,
            fighters,
            lines,
            standing,
            lanes: none,
            met: none,
            slain: none,
            fell: none,
            rolled_save: none,
            passed_save: none,
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, number: u64) {
        let none = self.none();
        (self.number, self.lanes, self.standing.rounds) = (number, !none, self.all(0));
        (self.fell, self.rolled_save, self.passed_save) = (none, none, none);
    }

    #[inline(always)]
    pub(super) fn meet(&mut self, batch: &mut Batch) {
        self.fighters.meet(self.number, self.lanes, batch);
        let start_lp = self.fighters.numbers().start_lp;
        if batch.enemy == 0 {
            self.standing.lp[HERO] = start_lp[HERO];
        }
        self.standing.lp[ENEMY] = self.all(0).except(self.lanes, start_lp[ENEMY]);
        (self.met, self.slain) = (self.lanes, self.none());
        self.lines = self.open(batch, 0, Purpose::Life);
    }

    #[inline(always)]
    pub(super) fn roll_initiative(&mut self, batch: &mut Batch) {
        let (simd, tie, lead) =
            (self.lanes.token(), batch.adventure.rules.initiative_tie, self.fighters.numbers().lead);
        let rerolls = mask8x32::splat(simd, tie == InitiativeTie::Reroll);
        let mut contest = InitiativeRolls { lead, rerolls, waiting: self.lanes, margin: lead };
        for _ in 0..INITIATIVE_LINES {
            contest.attempt(self.lines.next());
        }
        if contest.waiting.any_true() {
            let mut more = self.open(batch, batch.saves_used, Purpose::MoreInitiative);
            while contest.waiting.any_true() {
                contest.attempt(more.next());
            }
        }
        let (ahead, tied) = (contest.margin.simd_gt(0), self.lanes & contest.margin.simd_eq(0));
        let hero_first = match tie {
            InitiativeTie::Reroll | InitiativeTie::Enemy => ahead,
            InitiativeTie::Hero => ahead | tied,
            InitiativeTie::Coin => {
                ahead | mask8x32::from_bitmask(simd, batch.streams.toss_coins(self.number, tied.to_bitmask()))
            }
        };
        self.fighters.begin(&self.standing, self.lanes, hero_first, batch.max_rounds);
    }

    /// Tells whether any fight needs another round.
    #[inline(always)]
    pub(super) fn play(&mut self, shared: &W::Shared, lines: u32) -> bool {
        self.fighters.play(shared, &mut self.lines, lines)
    }

    #[inline(always)]
    pub(super) fn renew(&mut self, max_rounds: u32) {
        self.fighters.renew(&mut self.standing, self.lanes, max_rounds);
    }

    /// Counts how the life ended, rolls death saves, and tells whether any hero starts over.
    #[inline(always)]
    pub(super) fn settle_life(&mut self, batch: &mut Batch) -> bool {
        let (rules, lanes, before) = (&batch.adventure.rules, self.lanes, self.standing.lp);
        let doombringer = self.fighters.end(&mut self.standing);
        let Standing { lp, rounds } = self.standing;
        batch.counts.hero_dealt += u128::from((before[ENEMY] - lp[ENEMY]).total() as u64);
        batch.counts.enemies[usize::from(batch.enemy)].dealt +=
            u128::from(((before[HERO] - lp[HERO]).total() + doombringer.gain) as u64);

        let (killed, fell, at_cap) =
            (lanes & lp[ENEMY].equals(0), lanes & lp[HERO].equals(0), rounds.equals(batch.max_rounds));
        let mut life_ends = LifeEnds(i8x32::splat(lanes.token(), LifeEnd::Undecided as i8));
        life_ends.set(lanes & at_cap, LifeEnd::Drawn);
        life_ends.set(fell, LifeEnd::Lost);
        if batch.is_last_enemy() {
            life_ends.set(killed, LifeEnd::Won);
        }
        self.slain |= killed;
        self.fell |= fell;
        self.lanes = self.none();

        if batch.saves_used < rules.death_saves {
            let (saving, numbers) = (fell & !doombringer.killed, self.fighters.numbers());
            let passed = saving & self.roll_death_save(batch, saving).simd_le(numbers.best_save);
            life_ends.set(saving, LifeEnd::SaveFailed);
            life_ends.set(passed, LifeEnd::SavePassed);
            life_ends.set(passed & at_cap, LifeEnd::SavePassedTooLate);
            self.rolled_save |= saving;
            self.passed_save |= passed;
            self.standing.lp[HERO] = lp[HERO].except(passed, numbers.max_lp[HERO]);
            if rules.death_save_restores_enemy {
                self.standing.lp[ENEMY] = lp[ENEMY].except(passed, numbers.max_lp[ENEMY]);
            }
            self.lanes = passed & !at_cap;
        }
        batch.counts.note_life_ends(rounds.words(), life_ends.0);
        self.lanes.any_true()
    }

    /// Turns to the next life's page, and gives a roll for each of `lanes`.
    #[inline(always)]
    fn roll_death_save(&mut self, batch: &mut Batch, lanes: mask8x32<S>) -> i8x32<S> {
        self.lines = self.open(batch, batch.saves_used + 1, Purpose::Life);
        let (mut rolls, mut rolled) = self.lines.next_single();
        if (lanes & !rolled).any_true() {
            let mut more = self.open(batch, batch.saves_used + 1, Purpose::MoreDeathSave);
            while (lanes & !rolled).any_true() {
                let (next, is_roll) = more.next_single();
                (rolls, rolled) = (rolled.select(rolls, next), rolled | is_roll);
            }
        }
        rolls
    }

    /// Keeps the fights whose hero has killed the enemy, and has won or has a round left. Tells whether there are any.
    #[inline(always)]
    pub(super) fn settle_bout(&mut self, batch: &mut Batch) -> bool {
        let Standing { lp, rounds } = self.standing;
        let reward = batch.adventure.rules.lp_for_victory();
        if reward > 0 {
            self.standing.lp[HERO] = lp[HERO].except(self.slain, lp[HERO] + self.all(reward));
        }
        self.lanes = if batch.is_last_enemy() { self.slain } else { self.slain & !rounds.equals(batch.max_rounds) };
        let counts = &mut batch.counts.enemies[usize::from(batch.enemy)];
        counts.met += count(self.met);
        counts.slain += count(self.slain);
        counts.lp_left += u128::from(lp[ENEMY].total() as u64);
        self.lanes.any_true()
    }

    /// Only the fights that were won are left in `lanes` by now.
    #[inline(always)]
    pub(super) fn finish(&self, counts: &mut BatchCounts) {
        counts.fights += GROUP;
        counts.fell += count(self.fell);
        counts.rolled_save += count(self.rolled_save);
        counts.passed_save += count(self.passed_save);
        counts.won_after_save += count(self.passed_save & self.lanes);
        counts.lp_left.sum += u128::from(self.standing.lp[HERO].total() as u64);
        counts.lp_left.squares += u128::from(self.standing.lp[HERO].total_of_squares());
    }

    #[inline(always)]
    fn open(&self, batch: &mut Batch, saves_used: u32, purpose: Purpose) -> Lines<S> {
        batch.open(self.lanes.token(), self.number, saves_used, purpose)
    }

    #[inline(always)]
    fn none(&self) -> mask8x32<S> {
        mask8x32::splat(self.lanes.token(), false)
    }

    #[inline(always)]
    fn all(&self, value: u32) -> W::Numbers {
        W::Numbers::all(self.lanes.token(), value)
    }
}

/// Initiative, as it is rolled.
struct InitiativeRolls<S: Simd> {
    lead: i8x32<S>,
    rerolls: mask8x32<S>,
    waiting: mask8x32<S>,
    /// The hero's score less the enemy's.
    margin: i8x32<S>,
}

impl<S: Simd> InitiativeRolls<S> {
    #[inline(always)]
    fn attempt(&mut self, line: Line<S>) {
        let margin = line.rolls(HERO) + self.lead - line.rolls(ENEMY);
        self.margin = self.waiting.select(margin, self.margin);
        self.waiting &= !line.whole | (margin.simd_eq(0) & self.rerolls);
    }
}

/// A [`LifeEnd`] for each lane. A later one overrules an earlier.
struct LifeEnds<S: Simd>(i8x32<S>);

impl<S: Simd> LifeEnds<S> {
    #[inline(always)]
    fn set(&mut self, lanes: mask8x32<S>, end: LifeEnd) {
        self.0 = lanes.select(i8x32::splat(self.0.token(), end as i8), self.0);
    }
}

#[inline(always)]
fn count<S: Simd>(lanes: mask8x32<S>) -> u64 {
    lanes.to_bitmask().count_ones().into()
}
