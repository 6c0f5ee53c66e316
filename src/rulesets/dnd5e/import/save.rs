//! Saving throws as a stat block words them, after a hit or in a breath.

use super::super::keys::{CONDITION, DAMAGE, DC, HALF, REPEAT_SAVE, ROUNDS, SAVE};
use super::super::{Ability, Condition};
use super::prose::{Damage, Prose, phrase};
use super::text;
use crate::input::{MAX_STAT, Table, Value};

const ROUNDS_A_MINUTE: i64 = 10;

#[derive(Clone, Debug)]
pub(super) struct Save {
    ability: Ability,
    dc: i64,
    pub damage: Option<Damage>,
    half: bool,
    pub condition: Option<Condition>,
    /// None if it outlasts any fight.
    rounds: Option<i64>,
    is_repeated: bool,
}

impl Save {
    /// Reads "must make a DC 15 Constitution saving throw" and what comes of it. Moves on only if it can be played.
    pub(super) fn take(prose: &mut Prose) -> Option<Self> {
        let mut ahead = *prose;
        let demand =
            ahead.take(phrase!(r"must (?:make|succeed)(?: on)? a DC (\d+) (\w+) saving throw(?: against disease)?"))?;
        let (dc, ability) = (demand[1].parse().ok()?, demand[2].to_lowercase().parse().ok()?);
        let halved = phrase!(r", taking <damage> on a failed save, or half as much damage on a successful one");
        let damage = ahead.take_damage(halved);
        let mut save =
            Self { ability, dc, half: damage.is_some(), damage, condition: None, rounds: None, is_repeated: false };
        if !save.half {
            save.damage = ahead.take_damage(phrase!(r" or take <damage>"));
            save.take_condition(&mut ahead);
        }
        // "Or take 10 damage at the start of each turn" is not the damage that it seems to be.
        let is_complete = ahead.0.is_empty() || ahead.0.starts_with('.');
        (is_complete && (save.damage.is_some() || save.condition.is_some())).then(|| {
            *prose = ahead;
            save
        })
    }

    fn take_condition(&mut self, prose: &mut Prose) -> Option<()> {
        let mut ahead = *prose;
        let found = ahead.take(phrase!(
            r" (?:or|and) (?:be|become) (?:pushed [^.]* and )?(?:knocked )?([a-z]+)"
            r"(?: for (\d+) (minute|hour)s?| until the disease is cured)?"
        ))?;
        self.condition = Some(found[1].parse().ok()?);
        let minutes =
            found.get(2).filter(|_| &found[3] == "minute").and_then(|number| number.as_str().parse::<i64>().ok());
        self.rounds = minutes.map(|minutes| minutes.saturating_mul(ROUNDS_A_MINUTE).min(MAX_STAT));
        // Another sentence may come between the two, and is then left over.
        let repeat = phrase!(
            r"\. The [a-z ]+ can repeat the saving throw at the end of each of its turns, ending the effect on itself on a success"
        );
        self.is_repeated =
            ahead.take(repeat).is_some() || ahead.0.contains("repeat the saving throw at the end of each of its turns");
        *prose = ahead;
        Some(())
    }

    /// A rough worth in hit points, against a foe who fails half the time. It only ranks a monster's own attacks.
    pub(super) fn worth(&self) -> f64 {
        const HELPLESS: f64 = 10.0;
        const HINDERED: f64 = 1.0;
        let damage = self.damage.as_ref().map_or(0.0, Damage::mean);
        let condition = match self.condition {
            Some(Condition::Paralyzed | Condition::Stunned) => HELPLESS,
            Some(_) => HINDERED,
            None => 0.0,
        };
        let on_a_pass = if self.half { damage / 2.0 } else { 0.0 };
        f64::midpoint(damage + condition, on_a_pass)
    }

    /// The keys that an `effect` and an action share.
    pub(super) fn table(&self) -> Table {
        let mut table = Table::default();
        table.set(SAVE.name, text(self.ability.to_string()));
        table.set(DC.name, Value::Whole(self.dc));
        if let Some(damage) = &self.damage {
            table.set(DAMAGE.name, text(damage.to_string()));
            table.set(HALF.name, Value::Flag(self.half));
        }
        if let Some(condition) = self.condition {
            table.set(CONDITION.name, text(condition.to_string()));
            if condition != Condition::Prone {
                table.set(REPEAT_SAVE.name, Value::Flag(self.is_repeated));
            }
        }
        if let Some(rounds) = self.rounds {
            table.set(ROUNDS.name, Value::Whole(rounds));
        }
        table
    }
}

/// A breath or a blast.
pub(super) struct Blast<'t> {
    pub save: Save,
    pub targets: i64,
    pub is_magical: bool,
    pub rest: Option<&'t str>,
}

impl<'t> Blast<'t> {
    /// Reads "… in a 60-foot cone. Each creature in that area must …", if it does damage.
    pub(super) fn read(words: &'t str) -> Option<Self> {
        let mut prose = Prose(words);
        let area = prose.take(phrase!(
            r".*?\. Each creature (?:in that (?:area|line|cone)|within \d+ (?:feet|ft\.) of that point) "
        ))?;
        let save = Save::take(&mut prose).filter(|save| save.damage.is_some())?;
        Some(Self { save, targets: caught_in(&area[0])?, is_magical: area[0].contains("magic"), rest: prose.rest() })
    }
}

/// How many foes an area is taken to catch without a grid: more for a larger one, and never fewer than two.
fn caught_in(area: &str) -> Option<i64> {
    const FEWEST: u32 = 2;
    const MOST: u32 = 200;
    let feet_per_foe = [
        (phrase!(r".*?(\d+)-foot cone"), 10),
        (phrase!(r".*?(\d+)-foot line"), 30),
        (phrase!(r".*?line [^.]*?(\d+) (?:feet|ft\.) long"), 30),
        (phrase!(r".*?(\d+)-foot.radius"), 5),
        (phrase!(r".*Each creature within (\d+)"), 5),
    ];
    let foes = |(shape, feet): (_, u32)| Some(Prose(area).take(shape)?[1].parse::<u32>().ok()?.div_ceil(feet));
    feet_per_foe.into_iter().find_map(foes).map(|foes| foes.clamp(FEWEST, MOST).into())
}
