//! What the report of a sweep shows of its rows. It can change without a fight being played again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::{Metric, MetricKind};
use crate::input::{InputError, Origin};
use crate::report::grid::usual_line;
use crate::scenario::{Encounter, parse_figure};

/// Its serde form is part of `sweep.json`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct View {
    /// The first one that is drawn.
    metric: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    more_metrics: Vec<String>,
    /// By metric, where they were moved to.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    lines: BTreeMap<String, f64>,
}

impl Default for View {
    fn default() -> Self {
        Self { metric: Metric::WIN.name.to_owned(), more_metrics: Vec::new(), lines: BTreeMap::new() }
    }
}

impl View {
    /// With `metrics` in place of its own, if there are any, and with `lines`: each a value, or `METRIC=VALUE`.
    pub(crate) fn changed(&self, base: &Encounter, metrics: &[String], lines: &[String]) -> Result<Self, InputError> {
        let mut view = self.clone();
        let names = metrics.iter().map(|name| Ok(base.metric(name)?.name.to_owned()));
        let mut names = names.collect::<Result<indexmap::IndexSet<_>, InputError>>()?.into_iter();
        if let Some(first) = names.next() {
            (view.metric, view.more_metrics) = (first, names.collect());
        }
        for line in lines {
            view.move_line(base, line).map_err(|error| error.or_at(&Origin::named(format!("--line {line}"))))?;
        }
        Ok(view)
    }

    fn move_line(&mut self, base: &Encounter, line: &str) -> Result<(), InputError> {
        let (name, value) = line.split_once('=').unwrap_or((&self.metric, line));
        let metric = base.metric(name.trim())?;
        if self.names().all(|drawn| drawn != metric.name) {
            let help = format!("add --metric {}", metric.name);
            return Err(InputError::new(format!("`{}` is not drawn, so it has no line", metric.name)).help(help));
        }
        let rule = match metric.kind {
            MetricKind::Share => "a share, such as 0.7 or 70%",
            MetricKind::Mean => "a number from 0",
        };
        let refusal = || InputError::new(format!("the line of `{}` must be {rule}, not `{value}`", metric.name));
        self.lines.insert(metric.name.to_owned(), parse_figure(metric.kind, value).ok_or_else(refusal)?);
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.metric).chain(&self.more_metrics)
    }

    /// Each metric that is drawn, with its line.
    pub(super) fn metrics(&self, base: &Encounter) -> Result<Vec<(Metric, Option<f64>)>, InputError> {
        let with_line = |metric: Metric| (metric, self.lines.get(metric.name).copied().or(usual_line(metric)));
        self.names().map(|name| base.metric(name).map(with_line)).collect()
    }
}
