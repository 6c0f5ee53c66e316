//! A report's folder. It is checked before the work starts, and no file in it changes until all the new ones are whole.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::chart::Width;
use super::{Chart, Draft, Page, mark};

pub(crate) const PAGE: &str = "report.html";
pub(crate) const SCENARIO: &str = "scenario.toml";

/// The temporary files of this process. Whoever holds the lock cannot be interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does a short `write` that Ctrl-C will wait for. It must not use a [`Folder`].
pub(crate) fn uninterrupted<T>(write: impl FnOnce() -> T) -> T {
    let _held = unfinished();
    write()
}

/// Waits for a commit that is under way, removes the temporary files, and holds off further writes while the result lives.
pub(crate) fn abandon_writes() -> impl Sized {
    let mut paths = unfinished();
    for path in paths.drain(..) {
        // Those that were committed are already gone.
        let _ = fs::remove_file(path);
    }
    paths
}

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
    /// Every file that this kind of report can hold.
    own: Vec<PathBuf>,
    staged: Vec<Draft>,
}

impl Folder {
    /// Makes the folder and checks that it can be written. `files` are all that such a report can hold: first its
    /// table of results, and charts under their `.svg` names. Those that an earlier report left are removed once they
    /// are out of date.
    pub(crate) fn open(path: &Path, files: &[&str], charts: ChartFormat) -> Result<Self, WriteError> {
        let in_the_way = |path: &Path, what: &str| Err(WriteError::new(path, io::Error::other(what)));
        if path.exists() && !path.is_dir() {
            return in_the_way(path, "it is a file, not a folder");
        }
        fs::create_dir_all(path).map_err(WriteError::at(path))?;
        let pictures = files.iter().filter_map(|name| Some(format!("{}.png", name.strip_suffix(".svg")?)));
        let own: Vec<_> =
            files.iter().map(|name| path.join(name)).chain(pictures.map(|name| path.join(name))).collect();
        if let Some(taken) = own.iter().find(|file| file.is_dir()) {
            return in_the_way(taken, "it is a folder, not a file");
        }
        begin_draft(&own[0]).map_err(WriteError::at(path))?;
        Ok(Self { path: path.to_owned(), charts, own, staged: Vec::new() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The first of the report's files that is the user's own: one of `inputs`, which are canonical paths, or a scenario
    /// that no report wrote. That of an earlier report does not count, so that a report can be repeated in place.
    pub(crate) fn endangered(&self, inputs: &[PathBuf]) -> Option<&Path> {
        self.own.iter().map(PathBuf::as_path).find(|file| {
            if file.ends_with(SCENARIO) {
                file.exists() && !mark::is_played_scenario(file)
            } else {
                file.canonicalize().is_ok_and(|file| inputs.contains(&file))
            }
        })
    }

    pub(crate) fn stage(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<(), WriteError> {
        let target = self.path.join(name);
        self.stage_with(name, |file| file.write_all(contents.as_ref()).map_err(WriteError::at(&target)))
    }

    /// Stages a file that is too large to hold in memory.
    pub(crate) fn stage_with<E: From<WriteError>>(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut (dyn Write + Send)) -> Result<(), E>,
    ) -> Result<(), E> {
        let target = self.path.join(name);
        let (draft, file) = begin_draft(&target).map_err(WriteError::at(&target))?;
        let mut file = BufWriter::new(file);
        write(&mut file)?;
        file.flush().map_err(WriteError::at(&target))?;
        self.staged.push(draft);
        Ok(())
    }

    /// Stages `scenario.toml`, under a comment that ends with `remark`.
    pub(crate) fn stage_scenario(&mut self, remark: &str, scenario: &str) -> Result<(), WriteError> {
        self.stage(SCENARIO, format!("{} {remark}\n{scenario}", mark::PLAYED))
    }

    /// Stages `<stem>.svg` or `<stem>.png`. If charts are off, nothing is drawn.
    pub(crate) fn stage_chart(&mut self, stem: &str, draw: impl FnOnce(Width) -> Chart) -> Result<(), WriteError> {
        let name = format!("{stem}.{}", self.charts);
        match self.charts {
            ChartFormat::Svg => self.stage(&name, draw(Width::Wide).to_svg()),
            ChartFormat::Png => self.stage(&name, draw(Width::Wide).to_png()),
            ChartFormat::None => Ok(()),
        }
    }

    /// Stages `report.html`, unless charts are off.
    pub(crate) fn stage_page(&mut self, make: impl FnOnce() -> Page) -> Result<(), WriteError> {
        if self.charts == ChartFormat::None { Ok(()) } else { self.stage(PAGE, make().to_html()) }
    }

    /// Puts the staged files in place.
    pub(crate) fn commit(self) -> Result<(), WriteError> {
        let stale = self.stale();
        uninterrupted(|| {
            for draft in self.staged {
                let target = draft.target().to_owned();
                draft.commit().map_err(WriteError::at(&target))?;
            }
            stale.iter().try_for_each(|file| fs::remove_file(file).map_err(WriteError::at(file)))
        })
    }

    /// What an earlier report left that this one does not replace. It may stay if the two reports agree.
    fn stale(&self) -> Vec<PathBuf> {
        if !mark::is_table_of_results(&self.own[0]) {
            return Vec::new();
        }
        // A CSV file has no room for a mark.
        let is_ours =
            |file: &Path| file.extension().is_some_and(|ending| ending == "csv") || mark::names_its_maker(file);
        let is_replaced = |file: &Path| self.staged.iter().any(|draft| draft.target() == file);
        let is_left = |file: &&PathBuf| file.is_file() && !is_replaced(file) && is_ours(file);
        let left: Vec<_> = self.own.iter().filter(is_left).cloned().collect();
        let disagrees = || self.staged.iter().any(|draft| differ(draft.target(), draft.path()).unwrap_or(false));
        if !left.is_empty() && disagrees() { left } else { Vec::new() }
    }
}

/// A draft that Ctrl-C will remove.
fn begin_draft(target: &Path) -> io::Result<(Draft, File)> {
    let mut paths = unfinished();
    Draft::of(target).inspect(|(draft, _)| paths.push(draft.path().to_owned()))
}

fn differ(one: &Path, other: &Path) -> io::Result<bool> {
    let bytes = |path| io::Result::Ok(BufReader::new(File::open(path)?).bytes().map_while(Result::ok));
    Ok(bytes(one)?.ne(bytes(other)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::csv::summary_header;

    const FILES: &[&str] = &["summary.csv", "rounds.svg"];

    fn write(path: &Path, files: &[(&str, &str)]) -> Folder {
        let mut folder = Folder::open(path, FILES, ChartFormat::Svg).unwrap();
        files.iter().for_each(|(name, contents)| folder.stage(name, contents).unwrap());
        folder
    }

    fn names(path: &Path) -> Vec<String> {
        let mut names: Vec<_> =
            path.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn a_report_that_is_not_committed_changes_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        write(scratch.path(), &[("summary.csv", "old")]).commit().unwrap();
        drop(write(scratch.path(), &[("summary.csv", "new"), ("rounds.svg", "new")]));
        assert_eq!(names(scratch.path()), ["summary.csv"]);
        assert_eq!(fs::read_to_string(scratch.path().join("summary.csv")).unwrap(), "old");
    }

    #[test]
    fn an_earlier_chart_stays_only_while_the_numbers_do() {
        let scratch = tempfile::tempdir().unwrap();
        let [old, new] = ["old", "new"].map(|row| format!("{}\n{row}", summary_header(&[]).join(",")));
        write(scratch.path(), &[("summary.csv", &old), ("rounds.png", mark::MAKER), ("notes.txt", "")])
            .commit()
            .unwrap();
        write(scratch.path(), &[("summary.csv", &old)]).commit().unwrap();
        assert_eq!(names(scratch.path()), ["notes.txt", "rounds.png", "summary.csv"]);
        write(scratch.path(), &[("summary.csv", &new)]).commit().unwrap();
        assert_eq!(names(scratch.path()), ["notes.txt", "summary.csv"]);
    }
}
