//! What becomes of the file: nothing in it is ever lost.

use std::fs;

use serde_json::json;

use super::{FirstScreen, GO_CHARACTER, SAVE, TestApp, troll};

#[test]
fn a_killed_fight_is_offered_again_and_ends_as_it_would_have() {
    let mut unbroken = TestApp::started(FirstScreen::Fight(troll(&[])));
    let ending = unbroken.enter_to_the_end();

    let mut killed = TestApp::started(FirstScreen::Fight(troll(&[])));
    killed.keys("\n\n\n\n\n").reopen().unwrap();
    killed.shows(&["A fight is in progress", "> Resume the fight", "Abandon the fight"]);
    assert_eq!(killed.enter_to_the_end(), ending);
    assert_eq!(killed.saved(), unbroken.saved());
}

#[test]
fn rolls_typed_in_the_middle_of_a_step_outlast_a_kill() {
    let mut app = TestApp::with_own_dice(troll(&["hero.power=25", "hero.tactics.spells=poison_needle"]));
    app.keys("12\n").reopen().unwrap();
    app.keys("\n").shows(&["the initiative of Troll", "So far: 12"]);
    app.keys("2\n\n\n9\n").keys("⎋").reopen().unwrap();
    app.keys("\n").shows(&["> Cast spell"]).keys("\n\n9\n9\n").reopen().unwrap();
    assert_eq!(app.saved()["fight"]["pending"], json!({"action": {"cast": "poison_needle"}, "rolls": [9, 9]}));
    app.keys("\n").shows(&["the effect of Poison Needle", "So far: 9, 9"]).keys("6\n").shows(&["Victory!"]);
}

#[test]
fn an_abandoned_fight_leaves_the_character_as_it_was() {
    let mut app = TestApp::started(FirstScreen::Fight(troll(&[])));
    app.keys(&"\n".repeat(6)).reopen().unwrap();
    app.keys("a\n").shows(&["416 of 416"]);
    assert!(app.saved().get("fight").is_none());
}

