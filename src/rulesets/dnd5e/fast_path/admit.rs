//! What the fast path can play.
//!
//! It lists what it can, never what it cannot: each struct is taken apart with no `..`, so that a new field does not
//! compile until it is dealt with here, and a new aspect, fact or move is refused.

use std::sync::Arc;

use enumset::{EnumSet, enum_set};

use crate::engine::Side;
use crate::rulesets::dnd5e::cast::{Cast, Creature, HouseRules, Tactics};
use crate::rulesets::dnd5e::d20::{D20, face_to_hit};
use crate::rulesets::dnd5e::effects::{
    Action, ActionId, Activity, Aim, Attack, AttackTable, Circumstance, Context, Effect, Fact, Move, Part, Predicate,
    Reception, Targets,
};
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::state::State;
use crate::rulesets::dnd5e::terms::{Aspect, Row, Tag, Targeting, Trigger, Who};

/// The aspects that it plays, and those that nothing in such a fight asks about.
const ASPECTS: EnumSet<Aspect> = enum_set!(
    Aspect::CriticalFrom
        | Aspect::GainsMagicWeapons
        | Aspect::Initiative
        | Aspect::AdvantageInitiative
        | Aspect::DisadvantageInitiative
        | Aspect::AdvantageSave
        | Aspect::SaveBonus
        | Aspect::GainsEvasion
        | Aspect::GainsFlying
);
/// The most results that one fight works out.
const MAX_RESULTS: usize = 1 << 20;

pub(super) struct Fighter {
    pub creature: Creature,
    pub side: Side,
    pub blows: Vec<Blow>,
}

/// One attack of a turn.
pub(super) struct Blow {
    pub actor: u8,
    pub foes: Side,
    /// The same as a number. Indexed by a side, each field of a lineup is compiled to a choice of two addresses.
    pub lineup: u8,
    pub targeting: Targeting,
    /// Whether it counts as a hero's off-hand attack.
    pub is_counted_off_hand: bool,
    pub table: Arc<AttackTable>,
    /// For each member in turn, the damage of each roll of the table, where no more dice are rolled.
    damage: Box<[u32]>,
    /// None if a hit never rolls more dice.
    pub more: Option<Box<MoreDice>>,
}

impl Blow {
    #[inline(always)]
    pub(super) fn damage_to(&self, target: usize, roll: usize) -> u32 {
        self.damage[target * self.table.rolls().len() + roll]
    }
}

/// For a critical hit on less than a 20, and for a rider such as Sneak Attack.
pub(super) struct MoreDice {
    pub part: Part,
    pub critical_from: u32,
    /// By member: the face that hits it, and how it takes the damage.
    pub against: Vec<(u32, Reception)>,
    pub rider: Option<Rider>,
}

pub(super) struct Rider {
    pub part: Part,
    pub once_a_turn: bool,
    /// Whether it is added when no ally is up, and when one is.
    pub is_added: [bool; 2],
}

pub(super) fn fighters(cast: &Cast) -> Option<Vec<Fighter>> {
    // The edition has had its say in the attacks.
    let HouseRules { edition: _, surprised: None, finish_fallen: false } = cast.house_rules else { return None };
    let (state, mut room) = (State::new(cast), MAX_RESULTS);
    let fighter = |who| {
        let attacks = attacks(cast, cast.own(who))?;
        let blows =
            attacks.into_iter().map(|attack| blow(cast, &state, who, attack, &mut room)).collect::<Option<_>>()?;
        Some(Fighter { creature: cast.own(who).clone(), side: cast.side_of(who), blows })
    };
    (cast.day.is_one_fight() && cast.members.len() == cast.principals && cast.lastings.is_empty())
        .then(|| (0..cast.principals).map(fighter).collect())?
}

/// The attacks of each of its turns.
fn attacks<'c>(cast: &'c Cast, creature: &Creature) -> Option<Vec<&'c Attack>> {
    #[rustfmt::skip]
    let Creature {
        hp, temp_hp: 0, row: Row::Front, modifiers, menus, responses, attack_action, off_hand, precast, tactics,
        targeting: Targeting::Weakest | Targeting::Random | Targeting::First, summons: 0,
        // These it plays.
        ac: _, start_hp: _, initiative: _, death_saves: _,
        // Nothing that it admits asks about these.
        name: _, hit_dice: _, kind: _, size: _, challenge: _, scores: _, saves: _, spell_modifier: _, features: _, pools: _,
        recharges: _,
        legendary_actions: _, weapon: _, is_caster: _, can_disable: _, unplayed_spells: _, actions: _,
    } = creature else { return None };
    let turn: Vec<ActionId> = attack_action.iter().chain(off_hand).copied().collect();
    let is_plain = hp.fixed().is_some()
        && precast.is_empty()
        && modifiers.traits.possible.is_subset(ASPECTS)
        && modifiers.traits.defenses.absorbs.is_empty()
        && modifiers.list.iter().all(|it| it.aspect == Aspect::AdvantageSave || is_fixed(&it.when, false))
        && menus.iter().flatten().flat_map(|entry| &entry.variants).eq(&turn)
        && responses.len() <= 1
        && responses.iter().all(|(_, entry)| rider(&cast[entry.variants[0]]).is_some())
        && (off_hand.is_none() || matches!(tactics, Tactics::InOrder));
    let attack = |step: &'c Move| {
        let Move::Perform(activity) = step else { return None };
        let Activity { name: _, targets, attack, effect } = &**activity;
        attack.as_ref().filter(|_| is_for_anyone(targets, Who::Foes) && effect.is_empty())
    };
    is_plain.then(|| turn.iter().flat_map(|&id| &cast[id].moves).map(attack).collect())?
}

