//! Values as a spreadsheet's cell or a flag holds them: `1,200`, `15 (natural armor)`, `fire, cold`.

use super::{Entry, InputError, Json, Kind, Node, Source, Table, Value, parse_flag_value, parse_number};
use crate::dice::Expression;
use crate::text::abridged;

/// Whether a cell leaves its key to the default.
pub(crate) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| c.is_whitespace() || matches!(c, '-' | '–' | '—' | '−'))
}

impl Kind {
    /// Rewrites text into the value that it stands for, ready for [`normalize`](Self::normalize), which judges it.
    pub(crate) fn loosen(&self, name: &str, node: &Node) -> Result<Node, InputError> {
        let Some(text) = node.text().map(str::trim) else { return Ok(node.clone()) };
        let part = |text: &str| Node::text_at(text.trim(), &node.origin);
        let value = match self {
            _ if self.container().is_some() && text.starts_with(['[', '{']) => return Ok(structured(text, node)),
            Self::Text | Self::Choice(_) | Self::Deferred => return Ok(node.clone()),
            Self::Flag if ["x", "X", "✓", "✔"].contains(&text) => Value::Flag(true),
            Self::List(item) => {
                Value::List(parts(text).map(|text| item.loosen(name, &part(text))).collect::<Result<_, _>>()?)
            }
            Self::Table(_) | Self::Map(_) => {
                let entry = |text: &str| {
                    let (key, value) = text.split_once(['=', ':']).or_else(|| text.trim().rsplit_once(' '))?;
                    Some(Entry { key: key.trim().to_owned(), key_origin: node.origin.clone(), node: part(value) })
                };
                let Some(entries) = parts(text).map(entry).collect() else { return Ok(node.clone()) };
                Value::Table(Table { entries, origin: node.origin.clone() })
            }
            _ => match written_number(text, self.takes_fractions()) {
                WrittenNumber::Number(plain) => Value::Text(plain),
                WrittenNumber::Other => match dice_before_average(text) {
                    Some(dice) => Value::Text(dice.to_owned()),
                    None => return Ok(node.clone()),
                },
                WrittenNumber::Multiplied => {
                    let message =
                        format!("`{name}` is `{}`, which could be one of several or a product", abridged(text));
                    return Err(node.error(message).help("write one number here, and how many there are as `count`"));
                }
                WrittenNumber::Ambiguous => {
                    let message = format!("`{name}` is `{}`, which could be thousands or a fraction", abridged(text));
                    return Err(node.error(message).help("write it with no separator, or with other than 3 decimals"));
                }
            },
        };
        Ok(Node { value, origin: node.origin.clone() })
    }

    fn takes_fractions(&self) -> bool {
        match self {
            Self::Either(kinds) => kinds.iter().any(Self::takes_fractions),
            kind => matches!(kind, Self::Decimal(..)),
        }
    }
}

fn parts(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ';', '|', '\n']).filter(|part| !is_blank(part))
}

/// A list or table written in a cell, as JSON or as TOML.
fn structured(text: &str, cell: &Node) -> Node {
    let source = Source::new("", text);
    let mut values = Json::all(&source, 0..text.len());
    let json = values.next().filter(|_| values.next().is_none()).and_then(|json| json.ok()?.node().ok()?);
    json.map_or_else(|| parse_flag_value(text, &cell.origin), |node| node.placed_at(&cell.origin))
}

enum WrittenNumber {
    /// As [`parse_number`] reads it.
    Number(String),
    Ambiguous,
    /// `7 (x3)`, whose remark cannot be dropped.
    Multiplied,
    Other,
}

fn written_number(cell: &str, takes_fractions: bool) -> WrittenNumber {
    const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];
    // A spreadsheet keeps a number as text by writing '64 or ="64".
    let bare = cell.trim_start_matches(['\'', '=']).trim_matches('"');
    let (signed, remark) = split_remark(bare);
    if is_multiplier(remark) {
        return WrittenNumber::Multiplied;
    }
    let digits = signed.trim_start_matches(['+', '-', '−', '–']);
    let sign = signed[..signed.len() - digits.len()].replace('–', "-");
    let digits = digits.trim_start();

    // The last comma or point marks the decimals, unless it sets thousands apart.
    let (whole, fraction) = match digits.rfind([',', '.']) {
        Some(mark) if is_grouped(digits, &[char::from(digits.as_bytes()[mark])]) => {
            match (&digits[mark..=mark], digits.find([',', '.']) == Some(mark), takes_fractions) {
                (".", true, true) => (&digits[..mark], &digits[mark + 1..]),
                (".", true, false) | (",", true, true) => return WrittenNumber::Ambiguous,
                _ => (digits, ""),
            }
        }
        Some(mark) => (&digits[..mark], &digits[mark + 1..]),
        None => (digits, ""),
    };
    let mark = digits[whole.len()..].chars().next();
    let is_thousands = |separator: char| Some(separator) != mark && is_grouped(whole, &[separator]);
    let whole = match is_grouped(whole, &SPACERS) || is_thousands(',') || is_thousands('.') {
        true => whole.replace(|c: char| !c.is_ascii_digit(), ""),
        false => whole.to_owned(),
    };
    let plain = if fraction.is_empty() { format!("{sign}{whole}") } else { format!("{sign}{whole}.{fraction}") };
    parse_number(&plain).map_or(WrittenNumber::Other, |_| WrittenNumber::Number(plain))
}

