//! The report of `advise`: the usual play and the best, rules of thumb, maps and `strategy.csv`.

mod map;
mod strategy;

use std::fmt::{self, Formatter};

use serde::Serialize;

use super::effort::method;
use super::json::{Choices, Format, Results};
use super::number::{interval, percent, rough_percent};
use super::{BOLD, Folder, PAGE, Page, SCENARIO, TextTable, WriteError, remark_in_words};
use crate::engine::{Advice, Decision, Method, MetricKind, Outcome, Play, Remark, Summary};
use crate::scenario::Encounter;
use crate::text::{Warnings, printable};

const STRATEGY: &str = "strategy.csv";
const MAP_STEMS: [&str; 4] = ["map", "map-2", "map-3", "map-4"];
pub(crate) const FILES: &[&str] = &[STRATEGY, "map.svg", "map-2.svg", "map-3.svg", "map-4.svg", PAGE, SCENARIO];
/// A smaller gain does not show in the figures.
const NOTABLE: f64 = 0.000_05;
const DECISIONS_ON_THE_PAGE: usize = 12;

/// It displays as what `advise` prints.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AdviceReport<'r> {
    pub encounter: &'r Encounter,
    pub advice: &'r Advice,
    pub remark: Option<&'r Remark>,
}

/// The result of `advise`.
#[derive(Debug, Serialize)]
pub(crate) struct AdviceRow<'r> {
    format: Format,
    scenario: &'r str,
    ruleset: &'r str,
    #[serde(flatten)]
    play: Choices,
    usual: f64,
    best: f64,
    by_rules: f64,
    rules_of_thumb: &'r [String],
    remarks: Vec<String>,
    results: AllResults,
    #[serde(flatten)]
    warnings: &'r Warnings,
}

#[derive(Debug, Serialize)]
struct AllResults {
    usual: Results,
    best: Results,
    by_rules: Results,
}

