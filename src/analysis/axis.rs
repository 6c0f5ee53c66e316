//! `--vary PATH=VALUES`: one setting, and the values that it takes in turn.

use super::quantity::quantity;
use super::range::{DiceAround, FORMS, Range};
use crate::input::{InputError, Kind, Node, Origin, Value, parse_number, split_list};
use crate::scenario::{Scenario, SettingPath};
use crate::text::printable;

/// Of values that have no order, only so many are searched for one.
const MAX_NAMES: u64 = 10_000;

/// A setting and its values. A range is kept as its ends, so its length costs no memory.
#[derive(Clone, Debug)]
pub(crate) struct Axis {
    pub path: SettingPath,
    /// VALUES, as the user wrote it.
    pub written: String,
    /// The flag, for errors.
    pub origin: Origin,
    /// Each run of values, after the index of its first.
    runs: Vec<(u64, Run)>,
    len: u64,
}

#[derive(Clone, Debug)]
enum Run {
    One { value: Value, label: String },
    Range(Range, Option<DiceAround>),
}

impl Run {
    fn len(&self) -> u64 {
        if let Self::Range(range, _) = self { range.count } else { 1 }
    }

    fn value(&self, index: u64) -> Value {
        match self {
            Self::One { value, .. } => value.clone(),
            Self::Range(range, None) => range.value(index),
            Self::Range(range, Some(dice)) => dice.with(&range.value(index)),
        }
    }
}

impl Axis {
    /// Reads `PATH=VALUES`, where VALUES is a list of values and ranges: `16..96`, `0.5..2:0.25`, `sword,axe`, `1..3,10`.
    /// Listed values and the ends of ranges are checked against the setting.
    pub(crate) fn parse(scenario: &Scenario, text: &str) -> Result<Self, InputError> {
        let origin = Origin::named(format!("--vary {text}"));
        Self::read(scenario, text, &origin).map_err(|error| error.or_at(&origin))
    }

    /// Reads each `PATH=VALUES`, of which no two may vary the same setting.
    pub(crate) fn parse_all(scenario: &Scenario, varied: &[String]) -> Result<Vec<Self>, InputError> {
        let (sets_size, mut axes) = (|axis: &Self| axis.path.sets_sample_size(), Vec::<Self>::new());
        for text in varied {
            let axis = Self::parse(scenario, text)?;
            let clashes = |other: &&Self| other.path.overlaps(&axis.path) || sets_size(other) && sets_size(&axis);
            if let Some(other) = axes.iter().find(clashes) {
                return Err(clash(&other.path, &axis.path).or_at(&axis.origin));
            }
            axes.push(axis);
        }
        Ok(axes)
    }

    fn read(scenario: &Scenario, text: &str, origin: &Origin) -> Result<Self, InputError> {
        let (path, values) = text
            .split_once('=')
            .ok_or_else(|| InputError::new("--vary takes PATH=VALUES").help("for example hero.strength=16..96:8"))?;
        let (path, written) = (scenario.path(path)?, printable(values.trim()));
        let mut axis = Self { path, written, origin: origin.clone(), runs: Vec::new(), len: 0 };
        for item in split_list(values) {
            let run = axis.read_run(item.trim())?;
            let count = run.len();
            axis.runs.push((axis.len, run));
            axis.len = axis.len.saturating_add(count);
        }
        Ok(axis)
    }

    fn read_run(&self, item: &str) -> Result<Run, InputError> {
        if item.is_empty() {
            return Err(InputError::new(format!("a value for `{}` is missing", self.path)).help(FORMS));
        }
        let leading_digits = item.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
        if self.len > 0 && leading_digits.len() == 3 && leading_digits.starts_with('0') {
            return Err(InputError::new(format!(
                "`,{leading_digits}` looks like part of a number, but commas separate values"
            ))
            .help("write 1000 or 1_000 for a thousand"));
        }
        // Dice would take this for a subtraction.
        if let Some(range) = range_with_a_dash(item).filter(|_| !matches!(self.path.kind, Kind::Text)) {
            return Err(
                InputError::new(format!("`{item}` is not how a range is written")).help(format!("write {range}"))
            );
        }
        if item.contains("..") && !item.starts_with(['"', '\'', '[', '{']) {
            let run = match DiceAround::split(item) {
                Some((range, dice)) => Run::Range(Range::parse(&range)?, Some(dice)),
                None => Run::Range(Range::parse(item)?, None),
            };
            for index in [0, run.len() - 1] {
                self.path.check(&self.node(run.value(index)))?;
            }
            return Ok(run);
        }
        let value = self.path.check(&self.path.read(item, &self.origin))?.value;
        let label = if matches!(value, Value::List(_) | Value::Table(_)) { printable(item) } else { value.to_string() };
        Ok(Run::One { value, label })
    }

