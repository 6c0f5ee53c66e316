use super::*;

const CLEAN: &str = "name,strength,lp,weapon\nBandit,50,1200,sword\nZoë,5,70,\n";
const ENTRIES: [&str; 2] = ["lp=1200 name=Bandit strength=50 weapon=sword", "lp=70 name=Zoë strength=5"];

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_encoding_gives_the_same_entries() {
    let marked = format!("\u{feff}{CLEAN}");
    for bytes in [
        CLEAN.as_bytes().to_vec(),
        marked.as_bytes().to_vec(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(CLEAN, u16::to_le_bytes),
        encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned(),
    ] {
        assert_eq!(read("a.csv", &bytes).unwrap().0, ENTRIES, "{bytes:?}");
    }
}

#[test]
fn a_sheet_as_people_save_it_reads_as_a_clean_one() {
    for text in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', "\n\n,,,\n"),
        CLEAN.replace('\n', ",,\n"),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.trim_end().to_owned(),
        format!("sep=:\n{}", CLEAN.replace(',', ":")),
        format!("My monsters; by name, strength\n\nBook 1,,,\n{CLEAN}"),
        format!("{CLEAN}name,strength,lp,weapon\n"),
        "Monster,STR,Life Points,WEAPON\nBandit,+50,\"1,200\",Sword\nZoë,5 (weak),70.0,-\n".to_owned(),
        ",Name:,Strength (STR),HP,weapon\n,Bandit, \"50\", \"1,200\", sword\n,Zoë,5,70,—\n".to_owned(),
    ] {
        for name in ["a.csv", "a.txt"] {
            assert_eq!(read(name, &text).unwrap(), (ENTRIES.map(str::to_owned).to_vec(), vec![]), "{text:?}");
        }
    }
}

#[test]
fn what_is_left_out_is_noted_once() {
    let (entries, notes) = read("a.csv", "book,name,strenght,,lp\n1,Ant,5,x,9\n2,,5,,9\n3,Bee\n").unwrap();
    assert_eq!(entries, ["lp=9 name=Ant", "name=Bee"]);
    assert_eq!(
        notes,
        [
            "a.csv: ignored the columns `book`, `strenght` (did you mean `strength`?), `column 4`",
            "a.csv: skipped row 3, with no name",
            "a.csv: fewer cells than headers in row 4: the last are taken as blank",
        ]
    );
}

#[test]
fn a_later_row_of_headers_holds_for_the_rows_below_it() {
    let text = "name,luck,lp\nAnt,1,2\n\nHealth,Monster,Luck,Home\n4,Bee,3,hive\nUndead,lp,luck\nGhoul,6,5\n";
    let (entries, notes) = read("a.csv", text).unwrap();
    assert_eq!(entries, ["lp=2 luck=1 name=Ant", "lp=4 luck=3 name=Bee", "lp=6 luck=5 name=Ghoul"]);
    assert_eq!(notes, ["a.csv: ignored the column `Home`", "a.csv: took rows 4, 6 as new headers for the rows below"]);
    says(read("a.csv", "name,lp\nlp,name\n".repeat(6000)).unwrap_err(), &["limit of 20,000 columns in all"]);
}

#[test]
fn rows_that_sum_up_the_others_are_no_combatants() {
    let (entries, notes) = read("a.csv", "name,lp\nMean Dog,2\nMax,4\nTOTAL:,6\nAverage,3\n").unwrap();
    assert_eq!(entries, ["lp=2 name=Mean Dog", "lp=4 name=Max"]);
    assert_eq!(notes, ["a.csv: skipped rows 4, 5, named like a total or an average"]);
}

#[test]
fn a_bad_cell_spoils_only_its_row_and_is_placed() {
    let (entries, _) = read("a.csv", "Title\n\nname,notes,STR\nAnt,\"two\nlines\",5\n\nBee,,lots\n").unwrap();
    assert_eq!(entries[0], "name=Ant strength=5");
    says(&entries[1], &["a.csv:7:6", "row 6, column `STR`", "`lots`", "Bee,,lots"]);
}

#[test]
fn cells_that_have_slipped_are_refused() {
    let (entries, _) = read("a.csv", "name,lp,weapon\nAnt,1,200,sword\nBee,1,200,\nCat,9,\n").unwrap();
    says(&entries[0], &["`sword` is in column 4", "row 2"]);
    says(&entries[1], &["is `1,200` one number?", "row 3"]);
    assert_eq!(entries[2], "lp=9 name=Cat");
}

#[test]
fn two_columns_for_one_key_must_agree() {
    let (entries, _) = read("a.csv", "name,hp,life\nAnt,5,5\nBee,5,\nCat,5,6\n").unwrap();
    assert_eq!(entries[..2], ["lp=5 name=Ant", "lp=5 name=Bee"]);
    says(&entries[2], &["`hp` and `life` both set `lp`, to `5` and `6`", "row 4"]);
}

#[test]
fn a_header_with_a_remark_that_could_matter_is_not_guessed() {
    let (entries, notes) = read("a.csv", "name,HP (max),Strength (bonus)\nAnt,5,2\n").unwrap();
    assert_eq!(entries, ["max_lp=5 name=Ant"]);
    says(&notes[0], &["`Strength (bonus)`"]);
}

#[test]
fn dotted_headers_reach_into_tables_and_lists() {
    let folder = Folder::new();
    let file =
        folder.file("a.csv", "name,power,tactics.flee_below,tactics.spells\nMe,9,40,\"fireball, invisibility\"\n");
    let table = listing(&file, Side::Hero).unwrap().entries().next().unwrap().table.unwrap();
    assert_eq!(line(&table), r#"name=Me power=9 tactics={ flee_below = 40, spells = ["fireball", "invisibility"] }"#);
}

#[test]
fn a_file_that_is_no_roster_is_refused_with_the_reason() {
    for (content, reason) in [
        ("", "no row of headers"),
        ("Ant,5,9\nBee,6,9\n", "no row of headers"),
        ("name,lp\n", "no combatants"),
        ("name,lp\n,5\n", "skipped row 2, with no name"),
        ("who,lp\nAnt,5\nBee,6\n", "no column holds the names"),
        ("name,lp\n\"Ant,5\nBee,6\n", "row 2 has a quote that is never closed"),
        ("PK\u{3}\u{4}", "save the sheet as CSV"),
        ("name,lp\nAnt,5\0\0", "not a text file"),
        (&format!("name,lp\n{}", ",".repeat(30_000)), "limit of 20,000 columns"),
        (&format!("name,lp\n{}", "a".repeat(2 << 20)), "limit of 1 MiB for a row"),
    ] {
        says(read("a.csv", content).unwrap_err(), &["a.csv", reason]);
    }
}
