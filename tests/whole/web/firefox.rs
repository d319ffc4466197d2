//! The main path in Firefox. Debian has no WebDriver for it, so this speaks its own protocol, Marionette.

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use super::Board;
use crate::bus::{PATIENCE, Process};

const PREFERENCES: &str = r#"
    user_pref("marionette.port", 0);
    user_pref("media.navigator.streams.fake", true);
    user_pref("media.navigator.permission.disabled", true);
    user_pref("network.dns.disabled", true);
"#;

struct Firefox {
    link: BufReader<TcpStream>,
    process: Process,
    _profile: TempDir,
}

impl Firefox {
    async fn open(url: &str) -> Self {
        let profile = tempfile::tempdir().unwrap();
        std::fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--headless", "--marionette", "--no-remote", "--profile"]).arg(profile.path());
        command.env("HOME", profile.path()).stderr(Stdio::null()).process_group(0);
        let (process, mut lines) = Process::printing(&mut command);
        let port: u16 = lines.find_map(|line| line.split_once("Listening on port ")?.1.trim().parse().ok()).unwrap();
        std::thread::spawn(move || lines.count());
        let link = BufReader::new(TcpStream::connect(("127.0.0.1", port)).await.unwrap());
        let mut firefox = Self { link, process, _profile: profile };
        firefox.receive().await;
        firefox.call("NewSession", json!({ "timeouts": { "implicit": PATIENCE.as_millis() } })).await;
        firefox.call("Navigate", json!({ "url": url })).await;
        firefox
    }

    /// Each message is its length, a colon and JSON.
    async fn receive(&mut self) -> Value {
        let mut length = Vec::new();
        self.link.read_until(b':', &mut length).await.unwrap();
        let mut body = vec![0; String::from_utf8(length).unwrap().trim_end_matches(':').parse().unwrap()];
        self.link.read_exact(&mut body).await.unwrap();
        serde_json::from_slice(&body).unwrap()
    }

    async fn call(&mut self, command: &str, parameters: Value) -> Value {
        let body = json!([0, 0, format!("WebDriver:{command}"), parameters]).to_string();
        self.link.write_all(format!("{}:{body}", body.len()).as_bytes()).await.unwrap();
        let reply = tokio::time::timeout(PATIENCE + Duration::from_secs(10), self.receive()).await.unwrap();
        assert!(reply[2].is_null(), "{body}: {}", reply[2]["message"]);
        reply[3]["value"].clone()
    }

    /// Waits for an element, and returns its handle.
    async fn find(&mut self, path: &str) -> Value {
        let found = self.call("FindElement", json!({ "using": "xpath", "value": path })).await;
        found.as_object().unwrap().values().next().unwrap().clone()
    }

    async fn click(&mut self, path: &str) {
        let id = self.find(path).await;
        self.call("ElementClick", json!({ "id": id })).await;
    }

    async fn read(&mut self, id: &str, text: &str) {
        self.find(&format!("//*[@id='{id}'][contains(., '{text}')]")).await;
    }
}

impl Drop for Firefox {
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.process.0.id() as i32), Signal::SIGKILL);
    }
}

#[tokio::test]
async fn a_game_is_started_played_and_reviewed() {
    let board = Board::start().await;
    let mut firefox = Firefox::open(&board.url).await;
    firefox.read("machine", "Simulated board").await;
    firefox.click("//*[@id='new-game']").await;
    firefox.click("//button[.='Start']").await;
    firefox.find("//dialog[@id='new-game-dialog'][not(@open)]").await;
    for (from, to, san) in [("f2", "f3", "f3"), ("e7", "e5", "e5"), ("g2", "g4", "g4")] {
        firefox.click(&format!("//*[@data-cell='{from}']")).await;
        firefox.click(&format!("//*[@data-cell='{to}'][contains(@aria-label, 'legal move')]")).await;
        firefox.read("moves", san).await;
    }
    let id = firefox.find("//*[@id='words']").await;
    firefox.call("ElementSendKeys", json!({ "id": id, "text": "queen to h4\u{e007}" })).await;
    firefox.read("headline", "Black wins").await;
    firefox.click("//*[@id='answers']/button[.='Review']").await;
    firefox.click("//button[.='2. g4??']").await;
    firefox.read("said", "That allows mate in 1.").await;
    firefox.click("//*[@id='talk']").await;
    firefox.read("heard", "Listening").await;
}
