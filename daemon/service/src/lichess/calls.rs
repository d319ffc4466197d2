//! The calls that the game's requests come to.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::remote::{Act, Opponent, ServerFault, ServerNotice};
use cyberchess_game::rules;
use cyberchess_game::words::Rival;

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

    /// The call and what to tell of it, or why there is none.
    pub fn play(rival: Rival, config: &LichessConfig) -> Result<(Self, ServerNotice), ServerFault> {
        let (each, increment) = clock(config)?;
        match rival {
            Rival::Anyone => {
                let (time, rated) = ((f64::from(each) / 60.0).to_string(), config.rated.to_string());
                let form = vec![("time", time), ("increment", increment.to_string()), ("rated", rated)];
                Ok((Self::post(Role::Search, "board/seek", form), ServerNotice::Seeking(config.clock)))
            }
            Rival::Computer(level) => {
                let level = level.unwrap_or(1).clamp(1, HIGHEST_LEVEL);
                let call =
                    Self::post(Role::Start, "challenge/ai", with_clock(config, vec![("level", level.to_string())])?);
                Ok((call, ServerNotice::Challenging(Opponent::Computer(level.into()))))
            }
            Rival::Friend(number) => {
                let name = config.friends.get(usize::from(number).wrapping_sub(1));
                Self::challenge(name.ok_or(ServerFault::NoSuchFriend(number))?, config)
            }
        }
    }

    pub fn challenge(name: &str, config: &LichessConfig) -> Result<(Self, ServerNotice), ServerFault> {
        if !is_name(name) {
            return Err(ServerFault::BadName);
        }
        let form = with_clock(config, vec![("rated", config.rated.to_string()), ("keepAliveStream", "true".into())])?;
        Ok((
            Self::post(Role::Search, format!("challenge/{name}"), form),
            ServerNotice::Challenging(Opponent::User(name.to_owned())),
        ))
    }
}

fn clock(config: &LichessConfig) -> Result<(u32, u32), ServerFault> {
    match config.clock {
        TimeControl::Fischer { each, increment } => Ok((each, increment)),
        _ => Err(ServerFault::BadClock),
    }
}

fn with_clock(
    config: &LichessConfig,
    mut form: Vec<(&'static str, String)>,
) -> Result<Vec<(&'static str, String)>, ServerFault> {
    let (each, increment) = clock(config)?;
    form.extend([("clock.limit", each.to_string()), ("clock.increment", increment.to_string())]);
    Ok(form)
}
