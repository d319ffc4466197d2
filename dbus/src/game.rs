//! `org.cyberchess.Game1`: the game, and the dialogue with its players.

use std::collections::BTreeMap;

use zbus::{Connection, Message};

use crate::Signal;

/// The service's name, and its interface's.
pub const NAME: &str = "org.cyberchess.Game1";
/// The object's path.
pub const PATH: &str = "/org/cyberchess/Game1";
/// What `ListSaves` and `ListArchive` say of a file that cannot be read.
pub const UNREADABLE: &str = "unreadable";
/// The file in the service's state folder that holds the token for Lichess, which never crosses the bus.
pub const TOKEN_FILE: &str = "lichess-token";
/// The kind of an utterance that is a tune.
pub const CHIME: &str = "chime";

#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use std::collections::HashMap;

    use crate::Result;

    #[zbus::proxy(
        interface = "org.cyberchess.Game1",
        default_service = "org.cyberchess.Game1",
        default_path = "/org/cyberchess/Game1"
    )]
    pub trait Game {
        fn new_game(&self) -> Result<()>;
        fn start_game(&self, terms: &HashMap<String, String>) -> Result<()>;
        #[zbus(name = "Move")]
        fn play(&self, words: &str) -> Result<()>;
        fn say(&self, words: &str) -> Result<()>;
        fn say_at(&self, fen: &str, side: &str, words: &str) -> Result<()>;
        fn command(&self, fen: &str, side: &str, code: &str) -> Result<()>;
        fn hold_sides(&self, sides: &[&str]) -> Result<()>;
        fn set_up(&self, fen: &str) -> Result<()>;
        fn assume(&self, fen: &str) -> Result<()>;
        fn review(&self, fen: &str, moves: &[String]) -> Result<()>;
        fn review_pgn(&self, text: &str, number: u32) -> Result<()>;
        fn set_clock(&self, control: &str) -> Result<()>;
        fn set_players(&self, white: &str, black: &str, level: u16) -> Result<()>;
        fn reload_lichess_token(&self) -> Result<()>;
        fn challenge(&self, user: &str) -> Result<()>;
        fn save(&self, slot: u32) -> Result<()>;
        fn load(&self, slot: u32) -> Result<()>;
        fn list_saves(&self) -> Result<Vec<(u32, String)>>;
        fn unfinished_game(&self) -> Result<String>;
        fn export_save(&self, slot: u32) -> Result<String>;
        fn import_save(&self, json: &str) -> Result<u32>;
        fn list_archive(&self) -> Result<Vec<(u32, String)>>;
        fn archived_game(&self, number: u32) -> Result<String>;
        fn pgn(&self) -> Result<String>;
        fn positions(&self) -> Result<Vec<String>>;
        fn listen(&self, microphone: &str, side: &str, over: &str, rate: u32, samples: &[i16]) -> Result<()>;
        fn pronounce(&self, kind: &str, text: &str) -> Result<Vec<i16>>;
        fn set_whistle(&self, low: u16, high: u16) -> Result<()>;
        fn lend_microphone(&self) -> Result<()>;
        fn hear(&self, samples: &[i16]) -> Result<()>;
        fn wait(&self, seconds: f64) -> Result<()>;
        fn wait_until(&self, condition: &str) -> Result<()>;
        fn web_link(&self) -> Result<String>;

        #[zbus(property)]
        fn fen(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn legal_moves(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn history(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn result(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn state(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn question(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn offers(&self) -> zbus::Result<Vec<String>>;
        #[zbus(property)]
        fn choices(&self) -> zbus::Result<Vec<(String, String)>>;
        #[zbus(property)]
        fn setting_up(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn time_control(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn clocks(&self) -> zbus::Result<(u64, u64, String)>;
        #[zbus(property)]
        fn players(&self) -> zbus::Result<(String, String)>;
        #[zbus(property)]
        fn level(&self) -> zbus::Result<u16>;
        #[zbus(property)]
        fn holders(&self) -> zbus::Result<(String, String)>;
        #[zbus(property)]
        fn activity(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn analysis(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn state_folder(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn lichess_token_file(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn pieces(&self) -> zbus::Result<HashMap<String, String>>;
        #[zbus(property)]
        fn wanted(&self) -> zbus::Result<HashMap<String, String>>;
        #[zbus(property)]
        fn last_said(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn caption(&self) -> zbus::Result<String>;
        #[zbus(property)]
        fn speaking(&self) -> zbus::Result<bool>;
        #[zbus(property)]
        fn notices(&self) -> zbus::Result<Vec<String>>;
    }
}
pub use proxy::GameProxy;

/// A proxy that asks for each property afresh.
pub async fn connect(connection: &Connection) -> zbus::Result<GameProxy<'static>> {
    GameProxy::builder(connection).cache_properties(zbus::proxy::CacheProperties::No).build().await
}

/// The properties that change, all from the same instant.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, zbus::DeserializeDict, zbus::Type)]
#[zbus(signature = "a{sv}", rename_all = "PascalCase")]
#[expect(missing_docs, reason = "the introspection XML documents the members")]
pub struct Snapshot {
    pub fen: String,
    pub legal_moves: Vec<String>,
    pub history: Vec<String>,
    pub result: String,
    pub state: String,
    pub question: String,
    pub setting_up: bool,
    pub time_control: String,
    pub clocks: (u64, u64, String),
    pub players: (String, String),
    pub level: u16,
    pub pieces: BTreeMap<String, String>,
    pub last_said: String,
    pub notices: Vec<String>,
}

/// What a screen shows of the dialogue.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, zbus::DeserializeDict, zbus::Type)]
#[zbus(signature = "a{sv}", rename_all = "PascalCase")]
#[non_exhaustive]
pub struct Dialogue {
    /// The board's words.
    pub caption: String,
    /// The answers to them: each is a code for `Command`, and its label.
    pub choices: Vec<(String, String)>,
    /// The side that may give them, or "" for either.
    pub addressee: String,
    /// What the players are called.
    pub names: (String, String),
    /// What alone speaks for White and for Black: "headset", "program", "client:" and a name, or "".
    pub holders: (String, String),
    /// What the board has in the place of a game, or "".
    pub activity: String,
    /// Whether the game goes on without the gantry.
    pub without_gantry: bool,
    /// What can be set by voice.
    pub settings: BTreeMap<String, String>,
    /// The last review, as JSON. It is too long to go with each change of the rest.
    #[serde(skip_serializing)]
    pub analysis: String,
}

impl GameProxy<'_> {
    async fn all_properties(&self) -> zbus::Result<Message> {
        let properties = Some("org.freedesktop.DBus.Properties");
        self.inner().connection().call_method(Some(NAME), PATH, properties, "GetAll", &NAME).await
    }

    /// Reads the properties that change in one call.
    pub async fn snapshot(&self) -> zbus::Result<Snapshot> {
        self.all_properties().await?.body().deserialize()
    }

    /// The same, with the dialogue of that instant.
    pub async fn snapshot_and_dialogue(&self) -> zbus::Result<(Snapshot, Dialogue)> {
        let body = self.all_properties().await?.body();
        Ok((body.deserialize()?, body.deserialize()?))
    }

    /// `Command` for whoever has the move, in whatever position.
    pub async fn tell(&self, code: &str) -> crate::Result<()> {
        self.command("", "", code).await
    }
}

/// What `WaitUntil` can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Condition {
    /// The magnet has let go of the last piece that was due to move.
    Carried,
    /// The reeds have confirmed it too, and nothing more will happen by itself.
    AtRest,
}

/// Something that happened in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum GameSignal {
    /// The board says `text`.
    Said { text: String },
    /// The microphone caught `words`.
    Heard { words: String },
    /// It caught a whistle.
    Whistled,
    /// A move was accepted, and led to `fen`.
    Moved { uci: String, san: String, fen: String },
    /// A move or a command was turned down.
    Refused { reason: String },
    /// The board waits for an answer to `question`, and proposes the moves in `offers`.
    Asked { question: String, offers: Vec<String> },
    /// The user `from` has written some `text` in an online game.
    Chat { from: String, text: String },
    /// A screen is to be turned round, as asked `by` a caller, a client, or with no name someone at the table.
    Flipped { by: String },
    /// The game has ended.
    Over { result: String, reason: String },
}

impl Signal for GameSignal {
    const INTERFACE: &'static str = NAME;

    fn parse(member: &str, message: &Message) -> Option<Self> {
        let body = message.body();
        match member {
            "Said" => body.deserialize().map(|text| Self::Said { text }),
            "Heard" => body.deserialize().map(|words| Self::Heard { words }),
            "Whistled" => Ok(Self::Whistled),
            "Moved" => body.deserialize().map(|(uci, san, fen)| Self::Moved { uci, san, fen }),
            "Refused" => body.deserialize().map(|reason| Self::Refused { reason }),
            "Asked" => body.deserialize().map(|(question, offers)| Self::Asked { question, offers }),
            "Chat" => body.deserialize().map(|(from, text)| Self::Chat { from, text }),
            "Flipped" => body.deserialize().map(|by| Self::Flipped { by }),
            "Over" => body.deserialize().map(|(result, reason)| Self::Over { result, reason }),
            _ => return None,
        }
        .ok()
    }
}

/// All that one event has given the board's voice, each with its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Uttered(pub Vec<(String, String)>);

impl Signal for Uttered {
    const INTERFACE: &'static str = NAME;

    fn parse(member: &str, message: &Message) -> Option<Self> {
        (member == "Uttered").then(|| message.body().deserialize().ok().map(Self)).flatten()
    }
}
