//! A matrix for people, in the terminal, as charts and as a page, and for programs as CSV and JSON.

mod baseline;
mod changes;
mod enemies;
mod rows;
mod verdict;

use std::fmt;

pub(crate) use self::baseline::read_baseline;
use self::changes::ChangesReport;
use self::enemies::EnemiesReport;
pub(crate) use self::rows::{MatrixRow, csv_header, csv_row};
use self::verdict::VerdictReport;
use super::words::sources;
use super::{BOLD, Folder, PAGE, Page, TextTable, WriteError};
use crate::analysis::{Changes, Matrix, Standings, Verdict};
use crate::engine::Side;
use crate::scenario::Encounter;
use crate::text::{Warnings, counted, grouped, printable};

pub(crate) const CSV: &str = "matrix.csv";
const VERDICT_CSV: &str = "verdict.csv";
const CHANGES_CSV: &str = "changes.csv";
pub(crate) const FILES: &[&str] = &[CSV, VERDICT_CSV, CHANGES_CSV, "matrix.svg", "verdict.svg", "changes.svg", PAGE];

/// Its `Display` is what the terminal shows.
pub(crate) struct MatrixReport<'r> {
    standings: &'r Standings<'r>,
    /// "8 heroes against 30 enemies"
    subject: String,
    method: String,
    sources: String,
    verdict: VerdictReport<'r>,
    enemies: EnemiesReport,
    changes: Option<ChangesReport<'r>>,
}

impl<'r> MatrixReport<'r> {
    /// `first` is any of the fights, and `method` says how the results were reached.
    pub(crate) fn new(
        standings: &'r Standings<'r>,
        verdict: &'r Verdict,
        changes: Option<&'r Changes<'r>>,
        first: &Encounter,
        method: String,
    ) -> Self {
        let [heroes, enemies] = Side::BOTH.map(|side| verdict.side(side));
        let party = match heroes {
            [only] => standings.matrix.heroes.names[only.entrant].clone(),
            _ => count_of(Side::Hero, heroes.len()),
        };
        Self {
            standings,
            subject: format!("{party} against {}", count_of(Side::Enemy, enemies.len())),
            method,
            sources: sources(first, standings.matrix.rosters()),
            verdict: VerdictReport { standings, verdict },
            enemies: EnemiesReport::new(standings, verdict),
            changes: changes.map(|changes| ChangesReport { changes, metric: standings.metric }),
        }
    }

    /// All but `matrix.csv`.
    pub(crate) fn stage(&self, folder: &mut Folder) -> Result<(), WriteError> {
        let (warnings, subtitle) = (self.after_notes(self.warnings()), self.subtitle());
        folder.stage(VERDICT_CSV, self.verdict.csv())?;
        folder.stage_chart("matrix", &warnings, |width| self.enemies.chart(width, &subtitle))?;
        if self.verdict.has_rivals() {
            folder.stage_chart("verdict", &warnings, |width| self.verdict.chart(width, &subtitle))?;
        }
        if let Some(changes) = self.changes {
            folder.stage(CHANGES_CSV, changes.csv())?;
            folder.stage_chart("changes", &warnings, |width| changes.chart(width, &subtitle))?;
        }
        folder.stage_page(|| self.page())
    }

    /// Each entry that could not be played, and each warning. Those of a long list of enemies are left to the page.
    pub(crate) fn warnings(&self) -> Warnings {
        let mut warnings = Warnings::from(self.standings.failures());
        warnings.extend(self.general_warnings());
        warnings.extend(self.enemies.first_warnings());
        warnings
    }

    /// Those that are no one enemy's.
    fn general_warnings(&self) -> Warnings {
        let (mut warnings, unexpected) = (self.enemies.shared_warnings.clone(), self.standings.unexpected);
        warnings.extend(self.verdict.verdict.omissions.iter().cloned());
        warnings.extend((unexpected > 0).then(|| {
            let [missed, all] = [grouped(unexpected as u64), counted(self.standings.played() as u64, "matchup")];
            format!("the scenario's [expect] is missed in {missed} of {all}: `check` with the same rosters lists them")
        }));
        warnings
    }

    /// What was left out of the rosters comes first. The terminal has had that before the first fight.
    fn after_notes(&self, warnings: Warnings) -> Warnings {
        let notes = self.standings.matrix.notes().into_iter().filter(|note| !warnings.contains(&note.text));
        notes.chain(warnings.iter_graded()).collect()
    }

    fn subtitle(&self) -> String {
        format!("{}: {}.", self.subject, self.method)
    }

    /// At least one sentence, with the answer to what was asked first.
    fn findings(&self) -> Vec<String> {
        let changes = self.changes.iter().flat_map(|changes| changes.findings());
        changes.chain(self.verdict.findings()).chain([self.enemies.finding()]).collect()
    }

    fn page(&self) -> Page {
        let (findings, subtitle) = (self.findings(), self.subtitle());
        let mut warnings = self.general_warnings();
        warnings.extend(self.enemies.first_warnings().into_iter().filter(|warning| warning.is_grave()));
        let mut page = Page::new(&self.subject, &findings[0], &self.after_notes(warnings));
        // The first finding of each part is the title of its chart.
        if let Some(changes) = self.changes {
            page = page.findings(&changes.findings()[1..]);
            if !changes.changes.moved.is_empty() {
                page = page.chart(|width| changes.chart(width, &subtitle));
            }
        }
        if self.verdict.has_rivals() {
            page = page.chart(|width| self.verdict.chart(width, &subtitle)).findings(&self.verdict.findings()[1..]);
            page = page.table("The heroes", &self.verdict.table(Side::Hero));
        }
        page = page.chart(|width| self.enemies.chart(width, &subtitle));
        if self.verdict.has_rivals() || !self.enemies.are_all_drawn() {
            page = page.table("The enemies", &self.verdict.table(Side::Enemy));
        }
        let mut failures = TextTable::default();
        self.standings.failures().into_iter().for_each(|failure| failures.push([failure]));
        page.table("Not played", &failures).table("Warnings", &self.enemies.warning_table()).paragraph(&self.sources)
    }
}

impl fmt::Display for MatrixReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let findings = self.findings();
        write!(out, "{}: {}\n{BOLD}{}{BOLD:#}", printable(&self.subject), self.method, printable(&findings[0]))?;
        findings[1..].iter().try_for_each(|finding| write!(out, "\n{}.", printable(finding)))?;
        if let Some(changes) = self.changes.filter(|changes| !changes.changes.moved.is_empty()) {
            write!(out, "\n\n{changes}")?;
        }
        if self.verdict.has_rivals() {
            write!(out, "\n\n{}", self.verdict.table(Side::Hero))?;
        }
        write!(out, "\n\n{}", self.enemies)
    }
}

/// "Knight against 30 enemies", before any has been played.
pub(crate) fn subject(matrix: &Matrix) -> String {
    let title = |side| match &matrix.side(side).names[..] {
        [only] => only.clone(),
        all => count_of(side, all.len()),
    };
    Side::BOTH.map(title).join(" against ")
}

/// "1 hero" or "30 enemies"
pub(super) fn count_of(side: Side, count: usize) -> String {
    let plural = if side == Side::Hero { "heroes" } else { "enemies" };
    if count == 1 { format!("1 {side}") } else { format!("{} {plural}", grouped(count as u64)) }
}
