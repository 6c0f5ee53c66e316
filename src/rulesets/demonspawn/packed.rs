//! A plain adventure's state in two words, which the solver copies, hashes and compares far faster than the whole.

use super::state::Position;
use super::{Adventure, Event, Phase, State};
use crate::dice::Dice;
use crate::engine::{Observer, Outcome, Rules, Side, Step};

/// An adventure that [is plain](Adventure::is_plain), with the same steps and a smaller state.
pub(super) struct Packed(pub Adventure);

/// The bits of each number: life points go just past 1,000,000, and the others to 200,000.
const BITS: u32 = 21;
const PHASES: [Phase; 6] =
    [Phase::Meeting, Phase::Initiative, Phase::OpeningTurn, Phase::ClosingTurn, Phase::Stone, Phase::DeathSave];

/// Leaves out what items and magic need.
#[inline(always)]
fn pack(now: &Position) -> [u64; 2] {
    let word = |[a, b, c]: [u32; 3]| u64::from(a) | u64::from(b) << BITS | u64::from(c) << (2 * BITS);
    let small = now.phase as u32 | (now.first as u32) << 3 | u32::from(now.was_saved) << 4 | u32::from(now.enemy) << 5;
    [word([now.lp[0], now.lp[1], small]), word([now.fatigue[0], now.fatigue[1], now.saves_used])]
}

impl Packed {
    #[inline(always)]
    fn unpack(&self, [first, second]: [u64; 2]) -> State {
        let number = |word: u64, position: u32| (word >> (position * BITS)) as u32 & ((1 << BITS) - 1);
        let small = number(first, 2);
        let now = Position {
            lp: [number(first, 0), number(first, 1)],
            fatigue: [number(second, 0), number(second, 1)],
            saves_used: number(second, 2),
            phase: PHASES[(small & 0b111) as usize],
            first: Side::BOTH[(small >> 3 & 1) as usize],
            was_saved: small >> 4 & 1 == 1,
            enemy: (small >> 5) as u8,
            ..self.0.start().now
        };
        State { now, rolled: None }
    }
}

impl Rules for Packed {
    type State = [u64; 2];
    type Event = Event;

    fn start(&self) -> [u64; 2] {
        pack(&self.0.start().now)
    }

    #[inline(always)]
    fn step(&self, packed: &mut [u64; 2], dice: &mut impl Dice, observer: &mut impl Observer<Event>) -> Step {
        let mut state = self.unpack(*packed);
        let step = self.0.step_as(true, &mut state, dice, observer);
        *packed = pack(&state.now);
        step
    }

    fn finish(&self, packed: &[u64; 2], outcome: Outcome, observer: &mut impl Observer<Event>) {
        self.0.finish(&self.unpack(*packed), outcome, observer);
    }
}
