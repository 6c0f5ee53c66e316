//! The refusal of a file that a later release wrote.

use std::fmt::{self, Display};

use super::InputError;

/// A file's `format`, which is past what this release reads. It displays as words to follow the file's name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NewerFormat {
    found: i64,
    known: i64,
}

impl NewerFormat {
    /// `None` if `found` is no newer than `known`.
    pub(crate) fn detect(found: i64, known: i64) -> Option<Self> {
        (found > known).then_some(Self { found, known })
    }

    pub(crate) fn refuse(self, file: impl Display) -> InputError {
        InputError::new(format!("{file} {self}")).help("use a newer release of oddsmith")
    }
}

impl Display for NewerFormat {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "has format {}, and this oddsmith reads up to format {}", self.found, self.known)
    }
}
