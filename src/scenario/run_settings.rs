//! The `[run]` table, whose keys are also flags.

use super::Scenario;
use super::keys::{FIGHT_COUNT, FIGHTS, PRECISION, SEED};
use crate::engine::{MetricKind, PrecisionError, SampleSize, Sampling};
use crate::input::{InputError, Node, Origin, Table, Value, parse_number};

const DEFAULT_FIGHTS: u64 = 1_000_000;
const DEFAULT_SEED: u64 = 1;
/// A drawn seed stays under 2^53, so that every JSON reader keeps all of its digits.
const RANDOM_SEED_BITS: u32 = 53;

impl Scenario {
    /// Whether the scenario says how many fights it wants, by `fights` or `precision`.
    pub(crate) fn states_sample_size(&self) -> bool {
        self.run.get(FIGHTS).or(self.run.get(PRECISION)).is_some()
    }

    /// The seed, if the scenario has one of its own. "random" is drawn anew each time.
    pub(crate) fn stated_seed(&self) -> Result<Option<u64>, InputError> {
        self.run.get(SEED).map(|_| Ok(sampling(&self.run)?.seed)).transpose()
    }

    /// Draws the seed if it is "random", so that everything prepared from here on shares it. Gives the seed if it did.
    pub(crate) fn settle_seed(&mut self) -> Result<Option<u64>, InputError> {
        if !self.run.text(SEED).is_some_and(is_random) {
            return Ok(None);
        }
        let seed = random_seed()?;
        self.run.set(SEED.name, Value::Text(seed.to_string()));
        Ok(Some(seed))
    }
}

pub(super) fn sampling(run: &Table) -> Result<Sampling, InputError> {
    let located = |node: &Node| {
        let origin = node.origin.clone();
        move |error: InputError| error.or_at(&origin)
    };
    let size = match (run.get(FIGHTS), run.get(PRECISION)) {
        (Some(_), Some(precision)) => return Err(precision.error("`fights` and `precision` cannot both be given")),
        (Some(node), None) => SampleSize::Fights(parse_fights(&node.value.to_string()).map_err(located(node))?),
        (None, Some(node)) => parse_precision(&node.value.to_string()).map_err(located(node))?,
        (None, None) => SampleSize::Fights(DEFAULT_FIGHTS),
    };
    let seed = match run.text(SEED) {
        None => DEFAULT_SEED,
        Some(text) if is_random(text) => random_seed()?,
        Some(text) => text.replace('_', "").parse().map_err(|_| {
            run.error(SEED, format!("`seed` must be a whole number from 0 to 2^64 - 1 or \"random\", not `{text}`"))
        })?,
    };
    Ok(Sampling { size, ..Sampling::new(0, seed) })
}

fn is_random(seed: &str) -> bool {
    seed.eq_ignore_ascii_case("random")
}

fn random_seed() -> Result<u64, InputError> {
    let bits = fresh_bits().map_err(|error| InputError::new(format!("cannot draw a random seed: {error}")))?;
    Ok(bits % (1 << RANDOM_SEED_BITS))
}

#[cfg(not(target_family = "wasm"))]
fn fresh_bits() -> Result<u64, impl std::fmt::Display> {
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng)
}

/// A seed need not be secret, only new, so the browser's clock will do.
#[cfg(target_family = "wasm")]
fn fresh_bits() -> Result<u64, impl std::fmt::Display> {
    web_time::UNIX_EPOCH.elapsed().map(|time| time.as_millis() as u64)
}

/// A number of fights: `10000000`, `10_000_000`, `1e7` or `10M`.
pub(crate) fn parse_fights(text: &str) -> Result<u64, InputError> {
    const SUFFIXES: [(char, &str); 5] = [('k', "e3"), ('m', "e6"), ('b', "e9"), ('g', "e9"), ('t', "e12")];
    let mut plain = text.trim().to_lowercase();
    if plain.split(',').skip(1).all(|group| group.len() == 3) {
        plain.retain(|c| c != ',');
    }
    let spelled = SUFFIXES.iter().find_map(|(suffix, power)| Some(format!("{}{power}", plain.strip_suffix(*suffix)?)));
    let value = parse_number(&spelled.unwrap_or(plain)).map_or_else(|| Value::Text(text.to_owned()), Value::Decimal);
    let count = FIGHT_COUNT.normalize(FIGHTS.name, &Node { value, origin: Origin::Nowhere })?;
    Ok(count.whole().unwrap_or(DEFAULT_FIGHTS))
}

/// A value that a metric of this `kind` can have.
pub(crate) fn parse_figure(kind: MetricKind, text: &str) -> Option<f64> {
    match kind {
        MetricKind::Share => parse_share(text).filter(|share| (0.0..=1.0).contains(share)),
        MetricKind::Mean => parse_number(text).filter(|&mean| mean >= 0.0),
    }
}

/// A fraction, or a percentage: `0.65` or `65%`.
fn parse_share(text: &str) -> Option<f64> {
    match text.trim().strip_suffix('%') {
        Some(percent) => parse_number(&format!("{}e-2", percent.trim())),
        None => parse_number(text),
    }
}

fn parse_precision(text: &str) -> Result<SampleSize, InputError> {
    match parse_share(text).map(SampleSize::precision) {
        Some(Ok(size)) => Ok(size),
        Some(Err(PrecisionError::TooFine)) => {
            Err(InputError::new(format!("a `precision` of {text} could take more than the limit of 10^13 fights")))
        }
        _ => Err(InputError::new(format!("`precision` must be above 0 and below 1, not `{text}`"))
            .help("give a fraction such as 0.001, or a percentage such as 0.1%")),
    }
}
