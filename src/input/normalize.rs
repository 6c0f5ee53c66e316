//! Holds a tree to its declared keys, and brings every value to one spelling.

use indexmap::IndexSet;

use super::{Entry, InputError, Key, Kind, NameSet, Node, Origin, Table, Value, fold, folds_to, suggest, to_toml};
use crate::dice::{Expression, ExpressionError};
use crate::text::{abridged, grouped, list_or, printable};

const MAX_TEXT_CHARS: usize = 1000;
const MAX_ITEMS: usize = 1000;

impl Kind {
    /// The value of the key `name`, as this kind promises it.
    pub(crate) fn normalize(&self, name: &str, node: &Node) -> Result<Node, InputError> {
        let mismatch = || self.mismatch(name, node);
        let value = match (*self, &node.value) {
            (Self::Deferred, value) => value.clone(),
            (Self::Flag, value) => Value::Flag(flag(value).ok_or_else(mismatch)?),
            (Self::Whole(low, high), value) => {
                let whole = number(value).filter(|number| number.fract() == 0.0).ok_or_else(mismatch)?;
                within(name, node, whole, whole, low as f64, high as f64)?;
                Value::Whole(node.whole().unwrap_or(whole as i64))
            }
            (Self::Decimal(low, high), value) => {
                let decimal = number(value).ok_or_else(mismatch)?;
                within(name, node, decimal, decimal, low, high)?;
                Value::Decimal(decimal)
            }
            (Self::Dice(low, high), Value::Text(text)) if parse_number(text).is_none() => {
                let dice: Expression = text.parse().map_err(|error| match error {
                    ExpressionError::Malformed => mismatch().help(error),
                    _ => node.error(format!("`{name}` cannot be `{}`: {error}", abridged(text))),
                })?;
                within(name, node, dice.lowest() as f64, dice.highest() as f64, low as f64, high as f64)?;
                dice.fixed().map_or_else(|| Value::Text(dice.to_string()), Value::Whole)
            }
            (Self::Dice(low, high), Value::Text(_) | Value::Whole(_) | Value::Decimal(_)) => {
                return Self::Whole(low, high).normalize(name, node);
            }
            (Self::Text, Value::Text(_) | Value::Whole(_) | Value::Decimal(_)) => Value::Text(text(name, node)?),
            (Self::Choice(choice), Value::Text(text)) => Value::Text(choice.resolve(text, &node.origin)?.to_owned()),
            (Self::List(_), Value::List(items)) if items.len() > MAX_ITEMS => {
                return Err(node.error(format!("`{name}` is too long: the limit is 1,000 items in a list")));
            }
            (Self::List(item), _) => {
                let items = node.items().iter().map(|node| item.normalize(name, node)).collect::<Result<_, _>>();
                Value::List(items.map_err(|error| match item.in_brackets(node) {
                    Some(list) => error.help(format!("write a list in brackets: {list}")),
                    None => error,
                })?)
            }
            (Self::Table(keys), Value::Table(table)) => Value::Table(table.normalize(keys)?),
            (Self::Map(kind), Value::Table(table)) => Value::Table(normalize_entries(table, |entry| {
                let key = printable(entry.key.trim()).to_lowercase();
                Ok((kind.normalize(&key, &entry.node)?, key))
            })?),
            (Self::Either(_), Value::Text(_)) if let Some(table) = self.with_bonus(node) => {
                return self.normalize(name, &table);
            }
            (Self::Either(kinds), value) => {
                let mut fits =
                    kinds.iter().filter(|kind| kind.has_shape_of(value)).map(|kind| kind.normalize(name, node));
                let first = fits.next().ok_or_else(mismatch)?;
                return first.or_else(|error| fits.find(Result::is_ok).unwrap_or(Err(error)));
            }
            _ => return Err(mismatch()),
        };
        Ok(Node { value, origin: node.origin.clone() })
    }

    /// "1,2" as `[1,2]`, if each part is of this kind.
    fn in_brackets(&self, node: &Node) -> Option<String> {
        let item = |text: &str| self.normalize("", &text.trim().into()).ok().map(|it| to_toml(&it.value).to_string());
        let items: Vec<_> = node.text()?.split(',').map(item).collect::<Option<_>>()?;
        Some(format!("[{}]", abridged(&items.join(","))))
    }

