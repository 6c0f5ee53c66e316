//! Matching what people type to the names we know, and suggesting the nearest.

use crate::text::{grouped, list_or};

const BRITISH: [(&str, &str); 5] = [
    ("armour", "armor"),
    ("defence", "defense"),
    ("sabre", "saber"),
    ("paralysed", "paralyzed"),
    ("manoeuvre", "maneuver"),
];

/// The likeness from which a name is taken for a slip of another.
const NEAR: f64 = 0.8;

/// A name without its case, spacing, punctuation or British spelling: "Chain Armour" is `chainarmor`.
pub(crate) fn fold(name: &str) -> String {
    let plain: String = name.chars().filter(|&c| !is_filler(c)).flat_map(char::to_lowercase).collect();
    BRITISH
        .iter()
        .fold(plain, |name, (british, us)| if name.contains(british) { name.replace(british, us) } else { name })
}

/// The British spelling of a name, if it has one.
pub(crate) fn british(name: &str) -> Option<String> {
    BRITISH.iter().find(|(_, us)| name.contains(us)).map(|(british, us)| name.replace(us, british))
}

/// Whether one of our own names, which are in lower case and US spelling, has `folded` as its [`fold`].
/// A spreadsheet asks this of every alias for every cell, so it does not allocate.
pub(super) fn folds_to(own: &str, folded: &str) -> bool {
    own.len() >= folded.len() && own.chars().filter(|&c| !is_filler(c)).eq(folded.chars())
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || matches!(c, '_' | '-' | '\'' | '’' | '.')
}

/// "did you mean `x`?" for the nearest of `known`, or else a list of them.
pub(crate) fn suggest<'k>(unknown: &str, known: impl IntoIterator<Item = &'k str>) -> String {
    const LISTED: usize = 40;
    let known: Vec<_> = known.into_iter().collect();
    match nearest(unknown, &known) {
        None => "there are none to choose from".to_owned(),
        Some((likeness, name)) if likeness >= NEAR => format!("did you mean `{name}`?"),
        Some((_, name)) if known.len() > LISTED => {
            format!("the nearest of the {} known is `{name}`", grouped(known.len() as u64))
        }
        Some(_) => format!("expected {}", list_or(known.iter().map(|name| format!("`{name}`")))),
    }
}

/// The name that `unknown` is probably a slip of.
pub(crate) fn near_match<'k>(unknown: &str, known: impl Iterator<Item = &'k str>) -> Option<&'k str> {
    nearest(unknown, &Vec::from_iter(known)).filter(|&(likeness, _)| likeness >= NEAR).map(|(_, name)| name)
}

/// The first of the names most like `unknown`, with a likeness from 0 to about 1.
pub(crate) fn nearest<'k>(unknown: &str, known: &[&'k str]) -> Option<(f64, &'k str)> {
    const COMPARED: usize = 64;
    let short = |name: &str| fold(&name[..name.floor_char_boundary(COMPARED)]);
    let wanted = short(unknown);
    let likeness = |name: &str| {
        let name = short(name);
        (strsim::jaro_winkler(&wanted, &name) + strsim::normalized_damerau_levenshtein(&wanted, &name) / 10.0) / 1.05
    };
    let scored = shortlist(unknown, known).into_iter().rev().map(|name| (likeness(name), name));
    scored.max_by(|a, b| a.0.total_cmp(&b.0))
}

/// The names that share the most letter pairs with `unknown`: an edit distance is too slow for a million of them.
fn shortlist<'k>(unknown: &str, known: &[&'k str]) -> Vec<&'k str> {
    const KEPT: usize = 1000;
    if known.len() <= KEPT {
        return known.to_vec();
    }
    let pairs = |name: &str| {
        let bit = |pair: &[u8]| (u32::from(pair[0] | 0x20) * 37 + u32::from(pair[1] | 0x20)) % u128::BITS;
        name.as_bytes().windows(2).fold(0_u128, |seen, pair| seen | 1 << bit(pair))
    };
    let wanted = pairs(unknown);
    let mut ranked: Vec<_> =
        known.iter().zip(0_u32..).map(|(name, index)| ((pairs(name) ^ wanted).count_ones(), index)).collect();
    let (kept, ..) = ranked.select_nth_unstable(KEPT);
    kept.sort_unstable();
    kept.iter().map(|&(_, index)| known[index as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_gets_the_nearest_name_and_a_stranger_gets_the_list() {
        let known = ["strength", "speed", "stamina"];
        assert_eq!(suggest("strenght", known), "did you mean `strength`?");
        assert_eq!(suggest("zeal", known), "expected `strength`, `speed` or `stamina`");
    }
}
