//! Where a roster's entries are and what they are called, in a few dozen bytes for each.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use crate::engine::Side;
use crate::input::{InputError, fold};
use crate::text::{grouped, printable};

/// With the limit on a file's size, this keeps the index of the densest file within 100 MiB.
const MAX_ENTRIES: usize = 2_000_000;

#[derive(Default)]
pub(super) struct Index {
    slots: Vec<Slot>,
    /// Every name, end to end.
    names: String,
    /// The fingerprint of each name with its entry, in order once [`finish`](Self::finish) has been called.
    by_name: Vec<(u64, u32)>,
}

struct Slot {
    span: Range<u32>,
    row: u32,
    name_end: u32,
    side: Option<Side>,
}

/// An entry as a format's reader finds it.
pub(super) struct NewEntry<'n> {
    /// Empty if it has none.
    pub name: &'n str,
    pub span: Range<usize>,
    /// A spreadsheet's row, from 1; 0 in other formats.
    pub row: usize,
    /// The side that the file lists it under, if any.
    pub side: Option<Side>,
}

impl Index {
    pub(super) fn push(&mut self, NewEntry { name, span, row, side }: NewEntry) -> Result<(), InputError> {
        if self.len() == MAX_ENTRIES {
            return Err(InputError::new(format!("the limit is {} entries in a roster", grouped(MAX_ENTRIES as u64))));
        }
        let name = printable(name.trim());
        if !name.is_empty() {
            self.by_name.push((fingerprint(&name), self.len() as u32));
        }
        self.names.push_str(&name);
        // A file of 32 MiB decodes to far less than 4 GiB.
        let span = span.start as u32..span.end as u32;
        self.slots.push(Slot { span, row: row as u32, name_end: self.names.len() as u32, side });
        Ok(())
    }

    pub(super) fn finish(&mut self) {
        self.by_name.sort_unstable();
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn span(&self, entry: usize) -> Range<usize> {
        let span = &self.slots[entry].span;
        span.start as usize..span.end as usize
    }

    pub(super) fn row(&self, entry: usize) -> usize {
        self.slots[entry].row as usize
    }

    /// Whether the file does not list it under the other side.
    pub(super) fn suits(&self, entry: usize, side: Side) -> bool {
        self.slots[entry].side != Some(side.opponent())
    }

    pub(super) fn name(&self, entry: usize) -> &str {
        let start = entry.checked_sub(1).map_or(0, |before| self.slots[before].name_end);
        &self.names[start as usize..self.slots[entry].name_end as usize]
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|entry| self.name(entry)).filter(|name| !name.is_empty())
    }

    /// Its name, numbered if the file has others like it: "Assassin #2".
    pub(super) fn label(&self, entry: usize) -> String {
        let name = self.name(entry);
        match self.namesakes(name) {
            [] | [_] => name.to_owned(),
            // One of each side is told apart by the side that asks.
            &[(_, a), (_, b)] if self.slots[a as usize].side != self.slots[b as usize].side => name.to_owned(),
            all => format!("{name} #{}", all.partition_point(|&(_, other)| other as usize <= entry)),
        }
    }

    /// The entries with this name or [`label`](Self::label).
    pub(super) fn find(&self, name: &str) -> Vec<usize> {
        let numbered = || {
            let (name, number) = name.rsplit_once('#')?;
            self.namesakes(name).get(number.trim().parse::<usize>().ok()?.checked_sub(1)?).map(std::slice::from_ref)
        };
        let found = Some(self.namesakes(name)).filter(|found| !found.is_empty()).or_else(numbered);
        found.unwrap_or_default().iter().map(|&(_, entry)| entry as usize).collect()
    }

    fn namesakes(&self, name: &str) -> &[(u64, u32)] {
        let wanted = fingerprint(name);
        let rest = &self.by_name[self.by_name.partition_point(|&(print, _)| print < wanted)..];
        &rest[..rest.partition_point(|&(print, _)| print == wanted)]
    }
}

fn fingerprint(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    fold(name).hash(&mut hasher);
    hasher.finish()
}
