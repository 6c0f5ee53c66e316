//! What a combatant holds.

use super::mastery;
use super::reader::score;
use crate::dice::{Expression, Term};
use crate::input::{InputError, Key, Node, Table, fold};
use crate::rulesets::dnd5e::effects::{Attack, Part};
use crate::rulesets::dnd5e::hands::{EquipmentError, Hand, Held, Wielder};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{Ability, DamageType, Edition};
use crate::rulesets::dnd5e::weapon::Weapon::{
    Glaive, Halberd, HandCrossbow, HeavyCrossbow, LightCrossbow, Quarterstaff, Spear,
};
use crate::rulesets::dnd5e::weapon::{Mastery, Property};

const CROSSBOW_EXPERT: &str = "crossbow_expert";
const POLEARM_MASTER: &str = "polearm_master";
const HAFT_DIE: u32 = 4;

/// The attack with what one hand holds, and how often it is made.
pub(super) struct HandAttack {
    pub name: String,
    pub attack: Attack,
    pub count: usize,
    /// What the mastery of its weapon adds.
    pub mastery: Option<Table>,
    /// Whether it is an off-hand attack that takes no bonus action.
    pub is_a_nick: bool,
}

pub(crate) fn wielder(table: &Table) -> Result<Wielder, InputError> {
    Ok(Wielder {
        edition: Edition::default(),
        level: table.whole(LEVEL).unwrap_or(1),
        strength: score(table, Ability::Strength),
        dexterity: score(table, Ability::Dexterity),
        main_hand: held(table, MAIN_HAND)?,
        off_hand: held(table, OFF_HAND)?,
        style: table.choice(FIGHTING_STYLE).unwrap_or_default(),
        dual_wielder: has_feat(table, DUAL_WIELDER),
    })
}

fn has_feat(table: &Table, feat: &str) -> bool {
    let mut listed = [FEATS, FEATURES].into_iter().flat_map(|key| table.items(key)).filter_map(Node::text);
    listed.any(|own| fold(own) == fold(feat))
}

/// The main hand's part of the Attack action, and the attack that a bonus action makes after it.
pub(super) fn attacks(
    creature: &str,
    table: &Table,
    edition: Edition,
) -> Result<(Option<HandAttack>, Option<HandAttack>), InputError> {
    let wielder = Wielder { edition, ..wielder(table)? };
    // Whichever weapon has Nick is the one that its wielder would make the extra attack with.
    let nicks =
        [Hand::Main, Hand::Off].iter().any(|&hand| mastery::in_use(table, &wielder, hand) == Some(Mastery::Nick));
    let plan = |hand, held: Held, count| {
        let attack = wielder.plan(hand).map_err(|error| refusal(table, &wielder, error))?;
        let name = held.weapon().map(|weapon| weapon.to_string().replace('_', " ")).unwrap_or_default();
        let mastery = mastery::filled(creature, table, &wielder, hand);
        Ok::<_, InputError>(HandAttack { name, attack, count, mastery, is_a_nick: nicks && hand == Hand::Off })
    };
    let fights_with_both = table.flag(TWO_WEAPON).unwrap_or(wielder.off_hand.weapon().is_some());
    let off_hand = fights_with_both.then(|| plan(Hand::Off, wielder.off_hand, 1)).transpose()?;
    let Some(weapon) = wielder.main_hand.weapon() else { return Ok((None, off_hand)) };
    let is_an_expert =
        matches!(weapon, HandCrossbow | LightCrossbow | HeavyCrossbow) && has_feat(table, CROSSBOW_EXPERT);
    let count = if weapon.is(Property::Loading) && !is_an_expert { 1 } else { table.whole(ATTACKS).unwrap_or(1) };
    let by_a_feat = match weapon {
        HandCrossbow if is_an_expert => Some(plan(Hand::Main, wielder.main_hand, 1)?),
        Glaive | Halberd | Quarterstaff | Spear if has_feat(table, POLEARM_MASTER) => {
            Some(with_the_haft(plan(Hand::Main, wielder.main_hand, 1)?))
        }
        _ => None,
    };
    Ok((Some(plan(Hand::Main, wielder.main_hand, count)?), off_hand.or(by_a_feat)))
}

fn with_the_haft(mut blow: HandAttack) -> HandAttack {
    let head = &blow.attack.damage[0];
    let haft = Part::new(
        Expression { terms: vec![Term::new(1, HAFT_DIE)], ..head.dice.clone() },
        Some(DamageType::Bludgeoning),
    );
    blow.attack.damage[0] = haft.with_low_faces(head.low_faces);
    blow.attack.kinds = DamageType::Bludgeoning.into();
    HandAttack { name: format!("{} haft", blow.name), ..blow }
}

fn held(table: &Table, hand: Key) -> Result<Held, InputError> {
    let Some(node) = table.get(hand) else { return Ok(Held::Nothing) };
    let Some(details) = node.table() else {
        let other = if node.text() == Some(SHIELD) { Held::Shield } else { Held::Nothing };
        return Ok(node.choice().map_or(other, Held::Weapon));
    };
    let weapon = details.get(WEAPON).and_then(Node::choice).ok_or_else(|| {
        let help = format!("write `{} = {{ weapon = \"longsword\", bonus = 1 }}`", hand.name);
        node.error(format!("`{}` has no `weapon`", hand.name)).help(help)
    })?;
    Ok(match details.whole(BONUS) {
        None | Some(0) => Held::Weapon(weapon),
        Some(bonus) => Held::MagicWeapon(weapon, bonus),
    })
}

/// Points at the first line that is there, of those that could be at fault.
fn refusal(table: &Table, wielder: &Wielder, error: EquipmentError) -> InputError {
    const LIGHT: &str = "use a light weapon, add feats = [\"dual_wielder\"], or set two_weapon = false";
    const ONE_HANDED: &str = "hold two one-handed melee weapons, or leave out `off_hand`";
    let main_is_unfit = wielder.main_hand.weapon().is_some_and(|weapon| !weapon.is_one_handed_melee());
    let (suspects, help): (&[Key], _) = match error {
        EquipmentError::NoMainWeapon => (&[MAIN_HAND, OFF_HAND, TWO_WEAPON], "give `main_hand` a weapon"),
        EquipmentError::NoOffWeapon => (&[OFF_HAND, TWO_WEAPON], "give `off_hand` a weapon, or leave out `two_weapon`"),
        EquipmentError::NotOneHandedMelee if main_is_unfit => (&[MAIN_HAND], ONE_HANDED),
        EquipmentError::NotOneHandedMelee => (&[OFF_HAND], ONE_HANDED),
        EquipmentError::MainNotLight => (&[MAIN_HAND], LIGHT),
        EquipmentError::OffNotLight => (&[OFF_HAND], LIGHT),
        EquipmentError::OffHandNotFree => (&[MAIN_HAND], "set off_hand = \"none\", or use a one-handed weapon"),
    };
    let key = suspects.iter().copied().find(|&key| table.get(key).is_some());
    table.error(key.unwrap_or(MAIN_HAND), error).help(help)
}