    /// How many values there are: at least 1.
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// Whether the values are one range, and so numbers that rise in even steps.
    pub(crate) fn is_range(&self) -> bool {
        matches!(self.runs[..], [(_, Run::Range(..))])
    }

    /// The number that a range has at `index`, which for dice is the part that varies. None for any other axis.
    pub(crate) fn number(&self, index: u64) -> Option<f64> {
        if let [(_, Run::Range(range, _))] = &self.runs[..] { quantity(&range.value(index)) } else { None }
    }

    /// Whether the values are numbers or dice, each greater than the one before.
    pub(crate) fn is_ordered(&self) -> bool {
        let mut ends: Vec<_> = self.runs.iter().flat_map(|(first, run)| [*first, first + run.len() - 1]).collect();
        ends.dedup();
        let sizes = ends.into_iter().map(|index| self.size(index)).collect::<Option<Vec<_>>>();
        sizes.is_some_and(|sizes| sizes.is_sorted_by(|one, next| one < next))
    }

    /// Where `value` lies among the values. If they are ordered, that may be between two or beyond them all.
    pub(crate) fn position_of(&self, value: &Value) -> Option<f64> {
        if !self.is_ordered() {
            return (0..self.len.min(MAX_NAMES)).find(|&index| self.value(index).value == *value).map(|at| at as f64);
        }
        let (wanted, mut below, mut above) = (quantity(value)?, 0, self.len - 1);
        while above - below > 1 {
            let middle = below.midpoint(above);
            if self.size(middle)? <= wanted { below = middle } else { above = middle }
        }
        let (low, high) = (self.size(below)?, self.size(above)?);
        Some(below as f64 + (wanted - low) / if high > low { high - low } else { 1.0 })
    }

    fn size(&self, index: u64) -> Option<f64> {
        quantity(&self.value(index).value)
    }

    /// The indices of the values that are not part of a range.
    pub(crate) fn listed(&self) -> impl Iterator<Item = u64> {
        self.runs.iter().filter(|(_, run)| matches!(run, Run::One { .. })).map(|&(index, _)| index)
    }

    /// Value number `index`, from 0, to [`assign`](Scenario::assign).
    pub(crate) fn value(&self, index: u64) -> Node {
        let (run, within) = self.run(index);
        self.node(run.value(within))
    }

    /// The path with that value.
    pub(crate) fn setting(&self, index: u64) -> (&SettingPath, Node) {
        (&self.path, self.value(index))
    }

    /// That value as reports name it, which is also how `--set` takes it.
    pub(crate) fn label(&self, index: u64) -> String {
        match self.run(index) {
            (Run::One { label, .. }, _) => label.clone(),
            (run, within) => run.value(within).to_string(),
        }
    }

    fn run(&self, index: u64) -> (&Run, u64) {
        let (first, run) = &self.runs[self.runs.partition_point(|&(first, _)| first <= index) - 1];
        (run, index - first)
    }

    fn node(&self, value: Value) -> Node {
        Node { value, origin: self.origin.clone() }
    }
}

/// "at hero.luck=80, hero.weapon=axe", of each axis with the index of its value.
pub(super) fn place<'a>(coordinates: impl Iterator<Item = (&'a Axis, u64)>) -> String {
    let settings = coordinates.map(|(axis, index)| format!("{}={}", axis.path, axis.label(index)));
    format!("at {}", settings.collect::<Vec<_>>().join(", "))
}

/// The error for two axes that would set one thing.
fn clash(one: &SettingPath, other: &SettingPath) -> InputError {
    if one.depth() == other.depth() {
        return InputError::new(format!("`{one}` and `{other}` vary the same setting"))
            .help("give all of its values in one --vary");
    }
    let (whole, part) = if one.depth() < other.depth() { (one, other) } else { (other, one) };
    let help = match (whole.kind, whole.kind.container()) {
        // A name alone stands for the table's first key.
        (Kind::Either(_), Some(Kind::Table([first, ..]))) if !part.to_string().ends_with(first.name) => {
            format!("vary `{whole}.{}` in place of `{whole}`", first.name)
        }
        _ => format!("vary either `{whole}` or its parts"),
    };
    InputError::new(format!("`{part}` is part of `{whole}`, so the two cannot both be varied")).help(help)
}

