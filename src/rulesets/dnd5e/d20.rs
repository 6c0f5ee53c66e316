//! The d20, with advantage and disadvantage.

use crate::dice::Dice;

pub(super) const D20: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Straight,
    Advantage,
    Disadvantage,
}

/// What was rolled for one test.
#[derive(Clone, Copy, Debug)]
pub(super) struct Roll {
    pub edge: Edge,
    /// The second is rolled only with an edge.
    pub faces: [u32; 2],
    /// The face that counts.
    pub natural: u32,
}

impl Roll {
    pub(super) const fn straight(natural: u32) -> Self {
        Self { edge: Edge::Straight, faces: [natural; 2], natural }
    }
}

impl Edge {
    /// Any advantage cancels any disadvantage.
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
        if dice.is_exhaustive() {
            let mut reached = 1;
            for &step in steps {
                if !dice.chance(self.ways_to_reach(step), self.ways_to_reach(reached)) {
                    break;
                }
                reached = step;
            }
            return Roll::straight(reached);
        }
        let first = dice.die(D20);
        if self == Self::Straight {
            return Roll::straight(first);
        }
        let second = dice.die(D20);
        let natural = if self == Self::Advantage { first.max(second) } else { first.min(second) };
        Roll { edge: self, faces: [first, second], natural }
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
