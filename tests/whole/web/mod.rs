//! The web page in real browsers, and its server.

mod browser;
mod controls;
mod firefox;
mod links;
mod looks;
mod playing;
mod relay;
mod seats;
mod secret;
mod server;
mod sides;
mod sound;
mod visitor;

use cyberchess_dbus::game::{self, GameProxy};

use crate::bus::{PrivateBus, Process, patiently};
use browser::Browser;

/// Both services on a bus of their own.
struct Board {
    url: String,
    game: GameProxy<'static>,
    cessd: Process,
    _driver: Process,
    bus: PrivateBus,
}

impl Board {
    async fn start() -> Self {
        Self::with("game.clock = 'none'").await
    }

    async fn with(settings: &str) -> Self {
        let bus = PrivateBus::start().await;
        let (_driver, (cessd, url)) = (bus.start_board().await, bus.start_game_with_page(settings).await);
        let board = Self { game: game::connect(&bus.connection).await.unwrap(), url, cessd, _driver, bus };
        board.rest().await;
        board
    }

    /// Kills the game's service, and starts it on another port.
    async fn restart(&mut self) {
        self.cessd.0.kill().unwrap();
        self.cessd.0.wait().unwrap();
        (self.cessd, self.url) = self.bus.start_game_with_page("game.clock = 'none'").await;
    }

    /// A page that has heard from the board.
    async fn open(&self) -> Browser {
        let browser = Browser::open(&self.url).await;
        browser.read("machine", "Simulated board").await;
        browser
    }

    async fn rest(&self) {
        patiently(self.game.wait_until("at-rest")).await.unwrap();
    }

    async fn say(&self, lines: &str) {
        for line in lines.split(';') {
            self.game.say(line).await.unwrap();
            self.rest().await;
        }
    }

    fn address(&self) -> std::net::SocketAddr {
        self.url.split('/').nth(2).unwrap().parse().unwrap()
    }

    /// Its link, by way of a relay.
    fn url_through(&self, relay: &relay::Relay) -> String {
        self.url.replace(&self.address().to_string(), &format!("127.0.0.1:{}", relay.port))
    }
}
