//! Brings the sentences of either edition to one plain form, so that few patterns cover them.
//!
//! "The dragon's target takes 7 (2d6) Fire damage, and has the Prone condition" becomes
//! "selfs target takes [2d6 fire] and is prone".

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::super::block::StatBlock;
use super::super::prose::{bare, plain};
use super::wording::{CONDITIONS, DAMAGE_TYPES};

#[rustfmt::skip]
const SYNONYMS: &[(&str, &str)] = &[
    ("saving throws", "saves"), ("saving throw", "save"), ("saving throw:", "save:"), ("ft", "feet"), ("she", "it"), ("he", "it"),
    ("her", "its"), ("his", "its"), ("their", "its"), ("him", "it"), ("himself", "itself"), ("herself", "itself"),
    ("cannot", "cant"), ("hp", "hit points"), ("armor class", "ac"),
    ("str", "strength"), ("dex", "dexterity"), ("con", "constitution"), ("int", "intelligence"), ("wis", "wisdom"), ("cha", "charisma"),
];

fn pattern(text: &str) -> Regex {
    let spelled = text.replace("<condition>", CONDITIONS).replace("<type>", DAMAGE_TYPES);
    Regex::new(&spelled).expect("the patterns are constants")
}

/// Simplifies the text of one stat block.
pub(super) struct Simplifier {
    /// What it calls its monster, the longest first: "the young red dragon", "the dragon".
    own_names: Vec<String>,
}

impl Simplifier {
    pub(super) fn new(block: &StatBlock) -> Self {
        let name = words(bare(&block.name).split(',').next().unwrap_or_default());
        let tails = name.match_indices(' ').map(|(space, _)| &name[space + 1..]).chain([name.as_str()]);
        // "Gnoll Warrior" is "the gnoll", but "Fire Giant" is not "the fire".
        let is_subject = |word: &&str| {
            let verbs = ["'s ", " moves ", " moved ", " can ", " has "].map(|verb| format!("he {word}{verb}"));
            block.paragraphs.iter().any(|paragraph| verbs.iter().any(|verb| paragraph.text.contains(verb)))
        };
        let tails = tails.chain(name.split(' ').take(3).filter(is_subject));
        let subjects = block.paragraphs.iter().filter_map(|paragraph| subject(&words(&paragraph.text)));
        let called = tails.map(str::to_owned).chain(subjects).filter(|noun| !noun.is_empty());
        let mut own_names: Vec<_> = called.flat_map(|noun| [format!("the {noun}"), format!("this {noun}")]).collect();
        own_names.sort_by(|a, b| (b.len(), a).cmp(&(a.len(), b)));
        own_names.dedup();
        // Somebody with a name of their own takes no article.
        let first_name = block.name.split([' ', ',']).next().unwrap_or_default();
        let is_proper = |name: &str| {
            block.paragraphs.iter().any(|paragraph| paragraph.text.starts_with(&format!("{name} ")) && name != "The")
        };
        let proper = [block.name.as_str(), first_name].into_iter().filter(|name| !name.is_empty() && is_proper(name));
        own_names.extend(proper.map(words).filter(|name| !["melee", "ranged", "each", "one"].contains(&name.as_str())));
        Self { own_names }
    }

    /// One sentence, with no full stop.
    pub(super) fn sentence(&self, sentence: &str) -> String {
        static HAS_CONDITION: LazyLock<Regex> = LazyLock::new(|| {
            pattern(r" (?:has|have) the ((?:<condition>)(?: (?:and |or )?(?:<condition>))*) conditions?")
        });
        static TARGET: LazyLock<Regex> = LazyLock::new(|| {
            pattern(
                r" (?:(?:the|that) (?:creature|target)|a target|(?:the|an?) (?:<condition>|swallowed|engulfed|cursed) (?:creature|target))(s?)\b",
            )
        });
        // "Her" is "it" where no noun can follow, and otherwise "its".
        static HER_AS_OBJECT: LazyLock<Regex> = LazyLock::new(|| {
            pattern(concat!(
                r" her( $| (?:an?|the|each|it|s?he|her|and|or|but|if|unless|until|when|while|that|as|at|by|for|from|in|into|on|to",
                r"|with|within|is|are|has|have|can|cant|cannot|must|takes?|makes?|gains?|regains?) )",
            ))
        });
        let mut text = format!(" {} ", words(&with_dice(&plain(sentence).to_lowercase())));
        if text.contains(" her ") {
            text = HER_AS_OBJECT.replace_all(&text, " it$1").into_owned();
        }
        for (word, synonym) in SYNONYMS {
            replace_word(&mut text, word, synonym);
        }
        for name in self.own_names.iter().filter(|name| !name.is_empty()) {
            replace_word(&mut text, name, "self");
            replace_word(&mut text, &format!("{name}s"), "selfs");
        }
        if text.contains(" condition") {
            text = HAS_CONDITION.replace_all(&text, " is $1").into_owned();
        }
        if text.contains("target") || text.contains("creature") {
            text = TARGET.replace_all(&text, " target$1").into_owned();
        }
        join_parts(text.trim())
    }
}

