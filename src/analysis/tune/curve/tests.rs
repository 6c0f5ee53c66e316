use std::cell::Cell;

use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

impl Reading for Estimate {
    fn estimate(&self) -> Estimate {
        *self
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self == other
    }
}

fn trace_from(
    start: BTreeSet<u64>,
    len: u64,
    target: f64,
    error: f64,
    shape: impl Fn(u64) -> Option<f64>,
) -> Curve<Estimate> {
    let reading = |value: f64| Estimate { value, low: value - error, high: value + error, certain: false };
    let read = |indices: &[u64]| Ok::<_, ()>(indices.iter().map(|&index| shape(index).map(reading)).collect());
    Curve::trace(target, len, start, read).unwrap()
}

fn trace(len: u64, target: f64, shape: impl Fn(u64) -> Option<f64>) -> Curve<Estimate> {
    trace_from(survey(len), len, target, 0.0, shape)
}

fn span(curve: &Curve<Estimate>) -> (u64, u64) {
    curve.nearest().map(|plateau| (plateau.first, plateau.last)).unwrap()
}

#[test]
fn a_very_wide_range_takes_few_readings() {
    let readings = Cell::new(0);
    let curve = trace(1_000_000, 0.5, |index| {
        readings.set(readings.get() + 1);
        Some(431.0 / (431.0 + index as f64))
    });
    assert_eq!(span(&curve), (431, 431));
    assert!(readings.get() < 120, "{}", readings.get());
}

#[test]
fn a_peak_that_falls_short_of_the_target_is_climbed() {
    let curve = trace(10_000, 1.0, |index| Some(0.9 - (index as f64 - 6543.0).abs() / 1e4));
    assert_eq!(span(&curve), (6543, 6543));
    assert_eq!(curve.nearest_across(0.9), None);
}

#[test]
fn a_hill_is_crossed_twice() {
    let curve = trace(10_000, 2000.0, |index| Some(index.min(10_000 - index) as f64));
    let others = other_crossings([&curve].into_iter(), 2000.0, curve.nearest().unwrap());
    assert_eq!(span(&curve), (2000, 2000));
    assert!(matches!(others[..], [[7990..8000, 8001..8010]]), "{others:?}");
}

#[test]
fn crossings_that_a_rough_pass_cannot_be_sure_of_are_settled_by_a_finer_one() {
    let dip = |index: u64| {
        Some(match index {
            ..121 => 0.79,
            121..173 => 0.915,
            173..188 => 0.895,
            188..233 => 0.889,
            233..241 => 0.88,
            _ => 0.91,
        })
    };
    let rough = trace_from(survey(401), 401, 0.89, 0.01, dip);
    let fine = trace_from(rough.shortlist(), 401, 0.89, 0.001, dip);
    assert_eq!(other_crossings([&rough, &fine].into_iter(), 0.89, fine.nearest().unwrap()), [[120, 121], [240, 241]]);
}

#[test]
fn the_other_side_of_a_step_is_the_value_next_to_it() {
    let across = |results: &[f64]| {
        let curve = trace(results.len() as u64, 10.0, |index| Some(results[index as usize]));
        curve.neighbor_across(curve.nearest().unwrap()).map(|next| next.first)
    };
    assert_eq!(across(&[7.0, 12.0, 19.0, 14.0, 14.0, 9.0, 6.0]), Some(4));
    assert_eq!(across(&[2.0, 9.0, 2.0, 30.0]), None);
}

#[test]
fn the_edge_of_the_valid_values_is_found() {
    assert_eq!(span(&trace(5000, 0.0, |index| (index >= 1234).then_some(index as f64))), (1234, 1234));
    assert_eq!(trace(5000, 0.0, |_| None).nearest(), None);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_staircase_gives_its_whole_nearest_step_even_after_a_biased_first_pass(
        len in 1..3000_u64, width in 1..200_u64, target in -5.0..60.0_f64, bias in -8.0..8.0_f64,
    ) {
        let stair = |index: u64| (index / width) as f64;
        let rough = trace_from(survey(len), len, target, 2.0, |index| Some(stair(index) + bias));
        let fine = trace_from(rough.shortlist(), len, target, 0.0, |index| Some(stair(index)));
        let step = target.round().clamp(0.0, stair(len - 1)) as u64;
        prop_assert_eq!(span(&fine), (step * width, (step * width + width).min(len) - 1));
    }
}
