//! The run, the replay and the solver each take their own way through the rules, and must agree.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::cast;
use crate::dice::Stream;
use crate::engine::{
    Budget, Column, DiceSource, Fight, Kernel, Matchup, MetricId, Observer, Rules, Sampling, Step, Tally,
};
use crate::rulesets::dnd5e::battle::{Battle, WholeRounds};
use crate::rulesets::dnd5e::effects::AttackTables;

/// Between them they have every rule.
const SHEETS: [&str; 8] = [
    "hp = 12, strength = 14, main_hand = 'handaxe', off_hand = 'dagger', attacks = 2",
    "hp = 11, main_hand = 'greatsword', style = 'great_weapon', features = 'improved_critical', resistances = 'piercing'",
    "hp = 9, main_hand = 'club', off_hand = 'club', features = ['rage', 'reckless_attack', 'second_wind']",
    "hp = '2d4+4', main_hand = 'sling', features = ['sneak_attack', 'action_surge'], target = 'strongest'",
    "hp = 8, features = ['undead_fortitude', 'pack_tactics'], \
     attack = { to_hit = 3, damage = '1d4 slashing', effect = { save = 'con', dc = 9, condition = 'paralyzed', rounds = 2 } }",
    "hp = 10, regeneration = { hp = 1, stopped_by = 'fire' }, legendary_resistance = 1, \
     attack = { to_hit = 2, damage = ['1d4', '1d2 fire'], effect = { save = 'str', dc = 11, condition = 'prone' } }",
    "hp = 9, features = ['magic_resistance', 'blood_frenzy', 'swarm'], main_hand = 'maul', action = { recharge = 5, save = 'dex', dc = 12, \
     damage = '2d4 fire', targets = 2, condition = 'restrained', magical = true }",
    "hp = 8, death_saves = true, main_hand = 'mace', action = { cost = 'bonus', heal = '1d4', uses = 2, below = 0.5 }",
];

fn battle(heroes: &[usize], enemies: &[usize]) -> Battle {
    let side =
        |sheets: &[usize]| -> Vec<_> { sheets.iter().map(|&at| format!("initiative = 0, {}", SHEETS[at])).collect() };
    let (heroes, enemies) = (side(heroes), side(enemies));
    let [heroes, enemies] = [&heroes, &enemies].map(|side| side.iter().map(String::as_str).collect::<Vec<_>>());
    Battle::new(cast(&heroes, &enemies, Some(AttackTables::default())))
}

fn trio() -> Battle {
    let healer = "hp = 2, main_hand = 'club', action = { cost = 'bonus', heal = 1, uses = 1 }";
    Battle::new(cast(
        &[healer, "hp = 2, main_hand = 'club'"],
        &["hp = 4, main_hand = 'club'"],
        Some(AttackTables::default()),
    ))
}

fn brawl() -> Battle {
    battle(&[0, 1, 2, 3, 4, 5, 6, 7], &[7, 6, 5, 4, 3, 2, 1, 0])
}

/// Sums what is counted, by metric or by member and column.
#[derive(Default)]
struct Ledger<const READS: bool>(std::collections::BTreeMap<(Option<usize>, usize), u64>);

impl<E, const READS: bool> Observer<E> for Ledger<READS> {
    const READS_EVENTS: bool = READS;

    fn count(&mut self, metric: impl Into<MetricId>, amount: u64) {
        self.add((None, metric.into().0), amount);
    }

    fn credit(&mut self, member: usize, column: Column, amount: u64) {
        self.add((Some(member), column.index()), amount);
    }
}

impl<const READS: bool> Ledger<READS> {
    fn add(&mut self, account: (Option<usize>, usize), amount: u64) {
        if amount > 0 {
            *self.0.entry(account).or_default() += amount;
        }
    }
}

/// The run plays whole rounds and reads no events. A replay of best play takes single steps, and reads them.
fn assert_replays_match(battle: &Battle) {
    for number in 0..20 {
        let (mut counted, mut told) = (Ledger::<false>::default(), Ledger::<true>::default());
        let mut replay = Fight::new(battle, 100);
        let outcome = replay.finish(&mut Stream::new(1, number), &mut told);
        let (mut state, mut dice) = (WholeRounds::start(battle), Stream::new(1, number));
        let rounds = (1..100).find(|_| battle.play_round(&mut state, &mut dice, &mut counted) == Step::Over(outcome));
        battle.finish(&state, outcome, &mut counted);
        assert_eq!((rounds, counted.0), (Some(replay.round()), told.0));
        assert!(state == *replay.state());
    }
}

#[test]
fn a_replay_is_the_very_fight_that_the_run_counted() {
    assert_replays_match(&brawl());
    for hero in 0..SHEETS.len() {
        (0..SHEETS.len()).for_each(|enemy| assert_replays_match(&battle(&[hero], &[enemy])));
    }
}

/// A run starts past the opening, and decides on a bonus action and an action in one look. A replay does neither.
#[test]
fn so_it_is_with_spells_and_judgment() {
    let caster =
        |spells| format!("initiative = 0, level = 7, intelligence = 18, slots = [4, 3, 2], spells = [{spells}]");
    let wizard = caster("'fire bolt', 'shield', 'web', 'fireball', 'counterspell'") + ", precast = 'mage armor'";
    let cleric =
        caster("'sacred flame', 'bless', 'healing word', 'spiritual weapon', 'hold person', 'spirit guardians'");
    let guards = "initiative = 0, count = 3, judgment = true, main_hand = 'longsword', attacks = 2, strength = 16";
    let battle = Battle::new(cast(&[&wizard, &cleric], &[&wizard, guards], Some(AttackTables::default())));
    assert!(WholeRounds::start(&battle) != battle.start());
    assert_replays_match(&battle);
}

#[test]
fn the_solver_agrees_with_the_simulation_on_every_rule() {
    let duels = [(0, 1), (2, 4), (3, 2), (4, 5), (5, 6), (6, 1), (1, 4)];
    let duels = duels.map(|(hero, enemy)| Matchup::new(battle(&[hero], &[enemy])));
    for matchup in duels.into_iter().chain([Matchup::new(trio())]) {
        let (exact, sampled) = (matchup.solve(Budget::Thorough).unwrap(), matchup.simulate(Sampling::new(10_000, 3)));
        for name in matchup.layout().all_metrics().map(|metric| metric.name) {
            let (exact, sampled) = (exact.metric(name).unwrap().value, sampled.metric(name).unwrap());
            assert!((exact - sampled.value).abs() <= 2.5 * sampled.half_width() + 1e-4, "{name}: {exact}, {sampled:?}");
        }
    }
}

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

/// The system's allocator, with a count for each thread.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: both calls go unchanged to the system's allocator, and the count itself needs no allocation.
#[expect(unsafe_code)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn a_fight_allocates_nothing() {
    for battle in [brawl(), battle(&[0], &[1])] {
        let matchup = Matchup::with_dice::<_, WholeRounds>(battle, Err("none"));
        let mut tally = Tally::new(matchup.layout());
        // The tally grows with the longest fight, so it is given its room first.
        tally.round(matchup.max_rounds());
        let mut allocations = |fights| {
            let before = ALLOCATIONS.get();
            matchup.play(1, 0..fights, Kernel::Scalar, &mut tally).unwrap();
            ALLOCATIONS.get() - before
        };
        // The state's lists grow a few times, and then have room.
        let to_set_up = allocations(100);
        assert!(to_set_up > 0 && allocations(400) <= to_set_up + 4);
    }
}
