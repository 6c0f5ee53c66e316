//! What does not change in a fight: who is in it, and each one's numbers and actions.

use std::ops::{Index, Range};

use enumset::EnumSet;

use super::day::Day;
use super::effects::{
    Action, ActionId, Activity, ConditionRule, CreatureId, Cues, Lasting, LastingId, Modifiers, Name, Pool,
};
use super::initiative::Initiative;
use super::terms::{CreatureType, Edition, Phase, Row, Size, Targeting, Trigger};
use crate::dice::Expression;
use crate::engine::{Rating, Side};

#[derive(Debug)]
pub(super) struct Cast {
    /// The heroes, the enemies, and then the places that summoned creatures may take.
    pub members: Vec<Member>,
    /// How many of the members are heroes and enemies.
    pub principals: usize,
    /// How many of those are heroes.
    pub heroes: usize,
    /// The members, by [`Side`].
    pub sides: [Vec<usize>; 2],
    /// How many `[[hero]]` and `[[enemy]]` tables there are.
    pub tables: [usize; 2],
    /// The members that have legendary actions.
    pub legendary: Vec<usize>,
    pub creatures: Vec<Creature>,
    pub actions: Vec<Action>,
    pub lastings: Vec<Lasting>,
    /// By condition.
    pub conditions: &'static [ConditionRule],
    /// How many pools the members have in all.
    pub pools: usize,
    /// Every trigger that an action has.
    pub triggers: EnumSet<Trigger>,
    /// Whether any test asks if a creature has had a turn. If none does, the state does not say.
    pub minds_first_turns: bool,
    pub house_rules: HouseRules,
    pub day: Day,
    /// What the book makes of each encounter, if it can tell for all.
    pub ratings: Vec<Rating>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HouseRules {
    pub edition: Edition,
    pub surprised: Option<Side>,
    pub finish_fallen: bool,
}

impl HouseRules {
    /// The side that is surprised, if it is by the rule of that `edition`.
    pub(super) fn surprised_by(self, edition: Edition) -> Option<Side> {
        self.surprised.filter(|_| self.edition == edition)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub name: String,
    pub side: Side,
    /// Its `[[hero]]` or `[[enemy]]` table among its side's, from 0.
    pub table: usize,
    /// For a summoned creature's place, its summoner's.
    pub creature: CreatureId,
    pub summoner: Option<usize>,
    /// Where its own pools start among everyone's, and those of a form that it has taken.
    pub first_pool: usize,
    pub first_form_pool: usize,
    /// Where its slots are, which are the first of its own.
    pub slots: Range<usize>,
}

/// A stat block.
#[derive(Clone, Debug)]
pub(super) struct Creature {
    pub name: String,
    pub kind: CreatureType,
    pub size: Size,
    /// Its challenge rating, or else its level.
    pub challenge: f32,
    pub ac: i64,
    pub hp: Expression,
    pub start_hp: Option<u32>,
    pub temp_hp: u32,
    /// The sides of each, in the order in which they are spent.
    pub hit_dice: Vec<u32>,
    /// By ability.
    pub scores: [u32; 6],
    pub saves: [i64; 6],
    pub spell_modifier: i64,
    pub initiative: Initiative,
    pub row: Row,
    pub death_saves: bool,

    pub features: Vec<Name>,
    pub modifiers: Modifiers,
    /// Its slots come first.
    pub pools: Vec<Pool>,
    /// Whether any of those does.
    pub recharges: bool,
    pub legendary_actions: u8,
    /// By [`Phase`], in the order in which it tries them. The Attack action is the last of its phase.
    pub menus: [Vec<Entry>; 5],
    /// Its triggers.
    pub responses: Vec<(Cues, Entry)>,
    pub attack_action: Option<ActionId>,
    /// The first attack of the Attack action.
    pub weapon: Option<ActionId>,
    pub off_hand: Option<ActionId>,
    pub precast: Vec<ActionId>,
    pub is_caster: bool,
    /// Whether a failed save against it can bring a lasting.
    pub can_disable: bool,
    /// The most creatures that it has summoned at once.
    pub summons: u8,
    /// The spells that it knows, that could matter, and that are not played or have no slot.
    pub unplayed_spells: Vec<String>,
    /// All of its actions, with those that its lastings grant, as places in the cast.
    pub actions: Range<usize>,

