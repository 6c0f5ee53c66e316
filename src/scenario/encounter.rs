//! A scenario made ready to play: rosters resolved, and every setting checked against the others.

use super::Scenario;
use super::keys::{DRAW_WORTH, PLAY, ROUND_CAP, point_to_table};
use super::roster::looks_like_file;
use super::run_settings::sampling;
use crate::engine::{Goal, Matchup, Metric, MetricKind, SampleSize, Sampling, Side};
use crate::input::{Entry, InputError, Table, fold, suggest};
use crate::rulesets::{Built, FROM, Parts, Stat, unusual_figures};
use crate::text::{Warning, Warnings};

const NO_SPREAD: &str =
    "one fight shows no spread, so the interval of a simulated mean has no width and bounds nothing";

/// A scenario that is ready to play.
#[derive(Debug)]
pub struct Encounter {
    pub(crate) name: String,
    pub(crate) ruleset: &'static str,
    pub(crate) matchup: Matchup,
    pub(crate) sampling: Sampling,
    /// Whether its rules are a user's, and so may go wrong in a fight.
    pub(crate) can_fault: bool,
    /// Which rules are in force, in words.
    pub(crate) rules: String,
    /// The names of the roster files that the scenario draws on.
    pub(crate) rosters: Vec<String>,
    pub(crate) warnings: Warnings,
    pub(crate) stats: Vec<Stat>,
    pub(crate) expectations: Vec<Expectation>,
}

/// A line of `[expect]`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Expectation {
    pub metric: Metric,
    pub lowest: f64,
    pub highest: f64,
}

impl Encounter {
    /// The fight, to simulate, solve or replay.
    pub fn matchup(&self) -> &Matchup {
        &self.matchup
    }

    /// What the scenario's `[run]` table asks for.
    pub fn sampling(&self) -> Sampling {
        self.sampling
    }

    /// What is odd about the scenario, or left out of the fight. Show these with any result.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// If a main threat is not played, the sentence that should lead any result: that its odds are not to be trusted.
    pub fn distrust(&self) -> Option<String> {
        self.warnings.distrust()
    }

    /// The metric that `name` stands for.
    pub(crate) fn metric(&self, name: &str) -> Result<Metric, InputError> {
        find_metric(&self.matchup, name)
    }
}

impl Scenario {
    /// Makes the fight.
    ///
    /// # Errors
    /// If a side is missing, a `from` names nobody, or settings do not go together.
    pub fn prepare(&self) -> Result<Encounter, InputError> {
        let (heroes, enemies) = (self.resolved(Side::Hero)?, self.resolved(Side::Enemy)?);
        let max_rounds = self.max_rounds();
        let parts = Parts { heroes: &heroes, enemies: &enemies, rules: &self.rules, max_rounds };
        let Built { matchup, rules, warnings, stats } =
            self.ruleset.build(parts).map_err(|error| point_to_table(self.ruleset, error).or_at(&self.origin))?;
        let unusual = unusual_figures(parts, self.ruleset.usual_ranges());
        let Goal { play, draw_worth } = self.goal();
        let matchup = matchup.with_max_rounds(max_rounds).with_play(play).with_draw_worth(draw_worth);
        let expectations = self.expect.entries.iter().map(|entry| expectation(&matchup, entry));
        let sampling = sampling(&self.run)?;
        let no_spread = (sampling.size == SampleSize::Fights(1)).then(|| NO_SPREAD.to_owned().into());
        let notes = self.rosters.notes().iter().cloned().chain(unusual).map(Warning::from);
        let warnings = notes.chain(warnings).chain(no_spread).collect();
        Ok(Encounter {
            name: self.name().to_owned(),
            ruleset: self.ruleset(),
            sampling,
            can_fault: self.ruleset.rules_file().is_some(),
            expectations: expectations.collect::<Result<_, _>>()?,
            matchup: matchup.with_warnings(&warnings),
            rules,
            rosters: self.rosters.titles().collect(),
            warnings,
            stats,
        })
    }

    pub(crate) fn max_rounds(&self) -> u32 {
        self.run.whole(ROUND_CAP).unwrap_or_else(|| self.ruleset.default_max_rounds())
    }

    pub(crate) fn goal(&self) -> Goal {
        Goal {
            play: self.run.choice(PLAY).unwrap_or_default(),
            draw_worth: self.run.decimal(DRAW_WORTH).unwrap_or_default(),
        }
    }

    /// The house rules, normalized.
    pub(crate) fn house_rules(&self) -> &Table {
        &self.rules
    }

    /// The `[run]` table, normalized.
    pub(crate) fn run_settings(&self) -> &Table {
        &self.run
    }

    /// The `[expect]` table, normalized.
    pub(crate) fn expectations(&self) -> &Table {
        &self.expect
    }

    /// One side's tables, normalized, with `from` not yet resolved.
    pub(crate) fn side(&self, side: Side) -> &[Table] {
        &self.sides[side as usize]
    }

    /// One side's tables, each laid over the roster entry that it starts from.
    pub(crate) fn resolved(&self, side: Side) -> Result<Vec<Table>, InputError> {
        let tables = &self.sides[side as usize];
        if tables.is_empty() {
            let help = format!("add a table headed [{side}], or pass --{side}");
            return Err(InputError::at(&self.origin, format!("the scenario has no {side}")).help(help));
        }
        tables.iter().map(|table| self.resolve(side, table)).collect()
    }

    pub(crate) fn resolve(&self, side: Side, table: &Table) -> Result<Table, InputError> {
        self.rosters.resolve(side, self.ruleset.edition(&self.rules), table).map_err(|error| {
            let is_file = |name: &&str| looks_like_file(name) && name.contains('.') && !self.rosters.has(name);
            match table.text(FROM).filter(is_file) {
                Some(file) => error.help(format!(
                    "`from` takes an entry's name: put `rosters = [{file:?}]` at the top of the scenario, and name one of its entries"
                )),
                None => error,
            }
        })
    }
}

fn find_metric(matchup: &Matchup, name: &str) -> Result<Metric, InputError> {
    let metrics = || matchup.layout().all_metrics();
    let wanted = fold(name);
    metrics().find(|metric| fold(metric.name) == wanted).ok_or_else(|| {
        InputError::new(format!("unknown metric `{name}`")).help(suggest(name, metrics().map(|metric| metric.name)))
    })
}

fn expectation(matchup: &Matchup, Entry { key, key_origin, node }: &Entry) -> Result<Expectation, InputError> {
    let metric = find_metric(matchup, key).map_err(|error| error.or_at(key_origin))?;
    let bounds: Vec<_> = node.items().iter().filter_map(|bound| bound.decimal()).collect();
    match bounds[..] {
        [lowest, highest] if metric.kind == MetricKind::Share && (lowest < 0.0 || highest > 1.0) => {
            Err(node.error(format!("`{key}` is a share, so its bounds lie from 0 to 1")).help("write 45% as 0.45"))
        }
        [lowest, highest] if lowest <= highest => Ok(Expectation { metric, lowest, highest }),
        _ => Err(node.error(format!("`{key}` must be two numbers, [lowest, highest], in that order"))),
    }
}
