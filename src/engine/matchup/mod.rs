//! A fight that is ready to be simulated, solved or replayed, whatever its ruleset.

mod batch;
mod choices;
mod replay;
mod solve;

use std::fmt;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::sync::{Arc, OnceLock};

use super::dice_source::OwnStreams;
use super::dyn_rules::{DynRules, RulesWithDice};
use super::exact::{AsProducts, Separable, Solvable};
use super::play::{DynChoices, Plan};
use super::{
    DEFAULT_MAX_ROUNDS, DiceSource, FastPathChoice, Fault, Faulted, GROUP, Goal, Kernel, Layout, MAX_ROUNDS, Monitor,
    Record, Rules, Stopped, Tally,
};

use crate::dice::Stream;
use crate::text::Warnings;

const NO_FAST_PATH: &str = "this ruleset has no fast path";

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
    rules: Box<dyn DynRules>,
    /// A faster solver than running the rules' step, where there is one.
    solver: Option<Box<dyn Solvable>>,
    fast_path: FastPathChoice,
    layout: Arc<Layout>,
    max_rounds: u32,
    /// The rules again, if they have choices.
    choices: Option<Box<dyn DynChoices>>,
    goal: Goal,
    /// How the goal is met, once that has been worked out.
    plan: OnceLock<Result<Plan, Stopped>>,
}

impl Matchup {
    /// A matchup under `rules`, with a cap of 1,000 rounds.
    pub fn new<R: Rules>(rules: R) -> Self {
        Self::with_fast_path(rules, Err(NO_FAST_PATH))
    }

    /// A matchup whose fast path draws from the usual dice, one stream to a fight.
    pub(crate) fn with_fast_path<R: Rules>(rules: R, fast_path: FastPathChoice) -> Self {
        Self::with_dice::<R, OwnStreams>(rules, fast_path)
    }

    /// A matchup whose dice come from `D`, as those of its fast path do.
    pub(crate) fn with_dice<R: Rules, D: DiceSource<R>>(rules: R, fast_path: FastPathChoice) -> Self {
        let rules = Arc::new(rules);
        let choices = rules.has_choices().then(|| Box::new(Arc::clone(&rules)) as Box<dyn DynChoices>);
        Self { choices, ..Self::without_choices::<R, D>(rules, fast_path) }
    }

    /// A matchup under rules that have made their choices already.
    pub(super) fn as_usual<R: Rules>(rules: R) -> Self {
        Self::without_choices::<R, OwnStreams>(Arc::new(rules), Err("best play has no fast path"))
    }

    fn without_choices<R: Rules, D: DiceSource<R>>(rules: Arc<R>, fast_path: FastPathChoice) -> Self {
        Self {
            layout: Arc::new(rules.layout()),
            rules: Box::new(RulesWithDice::<R, D>(rules, PhantomData)),
            solver: None,
            fast_path,
            max_rounds: DEFAULT_MAX_ROUNDS,
            choices: None,
            goal: Goal::default(),
            plan: OnceLock::new(),
        }
    }

    /// Lets the solver keep the two sides' health apart, under a copy of the matchup's own `rules`.
    pub(crate) fn separated(self, rules: impl Separable) -> Self {
        self.with_solver(AsProducts(rules))
    }

    pub(super) fn with_solver(self, solver: impl Solvable + 'static) -> Self {
        Self { solver: Some(Box::new(solver)), ..self }
    }

    /// Has each of its summaries carry `warnings`.
    pub(crate) fn with_warnings(mut self, warnings: &Warnings) -> Self {
        Arc::make_mut(&mut self.layout).warnings.clone_from(warnings);
        self
    }

    /// Makes a draw of any fight that is still going after round `max_rounds`, which is kept within 1 to 100,000.
    #[must_use]
    pub fn with_max_rounds(self, max_rounds: u32) -> Self {
        let max_rounds = max_rounds.clamp(1, MAX_ROUNDS);
        let fast_path = match self.fast_path {
            Ok(kernel) if kernel.max_rounds() != max_rounds => Err("it was made for another cap on rounds"),
            fast_path => fast_path,
        };
        Self { max_rounds, fast_path, plan: OnceLock::new(), ..self }
    }

    /// The outcome and length of a fight that is resumed from a copy of its state at every step.
    #[cfg(test)]
    pub(crate) fn play_from_copies(&self, seed: u64, fight: u64) -> (super::Outcome, u32) {
        self.rules.play_from_copies(seed, fight - 1, self.max_rounds)
    }

    /// The rules themselves, to step with [`Fight`](super::Fight), if they are an `R`.
    pub fn rules<R: Rules>(&self) -> Option<&R> {
        self.rules.rules().downcast_ref()
    }

    /// The mean number of draws from a generator in a fight. It is for the benchmarks, and not promised.
    #[doc(hidden)]
    pub fn rolls_per_fight(&self) -> f64 {
        const FIGHTS: u32 = 10_000;
        let (mut used, mut follower) = (Stream::new(0, 0), Stream::new(0, 0));
        (0..FIGHTS).for_each(|_| self.rules.rehearse(&mut used, self.max_rounds));
        std::iter::from_fn(|| (follower != used).then(|| follower.bits())).count() as f64 / f64::from(FIGHTS)
    }

    /// Shows `visit` the record of each fight at `indices` (from 0), in order, until it breaks.
    pub(crate) fn scan(
        &self,
        seed: u64,
        indices: Range<u64>,
        mut visit: impl FnMut(Record) -> ControlFlow<()>,
    ) -> Result<(), Stopped> {
        let mut unused = Tally::new(&self.layout);
        Ok(self.as_played(&Monitor::default())?.rules.play(
            seed,
            indices,
            self.max_rounds,
            &mut unused,
            Some(&mut visit),
        )?)
    }

    /// Adds the fights at `indices` (from 0) to `tally`, on this thread and with the usual play, as far as the first fault.
    pub(crate) fn play(&self, seed: u64, indices: Range<u64>, kernel: Kernel, tally: &mut Tally) -> Result<(), Fault> {
        let step_through = |indices: Range<u64>, tally: &mut Tally| {
            if indices.is_empty() { Ok(()) } else { self.rules.play(seed, indices, self.max_rounds, tally, None) }
        };
        let groups = indices.start.next_multiple_of(GROUP)..indices.end / GROUP * GROUP;
        match &self.fast_path {
            Ok(fast_path) if kernel == Kernel::Auto && !groups.is_empty() => {
                step_through(indices.start..groups.start, tally)?;
                if let Err(Faulted) = fast_path.play(seed, groups.clone(), tally) {
                    return Err(step_through(groups, tally).expect_err("a fast path faults only where its rules do"));
                }
                step_through(groups.end..indices.end, tally)
            }
            _ => step_through(indices, tally),
        }
    }

    /// What [`Kernel::Auto`] runs: a description of the fast path, or why there is none.
    pub(crate) fn fast_path(&self) -> Result<String, &'static str> {
        self.fast_path.as_ref().map(|kernel| kernel.describe()).map_err(|reason| *reason)
    }

    /// The fights in a block from which `kernel` is at full speed.
    fn full_block(&self, kernel: Kernel) -> u64 {
        self.fast_path.as_ref().ok().filter(|_| kernel == Kernel::Auto).map_or(GROUP, |it| it.full_block())
    }

    pub(crate) fn is_foregone(&self) -> bool {
        self.rules.is_foregone()
    }

    pub(crate) fn layout(&self) -> &Arc<Layout> {
        &self.layout
    }

    pub(super) fn is_separable(&self) -> bool {
        self.solver.is_some()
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
