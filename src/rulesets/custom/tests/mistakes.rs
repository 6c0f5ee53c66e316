//! What someone who knows a little Python is told.

use super::{DUEL, assert_exact, prepare, round, solve};

const IMPORT: &str = "from oddsmith.rules import *\n";
const COMBATANT: &str = "class Fighter(Combatant):
    hp: Health
    armor: int = 0
    damage: Dice = \"1d6\"

    def hits(self):
        return die(20) > 10
";
const FIGHT: &str = "class Duel(Fight):\n    def play_round(self):\n";

/// A line `FIGHT` opens the round, `FIELD` goes on with the combatant, and `WHOLE` starts a whole file.
fn whole_file(piece: &str) -> String {
    match piece.split_once("FIGHT\n") {
        Some((margin, round)) => format!("{IMPORT}{margin}{COMBATANT}{FIGHT}{round}"),
        None if let Some(whole) = piece.strip_prefix("WHOLE\n") => whole.to_owned(),
        None if let Some(member) = piece.strip_prefix("FIELD\n") => {
            format!("{IMPORT}{COMBATANT}{member}{FIGHT}        pass\n")
        }
        None => format!("{IMPORT}{COMBATANT}{piece}{FIGHT}        pass\n"),
    }
}

#[test]
fn each_mistake_is_shown_at_its_line_with_what_to_write() {
    let told = include_str!("mistakes.txt").split("=== ").skip(1).map(|mistake| {
        let (title, piece) = mistake.split_once('\n').unwrap();
        let message = prepare(&whole_file(piece), DUEL).expect_err(title).to_string();
        assert!(message.contains("--> game.py:"), "{title}: {message}");
        format!("=== {title}\n{message}\n\n")
    });
    insta::assert_snapshot!("mistakes", told.collect::<String>());
}

#[test]
fn what_is_outside_the_subset_is_refused_even_where_no_fight_goes() {
    for line in ["print(1)", "[].append(1)", "open('x')", "match 1, 2:\n        case 1, _: pass", "nobody_knows"] {
        let rules = whole_file(&format!("def unused():\n    {line}\n"));
        assert!(prepare(&rules, DUEL).is_err(), "{line}");
    }
}

#[test]
fn every_way_to_shuffle_is_told_what_to_write() {
    for piece in [
        "from random import shuffle\n",
        "FIGHT\n        shuffle(self.heroes)\n",
        "FIGHT\n        self.heroes.shuffle()\n",
    ] {
        let message = prepare(&whole_file(piece), DUEL).expect_err(piece).to_string();
        assert!(message.contains("sorted(items, key=lambda item: die(1000))"), "{message}");
    }
}

#[test]
fn what_is_offered_for_remove_takes_out_only_the_first_copy() {
    let rules = |line: &str| {
        round(&format!("items, gone = [2, 1, 3, 1], 1\n{line}\nmark('same') if items == [2, 3, 1] else 0"))
    };
    let error = prepare(&rules("items.remove(gone)"), DUEL).unwrap_err();
    let offered = error.advice().unwrap().split('`').nth(1).unwrap();
    assert_exact(&solve(&rules(offered), &format!("{DUEL}\nrun.max_rounds = 1")), "same", 1.0);
}

#[test]
fn the_manuals_deck_deals_each_card_once_before_it_is_reshuffled() {
    let mut blocks = include_str!("../../../../docs/rules-reference.md").split("```python\n");
    let recipe = blocks.find(|block| block.starts_with("DECK")).unwrap().split("```").next().unwrap();
    let rules = format!("{IMPORT}{recipe}{FIGHT}        self.enemy.hp -= self.hero.draw_card()\n");
    // Two passes deal 10. The second is done a round early if it ends with the 0, which is one time in four.
    assert_exact(&solve(&rules, DUEL), "mean_rounds", 7.75);
}

#[test]
fn a_word_that_a_field_can_never_be_gets_a_warning() {
    let rules = whole_file("FIELD\n    element: Literal['fire', 'ice'] = 'ice'\n")
        .replace("pass", "mark('hot') if self.hero.element == 'fier' else 0");
    let warning = "line 12 of game.py: `element` is never \"fier\"; did you mean `fire`?";
    assert_eq!(super::ready(&rules, DUEL).warnings(), [warning]);
}

#[test]
fn a_file_past_a_limit_is_refused_by_that_limit() {
    let value = |expression: String| whole_file(&format!("FIGHT\n        x = {expression}\n"));
    let doubling: String =
        (1..40).map(|n| format!("def f{n}(x):\n    return f{0}(x) + f{0}(x + 1)\n", n - 1)).collect();
    for (rules, limit) in [
        (value("(".repeat(20_000) + "-1" + &",)".repeat(20_000)), "100 levels"),
        (value("1+".repeat(100_000) + "1"), "100 levels"),
        (value("-".repeat(200_000) + "1"), "100 levels"),
        (value(format!("'{}'", "x".repeat(256 << 10))), "256 KiB"),
        (value("[0] * 1000\n        x = [x] * 1000".to_owned()), "100,000 values"),
        (whole_file("X = list(range(1001))\n"), "1,000 items"),
        (
            whole_file(&format!("def f0(x):\n    return die(6) * x\n{doubling}FIGHT\n        f39(1)\n")),
            "250,000 operations",
        ),
    ] {
        let error = prepare(&rules, DUEL).expect_err(limit);
        assert!(error.message().contains(limit), "{}", error.message());
    }
}
