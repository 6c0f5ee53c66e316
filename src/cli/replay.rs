//! `oddsmith replay`.

use std::cmp::Reverse;
use std::convert::Infallible;
use std::ops::{ControlFlow, Range, RangeInclusive};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use rayon::prelude::*;

use super::{Console, Failure, Setup};
use crate::engine::{Fault, Matchup, MetricKind, Outcome, Record, SampleSize, Side, Stopped};
use crate::input::{InputError, fold, suggest};
use crate::report::{BOLD, closing_line, json, play_in_words};
use crate::scenario::{Encounter, parse_fights};
use crate::text::{counted, printable};

const LONGEST: &str = "longest";
/// The fights that one thread searches at a time.
const BLOCK: u64 = 1024;

/// Tell a fight of a run blow by blow
#[derive(Debug, clap::Args)]
#[command(mut_arg("exact", |exact| exact.hide(true)))]
#[command(after_help = "Examples:
  oddsmith replay troll --seed 42 --fight 7
  oddsmith replay troll --find win_after_death_save
  oddsmith replay troll --fight 1..100 --json")]
pub(super) struct Args {
    /// A file, - for standard input, or a name from `oddsmith list scenarios`
    scenario: Option<PathBuf>,
    /// Which fight, from 1, or A..B for several with both ends included
    #[arg(long, value_name = "K", default_value = "1", value_parser = parse_range)]
    fight: RangeInclusive<u64>,
    /// Pick the run's first win, loss or draw, its longest fight, or the first in which a share such as escaped counts
    #[arg(long, value_name = "WHAT", conflicts_with = "fight")]
    find: Option<String>,
    #[command(flatten)]
    setup: Setup,
}

pub(super) fn parse_range(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (parse_fights(first), parse_fights(last.trim_start_matches('='))) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(_), Ok(_)) => Err("the first fight must not come after the last"),
        _ => Err("give K or A..B, in whole numbers from 1 to the limit of 10^13"),
    }
}

impl Args {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        self.setup.engine.refuse_exact("replay")?;
        let encounter = self.setup.open(self.scenario.as_deref(), console)?.prepare()?;
        let wanted = self.find.as_deref().map(|name| Wanted::named(name, &encounter)).transpose()?;
        console.warn(&encounter.warnings);
        let matchup = &encounter.matchup;
        console.watch(None, |monitor| matchup.as_played(monitor))?;
        let fights = match wanted {
            Some(wanted) => self.find(wanted, &encounter, console).map(|fight| fight..=fight)?,
            None => self.fight.clone(),
        };

        let (seed, first) = (encounter.sampling.seed, *fights.start());
        for fight in fights.take_while(|_| !console.is_closed()) {
            if console.wants_rows() {
                let Ok(replay) = matchup.each_line(seed, fight, |_| Ok::<_, Infallible>(()));
                if let Some(fault) = replay.fault.clone().filter(|_| !console.wants_text()) {
                    return Err(Stopped::from(fault).into());
                }
                console.row(&json::FightRow::of(matchup, &replay, seed))?;
            }
            if console.wants_text() {
                tell(matchup, seed, fight, if fight == first { "" } else { "\n" }, console)?;
            }
        }
        Ok(())
    }

    /// The number of the wanted fight. It is the same on any number of threads.
    fn find(&self, wanted: Wanted, encounter: &Encounter, console: &Console) -> Result<u64, Failure> {
        let fights = self.fights_in_run(encounter, console)?;
        let searched = if encounter.matchup.is_foregone() { 1 } else { fights };
        let found = console.track("fights", searched, |monitor| {
            let best_in = |block: u64| {
                let indices = block * BLOCK..searched.min((block + 1) * BLOCK);
                monitor.advance(BLOCK);
                monitor
                    .check()
                    .map_err(Failure::from)
                    .and_then(|()| Ok(wanted.best_in(encounter, indices)?))
                    .transpose()
            };
            let blocks = (0..searched.div_ceil(BLOCK)).into_par_iter();
            match wanted {
                Wanted::Longest => blocks.filter_map(best_in).try_reduce_with(|one, other| Ok(one.max(other))),
                _ => blocks.find_map_first(best_in),
            }
            .transpose()
        })?;
        found.map(|(_, Reverse(fight))| fight).ok_or_else(|| {
            let (what, run) = (self.find.as_deref().unwrap_or_default(), counted(fights, "fight"));
            Failure::Unmet(format!("There is no `{what}` in {run} of seed {}", encounter.sampling.seed))
        })
    }

    /// A run to a precision has to be played to learn how long it is.
    fn fights_in_run(&self, encounter: &Encounter, console: &Console) -> Result<u64, Failure> {
        if let SampleSize::Fights(fights) = encounter.sampling.size {
            return Ok(fights);
        }
        Ok(self.setup.evaluate(encounter, console)?.method().fights())
    }
}

