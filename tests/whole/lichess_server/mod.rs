//! A loopback server that behaves as the Board API does. A user's token is the name with `lip_` before it.
//!
//! Its time passes only when a test says so.

mod game;
mod lobby;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

pub use game::{Match, Terms};
pub use lobby::State;
use serde_json::Value;

use crate::bus::PATIENCE;

pub struct Server {
    pub url: String,
    state: Arc<Mutex<State>>,
}

struct Request {
    user: String,
    path: String,
    /// Only a POST has one.
    form: Option<String>,
}

/// The way back to a client. Dropping it closes the connection.
pub struct Line(TcpStream);

impl Line {
    fn begin(&self, status: u16) {
        let _ = (&self.0).write_all(format!("HTTP/1.1 {status} Status\r\nConnection: close\r\n\r\n").as_bytes());
    }

    fn answer(self, status: u16, body: &Value) {
        self.begin(status);
        self.send(body);
    }

    fn send(&self, line: &Value) {
        let _ = (&self.0).write_all(format!("{line}\n").as_bytes());
    }

    fn keep_alive(&self) {
        let _ = (&self.0).write_all(b"\n");
    }

    fn is_open(&self) -> bool {
        self.0.set_nonblocking(true).unwrap();
        let is_open = self.0.peek(&mut [0]).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock);
        self.0.set_nonblocking(false).unwrap();
        is_open
    }
}

impl Server {
    pub fn start() -> Self {
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<State>>::default());
        let server = Self { url: format!("http://{}", listener.local_addr().unwrap()), state: state.clone() };
        std::thread::spawn(move || {
            for client in listener.incoming().flatten() {
                // A client may open a connection, and then think better of its request.
                let state = state.clone();
                std::thread::spawn(move || {
                    read_request(&client).map(|request| state.lock().unwrap().serve(&request, Line(client)))
                });
            }
        });
        server
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    pub async fn until(&self, holds: impl Fn(&mut State) -> bool) {
        let waiting = async {
            while !holds(&mut self.state()) {
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
        };
        let outcome = tokio::time::timeout(PATIENCE, waiting).await;
        assert!(outcome.is_ok(), "the server has only had {:?}", self.state().requests);
    }

    pub async fn until_asked(&self, words: &str) {
        self.until(|state| state.was_asked(words)).await;
    }
}

fn read_request(client: &TcpStream) -> Option<Request> {
    let mut reader = BufReader::new(client);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |start: &str| head.iter().find_map(|line| line.strip_prefix(start));
    let mut form = vec![0; header("content-length: ").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut form).ok()?;
    Some(Request {
        user: header("authorization: Bearer lip_").unwrap_or_default().into(),
        path: head.first()?.split(' ').nth(1)?.strip_prefix("/api/")?.into(),
        form: header("POST").map(|_| String::from_utf8(form).unwrap()),
    })
}

impl Request {
    fn number(&self, key: &str) -> Option<f64> {
        self.form.as_ref()?.split('&').find_map(|field| field.strip_prefix(key)?.strip_prefix('=')?.parse().ok())
    }
}
