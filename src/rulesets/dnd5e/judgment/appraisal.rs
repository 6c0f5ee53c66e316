//! What each creature deals in a round, and how each lasting changes that.
//!
//! A lasting is appraised by trying it: it is put on the creature in a copy of the opening state, and the rules' own
//! terms are estimated again. So any modifier that can be written has a worth.

use std::cell::Cell;
use std::sync::OnceLock;

use super::estimate::{Estimate, Spread};
use super::ranking::Rankings;
use crate::engine::Side;
use crate::rulesets::dnd5e::cast::Cast;
use crate::rulesets::dnd5e::effects::{
    Action, ActionId, Activity, Aim, Amendment, Change, Context, CreatureId, LastingId, Move,
};
use crate::rulesets::dnd5e::keys::MAX_SLOT;
use crate::rulesets::dnd5e::situation::{Selection, Situation};
use crate::rulesets::dnd5e::state::{Active, Done, State};
use crate::rulesets::dnd5e::terms::{Condition, Phase, Trigger, Who};
use crate::rulesets::dnd5e::vitals::{Mark, Vitals};

/// The rounds over which a creature's limited actions are spread. What recharges is back for the last.
const ROUNDS: u32 = 4;
/// Nobody counts for nothing.
const LEAST_OUTPUT: f32 = 1.0;

/// Each is worked out when first asked for, and is the same whoever asks.
pub(crate) struct Appraisals {
    /// By stat block and side.
    outputs: OnceLock<Box<[Output]>>,
    /// By stat block and side, and then by lasting.
    impacts: Vec<OnceLock<Box<[OnceLock<Impact>]>>>,
    /// By stat block and side.
    rankings: Vec<Rankings>,
    dangers: OnceLock<Vec<f32>>,
    unhurt: OnceLock<State>,
}

/// The damage that a creature deals.
#[derive(Default)]
pub(crate) struct Output {
    pub per_round: f32,
    /// What its best action and bonus action deal, of those that cost nothing more.
    pub at_will: f32,
    pub bonus_at_will: f32,
    /// By the level of the slot.
    pub side_uses: [Vec<SideUse>; MAX_SLOT as usize + 1],
    /// By phase, the attack that is its best choice against any foe, where it has nothing else to weigh.
    pub obvious: [Option<ActionId>; 5],
    /// What it does, and how often a round.
    mix: Vec<(ActionId, f32)>,
}

/// Those of every stat block, on each side that can have it.
#[derive(Clone, Copy)]
pub(super) struct Outputs<'a>(&'a [Output]);

impl<'a> Outputs<'a> {
    #[inline]
    pub(super) fn of(self, creature: CreatureId, side: Side) -> &'a Output {
        &self.0[cell(creature, side)]
    }
}

/// Another use for a slot, which weighing the options of one moment would not show: a smite, or a Sleep later on.
pub(crate) struct SideUse {
    pub action: ActionId,
    /// The damage that it deals, the hit points that it restores, and the hits that it turns aside.
    pub dealt: f32,
    pub healed: f32,
    pub parried: f32,
    /// The chances for it in a round, or none if it is needed once.
    pub often: Option<f32>,
}

/// What a lasting's conditions and modifiers do to the holder's fight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The change to the damage that it deals in a round.
    pub dealt: f32,
    /// The change to the damage that it takes, as a share.
    pub taken: f32,
}

/// The scale on which a hit point of damage is worth 1, and nothing else is worth anything.
struct Damage<'c, 's> {
    situation: Situation<'c, 's>,
    focus: Option<usize>,
    depth: Cell<u8>,
}

impl<'c, 's> Damage<'c, 's> {
    fn new(cast: &'c Cast, state: &'s State, focus: Option<usize>) -> Self {
        Self { situation: Situation { cast, state }, focus, depth: Cell::new(0) }
    }

    fn of_mix(&self, who: usize, mix: &[(ActionId, f32)]) -> f32 {
        let each = mix.iter().map(|&(id, often)| {
            let (action, selection) = (&self.situation.cast[id], Selection::new(id, who));
            let is_open = action.phase().is_some_and(|phase| self.situation.phases_allowed(who).contains(phase))
                && self.situation.is_allowed(selection.context(action, who, who), action);
            if is_open { often * self.selection(who, selection) } else { 0.0 }
        });
        each.sum()
    }
}

impl<'c> Estimate<'c> for Damage<'c, '_> {
    fn situation(&self) -> Situation<'c, '_> {
        self.situation
    }

    fn depth(&self) -> &Cell<u8> {
        &self.depth
    }

