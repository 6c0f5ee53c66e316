//! Commands that only a [`Request`](super::Request) has. They give a page what it needs for its forms, and let it
//! share a run out among workers that have no memory in common. They are not promised.

mod describe;
mod edit;
mod entries;
mod tallies;

use super::{Console, Failure};

#[derive(Debug, clap::Subcommand)]
pub(super) enum Query {
    Describe(describe::Args),
    Bundled,
    Games,
    Roster(entries::Args),
    Edit(edit::Args),
    Tally(tallies::TallyArgs),
    Summarize(tallies::SummarizeArgs),
}

impl Query {
    pub(super) fn run(self, console: &Console) -> Result<(), Failure> {
        match self {
            Self::Describe(args) => args.run(console),
            Self::Bundled => entries::bundled_scenarios(console),
            Self::Games => entries::games(console),
            Self::Roster(args) => args.run(console),
            Self::Edit(args) => args.run(console),
            Self::Tally(args) => args.run(console),
            Self::Summarize(args) => args.run(console),
        }
    }
}