    /// "Longsword +1" or "+1 longsword" as a table, if this kind's table holds a name first and then a `bonus`.
    fn with_bonus(&self, node: &Node) -> Option<Node> {
        let Some(Self::Table([name_key, bonus_key @ Key { name: "bonus", .. }, ..])) = self.container() else {
            return None;
        };
        let text = node.text()?.trim();
        let sign = text.rfind(['+', '-', '−'])?;
        let (name, bonus) = match sign {
            0 => text.split_once(' ').map(|(bonus, name)| (name, bonus))?,
            _ => text.split_at(sign),
        };
        let bonus = parse_number(&bonus.replace([' ', ')'], ""))?;
        let mut table = Table::at(node.origin.clone());
        table.set(name_key.name, Value::Text(name.trim_end_matches([' ', ',', '(']).to_owned()));
        table.set(bonus_key.name, Value::Decimal(bonus));
        Some(Node::from(table).placed_at(&node.origin))
    }

    /// Whether `value` was meant as this kind, rightly or not.
    fn has_shape_of(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Deferred, _) => true,
            (Self::Flag, value) => flag(value).is_some(),
            (Self::Whole(..) | Self::Decimal(..), value) => number(value).is_some(),
            (Self::Dice(..) | Self::Text, Value::Whole(_) | Value::Decimal(_) | Value::Text(_))
            | (Self::Choice(_), Value::Text(_))
            | (Self::List(_), Value::List(_))
            | (Self::Table(_) | Self::Map(_), Value::Table(_)) => true,
            (Self::List(item), value) => item.has_shape_of(value),
            (Self::Either(kinds), value) => kinds.iter().any(|kind| kind.has_shape_of(value)),
            _ => false,
        }
    }

    /// What a value of this kind is, after "must be".
    pub(crate) fn describe(&self) -> String {
        const LISTED: usize = 6;
        match self {
            Self::Deferred => "any value".to_owned(),
            Self::Flag => "true or false".to_owned(),
            Self::Whole(..) => "a whole number".to_owned(),
            Self::Decimal(..) => "a number".to_owned(),
            Self::Dice(..) => "a whole number or dice".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Choice(NameSet { what, names, .. }) if names.len() > LISTED => format!("the name of the {what}"),
            Self::Choice(NameSet { names, .. }) => list_or(names.iter().map(|name| format!("\"{name}\""))),
            Self::List(item) => format!("a list, each item {}", item.describe()),
            Self::Table(_) | Self::Map(_) => "a table".to_owned(),
            Self::Either(kinds) => {
                let all: IndexSet<_> = kinds.iter().map(Self::describe).collect();
                let is_covered = |own: &String| all.iter().any(|other| other.starts_with(&format!("{own} or ")));
                list_or(all.iter().filter(|own| !is_covered(own)))
            }
        }
    }

    fn mismatch(&self, name: &str, node: &Node) -> InputError {
        let found = match &node.value {
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
            value => format!("`{}`", abridged(&value.to_string())),
        };
        node.error(format!("`{name}` must be {}, not {found}", self.describe()))
    }
}

impl NameSet {
    /// The name that `text` stands for.
    pub(crate) fn resolve(&self, text: &str, origin: &Origin) -> Result<&'static str, InputError> {
        let words = || self.names.iter().map(|&name| (name, name)).chain(self.synonyms.iter().copied());
        let loosely = || {
            let wanted = fold(text);
            words().find(|(word, _)| fold(word) == wanted)
        };
        let found = words().find(|&(word, _)| word == text).or_else(loosely);
        found.map(|(_, name)| name).ok_or_else(|| {
            let message = format!("unknown {} `{}`", self.what, abridged(text));
            InputError::at(origin, message).help(suggest(text, self.names.iter().copied()))
        })
    }
}

impl Table {
    /// The table with its keys under their own names and its values as their kinds promise.
    pub(crate) fn normalize(&self, keys: &[Key]) -> Result<Self, InputError> {
        normalize_entries(self, |entry| {
            let key = find_key(keys, &entry.key).ok_or_else(|| unknown_key(keys, &entry.key, &entry.key_origin))?;
            Ok((key.kind.normalize(key.name, &entry.node)?, key.name.to_owned()))
        })
    }
}

