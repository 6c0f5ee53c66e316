//! Finds the smallest change to a stat that does something. Rules count in steps, so one point often does nothing.
//!
//! On the same dice, a change that the rules ignore gives the very same fights, so no statistics are needed.

use super::Weighing;
use crate::analysis::{Evaluation, Sample, Variant};
use crate::engine::{Monitor, Sampling, Stopped};
use crate::input::MAX_HEALTH;
use crate::rulesets::Amount;
use crate::scenario::SettingPath;

/// A change does nothing if this many fights come out the same with it.
const MOST_FIGHTS: u64 = 16_384;
/// A search plays hundreds of trials, so one of long or crowded fights plays only as many as take about this many turns.
const MOST_TURNS: f64 = 2e6;
/// Nor does a trial play more fights than a change is weighed with, if those are at least this many.
const QUICK_FIGHTS: u64 = 1024;
const FEWEST_FIGHTS: u64 = 32;
/// A full trial has this many times the fights of a short one, in which most changes show.
const SHORT_TRIALS: u64 = 64;

/// A stat that has done nothing for this far is not followed to its very last valid value.
const FAR: i64 = 1024;

/// The change at which a stat is weighed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// What is added to the stat.
    pub by: i64,
    pub reason: Reason,
}

/// Why the step ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Reason {
    /// The rules heed the stat itself there.
    Direct,
    /// The rules heed only what is derived from the stat.
    Derived,
    /// No value did anything, so this is the change that was asked for, if the stat can take it.
    None,
}

impl Step {
    pub(crate) fn has_effect(self) -> bool {
        self.reason != Reason::None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Same,
    Different,
    Invalid,
}

/// How many fights a trial plays.
#[derive(Clone, Copy)]
enum TrialSize {
    Short,
    Full,
}

pub(super) struct StepSearch<'a> {
    weighing: Weighing<'a>,
    sampling: Sampling,
    /// The unchanged scenario, by [`TrialSize`].
    baselines: [(u64, Sample); 2],
    monitor: &'a Monitor,
}

impl<'a> StepSearch<'a> {
    pub(super) fn new(weighing: Weighing<'a>, evaluation: Evaluation, monitor: &'a Monitor) -> Result<Self, Stopped> {
        let sampling = evaluation.sampling(weighing.base);
        let play =
            |fights| Ok::<_, Stopped>((fights, Sample::play(weighing.base.matchup(), fights, sampling, monitor)?));
        let (_, pilot) = play(FEWEST_FIGHTS)?;
        let mean_rounds: f64 = pilot.summary.by_round().iter().map(|row| f64::from(row.round) * row.total()).sum();
        let turns = mean_rounds * weighing.base.matchup().layout().members.len().max(2) as f64;
        let asked = if evaluation == Evaluation::Exact { MOST_FIGHTS } else { sampling.size.most_fights() };
        let full = ((MOST_TURNS / turns) as u64).next_power_of_two().min(asked.max(QUICK_FIGHTS));
        let full = full.clamp(FEWEST_FIGHTS, MOST_FIGHTS);
        let baselines = [play((full / SHORT_TRIALS).max(FEWEST_FIGHTS))?, play(full)?];
        Ok(Self { weighing, sampling, baselines, monitor })
    }

    /// How many fights come out the same with a change that does nothing.
    pub(super) fn fights(&self) -> u64 {
        self.baselines[TrialSize::Full as usize].0
    }

    /// The step of each of `paths`, which are the same stat of several combatants, with the same value.
    ///
    /// To show that a stat does nothing takes the most fights, so that is shown for many combatants at once. Half of
    /// them change at a time, as rules may heed only how they stand to one another.
    pub(super) fn steps(&self, paths: &[&SettingPath], from: &Amount) -> Result<Vec<Step>, Stopped> {
        let mut steps = Vec::new();
        for half in paths.chunks(paths.len().div_ceil(2)) {
            let together = self.step(half, from, None)?;
            if half.len() == 1 || !together.has_effect() {
                steps.extend(half.iter().map(|_| together));
            } else {
                for path in half {
                    steps.push(self.step(&[path], from, Some(together))?);
                }
            }
        }
        Ok(steps)
    }

