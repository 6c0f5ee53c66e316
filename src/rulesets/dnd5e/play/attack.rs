//! An attack: its roll, and what may amend that.

use std::hint::cold_path;

use super::hit::Landed;
use super::saves::Stake;
use super::scene::{Scene, seen};
use crate::dice::Dice;
use crate::engine::Side;
use crate::rulesets::dnd5e::d20::{D20, Roll, RollMode, face_to_hit};
use crate::rulesets::dnd5e::effects::{Action, Activity, Amendment, Attack, AttackRoll, Context, Cue};
use crate::rulesets::dnd5e::event::{AttackMade, Happening};
use crate::rulesets::dnd5e::judgment::{Estimate, Judge, Spread};
use crate::rulesets::dnd5e::metrics::Counted;
use crate::rulesets::dnd5e::situation::{AttackTerms, Offer, Situation};
use crate::rulesets::dnd5e::state::Stance;
use crate::rulesets::dnd5e::terms::{Ability, Aspect, Tag, Trigger, modifier};

/// A decoy's AC is this plus its maker's Dexterity modifier.
const DECOY_AC: i64 = 10;

/// An attack roll as it stands.
#[derive(Clone, Copy)]
struct Attempt {
    roll: Roll,
    bonus: i64,
    ac: i64,
    critical_from: u32,
    is_helpless: bool,
    is_at_a_decoy: bool,
    /// With the damage dice that were drawn with it.
    drawn: Option<AttackRoll>,
}

impl Attempt {
    #[inline]
    fn hits(&self) -> bool {
        self.roll.natural >= face_to_hit(self.ac, self.bonus, self.critical_from)
    }

    /// If it hits.
    #[inline]
    const fn is_critical(&self) -> bool {
        self.roll.natural >= self.critical_from || self.is_helpless
    }

    /// By how much it beats the AC.
    fn margin(&self) -> i64 {
        i64::from(self.roll.natural) + self.bonus - self.ac
    }
}

