//! The program. All of it lives in the library.

fn main() {}
