//! The `quillon` program.

fn main() -> std::process::ExitCode {
    quillon::cli::main()
}
