//! The command line.

fn main() -> std::process::ExitCode {
    cyberchess::cess()
}
