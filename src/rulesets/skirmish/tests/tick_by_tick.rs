//! The rules as the manual states them, one tick after another, with no foresight. The engine must play the very
//! same fight on the same dice. The two share only what `tables` tests: the numbers of weapons, stats and wounds.

use proptest::prelude::*;

use super::super::battle::Battle;
use super::super::blow::ROLL_FACES;
use super::super::combatant::{Arms, Held};
use super::super::event::{Event, EventKind};
use super::super::units::{Distance, Percent, Tick};
use super::super::weapon::Model;
use super::super::wound::Severity;
use super::{battle, encounter, play};
use crate::dice::{Dice, Stream};
use crate::engine::{Fight, Outcome, Side};
use crate::testing::seeded;

/// What the two versions must agree on, besides its tick and whose it is.
#[derive(Debug, PartialEq)]
enum Fact {
    Targets(usize, Distance),
    Switches { ready: Tick },
    Defends { succeeded: bool },
    Attacks { distance: Distance, chance: Percent, roll: Percent },
    Wasted,
    Hurt { health: u32 },
    Falls,
    Shaken,
}

fn fact(event: Event) -> (Tick, usize, Fact) {
    let fact = match event.happening {
        EventKind::Targets { target, distance } => Fact::Targets(target, distance),
        EventKind::Switches { ready, .. } => Fact::Switches { ready },
        EventKind::Defends { succeeded, .. } => Fact::Defends { succeeded },
        EventKind::Attacks(blow) => Fact::Attacks { distance: blow.distance, chance: blow.chance, roll: blow.roll },
        EventKind::Wasted { .. } => Fact::Wasted,
        EventKind::Wounded { health, .. } => Fact::Hurt { health },
        EventKind::Falls { .. } => Fact::Falls,
        EventKind::Shaken { .. } => Fact::Shaken,
    };
    (event.tick, event.actor, fact)
}

#[derive(Default)]
struct Body {
    has_fallen: bool,
    health: u32,
    penalty: u32,
    position: Distance,
    target: Option<usize>,
    attacked: Vec<usize>,
    has_switched: bool,
    shots_fired: u32,
    ready: Tick,
    blow_due: Option<Tick>,
    next_defense: Tick,
    shaken_at: Option<Tick>,
}

struct Plain<'b> {
    battle: &'b Battle,
    bodies: Vec<Body>,
    dice: Stream,
    now: Tick,
    facts: Vec<(Tick, usize, Fact)>,
}

impl<'b> Plain<'b> {
    fn new(battle: &'b Battle, dice: Stream) -> Self {
        let bodies = battle.combatants.iter().map(|combatant| Body {
            health: combatant.health,
            position: if combatant.side == Side::Hero { Distance::ZERO } else { battle.rules.distance },
            ready: combatant.arms(Held::Weapon).draw,
            ..Body::default()
        });
        Self { battle, bodies: bodies.collect(), dice, now: 0, facts: Vec::new() }
    }

    fn play(&mut self) -> Outcome {
        while self.now < self.battle.last_tick {
            self.now += 1;
            while let Some(attacker) = self.any_of(self.standing(|index| self.bodies[index].blow_due == Some(self.now)))
            {
                if let Some(outcome) = self.land_blow(attacker) {
                    return outcome;
                }
            }
            let free = self.standing(|index| self.bodies[index].blow_due.is_none());
            for &index in &free {
                self.choose_target(index);
                self.choose_weapon(index);
            }
            let moves: Vec<_> = free.iter().map(|&index| (index, self.next_position(index))).collect();
            for (index, position) in moves {
                self.bodies[index].position = position;
            }
            for index in free {
                if self.bodies[index].ready <= self.now && self.is_in_reach(index) {
                    self.bodies[index].blow_due = Some(self.now + self.arms(index).windup);
                    self.bodies[index].shots_fired += 1;
                }
            }
        }
        Outcome::Draw
    }

