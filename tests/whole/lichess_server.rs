//! A loopback server with just enough of the Board API for one game. A user's token is the name with `lip_` before it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Color, Position};

pub struct Server {
    pub url: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
pub struct State {
    /// Each request, as the user, the path and the form.
    pub requests: Vec<String>,
    /// The statuses with which the next POSTs fail, the first one last.
    pub failures: Vec<u16>,
    pub game_streams: Vec<TcpStream>,
    event_streams: HashMap<String, TcpStream>,
    /// Who is seeking or challenging, and that connection.
    searcher: Option<(String, TcpStream)>,
    /// White and Black.
    players: Option<[String; 2]>,
    pub moves: Vec<String>,
    /// The optional fields of the game's state.
    extras: serde_json::Map<String, Value>,
}

impl Server {
    pub fn start() -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<State>>::default());
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: state.clone() };
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                if let Some((user, path, form)) = read_request(&client) {
                    state.lock().unwrap().serve(&user, &path, form, client);
                }
            }
        });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

fn read_request(client: &TcpStream) -> Option<(String, String, Option<String>)> {
    let mut reader = BufReader::new(client);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |start: &str| head.iter().find_map(|line| line.strip_prefix(start));
    let mut form = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut form).ok()?;
    let path = head.first()?.split(' ').nth(1)?.strip_prefix("/api/")?;
    let user = header("authorization: Bearer lip_").unwrap_or_default();
    Some((user.into(), path.into(), header("POST").map(|_| String::from_utf8(form).unwrap())))
}

fn send(mut stream: &TcpStream, line: &Value) {
    let _ = stream.write_all(format!("{line}\n").as_bytes());
}

impl State {
    fn serve(&mut self, user: &str, path: &str, form: Option<String>, mut client: TcpStream) {
        self.requests.push(format!("{user} {path} {}", form.as_deref().unwrap_or_default()).trim().into());
        let parts: Vec<&str> = path.split('/').collect();
        let status = match (form.and_then(|_| self.failures.pop()), &parts[..]) {
            _ if user.is_empty() => 401,
            (Some(status), _) => status,
            (_, ["board", "game", "game0001", action @ ..]) if !self.act(user, action) => 400,
            _ => 200,
        };
        let body = if status == 200 { "" } else { r#"{"error":"Not now"}"# };
        let _ = client.write_all(format!("HTTP/1.1 {status} Status\r\nConnection: close\r\n\r\n{body}").as_bytes());
        match parts[..] {
            _ if status != 200 => {}
            ["account"] => send(&client, &json!({ "id": user })),
            ["stream", "event"] => {
                let _ = client.write_all(b"\n");
                self.event_streams.insert(user.into(), client);
                self.announce_game(user);
            }
            ["board", "game", "stream", _] => {
                let clock = json!({ "initial": 900_000, "increment": 10_000 });
                let variant = json!({ "key": "standard" });
                send(
                    &client,
                    &json!({ "type": "gameFull", "variant": variant, "clock": clock, "initialFen": "startpos", "state": self.state() }),
                );
                self.game_streams.push(client);
            }
            ["challenge", "ai"] => self.start_game(user, "ai"),
            ["board", "seek"] | ["challenge", _, "accept"] if self.searcher.is_some() => {
                let (first, _) = self.searcher.take().unwrap();
                self.start_game(&first, user);
            }
            ["board", "seek"] => self.searcher = Some((user.into(), client)),
            ["challenge", _] => {
                self.searcher = Some((user.into(), client));
                self.tell_of_challenge("challenge");
            }
            ["challenge", _, "decline"] => self.tell_of_challenge("challengeDeclined"),
            _ => {}
        }
    }

    fn tell_of_challenge(&self, kind: &str) {
        let (user, control) = (&self.searcher.as_ref().unwrap().0, json!({ "limit": 900, "increment": 10 }));
        let challenge = json!({ "id": "game0001", "challenger": { "id": user, "name": user }, "timeControl": control });
        self.event_streams.values().for_each(|stream| send(stream, &json!({ "type": kind, "challenge": challenge })));
    }

    pub fn start_game(&mut self, white: &str, black: &str) {
        self.players = Some([white, black].map(Into::into));
        [white, black].into_iter().for_each(|user| self.announce_game(user));
    }

    fn side_of(&self, user: &str) -> Option<Color> {
        Some(Color::from_white(self.players.as_ref()?.iter().position(|player| player == user)? == 0))
    }

    fn announce_game(&self, user: &str) {
        if let (Some(stream), Some(side), Some(players)) =
            (self.event_streams.get(user), self.side_of(user), &self.players)
        {
            let opponent = json!({ "username": players[usize::from(side.is_white())] });
            send(
                stream,
                &json!({ "type": "gameStart", "game": { "gameId": "game0001", "color": side.to_string(), "opponent": opponent } }),
            );
        }
    }

    fn state(&self) -> Value {
        let mut state = json!({ "type": "gameState", "moves": self.moves.join(" "), "wtime": 700_000, "btime": 600_000, "status": "started" });
        state.as_object_mut().unwrap().extend(self.extras.clone());
        state
    }

    pub fn broadcast(&self, line: &Value) {
        self.game_streams.iter().for_each(|stream| send(stream, line));
    }

    pub fn drop_game_streams(&mut self) {
        self.game_streams.drain(..).for_each(|stream| drop(stream.shutdown(Shutdown::Both)));
    }

    pub fn finish(&mut self, status: &str, winner: Option<Color>) {
        self.extras
            .extend([("status".into(), status.into()), ("winner".into(), winner.map(|side| side.to_string()).into())]);
        self.broadcast(&self.state());
    }

    /// Returns whether the action is allowed.
    pub fn act(&mut self, user: &str, action: &[&str]) -> bool {
        let side = self.side_of(user).unwrap();
        let play = |position: Chess, uci: &String| {
            let chosen = uci.parse::<UciMove>().unwrap().to_move(&position).unwrap();
            position.play(chosen).unwrap()
        };
        let position = self.moves.iter().fold(Chess::default(), play);
        let earlier = std::mem::take(&mut self.extras);
        match *action {
            ["move", uci] => {
                let chosen =
                    uci.parse::<UciMove>().unwrap().to_move(&position).ok().filter(|_| position.turn() == side);
                let Some(chosen) = chosen else { return false };
                // White's castling is echoed as the king taking its rook, and Black's as the king's two squares.
                self.moves.push(chosen.to_uci(CastlingMode::from_chess960(side.is_white())).to_string());
                if position.play(chosen).unwrap().is_checkmate() {
                    self.finish("mate", Some(side));
                }
            }
            [wish, "yes"] if !earlier.contains_key(&format!("{}{wish}", (!side).char())) => {
                self.extras.insert(format!("{}{wish}", side.char()), true.into());
            }
            ["draw", "yes"] => self.finish("draw", None),
            ["takeback", "yes"] => self.moves.truncate(self.moves.len() - if position.turn() == side { 1 } else { 2 }),
            ["resign"] => self.finish("resign", Some(!side)),
            ["claim-victory"] => self.finish("timeout", Some(side)),
            _ => {}
        }
        self.broadcast(&self.state());
        true
    }
}
