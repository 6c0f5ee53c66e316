//! A rule that a person can keep in mind: take this option while these few things are so.

use smallvec::SmallVec;

use crate::engine::{Choice, OptionId, Reading, Rules, Shown, Side};

/// Names a [`Reading`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ReadingKey {
    pub member: Option<usize>,
    pub name: &'static str,
}

/// A number that can be read off a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    /// 1 while a combatant is in the fight, and 0 otherwise.
    Present(usize),
    Number(ReadingKey),
    /// 1 for yes.
    Flag(ReadingKey),
    /// 1 if the reading is this word.
    Word(ReadingKey, &'static str),
    /// The first less the second.
    Lead(ReadingKey, ReadingKey),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Condition {
    pub feature: Feature,
    /// Whether the feature must be at least `threshold`, or else under it.
    pub is_at_least: bool,
    pub threshold: f64,
}

pub(super) const MAX_CONDITIONS: usize = 3;
pub(super) type Conditions = SmallVec<[Condition; MAX_CONDITIONS]>;

/// For the heroes. In a list, the first that applies is followed, and with none the play is as usual.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RuleOfThumb {
    pub(super) topic: u32,
    pub(super) option: OptionId,
    pub(super) conditions: Conditions,
}

impl ReadingKey {
    pub(super) fn of(reading: &Reading) -> Self {
        Self { member: reading.member, name: reading.name }
    }

    pub(super) fn read(self, readings: &[Reading]) -> Option<Shown> {
        readings.iter().find(|reading| Self::of(reading) == self).map(|reading| reading.value)
    }

    fn number(self, readings: &[Reading]) -> Option<f64> {
        match self.read(readings)? {
            Shown::Whole(whole) => Some(whole as f64),
            Shown::Real(real) => real.is_finite().then_some(real),
            Shown::Flag(flag) => Some(flag.into()),
            Shown::Word(_) => None,
        }
    }
}

impl Feature {
    /// Those that `readings` have, the plainest first.
    pub(super) fn all_of(readings: &[Reading]) -> impl Iterator<Item = Self> {
        let healths = || readings.iter().filter(|reading| reading.is_health);
        let own = readings.iter().map(|reading| match reading.value {
            Shown::Whole(_) | Shown::Real(_) => Self::Number(ReadingKey::of(reading)),
            Shown::Flag(_) => Self::Flag(ReadingKey::of(reading)),
            Shown::Word(word) => Self::Word(ReadingKey::of(reading), word),
        });
        // In a crowd, leads would outnumber all else and be no help to anyone.
        let lead = match healths().map(ReadingKey::of).collect::<SmallVec<[_; 2]>>()[..] {
            [first, second] => Some(Self::Lead(first, second)),
            _ => None,
        };
        healths().filter_map(|reading| reading.member.map(Self::Present)).chain(own).chain(lead)
    }

    pub(super) fn read(self, readings: &[Reading]) -> Option<f64> {
        match self {
            Self::Present(member) => Some(readings.iter().any(|reading| reading.member == Some(member)).into()),
            Self::Number(key) | Self::Flag(key) => key.number(readings),
            Self::Word(key, word) => key.read(readings).map(|shown| (shown == Shown::Word(word)).into()),
            Self::Lead(first, second) => Some(first.number(readings)? - second.number(readings)?),
        }
    }
}

impl Condition {
    /// A condition on a combatant holds only while it is in the fight. This asks for that alone.
    pub(super) fn presence(self) -> Option<Self> {
        let (Feature::Number(key) | Feature::Flag(key) | Feature::Word(key, _) | Feature::Lead(_, key)) = self.feature
        else {
            return None;
        };
        Some(Self { feature: Feature::Present(key.member?), is_at_least: true, threshold: 1.0 })
    }
}

impl RuleOfThumb {
    pub(super) fn is_open_in(&self, choice: &Choice) -> bool {
        choice.side == Side::Hero && choice.topic == self.topic && choice.options().contains(&self.option)
    }

    pub(super) fn holds_for(&self, readings: &[Reading]) -> bool {
        self.conditions.iter().all(|&Condition { feature, is_at_least, threshold }| {
            feature.read(readings).is_some_and(|value| (value >= threshold) == is_at_least)
        })
    }
}

pub(super) fn first_that_applies<R: Rules>(
    list: &[RuleOfThumb],
    rules: &R,
    state: &R::State,
    choice: &Choice,
) -> Option<OptionId> {
    let mut open = list.iter().filter(|rule| rule.is_open_in(choice)).peekable();
    open.peek()?;
    let readings = rules.readings(state);
    open.find(|rule| rule.holds_for(&readings)).map(|rule| rule.option)
}
