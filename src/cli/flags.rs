//! The flags that mean the same in every command that has them.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::{Console, Failure};
use crate::analysis::Evaluation;
use crate::engine::{Kernel, Side, Stopped, Summary};
use crate::input::{Files, InputError, Origin};
use crate::rulesets;
use crate::scenario::{Encounter, Scenario, find_ruleset};

const MAX_THREADS: i64 = 1024;

/// Which scenario is played, besides the file itself.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Scenario")]
pub(super) struct ScenarioFlags {
    /// Change one setting, such as hero.strength=70 (repeatable)
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Replace the heroes: a roster name with an optional :count, a file, or key=value,... (repeatable)
    #[arg(long, value_name = "WHO")]
    pub hero: Vec<String>,
    /// Replace the enemies, likewise
    #[arg(long, value_name = "WHO")]
    pub enemy: Vec<String>,
    /// Read named combatants from a TOML, CSV, TSV or JSON file (repeatable)
    #[arg(long, value_name = "FILE")]
    pub roster: Vec<PathBuf>,
    /// The rules to follow where no file names them
    #[arg(long, value_name = "NAME")]
    pub ruleset: Option<String>,
}

impl ScenarioFlags {
    /// Reads what `SCENARIO` names, or starts from nothing if both sides are given, and applies the flags.
    pub(super) fn open(&self, argument: Option<&Path>, console: &Console) -> Result<Scenario, InputError> {
        let problem = match (argument, &self.hero[..], &self.enemy[..]) {
            (None, [], []) => "there is no scenario to play",
            (None, [], _) => "the hero is missing: there is an --enemy, but no --hero and no scenario",
            (None, _, []) => "the enemy is missing: there is a --hero, but no --enemy and no scenario",
            _ => return self.open_partial(argument, console),
        };
        Err(InputError::new(problem)
            .help("name a file or a bundled scenario (`oddsmith list` shows them), or give both --hero and --enemy"))
    }

    /// As [`open`](Self::open), for a command that brings a side of its own.
    pub(super) fn open_partial(&self, argument: Option<&Path>, console: &Console) -> Result<Scenario, InputError> {
        let is_default = argument.is_none() && self.ruleset.is_none();
        self.apply(self.read(argument, console.files())?).map_err(|error| match error.advice() {
            // A slip of a key has its answer already.
            Some(help) if is_default && error.stray_key().is_some() && !help.ends_with('?') => {
                let default = rulesets::DEFAULT.name();
                let help = format!("with no --ruleset, the keys are those of `{default}`: {help}");
                error.help(help)
            }
            _ => error,
        })
    }

    /// Gives `scenario` the rosters, the sides and the settings.
    pub(super) fn apply(&self, mut scenario: Scenario) -> Result<Scenario, InputError> {
        for file in &self.roster {
            scenario.add_roster(file)?;
        }
        for (side, cast) in [(Side::Hero, &self.hero), (Side::Enemy, &self.enemy)] {
            scenario.cast(side, cast)?;
        }
        apply_settings(&mut scenario, &self.set)?;
        #[cfg(feature = "program")]
        self.hero.iter().for_each(|hero| crate::companion::note_saved_rules(&mut scenario, Path::new(hero)));
        Ok(scenario)
    }

    fn read(&self, argument: Option<&Path>, files: &Files) -> Result<Scenario, InputError> {
        let asked = self.ruleset.as_deref().map(|name| find_ruleset(name, files)).transpose()?;
        let Some(argument) = argument else {
            return Ok(Scenario::without_file_in(asked.unwrap_or(rulesets::DEFAULT), files));
        };
        let scenario = Scenario::from_argument(argument, asked, files)?;
        match asked {
            Some(asked) if asked != scenario.ruleset => {
                let (file, own, asked) =
                    (argument.display(), scenario.ruleset(), self.ruleset.as_deref().unwrap_or(asked.name()));
                Err(InputError::new(format!("{file} is a {own} scenario, but --ruleset says {asked}"))
                    .help("leave out --ruleset"))
            }
            _ => Ok(scenario),
        }
    }
}

/// Applies each `--set PATH=VALUE`, in order.
pub(super) fn apply_settings(scenario: &mut Scenario, settings: &[String]) -> Result<(), InputError> {
    settings.iter().try_for_each(|setting| {
        let origin = Origin::named(format!("--set {setting}"));
        let malformed = || InputError::at(&origin, "--set needs PATH=VALUE").help("for example, --set hero.name=Ann");
        let (path, value) = setting.split_once('=').ok_or_else(malformed)?;
        scenario.set_from(path, value, &origin)
    })
}