    fn standing(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.bodies.len()).filter(|&index| !self.bodies[index].has_fallen && is_wanted(index)).collect()
    }

    fn any_of(&mut self, indices: Vec<usize>) -> Option<usize> {
        let drawn = if indices.len() > 1 { self.dice.die(indices.len() as u32) - 1 } else { 0 };
        indices.get(drawn as usize).copied()
    }

    fn side(&self, index: usize) -> Side {
        self.battle.combatants[index].side
    }

    fn arms(&self, index: usize) -> &'b Arms {
        self.battle.combatants[index].arms(if self.bodies[index].has_switched { Held::Sidearm } else { Held::Weapon })
    }

    fn target(&self, index: usize) -> usize {
        self.bodies[index].target.unwrap()
    }

    fn between(&self, one: usize, other: usize) -> Distance {
        self.bodies[one].position.to(self.bodies[other].position)
    }

    fn is_in_reach(&self, index: usize) -> bool {
        self.between(index, self.target(index)) <= self.arms(index).weapon.reach
    }

    fn note(&mut self, index: usize, fact: Fact) {
        self.facts.push((self.now, index, fact));
    }

    fn choose_target(&mut self, index: usize) {
        if self.bodies[index].target.is_some_and(|target| !self.bodies[target].has_fallen) {
            return;
        }
        let mut foes = self.standing(|other| self.side(other) != self.side(index));
        let nearest = foes.iter().map(|&foe| self.between(index, foe)).min().unwrap();
        foes.retain(|&foe| self.between(index, foe) == nearest);
        self.bodies[index].target = self.any_of(foes);
        self.note(index, Fact::Targets(self.target(index), nearest));
    }

    fn choose_weapon(&mut self, index: usize) {
        let arms = self.arms(index);
        let is_empty = arms.weapon.ammunition() == Some(self.bodies[index].shots_fired);
        let is_pressed = arms.switch_at.is_some_and(|near| self.between(index, self.target(index)) <= near);
        if arms.weapon.is_ranged() && (is_empty || is_pressed) {
            self.bodies[index].has_switched = true;
            let ready = self.now + self.arms(index).draw;
            self.bodies[index].ready = ready;
            self.note(index, Fact::Switches { ready });
        }
    }

    fn next_position(&self, index: usize) -> Distance {
        let (here, step) = (self.bodies[index].position, self.battle.combatants[index].step);
        match self.bodies[self.target(index)].position {
            _ if self.is_in_reach(index) => here,
            there if there > here => here + step,
            _ => here - step,
        }
    }

    fn land_blow(&mut self, attacker: usize) -> Option<Outcome> {
        let target = self.target(attacker);
        self.bodies[attacker].blow_due = None;
        self.bodies[attacker].ready = self.now + self.arms(attacker).recovery;
        if self.bodies[target].has_fallen {
            self.note(attacker, Fact::Wasted);
        } else if self.hits(attacker, target) {
            self.wound(attacker, target);
            let allies = self.standing(|index| self.side(index) == self.side(target));
            if allies.is_empty() {
                return Some(if self.side(attacker) == Side::Hero { Outcome::Win } else { Outcome::Loss });
            }
            for ally in allies {
                let is_tested = self.battle.rules.morale && self.between(ally, target) <= Distance::feet(30);
                if is_tested && self.dice.chance(self.battle.combatants[ally].chance_to_be_shaken, 100) {
                    self.bodies[ally].shaken_at = Some(self.now);
                    self.note(ally, Fact::Shaken);
                }
            }
        }
        None
    }

    fn hits(&mut self, attacker: usize, target: usize) -> bool {
        let (rules, arms, distance) = (self.battle.rules, self.arms(attacker), self.between(attacker, target));
        let body = &mut self.bodies[attacker];
        let mut unopposed = arms.attack - Percent::points(body.penalty.into());
        if !body.attacked.contains(&target) {
            body.attacked.push(target);
            unopposed = unopposed - Percent::points(rules.first_blow_penalty);
        }
        if body.shaken_at.is_some_and(|then| self.now < then + 180) {
            unopposed = unopposed - Percent::points(10);
        }
        let mut defense = None;
        if arms.weapon.is_ranged() {
            unopposed = unopposed + arms.weapon.range_term(distance);
        } else if rules.defense && self.now >= self.bodies[target].next_defense {
            self.bodies[target].next_defense = self.now + rules.defense_cooldown;
            defense = Some(i64::from(self.dice.die(rules.defense_die)) + self.arms(target).defense);
        }
        let chance_against = |defense| (unopposed - Percent::points(defense)).max(Percent::nearest(0.01));
        let chance = chance_against(defense.unwrap_or(0));
        let roll = Percent(i64::from(self.dice.die(ROLL_FACES)) - 1);
        if defense.is_some() {
            self.note(target, Fact::Defends { succeeded: (chance..chance_against(0)).contains(&roll) });
        }
        self.note(attacker, Fact::Attacks { distance, chance, roll });
        roll < chance
    }

    fn wound(&mut self, attacker: usize, victim: usize) {
        let harm = self.arms(attacker).harms[self.dice.pick(&self.battle.wounds)];
        let body = &mut self.bodies[victim];
        body.health = body.health.saturating_sub(harm.damage);
        body.has_fallen = body.health == 0 || harm.wound.severity == Severity::Critical;
        body.penalty += harm.penalty;
        match &mut body.blow_due {
            _ if !self.battle.rules.hesitation || harm.hesitation == 0 => {}
            Some(due) => *due += harm.hesitation,
            None => body.ready = body.ready.max(self.now) + harm.hesitation,
        }
        let fact = if body.has_fallen { Fact::Falls } else { Fact::Hurt { health: body.health } };
        self.note(victim, fact);
    }
}

