//! The course of a batch of groups: enemy by enemy, within a bout life by life, and within a life round by round.
//!
//! Each stage is done for every group before the next stage starts. The groups do not depend on each other,
//! so the processor overlaps their work, and has almost no branch to guess.

use std::ops::Range;

use fearless_simd::Simd;

use super::group::{Group, Stage};
use super::ledger::Ledger;
use super::streams::{OwnStreams, each_bit};
use super::width::{STRETCH, Width};
use crate::engine::GROUP;
use crate::rulesets::demonspawn::Adventure;
use crate::rulesets::demonspawn::sheet::Sheets;

/// About as many groups as stay in the fastest cache.
const BATCH: u64 = 24;

#[inline(always)]
pub(super) fn play<S: Simd, W: Width<S>>(
    simd: S,
    width: W,
    adventure: &Adventure,
    seed: u64,
    numbers: Range<u64>,
    max_rounds: u32,
) -> Ledger {
    let sheets = Sheets::new(seed);
    let (streams, ledger) = (OwnStreams::new(sheets.streams, BATCH * GROUP), Ledger::new(adventure.enemies.len()));
    let mut stage = Stage { adventure, max_rounds, enemy: 0, saves_used: 0, sheets, streams, ledger };
    let mut groups = vec![Group::new(simd, width); BATCH.min(numbers.end - numbers.start) as usize];
    for first in numbers.clone().step_by(BATCH as usize) {
        let batch = &mut groups[..BATCH.min(numbers.end - first) as usize];
        for (group, number) in batch.iter_mut().zip(first..) {
            group.start(number);
        }
        let mut going_on = (1 << batch.len()) - 1;
        stage.enemy = 0;
        while going_on != 0 && usize::from(stage.enemy) < adventure.enemies.len() {
            going_on = play_bout(batch, going_on, &mut stage);
            stage.enemy += 1;
        }
        for group in batch {
            group.finish(&mut stage.ledger);
        }
    }
    stage.ledger
}

/// Plays the groups whose bits are set in `met`, and gives those in which some hero goes on.
#[inline(always)]
fn play_bout<S: Simd, W: Width<S>>(groups: &mut [Group<S, W>], met: u64, stage: &mut Stage) -> u64 {
    stage.saves_used = 0;
    for index in each_bit(met) {
        groups[index].meet(stage);
    }
    let mut living = met;
    while living != 0 {
        for index in each_bit(living) {
            groups[index].roll_initiative(stage);
            groups[index].aim();
        }
        trade_blows(groups, living, stage.max_rounds);
        for index in each_bit(std::mem::take(&mut living)) {
            living |= u64::from(groups[index].settle_life(stage)) << index;
        }
        stage.ledger.count_fates();
        stage.saves_used += 1;
    }
    let mut going_on = 0;
    for index in each_bit(met) {
        going_on |= u64::from(groups[index].settle_bout(stage)) << index;
    }
    going_on
}

#[inline(always)]
fn trade_blows<S: Simd, W: Width<S>>(groups: &mut [Group<S, W>], mut fighting: u64, max_rounds: u32) {
    let mut lines = 0;
    while fighting != 0 {
        for index in each_bit(std::mem::take(&mut fighting)) {
            // The next round's rolls do not wait for this round's wounds, so the processor works on both at once.
            fighting |= u64::from(groups[index].strike()) << index;
            groups[index].aim();
        }
        lines += 1;
        if lines % STRETCH == 0 {
            for index in each_bit(fighting) {
                groups[index].renew(max_rounds);
            }
        }
    }
}