/// "[2d6 fire] plus [1 cold]" as "[2d6 fire|1 cold]", unless the second part has a test of its own.
fn join_parts(text: &str) -> String {
    let mut parts = text.split("] plus [");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |joined, part| {
        let after = part.split_once(']').map_or("", |(_, after)| after);
        let has_test = after.starts_with(" if ") && !after.contains("two hands");
        format!("{joined}{}{part}", if has_test { "] plus [" } else { "|" })
    })
}

/// `text` has a space at each end.
fn replace_word(text: &mut String, word: &str, replacement: &str) {
    if text.contains(word) {
        let (word, replacement) = (format!(" {word} "), format!(" {replacement} "));
        // Two in a row share a space.
        *text = text.replace(&word, &replacement).replace(&word, &replacement);
    }
}

/// The noun of a paragraph that starts "The fiend makes".
fn subject(words: &str) -> Option<String> {
    const VERBS: [&str; 9] = ["makes", "can", "has", "casts", "magically", "exhales", "targets", "adds", "kisses"];
    let rest: Vec<_> = words.strip_prefix("the ")?.split(' ').take(3).collect();
    let verb = rest.iter().position(|word| VERBS.contains(word)).filter(|&verb| verb > 0)?;
    Some(rest[..verb].join(" ")).filter(|noun| noun != "target" && noun != "creature")
}

/// In lower case, with no punctuation but colons, the signs of numbers and what is within square brackets.
pub(super) fn words(text: &str) -> String {
    let (mut kept, mut is_bracketed) = (String::new(), false);
    let mut letters = text.chars().flat_map(char::to_lowercase).peekable();
    while let Some(letter) = letters.next() {
        is_bracketed = letter == '[' || is_bracketed && letter != ']';
        let is_sign = letter == '-' && kept.ends_with(' ') && letters.peek().is_some_and(char::is_ascii_digit);
        match letter {
            '\'' | '’' => {}
            _ if is_bracketed || is_sign || letter.is_alphanumeric() || "+/]".contains(letter) => kept.push(letter),
            ':' => kept = format!("{}: ", kept.trim_end()),
            _ if !kept.is_empty() && !kept.ends_with(' ') => kept.push(' '),
            _ => {}
        }
    }
    kept.trim_end().replace("+ ", "+").replace("+feet", "+ feet")
}

/// "7 (2d6) fire damage plus 1 cold damage" as "[2d6 fire] plus [1 cold]".
fn with_dice(text: &str) -> String {
    static ROLL: LazyLock<Regex> = LazyLock::new(|| {
        let dice = r"(?:\d+ ?)?d\d+(?: ?[+-] ?\d*d?\d+)*";
        pattern(&format!(
            r"\b(?:\d+ ?\( ?({dice}) ?\)|({dice})(?: \(\d+\))?|(\d+)(?: \([^()]{{1,12}}\))?)(?: (?:points? of )?(?:magical )?(<type>)\b(?: or (?:<type>))?)?( damage)?"
        ))
    });
    let text = text.replace(['[', ']'], "");
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return text;
    }
    let bracket = |found: &Captures| {
        let (dice, kind) = (found.get(1).or(found.get(2)), found.get(4));
        match (dice.or(found.get(3).filter(|_| kind.is_some() && found.get(5).is_some())), kind) {
            (Some(dice), Some(kind)) => format!("[{} {}]", dice.as_str().replace(' ', ""), kind.as_str()),
            (Some(dice), None) => format!("[{}]", dice.as_str().replace(' ', "")),
            (None, _) => found[0].to_owned(),
        }
    };
    ROLL.replace_all(&text, bracket).into_owned()
}

/// The sentences of a paragraph, without their full stops.
pub(super) fn sentences(text: &str) -> Vec<&str> {
    let ends_sentence = |&(position, mark): &(usize, &str)| {
        let (before, after) = (&text[..position], &text[position + 1..]);
        let starts_sentence = after.trim_start().starts_with(char::is_uppercase);
        match mark {
            "\n" => starts_sentence && before.trim_end().ends_with(':'),
            _ if before.ends_with("ft") || before.ends_with("hit") => {
                starts_sentence
                    && !["Emanation", "Cone", "Line", "Cube", "Sphere"]
                        .iter()
                        .any(|shape| after.trim_start().starts_with(shape))
            }
            _ => !after.starts_with(|c: char| c.is_ascii_digit()) && !after.trim_start().starts_with("that "),
        }
    };
    let ends = text.match_indices(['.', '\n']).filter(ends_sentence).map(|(position, _)| position).chain([text.len()]);
    let cut = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1).min(end)..end]));
    cut.map(str::trim).filter(|sentence| sentence.contains(char::is_alphanumeric)).collect()
}
