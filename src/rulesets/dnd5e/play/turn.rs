//! The course of a fight, stage by stage: the one statement of a turn.

use std::hint::cold_path;

use enumset::EnumSet;

use super::actions::Pace;
use super::scene::Scene;
use crate::dice::Dice;
use crate::engine::{Outcome, Side, Step};
use crate::rulesets::common::DEATH_SAVE_SERIES;
use crate::rulesets::dnd5e::effects::Context;
use crate::rulesets::dnd5e::event::Happening;
use crate::rulesets::dnd5e::hands::AttackError;
use crate::rulesets::dnd5e::situation::{Selection, Situation};
use crate::rulesets::dnd5e::state::{Done, Progress, Stage, Stance};
use crate::rulesets::dnd5e::terms::{Aspect, Cost, Phase, Trigger, Until};
use crate::rulesets::dnd5e::vitals::{DEATH_SAVE_STEPS, DeathSave, Mark};

const RECHARGE_DIE: u32 = 6;

/// How the next decision is taken.
#[derive(Clone, Copy)]
pub(crate) enum Decision {
    ByTactics,
    /// None is to do nothing.
    Given(Option<Selection>),
}

impl Scene<'_, '_> {
    /// Plays on to the end of the round.
    pub(crate) fn play_round(&mut self) -> Step {
        loop {
            let step = match self.state.progress.stage {
                Stage::TurnStart => self.play_turn(),
                _ => self.advance(Decision::ByTactics, Pace::WholeActions),
            };
            if let Some(step) = step {
                return step;
            }
        }
    }

    /// Plays up to the next thing that may take dice or a choice. The solver runs a step once for each of its outcomes.
    pub(crate) fn play_step(&mut self, mut decision: Decision) -> Step {
        loop {
            if let Some(step) = self.advance(std::mem::replace(&mut decision, Decision::ByTactics), Pace::OneMove) {
                return step;
            }
            if !self.situation().is_uneventful() {
                return Step::Continue;
            }
        }
    }

    /// Plays one move or one stage. Gives a step if that ends the round or the fight.
    #[inline(never)]
    fn advance(&mut self, decision: Decision, pace: Pace) -> Option<Step> {
        match self.state.progress.stage {
            _ if !self.state.frames.is_empty() => self.make_next_move(),
            Stage::HitPoints => {
                self.roll_hit_points();
                self.go_to(Stage::Initiative);
            }
            Stage::Initiative => {
                self.roll_initiative();
                let has_opened = self.state.progress.done.remove(Done::Opening);
                self.go_to(if has_opened { Stage::TurnStart } else { Stage::Opening });
            }
            Stage::Opening => {
                self.open();
                self.go_to(Stage::TurnStart);
            }
            Stage::TurnStart => self.start_turn(self.actor()),
            Stage::Decision(phase) => self.decide(self.actor(), phase, decision, pace),
            Stage::Legendary(place) => {
                self.decide(self.cast.legendary[usize::from(place)], Phase::Legendary, decision, pace);
            }
            Stage::TurnEnd => self.end_turn(self.actor()),
            Stage::TurnOver => return self.pass_the_turn(self.actor()),
            Stage::ShortRest => return self.go_on_resting(),
        }
        self.look_ahead()
    }

    /// The stages of a turn as [`advance`](Self::advance) would take them, with no search for which is next.
    #[inline(always)]
    fn play_turn(&mut self) -> Option<Step> {
        let me = self.actor();
        self.start_turn(me);
        while let Stage::Decision(from) = self.state.progress.stage
            && !self.state.is_decided()
            && let Some(phase) = self.next_decision(me, from)
        {
            self.decide(me, phase, Decision::ByTactics, Pace::WholeActions);
        }
        if self.state.progress.stage == Stage::TurnEnd && !self.state.is_decided() {
            self.end_turn(me);
        }
        if self.state.progress.stage == Stage::TurnOver && !self.state.is_decided() {
            return self.pass_the_turn(me);
        }
        self.look_ahead()
    }

    /// Gives a step if the fight or its encounter is decided. Otherwise it moves on to a stage with something to do.
    #[inline(never)]
    fn look_ahead(&mut self) -> Option<Step> {
        match (self.state.standing, self.state.progress.stage) {
            ([0, _], _) => return Some(Step::Over(Outcome::Loss)),
            ([_, 0], _) => return self.end_encounter(),
            _ if !self.state.frames.is_empty() => {}
            (_, Stage::Decision(from)) => _ = self.next_decision(self.actor(), from),
            (_, Stage::Legendary(_)) => self.skip_idle_legendary_decisions(),
            _ => {}
        }
        None
    }

