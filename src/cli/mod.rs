//! The command line. Each command has a file with its `Args`, whose `run` parses, checks, works and reports.

mod bench;
mod check;
mod compare;
mod completions;
mod console;
mod failure;
mod flags;
mod interrupt;
mod list;
mod matrix;
mod merge;
mod new;
mod odds;
mod output;
mod play;
mod progress;
mod replay;
mod run;
mod schema;
mod sweep;
mod tune;
mod weights;

use std::process::ExitCode;

use clap::{Arg, ArgAction, Parser, Subcommand};

use console::Console;
use failure::Failure;
use flags::{ScenarioFlags, Setup};
use output::ReportFlags;

/// Win rates, exact odds, sweeps and charts for the fights of a game
#[derive(Debug, Parser)]
#[command(name = "oddsmith", bin_name = "oddsmith", version, mut_subcommands = let_later_flags_win, max_term_width = 110)]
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
    Sweep(sweep::Args),
    Merge(merge::Args),
    Tune(tune::Args),
    Weights(weights::Args),
    Compare(compare::Args),
    Matrix(matrix::Args),
    Check(check::Args),
    Bench(bench::Args),
    New(new::Args),
    List(list::Args),
    Schema(schema::Args),
    Play(play::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Run(args) => args.run(),
            Self::Odds(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Sweep(args) => args.run(),
            Self::Merge(args) => args.run(),
            Self::Tune(args) => args.run(),
            Self::Weights(args) => args.run(),
            Self::Compare(args) => args.run(),
            Self::Matrix(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Bench(args) => args.run(),
            Self::New(args) => args.run(),
            Self::List(args) => args.run(),
            Self::Schema(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Completions(args) => args.run(),
        }
    }
}

/// A later flag replaces an earlier one, so that a script can lay its own over an alias's. But whoever repeats a flag
/// that says what is asked wants both answered, and is refused rather than given half.
fn let_later_flags_win(command: clap::Command) -> clap::Command {
    const QUESTIONS: [&str; 7] = ["metric", "step", "shard", "fight", "find", "enemies", "heroes"];
    let is_replaceable = |flag: &Arg| {
        matches!(flag.get_action(), ArgAction::Set | ArgAction::SetTrue)
            && flag.get_long().is_some_and(|name| !QUESTIONS.contains(&name))
    };
    command.mut_args(|flag| match flag.get_id().clone() {
        itself if is_replaceable(&flag) => flag.overrides_with(itself),
        _ => flag,
    })
}

/// Runs the `oddsmith` program on the arguments of this process.
pub fn run_program() -> ExitCode {
    let Program { command } = Program::parse();
    // The companion has a terminal to restore first, and sees to signals itself.
    if !matches!(command, Command::Play(_)) {
        interrupt::exit_on_ctrl_c();
    }
    command.run().map_or_else(|failure| failure.report(), |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_flags_do_not_clash() {
        Program::command().debug_assert();
    }

    #[test]
    fn every_command_has_an_example_of_itself() {
        for command in Program::command().get_subcommands() {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains(&format!("oddsmith {}", command.get_name())), "{}", command.get_name());
        }
    }
}
