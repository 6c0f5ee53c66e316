//! Replaces a file atomically: the new contents go beside it, and take its name once they are whole.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// Dropping it leaves the target as it was.
#[derive(Debug)]
pub(crate) struct Draft {
    target: PathBuf,
    path: TempPath,
}

impl Draft {
    /// An empty draft, and the file to write it through.
    pub(crate) fn of(target: &Path) -> io::Result<(Self, File)> {
        let folder = target.parent().ok_or(ErrorKind::IsADirectory)?;
        // It gets the usual permissions, where `tempfile` alone would make it private.
        let file = tempfile::Builder::new().prefix(".oddsmith-").make_in(folder, |path| File::create_new(path))?;
        let (file, path) = file.into_parts();
        Ok((Self { target: target.to_owned(), path }, file))
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    /// Puts the draft in the target's place.
    pub(crate) fn commit(self) -> io::Result<()> {
        self.path.persist(self.target).map_err(|failed| failed.error)
    }
}
