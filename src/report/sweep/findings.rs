//! A finished sweep for people: in the terminal, as a chart and as a page.

use std::fmt;
use std::io::Read;
use std::path::Path;

use serde::Serialize;

use super::digest::{Digest, NotableRow};
use super::headline::Headline;
use super::rows::Rows;
use super::{CSV, Manifest, Row};
use crate::analysis::Shard;
use crate::engine::PlayUsed;
use crate::input::{InputError, fold};
use crate::report::chart::Width;
use crate::report::effort::{Effort, with_play};
use crate::report::grid::Grid;
use crate::report::json::Choices;
use crate::report::number::figure;
use crate::report::words::{Naming, SettingName, given, sources};
use crate::report::{BOLD, Chart, DIM, Folder, Page, TextTable, WriteError};
use crate::scenario::Encounter;
use crate::text::{counted, grouped, printable};

/// The most values of each axis that a table shows, for one, two and three axes.
const TABULATED: [&[usize]; 3] = [&[26], &[21, 12], &[3, 11, 12]];

/// Its `Display` is what the terminal shows.
pub(crate) struct SweepReport<'s> {
    manifest: &'s Manifest,
    /// One for each metric that is drawn.
    digests: Vec<Digest>,
    /// The scenario before it was varied.
    encounter: Encounter,
    axes: Vec<SettingName>,
}

/// A row, in JSON.
#[derive(Serialize)]
pub(crate) struct SweepRow<'r> {
    #[serde(flatten)]
    row: &'r Row,
    #[serde(flatten)]
    play: Option<Choices>,
}

/// How the choices are made, unless the sweep varies that.
fn shared_play(manifest: &Manifest, base: &Encounter) -> Option<PlayUsed> {
    let is_of_play = |path: &str| ["run.play", "run.draw_worth"].map(fold).contains(&fold(path));
    (!manifest.axes.iter().any(|axis| is_of_play(&axis.path))).then(|| base.matchup.play_used())
}

impl<'s> SweepReport<'s> {
    /// Reads all of `sweep.csv`, and shows each row to `visit` on the way.
    pub(crate) fn read<E: From<InputError> + From<WriteError>>(
        manifest: &'s Manifest,
        file: impl Read,
        mut visit: impl FnMut(SweepRow) -> Result<(), E>,
    ) -> Result<Self, E> {
        let scenario = manifest.base()?;
        let encounter = scenario.prepare()?;
        let metrics = manifest.view.metrics(&encounter)?.into_iter();
        let mut digests: Vec<_> = metrics.map(|metric| Digest::new(manifest, metric)).collect();
        let play = shared_play(manifest, &encounter);
        let failed = WriteError::at(Path::new(CSV));
        let mut rows = Rows::new(file, manifest).map_err(&failed)?;
        while let Some(row) = rows.next_row().map_err(&failed)? {
            digests.iter_mut().for_each(|digest| digest.add(row));
            visit(SweepRow { row, play: play.map(Choices::of) })?;
        }
        let axes = manifest.axes.iter().map(|axis| SettingName::of(&scenario, &axis.path)).collect();
        Ok(Self { manifest, digests, encounter, axes })
    }

    /// Stages the chart and the page. A shard has neither.
    pub(crate) fn stage(&self, folder: &mut Folder) -> Result<(), WriteError> {
        if self.why_not_drawn().is_none() {
            folder.stage_chart("sweep", &self.manifest.warnings, |width| self.chart(width))?;
        }
        if self.manifest.shard == Shard::WHOLE { folder.stage_page(|| self.page()) } else { Ok(()) }
    }

    /// Why there is no chart, if there is none.
    pub(crate) fn why_not_drawn(&self) -> Option<String> {
        self.digests[0].grid.is_none().then(|| match self.manifest.shard {
            Shard::WHOLE => {
                format!("No chart is drawn for more than three axes: all {} are in {CSV}.", self.axes.len())
            }
            shard => format!("This is shard {shard}: `oddsmith merge` joins the shards and draws the chart."),
        })
    }

    /// One for each metric.
    fn headlines(&self, naming: Naming) -> Vec<String> {
        self.digests.iter().map(|digest| Headline { digest, axes: &self.axes, naming }.sentence()).collect()
    }

