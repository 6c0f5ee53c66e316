//! What the hero may do, and what an auto-played hero does.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::magic::Inclination;
use super::state::Position;
use super::{Adventure, Bout, Phase, Spell, State};
use crate::engine::OptionId;
use crate::engine::Side::Hero;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Attack,
    Rest,
    Flee,
    ThrowOrb,
    Cast(Spell),
    /// At the end of a round.
    UseStone,
    /// At the end of a round.
    KeepStone,
}

impl Action {
    /// From what spends least to what spends most, which is how best play breaks ties.
    const ALL: [Self; 13] = [
        Self::Attack,
        Self::Rest,
        Self::KeepStone,
        Self::UseStone,
        Self::Cast(Spell::Timewarp),
        Self::Cast(Spell::Fireball),
        Self::Cast(Spell::Xenophobia),
        Self::Cast(Spell::Armor),
        Self::Cast(Spell::PoisonNeedle),
        Self::Cast(Spell::Invisibility),
        Self::ThrowOrb,
        Self::Flee,
        Self::Cast(Spell::Paralysis),
    ];
    pub(crate) const ITEMS: [Self; 2] = [Self::ThrowOrb, Self::UseStone];

    pub(crate) fn spells() -> impl Iterator<Item = Self> {
        Spell::VARIANTS.iter().copied().map(Self::Cast)
    }

    #[inline]
    pub(crate) fn id(self) -> OptionId {
        OptionId(Self::ALL.iter().position(|&action| action == self).expect("every action is listed") as u32)
    }

    /// The action that has this [`id`](Self::id).
    #[inline]
    pub(crate) fn of(option: OptionId) -> Self {
        Self::ALL[option.0 as usize]
    }

    /// What a menu calls it.
    pub(crate) const fn title(self) -> &'static str {
        match self {
            Self::Attack => "Attack",
            Self::Rest => "Rest",
            Self::Flee => "Flee",
            Self::ThrowOrb => "Throw the Orb",
            Self::Cast(spell) => spell.title(),
            Self::UseStone => "Use the stone",
            Self::KeepStone => "Keep the stone",
        }
    }

    /// As advice gives it.
    pub(super) fn command(self) -> String {
        match self {
            Self::Cast(spell) => format!("Cast {}", spell.title()),
            _ => self.title().to_owned(),
        }
    }
}

/// Why an action cannot be taken now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("you must rest this round")]
    MustRest,
    #[error("you have no Orb to throw")]
    NoOrb,
    #[error("you have no Healing Stone with charges")]
    NoStone,
    #[error("the stone works at the end of a round, on wounds")]
    StoneNotNow,
    #[error("you cannot bring yourself to use magic")]
    Unwilling,
    #[error("already tried")]
    AlreadyTried,
    #[error("needs {0} power")]
    CannotPay(u32),
    #[error("you have no item to use")]
    NoItem,
    #[error("you have no power")]
    NoPower,
    #[error("{0} power pays for no spell that is still untried")]
    NoSpell(u32),
}

impl Adventure {
    /// Whether the hero may take `action` as the next step.
    pub(crate) fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        self.allows(&state.now, self.bout(state), action)
    }

    /// Whether the hero may use any item as the next step.
    pub(crate) fn check_items(&self, state: &State) -> Result<(), Refusal> {
        match Action::ITEMS.map(|item| self.check(state, item)) {
            [Ok(()), _] | [_, Ok(())] => Ok(()),
            [Err(Refusal::NoOrb), Err(Refusal::NoStone)] => Err(Refusal::NoItem),
            [Err(Refusal::NoOrb), refusal] | [refusal, _] => refusal,
        }
    }

    /// Whether the hero may cast any spell as the next step.
    pub(crate) fn check_spells(&self, state: &State) -> Result<(), Refusal> {
        let checked: Vec<_> = Action::spells().map(|spell| self.check(state, spell)).collect();
        match state.now.magic.power {
            _ if checked.contains(&Ok(())) => Ok(()),
            _ if checked.iter().all(|refusal| *refusal == checked[0]) => checked[0],
            0 => Err(Refusal::NoPower),
            power => Err(Refusal::NoSpell(power)),
        }
    }

    /// Every action that the rules allow, whatever the tactics list.
    #[inline]
    pub(super) fn open_actions(&self, now: &Position, bout: &Bout) -> impl Iterator<Item = Action> {
        Action::ALL.into_iter().filter(move |&action| self.allows(now, bout, action).is_ok())
    }

    #[inline]
    fn allows(&self, now: &Position, bout: &Bout, action: Action) -> Result<(), Refusal> {
        let refusal = match action {
            Action::UseStone | Action::KeepStone if now.phase == Phase::Stone => return Ok(()),
            Action::UseStone | Action::KeepStone if now.stone_charges == 0 => Refusal::NoStone,
            Action::UseStone | Action::KeepStone => Refusal::StoneNotNow,
            _ if now.turn() != Some(Hero) => Refusal::NotYourTurn,
            Action::Rest | Action::Flee => return Ok(()),
            _ if bout[Hero].must_rest(now.fatigue[Hero as usize]) => Refusal::MustRest,
            Action::ThrowOrb if !now.carries_orb => Refusal::NoOrb,
            Action::Cast(_) if now.magic.inclination == Inclination::Unwilling => Refusal::Unwilling,
            Action::Cast(spell) if now.magic.has_tried(spell) => Refusal::AlreadyTried,
            Action::Cast(spell) if !self.can_pay(now, spell) => Refusal::CannotPay(spell.cost()),
            Action::Attack | Action::ThrowOrb | Action::Cast(_) => return Ok(()),
        };
        Err(refusal)
    }

    fn can_pay(&self, now: &Position, spell: Spell) -> bool {
        let spare_lp = if self.tactics.sacrifice_lp { now.lp[Hero as usize].saturating_sub(1) } else { 0 };
        now.magic.power + spare_lp >= spell.cost()
    }

    /// The first of the tactics that applies.
    pub(super) fn usual_action(&self, now: &Position, bout: &Bout) -> Action {
        let (tactics, lp) = (&self.tactics, now.lp[Hero as usize]);
        if now.phase == Phase::Stone {
            let is_low = lp < tactics.heal_below.unwrap_or(bout[Hero].max_lp / 2);
            return if is_low { Action::UseStone } else { Action::KeepStone };
        }
        if lp < tactics.flee_below {
            return Action::Flee;
        }
        let orb = (tactics.throw_orb && self.enemies[usize::from(now.enemy)].is_demonspawn).then_some(Action::ThrowOrb);
        let due = tactics.spells.iter().filter(|planned| planned.below.is_none_or(|below| lp < below));
        let mut wanted = orb.into_iter().chain(due.map(|planned| Action::Cast(planned.spell))).chain([Action::Attack]);
        wanted.find(|&action| self.allows(now, bout, action).is_ok()).unwrap_or(Action::Rest)
    }
}
