//! `cess games import`. A collection is read here and sent in parts, so that no message and no memory holds all of it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cyberchess_dbus::library::{self, LibraryProxy};
use cyberchess_files::Text;
use cyberchess_files::versioned::LARGEST_SAVE;
use cyberchess_game::english::says::counted;
use cyberchess_game::pgn::{self, Flaw};

use crate::print;
use crate::services::Services;

/// In bytes. A part is sent once it has this many.
const PART: usize = 256 << 10;
/// In bytes. Enough to tell JSON from PGN.
const HEAD: u64 = 256;

pub async fn import(services: Services, file: &Path) -> Result<()> {
    let unreadable = || format!("cannot read {}", file.display());
    let (mut rest, mut head) = (Text::new(File::open(file).with_context(unreadable)?), Vec::new());
    rest.by_ref().take(HEAD).read_to_end(&mut head).with_context(unreadable)?;
    let whole = head.as_slice().chain(rest);
    // A brace may also open a comment of PGN.
    if !head.trim_ascii_start().strip_prefix(b"{").is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\"")) {
        return Collection::new(library::connect(services.game.inner().connection()).await?, file).import(whole).await;
    }
    let mut json = Vec::new();
    whole.take(LARGEST_SAVE.bytes() as u64 + 1).read_to_end(&mut json).with_context(unreadable)?;
    ensure!(json.len() <= LARGEST_SAVE.bytes(), "{}: it is too large, at over {} MB", unreadable(), LARGEST_SAVE.0);
    let slot = services.game.import_save(&String::from_utf8(json)?.replace('\0', "\u{fffd}")).await?;
    print(format_args!("The game is in slot {slot}."))
}

/// A PGN file on its way into the library.
struct Collection<'a> {
    library: LibraryProxy<'static>,
    file: &'a Path,
    /// The games that are yet to be sent, and each one's place in the file and its title.
    part: String,
    names: Vec<String>,
    added: u64,
    known: u64,
    left_out: u64,
}

impl<'a> Collection<'a> {
    fn new(library: LibraryProxy<'static>, file: &'a Path) -> Self {
        Self { library, file, part: String::new(), names: Vec::new(), added: 0, known: 0, left_out: 0 }
    }

    async fn import(mut self, text: impl Read) -> Result<()> {
        let mut fault = Ok(());
        for (place, game) in (1_u64..).zip(pgn::games(text)) {
            let game = match game {
                Ok(game) => game,
                Err(cause) => {
                    fault = Err(cause);
                    break;
                }
            };
            let name = format!("game {place} ({})", game.title);
            match game.flaw.clone().filter(Flaw::is_error) {
                Some(flaw) => self.leave_out(&name, &flaw.to_string()),
                None => {
                    self.part += &(game.pgn() + "\n");
                    self.names.push(name);
                }
            }
            if self.part.len() >= PART {
                self.send().await?;
            }
        }
        self.send().await?;
        if self.added + self.known > 0 {
            let known = if self.known == 0 { String::new() } else { format!(", {} there already", self.known) };
            print(format_args!("{} added{known}.", counted(self.added, "game")))?;
        }
        fault.with_context(|| format!("cannot read {}", self.file.display()))?;
        ensure!(self.left_out == 0, "the import lacks {}", counted(self.left_out, "game"));
        ensure!(
            self.added + self.known > 0,
            "there is no game in {}. Name a PGN file or a saved game",
            self.file.display()
        );
        Ok(())
    }

    async fn send(&mut self) -> Result<()> {
        let (part, names) = (std::mem::take(&mut self.part), std::mem::take(&mut self.names));
        let (added, known, refused) = self.library.import(&part).await?;
        self.added += u64::from(added);
        self.known += u64::from(known);
        for (place, why) in refused {
            self.leave_out(names.get((place as usize).wrapping_sub(1)).map_or("a game", String::as_str), &why);
        }
        Ok(())
    }

    fn leave_out(&mut self, name: &str, why: &str) {
        eprintln!("cess: {}: {name} is left out: {why}", self.file.display());
        self.left_out += 1;
    }
}