fn feet(tenths: std::ops::Range<u32>) -> impl Strategy<Value = f64> {
    tenths.prop_map(|tenths| f64::from(tenths) / 10.0)
}

/// A named weapon or an odd one. Tiny times make events share a tick, and short ranges make shooters walk.
fn weapon(is_ranged: bool) -> impl Strategy<Value = String> {
    let models = Model::ALL.iter().map(|model| model.weapon()).filter(|weapon| weapon.is_ranged() == is_ranged);
    let named = prop::sample::select(models.map(|weapon| format!("'{}'", weapon.name)).collect::<Vec<_>>());
    let time = || prop_oneof![0..4, 0..120];
    let columns = (0..40, -60.0..40.0, -30..30, feet(10..150), 0..5, [time(), time(), time()]);
    let odd = columns.prop_map(move |(damage, accuracy, defense, reach, shots, [draw, windup, recovery])| {
        let reach =
            if is_ranged { format!("range = {reach}, ammunition = {shots}") } else { format!("reach = {reach}") };
        format!(
            "{{ damage = {damage}, accuracy = {accuracy:.3}, defense = {defense}, {reach}, skill = 'knife', \
             draw = {draw}, windup = {windup}, recovery = {recovery} }}"
        )
    });
    prop_oneof![named, odd]
}

fn side() -> impl Strategy<Value = String> {
    let pace = prop::sample::select(vec!["walk", "jog", "run"]);
    let arms = (any::<bool>().prop_flat_map(weapon), prop::option::of(weapon(false)), feet(0..300));
    let table = (1..=3, 1..200, prop::array::uniform4(1..=100), 0..4, pace, arms).prop_map(
        |(count, health, [dexterity, strength, coolness, reflexes], skill, pace, (weapon, sidearm, switch_at))| {
            let sidearm = sidearm.map(|sidearm| format!(", sidearm = {sidearm}")).unwrap_or_default();
            format!(
                "count = {count}, health = {health}, dexterity = {dexterity}, strength = {strength}, \
                 coolness = {coolness}, reflexes = {reflexes}, skills = {{ knife = {skill} }}, pace = '{pace}', \
                 switch_at = {switch_at}, weapon = {weapon}{sidearm}"
            )
        },
    );
    prop::collection::vec(table, 1..=3).prop_map(|tables| tables.join("}, {"))
}

fn house_rules() -> impl Strategy<Value = String> {
    let switches = prop::array::uniform3(prop::bool::weighted(0.8));
    (prop_oneof![feet(0..200), feet(0..1500)], 1..80, 0..150, 0..30, switches).prop_map(
        |(distance, die, cooldown, penalty, [defense, hesitation, morale])| {
            format!(
                "distance = {distance}, defense_die = {die}, defense_cooldown = {cooldown}, \
                 first_blow_penalty = {penalty}, defense = {defense}, hesitation = {hesitation}, morale = {morale}"
            )
        },
    )
}

fn assert_same_fights(heroes: &str, enemies: &str, rules: &str, seed: u64) {
    let encounter = encounter(heroes, enemies, rules);
    for number in 0..4 {
        let mut plain = Plain::new(battle(&encounter), Stream::new(seed, number));
        let expected = (plain.play(), plain.now.div_ceil(60));
        let (outcome, seconds, events) = play(&encounter, &mut Stream::new(seed, number));
        assert_eq!(events.into_iter().map(fact).collect::<Vec<_>>(), plain.facts);
        assert_eq!((outcome, seconds), expected);

        let (mut unwatched, mut dice) = (Fight::new(battle(&encounter), 60), Stream::new(seed, number));
        assert_eq!((unwatched.finish(&mut dice, &mut ()), unwatched.round()), expected);
        assert_eq!(dice, plain.dice);
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn groups_fight_as_they_would_tick_by_tick(heroes in side(), enemies in side(), rules in house_rules(), seed: u64) {
        assert_same_fights(&heroes, &enemies, &rules, seed);
    }

    #[test]
    fn duels_go_as_they_would_tick_by_tick(sides in [side(), side()], rules in house_rules(), seed: u64) {
        let alone = |side: String| side.split("}, {").next().unwrap().split_once(", ").unwrap().1.to_owned();
        let [hero, enemy] = sides.map(alone);
        assert_same_fights(&hero, &enemy, &rules, seed);
    }
}
