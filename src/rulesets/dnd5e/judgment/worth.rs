//! What lastings and other changes are worth, and what an action costs.
//!
//! What lasts is worth its change to the race for as long as it should hold and the race should take.

use std::cell::Cell;

use enumset::EnumSet;

use super::estimate::{Estimate, Spread};
use super::judge::{Judge, TIME_TO_WAIT};
use super::pacing::spends_the_reserve;
use super::race::{MOST_ROUNDS, at_least, at_most};
use crate::rulesets::dnd5e::effects::{Action, Amendment, Change, Context, CreatureId, Effect, Lasting, LastingId};
use crate::rulesets::dnd5e::situation::{Selection, Situation};
use crate::rulesets::dnd5e::state::Active;
use crate::rulesets::dnd5e::terms::{Aspect, Condition, Ending, Phase, Trigger};

/// What a slot would do elsewhere, as a share of its usual worth. In a single fight there is little to save it for.
const THRIFT: f32 = 0.08;
/// A trigger takes its slot from the actions still to come, and has no rival in its own moment.
const THRIFT_OF_TRIGGERS: f32 = 0.25;
/// What is meant for a later encounter is spent only to great effect.
const THRIFT_OF_THE_RESERVE: f32 = 3.0;
/// The usual worth of a use, and of each level of a slot.
const WORTH_OF_A_LEVEL: f32 = 6.0;
/// The worth of making the dying stable, as a share of that of waking them.
const STABILIZING: f32 = 0.1;
/// The most that a hindrance is worth, as a share of the creature's fall.
const NEARLY: f32 = 0.8;
/// The chance that concentration lasts another round.
const CONCENTRATION_HOLDS: f32 = 0.85;

impl Judge<'_, '_> {
    /// What it is to its caster that a spell is not countered. A reaction is cast because it matters.
    pub(super) fn worth_of_casting(&self, context: Context, spell: &Action) -> f32 {
        let amendment = match spell.amendment {
            Some(Amendment::Counter(_)) => self.turn_of(context.other()),
            Some(_) => 0.25 * self.turn_of(context.other()),
            None => 0.0,
        };
        amendment + self.action(context, spell)
    }

    /// What `rider` adds to a hit that has `so_far` damage already.
    pub(crate) fn added_to_a_hit(&self, context: Context, rider: &Effect, so_far: f32, critical: bool) -> f32 {
        let own = self.spread(context, &rider.damage, None);
        let (target, before) = (context.other(), Spread { mean: so_far, variance: 0.0 });
        let after = Spread { mean: so_far + own.mean * if critical { 2.0 } else { 1.0 }, ..own };
        let (stake, is_still_up) = (self.stake(target), so_far < self.situation.shown_hp(target) as f32);
        let besides = match rider.save {
            _ if !is_still_up => 0.0,
            None if !rider.half => self.consequences(context.with_damage(own.mean as u64), rider, None, 1.0),
            _ => self.effect(context, rider, None) - self.damage(context, own, false),
        };
        stake.loss(after, false) - stake.loss(before, false) + besides
    }

    /// What an active lasting is still worth.
    pub(crate) fn active(&self, active: Active) -> f32 {
        let context = Context::of(active.giver()).toward(active.holder());
        let summons = match self.situation.cast[active.lasting].holds_summons {
            true => self.summoned_by(active.giver()),
            false => 0.0,
        };
        summons + self.lasting(context, active.lasting, (active.rounds > 0).then_some(active.rounds))
    }

    /// What is lost when `who` stops concentrating.
    pub(crate) fn concentration(&self, who: usize) -> f32 {
        self.situation.state.sustained_by(self.situation.cast, who).map(|it| self.active(it)).sum()
    }

    fn summoned_by(&self, summoner: usize) -> f32 {
        let members = self.situation.cast.members.iter().enumerate();
        let present = members.filter(|&(who, it)| it.summoner == Some(summoner) && self.situation.derived(who).is_up);
        present.map(|(who, _)| self.summons(summoner, self.situation.status(who).creature, 1.0)).sum()
    }

