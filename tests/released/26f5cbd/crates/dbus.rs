//! The crate in `dbus/`, apart from its proxies.

use std::collections::BTreeMap;
use std::time::Duration;

use cyberchess_dbus::board::{self, BoardSignal, Cause, Event, JobId, Outcome, State, WireLight};
use cyberchess_dbus::game::{self, Condition, GameSignal, Snapshot};
use cyberchess_dbus::{Bus, Error, Inbox, Result, Signal, builder, sim};
use cyberchess_table::{Cell, CellSet, Gesture, Scene, Seat};
use strum::VariantNames;
use zbus::connection::Builder;
use zbus::{Connection, DBusError, Message};

use super::{assert_words, is_error, is_plain, is_small};

const _: () = {
    is_small::<(Bus, State, Outcome, Cause, Condition)>();
    is_plain::<(Event, BoardSignal, GameSignal, Snapshot)>();
    is_error::<Error>();

    let _: fn(JobId) -> u32 = |job| job;
    let _: fn(WireLight) -> (String, String, String) = |light| light;
    let _: fn(builder::Lateness) -> (f64, f64, f64) = |lateness| lateness;
    let _: fn(sim::TruePiece) -> (String, String, f64, f64) = |piece| piece;
    let _: fn(Result<u8>) -> std::result::Result<u8, Error> = |result| result;

    let _: fn(Bus) -> Builder<'static> = Bus::builder;
    let _: fn() -> [Builder<'static>; 2] = cyberchess_dbus::peer_to_peer;
    let _: [fn(zbus::Error) -> Error; 2] = [Error::ZBus, Error::from];
    let _: fn(&str) -> Result<Cell> = board::parse_cell;
    let _: fn(&[String]) -> Result<CellSet> = board::parse_cells;
    let _: fn(&[&'static str]) -> Result<CellSet> = board::parse_cells;
    let _: fn(&[WireLight]) -> Result<Scene> = board::parse_scene;
    let _: fn(&Scene) -> Vec<WireLight> = board::wire_scene;
    let _: fn(&Message) -> zbus::Result<Snapshot> = |message| message.body().deserialize();
};

#[expect(dead_code, reason = "it only has to compile")]
mod signatures {
    use super::*;

    struct OwnSignal;

    impl Signal for OwnSignal {
        const INTERFACE: &'static str = "org.example.Own";

        fn parse(_: &str, _: &Message) -> Option<Self> {
            None
        }
    }

    async fn functions(connection: &Connection, client: &str) -> zbus::Result<()> {
        let () = cyberchess_dbus::claim_name(connection, "org.example.Own").await?;
        let () = cyberchess_dbus::departure(connection, client).await?;
        let mut inbox: Inbox<OwnSignal> = Inbox::open(connection).await?;
        let _: Option<OwnSignal> = inbox.next().await;
        let _: Option<OwnSignal> = inbox.try_next();
        let _: u8 = inbox.during(async { 0_u8 }).await;
        Ok(())
    }

    fn board_signal(signal: BoardSignal) {
        let _: Duration = signal.time;
        match signal.event {
            Event::StateChanged { state, reason, .. } => takes::<(State, String)>((state, reason)),
            Event::OccupancyChanged { occupied, cause, .. } => takes::<(CellSet, Cause)>((occupied, cause)),
            Event::Carried { job, from, to, .. } => takes::<(JobId, Cell, Cell)>((job, from, to)),
            Event::ClaimChanged { claimed, .. } => takes::<bool>(claimed),
            Event::JobEnded { job, outcome, reason, .. } => takes::<(JobId, Outcome, String)>((job, outcome, reason)),
            Event::Gestured { glove, gesture, .. } => takes::<(Seat, Gesture)>((glove, gesture)),
            _ => takes(Event::Pressed),
        }
    }

    fn game_signal(signal: GameSignal) {
        match signal {
            GameSignal::Said { text, .. } => takes::<String>(text),
            GameSignal::Heard { words, .. } => takes::<String>(words),
            GameSignal::Moved { uci, san, fen, .. } => takes::<[String; 3]>([uci, san, fen]),
            GameSignal::Refused { reason, .. } => takes::<String>(reason),
            GameSignal::Asked { question, offers, .. } => takes::<(String, Vec<String>)>((question, offers)),
            GameSignal::Chat { from, text, .. } => takes::<[String; 2]>([from, text]),
            GameSignal::Over { result, reason, .. } => takes::<[String; 2]>([result, reason]),
            _ => takes(GameSignal::Whistled),
        }
    }

    fn snapshot() {
        let game = Snapshot::default();
        let _: serde_json::Value = serde_json::json!(game);
        let _: [String; 6] = [game.fen, game.result, game.state, game.question, game.time_control, game.last_said];
        let _: [Vec<String>; 4] = [game.legal_moves, game.history, game.answers, game.notices];
        let _: bool = game.setting_up;
        let _: (u64, u64, String) = game.clocks;
        let _: (String, String) = game.players;
        let _: u16 = game.level;
        let _: BTreeMap<String, String> = game.pieces;
    }

    fn takes<T>(_: T) {}
}

#[test]
fn names() {
    assert_eq!([board::NAME, BoardSignal::INTERFACE], ["org.cyberchess.Board1"; 2]);
    assert_eq!([game::NAME, GameSignal::INTERFACE], ["org.cyberchess.Game1"; 2]);
    assert_eq!([board::PATH, game::PATH], ["/org/cyberchess/Board1", "/org/cyberchess/Game1"]);
    assert_eq!(game::TOKEN_FILE, "lichess-token");
    assert_eq!([false, true].map(Bus::from_flag), [Bus::System, Bus::Session]);
    assert_eq!([Bus::System.to_string(), Bus::Session.to_string()], ["system", "session"]);
}

#[test]
fn words() {
    assert_words(&[
        (State::Unhomed, "unhomed"),
        (State::Homing, "homing"),
        (State::Idle, "idle"),
        (State::Moving, "moving"),
        (State::Mending, "mending"),
        (State::Fault, "fault"),
    ]);
    assert_words(&[
        (Outcome::Done, "done"),
        (Outcome::Cancelled, "cancelled"),
        (Outcome::Stopped, "stopped"),
        (Outcome::Interrupted, "interrupted"),
        (Outcome::PieceLost, "piece-lost"),
        (Outcome::Fault, "fault"),
    ]);
    assert_words(&[(Cause::Gantry, "gantry"), (Cause::Hand, "hand")]);
    for (condition, word) in [(Condition::Carried, "carried"), (Condition::AtRest, "at-rest")] {
        assert_eq!(<&str>::from(condition), word);
        assert_eq!(word.parse(), Ok(condition));
        assert!(Condition::VARIANTS.contains(&word));
    }
}

#[test]
fn errors() {
    let sentence = || String::from("Why.");
    for (error, name) in [
        (Error::invalid("Why."), "InvalidArgument"),
        (Error::InvalidArgument(sentence()), "InvalidArgument"),
        (Error::NotHomed(sentence()), "NotHomed"),
        (Error::NoPiece(sentence()), "NoPiece"),
        (Error::CellTaken(sentence()), "CellTaken"),
        (Error::Stranded(sentence()), "Stranded"),
        (Error::Busy(sentence()), "Busy"),
        (Error::Unavailable(sentence()), "Unavailable"),
        (Error::NotUnderstood(sentence()), "NotUnderstood"),
        (Error::IllegalMove(sentence()), "IllegalMove"),
        (Error::AmbiguousMove(sentence()), "AmbiguousMove"),
        (Error::Stale(sentence()), "Stale"),
        (Error::GameOver(sentence()), "GameOver"),
        (Error::NotNow(sentence()), "NotNow"),
    ] {
        assert_eq!(error.name().as_str(), format!("org.cyberchess.Error.{name}"));
        assert_eq!(error.to_string(), sentence());
    }
}
