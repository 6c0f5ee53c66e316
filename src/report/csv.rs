//! CSV cells and rows. Numbers keep every digit, and users' text stays text in a spreadsheet.

use std::borrow::Cow;

use crate::engine::{Method, Metric, Summary};
use crate::input::Value;

/// A spreadsheet that is set to another separator starts a new cell after any of these, whatever the quotes say.
const CELL_BREAKS: [char; 4] = [';', '\t', '\r', '\n'];
/// Spreadsheets for East Asian languages also take the full-width and small forms.
const FORMULA_SIGNS: &str = "=+-@＝＋－＠﹦﹢﹣﹫";
const GUARD: char = '\'';

/// A user's text. Wherever a spreadsheet could take the rest of it for a formula, it gets an apostrophe.
pub(crate) fn text(text: &str) -> String {
    let guarded = |part: &str| if is_formula(part) { format!("{GUARD}{part}") } else { part.to_owned() };
    text.split_inclusive(CELL_BREAKS).map(guarded).collect()
}

/// What [`text`] was given.
pub(crate) fn unguarded(cell: &str) -> Cow<'_, str> {
    if !cell.contains(GUARD) {
        return cell.into();
    }
    let parts = cell.split_inclusive(CELL_BREAKS);
    parts.map(|part| part.strip_prefix(GUARD).filter(|rest| is_formula(rest)).unwrap_or(part)).collect()
}

/// It looks past an apostrophe too, so that one that a user wrote can be told from a guard.
fn is_formula(part: &str) -> bool {
    let is_skipped = |letter: char| letter.is_whitespace() || letter.is_control() || matches!(letter, '"' | GUARD);
    part.trim_start_matches(is_skipped).starts_with(|letter| FORMULA_SIGNS.contains(letter))
}

/// The shortest digits that read back as `value`.
pub(crate) fn number(value: f64) -> String {
    if value != 0.0 && value.abs() < 1e-6 { format!("{value:e}") } else { value.to_string() }
}

/// A setting's value. A negative number stays a number.
pub(crate) fn setting(value: &Value) -> String {
    match value {
        Value::Text(words) => text(words),
        other => other.to_string(),
    }
}

/// The header of `summary.csv`, for these metrics.
pub(crate) fn summary_header(metrics: &[Metric]) -> Vec<String> {
    let fixed = ["scenario", "ruleset", "method", "fights", "seed"].map(str::to_owned);
    let columns = metrics.iter().flat_map(|metric| ["", "_low", "_high"].map(|end| format!("{}{end}", metric.name)));
    fixed.into_iter().chain(columns).collect()
}

/// A row under [`summary_header`]. The cells of a metric that `summary` lacks are empty.
pub(crate) fn summary_row(scenario: &str, ruleset: &str, summary: &Summary, metrics: &[Metric]) -> Vec<String> {
    let [fights, seed] = match summary.method() {
        Method::Exact => Default::default(),
        Method::Simulated { fights, seed } => [fights, seed].map(|count| count.to_string()),
    };
    let fixed = [text(scenario), text(ruleset), summary.method().to_string(), fights, seed];
    let cells = metrics.iter().flat_map(|metric| {
        summary.metric(metric.name).map(|found| [found.value, found.low, found.high].map(number)).unwrap_or_default()
    });
    fixed.into_iter().chain(cells).collect()
}

/// Every metric that any of `summaries` has, in the order first met.
pub(crate) fn all_metrics<'s>(summaries: impl IntoIterator<Item = &'s Summary>) -> Vec<Metric> {
    let mut all: Vec<Metric> = Vec::new();
    for (metric, _) in summaries.into_iter().flat_map(Summary::metrics) {
        if all.iter().all(|known| known.name != metric.name) {
            all.push(metric);
        }
    }
    all
}

/// Rows, the header among them, as the bytes of a file.
pub(crate) fn to_bytes(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    const INFALLIBLE: &str = "writing to memory cannot fail";
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect(INFALLIBLE);
    }
    writer.into_inner().expect(INFALLIBLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_cannot_become_a_formula() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1+1", "＠A1", "\"=1"] {
            assert_eq!(text(name), format!("'{name}"));
        }
        assert_eq!(text("Fire*Wolf = hero"), "Fire*Wolf = hero");
    }

    #[test]
    fn nor_can_the_part_of_a_name_after_another_separator() {
        assert_eq!(text("Gölem;=2+2; +3\t@x\n-1;ok"), "Gölem;'=2+2;' +3\t'@x\n'-1;ok");
        assert_eq!(text("\t=1"), "\t'=1");
    }

    #[test]
    fn nor_can_the_name_of_a_rules_file() {
        let troll = crate::Scenario::open("troll").unwrap().prepare().unwrap();
        let summary = troll.matchup().simulate(crate::Sampling::new(1, 1));
        assert_eq!(summary_row("duel", "=1+1.py", &summary, &[])[..2], ["duel", "'=1+1.py"]);
    }

    proptest::proptest! {
        #[test]
        fn guards_come_off_again(name in "[a ;'\"=＝\\-\t\n]{0,8}") {
            let cell = text(&name);
            proptest::prop_assert_eq!(unguarded(&cell), name);
        }
    }

    #[test]
    fn numbers_stay_numbers() {
        assert_eq!(setting(&Value::Whole(-5)), "-5");
        assert_eq!([0.0, 0.25, -1.5, 3e-40].map(number), ["0", "0.25", "-1.5", "3e-40"]);
    }
}
