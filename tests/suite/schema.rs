//! Holds `schema` to the scenarios, with a validator for the few keywords that it uses.

use regex_lite::Regex;
use serde_json::Value;

use crate::commands::names;
use crate::program::Scratch;

fn is_valid(value: &Value, schema: &Value, root: &Value) -> bool {
    let number = |bound: &Value| value.as_f64().zip(bound.as_f64());
    let any_of = |options: &Value, holds: &dyn Fn(&Value) -> bool| match options.as_array() {
        Some(options) => options.iter().any(holds),
        None => holds(options),
    };
    schema.as_object().unwrap().iter().all(|(keyword, rule)| match keyword.as_str() {
        "$ref" => is_valid(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
        "anyOf" => any_of(rule, &|option| is_valid(value, option, root)),
        "enum" => any_of(rule, &|option| option == value),
        "type" => any_of(rule, &|name| has_type(value, name.as_str().unwrap())),
        "minimum" => number(rule).is_none_or(|(value, least)| value >= least),
        "maximum" => number(rule).is_none_or(|(value, most)| value <= most),
        "pattern" => value.as_str().is_none_or(|text| Regex::new(rule.as_str().unwrap()).unwrap().is_match(text)),
        "items" => value.as_array().into_iter().flatten().all(|item| is_valid(item, rule, root)),
        "additionalProperties" => value.as_object().into_iter().flatten().all(|(key, value)| {
            let own = property(schema, key).unwrap_or(rule);
            *own != false && is_valid(value, own, root)
        }),
        "properties" | "patternProperties" | "definitions" | "description" | "title" | "$schema" => true,
        unknown => panic!("the validator does not know `{unknown}`"),
    })
}

fn property<'s>(schema: &'s Value, key: &str) -> Option<&'s Value> {
    let mut patterns = schema["patternProperties"].as_object().into_iter().flatten();
    let by_pattern = || patterns.find(|(pattern, _)| Regex::new(pattern).unwrap().is_match(key)).map(|(_, rule)| rule);
    schema["properties"].get(key).or_else(by_pattern)
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && number.is_i64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
        Value::Null => name == "null",
    }
}

fn accepts(scratch: &Scratch, scenario: &str) -> bool {
    let scenario: Value = toml::from_str(scenario).unwrap();
    let ruleset = scenario["ruleset"].as_str().unwrap_or("demonspawn");
    let schema = serde_json::from_str(&scratch.ok(&format!("schema {ruleset}"))).unwrap();
    is_valid(&scenario, &schema, &schema)
}

#[test]
fn every_bundled_scenario_and_starter_follows_its_schema() {
    let scratch = Scratch::new();
    for name in names(&scratch, "scenarios") {
        let text = std::fs::read_to_string(format!("{}/scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        assert!(accepts(&scratch, &text), "{name}");
    }
    for ruleset in names(&scratch, "rulesets") {
        assert!(accepts(&scratch, &scratch.ok(&format!("new {ruleset}"))), "{ruleset}");
    }
}

#[test]
fn the_schema_takes_other_spellings_and_refuses_mistakes() {
    let scratch = Scratch::new();
    assert!(accepts(&scratch, "[[enemy]]\nhp = 5\narmour = 'chain'\nluck = '2d6*8'"));
    for mistake in ["hero.strenght = 5", "hero.weapon = 'spoon'", "enemy.count = 0", "hero.luck = 'high'", "format = 2"]
    {
        assert!(!accepts(&scratch, mistake), "{mistake}");
    }
}
