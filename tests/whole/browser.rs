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
use serde_json::json;
use tempfile::TempDir;

use crate::bus::{PATIENCE, Process};

const FLAGS: &str = "--headless --disable-quic --disable-background-networking --disable-component-update \
    --disable-sync --disable-dev-shm-usage --no-first-run --enable-unsafe-swiftshader --force-prefers-reduced-motion";

pub struct Browser {
    pub page: Client,
    driver: Process,
    _profile: TempDir,
}

impl Browser {
    pub async fn open(url: &str) -> Self {
        let (profile, mut driver) = (tempfile::tempdir().unwrap(), Command::new("chromedriver"));
        driver.arg("--port=0").env("TMPDIR", profile.path()).process_group(0);
        let (driver, mut lines) = Process::printing(&mut driver);
        let port = lines.find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', ""))).unwrap();
        // Chromium's sandbox does not start as root.
        let flags: Vec<_> =
            FLAGS.split(' ').chain(nix::unistd::geteuid().is_root().then_some("--no-sandbox")).collect();
        let mut session = ClientBuilder::new(HttpConnector::new());
        session.capabilities([("goog:chromeOptions".into(), json!({ "args": flags }))].into_iter().collect());
        let page = session.connect(&format!("http://127.0.0.1:{port}")).await.unwrap();
        page.set_window_size(1_100, 900).await.unwrap();
        page.goto(url).await.unwrap();
        Self { page, driver, _profile: profile }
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
        self.await_element(Locator::XPath(&format!("//button[.='{words}']"))).await.click().await.unwrap();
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