impl<'r> AdviceReport<'r> {
    pub(crate) fn row(self) -> AdviceRow<'r> {
        let Advice { usual, best, by_rules, rules_of_thumb, .. } = self.advice;
        AdviceRow {
            format: Format,
            scenario: &self.encounter.name,
            ruleset: self.encounter.ruleset,
            play: Choices::of(best.play),
            usual: usual.win().value,
            best: best.win().value,
            by_rules: by_rules.win().value,
            rules_of_thumb,
            remarks: self.remarks().collect(),
            results: AllResults { usual: Results::of(usual), best: Results::of(best), by_rules: Results::of(by_rules) },
            warnings: &self.encounter.warnings,
        }
    }

    /// `scenario` is the TOML of the scenario as it was played.
    pub(crate) fn stage(self, scenario: &str, folder: &mut Folder) -> Result<(), WriteError> {
        folder.stage_scenario(&format!("To repeat it: oddsmith advise {SCENARIO}"), scenario)?;
        folder.stage(STRATEGY, strategy::csv(self.encounter.matchup.layout(), &self.advice.decisions))?;
        for (stem, map) in MAP_STEMS.iter().zip(&self.advice.maps) {
            folder.stage_chart(stem, &self.encounter.warnings, |width| map::chart(map, self.encounter, width))?;
        }
        folder.stage_page(|| self.page(scenario))
    }

    /// What best play adds to the worth of the fight.
    fn gain(self, summary: &Summary) -> f64 {
        let draw_worth = self.advice.best.play.goal.draw_worth;
        let worth = |summary: &Summary| summary.win().value + draw_worth * summary.share(Outcome::Draw).value;
        worth(summary) - worth(&self.advice.usual)
    }

    fn at_least(self) -> &'static str {
        if self.advice.best.is_lower_bound() { "at least " } else { "" }
    }

    /// Whether a safer way out goes unused because a draw is worth nothing.
    fn passes_up_draws(self) -> bool {
        let Advice { best, decisions, .. } = self.advice;
        !best.play.goal.counts_draws() && decisions.iter().any(Decision::passes_up_a_draw)
    }

    fn remarks(self) -> impl Iterator<Item = String> {
        let hint = "This plays to win, even where an escape is safer. --draw-worth 0.5 counts one as half a win.";
        self.remark.map(remark_in_words).into_iter().chain(self.passes_up_draws().then(|| hint.to_owned()))
    }

    /// The chances to lose and to draw, to follow that to win. With no draws to be had, that one says it all.
    fn other_outcomes(self, summary: &Summary) -> String {
        let is_drawn = |summary: &Summary| summary.share(Outcome::Draw).value >= NOTABLE;
        let [loss, draw] = [Outcome::Loss, Outcome::Draw].map(|outcome| percent(summary.share(outcome)));
        match is_drawn(&self.advice.usual) || is_drawn(&self.advice.best) || self.passes_up_draws() {
            true => format!(", {loss} to lose, {draw} to draw"),
            false => String::new(),
        }
    }

    /// To follow the share of wins, where draws are part of the gain: " and draw 76%".
    fn and_draws(self, verb: &str, summary: &Summary) -> String {
        match self.advice.best.play.goal.counts_draws() {
            true => format!(" and {verb} {}", percent(summary.share(Outcome::Draw))),
            false => String::new(),
        }
    }

    /// What stands over the rules of thumb, or in their place.
    fn verdict(self) -> String {
        let Advice { best, by_rules, rules_of_thumb, .. } = self.advice;
        let win = percent(by_rules.win()) + &self.and_draws("draw", by_rules);
        match (self.gain(best), best.is_lower_bound()) {
            _ if !self.encounter.matchup.has_choices() => "There is nothing to choose in this fight.".to_owned(),
            (_, true) if rules_of_thumb.is_empty() => "The search found nothing better than the usual play.".to_owned(),
            (_, true) => format!("These rules of thumb win {win}"),
            (..NOTABLE, _) if rules_of_thumb.is_empty() => match self.passes_up_draws() {
                true => "The usual play wins as often as any.".to_owned(),
                false => "The usual play is as good as any.".to_owned(),
            },
            _ if rules_of_thumb.is_empty() => "No short rule gains anything on the usual play.".to_owned(),
            (..NOTABLE, _) => format!("These rules of thumb win {win}"),
            (gain, _) => {
                let kept = (100.0 * self.gain(by_rules) / gain + 1e-6).clamp(0.0, 100.0).floor();
                format!("These rules of thumb win {win}, which is {kept}% of the gain")
            }
        }
    }

    fn how_to_follow(self) -> &'static str {
        match self.advice.rules_of_thumb.len() {
            0 => "",
            1 => "Otherwise play as usual.",
            _ => "Follow the first that applies, and otherwise play as usual.",
        }
    }

    fn method(self) -> String {
        let enemies = if self.advice.best.play() == Play::Both { ". The enemies play best throughout" } else { "" };
        format!("{}{enemies}", method(&self.advice.best))
    }

    fn page(self, scenario: &str) -> Page {
        let Self { encounter, advice, .. } = self;
        let [usual, best] = [&advice.usual, &advice.best].map(|summary| rough_percent(summary.win()));
        let (at_least, draws) = (self.at_least(), self.and_draws("draws", &advice.best));
        let finding = format!("Best play wins {at_least}{best}{draws} of fights, and the usual play wins {usual}");
        let mut page = Page::new(&encounter.name, &finding, &encounter.warnings);
        page = match advice.rules_of_thumb[..] {
            [] => page.paragraph(&self.verdict()),
            _ => page.numbered(&self.verdict(), &advice.rules_of_thumb).paragraph(self.how_to_follow()),
        };
        page = page.paragraphs(self.remarks());
        page = advice.maps.iter().fold(page, |page, map| page.chart(|width| map::chart(map, encounter, width)));
        let mut results = TextTable::new(["Play", "Win", "Loss", "Draw"]);
        for (play, summary) in
            [("Usual", &advice.usual), ("By the rules of thumb", &advice.by_rules), ("Best", &advice.best)]
        {
            results
                .push([play.to_owned()].into_iter().chain(Outcome::ALL.map(|outcome| percent(summary.share(outcome)))));
        }
        let decisions = &advice.decisions[..advice.decisions.len().min(DECISIONS_ON_THE_PAGE)];
        page.table("Results", &results)
            .paragraph(&format!("Rules: {}. Method: {}.", encounter.rules, self.method()))
            .table("Where the usual play gives most away", &strategy::table(encounter.matchup.layout(), decisions))
            .listing("The scenario", scenario)
    }
}

impl fmt::Display for AdviceReport<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let Advice { usual, best, rules_of_thumb, .. } = self.advice;
        let precision = |summary: &Summary| match (summary.method(), interval(MetricKind::Share, summary.win())) {
            (Method::Simulated { .. }, Some(interval)) => format!(" (95% interval {interval})"),
            _ => String::new(),
        };
        writeln!(out, "{}", printable(&self.encounter.name))?;
        writeln!(
            out,
            "  Usual play  {} to win{}{}",
            percent(usual.win()),
            precision(usual),
            self.other_outcomes(usual)
        )?;
        writeln!(
            out,
            "  Best play   {BOLD}{}{} to win{BOLD:#}{}{}",
            self.at_least(),
            percent(best.win()),
            precision(best),
            self.other_outcomes(best)
        )?;
        if rules_of_thumb.is_empty() {
            writeln!(out, "\n{}", self.verdict())?;
        } else {
            writeln!(out, "\n{}:", self.verdict())?;
            (1..)
                .zip(rules_of_thumb)
                .try_for_each(|(number, rule)| writeln!(out, "  {number}. {}", printable(rule)))?;
            writeln!(out, "{}", self.how_to_follow())?;
        }
        self.remarks().try_for_each(|remark| writeln!(out, "\n{remark}"))?;
        write!(out, "\nRules: {}\nMethod: {}", printable(&self.encounter.rules), self.method())
    }
}
