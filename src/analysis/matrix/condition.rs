//! `--where KEY=VALUES`: which entries of a roster take part.

use crate::analysis::quantity::{quantity, written_quantity};
use crate::input::{InputError, Origin, Value, fold, split_list, suggest};
use crate::scenario::Listing;
use crate::text::{abridged, printable};

const FORMS: &str = "for example cr=3..6, cr=5.., type=undead or type=undead,fiend";

/// An entry meets it if its value for the key or column is any of those wanted.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    field: String,
    wanted: Vec<Criterion>,
    origin: Origin,
}

#[derive(Clone, Debug, PartialEq)]
enum Criterion {
    /// Both included.
    Between(f64, f64),
    /// Folded.
    Word(String),
}

impl Condition {
    pub(crate) fn parse(text: &str) -> Result<Self, InputError> {
        let origin = Origin::named(format!("--where {text}"));
        let malformed = || InputError::at(&origin, "--where takes KEY=VALUES").help(FORMS);
        let (field, values) = text.split_once('=').ok_or_else(malformed)?;
        if field.trim().is_empty() || field.ends_with(['<', '>', '!']) {
            return Err(malformed());
        }
        let wanted = split_list(values).map(|item| Criterion::parse(item.trim()).map_err(|error| error.or_at(&origin)));
        Ok(Self { field: field.trim().to_owned(), wanted: wanted.collect::<Result<_, _>>()?, origin })
    }

    pub(super) fn field(&self) -> &str {
        &self.field
    }

    /// Takes out of `listing` the entries that fail any of `conditions`, and gives their names. Some must be left.
    pub(super) fn narrow(conditions: &[Self], listing: &mut Listing) -> Result<Vec<String>, InputError> {
        conditions.iter().try_for_each(|condition| condition.check_field(listing))?;
        let mut left_out = Vec::new();
        for condition in conditions {
            let verdicts: Vec<_> = (0..listing.len()).map(|position| condition.admits(listing, position)).collect();
            if !verdicts.contains(&true) {
                return Err(condition.none_left(listing, !left_out.is_empty()));
            }
            left_out.extend(listing.names().zip(&verdicts).filter(|(_, is_in)| !**is_in).map(|(name, _)| name));
            listing.retain(&verdicts);
        }
        Ok(left_out)
    }

    fn check_field(&self, listing: &Listing) -> Result<(), InputError> {
        listing.check_field(&self.field).map_err(|error| error.or_at(&self.origin))
    }

    /// An entry that cannot be read stays in, to be named as such.
    fn admits(&self, listing: &Listing, position: usize) -> bool {
        listing.field(position, &self.field).map_or(true, |node| node.is_some_and(|node| self.is_met_by(&node.value)))
    }

    fn is_met_by(&self, value: &Value) -> bool {
        if let Value::List(items) = value {
            return items.iter().any(|item| self.is_met_by(&item.value));
        }
        self.wanted.iter().any(|wanted| match wanted {
            Criterion::Between(low, high) => quantity(value).is_some_and(|number| (*low..=*high).contains(&number)),
            Criterion::Word(word) => {
                // "Humanoid (goblinoid)" is a humanoid, and a goblinoid.
                let text = value.to_string();
                fold(&text) == *word || text.split([',', ';', '(', ')']).any(|part| fold(part) == *word)
            }
        })
    }

    fn none_left(&self, listing: &Listing, is_narrowed: bool) -> InputError {
        const SEARCHED: usize = 1000;
        let value = |position| Some(abridged(&listing.field(position, &self.field).ok()??.value.to_string()));
        let values: indexmap::IndexSet<_> = (0..listing.len().min(SEARCHED)).filter_map(value).collect();
        let numbers = values.iter().filter_map(|value| written_quantity(value));
        let help = match (&self.wanted[0], numbers.clone().reduce(f64::min).zip(numbers.reduce(f64::max))) {
            (Criterion::Between(..), Some((least, most))) => format!("`{}` runs from {least} to {most}", self.field),
            (Criterion::Between(..), None) => format!("`{}` holds no numbers", self.field),
            (Criterion::Word(word), _) => suggest(word, values.iter().map(String::as_str)),
        };
        let besides = if is_narrowed { " and those before it" } else { "" };
        InputError::at(&self.origin, format!("no entry of {} meets this condition{besides}", listing.title()))
            .help(help)
    }
}

impl Criterion {
    fn parse(item: &str) -> Result<Self, InputError> {
        let Some((low, high)) = item.split_once("..") else {
            return match (written_quantity(item), fold(item.trim_matches('"'))) {
                (Some(number), _) if !item.contains(char::is_alphabetic) => Ok(Self::Between(number, number)),
                (_, word) if word.is_empty() => Err(InputError::new("a value is missing").help(FORMS)),
                (_, word) => Ok(Self::Word(word)),
            };
        };
        let end = |text: &str, open| if text.trim().is_empty() { Some(open) } else { written_quantity(text) };
        match end(low, f64::NEG_INFINITY).zip(end(high, f64::INFINITY)) {
            Some((first, last)) if first <= last => Ok(Self::Between(first, last)),
            Some(_) => {
                Err(InputError::new(format!("the range `{item}` runs backwards")).help(format!("write {high}..{low}")))
            }
            None => Err(InputError::new(format!("`{}` is not a range of numbers", printable(item))).help(FORMS)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_meet_a_condition_as_people_write_them() {
        for (condition, meeting, failing) in [
            ("cr=3..6", &["3", "6", "4 (1,100 XP)"][..], &["2", "7", "1/2", "high"][..]),
            ("cr=..1/2", &["0", "1/8", "½", "0.5", "0,25"], &["1", "0.75"]),
            ("cr=1/4,10..", &["0.25", "30"], &["1/8", "9"]),
            ("hp=10..12", &["2d8+2", "11 (2d8+2)"], &["2d8", "3d8"]),
            ("type=undead,Fiend", &["Undead", "fiend (devil)", "beast, undead"], &["undead-ish", "beast"]),
            ("damage=2d6", &["2d6"], &["7", "1d6"]),
        ] {
            let meets = |cell: &&str| Condition::parse(condition).unwrap().is_met_by(&Value::Text((*cell).to_owned()));
            assert!(meeting.iter().all(meets) && !failing.iter().any(meets), "{condition}");
        }
    }

    #[test]
    fn what_is_wrong_with_a_condition_is_named() {
        for (text, complaint) in [
            ("cr", "KEY=VALUES"),
            ("cr>=3", "KEY=VALUES"),
            ("cr=", "missing"),
            ("cr=6..3", "backwards"),
            ("cr=a..b", "range"),
        ] {
            assert!(Condition::parse(text).unwrap_err().message().contains(complaint), "{text}");
        }
    }
}