    #[inline]
    fn go_to(&mut self, stage: Stage) {
        self.state.progress.stage = stage;
    }

    #[inline]
    fn actor(&self) -> usize {
        self.state.order[usize::from(self.state.turn)] as usize
    }

    #[inline(always)]
    fn start_turn(&mut self, me: usize) {
        if self.status(me).vitals.is_dead() {
            self.go_to(Stage::TurnOver);
            self.count_round(me, Until::SourceTurnStart | Until::SourceTurnEnd);
            return;
        }
        let status = &mut self.state.members[me];
        let (creature, was_dying, foes) =
            (&self.cast[status.creature], status.vitals.is_dying(), status.side.opponent());
        status.legendary_actions = creature.legendary_actions;
        status.vitals.marks.remove(Mark::HasReacted);
        if creature.recharges {
            cold_path();
            self.recharge(me);
        }
        self.fire(Trigger::TurnStart, Context::of(me));
        if was_dying && self.status(me).vitals.is_dying() {
            cold_path();
            self.roll_death_save(me);
        }
        if self.situation().formation(foes).has(Stance::AwaitingTurns) {
            cold_path();
            for &foe in self.cast.side(foes) {
                self.fire(Trigger::FoeTurnStart, Context::of(foe).toward(me));
            }
        }
        self.go_to(Stage::Decision(Phase::Bonus));
        self.count_round(me, Until::TurnStart | Until::SourceTurnStart);

        if self.status(me).vitals.marks.contains(Mark::Prone)
            && !self.situation().has(Context::of(me), Aspect::ForbidsStanding)
        {
            cold_path();
            self.status(me).vitals.marks.remove(Mark::Prone);
            self.state.refresh(self.cast, me);
            self.tell(me, |_| Happening::StoodUp);
        }
        if !self.derived(me).can_act || self.status(me).vitals.marks.contains(Mark::Surprised) || self.skips_turn(me) {
            if self.status(me).vitals.hp > 0 {
                self.tell(me, |_| Happening::LostTurn);
            }
            self.go_to(Stage::TurnEnd);
        }
    }

    #[inline(never)]
    fn recharge(&mut self, me: usize) {
        let (member, creature) = (&self.cast.members[me], self.situation().creature(me));
        let is_itself = member.summoner.is_none() && self.status(me).creature == member.creature;
        for (place, pool) in (if is_itself { member.first_pool } else { member.first_form_pool }..).zip(&creature.pools)
        {
            if let (Some(need), 0) = (pool.recharge, self.state.pools[place]) {
                let face = self.dice.die(RECHARGE_DIE);
                self.state.pools[place] = if face >= need { pool.size } else { 0 };
                self.tell(me, |_| Happening::Recharge { pool: pool.name.clone(), face, need });
            }
        }
    }

    #[inline(never)]
    fn roll_death_save(&mut self, me: usize) {
        let mode = self.situation().mode(Context::of(me), Aspect::AdvantageDeathSave, Aspect::DisadvantageDeathSave);
        let natural = mode.roll(DEATH_SAVE_STEPS, &mut self.dice).natural;
        let DeathSave { passed, successes, failures } = self.status(me).vitals.make_death_save(natural);
        if self.cast.side_of(me) == Side::Hero {
            self.observer.attempt(DEATH_SAVE_SERIES, passed);
        }
        self.tell(me, |_| Happening::DeathSave { natural, successes, failures });
        if self.status(me).vitals.is_dead() {
            self.bury(me);
        } else if self.status(me).vitals.hp > 0 {
            self.wake(me);
        }
    }

    #[inline(always)]
    fn skips_turn(&mut self, me: usize) -> bool {
        let (Situation { cast, state }, dice) = self.situation_and_dice();
        state.members[me].derived.traits.possible.contains(Aspect::SkipTurn)
            && state.on(me).filter_map(|active| cast[active.lasting].skip_turn).any(|share| share.happens(dice))
    }

    /// Moves on to the first phase, `from` that one on, in which `me` has something to do, or else to the end of its turn.
    #[inline(always)]
    fn next_decision(&mut self, me: usize, from: Phase) -> Option<Phase> {
        let offered = self.derived(me).phases() & (still_to_come(from) | from);
        let open = if offered.is_empty() { offered } else { offered & self.situation().phases_allowed(me) };
        let next = open.iter().next();
        self.go_to(next.map_or(Stage::TurnEnd, Stage::Decision));
        if self.is_told && next.is_none() {
            self.tell_of_a_lost_off_hand_attack(me);
        }
        next
    }

