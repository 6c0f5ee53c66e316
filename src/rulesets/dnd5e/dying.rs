//! Death saves, and the healing that ends them.

use super::d20::D20;
use super::state::{Mark, Vitals};

pub(super) const DEATH_SAVE_DC: u32 = 10;
/// The successes that make a creature stable, and the failures that kill it.
const DECISIVE: u8 = 3;

/// A death save, with the count that it made.
pub(super) struct DeathSave {
    pub passed: bool,
    pub successes: u8,
    pub failures: u8,
}

impl Vitals {
    #[inline]
    pub(super) fn make_death_save(&mut self, natural: u32) -> DeathSave {
        self.marks.insert(Mark::HasRolledDeathSave);
        match natural {
            1 => self.failures += 2,
            ..DEATH_SAVE_DC => self.failures += 1,
            _ => self.successes += 1,
        }
        let Self { successes, failures, .. } = *self;
        if natural == D20 {
            self.heal(1);
        } else if failures >= DECISIVE {
            self.fall(true);
        } else if successes >= DECISIVE {
            self.marks.insert(Mark::Stable);
            (self.successes, self.failures) = (0, 0);
        }
        DeathSave { passed: natural >= DEATH_SAVE_DC, successes, failures }
    }

    /// Gives the hit points regained. Any at all wake a dying creature, and clear its count.
    pub(super) fn heal(&mut self, amount: i64) -> u32 {
        let healed = amount.clamp(0, (self.max_hp - self.hp).into()) as u32;
        if self.hp == 0 && healed > 0 {
            (self.successes, self.failures) = (0, 0);
            self.marks.remove(Mark::Stable);
        }
        self.hp += healed;
        healed
    }
}
