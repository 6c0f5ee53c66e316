//! A fight in rough: few enough of them come up that a creature's options can be ranked once for each.

use std::hint::cold_path;

use enumset::EnumSet;

use crate::engine::Side;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::{CreatureId, Lasting, LastingId, NameFilter};
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::state::{Active, Stance, State, Status};
use crate::rulesets::dnd5e::terms::Condition;
use crate::rulesets::dnd5e::vitals::Mark;

/// The steps in which hit points are given. Many kinds of foe would make too many outlines with fine ones.
const OWN_LEVELS: u32 = 3;
const LEVELS_OF_FEW_KINDS: u32 = 4;
const LEVELS_OF_MANY_KINDS: u32 = 2;
const FEW_KINDS: usize = 2;
/// The most tables of foes, and members of one, that an outline tells apart.
const MAX_KINDS: usize = 7;
const MAX_COUNT: u64 = 15;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Outline {
    /// A byte for each table of foes: how many are up, and the level of their hit points. The last is the own side's level.
    sides: u64,
    /// The one lasting that hinders the creature or gives it something to do, and the stat block of its giver.
    held: Option<(LastingId, CreatureId)>,
}

/// A fight as one creature finds it: its outline, and what that leaves out.
pub(super) struct Survey {
    pub outline: Outline,
    /// What the outline has as `held`.
    pub held: Option<Active>,
    /// Whether the outline would mislead about any option.
    pub is_unusual: bool,
    pub weakest_foe: u32,
    /// The lastings of both sides.
    pub lastings: NameFilter,
    pub allies: Needs,
}

/// What a side could use help with.
#[derive(Default)]
pub(super) struct Needs {
    pub is_anyone_low: bool,
    pub is_anyone_dying: bool,
    pub is_anyone_dead: bool,
    pub missing_hp: f32,
    /// Of those who live.
    pub fewest_hp: u32,
    pub conditions: EnumSet<Condition>,
}

impl Needs {
    /// With the level of their hit points, and their lastings.
    #[inline(always)]
    fn of(allies: &[Status]) -> (Self, u64, NameFilter) {
        let (mut needs, mut lastings) = (Self { fewest_hp: u32::MAX, ..Self::default() }, NameFilter::default());
        let (mut hp, mut max_hp) = (0, 0);
        for Status { vitals, derived, .. } in allies {
            if vitals.hp == 0 {
                cold_path();
                needs.is_anyone_dead |= vitals.is_dead() && !vitals.marks.contains(Mark::Absent);
                needs.is_anyone_dying |= !vitals.is_dead();
                if vitals.is_dead() {
                    continue;
                }
            }
            (hp, max_hp) = (hp + u64::from(vitals.hp), max_hp + u64::from(vitals.max_hp));
            needs.is_anyone_low |= vitals.is_bloodied();
            needs.fewest_hp = needs.fewest_hp.min(vitals.hp);
            needs.conditions |= derived.conditions;
            lastings |= derived.held;
        }
        needs.missing_hp = (max_hp - hp) as i64 as f32;
        (needs, level(hp, max_hp, OWN_LEVELS), lastings)
    }

    #[inline]
    pub(super) const fn is_anyone_down(&self) -> bool {
        self.is_anyone_dead | self.is_anyone_dying
    }
}

impl Survey {
    /// Whether the foes of `side` are of few enough kinds to be outlined. A duel needs no outline.
    #[inline]
    pub(super) const fn is_possible(cast: &Cast, side: Side) -> bool {
        !cast.is_a_duel() && cast.tables[side.opponent() as usize] <= MAX_KINDS
    }

