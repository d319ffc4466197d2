//! Takes in games from elsewhere: PGN, and another board's saves.

use std::collections::{HashMap, HashSet};

use cyberchess_game::clock::Clock;
use cyberchess_game::pgn::{self, Flaw, PgnGame};
use cyberchess_game::rules::{Ending, Game, Heading, Reason};
use cyberchess_game::saved::{GameId, SavedGame};
use cyberchess_game::settings::{Choices, Name, Player};
use itertools::Itertools;
use sha2::{Digest, Sha256};
use shakmaty::{Color, Position};

use crate::games::Arrival;
use crate::tree::{Source, Tree};
use crate::{Error, Library, Result};

/// How many games are written at a time. A move waits for no more than that.
const BATCH: usize = 100;

/// What has come of an import.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Imported {
    /// How many games are new.
    pub added: u32,
    /// How many had been imported before, or are from the export of a game that was played here.
    pub known: u32,
    /// Each game that was left out: its place in the text, from 1, and why.
    pub refused: Vec<(u32, String)>,
}

impl Library {
    /// Adds the games of a PGN text, a batch at a time.
    pub fn import(&self, text: &str) -> Result<Imported> {
        let (mut imported, mut batch) = (Imported::default(), Vec::new());
        let mut own = OwnExports::of(self)?;
        for (place, game) in (1..).zip(pgn::games(text.as_bytes())) {
            let game = game.map_err(|cause| Error::Refused(cause.to_string()))?;
            match game.flaw.clone().filter(Flaw::is_error) {
                Some(flaw) => imported.refused.push((place, flaw.to_string())),
                None if own.has(&game) => imported.known += 1,
                None => batch.push(tree_of(&game)),
            }
            if batch.len() == BATCH {
                self.add_batch(std::mem::take(&mut batch), &mut imported)?;
            }
        }
        self.add_batch(batch, &mut imported)?;
        Ok(imported)
    }

    fn add_batch(&self, trees: Vec<Tree>, imported: &mut Imported) -> Result<()> {
        self.change(|| {
            for tree in trees {
                if self.number_of(tree.id)?.is_some() {
                    imported.known += 1;
                } else {
                    self.put(self.next_number()?, &tree, Arrival::Imported)?;
                    imported.added += 1;
                }
            }
            Ok(())
        })
    }

    /// Puts another board's save in the first free slot, as a game of its own whatever id it has.
    pub fn import_save(&self, line: SavedGame) -> Result<u32> {
        line.game()?;
        self.change(|| {
            let line = SavedGame { id: Some(self.unused_id(&line)?), ..line };
            self.merge(&line, Arrival::Imported)?;
            self.mark(self.free_slot()?, &line)
        })
    }

    /// An id for a line that no game and no slot has.
    pub(crate) fn unused_id(&self, line: &SavedGame) -> Result<GameId> {
        self.unused_from(id_from(&serde_json::to_string(line)?))
    }

    pub(crate) fn unused_from(&self, mut id: GameId) -> Result<GameId> {
        let sql = "SELECT 1 FROM games WHERE id = ?1 UNION ALL SELECT 1 FROM slots WHERE game = ?1";
        while self.value::<u8>(sql, [crate::games::stored(id)])?.is_some() {
            id = id_from(&id.0.to_string());
        }
        Ok(id)
    }
}

/// What the games that were played here look like in an export. Those of a day are written when it first comes up.
struct OwnExports<'a> {
    library: &'a Library,
    unwritten: HashMap<Option<String>, Vec<u32>>,
    written: HashSet<GameId>,
}

impl<'a> OwnExports<'a> {
    fn of(library: &'a Library) -> Result<Self> {
        let played = library.pairs("SELECT date, number FROM games WHERE played > 0", [])?;
        Ok(Self { library, unwritten: played.into_iter().into_group_map(), written: HashSet::new() })
    }

