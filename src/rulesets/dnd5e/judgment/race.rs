//! A fight taken for a race, as one side sees it. A hit point of its own is worth the ratio of the two sides' damage a round.

use crate::engine::Side;

pub(super) const MOST_ROUNDS: f32 = 10.0;

/// One side's part in the race.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Strength {
    pub hp: f32,
    pub output: f32,
    pub count: f32,
}

/// Its pairs are by [`Side`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Race {
    pub side: Side,
    pub strengths: [Strength; 2],
    /// What a hit point of each side is worth, and a point of the damage that the other deals.
    pub rates: [f32; 2],
    /// The rounds in which each side would fall.
    pub lives: [f32; 2],
    /// Those that the fight should still take.
    pub rounds: f32,
}

impl Race {
    /// In a duel, `at_will` is what `side` deals in a round when it has nothing left to spend.
    #[inline(always)]
    pub(super) fn new(side: Side, strengths: [Strength; 2], at_will: Option<f32>) -> Self {
        let strengths = strengths.map(|it| Strength {
            hp: at_least(it.hp, 1.0),
            output: at_least(it.output, 1.0),
            count: at_least(it.count, 1.0),
        });
        let (ours, theirs) = (strengths[side as usize], strengths[side.opponent() as usize]);
        let mut rates = [1.0; 2];
        // In a duel its slots are spent in any case, and a round more of life is a round more of its cantrip.
        let gained = at_will.map_or(ours.output, |at_will| 0.65 * at_will + 0.35 * ours.output);
        rates[side as usize] = (gained / theirs.output).clamp(0.25, 4.0);
        // A side of many deals less as they fall, which draws the fight out.
        let life = |own: Strength, foes: Strength| own.hp / foes.output * if foes.count > 1.0 { 1.25 } else { 1.0 };
        let lives = [life(strengths[0], strengths[1]), life(strengths[1], strengths[0])];
        Self { side, strengths, rates, lives, rounds: at_most(lives[0], lives[1]).clamp(1.0, MOST_ROUNDS) }
    }
}

/// One instruction, where `f32::max` takes five to mind NaN.
#[inline(always)]
pub(super) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

#[inline(always)]
pub(super) fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}
