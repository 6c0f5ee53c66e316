use super::*;

fn drawing_on(folder: &Folder, rosters: &str, from: &str) -> Scenario {
    Scenario::open(folder.file("s.toml", format!("rosters = {rosters}\n{HERO}[enemy]\nfrom = '{from}'"))).unwrap()
}

#[test]
fn every_shape_of_json_and_toml_gives_the_same_entries() {
    for (name, text) in [
        ("a.json", r#"[{"name": "Ant", "STR": 5, "luck": null}, {"Monster": "Bee", "hp": "1,200"}]"#),
        (
            "a.json",
            r#"{"enemy": [{"name": "Ant", "str": 5.0}, {"name": "Bee", "lp": 1200}], "hero": {"name": "Me", "lp": 1}}"#,
        ),
        ("a.json", r#"{"name": "Hive", "monsters": [{"name": "Ant", "str": 5}, {"name": "Bee", "lp": 1200}]}"#),
        ("a.json", r#"{"Ant": {"str": 5}, "Bee": {"lp": 1200}}"#),
        ("a.json", r#"{"enemies": {"Ant": {"str": 5}, "Bee": {"lp": 1200}}}"#),
        ("a", "{\"name\": \"Ant\", \"str\": 5}\n{\"name\": \"Bee\", \"lp\": 1200}\n"),
        (
            "a",
            "# Mine\n[[enemy]]\nname = 'Ant'\nstr = 5\n[hero]\nlp = 1\n[[enemy]]\nname = 'Bee'\nlp = 1200\n[run]\nseed = 1",
        ),
        ("a.toml", "enemies = [{ name = 'Ant', str = 5 }, { name = 'Bee', lp = 1200 }]"),
    ] {
        assert_eq!(read(name, text).unwrap().0, ["name=Ant strength=5", "lp=1200 name=Bee"], "{text}");
    }
}

#[test]
fn an_unknown_field_is_noted_in_json_and_an_error_in_toml() {
    let (_, notes) = read("a.json", r#"[{"name": "Ant", "book": 1}, {"name": "Bee", "book": 2, "page": 3}]"#).unwrap();
    assert_eq!(notes, ["a.json: ignored the fields `book`, `page`"]);
    let (entries, _) = read("a.toml", "[[enemy]]\nname = 'Ant'\n[[enemy]]\nname = 'Bee'\nstrenght = 1").unwrap();
    assert_eq!(entries[0], "name=Ant");
    says(&entries[1], &["a.toml:5:1", "did you mean `strength`?"]);
}

#[test]
fn broken_json_and_toml_are_placed() {
    for (name, text, parts) in [
        ("a.json", "[\n{\"name\": \"Ant\"}\n{}]", ["not valid JSON", "a.json:3:1"]),
        ("a.json", "[{\"name\": “Ant”}]", ["curly quotes", "a.json:1:"]),
        ("a.json", "[1]", ["must be an object", "a.json:1:2"]),
        ("a.toml", "[[enemys]]\nname = 'Ant'", ["did you mean `enemy`?", "a.toml:1:"]),
        ("a.toml", "format = 2\n[enemy]", ["format 2", "newer release"]),
        ("a.toml", "ruleset = 'dnd5e'\n[enemy]", ["is for the ruleset `dnd5e`", "--ruleset dnd5e"]),
    ] {
        says(read(name, text).unwrap_err(), &parts);
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nested = format!("{}1{}", "[".repeat(50_000), "]".repeat(50_000));
    says(&read("a.json", format!(r#"{{"name": "Ant", "lp": {nested}}}"#)).unwrap().0[0], &["limit of 32 levels"]);
    says(Scenario::from_toml(&format!("[hero]\nlp = {nested}")).unwrap_err(), &["nested past the limit"]);
}

#[test]
fn a_large_toml_file_is_read_an_entry_at_a_time() {
    let padding = format!("# {}\n", "-".repeat(400_000));
    let text = format!(
        "[[enemy]]\nname = 'Ant'\n{padding}[hero]\n{padding}[hero.tactics]\n[[enemy]]\n{padding}name = 'Bee'\nlp = 0"
    );
    let (entries, _) = read("a.toml", &text).unwrap();
    assert_eq!(entries[0], "name=Ant");
    says(&entries[1], &["a.toml:10:6"]);
    says(read("a.toml", format!("{text}\n[hero.tactics.x]")).unwrap_err(), &["right after it"]);
}

#[test]
fn a_toml_roster_may_have_more_tables_than_one_entry_may() {
    let (folder, lists) = (Folder::new(), "[],".repeat(30_000));
    let file = folder.file("a.toml", format!("[[enemy]]\nx = [{lists}]\n").repeat(2));
    assert_eq!(listing(&file, Side::Enemy).unwrap().entries().len(), 2);
    says(read("a.toml", format!("[[enemy]]\nx = [{lists}{lists}]")).unwrap_err(), &["a.toml", "50,000 tables"]);
}

#[test]
fn a_users_roster_comes_before_the_built_in_one_and_may_start_from_it() {
    let folder = Folder::new();
    folder.file("sub/a.csv", "name,from,luck\nBALDAR,baldar,1\n");
    let scenario = drawing_on(&folder, "'sub/a.csv'", "Baldar");
    assert_eq!([values(&scenario, Side::Enemy, "luck"), values(&scenario, Side::Enemy, "max_lp")], [["1"], ["412"]]);
}

#[test]
fn notes_reach_the_warnings_once() {
    let folder = Folder::new();
    let file = folder.file("a.csv", "book,name,from\n1,Ant,bandit\n");
    let mut scenario = drawing_on(&folder, "['a.csv', './a.csv']", "ant");
    scenario.add_roster(&file).unwrap();
    scenario.set("hero.max_lp", "416").unwrap();
    assert_eq!(scenario.prepare().unwrap().warnings(), ["a.csv: ignored the column `book`"]);
}

#[test]
fn a_repeated_name_is_an_error_only_when_it_is_asked_for() {
    let folder = Folder::new();
    let file = folder.file("a.csv", "name,lp\nAnt,1\nBee,2\nant,3\nANT,4\n");
    folder.file("b.csv", "name,lp\nBee,5\n");
    assert_eq!(values(&drawing_on(&folder, "'a.csv'", "bee"), Side::Enemy, "max_lp"), ["2"]);
    assert_eq!(values(&drawing_on(&folder, "'a.csv'", "ant #2"), Side::Enemy, "max_lp"), ["3"]);
    says(
        drawing_on(&folder, "'a.csv'", "ant").prepare().unwrap_err(),
        &["row 2 of a.csv and row 4 of a.csv", "s.toml:"],
    );
    says(
        drawing_on(&folder, "['a.csv', 'b.csv']", "bee").prepare().unwrap_err(),
        &["row 3 of a.csv and row 2 of b.csv"],
    );
    let names: Vec<_> = listing(&file, Side::Enemy).unwrap().entries().map(|listed| listed.name).collect();
    assert_eq!(names, ["Ant #1", "Bee", "ant #2", "ANT #3"]);
}

#[test]
fn a_wrong_name_gets_the_nearest_even_among_thousands() {
    let folder = Folder::new();
    let rows: Vec<_> = (0..3000).map(|number| format!("Monster {number},1\n")).collect();
    folder.file("a.csv", format!("name,lp\n{}Owl Bear,1\n", rows.concat()));
    says(drawing_on(&folder, "'a.csv'", "owl baer").prepare().unwrap_err(), &["did you mean `Owl Bear`?"]);
}

#[test]
fn circles_of_entries_and_of_files_end() {
    let folder = Folder::new();
    folder.file("a.toml", "rosters = ['b.toml', 'a.toml']\n[enemy]\nname = 'Ant'\nfrom = 'Bee'");
    folder.file("b.toml", "rosters = 'a.toml'\n[enemy]\nname = 'Bee'\nfrom = 'Ant'");
    says(drawing_on(&folder, "['a.toml', 's.toml']", "ant").prepare().unwrap_err(), &["`Ant` starts from itself"]);
}

#[test]
fn an_entry_changes_sides_where_its_keys_allow() {
    let folder = Folder::new();
    let file = folder.file("a.csv", "name,demonspawn,count\nAnt,no,1\nImp,yes,\n");
    let heroes: Vec<_> = listing(&file, Side::Hero).unwrap().entries().map(|listed| listed.table).collect();
    assert_eq!(line(heroes[0].as_ref().unwrap()), "name=Ant");
    says(heroes[1].as_ref().unwrap_err(), &["the hero cannot have `demonspawn`", "row 3"]);
}

#[test]
fn every_built_in_entry_can_be_read() {
    for (&ruleset, side) in crate::rulesets::ALL.iter().flat_map(|ruleset| Side::BOTH.map(|side| (ruleset, side))) {
        for listed in Scenario::without_file(ruleset).listing(None, side).unwrap().entries() {
            assert!(listed.table.is_ok() && !listed.name.contains('#'), "{}", listed.name);
        }
    }
}

#[test]
fn every_declared_alias_leads_to_its_own_key() {
    for keys in crate::rulesets::ALL.iter().flat_map(|ruleset| Side::BOTH.map(|side| ruleset.combatant_keys(side))) {
        for (key, alias) in keys.iter().flat_map(|key| key.aliases.iter().map(move |alias| (key, alias))) {
            assert_eq!(crate::input::find_key(keys, alias).map(|found| found.name), Some(key.name), "{alias}");
        }
    }
}