    fn damage(&self, context: Context, damage: Spread, _: bool) -> f32 {
        if self.situation.are_foes(context.me(), context.other()) { damage.mean } else { 0.0 }
    }

    fn change(&self, _: Context, _: &Change, _: f32) -> f32 {
        0.0
    }

    fn price(&self, _: &Action) -> f32 {
        0.0
    }

    fn focus(&self) -> Option<usize> {
        self.focus
    }
}

impl Appraisals {
    pub(crate) fn new(cast: &Cast) -> Self {
        let cells = cast.creatures.len() * Side::BOTH.len();
        Self {
            outputs: OnceLock::new(),
            impacts: blank(cells).collect(),
            rankings: std::iter::repeat_with(Rankings::default).take(cells).collect(),
            dangers: OnceLock::new(),
            unhurt: OnceLock::new(),
        }
    }

    #[inline]
    pub(super) fn rankings(&self, creature: CreatureId, side: Side) -> &Rankings {
        &self.rankings[cell(creature, side)]
    }

    /// By encounter: what its enemies deal in a round times their hit points, which by Lanchester's square law is in
    /// proportion to what they deal in all.
    pub(crate) fn dangers(&self, cast: &Cast) -> &[f32] {
        let danger = |enemies: &[usize]| {
            let output = |&who: &usize| self.output(cast, cast.members[who].creature, Side::Enemy).per_round;
            let hp = |&who: &usize| cast.own(who).average_hp() as f32;
            enemies.iter().map(output).sum::<f32>() * enemies.iter().map(hp).sum::<f32>()
        };
        self.dangers.get_or_init(|| cast.day.encounters.iter().map(|encounter| danger(&encounter.enemies)).collect())
    }

    #[inline]
    pub(super) fn outputs(&self, cast: &Cast) -> Outputs<'_> {
        Outputs(self.outputs.get_or_init(|| appraise_outputs(cast, self)))
    }

    #[inline]
    pub(crate) fn output(&self, cast: &Cast, creature: CreatureId, side: Side) -> &Output {
        self.outputs(cast).of(creature, side)
    }

    #[inline]
    pub(crate) fn impact(&self, cast: &Cast, lasting: LastingId, creature: CreatureId, side: Side) -> Impact {
        let row = self.impacts[cell(creature, side)].get_or_init(|| blank(cast.lastings.len()).collect());
        *row[lasting.0 as usize].get_or_init(|| self.appraise_impact(cast, lasting, creature, side))
    }

    /// The middle of a fight in which nobody is hurt, and the member of `side` who has the stat block in it.
    pub(super) fn trial(&self, cast: &Cast, creature: CreatureId, side: Side) -> (State, usize) {
        let mut state = self.unhurt.get_or_init(|| unhurt(cast)).clone();
        let own = cast.principals(side).find(|&who| cast.members[who].creature == creature);
        let host = own.unwrap_or(cast.side(side)[0]);
        if own.is_none() {
            state.take_form(cast, host, creature);
            state.refresh(cast, host);
        }
        (state, host)
    }

    #[cold]
    fn appraise_impact(&self, cast: &Cast, id: LastingId, creature: CreatureId, side: Side) -> Impact {
        let (lasting, output) = (&cast[id], self.output(cast, creature, side));
        let (before, holder) = self.trial(cast, creature, side);
        let is_charm = lasting.conditions.contains(Condition::Charmed);
        let giver = if is_charm { cast.side(side.opponent())[0] } else { holder };
        let (mut after, mut active) = (before.clone(), Active::new(holder, id, giver));
        active.decoys = lasting.decoys;
        after.insert(cast, active);

        let dealt = |state| Damage::new(cast, state, None).of_mix(holder, &output.mix);
        let dealt_after = lasting.form.map_or_else(|| dealt(&after), |form| self.output(cast, form, side).per_round);
        let taken = |state| {
            let scale = Damage::new(cast, state, Some(holder));
            let by =
                |foe: usize| scale.of_mix(foe, &self.output(cast, cast.members[foe].creature, side.opponent()).mix);
            cast.kinds(side.opponent()).map(by).sum::<f32>()
        };
        let (taken_before, turns_kept) = (taken(&before), 1.0 - lasting.skip_turn.map_or(0.0, |share| share.get()));
        Impact {
            dealt: dealt_after * turns_kept - dealt(&before),
            taken: if taken_before > 0.0 { taken(&after) / taken_before - 1.0 } else { 0.0 },
        }
    }
}

fn blank<T>(count: usize) -> impl Iterator<Item = OnceLock<T>> {
    std::iter::repeat_with(OnceLock::new).take(count)
}

