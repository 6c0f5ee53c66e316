//! Results as people and programs read them: text, CSV, JSON, charts and pages. Nothing here knows a ruleset.

pub(crate) mod advice;
pub(crate) mod balance;
mod change;
pub(crate) mod chart;
pub(crate) mod csv;
pub(crate) mod effort;
mod folder;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod matrix;
pub(crate) mod number;
mod page;
mod play;
pub(crate) mod run;
pub(crate) mod sweep;
mod table;
mod words;

pub use chart::Chart;
pub(crate) use folder::{
    ChartFormat, Draft, Folder, PAGE, SCENARIO, Staged, WriteError, abandon_writes, uninterrupted,
};
pub(crate) use page::{Page, closing_line};
pub(crate) use play::{play_in_words, remark_in_words};
pub(crate) use table::{BOLD, DIM, TextTable};

/// Near the start of every chart and page, which tells them from a user's own files.
const MAKER: &str = "Made by oddsmith";
