//! Writes the files of the built-in monsters with the importer. docs/stat-blocks.md says how to run it.

use std::fmt::Write;
use std::path::Path;

use super::super::srd::OTHER_FIGURES;
use crate::engine::Side;
use crate::input::{Node, Source, Table, Value, parse_toml, to_toml};
use crate::rulesets::dnd5e::Dnd5e;
use crate::rulesets::dnd5e::built_in::HEADER;
use crate::scenario::Scenario;

const CREDIT: &str = "\
# The monsters of the System Reference Document VERSION, as generate.rs writes them. Change the importer, and not this file.
#
# This work includes material from the System Reference Document VERSION (\"SRD VERSION\") by Wizards of the Coast LLC,
# available at ADDRESS. The SRD VERSION is licensed under the
# Creative Commons Attribution 4.0 International License, available at
# https://creativecommons.org/licenses/by/4.0/legalcode.
";

#[test]
#[ignore = "needs the outside files that SRD_2014 and SRD_2024 name, and rewrites the sources"]
fn write_the_monsters() {
    let corrections = parse_toml(&Source::new("", include_str!("../../built_in/corrections-2024.toml"))).unwrap();
    write("2014", "5.1", "https://dnd.wizards.com/resources/systems-reference-document", &Table::default());
    write("2024", "5.2", "https://www.dndbeyond.com/srd", &corrections);
}

fn write(year: &str, version: &str, address: &str, corrections: &Table) {
    let file = std::env::var(format!("SRD_{year}")).unwrap();
    let listing = Scenario::without_file(&Dnd5e).listing(Some(Path::new(&file)), Side::Enemy).unwrap();
    let mut monsters: Vec<_> = listing.entries().map(|listed| (listed.name, listed.table.unwrap())).collect();
    monsters.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut text = CREDIT.replace("VERSION", version).replace("ADDRESS", address);
    for (name, mut monster) in monsters {
        // The importer has held it to the entry that this one replaces.
        if let Some(Node { value: Value::List(left_out), .. }) = monster.find_mut("not_played") {
            left_out.retain(|item| !item.text().is_some_and(|text| text.starts_with(OTHER_FIGURES)));
        }
        corrections
            .find(&name)
            .and_then(Node::table)
            .into_iter()
            .flat_map(|table| &table.entries)
            .for_each(|entry| monster.set(&entry.key, entry.node.clone()));
        monster.remove("name");
        writeln!(text, "{HEADER}name = \"{name}\"").unwrap();
        for entry in &monster.entries {
            match entry.node.items() {
                [] => {}
                items @ [first, _, ..] if first.table().is_some() => {
                    let lines: String = items.iter().map(|item| format!("  {},\n", written(item))).collect();
                    writeln!(text, "{} = [\n{lines}]", entry.key).unwrap();
                }
                _ => writeln!(text, "{} = {}", entry.key, written(&entry.node)).unwrap(),
            }
        }
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/rulesets/dnd5e/built_in");
    std::fs::write(folder.join(format!("monsters-{year}.toml")), text).unwrap();
}

fn written(node: &Node) -> String {
    match node.value {
        Value::Decimal(number) => number.to_string(),
        _ => to_toml(&node.value).to_string(),
    }
}
