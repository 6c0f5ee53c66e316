//! The reader, a paragraph at a time.

use super::reads_as;
use crate::testing::Folder;

const HEAD: &str = "Grub\nMedium humanoid, unaligned\nArmor Class 12\nHit Points 20\nSTR DEX CON INT WIS CHA\n10 10 10 10 10 10\nChallenge 1\n";
const NIP: &str = "Nip. Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 7 (2d6) piercing damage";
const NIP_KEYS: &str = "name = 'Nip', to_hit = 3, damage = '2d6 piercing'";
const SPIT: &str = "Spit. Ranged Weapon Attack: +3 to hit, range 30/60 ft., one target. Hit: 2 (1d4) acid damage.";
const SPIT_KEYS: &str = "name = 'Spit', to_hit = 3, damage = '1d4 acid', ranged = true";

#[track_caller]
fn text_is(text: &str, keys: &str) {
    let keys = format!("cr = 1\nac = 12\nhp = 20\njudgment = true\n{keys}");
    reads_as(&Folder::new().file("a.txt", format!("{HEAD}{text}")), "Grub", &keys);
}

#[track_caller]
fn rider_is(words: &str, effect: &str) {
    text_is(&format!("Actions\n{NIP}{words}"), &format!("attack = {{ {NIP_KEYS}, effect = {{ {effect} }} }}"));
}

#[test]
fn a_rider_is_the_same_in_either_edition() {
    for words in [
        ". The target must succeed on a DC 12 Constitution saving throw or be poisoned until the end of its next turn.",
        ", and the target is subjected to the following effect. Constitution Saving Throw: DC 12. Failure: The target has the \
         Poisoned condition until the end of its next turn.",
    ] {
        rider_is(words, "save = 'con', dc = 12, condition = 'poisoned', until = 'turn_end', repeat_save = false");
    }
    for words in [
        ". If the target is Large or smaller, it is grappled (escape DC 13) and restrained until the grapple ends.",
        ". If the target is a Large or smaller creature, it has the Grappled condition (escape DC 13). While Grappled, the target \
         has the Restrained condition.",
    ] {
        rider_is(
            words,
            "if = 'target size <= large', lasting = { name = 'grapple', condition = ['grappled', 'restrained'], escape = 13 }",
        );
    }
}

#[test]
fn other_damage_under_a_test_is_played_as_the_difference() {
    rider_is(
        ", or 14 (4d6) piercing damage if the grub had Advantage on the attack roll.",
        "if = 'advantage', damage = '2d6 piercing'",
    );
}

#[test]
fn damage_that_comes_later_or_on_a_condition_is_not_added_to_the_hit() {
    let words = "The target takes 3 (1d6) fire damage if it is wet";
    text_is(
        &format!("Actions\n{NIP}. {words}."),
        &format!("attack = {{ {NIP_KEYS} }}\nnot_played = 'part of Nip (\"{words}\")'"),
    );
}

#[test]
fn a_condition_whose_end_is_not_understood_does_not_last_the_fight() {
    let words = "The target is stunned until the moon sets";
    let effect = "effect = { condition = 'stunned', until = 'turn_end' }";
    text_is(
        &format!("Actions\n{NIP}. {words}."),
        &format!("attack = {{ {NIP_KEYS}, {effect} }}\nnot_played = 'part of Nip (\"{words}\")'"),
    );
}

#[test]
fn a_multiattack_is_read_in_its_many_wordings() {
    for words in [
        "The grub makes two nip attacks.",
        "The grub makes two melee attacks.",
        "The grub attacks twice with its nip.",
        "The grub makes two attacks with its nips.",
    ] {
        let keys = format!("attack = {{ {NIP_KEYS}, count = 2 }}\naction = {{ {SPIT_KEYS}, weapon = true }}");
        text_is(&format!("Actions\nMultiattack. {words}\n{NIP}.\n{SPIT}"), &keys);
    }
    for words in [
        "The grub makes two attacks, using Nip or Spit in any combination.",
        "The grub makes two nip attacks or uses Spit twice.",
    ] {
        let others = format!(
            "{{ name = 'Multiattack (Spit)', use = ['Spit', 'Spit'] }}, {{ {SPIT_KEYS}, cost = 'none', weapon = true }}"
        );
        let keys = format!("attack = {{ {NIP_KEYS}, count = 2 }}\naction = [{others}]");
        text_is(&format!("Actions\nMultiattack. {words}\n{NIP}.\n{SPIT}"), &keys);
    }
}

#[test]
fn a_main_threat_that_is_not_understood_is_named_as_one() {
    let blast = "Doom. The sky falls for 70 (20d6) force damage.";
    text_is(&format!("Actions\n{NIP}.\n{blast}"), &format!("attack = {{ {NIP_KEYS} }}\nthreats_not_played = 'Doom'"));
    let keys = format!("attack = {{ {NIP_KEYS} }}\nthreats_not_played = 'Multiattack'");
    text_is(&format!("Actions\nMultiattack. The grub goes wild.\n{NIP}."), &keys);
}

