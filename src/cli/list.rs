//! `oddsmith list`.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Console, Failure};
use crate::engine::{MetricKind, Side};
use crate::input::{InputError, Key, Node, Table, Value, fold, suggest};
use crate::report::{BOLD, TextTable, json};
use crate::rulesets::{self, Catalog, NAME, Ruleset};
use crate::scenario::{
    Listed, Scenario, bundled, bundled_names, find_ruleset, is_rules_file, known_rulesets, setting_tables,
};
use crate::text::{printable, wrap_list};

const RULESETS: &str = "rulesets";
const SCENARIOS: &str = "scenarios";
const ROSTER: &str = "roster";
const ENTRY: &str = "roster entry";
const METRICS: &str = "metrics";
const SETTINGS: &str = "settings";
const NOTICES: &str = "notices";
/// The licenses of the font and the game data ask that these go wherever the program does.
const NOTICE_TEXT: &str = include_str!("../../NOTICE.md");
/// Where the overview's lists of names wrap.
const LINE_WIDTH: usize = 100;

/// Show what can be named: scenarios, rulesets, roster entries, weapons, metrics and settings
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  oddsmith list
  oddsmith list weapons --ruleset demonspawn
  oddsmith list roster --roster monsters.csv
  oddsmith list \"Wizard 7\"
  oddsmith list notices")]
pub(super) struct Args {
    /// One list to show in full, such as scenarios, roster, weapons, metrics or settings; a ruleset; a roster entry; or notices, for third-party credits
    what: Option<String>,
    /// Show only this ruleset
    #[arg(long, value_name = "NAME")]
    ruleset: Option<String>,
    /// Show the entries of this roster file instead of the built-in ones (repeatable)
    #[arg(long, value_name = "FILE")]
    roster: Vec<PathBuf>,
}

/// A list, and the ruleset that it belongs to, if any.
type Section = (Option<&'static str>, Catalog);

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        if self.what.as_deref().is_some_and(|what| is_called(NOTICES, what)) {
            return Self::notices(console);
        }
        let find = |name: &str| find_ruleset(name, console.files());
        let named_ruleset = match self.what.as_deref() {
            Some(path) if is_rules_file(path) => Some(find(path)?),
            what => what.and_then(|name| find(name).ok()),
        };
        let topic = self.what.as_deref().filter(|_| named_ruleset.is_none());
        let topic = topic.or((!self.roster.is_empty()).then_some(ROSTER));
        let chosen = match self.ruleset.as_deref().map(find).transpose()?.or(named_ruleset) {
            Some(ruleset) => vec![ruleset],
            // A file's columns are those of one ruleset.
            None if !self.roster.is_empty() => vec![rulesets::DEFAULT],
            None => known_rulesets()?,
        };
        let mut sections = vec![(None, about(&chosen)), (None, scenarios(&chosen)?)];
        for &ruleset in &chosen {
            let lists = [self.entries(ruleset, console)?].into_iter().chain(ruleset.catalogs());
            sections
                .extend(lists.chain([metrics(ruleset)?, settings(ruleset)]).map(|list| (Some(ruleset.name()), list)));
        }
        if let Some(topic) = topic {
            sections = match only(topic, sections) {
                Ok(wanted) => wanted,
                Err(unknown) => Some(self.entries_called(topic, &chosen, console)?)
                    .filter(|found| !found.is_empty())
                    .ok_or(unknown)?,
            };
        }

        sections.iter().flat_map(json_rows).try_for_each(|row| console.row(&row))?;
        let parts: Vec<_> = sections.iter().map(|section| text(section, topic.is_some())).collect();
        console.text(parts.join("\n\n"))?;
        if topic.is_none() {
            console.text("\nFor the details of a list, name it: oddsmith list roster\nFor third-party notices: oddsmith list notices")?;
        }
        Ok(())
    }

    fn entries_called(
        &self,
        name: &str,
        rulesets: &[&'static dyn Ruleset],
        console: &Console,
    ) -> Result<Vec<Section>, InputError> {
        let mut found = Vec::new();
        for &ruleset in rulesets {
            let scenario = Scenario::without_file_in(ruleset, console.files());
            for file in self.files() {
                let entries = entries_of(&scenario, file, console)?.into_iter().map(|(_, entry)| entry);
                for entry in entries.filter(|entry| fold(&entry.name) == fold(name)) {
                    found.push((Some(ruleset.name()), sheet(ruleset, &entry.table?)?));
                }
            }
        }
        Ok(found)
    }

    /// None stands for the built-in roster.
    fn files(&self) -> Vec<Option<&Path>> {
        if self.roster.is_empty() { vec![None] } else { self.roster.iter().map(|file| Some(file.as_path())).collect() }
    }

    fn notices(console: &Console) -> Result<(), Failure> {
        console.row(&ListRow::new(NOTICES, None, [("text", NOTICE_TEXT)]))?;
        console.text(NOTICE_TEXT.trim_end())
    }

    fn entries(&self, ruleset: &'static dyn Ruleset, console: &Console) -> Result<Catalog, InputError> {
        let scenario = Scenario::without_file_in(ruleset, console.files());

        let mut rows = Vec::new();
        for file in self.files() {
            rows.extend(entries_of(&scenario, file, console)?.into_iter().map(|(side, entry)| {
                let whole = entry.table.and_then(|table| ruleset.filled_in(&table));
                let stats = whole.map_or_else(|error| format!("cannot be played: {}", error.message()), stats);
                vec![entry.name, side.to_string(), stats]
            }));
        }
        Ok(Catalog { title: ROSTER, header: &["Name", "Side", "Stats"], rows })
    }
}

