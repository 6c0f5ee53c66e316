//! `report.html`: one file that needs no other, with the finding first. `maud` escapes all that users wrote.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::chart::Width;
use super::{Chart, MAKER, TextTable};
use crate::engine::{Clock, Outcome, Replay};
use crate::scenario::Encounter;
use crate::text::{Warnings, counted, printable};

const STYLE: &str = include_str!("page.css");
/// A longer fight loses its middle.
const MAX_LOG_LINES: usize = 300;
/// A longer fight is not played to its end, since its log could fill the memory.
const MAX_PLAYED_LINES: usize = 5000;

/// A page, whose parts show in the order in which they are added.
#[derive(Debug)]
pub(crate) struct Page {
    subject: String,
    finding: String,
    warnings: Warnings,
    parts: Vec<Markup>,
}

impl Page {
    /// `subject` is the scenario's name, and `finding` a sentence that answers the question.
    /// The `warnings` of the result stand right under it, or above it if they are grave.
    pub(crate) fn new(subject: &str, finding: &str, warnings: &Warnings) -> Self {
        Self { subject: printable(subject), finding: printable(finding), warnings: warnings.clone(), parts: Vec::new() }
    }

    fn with(mut self, part: Markup) -> Self {
        self.parts.push(part);
        self
    }

    #[must_use]
    pub(crate) fn paragraph(self, text: &str) -> Self {
        self.with(html! { p { (printable(text)) } })
    }

    #[must_use]
    pub(crate) fn paragraphs(self, texts: impl IntoIterator<Item = String>) -> Self {
        texts.into_iter().fold(self, |page, text| page.paragraph(&text))
    }

    /// A paragraph for each, with the full stop that a finding lacks.
    #[must_use]
    pub(crate) fn findings(self, findings: &[String]) -> Self {
        self.paragraphs(findings.iter().map(|finding| format!("{finding}.")))
    }

    /// Items whose order matters.
    #[must_use]
    pub(crate) fn numbered(self, heading: &str, items: &[String]) -> Self {
        self.with(html! { @if !items.is_empty() { h2 { (printable(heading)) } ol { @for item in items { li { (printable(item)) } } } } })
    }

    /// A chart, drawn once for a desktop and once for a phone. It leaves out a title that is the page's own.
    #[must_use]
    pub(crate) fn chart(self, draw: impl Fn(Width) -> Chart) -> Self {
        let (wide, narrow) = (draw(Width::Wide), draw(Width::Narrow));
        let title = wide.title().to_owned();
        let [wide, narrow] =
            [wide, narrow].map(|chart| if title == self.finding { chart.without_title() } else { chart });
        self.with(html! {
            figure role="img" aria-label=(title) {
                div.wide { (inline(&wide)) }
                div.narrow { (inline(&narrow)) }
            }
        })
    }

    #[must_use]
    pub(crate) fn table(self, heading: &str, table: &TextTable) -> Self {
        self.with(html! { @if !table.is_empty() { h2 { (printable(heading)) } div.scroll { (table.to_html()) } } })
    }

    /// A file's text, such as the scenario as it was played.
    #[must_use]
    pub(crate) fn listing(self, heading: &str, text: &str) -> Self {
        self.with(html! { h2 { (printable(heading)) } pre { @for line in text.lines() { (printable(line)) "\n" } } })
    }

    /// The log of the first fight of the encounter's seed.
    #[must_use]
    pub(crate) fn sample_fight(self, encounter: &Encounter) -> Self {
        let (matchup, seed) = (&encounter.matchup, encounter.sampling.seed);
        let replay = matchup.replay_until(seed, 1, MAX_PLAYED_LINES);
        let mut lines: Vec<_> = replay.lines.iter().map(|line| line.text.clone()).collect();
        if lines.len() > MAX_PLAYED_LINES {
            lines.truncate(MAX_LOG_LINES / 2);
            lines.push("… and so on: `oddsmith replay` tells the whole fight".to_owned());
        } else {
            if lines.len() > MAX_LOG_LINES {
                let middle = MAX_LOG_LINES / 2..lines.len() - MAX_LOG_LINES / 2;
                let gap = format!("… {} left out …", counted(middle.len() as u64, "line"));
                lines.splice(middle, [gap]);
            }
            lines.push(closing_line(&replay, seed, matchup.layout().clock));
        }
        self.listing("A sample fight", &lines.join("\n"))
    }

    pub(crate) fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="generator" content=(MAKER);
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.subject) }
                    link rel="icon" href="data:,";
                    style { (PreEscaped(STYLE)) }
                }
                body {
                    main {
                        @if let Some(distrust) = self.warnings.distrust() { p.grave { (printable(&distrust)) } }
                        header { h1 { (self.finding) } p.subject { (self.subject) } }
                        @for warning in self.warnings.unquoted() {
                            p.warning { strong { "Warning: " } (printable(warning)) }
                        }
                        @for part in &self.parts { (part) "\n" }
                    }
                    footer { (MAKER) " " (env!("CARGO_PKG_VERSION")) }
                }
            }
        };
        page.into_string() + "\n"
    }
}

/// Inside HTML an SVG needs no namespace, and without it the page holds no address at all.
fn inline(chart: &Chart) -> Markup {
    PreEscaped(chart.to_svg().replacen(r#" xmlns="http://www.w3.org/2000/svg""#, "", 1))
}

/// What follows a fight's log: "Fight 7 of seed 1: a win in 12 rounds".
pub(crate) fn closing_line(replay: &Replay, seed: u64, clock: Clock) -> String {
    let length = counted(replay.rounds, clock.unit());
    let preposition = if replay.outcome == Outcome::Draw { "after" } else { "in" };
    format!("Fight {} of seed {seed}: a {} {preposition} {length}", replay.fight, replay.outcome)
}
