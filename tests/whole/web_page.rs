//! The web page, in a browser.

use cyberchess_dbus::game;
use fantoccini::Locator;
use fantoccini::key::Key;
use serde_json::json;

use crate::browser::Browser;
use crate::bus::{PrivateBus, patiently};
use crate::lichess_server::Server;

impl Browser {
    /// Clicks a piece, sees that its square is offered, and clicks that.
    async fn play(&self, from: &str, to: &str, san: &str) {
        self.click(from).await;
        self.find(&format!("[data-cell={to}][aria-label$='legal move']")).await;
        self.click(to).await;
        self.read("moves", san).await;
    }
}

#[tokio::test]
async fn a_game_by_clicks_in_each_view() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page("").await);
    let (browser, game) = (Browser::open(&url).await, game::connect(&bus.connection).await.unwrap());
    for view in ["flat", "solid"] {
        browser.find(&format!("#{view}-view:not([hidden])")).await;
        browser.press("No clock").await;
        for (from, to, san) in [
            ("e2", "e4", "e4"),
            ("e7", "e5", "e5"),
            ("f1", "c4", "Bc4"),
            ("b8", "c6", "Nc6"),
            ("d1", "h5", "Qh5"),
            ("a7", "a6", "a6"),
            ("h5", "f7", "Qxf7#"),
        ] {
            // In perspective, a piece that is still on its way can hide another.
            patiently(game.wait_until("at-rest")).await.unwrap();
            browser.play(from, to, san).await;
        }
        browser.read("headline", "White wins").await;
        patiently(game.wait_until("at-rest")).await.unwrap();
        assert_eq!(
            bus.true_position().await,
            ("r1bqkbnr/1ppp1Qpp/p1n5/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR".into(), "p".into())
        );
        browser.find("[aria-label*='side'][aria-label$='black pawn']").await;
        browser.press("New game").await;
        browser.press("Yes").await;
        browser.press("3D").await;
    }
}

#[tokio::test]
async fn two_devices_take_a_side_each_and_one_plays_by_keys() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page("game.clock = '5+3'").await);
    let (white, black) = (Browser::open(&url).await, Browser::open(&url).await);
    white.press("Play White").await;
    black.read("white-seat", "Taken").await;
    black.press("Play Black").await;
    white.read("black-seat", "Taken").await;
    white.read("black-clock", "5:00").await;

    black.find("#words").await.send_keys(&format!("d4{}", Key::Enter)).await.unwrap();
    black.read("log", "It is White").await;
    white.find("[data-cell=e2]").await.send_keys(&Key::Enter).await.unwrap();
    white.read("announcer", "Picked the white pawn on e2. It can go to e3, e4.").await;
    white.type_keys([Key::Up, Key::Up, Key::Enter]).await;
    black.read("moves", "e4").await;
    black.play("c7", "c5", "c5").await;

    black.press("Take back").await;
    white.press("Yes").await;
    black.find("[aria-label='c7, black pawn']").await;
    white.press("Draw").await;
    black.press("No").await;
    black.read("said", "The game goes on.").await;
    black.press("Resign").await;
    black.press("Yes").await;
    white.read("headline", "White wins").await;
}

#[tokio::test]
async fn a_simulated_hand_makes_a_move() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page("game.clock = 'none'").await);
    let browser = Browser::open(&url).await;
    patiently(game::connect(&bus.connection).await.unwrap().wait_until("at-rest")).await.unwrap();
    browser.find("#hand:not([hidden])").await.click().await.unwrap();
    browser.click("g1").await;
    browser.read("aids", "Put the white knight aside").await;
    browser.click("f3").await;
    browser.read("moves", "Nf3").await;
}

/// On this board the set-up would outlast the test's patience three times over.
#[tokio::test]
async fn a_set_up_can_be_skipped() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_slow_board().await, bus.start_game_with_page("game.clock = 'none'").await);
    let (browser, game) = (Browser::open(&url).await, game::connect(&bus.connection).await.unwrap());
    game.set_up("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1").await.unwrap();
    browser.press("Skip the set-up").await;
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.true_position().await.0, "4k3/8/8/8/8/8/4P3/4K3");
}

#[tokio::test]
async fn what_strangers_write_stays_text() {
    let (bus, lichess) = (PrivateBus::start().await, Server::start());
    std::fs::create_dir(bus.path("game")).unwrap();
    std::fs::write(bus.path("game/lichess-token"), "lip_one").unwrap();
    let settings = format!("game.clock = 'none'\nlichess = {{ url = '{}', silence_seconds = 600 }}", lichess.url);
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page(&settings).await);
    let browser = Browser::open(&url).await;
    browser.press("Play White").await;
    browser.find("#words").await.send_keys(&format!("challenge the computer{}", Key::Enter)).await.unwrap();
    browser.read("black-seat", "On Lichess").await;
    let markup = "<u>Good</u> <script>luck</script>";
    lichess
        .state()
        .game()
        .broadcast(&json!({ "type": "chatLine", "room": "player", "username": "ai", "text": markup }));
    browser.read("log", markup).await;
    assert!(browser.page.find_all(Locator::Css("body u, body script")).await.unwrap().is_empty());
}
