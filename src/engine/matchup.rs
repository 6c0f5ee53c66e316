//! A fight that is ready to be simulated, solved or replayed, whatever its ruleset.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::batch::{self, GROUP};
use super::exact::{AsProducts, Separable, Solvable};
use super::player::{Dealt, OwnStreams, Player};
use super::{
    Budget, Cancelled, DEFAULT_MAX_ROUNDS, Dealer, Kernel, KernelChoice, Layout, MAX_ROUNDS, Monitor, Record, Replay,
    Rules, Sampling, Summary, Tally, Unsolved,
};

use crate::dice::Stream;

/// Two sides and their rules, ready to be simulated, solved or replayed.
///
/// ```
/// use oddsmith::{Budget, Outcome, Sampling, Scenario};
///
/// let troll = Scenario::open("troll")?.prepare()?;
/// let matchup = troll.matchup();
/// let exact = matchup.solve(Budget::Quick)?.win();
/// let simulated = matchup.simulate(Sampling::to_precision(0.01, 1)?).win();
/// assert!(simulated.half_width() <= 0.01 && (simulated.value - exact.value).abs() < 0.02);
///
/// // A replay tells the very fights that a simulation plays.
/// let wins = (1..=8).filter(|&fight| matchup.replay(1, fight).outcome == Outcome::Win).count();
/// assert_eq!(matchup.simulate(Sampling::new(8, 1)).win().value, wins as f64 / 8.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Matchup {
    player: Box<dyn Player>,
    /// The faster solver, where the rules allow it.
    products: Option<Box<dyn Solvable>>,
    vector: KernelChoice,
    layout: Arc<Layout>,
    max_rounds: u32,
}

impl Matchup {
    /// A matchup under `rules`, with a cap of 1,000 rounds.
    pub fn new<R: Rules>(rules: R) -> Self {
        Self::with_kernel(rules, Err("this ruleset has no vector kernel"))
    }

    /// A matchup whose kernel draws from the usual dice, one stream to a fight.
    pub(crate) fn with_kernel<R: Rules>(rules: R, vector: KernelChoice) -> Self {
        Self::dealt::<R, OwnStreams>(rules, vector)
    }

    /// A matchup whose dice come from `D`, as those of its vector kernel do.
    pub(crate) fn dealt<R: Rules, D: Dealer<R>>(rules: R, vector: KernelChoice) -> Self {
        let layout = Arc::new(rules.layout());
        let player = Box::new(Dealt::<R, D>(rules, PhantomData));
        Self { player, products: None, vector, layout, max_rounds: DEFAULT_MAX_ROUNDS }
    }

    /// Lets the solver keep the two sides' health apart, under a copy of the matchup's own `rules`.
    pub(crate) fn separated(self, rules: impl Separable) -> Self {
        Self { products: Some(Box::new(AsProducts(rules))), ..self }
    }

    /// Makes a draw of any fight that is still going after round `max_rounds`, which is kept within 1 to 100,000.
    #[must_use]
    pub fn with_max_rounds(self, max_rounds: u32) -> Self {
        let max_rounds = max_rounds.clamp(1, MAX_ROUNDS);
        let vector = match self.vector {
            Ok(kernel) if kernel.max_rounds() != max_rounds => Err("it was made for another cap on rounds"),
            vector => vector,
        };
        Self { max_rounds, vector, ..self }
    }

    /// Plays fights on the current rayon pool. The result does not depend on the pool or the kernel.
    pub fn simulate(&self, sampling: Sampling) -> Summary {
        match self.simulate_watched(sampling, &Monitor::default()) {
            Ok(summary) => summary,
            Err(Cancelled) => unreachable!("nobody else holds the monitor"),
        }
    }

    /// Works out the exact odds.
    ///
    /// # Errors
    /// If the fight has too many states for `budget`, or its rules cannot be solved at all.
    pub fn solve(&self, budget: Budget) -> Result<Summary, Unsolved> {
        self.solve_watched(budget, &Monitor::default())
    }

    /// Tells fight number `fight`, from 1, of any run with this seed. Fight 0 is taken as fight 1.
    pub fn replay(&self, seed: u64, fight: u64) -> Replay {
        self.replay_until(seed, fight, usize::MAX)
    }

