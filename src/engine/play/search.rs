//! Builds a short list of rules of thumb, one change at a time.
//!
//! Each pass plays fights under the list so far, fits rules to where other options are worth more, and plays the most
//! promising changes on dice of their own. The best is kept if it wins again on fresh dice. All effort is counted in
//! steps, so the list is the same on every machine.

use rayon::prelude::*;

use super::fit::{Fitter, Gain};
use super::rollout::{Played, Rollouts, WeighedChoice};
use super::rule_of_thumb::RuleOfThumb;
use crate::dice::SeedSplitter;
use crate::engine::{Choice, OptionId, Rules, Stopped};

const MAX_RULES: usize = 8;
const MAX_PASSES: u64 = 20;
/// The changes that are played in one pass.
const CANDIDATES: usize = 8;
/// The standard errors by which a change must win on fresh dice.
const SIGNIFICANT: f64 = 3.0;
/// A change must gain this share of what the list has gained so far.
const WORTH_REMEMBERING: f64 = 0.004;

/// Weighing the options of a pass takes this many times the effort of scoring a list.
const WEIGHING: u64 = 6;
const MAX_SITUATIONS: usize = 20_000;

/// The dice of the search, which are those of no run.
pub(super) const SEEDS: u64 = 0x7275_6c65;

pub(super) fn rules_of_thumb<R: Rules>(rollouts: &Rollouts<R>) -> Result<Vec<RuleOfThumb>, Stopped> {
    let (mut list, mut rejected, mut gained, mut idle) = (Vec::new(), Vec::new(), 0.0, 0);
    let best_play = Rollouts { follows_strategy: true, ..*rollouts };
    for pass in 0..MAX_PASSES {
        let seeds = SeedSplitter::new(SEEDS).branch(pass);
        let (fights, steps_a_fight) = rollouts.affordable(&list, seeds)?;

        // A new rule leads to states that the list never reaches, so those of best play or of a failed change are added.
        let mut met = rollouts.choices(&list, seeds, fights / 2)?;
        met.extend(match (idle, rollouts.strategy) {
            (0, Some(_)) => best_play.choices(&[], seeds.branch(6), fights / 2)?,
            (1, _) => rollouts.choices(&rejected, seeds.branch(6), fights / 2)?,
            (0, None) | (2, Some(_)) => rollouts.choices(&list, seeds.branch(6), fights / 2)?,
            _ => break,
        });
        let situations = weigh(rollouts, &list, &met, seeds, steps_a_fight)?;
        let mut best: Option<(f64, Vec<_>)> = None;
        for candidate in candidates(&list, &situations) {
            let worth = rollouts.score(&candidate, seeds.branch(1), 0..fights)?.iter().map(|played| played.worth).sum();
            if best.as_ref().is_none_or(|(most, _)| worth > *most) {
                best = Some((worth, candidate));
            }
        }
        let Some((_, candidate)) = best else { break };
        let confirm = |list| rollouts.score(list, seeds.branch(2), 0..2 * fights);
        let (gain, error) = difference(&confirm(&candidate)?, &confirm(&list)?);
        if gain > SIGNIFICANT * error && gain > WORTH_REMEMBERING * gained {
            let old = std::mem::replace(&mut list, candidate);
            (gained, idle) = (gained + gain, 0);
            simplify(rollouts, &mut list, &old, seeds.branch(3), fights, gained)?;
        } else {
            (rejected, idle) = (candidate, idle + 1);
        }
    }
    Ok(list)
}

/// An even sample of the choices that were `met`, as many as there is effort to weigh.
fn weigh<R: Rules>(
    rollouts: &Rollouts<R>,
    list: &[RuleOfThumb],
    met: &[(R::State, Choice)],
    seeds: SeedSplitter,
    steps_a_fight: u64,
) -> Result<Vec<WeighedChoice>, Stopped> {
    let options = met.iter().map(|(_, choice)| choice.options().len() as u64).sum::<u64>();
    // From the middle of a fight, half of it is left.
    let steps = if rollouts.strategy.is_some() { 0 } else { options * steps_a_fight / 2 };
    let one_in =
        met.len().div_ceil(MAX_SITUATIONS).max(steps.div_ceil(WEIGHING * rollouts.effort) as usize).max(1) as u64;
    let (draws, dice) = (seeds.branch(4), seeds.branch(5));
    let sample = met.par_iter().enumerate().filter(|&(index, _)| draws.word(index as u64) % one_in == 0);
    let weighed =
        sample.map(|(index, (state, choice))| rollouts.weigh(list, state, choice, &dice.stream(index as u64)));
    weighed.collect::<Vec<_>>().into_iter().collect()
}

/// A place in the list for a rule.
#[derive(Clone, Copy)]
struct Edit {
    position: usize,
    /// Whether the rule takes the place of the one that is there.
    replaces: bool,
    option: OptionId,
}

