//! A game master's own sheet, which gives attacks in columns of their own: Attack, To Hit, Damage.

use indexmap::IndexMap;

use super::super::super::keys::{ATTACK, ATTACKS, DAMAGE, MAIN_HAND, MAX_ATTACKS, TIMES, TITLE, TO_HIT};
use super::super::record::{Made, is_filled, text};
use super::cells;
use crate::input::{Entry, InputError, Key, Kind, Node, Table, Value, find_key, fold};

/// What a column says of an attack.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Name,
    Bonus,
    Damage,
    Type,
    Times,
}

const HEADERS: [(Role, Key); 5] = [
    (Role::Name, ATTACK.or(&["attack_name", "weapon", MAIN_HAND.name])),
    (
        Role::Bonus,
        TO_HIT.or(&["attack_bonus", "hit", "hit_bonus", "to_hit_bonus", "attack_modifier", "atk", "atk_bonus"]),
    ),
    (Role::Damage, DAMAGE.or(&["dmg", "damage_dice", "damage_roll"])),
    (Role::Type, Key::new("damage_type", Kind::Text, "").or(&["dmg_type"])),
    (Role::Times, ATTACKS.or(&["multiattack", "number_of_attacks", "attacks_per_round"])),
];

/// The cells of one attack, blank ones too.
#[derive(Default)]
struct Group(Vec<(Role, Entry)>);

impl Group {
    fn column(&self, role: Role) -> Option<&Entry> {
        self.0.iter().find(|(own, _)| *own == role).map(|(_, cell)| cell)
    }

    fn filled(&self, role: Role) -> Option<&Entry> {
        self.column(role).filter(|cell| is_filled(&cell.node))
    }

    fn is_attack(&self) -> bool {
        self.filled(Role::Bonus).or(self.filled(Role::Damage)).is_some()
    }

    fn counts(&self) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(|(role, _)| *role == Role::Times).map(|(_, cell)| cell)
    }

    /// The count in its name, with the name's cell and the rest of the name.
    fn counted_name(&self) -> Option<(&Entry, &str, i64)> {
        let cell = self.filled(Role::Name)?;
        cells::counted_name(cell.node.text()?).map(|(name, count)| (cell, name, count))
    }

    /// A figure that the row lacks is left out, since a flag or a scenario may yet supply it.
    fn attack(&self) -> Result<Table, InputError> {
        let (name, bonus) = match (self.filled(Role::Name), self.filled(Role::Bonus)) {
            // Under the header "Attack", a number is the bonus.
            (Some(cell), None) if cells::starts_with_number(&cell.node) && self.counted_name().is_none() => {
                (None, Some(cell))
            }
            cells => cells,
        };
        let lacking = if bonus.is_none() { Role::Bonus } else { Role::Damage };
        let mut attack = Table::at(self.column(lacking).unwrap_or(&self.0[0].1).node.origin.clone());
        name.into_iter().for_each(|name| attack.set(TITLE.name, name.node.clone()));
        if let Some(bonus) = bonus {
            attack.set(TO_HIT.name, cells::to_hit(bonus)?);
        }
        if let Some(damage) = self.filled(Role::Damage) {
            attack.set(DAMAGE.name, cells::damage(damage, self.filled(Role::Type))?);
        }
        if let Some((cell, name, count)) = self.counted_name() {
            attack.set(TITLE.name, Node::from(text(name)).placed_at(&cell.node.origin));
            attack.set(TIMES.name, Node::from(Value::Whole(count)).placed_at(&cell.node.origin));
        }
        Ok(attack)
    }
}

