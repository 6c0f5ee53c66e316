//! The JSON Schema of a scenario file, made from the keys that the reader itself follows.

use serde_json::{Map, Value, json};

use super::keys::{ENEMY, FORMAT, FORMAT_VERSION, HERO, RULES, RULESET, TOP_KEYS};
use crate::engine::Side;
use crate::input::{Key, Kind, british};
use crate::rulesets::Ruleset;

/// Looser than the reader, which also checks the order of the terms and their limits.
const DICE_PATTERN: &str = "^[0-9dDxX×*+ −-]+$";

/// It knows each key's usual spellings, and takes values only in their plainest form.
pub(crate) fn json_schema(ruleset: &dyn Ruleset) -> Value {
    let side = |side: Side| one_or_many(&json!({"$ref": format!("#/definitions/{side}")}));
    let mut schema = object(TOP_KEYS, |key| match key.name {
        name if name == HERO.name => side(Side::Hero),
        name if name == ENEMY.name => side(Side::Enemy),
        name if name == RULES.name => of_kind(Kind::Table(ruleset.rule_keys())),
        // A rules file may be named by any path to it.
        name if name == RULESET.name && ruleset.rules_file().is_none() => json!({"enum": [ruleset.name()]}),
        name if name == FORMAT.name => of_kind(Kind::Whole(1, FORMAT_VERSION)),
        _ => of_kind(key.kind),
    });
    let combatant = |side: Side| (side.to_string(), of_kind(Kind::Table(ruleset.combatant_keys(side))));
    schema["definitions"] = Side::BOTH.into_iter().map(combatant).collect();
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(format!("An oddsmith scenario for the {} ruleset", ruleset.name()));
    schema
}

fn of_kind(kind: Kind) -> Value {
    match kind {
        Kind::Deferred => json!({}),
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Whole(low, high) => json!({"type": "integer", "minimum": low, "maximum": high}),
        Kind::Decimal(low, high) => json!({"type": "number", "minimum": low, "maximum": high}),
        Kind::Dice(low, high) => {
            json!({"anyOf": [of_kind(Kind::Whole(low, high)), {"type": "string", "pattern": DICE_PATTERN}]})
        }
        Kind::Text => json!({"type": ["string", "number"]}),
        Kind::Choice(choice) => {
            let mut words = choice.names.to_vec();
            words.extend(choice.synonyms.iter().map(|&(word, _)| word));
            json!({"enum": words})
        }
        Kind::List(item) => one_or_many(&of_kind(*item)),
        Kind::Table(keys) => object(keys, |key| of_kind(key.kind)),
        Kind::Map(value) => json!({"type": "object", "additionalProperties": of_kind(*value)}),
        Kind::Either(kinds) => json!({"anyOf": kinds.iter().copied().map(of_kind).collect::<Value>()}),
    }
}

fn one_or_many(item: &Value) -> Value {
    json!({"anyOf": [item, {"type": "array", "items": item}]})
}

/// A key's other names are patterns, which editors accept but do not offer.
fn object(keys: &[Key], value_of: impl Fn(&Key) -> Value) -> Value {
    let (mut properties, mut patterns) = (Map::new(), Map::new());
    for key in keys {
        let mut value = value_of(key);
        let aliases = key.aliases.iter().map(|alias| alias.replace(' ', "_"));
        let others: Vec<_> = aliases.chain(british(key.name)).map(|name| regex_lite::escape(&name)).collect();
        if !others.is_empty() {
            patterns.insert(format!("^({})$", others.join("|")), value.clone());
        }
        value["description"] = json!(key.doc);
        properties.insert(key.name.to_owned(), value);
    }
    json!({"type": "object", "properties": properties, "patternProperties": patterns, "additionalProperties": false})
}
