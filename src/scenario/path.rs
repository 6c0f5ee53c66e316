//! Paths, which name one setting whether or not the file states it: `hero.strength`, `enemy.goblin.count`.

use std::fmt;

use super::Scenario;
use super::keys::{ENEMY, EXPECT, FIGHTS, HERO, PRECISION, RULES, RUN, RUN_KEYS, TITLE, setting_tables};
use super::route::Segment;
use crate::engine::Side;
use crate::input::{
    InputError, Key, Kind, Node, Origin, Table, Value, find_key, fold, parse_flag_value, suggest, unknown_key,
};
use crate::rulesets::{FROM, NAME};
use crate::text::list_or;

const ROOTS: &[Key] = &[HERO, ENEMY, RULES, RUN, EXPECT, TITLE];
const EVERYONE: &str = "all";

/// A path, checked against one scenario. Two are equal when they name the same setting.
#[derive(Clone, Debug)]
pub(crate) struct SettingPath {
    /// As the user wrote it.
    text: String,
    root: Root,
    steps: Vec<Segment>,
    /// What the setting may be.
    pub kind: Kind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Root {
    /// These tables of a side.
    Combatants(Side, Vec<usize>),
    Rules,
    Run,
    Expect,
    Name,
}

impl SettingPath {
    /// Whether setting both would set something twice.
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let share = |ours: &[usize], theirs: &[usize]| ours.iter().any(|index| theirs.contains(index));
        let same_root = match (&self.root, &other.root) {
            (Root::Combatants(side, ours), Root::Combatants(other_side, theirs)) => {
                side == other_side && share(ours, theirs)
            }
            (ours, theirs) => ours == theirs,
        };
        same_root
            && self.steps.iter().zip(&other.steps).all(|pair| match pair {
                (Segment::Items(ours), Segment::Items(theirs)) => share(ours, theirs),
                (ours, theirs) => ours == theirs,
            })
    }

    /// The side and the tables of it that the setting is in, if it is a combatant's.
    pub(crate) fn combatants(&self) -> Option<(Side, &[usize])> {
        if let Root::Combatants(side, tables) = &self.root { Some((*side, tables)) } else { None }
    }

    /// The path within its table, in the keys' own names: `attack.1.to_hit`.
    pub(crate) fn within(&self) -> String {
        let word = |step: &Segment| match step {
            Segment::Key { name, .. } => name.clone(),
            Segment::Items(chosen) if chosen.len() > 1 => EVERYONE.to_owned(),
            Segment::Items(chosen) => (chosen[0] + 1).to_string(),
            Segment::NewItem(index) => (index + 1).to_string(),
        };
        self.steps.iter().map(word).collect::<Vec<_>>().join(".")
    }

    /// Whether it is one of the two settings that say how many fights to play.
    pub(crate) fn sets_sample_size(&self) -> bool {
        self.root == Root::Run && self.steps[0].name().is_some_and(|name| [FIGHTS.name, PRECISION.name].contains(&name))
    }

    /// How many keys and items deep the setting lies.
    pub(crate) fn depth(&self) -> usize {
        self.steps.len()
    }

    /// Reads a value from a flag. Text stays as it was written, even if it looks like `1.10` or `true`.
    pub(crate) fn read(&self, written: &str, origin: &Origin) -> Node {
        let written = written.trim();
        // The seed is text only so that it can pass 2^63.
        let is_text = matches!(self.kind, Kind::Text) && self.root != Root::Run;
        if is_text && !written.starts_with(['"', '\'']) {
            return Node::text_at(written, origin);
        }
        parse_flag_value(written, origin)
    }

    /// Checks a value for this setting, and brings it to its one spelling.
    pub(crate) fn check(&self, value: &Node) -> Result<Node, InputError> {
        self.kind.normalize(&self.text, value)
    }
}

impl fmt::Display for SettingPath {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

impl Scenario {
    /// Changes one setting, as `--set PATH=VALUE` does.
    ///
    /// # Errors
    /// If the path names nothing or several combatants, or the setting cannot take the value.
    pub fn set(&mut self, path: &str, value: &str) -> Result<(), InputError> {
        self.set_from(path, value, &Origin::named(format!("{path}={value}")))
    }

    /// As [`set`](Self::set), with errors placed at `origin`.
    pub(crate) fn set_from(&mut self, path: &str, value: &str, origin: &Origin) -> Result<(), InputError> {
        let path = self.path(path).map_err(|error| error.or_at(origin))?;
        self.assign(&path, &path.read(value, origin))
    }

