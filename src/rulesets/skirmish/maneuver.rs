//! The rest of a tick once its blows have landed, and how long all can then go on as they are.

use super::combatant::Held;
use super::context::{TickContext, draw_lots};
use super::event::{Event, EventKind};
use super::units::{Distance, NEVER, Tick};
use crate::dice::Dice;
use crate::engine::Observer;

impl<D: Dice, O: Observer<Event>> TickContext<'_, D, O> {
    #[inline(always)]
    pub(super) fn maneuver(&mut self) {
        let now = self.timeline.now;
        for index in 0..self.fighters.len() {
            if self.fighters[index].is_free(now) {
                self.fighters[index].due = NEVER;
                self.choose_target(index);
                self.choose_weapon(index);
                self.fighters[index].stride = self.stride_toward_target(index);
            }
        }
        self.walk(1);
        for index in 0..self.fighters.len() {
            if self.fighters[index].is_free(now) {
                let (stride, arms) = (self.stride_toward_target(index), self.arms(index));
                self.fighters[index].stride = stride;
                if stride == Distance::ZERO {
                    self.fighters[index].plan_blow(now, arms);
                }
            }
        }
        self.coast();
    }

    #[inline(always)]
    fn choose_target(&mut self, index: usize) {
        let (side, fighter) = (self.combatants[index].side, &self.fighters[index]);
        if fighter.target != index && self.fighters[fighter.target].is_standing() {
            return;
        }
        let gaps = self.combatants.iter().zip(&*self.fighters).map(|(combatant, other)| {
            let is_foe = combatant.side != side && other.is_standing();
            if is_foe { fighter.position.to(other.position) } else { Distance::ENDLESS }
        });
        let distance = gaps.clone().fold(Distance::ENDLESS, Distance::min);
        let target = draw_lots(gaps.map(|gap| gap == distance), self.dice);
        (self.fighters[index].target, self.fighters[index].has_attacked_target) = (target, false);
        self.tell(index, EventKind::Targets { target, distance });
    }

    #[inline(always)]
    fn choose_weapon(&mut self, index: usize) {
        let distance = self.gap(index);
        if self.fighters[index].needs_sidearm(self.arms(index), distance) {
            let ready = self.timeline.now + self.combatants[index].arms(Held::Sidearm).draw;
            let fighter = &mut self.fighters[index];
            let is_empty = fighter.shots_left == Some(0);
            (fighter.held, fighter.shots_left, fighter.ready) = (Held::Sidearm, None, ready);
            self.tell(index, EventKind::Switches { is_empty, distance, ready });
        }
    }

    /// Zero once the target is within reach.
    #[inline(always)]
    fn stride_toward_target(&self, index: usize) -> Distance {
        if self.gap(index) <= self.arms(index).weapon.reach {
            return Distance::ZERO;
        }
        self.combatants[index].step * self.bearing(index)
    }

    /// The direction in which the target lies.
    #[inline(always)]
    fn bearing(&self, index: usize) -> i32 {
        let fighter = &self.fighters[index];
        (self.fighters[fighter.target].position - fighter.position).direction()
    }

    #[inline(always)]
    fn walk(&mut self, ticks: Tick) {
        for fighter in self.fighters.iter_mut() {
            fighter.position = fighter.position + fighter.stride * ticks as i32;
        }
    }

    /// Sets the next maneuver, and moves everyone to where its tick will find them.
    #[inline(always)]
    fn coast(&mut self) {
        let now = self.timeline.now;
        let mut quiet = NEVER;
        for index in 0..self.fighters.len() {
            if self.fighters[index].is_free(now + 1) {
                quiet = quiet.min(self.ticks_until_change(index));
            }
        }
        // Every chase ends at someone who is not running away, so with no change in sight nobody is moving.
        if quiet == NEVER {
            self.timeline.maneuver_at = NEVER;
            return;
        }
        // A blow needs true positions, and may change who moves.
        self.timeline.maneuver_at = (now + quiet).min(self.first_blow_due());
        self.walk(self.timeline.maneuver_at - now - 1);
    }

    /// How soon, at present strides, the target of the fighter at `index` could enter or leave its reach, or come
    /// near enough for the sidearm. Too soon is harmless: that maneuver changes nothing.
    #[inline(always)]
    fn ticks_until_change(&self, index: usize) -> Tick {
        let (fighter, arms, gap) = (&self.fighters[index], self.arms(index), self.gap(index));
        let (drift, reach) = (self.fighters[fighter.target].stride - fighter.stride, arms.weapon.reach);
        let closing = drift * -self.bearing(index);
        let until_switch = match arms.switch_at {
            Some(near) if gap <= near => 1,
            Some(near) => ticks_to_cover(gap - near, closing),
            None => NEVER,
        };
        let until_reach_changes = if gap > reach {
            ticks_to_cover(gap - reach, closing)
        } else {
            // A target that is closing in must first pass by, and then get clear on the other side.
            let clear = reach + Distance(1) + gap * closing.direction();
            ticks_to_cover(clear, drift * drift.direction())
        };
        until_switch.min(until_reach_changes)
    }
}

/// At `speed` a tick, for a `distance` above zero.
#[inline(always)]
fn ticks_to_cover(distance: Distance, speed: Distance) -> Tick {
    if speed > Distance::ZERO { distance.0.unsigned_abs().div_ceil(speed.0.unsigned_abs()) } else { NEVER }
}
