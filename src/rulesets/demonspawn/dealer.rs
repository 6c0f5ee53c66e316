//! Deals a single fight its column of the group's [sheet](super::sheet).

use super::sheet::{GENERATORS, GroupKey, LANES, Page, Purpose, ROLLS, Springs};
use super::{Adventure, Phase, State};
use crate::dice::{Dice, Stream, Weights};
use crate::engine::{Dealer, GROUP};

/// Pages are kept for the group's other fights. One that has been pushed out is simply made again.
const KEPT_PAGES: usize = 61;

/// Both sides' bytes, for every fight of the group.
type Line = [[u8; LANES]; 2];

struct KeptPage {
    group: u64,
    page: Page,
    generators: [Stream; GENERATORS],
    lines: Vec<Line>,
}

impl KeptPage {
    #[cold]
    fn add_line(&mut self) {
        let mut line = [[0; LANES]; 2];
        for row in &mut line {
            for (bytes, generator) in row.chunks_exact_mut(8).zip(&mut self.generators) {
                bytes.copy_from_slice(&generator.bits().to_le_bytes());
            }
        }
        self.lines.push(line);
    }
}

/// A step's first 2d6 come from the sheet, and any other roll from the fight's own stream.
pub(super) struct SheetDealer {
    springs: Springs,
    index: u64,
    key: Option<(u64, GroupKey)>,
    kept: Vec<Option<KeptPage>>,
    /// The page being read, its slot in `kept`, and its next line.
    page: Option<Page>,
    slot: usize,
    cursor: usize,
    /// The rolls of the last line read, by side.
    line: [u8; 2],
    /// The rolls that this step may take, a byte each, from the lowest.
    offered: u16,
    own: Option<Stream>,
}

impl SheetDealer {
    #[inline(always)]
    fn read_line(&mut self, state: &State, purpose: Purpose) {
        let page = Page::new(state.now.enemy, state.now.saves_used, purpose);
        if self.page != Some(page) {
            self.turn_to(page);
        }
        let lane = (self.index % GROUP) as usize;
        let Some(kept) = &mut self.kept[self.slot] else { unreachable!("the page was just turned to") };
        loop {
            if self.cursor == kept.lines.len() {
                kept.add_line();
            }
            let [ours, theirs] = &kept.lines[self.cursor];
            self.line = [ROLLS[usize::from(ours[lane])], ROLLS[usize::from(theirs[lane])]];
            self.cursor += 1;
            if self.line[0] != 0 && self.line[1] != 0 {
                return;
            }
        }
    }

    #[inline]
    fn turn_to(&mut self, page: Page) {
        (self.page, self.slot, self.cursor) = (Some(page), page.0 as usize % KEPT_PAGES, 0);
        let group = self.index / GROUP;
        if self.kept[self.slot].as_ref().is_none_or(|kept| (kept.group, kept.page) != (group, page)) {
            self.make(group, page);
        }
    }

    #[cold]
    fn make(&mut self, group: u64, page: Page) {
        let key = self
            .key
            .filter(|(known, _)| *known == group)
            .map_or_else(|| GroupKey::new(self.springs.sheets, group), |(_, key)| key);
        self.key = Some((group, key));
        let generators = std::array::from_fn(|generator| Stream::from_words(key.seed_words(page, generator)));
        let mut lines = self.kept[self.slot].take().map(|old| old.lines).unwrap_or_default();
        lines.clear();
        self.kept[self.slot] = Some(KeptPage { group, page, generators, lines });
    }

    #[inline]
    fn own(&mut self) -> &mut Stream {
        self.own.get_or_insert_with(|| self.springs.streams.stream(self.index))
    }
}

impl Dealer<Adventure> for SheetDealer {
    type Dice = Self;

    fn new(seed: u64) -> Self {
        let kept = std::iter::repeat_with(|| None).take(KEPT_PAGES).collect();
        Self {
            springs: Springs::new(seed),
            index: 0,
            key: None,
            kept,
            page: None,
            slot: 0,
            cursor: 0,
            line: [0; 2],
            offered: 0,
            own: None,
        }
    }

    #[inline]
    fn begin(&mut self, index: u64) {
        (self.index, self.page, self.own) = (index, None, None);
    }

    #[inline(always)]
    fn dice(&mut self, state: &State) -> &mut Self {
        let first = state.now.first;
        self.offered = match state.now.phase {
            Phase::OpeningTurn => {
                self.read_line(state, Purpose::Blows);
                self.line[first as usize].into()
            }
            Phase::ClosingTurn => self.line[first.opponent() as usize].into(),
            Phase::Initiative => {
                self.read_line(state, Purpose::Initiative);
                u16::from_le_bytes(self.line)
            }
            Phase::DeathSave => {
                self.read_line(state, Purpose::DeathSave);
                self.line[0].into()
            }
            Phase::Meeting | Phase::Stone => 0,
        };
        self
    }
}

impl Dice for SheetDealer {
    fn die(&mut self, sides: u32) -> u32 {
        self.own().die(sides)
    }

    #[inline(always)]
    fn sum(&mut self, count: u32, sides: u32) -> u32 {
        if (count, sides) != (2, 6) || self.offered == 0 {
            return self.own().sum(count, sides);
        }
        let [roll, next] = self.offered.to_le_bytes();
        self.offered = next.into();
        roll.into()
    }

    fn chance(&mut self, favorable: u64, total: u64) -> bool {
        self.own().chance(favorable, total)
    }

    fn pick(&mut self, weights: &Weights) -> usize {
        self.own().pick(weights)
    }
}
