//! Compiles a rules file, which is a subset of Python, to a register program, and runs it.
//!
//! | Stage | Makes | When |
//! |---|---|---|
//! | [`syntax`] | A tree of the subset | Once for a file |
//! | [`lower`] | The file's definitions, and its mistakes | Once for a file |
//! | [`lower`] | Blocks and formulas, with calls inlined and the scenario's constants folded | For each scenario |
//! | [`schedule`] | Code with few registers | For each scenario |
//! | [`machine`] | Fights | |

mod diagnostic;
mod game;
mod ir;
mod limits;
mod lower;
mod machine;
mod schedule;
mod syntax;

pub(crate) use diagnostic::{Diagnostic, Span};
pub(crate) use game::{Field, FieldKind, Given, Lineup, MetricDef, Owner};
pub(crate) use machine::{Columns, Event, FieldValue, FightDice, Pace, State, Stepper};

/// The definitions of a rules file.
pub(crate) struct Game {
    about: Option<String>,
    definitions: lower::Definitions,
}

impl Game {
    pub(crate) fn compile(text: &str) -> Result<Self, Diagnostic> {
        let module = syntax::parse(text)?;
        let definitions = lower::declare(&module)?;
        Ok(Self { about: module.about, definitions })
    }

    /// Finds the mistakes in its functions, even in lines that one scenario would not reach.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        lower::check(&self.definitions)
    }

    /// The first paragraph of its docstring.
    pub(crate) fn about(&self) -> Option<&str> {
        self.about.as_deref()
    }

    /// Those of both classes, in the order of the file.
    pub(crate) fn fields(&self) -> &[Field] {
        &self.definitions.fields
    }

    /// In the order of the file, by which the machines number them.
    pub(crate) fn counters(&self) -> &[MetricDef] {
        &self.definitions.counters
    }

    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        &self.definitions.warnings
    }

    /// The program for one lineup, on each machine.
    pub(crate) fn specialize(&self, lineup: &Lineup, max_rounds: u32) -> Result<(Stepper, Columns), Diagnostic> {
        let lowered = lower::specialize(&self.definitions, lineup)?;
        let stepper = Stepper::new(&lowered, self.fields(), lineup.heroes);
        Ok((stepper, Columns::new(lowered, self.definitions.health, max_rounds)))
    }
}
