//! Rules of thumb as sentences, in the game's own words.

use super::rule_of_thumb::{Condition, Feature, ReadingKey, RuleOfThumb};
use crate::engine::{Choice, Layout, OptionId, Question, Side};
use crate::text::capitalized;

/// `question` is of a `choice` in which the rule's option is open.
pub(super) fn sentence(rule: &RuleOfThumb, choice: &Choice, question: &Question, layout: &Layout) -> String {
    let speaker = Speaker { layout, chooser: question.chooser };
    let position = choice.options().iter().position(|&option| option == rule.option);
    let option = position.and_then(|position| question.options.get(position)).map_or("", String::as_str);
    let (action, is_name) =
        (question.text.trim_end_matches(['?', ' ']), layout.members.iter().any(|member| member.name == option));
    let is_refusal = question.is_yes_or_no() && rule.option == OptionId::NO;
    let mut sentence = match option {
        _ if is_refusal => {
            format!("{} {}", if rule.conditions.is_empty() { "Never" } else { "Do not" }, uncapitalized(action))
        }
        _ if question.is_yes_or_no() => capitalized(action),
        command if command.starts_with(char::is_uppercase) && !is_name => command.to_owned(),
        thing => format!("{} Choose {thing}", question.text),
    };

    let (company, others): (Vec<_>, Vec<_>) =
        rule.conditions.iter().partition(|condition| speaker.opponent(condition).is_some());
    for opponent in company.into_iter().filter_map(|condition| speaker.opponent(condition)) {
        sentence += &format!(" against {opponent}");
    }
    let mut last = None;
    for condition in others {
        sentence += &match last.replace(condition.feature) {
            Some(Feature::Number(key)) if condition.feature == Feature::Number(key) => {
                format!(" but {}", bound(condition))
            }
            Some(_) => format!(" and {}", speaker.clause(condition)),
            None => format!(" while {}", speaker.clause(condition)),
        };
    }
    if rule.conditions.is_empty() && !is_refusal {
        sentence += " whenever you can";
    }
    let is_party = layout.members.iter().filter(|member| member.side == Side::Hero).count() > 1;
    match question.chooser.filter(|_| is_party) {
        Some(chooser) => format!("{}: {sentence}.", speaker.name(chooser)),
        None => sentence + ".",
    }
}

fn uncapitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

fn bound(&Condition { is_at_least, threshold, .. }: &Condition) -> String {
    if is_at_least { format!("{} or more", number(threshold)) } else { format!("under {}", number(threshold)) }
}

/// Without the digits that rounding leaves in a multiple of 0.1.
fn number(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

struct Speaker<'l> {
    layout: &'l Layout,
    /// Who is spoken to.
    chooser: Option<usize>,
}

impl Speaker<'_> {
    fn name(&self, member: usize) -> String {
        self.layout
            .members
            .get(member)
            .map_or_else(|| format!("combatant {}", member + 1), |member| member.name.clone())
    }

    /// The enemy whose presence is all that `condition` asks for.
    fn opponent(&self, condition: &Condition) -> Option<String> {
        let Condition { feature: Feature::Present(member), is_at_least: true, .. } = *condition else { return None };
        self.layout.members.get(member).filter(|member| member.side == Side::Enemy).map(|member| member.name.clone())
    }

    fn owner(&self, key: ReadingKey) -> String {
        match key.member {
            None => "the".to_owned(),
            member if member == self.chooser => "your".to_owned(),
            Some(member) => format!("{}'s", self.name(member)),
        }
    }

    /// Such as "your luck is" or "the points are".
    fn subject(&self, key: ReadingKey) -> String {
        let name = key.name.replace('_', " ");
        let is_plural = name.ends_with('s') && !["ss", "us", "is"].iter().any(|ending| name.ends_with(ending));
        format!("{} {name} {}", self.owner(key), if is_plural { "are" } else { "is" })
    }

    fn clause(&self, condition: &Condition) -> String {
        let not = if condition.is_at_least { "" } else { " not" };
        match condition.feature {
            Feature::Present(member) => format!("{} is{not} in the fight", self.name(member)),
            Feature::Number(key) => format!("{} {}", self.subject(key), bound(condition)),
            Feature::Flag(key) => {
                format!("{} \"{}\" is {}", self.owner(key), key.name.replace('_', " "), condition.is_at_least)
            }
            Feature::Word(key, word) => format!("{}{not} {word}", self.subject(key)),
            Feature::Lead(first, second) => {
                let (size, theirs) = (number(condition.threshold.abs()), self.owner(second).replace("your", "yours"));
                let relation = match (condition.is_at_least, number(condition.threshold)) {
                    (true, 0.0) => "at least".to_owned(),
                    (false, 0.0) => "under".to_owned(),
                    (true, 0.0..) => format!("at least {size} over"),
                    (false, 0.0..) => format!("less than {size} over"),
                    (true, _) => format!("no more than {size} under"),
                    (false, _) => format!("more than {size} under"),
                };
                format!("{} {relation} {theirs}", self.subject(first))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Member;

    #[test]
    fn rules_read_as_a_person_would_say_them() {
        let members =
            [("Ann", Side::Hero), ("Warlock", Side::Enemy)].map(|(name, side)| Member { name: name.to_owned(), side });
        let layout = Layout { members: members.into(), ..Layout::default() };
        let key = |member, name| ReadingKey { member, name };
        let (luck, points) = (Feature::Number(key(Some(0), "luck")), Feature::Number(key(None, "points")));
        let lead = Feature::Lead(key(Some(0), "stamina"), key(Some(1), "stamina"));
        let say = |question: &Question, option, conditions: &[(Feature, bool, f64)]| {
            let conditions = conditions.iter().map(|&(feature, is_at_least, threshold)| Condition {
                feature,
                is_at_least,
                threshold,
            });
            let rule = RuleOfThumb { topic: 0, option: OptionId(option), conditions: conditions.collect() };
            sentence(&rule, &Choice::yes_or_no(Side::Hero, false), question, &layout)
        };
        let test = Question::yes_or_no(Some(0), "Test your luck?");
        assert_eq!(say(&test, 1, &[(luck, true, 6.0)]), "Test your luck while your luck is 6 or more.");
        assert_eq!(say(&test, 0, &[]), "Never test your luck.");
        assert_eq!(
            say(&test, 0, &[(points, true, 20.0), (points, false, 25.0), (lead, false, -3.0)]),
            "Do not test your luck while the points are 20 or more but under 25 and your stamina is more than 3 under Warlock's."
        );
        let act = Question::new(Some(0), "What now?", ["Cast Fireball", "Warlock"].map(String::from));
        assert_eq!(say(&act, 0, &[(Feature::Present(1), true, 1.0)]), "Cast Fireball against Warlock.");
        assert_eq!(say(&act, 1, &[]), "What now? Choose Warlock whenever you can.");
    }
}
