//! Simulates a matchup, with the fights of a run shared out among threads.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::prelude::*;
use web_time::Instant;

use super::Matchup;
use crate::engine::sampling::checkpoints;
use crate::engine::{
    Estimate, Fault, GROUP, MAX_FIGHTS, Monitor, Outcome, SampleSize, Sampling, Stopped, Summary, Tally,
};

/// Blocks grow until they take this long, which keeps progress smooth and cancelling prompt.
/// Tallies are whole numbers, so the size of blocks cannot change a result.
const BLOCK_TIME: Duration = Duration::from_millis(2);

/// They may take this long while they are too small to keep the lanes of a fast path full.
const FILLING_TIME: Duration = Duration::from_millis(200);

impl Matchup {
    /// Plays fights on the current rayon pool. The result does not depend on the pool or the kernel.
    ///
    /// # Panics
    /// Where [`try_simulate`](Self::try_simulate) gives an error. Under [`Play::Usual`](crate::Play::Usual), only rules that can fault do.
    pub fn simulate(&self, sampling: Sampling) -> Summary {
        self.try_simulate(sampling).unwrap_or_else(|stopped| panic!("{stopped}"))
    }

    /// As [`simulate`](Self::simulate), for rules that may fault.
    ///
    /// # Errors
    /// With the first fight that ends in a [`Fault`], whatever the threads; or if [`Play::Both`](crate::Play::Both) is past its budget.
    pub fn try_simulate(&self, sampling: Sampling) -> Result<Summary, Stopped> {
        self.simulate_watched(sampling, &Monitor::default())
    }

    pub(crate) fn simulate_watched(&self, sampling: Sampling, monitor: &Monitor) -> Result<Summary, Stopped> {
        Ok(self.summarize(&sample(self.as_played(monitor)?, sampling, monitor)?, sampling.seed))
    }

    /// Summarizes a tally of at least one of its fights.
    pub(crate) fn summarize(&self, tally: &Tally, seed: u64) -> Summary {
        Summary { play: self.play_used(), ..Summary::of_tally(tally, &self.layout, seed) }
    }

    /// Plays the fights at `indices` (from 0) on the current rayon pool, whatever the size of `sampling`.
    /// Call [`as_played`](Self::as_played) before playing several ranges at once, or each will work the choices out.
    pub(crate) fn tally(&self, sampling: Sampling, indices: Range<u64>, monitor: &Monitor) -> Result<Tally, Stopped> {
        let played = self.as_played(monitor)?;
        let tally = play(played, sampling, indices.clone(), monitor);
        if matches!(tally, Err(Stopped::Fault(_))) {
            // Callers play several ranges at once, and must all name the same fight.
            play(played, sampling, 0..indices.start, monitor)?;
        }
        tally
    }

    pub(in crate::engine) fn simulate_as_usual(
        &self,
        sampling: Sampling,
        monitor: &Monitor,
    ) -> Result<Summary, Stopped> {
        Ok(Summary::of_tally(&sample(self, sampling, monitor)?, &self.layout, sampling.seed))
    }
}

fn sample(matchup: &Matchup, sampling: Sampling, monitor: &Monitor) -> Result<Tally, Stopped> {
    let precision = match sampling.size {
        SampleSize::Fights(fights) => return play(matchup, sampling, 0..fights.clamp(1, MAX_FIGHTS), monitor),
        SampleSize::Precision(precision) => precision,
    };
    let mut tally = Tally::new(matchup.layout());
    for fights in checkpoints() {
        tally += &play(matchup, sampling, tally.fights()..fights, monitor)?;
        if Estimate::share(tally.count(Outcome::Win), fights).half_width() <= precision {
            break;
        }
    }
    Ok(tally)
}

fn play(matchup: &Matchup, sampling: Sampling, indices: Range<u64>, monitor: &Monitor) -> Result<Tally, Stopped> {
    let Sampling { seed, kernel, .. } = sampling;
    let empty = || Tally::new(matchup.layout());
    let fights = indices.end - indices.start;
    if matchup.is_foregone() {
        let (mut one, mut all) = (empty(), empty());
        matchup.play(seed, 0..1, kernel, &mut one)?;
        all.add_repeated(&one, fights);
        monitor.played(fights);
        return Ok(all);
    }

    // Blocks start on the edge of a group, so that only the run's two ends can be ragged.
    let next = AtomicU64::new(indices.start / GROUP * GROUP);
    let end = AtomicU64::new(indices.end);
    let worker = |_| -> Result<Tally, Stopped> {
        let (mut tally, mut block) = (empty(), GROUP);
        loop {
            monitor.check()?;
            let start = next.fetch_add(block, Relaxed);
            if start >= end.load(Relaxed) {
                return Ok(tally);
            }
            let claimed = start.max(indices.start)..(start + block).min(indices.end);
            let began = Instant::now();
            // After a fault, only the blocks before it are still of interest, and those have all been claimed.
            matchup
                .play(seed, claimed.clone(), kernel, &mut tally)
                .inspect_err(|_| _ = end.fetch_min(start, Relaxed))?;
            monitor.played(claimed.end - claimed.start);
            let longest = if block < matchup.full_block(kernel) { FILLING_TIME } else { BLOCK_TIME };
            if began.elapsed() < longest / 4 {
                block *= 4;
            }
        }
    };
    let mut results: Vec<_> = (0..rayon::current_num_threads()).into_par_iter().map(worker).collect();
    results.sort_by_key(|result| match result {
        Err(Stopped::Fault(Fault { fight, .. })) => *fight,
        _ => None,
    });
    results.into_iter().try_fold(empty(), |mut all, result| {
        all += &result?;
        Ok(all)
    })
}
