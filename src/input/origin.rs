//! Where a value was written.

use std::ops::Range;
use std::sync::Arc;

/// A file's text, and its name as the user gave it.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub(crate) fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    /// Nobody wrote it, or it has no better place than the message gives.
    #[default]
    Nowhere,
    /// These bytes of a text file.
    Text { source: Arc<Source>, span: Range<usize> },
    /// A place that has no line to show, such as `--set hero.luck=80`.
    Named(Arc<str>),
}

impl Origin {
    pub(crate) fn named(place: impl Into<Arc<str>>) -> Self {
        Self::Named(place.into())
    }
}
