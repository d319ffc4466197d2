//! One game on the server.

use serde_json::{Map, Value, json};
use shakmaty::uci::UciMove;
use shakmaty::{ByColor, CastlingMode, Chess, Color, Position};

use super::Line;

/// In a rapid game. The first is for each side's first move.
const SECONDS_TO_START: u32 = 30;
const SECONDS_TO_RETURN: u32 = 80;
const SECONDS_BETWEEN_REMINDERS: u32 = 5;

#[derive(Clone, Copy)]
pub struct Terms {
    pub source: &'static str,
    /// In seconds.
    pub clock: Option<(u32, u32)>,
    pub days: Option<u32>,
    pub variant: &'static str,
}

impl Terms {
    pub const FRIEND: Self = Self { source: "friend", clock: Some((900, 10)), days: None, variant: "standard" };
    pub const LOBBY: Self = Self { source: "lobby", ..Self::FRIEND };
    pub const CORRESPONDENCE: Self = Self { clock: None, days: Some(3), ..Self::LOBBY };

    fn speed(self) -> &'static str {
        match self.clock.map(|(limit, increment)| limit + 40 * increment) {
            None => "correspondence",
            Some(..180) => "bullet",
            Some(180..480) => "blitz",
            Some(_) => "rapid",
        }
    }

    pub(super) fn suits_a_board(self) -> bool {
        self.speed() != "bullet" && (self.speed() != "blitz" || self.source != "lobby")
    }
}

pub struct Match {
    pub id: String,
    players: ByColor<String>,
    terms: Terms,
    pub moves: Vec<String>,
    pub streams: Vec<Line>,
    pub allows_takebacks: bool,
    pub status: &'static str,
    pub winner: Option<Color>,
    /// Such as `wdraw`.
    offers: Map<String, Value>,
    idle_seconds: u32,
    /// For how long a player has been away.
    away_seconds: Option<u32>,
}

impl Match {
    pub(super) fn new(id: String, white: &str, black: &str, terms: Terms) -> Self {
        Self {
            id,
            players: ByColor { white: white.into(), black: black.into() },
            terms,
            moves: Vec::new(),
            streams: Vec::new(),
            allows_takebacks: true,
            status: "started",
            winner: None,
            offers: Map::new(),
            idle_seconds: 0,
            away_seconds: None,
        }
    }

    pub fn is_on(&self) -> bool {
        self.status == "started"
    }

    pub fn position(&self) -> Chess {
        self.moves.iter().fold(Chess::default(), |position, uci| {
            let chosen = uci.parse::<UciMove>().unwrap().to_move(&position).unwrap();
            position.play(chosen).unwrap()
        })
    }

    pub(super) fn event(&self, kind: &str, user: &str) -> Option<Value> {
        let side = self.players.find(|player| player == user)?;
        let opponent = match &*self.players[!side] {
            "ai" => json!({ "username": "A.I. level 2", "ai": 2 }),
            name => json!({ "username": name }),
        };
        let game = json!({
            "gameId": self.id, "fullId": format!("{}abcd", self.id), "source": self.terms.source,
            "compat": { "board": self.terms.suits_a_board() }, "speed": self.terms.speed(),
            "variant": { "key": self.terms.variant }, "color": side.to_string(), "opponent": opponent,
            "isMyTurn": self.position().turn() == side, "hasMoved": self.moves.len() > usize::from(side.is_black()),
        });
        Some(json!({ "type": kind, "game": game }))
    }

    pub(super) fn open_stream(&mut self, client: Line) {
        if !self.terms.suits_a_board() {
            return client.answer(400, &json!({ "error": "This game cannot be played with the Board API." }));
        }
        let player =
            |name: &String| if name == "ai" { json!({ "aiLevel": 2 }) } else { json!({ "id": name, "name": name }) };
        let mut full = json!({
            "type": "gameFull", "variant": { "key": self.terms.variant }, "initialFen": "startpos", "state": self.state(),
            "white": player(&self.players.white), "black": player(&self.players.black), "createdAt": 1_000_036_800_000_u64,
        });
        match self.terms.clock {
            Some((limit, increment)) => {
                full["clock"] = json!({ "initial": 1_000 * limit, "increment": 1_000 * increment })
            }
            None => full["daysPerTurn"] = self.terms.days.into(),
        }
        client.begin(200);
        client.send(&full);
        self.streams.extend(self.is_on().then_some(client));
    }

    fn expires(&self) -> bool {
        self.terms.source == "lobby" && self.terms.clock.is_some() && self.moves.len() < 2 && self.is_on()
    }