    fn has(&mut self, game: &PgnGame) -> bool {
        let numbers = self.unwritten.remove(&date_of(game)).unwrap_or_default();
        // A stored game that is damaged has no export, so its copy is welcome.
        for export in numbers.into_iter().filter_map(|number| self.library.pgn(number).ok()) {
            self.written.extend(pgn::games(export.as_bytes()).flatten().map(|own| id_from(&own.pgn())));
        }
        !self.written.is_empty() && self.written.contains(&id_from(&game.pgn()))
    }
}

/// The same text always gives the same id, which is how a game is known when it comes again.
fn id_from(text: &str) -> GameId {
    let bits = Sha256::digest(text).iter().take(8).fold(0, |bits, byte| bits << 8 | u64::from(*byte));
    GameId((bits >> 11).max(1))
}

/// A game that was read, with all that it came with.
pub fn tree_of(read: &PgnGame) -> Tree {
    let mut tree = Tree::of(id_from(&read.pgn()), &line_of(read));
    let (tags, notes) = (read.whole_tags(), read.whole_notes().into_iter().collect());
    tree.source = Some(Source { tags, plies: read.moves.len(), result: read.outcome().into(), notes });
    tree
}

fn line_of(read: &PgnGame) -> SavedGame {
    let mut game = Game::starting_at(read.start.clone());
    for (chosen, plies) in read.moves.iter().zip(1..) {
        game.play(*chosen, read.clock(plies));
    }
    game.ending = ending_of(read, &game);
    let tag = |name| read.tag(name).map(String::from);
    game.heading = Heading { date: date_of(read), eco: tag("ECO"), opening: tag("Opening"), ..Heading::default() };

    let mut settings = Choices::default();
    for (title, name, player, named_in_heading) in [
        (tag("White"), &mut settings.white_name, &mut settings.white, &mut game.heading.white),
        (tag("Black"), &mut settings.black_name, &mut settings.black, &mut game.heading.black),
    ] {
        let is_engine = title.as_deref().is_some_and(Heading::is_engines_title);
        *player = Some(if is_engine { Player::Engine } else { Player::Human });
        *name = title.clone().filter(|_| !is_engine).and_then(|title| Name::try_from(title).ok());
        *named_in_heading = title.filter(|_| name.is_none());
    }
    SavedGame::of(&game, clock_of(read, &game), settings)
}

/// PGN tells little of the reason, so the likeliest is taken.
fn ending_of(read: &PgnGame, game: &Game) -> Option<Ending> {
    let winner = match read.outcome() {
        "*" => return None,
        "1-0" => Some(Color::White),
        "0-1" => Some(Color::Black),
        _ => None,
    };
    let reason = match read.tag("Termination").map(str::to_lowercase).as_deref() {
        Some("time forfeit") => Reason::Timeout,
        Some("abandoned") => Reason::Forfeit,
        _ if winner.is_some() => Reason::Resignation,
        _ => game.claimable_draw().unwrap_or(Reason::Agreement),
    };
    game.forced_ending().filter(|forced| forced.winner == winner).or(Some(Ending { winner, reason }))
}

/// It needs a year. A month or a day that is not known stays "??".
fn date_of(read: &PgnGame) -> Option<String> {
    let mut parts = read.tag("Date").or(read.tag("UTCDate"))?.split(['.', '-', '/']).map(str::parse::<u16>);
    let year = parts.next()?.ok().filter(|year| (1000..=9999).contains(year))?;
    let mut next = |most| {
        let number = parts.next().and_then(|part| part.ok()).filter(|number| (1..=most).contains(number));
        number.map_or("??".into(), |number| format!("{number:02}"))
    };
    Some(format!("{year}.{}.{}", next(12), next(31)))
}

/// The clock after the last move, if the game has a control of seconds and increment, and its times.
fn clock_of(read: &PgnGame, game: &Game) -> Option<Clock> {
    let control = pgn::time_control(read)?;
    let left = |side: Color| match game.played().iter().rfind(|played| played.after.turn() != side) {
        Some(last) => last.clock,
        None => Some(control.allowance(side)),
    };
    let mut clock = Clock::new(control)?;
    clock.set_left([left(Color::White)?, left(Color::Black)?]);
    Some(clock)
}
