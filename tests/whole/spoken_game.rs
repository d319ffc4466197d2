//! A whole game by voice, through ALSA, both services and a real bus.

use std::fs::File;
use std::io::Write;
use std::time::Duration;

use cyberchess_dbus::Inbox;
use cyberchess_dbus::game::{self, GameProxy, GameSignal};
use cyberchess_game::words::listening::nato_words;
use cyberchess_speech::audio::{RATE, read_clip};

use crate::bus::{PrivateBus, patiently};
use crate::support::record;

/// The samples that the board reads at once. The file plug-in must never get part of a read.
pub const PERIOD: usize = RATE / 50;

/// More samples than the board waits for a speaker to go on.
pub const LONGEST_WAIT: usize = 160 * PERIOD;

/// Someone at the microphone.
pub struct Player<'a> {
    bus: &'a PrivateBus,
    microphone: File,
    pub game: GameProxy<'static>,
    pub signals: Inbox<GameSignal>,
    pub questions: Vec<String>,
}

impl<'a> Player<'a> {
    /// Makes the default ALSA device a pipe for capture, and a file for playback.
    pub async fn plug_in(bus: &'a PrivateBus) -> Self {
        nix::unistd::mkfifo(&bus.path("microphone"), nix::sys::stat::Mode::S_IRWXU).unwrap();
        let devices = r#"pcm.default { type asym
            capture.pcm { type file; slave.pcm { type null }; file "/dev/null"; infile "microphone"; format raw }
            playback.pcm { type file; slave.pcm { type null }; file "speaker.raw"; format raw } }"#;
        std::fs::write(bus.path("asound.conf"), devices).unwrap();
        Self {
            microphone: File::options().read(true).write(true).open(bus.path("microphone")).unwrap(),
            game: game::connect(&bus.connection).await.unwrap(),
            signals: Inbox::open(&bus.connection).await.unwrap(),
            questions: Vec::new(),
            bus,
        }
    }

    /// Plays whole periods into the microphone.
    pub fn send(&mut self, samples: &[i16]) {
        for period in samples.chunks(2 * PERIOD) {
            self.microphone
                .write_all(&period.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>())
                .unwrap();
        }
    }

    pub async fn await_silence(&self) {
        while self.game.speaking().await.unwrap() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    /// Waits for the board to be still and silent, and forgets what it has signalled.
    pub async fn await_quiet(&mut self) {
        patiently(self.game.wait_until("at-rest")).await.unwrap();
        self.await_silence().await;
        while self.signals.try_next().is_some() {}
    }

    /// Waits for the board to be still and silent, speaks, and returns all that this leads to.
    pub async fn say(&mut self, text: &str) -> Vec<GameSignal> {
        self.await_quiet().await;
        println!("saying \"{text}\"");
        let mut samples = [vec![0; RATE], read_clip(&record(&self.bus.path(""), text)).unwrap()].concat();
        samples.resize(samples.len().next_multiple_of(PERIOD) + LONGEST_WAIT, 0);
        self.send(&samples);
        let heard = patiently(self.signals.next()).await;
        self.game.wait(0.0).await.unwrap();
        heard.into_iter().chain(std::iter::from_fn(|| self.signals.try_next())).collect()
    }

    /// Says a command, and returns the board's words.
    pub async fn tell(&mut self, text: &str) -> String {
        let signals = self.say(text).await;
        let words = |signal| if let GameSignal::Said { text } = signal { Some(text) } else { None };
        signals.into_iter().filter_map(words).collect::<Vec<_>>().join(" ")
    }

    /// Says a move, and answers by voice until the board has made the one that was meant.
    pub async fn play(&mut self, text: &str, meant: &str) {
        let spell = |symbol| {
            nato_words().iter().find(|word| word.starts_with(symbol)).map_or(format!("{symbol}"), ToString::to_string)
        };
        let restated = meant.chars().map(spell).collect::<Vec<_>>().join(" ");
        let mut next = text;
        for _ in 0..4 {
            let signals = self.say(next).await;
            next = &restated;
            for signal in signals {
                match signal {
                    GameSignal::Moved { uci, .. } => return assert_eq!(uci, meant),
                    GameSignal::Asked { question, offers } => {
                        self.questions.push(question);
                        next = offers
                            .iter()
                            .position(|offer| offer == meant)
                            .map_or("no", |place| ["yes", "the second one"][place]);
                    }
                    _ => {}
                }
            }
        }
        panic!("the board does not get \"{text}\": {}", self.game.last_said().await.unwrap());
    }
}

