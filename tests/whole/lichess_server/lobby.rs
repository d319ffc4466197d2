//! Accounts, seeks and challenges.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Line, Match, Request, Terms};

#[derive(Default)]
pub struct State {
    /// Each request, as the user, the path and the form.
    pub requests: Vec<String>,
    /// How the next POSTs fail, the first one last.
    pub failures: Vec<(u16, Value)>,
    /// How many of the next actions are carried out with no answer.
    pub lost_answers: u32,
    pub event_streams: HashMap<String, Line>,
    pub seeks: Vec<(String, Terms, Line)>,
    pub challenges: Vec<Challenge>,
    pub games: Vec<Match>,
    last_id: u32,
}

pub struct Challenge {
    pub id: String,
    from: String,
    to: String,
    terms: Terms,
    line: Option<Line>,
}

impl Challenge {
    fn event(&self, kind: &str) -> Value {
        let time = match self.terms.clock {
            Some((limit, increment)) => json!({ "type": "clock", "limit": limit, "increment": increment }),
            None => json!({ "type": "correspondence", "daysPerTurn": self.terms.days }),
        };
        let (challenger, variant) =
            (json!({ "id": self.from, "name": self.from }), json!({ "key": self.terms.variant }));
        let challenge = json!({ "id": self.id, "challenger": challenger, "timeControl": time, "variant": variant });
        json!({ "type": kind, "challenge": challenge })
    }
}

impl State {
    pub fn was_asked(&self, words: &str) -> bool {
        self.requests.iter().any(|request| request.contains(words))
    }

    /// The last to have started.
    pub fn game(&mut self) -> &mut Match {
        self.games.last_mut().unwrap()
    }

    pub(super) fn serve(&mut self, request: &Request, client: Line) {
        let Request { user, path, form } = request;
        self.requests.push(format!("{user} {path} {}", form.as_deref().unwrap_or_default()).trim().into());
        if user.is_empty() {
            return client.answer(401, &json!({ "error": "No such token" }));
        }
        if let Some((status, error)) = form.as_ref().and_then(|_| self.failures.pop()) {
            return client.answer(status, &json!({ "error": error }));
        }
        match path.split('/').collect::<Vec<_>>()[..] {
            ["account"] => client.answer(200, &json!({ "id": user })),
            ["stream", "event"] => self.open_events(user, client),
            ["board", "seek"] => self.seek(request, client),
            ["board", "game", "stream", id] => match self.games.iter_mut().find(|game| game.id == id) {
                Some(game) => game.open_stream(client),
                None => client.answer(404, &json!({ "error": "Not found" })),
            },
            ["board", "game", id, ref action @ ..] => self.act(user, id, action, client),
            ["challenge", name] => self.take_challenge(request, name, client),
            ["challenge", id, answer] if self.answer(id, answer) => client.answer(200, &json!({ "ok": true })),
            _ => client.answer(404, &json!({ "error": "Not found" })),
        }
    }

    /// It closes the user's last stream, and tells of all that is going on. Challenges then lack their `compat`.
    fn open_events(&mut self, user: &str, client: Line) {
        client.begin(200);
        client.keep_alive();
        let games = self.games.iter().filter(|game| game.is_on());
        games.filter_map(|game| game.event("gameStart", user)).for_each(|event| client.send(&event));
        let challenges = self.challenges.iter().filter(|challenge| challenge.to == user || challenge.from == user);
        challenges.for_each(|challenge| client.send(&challenge.event("challenge")));
        self.event_streams.insert(user.into(), client);
    }

    fn act(&mut self, user: &str, id: &str, action: &[&str], client: Line) {
        let Some(place) = self.games.iter().position(|game| game.id == id) else {
            return client.answer(404, &json!({ "error": "Not found" }));
        };
        let is_allowed = self.games[place].act(user, action);
        if is_allowed && !self.games[place].is_on() {
            self.announce(place, "gameFinish");
        }
        match is_allowed {
            _ if self.lost_answers > 0 => self.lost_answers -= 1,
            true => client.answer(200, &json!({ "ok": true })),
            false => client.answer(400, &json!({ "error": "Not now" })),
        }
    }