#[test]
fn a_trait_is_played_or_named_unless_it_is_only_color() {
    let traits = "Death Burst. When the grub dies, it explodes. Each creature within 15 feet of it must make a DC 11 Dexterity saving \
        throw, taking 7 (2d6) fire damage on a failed save, or half as much damage on a successful one.\n\
        Slimy. The grub leaves a trail.\nHex. Foes of the grub have disadvantage on Tuesdays.\n";
    let burst = "name = 'Death Burst', on = 'death', area = 3, save = 'dex', dc = 11, damage = '2d6 fire', half = true";
    text_is(
        &format!("{traits}Actions\n{NIP}."),
        &format!("attack = {{ {NIP_KEYS} }}\naction = {{ {burst} }}\nnot_played = 'Hex'"),
    );
}

#[test]
fn spells_are_read_from_their_lists() {
    let lists = "Spellcasting. The grub is a 5th-level spellcaster. Its spellcasting ability is Wisdom (spell save DC 13, +5 to hit \
        with spell attacks). It has the following spells prepared:\n1st level (4 slots): bless, magic\nmissile, zap\n\
        3rd level (2 slots): fireball\nInnate Spellcasting. It can innately cast the following spells:\n2/day each: hold person\n";
    let keys = "spell_ability = 'wis'\nspell_dc = 13\nspell_to_hit = 5\ncaster_level = 5\nslots = [4, 0, 2]\n\
        spells = ['bless', 'magic missile', 'fireball']\ninnate = { 'hold person' = 2 }\nnot_played = 'the spell zap'";
    text_is(&format!("{lists}Actions\n{NIP}."), &format!("attack = {{ {NIP_KEYS} }}\n{keys}"));
}

#[test]
fn a_choice_of_breaths_shares_one_recharge_wherever_the_lines_break() {
    let breath = |name: &str, kind: &str| {
        format!(
            "{name} Breath. The grub exhales in a 30-foot cone. Each creature in that area must make a DC 11 Dexterity\nsaving throw, \
             taking 7 (2d6) {kind} damage on a failed save, or half as much damage on a successful one.\n"
        )
    };
    let keys = |name: &str, kind: &str| {
        format!(
            "{{ name = '{name} Breath', recharge = 5, pool = 'breaths', area = 3, save = 'dex', dc = 11, damage = '2d6 {kind}', half = true }}"
        )
    };
    text_is(
        &format!(
            "Actions\nBreaths (Recharge 5-6). The grub uses one\nof the following.\n{}{}",
            breath("Hot", "fire"),
            breath("Icy", "cold")
        ),
        &format!("action = [{}, {}]", keys("Hot", "fire"), keys("Icy", "cold")),
    );
}

#[test]
fn damage_may_come_before_its_save() {
    text_is(
        "Actions\nGust. Each creature within 20 feet takes 7 (2d6) cold damage, or half damage with a successful DC 11 Strength saving throw.",
        "action = { name = 'Gust', area = 4, save = 'str', dc = 11, damage = '2d6 cold', half = true }",
    );
}

#[test]
fn an_action_that_is_made_of_nothing_playable_is_left_out_of_the_multiattack() {
    let text = format!(
        "Actions\nMultiattack. The grub makes one nip attack and uses Hum.\n{NIP}.\nHum. The grub uses its hum again."
    );
    text_is(&text, &format!("attack = {{ {NIP_KEYS} }}\nnot_played = 'Hum'"));
}

#[test]
fn the_foot_of_a_page_is_no_number_of_attacks() {
    let pasted = |foot: &str| format!("Actions\nMultiattack. The grub makes two Nip attacks.\n{foot}\n{NIP}.");
    let twice = format!("attack = {{ {NIP_KEYS}, count = 2 }}");
    text_is(&pasted("12"), &twice);
    text_is(&pasted("Chapter 12"), &format!("{twice}\nnot_played = 'part of Multiattack (\"Chapter 12\")'"));
}

#[test]
fn a_wide_space_of_html_is_a_space() {
    text_is(&format!("Actions\n&emsp;{NIP}."), &format!("attack = {{ {NIP_KEYS} }}"));
}

#[test]
fn he_and_she_are_read_as_it() {
    for (object, possessive) in [("it", "its"), ("him", "his"), ("her", "her")] {
        let text = format!(
            "Hot. A creature that touches the grub or hits {object} with a melee attack while within 5 feet of {object} takes \
             3 (1d6) fire damage.\nActions\nMultiattack. The grub attacks twice with {possessive} nip.\n{NIP}."
        );
        let hot = "name = 'Hot', on = 'hit_by', if = 'melee', damage = '1d6 fire'";
        text_is(&text, &format!("attack = {{ {NIP_KEYS}, count = 2 }}\naction = {{ {hot} }}"));
    }
}
