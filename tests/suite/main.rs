//! The tests that use only the public library and the program. They share one binary, which links once.

mod docs;
mod known_answers;
mod skirmish;
