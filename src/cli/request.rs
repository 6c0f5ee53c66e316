//! Any command, run for another program: the one interface of the web page and the Python package.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use clap::{FromArgMatches, Subcommand};
use serde::{Deserialize, Serialize};

use super::contents::Contents;
use super::queries::Query;
use super::response::{Drawing, Response, ResponseError};
use super::{Console, Destination, Failure, Forms, Frontend, Invocation, Progress, Threads, definition};
use crate::analysis::{no_threads, thread_pool};
use crate::input::{Files, InputError};
use crate::report::{Staged, WriteError};
use crate::text::{Severity, Warning};

/// The command itself runs in the pool, and gets the stack that it would have on a main thread.
const MAIN_STACK: usize = 8 << 20;

/// A command of the program, to be run with no terminal. Unless it says otherwise, it reads and writes only memory.
///
/// ```
/// use oddsmith::Request;
///
/// let response = Request::new(["run", "troll", "--enemy", "yeti.csv", "--fights", "1000"])
///     .with_file("yeti.csv", "name,strength,speed,stamina,courage,luck,lp\nYeti,60,50,70,40,30,380")
///     .run();
/// assert_eq!(response.error, None);
/// assert!(response.text.starts_with("Fire*Wolf against Yeti: "));
/// assert!(response.files["summary.csv"].as_bytes().starts_with(b"scenario,ruleset,"));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What would follow `oddsmith` on the command line. `play`, `bench` and `completions` are the program's alone.
    pub args: Vec<String>,
    /// Files that the command can name, by path.
    pub files: BTreeMap<String, Contents>,
    /// Whether it can also read the files of the disk.
    pub reads_disk: bool,
    /// Whether its report goes to the disk, where the program would put it, and not into the response.
    pub writes_disk: bool,
}

impl Request {
    /// A request with these [`args`](Self::args), and no files.
    pub fn new(args: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { args: args.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Adds one of its [`files`](Self::files).
    #[must_use]
    pub fn with_file(mut self, path: impl Into<String>, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert(path.into(), Contents::of(contents.into()));
        self
    }

    /// Runs the command on the current rayon pool, or on one of its own if it has `--threads`.
    pub fn run(&self) -> Response {
        self.run_watched(|_| ControlFlow::Continue(()))
    }

    /// As [`run`](Self::run), calling `watch` as the work goes on. Breaking cancels it.
    ///
    /// The threads that do the work call it, perhaps thousands of times a second, so it should be quick.
    pub fn run_watched(&self, watch: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static) -> Response {
        let beneath = if self.reads_disk { Files::on_disk() } else { Files::in_memory() };
        let files = self.files.iter().fold(beneath, |files, (path, contents)| files.with(path, contents.as_bytes()));
        let collector = Arc::new(Collector { response: Mutex::default(), watch: Box::new(watch) });
        let outcome = self.invoke(collector.clone(), files);
        Response { error: outcome.err().map(ResponseError::from), ..std::mem::take(&mut collector.response()) }
    }

    fn invoke(&self, frontend: Arc<dyn Frontend>, files: Files) -> Result<(), Failure> {
        let matches = Query::augment_subcommands(definition()).no_binary_name(true).try_get_matches_from(&self.args);
        let matches = matches.map_err(refusal)?;
        let destination = if self.writes_disk { Destination::Disk } else { Destination::Memory };
        if matches.subcommand_name().is_some_and(Query::has_subcommand) {
            let query = Query::from_arg_matches(&matches).map_err(refusal)?;
            return query.run(&Console::new(frontend, files, destination, Forms::Both));
        }
        let Invocation { command, json, threads, .. } = Invocation::read(&matches).map_err(refusal)?;
        if command.needs_terminal() {
            return Err(InputError::new(format!("`{}` works only in the program", self.args[0])).into());
        }
        let console = Console::new(frontend, files, destination, if json { Forms::Json } else { Forms::Both });
        match threads {
            Some(threads @ Threads::Exactly(_)) => {
                let pool = thread_pool(threads.count()).stack_size(MAIN_STACK).build().map_err(no_threads)?;
                pool.install(|| command.run(&console))
            }
            _ => command.run(&console),
        }
    }
}

/// clap's complaint and its tips, without the usage, which speaks of a command line.
fn refusal(error: clap::Error) -> InputError {
    let rendered = error.to_string();
    let mut paragraphs = rendered.split("\n\n").map(|lines| lines.split_whitespace().collect::<Vec<_>>().join(" "));
    let error = InputError::new(paragraphs.next().unwrap_or_default().trim_start_matches("error: "));
    paragraphs.filter_map(|paragraph| paragraph.strip_prefix("tip: ").map(str::to_owned)).fold(error, InputError::help)
}

struct Collector {
    response: Mutex<Response>,
    watch: Box<dyn Fn(Progress) -> ControlFlow<()> + Send + Sync>,
}

impl Collector {
    fn response(&self) -> MutexGuard<'_, Response> {
        self.response.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Frontend for Collector {
    fn text(&self, text: &str) -> Result<(), WriteError> {
        self.response().text.extend(anstream::adapter::strip_str(text));
        Ok(())
    }

    fn json(&self, json: &str) -> Result<(), WriteError> {
        self.response().json.push_str(json);
        Ok(())
    }

    fn warn(&self, Warning { text, severity }: Warning) {
        let mut response = self.response();
        response.grave_warnings.extend((severity == Severity::Grave).then(|| text.clone()));
        response.warnings.push(text);
    }

    fn note(&self, note: &str) {
        self.response().notes.push(note.to_owned());
    }

    fn progress(&self, progress: Progress) -> ControlFlow<()> {
        (self.watch)(progress)
    }

    fn keep(&self, Staged { files, charts, .. }: Staged) {
        let mut response = self.response();
        response.files.extend(files.into_iter().map(|(name, bytes)| (name, Contents::of(bytes))));
        response.charts.extend(charts.into_iter().map(|chart| Drawing {
            name: chart.stem,
            title: chart.wide.title().to_owned(),
            wide: chart.wide.to_svg(),
            narrow: chart.narrow.to_svg(),
        }));
    }
}
