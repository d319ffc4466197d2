//! A page without a browser: plain calls, and a stream of events.

use reqwest::{RequestBuilder, Response};
use serde_json::{Value, json};

use crate::bus::patiently;
use crate::support::http_client;

pub struct Visitor {
    link: String,
    client: &'static str,
    stream: Option<Response>,
    unread: Vec<u8>,
}

impl Visitor {
    /// Connects to the server of that link. `query` is added to the address of the events.
    pub async fn join(link: &str, client: &'static str, query: &str) -> Self {
        let mut visitor = Self { link: link.into(), client, stream: None, unread: Vec::new() };
        let request = http_client().get(visitor.address("events") + query);
        visitor.stream = Some(send(request).await.error_for_status().unwrap());
        visitor
    }

    fn address(&self, route: &str) -> String {
        format!("{}&client={}", self.link.replace('?', &format!("api/{route}?")), self.client)
    }

    /// Closes the stream, and waits for the server to notice.
    pub async fn disconnect(&mut self) {
        self.stream = None;
        patiently(async { while self.get("seat").await["connected"] == true {} }).await;
    }

    /// The data of the next event of that name, or none if the server ends the stream first.
    pub async fn next(&mut self, name: &str) -> Option<Value> {
        let start = format!("event: {name}\ndata: ");
        patiently(async {
            loop {
                while let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") {
                    let event = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                    if let Some(data) = event.strip_prefix(&start) {
                        return Some(serde_json::from_str(data).unwrap());
                    }
                }
                self.unread.extend(self.stream.as_mut().unwrap().chunk().await.unwrap()?);
            }
        })
        .await
    }

    pub async fn seat(&mut self) -> Value {
        self.next("seat").await.unwrap()
    }

    pub async fn get(&self, route: &str) -> Value {
        let reply = send(http_client().get(self.address(route))).await.error_for_status().unwrap();
        serde_json::from_str(&reply.text().await.unwrap()).unwrap()
    }

    /// Returns the status.
    pub async fn post(&self, route: &str, mut body: Value) -> u16 {
        body["client"] = self.client.into();
        let request = http_client().post(self.address(route)).header("content-type", "application/json");
        send(request.body(body.to_string())).await.status().as_u16()
    }

    pub async fn say(&self, words: &str) -> u16 {
        self.post("say", json!({ "fen": "", "words": words })).await
    }

    pub async fn take(&self, side: Option<&str>) -> u16 {
        self.post("seat", json!({ "side": side })).await
    }

    /// Carries a piece with the simulator's hand. Returns the status of the first call that fails, or 200.
    pub async fn carry(&self, from: &str, to: &str) -> u16 {
        match self.post("simulator", json!({ "verb": "lift", "cell": from })).await {
            200 => self.post("simulator", json!({ "verb": "place", "cell": to })).await,
            refusal => refusal,
        }
    }
}

async fn send(request: RequestBuilder) -> Response {
    patiently(request.send()).await.unwrap()
}