#[tokio::test]
async fn from_welcome_to_farewell_with_a_capture_castling_a_question_and_mate() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    let _services = (bus.start_board().await, bus.start_game().await);
    player.await_quiet().await;
    assert!(player.game.last_said().await.unwrap().starts_with("Welcome to CyberChess. Do you want a clock?"));
    for answer in ["per player", "ninety minutes", "increment", "thirty seconds"] {
        player.say(answer).await;
    }
    assert_eq!(player.game.time_control().await.unwrap(), "90+30");
    for (text, meant) in [
        ("pawn echo two to echo four", "e2e4"),
        ("E seven to E five", "e7e5"),
        ("N G one to F three", "g1f3"),
        ("foxtrot six", "f7f6"),
        ("knight takes E five", "f3e5"),
        ("pawn takes echo five", "f6e5"),
        ("bishop F one to C four", "f1c4"),
        ("knight C six", "b8c6"),
        ("castle kingside", "e1g1"),
        ("knight echo seven", "g8e7"),
        ("queen F three", "d1f3"),
        ("H seven to H six", "h7h6"),
        ("queen to foxtrot seven", "f3f7"),
    ] {
        player.play(text, meant).await;
    }
    patiently(player.game.wait_until("at-rest")).await.unwrap();

    assert!(player.questions.contains(&"move".into()), "two knights could go to e7");
    assert_eq!(player.game.result().await.unwrap(), "1-0");
    assert_eq!(player.game.last_said().await.unwrap(), "White queen f3 to f7. Checkmate. White wins.");
    let squares = "r1bqkb1r/ppppnQp1/2n4p/4p3/2B1P3/8/PPPP1PPP/RNB2RK1";
    assert_eq!(bus.true_position().await, (squares.into(), "Np".into()));
    player.say("switch off").await;
    assert_eq!(player.game.last_said().await.unwrap(), "I am going to sleep. Say \"wake up\" to go on.");
    assert_eq!(player.game.state().await.unwrap(), "asleep");
    player.await_silence().await;
    let spoken = std::fs::read(bus.path("speaker.raw")).unwrap();
    let loud =
        spoken.chunks_exact(2).filter(|sample| i16::from_le_bytes([sample[0], sample[1]]).unsigned_abs() > 1_000);
    assert!(loud.count() > RATE / 2, "the ending was not spoken");
}

#[tokio::test]
async fn a_game_between_two_named_players_is_played_to_mate_and_then_found_by_voice() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    for introduction in ["Sam plays white", "kilo india mike plays black"] {
        player.tell(introduction).await;
    }
    assert_eq!(
        player.game.inner().get_property::<(String, String)>("Names").await.unwrap(),
        ("Sam".into(), "Kim".into())
    );
    for (text, meant) in [
        ("pawn echo two to echo four", "e2e4"),
        ("foxtrot six", "f7f6"),
        ("delta two to delta four", "d2d4"),
        ("golf seven to golf five", "g7g5"),
        ("queen to hotel five", "d1h5"),
    ] {
        player.play(text, meant).await;
    }
    player.await_quiet().await;
    assert_eq!(player.game.result().await.unwrap(), "1-0");
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/ppppp2p/5p2/6pQ/3PP3/8/PPP2PPP/RNB1KBNR");

    // The day is left out, as a run may pass midnight.
    let found = player.tell("my last game against Kim").await;
    assert!(found.starts_with("Game 1: Sam against Kim, ") && found.contains(". Sam won, in 3 moves."), "{found}");
    assert_eq!(player.tell("my score against Kim").await, "Sam against Kim: 1 won, 0 lost, 0 drawn.");
}
