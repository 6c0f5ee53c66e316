//! What a creature could do now, and whether it can pay.

use enumset::EnumSet;
use smallvec::SmallVec;

use super::view::Situation;
use crate::rulesets::dnd5e::cast::Entry;
use crate::rulesets::dnd5e::effects::{Action, ActionId, Context, Cues, Move};
use crate::rulesets::dnd5e::state::{Done, Stage, Stance, State};
use crate::rulesets::dnd5e::terms::{Aspect, Cost, Phase, Trigger};
use crate::rulesets::dnd5e::vitals::Mark;

/// An action that a creature has, in each of its variants.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer<'c> {
    pub variants: &'c [ActionId],
    pub scales: bool,
    /// Whose pools pay: the giver of the lasting that grants it, or the creature itself.
    pub giver: usize,
    pub is_granted: bool,
}

pub(crate) type Offers<'c> = SmallVec<[Offer<'c>; 6]>;

/// One variant of an offer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub action: ActionId,
    giver: u16,
}

impl<'c> Offer<'c> {
    #[inline]
    pub(crate) fn own(entry: &'c Entry, who: usize) -> Self {
        Self { variants: &entry.variants, scales: entry.scales, giver: who, is_granted: false }
    }

    #[inline]
    pub(crate) fn granted(action: &'c ActionId, giver: usize) -> Self {
        Self { variants: std::slice::from_ref(action), scales: false, giver, is_granted: true }
    }

    #[inline]
    pub(crate) const fn select(&self, action: ActionId) -> Selection {
        Selection::new(action, self.giver)
    }
}

impl Selection {
    #[inline]
    pub(crate) const fn new(action: ActionId, giver: usize) -> Self {
        Self { action, giver: giver as u16 }
    }

    #[inline]
    pub(crate) const fn giver(self) -> usize {
        self.giver as usize
    }

    /// The context in which `actor` does it. `other` is the other creature of a trigger, or the actor.
    #[inline]
    pub(crate) fn context(self, action: &Action, actor: usize, other: usize) -> Context {
        Context::new([actor, other, self.giver()], action.setting)
    }
}

/// A creature's own, and then those that its lastings grant.
pub(crate) struct Responses<'c> {
    own: std::slice::Iter<'c, (Cues, Entry)>,
    granted: Vec<Offer<'c>>,
    who: usize,
    cues: Cues,
}

impl<'c> Iterator for Responses<'c> {
    type Item = Offer<'c>;

    #[inline(always)]
    fn next(&mut self) -> Option<Offer<'c>> {
        match self.own.find(|(cues, _)| cues.meets(self.cues)) {
            Some((_, entry)) => Some(Offer::own(entry, self.who)),
            None => self.granted.pop(),
        }
    }
}

