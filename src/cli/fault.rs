//! The command that replays a fight which ended in a fault.

use std::path::Path;

use super::{Failure, Setup};
use crate::engine::{Fault, Stopped};
use crate::input::InputError;

impl Setup {
    /// Why the scenario that `argument` and these flags make has no result.
    pub(super) fn explain(&self, stopped: Stopped, argument: Option<&Path>) -> Failure {
        let Stopped::Fault(Fault { message, fight: Some((seed, fight)) }) = &stopped else { return stopped.into() };
        let (scenario, run) = (&self.scenario, &self.run);
        let rosters: Vec<_> = scenario.roster.iter().map(|file| file.display().to_string()).collect();
        let flags: [(_, &[String]); 8] = [
            ("ruleset", scenario.ruleset.as_slice()),
            ("roster", &rosters),
            ("hero", &scenario.hero),
            ("enemy", &scenario.enemy),
            ("set", &scenario.set),
            ("max-rounds", run.max_rounds.as_slice()),
            ("play", run.play.as_slice()),
            ("draw-worth", run.draw_worth.as_slice()),
        ];
        let flags = flags
            .iter()
            .flat_map(|(flag, values)| values.iter().map(move |value| format!(" --{flag} {}", shell_word(value))));
        let named = argument.map(|path| format!(" {}", shell_word(&path.to_string_lossy())));
        let words: String = named.into_iter().chain(flags).collect();
        InputError::quoting(message)
            .help(format!("this leads there: oddsmith replay{words} --seed {seed} --fight {fight}"))
            .into()
    }
}

/// `word` as a POSIX shell must be given it.
fn shell_word(word: &str) -> String {
    let is_plain =
        !word.is_empty() && word.chars().all(|letter| letter.is_alphanumeric() || "/._-=,:+".contains(letter));
    if is_plain { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
