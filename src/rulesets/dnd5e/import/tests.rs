//! Invented monsters in other people's formats, each held to the same monster written in our keys.

use std::path::Path;

use proptest::prelude::*;

use super::idle::IDLE;
use crate::engine::Side;
use crate::input::{InputError, Table, Value};
use crate::rulesets::dnd5e::Dnd5e;
use crate::scenario::Scenario;
use crate::testing::{Folder, seeded};

fn entry(file: &Path, name: &str) -> Result<Table, InputError> {
    let listing = Scenario::without_file(&Dnd5e).listing(Some(file), Side::Enemy).unwrap();
    listing.entries().find(|listed| listed.name == name).unwrap().table
}

fn fixture(name: &str) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

#[track_caller]
pub(super) fn reads_as(file: &Path, name: &str, keys: &str) {
    let written = Scenario::from_toml(&format!("ruleset = 'dnd5e'\n[enemy]\nname = '{name}'\n{keys}")).unwrap();
    let [ours, theirs] =
        [written.resolved(Side::Enemy).unwrap().remove(0), entry(file, name).unwrap()].map(Value::Table);
    assert!(ours == theirs, "read as {theirs}\nand not {ours}");
}

#[track_caller]
fn monster_is(name: &str, keys: &str) {
    reads_as(&fixture("invented-monsters.json"), name, &format!("dexterity = 12\n{keys}"));
}

#[test]
fn a_dragon_has_its_routine_its_breath_and_a_name_for_all_the_rest() {
    monster_is(
        "Fen Drake",
        r#"ac = 16
        hp = 90
        saves = { constitution = 6 }
        resistances = ["cold", "nonmagical piercing", "nonmagical slashing"]
        condition_immunities = ["prone"]
        legendary_resistance = 2
        features = ["magic_resistance"]
        attack = [
            { name = "Snap", to_hit = 7, damage = ["2d8+4 piercing", "1d4 acid"] },
            { name = "Rake", to_hit = 7, damage = "1d6+4 slashing", count = 2 },
        ]
        action = { name = "Bog Breath", save = "dex", dc = 14, damage = "6d8 acid", half = true, targets = 4, recharge = 5 }
        not_played = [
            "Innate Spellcasting", "Dread Croak", "Drowsy Breath", "Splash (reaction)", "Wallow (legendary action)",
            "resistance to fire from torches",
        ]"#,
    );
}

#[test]
fn poison_in_the_prose_counts_and_an_attack_on_the_prone_does_not() {
    monster_is(
        "Thornling",
        r#"ac = 12
        hp = 9
        features = ["pack_tactics"]
        not_played = ["Trample"]
        [enemy.attack]
        name = "Barb"
        to_hit = 4
        damage = "1 piercing"
        effect = { save = "con", dc = 12, damage = "4d4 poison", half = true }"#,
    );
}

#[test]
fn a_shield_counts_for_armor_and_keeps_a_spear_in_one_hand() {
    monster_is(
        "Toll Keeper",
        r#"ac = 15
        hp = 30
        attack = { name = "Spear", to_hit = 4, damage = "1d6+2 piercing" }
        not_played = ["AC 17 with ward"]"#,
    );
}

#[test]
fn the_hardest_hitting_option_is_taken_with_both_hands() {
    monster_is(
        "Reed Stalker",
        r#"ac = 13
        hp = 40
        level = 5
        features = ["sneak_attack"]
        attack = { name = "Spear", to_hit = 5, damage = ["1d8+3 piercing", "1d6 cold"], count = 2, magical = true, finesse = true }"#,
    );
}

#[test]
fn missiles_are_used_while_they_last() {
    monster_is(
        "Quill Hog",
        r#"ac = 12
        hp = 20
        action = { name = "Quill", to_hit = 3, damage = "1d6 piercing", ranged = true, count = 3, uses = 7 }
        attack = { name = "Butt", to_hit = 3, damage = "1d4 bludgeoning" }"#,
    );
}

#[test]
fn every_sentence_that_is_not_understood_is_named() {
    monster_is(
        "Grave Moss",
        r#"ac = 9
        hp = 50
        regeneration = { hp = 5, stopped_by = ["fire", "radiant"] }
        not_played = [
            'part of Regeneration ("It cannot be killed by day")', 'part of Multiattack ("If all hit, it hugs")',
            "the number of Lash attacks (1d6, taken as 3)", 'part of Lash ("Moss grows on it")', "Clasp",
        ]
        [enemy.attack]
        name = "Lash"
        to_hit = 3
        damage = "1d8 necrotic"
        count = 3
        effect = { save = "wis", dc = 11, condition = "paralyzed", repeat_save = true, rounds = 10 }"#,
    );
}

#[test]
fn every_imported_monster_can_be_played_and_warns_of_what_is_left_out() {
    let mut scenario = Scenario::from_toml("ruleset = 'dnd5e'\n[hero]\nac = 15\nhp = 50\nmain_hand = 'mace'").unwrap();
    let listing = scenario.listing(Some(&fixture("invented-monsters.json")), Side::Enemy).unwrap();
    assert!(listing.notes().is_empty());
    let mut warnings = Vec::new();
    for listed in listing.entries() {
        scenario.replace_side(Side::Enemy, vec![listed.table.unwrap()]);
        warnings.extend_from_slice(scenario.prepare().unwrap().warnings());
    }
    assert!(warnings.iter().any(|warning| warning.contains("Fen Drake") && warning.contains("Innate Spellcasting")));
    assert!(!warnings.iter().any(|warning| warning.contains("Reed Stalker")), "{warnings:?}");
}