impl<'c> Situation<'c, '_> {
    /// Who decides at this stage, and in which phase.
    #[inline]
    pub(crate) fn decision(self) -> Option<(usize, Phase)> {
        match self.state.progress.stage {
            _ if !self.state.frames.is_empty() => None,
            Stage::Decision(phase) => Some((self.state.actor()?, phase)),
            Stage::Legendary(place) => Some((self.cast.legendary[usize::from(place)], Phase::Legendary)),
            _ => None,
        }
    }

    /// Whether there is more to a decision than taking the one thing that costs nothing.
    pub(crate) fn is_open(self, who: usize, phase: Phase) -> bool {
        let cheapest = self.offers(who, phase).filter_map(|offer| self.cheapest(offer));
        let mut usable = cheapest.filter(|&selection| self.is_open_to(who, selection));
        usable.next().is_some_and(|only| !self.cast[only.action].charges.is_empty() || usable.next().is_some())
    }

    /// Whether the next stage takes neither a choice nor, most likely, any dice.
    pub(crate) fn is_uneventful(self) -> bool {
        let state = self.state;
        match state.progress.stage {
            _ if !state.frames.is_empty() => false,
            Stage::HitPoints | Stage::Initiative | Stage::Opening | Stage::ShortRest => false,
            Stage::Decision(_) | Stage::Legendary(_) => {
                !self.decision().is_some_and(|(who, phase)| self.is_open(who, phase))
            }
            Stage::TurnStart | Stage::TurnEnd => state.actor().is_some_and(|who| {
                let has_triggers =
                    !self.cast.triggers.is_disjoint(Trigger::TurnStart | Trigger::TurnEnd | Trigger::FoeTurnStart);
                let recharges = self.creature(who).recharges;
                !(has_triggers || recharges || self.status(who).has_lastings() || self.status(who).vitals.is_dying())
            }),
            Stage::TurnOver => true,
        }
    }

    /// The parts of its turn that `who` has.
    #[inline(always)]
    pub(crate) fn phases_allowed(self, who: usize) -> EnumSet<Phase> {
        let (status, mut phases) = (self.status(who), EnumSet::new());
        if !status.derived.can_act || status.vitals.marks.contains(Mark::Surprised) {
            return phases;
        }
        phases |= Phase::Action | Phase::Free;
        if self.state.progress.bonus_action.is_available() {
            phases |= Phase::Bonus | Phase::LateBonus;
        }
        if !status.derived.traits.possible.is_disjoint(Aspect::ForbidsAction | Aspect::ForbidsBonus) {
            phases -= self.phases_forbidden(who);
        }
        if status.legendary_actions > 0 && self.state.order.get(usize::from(self.state.turn)) != Some(&(who as u32)) {
            phases |= Phase::Legendary;
        }
        phases
    }

    #[cold]
    fn phases_forbidden(self, who: usize) -> EnumSet<Phase> {
        let bans = [
            (Aspect::ForbidsAction, Phase::Action | Phase::Free),
            (Aspect::ForbidsBonus, Phase::Bonus | Phase::LateBonus),
        ];
        bans.into_iter().filter(|&(ban, _)| self.has(Context::of(who), ban)).flat_map(|(_, phases)| phases).collect()
    }

    /// False only if no lasting gives `who` anything to do.
    #[inline]
    pub(crate) fn may_have_granted_offers(self, who: usize) -> bool {
        let status = self.status(who);
        !status.derived.granted.is_empty() | self.formation(status.side).has(Stance::NeedingHelp)
    }

    /// Adds what lastings let `who` do in `phase`: its own, and those of allies that it can end.
    pub(crate) fn add_granted_offers(self, who: usize, phase: Phase, offers: &mut Offers<'c>) {
        // What the action has just granted can be used with a bonus action after it.
        let phases = if phase == Phase::LateBonus { phase | Phase::Bonus } else { phase.into() };
        if !self.derived(who).granted.is_disjoint(phases) {
            for active in self.state.on(who) {
                for id in &self.cast[active.lasting].actions {
                    if self.cast[*id].phase().is_some_and(|it| phases.contains(it)) {
                        offers.push(Offer::granted(id, active.giver()));
                    }
                }
            }
        }
        if phase == Phase::Action && self.formation(self.status(who).side).has(Stance::NeedingHelp) {
            self.add_offers_of_help(who, offers);
        }
    }

    fn add_offers_of_help(self, who: usize, offers: &mut Offers<'c>) {
        for active in self.state.active() {
            if active.holder() != who
                && !self.are_foes(who, active.holder())
                && let Some(help) = &self.cast[active.lasting].help
                && offers.iter().all(|offer| offer.variants != [*help])
            {
                offers.push(Offer::granted(help, who));
            }
        }
    }

    #[inline]
    pub(crate) fn own_offers(self, who: usize, phase: Phase) -> impl Iterator<Item = Offer<'c>> + use<'c> {
        self.creature(who).menu(phase).iter().map(move |entry| Offer::own(entry, who))
    }

    pub(crate) fn offers(self, who: usize, phase: Phase) -> impl Iterator<Item = Offer<'c>> + use<'c> {
        let mut granted = Offers::new();
        self.add_granted_offers(who, phase, &mut granted);
        granted.into_iter().chain(self.own_offers(who, phase))
    }

    /// What `who` has for any of `cues`. It does not borrow the state, which answering one may change.
    #[inline(always)]
    pub(crate) fn responses(self, who: usize, cues: impl Into<Cues>) -> Responses<'c> {
        let (status, cues) = (self.status(who), cues.into());
        let is_awake = status.vitals.hp > 0 || cues.has_trigger(Trigger::Death);
        let own = if is_awake { &self.cast[status.creature].responses[..] } else { &[] };
        let granted = if status.derived.granted_cues.meets(cues) {
            self.granted_responses(who, cues, is_awake)
        } else {
            Vec::new()
        };
        Responses { own: own.iter(), granted, who, cues }
    }

    /// From the last to the first.
    #[inline(never)]
    fn granted_responses(self, who: usize, cues: Cues, is_awake: bool) -> Vec<Offer<'c>> {
        let mut offers = Vec::new();
        // What a foe's lasting does to it goes on while it lies dying.
        for active in self.state.on(who).rev().filter(|active| is_awake || active.giver() != who) {
            for id in self.cast[active.lasting].actions.iter().rev().filter(|&&id| self.cast[id].cues.meets(cues)) {
                offers.push(Offer::granted(id, active.giver()));
            }
        }
        offers
    }

    #[inline(always)]
    pub(crate) fn can_pay(self, giver: usize, action: &Action) -> bool {
        for charge in &action.charges {
            if self.state.pools[State::first_pool(self.cast, giver, action) + usize::from(charge.pool)] < charge.amount
            {
                return false;
            }
        }
        true
    }

    /// The first variant of `offer` that can be paid for.
    #[inline(always)]
    pub(crate) fn cheapest(self, offer: Offer) -> Option<Selection> {
        for &id in offer.variants {
            if self.can_pay(offer.giver, &self.cast[id]) {
                return Some(offer.select(id));
            }
        }
        None
    }

    /// The variants of `offer` that can be paid for. Of those that do the same, only the cheapest.
    #[inline]
    pub(crate) fn affordable(self, offer: Offer) -> impl Iterator<Item = ActionId> {
        let paid_for = offer.variants.iter().copied().filter(move |&id| self.can_pay(offer.giver, &self.cast[id]));
        paid_for.take(if offer.scales { usize::MAX } else { 1 })
    }

    /// Whether the rules let the creature of `context` take `action`, its pools and its targets aside.
    #[inline(always)]
    pub(crate) fn is_allowed(self, context: Context, action: &Action) -> bool {
        let me = context.me();
        let has_its_cost = match action.cost {
            Cost::Reaction => self.can_react(me),
            Cost::Bonus if !action.triggers.is_empty() => self.has_its_bonus_action(me),
            _ => action.legendary_cost == 0 || self.status(me).legendary_actions >= action.legendary_cost,
        };
        if let Some(level) = action.spell_level
            && (!self.fits_the_turn(me, action.cost, level) || self.has(context, Aspect::ForbidsSpells))
        {
            return false;
        }
        has_its_cost
            && !(action.once_a_turn && self.state.used.contains(&(me as u16, action.key)))
            && self.holds(&action.when, context)
    }

    #[inline(never)]
    fn has_its_bonus_action(self, who: usize) -> bool {
        self.state.actor() == Some(who) && self.phases_allowed(who).contains(Phase::Bonus)
    }

    /// With a spell cast as a bonus action, the only other spell of the turn is a cantrip that takes the action.
    #[inline]
    pub(crate) fn fits_the_turn(self, who: usize, cost: Cost, spell_level: u8) -> bool {
        let clashes = match cost {
            Cost::Bonus => self.state.progress.done.contains(Done::LeveledSpell),
            _ => self.state.progress.done.contains(Done::BonusSpell) && spell_level > 0,
        };
        !(clashes && self.state.actor() == Some(who))
    }

    #[inline(always)]
    fn can_react(self, who: usize) -> bool {
        let (status, context) = (self.status(who), Context::of(who));
        status.derived.can_act
            && !status.vitals.marks.contains(Mark::Surprised)
            && (!status.vitals.marks.contains(Mark::HasReacted) || self.has(context, Aspect::GainsExtraReactions))
            && !self.has(context, Aspect::ForbidsReaction)
    }

    /// Whether `actor` can pay for the action and take it.
    #[inline]
    pub(crate) fn is_usable(self, actor: usize, selection: Selection) -> bool {
        self.can_pay(selection.giver(), &self.cast[selection.action]) && self.is_open_to(actor, selection)
    }

    /// Whether the rules let `actor` take the action, and it has someone to aim it at.
    pub(crate) fn is_open_to(self, actor: usize, selection: Selection) -> bool {
        let action = &self.cast[selection.action];
        let context = selection.context(action, actor, actor);
        self.is_allowed(context, action) && self.has_targets(context, action)
    }

    /// An action that opens with an activity of its own needs a target for that one.
    #[inline(always)]
    pub(crate) fn has_targets(self, context: Context, action: &Action) -> bool {
        match action.moves.first() {
            Some(Move::Perform(activity)) => self.has_candidate(context, activity),
            Some(_) => action.moves.iter().any(|step| self.can_make(context, step)),
            None => true,
        }
    }

    #[inline(never)]
    fn can_make(self, context: Context, step: &Move) -> bool {
        match step {
            Move::Perform(activity) => self.has_candidate(context, activity),
            Move::Use(options) => self.first_usable(context, options).is_some(),
            Move::AttackAction => self.creature(context.me()).attack_action.is_some(),
            Move::Weapon => self.creature(context.me()).weapon.is_some(),
            Move::Spell(_) => self.creature(context.me()).is_caster,
        }
    }

    /// For a move that names other actions. They cost their charges, but no part of the turn.
    pub(crate) fn first_usable(self, context: Context, options: &[ActionId]) -> Option<Selection> {
        let mut selections = options.iter().map(|&action| Selection::new(action, context.giver()));
        selections.find(|selection| {
            let action = &self.cast[selection.action];
            let within = selection.context(action, context.me(), context.other());
            self.can_pay(selection.giver(), action)
                && self.is_allowed(within, action)
                && self.has_targets(within, action)
        })
    }

    /// The actor's spells that take an action, and are of `level` at most.
    pub(crate) fn spells_up_to(self, who: usize, level: u8) -> impl Iterator<Item = Offer<'c>> {
        let is_within = move |offer: &Offer| self.cast[offer.variants[0]].spell_level.is_some_and(|it| it <= level);
        self.own_offers(who, Phase::Action).filter(is_within)
    }
}
