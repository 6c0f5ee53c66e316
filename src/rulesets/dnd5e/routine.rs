//! The order of a turn, laid out once for each creature, with only the moves that it has.

use std::sync::Arc;

use super::creature::{Action, Attack, Deed, Volley};
use super::damage::Part;
use super::set::Set;
use super::throw::Throws;
use super::{Cost, Feature};

const IMPROVED_CRITICAL: u32 = 19;

#[derive(Clone, Debug)]
pub(super) enum Move {
    Attack(Arc<Attack>),
    /// If the option cannot be taken, the `attacks` moves that follow it are skipped too.
    Try {
        option: Choice,
        attacks: u8,
    },
}

/// Something that a creature does if it can.
#[derive(Clone, Copy, Debug)]
pub(super) enum Choice {
    /// By position among its actions.
    Action(u8),
    Rage,
    SecondWind,
    AttackAction,
    ActionSurge,
}

impl Move {
    pub(super) fn attack(&self) -> Option<&Attack> {
        if let Self::Attack(attack) = self { Some(attack) } else { None }
    }
}

/// Everything that a creature can do. It has at most 100 actions, and makes at most 100 attacks with one.
pub(super) struct Repertoire<'a> {
    pub features: Set<Feature>,
    pub actions: &'a [Arc<Action>],
    pub attack_action: Vec<Volley>,
    pub off_hand: Option<Attack>,
}

impl Repertoire<'_> {
    pub(super) fn routine(&self, throws: &mut Option<Throws>) -> Vec<Move> {
        let mut volley = |Volley { attack, count }: &Volley| vec![Move::Attack(self.ready(attack, throws)); *count];
        let attack_action: Vec<_> = self.attack_action.iter().flat_map(&mut volley).collect();
        let off_hand = self.off_hand.clone().map(|attack| volley(&Volley { attack, count: 1 }));
        let mut actions = |cost| {
            let costing = (0..).zip(self.actions).filter(|(_, action)| action.cost == cost);
            let moves = costing.flat_map(|(index, action)| match &action.deed {
                Deed::Attacks(attacks) => option(Choice::Action(index), &volley(attacks)),
                _ => option(Choice::Action(index), &[]),
            });
            moves.collect::<Vec<_>>()
        };
        let (bonus_actions, actions) = (actions(Cost::Bonus), actions(Cost::Action));
        let feature = |feature, choice, attacks| self.features.has(feature).then(|| option(choice, attacks));
        let or_else_attack =
            if actions.is_empty() { attack_action.clone() } else { option(Choice::AttackAction, &attack_action) };
        let turn = [
            Some(bonus_actions),
            feature(Feature::Rage, Choice::Rage, &[]),
            feature(Feature::SecondWind, Choice::SecondWind, &[]),
            Some(actions),
            Some(or_else_attack),
            feature(Feature::ActionSurge, Choice::ActionSurge, &attack_action),
            off_hand,
        ];
        turn.into_iter().flatten().flatten().collect()
    }

    /// `attack` as this creature makes it. Without `throws`, every die is rolled by itself.
    fn ready(&self, attack: &Attack, throws: &mut Option<Throws>) -> Arc<Attack> {
        let critical_from =
            if self.features.has(Feature::ImprovedCritical) { IMPROVED_CRITICAL } else { attack.critical_from };
        let mut dealing = |damage: Part, thinned| {
            let throw = damage.pool().and_then(|pool| throws.as_mut()?.of(pool, critical_from));
            Arc::new(Attack { damage, critical_from, throw, thinned, ..attack.clone() })
        };
        let thinned = self.features.has(Feature::Swarm).then(|| dealing(attack.damage.with_half_the_dice(), None));
        dealing(attack.damage.clone(), thinned)
    }
}

fn option(option: Choice, attacks: &[Move]) -> Vec<Move> {
    [&[Move::Try { option, attacks: attacks.len() as u8 }], attacks].concat()
}