    /// Looks in the direction that was asked for, and then in the other. What did nothing on the way to the step that
    /// `paths` have `together` with others is not tried again.
    fn step(&self, paths: &[&SettingPath], from: &Amount, together: Option<Step>) -> Result<Step, Stopped> {
        let amount = self.weighing.amount;
        for sign in [amount.signum(), -amount.signum()] {
            let least = self.room(paths, from, sign * amount.abs()).max(1);
            // The stat's own step comes first, or the life point that 1 strength adds would hide the damage that 10 add.
            for reason in [Reason::Direct, Reason::Derived] {
                let least = match together.filter(|step| step.by.signum() == sign && sign == amount.signum()) {
                    Some(step) if (step.reason, reason) == (Reason::Derived, Reason::Direct) => continue,
                    Some(step) if step.reason == reason => least.max(step.by.abs()),
                    _ => least,
                };
                let trial = |distance, size| self.trial(paths, &from.plus(sign * distance), reason, size);
                if let Some(distance) = first_different(least, trial)? {
                    return Ok(Step { by: sign * distance, reason });
                }
            }
        }
        let by = [amount, -amount].into_iter().find(|&by| self.variant(paths, &from.plus(by)).is_some());
        Ok(Step { by: by.unwrap_or(0), reason: Reason::None })
    }

    /// How much of `change` the stat can take and stay valid.
    fn room(&self, paths: &[&SettingPath], from: &Amount, change: i64) -> i64 {
        let is_valid = |distance: i64| self.variant(paths, &from.plus(change.signum() * distance)).is_some();
        let (mut valid, mut too_far) = (0, change.abs() + 1);
        while too_far - valid > 1 {
            let middle = valid.midpoint(too_far);
            if is_valid(middle) { valid = middle } else { too_far = middle }
        }
        valid
    }

    fn variant(&self, paths: &[&SettingPath], value: &Amount) -> Option<Variant> {
        Variant::with_amount(self.weighing.scenario, paths, value).ok()
    }

    fn trial(
        &self,
        paths: &[&SettingPath],
        value: &Amount,
        reason: Reason,
        size: TrialSize,
    ) -> Result<Effect, Stopped> {
        self.monitor.check()?;
        let Some(mut variant) = self.variant(paths, value) else { return Ok(Effect::Invalid) };
        let derived = variant.derived(self.weighing.base, paths);
        if reason == Reason::Derived && derived.is_empty() {
            return Ok(Effect::Same);
        }
        if reason == Reason::Direct {
            for stat in derived {
                variant = Variant::with_amount(&variant.scenario, &[&stat.path], &stat.from).unwrap_or(variant);
            }
        }
        for (fights, baseline) in &self.baselines[..=size as usize] {
            let sample = match Sample::play(variant.encounter.matchup(), *fights, self.sampling, self.monitor) {
                // Nobody asked for this value, so it is no fault of the rules if they cannot play it.
                Err(Stopped::Fault(_)) => return Ok(Effect::Invalid),
                played => played?,
            };
            if sample.summary.by_round() != baseline.summary.by_round()
                || !sample.matches(baseline, self.weighing.metric)
            {
                return Ok(Effect::Different);
            }
        }
        Ok(Effect::Same)
    }
}

/// The least distance from `least` on that makes a difference.
/// Short trials usually find it, and one full trial just short of their answer shows whether they did.
fn first_different<E>(least: i64, trial: impl Fn(i64, TrialSize) -> Result<Effect, E>) -> Result<Option<i64>, E> {
    let (mut same, mut next) = last_same(least, |distance| trial(distance, TrialSize::Short))?;
    if same >= least && trial(same, TrialSize::Full)? != Effect::Same {
        (same, next) = last_same(least, |distance| trial(distance, TrialSize::Full))?;
    }
    Ok((next == Effect::Different).then_some(same + 1))
}