#[test]
fn a_swarms_lesser_damage_is_played_only_if_it_is_half() {
    let swarm = |lesser| {
        let words = format!(
            "Melee Weapon Attack: +3 to hit, reach 0 ft., one target. Hit: 7 (2d6) piercing damage, \
             or 3 ({lesser}) piercing damage if the swarm has half of its hit points or fewer."
        );
        serde_json::json!({
            "index": lesser, "name": lesser, "armor_class": 12, "hit_points": 20,
            "special_abilities": [{ "name": "Swarm", "desc": "There are many." }],
            "actions": [{ "name": "Nips", "desc": words }],
        })
    };
    let folder = Folder::new();
    let file = folder.file("swarms.json", format!("[{}, {}]", swarm("1d6"), swarm("1d4")));
    let keys = "ac = 12\nhp = 20\nfeatures = 'swarm'\nattack = { name = 'Nips', to_hit = 3, damage = '2d6 piercing' }";
    reads_as(&file, "1d6", keys);
    assert!(entry(&file, "1d4").unwrap().find("not_played").is_some());
}

#[test]
fn a_bestiary_row_brings_its_attacks_and_its_note() {
    let file = fixture("invented-bestiary.csv");
    let unknown = "'any traits, spells and defenses, which its file does not give'";
    let reads_as = |name, keys: &str, note| reads_as(&file, name, &format!("{keys}\nnot_played = [{unknown}, {note}]"));
    reads_as(
        "fen brute",
        r#"ac = 14
        hp = 60
        strength = 18
        dexterity = 8
        initiative = 0
        regeneration = 5
        attack = [{ name = "maul", to_hit = 6, damage = "2d6+4" }, { name = "gnaw", to_hit = 6, damage = "1d8+1d4-1" }]"#,
        r#"'what its note adds ("NO BELLOW")'"#,
    );
    let midge =
        "ac = 12\nhp = 1\nstr = 1\ndex = 14\ninitiative = 2\nattack = { name = 'nip', to_hit = 0, damage = '1' }";
    reads_as("midge", midge, "");
    reads_as("puffball", "ac = 5\nhp = 3\nstr = 1\ndex = 1\ninitiative = 0", "");
    let error = entry(&file, "garbler").unwrap_err().to_string();
    assert!(error.contains("row 5, column `attack_parameters`") && error.contains("six"), "{error}");
}

#[test]
fn a_sheet_may_give_one_attack_in_plain_columns() {
    let folder = Folder::new();
    let file = folder.file(
        "mine.csv",
        "Monster;Armour Class;Hit Points;Attack;To Hit;Damage;Damage Type;Attacks;Saving Throws;Damage Resistances\n\
         Brute;15 (natural armor);7 (2d6);Club;+5;7 (1d8 + 3) plus 1d6 fire;bludgeoning;2;Dex +1, Con +4;\
         \"cold; piercing and slashing from nonmagical attacks\"\n\
         Lump;5;9;-;-;-;-;-;-;fire, acid\n\
         Shade;5;9;-;-;-;-;-;-;cold, Nonmagical piercing, slashing\n",
    );
    reads_as(
        &file,
        "Brute",
        r#"ac = 15
        hp = 7
        saves = { dexterity = 1, constitution = 4 }
        resistances = ["cold", "nonmagical piercing", "nonmagical slashing"]
        attack = { name = "Club", to_hit = 5, damage = ["1d8 + 3 bludgeoning", "1d6 fire"], count = 2 }"#,
    );
    reads_as(&file, "Lump", "ac = 5\nhp = 9\nresistances = ['fire', 'acid']");
    reads_as(&file, "Shade", "ac = 5\nhp = 9\nresistances = ['cold', 'nonmagical piercing', 'nonmagical slashing']");
}

#[test]
fn the_manual_lists_all_that_is_taken_not_to_matter() {
    let manual = include_str!("../../../../docs/rosters.md");
    let missing: Vec<_> = IDLE.iter().filter(|name| !manual.contains(*name)).collect();
    assert!(missing.is_empty(), "{missing:?}");
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_damaged_monster_file_never_panics(at in 0.0..1.0, cut in 0..30_usize, patch in "[0-9]{0,22}|[a-z (),.é]{0,6}") {
        let text = std::fs::read_to_string(fixture("invented-monsters.json")).unwrap();
        let start = (text.len() as f64 * at) as usize;
        let folder = Folder::new();
        let file = folder.file("monsters.json", [&text[..start], &patch, &text[text.len().min(start + cut)..]].concat());
        if let Ok(listing) = Scenario::without_file(&Dnd5e).listing(Some(&file), Side::Enemy) {
            for error in listing.entries().filter_map(|listed| listed.table.err()) {
                prop_assert!(error.to_string().contains("monsters.json"), "{error}");
            }
        }
    }
}