#[test]
fn a_damaged_or_newer_fight_is_abandoned_only_when_asked_and_with_a_copy() {
    let newer = SAVE.replace(r#""format": 1"#, r#""format": 2"#).replacen(r#""speed""#, r#""wisdom": 3, "speed""#, 1);
    let edited = SAVE.replace(r#""goes_first""#, r#""first""#);
    for (text, trouble) in [(&SAVE[..SAVE.len() / 2], "damaged"), (&newer, "format 2"), (&edited, "`first`")] {
        let mut app = TestApp::holding(text);
        app.reopen().unwrap();
        app.shows(&[trouble, "> Abandon the fight"]);
        assert_eq!(app.read("s.json"), text);
        app.keys("\n").shows(&["Start a fight"]);
        assert_eq!(app.read("s.json.1.bak"), text);
        assert_eq!(app.saved()["character"]["strength"], 64);
    }
}

#[test]
fn a_file_that_cannot_be_read_is_never_written() {
    for text in ["my notes", "{}", &SAVE[..100], &SAVE.replacen(r#""strength": 64"#, r#""strength": -1"#, 1)] {
        let mut app = TestApp::holding(text);
        assert!(app.reopen().is_err() && app.start(FirstScreen::MainMenu).is_err(), "{text}");
        assert!(app.start(FirstScreen::Fight(troll(&[]))).unwrap_err().message().contains("s.json"));
        assert_eq!(app.read("s.json"), text);
    }
}

#[test]
fn another_game_is_replaced_only_when_asked_and_with_a_copy() {
    let mut app = TestApp::holding(SAVE);
    app.start(FirstScreen::Fight(troll(&[]))).unwrap();
    app.shows(&["That file is in use", "> Open it instead"]);
    assert_eq!(app.read("s.json"), SAVE);
    app.keys("r\n\n\n").shows(&["Troll"]);
    assert_eq!(app.read("s.json.1.bak"), SAVE);
    assert_eq!(fs::read_dir(app.folder.path()).unwrap().count(), 2);
}

#[test]
fn what_another_program_writes_in_the_meantime_is_kept() {
    let mut app = TestApp::started(FirstScreen::Fight(troll(&[])));
    fs::write(app.file(), "an edit").unwrap();
    app.keys("\n");
    assert_eq!(app.read("s.json.1.bak"), "an edit");
}

#[test]
fn a_failed_write_is_shown_until_one_works() {
    let mut app = TestApp::started(FirstScreen::Fight(troll(&[])));
    fs::remove_file(app.file()).unwrap();
    fs::create_dir(app.file()).unwrap();
    app.keys("\n").shows(&["NOT SAVED", "Initiative:"]).keys("v").shows(&["NOT SAVED"]);
    assert!(app.app().check_saved().is_err());

    fs::remove_dir(app.file()).unwrap();
    assert!(!app.keys("\n").screen().contains("NOT SAVED"));
    assert_eq!(app.saved()["fight"]["dice"]["steps"], 3);
    assert_eq!(fs::read_dir(app.folder.path()).unwrap().count(), 1);
}

#[test]
fn a_go_character_opens_and_is_saved_in_a_file_of_its_own() {
    let mut app = TestApp::holding(GO_CHARACTER);
    app.reopen().unwrap();
    app.shows(&[
        "301 of 392",
        "Skill 11",
        "Victories 11",
        "mace +14, chain 8, shield",
        "the Orb (carried)",
        "(30 charges)",
        "Power 40",
    ]);
    assert_eq!(app.read("s.json"), GO_CHARACTER);
    assert!(app.read("fire-wolf-1.json").contains(r#""format": 1"#));
}

#[test]
fn a_dead_or_enchanted_go_character_opens_with_a_word_on_it() {
    let text = GO_CHARACTER.replace("301", "-7").replace(r#"effects": {}"#, r#"effects": {"ARMOR": 10}"#);
    let mut app = TestApp::holding(&text);
    app.reopen().unwrap();
    app.shows(&["0 of 392", "`active_spell_effects` cannot be played"]);
}

#[test]
fn a_go_character_that_the_rules_forbid_opens_corrected() {
    let text = GO_CHARACTER.replace("301", "450").replace(r#"equipped": false"#, r#"equipped": true"#);
    let mut app = TestApp::holding(&text);
    app.reopen().unwrap();
    app.shows(&["392 of 392", "the Orb (carried)", "`current_lp` is 450", "cannot be held together with a shield"]);
}

/// An app whose file holds a character of the printed rules, after one victory.
fn after_a_victory() -> TestApp {
    let mut app = TestApp::with_own_dice(troll(&["enemy.max_lp=1", "rules.preset=printed"]));
    app.keys("12\n2\n\n12\n").shows(&["Victory!"]);
    app
}

#[test]
fn a_saved_character_meets_a_new_enemy_in_its_own_file_and_by_its_own_rules() {
    let mut app = after_a_victory();
    app.start(FirstScreen::NewEnemies(app.file(), troll(&["enemy.name=Ogre"]))).unwrap();
    app.shows(&["meets Ogre", "Skill 3"]);
    let saved = app.saved();
    assert_eq!([&saved["rules"]["preset"], &saved["enemies_defeated"]], [&json!("printed"), &json!(1)]);
    assert_eq!(saved["fight"]["enemies"][0]["name"], "Ogre");
    assert_eq!(fs::read_dir(app.folder.path()).unwrap().count(), 1);

    let refusal = app.start(FirstScreen::NewEnemies(app.file(), troll(&[]))).unwrap_err();
    assert!(refusal.message().ends_with("has a fight in progress"));
    assert_eq!(app.saved(), saved);
}

#[test]
fn a_new_game_from_a_save_is_named_after_the_hero_and_keeps_the_victories() {
    let mut app = after_a_victory();
    app.hero = Some(app.file());
    app.start(FirstScreen::Fight(troll(&[]))).unwrap();
    assert!(app.read("fire-wolf-1.json").contains(r#""enemies_defeated": 1"#));
}