/// "15 (natural armor)" as "15" and "natural armor".
fn split_remark(cell: &str) -> (&str, &str) {
    let (value, remark) = cell.strip_suffix(')').and_then(|rest| rest.split_once('(')).unwrap_or((cell, ""));
    (value.trim(), remark.trim())
}

fn is_multiplier(remark: &str) -> bool {
    let number = remark.trim_matches(['x', 'X', '×', '*']);
    number != remark && parse_number(number).is_some()
}

/// The dice of "4d8+12 (30)".
fn dice_before_average(cell: &str) -> Option<&str> {
    let (dice, average) = split_remark(cell);
    (average.parse::<u32>().is_ok() && dice.parse::<Expression>().is_ok()).then_some(dice)
}

/// Whether `digits` are two or more groups of thousands, as in `1,200`.
fn is_grouped(digits: &str, separators: &[char]) -> bool {
    let Some((first, rest)) = digits.split_once(separators) else { return false };
    let is_group = |group: &str, lengths: std::ops::RangeInclusive<usize>| {
        lengths.contains(&group.len()) && group.bytes().all(|byte| byte.is_ascii_digit())
    };
    is_group(first, 1..=3) && !first.starts_with('0') && rest.split(separators).all(|group| is_group(group, 3..=3))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(kind: Kind, cell: &str) -> Result<String, String> {
        let loose = kind.loosen("n", &Value::Text(cell.to_owned()).into());
        let normal = loose.and_then(|node| kind.normalize("n", &node));
        normal.map(|node| node.value.to_string()).map_err(|error| error.message().to_owned())
    }

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (plain, cells) in [
            ("5", &["+5", " 5 ", "+ 5", "05", "'5", "=\"5\""][..]),
            ("-2", &["−2", "–2", "-2.0"]),
            ("70", &["70.0", "70,0", "70.00", "7E+01", "70."]),
            ("1200", &["1,200", "1 200", "1\u{a0}200", "1'200", "1,200.00", "1.200,00", "1,200 (a lot)"]),
            ("15", &["15 (natural armor)", "15(+2)", "15 (2d6 + 8)"]),
        ] {
            for cell in cells {
                assert_eq!(read(Kind::BONUS, cell).as_deref(), Ok(plain), "{cell}");
            }
        }
        assert_eq!(read(Kind::Dice(0, 99), "7 (2d6)").as_deref(), Ok("7"));
        assert_eq!(read(Kind::Dice(0, 99), "4d8 + 12 (30)").as_deref(), Ok("4d8+12"));
        assert_eq!(read(Kind::Dice(0, 99), "2d6 + 1").as_deref(), Ok("2d6+1"));
        assert_eq!(read(Kind::Decimal(0.0, 99.0), "5,5").as_deref(), Ok("5.5"));
        assert_eq!(read(Kind::Decimal(0.0, 99.0), "5.125").as_deref(), Ok("5.125"));
    }

    #[test]
    fn what_is_not_one_clear_number_is_refused() {
        for cell in ["70.5", "1,2", "1,20", "10 20", "1,2,3", "1,200,5", "10-20", "3/4", "50%", "(5)", "--5", "#REF!"] {
            assert!(read(Kind::BONUS, cell).is_err(), "{cell}");
        }
        for cell in ["7 (x3)", "7 (3×)"] {
            assert!(read(Kind::BONUS, cell).unwrap_err().contains("one of several"), "{cell}");
        }
        assert!(read(Kind::Dice(-99, 99), "20-30").unwrap_err().contains("looks like a range"));
        for (kind, cell) in [(Kind::BONUS, "1.000"), (Kind::BONUS, "1.200"), (Kind::Decimal(0.0, 9999.0), "1,200")] {
            assert!(read(kind, cell).unwrap_err().contains("thousands or a fraction"), "{cell}");
        }
    }

    #[test]
    fn a_cell_can_hold_a_list_or_a_table() {
        for cell in ["fire, cold", "fire; cold;", "[fire, cold]", r#"["fire", "cold"]"#] {
            assert_eq!(read(Kind::List(&Kind::Text), cell).as_deref(), Ok(r#"["fire", "cold"]"#), "{cell}");
        }
        for cell in ["Knife +1, axe 2", "knife: 1; axe=2", "{ knife = 1, axe = 2 }", r#"{"knife": 1, "axe": 2}"#] {
            assert_eq!(read(Kind::Map(&Kind::STAT), cell).as_deref(), Ok("{ knife = 1, axe = 2 }"), "{cell}");
        }
    }
}
