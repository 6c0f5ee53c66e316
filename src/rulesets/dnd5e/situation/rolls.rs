//! The terms of an attack roll or a saving throw, before any die is rolled.

use enumset::{EnumSet, enum_set};

use super::view::Situation;
use crate::rulesets::dnd5e::d20::{D20, RollMode};
use crate::rulesets::dnd5e::effects::{Attack, Context, Effect, Part, Save};
use crate::rulesets::dnd5e::terms::Aspect::{self, *};
use crate::rulesets::dnd5e::terms::{Ability, Condition, Tag, modifier};

const POWER_ATTACK_PENALTY: i64 = 5;
pub(crate) const POWER_ATTACK_DAMAGE: i64 = 10;
/// By the decoys left, the faces of a d20 that send an attack to one.
const DECOY_FACES: [u8; 4] = [0, 10, 13, 15];

/// The aspects that bear on an attack roll, and on a saving throw.
const OF_ATTACKER: EnumSet<Aspect> =
    enum_set!(AdvantageAttack | DisadvantageAttack | CriticalFrom | GainsMagicWeapons | GainsPowerAttack | ToHit);
const OF_DEFENDER: EnumSet<Aspect> =
    enum_set!(Ac | MinAc | AdvantageAttacked | DisadvantageAttacked | GainsNoAdvantage | Decoys | GainsCriticalAgainst);
const OF_SAVER: EnumSet<Aspect> = enum_set!(GainsFailSave | AdvantageSave | DisadvantageSave | SaveBonus);

#[derive(Clone, Copy, Debug)]
pub(crate) struct SaveTerms {
    pub mode: RollMode,
    /// Without modifiers that have a test or dice.
    pub bonus: i64,
    pub may_have_more: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttackTerms {
    /// With the attack's own tags, and those of its roll.
    pub context: Context,
    pub mode: RollMode,
    /// Without modifiers that may roll dice.
    pub to_hit: i64,
    pub may_have_more: bool,
    pub ac: i64,
    pub critical_from: u32,
    /// Whether it trades accuracy for damage.
    pub is_power_attack: bool,
    /// Whether any hit is critical.
    pub is_helpless: bool,
    /// The faces of a d20 on which it goes to a decoy.
    pub decoy_faces: u8,
}

impl AttackTerms {
    /// The chance of a hit, with `bonus` more to hit.
    #[inline]
    pub(crate) fn chance(&self, bonus: f32) -> f32 {
        self.mode.chance_to_reach(((self.ac - self.to_hit) as f32 - bonus).max(2.0).min(self.critical_from as f32))
    }
}

impl Situation<'_, '_> {
    /// For an attack by the creature of `context` on the other.
    #[inline(always)]
    pub(crate) fn attack_terms(self, context: Context, attack: &Attack) -> AttackTerms {
        if self.is_modified(context) { self.modified_terms(context, attack) } else { self.plain_terms(context, attack) }
    }

    /// False if an attack by the creature of `context` on the other has its [plain terms](Self::plain_terms).
    #[inline(always)]
    pub(crate) fn is_modified(self, context: Context) -> bool {
        !self.derived(context.me()).traits.possible.is_disjoint(OF_ATTACKER)
            || !self.derived(context.other()).traits.possible.is_disjoint(OF_DEFENDER)
    }

    #[inline(always)]
    pub(crate) fn plain_terms(self, context: Context, attack: &Attack) -> AttackTerms {
        AttackTerms {
            context: context.tagged(attack.tags).using(attack.ability),
            mode: RollMode::Straight,
            to_hit: attack.to_hit,
            may_have_more: false,
            ac: self.derived(context.other()).ac.into(),
            critical_from: D20,
            is_power_attack: false,
            is_helpless: false,
            decoy_faces: 0,
        }
    }

    #[inline(never)]
    fn modified_terms(self, context: Context, attack: &Attack) -> AttackTerms {
        let mut terms = self.plain_terms(context, attack);
        if attack.tags.contains(Tag::Weapon) && self.has(terms.context, GainsMagicWeapons) {
            terms.context = terms.context.tagged(Tag::Magical);
        }
        let (ours, theirs) = (terms.context, terms.context.reversed());
        terms.mode = RollMode::of(
            (self.has(ours, AdvantageAttack) || self.has(theirs, AdvantageAttacked))
                && !self.has(theirs, GainsNoAdvantage),
            self.has(ours, DisadvantageAttack) || self.has(theirs, DisadvantageAttacked),
        );
        match terms.mode {
            RollMode::Advantage => terms.context = terms.context.tagged(Tag::Advantage),
            RollMode::Disadvantage => terms.context = terms.context.tagged(Tag::Disadvantage),
            RollMode::Straight => {}
        }
        self.each_modifier(theirs, MinAc, |least| {
            let bonus = self.derived(theirs.me()).traits.ac_bonus;
            terms.ac = terms.ac.max(least.amount.dice.constant + i64::from(bonus));
        });
        self.each_modifier(theirs, Ac, |bonus| terms.ac += bonus.amount.dice.constant);
        self.each_modifier(ours, CriticalFrom, |from| {
            terms.critical_from = terms.critical_from.min(from.amount.dice.constant.clamp(2, D20.into()) as u32);
        });
        if self.has(ours, GainsPowerAttack) {
            let (bonus, damage) = (self.mean_of(ours, ToHit), attack.damage.iter().map(Part::mean).sum::<f32>());
            let traded = (damage + POWER_ATTACK_DAMAGE as f32).min(self.shown_hp(ours.other()) as f32);
            if terms.chance(bonus - POWER_ATTACK_PENALTY as f32) * traded > terms.chance(bonus) * damage {
                (terms.to_hit, terms.is_power_attack) = (terms.to_hit - POWER_ATTACK_PENALTY, true);
            }
        }
        AttackTerms {
            may_have_more: self.derived(ours.me()).traits.possible.contains(ToHit),
            is_helpless: self.has(terms.context.reversed(), GainsCriticalAgainst),
            decoy_faces: self.decoy_faces(terms.context),
            ..terms
        }
    }

