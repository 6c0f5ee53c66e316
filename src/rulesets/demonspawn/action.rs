//! What the hero may do, and what an auto-played hero does.

use serde::{Deserialize, Serialize};

use super::magic::Inclination;
use super::state::Position;
use super::{Adventure, Bout, Phase, Spell, State};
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
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tactics {
    pub flee_below: u32,
    /// None for half of the maximum.
    pub heal_below: Option<u32>,
    pub throw_orb: bool,
    pub sacrifice_lp: bool,
    pub spells: Vec<PlannedSpell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlannedSpell {
    pub spell: Spell,
    /// Wait until life points are under this.
    pub below: Option<u32>,
}

impl Adventure {
    /// Whether the hero may take `action` as the next step.
    pub(crate) fn check(&self, state: &State, action: Action) -> Result<(), Refusal> {
        self.allows(&state.now, self.bout(state), action)
    }

    /// What the tactics would do, if the next step is the hero's to choose.
    pub(crate) fn suggestion(&self, state: &State) -> Option<Action> {
        (state.turn() == Some(Hero) || state.now.phase == Phase::Stone)
            .then(|| self.choose(&state.now, self.bout(state)))
    }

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
    pub(super) fn choose(&self, now: &Position, bout: &Bout) -> Action {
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