    fn summons(&self, summoner: usize, creature: CreatureId, count: f32) -> f32 {
        let (cast, side) = (self.situation.cast, self.situation.cast.side_of(summoner));
        let (hp_rate, damage_rate) = self.rates_of(summoner);
        let dealt = count * self.appraisals.output(cast, creature, side).per_round * 0.7 * self.race.rounds;
        let foes = self.race.strengths[side.opponent() as usize];
        let absorbed = (count * cast[creature].average_hp() as f32).min(foes.output * self.race.rounds) * 0.5;
        self.favor(summoner) * (damage_rate * dealt.min(foes.hp) + hp_rate * absorbed)
    }

    /// For a lasting that the creature of `context` gives to the other, with `rounds` to run.
    #[inline(never)]
    fn lasting(&self, context: Context, id: LastingId, rounds: Option<u32>) -> f32 {
        let (situation, holder) = (self.situation, context.other());
        let (lasting, side) = (&situation.cast[id], situation.status(holder).side);
        if lasting.is_record || situation.is_immune(holder, id) {
            return 0.0;
        }
        let puts_out = !lasting.conditions.is_disjoint(Condition::Unconscious | Condition::Petrified)
            || lasting.modifiers.traits.always.contains(Aspect::GainsGone);
        let is_alone = self.race.strengths[side as usize].count <= 1.0 && situation.derived(holder).is_up;
        if puts_out && (is_alone || lasting.ends_on.is_disjoint(Ending::Save | Ending::Help)) {
            return -self.favor(holder) * self.loss_of_all(holder);
        }

        let impact = self.appraisals.impact(situation.cast, id, situation.status(holder).creature, side);
        let (hp_rate, damage_rate) = self.rates_of(holder);
        let always = lasting.modifiers.traits.always;
        let taken = match always.contains(Aspect::GainsRemoved) || puts_out {
            true => -f32::from(u8::from(is_alone)),
            false => impact.taken,
        };
        // What is already lost to other lastings cannot be lost again.
        let is_idle = !situation.derived(holder).can_act && situation.state.on(holder).any(|it| it.lasting != id);
        let (dealt, taken) = if is_idle { (0.3 * impact.dealt, 0.3 * taken) } else { (impact.dealt, taken) };
        let own = lasting.worth.unwrap_or_else(|| damage_rate * dealt - hp_rate * taken * self.incoming(holder));
        let duration = self.duration(context, lasting, rounds, taken);
        let form = lasting.form.map_or(0.0, |form| self.buffer(holder, situation.cast[form].average_hp() as f32));
        let mut granted = 0.0;
        for &action in lasting.actions.iter().filter(|_| lasting.worth.is_none()) {
            granted += self.granted(holder, Selection::new(action, context.giver()), duration, lasting.ends_on);
        }
        // Nothing that befalls a creature is as bad as its fall.
        let in_all =
            if own < 0.0 { at_least(own * duration, -NEARLY * self.loss_of_all(holder)) } else { own * duration };
        self.favor(holder) * (in_all + form) + granted
    }

    /// The rounds for which it can be expected to matter. `taken` is its change to the damage that the holder takes.
    fn duration(&self, context: Context, lasting: &Lasting, rounds: Option<u32>, taken: f32) -> f32 {
        let (situation, holder) = (self.situation, context.other());
        let is_hostile = situation.are_foes(context.giver(), holder);
        let is_one_of_many = self.race.strengths[situation.status(holder).side as usize].count > 1.0;
        let horizon = match (is_hostile, is_one_of_many) {
            (true, true) => 0.75 * self.race.rounds,
            (true, false) => self.race.rounds,
            // One who fights alone and takes less makes the fight longer.
            (false, false) if taken < 0.0 => {
                let side = situation.status(holder).side;
                let own_life = self.race.lives[side as usize] / (1.0 + taken).max(0.25);
                own_life.min(self.race.lives[side.opponent() as usize]).clamp(1.0, MOST_ROUNDS)
            }
            (false, _) => self.race.rounds - 0.5,
        };
        let (ends_on, mut stays, mut share) = (lasting.ends_on, 1.0, 1.0);
        if lasting.concentration {
            stays *= CONCENTRATION_HOLDS;
        }
        if let Some(save) = lasting.save.filter(|_| !ends_on.is_disjoint(Ending::Save | Ending::DamagedSave)) {
            let fails = situation.chance_to_fail(context.reversed(), save);
            stays *= if ends_on.is_superset(Ending::Save | Ending::DamagedSave) { fails * fails } else { fails };
        }
        if ends_on.contains(Ending::Damaged) || (is_hostile && lasting.form.is_some()) {
            (stays, share) = if is_one_of_many { (stays * 0.6, 0.8) } else { (0.0, 0.5) };
        }
        if lasting.escape_dc.is_some() || ends_on.contains(Ending::Help) || lasting.decoys > 0 {
            stays *= 0.6;
        }
        if !ends_on.is_disjoint(Ending::Attack | Ending::Attacked | Ending::Hit | Ending::Cast) {
            (stays, share) = (0.0, 0.5);
        }
        if lasting.conditions == Condition::Prone && !lasting.has_own_rules() {
            (stays, share) = (0.0, 0.2);
        }
        let mut left = rounds.map_or(horizon, |rounds| at_most(horizon, rounds as f32));
        let (mut total, mut chance) = (0.0, 1.0);
        while left > 0.0 && chance > 0.0 {
            total += chance * at_most(left, 1.0);
            (left, chance) = (left - 1.0, chance * stays);
        }
        share * total
    }

