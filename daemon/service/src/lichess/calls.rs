//! The requests that wishes come to.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::remote::Act;
use cyberchess_game::words::Rival;
use cyberchess_game::{rules, wording};

use super::LichessConfig;
use super::wire::is_name;

const HIGHEST_LEVEL: u16 = 8;

/// What a call is for, which decides what becomes of it when it ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Account,
    Events,
    Game,
    /// A seek or a challenge, which lives as long as its connection.
    Search,
    /// One that makes a game at once.
    Start,
    Act,
}

#[derive(Clone, Debug)]
pub struct Call {
    pub role: Role,
    pub path: String,
    /// With one it is a POST.
    pub form: Option<Vec<(&'static str, String)>>,
}

impl Call {
    fn get(role: Role, path: impl Into<String>) -> Self {
        Self { role, path: path.into(), form: None }
    }

    fn post(role: Role, path: impl Into<String>, form: Vec<(&'static str, String)>) -> Self {
        Self { role, path: path.into(), form: Some(form) }
    }

    pub fn logging_in() -> [Self; 2] {
        [Self::get(Role::Account, "account"), Self::get(Role::Events, "stream/event")]
    }

    pub fn game(id: &str) -> Self {
        Self::get(Role::Game, format!("board/game/stream/{id}"))
    }

    pub fn answer(id: &str, accepted: bool) -> Self {
        Self::post(Role::Start, format!("challenge/{id}/{}", if accepted { "accept" } else { "decline" }), Vec::new())
    }

    pub fn act(game: &str, act: Act) -> Self {
        let answer = |yes| if yes { "yes" } else { "no" };
        let action = match act {
            Act::Move(chosen) => format!("move/{}", rules::uci(chosen)),
            Act::Resign => "resign".into(),
            Act::Abort => "abort".into(),
            Act::Draw(yes) => format!("draw/{}", answer(yes)),
            Act::TakeBack(yes) => format!("takeback/{}", answer(yes)),
            Act::ClaimVictory => "claim-victory".into(),
        };
        Self::post(Role::Act, format!("board/game/{game}/{action}"), Vec::new())
    }

    /// The call and a sentence that tells of it, or one on why there is none.
    pub fn play(rival: Rival, config: &LichessConfig) -> Result<(Self, String), String> {
        let (each, increment) = clock(config)?;
        match rival {
            Rival::Anyone => {
                let (time, rated) = ((f64::from(each) / 60.0).to_string(), config.rated.to_string());
                let form = vec![("time", time), ("increment", increment.to_string()), ("rated", rated)];
                let terms = wording::time_control(config.clock);
                Ok((
                    Self::post(Role::Search, "board/seek", form),
                    format!("I am seeking a game of {terms}. Say \"cancel\" to stop."),
                ))
            }
            Rival::Computer(level) => {
                let level = level.unwrap_or(1).clamp(1, HIGHEST_LEVEL);
                let call =
                    Self::post(Role::Start, "challenge/ai", with_clock(config, vec![("level", level.to_string())])?);
                Ok((call, format!("I am challenging Lichess's computer, at level {level}.")))
            }
            Rival::Friend(number) => {
                let name = config.friends.get(usize::from(number).wrapping_sub(1));
                Self::challenge(
                    name.ok_or(format!("There is no friend {number}. Name your friends in lichess.friends."))?,
                    config,
                )
            }
        }
    }

    pub fn challenge(name: &str, config: &LichessConfig) -> Result<(Self, String), String> {
        if !is_name(name) {
            return Err("A name on Lichess has up to 40 letters, digits, hyphens and underscores.".into());
        }
        let form = with_clock(config, vec![("rated", config.rated.to_string()), ("keepAliveStream", "true".into())])?;
        Ok((
            Self::post(Role::Search, format!("challenge/{name}"), form),
            format!("I am challenging {name}. Say \"cancel\" to stop."),
        ))
    }
}

fn clock(config: &LichessConfig) -> Result<(u32, u32), String> {
    match config.clock {
        TimeControl::Fischer { each, increment } => Ok((each, increment)),
        _ => Err("Set lichess.clock to minutes and an increment, such as 15+10.".into()),
    }
}

fn with_clock(
    config: &LichessConfig,
    mut form: Vec<(&'static str, String)>,
) -> Result<Vec<(&'static str, String)>, String> {
    let (each, increment) = clock(config)?;
    form.extend([("clock.limit", each.to_string()), ("clock.increment", increment.to_string())]);
    Ok(form)
}
