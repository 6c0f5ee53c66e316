use proptest::prelude::*;

use super::*;
use crate::dice::{Dice, Weights};
use crate::engine::{
    Budget, Choice, Goal, Matchup, Monitor, Observer, OptionId, Outcome, Play, Reading, Rules, Sampling, Side, Step,
    Strategy, Summary,
};
use crate::scenario::Scenario;
use crate::testing::seeded;

const PLACES: usize = 5;
/// The places, and then the three outcomes.
const TARGETS: usize = PLACES + 3;
const WIN: usize = PLACES + Outcome::Win as usize;
const LOSS: usize = PLACES + Outcome::Loss as usize;
const DRAW: usize = PLACES + Outcome::Draw as usize;

/// A game as a table: for each place, who chooses there, and for each option the equally likely targets.
/// The first option is the usual one.
#[derive(Clone, Debug)]
struct TableGame(Vec<(Side, Vec<Vec<usize>>)>);

type Picks = [usize; PLACES];

impl Rules for TableGame {
    type State = usize;
    type Event = ();

    fn start(&self) -> usize {
        0
    }

    fn step(&self, place: &mut usize, dice: &mut impl Dice, observer: &mut impl Observer<()>) -> Step {
        self.step_with(place, OptionId(0), dice, observer)
    }

    fn has_choices(&self) -> bool {
        true
    }

    fn choice(&self, &place: &usize) -> Option<Choice> {
        let (side, options) = &self.0[place];
        (options.len() > 1).then(|| Choice::new(*side, (0..options.len() as u32).map(OptionId), OptionId(0)))
    }

    fn step_with(&self, place: &mut usize, option: OptionId, dice: &mut impl Dice, _: &mut impl Observer<()>) -> Step {
        let targets = &self.0[*place].1[option.0 as usize];
        *place = targets[dice.pick(&Weights::new(&vec![1; targets.len()]).unwrap())];
        place.checked_sub(PLACES).map_or(Step::NEXT_ROUND, |outcome| Step::Over(Outcome::ALL[outcome]))
    }
}

impl TableGame {
    fn of_heroes(places: &[&[&[usize]]]) -> Self {
        Self(
            places
                .iter()
                .map(|options| (Side::Hero, options.iter().map(|targets| targets.to_vec()).collect()))
                .collect(),
        )
    }

    /// The chance of each target after 2^22 rounds with these picks, by squaring the matrix.
    fn limit(&self, picks: Picks) -> [f64; TARGETS] {
        let mut matrix = [[0.0; TARGETS]; TARGETS];
        for (from, row) in matrix.iter_mut().enumerate() {
            let targets = self.0.get(from).map_or(vec![from], |(_, options)| options[picks[from]].clone());
            targets.iter().for_each(|&to| row[to] += 1.0 / targets.len() as f64);
        }
        for _ in 0..22 {
            matrix =
                matrix.map(|row| std::array::from_fn(|to| (0..TARGETS).map(|via| row[via] * matrix[via][to]).sum()));
        }
        matrix[0]
    }

    /// `picks` with every combination of options for `side`.
    fn every_policy(&self, side: Side, picks: Picks) -> Vec<Picks> {
        let own = self.0.iter().enumerate().filter(|(_, (chooser, _))| *chooser == side);
        own.fold(vec![picks], |policies, (place, (_, options))| {
            let with = |mut picks: Picks, option| {
                picks[place] = option;
                picks
            };
            policies.iter().flat_map(|&picks| (0..options.len()).map(move |option| with(picks, option))).collect()
        })
    }

    fn solve(&self, goal: Goal) -> Strategy<Self> {
        Strategy::solve(self, &0, goal, Budget::Quick, &Monitor::default()).unwrap()
    }
}

