//! A fight of plain attacks, with death saves. A round is one flat list of blows, with a bit for each.

use std::hint::{cold_path, select_unpredictable};
use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::admit::{Blow, Fighter, MoreDice};
use super::lineup::{Lineup, MOST};
use super::sums::{Ending, play_each};
use crate::dice::{Dice, Stream};
use crate::engine::{Counter, FastPath, Faulted, Observer, Outcome, Side, Tally};
use crate::rulesets::common::DEATH_SAVE_SERIES;
use crate::rulesets::dnd5e::cast::Creature;
use crate::rulesets::dnd5e::d20::D20;
use crate::rulesets::dnd5e::effects::AttackRoll;
use crate::rulesets::dnd5e::initiative::{self, Initiative};
use crate::rulesets::dnd5e::terms::Targeting;
use crate::rulesets::dnd5e::vitals::Vitals;

const MOST_BLOWS: usize = u64::BITS as usize;

pub(super) struct Melee {
    creatures: Vec<Creature>,
    initiative: Vec<Initiative>,
    heroes: usize,
    /// Each creature's in turn.
    blows: Vec<Blow>,
    /// By creature, where its blows are.
    turns: [Range<u8>; MOST],
    start: Ending<MOST>,
    lineups: [Lineup; 2],
    max_rounds: u32,
}

/// The blows of a round, in the order of initiative.
struct Schedule {
    blows: [u8; MOST_BLOWS + MOST_BLOWS],
    /// By creature, the bits of its blows.
    turns: [u64; MOST],
}

/// The lowest `count` bits.
#[inline(always)]
fn low_bits(count: usize) -> u64 {
    u64::MAX.unbounded_shr((MOST_BLOWS - count) as u32)
}

impl Melee {
    /// None with too many blows, or with a creature that has none at which to roll its death saves.
    pub(super) fn new(fighters: Vec<Fighter>, max_rounds: u32) -> Option<Self> {
        let mut fight = Self {
            creatures: Vec::new(),
            initiative: fighters.iter().map(|fighter| fighter.creature.initiative).collect(),
            heroes: fighters.iter().filter(|fighter| fighter.side == Side::Hero).count(),
            blows: Vec::new(),
            turns: std::array::from_fn(|_| 0..0),
            start: Ending {
                outcome: Outcome::Draw,
                rounds: 0,
                vitals: [Vitals::default(); MOST],
                dealt: [0; MOST],
                off_hand_attacks: 0,
            },
            lineups: [Lineup::EMPTY; 2],
            max_rounds,
        };
        for (who, Fighter { creature, side, blows }) in fighters.into_iter().enumerate() {
            let (first, end) = (fight.blows.len(), fight.blows.len() + blows.len());
            if end > MOST_BLOWS || blows.is_empty() {
                return None;
            }
            (fight.turns[who], fight.start.vitals[who]) = (first as u8..end as u8, Vitals::at_start(&creature));
            if let hp @ 1.. = fight.start.vitals[who].hp {
                fight.lineups[side as usize].add(who, hp);
            }
            fight.blows.extend(blows);
            fight.creatures.push(creature);
        }
        Some(fight)
    }

    #[inline(always)]
    fn roll_initiative(&self, schedule: &mut Schedule, dice: &mut Stream) {
        let order = &mut [0; MOST][..self.creatures.len()];
        initiative::roll(self.initiative[..self.creatures.len()].iter().copied(), order, dice, |_| {});
        let mut next = 0;
        for who in order.iter().map(|&who| who as usize % MOST) {
            let Range { start, end } = self.turns[who];
            // Writing past the turn's end costs less than a loop of unforeseen length. The next turn overwrites it.
            (0..).zip(&mut schedule.blows[next..][..MOST_BLOWS]).for_each(|(index, blow)| *blow = start + index);
            schedule.turns[who] = low_bits(usize::from(end - start)).unbounded_shl(next as u32);
            next += usize::from(end - start);
        }
    }