    pub fn announce(&self, place: usize, kind: &str) {
        for (user, stream) in &self.event_streams {
            self.games[place].event(kind, user).iter().for_each(|event| stream.send(event));
        }
    }

    fn new_id(&mut self) -> String {
        self.last_id += 1;
        format!("game{:04}", self.last_id)
    }

    pub fn start_game(&mut self, white: &str, black: &str, terms: Terms) -> &mut Match {
        let id = self.new_id();
        self.start_as(id, white, black, terms)
    }

    fn start_as(&mut self, id: String, white: &str, black: &str, terms: Terms) -> &mut Match {
        self.games.push(Match::new(id, white, black, terms));
        self.announce(self.games.len() - 1, "gameStart");
        self.game()
    }

    fn seek(&mut self, request: &Request, client: Line) {
        let Some((minutes, increment)) = request.number("time").zip(request.number("increment")) else {
            return client.answer(200, &json!({ "id": "seek0001" }));
        };
        let terms = Terms { clock: Some(((minutes * 60.0) as u32, increment as u32)), ..Terms::LOBBY };
        if !terms.suits_a_board() {
            return client.answer(400, &json!({ "error": { "global": ["Invalid time control"] } }));
        }
        client.begin(200);
        client.keep_alive();
        if !self.answer_seek(&request.user) {
            self.seeks.push((request.user.clone(), terms, client));
        }
    }

    pub fn is_seeking(&self) -> bool {
        self.seeks.iter().any(|(.., line)| line.is_open())
    }

    /// Has `user` take up the seek that is open, if one is.
    pub fn answer_seek(&mut self, user: &str) -> bool {
        self.seeks.retain(|(.., line)| line.is_open());
        let Some((seeker, terms, _)) = self.seeks.pop() else { return false };
        self.start_game(&seeker, user, terms);
        true
    }

    fn take_challenge(&mut self, request: &Request, name: &str, client: Line) {
        let clock = request.number("clock.limit").zip(request.number("clock.increment"));
        let clock = clock.map(|(limit, increment)| (limit as u32, increment as u32));
        let terms = Terms { clock, days: request.number("days").map(|days| days as u32), ..Terms::FRIEND };
        if name == "ai" {
            let id = &self.start_game(&request.user, "ai", Terms { source: "ai", ..terms }).id;
            return client.answer(201, &json!({ "id": id }));
        }
        client.begin(200);
        client.send(&json!({ "id": self.challenge(&request.user, name, terms) }));
        let is_kept_alive = request.form.as_ref().is_some_and(|form| form.contains("keepAliveStream=true"));
        self.challenges.last_mut().unwrap().line = is_kept_alive.then_some(client);
    }

    /// Returns its id.
    pub fn challenge(&mut self, from: &str, to: &str, terms: Terms) -> String {
        let challenge = Challenge { id: self.new_id(), from: from.into(), to: to.into(), terms, line: None };
        let mut event = challenge.event("challenge");
        event["compat"] = json!({ "board": terms.suits_a_board() });
        self.tell_both(&challenge, &event);
        self.challenges.push_mut(challenge).id.clone()
    }

    fn tell_both(&self, Challenge { from, to, .. }: &Challenge, event: &Value) {
        [from, to].into_iter().filter_map(|user| self.event_streams.get(user)).for_each(|stream| stream.send(event));
    }

    /// Accepts, declines or cancels. Even a challenge that is too fast can be accepted.
    pub fn answer(&mut self, id: &str, answer: &str) -> bool {
        let Some(challenge) = self.challenges.extract_if(.., |challenge| challenge.id == id).next() else {
            return false;
        };
        let done = match answer {
            "accept" => "accepted",
            "decline" => "declined",
            _ => "canceled",
        };
        challenge.line.iter().for_each(|line| line.send(&json!({ "done": done })));
        match answer {
            "accept" => _ = self.start_as(id.into(), &challenge.from, &challenge.to, challenge.terms),
            "decline" => self.tell_both(&challenge, &challenge.event("challengeDeclined")),
            _ => self.tell_both(&challenge, &challenge.event("challengeCanceled")),
        }
        true
    }
}
