//! The D-Bus face of the game. It checks arguments, and leaves everything else to the runner.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use cyberchess_dbus::game::{CHIME, Condition, TOKEN_FILE};
use cyberchess_dbus::{Error, Result, departure};
use cyberchess_files::versioned::LARGEST_SAVE;
use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Line, Origin, Source};
use cyberchess_game::message::Importance;
use cyberchess_game::remote::ServerRequest;
use cyberchess_game::settings::Player;
use cyberchess_speech::{Floor, Utterance, audio};
use cyberchess_web::Invitation;
use shakmaty::{ByColor, Chess, Color};
use strum::VariantNames;
use tokio::sync::Mutex;
use zbus::Connection;
use zbus::message::Header;
use zbus::object_server::SignalEmitter;

use crate::arguments;
use crate::desk::{Desk, program};
use crate::library::Library;
use crate::message::{Message, Reply};

const LONGEST_WAIT_S: f64 = 86_400.0;
const LONGEST_CLIP_S: usize = 300;
const LONGEST_TEXT: usize = 4_000;

pub struct Game1 {
    pub desk: Desk,
    pub floor: Floor,
    pub library: Library,
    /// Held while the microphone is lent.
    pub loan: Arc<Mutex<()>>,
    pub invitation: Arc<OnceLock<Invitation>>,
}

impl Game1 {
    /// A long wait, which gives up its place if the caller leaves the bus.
    async fn wait_for(
        &self,
        header: &Header<'_>,
        bus: &Connection,
        message: impl FnOnce(Reply) -> Message,
    ) -> Result<()> {
        let Some(caller) = header.sender() else { return self.desk.send(message).await };
        tokio::select! {
            biased;
            outcome = self.desk.send(message) => outcome,
            Ok(()) = departure(bus, caller) => Ok(()),
        }
    }

    /// Programs know NotNow for what is another player's to do.
    async fn call_for(&self, header: &Header<'_>, side: &str, call: Call) -> Result<()> {
        let outcome = self.desk.call(Origin { source: program(header)?, side: arguments::side(side)? }, call).await;
        outcome.map_err(|error| if let Error::NotYours(why) = error { Error::NotNow(why) } else { error })
    }

    async fn call(&self, header: &Header<'_>, call: Call) -> Result<()> {
        self.call_for(header, "", call).await
    }
}

/// The game of chess on the board, and the dialogue with its players.
///
/// A call returns once the game has accepted it and stored it; the pieces follow. The signals that a call causes are
/// sent before its reply. What is done "without asking" gives NotNow where a player whom the caller does not speak
/// for would have to agree. Errors are named org.cyberchess.Error.*, and carry a sentence for people.
#[zbus::interface(name = "org.cyberchess.Game1")]
impl Game1 {
    /// Starts a game from the standard position, without asking and without a clock.
    async fn new_game(&self, #[zbus(header)] header: Header<'_>) -> Result<()> {
        self.call(&header, Call::Begin(Chess::default())).await
    }

    /// Starts a game without asking, and keeps one that is under way in a slot. Each of the terms may be left out:
    /// "white" and "black" ("human" or "engine"), "white_name", "black_name", "level", "clock" (as for SetClock), and
    /// "start" ("chess960", a FEN, or "odds:" and the letter of a piece).
    async fn start_game(&self, #[zbus(header)] header: Header<'_>, terms: HashMap<String, String>) -> Result<()> {
        self.call(&header, Call::BeginOn(Box::new(crate::terms::read(&terms)?))).await
    }

    /// Makes a move given in SAN, in UCI or in words.
    /// Errors: NotUnderstood, IllegalMove, AmbiguousMove, GameOver, NotNow.
    #[zbus(name = "Move")]
    async fn play(&self, #[zbus(header)] header: Header<'_>, words: String) -> Result<()> {
        self.call(&header, Call::Move(words)).await
    }

    /// Takes any line that a player could say: a move, a command or an answer. The board may answer with a question.
    async fn say(&self, #[zbus(header)] header: Header<'_>, words: String) -> Result<()> {
        self.call(&header, Call::Typed { line: words, fen: String::new() }).await
    }

    /// Say, for someone who sees the position "fen" and plays "white", "black" or "" for either. It gives Stale if the
    /// position has changed, unless the FEN is empty, and NotNow for whatever is the other side's to say.
    /// With a side, a refusal is not said aloud.
    async fn say_at(&self, #[zbus(header)] header: Header<'_>, fen: String, side: &str, words: String) -> Result<()> {
        self.call_for(&header, side, Call::Typed { line: words, fen }).await
    }

