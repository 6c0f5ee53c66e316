//! The limits of a rules file, as docs/rules-reference.md states them.

/// How deep statements, expressions, calls and lists may nest.
pub(super) const MAX_NESTING: usize = 100;
pub(super) const MAX_ITEMS: i32 = 1000;
/// How deep lists of unknown length may lie within each other.
pub(super) const MAX_BOXED_DEPTH: usize = 3;
/// The numbers in one table, with those of the tables within it.
pub(super) const MAX_TABLE_SIZE: usize = 100_000;
/// The turns of all loops in one round.
pub(super) const MAX_TURNS: u32 = 1_000_000;
pub(super) const MAX_SIDES: i32 = 1_000_000;
/// The bytes of a string that is put together. Anything more is cut off.
pub(super) const MAX_STRING: usize = 10_000;
/// The operations of a program, once calls are inlined and short loops unrolled.
pub(super) const MAX_OPERATIONS: usize = 250_000;
