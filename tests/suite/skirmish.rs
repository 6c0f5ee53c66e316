//! The skirmish ruleset, as the library's users see it.

use crate::known_answers;

#[test]
fn simulated_skirmishes_match_the_known_answers() {
    known_answers::simulation_agrees("skirmish");
}
