//! A report's folder, on disk or in memory. No file in it changes until all the new ones are whole.

mod directory;
mod disk;
mod draft;
mod interruption;
mod mark;
mod swap;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use self::directory::Directory;
pub(crate) use self::draft::Draft;
pub(crate) use self::interruption::{abandon_writes, uninterrupted};
use super::chart::Width;
use super::{Chart, Page};
use crate::text::Warnings;

pub(crate) const PAGE: &str = "report.html";
pub(crate) const SCENARIO: &str = "scenario.toml";

#[derive(Debug, thiserror::Error)]
#[error("cannot write to {}: {source}", target.display())]
pub(crate) struct WriteError {
    target: PathBuf,
    source: io::Error,
}

impl WriteError {
    pub(crate) fn new(target: impl Into<PathBuf>, source: io::Error) -> Self {
        Self { target: target.into(), source }
    }

    /// For `map_err`.
    pub(crate) fn at(target: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::new(target, source)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ChartFormat {
    #[default]
    Svg,
    Png,
    /// No charts, and no page.
    None,
}

/// Files are staged one by one and then committed together. Dropping the folder instead leaves it as it was.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    charts: ChartFormat,
    /// Without one, the files go into `staged`.
    directory: Option<Directory>,
    staged: Staged,
}

/// What a folder has for whoever asked for the report.
#[derive(Debug, Default)]
pub(crate) struct Staged {
    /// By name, unless they are on disk.
    pub files: Vec<(String, Vec<u8>)>,
    pub charts: Vec<StagedChart>,
    /// Those that a PNG shows as boxes.
    pub missing_letters: BTreeSet<char>,
}

#[derive(Debug)]
pub(crate) struct StagedChart {
    pub stem: String,
    pub wide: Chart,
    pub narrow: Chart,
}

impl Folder {
    /// Makes the folder, locks it, and checks that it can be written. `files` are all that such a report can hold: first
    /// its table of results, and charts under their `.svg` names. Those that an earlier report left are removed once
    /// they are out of date.
    pub(crate) fn on_disk(path: &Path, files: &[&str], charts: ChartFormat) -> Result<Self, WriteError> {
        Ok(Self { directory: Some(Directory::open(path, files)?), ..Self::in_memory(path, charts) })
    }

    /// `path` only names it.
    pub(crate) fn in_memory(path: &Path, charts: ChartFormat) -> Self {
        Self { path: path.to_owned(), charts, directory: None, staged: Staged::default() }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Its path, if it is on disk.
    pub(crate) fn directory(&self) -> Option<&Path> {
        self.directory.as_ref().map(|_| self.path())
    }

    /// The first of the report's files that is the user's own: one of `inputs`, which are canonical paths, or a scenario
    /// that no report wrote. That of an earlier report does not count, so that a report can be repeated in place.
    pub(crate) fn endangered(&self, inputs: &[PathBuf]) -> Option<PathBuf> {
        self.directory.as_ref()?.endangered(inputs)
    }

    pub(crate) fn stage(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let target = self.path.join(name);
        self.stage_with(name, |file| file.write_all(contents.as_ref()).map_err(WriteError::at(&target)))
    }

    /// Stages a file that may be too large to hold in memory.
    pub(crate) fn stage_with<T, E: From<WriteError>>(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, E>,
    ) -> Result<T, E> {
        let Some(directory) = &mut self.directory else {
            let mut bytes = Vec::new();
            return write(&mut bytes).inspect(|_| self.staged.files.push((name.to_owned(), bytes)));
        };
        let target = self.path.join(name);
        let mut file = BufWriter::new(directory.create(name).map_err(WriteError::at(&target))?);
        let written = write(&mut file)?;
        file.flush().and_then(|()| disk::sync_file(file.get_ref(), &target)).map_err(WriteError::at(&target))?;
        Ok(written)
    }

    /// Stages `scenario.toml`, under a comment that ends with `remark`.
    pub(crate) fn stage_scenario(&mut self, remark: &str, scenario: &str) -> Result<(), WriteError> {
        self.stage(SCENARIO, format!("{} {remark}\n{scenario}", mark::PLAYED))
    }

    /// Stages `<stem>.svg` or `<stem>.png`, which carries the `warnings` of its result. If charts are off, nothing is drawn.
    pub(crate) fn stage_chart(
        &mut self,
        stem: &str,
        warnings: &Warnings,
        draw: impl Fn(Width) -> Chart,
    ) -> Result<(), WriteError> {
        if self.charts == ChartFormat::None {
            return Ok(());
        }
        let [wide, narrow] = [Width::Wide, Width::Narrow].map(|width| draw(width).with_warnings(warnings));
        let name = format!("{stem}.{}", self.charts);
        if self.charts == ChartFormat::Png {
            self.staged.missing_letters.extend(wide.missing_letters());
            self.stage(&name, wide.to_png())?;
        } else {
            self.stage(&name, wide.to_svg())?;
        }
        self.staged.charts.push(StagedChart { stem: stem.to_owned(), wide, narrow });
        Ok(())
    }

    /// Stages `report.html`, unless charts are off.
    pub(crate) fn stage_page(&mut self, make: impl FnOnce() -> Page) -> Result<(), WriteError> {
        if self.charts == ChartFormat::None { Ok(()) } else { self.stage(PAGE, make().to_html()) }
    }

    /// Puts the staged files in place, in one step with those of `children`, which are folders directly inside this one.
    pub(crate) fn commit(self, children: Vec<Self>) -> Result<Staged, WriteError> {
        let Self { directory, mut staged, .. } = self;
        let mut directories = Vec::new();
        for child in children {
            let folder = child.path.file_name().unwrap_or_default().to_string_lossy();
            let Staged { files, charts, missing_letters } = child.staged;
            staged.files.extend(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)));
            let within = |chart: StagedChart| StagedChart { stem: format!("{folder}/{}", chart.stem), ..chart };
            staged.charts.extend(charts.into_iter().map(within));
            staged.missing_letters.extend(missing_letters);
            directories.extend(child.directory);
        }
        directory.map_or(Ok(()), |directory| directory.commit(&directories))?;
        Ok(staged)
    }
}