    fn state(&self) -> Value {
        let mut state = json!({
            "type": "gameState", "moves": self.moves.join(" "), "wtime": 700_000, "btime": 600_000, "status": self.status,
            "winner": self.winner.map(|side| side.to_string()),
        });
        if self.expires() {
            state["expiration"] =
                json!({ "idleMillis": 1_000 * self.idle_seconds, "millisToMove": 1_000 * SECONDS_TO_START });
        }
        state.as_object_mut().unwrap().extend(self.offers.clone());
        state
    }

    pub fn broadcast(&self, line: &Value) {
        self.streams.iter().for_each(|stream| stream.send(line));
    }

    pub fn tell_state(&mut self) {
        self.broadcast(&self.state());
        if !self.is_on() {
            self.streams.clear();
        }
    }

    pub fn finish(&mut self, status: &'static str, winner: Option<Color>) {
        (self.status, self.winner) = (status, winner);
        self.tell_state();
    }

    pub fn set_away(&mut self, is_away: bool) {
        self.away_seconds = is_away.then_some(0);
        self.tell_of_absence();
    }

    fn tell_of_absence(&self) {
        self.broadcast(&match self.away_seconds {
            Some(away) => {
                json!({ "type": "opponentGone", "gone": true, "claimWinInSeconds": SECONDS_TO_RETURN.saturating_sub(away) })
            }
            None => json!({ "type": "opponentGone", "gone": false }),
        });
    }

    pub fn pass_a_second(&mut self) {
        self.idle_seconds += 1;
        if self.expires() && self.idle_seconds >= SECONDS_TO_START {
            self.finish("aborted", None);
        }
        self.away_seconds = self.away_seconds.map(|away| away + 1);
        if self.away_seconds.is_some_and(|away| away % SECONDS_BETWEEN_REMINDERS == 0) {
            self.tell_of_absence();
        }
    }

    /// Returns whether the action is answered with 200, which does not mean that it has done anything.
    pub fn act(&mut self, user: &str, action: &[&str]) -> bool {
        let side = self.players.find(|player| player == user).unwrap();
        let (position, has_begun) = (self.position(), self.moves.len() >= 2);
        let flag = |side: Color, wish: &str| format!("{}{wish}", side.char());
        match *action {
            _ if !self.is_on() => return false,
            ["move", uci] => return position.turn() == side && self.play(position, uci),
            ["takeback", _] if !self.allows_takebacks || self.moves.is_empty() => return true,
            ["draw", "yes"] if self.offers.contains_key(&flag(!side, "draw")) || self.is_threefold() => {
                self.status = "draw"
            }
            ["draw", "yes"] if self.players[!side] == "ai" => return true,
            ["takeback", "yes"]
                if self.offers.contains_key(&flag(!side, "takeback")) || self.players[!side] == "ai" =>
            {
                let asker = if self.offers.contains_key(&flag(!side, "takeback")) { !side } else { side };
                self.moves.truncate(self.moves.len().saturating_sub(if position.turn() == asker { 2 } else { 1 }));
                self.offers.clear();
            }
            [wish, "yes"] => _ = self.offers.insert(flag(side, wish), true.into()),
            [wish, "no"] => _ = self.offers.remove(&flag(!side, wish)),
            ["abort" | "resign"] if !has_begun => self.status = "aborted",
            ["resign"] => (self.status, self.winner) = ("resign", Some(!side)),
            ["claim-victory"] if !has_begun || self.away_seconds.is_none_or(|away| away < SECONDS_TO_RETURN) => {
                return false;
            }
            ["claim-victory"] if position.turn() == side => return true,
            ["claim-victory"] => (self.status, self.winner) = ("timeout", Some(side)),
            _ => return false,
        }
        self.tell_state();
        true
    }

    fn play(&mut self, position: Chess, uci: &str) -> bool {
        let Ok(chosen) = uci.parse::<UciMove>().unwrap().to_move(&position) else { return false };
        let side = position.turn();
        // White's castling is echoed as the king taking its rook, and Black's as the king's two squares.
        self.moves.push(chosen.to_uci(CastlingMode::from_chess960(side.is_white())).to_string());
        self.offers.retain(|flag, _| *flag == format!("{}draw", side.char()));
        self.idle_seconds = 0;
        match position.play(chosen).unwrap() {
            after if after.is_checkmate() => self.finish("mate", Some(side)),
            after if after.is_stalemate() => self.finish("stalemate", None),
            after if after.is_insufficient_material() => self.finish("draw", None),
            _ => self.tell_state(),
        }
        true
    }

    /// Neither account claims it by itself.
    fn is_threefold(&self) -> bool {
        let mut game = cyberchess_game::rules::Game::default();
        for uci in &self.moves {
            game.play(cyberchess_game::rules::parse_uci(uci, game.position()).unwrap(), None);
        }
        game.claimable_draw().is_some()
    }
}
