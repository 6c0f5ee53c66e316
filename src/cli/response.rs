//! What a command gives another program.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Failure;
use super::contents::Contents;
use crate::input::{InputError, Node, Origin, Table, Value, parse_toml};
use crate::text::printable;

/// All that the program would print and write for a [`Request`](super::Request).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Response {
    /// Why the command did not succeed. What it gave before that is still here.
    pub error: Option<ResponseError>,
    /// The result for people, without color. It is left out under `--json`.
    pub text: String,
    /// The result as `--json` prints it: one object a line.
    pub json: String,
    /// What is odd about the fight, or was left out of it. Show these with the result.
    pub warnings: Vec<String>,
    /// Those of the warnings after which the odds are not to be trusted.
    pub grave_warnings: Vec<String>,
    /// What is said on the side, such as which seed was drawn.
    pub notes: Vec<String>,
    /// The files of the report by their paths in its folder, unless they went to the disk.
    pub files: BTreeMap<String, Contents>,
    /// The report's charts, the main one first.
    pub charts: Vec<Drawing>,
}

/// A chart of a [`Response`], with its warnings drawn in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Drawing {
    /// The name of its file, without the ending.
    pub name: String,
    /// The finding that heads it.
    pub title: String,
    /// As SVG, laid out for a desktop.
    pub wide: String,
    /// As SVG, laid out for a phone.
    pub narrow: String,
}

/// Why a command did not succeed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{text}")]
#[non_exhaustive]
pub struct ResponseError {
    /// What sort of failure it is.
    pub kind: ErrorKind,
    /// What is wrong, on one line and without the place.
    pub message: String,
    /// What would be right.
    pub help: Option<String>,
    /// All of it, as the program prints it after "error: ".
    pub text: String,
    /// The file that is at fault, or the flag with its value, such as `--set hero.luck=x`.
    pub origin: Option<String>,
    /// The line in that file, from 1.
    pub line: Option<usize>,
    /// The character in that line, from 1.
    pub column: Option<usize>,
    /// The setting that is at fault. In a TOML file, a table that is one of a list has its number: `enemy.2.hp`.
    pub path: Option<String>,
}

/// The sorts of [`ResponseError`], which are those of the program's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The work was done and the answer is no: a failed check, or a target out of reach.
    Unmet,
    /// Bad input.
    Input,
    /// The report could not be written.
    Write,
    /// The watcher cancelled the work.
    Cancelled,
}

impl From<Failure> for ResponseError {
    fn from(failure: Failure) -> Self {
        let kind = match &failure {
            Failure::Input(error) => return Self::of_input(error),
            Failure::Unmet(_) => ErrorKind::Unmet,
            Failure::Write(_) => ErrorKind::Write,
            Failure::Interrupted(_) => ErrorKind::Cancelled,
        };
        Self::without_place(kind, printable(&failure.to_string()))
    }
}

impl ResponseError {
    fn without_place(kind: ErrorKind, message: String) -> Self {
        Self { kind, text: message.clone(), message, help: None, origin: None, line: None, column: None, path: None }
    }

    fn of_input(error: &InputError) -> Self {
        let (text, help) = (error.to_string(), error.advice().map(str::to_owned));
        let plain = Self { text, help, ..Self::without_place(ErrorKind::Input, error.message().to_owned()) };
        let (source, span) = match error.origin() {
            Origin::Nowhere => return plain,
            Origin::Named(place) => {
                let path = place.strip_prefix("--set ").and_then(|setting| Some(setting.split_once('=')?.0.to_owned()));
                return Self { origin: Some(place.to_string()), path, ..plain };
            }
            Origin::Text { source, span } => (source, span),
            Origin::Cell(cell) => (&cell.source, &cell.span),
        };
        let before = &source.text[..source.text.floor_char_boundary(span.start)];
        let steps = parse_toml(source).ok().and_then(|document| steps_in(&document, error.origin()));
        Self {
            origin: Some(source.name.clone()),
            line: Some(before.matches('\n').count() + 1),
            column: before.rsplit('\n').next().map(|line| line.chars().count() + 1),
            path: steps.map(|steps| steps.join(".")),
            ..plain
        }
    }
}

/// The keys and numbers that lead to the key or value that was written at `wanted`.
fn steps_in(table: &Table, wanted: &Origin) -> Option<Vec<String>> {
    table.entries.iter().find_map(|entry| {
        let rest = steps_to(&entry.node, wanted).or_else(|| is_same_span(&entry.key_origin, wanted).then(Vec::new))?;
        Some([vec![entry.key.clone()], rest].concat())
    })
}

fn steps_to(node: &Node, wanted: &Origin) -> Option<Vec<String>> {
    let within = match &node.value {
        Value::Table(table) => steps_in(table, wanted),
        Value::List(items) => (items.iter().zip(1..))
            .find_map(|(item, number)| Some([vec![format!("{number}")], steps_to(item, wanted)?].concat())),
        _ => None,
    };
    within.or_else(|| is_same_span(&node.origin, wanted).then(Vec::new))
}

fn is_same_span(one: &Origin, other: &Origin) -> bool {
    matches!((one, other), (Origin::Text { span: one, .. }, Origin::Text { span: other, .. }) if one == other)
}