    pub targeting: Targeting,
    pub tactics: Tactics,
}

/// One action, as it is with each slot that can pay for it, from the lowest.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub variants: Vec<ActionId>,
    /// Whether a higher slot does more.
    pub scales: bool,
}

impl Entry {
    pub(super) fn of(action: ActionId) -> Self {
        Self { variants: vec![action], scales: false }
    }
}

#[derive(Clone, Debug)]
pub(super) enum Tactics {
    /// The first usable action, as they are listed.
    InOrder,
    Plan(Vec<PlanEntry>),
    Judgment,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PlanEntry {
    pub key: Name,
    pub slot: Option<u8>,
}

impl Cast {
    #[inline]
    pub(super) fn side(&self, side: Side) -> &[usize] {
        &self.sides[side as usize]
    }

    #[inline]
    pub(super) fn side_of(&self, who: usize) -> Side {
        self.members[who].side
    }

    #[inline]
    pub(super) const fn is_a_duel(&self) -> bool {
        self.principals == 2
    }

    /// Its own stat block, whatever form it has taken.
    #[inline]
    pub(super) fn own(&self, who: usize) -> &Creature {
        &self[self.members[who].creature]
    }

    /// Every activity of `creature`, with those that its lastings grant.
    pub(super) fn activities(&self, creature: &Creature) -> impl Iterator<Item = &Activity> + use<'_> {
        self.actions[creature.actions.clone()].iter().flat_map(Action::activities)
    }

    /// Whether a foe of `who` has anything that could take its turns or its life on a failed save.
    pub(super) fn can_disable(&self, who: usize) -> bool {
        self.kinds(self.side_of(who).opponent()).any(|foe| self.own(foe).can_disable)
    }

    /// The heroes or the enemies, without what they summon.
    #[inline]
    pub(super) const fn principals(&self, side: Side) -> Range<usize> {
        match side {
            Side::Hero => 0..self.heroes,
            Side::Enemy => self.heroes..self.principals,
        }
    }

    /// The heroes, and the enemies of one encounter.
    #[inline]
    pub(super) fn present(&self, encounter: u8) -> &[usize] {
        &self.day.encounters[usize::from(encounter)].present
    }

    /// Those who join the day in an encounter.
    pub(super) fn arriving(&self, encounter: u8) -> &[usize] {
        if encounter == 0 { self.present(0) } else { &self.day.encounters[usize::from(encounter)].enemies }
    }

    /// Such as "Ogre, Goblin × 3".
    pub(super) fn enemies_of(&self, encounter: usize) -> String {
        let alike = self.day.encounters[encounter].enemies.chunk_by(|&a, &b| self.own(a).name == self.own(b).name);
        let title = |alike: &[usize]| match (&self.own(alike[0]).name, alike.len()) {
            (name, 1) => name.clone(),
            (name, count) => format!("{name} × {count}"),
        };
        alike.map(title).collect::<Vec<_>>().join(", ")
    }

    /// One member of each of the side's tables.
    pub(super) fn kinds(&self, side: Side) -> impl Iterator<Item = usize> + Clone {
        let table = |who: usize| (self.members[who].side, self.members[who].table);
        self.principals(side).filter(move |&who| who == 0 || table(who - 1) != table(who))
    }
}

impl Creature {
    #[inline]
    pub(super) fn menu(&self, phase: Phase) -> &[Entry] {
        &self.menus[phase as usize]
    }

    #[inline]
    pub(super) const fn has_judgment(&self) -> bool {
        matches!(self.tactics, Tactics::Judgment)
    }

    /// Rolled hit points are at least 1.
    pub(super) fn max_hp(rolled: i64) -> u32 {
        rolled.max(1) as u32
    }

    /// The hit points of a form or of a summoned creature, which are not rolled.
    pub(super) fn average_hp(&self) -> u32 {
        Self::max_hp((self.hp.lowest() + self.hp.highest()) / 2)
    }

    pub(super) fn starting_hp(&self, max_hp: u32) -> u32 {
        self.start_hp.map_or(max_hp, |hp| hp.min(max_hp))
    }

    /// Whether a fall kills it at once, when `left_over` damage is past its hit points.
    #[inline]
    pub(super) fn dies_of(&self, left_over: u64, max_hp: u32) -> bool {
        !self.death_saves || left_over >= max_hp.into()
    }
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty),*) => {$(
        impl Index<$id> for Cast {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.0 as usize]
            }
        }
    )*};
}
index_by!(ActionId => actions: Action, LastingId => lastings: Lasting, CreatureId => creatures: Creature);
