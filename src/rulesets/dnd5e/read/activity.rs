//! The targets, the attack and the result of an `[[attack]]`, an action, or an entry of `then`.

use std::sync::Arc;

use enumset::EnumSet;

use super::amounts::{amount, damage};
use super::effect::check_needs;
use super::predicate;
use super::reader::{Reader, Scope, is_set, required};
use crate::input::{InputError, Table};
use crate::rulesets::dnd5e::effects::{
    Activity, Aim, Attack, AttackTable, Change, Effect, Lasting, Name, Part, Share, Targets,
};
use crate::rulesets::dnd5e::keys::*;
use crate::rulesets::dnd5e::terms::{Ability, FightingStyle, Tag, Trigger, Who};

/// Without judgment, a healing spell is for those at or under this share of their hit points.
const SPELLS_HEAL_BELOW: f64 = 0.5;
/// Healing by a trigger is for anyone who is wounded at all.
const TRIGGERS_HEAL_BELOW: f64 = 1.0 - 1e-7;

impl Reader<'_> {
    /// None if `table` has no result of its own. `triggers` are those of its action.
    pub(super) fn activity(
        &mut self,
        table: &Table,
        scope: &Scope,
        triggers: EnumSet<Trigger>,
        is_weapon: bool,
    ) -> Result<Option<Activity>, InputError> {
        check_needs(table)?;
        let (attack, effect) = match table.whole(TO_HIT) {
            Some(to_hit) => {
                self.attack(table, scope, to_hit, is_weapon).map(|(attack, effect)| (Some(attack), effect))?
            }
            None => (None, self.effect(table, scope)?),
        };
        if attack.is_none() && effect.is_empty() {
            return Ok(None);
        }
        let who = table.choice(WHO).unwrap_or_else(|| usual_targets(table, &effect, triggers, scope.is_held));
        let count = table.whole(AREA).or(table.whole(TARGETS)).unwrap_or(1);
        let is_a_blow = who == Who::Foes && count == 1 && effect.save.is_none() && effect.changes.is_empty();
        let (aim, count) = match amount(table, HP_POOL)? {
            Some(pool) => (Aim::HpPool(pool), u32::MAX),
            None if let (Some(share), Some(total)) = (table.decimal(SHARED), table.dice(HEAL)) => {
                let total = total
                    .fixed()
                    .ok_or_else(|| table.error(HEAL, "healing that is `shared` must be a whole number"))?;
                (Aim::Shared(total as u32, Share::new(share)), count)
            }
            None if table.get(AREA).is_some() => (Aim::Area, count),
            None if attack.is_some() || (is_a_blow && !effect.damage.is_empty()) => (Aim::Targeting, 1),
            None => (Aim::Chosen, count),
        };
        let usual_share = match () {
            () if !triggers.is_empty() => TRIGGERS_HEAL_BELOW,
            () if scope.spell_slot.is_some() => SPELLS_HEAL_BELOW,
            () => 0.0,
        };
        let record = || Lasting { is_record: true, ..Lasting::named(&format!("immune to {}", scope.name)) };
        let targets = Targets {
            who,
            aim,
            count,
            only: predicate::of(table, ONLY)?,
            immunity: table.choice(IMMUNE_AFTER).map(|after| (after, self.add_lasting(record()))),
            below: table.decimal(BELOW).unwrap_or(usual_share),
            blocked_by: table.text(BLOCKED_BY).map(Name::of),
        };
        Ok(Some(Activity { name: scope.name.clone(), targets, attack, effect }))
    }

    fn attack(
        &mut self,
        table: &Table,
        scope: &Scope,
        to_hit: i64,
        is_weapon: bool,
    ) -> Result<(Attack, Effect), InputError> {
        if let Some(stray) = [SAVE, TARGETS, AREA, HP_POOL].into_iter().find(|&key| table.get(key).is_some()) {
            let help = "an attack is repeated with `count`, and forces a save with `effect = { save = ... }`";
            return Err(table
                .error(stray, format!("`{}` means nothing in an action that has `to_hit`", stray.name))
                .help(help));
        }
        let (mut parts, mut effect) = (damage(table)?, self.consequences(table, scope)?);
        if !effect.changes.is_empty() {
            let own = Effect { changes: std::mem::take(&mut effect.changes), ..Effect::default() };
            effect.effects.insert(0, own);
        }
        // A web or a net does no damage, and has only its effect.
        required(table, "attack", DAMAGE, (!parts.is_empty() || !effect.effects.is_empty()).then_some(()))?;
        if is_set(table, HALF) {
            effect.otherwise.insert(0, Effect { damage: parts.clone(), half: true, ..Effect::default() });
        }

        let (ranged, finesse, two_handed) = (is_set(table, RANGED), is_set(table, FINESSE), is_set(table, TWO_HANDED));
        if two_handed && !ranged && self.style == FightingStyle::GreatWeapon && !parts.is_empty() {
            parts[0] = std::mem::take(&mut parts[0]).with_great_weapon_fighting(self.store.edition);
        }
        let is_weapon = table.flag(IS_WEAPON).unwrap_or(is_weapon);
        let score = |ability: Ability| self.figures.scores[ability as usize];
        let uses_dexterity = ranged || (finesse && score(Ability::Dexterity) > score(Ability::Strength));
        let tags = [
            (Tag::Melee, !ranged),
            (Tag::Ranged, ranged),
            (Tag::Finesse, finesse),
            (Tag::TwoHanded, two_handed),
            (Tag::Weapon, is_weapon),
        ];
        let further = effect.effects.iter().flat_map(Effect::tree).flat_map(|further| &further.damage);
        let is_typed = !parts.is_empty() && parts.iter().all(|part| part.kind.is_some());
        let attack = Attack {
            to_hit,
            tags: tags.into_iter().filter_map(|(tag, has)| has.then_some(tag)).collect::<EnumSet<_>>()
                | scope.tags
                | Tag::Attack,
            ability: is_weapon.then_some(if uses_dexterity { Ability::Dexterity } else { Ability::Strength }),
            kinds: parts.iter().chain(further).filter_map(|part| part.kind.filter(|_| is_typed)).collect(),
            table: self.attack_table(&parts),
            damage: parts,
        };
        Ok((attack, effect))
    }

    pub(super) fn attack_table(&mut self, parts: &[Part]) -> Option<Arc<AttackTable>> {
        self.store.attack_tables.as_mut()?.of(parts.first()?)
    }
}

