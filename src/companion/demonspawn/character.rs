//! A Demonspawn character between fights, and how the two sides of its fight stand.

use crate::companion::combat::Combat;
use crate::companion::game::{self, FightSetup};
use crate::engine::Side;
use crate::input::{InputError, Table, Value};
use crate::rulesets::demonspawn::keys::{LP, MAX_LP};
use crate::rulesets::demonspawn::{Adventure, Demonspawn, Fighter, FighterProfile, Phase, Stats};
use crate::rulesets::{NAME, Ruleset, muster};

#[derive(Clone, Debug, PartialEq)]
pub(in crate::companion) struct Character {
    /// A scenario's `[hero]`, with its name, and with both life points unless they are still to be rolled.
    pub hero: Table,
    /// A scenario's `[rules]`.
    pub rules: Table,
    pub enemies_defeated: u32,
}

impl Character {
    /// Holds the tables to all that a scenario is held to, but allows an `lp` of 0.
    pub(super) fn new(mut hero: Table, rules: &Table, enemies_defeated: u32) -> Result<Self, InputError> {
        let is_dead = hero.get(LP).is_some_and(|lp| lp.value == Value::Whole(0));
        if is_dead {
            hero.remove(LP.name);
        }
        let (rules, mut any_enemy) = (rules.normalize(Demonspawn.rule_keys())?, Table::default());
        any_enemy.set(LP.name, Value::Whole(1));
        let scenario = game::scenario(&Demonspawn, [&[hero], &[any_enemy]], &rules, 1)?;
        let (mut hero, adventure) =
            (scenario.resolved(Side::Hero)?.remove(0), FightSetup::<Adventure>::of(&scenario)?.rules);
        hero.set(NAME.name, Value::Text(adventure.hero.name.clone()));
        if let Some(stats) = adventure.hero.settled(None) {
            let profile = adventure.profile_after(0, Side::Hero, stats);
            hero.set(MAX_LP.name, Value::Whole(profile.max_lp.into()));
            hero.set(LP.name, Value::Whole(profile.start_lp.into()));
        }
        if is_dead {
            hero.set(LP.name, Value::Whole(0));
        }
        Ok(Self { hero, rules, enemies_defeated })
    }
}

impl Combat<Character> {
    /// The position of the enemy on the screen: the one being fought, or the last that was.
    pub(super) fn enemy_position(&self) -> usize {
        let has_fallen = self.end.is_some() && self.state.now.phase == Phase::Meeting;
        self.state.enemies_defeated() as usize - usize::from(has_fallen)
    }

    pub(super) fn fighter(&self, side: Side) -> &Fighter {
        match side {
            Side::Hero => &self.rules().hero,
            Side::Enemy => &self.rules().enemies[self.enemy_position()],
        }
    }

    /// The table that the fighter of `side` was made from.
    pub(super) fn table(&self, side: Side) -> Option<&Table> {
        let enemies = &self.setup.enemies;
        match side {
            Side::Hero => Some(&self.game.hero),
            Side::Enemy => Some(&enemies[muster(side, enemies).ok()?.get(self.enemy_position())?.table]),
        }
    }

    /// The life points, stats and profile of a side, unless it is waiting for the rolls of a meeting.
    pub(in crate::companion) fn standing(&self, side: Side) -> Option<(u32, Stats, FighterProfile)> {
        let defeated = if side == Side::Hero { self.state.enemies_defeated() as usize } else { self.enemy_position() };
        let is_waiting = self.state.now.phase == Phase::Meeting && self.end.is_none();
        let is_new = is_waiting && (side == Side::Enemy || defeated == 0);
        let stats = self.fighter(side).settled(self.notes[side as usize].filter(|_| !is_new))?;
        let profile = self.rules().profile_after(defeated, side, stats);
        Some((if is_new { profile.start_lp } else { self.state.lp(side) }, stats, profile))
    }
}