    /// As [`replay`](Self::replay), but the fight is broken off, as a draw, once its log has more than `max_lines`.
    pub(crate) fn replay_until(&self, seed: u64, fight: u64, max_lines: usize) -> Replay {
        self.player.replay(seed, fight.saturating_sub(1), self.max_rounds, max_lines)
    }

    /// The outcome and length of a fight that is resumed from a copy of its state at every step.
    #[cfg(test)]
    pub(crate) fn play_from_copies(&self, seed: u64, fight: u64) -> (super::Outcome, u32) {
        self.player.play_from_copies(seed, fight - 1, self.max_rounds)
    }

    /// The rules themselves, to step with [`Fight`](super::Fight), if they are an `R`.
    pub fn rules<R: Rules>(&self) -> Option<&R> {
        self.player.rules().downcast_ref()
    }

    /// The mean number of draws from a generator in a fight. It is for the benchmarks, and not promised.
    #[doc(hidden)]
    pub fn rolls_per_fight(&self) -> f64 {
        const FIGHTS: u32 = 10_000;
        let (mut used, mut follower) = (Stream::new(0, 0), Stream::new(0, 0));
        (0..FIGHTS).for_each(|_| self.player.rehearse(&mut used, self.max_rounds));
        std::iter::from_fn(|| (follower != used).then(|| follower.bits())).count() as f64 / f64::from(FIGHTS)
    }

    pub(crate) fn simulate_watched(&self, sampling: Sampling, monitor: &Monitor) -> Result<Summary, Cancelled> {
        let tally = batch::sample(self, sampling, monitor)?;
        Ok(Summary::of_tally(&tally, &self.layout, sampling.seed))
    }

    /// Plays the fights at `indices` (from 0) on the current rayon pool, whatever the size of `sampling`.
    pub(crate) fn tally(&self, sampling: Sampling, indices: Range<u64>, monitor: &Monitor) -> Result<Tally, Cancelled> {
        batch::play(self, sampling, indices, monitor)
    }

    pub(crate) fn solve_watched(&self, budget: Budget, monitor: &Monitor) -> Result<Summary, Unsolved> {
        let rules = self.products.as_deref().unwrap_or(self.player.solvable());
        rules.solve(&self.layout, self.max_rounds, budget, monitor)
    }

    /// Shows `visit` the record of each fight at `indices` (from 0), in order, until it breaks.
    pub(crate) fn scan(&self, seed: u64, indices: Range<u64>, mut visit: impl FnMut(Record) -> ControlFlow<()>) {
        let mut unused = Tally::new(&self.layout);
        self.player.play(seed, indices, self.max_rounds, &mut unused, Some(&mut visit));
    }

    /// Adds the fights at `indices` (from 0) to `tally`, on this thread.
    pub(crate) fn play(&self, seed: u64, indices: Range<u64>, kernel: Kernel, tally: &mut Tally) {
        let step_through = |indices: Range<u64>, tally: &mut Tally| {
            if !indices.is_empty() {
                self.player.play(seed, indices, self.max_rounds, tally, None);
            }
        };
        let groups = indices.start.next_multiple_of(GROUP)..indices.end / GROUP * GROUP;
        match &self.vector {
            Ok(vector) if kernel == Kernel::Auto && !groups.is_empty() => {
                step_through(indices.start..groups.start, tally);
                step_through(groups.end..indices.end, tally);
                vector.play(seed, groups, tally);
            }
            _ => step_through(indices, tally),
        }
    }

    /// What [`Kernel::Auto`] runs: a description of the vector kernel, or why there is none.
    pub(crate) fn vector_kernel(&self) -> Result<String, &'static str> {
        self.vector.as_ref().map(|kernel| kernel.describe()).map_err(|reason| *reason)
    }

    pub(crate) fn is_foregone(&self) -> bool {
        self.player.is_foregone()
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub(crate) fn max_rounds(&self) -> u32 {
        self.max_rounds
    }
}

impl fmt::Debug for Matchup {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        (out.debug_struct("Matchup").field("layout", &self.layout))
            .field("max_rounds", &self.max_rounds)
            .finish_non_exhaustive()
    }
}