fn any_game() -> impl proptest::strategy::Strategy<Value = TableGame> {
    use proptest::strategy::Strategy as _;
    // Moves with one target, and few endings, make the loops and the ties that are hard to get right.
    let target = prop_oneof![3 => 0..PLACES, 2 => PLACES..TARGETS];
    let options = prop::collection::vec(prop::collection::vec(target, 1..=3), 1..=3);
    let side = prop_oneof![2 => Just(Side::Hero), 1 => Just(Side::Enemy)];
    prop::collection::vec((side, options), PLACES).prop_map(TableGame)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn no_policy_beats_the_solvers(game in any_game(), is_both: bool, draw_worth in prop::sample::select(&[0.0, 0.0, 0.5, 1.0])) {
        let play = if is_both { Play::Both } else { Play::Best };
        // Rounded, so that ties are ties.
        let merit = |picks| {
            let limit = game.limit(picks);
            [limit[WIN] + draw_worth * limit[DRAW], -limit[LOSS]].map(|figure| (figure * 1e7 + 0.123).floor() as i64)
        };
        let against_enemies = |picks| if is_both { game.every_policy(Side::Enemy, picks) } else { vec![picks] };
        let assured = |picks| against_enemies(picks).into_iter().map(merit).min();
        let best = game.every_policy(Side::Hero, [0; PLACES]).into_iter().filter_map(assured).max().unwrap();

        let strategy = game.solve(Goal { play, draw_worth });
        let picks = std::array::from_fn(|place| strategy.choose(&place).map_or(0, |option| option.0 as usize));
        prop_assert_eq!(merit(picks), best, "{:?}", picks);
        let (claimed, limit) = (strategy.at_start(), game.limit(picks));
        prop_assert!((claimed.win - limit[WIN]).abs() < 1e-9 && (claimed.loss - limit[LOSS]).abs() < 1e-9, "{claimed:?} {limit:?}");
    }
}

fn solved(rules: impl Rules, play: Play) -> Summary {
    Matchup::new(rules).with_play(play).solve(Budget::Quick).unwrap()
}

#[test]
fn a_fight_that_can_be_won_gets_won_although_waiting_ties() {
    // Waiting is the usual choice in both places, and the only one that risks nothing.
    let game = TableGame::of_heroes(&[&[&[0], &[1]], &[&[0], &[1], &[WIN, LOSS, LOSS, LOSS]]]);
    assert_eq!(solved(game.clone(), Play::Usual).win().value, 0.0);
    let best = solved(game, Play::Best);
    assert_eq!((best.win().value, best.metric("mean_rounds").unwrap().value), (0.25, 2.0));
}

#[test]
fn ties_go_to_the_lowest_loss_then_the_usual_then_the_first() {
    let best = Goal { play: Play::Best, draw_worth: 0.0 };
    let chosen = |options: &[&[usize]], goal| TableGame::of_heroes(&[options]).solve(goal).choose(&0).unwrap().0;
    assert_eq!(chosen(&[&[WIN, LOSS], &[WIN, DRAW], &[DRAW, WIN]], best), 1);
    assert_eq!(chosen(&[&[WIN, LOSS], &[LOSS, WIN]], best), 0);
    assert_eq!(chosen(&[&[LOSS], &[DRAW]], best), 1);
    let risk_or_escape: &[&[usize]] = &[&[WIN, LOSS, LOSS], &[DRAW]];
    assert_eq!([0.3, 0.4].map(|draw_worth| chosen(risk_or_escape, Goal { draw_worth, ..best })), [0, 1]);
}

/// Piglet, from Neller and Presser, "Optimal Play of the Dice Game Pig" (2004): Pig with a coin. As usual, a player
/// holds after one head.
#[derive(Clone)]
struct Piglet(u8);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Score {
    banked: [u8; 2],
    heads: u8,
    turn: Side,
}

impl Rules for Piglet {
    type State = Score;
    type Event = ();

    fn start(&self) -> Score {
        Score { banked: [0; 2], heads: 0, turn: Side::Hero }
    }

    fn step(&self, score: &mut Score, dice: &mut impl Dice, observer: &mut impl Observer<()>) -> Step {
        self.step_with(score, if score.heads == 0 { OptionId::YES } else { OptionId::NO }, dice, observer)
    }

    fn has_choices(&self) -> bool {
        true
    }

    fn choice(&self, score: &Score) -> Option<Choice> {
        (score.heads > 0).then(|| Choice::yes_or_no(score.turn, false))
    }

