//! What a monster does on its turn: its breath when that is ready, and else its hardest-hitting attacks.

use super::super::Weapon;
use super::super::keys::{ACTION, ATTACK, MAGICAL, NOT_PLAYED, RECHARGE, TARGETS, TIMES, TITLE, USES};
use super::attack::{Attack, Style};
use super::idle::is_idle;
use super::prose::{Prose, bare, phrase, plain};
use super::save::Blast;
use super::{Block, text};
use crate::dice::Expression;
use crate::input::{Key, Node, Origin, Table, Value};

const MULTIATTACK: &str = "Multiattack";
/// The most actions that a monster may list, and the most options and steps of its Multiattack that are weighed.
pub(super) const MAX_ACTIONS: usize = 100;

/// Attacks made in one action, each with how often.
type Routine<'a> = Vec<(&'a Attack, i64)>;

/// `heads` is how many a trait says that the monster has.
pub(super) fn convert(actions: &[Node], style: Style, heads: Option<i64>, block: &mut Block) {
    let (multiattacks, others): (Vec<_>, Vec<_>) =
        actions.iter().partition(|action| bare(action.words("name")) == MULTIATTACK);
    let mut attacks = Vec::new();
    for action in others {
        match (limit(action), Attack::read(action.words("name"), &plain(action.words("desc")))) {
            (Limit::None, Some(attack)) => attacks.push(attack),
            (Limit::Key(key, value), Some(attack)) => {
                attack.left_over.iter().for_each(|words| block.leave_out_part(&attack.name, words));
                push_action(attack.table(Style { sneak_attacks: false, ..style }), key, value, block);
            }
            (_, None) if is_idle(action.words("name")) && action.field("damage").is_none() => {}
            (Limit::Key(key, value), None) => blasts(action, key, value, block),
            _ => block.leave_out(action.words("name")),
        }
    }

    let mut routines = Vec::new();
    for multiattack in multiattacks {
        routines.extend(
            Multiattack { words: plain(multiattack.words("desc")), attacks: &attacks, heads }
                .routines(multiattack, block),
        );
    }
    routines.extend(attacks.iter().map(|attack| vec![(attack, 1)]));
    let worth = |routine: &Routine| -> f64 {
        routine.iter().map(|&(attack, times)| times as f64 * attack.worth(style_in(routine, attack, style))).sum()
    };
    // Of equals, `max_by` takes the last.
    let best = routines.into_iter().rev().max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default();
    for &(attack, times) in &best {
        let mut table = attack.table(style_in(&best, attack, style));
        if times != 1 {
            table.set(TIMES.name, Value::Whole(times));
        }
        block.push(ATTACK, table);
        attack.left_over.iter().for_each(|words| block.leave_out_part(&attack.name, words));
    }
    let is_unused = |attack: &&Attack| best.iter().all(|(used, _)| used.name != attack.name);
    attacks
        .iter()
        .filter(is_unused)
        .filter(|attack| attack.is_special())
        .for_each(|attack| block.leave_out(&attack.name));
}

/// Another weapon in the same routine takes the second hand.
fn style_in(routine: &Routine, attack: &Attack, style: Style) -> Style {
    let is_other_weapon = |other: &Attack| {
        other.name != attack.name && other.name.to_lowercase().replace(' ', "_").parse::<Weapon>().is_ok()
    };
    Style {
        is_off_hand_taken: style.is_off_hand_taken || routine.iter().any(|(other, _)| is_other_weapon(other)),
        ..style
    }
}

/// How often an action can be taken.
enum Limit<'n> {
    None,
    Key(Key, &'n Node),
    Unknown,
}

fn limit(action: &Node) -> Limit<'_> {
    static ONCE: Node = Node { value: Value::Whole(1), origin: Origin::Nowhere };
    let Some(usage) = action.field("usage") else {
        let name = action.words("name");
        return if name.contains("Recharge") || name.contains("/Day") { Limit::Unknown } else { Limit::None };
    };
    match (usage.words("type"), usage.field("min_value"), usage.field("times")) {
        ("recharge on roll", Some(roll), _) => Limit::Key(RECHARGE, roll),
        ("per day", _, Some(times)) => Limit::Key(USES, times),
        ("recharge after rest", ..) => Limit::Key(USES, &ONCE),
        _ => Limit::Unknown,
    }
}

fn push_action(mut action: Table, limit: Key, value: &Node, block: &mut Block) {
    action.set(limit.name, value.clone());
    block.push(ACTION, action);
}