/// What `300-700` or `300-700:50` was meant to be.
fn range_with_a_dash(item: &str) -> Option<String> {
    let (low, rest) = item.split_once(['-', '–'])?;
    let is_number = |text: &str| parse_number(text).is_some();
    (is_number(low) && rest.split(':').all(is_number)).then(|| format!("{}..{}", low.trim(), rest.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axis(text: &str) -> Result<Axis, InputError> {
        Axis::parse(&Scenario::open("troll").unwrap(), text)
    }

    fn labels(text: &str) -> Vec<String> {
        let axis = axis(text).unwrap();
        (0..axis.len()).map(|index| axis.label(index)).collect()
    }

    #[test]
    fn a_range_includes_both_ends_and_stops_short_of_an_end_that_it_steps_over() {
        assert_eq!(labels("hero.luck=16..19"), ["16", "17", "18", "19"]);
        assert_eq!(labels("hero.luck=16..32:8"), ["16", "24", "32"]);
        assert_eq!(labels("hero.luck=16..31:8"), ["16", "24"]);
        assert_eq!(labels("hero.luck=5..5"), ["5"]);
    }

    #[test]
    fn decimal_and_negative_ranges_do_not_drift() {
        assert_eq!(labels("run.precision=0.1..0.4"), ["0.1", "0.2", "0.3", "0.4"]);
        assert_eq!(labels("name=−1..0.5:0.75"), ["-1", "-0.25", "0.5"]);
    }

    #[test]
    fn a_list_mixes_values_and_ranges_and_gives_names_their_one_spelling() {
        assert_eq!(labels("hero.luck=1..3, 10,20..40:20"), ["1", "2", "3", "10", "20", "40"]);
        assert_eq!(labels("hero.weapon=Sword,AXE"), ["sword", "axe"]);
        assert_eq!(labels("hero.name=1.10,true"), ["1.10", "true"]);
    }

    #[test]
    fn any_one_part_of_dice_can_be_a_range() {
        assert_eq!(labels("hero.luck=2d6+0..2"), ["2d6", "2d6+1", "2d6+2"]);
        assert_eq!(labels("hero.luck=2d6-1..1"), labels("hero.luck=2d6 + -1..+1"));
        assert_eq!(labels("hero.luck=2d6-2..-1"), ["2d6-2", "2d6-1"]);
        assert_eq!(labels("hero.luck=1..2d6+3,2d4..8:4"), ["1d6+3", "2d6+3", "2d4", "2d8"]);
        assert_eq!(labels("name=1d8+1..2 fire"), ["1d8+1 fire", "1d8+2 fire"]);
    }

    #[test]
    fn a_value_is_placed_among_numbers_dice_or_names() {
        let place = |text: &str, value: &str| axis(text).unwrap().position_of(&Value::Text(value.to_owned()));
        assert_eq!(["30", "35", "0"].map(|value| place("hero.luck=10..50:10", value)), [2.0, 2.5, -1.0].map(Some));
        assert_eq!(place("hero.luck=1..3,10,20", "15"), Some(3.5));
        assert_eq!(place("hero.luck=2d6+0..10", "1d8+4"), Some(1.5));
        assert_eq!(["axe", "club"].map(|value| place("hero.weapon=sword,axe", value)), [Some(1.0), None]);
    }

    #[test]
    fn a_long_range_is_not_spelled_out() {
        let axis = axis("run.seed=1..1e15").unwrap();
        assert_eq!((axis.len(), axis.label(axis.len() - 2).as_str()), (10_u64.pow(15), "999999999999999"));
    }

    #[test]
    fn what_is_wrong_with_an_axis_is_named() {
        for (text, complaint) in [
            ("hero.luck", "PATH=VALUES"),
            ("hero.luck=", "missing"),
            ("hero.luck=1,,2", "missing"),
            ("hero.luck=9..1", "backwards"),
            ("hero.luck=1..9:0", "greater than 0"),
            ("hero.luck=0...5", "not a range"),
            ("hero.luck=30-70", "not how a range is written"),
            ("hero.luck=1..", "not a range"),
            ("hero.luck=2d6+5..1", "backwards"),
            ("hero.luck=1..1e300", "limit"),
            ("hero.luck=1..200000", "limit of 100,000"),
            ("hero.luck=1,000..2,000", "commas separate values"),
            ("hero.weapon=sword,spork", "spork"),
        ] {
            let error = axis(text).unwrap_err();
            assert!(error.message().contains(complaint), "{text}: {error}");
        }
    }
}
