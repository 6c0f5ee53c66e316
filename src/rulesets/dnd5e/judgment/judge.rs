//! What damage and healing are worth to one side as things stand, in hit points of the other side.

use std::cell::Cell;

use smallvec::SmallVec;

use super::appraisal::{Appraisals, Output, Outputs};
use super::estimate::Spread;
use super::race::{Race, Strength, at_least, at_most};
use crate::engine::Side;
use crate::rulesets::dnd5e::effects::{Action, Context};
use crate::rulesets::dnd5e::situation::Situation;
use crate::rulesets::dnd5e::state::Status;
use crate::rulesets::dnd5e::terms::{Aspect, Cost};

/// A party keeps nothing back unless it should outlast its foes this many times over.
const SAFE_MARGIN: f32 = 1.5;
/// With more rounds than this to live, a creature is likely to have another turn.
pub(super) const TIME_TO_WAIT: f32 = 1.8;
/// The worth of a hit point that is restored, as a share of one that is not lost: if it will be needed, and if not.
const HEALING_THAT_IS_NEEDED: f32 = 0.9;
const HEALING_TO_SPARE: f32 = 0.2;

pub(crate) struct Judge<'c, 's> {
    pub(super) situation: Situation<'c, 's>,
    pub(super) appraisals: &'c Appraisals,
    outputs: Outputs<'c>,
    pub(super) race: Race,
    /// The hero who decides, if it keeps something back for later encounters.
    pub(super) paced: Option<usize>,
    pub(super) depth: Cell<u8>,
}

impl<'c, 's> Judge<'c, 's> {
    #[inline(always)]
    pub(super) fn new(situation: Situation<'c, 's>, appraisals: &'c Appraisals, side: Side) -> Self {
        let outputs = appraisals.outputs(situation.cast);
        Self::of(situation, appraisals, race(situation, outputs, side, strengths(situation, outputs)))
    }

    #[inline(always)]
    pub(super) fn of(situation: Situation<'c, 's>, appraisals: &'c Appraisals, race: Race) -> Self {
        Self {
            situation,
            appraisals,
            outputs: appraisals.outputs(situation.cast),
            race,
            paced: None,
            depth: Cell::new(0),
        }
    }

    /// For the side of `who`. It prices what `who` spends by the rest of the day too.
    pub(super) fn for_one(situation: Situation<'c, 's>, appraisals: &'c Appraisals, who: usize) -> Self {
        let (Situation { cast, state }, side) = (situation, situation.status(who).side);
        let mut judge = Self::new(situation, appraisals, side);
        let [ours, theirs] = judge.race.strengths;
        let has_more_to_come = usize::from(state.encounter) + 1 < cast.day.encounters.len();
        let is_paced = has_more_to_come && cast.day.is_paced && side == Side::Hero && who < cast.principals;
        if is_paced && ours.hp * ours.output > SAFE_MARGIN * theirs.hp * theirs.output {
            judge.paced = Some(who);
        }
        judge
    }

    /// Whether the hero who decides keeps something back.
    pub(super) const fn is_paced(&self) -> bool {
        self.paced.is_some()
    }

    pub(super) fn as_the_foes_see_it(&self) -> Self {
        let race = race(self.situation, self.outputs, self.race.side.opponent(), self.race.strengths);
        Self::of(self.situation, self.appraisals, race)
    }

    /// What the slot that `action` takes would do in another use, if there may not be slots enough for both.
    #[inline]
    pub(crate) fn opportunity_cost(&self, who: usize, action: &Action) -> f32 {
        let takes_a_slot = action.slot > 0 && !action.charges.is_empty() && !action.is_of_a_form;
        if takes_a_slot { self.worth_of_the_slot(who, action) } else { 0.0 }
    }

    fn worth_of_the_slot(&self, who: usize, action: &Action) -> f32 {
        let (situation, uses) = (self.situation, &self.output(who).side_uses);
        let (mut slots_left, enough) = (0, (2.0 * self.race.rounds + 2.0) as u32);
        for &left in situation.state.slots(situation.cast, who) {
            slots_left += left;
            if slots_left > enough {
                return 0.0;
            }
        }
        // A reaction only puts off the end, where the other use brings it nearer.
        let share = if action.cost == Cost::Reaction { 1.3 } else { 0.85 };
        let each = uses[usize::from(action.slot)].iter().filter_map(|rival| {
            let other = &situation.cast[rival.action];
            let chances = match rival.often {
                _ if other.key == action.key => return None,
                // The two are weighed against each other as they stand.
                Some(_) if other.cost == Cost::Action && action.cost == Cost::Action => return None,
                Some(often) if other.cost == Cost::Action => often * (self.race.rounds - 0.5),
                Some(often) => often * (self.race.rounds + 0.5),
                None => (self.race.lives[self.race.side as usize] > TIME_TO_WAIT).then_some(1.0)?,
            };
            let guarded = 0.7 * rival.healed + 1.2 * rival.parried * self.incoming(who);
            let is_short = ((chances - slots_left as f32 + 1.5) / 1.5).clamp(0.0, 1.0);
            Some(share * is_short * (rival.dealt + self.own_rate() * guarded))
        });
        each.fold(0.0, at_least)
    }

