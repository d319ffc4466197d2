//! What the runner is sent, by clients and by the tasks around it.

use std::time::Duration;

use cyberchess_dbus::Result;
use cyberchess_dbus::game::Condition;
use cyberchess_game::io::Input;
use cyberchess_speech::{News, Remote, Utterance, VoiceError};
use tokio::sync::oneshot;

use crate::lichess::Report;

pub type Reply<T = ()> = oneshot::Sender<Result<T>>;

/// Something for the runner to see to.
pub enum Message {
    Input(Input, Reply),
    Wait(Duration, Reply),
    WaitUntil(Condition, Reply),
    Clip(Vec<i16>, Reply),
    Remote(Remote, Reply),
    Pronounce(Utterance, Reply<Vec<i16>>),
    Pgn(Reply<String>),
    Positions(Reply<Vec<String>>),
    /// Whether another program has the microphone.
    Lend(bool),
    /// An input that nobody waits on.
    Event(Input),
    Lichess(Report),
    Listener(News),
    Spoken(Option<VoiceError>),
}