pub(super) fn convert(record: &mut Table, made: &mut Made) -> Result<(), InputError> {
    let has_own_list = record.entries.iter().any(|entry| entry.key.to_lowercase().starts_with("attack."))
        || record.get(ATTACK).is_some_and(|attack| attack.text().is_none());
    if has_own_list {
        count_listed(record);
    }
    if has_own_list || !record.entries.iter().any(|entry| matches!(role(&entry.key), Some((Role::Damage, _)))) {
        return Ok(());
    }
    let groups = take_groups(record);
    let counts: Vec<_> = groups.iter().flat_map(Group::counts).collect();
    // Unless the attacks have a column each for how many, what there is speaks of the whole turn.
    let is_per_attack = groups.iter().filter(|group| group.column(Role::Times).is_some()).count() > 1
        || counts.iter().any(|cell| matches!(role(&cell.key), Some((_, Some(_)))));
    let count = |group: &Group| group.counted_name().map_or(1, |(.., count)| count as usize);
    let attacks = groups.iter().filter(|group| group.is_attack()).map(count).sum();
    let times = |group: &Group| match is_per_attack {
        true => cells::times(group.counts(), 1),
        false => cells::times(counts.iter().copied(), attacks),
    };
    let is_weapon = |header: &str| find_key(&[MAIN_HAND], header).is_some();
    for group in &groups {
        if group.is_attack() {
            let mut attack = group.attack()?;
            match (times(group)?, group.counted_name()) {
                (Some(times), Some((cell, _, count))) if times.whole() != Some(count) => {
                    let reason = format!("which disagrees with its count of {}", times.value);
                    return Err(cells::refuse(cell, &reason).help("keep one of them"));
                }
                (Some(times), _) => attack.set(TIMES.name, times),
                (None, _) => {}
            }
            made.push(ATTACK, attack);
            continue;
        }
        // A weapon needs no figures. Any other attack cannot be played without them.
        match group.filled(Role::Name) {
            Some(Entry { key, node, .. }) if is_weapon(key) && made.table.get(MAIN_HAND).is_none() => {
                made.table.set(MAIN_HAND.name, node.clone());
            }
            Some(name) => made.leave_out(format!("{}, which has no figures", name.node.value)),
            None => {}
        }
    }
    if attacks == 0 {
        times(&groups[0])?.into_iter().for_each(|times| made.table.set(ATTACKS.name, times));
    }
    Ok(())
}

/// Whether a header names an attack or gives its figures.
pub(super) fn is_of_attack(header: &str) -> bool {
    matches!(role(header), Some((Role::Name | Role::Damage, _)))
}

/// What a header such as `Damage`, `To Hit 2` or `Attack 2 Damage` stands for, and the number in it.
fn role(header: &str) -> Option<(Role, Option<usize>)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let number = header.trim_matches(|c| !is_digit(c));
    let number = if number.is_empty() { None } else { Some(number.parse::<u8>().ok()?.into()) };
    let words = fold(&header.replace(|c| is_digit(c) || "#:?()".contains(c), ""));
    let find = |words: &str| HEADERS.iter().find(|(_, key)| find_key(&[*key], words).is_some());
    let (role, _) = find(&words).or_else(|| find(words.strip_prefix("attack")?))?;
    Some((*role, number))
}

/// Takes the attacks' columns out of `record`. A number in a header, or a header that comes again, starts an attack.
fn take_groups(record: &mut Table) -> Vec<Group> {
    let (mut groups, mut current) = (IndexMap::<usize, Group>::new(), 1);
    for entry in std::mem::take(&mut record.entries) {
        let Some((role, number)) = role(&entry.key) else {
            record.entries.push(entry);
            continue;
        };
        let is_repeat = |group: &Group| group.0.iter().any(|(_, earlier)| earlier.key.eq_ignore_ascii_case(&entry.key));
        current = number.unwrap_or(current + usize::from(groups.get(&current).is_some_and(is_repeat)));
        let group = groups.entry(current).or_default();
        // `Multiattack` may stand beside `Attacks`. Any other second column is not the attack's.
        if role == Role::Times || group.column(role).is_none() {
            group.0.push((role, entry));
        } else {
            record.entries.push(entry);
        }
    }
    groups.into_values().collect()
}

/// Reads the counts in the names of attacks that are under our own keys, as a list or as dotted columns.
fn count_listed(record: &mut Table) {
    fn count(table: &mut Table, prefix: &str) {
        let position = |key: Key| {
            let header = format!("{prefix}{}", key.name);
            table.entries.iter().position(|cell| cell.key.eq_ignore_ascii_case(&header) && is_filled(&cell.node))
        };
        let (Some(position), None) = (position(TITLE), position(TIMES)) else { return };
        let Node { value, origin } = table.entries[position].node.clone();
        if let Some((name, count)) = cells::counted_name(&value.to_string()) {
            table.entries[position].node.value = text(name);
            table.set(&format!("{prefix}{}", TIMES.name), Node { value: Value::Whole(count), origin });
        }
    }
    let headers = record.entries.iter().map(|entry| entry.key.to_lowercase()).filter(|key| key.starts_with("attack."));
    let prefixes = headers.filter_map(|header| header.strip_suffix(TITLE.name).map(str::to_owned));
    prefixes.take(MAX_ATTACKS as usize).collect::<Vec<_>>().iter().for_each(|prefix| count(record, prefix));
    let listed = match record.find_mut(ATTACK.name) {
        Some(Node { value: Value::List(items), .. }) => items.as_mut_slice(),
        Some(only) => std::slice::from_mut(only),
        None => &mut [],
    };
    for attack in listed {
        if let Value::Table(attack) = &mut attack.value {
            count(attack, "");
        }
    }
}
