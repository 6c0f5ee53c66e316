//! What a monster does on its turn: its breath when that is ready, and else its hardest-hitting attacks.

use super::super::Weapon;
use super::super::keys::{ACTION, ATTACK, MAGICAL, NOT_PLAYED, RECHARGE, TARGETS, TIMES, TITLE, USES};
use super::attack::{Attack, Style};
use super::idle::is_idle;
use super::prose::{bare, plain};
use super::save::Blast;
use super::traits::owned;
use super::{Block, text};
use crate::dice::Expression;
use crate::input::{Key, Node, Origin, Table, Value};

const MULTIATTACK: &str = "Multiattack";
/// The most actions that a monster may list, and the most options and steps of its Multiattack that are weighed.
pub(super) const MAX_ACTIONS: usize = 100;

/// Attacks made in one action, each with how often.
type Routine<'a> = Vec<(&'a Attack, i64)>;

pub(super) fn convert(actions: &[Node], traits: &[Node], style: Style, block: &mut Block) {
    let (multiattacks, others): (Vec<_>, Vec<_>) =
        actions.iter().partition(|action| bare(action.words("name")) == MULTIATTACK);
    let attacks: Vec<_> = others.into_iter().filter_map(|action| at_will(action, style, block)).collect();
    let mut routines = Vec::new();
    for action in multiattacks {
        let multiattack =
            Multiattack { words: plain(action.words("desc")), attacks: &attacks, heads: owned(traits, "head") };
        routines.extend(multiattack.routines(action, block));
    }
    routines.extend(attacks.iter().map(|attack| vec![(attack, 1)]));
    let worth = |routine: &Routine| -> f64 {
        routine.iter().map(|&(attack, times)| times as f64 * attack.worth(style_in(routine, attack, style))).sum()
    };
    routines.sort_by(|a, b| worth(b).total_cmp(&worth(a)));

    let mut used = Vec::new();
    for routine in &routines {
        if routine.iter().all(|(attack, _)| !used.contains(&&attack.name)) {
            used.extend(routine.iter().map(|(attack, _)| &attack.name));
            if play(routine, traits, style, block) == Supply::Endless {
                break;
            }
        }
    }
    for attack in attacks.iter().filter(|attack| attack.is_special() && !used.contains(&&attack.name)) {
        block.leave_out(&attack.name);
    }
}

/// The action, if it is an attack that can be made on every turn. Any other is played as an action, or named.
fn at_will(action: &Node, style: Style, block: &mut Block) -> Option<Attack> {
    let name = action.words("name");
    match (limit(action), Attack::read(name, &plain(action.words("desc")))) {
        (Limit::None, Some(attack)) => return Some(attack),
        (Limit::Key(key, value), Some(attack)) => {
            let table = repeated(&attack, 1, Style { sneak_attacks: false, ..style }, block);
            push_action(table, key, value, block);
        }
        (_, None) if is_idle(name) && action.field("damage").is_none() => {}
        (Limit::Key(key, value), None) => blasts(action, key, value, block),
        _ => block.leave_out(name),
    }
    None
}

#[derive(PartialEq, Eq)]
enum Supply {
    Endless,
    /// As a manticore's spikes do, after which it needs another routine.
    RunsOut,
}

fn play(routine: &Routine, traits: &[Node], style: Style, block: &mut Block) -> Supply {
    for &(attack, times) in routine {
        let style = style_in(routine, attack, style);
        match owned(traits, &attack.name).filter(|_| attack.is_ranged) {
            Some(supply) if routine.len() == 1 && times > 0 => {
                let table = repeated(attack, times, Style { sneak_attacks: false, ..style }, block);
                push_action(table, USES, &Value::Whole(supply / times).into(), block);
                return Supply::RunsOut;
            }
            Some(supply) => block.leave_out(format!("the limit of {supply} on {}", attack.name)),
            None => {}
        }
        let table = repeated(attack, times, style, block);
        block.push(ATTACK, table);
    }
    Supply::Endless
}

/// The table for an attack made `times` in a row. What it lacks is named.
fn repeated(attack: &Attack, times: i64, style: Style, block: &mut Block) -> Table {
    attack.left_over.iter().for_each(|words| block.leave_out_part(&attack.name, words));
    let mut table = attack.table(style);
    if times != 1 {
        table.set(TIMES.name, Value::Whole(times));
    }
    table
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
