//! One attack, read from its sentence. The sentence says more than a file's fields do, and is more often right.

use super::super::keys::{DAMAGE, EFFECT, FINESSE, MAGICAL, RANGED, TITLE, TO_HIT};
use super::prose::{Damage, Prose, bare, phrase};
use super::save::Save;
use super::text;
use crate::input::{Table, Value};

pub(super) struct Attack {
    pub name: String,
    to_hit: i64,
    pub is_ranged: bool,
    is_spell: bool,
    /// The first is what one hand does.
    damage: Vec<Damage>,
    two_handed: Option<Damage>,
    effect: Option<Save>,
    /// The words that are not played.
    pub left_over: Vec<String>,
}

/// What a monster's traits and gear do to each of its attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    pub is_magical: bool,
    pub sneak_attacks: bool,
    /// By a shield or another weapon.
    pub is_off_hand_taken: bool,
}

impl Attack {
    /// None if it is no attack, does nothing that can be played, or needs a target that is prone or held.
    pub(super) fn read(name: &str, words: &str) -> Option<Self> {
        let mut prose = Prose(words);
        let header = prose.take(phrase!(
            r"(Melee or Ranged|Melee|Ranged) (Weapon|Spell) Attack: ([+-]\d+) to hit( \([^)]*\))?, (.*?) ?Hit: "
        ))?;
        let any_target = phrase!(
            r"(?:(?:reach|range) [\d/]+ ft\.?,? (?:or )?)+one (?:(?:Medium|Large|Huge) or smaller )?(?:target|creature)"
            r"(?: in the swarm's space| not grappled by the \w+)?\.?$"
        );
        Prose(&header[5]).take(any_target)?;
        let mut attack = Self {
            name: bare(name).to_owned(),
            to_hit: header[3].parse().ok()?,
            is_ranged: &header[1] == "Ranged",
            is_spell: &header[2] == "Spell",
            damage: Vec::new(),
            two_handed: None,
            effect: None,
            left_over: Vec::new(),
        };
        attack.take_damage(&mut prose);
        // Every foe is taken for a living creature of Medium size.
        let mut ahead = prose;
        let subject = phrase!(
            r"(?:, and the target|\.? ?The target|\. If the target is (?:a creature(?: other than an (?:elf or )?undead)?"
            r"|(?:a )?(?:Medium|Large|Huge) or smaller(?: creature)?), it) "
        );
        attack.effect = ahead.take(subject).and_then(|_| Save::take(&mut ahead));
        attack.left_over.extend(if attack.effect.is_some() { ahead } else { prose }.rest().map(str::to_owned));
        (!attack.damage.is_empty() || attack.effect.is_some()).then_some(attack)
    }

    fn take_damage(&mut self, prose: &mut Prose) {
        self.damage.extend(prose.take_damage(phrase!(r"<damage>")));
        while !self.damage.is_empty() {
            let both_hands =
                phrase!(r",?(?: or)? <damage> if (?:used|wielded) with two hands(?: to make a melee attack)?");
            // Of two types at the monster's choice, it takes the first.
            let either_type =
                phrase!(r",? plus (?<average>\d+) \((?<dice>[^)]+)\) (?<type>[a-z]+) or [a-z]+ damage \([^)]*choice\)");
            let weaker = phrase!(r" in melee or <damage> at range|, or [^.,]* damage in Small or Medium form");
            if let Some(more) =
                prose.take_damage(phrase!(r",? plus <damage>")).or_else(|| prose.take_damage(either_type))
            {
                self.damage.push(more);
            } else if let Some(larger) = prose.take_damage(both_hands) {
                self.two_handed = Some(larger);
            } else if prose.take(weaker).is_none() && !self.take_thinned(prose) {
                let Some(other) = prose.take(phrase!(r",? (or <damage>[^.,]*)")) else { break };
                self.left_over.push(other[1].to_owned());
            }
        }
    }

    /// Takes a swarm's lesser damage, if it is the half that the `swarm` feature gives.
    fn take_thinned(&self, prose: &mut Prose) -> bool {
        let mut ahead = *prose;
        let thinned = ahead.take_damage(phrase!(r", or <damage> if the swarm has half of its hit points or fewer"));
        let is_half = thinned.is_some_and(|thinned| 2.0 * thinned.mean() == self.damage[0].mean());
        if is_half {
            *prose = ahead;
        }
        is_half
    }

    fn parts(&self, style: Style) -> impl Iterator<Item = &Damage> {
        let larger = self.two_handed.as_ref().filter(|_| !style.is_off_hand_taken);
        larger.or(self.damage.first()).into_iter().chain(self.damage.iter().skip(1))
    }

    /// Its rough worth in hit points against a middling armor class.
    pub(super) fn worth(&self, style: Style) -> f64 {
        const ARMOR_CLASS: f64 = 15.0;
        const FACES: f64 = 20.0;
        let hitting_faces = (FACES + 1.0 + self.to_hit as f64 - ARMOR_CLASS).clamp(1.0, FACES - 1.0);
        let on_a_hit = self.parts(style).map(Damage::mean).sum::<f64>() + self.effect.as_ref().map_or(0.0, Save::worth);
        on_a_hit * hitting_faces / FACES
    }

    /// Whether it does more than damage, so that an attack that hits harder is no stand-in for it.
    pub(super) fn is_special(&self) -> bool {
        !self.left_over.is_empty() || self.effect.as_ref().is_some_and(|effect| effect.condition.is_some())
    }

    pub(super) fn table(&self, style: Style) -> Table {
        let mut table = Table::default();
        table.set(TITLE.name, text(&self.name));
        table.set(TO_HIT.name, Value::Whole(self.to_hit));
        let parts: Vec<_> = self.parts(style).map(|part| text(part.to_string()).into()).collect();
        table.set(DAMAGE.name, if parts.is_empty() { text("0") } else { Value::List(parts) });
        let flags = [
            (RANGED, self.is_ranged),
            (MAGICAL, self.is_spell || style.is_magical),
            // A monster's Sneak Attack works with any weapon.
            (FINESSE, style.sneak_attacks && !self.is_spell),
        ];
        for (key, _) in flags.iter().filter(|(_, is_set)| *is_set) {
            table.set(key.name, Value::Flag(true));
        }
        if let Some(effect) = &self.effect {
            table.set(EFFECT.name, effect.table());
        }
        table
    }
}