/// Plays the first breath of an action that does damage. A metallic dragon has a choice of two, a line for each.
fn blasts(action: &Node, limit: Key, value: &Node, block: &mut Block) {
    let (name, words) = (action.words("name"), action.words("desc"));
    let listed = words.lines().skip(1).filter(|line| !line.trim().is_empty());
    let choices: Vec<_> = match words.lines().next() {
        Some(first) if first.contains("one of the following") => {
            listed.map(|line| line.split_once(". ").unwrap_or((name, line))).collect()
        }
        _ => vec![(name, words)],
    };
    if choices.is_empty() {
        block.leave_out(name);
    }
    let mut is_chosen = false;
    for (name, words) in choices.into_iter().take(MAX_ACTIONS) {
        let words = plain(words);
        let Some(blast) = Blast::read(&words).filter(|_| !is_chosen) else {
            block.leave_out(name);
            continue;
        };
        is_chosen = true;
        let mut table = Table::default();
        table.set(TITLE.name, text(name));
        table.overlay(&blast.save.table());
        table.set(TARGETS.name, Value::Whole(blast.targets));
        if blast.is_magical {
            table.set(MAGICAL.name, Value::Flag(true));
        }
        push_action(table, limit, value, block);
        blast.rest.inspect(|words| block.leave_out_part(name, words));
    }
}

struct Multiattack<'a> {
    words: String,
    attacks: &'a [Attack],
    heads: Option<i64>,
}

impl<'a> Multiattack<'a> {
    fn routines(&self, action: &Node, block: &mut Block) -> Vec<Routine<'a>> {
        let options = action
            .field("action_options")
            .and_then(|choice| choice.field("from"))
            .map_or(&[][..], |from| from.list("options"));
        let mut options: Vec<_> =
            options.iter().map(|option| option.field("items").unwrap_or(option).items()).collect();
        options.extend(action.field("actions").map(Node::items));
        if options.is_empty() {
            block.leave_out(MULTIATTACK);
        }
        // Without a grid nobody flies, and the first option is the one for the ground.
        options.truncate(if self.words.contains("While flying") { 1 } else { MAX_ACTIONS });
        let has_strings = |sentence: &&str| {
            (sentence.starts_with("If ") && !sentence.contains(" drawn,")) || sentence.contains("can't")
        };
        self.words.split(". ").filter(has_strings).for_each(|sentence| block.leave_out_part(MULTIATTACK, sentence));
        let routine =
            |steps: &[Node]| steps.iter().take(MAX_ACTIONS).filter_map(|step| self.step(step, block)).collect();
        options.into_iter().map(routine).collect()
    }

    fn step(&self, step: &Node, block: &mut Block) -> Option<(&'a Attack, i64)> {
        let name = bare(step.words("action_name"));
        // A step may say "Claws" of the action "Claw".
        let is_meant =
            |attack: &&Attack| attack.name.trim_end_matches('s').eq_ignore_ascii_case(name.trim_end_matches('s'));
        let Some(attack) = self.attacks.iter().find(is_meant) else {
            let is_named = block.table.items(NOT_PLAYED).iter().any(|named| named.text().map(bare) == Some(name));
            if !is_named {
                block.leave_out(format!("{name} within {MULTIATTACK}"));
            }
            return None;
        };
        let count = step.field("count").map_or_else(|| "1".to_owned(), |count| count.value.to_string());
        let times = match (count.parse::<Expression>(), self.heads) {
            // The sentence outranks the field, which gives the veteran a second shortsword attack.
            _ if self.words.contains(&format!("also make a {} attack", name.to_lowercase())) => 1,
            (Ok(dice), _) if dice.fixed().is_some() => dice.constant,
            (Err(_), Some(heads)) if count.contains("Heads") => heads,
            (dice, _) => {
                let times = dice.map_or(1, |dice| i64::midpoint(dice.lowest(), dice.highest())).max(1);
                block.leave_out(format!("the number of {name} attacks ({count}, taken as {times})"));
                times
            }
        };
        Some((attack, times))
    }
}

/// The number in "The hydra has five heads."
pub(super) fn heads(words: &str) -> Option<i64> {
    const NUMBERS: [&str; 9] = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let found = Prose(words).take(phrase!(r"[^.]* has (\w+) heads\."))?;
    NUMBERS.iter().zip(2..).find(|(word, _)| **word == &found[1]).map(|(_, number)| number)
}