    #[inline(always)]
    pub(super) fn of(situation: Situation, who: usize) -> Self {
        let (Situation { cast, state }, status) = (situation, situation.status(who));
        let foes = situation.formation(status.side.opponent());
        let holds_anything = !(status.derived.conditions.is_empty() && status.derived.granted.is_empty());
        let held = if holds_anything { bearing_lasting(situation, who) } else { None };
        let is_misled = holds_anything
            && (held.is_none() || !status.derived.conditions.is_disjoint(Condition::Prone | Condition::Charmed));
        let (allies, own_level, mut lastings) = Needs::of(&state.members[cast.principals(status.side)]);
        let (mut sides, mut weakest_foe) = (own_level << (8 * MAX_KINDS), u32::MAX);

        let levels = levels_of(cast, status.side.opponent());
        let mut up = foes.targets.iter().map(|&foe| situation.status(foe.into())).filter(|it| it.is_principal);
        let mut next = up.next();
        while let Some(Status { table, .. }) = next {
            let (mut hp, mut max_hp, mut count) = (0, 0, 0);
            while let Some(Status { vitals, derived, .. }) = next.filter(|it| it.table == *table) {
                (hp, max_hp, count) = (hp + u64::from(vitals.hp), max_hp + u64::from(vitals.max_hp), count + 1);
                weakest_foe = weakest_foe.min(vitals.hp);
                lastings |= derived.held;
                next = up.next();
            }
            sides |= (count.min(MAX_COUNT) << 4 | level(hp, max_hp, levels)) << (8 * table);
        }
        Self {
            outline: Outline { sides, held: held.map(|it| (it.lasting, cast.members[it.giver()].creature)) },
            held,
            is_unusual: is_misled | foes.has(Stance::Elusive | Stance::Altered),
            weakest_foe,
            lastings,
            allies,
        }
    }
}

/// The lasting that hinders `who` or gives it something to do, if there is just one.
#[inline(never)]
fn bearing_lasting(Situation { cast, state }: Situation, who: usize) -> Option<Active> {
    let has_no_bearing = |it: &Lasting| it.conditions.is_empty() && it.modifiers.traits.phases.is_empty();
    let mut bearing = state.on(who).filter(|it| !has_no_bearing(&cast[it.lasting]));
    bearing.next().filter(|it| it.giver() < cast.principals && bearing.next().is_none()).copied()
}

#[inline(always)]
fn level(hp: u64, max_hp: u64, levels: u32) -> u64 {
    (hp * u64::from(levels)).div_ceil(max_hp.max(1))
}

#[inline]
fn levels_of(cast: &Cast, foes: Side) -> u32 {
    if cast.tables[foes as usize] <= FEW_KINDS { LEVELS_OF_FEW_KINDS } else { LEVELS_OF_MANY_KINDS }
}

impl Outline {
    /// Turns `state`, in which nobody is hurt, into a fight that fits it as `who` sees it.
    pub(super) fn apply(self, cast: &Cast, state: &mut State, who: usize) {
        let (side, mut bytes) = (cast.side_of(who), self.sides.to_le_bytes());
        let own_level = std::mem::take(&mut bytes[MAX_KINDS]);
        for (place, member) in cast.members[..cast.principals].iter().enumerate() {
            let vitals = &mut state.members[place].vitals;
            let (level, levels, under) = match bytes.get_mut(member.table) {
                _ if member.side == side => (own_level, OWN_LEVELS, 0.0),
                Some(byte @ 0x10..) => {
                    *byte -= 0x10;
                    (*byte & 0xf, levels_of(cast, member.side), 0.4)
                }
                _ => {
                    vitals.fall(true);
                    state.refresh(cast, place);
                    continue;
                }
            };
            vitals.hp = ((vitals.max_hp as f32 * (f32::from(level) - under) / levels as f32) as u32).max(1);
        }
        if let Some((lasting, giver)) = self.held {
            let giver = cast.members.iter().position(|member| member.creature == giver).unwrap_or(who);
            let mut active = Active::new(who, lasting, giver);
            active.rounds = cast[lasting].rounds.unwrap_or(0);
            state.insert(cast, active);
        }
    }
}