    /// For an action that `holder` has for `duration` rounds.
    #[inline(never)]
    fn granted(&self, holder: usize, selection: Selection, duration: f32, ends_on: EnumSet<Ending>) -> f32 {
        let (situation, output) = (self.situation, self.output(holder));
        let action = &situation.cast[selection.action];
        let times = |often: f32| if ends_on.contains(Ending::Use) { often.min(1.0) } else { often };
        let toward = |other: usize| {
            let context = selection.context(action, holder, other);
            let often = action.chance.map_or(1.0, |chance| chance.get());
            if action.triggers.contains(Trigger::FoeTurnStart) && !situation.holds(&action.when, context) {
                return 0.0;
            }
            often * self.action(context, action)
        };
        let mut foes = situation.cast.side(situation.status(holder).side.opponent()).iter().copied();
        let is_up = |&foe: &usize| situation.derived(foe).is_up;
        let is_ours = self.favor(holder) > 0.0;
        let has = |trigger| action.triggers.contains(trigger);
        match action.phase() {
            Some(_) if !is_ours => 0.0,
            Some(_) if action.activities().any(|it| matches!(it.effect.changes[..], [Change::Escape(..)])) => 0.0,
            Some(Phase::Action) => times((duration - 0.5).max(0.0)) * (toward(holder) - output.at_will).max(0.0),
            Some(Phase::Free) => times(duration) * toward(holder).max(0.0),
            Some(_) => times((duration - 0.3).max(0.0)) * (toward(holder) - output.bonus_at_will).max(0.0),
            None if matches!(action.amendment, Some(Amendment::Survive { .. })) => {
                0.3 * self.favor(holder) * self.turn_of(holder)
            }
            None if action.amendment.is_some() => 0.2 * times(duration) * self.favor(holder) * self.turn_of(holder),
            None if has(Trigger::FoeTurnStart) => {
                0.85 * times(duration + 0.5) * foes.filter(is_up).map(toward).sum::<f32>()
            }
            None if has(Trigger::TurnStart) || has(Trigger::TurnEnd) => times(duration) * toward(holder),
            None if has(Trigger::Expire) => toward(holder) * if duration < self.race.rounds - 0.5 { 0.7 } else { 0.0 },
            None if has(Trigger::End) => 0.2 * toward(holder),
            None => foes.find(is_up).map_or(0.0, |foe| 0.7 * times(duration) * toward(foe)),
        }
    }

