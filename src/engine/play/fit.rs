//! Finds the few conditions under which an option gains most, over situations that came up in play.

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::rollout::WeighedChoice;
use super::rule_of_thumb::{Condition, Conditions, Feature, MAX_CONDITIONS};

const MAX_FEATURES: usize = 96;
/// A feature with more values than this is cut at round numbers.
const MAX_THRESHOLDS: usize = 60;
/// The bin of a situation that does not have the feature.
const ABSENT: u8 = u8::MAX;
/// A condition must add this share to the gain to be worth remembering.
const WORTH_REMEMBERING: f64 = 0.02;
/// How many first conditions are tried.
const STARTS: usize = 3;

/// One feature of each situation, as the number of its thresholds that it reaches.
struct BinnedFeature {
    feature: Feature,
    thresholds: Vec<f64>,
    bins: Vec<u8>,
}

/// A [`Condition`], by position in a [`Fitter`].
#[derive(Clone, Copy, PartialEq)]
struct Cut {
    feature: usize,
    is_at_least: bool,
    threshold: usize,
}

type Cuts = SmallVec<[Cut; MAX_CONDITIONS]>;

/// A situation, by position, and what the option would gain in it.
pub(super) type Gain = (usize, f64);

pub(super) struct Fitter(Vec<BinnedFeature>);

impl Fitter {
    pub(super) fn new(situations: &[&WeighedChoice]) -> Self {
        let mut seen = FxHashSet::default();
        let features = situations.iter().flat_map(|situation| Feature::all_of(&situation.readings));
        let binned = features.filter(|&feature| seen.insert(feature)).filter_map(|feature| {
            let values: Vec<_> = situations.iter().map(|situation| feature.read(&situation.readings)).collect();
            let thresholds = thresholds(values.iter().flatten().copied().collect());
            let bin = |value: f64| thresholds.partition_point(|&threshold| threshold <= value) as u8;
            let bins = values.iter().map(|value| value.map_or(ABSENT, bin)).collect();
            (!thresholds.is_empty()).then_some(BinnedFeature { feature, thresholds, bins })
        });
        Self(binned.take(MAX_FEATURES).collect())
    }

    /// The conditions that take in the greatest sum of `gains`.
    pub(super) fn fit(&self, gains: &[Gain]) -> Conditions {
        let sum = |sign: f64| gains.iter().map(|&(_, gain)| (sign * gain).max(0.0)).sum::<f64>();
        // Where losses outweigh gains, no one condition gains anything. So the first are found with the two in balance.
        let discount = (sum(1.0) / sum(-1.0)).min(1.0);
        let balanced: Vec<_> =
            gains.iter().map(|&(row, gain)| (row, if gain < 0.0 { gain * discount } else { gain })).collect();
        let mut firsts: Vec<_> = (0..self.0.len()).map(|feature| self.best_cut(feature, &balanced)).collect();
        firsts.sort_by(|a, b| b.1.total_cmp(&a.1));
        let starts = firsts.iter().take(STARTS).map(|&(first, _)| {
            let second = self.best_addition(&[first], &balanced).map(|(cut, _)| cut);
            [first].into_iter().chain(second).collect()
        });
        let fits = [Cuts::new()].into_iter().chain(starts).map(|start| self.refine(start, gains));
        let merit = |(cuts, gain): &(Cuts, f64)| gain * (1.0 - WORTH_REMEMBERING * cuts.len() as f64);
        let (mut cuts, _) =
            fits.reduce(|best, fit| if merit(&fit) > merit(&best) { fit } else { best }).unwrap_or_default();
        cuts.sort_by_key(|cut| (cut.feature, !cut.is_at_least));
        let condition = |&Cut { feature, is_at_least, threshold }: &Cut| {
            let binned = &self.0[feature];
            Condition { feature: binned.feature, is_at_least, threshold: binned.thresholds[threshold] }
        };
        cuts.iter().map(condition).collect()
    }

    /// Takes out each cut in turn and puts in the best, then adds one, for as long as that is worth it.
    fn refine(&self, mut cuts: Cuts, gains: &[Gain]) -> (Cuts, f64) {
        let total = |cuts: &[Cut]| self.within(cuts, gains).map(|(_, gain)| gain).sum::<f64>();
        let add = |cuts: &mut Cuts| {
            let without = total(cuts);
            let addition = self.best_addition(cuts, gains);
            cuts.extend(
                addition.filter(|&(_, with)| with - without > WORTH_REMEMBERING * with.abs()).map(|(cut, _)| cut),
            );
        };
        for _ in 0..=MAX_CONDITIONS {
            let before = cuts.clone();
            for _ in 0..cuts.len() {
                cuts.remove(0);
                add(&mut cuts);
            }
            if cuts.len() < MAX_CONDITIONS {
                add(&mut cuts);
            }
            if cuts == before {
                break;
            }
        }
        let gain = total(&cuts);
        (cuts, gain)
    }

    fn within(&self, cuts: &[Cut], gains: &[Gain]) -> impl Iterator<Item = Gain> {
        gains.iter().copied().filter(move |&(row, _)| {
            cuts.iter().all(|cut| {
                let bin = self.0[cut.feature].bins[row];
                bin != ABSENT && (usize::from(bin) > cut.threshold) == cut.is_at_least
            })
        })
    }

    /// The plainest feature wins a tie.
    fn best_addition(&self, cuts: &[Cut], gains: &[Gain]) -> Option<(Cut, f64)> {
        let gains: Vec<_> = self.within(cuts, gains).collect();
        let best_cuts = (0..self.0.len()).map(|feature| self.best_cut(feature, &gains));
        best_cuts.reduce(|best, next| if next.1 > best.1 + 1e-9 * best.1.abs() { next } else { best })
    }

    fn best_cut(&self, feature: usize, gains: &[Gain]) -> (Cut, f64) {
        let BinnedFeature { thresholds, bins, .. } = &self.0[feature];
        let mut by_bin = [0.0; 256];
        gains.iter().for_each(|&(row, gain)| by_bin[usize::from(bins[row])] += gain);
        let (all, mut under) = (by_bin[..=thresholds.len()].iter().sum::<f64>(), 0.0);
        let cuts = (0..thresholds.len()).flat_map(|threshold| {
            under += by_bin[threshold];
            [(true, all - under), (false, under)]
                .map(|(is_at_least, gain)| (Cut { feature, is_at_least, threshold }, gain))
        });
        cuts.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("a feature has a threshold")
    }
}

/// Each value but the lowest, or if those are too many, multiples of 1, 2 or 5 times a power of ten.
fn thresholds(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    let [lowest, .., highest] = values[..] else { return Vec::new() };
    if values.len() <= MAX_THRESHOLDS {
        return values.split_off(1);
    }
    let step = round_step((highest - lowest) / MAX_THRESHOLDS as f64);
    let multiples = (1..=MAX_THRESHOLDS as u32).map(|index| ((lowest / step).floor() + f64::from(index)) * step);
    multiples.take_while(|&threshold| threshold <= highest).collect()
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}