#[inline]
const fn cell(creature: CreatureId, side: Side) -> usize {
    creature.0 as usize * Side::BOTH.len() + side as usize
}

/// The middle of a fight in which nobody is hurt.
fn unhurt(cast: &Cast) -> State {
    let mut state = State::new(cast);
    for who in 0..cast.principals {
        state.bring_on(cast, who);
        let vitals = &mut state.members[who].vitals;
        *vitals =
            Vitals { hp: vitals.max_hp, max_hp: vitals.max_hp, marks: Mark::HasHadATurn.into(), ..Vitals::default() };
        state.refresh(cast, who);
    }
    state.progress.done |= Done::AttackAction;
    state
}

#[cold]
fn appraise_outputs(cast: &Cast, appraisals: &Appraisals) -> Box<[Output]> {
    let cells = (0..cast.creatures.len() as u32).flat_map(|id| Side::BOTH.map(|side| (CreatureId(id), side)));
    let each = cells.map(|(creature, side)| {
        let is_a_foes = cast.kinds(side.opponent()).any(|foe| cast.members[foe].creature == creature);
        if is_a_foes { Output::default() } else { appraise_output(cast, appraisals.trial(cast, creature, side), side) }
    });
    each.collect()
}

fn appraise_output(cast: &Cast, (state, who): (State, usize), side: Side) -> Output {
    let block = &cast[state.members[who].creature];
    let scale = Damage::new(cast, &state, None);
    let options = |phases: &[Phase]| -> Vec<(ActionId, f32)> {
        let variants = phases.iter().flat_map(|&phase| block.menu(phase)).flat_map(|entry| &entry.variants);
        variants.map(|&id| (id, scale.of_mix(who, &[(id, 1.0)]))).filter(|&(_, dealt)| dealt > 0.0).collect()
    };
    let (actions, bonus_actions) = (options(&[Phase::Action]), options(&[Phase::Bonus, Phase::LateBonus]));
    let at_will = |options: &[(ActionId, f32)]| {
        options.iter().filter(|(id, _)| cast[*id].charges.is_empty()).map(|&(_, dealt)| dealt).fold(0.0, f32::max)
    };

    let (free, legendary) = (options(&[Phase::Free]), options(&[Phase::Legendary]));
    let mut left: Vec<_> = block.pools.iter().map(|pool| pool.size).collect();
    let mut mix: Vec<(ActionId, f32)> = Vec::new();
    for round in 1..=ROUNDS {
        if round == ROUNDS {
            left.iter_mut()
                .zip(&block.pools)
                .filter(|(_, pool)| pool.recharge.is_some())
                .for_each(|(left, pool)| *left = pool.size);
        }
        let foes = cast.principals(side.opponent()).count() as u8;
        for (options, mut budget) in
            [(&actions, 1), (&bonus_actions, 1), (&free, 1), (&legendary, block.legendary_actions.min(foes.max(1)))]
        {
            let cost = |id: ActionId| cast[id].legendary_cost.max(1);
            while let Some(&(id, _)) = (options.iter())
                .filter(|&&(id, _)| cost(id) <= budget)
                .filter(|(id, _)| {
                    cast[*id].charges.iter().all(|charge| left[usize::from(charge.pool)] >= charge.amount)
                })
                .max_by(|a, b| (a.1 / f32::from(cost(a.0))).total_cmp(&(b.1 / f32::from(cost(b.0)))))
            {
                budget -= cost(id);
                cast[id].charges.iter().for_each(|charge| left[usize::from(charge.pool)] -= charge.amount);
                match mix.iter_mut().find(|(known, _)| *known == id) {
                    Some((_, often)) => *often += 1.0 / ROUNDS as f32,
                    None => mix.push((id, 1.0 / ROUNDS as f32)),
                }
            }
        }
    }
    let per_round = scale.of_mix(who, &mix).max(LEAST_OUTPUT);
    let uses = side_uses(&scale, who).into_iter().chain(uses_of_the_action(&scale, who, at_will(&actions)));
    let mut side_uses: [Vec<_>; _] = Default::default();
    uses.for_each(|it| side_uses[usize::from(cast[it.action].slot)].push(it));
    let mut obvious = [None; _];
    for phase in Phase::Action | Phase::LateBonus {
        obvious[phase as usize] = obvious_attack(cast, &state, who, phase);
    }
    let (at_will, bonus_at_will) = (at_will(&actions), at_will(&bonus_actions));
    Output { per_round, at_will, bonus_at_will, side_uses, obvious, mix }
}