fn usual_targets(table: &Table, effect: &Effect, triggers: EnumSet<Trigger>, is_held: bool) -> Who {
    use Trigger::*;
    let has = |key| table.get(key).is_some();
    let is_for_many = has(AREA) || has(HP_POOL) || table.whole::<u32>(TARGETS).is_some_and(|targets| targets > 1);
    let is_hostile = [TO_HIT, SAVE, DAMAGE, CONDITION, KILL, DROP, DISPEL, AREA, HP_POOL].into_iter().any(has);
    let helps =
        effect.changes.iter().any(|change| matches!(change, Change::Heal(_) | Change::Cure(_) | Change::Revive));
    let is_about_itself = !triggers.is_disjoint(TurnStart | TurnEnd | Expire | End | Dropping | FightStart | Wake);
    let has_another = !triggers
        .is_disjoint(FoeTurnStart | Attack | Hit | Miss | Attacked | HitBy | MissedBy | AllyHit | Damaged | Spell);
    match () {
        () if is_held && is_about_itself && !is_for_many && !has(TO_HIT) => Who::Actor,
        () if is_hostile && has_another && !is_for_many => Who::Target,
        () if is_hostile => Who::Foes,
        () if is_for_many || (helps && triggers.is_empty()) => Who::Allies,
        () if effect.changes.is_empty() => {
            if has_another {
                Who::Target
            } else {
                Who::Foes
            }
        }
        () => Who::Actor,
    }
}
