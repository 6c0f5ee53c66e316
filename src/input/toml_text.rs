//! Reads TOML into the tree.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, InputError, MAX_DEPTH, Node, Origin, Source, Table, Value, check_toml_size, explain_syntax};

pub(crate) fn parse_toml(source: &Arc<Source>) -> Result<Table, InputError> {
    parse_toml_part(source, 0..source.text.len())
}

/// Reads some lines of a file as a document of their own.
pub(crate) fn parse_toml_part(source: &Arc<Source>, part: Range<usize>) -> Result<Table, InputError> {
    let shift = |span: Range<usize>| part.start + span.start..part.start + span.end;
    let (text, locate) = (&source.text[part.clone()], |span| Origin::text(source, shift(span)));
    check_toml_size(text, locate)?;
    let document = DeTable::parse(text)
        .map_err(|error| explain_syntax("TOML", error.message(), source, shift(error.span().unwrap_or(0..0))))?;
    table(document.get_ref(), Origin::named(source.name.as_str()), &locate, MAX_DEPTH)
}

/// The value of `--set PATH=VALUE`: TOML if it is that, and otherwise text, so that names need no quotes.
pub(crate) fn parse_flag_value(text: &str, origin: &Origin) -> Node {
    let text = text.trim();
    let as_toml = |text: &str| {
        check_toml_size(text, |_| origin.clone()).ok()?;
        node(&DeValue::parse(text).ok()?, &|_| origin.clone(), MAX_DEPTH).ok()
    };
    let bare_list = || {
        let items = text.strip_prefix('[')?.strip_suffix(']')?.split(',');
        let item = |item: &str| Node::text_at(item.trim(), origin);
        Some(Value::List(items.map(item).collect()))
    };
    as_toml(text).unwrap_or_else(|| Node {
        value: bare_list().unwrap_or_else(|| Value::Text(text.to_owned())),
        origin: origin.clone(),
    })
}

type Locate<'l> = &'l dyn Fn(Range<usize>) -> Origin;

fn table(from: &DeTable, origin: Origin, locate: Locate, depth: usize) -> Result<Table, InputError> {
    let entries = from.iter().map(|(key, value)| {
        Ok(Entry { key: key.get_ref().to_string(), key_origin: locate(key.span()), node: node(value, locate, depth)? })
    });
    Ok(Table { entries: entries.collect::<Result<_, InputError>>()?, origin })
}

fn node(from: &Spanned<DeValue>, locate: Locate, depth: usize) -> Result<Node, InputError> {
    let origin = locate(from.span());
    let depth = depth.checked_sub(1).ok_or_else(|| InputError::too_deep(&origin))?;
    let unreadable = || InputError::at(&origin, "this number is too large to read");
    let value = match from.get_ref() {
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Integer(whole) => match i64::from_str_radix(whole.as_str(), whole.radix()) {
            Ok(whole) => Value::Whole(whole),
            // Kept as digits, so that the key it belongs to can name its own limit.
            Err(_) if whole.radix() == 10 => Value::Text(whole.as_str().to_owned()),
            Err(_) => return Err(unreadable()),
        },
        DeValue::Float(decimal) => Value::Decimal(decimal.as_str().parse().map_err(|_| unreadable())?),
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Datetime(moment) => Value::Text(moment.to_string()),
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| node(item, locate, depth)).collect::<Result<_, _>>()?)
        }
        DeValue::Table(entries) => Value::Table(table(entries, origin.clone(), locate, depth)?),
    };
    Ok(Node { value, origin })
}
