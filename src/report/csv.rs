//! CSV cells and rows. Numbers keep every digit, and users' text stays text in a spreadsheet.

use crate::engine::{Method, Metric, Summary};
use crate::input::Value;

/// A user's text. Where a spreadsheet would take it for a formula, it gets a leading apostrophe.
pub(crate) fn text(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}") } else { text.to_owned() }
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
    let fixed = [text(scenario), ruleset.to_owned(), summary.method().to_string(), fights, seed];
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
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", " =1"] {
            assert_eq!(text(name), format!("'{name}"));
        }
        assert_eq!(text("Fire*Wolf = hero"), "Fire*Wolf = hero");
    }

    #[test]
    fn numbers_stay_numbers() {
        assert_eq!(setting(&Value::Whole(-5)), "-5");
        assert_eq!([0.0, 0.25, -1.5, 3e-40].map(number), ["0", "0.25", "-1.5", "3e-40"]);
    }
}
