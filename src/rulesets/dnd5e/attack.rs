//! An attack: its target, its roll and its damage.

use std::hint::select_unpredictable;
use std::ops::ControlFlow::Continue;

use super::Condition::{Frightened, Paralyzed, Poisoned, Prone, Restrained, Stunned};
use super::creature::Attack;
use super::d20::{Edge, Roll};
use super::damage::dice_rolled;
use super::event::{Event, Happening, Source, Swing};
use super::harm::Harm;
use super::metrics::Counted;
use super::scene::{Flow, Scene};
use super::state::{Mark, Scale};
use super::{Feature, Hand, Targeting};
use crate::dice::Dice;
use crate::engine::{Observer, Side};

pub(super) const SNEAK_DIE: u32 = 6;

impl<S: Scale, D: Dice, O: Observer<Event>> Scene<'_, S, D, O> {
    #[inline(always)]
    pub(super) fn attack(&mut self, attack: &Attack) -> Flow {
        if attack.hand == Hand::Off && !self.free_the_off_hand() {
            return Continue(());
        }
        let target = self.choose_target();
        let foe = &self.creatures[target];
        let is_plain = attack.is_plain
            && foe.is_plain
            && self.vitals(self.actor).conditions.is_empty()
            && self.vitals(target).conditions.is_empty();
        match &attack.throw {
            // All that is left of `attack_in_full` when no feature, defense or log is involved. It draws the same dice.
            Some(throw) if is_plain && !O::READS_EVENTS && !self.dice.is_exhaustive() => {
                let fall = throw.draw(self.dice);
                let hit = u32::from(fall.natural) >= attack.need(foe.ac);
                self.wound(target, select_unpredictable(hit, attack.damage.amount(fall.rolled.into()), 0))
            }
            _ => self.apart().attack_in_full(attack, target),
        }
    }

    /// The off-hand attack follows the Attack action, and spends the bonus action.
    #[inline(always)]
    fn free_the_off_hand(&mut self) -> bool {
        if self.state.progress.passed_up_attack {
            return false;
        }
        if let Err(refusal) = Hand::Off.pay(&mut self.state.progress.bonus_action) {
            self.tell(self.actor, || Happening::Refused(refusal));
            return false;
        }
        self.observer.count(Counted::OffHandAttacks, (self.me().side == Side::Hero).into());
        true
    }

    #[inline(always)]
    fn choose_target(&mut self) -> usize {
        if S::IS_DUEL {
            return usize::from(self.actor == 0);
        }
        let me = self.me();
        let foes = self.state.standing(self.cast, me.side.opponent());
        // A foe's place breaks ties from the low bits.
        let with_least = |measure: fn(u32) -> u32| {
            let key =
                |&foe: &u16| u64::from(measure(self.state.vitals.as_ref()[usize::from(foe)].hp)) << 16 | u64::from(foe);
            foes.iter().map(key).fold(u64::MAX, u64::min) as u16
        };
        usize::from(match me.targeting {
            Targeting::Weakest => with_least(|hp| hp),
            Targeting::Strongest => with_least(|hp| u32::MAX - hp),
            Targeting::Random if foes.len() > 1 => foes[self.dice.die(foes.len() as u32) as usize - 1],
            Targeting::Random | Targeting::First => foes[0],
        })
    }

    #[inline(never)]
    fn attack_in_full(&mut self, attack: &Attack, target: usize) -> Flow {
        let features = self.me().features;
        let is_reckless = attack.is_brawny && features.has(Feature::RecklessAttack);
        if is_reckless {
            self.vitals_mut(self.actor).marks.insert(Mark::Reckless);
        }
        let in_a_pack = features.has(Feature::PackTactics) && self.has_active_ally();
        let edge = self.edge(attack, target, is_reckless || in_a_pack);
        let is_helpless = !attack.ranged && self.vitals(target).conditions.has(Paralyzed);
        let need = attack.need(self.creatures[target].ac);

        let (roll, thrown) = match &attack.throw {
            Some(throw) if edge == Edge::Straight && !is_helpless && !self.dice.is_exhaustive() => {
                let fall = throw.draw(self.dice);
                (Roll::straight(fall.natural.into()), Some(i64::from(fall.rolled)))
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
        self.hurt(target, harm)?;
        match &attack.effect {
            Some(effect) if self.vitals(target).hp > 0 => self.force_save(effect, target),
            _ => Continue(()),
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
        let mut allies = self.state.standing(self.cast, self.me().side).iter().map(|&who| usize::from(who));
        allies.any(|who| who != self.actor && self.vitals(who).can_act())
    }

    /// `rolled` is the total of the first part's dice.
    fn harm_of_hit(&mut self, attack: &Attack, target: usize, edge: Edge, critical: bool, rolled: i64) -> Harm {
        let is_raging = attack.is_brawny && self.vitals(self.actor).marks.has(Mark::Raging);
        let rage = if is_raging { self.me().rage_damage() } else { 0 };
        let sneak = self.sneaks(attack, edge).then(|| {
            let count = dice_rolled(self.me().sneak_dice(), critical);
            (self.dice.sum(count, SNEAK_DIE), count)
        });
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
