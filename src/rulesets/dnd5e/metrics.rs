//! What the ruleset reports besides outcomes and rounds.

use std::sync::LazyLock;

use super::cast::Cast;
use super::day::{Encounter, MAX_ENCOUNTERS};
use super::rating;
use super::state::State;
use super::vitals::{Mark, Vitals};
use crate::engine::{
    Column, Layout, Member, Metric, MetricCaveat, MetricId, MetricKind, Observer, Outcome, Rate, Series, Side, Stage,
};
use crate::rulesets::common::death_saves;

#[derive(Clone, Copy)]
pub(super) enum Counted {
    HeroDowned,
    HeroDied,
    DeathSaveAttempted,
    HeroDamage,
    /// The damage of the enemies comes before it.
    OffHandAttacks = 5,
    HeroLost,
    HeroDamagePerRound,
}

impl Counted {
    const fn id(self) -> MetricId {
        MetricId(self as usize)
    }
}

/// By [`Counted`].
pub(super) const METRICS: &[Metric] = &[
    Metric::share("hero_downed", "A hero falls"),
    Metric::share("hero_died", "A hero dies"),
    Metric::share("death_save_attempted", "Death save needed"),
    Metric::mean("hero_damage", "Damage by heroes"),
    Metric::mean("enemy_damage", "Damage by enemies"),
    Metric::mean("off_hand_attacks", "Off-hand attacks"),
    Metric::share("hero_lost", "A hero is lost"),
    Metric::mean("hero_damage_per_round", "Damage by heroes, a round"),
];

/// The ending of the name and of the label of what each encounter of a day has. A day that ends before counts 0.
const OF_AN_ENCOUNTER: [(&str, &str, MetricKind); 3] = [
    ("passed", "got through", MetricKind::Share),
    ("health_left", "health left", MetricKind::Mean),
    ("slots_left", "slots left", MetricKind::Mean),
];

/// [`METRICS`], and then those of each encounter that a day can have.
static OF_A_DAY: LazyLock<Vec<Metric>> = LazyLock::new(|| {
    let of_encounter = |number| {
        OF_AN_ENCOUNTER.map(|(name, label, kind)| Metric {
            name: format!("encounter_{number}_{name}").leak(),
            label: format!("Encounter {number}: {label}").leak(),
            kind,
        })
    };
    METRICS.iter().copied().chain((1..=MAX_ENCOUNTERS).flat_map(of_encounter)).collect()
});

fn of_encounter(encounter: usize) -> [MetricId; 3] {
    std::array::from_fn(|at| MetricId(METRICS.len() + encounter * OF_AN_ENCOUNTER.len() + at))
}

const SERIES: &[Series] = &[death_saves(Counted::DeathSaveAttempted.id(), &[Counted::DeathSaveAttempted.id()])];

const CAVEATS: &[MetricCaveat] = &[MetricCaveat {
    metric: Counted::HeroDied.id(),
    instead: Counted::HeroLost.id(),
    why: "a lost fight ends before the fallen die, so it is low in a fight that the party is sure to lose",
}];

const DIED: Column = Column::Own(0);
pub(super) const COLUMNS: [Column; 4] = [Column::Fell, Column::HealthLeft, Column::DamageDealt, DIED];
const OWN_COLUMNS: &[Metric] = &[Metric::share("died", "Dies")];

pub(super) fn layout(cast: &Cast) -> Layout {
    let principals = cast.members[..cast.principals].iter();
    let stage = |(at, encounter): (usize, &Encounter)| {
        let ([passed, health_left, slots_left], rating) = (of_encounter(at), cast.ratings.get(at).cloned());
        let is_followed_by_a_rest = encounter.is_followed_by_a_rest;
        Stage { name: cast.enemies_of(at), rating, is_followed_by_a_rest, passed, health_left, slots_left }
    };
    let encounters = &cast.day.encounters;
    let of_the_day = match cast.day.is_one_fight() {
        true => Layout { rating: cast.ratings.first().cloned(), ..Layout::new(METRICS) },
        false => Layout {
            stages: encounters.iter().enumerate().map(stage).collect(),
            rating: rating::of_a_day(&cast.ratings),
            ..Layout::new(&OF_A_DAY[..of_encounter(encounters.len())[0].0])
        },
    };
    Layout {
        rate: Some(Rate { metric: Counted::HeroDamagePerRound.id(), of: Counted::HeroDamage.id() }),
        members: principals.map(|member| Member { name: member.name.clone(), side: member.side }).collect(),
        own_columns: OWN_COLUMNS,
        series: SERIES,
        lead: Some(Counted::HeroLost.id()),
        caveats: CAVEATS,
        ..of_the_day
    }
}

/// Counts that the encounter under way is won, and what the heroes have left.
pub(super) fn count_encounter<E>(cast: &Cast, state: &State, observer: &mut impl Observer<E>) {
    if cast.day.is_one_fight() {
        return;
    }
    let [passed, health_left, slots_left] = of_encounter(state.encounter.into());
    observer.count(passed, 1);
    for who in cast.principals(Side::Hero).filter(|&who| !state.members[who].vitals.is_dead()) {
        observer.count(health_left, state.members[who].vitals.hp.into());
        observer.count(slots_left, state.slots(cast, who).iter().map(|&left| u64::from(left)).sum());
    }
}

/// Counts what is read from the last `vitals` of one creature.
#[inline(always)]
pub(super) fn count_creature<E>(who: usize, vitals: &Vitals, observer: &mut impl Observer<E>) {
    observer.credit(who, Column::HealthLeft, vitals.hp.into());
    observer.credit(who, Column::Fell, vitals.marks.contains(Mark::HasFallen).into());
    observer.credit(who, DIED, vitals.is_dead().into());
}

/// The damage dealt by `side`. It is worked out, because a branch on the side would be mispredicted.
#[inline]
pub(super) const fn damage_by(side: Side) -> MetricId {
    MetricId(Counted::HeroDamage as usize + side as usize)
}

/// Counts what is read from the last `vitals` of the heroes and the enemies, of which the first `heroes` are the heroes'.
#[inline(always)]
pub(super) fn count_ending<'v, E>(
    vitals: impl Iterator<Item = (usize, &'v Vitals)>,
    heroes: usize,
    outcome: Outcome,
    observer: &mut impl Observer<E>,
) {
    let mut of_heroes = enumset::EnumSet::new();
    for (who, vitals) in vitals {
        count_creature(who, vitals, observer);
        if who < heroes {
            of_heroes |= vitals.marks;
        }
    }
    observer.count(Counted::HeroDowned, of_heroes.contains(Mark::HasFallen).into());
    observer.count(Counted::HeroDied, of_heroes.contains(Mark::Dead).into());
    observer.count(Counted::HeroLost, (of_heroes.contains(Mark::Dead) | (outcome == Outcome::Loss)).into());
    observer.count(Counted::DeathSaveAttempted, of_heroes.contains(Mark::HasRolledDeathSave).into());
}

impl From<Counted> for MetricId {
    #[inline]
    fn from(counted: Counted) -> Self {
        counted.id()
    }
}
