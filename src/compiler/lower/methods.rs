//! The methods of lists, dicts and strings.

use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use crate::compiler::ir::{Container, Family};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub(super) enum Method {
    Count, Index, Copy,
    Get, Items, Keys, Values,
    Capitalize, EndsWith, Join, Lower, StartsWith, Upper,
}

impl Method {
    pub(super) fn of(family: Family) -> impl Iterator<Item = Self> {
        use Method::*;
        Self::iter().filter(move |method| match method {
            Count | Index => matches!(family, Family::Container(Container::List | Container::Tuple | Container::Range)),
            Copy => matches!(family, Family::Container(Container::List | Container::Dict)),
            Get | Items | Keys | Values => family == Family::Container(Container::Dict),
            Capitalize | EndsWith | Join | Lower | StartsWith | Upper => family == Family::Text,
        })
    }

    pub(super) fn name(self) -> &'static str {
        self.into()
    }
}

/// What to write for a method that changes a list or a dict in place.
pub(super) fn advice_on_changing(method: &str) -> Option<&'static str> {
    Some(match method {
        "append" | "insert" | "add" => "make a new list, with `items = items + [new]` or a comprehension",
        "extend" => "make a new list: `items = items + more`",
        "remove" => "slice around its first copy: `at = items.index(gone); items = items[:at] + items[at + 1:]`",
        "discard" => "make a new list: `items = [item for item in items if item != gone]`",
        "pop" => "take it and slice it off: `last, items = items[-1], items[:-1]`",
        "sort" => "make a new list: `items = sorted(items)`",
        "reverse" => "make a new list: `items = items[::-1]`",
        "shuffle" => "make a new list in a random order: `items = sorted(items, key=lambda item: die(1000))`",
        "clear" => "make a new list: `items = []`",
        "update" | "setdefault" | "popitem" => "keep what changes in a field",
        _ => return None,
    })
}