    pub(crate) fn path(&self, text: &str) -> Result<SettingPath, InputError> {
        let words: Vec<_> = text.split('.').map(str::trim).collect();
        let mut walk = Walk { words: &words, next: 1, steps: Vec::new() };
        let root = find_key(ROOTS, words[0]).ok_or_else(|| self.rootless(text, words[0]))?;
        let (root, kind) = match root.name {
            name if name == RULES.name => (Root::Rules, walk.descend(Kind::Table(self.ruleset.rule_keys()), None)?),
            name if name == RUN.name => (Root::Run, walk.descend(Kind::Table(RUN_KEYS), None)?),
            name if name == EXPECT.name => (Root::Expect, walk.descend(EXPECT.kind, None)?),
            name if name == TITLE.name => (Root::Name, walk.descend(TITLE.kind, None)?),
            name => {
                let side = if name == HERO.name { Side::Hero } else { Side::Enemy };
                // A `from` that names nobody is reported when the fight is made, unless this path mends it.
                let resolve = |table| Node::from(self.resolve(side, table).unwrap_or_else(|_| table.clone()));
                let tables: Vec<_> = self.sides[side as usize].iter().map(resolve).collect();
                let keys = self.ruleset.combatant_keys(side);
                let chosen = walk.choose(&tables, keys)?;
                let kind = walk.descend(Kind::Table(keys), Some(&tables[chosen[0]]))?;
                (Root::Combatants(side, chosen), kind)
            }
        };
        if let (Kind::Table(keys), true) = (kind, walk.steps.is_empty()) {
            let help = format!("add a key, as in `{text}.{}`", keys.first().map_or("", |key| key.name));
            return Err(InputError::new(format!("`{text}` names a whole table")).help(help));
        }
        Ok(SettingPath { text: text.trim().to_owned(), root, steps: walk.steps, kind })
    }

    /// The shortest path to `within` in one of a side's tables: `hero.luck`, `enemy.goblin.ac` or `enemy.2.ac`.
    pub(crate) fn path_to(&self, side: Side, table: usize, within: &str) -> Result<SettingPath, InputError> {
        let name = self
            .resolve(side, &self.sides[side as usize][table])?
            .text(NAME)
            .map(|name| name.to_lowercase().replace(' ', "_"));
        let wanted = Root::Combatants(side, vec![table]);
        let attempts = [Some(String::new()), name.map(|name| format!("{name}."))];
        let found = (attempts.into_iter().flatten())
            .find_map(|which| self.path(&format!("{side}.{which}{within}")).ok().filter(|path| path.root == wanted));
        found.map_or_else(|| self.path(&format!("{side}.{}.{within}", table + 1)), Ok)
    }

    /// The value that the scenario or a roster states for a setting: of several combatants, for the first.
    pub(crate) fn get(&self, path: &SettingPath) -> Option<Node> {
        let table = match &path.root {
            Root::Name => return self.name.clone().map(|name| Value::Text(name).into()),
            Root::Rules => &self.rules,
            Root::Run => &self.run,
            Root::Expect => &self.expect,
            Root::Combatants(side, tables) => &self.resolve(*side, self.sides[*side as usize].get(tables[0])?).ok()?,
        };
        table.reach(&path.steps).cloned()
    }

    /// Gives a setting a new value.
    pub(crate) fn assign(&mut self, path: &SettingPath, value: &Node) -> Result<(), InputError> {
        let value = path.check(value)?;
        let put_in = |table: &mut Table| {
            table
                .put(&path.steps, &value)
                .ok_or_else(|| value.error(format!("`{path}` names nothing in one of the combatants")))
        };
        match &path.root {
            Root::Name => self.name = value.text().map(str::to_owned),
            Root::Rules => put_in(&mut self.rules)?,
            Root::Expect => put_in(&mut self.expect)?,
            Root::Run => {
                // Each of these two takes the place of the other.
                if path.sets_sample_size() {
                    self.run.remove(FIGHTS.name);
                    self.run.remove(PRECISION.name);
                }
                put_in(&mut self.run)?;
            }
            Root::Combatants(side, tables) => {
                for &index in tables {
                    let mut table = self.sides[*side as usize][index].clone();
                    // To change a part of what a roster entry gave, the table needs its own copy of the whole.
                    if let [Segment::Key { name, .. }, _, ..] = &path.steps[..]
                        && let Some(whole) = self.resolve(*side, &table)?.remove(name)
                    {
                        table.set(name, whole);
                    }
                    put_in(&mut table)?;
                    self.sides[*side as usize][index] = table;
                }
            }
        }
        Ok(())
    }