/// Gives `gap` and then the lines of a fight, each in the color of its side, a few at a time.
fn tell(matchup: &Matchup, seed: u64, fight: u64, gap: &str, console: &Console) -> Result<(), Failure> {
    const PIECE: usize = 1 << 16;
    let style = |side| match side {
        Some(Side::Hero) => AnsiColor::Cyan.on_default(),
        Some(Side::Enemy) => AnsiColor::Yellow.on_default(),
        None => Style::new(),
    };
    let mut unsent = gap.to_owned();
    // An error with no failure means that the reader has gone.
    let told = matchup.each_line(seed, fight, |line| {
        let style = style(line.side);
        unsent += &format!("{style}{}{style:#}", printable(&line.text));
        if unsent.len() < PIECE {
            unsent.push('\n');
            return Ok(());
        }
        console.text(std::mem::take(&mut unsent)).map_err(Some)?;
        if console.is_closed() { Err(None) } else { Ok(()) }
    });
    let replay = match told {
        Ok(replay) => replay,
        Err(failure) => return failure.map_or(Ok(()), Err),
    };
    if let Some(fault) = replay.fault {
        console.text(unsent.trim_end())?;
        return Err(Stopped::from(Fault { fight: None, ..fault }).into());
    }
    let closing = closing_line(&replay, seed, matchup.layout().clock);
    let play = play_in_words(matchup.play_used()).map(|play| format!(", {play}")).unwrap_or_default();
    console.text(format_args!("{unsent}{BOLD}{closing}{play}{BOLD:#}"))
}

/// What `--find` looks for.
#[derive(Clone, Copy)]
enum Wanted {
    Outcome(Outcome),
    /// One of the layout's own metrics, by position.
    Share(usize),
    Longest,
}

/// A fight's rounds and its number, so ordered that the greatest is the first of the longest.
type Candidate = (u32, Reverse<u64>);

impl Wanted {
    fn named(name: &str, encounter: &Encounter) -> Result<Self, InputError> {
        let outcomes = Outcome::ALL.map(|outcome| (outcome.to_string(), Self::Outcome(outcome)));
        let shares = (encounter.matchup.layout().metrics.iter().enumerate())
            .filter(|(_, metric)| metric.kind == MetricKind::Share)
            .map(|(index, metric)| (metric.name.to_owned(), Self::Share(index)));
        let known: Vec<_> = outcomes.into_iter().chain([(LONGEST.to_owned(), Self::Longest)]).chain(shares).collect();
        known.iter().find(|(known, _)| fold(known) == fold(name)).map(|&(_, wanted)| wanted).ok_or_else(|| {
            InputError::new(format!("--find cannot look for `{name}`"))
                .help(suggest(name, known.iter().map(|(known, _)| known.as_str())))
        })
    }

    /// The first match among the fights at `indices`, or the longest of them.
    fn best_in(self, encounter: &Encounter, indices: Range<u64>) -> Result<Option<Candidate>, Stopped> {
        let mut best = None;
        encounter.matchup.scan(encounter.sampling.seed, indices, |Record { fight, outcome, rounds, metrics }| {
            let is_match = match self {
                Self::Outcome(wanted) => outcome == wanted,
                Self::Share(index) => metrics[index] > 0,
                Self::Longest => false,
            };
            if is_match || matches!(self, Self::Longest) {
                best = best.max(Some((rounds, Reverse(fight))));
            }
            if is_match { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(best)
    }
}
