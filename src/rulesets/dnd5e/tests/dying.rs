use super::{CLUB, attack, play};

const DYING: &str = "name = 'Ann', start_hp = 0";

#[test]
fn damage_left_over_kills_outright_once_it_reaches_the_maximum() {
    let heroes = ["name = 'Ann', hp = 10, start_hp = 3", ""];
    let foe = |damage| format!("target = 'first', {}", attack(damage, ""));
    play(&heroes, &[&foe("6 plus 6")], &[&[10]]).says(&["Ann falls unconscious"]);
    play(&heroes, &[&foe("6 plus 7")], &[&[10], &[2]]).says(&["Ann dies outright", "attacks Hero"]);
}

#[test]
fn three_successes_stabilize_and_end_the_rolls() {
    play(&[DYING, ""], &[""], &[&[10], &[9], &[19], &[2], &[10], &[]]).says(&["(3 passed, 2 failed), and is stable"]);
}

#[test]
fn a_1_is_two_failures_and_three_kill() {
    play(&[DYING, ""], &[""], &[&[1], &[9], &[]]).says(&["two failures (0 passed, 2 failed)", "and dies"]);
}

#[test]
fn a_20_gives_1_hp_and_the_turn_and_clears_the_count() {
    let foe = format!("target = 'first', {CLUB}");
    play(&[&format!("{DYING}, {CLUB}"), ""], &[&foe], &[&[1, 2], &[20, 2, 10, 1], &[9, 2]]).says(&[
        "attacks Hero",
        "back up with 1 HP",
        "Ann attacks",
        "Ann falls",
        "(0 passed, 1 failed)",
    ]);
}

#[test]
fn the_fight_is_lost_as_soon_as_nobody_is_conscious() {
    play(&["hp = 5"], &[CLUB], &[&[10, 5]]).says(&["Hero falls unconscious", "The end: loss"]);
}

#[test]
fn either_side_can_have_death_saves_or_go_without() {
    let hero = format!("target = 'first', {}", attack("50", ""));
    play(&[&hero], &["name = 'Boss', death_saves = true", ""], &[&[10, 12]]).says(&["Boss rolls a death save"]);
    play(&["name = 'Dog', death_saves = false", ""], &[&hero], &[&[10]]).says(&["Dog dies"]);
}
