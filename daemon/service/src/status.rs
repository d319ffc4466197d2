//! The values of Game1's properties. The game's types become words here.

use std::collections::{BTreeMap, HashMap};

use cyberchess_game::english::says::{label, reason_for};
use cyberchess_game::io::Source;
use cyberchess_game::message::{Message, Notice};
use cyberchess_game::prompt::{Choice, Prompt};
use cyberchess_game::rules;
use cyberchess_game::session::{Analysed, View};
use cyberchess_game::settings::{Choices, Spelling};
use serde_json::{Value, json};
use shakmaty::{ByColor, Color};
use zbus::Variant;

/// The introspection XML describes them.
#[derive(Clone, Default)]
pub struct Status {
    pub fen: String,
    pub legal_moves: Vec<String>,
    pub history: Vec<String>,
    pub result: &'static str,
    pub state: &'static str,
    pub question: &'static str,
    pub offers: Vec<String>,
    pub choices: Vec<(String, String)>,
    pub setting_up: bool,
    pub time_control: String,
    pub clocks: (u64, u64, &'static str),
    pub players: (&'static str, &'static str),
    pub level: u16,
    pub names: (String, String),
    pub holders: ByColor<Option<Source>>,
    pub addressee: &'static str,
    pub without_gantry: bool,
    pub settings: HashMap<String, String>,
    pub activity: &'static str,
    /// It is long, so it becomes JSON only when it is read or has changed.
    analysed: Option<Analysed>,
    pub pieces: HashMap<String, String>,
    pub wanted: HashMap<String, String>,
    pub last_said: String,
    pub caption: String,
    pub notices: Vec<String>,
}

impl Status {
    /// `notices` are those that the session knows nothing of.
    pub fn new(view: View, notices: Vec<Notice>) -> Self {
        let prompt = view.prompt.as_ref();
        let wanted = if let Some(Prompt::Trouble(trouble)) = prompt { trouble.wanted() } else { BTreeMap::new() };
        let millis = view.time_left.map(|left| left.as_millis() as u64);
        let names = view.names.map(|name| name.map(String::from).unwrap_or_default());
        let with_code = |choice: &Choice| Some((choice.command().code()?, label(*choice)));
        Self {
            result: view.result(),
            state: view.state.into(),
            question: prompt.and_then(|prompt| prompt.name()).unwrap_or_default(),
            offers: prompt.iter().flat_map(|prompt| prompt.offers()).copied().map(rules::uci).collect(),
            choices: view.choices.iter().filter_map(with_code).collect(),
            setting_up: view.setting_up,
            time_control: view.time_control.to_string(),
            clocks: (millis.white, millis.black, name_of(view.running)),
            players: (view.players.white.into(), view.players.black.into()),
            level: view.level,
            names: (names.white, names.black),
            holders: view.holders,
            addressee: name_of(view.asked),
            without_gantry: view.without_gantry,
            settings: by_key(&view.spoken_settings),
            activity: view.activity,
            analysed: view.analysed,
            pieces: view.pieces.iter().map(|(cell, piece)| (cell.to_string(), piece.to_string())).collect(),
            wanted: wanted.iter().map(|(cell, piece)| (cell.to_string(), piece.char().to_string())).collect(),
            notices: notices.iter().chain(&view.notices).map(|notice| notice.words(Spelling::Letters)).collect(),
            fen: view.fen,
            legal_moves: view.legal_moves,
            history: view.history,
            last_said: view.last_said,
            caption: view.caption,
        }
    }

    pub fn holders(&self) -> (String, String) {
        let named = self.holders.map(|holder| match holder {
            Some(Source::Page(client)) => format!("client:{}", String::from(client)),
            Some(Source::Program(_)) => "program".into(),
            Some(_) => "headset".into(),
            None => String::new(),
        });
        (named.white, named.black)
    }

    pub fn analysis(&self) -> String {
        self.analysed.as_ref().map(as_json).unwrap_or_default()
    }

    /// The properties that differ from `old`.
    pub fn changes_since(&self, old: &Self) -> HashMap<&'static str, Variant<'static>> {
        let mut changes = HashMap::new();
        macro_rules! compare {
            ($($name:literal => $field:ident),*) => {$(
                if self.$field != old.$field {
                    changes.insert($name, self.$field.to_owned().into());
                }
            )*};
        }
        compare!("Fen" => fen, "LegalMoves" => legal_moves, "History" => history, "Result" => result);
        compare!("State" => state, "Question" => question, "Offers" => offers);
        compare!("Choices" => choices, "SettingUp" => setting_up, "TimeControl" => time_control, "Clocks" => clocks);
        compare!("Players" => players, "Level" => level, "Pieces" => pieces, "Wanted" => wanted);
        compare!("LastSaid" => last_said, "Caption" => caption, "Notices" => notices);
        compare!("Activity" => activity, "Names" => names, "Addressee" => addressee);
        compare!("WithoutGantry" => without_gantry, "Settings" => settings);
        if self.holders != old.holders {
            changes.insert("Holders", self.holders().into());
        }
        if self.analysed != old.analysed {
            changes.insert("Analysis", self.analysis().into());
        }
        changes
    }
}

fn name_of(side: Option<Color>) -> &'static str {
    side.map_or("", |side| side.fold_wb("white", "black"))
}

fn by_key(settings: &Choices) -> HashMap<String, String> {
    let Value::Object(values) = json!(settings) else { return HashMap::new() };
    values
        .into_iter()
        .map(|(key, value)| (key, value.as_str().map_or_else(|| value.to_string(), String::from)))
        .collect()
}

fn as_json(analysed: &Analysed) -> String {
    let value = match analysed {
        Analysed::Partly(progress) => json!({ "progress": progress }),
        Analysed::Wholly(report) => json!({
            "progress": 100,
            "start": rules::fen(report.game.start()),
            "accuracy": { "white": report.accuracy().white, "black": report.accuracy().black },
            "moments": Vec::from_iter(report.moments().iter().map(|judged| judged.ply + 1)),
            "plies": report.lines(|judged| reason_for(judged, Spelling::Letters)),
        }),
    };
    value.to_string()
}