fn normalize_entries(
    table: &Table,
    normalize: impl Fn(&Entry) -> Result<(Node, String), InputError>,
) -> Result<Table, InputError> {
    const MAX_KEYS: usize = 1000;
    let mut normal = Table::at(table.origin.clone());
    for entry in &table.entries {
        let (node, key) = normalize(entry)?;
        if let Some(position) = normal.entries.iter().position(|earlier| earlier.key == key) {
            let (first, second) = (&table.entries[position].key, &entry.key);
            return Err(InputError::at(&entry.key_origin, format!("`{first}` and `{second}` both set `{key}`"))
                .help("keep one of them"));
        }
        if normal.entries.len() == MAX_KEYS {
            return Err(InputError::at(&entry.key_origin, "the limit is 1,000 keys in a table"));
        }
        normal.entries.push(Entry { key, key_origin: entry.key_origin.clone(), node });
    }
    Ok(normal)
}

/// The key that `name` stands for, in any spelling.
pub(crate) fn find_key<'k>(keys: &'k [Key], name: &str) -> Option<&'k Key> {
    keys.iter().find(|key| key.name == name).or_else(|| {
        let wanted = fold(name);
        let by_name = keys.iter().find(|key| folds_to(key.name, &wanted));
        by_name.or_else(|| keys.iter().find(|key| key.aliases.iter().any(|alias| folds_to(alias, &wanted))))
    })
}

pub(crate) fn unknown_key(keys: &[Key], name: &str, origin: &Origin) -> InputError {
    let nested = keys.iter().find_map(|outer| match outer.kind {
        Kind::Table(inner) => Some(format!("did you mean `{}.{}`?", outer.name, find_key(inner, name)?.name)),
        _ => None,
    });
    InputError::unknown_key(origin, name).help(nested.unwrap_or_else(|| suggest(name, keys.iter().map(|key| key.name))))
}

/// A number in quotes or on the command line: `64`, `+5`, `−2`, `70.0`, `1e6`, `10_000`.
pub(crate) fn parse_number(text: &str) -> Option<f64> {
    let plain = text.trim().replace('−', "-").replace('_', "");
    let is_numeric = plain.bytes().all(|byte| byte.is_ascii_digit() || b"+-.eE".contains(&byte));
    plain.parse().ok().filter(|number: &f64| is_numeric && number.is_finite())
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Whole(whole) => Some(*whole as f64),
        Value::Decimal(decimal) => decimal.is_finite().then_some(*decimal),
        Value::Text(text) => parse_number(text),
        _ => None,
    }
}

fn flag(value: &Value) -> Option<bool> {
    match value {
        Value::Flag(flag) => Some(*flag),
        Value::Whole(whole @ (0 | 1)) => Some(*whole == 1),
        Value::Text(text) => match text.trim().to_lowercase().as_str() {
            "true" | "yes" | "y" | "1" => Some(true),
            "false" | "no" | "n" | "0" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

fn text(name: &str, node: &Node) -> Result<String, InputError> {
    let text = printable(&node.value.to_string()).trim().to_owned();
    match text.chars().count() {
        0 => Err(node.error(format!("`{name}` must not be empty"))),
        1..=MAX_TEXT_CHARS => Ok(text),
        _ => Err(node.error(format!("`{name}` is too long: the limit is 1,000 characters"))),
    }
}

/// Checks a value that can be anything from `least` to `most`.
fn within(name: &str, node: &Node, least: f64, most: f64, low: f64, high: f64) -> Result<(), InputError> {
    let shown = |number: f64| match number {
        _ if number.abs() >= 1e19 => format!("{number:e}"),
        _ if number.fract() == 0.0 => grouped(number as i128),
        _ => number.to_string(),
    };
    let (rule, found) = match () {
        () if least < low && low == 1.0 && least.fract() == 0.0 => ("must be greater than 0".to_owned(), least),
        () if least < low => (format!("must be at least {}", shown(low)), least),
        () if most > high => (format!("is over the limit of {}", shown(high)), most),
        () => return Ok(()),
    };
    let verb = if least == most { "is" } else { "can roll" };
    let help = format!("use a value from {} to {}", shown(low), shown(high));
    Err(node.error(format!("`{name}` {rule}: it {verb} {}", shown(found))).help(help))
}
