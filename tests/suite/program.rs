//! Runs the program in a scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub struct Scratch(tempfile::TempDir);

#[derive(Debug, PartialEq, Eq)]
pub struct Done {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The files of a folder, by name.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let paths = fs::read_dir(self.path(folder)).unwrap().map(|entry| entry.unwrap().path());
        let named = |path: &Path| (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read(path).unwrap());
        paths.filter(|path| path.is_file()).map(|path| named(&path)).collect()
    }

    /// The rows of a CSV file, each by column.
    pub fn csv(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The program with `arguments`, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_oddsmith"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn call(&self, arguments: &str) -> Done {
        self.pipe("", arguments)
    }

    pub fn pipe(&self, stdin: &str, arguments: &str) -> Done {
        let output = assert_cmd::Command::from_std(self.command(arguments)).write_stdin(stdin).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Done { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// What a command that must succeed prints.
    #[track_caller]
    pub fn ok(&self, arguments: &str) -> String {
        let done = self.call(arguments);
        assert_eq!(done.status, 0, "{arguments}: {}", done.stderr);
        done.stdout
    }

    /// The lines that a command prints under `--json`.
    #[track_caller]
    pub fn json(&self, arguments: &str) -> Vec<Value> {
        self.ok(&format!("{arguments} --json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Wants a command to end with `status`, and to say `words` on standard error.
    #[track_caller]
    pub fn fails(&self, arguments: &str, status: i32, words: &str) {
        let done = self.call(arguments);
        assert!(done.status == status && done.stderr.contains(words), "{arguments}: {done:?}");
    }
}
