//! The game service.

fn main() -> std::process::ExitCode {
    cyberchess::cessd()
}
