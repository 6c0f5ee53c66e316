use std::fs;

use super::swap::{DRAFT, READY, WAITING};
use super::*;
use crate::report::MAKER;
use crate::report::csv::summary_header;

const FILES: &[&str] = &["summary.csv", "rounds.svg"];

fn write(path: &Path, files: &[(&str, &str)]) -> Folder {
    let mut folder = Folder::on_disk(path, FILES, ChartFormat::Svg).unwrap();
    files.iter().for_each(|(name, contents)| folder.stage(name, contents).unwrap());
    folder
}

/// Everything under `path`: "name=contents" for a file, and "name/" for an empty folder.
fn tree(path: &Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in path.read_dir().unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match fs::read_to_string(entry.path()) {
            Ok(contents) => found.push(format!("{name}={contents}")),
            Err(_) if tree(&entry.path()).is_empty() => found.push(format!("{name}/")),
            Err(_) => found.extend(tree(&entry.path()).iter().map(|inner| format!("{name}/{inner}"))),
        }
    }
    found.sort();
    found
}

/// A folder as a process that was killed left it.
fn left_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        let path = scratch.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, contents)).unwrap();
    }
    scratch
}

#[test]
fn a_report_that_is_not_committed_changes_nothing() {
    let scratch = tempfile::tempdir().unwrap();
    write(scratch.path(), &[("summary.csv", "old")]).commit(Vec::new()).unwrap();
    drop(write(scratch.path(), &[("summary.csv", "new"), ("rounds.svg", "new")]));
    assert_eq!(tree(scratch.path()), ["summary.csv=old"]);
}

#[test]
fn an_earlier_chart_stays_only_while_the_numbers_do() {
    let scratch = tempfile::tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|row| format!("{}\n{row}", summary_header(&[]).join(",")));
    let names_after = |files: &[(&str, &str)]| {
        write(scratch.path(), files).commit(Vec::new()).unwrap();
        tree(scratch.path()).iter().map(|file| file.split('=').next().unwrap().to_owned()).collect::<Vec<_>>()
    };
    names_after(&[("summary.csv", &old), ("rounds.png", MAKER), ("notes.txt", "")]);
    assert_eq!(names_after(&[("summary.csv", &old)]), ["notes.txt", "rounds.png", "summary.csv"]);
    assert_eq!(names_after(&[("summary.csv", &new)]), ["notes.txt", "summary.csv"]);
}

#[test]
fn a_folder_that_is_open_cannot_be_opened_again() {
    let scratch = tempfile::tempdir().unwrap();
    let first = write(scratch.path(), &[("summary.csv", "first")]);
    let refusal = Folder::on_disk(scratch.path(), FILES, ChartFormat::Svg).unwrap_err();
    assert!(refusal.to_string().contains("another oddsmith is writing there"), "{refusal}");
    first.commit(Vec::new()).unwrap();
    assert_eq!(tree(scratch.path()), ["summary.csv=first"]);
}

#[test]
fn the_next_start_discards_drafts_whose_step_was_not_taken() {
    let scratch = left_with(&[
        ("summary.csv", "old"),
        (&format!("{DRAFT}/summary.csv"), "new"),
        (".oddsmith-a1B2c3", "a draft of one file"),
        (".oddsmith-my-notes", "mine"),
        ("a/rounds.svg", "old"),
        (&format!("a/{WAITING}/rounds.svg"), "new"),
    ]);
    drop([write(scratch.path(), &[]), write(&scratch.path().join("a"), &[])]);
    assert_eq!(tree(scratch.path()), [".oddsmith-my-notes=mine", "a/rounds.svg=old", "summary.csv=old"]);
}

#[test]
fn the_next_start_finishes_a_step_that_was_taken() {
    let half_done = || {
        left_with(&[
            ("summary.csv", "old"),
            (&format!("{READY}/summary.csv"), "new"),
            ("a/summary.csv", "new"),
            ("a/rounds.png", "old"),
            (&format!("a/{WAITING}/rounds.svg"), "new"),
            (&format!("a/{WAITING}/rounds.png.remove"), ""),
        ])
    };
    let scratch = half_done();
    drop(write(scratch.path(), &[]));
    assert_eq!(tree(scratch.path()), ["a/rounds.svg=new", "a/summary.csv=new", "summary.csv=new"]);

    // A run into the inner folder alone finishes its part first, so that this cannot later land on newer files.
    let scratch = half_done();
    write(&scratch.path().join("a"), &[("rounds.svg", "newer")]).commit(Vec::new()).unwrap();
    drop(write(scratch.path(), &[]));
    assert_eq!(tree(scratch.path()), ["a/rounds.svg=newer", "a/summary.csv=new", "summary.csv=new"]);
}

#[test]
fn a_folder_in_memory_hands_over_its_files_and_those_of_its_children() {
    let [mut top, mut child] = ["out", "out/a"].map(|path| Folder::in_memory(Path::new(path), ChartFormat::None));
    top.stage("summary.csv", "all").and_then(|()| child.stage("summary.csv", "one")).unwrap();
    let files = top.commit(vec![child]).unwrap().files;
    assert_eq!(files, [("summary.csv".to_owned(), b"all".to_vec()), ("a/summary.csv".to_owned(), b"one".to_vec())]);
}

/// A sweep deletes its journal only once `commit` has returned, which is after the last of these.
#[test]
fn whatever_is_renamed_is_synced_before_and_its_folder_after() {
    let scratch = tempfile::tempdir().unwrap();
    let out = scratch.path().join("out");
    write(&out, &[("summary.csv", "new")]).commit(Vec::new()).unwrap();
    let (draft, ready) = (format!("sync {DRAFT}"), format!("rename to {READY}"));
    assert_eq!(
        disk::CALLS.take(),
        ["sync summary.csv", &draft, &ready, "sync out", "rename to summary.csv", "sync out"]
    );

    Draft::of(&out.join("save.json")).unwrap().0.commit().unwrap();
    assert_eq!(disk::CALLS.take(), ["sync save.json", "rename to save.json", "sync out"]);
    assert_eq!(tree(&out), ["save.json=", "summary.csv=new"]);
}