    #[inline(always)]
    fn fight(&self, field: &mut Ending<MOST>, mut dice: Stream, counter: &mut Counter) -> Outcome {
        let mut schedule = Schedule { blows: [0; _], turns: [0; _] };
        on_a_copy(
            &mut dice,
            #[inline(always)]
            |dice| self.roll_initiative(&mut schedule, dice),
        );
        let (mut living, mut lineups) = (low_bits(self.blows.len()), self.lineups.clone());
        for round in 1..=self.max_rounds {
            counter.round = round;
            let (mut waiting, mut riders_used) = (living, 0_u32);
            while waiting != 0 {
                let blow = &self.blows[usize::from(schedule.blows[waiting.trailing_zeros() as usize])];
                let actor = usize::from(blow.actor) % MOST;
                if field.vitals[actor].hp == 0 {
                    let allies = &mut lineups[blow.foes.opponent() as usize];
                    if !lie_dying(actor, blow.foes.opponent(), &mut field.vitals[actor], allies, &mut dice, counter) {
                        waiting &= !schedule.turns[actor];
                        continue;
                    }
                }
                waiting &= waiting - 1;
                field.off_hand_attacks += u64::from(blow.is_counted_off_hand);

                let has_ally = lineups[blow.foes.opponent() as usize].count > 1;
                let foes = &mut lineups[usize::from(blow.lineup)];
                let target = choose(blow.targeting, foes, &mut dice) % MOST;
                let roll = blow.table.pick(&mut dice);
                let mut damage = u64::from(blow.damage_to(target, roll));
                if let Some(more) = &blow.more {
                    let (roll, used) = (blow.table.rolls()[roll], (&mut riders_used, actor));
                    damage = on_a_copy(
                        &mut dice,
                        #[inline(always)]
                        |dice| more.roll(roll, target, has_ally, used, dice),
                    );
                }

                let vitals = &mut field.vitals[target];
                field.dealt[actor] += damage.min(vitals.hp.into());
                let Some(left_over) = damage.checked_sub(vitals.hp.into()) else {
                    vitals.hp -= damage as u32;
                    foes.note(target, vitals.hp);
                    continue;
                };
                cold_path();
                let dies = self.creatures[target].dies_of(left_over, vitals.max_hp);
                vitals.fall(dies);
                if foes.count == 1 {
                    return if blow.foes == Side::Enemy { Outcome::Win } else { Outcome::Loss };
                }
                living &= !select_unpredictable(dies, schedule.turns[target], 0);
                waiting &= living;
                foes.remove(target);
            }
        }
        Outcome::Draw
    }
}

/// The sides take turns in no pattern, so a draw that is thrown away costs less than a branch on who needs one.
#[inline(always)]
fn choose(targeting: Targeting, foes: &Lineup, dice: &mut Stream) -> usize {
    let (mut after, is_drawn) = (dice.clone(), (targeting == Targeting::Random) & (foes.count > 1));
    let face = after.die(select_unpredictable(is_drawn, foes.count, 1));
    *dice = select_unpredictable(is_drawn, after, dice.clone());
    select_unpredictable(targeting == Targeting::Weakest, foes.weakest(), foes.member(face - 1))
}

/// For a roll that calls a function. Were it lent the stream itself, that would have to be in memory for the whole fight.
#[inline(always)]
fn on_a_copy<T>(dice: &mut Stream, roll: impl FnOnce(&mut Stream) -> T) -> T {
    let mut copy = dice.clone();
    let rolled = roll(&mut copy);
    *dice = copy;
    rolled
}

impl MoreDice {
    /// The damage of `roll`. `used` has a bit for each creature whose rider has had its turn.
    #[inline(always)]
    fn roll(
        &self,
        roll: AttackRoll,
        target: usize,
        has_ally: bool,
        (used, actor): (&mut u32, usize),
        dice: &mut Stream,
    ) -> u64 {
        let ((need, reception), critical) = (self.against[target], roll.natural() >= self.critical_from);
        let mut total = roll.total(&self.part, critical, dice) + self.part.dice.constant;
        if let Some(rider) = &self.rider
            && (roll.natural() >= need) & rider.is_added[usize::from(has_ally)] & (*used >> actor & 1 == 0)
        {
            *used |= u32::from(rider.once_a_turn) << actor;
            total += rider.part.roll(critical, dice) + rider.part.dice.constant;
        }
        select_unpredictable(roll.natural() >= need, reception.leaves(total), 0)
    }
}

/// The start of the turn of a creature at 0 hit points. Tells whether it wakes.
#[inline(always)]
fn lie_dying(
    actor: usize,
    side: Side,
    vitals: &mut Vitals,
    allies: &mut Lineup,
    dice: &mut Stream,
    observer: &mut impl Observer<()>,
) -> bool {
    cold_path();
    if !vitals.is_dying() {
        return false;
    }
    let save = vitals.make_death_save(dice.die(D20));
    if side == Side::Hero {
        observer.attempt(DEATH_SAVE_SERIES, save.passed);
    }
    if vitals.hp > 0 {
        allies.add(actor, vitals.hp);
    }
    vitals.hp > 0
}

impl FastPath for Melee {
    fn describe(&self) -> String {
        "one lane, with a round of plain attacks as one flat list".to_owned()
    }

    fn max_rounds(&self) -> u32 {
        self.max_rounds
    }

    fn play(&self, seed: u64, indices: Range<u64>, tally: &mut Tally) -> Result<(), Faulted> {
        // There are no lanes here, but a newer processor has single instructions for the work on bits and ranks.
        dispatch!(Level::new(), _simd => play_each(
            [self.heroes, self.creatures.len()],
            seed,
            indices,
            tally,
            #[inline(always)]
            |dice, counter| {
                let mut field = self.start.clone();
                field.outcome = self.fight(&mut field, dice, counter);
                field.rounds = counter.round;
                field
            },
        ));
        Ok(())
    }
}