/// None unless all that `who` can do in `phase` is attack for free, and one way deals the most to each of its foes.
fn obvious_attack(cast: &Cast, state: &State, who: usize, phase: Phase) -> Option<ActionId> {
    let is_an_attack = |step: &Move| matches!(step, Move::Perform(it) if it.attack.is_some() && it.targets.who == Who::Foes && it.is_for_anyone());
    let options: Vec<_> = cast[state.members[who].creature].menu(phase).iter().map(|entry| entry.variants[0]).collect();
    let is_plain = |action: &Action| {
        action.charges.is_empty()
            && action.spell_level.is_none()
            && !action.once_a_turn
            && action.moves.iter().all(is_an_attack)
    };
    options.iter().all(|&id| is_plain(&cast[id])).then_some(())?;
    let outdoes = |best: ActionId, other: ActionId| {
        let dealt = |id, foe| Damage::new(cast, state, Some(foe)).selection(who, Selection::new(id, who));
        let mut foes = cast.kinds(cast.side_of(who).opponent());
        best == other
            || (cast[best].when.is_always()
                && cast[other].activities().all(|it| it.effect.is_empty())
                && foes.all(|foe| dealt(best, foe) >= dealt(other, foe)))
    };
    options.iter().copied().find(|&best| options.iter().all(|&other| outdoes(best, other)))
}

/// Whether it is aimed at foes for its damage.
pub(super) fn is_a_plain_blow(activity: &Activity) -> bool {
    activity.targets.who == Who::Foes && (activity.attack.is_some() || !activity.effect.damage.is_empty())
}

fn side_uses(scale: &Damage, who: usize) -> Vec<SideUse> {
    /// About the share of attacks that hit, and of those that a parry could turn.
    const HIT: f32 = 0.6;
    const TURNED: f32 = 0.25;
    let (cast, creature) = (scale.situation.cast, scale.situation.creature(who));
    let foe = cast.side(cast.side_of(who).opponent())[0];
    let attacks = creature.attack_action.map_or(0, |id| cast[id].moves.len()) as f32;
    let variants = creature
        .responses
        .iter()
        .map(|(_, entry)| entry)
        .chain(creature.menu(Phase::Bonus))
        .flat_map(|entry| &entry.variants);
    let each = variants
        .filter(|&&id| cast[id].slot > 0 && !cast[id].charges.is_empty() && !cast[id].concentration)
        .map(|&id| {
            let action = &cast[id];
            let heals = |change: &Change| if let Change::Heal(amount) = change { amount.mean() } else { 0.0 };
            let parries = matches!(action.amendment, Some(Amendment::Parry(_)));
            SideUse {
                action: id,
                dealt: scale.action(Selection::new(id, who).context(action, who, foe), action),
                healed: action.activities().flat_map(|activity| &activity.effect.changes).map(heals).sum(),
                parried: f32::from(u8::from(parries)),
                often: Some(match () {
                    () if parries => TURNED,
                    () if action.triggers.contains(Trigger::Hit) => HIT * attacks,
                    () => HIT,
                }),
            }
        });
    each.filter(|it| it.dealt + it.healed + it.parried > 0.0).collect()
}

/// What each spell that takes the action gains over `at_will`.
fn uses_of_the_action(scale: &Damage, who: usize, at_will: f32) -> Vec<SideUse> {
    /// About the share of its roll that a pool of hit points is sure of.
    const SURE: f32 = 0.85;
    let situation = scale.situation;
    let variants = situation.creature(who).menu(Phase::Action).iter().flat_map(|entry| &entry.variants);
    let each = variants
        .map(|&id| (id, &situation.cast[id]))
        .filter(|(_, it)| it.slot > 0 && !it.charges.is_empty())
        .map(|(id, action)| {
            let selection = Selection::new(id, who);
            let (dealt, often) = match action.activities().next().map(|activity| &activity.targets.aim) {
                Some(Aim::HpPool(pool))
                    if action.activities().any(|it| puts_out(situation.cast, it))
                        && situation.is_usable(who, selection) =>
                {
                    (SURE * pool.mean(), None)
                }
                _ => (scale.selection(who, selection), Some(1.0)),
            };
            SideUse { action: id, dealt: dealt - at_will, healed: 0.0, parried: 0.0, often }
        });
    each.filter(|it| it.dealt > 0.0).collect()
}

fn puts_out(cast: &Cast, activity: &Activity) -> bool {
    activity.effect.changes.iter().any(|change| match change {
        Change::Lasting(id) => cast[*id].conditions.contains(Condition::Unconscious),
        _ => false,
    })
}