/// The lists with one rule added or fitted anew that promise most.
fn candidates(list: &[RuleOfThumb], situations: &[WeighedChoice]) -> Vec<Vec<RuleOfThumb>> {
    let mut topics: Vec<_> = situations.iter().map(|situation| situation.choice.topic).collect();
    topics.sort_unstable();
    topics.dedup();
    let mut found: Vec<_> = topics
        .into_par_iter()
        .flat_map(|topic| {
            let situations: Vec<_> = situations.iter().filter(|situation| situation.choice.topic == topic).collect();
            let fitter = Fitter::new(&situations);
            let fit = |edit: Edit| {
                let (gains, now) = gains(list, &situations, edit);
                // Options that can be taken once gain wherever they are weighed, but only the first counts. So a rule that
                // keeps to the larger gains is tried as well.
                let wins = gains.iter().map(|&(_, gain)| gain).filter(|&gain| gain > 0.0);
                let toll = wins.sum::<f64>() / gains.len() as f64 / 2.0;
                let tolls = if toll > 0.0 { vec![0.0, toll] } else { Vec::new() };
                let fits = tolls.into_iter().map(|toll| {
                    let conditions =
                        fitter.fit(&gains.iter().map(|&(row, gain)| (row, gain - toll)).collect::<Vec<_>>());
                    let rule = RuleOfThumb { topic, option: edit.option, conditions };
                    let gain: f64 = gains
                        .iter()
                        .filter(|(row, _)| rule.holds_for(&situations[*row].readings))
                        .map(|(_, gain)| gain)
                        .sum();
                    let mut edited = list.to_vec();
                    edited.splice(edit.position..edit.position + usize::from(edit.replaces), [rule]);
                    (gain - now, edited)
                });
                fits.collect::<Vec<_>>()
            };
            edits(list, topic, &situations).into_par_iter().flat_map_iter(fit).collect::<Vec<_>>()
        })
        .collect();
    found.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut lists = Vec::new();
    for (_, edited) in found.into_iter().filter(|(gain, edited)| *gain > 0.0 && edited != list) {
        if lists.len() < CANDIDATES && !lists.contains(&edited) {
            lists.push(edited);
        }
    }
    lists
}

fn edits(list: &[RuleOfThumb], topic: u32, situations: &[&WeighedChoice]) -> Vec<Edit> {
    let mut options: Vec<_> = situations.iter().flat_map(|situation| situation.choice.options()).copied().collect();
    options.sort_unstable();
    options.dedup();
    let own = || list.iter().enumerate().filter(|(_, rule)| rule.topic == topic);
    let positions = [Some(list.len()), own().next().map(|(position, _)| position)];
    let positions = positions.into_iter().flatten().filter(|_| list.len() < MAX_RULES);
    let added =
        positions.flat_map(|position| options.iter().map(move |&option| Edit { position, replaces: false, option }));
    added.chain(own().map(|(position, rule)| Edit { position, replaces: true, option: rule.option })).collect()
}

/// What the edit's option gains in each situation that gets as far as its place, and what the rule that it replaces gains.
fn gains(list: &[RuleOfThumb], situations: &[&WeighedChoice], edit: Edit) -> (Vec<Gain>, f64) {
    let (before, rest) = list.split_at(edit.position);
    let (replaced, after) = rest.split_at(edit.replaces.into());
    let (mut gains, mut now) = (Vec::new(), 0.0);
    for (row, WeighedChoice { choice, readings, worths }) in situations.iter().enumerate() {
        let taken = |rules: &[RuleOfThumb]| {
            rules.iter().find(|rule| rule.is_open_in(choice) && rule.holds_for(readings)).map(|rule| rule.option)
        };
        let worth = |wanted| worths.iter().find(|&&(option, _)| option == wanted).map(|&(_, worth)| worth);
        if taken(before).is_none()
            && let Some((with, without)) = worth(edit.option).zip(worth(taken(after).unwrap_or(choice.usual)))
        {
            gains.push((row, with - without));
            now += taken(replaced).map_or(0.0, |_| with - without);
        }
    }
    (gains, now)
}

/// Takes out the rules and the conditions that add next to nothing: those fitted to noise, or made idle by later rules.
/// The conditions of the `old` rules have been through this already.
fn simplify<R: Rules>(
    rollouts: &Rollouts<R>,
    list: &mut Vec<RuleOfThumb>,
    old: &[RuleOfThumb],
    seeds: SeedSplitter,
    fights: u64,
    gained: f64,
) -> Result<(), Stopped> {
    let mut played = rollouts.score(list, seeds, 0..fights)?;
    let mut keep_if_as_good = |list: &mut Vec<_>, simpler: Vec<_>| {
        let without = rollouts.score(&simpler, seeds, 0..fights)?;
        let (loss, error) = difference(&played, &without);
        let is_as_good = loss < error.max(WORTH_REMEMBERING * gained / 2.0);
        if is_as_good {
            (*list, played) = (simpler, without);
        }
        Ok::<_, Stopped>(is_as_good)
    };
    for position in (0..list.len()).rev() {
        if keep_if_as_good(list, [&list[..position], &list[position + 1..]].concat())? || old.contains(&list[position])
        {
            continue;
        }
        for condition in (0..list[position].conditions.len()).rev() {
            let mut simpler = list.clone();
            let presence = simpler[position].conditions.remove(condition).presence();
            if !keep_if_as_good(list, simpler.clone())?
                && let Some(presence) = presence
            {
                simpler[position].conditions.insert(condition, presence);
                keep_if_as_good(list, simpler)?;
            }
        }
    }
    Ok(())
}

/// The mean by which `new` beats `old` on the same dice, and its standard error.
fn difference(new: &[Played], old: &[Played]) -> (f64, f64) {
    let (changes, fights) = (|| new.iter().zip(old).map(|(new, old)| new.worth - old.worth), new.len() as f64);
    let mean = changes().sum::<f64>() / fights;
    (mean, changes().map(|change| (change - mean).powi(2)).sum::<f64>().sqrt() / fights)
}
