//! The scenarios are built into the program, so adding one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=scenarios");
}
