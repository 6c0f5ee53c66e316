//! An attack: its target, its roll and its damage.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::Continue;

use super::Condition::{Frightened, Paralyzed, Poisoned, Prone, Restrained, Stunned};
use super::creature::Attack;
use super::d20::{Edge, Roll};
use super::event::{Event, Happening, Source, Swing};
use super::harm::Harm;
use super::metrics::{Counted, off_hand_attacks};
use super::scene::{Flow, Scene};
use super::state::{Mark, Scale};
use super::{Feature, Hand, Targeting};
use crate::dice::Dice;
use crate::engine::Observer;

impl<S: Scale, D: Dice, O: Observer<Event>> Scene<'_, S, D, O> {
    /// An attack of the creature's routine. One with the off hand follows the Attack action, and spends the bonus action.
    pub(super) fn make_attack(&mut self, attack: &Attack) -> Flow {
        if attack.hand == Hand::Off {
            if self.state.progress.passed_up_attack {
                return Continue(());
            }
            if let Err(refusal) = attack.hand.pay(&mut self.state.progress.bonus_action) {
                self.tell(self.actor, || Happening::Refused(refusal));
                return Continue(());
            }
            self.observer.count(Counted::OffHandAttacks, off_hand_attacks(attack.hand, self.me().side));
        }
        let target = self.choose_target();
        self.attack(attack, target)
    }

    #[inline(always)]
    pub(super) fn choose_target(&mut self) -> usize {
        if S::IS_DUEL {
            return usize::from(self.actor == 0);
        }
        let (targeting, foes) = (self.me().targeting, self.state.lineup(self.me().side.opponent()));
        if targeting == Targeting::Strongest {
            return foes.strongest(self.state.vitals.as_ref()).into();
        }
        // The sides take turns in no pattern, so a die with one side costs less than a branch on who needs a die.
        let sides = select_unpredictable(targeting == Targeting::Random, foes.standing().len(), 1);
        let drawn = foes.standing()[self.dice.die(sides as u32) as usize - 1];
        select_unpredictable(targeting == Targeting::Weakest, foes.weakest(), drawn).into()
    }

    #[inline(never)]
    pub(super) fn attack(&mut self, attack: &Attack, target: usize) -> Flow {
        let features = self.me().features;
        let attack = attack.thinned.as_deref().filter(|_| self.vitals(self.actor).is_at_half()).unwrap_or(attack);
        let smells_blood =
            features.has(Feature::BloodFrenzy) && !attack.ranged && self.vitals(target).hp < self.vitals(target).max_hp;
        let is_reckless = attack.is_brawny && features.has(Feature::RecklessAttack);
        if is_reckless {
            self.vitals_mut(self.actor).marks.insert(Mark::Reckless);
        }
        let in_a_pack = features.has(Feature::PackTactics) && self.has_active_ally();
        let edge = self.edge(attack, target, is_reckless || in_a_pack || smells_blood);
        let is_helpless = !attack.ranged && self.vitals(target).conditions.has(Paralyzed);
        let need = attack.need(self.creatures[target].ac);

        let (roll, thrown) = match &attack.throw {
            Some(throw) if edge == Edge::Straight && !is_helpless && !self.dice.is_exhaustive() => {
                let fall = throw.falls()[throw.pick(self.dice)];
                (Roll::straight(fall.natural), Some(fall.rolled))
            }
            _ => (edge.roll(&[need, attack.critical_from], self.dice), None),
        };
        let hit = roll.natural >= need;
        let critical = hit && (roll.natural >= attack.critical_from || is_helpless);
        let seen = self.seen(target);
        self.tell(self.actor, || {
            let Attack { hand, to_hit, .. } = *attack;
            Happening::Attack(Swing {
                target: seen,
                name: attack.name.clone(),
                hand,
                to_hit,
                roll,
                in_a_pack,
                hit,
                critical,
            })
        });
        if !hit {
            return Continue(());
        }

        let rolled = thrown.unwrap_or_else(|| attack.damage.roll(critical, self.dice));
        let harm = self.harm_of_hit(attack, target, edge, critical, rolled);
        match &attack.effect {
            Some(effect) => self.hurt_with_effect(target, harm, effect),
            None => self.hurt(target, harm),
        }
    }

    fn edge(&self, attack: &Attack, target: usize, has_advantage: bool) -> Edge {
        let (ours, theirs) = (self.vitals(self.actor), self.vitals(target));
        let is_prone = theirs.conditions.has(Prone);
        let is_exposed =
            theirs.conditions.has_any([Restrained, Stunned, Paralyzed]) || theirs.marks.has(Mark::Reckless);
        Edge::of(
            has_advantage || is_exposed || (is_prone && !attack.ranged),
            ours.conditions.has_any([Poisoned, Restrained, Frightened]) || (is_prone && attack.ranged),
        )
    }

    fn has_active_ally(&self) -> bool {
        let mut allies = self.state.lineup(self.me().side).standing().iter().map(|&who| usize::from(who));
        allies.any(|who| who != self.actor && self.vitals(who).can_act())
    }

    /// `rolled` is the total of the first part's dice.
    fn harm_of_hit(&mut self, attack: &Attack, target: usize, edge: Edge, critical: bool, rolled: i64) -> Harm {
        let is_raging = attack.is_brawny && self.vitals(self.actor).marks.has(Mark::Raging);
        let rage = if is_raging { self.me().rage_damage() } else { 0 };
        let sneak = self.sneaks(attack, edge).then(|| self.me().roll_sneak_attack(critical, self.dice));
        let mut harm = self.harm_to(target, attack.magical, critical);
        harm.add::<O>(&attack.damage, Source::Hit { rolled, critical, rage, sneak });
        for part in &attack.more_damage {
            harm.add::<O>(part, Source::Hit { rolled: part.roll(critical, self.dice), critical, rage: 0, sneak: None });
        }
        harm
    }

    /// Whether this hit gets the turn's Sneak Attack.
    fn sneaks(&mut self, attack: &Attack, edge: Edge) -> bool {
        let has_opening = || edge == Edge::Advantage || (edge == Edge::Straight && self.has_active_ally());
        self.me().features.has(Feature::SneakAttack)
            && attack.is_deft
            && has_opening()
            && !std::mem::replace(&mut self.state.progress.has_sneaked, true)
    }
}
