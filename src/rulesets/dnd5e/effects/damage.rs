//! Damage: its dice, and what a creature's defenses leave of it.

use std::ops::BitOrAssign;

use enumset::EnumSet;

use crate::dice::{Dice, Expression, Keep, Term, Weights};
use crate::rulesets::dnd5e::terms::{DamageType, Edition};

/// The limit for the parts of one attack or action.
pub(crate) const MAX_PARTS: usize = 16;

/// Great Weapon Fighting mends faces up to this.
const LOW_FACE: u32 = 2;

/// What becomes of a 1 or a 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum LowFaces {
    #[default]
    Stand,
    RerolledOnce,
    CountAsThree,
}

/// Dice, with their type if they are damage.
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    pub dice: Expression,
    pub kind: Option<DamageType>,
    /// Of its dice alone. Like `variance`, it is for judgment, and only near the truth where some dice are dropped.
    pub mean_roll: f32,
    pub variance: f32,
    pub low_faces: LowFaces,
    /// Unless low faces stand, the totals of its one term from the lowest up: on a hit, and on a critical hit.
    mended_totals: Option<Box<[Weights; 2]>>,
}

impl Part {
    pub(crate) fn new(dice: Expression, kind: Option<DamageType>) -> Self {
        let (mut mean_roll, mut variance) = (0.0, 0.0);
        for term in &dice.terms {
            let (kept, sides, factor) = (term.kept() as f32, term.sides as f32, term.factor as f32);
            mean_roll += factor * kept * (sides + 1.0) / 2.0;
            variance += factor * factor * kept * (sides * sides - 1.0) / 12.0;
        }
        Self { dice, kind, mean_roll, variance, low_faces: LowFaces::Stand, mended_totals: None }
    }

    pub(crate) fn with_great_weapon_fighting(self, edition: Edition) -> Self {
        self.with_low_faces(if edition == Edition::Of2014 { LowFaces::RerolledOnce } else { LowFaces::CountAsThree })
    }

    pub(crate) fn with_low_faces(self, low_faces: LowFaces) -> Self {
        let Some(alike) = self.alike().filter(|_| low_faces != LowFaces::Stand) else { return self };
        let alike = LikeDice { low_faces, ..alike };
        let totals = |dice: LikeDice| dice.ways().and_then(|ways| Weights::new(&ways).ok());
        let mended_totals = totals(alike).zip(totals(alike.doubled())).map(|(hit, twice)| Box::new([hit, twice]));
        let one_die = LikeDice { count: 1, ..alike }.ways().unwrap_or_default();
        let pips: u64 = one_die.iter().zip(1..).map(|(ways, face)| ways * face).sum();
        let mean_roll = alike.count as f32 * pips as f32 / one_die.iter().sum::<u64>() as f32;
        Self { low_faces, mended_totals, mean_roll, ..self }
    }

    /// Rounded up.
    pub(crate) fn with_half_the_dice(&self) -> Self {
        self.with_dice(self.dice.terms.iter().map(Term::halved).collect(), self.dice.constant)
    }

    /// As [`roll`](Self::roll), [`with_half_the_dice`](Self::with_half_the_dice).
    pub(crate) fn roll_half(&self, critical: bool, dice: &mut impl Dice) -> i64 {
        if self.low_faces != LowFaces::Stand {
            return self.with_half_the_dice().roll(critical, dice);
        }
        self.dice
            .terms
            .iter()
            .flat_map(|term| term.halved().repeated(1 + u32::from(critical)))
            .map(|term| term.roll(dice))
            .sum()
    }

    /// `count` dice like its first, and no constant.
    pub(crate) fn like_its_first_die(&self, count: u32) -> Self {
        self.with_dice(self.dice.terms.first().map(|first| Term::new(count, first.sides)).into_iter().collect(), 0)
    }

    fn with_dice(&self, terms: Vec<Term>, constant: i64) -> Self {
        Self::new(Expression { terms, constant }, self.kind).with_low_faces(self.low_faces)
    }

    /// Its dice, if they are all alike.
    #[inline]
    pub(super) fn alike(&self) -> Option<LikeDice> {
        let [Term { count, sides, keep: Keep::All, factor: 1 }] = self.dice.terms[..] else { return None };
        Some(LikeDice { count, sides, low_faces: self.low_faces })
    }

    /// The total of its dice alone. A critical hit rolls each of them twice.
    #[inline]
    pub(crate) fn roll(&self, critical: bool, dice: &mut impl Dice) -> i64 {
        match self.alike() {
            Some(LikeDice { count, sides, low_faces: LowFaces::Stand }) => {
                dice.sum(count << u8::from(critical), sides).into()
            }
            _ => self.roll_unlike(critical, dice),
        }
    }

    #[inline(never)]
    fn roll_unlike(&self, critical: bool, dice: &mut impl Dice) -> i64 {
        let times = 1 + u32::from(critical);
        if let Some(totals) = &self.mended_totals {
            return i64::from(times * self.dice.terms[0].count) + dice.pick(&totals[usize::from(critical)]) as i64;
        }
        if self.low_faces != LowFaces::Stand {
            return (0..times).map(|_| self.roll_mended(dice)).sum();
        }
        self.dice.terms.iter().flat_map(|term| term.repeated(times)).map(|term| term.roll(dice)).sum()
    }