    #[inline(never)]
    fn rare_change(&self, context: Context, change: &Change, damage: f32) -> f32 {
        let (situation, me, target) = (self.situation, context.me(), context.other());
        let favor = self.favor(target);
        match *change {
            Change::Heal(_) | Change::Lasting(_) => self.change(context, change, damage),
            Change::Revive if situation.status(target).vitals.is_dead() => favor * self.healing(target, 1.0),
            Change::Revive | Change::ReduceMaxHp => 0.0,
            Change::RaiseMaxHp(amount) if situation.status(target).vitals.hp == 0 => {
                favor * self.healing(target, amount as f32)
            }
            Change::RaiseMaxHp(amount) => favor * self.buffer(target, amount as f32),
            Change::TempHp(ref amount) => {
                favor * self.buffer(target, (amount.mean() - situation.status(target).temp_hp as f32).max(0.0))
            }
            Change::Drain(share) => self.favor(me) * self.healing(me, share.get() * damage),
            Change::Drop | Change::Kill => -favor * self.loss_of_all(target),
            Change::Cure(conditions) => {
                let on_target = situation.state.on(target).copied();
                self.ending(on_target.filter(|it| !situation.cast[it.lasting].conditions.is_disjoint(conditions)))
            }
            Change::End(name) => self.ending(situation.named(target, name)),
            Change::Escape(name, dc, ability) => {
                let (mode, bonus) = situation.escape_terms(target, ability);
                mode.chance_to_reach((i64::from(dc) - bonus) as f32) * self.ending(situation.named(target, name))
            }
            // A slot is worth buying only when none is left.
            Change::RestoreSlots(levels) => {
                let mut pools = situation.state.pools[situation.cast.members[me].first_pool..]
                    .iter()
                    .zip(&situation.cast.own(me).pools);
                let restored = situation
                    .slot_to_restore(me, levels)
                    .filter(|_| pools.all(|(&left, pool)| pool.slot == 0 || left == 0));
                restored.map_or(0.0, |(_, slot)| WORTH_OF_A_LEVEL * f32::from(slot))
            }
            Change::Stabilize => favor * STABILIZING * self.healing(target, 0.0),
            Change::PassOn => self.damage(context, Spread { mean: 0.5 * self.incoming(me), variance: 0.0 }, false),
            Change::OneOf(ref effects) => {
                effects.iter().map(|it| self.effect(context, it, None)).sum::<f32>() / effects.len() as f32
            }
            Change::Dispel => 0.8 * self.ending(situation.dispelled(context)),
            Change::Restore(_) => favor * THRIFT * WORTH_OF_A_LEVEL,
            Change::Summon(creature, count) => {
                self.summons(me, creature, situation.free_places(me).take(count.into()).count() as f32)
            }
        }
    }

    /// What it is worth that these lastings end.
    #[inline(never)]
    fn ending(&self, actives: impl Iterator<Item = Active>) -> f32 {
        -actives.map(|active| self.active(active)).sum::<f32>()
    }
}

impl<'c> Estimate<'c> for Judge<'c, '_> {
    #[inline]
    fn situation(&self) -> Situation<'c, '_> {
        self.situation
    }

    #[inline]
    fn depth(&self) -> &Cell<u8> {
        &self.depth
    }

    #[inline]
    fn damage(&self, context: Context, damage: Spread, spills: bool) -> f32 {
        -self.favor(context.other()) * self.loss(context.other(), damage, spills)
    }

    #[inline]
    fn either_damage(&self, context: Context, [(first, one), (second, other)]: [(f32, Spread); 2]) -> f32 {
        let stake = self.stake(context.other());
        -self.favor(context.other()) * (first * stake.loss(one, false) + second * stake.loss(other, false))
    }

    #[inline(always)]
    fn change(&self, context: Context, change: &Change, damage: f32) -> f32 {
        let (cast, target) = (self.situation.cast, context.other());
        match *change {
            Change::Heal(ref amount) => self.favor(target) * self.healing(target, amount.mean()),
            Change::Lasting(id) if self.situation.state.holds(cast, target, cast[id].key) => 0.0,
            Change::Lasting(id) => self.lasting(context, id, cast[id].rounds),
            _ => self.rare_change(context, change, damage),
        }
    }

    /// The chance only grows, so a poor one is not worth the slot yet. With no time left it beats damage that comes too late.
    fn long_shot(&self, chance: f32) -> f32 {
        const PATIENCE: i32 = 7;
        if self.race.lives[self.race.side as usize] > TIME_TO_WAIT { chance.powi(PATIENCE) } else { chance.sqrt() }
    }

    #[inline]
    fn price(&self, action: &Action) -> f32 {
        if action.charges.is_empty() {
            return 0.0;
        }
        let thrift = match self.paced {
            Some(who) if spends_the_reserve(self.situation, self.appraisals, who, action) => THRIFT_OF_THE_RESERVE,
            _ if action.triggers.is_empty() => THRIFT,
            _ => THRIFT_OF_TRIGGERS,
        };
        thrift * WORTH_OF_A_LEVEL * (action.charges.len() as f32 + f32::from(action.slot))
    }
}
