//! The commands. Each has a file with its `Args`, whose `run` parses, checks, works and reports.
//!
//! They reach the world only through a [`Console`], so the same code serves the terminal and the library's hosts.

mod advise;
#[cfg(feature = "program")]
mod bench;
mod check;
mod compare;
#[cfg(feature = "program")]
mod completions;
mod console;
mod contents;
mod failure;
mod fault;
mod flags;
#[cfg(feature = "program")]
mod help;
mod list;
mod matrix;
mod merge;
mod new;
mod odds;
mod output;
#[cfg(feature = "program")]
mod play;
mod queries;
mod replay;
mod request;
mod response;
mod rosters;
mod run;
mod schema;
mod sweep;
#[cfg(feature = "program")]
mod terminal;
mod tune;
mod weights;

use clap::{Arg, ArgAction, ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

pub use console::Progress;
pub(crate) use console::{Console, Destination, Forms, Frontend};
pub use contents::Contents;
pub(crate) use failure::Failure;
use flags::{ScenarioFlags, Setup};
use output::ReportFlags;
pub use request::Request;
pub use response::{Drawing, ErrorKind, Response, ResponseError};
#[cfg(feature = "program")]
pub use terminal::run_program;

/// Win rates, exact odds, sweeps and charts for the fights of a game
#[derive(Debug, Parser)]
#[command(name = "oddsmith", bin_name = "oddsmith", version)]
#[cfg_attr(feature = "program", command(max_term_width = 110))]
#[command(after_help = "Examples:
  oddsmith run troll                        Simulate a bundled scenario and write its report
  oddsmith odds troll --set hero.skill=10   Can I beat it now?
  oddsmith new demonspawn > mine.toml       Start a scenario of your own")]
struct Program {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(run::Args),
    Odds(odds::Args),
    Replay(replay::Args),
    Advise(advise::Args),
    Sweep(sweep::Args),
    Merge(merge::Args),
    Tune(tune::Args),
    Weights(weights::Args),
    Compare(compare::Args),
    Matrix(matrix::Args),
    Check(check::Args),
    #[cfg(feature = "program")]
    Bench(bench::Args),
    New(new::Args),
    List(list::Args),
    Schema(schema::Args),
    #[cfg(feature = "program")]
    Play(play::Args),
    #[cfg(feature = "program")]
    Completions(completions::Args),
}

impl Command {
    fn needs_terminal(&self) -> bool {
        #[cfg(feature = "program")]
        if let Self::Bench(_) | Self::Play(_) | Self::Completions(_) = self {
            return true;
        }
        false
    }

    fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Run(args) => args.run(console),
            Self::Odds(args) => args.run(console),
            Self::Replay(args) => args.run(console),
            Self::Advise(args) => args.run(console),
            Self::Sweep(args) => args.run(console),
            Self::Merge(args) => args.run(console),
            Self::Tune(args) => args.run(console),
            Self::Weights(args) => args.run(console),
            Self::Compare(args) => args.run(console),
            Self::Matrix(args) => args.run(console),
            Self::Check(args) => args.run(console),
            #[cfg(feature = "program")]
            Self::Bench(args) => args.run(console),
            Self::New(args) => args.run(console),
            Self::List(args) => args.run(console),
            Self::Schema(args) => args.run(console),
            #[cfg(feature = "program")]
            Self::Play(args) => args.run(console),
            #[cfg(feature = "program")]
            Self::Completions(args) => args.run(console),
        }
    }
}

/// A later flag replaces an earlier one, so that a script can lay its own over an alias's. But whoever repeats a flag
/// that says what is asked wants both answered, and is refused rather than given half.
fn let_later_flags_win(command: clap::Command) -> clap::Command {
    const QUESTIONS: [&str; 8] = ["metric", "step", "shard", "fight", "find", "enemies", "heroes", "baseline"];
    let is_replaceable = |flag: &Arg| {
        matches!(flag.get_action(), ArgAction::Set | ArgAction::SetTrue)
            && flag.get_long().is_some_and(|name| !QUESTIONS.contains(&name))
    };
    command.mut_args(|flag| match flag.get_id().clone() {
        itself if is_replaceable(&flag) => flag.overrides_with(itself),
        _ => flag,
    })
}

/// Adds `--json` and `--quiet`, unless all that the command prints is a file or a screen.
fn add_printing_flags(command: clap::Command) -> clap::Command {
    if ["new", "schema", "play", "completions"].contains(&command.get_name()) {
        return command;
    }
    let flag = |name| Arg::new(name).long(name).action(ArgAction::SetTrue).help_heading("Output");
    command.args([
        flag("json").help("Print JSON, one object a line, instead of text"),
        flag("quiet").short('q').help("Show no progress and no notes: only results, warnings and errors"),
    ])
}

/// Every command, with all of its flags.
fn definition() -> clap::Command {
    let program = Program::command().mut_subcommands(|command| let_later_flags_win(add_printing_flags(command)));
    #[cfg(feature = "program")]
    let program = help::group_commands(program);
    program
}

/// A command, and the flags that are for whatever runs it.
struct Invocation {
    command: Command,
    json: bool,
    quiet: bool,
    /// Unless the command plays no fights.
    threads: Option<Threads>,
}

#[derive(Clone, Copy)]
enum Threads {
    OneForEachCore,
    Exactly(u16),
}

impl Threads {
    /// As rayon takes it.
    fn count(self) -> usize {
        if let Self::Exactly(threads) = self { threads.into() } else { 0 }
    }
}

impl Invocation {
    fn read(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let Program { command } = Program::from_arg_matches(matches)?;
        let flags = matches.subcommand().map_or(matches, |(_, flags)| flags);
        let is_set = |name| flags.try_get_one::<bool>(name).is_ok_and(|value| value == Some(&true));
        let asked = flags.try_get_one::<u16>("threads").ok().flatten().map(|&threads| Threads::Exactly(threads));
        // `--kernel` has a default, so it is there whenever `--threads` could be.
        let plays = flags.ids().any(|id| id == "kernel");
        let threads = asked.or(plays.then_some(Threads::OneForEachCore));
        Ok(Self { command, json: is_set("json"), quiet: is_set("quiet"), threads })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_do_not_clash() {
        definition().debug_assert();
    }

    #[test]
    fn every_command_has_an_example_of_itself() {
        for command in definition().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("oddsmith {}", command.get_name())), "{}", command.get_name());
        }
    }
}
