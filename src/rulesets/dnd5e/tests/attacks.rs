use super::{CLUB, attack, play, play_steps};

#[test]
fn an_attack_hits_when_it_reaches_the_ac() {
    play(&[CLUB], &[""], &[&[9], &[10, 4]]).says(&["= 9 against AC 10: miss", "= 10 against AC 10: hit", "has 46 HP"]);
}

#[test]
fn a_natural_1_misses_and_a_natural_20_hits_with_every_die_twice() {
    play(&[CLUB], &["ac = 0"], &[&[1]]).says(&["miss, on a natural 1"]);
    let bite = attack("1d10+4 piercing plus 1d6 fire", "");
    play(&[&bite], &["ac = 99"], &[&[19], &[20, 15, 11]]).says(&[
        "miss",
        "critical hit",
        "2d10 (15) + 4 = 19 piercing; 2d6 (11) = 11 fire; 30 in all",
    ]);
}

#[test]
fn each_part_is_at_least_0_then_halved_then_doubled() {
    let blow = attack("1d4-3 acid plus 7 fire plus 7 cold plus 7 poison plus 7 thunder plus 7", "");
    let foe = r#"resistances = ["fire", "cold"], vulnerabilities = ["cold", "thunder"], immunities = "poison""#;
    // 0 + 3 + 6 + 0 + 14 + 7
    play(&[&blow], &[foe], &[&[10, 1]]).says(&["30 in all"]);
}

#[test]
fn only_magic_passes_a_nonmagical_resistance() {
    let foe = r#"resistances = "nonmagical slashing""#;
    play(&[r#"main_hand = "sickle""#], &[foe], &[&[8, 4]]).says(&["has 48 HP"]);
    play(&[r#"main_hand = { weapon = "sickle", bonus = 1 }"#], &[foe], &[&[7, 4]]).says(&["+ 3 = 10", "has 45 HP"]);
    play(&[&attack("4 slashing", "magical = true")], &[foe], &[&[10]]).says(&["has 46 HP"]);
}

#[test]
fn weapons_and_styles_give_their_bonuses_and_dice() {
    for (gear, to_hit, damage) in [
        (r#"main_hand = "mace", level = 4"#, 3, "1d6 (1) + 1 ="),
        (r#"main_hand = "mace", level = 5"#, 4, "1d6 (1) + 1 ="),
        (r#"main_hand = "rapier""#, 5, "1d8 (1) + 3 ="),
        (r#"main_hand = "longbow", fighting_style = "archery""#, 7, "1d8 (1) + 3 ="),
        (r#"main_hand = "javelin", fighting_style = "archery""#, 3, "1d6 (1) + 1 ="),
        (r#"main_hand = "longsword""#, 3, "1d10 (1) + 1 ="),
        (r#"main_hand = "longsword", off_hand = "shield""#, 3, "1d8 (1) + 1 ="),
        (r#"main_hand = "longsword", fighting_style = "dueling""#, 3, "1d8 (1) + 3 ="),
        (r#"main_hand = "greataxe", fighting_style = "dueling""#, 3, "1d12 (1) + 1 ="),
        (r#"main_hand = "sling", fighting_style = "dueling""#, 5, "1d4 (1) + 3 ="),
        (r#"main_hand = "club", off_hand = "club", two_weapon = false, style = "dueling""#, 3, "1d4 (1) + 1 ="),
        (r#"main_hand = "longsword", fighting_style = "great_weapon""#, 3, "1d10 rerolling 1s and 2s (2) + 1 ="),
        (r#"main_hand = "longsword", off_hand = "shield", fighting_style = "great_weapon""#, 3, "1d8 (1) + 1 ="),
        (r#"main_hand = "longbow", fighting_style = "great_weapon""#, 5, "1d8 (1) + 3 ="),
        (r#"main_hand = "heavy crossbow", attacks = 3"#, 5, "1d10 (1) + 3 ="),
    ] {
        let hero = format!("strength = 13, dexterity = 16, {gear}");
        play(&[&hero], &[""], &[&[10, 1]]).says(&[&format!("(10) + {to_hit} ="), damage]);
    }
    play(&[r#"main_hand = "blowgun", dexterity = 14"#], &[""], &[&[10]]).says(&["Damage: 3 piercing"]);
}

#[test]
fn targets_are_chosen_anew_among_the_conscious_and_ties_go_to_the_first() {
    let foes = ["name = 'A', hp = 9", "name = 'B', hp = 4", "name = 'C', hp = 4", "name = 'D', hp = 9"];
    let hero = |target: &str| format!("target = '{target}', {}", attack("5", "count = 2"));
    play(&[&hero("weakest")], &foes, &[&[10, 10]]).says(&["attacks B", "attacks C"]);
    play(&[&hero("strongest")], &foes, &[&[10, 10]]).says(&["attacks A", "attacks D"]);
    play(&[&hero("first")], &foes, &[&[10, 10], &[10, 10]]).says(&["attacks A", "attacks A", "attacks B", "attacks C"]);
    play(&[&hero("random")], &foes, &[&[2, 10, 2, 10]]).says(&["attacks B", "attacks C"]);
}

#[test]
fn the_weakest_changes_with_a_wound_to_another_and_with_healing() {
    let hunter = attack("1", "");
    let other = format!("target = 'first', {}", attack("9", ""));
    play(&[&hunter, &other], &["name = 'A', hp = 12", "name = 'B', hp = 9"], &[&[10, 10], &[10, 2]])
        .says(&["[R1] Hero 1 attacks B", "[R2] Hero 1 attacks A"]);
    play(&[&hunter], &["name = 'A', hp = 12", "name = 'B', start_hp = 9, regeneration = 9"], &[&[10], &[10]])
        .says(&["[R1] Hero attacks B", "[R2] Hero attacks A"]);
}

#[test]
fn the_fight_ends_with_the_last_foe_and_no_more_is_rolled() {
    play(&[&attack("50", "count = 3")], &[CLUB], &[&[10]]).says(&["Enemy dies", "The end: win"]);
}

#[test]
fn initiative_adds_its_bonus_and_every_order_of_a_tie_has_one_way_to_fall() {
    let [a, b, c] = ["A", "B", "C"].map(|name| format!("name = '{name}', initiative = 0"));
    play_steps(&[&a, "name = 'B', initiative = -3"], &[&c], &[&[5, 9, 7]]).says(&["Order: C, B, A"]);
    let order = |first, second| play_steps(&[&a, &b], &[&c], &[&[7, 7, 7, first, second]]).0;
    let orders: std::collections::BTreeSet<_> =
        (1..=2).flat_map(|first| (1..=3).map(move |second| order(first, second))).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn rolled_hit_points_are_at_least_1_and_bound_the_start() {
    play_steps(&["hp = '2d6', start_hp = 9"], &["hp = '1d4-3'"], &[&[5, 1], &[10, 10]])
        .says(&["Hero (5 HP)", "Enemy (1 HP)"]);
}
