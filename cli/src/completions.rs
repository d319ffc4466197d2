use anyhow::{Result, bail};
use argh::{ArgsInfo, CommandInfoWithArgs, FromArgs};
use argh_complete::Generator;

/// Print completions for a shell.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "completions", example = "source <(cess completions bash)")]
pub struct Completions {
    /// bash, zsh or fish
    #[argh(positional)]
    shell: String,
}

impl Completions {
    pub fn run(self, commands: &CommandInfoWithArgs) -> Result<()> {
        crate::print(match self.shell.as_str() {
            "bash" => argh_complete::bash::Bash::generate("cess", commands),
            "zsh" => argh_complete::zsh::Zsh::generate("cess", commands),
            "fish" => argh_complete::fish::Fish::generate("cess", commands),
            _ => bail!("the shells are bash, zsh and fish"),
        })
    }
}