/// How far things stay the same, by doubling and then halving, and what comes after that.
fn last_same<E>(least: i64, trial: impl Fn(i64) -> Result<Effect, E>) -> Result<(i64, Effect), E> {
    let (mut same, mut far) = (least - 1, least);
    let mut found = trial(far)?;
    while found == Effect::Same {
        if far > MAX_HEALTH {
            return Ok((far, Effect::Invalid));
        }
        (same, far) = (far, far * 2);
        found = trial(far)?;
    }
    while far - same > 1 && (found != Effect::Invalid || same < FAR) {
        let middle = same.midpoint(far);
        match trial(middle)? {
            Effect::Same => same = middle,
            other => (far, found) = (middle, other),
        }
    }
    Ok((same, found))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Kernel, Metric};
    use crate::scenario::Scenario;

    fn search(least: i64, step_at: i64, limit: i64) -> Option<i64> {
        let trial = |distance, _| match distance {
            _ if distance > limit => Ok::<_, ()>(Effect::Invalid),
            _ if distance >= step_at => Ok(Effect::Different),
            _ => Ok(Effect::Same),
        };
        first_different(least, trial).unwrap()
    }

    #[test]
    fn the_first_step_is_found_wherever_it_is_up_to_the_last_valid_value() {
        for step_at in 1..=100 {
            assert_eq!(search(1, step_at, 100), Some(step_at));
            assert_eq!(search(5, step_at, 100), Some(step_at.max(5)));
        }
    }

    #[test]
    fn a_step_too_slight_for_a_short_trial_is_found_all_the_same() {
        for obvious_at in [50, i64::MAX] {
            let step_at = |size| if matches!(size, TrialSize::Full) { 7 } else { obvious_at };
            let trial =
                |distance, size| Ok::<_, ()>(if distance < step_at(size) { Effect::Same } else { Effect::Different });
            assert_eq!(first_different(1, trial), Ok(Some(7)));
        }
    }

    #[test]
    fn a_stat_that_does_nothing_takes_no_more_fights_to_find_out_in_a_larger_party() {
        let fighter = "[[hero]]\nac = 12\nhp = 9\nsaves = { wisdom = 1 }\nattack = { to_hit = 4, damage = '1d6' }\n";
        let ogre = "[enemy]\nac = 11\nhp = 20\nattack = { to_hit = 6, damage = '2d8' }\n[run]\nfights = 100";
        let scenario = Scenario::from_toml(&format!("ruleset = 'dnd5e'\n{}{ogre}", fighter.repeat(6))).unwrap();
        let base = scenario.prepare().unwrap();
        let search = |heroes: usize, key: &str, from: i64| {
            let paths = Vec::from_iter((1..=heroes).map(|hero| scenario.path(&format!("hero.{hero}.{key}")).unwrap()));
            let (weighing, monitor) =
                (Weighing { scenario: &scenario, base: &base, metric: Metric::WIN, amount: 1 }, Monitor::default());
            let search = StepSearch::new(weighing, Evaluation::Simulated(Kernel::Auto), &monitor).unwrap();
            let steps = search.steps(&Vec::from_iter(&paths), &from.into()).unwrap();
            assert_eq!((steps.len(), search.fights()), (heroes, QUICK_FIGHTS));
            (steps.iter().filter(|step| step.has_effect()).count(), monitor.fights())
        };
        let (two, six) = (search(2, "saves.wisdom", 1), search(6, "saves.wisdom", 1));
        assert!(two == six && six.0 == 0, "{two:?} {six:?}");
        assert_eq!(search(6, "attack.to_hit", 4).0, 6);
    }

    #[test]
    fn one_more_combatant_adds_no_full_trial_for_a_stat_that_counts_in_steps() {
        let fights = |heroes: usize| {
            let party =
                "[[hero]]\nac = 12\nhp = 9\ndexterity = 10\nattack = { to_hit = 4, damage = '1d6' }\n".repeat(8);
            let ogre = "[enemy]\nac = 11\nhp = 40\nattack = { to_hit = 6, damage = '2d8' }\n[run]\nfights = 100";
            let scenario = Scenario::from_toml(&format!("ruleset = 'dnd5e'\n{party}{ogre}")).unwrap();
            let paths = Vec::from_iter((1..=heroes).map(|it| scenario.path(&format!("hero.{it}.dexterity")).unwrap()));
            let (base, monitor) = (&scenario.prepare().unwrap(), Monitor::default());
            let weighing = Weighing { scenario: &scenario, base, metric: Metric::WIN, amount: 1 };
            let search = StepSearch::new(weighing, Evaluation::Simulated(Kernel::Auto), &monitor).unwrap();
            let steps = search.steps(&Vec::from_iter(&paths), &10_i64.into()).unwrap();
            // A modifier rises with every second point.
            assert!(steps.iter().all(|step| step.by == 2), "{steps:?}");
            monitor.fights()
        };
        assert!(fights(8) < fights(4) + 2 * QUICK_FIGHTS);
    }

    #[test]
    fn a_step_past_the_valid_values_is_no_step() {
        assert_eq!(search(1, 101, 100), None);
        assert_eq!(search(1, 1, 0), None);
        assert_eq!(search(1, i64::MAX, i64::MAX), None);
    }
}