impl<'c> Scene<'c, '_> {
    /// The creature of `context` attacks the other.
    #[inline(always)]
    pub(super) fn attack(&mut self, context: Context, activity: &'c Activity, attack: &'c Attack) {
        let is_special = self.situation().is_modified(context)
            || self.derived(context.me()).traits.cues.has_trigger(Trigger::Attack)
            || self.derived(context.other()).traits.cues.has_trigger(Trigger::Attacked);
        if is_special {
            cold_path();
            return self.attack_with_modifiers(context, activity, attack);
        }
        // This copy is compiled with the plain terms as constants.
        self.attack_on(self.situation().plain_terms(context, attack), activity, attack);
    }

    #[inline(never)]
    fn attack_with_modifiers(&mut self, context: Context, activity: &'c Activity, attack: &'c Attack) {
        if !self.is_lost_before_the_roll(context, attack) {
            self.attack_on(self.situation().attack_terms(context, attack), activity, attack);
        }
    }

    #[inline(always)]
    fn attack_on(&mut self, terms: AttackTerms, activity: &'c Activity, attack: &'c Attack) {
        let (me, target) = (terms.context.me(), terms.context.other());
        if attack.tags.contains(Tag::OffHand) && self.cast.side_of(me) == Side::Hero {
            cold_path();
            self.observer.count(Counted::OffHandAttacks.into(), 1);
        }
        let mut attempt = self.roll_attack(&terms, attack);
        if self.is_told {
            self.tell_of_attack(terms.context, activity, attempt);
        }
        let mut hits = attempt.hits();
        if attempt.is_at_a_decoy {
            if std::mem::take(&mut hits) {
                self.lose_decoy(target);
            }
        } else {
            if !hits && self.awaits(me, Cue::AmendRoll(Trigger::Miss)) {
                (hits, attempt) = self.mend_miss(terms.context, attack, attempt, terms.mode);
            }
            hits = hits && !(self.may_be_parried(target) && self.parry(terms.context, attack, attempt));
        }
        if hits {
            let context = if attempt.is_critical() { terms.context.tagged(Tag::Critical) } else { terms.context };
            self.strike(
                context,
                activity,
                attack,
                Landed { drawn: attempt.drawn, is_power_attack: terms.is_power_attack },
            );
        } else {
            self.miss(terms.context, activity);
        }
    }

    #[cold]
    fn tell_of_attack(&mut self, context: Context, activity: &Activity, attempt: Attempt) {
        self.tell(context.me(), |situation| {
            let Attempt { roll, bonus, ac, is_at_a_decoy, .. } = attempt;
            let helpers = situation.modifiers(context, Aspect::AdvantageAttack).into_iter().map(|it| it.label.clone());
            Happening::Attack(Box::new(AttackMade {
                target: seen(situation, context.other()),
                name: activity.name.clone(),
                is_off_hand: context.is(Tag::OffHand),
                helped_by: helpers.filter(|label| !label.starts_with(char::is_lowercase)).collect(),
                is_at_a_decoy,
                bonus,
                ac,
                roll,
                hit: attempt.hits(),
                critical: attempt.hits() && attempt.is_critical(),
            }))
        });
    }

    /// Lets both creatures answer the attack.
    #[inline]
    fn is_lost_before_the_roll(&mut self, context: Context, attack: &Attack) -> bool {
        if self.awaits(context.me(), Cue::Act(Trigger::Attack)) {
            self.fire(Trigger::Attack, self.situation().attack_terms(context, attack).context);
        }
        let cues = [Cue::Act(Trigger::Attacked), Cue::AmendRoll(Trigger::Attacked)];
        cues.into_iter().any(|cue| self.awaits(context.other(), cue))
            && self.is_warded_off(context.tagged(attack.tags), attack)
    }

    /// Lets the target answer before the roll. Gives whether the attack is lost, as it may be to Sanctuary.
    #[inline(never)]
    fn is_warded_off(&mut self, context: Context, attack: &Attack) -> bool {
        self.fire(Trigger::Attacked, context.reversed());
        let gain = |judge: &Judge<'c, '_>, _: &Action, _: &Amendment| {
            0.3 * judge.loss(context.other(), spread(judge, context, attack), false)
        };
        let is_a_ward = |amendment: &Amendment| matches!(amendment, Amendment::Counter(_));
        !self.derived(context.me()).is_up
            || self.amend(
                (Cue::AmendRoll(Trigger::Attacked), context.reversed()),
                is_a_ward,
                gain,
                |scene, by, amendment| {
                    let &Amendment::Counter(save) = amendment else { return false };
                    let worked = save.is_none_or(|save| scene.save(context, save, Stake::Attack).is_some());
                    scene.tell(context.me(), |_| Happening::Amended { by, rolled: None, worked });
                    worked
                },
            )
    }

    #[inline(always)]
    fn roll_attack(&mut self, terms: &AttackTerms, attack: &Attack) -> Attempt {
        let &AttackTerms { context, mode, critical_from, decoy_faces, .. } = terms;
        let is_at_a_decoy = decoy_faces > 0 && self.dice.chance(decoy_faces.into(), D20.into());
        let dexterity = || modifier(self.situation().creature(context.other()).scores[Ability::Dexterity as usize]);
        let ac = if is_at_a_decoy { DECOY_AC + dexterity() } else { terms.ac };
        let bonus = terms.to_hit + if terms.may_have_more { self.roll_modifiers(context, Aspect::ToHit) } else { 0 };
        let (roll, drawn) = match attack.table.as_ref().filter(|_| mode.may_draw_jointly(&self.dice)) {
            Some(table) => {
                let drawn = self.dice.attack_roll(table);
                (Roll::straight(drawn.natural()), Some(drawn))
            }
            None => (self.roll_d20(context, mode, [face_to_hit(ac, bonus, critical_from), critical_from]), None),
        };
        Attempt {
            roll,
            bonus,
            ac,
            critical_from,
            is_helpless: terms.is_helpless && !is_at_a_decoy,
            is_at_a_decoy,
            drawn,
        }
    }

    #[inline(never)]
    fn roll_d20(&mut self, context: Context, mode: RollMode, steps: [u32; 2]) -> Roll {
        let (situation, dice) = self.situation_and_dice();
        mode.roll_unless(&steps, || margin_matters(situation, context), dice)
    }

    /// Gives whether the attacker turns its miss into a hit, and the roll as it is then.
    #[inline(never)]
    fn mend_miss(
        &mut self,
        context: Context,
        attack: &Attack,
        mut attempt: Attempt,
        mode: RollMode,
    ) -> (bool, Attempt) {
        let (short, is_fumble) = (-attempt.margin(), attempt.roll.natural == 1);
        let need = face_to_hit(attempt.ac, attempt.bonus, attempt.critical_from);
        let chance = |amendment: &Amendment| match amendment {
            Amendment::Add(dice) if !is_fumble => dice.chance_of_at_least(short),
            Amendment::Reroll => mode.chance_to_reach(need as f32),
            Amendment::Succeed => 1.0,
            _ => 0.0,
        };
        let gain = |judge: &Judge<'c, '_>, _: &Action, it: &Amendment| {
            chance(it) * judge.damage(context, spread(judge, context, attack), false)
        };
        let is_mended = self.amend(
            (Cue::AmendRoll(Trigger::Miss), context),
            |it| chance(it) > 0.0,
            gain,
            |scene, by, amendment| {
                let rolled = match amendment {
                    Amendment::Add(dice) => {
                        Some(dice.dice.roll(&mut scene.dice)).inspect(|added| attempt.bonus += added)
                    }
                    Amendment::Reroll => {
                        (attempt.roll, attempt.drawn) = (mode.roll_any_face(&mut scene.dice), None);
                        Some(attempt.roll.natural.into())
                    }
                    _ => None,
                };
                let worked = rolled.is_none() || attempt.hits();
                scene.tell(context.me(), |_| Happening::Amended { by, rolled, worked });
                worked
            },
        );
        (is_mended, attempt)
    }

    #[inline(always)]
    fn may_be_parried(&self, target: usize) -> bool {
        self.awaits(target, Cue::AmendRoll(Trigger::HitBy))
            || self.situation().formation(self.state.members[target].side).has(Stance::Guarding)
    }

    /// Gives whether the target or an ally of its turns the hit into a miss.
    #[inline(never)]
    fn parry(&mut self, context: Context, attack: &Attack, attempt: Attempt) -> bool {
        let (target, margin) = (context.other(), attempt.margin());
        let side = self.state.members[target].side;
        let allies = if self.situation().formation(side).has(Stance::Guarding) { self.cast.side(side) } else { &[] };
        attempt.roll.natural < attempt.critical_from
            && margin >= 0
            && (self.parry_by((target, Trigger::HitBy), context, attack, margin)
                || allies
                    .iter()
                    .any(|&it| it != target && self.parry_by((it, Trigger::AllyHit), context, attack, margin)))
    }

    /// For a hit that beats the AC by `margin`.
    fn parry_by(&mut self, (guard, trigger): (usize, Trigger), context: Context, attack: &Attack, margin: i64) -> bool {
        let (target, cue) = (context.other(), Cue::AmendRoll(trigger));
        let chance = |amendment: &Amendment| match amendment {
            Amendment::Parry(dice) => dice.chance_of_at_least(margin + 1),
            _ => 0.0,
        };
        let gain = |judge: &Judge<'c, '_>, _: &Action, it: &Amendment| {
            chance(it) * judge.loss(target, spread(judge, context, attack), false)
        };
        let apply = |scene: &mut Self, by, amendment: &Amendment| {
            let Amendment::Parry(dice) = amendment else { return false };
            let added = dice.dice.roll(&mut scene.dice);
            scene.tell(target, |_| Happening::Amended { by, rolled: Some(added), worked: added > margin });
            added > margin
        };
        self.awaits(guard, cue)
            && self.amend((cue, context.seen_by(guard).toward(context.me())), |it| chance(it) > 0.0, gain, apply)
    }
}

/// Whether anyone could amend the attack roll of `context` by adding to it or to the AC.
fn margin_matters(situation: Situation, context: Context) -> bool {
    let adds = |offer: &Offer| {
        matches!(situation.cast[offer.variants[0]].amendment, Some(Amendment::Add(_) | Amendment::Parry(_)))
    };
    let can_add = |who, trigger| {
        situation.responses(who, Cue::AmendRoll(trigger)).filter(adds).any(|it| situation.cheapest(it).is_some())
    };
    let mut allies = situation.cast.side(situation.cast.side_of(context.other())).iter();
    can_add(context.me(), Trigger::Miss)
        || can_add(context.other(), Trigger::HitBy)
        || allies.any(|&ally| can_add(ally, Trigger::AllyHit))
}

fn spread<'c>(judge: &impl Estimate<'c>, context: Context, attack: &Attack) -> Spread {
    judge.spread(context, &attack.damage, None)
}
