//! The d20, with advantage and disadvantage. This is the one file that asks which driver rolls it.

use std::hint::cold_path;

use crate::dice::Dice;

pub(super) const D20: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RollMode {
    Straight,
    Advantage,
    Disadvantage,
}

/// What was rolled for one test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    pub mode: RollMode,
    /// The second is not rolled in a straight test.
    pub faces: [u32; 2],
    /// The face that counts.
    pub natural: u32,
}

impl Roll {
    pub(super) const fn straight(natural: u32) -> Self {
        Self { mode: RollMode::Straight, faces: [natural; 2], natural }
    }
}

impl RollMode {
    /// Any advantage cancels any disadvantage.
    #[inline]
    pub(super) const fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Straight,
        }
    }

    /// Rolls for a test whose result changes only at the faces in `steps`, which ascend.
    /// The solver is asked which step is reached, and given that step's face.
    #[inline]
    pub(super) fn roll(self, steps: &[u32], dice: &mut impl Dice) -> Roll {
        self.roll_unless(steps, || false, dice)
    }

    /// As [`roll`](Self::roll), unless `every_face_matters`, as it does when a roll may be amended.
    #[inline]
    pub(super) fn roll_unless(
        self,
        steps: &[u32],
        every_face_matters: impl FnOnce() -> bool,
        dice: &mut impl Dice,
    ) -> Roll {
        if dice.is_exhaustive() && !every_face_matters() {
            cold_path();
            let mut reached = 1;
            for &step in steps {
                if !dice.chance(self.ways_to_reach(step), self.ways_to_reach(reached)) {
                    break;
                }
                reached = step;
            }
            return Roll::straight(reached);
        }
        self.roll_any_face(dice)
    }

    #[inline(always)]
    pub(super) fn roll_any_face(self, dice: &mut impl Dice) -> Roll {
        if self == Self::Straight {
            return Roll::straight(dice.die(D20));
        }
        cold_path();
        self.roll_twice(dice)
    }

    fn roll_twice(self, dice: &mut impl Dice) -> Roll {
        if dice.is_exhaustive() {
            let is_high = self == Self::Advantage;
            return Roll::straight(if is_high { dice.keep_highest(2, D20, 1) } else { dice.keep_lowest(2, D20, 1) });
        }
        let first = dice.die(D20);
        let second = dice.die(D20);
        let natural = if self == Self::Advantage { first.max(second) } else { first.min(second) };
        Roll { mode: self, faces: [first, second], natural }
    }

    /// Whether the d20 is drawn together with the damage. That saves a draw, but would cost the solver its coarse steps.
    #[inline]
    pub(super) fn may_draw_jointly(self, dice: &impl Dice) -> bool {
        self == Self::Straight && !dice.is_exhaustive()
    }

    /// The chance of `face` or more, for any `face`.
    #[inline]
    pub(super) fn chance_to_reach(self, face: f32) -> f32 {
        let under = ((face - 1.0) / D20 as f32).clamp(0.0, 1.0);
        match self {
            Self::Straight => 1.0 - under,
            Self::Advantage => 1.0 - under * under,
            Self::Disadvantage => (1.0 - under) * (1.0 - under),
        }
    }

    /// Of the 400 ways that two d20 can fall, those that give `face` or more. It is at most 21.
    fn ways_to_reach(self, face: u32) -> u64 {
        let (all, under) = (u64::from(D20), u64::from(face - 1));
        match self {
            Self::Straight => (all - under) * all,
            Self::Advantage => all * all - under * under,
            Self::Disadvantage => (all - under) * (all - under),
        }
    }
}

/// The lowest face that reaches `dc`, or 21 if none does.
#[inline]
pub(super) fn face_to_pass(dc: i64, bonus: i64) -> u32 {
    (dc - bonus).clamp(1, i64::from(D20) + 1) as u32
}

/// The lowest face that hits `ac`. A 1 always misses, and a critical always hits.
#[inline]
pub(super) fn face_to_hit(ac: i64, bonus: i64, critical_from: u32) -> u32 {
    (ac - bonus).max(2).min(critical_from.into()) as u32
}
