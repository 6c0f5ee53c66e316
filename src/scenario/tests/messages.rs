//! What is said of a roster's oddities.

use super::{read, says};
use crate::engine::Side;
use crate::scenario::Scenario;
use crate::testing::Folder;

fn refusal(text: &str) -> String {
    Scenario::from_toml(text).and_then(|scenario| scenario.prepare()).unwrap_err().to_string()
}

#[test]
fn a_field_is_named_though_it_is_null_in_the_first_entry() {
    let (_, notes) = read("a.json", r#"[{"name":"A","lp":5,"foo":null},{"name":"B","lp":5,"foo":9}]"#).unwrap();
    assert_eq!(notes, ["a.json: ignored the field `foo`"]);
}

#[test]
fn a_page_of_results_warns_only_if_more_pages_follow() {
    let notes = |beside| read("a.json", format!(r#"{{{beside},"results":[{{"name":"Imp","lp":10}}]}}"#)).unwrap().1;
    assert_eq!(notes(r#""count":1,"next":null,"previous":null"#), [""; 0]);
    assert_eq!(notes(r#""count":2,"next":"?page=2""#), ["a.json: this is one page of a longer list"]);
    assert_eq!(notes(r#""Count":1"#), ["a.json: ignored the field `Count`"]);
}

#[test]
fn the_forms_of_a_value_are_each_named_once() {
    says(refusal("ruleset = 'dnd5e'\nenemy.hp.value = 10"), &["must be a whole number or dice, not a table"]);
}

#[test]
fn another_number_or_another_game_is_not_offered_as_the_name_that_was_meant() {
    let folder = Folder::new();
    let mut scenario = Scenario::from_toml("ruleset = 'dnd5e'\nhero.from = 'squire 7'\nenemy.from = 'ogre'").unwrap();
    scenario.add_roster(&folder.file("a.csv", "Name,HP\nSquire 1,5\nSquire 3,9\n")).unwrap();
    says(scenario.prepare().unwrap_err(), &["there is only `Squire 1` or `Squire 3`"]);
    let error = refusal("ruleset = 'dnd5e'\nhero.from = 'ogre'\nenemy.from = 'baldar'");
    assert!(!error.contains("demonspawn"), "{error}");
}

#[test]
fn a_listing_tries_each_entry_in_a_fight() {
    let folder = Folder::new();
    let file = folder.file("a.csv", "Name,AC,HP\nNo Hit Points,12,\nZero,12,0\nWhole,12,9\n");
    let listing = Scenario::from_toml("ruleset = 'dnd5e'").unwrap().listing(Some(&file), Side::Enemy).unwrap();
    assert_eq!(listing.tried_entries().map(|entry| entry.table.is_ok()).collect::<Vec<_>>(), [false, false, true]);
}

#[test]
fn a_figure_that_the_game_does_not_have_gets_a_warning() {
    for (stem, path, value, warning) in [
        ("goblin-ambush", "enemy.1.ac", "0", "`ac` = 0, outside the usual 5 to 30"),
        ("two-weapons", "hero.attack", "[{ to_hit = 75, damage = '1' }]", "`to_hit` = 75"),
        ("two-weapons", "hero.saves.wisdom", "60", "`saves.wisdom` = 60"),
        ("troll", "enemy.armor", "400", "`armor` = 400"),
        ("knife-duel", "hero.skills.knife", "75", "`skills.knife` = 75"),
    ] {
        let mut scenario = Scenario::open(stem).unwrap();
        assert!(!scenario.prepare().unwrap().warnings().concat().contains("usual"));
        scenario.set(path, value).unwrap();
        says(scenario.prepare().unwrap().warnings().concat(), &[warning]);
    }
}

#[test]
fn a_key_of_another_table_is_told_where_it_belongs() {
    for (lines, help) in [
        ("short_rests = [2]", "`short_rests` belongs directly under [rules]"),
        ("[[enemy.trait]]\nname = 'Hide'\nshort_rests = [2]", "`short_rests` belongs directly under [rules]"),
        ("[[enemy.attack]]\nencounter = 2", "`encounter` belongs directly under [hero] or [enemy]"),
        ("[rules]\nseed = 2", "`seed` belongs directly under [run]"),
        ("rosters = 'a.txt'", "`rosters` belongs at the top of the file"),
        ("spell = 'bless'", "under [rules]; or did you mean `spells`?"),
    ] {
        says(refusal(&format!("ruleset = 'dnd5e'\nhero.from = 'ogre'\n[enemy]\nfrom = 'ogre'\n{lines}")), &[help]);
    }
    says(refusal("ruleset = 'dnd5e'\nshort_rests = [2]"), &["belongs directly under [rules]"]);
}

#[test]
fn a_from_that_names_a_file_is_pointed_to_rosters() {
    let from = |name| refusal(&format!("ruleset = 'dnd5e'\nhero.from = 'ogre'\nenemy.from = '{name}'"));
    says(from("troll.txt"), &[r#"`rosters = ["troll.txt"]`"#]);
    says(from("Succubus/Incubs"), &["did you mean `Succubus/Incubus`?"]);
}

#[test]
fn a_list_without_its_brackets_is_shown_with_them() {
    let set = |value| Scenario::open("day").unwrap().set("rules.short_rests", value);
    says(set("1,2").unwrap_err(), &["write a list in brackets: [1,2]"]);
    assert!(set("[1,2]").is_ok() && set("1,x").unwrap_err().advice().is_none());
}