/// Every key of a roster entry, as it is played.
fn sheet(ruleset: &dyn Ruleset, entry: &Table) -> Result<Catalog, InputError> {
    fn shown(node: &Node) -> String {
        match &node.value {
            Value::List(items) => items.iter().map(shown).collect::<Vec<_>>().join(", "),
            Value::Table(table) => {
                table.entries.iter().map(|it| format!("{}={}", it.key, shown(&it.node))).collect::<Vec<_>>().join(" ")
            }
            plain => plain.to_string(),
        }
    }
    let whole = ruleset.filled_in(entry)?;
    let row = |key: &Key| Some(vec![key.name.to_owned(), shown(whole.get(*key)?)]).filter(|row| !row[1].is_empty());
    let keys: indexmap::IndexMap<_, _> =
        Side::BOTH.iter().flat_map(|&side| ruleset.combatant_keys(side)).map(|key| (key.name, key)).collect();
    Ok(Catalog { title: ENTRY, header: &["Key", "Value"], rows: keys.into_values().filter_map(row).collect() })
}

/// Those of a roster file, or else of the built-in roster.
pub(super) fn entries_of(
    scenario: &Scenario,
    file: Option<&Path>,
    console: &Console,
) -> Result<Vec<(Side, Listed)>, InputError> {
    // A spreadsheet does not say whose side its rows are on, and is mostly kept for enemies.
    let sides = if file.is_some_and(|file| !is_toml(file)) { &[Side::Enemy][..] } else { &Side::BOTH };
    let mut entries = Vec::new();
    for &side in sides {
        let listing = scenario.listing(file, side)?;
        console.warn(&listing.notes().to_vec().into());
        match file {
            Some(_) => entries.extend(listing.tried_entries().map(|entry| (side, entry))),
            None => entries.extend(listing.entries().map(|entry| (side, entry))),
        }
    }
    Ok(entries)
}