    #[inline]
    fn decoy_faces(self, context: Context) -> u8 {
        if !self.derived(context.other()).traits.possible.contains(Decoys) {
            return 0;
        }
        let is_blind = self.derived(context.me()).conditions.contains(Condition::Blinded);
        let decoys = self.state.on(context.other()).map(|active| active.decoys).max().unwrap_or(0);
        if is_blind || self.has(context, GainsTruesight) { 0 } else { DECOY_FACES[usize::from(decoys).min(3)] }
    }

    /// The save that `effect` asks of the other creature of `context`.
    #[inline]
    pub(crate) fn save_of(self, context: Context, effect: &Effect) -> Option<Save> {
        let mut save = effect.save?;
        for (tag, when) in &effect.save_modes {
            if self.holds(when, context) {
                save.tags |= *tag;
            }
        }
        Some(save)
    }

    /// `context` is the saver's. This is it with what the save is of and against.
    #[inline]
    pub(crate) fn saving(context: Context, save: Save) -> Context {
        context.untagged(EnumSet::all()).tagged(save.tags).using(Some(save.ability)).against(save.against)
    }

    /// For the creature of `context`. None if it fails with no roll.
    #[inline(always)]
    pub(crate) fn save_terms(self, context: Context, save: Save) -> Option<SaveTerms> {
        let status = self.status(context.me());
        // A creature keeps its own mind in another form.
        let keeps_own = status.form_hp > 0 && Ability::MENTAL.contains(&save.ability);
        let creature = if keeps_own { self.cast.own(context.me()) } else { &self.cast[status.creature] };
        let (traits, bonus) = (&status.derived.traits, creature.saves[save.ability as usize]);
        let is_plain =
            traits.possible.is_disjoint(OF_SAVER) & save.tags.is_disjoint(Tag::Advantage | Tag::Disadvantage);
        let mode = if is_plain { RollMode::Straight } else { self.save_mode(Self::saving(context, save))? };
        Some(SaveTerms {
            mode,
            bonus: bonus + i64::from(traits.save_bonus),
            may_have_more: traits.possible.contains(SaveBonus),
        })
    }

    #[inline(never)]
    fn save_mode(self, saving: Context) -> Option<RollMode> {
        if self.has(saving, GainsFailSave) {
            return None;
        }
        let advantage = saving.is(Tag::Advantage) || self.has(saving, AdvantageSave);
        Some(RollMode::of(advantage, saving.is(Tag::Disadvantage) || self.has(saving, DisadvantageSave)))
    }

    #[inline(always)]
    pub(crate) fn chance_to_fail(self, context: Context, save: Save) -> f32 {
        let Some(SaveTerms { mode, bonus, may_have_more }) = self.save_terms(context, save) else { return 1.0 };
        let more = if may_have_more { self.mean_of(Self::saving(context, save), SaveBonus) } else { 0.0 };
        1.0 - mode.chance_to_reach((i64::from(save.dc) - bonus) as f32 - more)
    }

    /// The mode and the bonus of a check to break free, by `ability` or the better of Strength and Dexterity.
    pub(crate) fn escape_terms(self, who: usize, ability: Option<Ability>) -> (RollMode, i64) {
        let score = |ability: Ability| self.creature(who).scores[ability as usize];
        let better =
            if score(Ability::Dexterity) > score(Ability::Strength) { Ability::Dexterity } else { Ability::Strength };
        let ability = ability.unwrap_or(better);
        let context = Context::of(who).using(Some(ability));
        (self.mode(context, AdvantageCheck, DisadvantageCheck), modifier(score(ability)))
    }

    #[inline]
    pub(crate) fn mode(self, context: Context, advantage: Aspect, disadvantage: Aspect) -> RollMode {
        RollMode::of(self.has(context, advantage), self.has(context, disadvantage))
    }

    /// Whether the saver of `context` takes half on a failure of this save for half, and nothing on a pass.
    #[inline]
    pub(crate) fn evades(self, context: Context, save: Save) -> bool {
        self.derived(context.me()).traits.possible.contains(GainsEvasion)
            && save.ability == Ability::Dexterity
            && self.has(Self::saving(context, save), GainsEvasion)
    }

    /// The DC of the check by which a spell of `level` is countered or dispelled from `slot`. None if it needs none.
    pub(crate) fn dc_to_undo(level: u8, slot: u8) -> Option<i64> {
        const BASE: i64 = 10;
        (level > slot).then(|| BASE + i64::from(level))
    }
}
