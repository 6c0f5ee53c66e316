use super::play;
use crate::rulesets::dnd5e::EquipmentError::*;
use crate::rulesets::dnd5e::Weapon::*;
use crate::rulesets::dnd5e::{AttackError, BonusAction, FightingStyle, Hand, Held, Wielder};

#[test]
fn weapons_are_checked_in_order_and_a_refusal_spends_nothing() {
    let held = Held::Weapon;
    for (main, off, dual_wielder, error) in [
        (Held::Nothing, Held::Nothing, false, NoMainWeapon),
        (held(Greatsword), Held::Nothing, false, NoOffWeapon),
        (held(Dagger), Held::Shield, false, NoOffWeapon),
        (held(Longsword), held(HandCrossbow), false, NotOneHandedMelee),
        (held(Greatsword), held(Dagger), true, NotOneHandedMelee),
        (held(Longsword), held(Rapier), false, MainNotLight),
        (held(Dagger), held(Rapier), false, OffNotLight),
    ] {
        let (wielder, mut bonus_action) = (Wielder { dual_wielder, ..Wielder::new(main, off) }, BonusAction::default());
        assert_eq!(wielder.attack(Hand::Off, &mut bonus_action).unwrap_err(), AttackError::Equipment(error));
        assert_eq!(bonus_action.spend(), Ok(()));
        assert_eq!(wielder.attack(Hand::Off, &mut bonus_action).unwrap_err(), AttackError::Equipment(error));
    }
}

#[test]
fn the_off_hand_spends_the_bonus_action_once_and_the_main_hand_never() {
    let wielder = Wielder { dual_wielder: true, ..Wielder::new(Longsword, Rapier) };
    let mut bonus_action = BonusAction::default();
    assert!(wielder.attack(Hand::default(), &mut bonus_action).is_ok() && bonus_action.is_available());
    assert!(wielder.attack(Hand::Off, &mut bonus_action).is_ok() && !bonus_action.is_available());
    assert_eq!(wielder.attack(Hand::Off, &mut bonus_action).unwrap_err(), AttackError::NoBonusAction);
    assert!(wielder.attack(Hand::Main, &mut bonus_action).is_ok());
}

#[test]
fn the_off_hand_adds_its_modifier_to_damage_only_if_negative_or_with_the_style() {
    for (strength, style, bonuses) in
        [(18, FightingStyle::None, (7, 1)), (18, FightingStyle::TwoWeapon, (7, 5)), (5, FightingStyle::None, (0, -2))]
    {
        let wielder = Wielder { strength, style, ..Wielder::new(Club, Held::MagicWeapon(Club, 1)) };
        let attack = wielder.attack(Hand::Off, &mut BonusAction::default()).unwrap();
        assert_eq!((attack.to_hit(), attack.damage_bonus()), bonuses);
    }
}

#[test]
fn a_spent_bonus_action_skips_the_off_hand_and_the_log_says_why() {
    let hero = "main_hand = 'club', off_hand = 'club', features = 'rage'";
    play(&[hero], &[""], &[&[2], &[2, 2]]).says(&[
        "[R1] Hero makes no off-hand attack: no bonus action available",
        "[R2]",
        "with off-hand club",
    ]);
}

#[test]
fn the_off_hand_follows_the_attack_action_and_no_other() {
    let hero = "main_hand = 'club', off_hand = 'club', action = { name = 'Bolt', to_hit = 0, damage = 1 }";
    play(&[hero], &[""], &[&[2]]).never_says("club");
    play(&[&format!("{hero}, features = 'action_surge'")], &[""], &[&[2, 2, 2], &[2]]).says(&[
        "with Bolt",
        "Action Surge",
        "with club",
        "with off-hand club",
    ]);
}