    /// What a row is called. "Points" would read as percentage points.
    fn row_noun(&self) -> &'static str {
        if self.axes.len() == 1 { "value" } else { "combination" }
    }

    /// "121 combinations, 100,000 fights each, seed 1"
    fn method(&self) -> String {
        let Digest { rows, seed, ref fights, .. } = self.digests[0];
        let points = match self.manifest.shard {
            Shard::WHOLE => counted(rows, self.row_noun()),
            _ => format!("{} of {}", grouped(rows), counted(self.manifest.points(), self.row_noun())),
        };
        let method = match fights.clone().map(|fights| fights.into_inner()) {
            None if rows == 0 => points,
            None => format!("{points}, {}", Effort::Exact.each(seed)),
            Some((least, most)) if least == most => format!("{points}, {}", Effort::Fights(most).each(seed)),
            Some((least, most)) => format!("{points}, {} to {}", grouped(least), Effort::Fights(most).each(seed)),
        };
        with_play(method, shared_play(self.manifest, &self.encounter).unwrap_or_default())
    }

    /// The lowest and highest rows, and the one nearest to the line if some lie on either side of it.
    fn notable_rows(&self) -> TextTable {
        let mut table = TextTable::default();
        for Digest { metric, line, rows, lowest, highest, nearest_line, above_line, .. } in &self.digests {
            let Some((lowest, highest)) = lowest.as_ref().zip(highest.as_ref()) else { continue };
            let nearest = line.zip(nearest_line.as_ref()).filter(|_| (1..*rows).contains(above_line));
            let nearest = nearest.map(|(line, row)| (format!("Nearest {}", given(metric.kind, line)), row));
            let all = [("Lowest".to_owned(), lowest), ("Highest".to_owned(), highest)].into_iter().chain(nearest);
            for (name, NotableRow { labels, estimate }) in all.filter(|_| lowest.labels != highest.labels) {
                let cells =
                    [name, figure(metric.kind, *estimate), Naming::Paths.settings(self.axes.iter().zip(labels))];
                table.push((self.digests.len() > 1).then(|| metric.label.to_owned()).into_iter().chain(cells));
            }
        }
        table
    }

    /// What `grid` leaves out of the sweep, if anything.
    fn omission(&self, grid: &Grid) -> Option<String> {
        let (shown, all) = (grid.cells.len() as u64, self.digests[0].rows);
        let all_rows = counted(all, self.row_noun());
        (shown < all).then(|| format!("Showing {} of the {all_rows}; {CSV} has all.", grouped(shown)))
    }

    /// One for each metric, or none.
    fn grids(&self) -> impl Iterator<Item = &Grid> {
        self.digests.iter().filter_map(|digest| digest.grid.as_ref())
    }

    fn tabulated(&self) -> Vec<Grid> {
        self.grids().map(|grid| grid.thinned(TABULATED[grid.dimensions.len() - 1])).collect()
    }

    fn chart(&self, width: Width) -> Chart {
        let mut grids: Vec<_> = self.grids().cloned().collect();
        // A panel is too narrow for the path besides the words.
        let has_room = width == Width::Wide && grids.len() == 1 && self.axes.len() < 3;
        for (dimension, name) in grids.iter_mut().flat_map(|grid| grid.dimensions.iter_mut().zip(&self.axes)) {
            dimension.title = if has_room { name.axis_label() } else { name.heading() };
        }
        let omission = self.omission(&grids[0]).unwrap_or_default();
        let subtitle = format!("{}: {}. {omission}", self.encounter.name, self.method());
        let mut chart = Chart::new(width, &self.headlines(Naming::Words)[0], &subtitle);
        chart.panels(width, &grids, |panel, width, grid| grid.draw(panel, width));
        chart
    }

    fn page(&self) -> Page {
        let headlines = self.headlines(Naming::Words);
        let mut page =
            Page::new(&self.encounter.name, &headlines[0], &self.manifest.warnings).findings(&headlines[1..]);
        page = match self.why_not_drawn() {
            Some(reason) => page.paragraph(&format!("{}. {reason}", self.method())),
            None => page.chart(|width| self.chart(width)),
        };
        page = page.paragraph(&sources(&self.encounter, &self.manifest.rosters));
        page = page.table("Results of note", &self.notable_rows());
        // A heat map has its figures in it already.
        let grids = self.tabulated();
        if let Some(grid) = grids.first().filter(|_| self.axes.len() == 1) {
            page = page.table(&format!("By {}", self.axes[0].by(Naming::Words)), &Grid::side_by_side(&grids));
            page = page.paragraph(&self.omission(grid).unwrap_or_default());
        }
        page.listing("The scenario that was varied", &self.manifest.scenario).sample_fight(&self.encounter)
    }
}

impl fmt::Display for SweepReport<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", printable(&self.encounter.name), self.method())?;
        for headline in self.headlines(Naming::Paths) {
            write!(out, "\n{BOLD}{}{BOLD:#}", printable(&headline))?;
        }
        let grids = self.tabulated();
        if self.axes.len() == 1 && grids.len() > 1 {
            write!(out, "\n\n{}", Grid::side_by_side(&grids))?;
        } else {
            grids.iter().try_for_each(|grid| write!(out, "\n\n{grid}"))?;
        }
        if let Some(omission) = grids.first().and_then(|grid| self.omission(grid)) {
            write!(out, "\n  {DIM}{omission}{DIM:#}")?;
        }
        let notable_rows = self.notable_rows();
        if !notable_rows.is_empty() {
            write!(out, "\n\n{notable_rows}")?;
        }
        self.why_not_drawn().map_or(Ok(()), |reason| write!(out, "\n\n{reason}"))
    }
}