    #[inline(never)]
    fn skip_idle_legendary_decisions(&mut self) {
        while let Some((who, phase)) = self.situation().decision()
            && !(self.derived(who).phases() & self.situation().phases_allowed(who)).contains(phase)
        {
            self.leave_decision(phase);
        }
    }

    #[cold]
    fn tell_of_a_lost_off_hand_attack(&mut self, who: usize) {
        let Progress { bonus_action, done, .. } = self.state.progress;
        let was_due = done.contains(Done::AttackAction)
            && self.situation().creature(who).off_hand.is_some_and(|it| self.cast[it].cost == Cost::Bonus);
        if was_due && !bonus_action.is_available() {
            self.tell(who, |_| Happening::Refused(AttackError::NoBonusAction));
        }
    }

    #[inline]
    fn leave_decision(&mut self, phase: Phase) {
        self.go_to(match self.state.progress.stage {
            Stage::Legendary(place) if phase == Phase::Legendary => self.legendary_from(place + 1),
            _ => still_to_come(phase).iter().next().map_or(Stage::TurnEnd, Stage::Decision),
        });
    }

    #[inline]
    fn legendary_from(&self, place: u16) -> Stage {
        if usize::from(place) < self.cast.legendary.len() { Stage::Legendary(place) } else { Stage::TurnOver }
    }

    #[inline(always)]
    fn decide(&mut self, who: usize, phase: Phase, decision: Decision, pace: Pace) {
        // A step, or a log, stops at each decision.
        let may_act_next = pace == Pace::WholeActions
            && phase == Phase::Bonus
            && !self.is_told
            && self.situation().phases_allowed(who).contains(Phase::Action);
        let (phase, selection) = match decision {
            Decision::ByTactics => self.tactician().decide_from(who, phase, may_act_next),
            Decision::Given(selection) => (phase, selection),
        };
        if self.is_told && matches!(decision, Decision::ByTactics) && self.situation().creature(who).has_judgment() {
            self.tell_why(who, phase, selection);
        }
        // Each free action works once a turn, and it may have several.
        if phase != Phase::Free || selection.is_none() {
            self.leave_decision(phase);
        }
        if let Some(selection) = selection {
            self.take(who, selection, pace);
        }
    }

    #[cold]
    fn tell_why(&mut self, who: usize, phase: Phase, selection: Option<Selection>) {
        let mut ranking = self.tactician().ranking(who, phase);
        ranking.sort_by_key(|&(it, _)| {
            selection.is_none_or(|taken| self.cast[taken.action].key != self.cast[it.action].key)
        });
        if phase == Phase::Action && ranking.len() > 1 && selection.is_some() {
            self.tell(who, |_| Happening::Weighed(ranking.iter().map(|&(it, worth)| (it.action, worth)).collect()));
        }
    }

    #[inline(always)]
    fn end_turn(&mut self, me: usize) {
        self.fire(Trigger::TurnEnd, Context::of(me));
        self.state.progress = Progress { stage: self.legendary_from(0), ..Progress::default() };
        self.count_round(me, Until::TurnEnd | Until::SourceTurnEnd | Until::AnyTurnEnd);
        self.repeat_saves(me);
        let minds_first_turns = self.cast.minds_first_turns;
        let vitals = &mut self.status(me).vitals;
        if !vitals.is_dead() {
            vitals.marks.remove(Mark::Surprised);
            if minds_first_turns {
                cold_path();
                vitals.marks |= Mark::HasHadATurn;
            }
        }
    }

    #[inline(always)]
    fn pass_the_turn(&mut self, me: usize) -> Option<Step> {
        let turn = usize::from(self.state.turn);
        self.state.progress = Progress::default();
        self.state.used.clear();
        // The dead keep their place while it counts the rounds of something that they gave.
        if self.status(me).vitals.is_dead() && self.state.active().iter().all(|it| it.giver() != me || it.rounds == 0) {
            self.state.order.remove(turn);
        } else {
            self.state.turn += 1;
        }
        (usize::from(self.state.turn) == self.state.order.len()).then(|| {
            self.state.turn = 0;
            Step::NEXT_ROUND
        })
    }
}

/// The phases of a turn that follow `phase`, as they are declared.
#[inline]
fn still_to_come(phase: Phase) -> EnumSet<Phase> {
    EnumSet::from_u8_truncated(u8::MAX << 1 << phase as u8) - Phase::Legendary
}