    /// SayAt for a button: it takes the code of a command, such as "take-back", "move:e2e4" or one from Choices.
    async fn command(&self, #[zbus(header)] header: Header<'_>, fen: String, side: &str, code: &str) -> Result<()> {
        self.call_for(&header, side, arguments::command(fen, code)?).await
    }

    /// Tells which sides the caller's players hold, until its next call or until it leaves the bus. Nobody else can
    /// then move, resign or agree for such a side. One that another holds gives NotNow.
    async fn hold_sides(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] connection: &Connection,
        sides: Vec<String>,
    ) -> Result<()> {
        let sides: Option<Vec<Color>> = sides.iter().map(|side| side.parse().ok()).collect();
        let sides = sides.filter(|sides| sides.len() <= 2);
        let sides = sides.ok_or_else(|| Error::invalid("name \"white\", \"black\", both or neither"))?;
        let outcome = self.call(&header, arguments::hold(&sides)).await;
        self.desk.attend(&header, connection, None).await.and(outcome)
    }

    /// Starts a game from a position, which the gantry sets up.
    async fn set_up(&self, #[zbus(header)] header: Header<'_>, fen: &str) -> Result<()> {
        self.call(&header, Call::Begin(arguments::position(fen)?)).await
    }

    /// Starts a game from a position in which the pieces already stand. Pieces then tells where the others belong.
    async fn assume(&self, #[zbus(header)] header: Header<'_>, fen: &str) -> Result<()> {
        self.call(&header, Call::Assume(arguments::position(fen)?)).await
    }

    /// Sets up a recorded game, whose moves are in UCI. Say then takes "next", "back", "continue", "pause" and
    /// "play from here".
    async fn review(&self, #[zbus(header)] header: Header<'_>, fen: &str, moves: Vec<String>) -> Result<()> {
        self.call(&header, arguments::recorded_moves(fen, &moves)?).await
    }

    /// Review for the game with that number, counted from 1, in up to 4 MB of PGN.
    async fn review_pgn(&self, #[zbus(header)] header: Header<'_>, text: &str, number: u32) -> Result<()> {
        self.call(&header, arguments::recorded_pgn(text, number)?).await
    }

    /// Sets the clock of a game that has not begun, as "none", "5+3", "5d3", "30/move", "60/game" or "40/90+30,30+30".
    async fn set_clock(&self, #[zbus(header)] header: Header<'_>, control: &str) -> Result<()> {
        let command = Command::Clock(control.parse().map_err(Error::invalid)?);
        self.call(&header, Call::Command { command, fen: String::new() }).await
    }

    /// Seats a "human" or the "engine" on each side, for this game and later ones, without asking. A level of 0 leaves
    /// it as it is.
    async fn set_players(
        &self,
        #[zbus(header)] header: Header<'_>,
        white: &str,
        black: &str,
        level: u16,
    ) -> Result<()> {
        let player = |name: &str| name.parse::<Player>().map_err(Error::invalid);
        let players = ByColor { white: player(white)?, black: player(black)? };
        self.call(&header, Call::Seat { players, level: Some(level).filter(|level| *level > 0) }).await
    }

    /// Has the file at LichessTokenFile read again. The token itself never crosses the bus.
    async fn reload_lichess_token(&self, #[zbus(header)] header: Header<'_>) -> Result<()> {
        self.call(&header, Call::Request(ServerRequest::Connect)).await
    }

    /// Challenges a user of Lichess. What comes of it is Said.
    async fn challenge(&self, #[zbus(header)] header: Header<'_>, user: String) -> Result<()> {
        self.call(&header, arguments::challenge(user)?).await
    }

    /// Saves the game in a slot, in the place of any that is there. 0 is the game's own slot, or the first free one.
    async fn save(&self, #[zbus(header)] header: Header<'_>, slot: u32) -> Result<()> {
        self.call(&header, Call::Save(Some(slot).filter(|slot| *slot > 0))).await
    }

    /// Loads a saved game without asking, and has the gantry set it up. An unfinished one can be resumed later.
    async fn load(&self, #[zbus(header)] header: Header<'_>, slot: u32) -> Result<()> {
        self.call(&header, Call::Load(slot)).await
    }

    /// The slots that are in use, each with a few words on its game.
    #[zbus(out_args("slots"))]
    async fn list_saves(&self) -> Result<Vec<(u32, String)>> {
        self.library.ask(|games| games.saves()).await
    }

    /// The same few words on the game that is on the board, paused or not. They are empty unless one is under way.
    #[zbus(out_args("about"))]
    async fn unfinished_game(&self) -> String {
        self.library.ask(|games| games.unfinished()).await.unwrap_or_default()
    }

    /// A saved game as JSON, which another board can import.
    #[zbus(out_args("json"))]
    async fn export_save(&self, slot: u32) -> Result<String> {
        self.library.ask(move |games| games.export(slot)).await
    }

    /// Puts such a game, of up to 4 MB, in the first free slot.
    #[zbus(out_args("slot"))]
    async fn import_save(&self, json: String) -> Result<u32> {
        if json.len() > LARGEST_SAVE.bytes() {
            return Err(Error::invalid("that is too large to be a saved game"));
        }
        self.library.import_save(json).await
    }

    /// The number and the result of each game that has been played here. A damaged file has "unreadable".
    #[zbus(out_args("games"))]
    async fn list_archive(&self) -> Result<Vec<(u32, String)>> {
        self.library.ask(|games| games.results()).await
    }

    /// One of those games as PGN. For a damaged file, InvalidArgument names it and tells what is wrong.
    #[zbus(out_args("pgn"))]
    async fn archived_game(&self, number: u32) -> Result<String> {
        self.library.ask(move |games| games.archived(number)).await
    }

    /// The game on the board as PGN.
    #[zbus(out_args("pgn"))]
    async fn pgn(&self) -> Result<String> {
        self.desk.send(Message::Pgn).await
    }

    /// Its first position, and the one after each move.
    #[zbus(out_args("fens"))]
    async fn positions(&self) -> Result<Vec<String>> {
        self.desk.send(Message::Positions).await
    }

    /// Takes the next piece, of up to a second, of mono sound from a microphone of the caller's, which it names as it
    /// likes. With a side, that is the player's headset. "over" is "voice" while the caller plays the board's voice,
    /// "stop" if that says "stop", and else "". At most four microphones are heard at once.
    async fn listen(
        &self,
        #[zbus(header)] header: Header<'_>,
        microphone: String,
        side: &str,
        over: &str,
        rate: u32,
        samples: Vec<i16>,
    ) -> Result<()> {
        let (caller, wearer) = (program(&header)?, arguments::side(side)?);
        let origin = match self.desk.side_held_by(caller) {
            Some(_) => Origin { source: caller, side: wearer },
            None => wearer.map_or(Source::Room, Source::worn).into(),
        };
        let piece = arguments::sound(microphone, wearer, origin, over, rate, samples)?;
        self.desk.send(|reply| Message::Remote(piece, reply)).await
    }

    /// The sound of something that was Uttered, as mono samples at 16 kHz.
    #[zbus(out_args("samples"))]
    async fn pronounce(&self, kind: &str, text: String) -> Result<Vec<i16>> {
        let utterance = match kind {
            CHIME => Utterance::Chime(text.parse().map_err(|_| Error::invalid("there is no such chime"))?),
            _ if text.len() > LONGEST_TEXT => return Err(Error::invalid("a line has at most 4,000 bytes")),
            _ => Utterance::Line(Line { text, importance: Importance::Reply }),
        };
        self.desk.send(|reply| Message::Pronounce(utterance, reply)).await
    }

    /// Sets and stores the pitches between which a whistle counts, from 1,100 to 4,000 Hz.
    async fn set_whistle(&self, #[zbus(header)] header: Header<'_>, low: u16, high: u16) -> Result<()> {
        self.call(&header, Call::WhistleBand((low, high).try_into().map_err(Error::invalid)?)).await
    }

    /// Closes the microphones until the caller leaves the bus, so that it can open them itself.
    async fn lend_microphone(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] connection: &Connection,
    ) -> Result<()> {
        let Some(borrower) = header.sender().map(ToString::to_string) else { return Ok(()) };
        let busy = |_| Error::Busy("another program has borrowed the microphone".into());
        let (loan, connection) = (self.loan.clone().try_lock_owned().map_err(busy)?, connection.clone());
        let messages = self.desk.messages.clone();
        let _ = messages.send(Message::Lend(true));
        tokio::spawn(async move {
            let _ = departure(&connection, &borrower).await;
            let _ = messages.send(Message::Lend(false));
            drop(loan);
        });
        Ok(())
    }

    /// Plays mono sound at 16 kHz into the microphone, and returns when it is over.
    async fn hear(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] bus: &Connection,
        samples: Vec<i16>,
    ) -> Result<()> {
        if samples.len() > (LONGEST_CLIP_S + 1) * audio::RATE {
            return Err(Error::invalid(format!("a clip lasts at most {LONGEST_CLIP_S} seconds")));
        }
        self.wait_for(&header, bus, |reply| Message::Clip(samples, reply)).await
    }

    /// Returns after that much of the game's time, up to a day. Virtual time passes only during this and WaitUntil.
    async fn wait(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] bus: &Connection,
        seconds: f64,
    ) -> Result<()> {
        if !(0.0..=LONGEST_WAIT_S).contains(&seconds) {
            return Err(Error::invalid(format!("seconds must be from 0 to {LONGEST_WAIT_S}")));
        }
        self.wait_for(&header, bus, |reply| Message::Wait(Duration::from_secs_f64(seconds), reply)).await
    }

    /// Returns once the magnet has let go of the last piece ("carried"), or all has been confirmed ("at-rest").
    async fn wait_until(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] bus: &Connection,
        condition: &str,
    ) -> Result<()> {
        let unknown = |_| Error::invalid(format!("the condition is one of {}", Condition::VARIANTS.join(", ")));
        let condition = condition.parse().map_err(unknown)?;
        self.wait_for(&header, bus, |reply| Message::WaitUntil(condition, reply)).await
    }

    /// The link that opens the web page, with its token. It is no property, as anyone may read those.
    /// Errors: Unavailable.
    #[zbus(out_args("link"))]
    fn web_link(&self) -> Result<String> {
        let absent = || Error::Unavailable("cessd serves no web page: set web.enabled = true, or see its log".into());
        self.invitation.get().map(Invitation::link).ok_or_else(absent)
    }

    /// The position.
    #[zbus(property)]
    fn fen(&self) -> String {
        self.desk.status.borrow().fen.clone()
    }

    /// The moves that can be made, in UCI. Castling is the king's two-square move, or in Chess960 its move onto the rook.
    #[zbus(property)]
    fn legal_moves(&self) -> Vec<String> {
        self.desk.status.borrow().legal_moves.clone()
    }

    /// The moves so far, in SAN.
    #[zbus(property)]
    fn history(&self) -> Vec<String> {
        self.desk.status.borrow().history.clone()
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    #[zbus(property)]
    fn result(&self) -> &str {
        self.desk.status.borrow().result
    }

    /// "playing", "reviewing", "asleep", "over", "halted" or "no-board".
    #[zbus(property)]
    fn state(&self) -> &str {
        self.desk.status.borrow().state
    }

    /// What the board waits to be told, such as "move" or "promotion". It is empty if nothing.
    #[zbus(property)]
    fn question(&self) -> &str {
        self.desk.status.borrow().question
    }

    /// The moves that the question proposes, in UCI. "yes" takes the first.
    #[zbus(property)]
    fn offers(&self) -> Vec<String> {
        self.desk.status.borrow().offers.clone()
    }

    /// The answers to what the board waits for, if that is not just a move: each is a code for Command, and its label.
    #[zbus(property)]
    fn choices(&self) -> Vec<(String, String)> {
        self.desk.status.borrow().choices.clone()
    }

    /// Whether the gantry is arranging a position, and not making a move.
    #[zbus(property)]
    fn setting_up(&self) -> bool {
        self.desk.status.borrow().setting_up
    }

    /// The clock's rules, as for SetClock.
    #[zbus(property)]
    fn time_control(&self) -> String {
        self.desk.status.borrow().time_control.clone()
    }

    /// White's and Black's milliseconds, and "white", "black" or "" for the clock that runs. While one does, this is
    /// brought up to date every second.
    #[zbus(property)]
    fn clocks(&self) -> (u64, u64, &str) {
        self.desk.status.borrow().clocks
    }

    /// Who plays White and Black: "human", "engine" or "online".
    #[zbus(property)]
    fn players(&self) -> (&str, &str) {
        self.desk.status.borrow().players
    }

    /// The engine's level, from 1 to 10.
    #[zbus(property)]
    fn level(&self) -> u16 {
        self.desk.status.borrow().level
    }

    /// What White and Black are called, or "".
    #[zbus(property)]
    fn names(&self) -> (String, String) {
        self.desk.status.borrow().names.clone()
    }

    /// What alone speaks for White and for Black: "headset", "program", "client:" and a name from Seats1, or "".
    #[zbus(property)]
    fn holders(&self) -> (String, String) {
        self.desk.status.borrow().holders()
    }

    /// The side that the question is for, or "" if either may answer.
    #[zbus(property)]
    fn addressee(&self) -> &str {
        self.desk.status.borrow().addressee
    }

    /// Whether the game goes on without the gantry, so that Pieces no longer follows Fen.
    #[zbus(property)]
    fn without_gantry(&self) -> bool {
        self.desk.status.borrow().without_gantry
    }

    /// The settings that can be changed by voice, by their keys in game.toml.
    #[zbus(property)]
    fn settings(&self) -> HashMap<String, String> {
        self.desk.status.borrow().settings.clone()
    }

    /// What the board has in the place of a game: "puzzle", "mistake", "recorded", "dictation", or "".
    #[zbus(property)]
    fn activity(&self) -> &str {
        self.desk.status.borrow().activity
    }

    /// The review that is being made, or else the last, as JSON. It is empty if there is none.
    #[zbus(property)]
    fn analysis(&self) -> String {
        self.desk.status.borrow().analysis()
    }

    /// Where games and puzzles are kept. It is empty if nothing is stored.
    #[zbus(property(emits_changed_signal = "const"))]
    fn state_folder(&self) -> String {
        let folder = self.library.0.as_ref().and_then(|state| std::path::absolute(state).ok());
        folder.unwrap_or_default().display().to_string()
    }

    /// Where the token for Lichess is read from. It is empty if nothing is stored.
    #[zbus(property(emits_changed_signal = "const"))]
    fn lichess_token_file(&self) -> String {
        let file = self.library.0.as_ref().and_then(|state| std::path::absolute(state.join(TOKEN_FILE)).ok());
        file.unwrap_or_default().display().to_string()
    }

    /// The physical piece in each occupied cell, as a letter of FEN or "?" if unknown. It lags behind Fen while the
    /// gantry works.
    #[zbus(property)]
    fn pieces(&self) -> HashMap<String, String> {
        self.desk.status.borrow().pieces.clone()
    }

    /// The pieces that a hand is asked to bring, by their cells, while Question is "put" or "fetch".
    #[zbus(property)]
    fn wanted(&self) -> HashMap<String, String> {
        self.desk.status.borrow().wanted.clone()
    }

    /// The words for a screen to show: LastSaid with the open question, or words in passing such as a menu's offer.
    #[zbus(property)]
    fn caption(&self) -> String {
        self.desk.status.borrow().caption.clone()
    }

    /// What the board said last.
    #[zbus(property)]
    fn last_said(&self) -> String {
        self.desk.status.borrow().last_said.clone()
    }

    /// Whether the board's voice is sounding. Poll it.
    #[zbus(property(emits_changed_signal = "false"))]
    fn speaking(&self) -> bool {
        self.floor.is_the_boards()
    }

    /// What is amiss but does not stop play, such as a missing microphone: a sentence each.
    #[zbus(property)]
    fn notices(&self) -> Vec<String> {
        self.desk.status.borrow().notices.clone()
    }

    /// The board says something.
    #[zbus(signal)]
    pub async fn said(emitter: &SignalEmitter<'_>, text: &str) -> zbus::Result<()>;

    /// All that one event has given the voice. Each has its kind: "chime" with its name, or with its text "essential",
    /// "reply", which the next event makes stale, or "urgent", which goes first.
    #[zbus(signal)]
    pub async fn uttered(emitter: &SignalEmitter<'_>, utterances: Vec<(&str, &str)>) -> zbus::Result<()>;

    /// The microphone caught something that was meant for the board.
    #[zbus(signal)]
    pub async fn heard(emitter: &SignalEmitter<'_>, words: &str) -> zbus::Result<()>;

    /// It caught a whistle.
    #[zbus(signal)]
    pub async fn whistled(emitter: &SignalEmitter<'_>) -> zbus::Result<()>;

    /// A move was accepted, and led to that position.
    #[zbus(signal)]
    pub async fn moved(emitter: &SignalEmitter<'_>, uci: &str, san: &str, fen: &str) -> zbus::Result<()>;

    /// A move or a command was turned down.
    #[zbus(signal)]
    pub async fn refused(emitter: &SignalEmitter<'_>, reason: &str) -> zbus::Result<()>;

    /// The board waits for an answer. See Question and Offers.
    #[zbus(signal)]
    pub async fn asked(emitter: &SignalEmitter<'_>, question: &str, offers: Vec<String>) -> zbus::Result<()>;

    /// Someone in an online game has written something. Show it as plain text.
    #[zbus(signal)]
    pub async fn chat(emitter: &SignalEmitter<'_>, from: &str, text: &str) -> zbus::Result<()>;

    /// Someone wants their screen to show the board from the other side: the caller with this unique name on the bus,
    /// the client of Seats1 with this name, or with "" someone at the table.
    #[zbus(signal)]
    pub async fn flipped(emitter: &SignalEmitter<'_>, by: &str) -> zbus::Result<()>;

    /// The game has ended, for a reason such as "checkmate".
    #[zbus(signal)]
    pub async fn over(emitter: &SignalEmitter<'_>, result: &str, reason: &str) -> zbus::Result<()>;
}
