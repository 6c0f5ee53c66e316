//! What happens in a fight, with every number that the log shows.

use super::d20::Roll;
use super::effects::{ActionId, LastingId, Part, Reception, Save};
use super::hands::AttackError;
use super::state::Status;
use super::terms::DamageType;

#[derive(Debug)]
pub(super) struct Event {
    /// Whom it is about, as things stand after it.
    pub who: Seen,
    pub what: Happening,
}

#[derive(Clone, Debug)]
pub(super) struct Seen {
    /// Its place in the cast.
    pub index: usize,
    pub status: Status,
    pub lastings: Vec<LastingId>,
}

#[derive(Debug)]
pub(super) enum Happening {
    HitPoints {
        rolled: i64,
    },
    /// One of a day begins, counted from 0.
    Encounter(u8),
    ShortRest,
    HitDie {
        sides: u32,
        healed: u32,
    },
    Initiative(Roll),
    /// Everyone, in the order of their turns.
    Order(Vec<u32>),
    Recharge {
        pool: String,
        face: u32,
        need: u32,
    },
    /// Its successes and failures, with this roll's.
    DeathSave {
        natural: u32,
        successes: u8,
        failures: u8,
    },
    StoodUp,
    LostTurn,
    /// The option that it takes and then the others from the best down, each with its worth.
    Weighed(Vec<(ActionId, f32)>),
    Used(ActionId),
    Refused(AttackError),
    Attack(Box<AttackMade>),
    /// A trigger has changed a roll, by adding or by rolling anew.
    Amended {
        by: ActionId,
        rolled: Option<i64>,
        worked: bool,
    },
    LostDecoy,
    /// Damage that is rolled once, for all who must save against it.
    Rolled(Vec<Amount>),
    /// The hit points that a spell can affect.
    HpPool(i64),
    Damage(Box<Damage>),
    Healed {
        amount: Amount,
        healed: u32,
        woke: bool,
    },
    TempHp,
    MaxHp,
    Survived,
    Stabilized,
    Fell {
        left_over: u64,
    },
    /// It was hurt while it lay at 0 hit points, or was slain by other than damage.
    Worsened,
    /// `roll` is none if the save fails by itself.
    Save {
        save: Save,
        roll: Option<Roll>,
        bonus: i64,
        passed: bool,
    },
    Check {
        purpose: &'static str,
        dc: i64,
        roll: Roll,
        bonus: i64,
        passed: bool,
    },
    Gained(LastingId),
    Immune(LastingId),
    Lost(LastingId),
    Appeared,
    Vanished,
}

#[derive(Debug)]
pub(super) struct AttackMade {
    pub target: Seen,
    pub name: String,
    pub is_off_hand: bool,
    /// The features that give it advantage.
    pub helped_by: Vec<String>,
    pub is_at_a_decoy: bool,
    pub bonus: i64,
    pub ac: i64,
    pub roll: Roll,
    pub hit: bool,
    pub critical: bool,
}

/// One term of some damage or healing.
#[derive(Clone, Debug)]
pub(super) enum Amount {
    /// `rolled` is the total of the dice, and `label` the feature that adds them.
    Dice { part: Part, kind: Option<DamageType>, rolled: i64, critical: bool, label: Option<String> },
    /// What was rolled for a save.
    Saved { kind: Option<DamageType>, total: i64, halved: bool },
}

impl Amount {
    pub(super) const fn kind(&self) -> Option<DamageType> {
        let (Self::Dice { kind, .. } | Self::Saved { kind, .. }) = *self;
        kind
    }

    /// The types of `amounts`, each once, in the order in which they were rolled.
    pub(super) fn kinds(amounts: &[Self]) -> impl Iterator<Item = Option<DamageType>> {
        let kinds = || amounts.iter().map(Self::kind);
        kinds().enumerate().filter(move |&(at, kind)| kinds().take(at).all(|it| it != kind)).map(|(_, kind)| kind)
    }
}

/// The damage of one hit or effect, as one creature took it.
#[derive(Debug)]
pub(super) struct Damage {
    pub amounts: Vec<Amount>,
    /// Each type, with its total before defenses.
    pub types: Vec<(Option<DamageType>, i64, Reception)>,
    /// What got past its defenses, and what was left of that when it had been lessened.
    pub past_defenses: u64,
    pub total: u64,
    pub hp_left: u64,
}
