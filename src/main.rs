//! The program. All of it lives in the library.

fn main() -> std::process::ExitCode {
    oddsmith::run_program()
}