/// Lays `--flag`, if it was given a `value`, over the key of `[run]` that has its name.
pub(super) fn apply_run_flag(scenario: &mut Scenario, flag: &str, value: Option<&str>) -> Result<(), InputError> {
    let Some(value) = value else { return Ok(()) };
    let path = format!("run.{}", flag.replace('-', "_"));
    scenario.set_from(&path, value, &Origin::named(format!("--{flag} {value}")))
}

/// The keys of `[run]`.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub(super) struct RunFlags {
    /// How many fights to play, such as 50000, 1e7 or 10M
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub fights: Option<String>,
    /// Instead of --fights: play until the chance to win is known to within this, such as 0.001 or 0.1%
    #[arg(long, value_name = "P", allow_negative_numbers = true, conflicts_with = "fights")]
    pub precision: Option<String>,
    /// The seed of the dice: a whole number, or "random"
    #[arg(long, allow_negative_numbers = true)]
    pub seed: Option<String>,
    /// Call a fight a draw if it is still going after this round
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub max_rounds: Option<String>,
    /// Who makes the best choices: nobody (usual), the heroes (best) or both sides (both) [default: usual]
    #[arg(long, value_name = "usual|best|both")]
    pub play: Option<String>,
    /// The part of a win that an escape is worth to best play, from 0 to 1 [default: 0]
    #[arg(long, value_name = "SHARE", allow_negative_numbers = true)]
    pub draw_worth: Option<String>,
    /// What "random" came to. All the scenarios of one command share it, and so meet the same dice.
    #[arg(skip)]
    drawn_seed: OnceLock<u64>,
}

impl RunFlags {
    /// Lays the flags over the scenario's `[run]`, and draws its seed if that is "random".
    pub(super) fn apply(&self, scenario: &mut Scenario, console: &Console) -> Result<(), InputError> {
        apply_run_flag(scenario, "fights", self.fights.as_deref())?;
        apply_run_flag(scenario, "precision", self.precision.as_deref())?;
        apply_run_flag(scenario, "seed", self.seed.as_deref())?;
        apply_run_flag(scenario, "max-rounds", self.max_rounds.as_deref())?;
        apply_run_flag(scenario, "play", self.play.as_deref())?;
        apply_run_flag(scenario, "draw-worth", self.draw_worth.as_deref())?;
        if let Some(drawn) = scenario.settle_seed()? {
            let seed = self.drawn_seed.get_or_init(|| {
                console.note(format_args!("The random seed is {drawn}"));
                drawn
            });
            scenario.set("run.seed", &seed.to_string())?;
        }
        Ok(())
    }
}

/// How the answer is reached.
#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Simulation")]
pub(super) struct EngineFlags {
    /// Work out exact odds instead of simulating, or refuse if the fight is too large
    #[arg(long)]
    pub exact: bool,
    /// How many threads to use; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
    /// Which code plays the fights; the result is the same
    #[arg(long, default_value_t, value_parser = kernel_parser())]
    pub kernel: Kernel,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(["auto", "scalar"])
        .map(|name| if name == "scalar" { Kernel::Scalar } else { Kernel::Auto })
}

impl EngineFlags {
    pub(super) fn evaluation(&self) -> Evaluation {
        if self.exact { Evaluation::Exact } else { Evaluation::Simulated(self.kernel) }
    }

    /// For a command that is about played fights, and hides `--exact`.
    pub(super) fn refuse_exact(&self, command: &str) -> Result<(), InputError> {
        if self.exact {
            return Err(
                InputError::new(format!("`{command}` plays fights, so it has no --exact")).help("use `odds` or `run`")
            );
        }
        Ok(())
    }
}

/// All that a command needs to get from `SCENARIO` to a summary.
#[derive(Debug, Default, clap::Args)]
pub(super) struct Setup {
    #[command(flatten)]
    pub scenario: ScenarioFlags,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub engine: EngineFlags,
}

impl Setup {
    /// The scenario with every flag applied and its seed settled.
    pub(super) fn open(&self, argument: Option<&Path>, console: &Console) -> Result<Scenario, InputError> {
        let mut scenario = self.scenario.open(argument, console)?;
        self.run.apply(&mut scenario, console)?;
        Ok(scenario)
    }

    /// Solves the fight under `--exact`, and otherwise simulates it, with progress shown. Warnings are up to the caller.
    pub(super) fn evaluate(&self, encounter: &Encounter, console: &Console) -> Result<Summary, Failure> {
        Ok(self.attempt(encounter, console)?)
    }

    /// As [`evaluate`](Self::evaluate), for a caller that will [`explain`](Self::explain) why the engine stopped.
    pub(super) fn attempt(&self, encounter: &Encounter, console: &Console) -> Result<Summary, Stopped> {
        let total = (!self.engine.exact).then(|| encounter.sampling.size.most_fights());
        console.watch(total, |monitor| self.engine.evaluation().attempt(encounter, monitor))
    }
}