fn is_toml(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// An entry's plain values. Its lists and tables would not fit on a line.
fn stats(table: Table) -> String {
    let plain = table.entries.into_iter().filter(|entry| !matches!(entry.node.value, Value::List(_) | Value::Table(_)));
    let pairs = plain.filter(|entry| entry.key != NAME.name).map(|entry| format!("{}={}", entry.key, entry.node.value));
    pairs.collect::<Vec<_>>().join(" ")
}

fn about(rulesets: &[&dyn Ruleset]) -> Catalog {
    let rows = rulesets.iter().map(|ruleset| vec![ruleset.name().to_owned(), ruleset.about().to_owned()]);
    Catalog { title: RULESETS, header: &["Name", "About"], rows: rows.collect() }
}

fn scenarios(rulesets: &[&dyn Ruleset]) -> Result<Catalog, InputError> {
    let mut rows = Vec::new();
    for (name, source) in bundled_names().into_iter().filter_map(|name| Some((name, bundled(name)?))) {
        let scenario = Scenario::from_toml(&source.text)?;
        if rulesets.iter().any(|ruleset| ruleset.name() == scenario.ruleset()) {
            rows.push([name, scenario.ruleset(), scenario.name()].map(str::to_owned).to_vec());
        }
    }
    Ok(Catalog { title: SCENARIOS, header: &["Name", "Ruleset", "Title"], rows })
}

fn metrics(ruleset: &'static dyn Ruleset) -> Result<Catalog, InputError> {
    let starter = Scenario::starter(ruleset)?.prepare()?;
    let rows = starter.matchup.layout().all_metrics().map(|metric| {
        let kind = match metric.kind {
            MetricKind::Share => "share",
            MetricKind::Mean => "mean",
        };
        [metric.name, kind, metric.label].map(str::to_owned).to_vec()
    });
    Ok(Catalog { title: METRICS, header: &["Name", "Kind", "Label"], rows: rows.collect() })
}

/// The paths that `--set` and `--vary` take.
fn settings(ruleset: &dyn Ruleset) -> Catalog {
    let rows = setting_tables(ruleset).flat_map(|(table, keys)| {
        keys.iter().map(move |key| vec![format!("{table}.{}", key.name), key.doc.to_owned()])
    });
    Catalog { title: SETTINGS, header: &["Path", "Meaning"], rows: rows.collect() }
}

/// Whether `topic` is `title`, in the singular or the plural.
fn is_called(title: &str, topic: &str) -> bool {
    fold(title).trim_end_matches('s') == fold(topic).trim_end_matches('s')
}

/// The lists called `topic`.
fn only(topic: &str, sections: Vec<Section>) -> Result<Vec<Section>, InputError> {
    let (wanted, others): (Vec<_>, Vec<_>) = sections.into_iter().partition(|(_, list)| is_called(list.title, topic));
    if wanted.is_empty() {
        let titles: indexmap::IndexSet<_> = others.iter().map(|(_, list)| list.title).chain([NOTICES]).collect();
        return Err(InputError::new(format!("there is no list called `{topic}`")).help(suggest(topic, titles)));
    }
    Ok(wanted)
}

/// Unless it is wanted `in_full`, a ruleset's list gives only its names.
fn text((ruleset, list): &Section, in_full: bool) -> String {
    let heading = ruleset.map_or_else(|| list.title.to_owned(), |ruleset| format!("{ruleset} {}", list.title));
    if !in_full && list.title == SETTINGS {
        return format!("{BOLD}{heading}{BOLD:#}\n  {} paths for --set and --vary", list.rows.len());
    }
    if !in_full && ruleset.is_some() {
        let names: Vec<_> = list.rows.iter().map(|row| printable(&row[0])).collect();
        return format!("{BOLD}{heading}{BOLD:#}\n  {}", wrap_list(&names.join(", "), LINE_WIDTH).join("\n  "));
    }
    let mut table = TextTable::new(list.header);
    list.rows.iter().for_each(|row| table.push(row));
    format!("{BOLD}{heading}{BOLD:#}\n{table}")
}

/// The serializable form of one entry of a list.
#[derive(Serialize)]
struct ListRow<'l> {
    format: json::Format,
    list: &'l str,
    #[serde(flatten, serialize_with = "json::by_name")]
    cells: Vec<(String, Option<&'l str>)>,
}

impl<'l> ListRow<'l> {
    /// A column of the list's own that is headed "Ruleset" takes the place of `ruleset`.
    fn new(list: &'l str, ruleset: Option<&'l str>, cells: impl IntoIterator<Item = (&'l str, &'l str)>) -> Self {
        let cells = cells.into_iter().map(|(column, cell)| (column.to_lowercase().replace(' ', "_"), Some(cell)));
        let cells: indexmap::IndexMap<_, _> = [("ruleset".to_owned(), ruleset)].into_iter().chain(cells).collect();
        Self { format: json::Format, list, cells: cells.into_iter().collect() }
    }
}

fn json_rows((ruleset, list): &Section) -> impl Iterator<Item = ListRow<'_>> {
    let header = || list.header.iter().copied();
    list.rows.iter().map(move |row| ListRow::new(list.title, *ruleset, header().zip(row.iter().map(String::as_str))))
}
