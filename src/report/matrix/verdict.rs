//! Each hero's and enemy's mean, who is never better than whom, and what a player would pick.

use super::count_of;
use crate::analysis::{Placing, Standings, Verdict};
use crate::engine::{Estimate, MetricKind, Side};
use crate::report::change::in_prose;
use crate::report::chart::bars::{self, Bar};
use crate::report::chart::color::{BLUE, GRAY};
use crate::report::chart::{Axis, Width};
use crate::report::grid::spread;
use crate::report::number::{percent_to, rough};
use crate::report::words::list_some;
use crate::report::{Chart, TextTable, csv};

/// The most entries that a sentence or a cell names.
const NAMED: usize = 3;
/// The most entries of a side that a table or a chart shows, by [`Side`].
const SHOWN: [usize; 2] = [48, 1000];

#[derive(Clone, Copy)]
pub(super) struct VerdictReport<'r> {
    pub standings: &'r Standings<'r>,
    pub verdict: &'r Verdict,
}

impl<'r> VerdictReport<'r> {
    /// Whether there are several heroes to choose from.
    pub(super) fn has_rivals(self) -> bool {
        self.verdict.side(Side::Hero).len() > 1
    }

    fn name(self, side: Side, entrant: usize) -> &'r str {
        &self.standings.matrix.side(side).names[entrant]
    }

    /// The heroes with the highest mean first, and the enemies with the lowest.
    fn ranked(self, side: Side) -> Vec<&'r Placing> {
        let mut ranked: Vec<_> = self.verdict.side(side).iter().collect();
        let sign = if side == Side::Hero { -1.0 } else { 1.0 };
        ranked.sort_by(|one, other| (sign * one.mean.value).total_cmp(&(sign * other.mean.value)));
        ranked
    }

    fn shown(self, side: Side) -> Vec<&'r Placing> {
        let ranked = self.ranked(side);
        spread(ranked.len(), SHOWN[side as usize]).into_iter().map(|place| ranked[place]).collect()
    }

    /// The one that dominates all the others of its side, if any does.
    fn best(self, side: Side) -> Option<&'r str> {
        let all = self.verdict.side(side);
        let is_best =
            |best: &&Placing| all.iter().filter(|it| it.dominated_by.contains(&best.entrant)).count() + 1 == all.len();
        all.iter().filter(|it| it.dominated_by.is_empty()).find(is_best).map(|best| self.name(side, best.entrant))
    }

    /// None for a single hero, against which the enemies are simply ranked.
    pub(super) fn findings(self) -> Vec<String> {
        if !self.has_rivals() {
            return Vec::new();
        }
        let (heroes, enemies) = (self.ranked(Side::Hero), self.verdict.side(Side::Enemy).len());
        let name = |hero: &&Placing| self.name(Side::Hero, hero.entrant);
        let dominated: Vec<_> = heroes.iter().filter(|hero| !hero.dominated_by.is_empty()).map(name).collect();
        let against = if enemies == 1 {
            String::new()
        } else {
            format!(", against any of the {}", count_of(Side::Enemy, enemies))
        };
        let balance = match (self.best(Side::Hero), &dominated[..]) {
            (Some(best), _) if enemies == 1 => format!("{best} is the best hero"),
            (Some(best), _) => {
                format!("{best} is the best hero against all {enemies} enemies: never worse than another")
            }
            (None, []) if !self.verdict.is_compared(Side::Hero) => "There are too many heroes to compare".to_owned(),
            (None, []) => "No hero is clearly outdone by another in all its fights".to_owned(),
            (None, [only]) => format!("{only} is never better than some other hero{against}"),
            (None, _) => format!("{} are never better than some other hero{against}", list_some(&dominated, NAMED)),
        };
        let worst = heroes.iter().find(|hero| heroes.len() > 2 && hero.dominated_by.len() + 1 == heroes.len());
        let worst = worst.map(|hero| format!("{} is the weakest hero: never better than another", name(hero)));
        // Where only one is dominated, the stronger statement takes the place of the weaker.
        let (balance, worst) = if dominated.len() == 1 { (worst.unwrap_or(balance), None) } else { (balance, worst) };
        let hardest = self.best(Side::Enemy).filter(|_| enemies > 1 && !self.standings.matrix.is_mirrored());
        let hardest = hardest.map(|enemy| format!("{enemy} is the hardest enemy for every hero"));
        [self.picks(), Some(balance), worst, hardest].into_iter().flatten().collect()
    }

    fn picks(self) -> Option<String> {
        let shares = self.verdict.side(Side::Hero).iter().filter_map(|hero| Some((hero.entrant, hero.share?)));
        let mut picks: Vec<_> = shares.filter(|&(_, share)| share > 0.0).collect();
        picks.sort_by(|one, other| other.1.total_cmp(&one.1));
        let each = |&(hero, share): &(usize, f64)| format!("{} {}", self.name(Side::Hero, hero), percent_to(share, 0));
        match picks[..] {
            [] => None,
            [(only, _)] => Some(format!("A player who wants to win always picks {}", self.name(Side::Hero, only))),
            _ => Some(format!("A player who wants to win picks {}", list_some(picks.iter().map(each), NAMED + 1))),
        }
    }

    pub(super) fn table(self, side: Side) -> TextTable {
        let (shown, metric) = (self.shown(side), self.standings.metric);
        let has_shares = side == Side::Hero && shown.iter().any(|placing| placing.share.is_some());
        // Against one hero, the order says all that there is to say.
        let has_betters = self.has_rivals() && shown.iter().any(|placing| !placing.dominated_by.is_empty());
        let wanted = |cells: [String; 4]| {
            let cells = cells.into_iter().zip([true, true, has_shares, has_betters]);
            cells.filter_map(|(cell, is_wanted)| is_wanted.then_some(cell))
        };
        let [who, betters] =
            if side == Side::Hero { ["Hero", "Never better than"] } else { ["Enemy", "Never harder than"] };
        let mean = format!("{}{}", metric.label, if self.has_rivals() { ", on average" } else { "" });
        let mut table = TextTable::new(wanted([who, &mean, "Picked", betters].map(str::to_owned)));
        let ranked = self.ranked(side);
        for Placing { entrant, mean, dominated_by, share } in shown {
            // The nearest to it say the most.
            let betters = ranked.iter().rev().filter(|other| dominated_by.binary_search(&other.entrant).is_ok());
            let betters = list_some(betters.map(|other| self.name(side, other.entrant)), NAMED - 1);
            let name = self.name(side, *entrant).to_owned();
            table.push(wanted([
                name,
                rough(metric.kind, *mean),
                share.map(share_in_words).unwrap_or_default(),
                betters,
            ]));
        }
        table
    }

    pub(super) fn csv(self) -> Vec<u8> {
        let header = ["name", "side", "mean", "dominated_by", "share"].map(str::to_owned).to_vec();
        let rows = Side::BOTH.into_iter().flat_map(|side| {
            self.verdict.side(side).iter().map(move |Placing { entrant, mean, dominated_by, share }| {
                let betters: Vec<_> = dominated_by.iter().map(|&better| self.name(side, better)).collect();
                let (name, share) = (csv::text(self.name(side, *entrant)), share.map(csv::number).unwrap_or_default());
                vec![name, side.to_string(), csv::number(mean.value), csv::text(&betters.join(";")), share]
            })
        });
        csv::to_bytes(std::iter::once(header).chain(rows))
    }

    /// A bar for each hero: its share where there are shares, and otherwise its mean.
    pub(super) fn chart(self, width: Width, subtitle: &str) -> Chart {
        let (shown, metric) = (self.shown(Side::Hero), self.standings.metric);
        let has_shares = shown.iter().any(|hero| hero.share.is_some());
        let bar = |hero: &&Placing| {
            let (name, mean) = (self.name(Side::Hero, hero.entrant).to_owned(), rough(metric.kind, hero.mean));
            let color = if hero.dominated_by.is_empty() { BLUE } else { GRAY };
            let (value, note, figure) = match hero.share.unwrap_or(0.0) {
                share if has_shares => (share, format!("mean {mean}"), share_in_words(share)),
                _ => (hero.mean.value, String::new(), mean),
            };
            Bar { name, estimate: Estimate::exact(value, false), color, note, figure }
        };
        let bars: Vec<_> = shown.iter().map(bar).collect();
        let mut chart = Chart::new(width, &self.findings()[0], subtitle);
        if shown.iter().any(|hero| !hero.dominated_by.is_empty()) {
            chart.legend([(BLUE, "Outdone by none"), (GRAY, "Never better than some other")]);
        }
        let label = format!("Average {}", in_prose(metric));
        let axis = match metric.kind {
            _ if has_shares => Axis::percent("How often to pick it", 0.0, 1.0),
            MetricKind::Share => Axis::percent(&label, 0.0, 1.0),
            MetricKind::Mean => Axis::numbers(&label, 0.0, bars::extent(&bars).1),
        };
        bars::draw(&mut chart, &axis, &bars);
        let all = self.verdict.side(Side::Hero).len();
        if shown.len() < all {
            let note = format!("Showing {} of the {}; verdict.csv has all.", shown.len(), count_of(Side::Hero, all));
            chart.footnote(&note);
        }
        chart
    }
}

/// A share is a choice and no estimate, so it can be 0% or 100%.
fn share_in_words(share: f64) -> String {
    if share == 0.0 || share == 1.0 { format!("{}%", share * 100.0) } else { percent_to(share, 1) }
}