    /// What a hit point of its own side is worth.
    pub(crate) const fn own_rate(&self) -> f32 {
        self.race.rates[self.race.side as usize]
    }

    #[inline]
    pub(crate) fn output(&self, who: usize) -> &'c Output {
        let status = self.situation.status(who);
        self.outputs.of(status.creature, status.side)
    }

    /// 1 for an ally, and −1 for a foe.
    #[inline]
    pub(super) fn favor(&self, who: usize) -> f32 {
        if self.situation.status(who).side == self.race.side { 1.0 } else { -1.0 }
    }

    /// The worth of a hit point of the side of `who`, and of a point of the damage that it deals.
    #[inline]
    pub(super) fn rates_of(&self, who: usize) -> (f32, f32) {
        let side = self.situation.status(who).side;
        (self.race.rates[side as usize], self.race.rates[side.opponent() as usize])
    }

    /// The worth of a round of the damage of `who`.
    #[inline]
    pub(crate) fn turn_of(&self, who: usize) -> f32 {
        self.output(who).per_round * self.rates_of(who).1
    }

    /// The damage that `who` can expect in a round.
    #[inline]
    pub(super) fn incoming(&self, who: usize) -> f32 {
        let status = self.situation.status(who);
        self.share_of_blows(status.side, !status.derived.is_in_front())
    }

    #[inline]
    fn share_of_blows(&self, side: Side, is_at_the_back: bool) -> f32 {
        let sharers = self.race.strengths[side as usize].count;
        let is_sheltered = sharers > 1.0 && is_at_the_back;
        self.race.strengths[side.opponent() as usize].output / sharers
            * if is_sheltered { 0.6 } else { at_most(sharers, 1.2) }
    }

    /// What it is to the side of `who` that it takes `damage`.
    #[inline]
    pub(crate) fn loss(&self, who: usize, damage: Spread, spills: bool) -> f32 {
        self.stake(who).loss(damage, spills)
    }

    #[inline(always)]
    pub(super) fn stake(&self, who: usize) -> AtStake {
        let status = self.situation.status(who);
        let (hp, output) = (status.total_hp().max(1) as f32, self.output(who).per_round);
        let ((hp_rate, damage_rate), strength) = (self.rates_of(who), &self.race.strengths[status.side as usize]);
        // The hit points of one who deals much for the few that it has count for more.
        let weight = hp_rate * (0.5 + 0.5 * at_most(output * strength.hp / (hp * strength.output), 6.0));
        AtStake { hp, weight, hp_rate, fall: 0.5 * output * damage_rate }
    }

    /// What it is to the side of `who` that it leaves the fight.
    #[inline]
    pub(crate) fn loss_of_all(&self, who: usize) -> f32 {
        let AtStake { hp, weight, fall, .. } = self.stake(who);
        weight * hp + fall
    }

    /// What it is to the side of `who` that it regains `amount`.
    #[inline(never)]
    pub(super) fn healing(&self, who: usize, amount: f32) -> f32 {
        self.wound(who).healing(amount)
    }

    /// The most that it can be worth to restore `hp` among `count` of its own side, if none has under `fewest_hp`.
    #[inline]
    pub(super) fn most_for_healing(&self, hp: f32, count: f32, fewest_hp: u32) -> f32 {
        let needed = at_most(count * self.needed(self.share_of_blows(self.race.side, false), fewest_hp as f32), hp);
        self.own_rate() * (HEALING_THAT_IS_NEEDED * needed + HEALING_TO_SPARE * (hp - needed))
    }

    /// The hit points that a creature is likely to need besides its `hp`, when it takes `incoming` a round.
    #[inline]
    fn needed(&self, incoming: f32, hp: f32) -> f32 {
        at_least(1.5 * incoming * self.race.rounds - hp, 0.0)
    }

    /// Adds those of its own side that can be healed.
    #[inline(never)]
    pub(super) fn list_wounds(&self, wounds: &mut Wounds) {
        for who in self.situation.cast.principals(self.race.side) {
            let Status { vitals, form_hp, .. } = self.situation.status(who);
            let is_hurt = vitals.hp < vitals.max_hp || *form_hp > 0;
            if is_hurt && !vitals.is_dead() && !self.situation.has(Context::of(who), Aspect::ForbidsHealing) {
                wounds.push(self.wound(who));
            }
        }
    }

    #[inline(always)]
    fn wound(&self, who: usize) -> Wound {
        let ((hp, max_hp), rate) = (self.situation.healed_pool(who), self.rates_of(who).0);
        let (hp, max_hp, is_down) = (hp as f32, max_hp as f32, hp == 0);
        if is_down {
            return Wound { who: who as u16, hp, max_hp, needed: 0.0, rates: [rate; 2], waking: self.waking(who) };
        }
        // Hit points that it would not have lost anyway are worth little.
        let needed = self.needed(self.incoming(who), hp);
        let rate = if self.situation.status(who).is_principal { rate } else { 0.2 * rate };
        Wound {
            who: who as u16,
            hp,
            max_hp,
            needed,
            rates: [HEALING_THAT_IS_NEEDED * rate, HEALING_TO_SPARE * rate],
            waking: 0.0,
        }
    }

    /// What it is to the side of `who` that it is back in the fight.
    #[inline(never)]
    fn waking(&self, who: usize) -> f32 {
        let side = self.race.strengths[self.situation.status(who).side as usize];
        self.turn_of(who) * at_most(self.race.rounds, 2.0) + 0.25 * side.output
    }

    /// What hit points on top of its own are to the side of `who`.
    pub(super) fn buffer(&self, who: usize, amount: f32) -> f32 {
        0.8 * self.rates_of(who).0 * amount.min(self.incoming(who) * self.race.rounds)
    }
}

