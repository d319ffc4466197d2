//! What `--help` tells a newcomer.

use crate::support::{isolated, run};

/// Checks a command, and all those below it. Returns how many that makes.
fn check(program: &str, command: &[&str]) -> usize {
    let help = run(isolated(program).args(command).arg("--help"), "").output;
    let (_, examples) = help.split_once("\nExamples:\n").unwrap_or_else(|| panic!("no example in: {help}"));
    assert!(examples.contains(&command.join(" ")), "{help}");
    let listed =
        help.split_once("\nCommands:\n").map_or("", |(_, rest)| rest).lines().take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    1 + names.map(|name| check(program, &[command, &[name]].concat())).sum::<usize>()
}

#[test]
fn every_command_has_an_example() {
    assert!(check(env!("CARGO_BIN_EXE_cess"), &[]) > 20);
    assert_eq!(
        [env!("CARGO_BIN_EXE_cessd"), env!("CARGO_BIN_EXE_cess-hwd")].map(|program| check(program, &[])),
        [1, 1]
    );
}
