//! What the title of a paragraph says besides its name: "Fire Breath (Recharge 5-6)", "Wing Attack (Costs 2 Actions)".

use super::super::block::{Paragraph, Section};
use super::super::paragraphs;
use super::super::prose::{Prose, bare, phrase, plain};
use super::wording::add;
use crate::input::Table;
use crate::text::abridged;

#[derive(Clone)]
pub(super) struct Title {
    pub whole: String,
    pub name: String,
    /// `recharge`, `uses`, `recovers`, `legendary_cost` and `pool`.
    pub limits: Table,
}

impl Title {
    fn read(title: &str) -> Self {
        let (whole, mut limits) = (plain(title), Table::default());
        let lower = whole.to_lowercase();
        let figure = |pattern| Prose(&lower).take(pattern).and_then(|found| found[1].parse::<i64>().ok());
        if let Some(roll) = figure(phrase!(r".*recharges? (?:on (?:a )?)?([1-6])")) {
            limits.set("recharge", roll);
        } else if let Some(times) = figure(phrase!(r".*?(\d+) ?(?:/|per ) ?(?:day|(?:short |long )?rest)"))
            .or(lower.contains("recharge").then_some(1))
        {
            limits.set("uses", times);
            lower.contains("short").then(|| limits.set("recovers", "short"));
        }
        if let Some(cost) = figure(phrase!(r".*\((?:costs? )?(\d) actions")).filter(|cost| *cost > 1) {
            limits.set("legendary_cost", cost);
        }
        Self { name: abridged(bare(&whole).trim_end_matches(['.', ':'])), whole, limits }
    }

    /// The action with its cost and its limits.
    pub(super) fn limit(&self, mut action: Table, section: Section) -> Table {
        let is_once_a_round = action.remove("once_a_round").is_some();
        let mut limited = Table::default();
        match section {
            Section::BonusActions => limited.set("cost", "bonus"),
            Section::Reactions => limited.set("cost", "reaction"),
            Section::LegendaryActions => limited.set("cost", "legendary"),
            _ => {}
        }
        // A recharge that never fails comes at the start of its turn.
        is_once_a_round.then(|| limited.set("recharge", 1));
        limited.overlay(&self.limits);
        if section != Section::LegendaryActions {
            limited.remove("legendary_cost");
        }
        // A cloud that is breathed out is played when it is made, and a gaze needs somebody awake.
        match (section, action.find("on").and_then(|on| on.text())) {
            (Section::Actions, Some("foe_turn_start")) => {
                action.remove("on");
                action.remove("if");
                action.set("area", 2);
            }
            (Section::Traits, Some("foe_turn_start")) => add(&mut action, "if", "not self incapacitated"),
            _ => {}
        }
        // A legendary action has its own moment.
        (section == Section::LegendaryActions).then(|| action.remove("on"));
        limited.overlay(&action);
        limited
    }
}

/// The paragraphs by section, with one for each breath of a choice. Those share one recharge.
pub(super) fn in_order(paragraphs: &[Paragraph]) -> Vec<(Title, Paragraph)> {
    let mut all = Vec::new();
    let mut choice: Option<Title> = None;
    for paragraph in paragraphs.iter().filter(|paragraph| !paragraph.title.trim().is_empty()) {
        let mut title = Title::read(&paragraph.title);
        if let Some(found) = phrase!(r"(?s)[^.:]* uses one of the following[^.:]*[.:]\s*(.*)").captures(&paragraph.text)
        {
            let is_limited = !title.limits.entries.is_empty();
            is_limited.then(|| title.limits.set("pool", title.name.to_lowercase()));
            let options = paragraphs::split(&found[1], paragraph.section);
            choice = options.is_empty().then(|| title.clone());
            all.extend(
                options
                    .into_iter()
                    .map(|option| (Title { limits: title.limits.clone(), ..Title::read(&option.title) }, option)),
            );
            continue;
        }
        // In plain text, the options follow as paragraphs of their own.
        choice = choice.filter(|_| title.name.ends_with("Breath") && title.limits.entries.is_empty());
        choice.iter().for_each(|choice| title.limits = choice.limits.clone());
        if all.iter().all(|(earlier, other): &(Title, Paragraph)| {
            earlier.name != title.name || other.section != paragraph.section || other.text != paragraph.text
        }) {
            all.push((title, paragraph.clone()));
        }
    }
    all.sort_by_key(|(_, paragraph)| paragraph.section);
    all
}