#[inline(always)]
fn strengths(Situation { cast, state }: Situation, outputs: Outputs) -> [Strength; 2] {
    let (principals, summoned) = state.members.split_at(cast.principals);
    let (heroes, enemies) = principals.split_at(cast.heroes);
    let strength = |side, principals: &[Status]| {
        let (mut hp, mut output, mut count) = (0_i64, 0.0, 0_i32);
        let mut add = |status: &Status| {
            if status.derived.is_up {
                hp += i64::from(status.total_hp());
                output += outputs.of(status.creature, side).per_round;
                count += 1;
            }
        };
        principals.iter().for_each(&mut add);
        summoned.iter().filter(|it| it.side == side).for_each(add);
        Strength { hp: hp as f32, output, count: count as f32 }
    };
    [strength(Side::Hero, heroes), strength(Side::Enemy, enemies)]
}

#[inline(always)]
fn race(situation: Situation, outputs: Outputs, side: Side, strengths: [Strength; 2]) -> Race {
    let at_will = || {
        let up = situation.cast.side(side).iter().map(|&who| situation.status(who)).filter(|it| it.derived.is_up);
        up.map(|it| outputs.of(it.creature, side)).map(|output| output.at_will + output.bonus_at_will).sum()
    };
    Race::new(side, strengths, situation.cast.is_a_duel().then(at_will))
}

/// What damage to one creature costs its side.
#[derive(Clone, Copy)]
pub(super) struct AtStake {
    hp: f32,
    /// For each of its own hit points, and for one of another's.
    weight: f32,
    hp_rate: f32,
    /// For its fall, besides.
    fall: f32,
}

impl AtStake {
    #[inline(always)]
    pub(super) fn loss(self, damage: Spread, spills: bool) -> f32 {
        let Self { hp, weight, hp_rate, fall } = self;
        let short = hp - 0.5 - damage.mean;
        if short > 0.0 && short * short >= 3.0 * damage.variance {
            return weight * damage.mean;
        }
        // The damage is taken to be spread evenly, as widely as its variance says.
        let reach = at_least((3.0 * damage.variance).sqrt(), 0.5);
        let falls = at_most((reach - short) / (2.0 * reach), 1.0);
        let past = at_least(damage.mean + reach - hp, 0.0);
        let overkill = if past >= 2.0 * reach { damage.mean - hp } else { past * past / (4.0 * reach) };
        weight * (damage.mean - overkill) + falls * fall + if spills { 0.7 * hp_rate * overkill } else { 0.0 }
    }
}

/// What healing is worth on one creature.
#[derive(Clone, Copy)]
pub(super) struct Wound {
    who: u16,
    hp: f32,
    max_hp: f32,
    /// The hit points that it is likely to need, besides those that it has.
    needed: f32,
    /// For each of those, and for any other.
    rates: [f32; 2],
    waking: f32,
}

pub(super) type Wounds = SmallVec<[Wound; 8]>;

impl Wound {
    #[inline]
    pub(super) fn who(&self) -> usize {
        self.who.into()
    }

    #[inline(always)]
    pub(super) fn healing(&self, amount: f32) -> f32 {
        let regained = at_most(amount, self.max_hp - self.hp);
        let needed = at_most(self.needed, regained);
        self.rates[0] * needed + self.rates[1] * (regained - needed) + self.waking
    }

    /// The hit points that it has under that share of its maximum.
    #[inline(always)]
    pub(super) fn short_of(&self, share: f32) -> f32 {
        at_least(share * self.max_hp - self.hp, 0.0)
    }
}