    fn step_with(&self, score: &mut Score, flips: OptionId, dice: &mut impl Dice, _: &mut impl Observer<()>) -> Step {
        let banked = &mut score.banked[score.turn as usize];
        if flips == OptionId::NO {
            *banked += score.heads;
        } else if dice.chance(1, 2) {
            score.heads += 1;
            let outcome = if score.turn == Side::Hero { Outcome::Win } else { Outcome::Loss };
            return if *banked + score.heads == self.0 { Step::Over(outcome) } else { Step::Continue };
        }
        (score.heads, score.turn) = (0, score.turn.opponent());
        Step::NEXT_ROUND
    }

    fn readings(&self, score: &Score) -> Vec<Reading> {
        let needs = |member| Reading::health(member, "need", (self.0 - score.banked[member]).into());
        vec![needs(0), needs(1), Reading::new(None, "heads", u32::from(score.heads))]
    }
}

#[test]
fn piglet_to_two_has_its_published_value() {
    assert!((solved(Piglet(2), Play::Both).win().value - 4.0 / 7.0).abs() < 1e-11);
}

#[test]
fn simulating_and_replaying_the_policy_agree_with_its_value() {
    for play in [Play::Best, Play::Both] {
        let matchup = Matchup::new(Piglet(6)).with_play(play);
        let goal = Goal { play, draw_worth: 0.0 };
        let value = Strategy::solve(&Piglet(6), &Piglet(6).start(), goal, Budget::Quick, &Monitor::default())
            .unwrap()
            .at_start();
        assert!((matchup.solve(Budget::Quick).unwrap().win().value - value.win).abs() < 1e-10);
        let played = matchup.simulate(Sampling::new(20_000, 1));
        assert!((played.win().value - value.win).abs() < 2.0 * played.win().half_width() && played.play() == play);
        let wins = (1..=50).filter(|&fight| matchup.replay(1, fight).outcome == Outcome::Win).count();
        assert_eq!(matchup.simulate(Sampling::new(50, 1)).win().value, wins as f64 / 50.0);
    }
}

#[test]
fn best_is_never_under_usual_nor_under_both() {
    for goal in 2..=8 {
        let [usual, best, both] =
            [Play::Usual, Play::Best, Play::Both].map(|play| solved(Piglet(goal), play).win().value);
        assert!(best > usual && best > both, "to {goal}: {usual} {best} {both}");
    }
}

#[test]
fn a_search_keeps_the_power_for_the_enemy_that_needs_it() {
    let text = "
        hero = { strength = 64, speed = 56, stamina = 72, courage = 48, luck = 80, lp = 200, power = 25 }
        enemy = [{ strength = 10, lp = 10 }, { strength = 900, armor = 900, lp = 100 }]";
    let encounter = Scenario::from_toml(text).unwrap().prepare().unwrap();
    let rules: &crate::demonspawn::Adventure = encounter.matchup().rules().unwrap();
    let goal = Goal { play: Play::Best, draw_worth: 0.0 };
    let (start, monitor) = (rules.start(), Monitor::default());
    let rollouts = rollout::Rollouts { effort: 4000, ..rollout::Rollouts::new(rules, &start, goal, &monitor) };
    let found = BestPlay::Searched(search::rules_of_thumb(&rollouts).unwrap());
    let plan = found.plan(&std::sync::Arc::new(rules.clone()));
    // The hero is willing on 4 or more, the spell works on 6 or more, and then it kills half of the time.
    let needle = 33.0 / 36.0 * 26.0 / 36.0 / 2.0;
    let win = plan.guided.unwrap().solve(Budget::Quick).unwrap().win().value;
    assert!(plan.is_lower_bound && (needle - 0.003..needle).contains(&win), "{win}");
}

#[test]
fn rules_of_thumb_keep_most_of_what_best_play_gains() {
    let advice = Matchup::new(Piglet(8)).advise(None, &Monitor::default()).unwrap();
    let [usual, by_rules, best] = [&advice.usual, &advice.by_rules, &advice.best].map(|summary| summary.win().value);
    assert!(by_rules - usual >= 0.8 * (best - usual) && by_rules <= best + 1e-10, "{usual} {by_rules} {best}");
    assert!((1..=8).contains(&advice.rules_of_thumb.len()) && advice.maps.len() == 1);
    for decision in &advice.decisions {
        let most = decision.options.iter().map(|option| option.win).fold(0.0, f64::max);
        assert!(decision.options.iter().any(|option| option.is_best && option.win > most - 1e-10), "{decision:?}");
    }
}
