//! The hardware service.

fn main() -> std::process::ExitCode {
    cyberchess::cess_hwd()
}