    /// Die by die, for more dice than a table could hold.
    fn roll_mended(&self, dice: &mut impl Dice) -> i64 {
        let Term { count, sides, .. } = self.dice.terms[0];
        let mut die = || match dice.die(sides) {
            ..=LOW_FACE if self.low_faces == LowFaces::RerolledOnce => dice.die(sides),
            ..=LOW_FACE => sides.min(LOW_FACE + 1),
            face => face,
        };
        (0..count).map(|_| i64::from(die())).sum()
    }

    #[inline]
    pub(crate) fn mean(&self) -> f32 {
        self.mean_roll + self.dice.constant as f32
    }

    /// As if its totals were all as likely. It is 0 only if none is enough.
    pub(crate) fn chance_of_at_least(&self, least: i64) -> f32 {
        let (lowest, highest) = (self.dice.lowest(), self.dice.highest());
        ((highest - least + 1) as f32 / (highest - lowest + 1) as f32).clamp(0.0, 1.0)
    }

    /// No less than it can come to, even on a critical hit.
    pub(crate) fn most(&self) -> i64 {
        self.dice.constant + 2 * (self.dice.highest() - self.dice.constant).max(0)
    }
}

/// Dice that are all alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct LikeDice {
    pub count: u32,
    pub sides: u32,
    low_faces: LowFaces,
}

impl LikeDice {
    pub(super) const fn doubled(self) -> Self {
        Self { count: 2 * self.count, ..self }
    }

    /// The ways to roll each total from `count` up, by convolution. None if they overflow.
    pub(super) fn ways(self) -> Option<Vec<u64>> {
        let (low, least) = (LOW_FACE.min(self.sides), self.sides.min(LOW_FACE + 1));
        let ways_to_show = |face| match (self.low_faces, face) {
            (LowFaces::RerolledOnce, ..=LOW_FACE) => u64::from(low),
            (LowFaces::RerolledOnce, _) => u64::from(low + self.sides),
            (LowFaces::CountAsThree, _) if face < least => 0,
            (LowFaces::CountAsThree, _) if face == least => u64::from(least),
            _ => 1,
        };
        (1..=self.sides).map(ways_to_show).sum::<u64>().checked_pow(self.count)?;
        let add_die = |totals: Vec<u64>, _| {
            let mut next = vec![0; totals.len() + self.sides as usize - 1];
            for (total, ways) in totals.iter().enumerate() {
                next[total..]
                    .iter_mut()
                    .zip(1..=self.sides)
                    .for_each(|(next, face)| *next += ways * ways_to_show(face));
            }
            next
        };
        Some((0..self.count).fold(vec![1], add_die))
    }
}

/// The damage types that a resistance, an immunity or a vulnerability covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cover {
    pub always: EnumSet<DamageType>,
    /// Only in attacks that are not magical.
    pub nonmagical: EnumSet<DamageType>,
}

impl Cover {
    #[inline]
    pub(crate) fn against(self, is_mundane_attack: bool) -> EnumSet<DamageType> {
        if is_mundane_attack { self.always | self.nonmagical } else { self.always }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Defenses {
    pub resistances: Cover,
    pub immunities: Cover,
    pub vulnerabilities: Cover,
    /// These heal it. They are among its immunities too.
    pub absorbs: EnumSet<DamageType>,
}

impl Defenses {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Those that it has anything to say about.
    #[inline]
    pub(crate) fn types(&self) -> EnumSet<DamageType> {
        self.resistances.against(true) | self.immunities.against(true) | self.vulnerabilities.against(true)
    }

    /// Damage with no type meets no defense.
    #[inline]
    pub(crate) fn against(&self, kind: Option<DamageType>, is_mundane_attack: bool) -> Reception {
        let covered = |cover: Cover| kind.is_some_and(|kind| cover.against(is_mundane_attack).contains(kind));
        Reception {
            immune: covered(self.immunities),
            resistant: covered(self.resistances),
            vulnerable: covered(self.vulnerabilities),
        }
    }
}

impl BitOrAssign for Defenses {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        let ours = [&mut self.resistances, &mut self.immunities, &mut self.vulnerabilities];
        for (ours, theirs) in ours.into_iter().zip([other.resistances, other.immunities, other.vulnerabilities]) {
            ours.always |= theirs.always;
            ours.nonmagical |= theirs.nonmagical;
        }
        self.absorbs |= other.absorbs;
    }
}

/// How a creature takes one type of damage.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reception {
    pub immune: bool,
    pub resistant: bool,
    pub vulnerable: bool,
}

impl Reception {
    /// `total` is all the damage of the type, which counts as at least 0.
    #[inline]
    pub(crate) fn leaves(self, total: i64) -> u64 {
        let amount = total.max(0) as u64;
        let resisted = if self.resistant { amount / 2 } else { amount };
        match self {
            Self { immune: true, .. } => 0,
            Self { vulnerable: true, .. } => 2 * resisted,
            _ => resisted,
        }
    }

    #[inline]
    pub(crate) fn factor(self) -> f32 {
        const EVEN: i64 = 2;
        self.leaves(EVEN) as f32 / EVEN as f32
    }
}