fn is_for_anyone(Targets { who, aim, count, only, immunity, below: _, blocked_by }: &Targets, wanted: Who) -> bool {
    *who == wanted
        && matches!(aim, Aim::Targeting | Aim::Chosen)
        && *count == 1
        && only.is_always()
        && immunity.is_none()
        && blocked_by.is_none()
}

/// Whether it is the same for every roll of one attack, save for whether an ally is up.
fn is_fixed(predicate: &Predicate, may_ask_for_an_ally: bool) -> bool {
    predicate.facts().all(|fact| match fact {
        Fact::Circumstance(Circumstance::Tag(tag)) => tag != Tag::Critical,
        Fact::Circumstance(Circumstance::Ability(_)) => true,
        Fact::Ally => may_ask_for_an_ally,
        _ => false,
    })
}

/// The dice that `action` adds to a hit, if that is all it does.
fn rider(action: &Action) -> Option<&Part> {
    #[rustfmt::skip]
    let Action {
        triggers, when, chance: None, spell_level: None, concentration: false, amendment: None, once_a_turn: _,
        // `is_automatic` and `rider` look at these.
        cost: _, charges: _, moves: _,
        name: _, key: _, origin: _, legendary_cost: _, is_of_a_form: _, slot: _, tags: _, is_quiet: _,
        setting: _, cues: _, is_the_attack_action: _,
    } = action else { return None };
    let Activity { name: _, targets, attack: None, effect } = action.rider()? else { return None };
    #[rustfmt::skip]
    let Effect {
        when: own, is_on_actor: false, fail_by: 0, save: None, save_modes: _, damage, half: false, changes, effects, otherwise,
    } = effect else { return None };
    let is_plain = *triggers == Trigger::Hit
        && action.is_automatic()
        && is_fixed(when, true)
        && is_for_anyone(targets, Who::Target)
        && own.is_always()
        && changes.len() + effects.len() + otherwise.len() == 0;
    let [part] = &damage[..] else { return None };
    (is_plain && part.kind.is_none()).then_some(part)
}

fn blow(cast: &Cast, state: &State, who: usize, attack: &Attack, room: &mut usize) -> Option<Blow> {
    let Attack { table: Some(table), damage, tags, to_hit: _, ability: _, kinds: _ } = attack else { return None };
    let [part] = &damage[..] else { return None };
    *room = room.checked_sub(cast.principals * table.rolls().len())?;
    let (situation, side) = (Situation { cast, state }, cast.side_of(who));
    let context = |target| Context::of(who).toward(target);
    let mut foes = cast.principals(side.opponent());
    let is_choosy = foes.len() > 1 && foes.any(|foe| situation.is_futile(context(foe), attack));
    if is_choosy || tags.contains(Tag::Nonlethal) {
        return None;
    }
    let own = situation.attack_terms(context(who), attack);
    let against = |target| {
        let target = situation.derived(target);
        let reception = target.traits.defenses.against(part.kind, own.context.is_mundane_attack());
        (face_to_hit(target.ac.into(), own.to_hit, own.critical_from), reception)
    };
    let against: Vec<_> = (0..cast.principals).map(against).collect();
    let damage = against.iter().flat_map(|&(need, reception)| {
        let dealt = move |rolled: u8| reception.leaves(i64::from(rolled) + part.dice.constant) as u32;
        table.rolls().iter().map(move |roll| if roll.natural() >= need { dealt(roll.rolled) } else { 0 })
    });

    let rider = cast.own(who).responses.first().map(|(_, entry)| &cast[entry.variants[0]]).and_then(|action| {
        let is_added = [false, true].map(|is_ally_up| {
            let mut state = state.clone();
            state.formations[side as usize].able = if is_ally_up { cast.side(side).len() as u16 } else { 0 };
            Situation { cast, state: &state }.holds(&action.when, without_mode(own.context))
        });
        Some(Rider { part: rider(action)?.clone(), once_a_turn: action.once_a_turn, is_added })
            .filter(|_| is_added != [false; 2])
    });
    let (damage, critical_from) = (damage.collect(), own.critical_from);
    let has_more = rider.is_some() || critical_from < D20;
    Some(Blow {
        actor: who as u8,
        foes: side.opponent(),
        lineup: side.opponent() as u8,
        targeting: cast.own(who).targeting,
        is_counted_off_hand: tags.contains(Tag::OffHand) && side == Side::Hero,
        table: Arc::clone(table),
        damage,
        more: has_more.then(|| Box::new(MoreDice { part: part.clone(), critical_from, against, rider })),
    })
}

/// Every roll here is straight. One who starts the fight dying would seem to give advantage.
fn without_mode(context: Context) -> Context {
    context.untagged(Tag::Advantage | Tag::Disadvantage)
}
