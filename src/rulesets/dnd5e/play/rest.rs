//! What comes between the encounters of a day.

use super::drivers::Counting;
use super::scene::{MAX_DEPTH, Scene};
use crate::dice::Dice;
use crate::engine::{Outcome, Side, Step};
use crate::rulesets::dnd5e::effects::Context;
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::metrics;
use crate::rulesets::dnd5e::state::{Progress, Stage};
use crate::rulesets::dnd5e::terms::{Ability, Rest, Trigger, modifier};
use crate::rulesets::dnd5e::vitals::Mark;

const HOURS_OF_A_SHORT_REST: u32 = 1;

impl Scene<'_, '_> {
    /// The last enemy of an encounter has fallen. Gives no step if a rest follows.
    pub(super) fn end_encounter(&mut self) -> Option<Step> {
        let (cast, now) = (self.cast, usize::from(self.state.encounter));
        metrics::count_encounter(cast, &self.state, &mut Counting(self.observer));
        if now + 1 == cast.day.encounters.len() {
            return Some(Step::Over(Outcome::Win));
        }
        let (encounter, state) = (&cast.day.encounters[now], &mut self.state);
        (state.turn, state.progress) = (0, Progress::default());
        state.frames.clear();
        state.used.clear();
        state.order.clear();
        state.progress.stage = Stage::ShortRest;

        let rest = encounter.is_followed_by_a_rest.then_some(Rest::Short);
        self.let_time_pass(rest.map_or(0, |_| HOURS_OF_A_SHORT_REST));
        for &who in &encounter.enemies {
            metrics::count_creature(who, &self.state.members[who].vitals, &mut Counting(self.observer));
            self.state.take_out(cast, who);
        }
        cast.principals(Side::Hero).for_each(|who| self.recover(who, rest));
        if rest.is_some() {
            self.tell(0, |_| Happening::ShortRest);
            cast.principals(Side::Hero).for_each(|who| self.fire(Trigger::ShortRest, Context::of(who)));
            return None;
        }
        Some(self.start_next_encounter())
    }

    /// Ends what does not last beyond `hours`. With no fight going on, nothing is set off by that.
    fn let_time_pass(&mut self, hours: u32) {
        let cast = self.cast;
        let is_a_hero = |who| cast.side_of(who) == Side::Hero;
        self.depth += MAX_DEPTH;
        self.end_where(|it, lasting| {
            !(lasting.outlasts(hours) && is_a_hero(it.holder()) && (is_a_hero(it.giver()) || !lasting.concentration))
        });
        for who in 0..cast.principals {
            if !self.state.active().iter().any(|it| it.giver() == who && cast[it.lasting].holds_summons) {
                self.dismiss_summons(who);
            }
        }
        self.depth -= MAX_DEPTH;
    }

    fn recover(&mut self, who: usize, rest: Option<Rest>) {
        let (cast, status) = (self.cast, &mut self.state.members[who]);
        if status.vitals.is_dead() {
            return;
        }
        if status.vitals.hp == 0 {
            status.vitals.heal(1);
        }
        status.vitals.marks &= Mark::HasFallen | Mark::HasRolledDeathSave;
        status.legendary_actions = cast.own(who).legendary_actions;
        for (left, pool) in self.state.pools[cast.members[who].first_pool..].iter_mut().zip(&cast.own(who).pools) {
            if pool.recharge.is_some() || Some(pool.recovers) == rest {
                *left = pool.size;
            }
        }
        self.state.refresh(cast, who);
    }

    /// Spends one Hit Die, so that the solver merges states between them. With none worth spending, the rest is over.
    pub(super) fn go_on_resting(&mut self) -> Option<Step> {
        let cast = self.cast;
        let next_die = |who: usize| {
            let (own, status) = (cast.own(who), &self.state.members[who]);
            let sides = *own.hit_dice.get(usize::from(status.hit_dice_spent))?;
            let bonus = modifier(own.scores[Ability::Constitution as usize]);
            let missing = i64::from(status.vitals.max_hp - status.vitals.hp);
            (status.derived.is_up && (1..=missing).contains(&(i64::from(sides) + bonus))).then_some((who, sides, bonus))
        };
        let Some((who, sides, bonus)) = cast.principals(Side::Hero).find_map(next_die) else {
            return Some(self.start_next_encounter());
        };
        let rolled = self.dice.die(sides);
        self.status(who).hit_dice_spent += 1;
        let healed = self.status(who).vitals.heal(i64::from(rolled) + bonus);
        self.tell(who, |_| Happening::HitDie { sides, healed });
        None
    }

    fn start_next_encounter(&mut self) -> Step {
        self.state.encounter += 1;
        self.state.open_encounter(self.cast);
        Step::NEXT_ROUND
    }
}
