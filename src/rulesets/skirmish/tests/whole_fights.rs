//! What must hold over many fights.

use super::super::event::{Attack, Event, EventKind};
use super::{SOLDIER, encounter, play, scenario};
use crate::dice::Stream;
use crate::engine::{Budget, MemberRow, Outcome, Sampling, Summary, Unsolved};
use crate::scenario::Scenario;

fn attacks(events: &[Event]) -> impl Iterator<Item = (&Event, Attack)> {
    events.iter().filter_map(|event| match event.happening {
        EventKind::Attacks(attack) => Some((event, attack)),
        _ => None,
    })
}

fn defenses(events: &[Event], soldier: usize) -> usize {
    events.iter().filter(|event| event.actor == soldier && matches!(event.happening, EventKind::Defends { .. })).count()
}

fn mean(summary: &Summary, metric: &str) -> f64 {
    summary.metric(metric).unwrap().value
}

#[test]
fn the_knife_duel_opens_on_tick_235_and_every_blow_meets_a_defense_of_12_to_61() {
    let duel = Scenario::open("knife-duel").unwrap().prepare().unwrap();
    let mut totals = std::collections::BTreeSet::new();
    for number in 0..20_000 {
        let (_, seconds, events) = play(&duel, &mut Stream::new(1, number));
        assert_eq!(attacks(&events).next().unwrap().0.tick, 235);
        assert!(seconds <= 60 && events.last().unwrap().tick <= 3600);
        totals.extend(attacks(&events).map(|(_, attack)| attack.defense.unwrap()));
        for soldier in [0, 1] {
            let blows = attacks(&events).filter(|(_, attack)| attack.target == soldier).count();
            assert_eq!(defenses(&events, soldier), blows);
        }
    }
    assert!(totals.into_iter().eq(12..=61));
}

#[test]
fn a_recorded_knife_duel_lasts_ten_seconds_with_three_defenses_each() {
    let duel = Scenario::open("knife-duel").unwrap().prepare().unwrap();
    let replay = duel.matchup().replay(1, 7);
    for soldier in ["Alpha", "Beta"] {
        assert!(replay.lines.iter().filter(|line| line.text.contains(&format!("{soldier} defends"))).count() >= 3);
    }
    assert!(replay.rounds > 10);
}

#[test]
fn a_mirror_match_is_even_whichever_side_is_listed_first() {
    let gunman = "health = 50, weapon = 'revolver', sidearm = 'saber'";
    let (ours, theirs) =
        (format!("count = 2, {SOLDIER} }}, {{ {gunman}"), format!("{gunman} }}, {{ count = 2, {SOLDIER}"));
    for (heroes, enemies) in [(SOLDIER, SOLDIER), (gunman, gunman), (&ours, &theirs), (&theirs, &ours)] {
        let summary = encounter(heroes, enemies, "").matchup().simulate(Sampling::new(60_000, 3));
        let edge = mean(&summary, "win") - mean(&summary, "loss");
        assert!(edge.abs() < 4.0 / 60_000_f64.sqrt(), "{heroes} has an edge of {edge}");
    }
}

#[test]
fn tick_60_is_in_the_first_second_and_tick_61_in_the_second() {
    let ends = |windup: u32, cap: &str| {
        let sure = format!("health = 1, weapon = {{ accuracy = 1000, windup = {windup} }}");
        let mut scenario = scenario(&sure, "health = 1, weapon = 'musket'", "distance = 4").unwrap();
        scenario.set("run.max_rounds", cap).unwrap();
        let summary = scenario.prepare().unwrap().matchup().simulate(Sampling::new(10, 1));
        ["win", "mean_rounds", "ticks"].map(|metric| mean(&summary, metric))
    };
    assert_eq!(ends(59, "1"), [1.0, 1.0, 60.0]);
    assert_eq!(ends(60, "2"), [1.0, 2.0, 61.0]);
    assert_eq!(ends(60, "1"), [0.0, 1.0, 60.0]);
}

#[test]
fn sides_that_never_meet_draw_after_3600_ticks() {
    let summary = encounter(SOLDIER, SOLDIER, "distance = 100000").matchup().simulate(Sampling::new(10, 1));
    assert_eq!((summary.share(Outcome::Draw).value, mean(&summary, "ticks")), (1.0, 3600.0));
}

#[test]
fn the_combatants_columns_add_up_to_their_sides_metrics() {
    let summary = encounter(&format!("count = 3, {SOLDIER}"), SOLDIER, "").matchup().simulate(Sampling::new(5000, 1));
    let rows: Vec<Vec<_>> =
        summary.members().map(|(_, row)| row.iter().map(|figure| figure.value()).collect()).collect();
    let heroes = |column: usize| rows[..3].iter().map(|row| row[column]).sum::<f64>();
    let [fell, defenses, succeeded] = [0, 3, 4];
    let pairs = [
        (rows[3][fell], mean(&summary, "win")),
        (heroes(defenses), mean(&summary, "hero_defenses")),
        (heroes(succeeded), mean(&summary, "hero_defenses_succeeded")),
        (rows[3][succeeded], mean(&summary, "enemy_defenses_succeeded")),
    ];
    assert!(pairs.iter().all(|(column, metric)| *column > 0.0 && (column - metric).abs() < 1e-9), "{pairs:?}");
}

#[test]
fn the_fallen_have_no_health_left_and_damage_stops_at_what_there_was() {
    let rows = |enemy_health: u32| {
        let sure = "health = 9, weapon = { from = 'musket', accuracy = 1000, damage = 1, recovery = 0, windup = 1 }";
        let encounter = encounter(sure, &format!("health = {enemy_health}"), "");
        let summary = encounter.matchup().simulate(Sampling::new(1000, 1));
        let row = |(_, row): MemberRow| [0, 1, 2].map(|column| row[column].value());
        summary.members().map(row).collect::<Vec<_>>()
    };
    assert_eq!(rows(1), [[0.0, 9.0, 1.0], [1.0, 0.0, 0.0]]);
    // A critical wound comes after 1 / 0.386 hits on average, and 7% of hits do 2 damage instead of 1.
    let rows = rows(1000);
    assert!((rows[0][2] - 1.07 / 0.386).abs() < 0.3 && rows[1] == [1.0, 0.0, 0.0], "{rows:?}");
}

#[test]
fn the_largest_numbers_do_not_overflow() {
    let giant = "count = 200, health = 1000000, reflexes = 1, strength = 100, pace = 'run', skills = { pistol = 100000 }, \
        weapon = { from = 'revolver', damage = 100000, accuracy = 100000, range = 100000, ammunition = 1, windup = 100000 }, \
        sidearm = { damage = 100000, accuracy = -100000, defense = 100000, skill = 'pistol', recovery = 100000 }";
    let rules = "distance = 100000, skill_bonus = 100000, defense_die = 100000, defense_cooldown = 100000";
    let mut scenario = scenario(giant, giant, rules).unwrap();
    scenario.set("run.max_rounds", "100000").unwrap();
    let summary = scenario.prepare().unwrap().matchup().simulate(Sampling::new(2, 1));
    assert!(mean(&summary, "hero_defenses") > 0.0);
}

#[test]
fn the_solver_says_why_it_cannot_go() {
    let refusal = encounter(SOLDIER, SOLDIER, "").matchup().solve(Budget::Thorough).unwrap_err();
    assert!(matches!(refusal, Unsolved::Unsupported(reason) if reason.contains("continuous")));
}
