//! The calls that the game's requests come to.

use cyberchess_game::command::Rival;
use cyberchess_game::remote::{Act, Opponent, Pace, ServerFault, ServerNotice, Wish};
use cyberchess_game::rules;

use super::LichessConfig;
use super::search::Wanted;
use super::terms::{WayIn, check_days};
use super::wire::is_name;

const HIGHEST_LEVEL: u16 = 8;

type Form = Vec<(&'static str, String)>;

/// What a call is for, which decides what becomes of it when it ends.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Account,
    Events,
    Game,
    /// It brings about the game that is looked for. A seek or a challenge lives as long as its connection.
    Search,
    /// A challenge that has been called off, before its id has come.
    Regret,
    /// It asks for a correspondence game, and this is told if it works.
    Post(ServerNotice),
    /// Nobody waits for its outcome.
    Courtesy,
    Act(Act),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub role: Role,
    pub path: String,
    /// With one it is a POST.
    pub form: Option<Form>,
}

impl Call {
    fn get(role: Role, path: impl Into<String>) -> Self {
        Self { role, path: path.into(), form: None }
    }

    fn post(role: Role, path: impl Into<String>, form: Form) -> Self {
        Self { role, path: path.into(), form: Some(form) }
    }

    pub fn logging_in() -> [Self; 2] {
        [Self::get(Role::Account, "account"), Self::get(Role::Events, "stream/event")]
    }

    pub fn game(id: &str) -> Self {
        Self::get(Role::Game, format!("board/game/stream/{id}"))
    }

    pub fn decline(id: &str) -> Self {
        Self::post(Role::Courtesy, format!("challenge/{id}/decline"), Vec::new())
    }

    /// It also aborts the game, if the challenge has just been accepted.
    pub fn cancel(id: &str) -> Self {
        Self::post(Role::Courtesy, format!("challenge/{id}/cancel"), Vec::new())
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
        Self::post(Role::Act(act), format!("board/game/{game}/{action}"), Vec::new())
    }

    /// The call for a live game, how to know that game, and what to tell meanwhile.
    pub fn find(wish: Wish, config: &LichessConfig) -> Result<(Self, Wanted, Option<ServerNotice>), ServerFault> {
        let (opponent, clock) = match wish {
            Wish::Play(rival, clock) => (opponent(rival, config)?, clock.unwrap_or(config.clock)),
            Wish::Challenge(name) => (Some(user(&name)?), config.clock),
            Wish::Accept(id) => {
                let call = Self::post(Role::Search, format!("challenge/{id}/accept"), Vec::new());
                return Ok((call, Wanted::Accepted(id), None));
            }
        };
        let Some(opponent) = opponent else {
            let (each, increment) = WayIn::Lobby.check(clock)?;
            let time = vec![("time", (f64::from(each) / 60.0).to_string()), ("increment", increment.to_string())];
            let call = Self::invite(Role::Search, None, time, config);
            return Ok((call, Wanted::Anyone, Some(ServerNotice::Seeking(clock))));
        };
        let (each, increment) = WayIn::Challenge.check(clock)?;
        let mut time = vec![("clock.limit", each.to_string()), ("clock.increment", increment.to_string())];
        if let Opponent::User(_) = opponent {
            time.push(("keepAliveStream", "true".into()));
        }
        let call = Self::invite(Role::Search, Some(&opponent), time, config);
        Ok((
            call,
            Wanted::Challenged { opponent: opponent.clone(), id: None },
            Some(ServerNotice::Challenging(opponent)),
        ))
    }

    pub fn correspondence(rival: Rival, config: &LichessConfig) -> Result<Self, ServerFault> {
        let (opponent, days) = (opponent(rival, config)?, check_days(config.days)?);
        let role = Role::Post(ServerNotice::Posted(opponent.clone(), Pace::Days(days)));
        Ok(Self::invite(role, opponent.as_ref(), vec![("days", days.to_string())], config))
    }

    fn invite(role: Role, opponent: Option<&Opponent>, time: Form, config: &LichessConfig) -> Self {
        let rated = ("rated", config.rated.to_string());
        let (path, own) = match opponent {
            Some(Opponent::Computer(level)) => ("challenge/ai".into(), ("level", level.to_string())),
            Some(Opponent::User(name)) => (format!("challenge/{name}"), rated),
            Some(Opponent::Unknown) | None => ("board/seek".into(), rated),
        };
        Self::post(role, path, [vec![own], time].concat())
    }
}

/// `None` is anyone.
fn opponent(rival: Rival, config: &LichessConfig) -> Result<Option<Opponent>, ServerFault> {
    match rival {
        Rival::Anyone => Ok(None),
        Rival::Computer(level) => Ok(Some(Opponent::Computer(level.unwrap_or(1).clamp(1, HIGHEST_LEVEL).into()))),
        Rival::Friend(number) => {
            let name = config.friends.get(usize::from(number).wrapping_sub(1));
            user(name.ok_or(ServerFault::NoSuchFriend(number))?).map(Some)
        }
    }
}

fn user(name: &str) -> Result<Opponent, ServerFault> {
    if is_name(name) { Ok(Opponent::User(name.to_owned())) } else { Err(ServerFault::BadName) }
}