    /// The error for a path such as `strength`, with the paths that it could have meant.
    fn rootless(&self, text: &str, first: &str) -> InputError {
        let tables = setting_tables(self.ruleset);
        let meant: Vec<_> =
            tables.filter_map(|(root, keys)| Some(format!("`{root}.{}`", find_key(keys, first)?.name))).collect();
        let help = match meant[..] {
            [] => suggest(first, ROOTS.iter().map(|key| key.name)),
            _ => format!("did you mean {}?", list_or(meant)),
        };
        InputError::new(format!("the path `{text}` names nothing")).help(help)
    }
}

/// Reads the words of a path, from `next` on.
struct Walk<'w> {
    words: &'w [&'w str],
    next: usize,
    steps: Vec<Segment>,
}

impl Walk<'_> {
    fn so_far(&self) -> String {
        self.words[..self.next].join(".")
    }

    /// Follows the remaining words into a value of `kind`, which is `current` now, and gives the kind that they lead to.
    fn descend(&mut self, kind: Kind, current: Option<&Node>) -> Result<Kind, InputError> {
        let Some(&word) = self.words.get(self.next) else { return Ok(kind) };
        if let Some((step, inner)) = Segment::key(kind, word) {
            let child = current.and_then(Node::table).and_then(|table| table.find(step.name()?));
            self.next += 1;
            self.steps.push(step);
            return self.descend(inner, child);
        }
        match kind.container() {
            Some(Kind::Table(keys)) => Err(unknown_key(keys, word, &Origin::Nowhere)),
            Some(Kind::List(item)) => {
                let items = current.map_or(&[][..], Node::items);
                let keys = if let Some(Kind::Table(keys)) = item.container() { keys } else { &[] };
                let chosen = self.choose(items, keys)?;
                let first = &items[chosen[0]];
                self.steps.push(Segment::Items(chosen));
                self.descend(*item, Some(first))
            }
            _ => Err(InputError::new(format!("`{}` is {}, and has no `{word}`", self.so_far(), kind.describe()))),
        }
    }

    /// Picks among `items` by the next word: a number, a name or `all`. A lone item needs no word.
    fn choose(&mut self, items: &[Node], keys: &[Key]) -> Result<Vec<usize>, InputError> {
        let (list, rest) = (self.so_far(), &self.words[self.next..]);
        let name_of = |index: usize| items[index].table().and_then(|table| table.text(NAME).or(table.text(FROM)));
        let candidates = |among: &[usize], tail: &[&str]| {
            let tail: String = tail.iter().map(|word| format!(".{word}")).collect();
            let one = |&index: &usize| {
                let name = name_of(index).map(|name| format!(" ({name})")).unwrap_or_default();
                format!("`{list}.{}{tail}`{name}", index + 1)
            };
            format!("use {}", list_or(among.iter().map(one).chain([format!("`{list}.{EVERYONE}{tail}`")])))
        };
        let everyone: Vec<_> = (0..items.len()).collect();
        if items.is_empty() {
            return Err(InputError::new(format!("the scenario has no `{list}` to change")));
        }

        let word = rest.first().copied().unwrap_or_default();
        let named: Vec<_> = everyone
            .iter()
            .copied()
            .filter(|&index| name_of(index).is_some_and(|name| fold(name) == fold(word)))
            .collect();
        let is_key = find_key(keys, word).is_some() && (named.is_empty() || rest.len() == 1);
        let (chosen, tail) = match word.parse::<usize>() {
            _ if is_key || rest.is_empty() => (everyone.clone(), rest),
            Ok(number) if (1..=items.len()).contains(&number) => (vec![number - 1], &rest[1..]),
            _ if fold(word) == EVERYONE => {
                self.next += 1;
                return Ok(everyone);
            }
            _ if !named.is_empty() => (named, &rest[1..]),
            Err(_) if !keys.is_empty() && rest.get(1).is_none_or(|key| find_key(keys, key).is_none()) => {
                return Err(unknown_key(keys, word, &Origin::Nowhere));
            }
            _ => {
                return Err(
                    InputError::new(format!("`{list}.{word}` names nothing")).help(candidates(&everyone, &rest[1..]))
                );
            }
        };
        if chosen.len() > 1 {
            let message = format!("`{}` could mean any of {}", self.words.join("."), chosen.len());
            return Err(InputError::new(message).help(candidates(&chosen, tail)));
        }
        self.next = self.words.len() - tail.len();
        Ok(chosen)
    }
}
