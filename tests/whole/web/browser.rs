//! Headless Chromium, worked as a person works it.

use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::elements::Element;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bus::{PATIENCE, Process, patiently};
use crate::support::http_client;

const FLAGS: &str = "--headless --disable-quic --disable-background-networking --disable-component-update \
    --disable-sync --disable-dev-shm-usage --no-first-run --enable-unsafe-swiftshader --force-prefers-reduced-motion";

pub struct Browser {
    pub page: Client,
    /// Where the driver takes commands for Chromium's own protocol.
    devtools: String,
    driver: Process,
    _profile: TempDir,
}

/// It wants one port for both IPv4 and IPv6, and gives up if another test happens to have half of its choice.
fn start_driver(profile: &TempDir) -> Option<(Process, String)> {
    let mut driver = Command::new("chromedriver");
    driver.arg("--port=0").env("TMPDIR", profile.path()).process_group(0);
    let (driver, mut lines) = Process::printing(&mut driver);
    let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")))?;
    Some((driver, port))
}

impl Browser {
    pub async fn open(url: &str) -> Self {
        Self::open_with(url, &[]).await
    }

    pub async fn open_with(url: &str, more_flags: &[&str]) -> Self {
        let profile = tempfile::tempdir().unwrap();
        let (driver, port) = (0..5).find_map(|_| start_driver(&profile)).expect("chromedriver does not start");
        // Chromium's sandbox does not start as root.
        let sandbox = nix::unistd::geteuid().is_root().then_some("--no-sandbox");
        let flags: Vec<_> = FLAGS.split(' ').chain(sandbox).chain(more_flags.iter().copied()).collect();
        let mut session = ClientBuilder::new(HttpConnector::new());
        session.capabilities([("goog:chromeOptions".into(), json!({ "args": flags }))].into_iter().collect());
        let page = session.connect(&format!("http://127.0.0.1:{port}")).await.unwrap();
        page.set_window_size(1_100, 900).await.unwrap();
        page.goto(url).await.unwrap();
        let devtools =
            format!("http://127.0.0.1:{port}/session/{}/goog/cdp/execute", page.session_id().await.unwrap().unwrap());
        Self { page, devtools, driver, _profile: profile }
    }

    pub async fn devtools(&self, command: &str, parameters: Value) {
        let body = json!({ "cmd": command, "params": parameters }).to_string();
        http_client().post(&self.devtools).body(body).send().await.unwrap().error_for_status().unwrap();
    }

    /// The value of some JavaScript, which may be a promise.
    pub async fn evaluate(&self, expression: &str) -> Value {
        self.page.execute(&format!("return {expression}"), Vec::new()).await.unwrap()
    }

    /// Waits for some JavaScript to be true.
    pub async fn until(&self, condition: &str) {
        let wait = async {
            while self.evaluate(condition).await != true {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        assert!(tokio::time::timeout(PATIENCE, wait).await.is_ok(), "never true: {condition}");
    }

    pub async fn text(&self, id: &str) -> String {
        self.evaluate(&format!("document.getElementById('{id}').textContent")).await.as_str().unwrap().to_owned()
    }

    /// Types into a field in the place of what it holds, or picks that from its list.
    pub async fn fill(&self, selector: &str, text: &str) {
        let field = self.find(&format!("dialog[open] {selector}")).await;
        if field.tag_name().await.unwrap() == "select" {
            return field.select_by_label(text).await.unwrap();
        }
        field.clear().await.unwrap();
        field.send_keys(text).await.unwrap();
    }

    pub async fn say(&self, words: &str) {
        self.find("#words").await.send_keys(&format!("{words}{}", fantoccini::key::Key::Enter)).await.unwrap();
    }

    /// Clicks a piece, sees that its square is offered, and clicks that.
    pub async fn play(&self, from: &str, to: &str, san: &str) {
        self.click(from).await;
        self.find(&format!("[data-cell={to}][aria-label$='legal move']")).await;
        self.click(to).await;
        self.read("moves", san).await;
    }

    /// Waits for an element to be there.
    pub async fn find(&self, selector: &str) -> Element {
        self.await_element(Locator::Css(selector)).await
    }

    /// Waits for the element with that id to contain some text.
    pub async fn read(&self, id: &str, text: &str) {
        self.await_element(Locator::XPath(&format!("//*[@id='{id}'][contains(., '{text}')]"))).await;
    }

    /// Waits for a button with these words, and presses it.
    pub async fn press(&self, words: &str) {
        let in_reach = "not(@disabled) and (ancestor::dialog[@open] or not(ancestor::dialog or //dialog[@open]))";
        let path = format!("//button[normalize-space()='{words}' and {in_reach}]");
        // A button may be drawn anew between being found and being pressed.
        patiently(async { while self.await_element(Locator::XPath(&path)).await.click().await.is_err() {} }).await;
    }

    async fn await_element(&self, locator: Locator<'_>) -> Element {
        match self.page.wait().at_most(PATIENCE).every(Duration::from_millis(20)).for_element(locator).await {
            Ok(element) => element,
            Err(_) => {
                panic!("no {locator:?} in: {:?}", self.page.find(Locator::Css("body")).await.unwrap().text().await)
            }
        }
    }

    /// Clicks on the screen where a cell is, whatever is drawn there.
    pub async fn click(&self, cell: &str) {
        let element = self.find(&format!("[data-cell='{cell}']")).await;
        let click = MouseActions::new("mouse".into())
            .then(PointerAction::MoveToElement { element, duration: Some(Duration::ZERO), x: 0.0, y: 0.0 })
            .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
            .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        self.page.perform_actions(click).await.unwrap();
    }

    pub async fn drag(&self, from: &str, to: &str) {
        let over = async |cell: &str| {
            let element = self.find(&format!("[data-cell='{cell}']")).await;
            PointerAction::MoveToElement { element, duration: Some(Duration::ZERO), x: 0.0, y: 0.0 }
        };
        let drag = MouseActions::new("mouse".into())
            .then(over(from).await)
            .then(PointerAction::Down { button: MOUSE_BUTTON_LEFT })
            .then(over(to).await)
            .then(PointerAction::Up { button: MOUSE_BUTTON_LEFT });
        self.page.perform_actions(drag).await.unwrap();
    }

    /// Types at whatever has the focus.
    pub async fn type_keys(&self, keys: impl IntoIterator<Item = impl Into<char>>) {
        let strokes =
            keys.into_iter().map(Into::into).flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        self.page.perform_actions(strokes.fold(KeyActions::new("keys".into()), InputSource::then)).await.unwrap();
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.driver.0.id() as i32), Signal::SIGKILL);
    }
}
