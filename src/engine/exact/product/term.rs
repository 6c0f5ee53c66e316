//! Probability over the health of both sides, as a sum of products.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::engine::Side;

/// A health, by its number among those that have been seen.
pub(super) type Level = u32;

/// Weights over one side's health. Most steps leave one side's alone, so terms share them.
#[derive(Clone)]
pub(super) struct Factor {
    pub weights: Rc<[(Level, f64)]>,
    pub total: f64,
}

impl Factor {
    pub(super) fn point(level: Level, weight: f64) -> Self {
        [(level, weight)].into_iter().collect()
    }
}

impl FromIterator<(Level, f64)> for Factor {
    fn from_iter<I: IntoIterator<Item = (Level, f64)>>(weights: I) -> Self {
        let weights: Rc<[_]> = weights.into_iter().collect();
        Self { total: weights.iter().map(|&(_, weight)| weight).sum(), weights }
    }
}

/// The chance of a pair of healths is the product of their weights. By side.
pub(super) struct Term(pub [Factor; 2]);

impl Term {
    /// With `ours` for `side`.
    pub(super) fn new(side: Side, ours: Factor, theirs: Factor) -> Self {
        Self(if side == Side::Hero { [ours, theirs] } else { [theirs, ours] })
    }

    pub(super) fn of(&self, side: Side) -> &Factor {
        &self.0[side as usize]
    }

    pub(super) fn mass(&self) -> f64 {
        self.0[0].total * self.0[1].total
    }

    pub(super) fn len(&self) -> usize {
        self.0[0].weights.len() + self.0[1].weights.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        (2 * size_of::<Self>() + self.len() * size_of::<(Level, f64)>()) as u64
    }
}

/// A factor that is being added up.
#[derive(Default)]
pub(super) struct Sum {
    by_level: Vec<f64>,
    touched: Vec<Level>,
}

impl Sum {
    #[inline(always)]
    pub(super) fn add(&mut self, level: Level, weight: f64) {
        if level as usize >= self.by_level.len() {
            self.by_level.resize(level as usize + 1, 0.0);
        }
        let cell = &mut self.by_level[level as usize];
        if cell.to_bits() == 0 {
            self.touched.push(level);
        }
        *cell += weight;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.touched.is_empty()
    }

    pub(super) fn take(&mut self) -> Factor {
        self.touched.drain(..).map(|level| (level, std::mem::take(&mut self.by_level[level as usize]))).collect()
    }
}

/// A side with at most half as many healths as there are terms. To [`regroup`] by it then pays for itself.
pub(super) fn narrow_side(terms: &[Term]) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| {
        let mut seen = FxHashSet::default();
        let fits = |count| 2 * count <= terms.len();
        terms.iter().all(|term| fits(term.of(side).weights.len()))
            && terms.iter().flat_map(|term| term.of(side).weights.iter()).all(|&(level, _)| {
                seen.insert(level);
                fits(seen.len())
            })
    })
}

/// The same probability as one term for each health of `side`, each with the additions that it took.
pub(super) fn regroup(terms: &[Term], side: Side, sum: &mut Sum) -> impl Iterator<Item = (Term, usize)> {
    let mut parts = Vec::new();
    for term in terms {
        parts.extend(term.of(side).weights.iter().map(|&(level, weight)| (level, weight, term.of(side.opponent()))));
    }
    parts.sort_by_key(|&(level, ..)| level);
    std::iter::from_fn(move || {
        let (level, mut additions) = (parts.last()?.0, 0);
        while let Some((_, weight, theirs)) = parts.pop_if(|part| part.0 == level) {
            theirs.weights.iter().for_each(|&(level, their_weight)| sum.add(level, weight * their_weight));
            additions += theirs.weights.len();
        }
        Some((Term::new(side, Factor::point(level, 1.0), sum.take()), additions))
    })
}
