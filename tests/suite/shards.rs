//! `sweep --shard` and `merge`.

use std::path::Path;

use crate::program::Scratch;

const SWEEP: &str = "sweep troll --vary hero.weapon=sword,axe --vary enemy.max_lp=300..700:200 --fights 200";

/// Plays each of `count` shards into a folder named by its number.
fn with_shards(count: u32) -> Scratch {
    let scratch = Scratch::new();
    (1..=count).for_each(|number| _ = scratch.ok(&format!("{SWEEP} --shard {number}/{count} --out {number}")));
    scratch
}

#[test]
fn merged_shards_are_the_unsharded_report_byte_for_byte() {
    // Of seven shards, the last has no points.
    for (count, folders) in [(4, "3 1 4 2"), (7, "1 2 3 4 5 6 7")] {
        let scratch = with_shards(count);
        assert_eq!(scratch.ok(&format!("merge {folders} --out merged")), scratch.ok(&format!("{SWEEP} --out whole")));
        assert!(scratch.files("merged") == scratch.files("whole"));
    }
}

#[test]
fn a_missing_repeated_or_foreign_shard_is_named() {
    let scratch = with_shards(3);
    scratch.ok(&format!("{SWEEP} --shard 2/3 --seed 9 --out reseeded"));
    scratch.ok(&format!("{SWEEP} --shard 2/4 --out resplit"));
    scratch.write("empty/notes.txt", "");
    for (folders, complaint) in [
        ("1 3", "shard 2/3 is missing"),
        ("2", "shards 1/3, 3/3 are missing"),
        ("1 2 3 ./2", "shard 2/3 is given twice: 2 and ./2"),
        ("1 reseeded 3", "reseeded does not belong with 1: it is from another seed (9, not 1)"),
        ("reseeded 1 3", "reseeded does not belong with 1"),
        ("1 resplit 3", "resplit does not belong with 1: it is from another split"),
        ("1 2 3 empty", "empty holds no sweep"),
        ("1 2 3 nowhere", "no folder called nowhere"),
    ] {
        scratch.fails(&format!("merge {folders} --out merged"), 2, complaint);
    }
    assert!(!scratch.path("merged").exists());
}

#[test]
fn a_damaged_shard_or_one_in_a_newer_format_is_refused() {
    let scratch = with_shards(2);
    let (csv, manifest) = (scratch.read("2/sweep.csv"), scratch.read("2/sweep.json"));
    scratch.write("2/sweep.csv", &csv[..csv.len() - 2]);
    scratch.fails("merge 1 2 --out merged", 2, "run shard 2/2 again");
    for (edited, complaint) in [
        (manifest.replace("\"format\": 1", "\"format\": 2"), "use a newer release"),
        (manifest.replace("\"count\": 3", "\"count\": 0"), "is damaged"),
        (manifest.replace("2/2", "3/2"), "is damaged"),
        (manifest[..50].to_owned(), "is damaged"),
    ] {
        scratch.write("2/sweep.json", edited);
        scratch.fails("merge 1 2 --out merged", 2, complaint);
    }
}

#[test]
fn shards_cannot_overwrite_each_other_or_draw_seeds_of_their_own() {
    let scratch = with_shards(2);
    scratch.fails(&format!("{SWEEP} --shard 2/2 --out 1"), 2, "already holds shard 1/2");
    scratch.fails(&format!("{SWEEP} --shard 2/2 --seed random"), 2, "--seed 42");
    scratch.ok(&format!("{SWEEP} --shard 2/2"));
    assert!(scratch.files("reports/troll-sweep/shard-2-of-2") == scratch.files("2"));
}

#[test]
fn a_merge_replaces_no_shard_but_can_redraw_a_whole_sweep_in_place() {
    let scratch = with_shards(2);
    let first = scratch.files("1");
    scratch.fails("merge 1 2 --out ./1", 2, "one of its inputs");
    assert!(scratch.files("1") == first);
    scratch.ok("merge 1 2 --out merged");
    scratch.ok("merge merged --metric mean_rounds --out merged");
}

#[test]
fn the_folder_above_the_shards_gets_a_hint() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{SWEEP} --shard 1/2 --out shards/1"));
    scratch.fails("merge shards --out merged", 2, &Path::new("shards").join("*").to_string_lossy());
}

#[test]
fn shards_in_the_first_format_still_merge() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/shards-1");
    let scratch = Scratch::new();
    for file in ["1/sweep.csv", "1/sweep.json", "2/sweep.csv", "2/sweep.json"] {
        scratch.write(file, std::fs::read(fixtures.join(file)).unwrap());
    }
    assert!(scratch.ok("merge 2 1 --out merged").contains("Mean rounds"));
    let (odd, even) = (scratch.csv("1/sweep.csv"), scratch.csv("2/sweep.csv"));
    assert!(scratch.csv("merged/sweep.csv").iter().eq([&odd[0], &even[0], &odd[1]]));
}
