//! TOML, to and from the tree.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Entry, InputError, Node, Origin, Source, Table, Value};

pub(crate) fn parse_toml(source: &Arc<Source>) -> Result<Table, InputError> {
    let locate = |span| Origin::Text { source: Arc::clone(source), span };
    let document = DeTable::parse(&source.text).map_err(|error| {
        let span = error.span().unwrap_or(0..0);
        explain(error.message(), &source.text, span.start).or_at(&locate(span))
    })?;
    table(document.get_ref(), Origin::named(source.name.as_str()), &locate)
}

/// The value of `--set PATH=VALUE`: TOML if it is that, and otherwise text, so that names need no quotes.
pub(crate) fn parse_flag_value(text: &str, origin: &Origin) -> Node {
    let text = text.trim();
    let as_toml = |text: &str| node(&DeValue::parse(text).ok()?, &|_| origin.clone()).ok();
    let bare_list = || {
        let items = text.strip_prefix('[')?.strip_suffix(']')?.split(',');
        let item = |item: &str| Node { value: Value::Text(item.trim().to_owned()), origin: origin.clone() };
        Some(Value::List(items.map(item).collect()))
    };
    as_toml(text).unwrap_or_else(|| Node {
        value: bare_list().unwrap_or_else(|| Value::Text(text.to_owned())),
        origin: origin.clone(),
    })
}

pub(crate) fn to_toml(value: &Value) -> toml::Value {
    match value {
        Value::Flag(flag) => (*flag).into(),
        Value::Whole(whole) => (*whole).into(),
        Value::Decimal(decimal) => (*decimal).into(),
        Value::Text(text) => text.as_str().into(),
        Value::List(items) => toml::Value::Array(items.iter().map(|item| to_toml(&item.value)).collect()),
        Value::Table(table) => toml::Value::Table(
            table.entries.iter().map(|entry| (entry.key.clone(), to_toml(&entry.node.value))).collect(),
        ),
    }
}

/// The parser's complaint, or a plainer one when a word processor has been at the line.
fn explain(message: &str, text: &str, position: usize) -> InputError {
    let line_start = text[..text.floor_char_boundary(position)].rfind('\n').map_or(0, |end| end + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let code = line.split('#').next().unwrap_or_default();
    if let Some(quote) = code.chars().find(|c| "“”„‘’".contains(*c)) {
        InputError::new(format!("TOML does not accept curly quotes such as {quote}"))
            .help("use straight quotes: \"like this\"")
    } else if code.contains('\u{a0}') {
        InputError::new("TOML does not accept no-break spaces").help("retype the spaces on this line")
    } else {
        InputError::new(format!("not valid TOML: {message}"))
    }
}

type Locate<'l> = &'l dyn Fn(Range<usize>) -> Origin;

fn table(from: &DeTable, origin: Origin, locate: Locate) -> Result<Table, InputError> {
    let entries = from.iter().map(|(key, value)| {
        Ok(Entry { key: key.get_ref().to_string(), key_origin: locate(key.span()), node: node(value, locate)? })
    });
    Ok(Table { entries: entries.collect::<Result<_, InputError>>()?, origin })
}

fn node(from: &Spanned<DeValue>, locate: Locate) -> Result<Node, InputError> {
    let origin = locate(from.span());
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
        DeValue::Array(items) => Value::List(items.iter().map(|item| node(item, locate)).collect::<Result<_, _>>()?),
        DeValue::Table(entries) => Value::Table(table(entries, origin.clone(), locate)?),
    };
    Ok(Node { value, origin })
}
